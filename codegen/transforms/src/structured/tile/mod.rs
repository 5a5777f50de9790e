//! One tile of an operation.
//!
//! An operation's domain is a box of loops. A tile is an interval of each loop. It is computed by an operation of the
//! same kind on slices of the operands, and gives a slice of each result. Every transform that cuts an operation starts
//! here.

mod padding;
mod relayout;
mod winograd;

use marlstone_ir::{AffineExpr, AffineMap, Arena, MemRefType, Operation, Result, Value};
use marlstone_linalg::{IteratorType, PackOperation, SoftmaxOperation, Structured, UnpackOperation};
use marlstone_lowering::Emitter;
use marlstone_support::{DestinationStyle, Interval, Mixed, range_sources, step_along};
use marlstone_tensor::PadOperation;

use crate::build::{self, check, refuse};
use crate::indices::{self, apply, d, s};

pub(crate) use self::{padding::padded_sizes, relayout::Layout};
pub(super) use winograd::Winograd;

/// An operation that can be computed a tile at a time.
#[derive(Clone, Copy, Debug)]
pub struct Tiler {
    /// The operation.
    pub operation: Operation,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Structured(Structured),
    Softmax(SoftmaxOperation),
    Pack,
    Unpack,
    Pad(PadOperation),
    Winograd(Winograd),
}

/// What computes a tile.
pub(crate) struct Tiled {
    pub operation: Operation,
    /// The tile of each result.
    pub values: Vec<Value>,
    /// The operands that were cut for it.
    pub slices: Vec<Value>,
}

impl Tiled {
    fn of(operation: Operation, slices: Vec<Value>, ir: &Arena) -> Self {
        Self { operation, values: operation.results(ir).to_vec(), slices }
    }
}

impl Tiler {
    /// The view of an operation, or why it cannot be tiled.
    pub fn of(operation: Operation, ir: &Arena) -> Result<Self> {
        let kind = if let Some(structured) = Structured::of(operation, ir) {
            Kind::Structured(structured)
        } else if let Some(softmax) = operation.cast(ir) {
            Kind::Softmax(softmax)
        } else if operation.is::<PackOperation>(ir) {
            Kind::Pack
        } else if operation.is::<UnpackOperation>(ir) {
            Kind::Unpack
        } else if let Some(transform) = Winograd::of(operation, ir) {
            Kind::Winograd(transform)
        } else if let Some(pad) = operation.cast(ir) {
            check(marlstone_tensor::constant_padding(pad, ir).is_some(), operation, ir, "pads with no single value")?;
            Kind::Pad(pad)
        } else {
            return refuse(operation, ir, "cannot be tiled");
        };
        let is_sliceable = operation.operand_types(ir).all(|ty| match ty.cast::<MemRefType>() {
            Some(ty) => ty.is_strided(),
            None => !ty.is_shaped() || ty.shape().is_some(),
        });
        check(is_sliceable, operation, ir, "has an operand without a rank or without strides")?;
        Ok(Self { operation, kind })
    }

    /// The kind of each loop.
    pub fn iterators(self, ir: &Arena) -> Vec<IteratorType> {
        let rank = |position: usize| build::shape(self.operation.operands(ir)[position], ir).len();
        match self.kind {
            Kind::Structured(structured) => structured.iterator_types(ir),
            Kind::Winograd(transform) => vec![IteratorType::Parallel; rank(transform.indexed_operand())],
            Kind::Unpack => vec![IteratorType::Parallel; rank(1)],
            Kind::Pack | Kind::Pad(_) => vec![IteratorType::Parallel; rank(0)],
            Kind::Softmax(softmax) => (0..rank(0) as i64)
                .map(
                    |axis| if axis == softmax.dimension(ir) { IteratorType::Reduction } else { IteratorType::Parallel },
                )
                .collect(),
        }
    }

    /// Checks that a loop may be cut.
    pub(crate) fn check_cut(self, axis: usize, ir: &Arena) -> Result<()> {
        let is_sound = match self.kind {
            Kind::Structured(structured) => structured.indexing_maps(ir).iter().all(|map| {
                map.results().iter().all(|index| !index.uses_dimension(axis) || is_rising(index, map.dimension_count()))
            }),
            // Each part would be normalised by its own sum.
            Kind::Softmax(softmax) => softmax.dimension(ir) != axis as i64,
            Kind::Winograd(transform) => transform.can_cut(axis),
            _ => true,
        };
        check(is_sound, self.operation, ir, &format!("would give other results if loop {axis} were cut"))
    }

