//! Loops over the tiles of any [`Tileable`] operation, one after another or side by side.

use marlstone_arith as arith;
use marlstone_ir::{
    AffineExpr, AffineMap, Arena, InsertionPoint, Mapping, MemRefType, Operation, RankedTensorType, Result, Value,
    bail, ensure,
};
use marlstone_memref::{SubViewOperation, layout::subview_type};
use marlstone_support::{
    DestinationStyle, Interval, Mixed, MixedList, Slice, Structured, Tile, TileBuilder, Tileable, TileableLoop,
    TiledOperation, editing::statics,
};
use marlstone_tensor::ExtractSliceOperation;

use super::{
    interchange::{counters_of, replace_by_generic},
    nest::size_of,
};
use crate::{Emitter, SliceSpec};

/// A loop to cut into tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    /// The loop's position among those of the operation.
    pub axis: usize,
    /// The iterations of a tile, which must be positive. The last tile may have fewer.
    pub size: Mixed,
}

/// Replaces an operation on tensors or memrefs by an `scf.for` for each cut, outermost first, around the operation for one
/// tile. It gives that operation.
pub fn tile(operation: Operation, cuts: &[Cut], ir: &mut Arena) -> Result<Operation> {
    let tiler = Tiler::new(operation, cuts, ir)?;
    let emitter = &mut Emitter::before(ir, operation);
    let mut tiled = operation;
    let tensors = tiler.destinations.iter().copied().filter(|it| it.ty(emitter).is_tensor()).collect::<Vec<_>>();
    let results = tiler.sequential_loops(emitter, &[], &tensors, &mut tiled);
    operation.replace_with(ir, &results);
    Ok(tiled)
}

/// Replaces an operation on memrefs by one `scf.parallel` over the cuts, around the operation for one tile. It gives that
/// operation. The iterations of each cut loop must be independent.
pub fn parallelize(operation: Operation, cuts: &[Cut], ir: &mut Arena) -> Result<Operation> {
    ensure!(operation.results(ir).is_empty(), "it works on tensors, not on memrefs");
    let loops = Tiler::loops(operation, cuts, ir)?;
    for cut in cuts {
        ensure!(loops[cut.axis].is_independent, "the iterations of loop {} depend on each other", cut.axis);
    }
    let tiler = Tiler::new(operation, cuts, ir)?;
    let tiled = tiler.parallel_loop(&mut Emitter::before(ir, operation), |_, _| tiler.destinations.clone());
    operation.erase(ir);
    Ok(tiled)
}

pub(super) struct Tiler<'a> {
    operation: Operation,
    interface: &'static Tileable,
    loop_count: usize,
    cuts: &'a [Cut],
    /// The length of each cut loop.
    lengths: Vec<Mixed>,
    destinations: Vec<Value>,
}

impl<'a> Tiler<'a> {
    /// The loops of an operation, if it allows these cuts.
    pub(super) fn loops(operation: Operation, cuts: &[Cut], ir: &Arena) -> Result<Vec<TileableLoop>> {
        let Some(interface) = Tileable::of(operation, ir) else { bail!("it is not tileable") };
        let loops = (interface.loops)(operation, ir);
        ensure!(!cuts.is_empty(), "no loop is to be cut");
        for (position, &Cut { axis, size }) in cuts.iter().enumerate() {
            ensure!(axis < loops.len(), "it has {} loops, and no loop {axis}", loops.len());
            ensure!(cuts[..position].iter().all(|earlier| earlier.axis != axis), "loop {axis} is cut twice");
            let size = if let Mixed::Static(size) = size { size } else { i64::MAX };
            ensure!(size > 0, "a tile of loop {axis} cannot have {size} iterations");
            ensure!(size <= loops[axis].longest_tile, "no slice of an operand follows a tile of loop {axis}");
        }
        for ty in operation.operand_types(ir) {
            ensure!(!ty.shape().is_some_and(|shape| shape.contains(&0)), "its operand {ty} has no elements");
            ensure!(ty.cast::<MemRefType>().is_none_or(|ty| ty.is_strided()), "the layout of {ty} is not strided");
        }
        Ok(loops)
    }

    /// Emits the lengths of the cut loops before the operation.
    pub(super) fn new(operation: Operation, cuts: &'a [Cut], ir: &mut Arena) -> Result<Self> {
        let loops = Self::loops(operation, cuts, ir)?;
        let emitter = &mut Emitter::before(ir, operation);
        let lengths = cuts.iter().map(|cut| size_of(emitter, loops[cut.axis].operand, loops[cut.axis].dimension));
        Ok(Self {
            lengths: lengths.collect(),
            operation,
            interface: Tileable::of(operation, ir).expect("it has loops"),
            loop_count: loops.len(),
            cuts,
            destinations: DestinationStyle::destinations_of(operation, ir).to_vec(),
        })
    }

    /// Emits the loops that `offsets` has no counter for yet, and gives the updated tensors.
    fn sequential_loops(
        &self,
        emitter: &mut Emitter,
        offsets: &[Value],
        tensors: &[Value],
        tiled: &mut Operation,
    ) -> Vec<Value> {
        if let Some(cut) = self.cuts.get(offsets.len()) {
            let bounds = [Mixed::Static(0), self.lengths[offsets.len()], cut.size];
            return emitter.for_loop(bounds, tensors, |emitter, offset, tensors| {
                self.sequential_loops(emitter, &[offsets, &[offset]].concat(), tensors, tiled)
            });
        }
        let destinations = if tensors.is_empty() { &self.destinations } else { tensors };
        let TiledOperation { operation, written } = self.emit_tile(emitter, offsets, destinations);
        *tiled = operation;
        let mut updated = Vec::new();
        for (position, &whole) in tensors.iter().enumerate() {
            let part = operation.results(emitter)[position];
            updated.push(emitter.insert_slice(part, whole, &SliceSpec::of_intervals(&written[position])));
        }
        updated
    }

