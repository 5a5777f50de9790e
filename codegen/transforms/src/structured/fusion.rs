//! Fusion: a slice of a result becomes the tile of its producer that gives that slice.

use std::collections::VecDeque;

use marlstone_ir::rewrite::Rewriter;
use marlstone_ir::{Arena, Mapping, Operation, Result, Use, Value};
use marlstone_linalg::{IteratorType, Structured};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_scf::{ForOperation, ForallOperation};
use marlstone_support::{Interval, Mixed};
use marlstone_tensor::ExtractSliceOperation;

use super::slices;
use super::tile::{Tiled, Tiler};
use super::tiling::{TiledNest, Tiling, tile};
use crate::build::{self, check, refuse};

/// The intervals of a slice whose strides are 1.
pub(super) fn intervals_of(slice: Operation, ir: &Arena) -> Option<Vec<Interval>> {
    let SliceSpec([offsets, sizes, strides]) = SliceSpec::of(slice, ir);
    let intervals = offsets.into_iter().zip(sizes).map(|(offset, size)| Interval { offset, size });
    strides.iter().all(|stride| stride.constant(ir) == Some(1)).then(|| intervals.collect())
}

/// Replaces a slice by a tile of the producer of `whole`, which writes into `destination` if there is one.
fn produce(slice: Operation, whole: Value, destination: Option<Value>, ir: &mut Arena) -> Option<Tiled> {
    let tiler = Tiler::of(whole.defining_operation(ir)?, ir).ok()?;
    let (result, part) = (whole.index(ir), intervals_of(slice, ir)?);
    // A tile may be computed many times, and later than the whole was.
    if !tiler.operation.is_effect_free(ir) || !tiler.can_produce(result, &part, ir) {
        return None;
    }
    let mut destinations: Vec<Value> =
        tiler.destination_positions(ir).iter().map(|&at| tiler.operation.operands(ir)[at]).collect();
    if let Some(destination) = destination {
        *destinations.get_mut(result)? = destination;
    }
    let e = &mut Emitter::before(ir, slice);
    let tile = tiler.tile_for(e, result, &part, &destinations);
    let tiled = tiler.tile(e, &tile, &destinations);
    let (mut value, ty) = (tiled.values[result], build::result(slice, e).ty(e));
    if marlstone_support::dropped_dimensions(slice, e).is_some_and(|dropped| dropped.contains(&true)) {
        let sizes: Vec<Mixed> = part.iter().map(|interval| interval.size).collect();
        let all = SliceSpec::of_intervals(&build::from_zero(&sizes));
        value = e.sliced(ExtractSliceOperation::definition(), &[value], &all, ty);
    }
    let value = build::cast(e, value, ty);
    slice.replace_with(ir, &[value]);
    Some(tiled)
}

/// The operand of a loop that a block argument starts from.
fn initial_operand(argument: Value, ir: &Arena) -> Option<Use> {
    let block = argument.parent_block(ir).filter(|_| argument.defining_operation(ir).is_none())?;
    let operation =
        block.parent_operation(ir).filter(|it| it.is::<ForOperation>(ir) || it.is::<ForallOperation>(ir))?;
    let from_end = block.arguments(ir).len() - argument.index(ir);
    (from_end <= operation.results(ir).len()).then(|| Use { operation, index: operation.operands(ir).len() - from_end })
}

/// The block argument that starts from an operand of a loop.
fn carried_argument(Use { operation, index }: Use, ir: &Arena) -> Option<Value> {
    let arguments = operation.regions(ir).first()?.arguments(ir);
    let argument = *arguments.get(arguments.len().checked_sub(operation.operands(ir).len() - index)?)?;
    initial_operand(argument, ir).map(|_| argument)
}

/// Tiles an operation, and computes inside the loops each tile of a producer that it needs, transitively.
/// With `looks_through_reshapes`, slices are first moved before the reshapes and slices that they read.
pub fn tile_and_fuse<'c>(
    operation: Operation,
    tiling: &Tiling<'c>,
    looks_through_reshapes: bool,
    ir: &mut Arena<'c>,
) -> Result<TiledNest> {
    check(!operation.results(ir).is_empty(), operation, ir, "has no result, so nothing can be fused into it")?;
    let tiler = Tiler::of(operation, ir)?;
    let iterators = tiler.iterators(ir);
    // A cut reduction visits a tile of its destination several times, and the producer would reset it each time.
    let visits_once = tiling.axes(tiler, ir)?.iter().all(|&axis| iterators[axis] == IteratorType::Parallel);
    let nest = tile(operation, tiling, ir)?;
    let mut pending: VecDeque<Value> = nest.slices.iter().copied().collect();
    while let Some(value) = pending.pop_front() {
        let Some(slice) = value.defined_by::<ExtractSliceOperation>(ir) else { continue };
        if looks_through_reshapes && let Some(earlier) = slices::move_up(slice, &mut Rewriter::before(ir, slice)) {
            pending.push_back(earlier);
            continue;
        }
        let source = slice.source(ir);
        let (mut whole, mut initial) = (source, None);
        while let Some(operand) = initial_operand(whole, ir).filter(|it| nest.loops.contains(&it.operation)) {
            (whole, initial) = (operand.operation.operands(ir)[operand.index], Some(operand));
        }
        if initial.is_some() && !visits_once {
            continue;
        }
        let Some(tiled) = produce(*slice, whole, initial.map(|_| source), ir) else { continue };
        if let Some(initial) = initial {
            start_from_destination(initial, ir);
        }
        pending.extend(tiled.slices);
    }
    Ok(nest)
}

