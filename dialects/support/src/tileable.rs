//! Operations that can be computed a part at a time.

use marlstone_ir::{
    AffineExpr, AffineMap, AffineOperator, Arena, Create, DYNAMIC, Interface, Mapping, Operation, Value,
};

use crate::{IteratorType, Mixed, Structured, indexed_shape};

/// An operation that is a nest of loops, any box of whose iterations can be computed by a smaller operation on slices of
/// its operands. It names its outputs in [`DestinationStyle`](crate::DestinationStyle), and they may be tensors or
/// memrefs. Every [`Structured`] operation is tileable without declaring it.
pub struct Tileable {
    /// Its loops, outermost first.
    pub loops: fn(Operation, &Arena) -> Vec<TileableLoop>,
    /// Builds the operation for one tile, and leaves the original as it is.
    pub tile: fn(Operation, &Tile, &mut dyn TileBuilder) -> TiledOperation,
}

impl Interface for Tileable {}

impl Tileable {
    /// How an operation is tiled, if it can be.
    pub fn of(operation: Operation, ir: &Arena) -> Option<&'static Self> {
        operation.interface(ir).or_else(|| Structured::of(operation, ir).map(|_| &STRUCTURED))
    }
}

/// One loop of a [`Tileable`] operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileableLoop {
    /// The operand that has a dimension as long as the loop.
    pub operand: Value,
    /// That dimension.
    pub dimension: usize,
    /// Its iterations write to different elements, so they may run at the same time.
    pub is_independent: bool,
    /// The most iterations that a tile may take of it, unless it takes all. 0 if it cannot be cut at all.
    pub longest_tile: i64,
}

/// Consecutive iterations of a loop, or indices of a dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The first.
    pub offset: Mixed,
    /// How many there are.
    pub size: Mixed,
}

/// The iterations that are asked of a [`Tileable`] operation. There is at least one.
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a> {
    /// For each loop, the part that it takes; `None` for the whole loop.
    pub intervals: &'a [Option<Interval>],
    /// What to write to in place of the operation's outputs, with their shapes.
    pub destinations: &'a [Value],
}

/// What computes a [`Tile`].
#[derive(Clone, Debug)]
pub struct TiledOperation {
    /// On tensors, its results are the written parts.
    pub operation: Operation,
    /// For each destination, the part of each dimension that it writes.
    pub written: Vec<Vec<Interval>>,
}

/// Builds what a tile needs from other dialects, so that an implementation of [`Tileable`] depends on none.
pub trait TileBuilder<'c>: Create<'c> {
    /// The size of a dimension of a tensor or memref.
    fn size_of(&mut self, shaped: Value, dimension: usize) -> Mixed;

    /// The value of an expression, given those of its dimensions.
    fn evaluate(&mut self, expression: &AffineExpr, dimensions: &[Mixed]) -> Mixed;

    /// A box of a tensor or memref, of the same rank.
    fn slice_of(&mut self, shaped: Value, intervals: &[Interval]) -> Value;

    /// Inserts a deep copy of an operation.
    fn copy_of(&mut self, operation: Operation, mapping: &mut Mapping) -> Operation;

    /// Makes the body of a structured operation see its loop counters start at these offsets.
    fn shift_counters(&mut self, operation: Structured, offsets: &[Mixed]);

    /// Replaces a structured operation by one with other indexing maps.
    fn reindex(&mut self, operation: Structured, maps: Vec<AffineMap>) -> Structured;
}

static STRUCTURED: Tileable = Tileable { loops: structured_loops, tile: structured_tile };

/// What an index gains for each step of a loop, if that is always the same.
#[doc(hidden)]
pub fn step_along(index: &AffineExpr, axis: usize) -> Option<i64> {
    index.try_fold(|node, operands: Option<(i64, i64)>| match (node.as_binary(), operands) {
        (_, Some((0, 0))) => Some(0),
        (Some((AffineOperator::Add, ..)), Some((left, right))) => left.checked_add(right),
        (Some((AffineOperator::Multiply, _, factor)), Some((left, _))) => left.checked_mul(factor.as_constant()?),
        (Some(_), _) => None,
        (None, _) => Some((node.as_dimension() == Some(axis)).into()),
    })
}

/// A slice moves along with a tile only if the index never falls, and rises evenly.
fn rising_step(index: &AffineExpr, axis: usize) -> Option<i64> {
    step_along(index, axis).filter(|&step| step >= 0)
}