    /// Emits one loop over all tiles. `destinations` says where the tile at some offsets writes.
    pub(super) fn parallel_loop(
        &self,
        emitter: &mut Emitter,
        destinations: impl FnOnce(&mut Emitter, &[Value]) -> Vec<Value>,
    ) -> Operation {
        let bounds: Vec<[Mixed; 3]> =
            self.cuts.iter().zip(&self.lengths).map(|(cut, &length)| [Mixed::Static(0), length, cut.size]).collect();
        let mut tiled = self.operation;
        emitter.parallel_loop(&bounds, |emitter, offsets| {
            let destinations = destinations(emitter, offsets);
            tiled = self.emit_tile(emitter, offsets, &destinations).operation;
        });
        tiled
    }

    fn emit_tile(&self, emitter: &mut Emitter, offsets: &[Value], destinations: &[Value]) -> TiledOperation {
        let mut intervals = vec![None; self.loop_count];
        for ((cut, &length), &offset) in self.cuts.iter().zip(&self.lengths).zip(offsets) {
            let size = match (length, cut.size) {
                (_, Mixed::Static(1)) => cut.size,
                (Mixed::Static(length), Mixed::Static(size)) if length % size == 0 => cut.size,
                (Mixed::Static(whole), Mixed::Static(size)) if whole < size => length,
                _ => {
                    let rest =
                        emitter.combine::<arith::SubIOperation>(length, Mixed::Dynamic(offset), i64::checked_sub);
                    emitter.combine::<arith::MinSIOperation>(cut.size, rest, |size, rest| Some(size.min(rest)))
                }
            };
            intervals[cut.axis] = Some(Interval { offset: Mixed::Dynamic(offset), size });
        }
        (self.interface.tile)(self.operation, &Tile { intervals: &intervals, destinations }, emitter)
    }
}

/// The type of a `memref.subview` that drops no dimension.
pub(crate) fn slice_type<'c>(whole: MemRefType<'c>, slice: &SliceSpec) -> MemRefType<'c> {
    let numbers = slice.0.each_ref().map(|list| statics(list));
    let [offsets, sizes, strides] = numbers.each_ref().map(|list| MixedList::new(list, &[]));
    subview_type(whole, Slice { offsets, sizes, strides }).expect("only strided memrefs are sliced")
}

impl<'c> TileBuilder<'c> for Emitter<'_, 'c> {
    fn size_of(&mut self, shaped: Value, dimension: usize) -> Mixed {
        size_of(self, shaped, dimension)
    }

    fn evaluate(&mut self, expression: &AffineExpr, dimensions: &[Mixed]) -> Mixed {
        let known = |(position, dimension): (usize, &Mixed)| match *dimension {
            Mixed::Static(number) => AffineExpr::constant(number),
            Mixed::Dynamic(_) => AffineExpr::dimension(position),
        };
        let known: Vec<AffineExpr> = dimensions.iter().enumerate().map(known).collect();
        let expression = expression.replace_variables(&known, &[]).simplify();
        if let Some(number) = expression.as_constant() {
            return Mixed::Static(number);
        }
        // The static dimensions are folded in, so any value may stand for them.
        let any = dimensions.iter().find(|dimension| matches!(dimension, Mixed::Dynamic(_))).copied();
        let any = self.value(any.unwrap_or(Mixed::Static(0)));
        let value = |dimension: &Mixed| if let Mixed::Dynamic(value) = *dimension { value } else { any };
        Mixed::Dynamic(self.expand(&expression, &dimensions.iter().map(value).collect::<Vec<_>>(), &[]))
    }

    fn slice_of(&mut self, shaped: Value, intervals: &[Interval]) -> Value {
        let slice = SliceSpec::of_intervals(intervals);
        let ty = shaped.ty(self);
        if let Some(memref) = ty.cast::<MemRefType>() {
            return self.sliced(SubViewOperation::definition(), &[shaped], &slice, *slice_type(memref, &slice));
        }
        let encoding = ty.cast::<RankedTensorType>().and_then(|tensor| tensor.encoding());
        let part = RankedTensorType::new(&statics(&slice.0[1]), ty.element_type_or_self(), encoding);
        self.sliced(ExtractSliceOperation::definition(), &[shaped], &slice, *part)
    }

    fn copy_of(&mut self, operation: Operation, mapping: &mut Mapping) -> Operation {
        self.insert_clone(operation, mapping)
    }

    fn shift_counters(&mut self, operation: Structured, offsets: &[Mixed]) {
        for counter in counters_of(operation, self) {
            let local = counter.result(self);
            let offset = offsets[counter.dim(self) as usize];
            let location = counter.location(self);
            let emitter = &mut Emitter::new(self, InsertionPoint::After(*counter), location);
            let shifted = emitter.add(Mixed::Dynamic(local), offset);
            let shifted = emitter.value(shifted);
            let sum = shifted.defining_operation(emitter);
            local.replace_uses_if(emitter, shifted, |user, _| Some(user.operation) != sum);
        }
    }

    fn reindex(&mut self, operation: Structured, maps: Vec<AffineMap>) -> Structured {
        let iterators = operation.iterator_types(self);
        replace_by_generic(operation, maps, iterators, self)
    }
}