    /// The length of each loop.
    pub(crate) fn domain(self, e: &mut Emitter) -> Vec<Mixed> {
        self.domain_with(e, &[])
    }

    /// The operands, with `destinations` standing in for the operation's own.
    fn operands_with(self, destinations: &[Value], ir: &Arena) -> Vec<Value> {
        let mut operands = self.operation.operands(ir).to_vec();
        self.destination_positions(ir)
            .into_iter()
            .zip(destinations)
            .for_each(|(position, &new)| operands[position] = new);
        operands
    }

    fn domain_with(self, e: &mut Emitter, destinations: &[Value]) -> Vec<Mixed> {
        let operands = self.operands_with(destinations, e);
        match self.kind {
            Kind::Structured(structured) => {
                let sizes: Vec<Vec<Mixed>> = operands.iter().map(|&operand| indices::sizes(e, operand)).collect();
                let sources = range_sources(&structured.indexing_maps(e), structured.iterator_types(e).len());
                let found = sources.into_iter().flatten().map(|(operand, axis)| sizes[operand][axis]);
                found.map(|size| indices::resolved(size, e)).collect()
            }
            Kind::Softmax(_) => indices::sizes(e, operands[0]),
            Kind::Pack | Kind::Unpack => indices::sizes(e, operands[1])[..self.iterators(e).len()].to_vec(),
            Kind::Winograd(transform) => indices::sizes(e, operands[transform.indexed_operand()]),
            Kind::Pad(pad) => padded_sizes(e, pad),
        }
    }

    /// The tensors that the results are written into.
    pub(crate) fn destinations(self, e: &mut Emitter) -> Vec<Value> {
        if let Kind::Pad(pad) = self.kind {
            let (sizes, ty) = (padded_sizes(e, pad), build::result(*pad, e).ty(e));
            let empty = e.empty(&sizes, ty.element_type_or_self());
            return vec![build::cast(e, empty, ty)];
        }
        self.destination_positions(e).into_iter().map(|position| self.operation.operands(e)[position]).collect()
    }

    /// For each result, the operand that it updates.
    pub(crate) fn destination_positions(self, ir: &Arena) -> Vec<usize> {
        let positions = match self.kind {
            Kind::Structured(_) => DestinationStyle::positions(self.operation, ir).unwrap_or(0..0),
            Kind::Pad(_) => 0..0,
            _ => 1..2,
        };
        positions.filter(|&position| self.operation.operands(ir)[position].ty(ir).is_tensor()).collect()
    }

    /// Emits one tile. It updates slices of `destinations`, which stand in for the operation's own.
    pub(crate) fn tile(self, e: &mut Emitter, tile: &[Interval], destinations: &[Value]) -> Tiled {
        let operands = self.operands_with(destinations, e);
        match self.kind {
            Kind::Structured(structured) => {
                let sliced = slice_operands(e, structured, &operands, tile);
                let copy = build::copy_onto(e, self.operation, &sliced);
                shift_counters(e, Structured(copy), tile);
                let slices = sliced.into_iter().filter(|slice| !operands.contains(slice)).collect();
                Tiled::of(copy, slices, e)
            }
            Kind::Softmax(_) => {
                let slices: Vec<Value> = operands.iter().map(|&operand| build::slice(e, operand, tile)).collect();
                Tiled::of(build::copy_onto(e, self.operation, &slices), slices, e)
            }
            Kind::Pack => relayout::tile_pack(e, self.operation, operands, tile),
            Kind::Unpack => relayout::tile_unpack(e, self.operation, operands, tile),
            Kind::Winograd(transform) => transform.tile(e, self.operation, &operands, tile),
            Kind::Pad(pad) => padding::tile_pad(e, pad, tile),
        }
    }

    /// The part of a result that a tile gives.
    pub(crate) fn written(self, e: &mut Emitter, result: usize, tile: &[Interval]) -> Vec<Interval> {
        match self.kind {
            Kind::Structured(structured) => {
                let position = self.destination_positions(e)[result];
                let (map, output) =
                    (structured.indexing_maps(e).swap_remove(position), self.operation.operands(e)[position]);
                let lasts = last_counters(e, tile);
                footprint(e, output, &map, tile, &lasts)
            }
            Kind::Pack => relayout::packed_tile(e, self.operation, tile),
            Kind::Winograd(transform) => transform.written(e, self.operation, tile),
            _ => tile.to_vec(),
        }
    }