fn structured_loops(operation: Operation, ir: &Arena) -> Vec<TileableLoop> {
    let structured = Structured(operation);
    let maps = structured.indexing_maps(ir);
    let iterators = structured.iterator_types(ir);
    let describe = |axis: usize| {
        let is_counter = |index: &AffineExpr| index.as_dimension() == Some(axis);
        let mut sources = Vec::new();
        let mut longest_tile = i64::MAX;
        for (&operand, map) in operation.operands(ir).iter().zip(&maps) {
            for (dimension, index) in map.results().iter().enumerate() {
                if is_counter(index) {
                    sources.push((operand, dimension));
                } else if rising_step(index, axis).is_none() {
                    // With this loop alone in it, the index is a constant in a tile of one iteration.
                    let is_alone = (0..iterators.len()).all(|other| other == axis || !index.uses_dimension(other));
                    longest_tile = longest_tile.min(is_alone.into());
                }
            }
        }
        let is_static = |(operand, dimension): &&(Value, usize)| indexed_shape(operand.ty(ir))[*dimension] != DYNAMIC;
        let &(operand, dimension) = sources.iter().find(is_static).unwrap_or(&sources[0]);
        let output_maps = &maps[structured.inputs(ir).len()..];
        let is_independent = iterators[axis] == IteratorType::Parallel
            && output_maps.iter().all(|map| map.results().iter().any(is_counter));
        TileableLoop { operand, dimension, is_independent, longest_tile }
    };
    (0..iterators.len()).map(describe).collect()
}

fn structured_tile(operation: Operation, tile: &Tile, builder: &mut dyn TileBuilder) -> TiledOperation {
    let structured = Structured(operation);
    let loops = structured_loops(operation, builder.arena());
    let input_count = structured.inputs(builder.arena()).len();
    let mut operands = [structured.inputs(builder.arena()), tile.destinations].concat();
    let old_maps = structured.indexing_maps(builder.arena());

    let mut maps = Vec::new();
    let mut written = Vec::new();
    for (position, (operand, map)) in operands.iter_mut().zip(&old_maps).enumerate() {
        let is_cut = map.used_dimensions().iter().zip(tile.intervals).any(|(&is_used, cut)| is_used && cut.is_some());
        let is_output = position >= input_count;
        if !is_cut && !is_output {
            maps.push(map.clone());
            continue;
        }
        let mut intervals = Vec::new();
        let mut indices = Vec::new();
        for (dimension, index) in map.results().iter().enumerate() {
            let (interval, index) = reached(*operand, dimension, index, &loops, tile, builder);
            intervals.push(interval);
            indices.push(index);
        }
        maps.push(map.with_results(indices));
        if is_cut {
            *operand = builder.slice_of(*operand, &intervals);
        }
        if is_output {
            written.push(intervals);
        }
    }

    let mut tiled = Structured(builder.copy_of(operation, &mut Mapping::new()));
    let ir = builder.arena();
    for (position, &operand) in operands.iter().enumerate() {
        tiled.set_operand(ir, position, operand);
    }
    for (result, output) in tiled.results(ir).to_vec().into_iter().zip(&operands[input_count..]) {
        result.set_type(ir, output.ty(ir));
    }
    builder.shift_counters(tiled, &offsets_of(tile));
    if maps != old_maps {
        tiled = builder.reindex(tiled, maps);
    }
    TiledOperation { operation: *tiled, written }
}

fn offsets_of(tile: &Tile) -> Vec<Mixed> {
    tile.intervals.iter().map(|cut| cut.map_or(Mixed::Static(0), |interval| interval.offset)).collect()
}

/// The part of an operand's dimension that a tile reaches through an index, and the index into that part.
fn reached(
    operand: Value,
    dimension: usize,
    index: &AffineExpr,
    loops: &[TileableLoop],
    tile: &Tile,
    builder: &mut dyn TileBuilder,
) -> (Interval, AffineExpr) {
    let axes = 0..loops.len();
    let cut_axes: Vec<usize> =
        axes.clone().filter(|&axis| tile.intervals[axis].is_some() && index.uses_dimension(axis)).collect();
    if cut_axes.is_empty() {
        return (Interval { offset: Mixed::Static(0), size: builder.size_of(operand, dimension) }, index.clone());
    }
    if let Some(interval) = index.as_dimension().and_then(|axis| tile.intervals[axis]) {
        return (interval, index.clone());
    }
    let offsets = offsets_of(tile);
    let mut movement = AffineExpr::constant(0);
    for axis in cut_axes {
        let Some(step) = rising_step(index, axis) else {
            let only = Interval { offset: builder.evaluate(index, &offsets), size: Mixed::Static(1) };
            return (only, AffineExpr::constant(0));
        };
        movement = movement + AffineExpr::dimension(axis) * step;
    }
    let offset = builder.evaluate(&movement, &offsets);

    let size = if axes.clone().all(|axis| rising_step(index, axis).is_some()) {
        let length = |axis: usize| match tile.intervals[axis] {
            Some(interval) => interval.size,
            None if index.uses_dimension(axis) => builder.size_of(loops[axis].operand, loops[axis].dimension),
            None => Mixed::Static(1),
        };
        let lengths: Vec<Mixed> = axes.clone().map(length).collect();
        let lasts: Vec<AffineExpr> = axes.map(|axis| AffineExpr::dimension(axis) - 1).collect();
        builder.evaluate(&(index.replace_variables(&lasts, &[]) + 1), &lengths)
    } else {
        let whole = builder.size_of(operand, dimension);
        builder.evaluate(&(AffineExpr::dimension(0) - AffineExpr::dimension(1)), &[whole, offset])
    };
    (Interval { offset, size }, index.clone())
}