/// Has a loop start from the tensor that the producer of an initial value wrote into.
fn start_from_destination(initial: Use, ir: &mut Arena) {
    let whole = initial.operation.operands(ir)[initial.index];
    let Some(tiler) = whole.defining_operation(ir).and_then(|producer| Tiler::of(producer, ir).ok()) else { return };
    let destination = tiler.operation.operands(ir)[tiler.destination_positions(ir)[whole.index(ir)]];
    initial.operation.set_operand(ir, initial.index, destination);
}

fn uses_inside(producer: Operation, container: Operation, ir: &Arena) -> Vec<Use> {
    let uses = producer.results(ir).iter().flat_map(|result| result.uses(ir));
    uses.filter(|used| container.contains(ir, used.operation)).collect()
}

/// Whether every use of a shared output is one slice, and the write of that same part.
fn only_slice_of(argument: Value, ir: &Arena) -> Option<Operation> {
    let users: Vec<Operation> = argument.users(ir).collect();
    let slice = *users.iter().find(|user| user.is::<ExtractSliceOperation>(ir))?;
    let is_write_back =
        |user: Operation| user.name(ir) == "tensor.parallel_insert_slice" && is_same_part(user, slice, ir);
    (users.len() == 2 && users.iter().all(|&user| user == slice || is_write_back(user))).then_some(slice)
}

fn is_same_part(first: Operation, second: Operation, ir: &Arena) -> bool {
    let is_same = |(&lhs, &rhs): (&Mixed, &Mixed)| match (lhs, rhs) {
        (Mixed::Dynamic(lhs), Mixed::Dynamic(rhs)) if lhs != rhs => {
            let producers = lhs.defining_operation(ir).zip(rhs.defining_operation(ir));
            producers.is_some_and(|(lhs, rhs)| {
                lhs.name(ir).starts_with("affine.")
                    && lhs.results(ir).len() == 1
                    && lhs.operands(ir) == rhs.operands(ir)
                    && lhs.has_same_signature(ir, rhs, ir)
            })
        }
        _ => lhs == rhs,
    };
    SliceSpec::of(first, ir).0.iter().flatten().zip(SliceSpec::of(second, ir).0.iter().flatten()).all(is_same)
}

/// Moves one use of a producer into a container: as a tile where the use is a slice, and else as a whole copy.
fn fuse_one_use(producer: Operation, container: Operation, ir: &mut Arena) -> Option<Operation> {
    let uses = uses_inside(producer, container, ir);
    let used_value = |used: Use, ir: &Arena| used.operation.operands(ir)[used.index];
    for &used in &uses {
        if used.operation.is::<ExtractSliceOperation>(ir) && used.index == 0 {
            let whole = used_value(used, ir);
            if let Some(tiled) = produce(used.operation, whole, shared_destination(whole, container, ir), ir) {
                return Some(tiled.operation);
            }
        }
    }
    for &used in uses.iter().filter(|used| used.operation == container) {
        let Some(argument) = carried_argument(used, ir) else { continue };
        let Some(slice) = only_slice_of(argument, ir) else { continue };
        if let Some(tiled) = produce(slice, used_value(used, ir), Some(argument), ir) {
            start_from_destination(used, ir);
            return Some(tiled.operation);
        }
    }
    let used = *uses.iter().find(|used| used.operation != container).filter(|_| producer.is_effect_free(ir))?;
    let in_parallel = used.operation.parent_operation(ir).filter(|it| it.name(ir) == "scf.forall.in_parallel");
    let position = used_value(used, ir).index(ir);
    let copy = Emitter::before(ir, in_parallel.unwrap_or(used.operation)).insert_clone(producer, &mut Mapping::new());
    let replacement = copy.results(ir)[position];
    used.operation.set_operand(ir, used.index, replacement);
    Some(copy)
}

/// The container's own copy of a producer's destination, where the producer does not read it.
fn shared_destination(whole: Value, container: Operation, ir: &Arena) -> Option<Value> {
    let tied = marlstone_support::DestinationStyle::tied_operand(whole, ir)?;
    Structured::of(tied.operation, ir).filter(|producer| !producer.reads_operand(ir, tied.index))?;
    let destination = tied.operation.operands(ir)[tied.index];
    destination.uses(ir).filter(|used| used.operation == container).find_map(|used| carried_argument(used, ir))
}

/// Computes, inside a container, what it uses of some producers. Gives the new operations.
pub fn fuse_into(producers: &[Operation], container: Operation, ir: &mut Arena) -> Result<Vec<Operation>> {
    let mut remaining: Vec<Operation> =
        indexmap::IndexSet::<Operation>::from_iter(producers.iter().copied()).into_iter().collect();
    if let Some(&nested) = producers.iter().find(|&&producer| container.contains(ir, producer)) {
        return refuse(nested, ir, "is already inside the operation that it is to be fused into");
    }
    let mut fused = Vec::new();
    while !remaining.is_empty() {
        let Some(next) = remaining.iter().position(|&producer| !uses_inside(producer, container, ir).is_empty()) else {
            return refuse(remaining[0], ir, "is not used inside the operation that it is to be fused into");
        };
        let producer = remaining[next];
        if uses_inside(producer, container, ir).len() == 1 {
            remaining.remove(next);
        }
        match fuse_one_use(producer, container, ir) {
            Some(operation) => fused.push(operation),
            None => return refuse(producer, ir, "cannot be fused"),
        }
    }
    Ok(fused)
}
