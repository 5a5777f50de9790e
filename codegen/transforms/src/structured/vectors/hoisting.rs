//! Keeping a vector in registers across the iterations of a loop.
//!
//! Like MLIR, this takes memrefs that are no views of each other to be distinct memory.

use hashbrown::HashSet;
use marlstone_arith::IntegerPredicate;
use marlstone_ir::interfaces::LoopLike;
use marlstone_ir::{Arena, InsertionPoint, Operation, Traits, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_scf::ForOperation;
use marlstone_vector::{BroadcastOperation, ExtractOperation, Transfer, TransferReadOperation, TransferWriteOperation};

use crate::build;
use crate::indices;

/// Moves each read of a memref that a loop does not change out of that loop. A read and a later write of the same place
/// become a value that the loop carries. With `needs_an_iteration`, only loops that are known to run are changed.
pub fn hoist_transfers(root: Operation, needs_an_iteration: bool, ir: &mut Arena) {
    loop {
        let loops: Vec<Operation> =
            root.walk_post_order(ir).filter(|&it| it != root && it.interface::<LoopLike>(ir).is_some()).collect();
        loops.into_iter().for_each(|nested| marlstone_passes::hoist_loop_invariants(nested, ir));
        let reads: Vec<Operation> = root.walk_post_order(ir).filter(|it| it.is::<TransferReadOperation>(ir)).collect();
        let hoisted = reads.into_iter().filter(|&read| hoist(read, root, needs_an_iteration, ir).is_some()).count();
        if hoisted == 0 {
            return;
        }
    }
}

/// Where each iteration takes one part of a carried vector and yields a broadcast of a new part, has the loop carry
/// that part instead.
pub fn hoist_broadcasts(root: Operation, ir: &mut Arena) {
    loop {
        let loops: Vec<Operation> = root
            .walk_post_order(ir)
            .filter(|&it| it != root && matches!(it.name(ir), "scf.for" | "affine.for"))
            .collect();
        let mut has_changed = false;
        for around in loops {
            marlstone_passes::hoist_loop_invariants(around, ir);
            for position in 0..around.results(ir).len() {
                has_changed |= carry_part(around, position, ir).is_some();
            }
        }
        if !has_changed {
            return;
        }
    }
}

fn carry_part(around: Operation, position: usize, ir: &mut Arena) -> Option<()> {
    let block = build::body(around, ir);
    let (carried, end) = (block.arguments(ir)[1 + position], block.terminator(ir)?);
    let extraction = carried.single_use(ir)?.operation.cast::<ExtractOperation>(ir)?;
    let broadcast = end.operands(ir)[position].defined_by::<BroadcastOperation>(ir)?;
    let (part, updated) = (extraction.result(ir), broadcast.source(ir));
    let is_invariant = extraction.dynamic_position(ir).iter().all(|&it| !build::is_inside(it, around, ir));
    let (always_runs, counted) = (runs(around, ir), around.cast::<ForOperation>(ir));
    if !is_invariant || part.ty(ir) != updated.ty(ir) || !always_runs && counted.is_none() {
        return None;
    }
    let operand = around.operands(ir).len() - around.results(ir).len() + position;
    let (initial, result) = (around.operands(ir)[operand], around.results(ir)[position]);
    let (whole_type, part_type, uses) = (result.ty(ir), part.ty(ir), result.uses(ir).collect::<Vec<_>>());
    end.set_operand(ir, position, updated);
    if broadcast.is_dead(ir) {
        broadcast.erase(ir);
    }
    extraction.set_operand(ir, 0, initial);
    extraction.move_to(ir, InsertionPoint::Before(around));
    carried.set_type(ir, part_type);
    result.set_type(ir, part_type);
    part.replace_all_uses_with(ir, carried);
    around.set_operand(ir, operand, part);
    let e = &mut build::after(ir, around);
    let mut whole = super::broadcast(e, result, whole_type);
    // A loop that does not run gives its initial vector, whose parts may differ.
    if let Some(counted) = counted.filter(|_| !always_runs) {
        let is_below =
            if counted.unsigned_cmp(e) { IntegerPredicate::UnsignedLess } else { IntegerPredicate::SignedLess };
        let (lower, upper) = (around.operands(e)[0], around.operands(e)[1]);
        let has_run = e.compare(is_below, lower, upper);
        whole = e.yielding::<marlstone_arith::SelectOperation>(&[has_run, whole, initial], whole_type);
    }
    uses.into_iter().for_each(|used| used.operation.set_operand(e, used.index, whole));
    Some(())
}

fn is_view(operation: Operation, ir: &Arena) -> bool {
    operation.is_effect_free(ir) && operation.result_types(ir).any(|ty| ty.is_memref())
        || operation.name(ir) == "memref.assume_alignment"
}

/// The operations inside a loop that may read or write the memory behind a memref, through any view of it.
pub(in crate::structured) fn accesses(memref: Value, around: Operation, ir: &Arena) -> Vec<Operation> {
    let (mut seen, mut pending, mut found) = (HashSet::new(), vec![memref], Vec::new());
    while let Some(value) = pending.pop() {
        if !value.ty(ir).is_memref() || !seen.insert(value) {
            continue;
        }
        pending.extend(
            value.defining_operation(ir).filter(|&it| is_view(it, ir)).into_iter().flat_map(|it| it.operands(ir)),
        );
        for user in value.users(ir) {
            if is_view(user, ir) {
                pending.extend(user.results(ir));
            } else if around.contains(ir, user) && (!user.is_effect_free(ir) || user.has(ir, Traits::Terminator)) {
                found.push(user);
            }
        }
    }
    found
}

fn are_disjoint(first: &Transfer, second: &Transfer, ir: &Arena) -> bool {
    let is_comparable = first.base == second.base
        && first.vector.ty(ir) == second.vector.ty(ir)
        && first.permutation_map == second.permutation_map;
    let Some(ty) = first.vector.ty(ir).cast::<marlstone_ir::VectorType>().filter(|_| is_comparable) else {
        return false;
    };
    first.indices.iter().zip(second.indices).enumerate().any(|(axis, (&lhs, &rhs))| {
        let along = first.permutation_map.results().iter().position(|index| index.as_dimension() == Some(axis));
        let is_fixed = along.is_none_or(|at| !ty.scalable_dimensions().get(at).is_some_and(|&it| it));
        let width = along.map_or(1, |at| ty.shape()[at]);
        is_fixed && indices::difference(lhs, rhs, ir).is_some_and(|distance| distance.unsigned_abs() >= width as u64)
    })
}

fn runs(around: Operation, ir: &Arena) -> bool {
    let range = indices::counter_range(build::body(around, ir).arguments(ir)[0], ir);
    let known =
        range.and_then(|[lower, upper, _]| indices::upper_bound(lower, ir).zip(indices::lower_bound(upper, ir)));
    let affine = around.cast(ir).and_then(|it| crate::affine_bounds::trip_count(it, ir));
    known.is_some_and(|(lower, upper)| lower < upper) || affine.is_some_and(|count| count > 0)
}

/// Whether each lane that is read affects only the same lane of one write.
fn stays_in_its_lanes(read: Operation, write: Operation, ir: &Arena) -> bool {
    let (mut seen, mut pending) = (HashSet::new(), vec![read]);
    while let Some(operation) = pending.pop() {
        for user in operation.results(ir).iter().flat_map(|result| result.users(ir)).filter(|&user| user != write) {
            if !user.has(ir, Traits::Elementwise) || !user.is_speculatable(ir) {
                return false;
            }
            pending.extend(seen.insert(user).then_some(user));
        }
    }
    true
}

fn hoist(read: Operation, root: Operation, needs_an_iteration: bool, ir: &mut Arena) -> Option<()> {
    let around =
        read.parent_operation(ir).filter(|&it| it != root && matches!(it.name(ir), "scf.for" | "affine.for"))?;
    let reading = Transfer::of(read, ir).filter(|it| it.base.ty(ir).is_memref())?;
    if read.operands(ir).iter().any(|&it| build::is_inside(it, around, ir)) || needs_an_iteration && !runs(around, ir) {
        return None;
    }
    let others: Vec<Operation> = accesses(reading.base, around, ir).into_iter().filter(|&it| it != read).collect();
    if others.iter().all(|it| it.is::<TransferReadOperation>(ir)) {
        read.move_to(ir, InsertionPoint::Before(around));
        return Some(());
    }
    let is_write_back = |&other: &Operation| {
        let is_later = other.is::<TransferWriteOperation>(ir)
            && other.parent_block(ir) == read.parent_block(ir)
            && read.is_before(ir, other);
        Transfer::of(other, ir).filter(|_| is_later).is_some_and(|it| {
            (it.base, it.indices, it.permutation_map, it.mask)
                == (reading.base, reading.indices, reading.permutation_map, reading.mask)
                && it.vector.ty(ir) == reading.vector.ty(ir)
        })
    };
    let write = others.iter().copied().find(is_write_back)?;
    let is_apart = |&other: &Operation| {
        other == write || Transfer::of(other, ir).is_some_and(|it| are_disjoint(&reading, &it, ir))
    };
    // A lane that is not read holds the padding in each iteration, but would be carried over from the last.
    let reads_every_lane = reading.mask.is_none() && !reading.in_bounds.contains(&false);
    if !others.iter().all(is_apart) || !reads_every_lane && !stays_in_its_lanes(read, write, ir) {
        return None;
    }
    let (initial, updated) = (reading.vector, write.operands(ir)[0]);
    read.move_to(ir, InsertionPoint::Before(around));
    write.move_to(ir, InsertionPoint::After(around));
    let last = carry(around, initial, updated, ir);
    write.set_operand(ir, 0, last);
    Some(())
}

/// Has a loop carry one more value, in place of `initial` inside it. Gives its last state.
pub(in crate::structured) fn carry(around: Operation, initial: Value, updated: Value, ir: &mut Arena) -> Value {
    let (definition, block, ty) = (around.definition(ir), build::body(around, ir), initial.ty(ir));
    let end = block.last_operation(ir).expect("a loop's body has a terminator");
    let yielded = [end.operands(ir), &[updated]].concat();
    end.set_operands(ir, &yielded);
    let carried = block.add_argument(ir, ty, around.location(ir));
    initial.replace_uses_if(ir, carried, |used, ir| around.contains(ir, used.operation));
    let mut fields: Vec<Vec<Value>> =
        (0..definition.operands.len()).map(|field| around.operand_field(ir, field).to_vec()).collect();
    fields.last_mut().expect("a loop's initial values come last").push(initial);
    let fields: Vec<&[Value]> = fields.iter().map(Vec::as_slice).collect();
    let types: Vec<Type> = around.result_types(ir).chain([ty]).collect();
    let (attributes, discardable) =
        (around.inherent_attributes(ir).collect::<Vec<_>>(), around.discardable_attributes(ir));
    let wider = build::create(&mut Emitter::before(ir, around), definition, &fields, &types, &attributes);
    wider.set_discardable_attributes(ir, discardable);
    let (from, to) = (around.regions(ir)[0], wider.regions(ir)[0]);
    from.move_blocks_to(ir, to, None);
    let results = wider.results(ir).to_vec();
    around.replace_with(ir, &results[..types.len() - 1]);
    results[types.len() - 1]
}