    /// Whether [`Self::tile_for`] can find the tile that gives this part of a result.
    pub(crate) fn can_produce(self, result: usize, part: &[Interval], ir: &Arena) -> bool {
        let is_whole = |axis: usize| {
            let size = build::shape(self.operation.results(ir)[result], ir)[axis];
            part[axis].size.constant(ir) == Some(size)
        };
        match self.kind {
            Kind::Structured(structured) => {
                let map = structured.indexing_maps(ir).swap_remove(self.destination_positions(ir)[result]);
                let axes = map.dimension_positions().filter(|_| map.is_projected_permutation());
                axes.is_some_and(|axes| axes.into_iter().all(|axis| self.check_cut(axis, ir).is_ok()))
            }
            Kind::Softmax(softmax) => is_whole(softmax.dimension(ir) as usize),
            Kind::Pack => (self.iterators(ir).len()..part.len()).all(is_whole),
            Kind::Unpack | Kind::Pad(_) => true,
            Kind::Winograd(_) => false,
        }
    }

    /// The tile that gives a part of a result.
    pub(crate) fn tile_for(
        self,
        e: &mut Emitter,
        result: usize,
        part: &[Interval],
        destinations: &[Value],
    ) -> Vec<Interval> {
        let Kind::Structured(structured) = self.kind else { return part[..self.iterators(e).len()].to_vec() };
        let map = structured.indexing_maps(e).swap_remove(self.destination_positions(e)[result]);
        let mut tile = build::from_zero(&self.domain_with(e, destinations));
        map.dimension_positions().into_iter().flatten().zip(part).for_each(|(axis, &interval)| tile[axis] = interval);
        tile
    }
}

/// Whether an index is a sum of counters with factors that are not negative.
fn is_rising(index: &AffineExpr, loop_count: usize) -> bool {
    (0..loop_count).all(|axis| step_along(index, axis).is_some_and(|step| step >= 0))
}

/// The greatest value of each counter inside a tile, where it starts from zero.
fn last_counters(e: &mut Emitter, tile: &[Interval]) -> Vec<Mixed> {
    tile.iter().map(|interval| apply(e, d(0) - 1, &[interval.size], &[])).collect()
}

/// The part of an operand that a tile touches.
fn footprint(e: &mut Emitter, operand: Value, map: &AffineMap, tile: &[Interval], lasts: &[Mixed]) -> Vec<Interval> {
    let offsets: Vec<Mixed> = tile.iter().map(|interval| interval.offset).collect();
    let mut intervals = Vec::new();
    for (axis, index) in map.results().iter().enumerate() {
        let origin = index.evaluate(&vec![0; tile.len()], &[]);
        let Some(origin) = origin.filter(|_| index.as_constant().is_none() && is_rising(index, tile.len())) else {
            intervals.push(Interval { offset: Mixed::Static(0), size: indices::size(e, operand, axis) });
            continue;
        };
        // The tile keeps the map, which adds the constant term again.
        let offset = apply(e, index - origin, &offsets, &[]);
        let last = apply(e, index.clone(), lasts, &[]);
        intervals.push(Interval { offset, size: apply(e, s(0) + 1, &[], &[last]) });
    }
    intervals
}

/// The slices that a tile works on, for the leading operands.
pub(crate) fn slice_operands(
    e: &mut Emitter,
    operation: Structured,
    operands: &[Value],
    tile: &[Interval],
) -> Vec<Value> {
    let lasts = last_counters(e, tile);
    let input_count = operation.inputs(e).len();
    let mut parts = Vec::new();
    for (position, (&operand, map)) in operands.iter().zip(operation.indexing_maps(e)).enumerate() {
        let is_result = position >= input_count && operand.ty(e).is_tensor();
        let is_cut = is_result || map.used_dimensions().contains(&true);
        parts.push(is_cut.then(|| footprint(e, operand, &map, tile, &lasts)));
    }
    operands
        .iter()
        .zip(parts)
        .map(|(&operand, part)| part.map_or(operand, |part| build::slice(e, operand, &part)))
        .collect()
}

/// Makes each `linalg.index` of a tile count from the start of the whole.
pub(crate) fn shift_counters(ir: &mut Arena, operation: Structured, tile: &[Interval]) {
    for index in build::counters(operation, ir) {
        let counter = build::result(*index, ir);
        let uses: Vec<_> = counter.uses(ir).collect();
        let offset = tile[index.dim(ir) as usize].offset;
        let e = &mut build::after(ir, *index);
        let shifted = indices::add(e, Mixed::Dynamic(counter), offset);
        let shifted = e.value(shifted);
        uses.into_iter().for_each(|used| used.operation.set_operand(ir, used.index, shifted));
    }
}
