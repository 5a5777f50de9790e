//! Fusing two loops over the same range into one.

use marlstone_ir::{Arena, InsertionPoint, Operation, Region, Result, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_scf::{self as scf, ForOperation, ForallOperation, ParallelOperation};
use marlstone_support::Mixed;
use marlstone_support::editing::{drop_discardable_attributes, set_values};

use crate::analysis::dependence::{Arguments, Dependence, accesses_in};
use crate::loop_like::{
    all_of, body_of, counters_of, initial_field, initial_values, is_inside, move_statements, ranges_of, replace_all,
    terminator_of, uses_any,
};

/// Fuses `target` into its sibling `source`. The new loop stands where `source` stood, and has `target`'s body and results
/// first. Neither loop may depend on the other's results.
pub fn fuse_sibling_fors(target: ForOperation, source: ForOperation, ir: &mut Arena) -> Result<ForOperation> {
    if target.unsigned_cmp(ir) != source.unsigned_cmp(ir) || target.step(ir).ty(ir) != source.step(ir).ty(ir) {
        return Err(target.unsupported(ir, "does not count in the same type as the loop to fuse it with"));
    }
    check_siblings(*target, *source, ir)?;
    Ok(merge(*target, *source, ir).cast(ir).expect("fusion keeps the kind of loop"))
}

/// As [`fuse_sibling_fors`], for two `scf.forall` with the same mapping.
pub fn fuse_sibling_foralls(
    target: ForallOperation,
    source: ForallOperation,
    ir: &mut Arena,
) -> Result<ForallOperation> {
    if target.attribute(ir, "mapping") != source.attribute(ir, "mapping") {
        return Err(target.unsupported(ir, "does not have the same mapping as the loop to fuse it with"));
    }
    check_siblings(*target, *source, ir)?;
    Ok(merge(*target, *source, ir).cast(ir).expect("fusion keeps the kind of loop"))
}

fn have_same_ranges(a: Operation, b: Operation, ir: &Arena) -> bool {
    let resolved = |r#loop: Operation| {
        let bounds = ranges_of(r#loop, ir).into_iter().flatten();
        bounds.map(|bound| bound.constant(ir).map_or(bound, Mixed::Static))
    };
    resolved(a).eq(resolved(b))
}

/// The operations after `first`, up to and including `last`.
fn up_to(first: Operation, last: Operation, ir: &Arena) -> Vec<Operation> {
    std::iter::successors(first.next(ir), |&it| it.next(ir).filter(|_| it != last)).collect()
}

fn uses_results_of(user: Operation, producer: Operation, ir: &Arena) -> bool {
    producer.is_used(ir) && uses_any(user, ir, |operand| operand.defining_operation(ir) == Some(producer))
}

fn check_siblings(target: Operation, source: Operation, ir: &Arena) -> Result<()> {
    let refuse = |reason: &str| Err(target.unsupported(ir, format_args!("cannot be fused: {reason}")));
    if target == source || target.parent_block(ir) != source.parent_block(ir) {
        return refuse("the loops are not two of the same block");
    }
    if !have_same_ranges(target, source, ir) {
        return refuse("the loops have different ranges");
    }
    let moves_down = target.is_before(ir, source);
    let mut crossed = if moves_down { up_to(target, source, ir) } else { up_to(source, target, ir) };
    crossed.pop();
    let accesses = accesses_in(target, ir);
    for &other in crossed.iter().chain([&source]) {
        if uses_results_of(other, target, ir) || uses_results_of(target, other, ir) {
            return refuse("a value would be used before it is defined");
        }
        let has_conflict = if other == source && moves_down {
            meet_across_iterations(target, source, Arguments::Disjoint, ir)
        } else {
            let others = accesses_in(other, ir);
            accesses.iter().any(|a| others.iter().any(|b| a.conflicts_with(b, Arguments::Disjoint, ir)))
        };
        if has_conflict {
            return refuse("accesses to memory would change their order");
        }
    }
    Ok(())
}

/// Whether an iteration of `second` may touch what an iteration of `first` does that fusion would not keep before it.
fn meet_across_iterations(first: Operation, second: Operation, arguments: Arguments, ir: &Arena) -> bool {
    let is_ordered = first.cast::<ForOperation>(ir).is_some_and(|it| !it.unsigned_cmp(ir));
    let later_accesses = accesses_in(second, ir);
    for earlier in accesses_in(first, ir) {
        for later in &later_accesses {
            let Some(mut dependence) = Dependence::between([&earlier, later], &[first, second], arguments, ir) else {
                continue;
            };
            for (&a, &b) in counters_of(first, ir).iter().zip(counters_of(second, ir)) {
                if dependence.may_go_backward([a, b]) || !is_ordered && dependence.may_go_forward([a, b]) {
                    return true;
                }
            }
        }
    }
    false
}

/// Replaces two loops of one kind by one in the place of `second`, which runs the body of `first` and then the other.
fn merge(first: Operation, second: Operation, ir: &mut Arena) -> Operation {
    let initial = [initial_values(first, ir), initial_values(second, ir)].concat();
    let types: Vec<Type> = first.result_types(ir).chain(second.result_types(ir)).collect();
    let first_count = first.results(ir).len();
    let fused = Emitter::before(ir, second).rebuild(second, |state| state.set_result_types(&types));
    set_values(fused, ir, initial_field(fused, ir), &initial);
    drop_discardable_attributes(fused, ir);

    let body = body_of(fused, ir);
    let rank = counters_of(first, ir).len();
    let arguments = body_of(first, ir).arguments(ir).to_vec();
    for (position, argument) in arguments.iter().enumerate().skip(rank) {
        let (ty, location) = (argument.ty(ir), argument.location(ir));
        body.insert_argument(ir, position, ty, location);
    }
    let new_arguments = body.arguments(ir).to_vec();
    replace_all(&arguments, &new_arguments, ir);
    move_statements(fused, first, ir);
    move_statements(first, fused, ir);
    merge_terminators(terminator_of(first, ir), terminator_of(fused, ir), ir);

    let results = fused.results(ir).to_vec();
    first.replace_with(ir, &results[..first_count]);
    second.replace_with(ir, &results[first_count..]);
    fused
}

/// Makes `second` yield, write or reduce all that `first` did, before its own.
fn merge_terminators(first: Operation, second: Operation, ir: &mut Arena) {
    if first.is::<scf::InParallelOperation>(ir) {
        let start = InsertionPoint::Start(body_of(second, ir));
        body_of(first, ir).move_operations_to(ir, start);
        return;
    }
    let operands: Vec<Value> = [first.operands(ir), second.operands(ir)].concat();
    let regions: Vec<Region> = [first.regions(ir), second.regions(ir)].concat();
    let mut state = second.to_state(ir);
    state.set_operands(&operands);
    for region in regions {
        let new_home = ir.create_region();
        region.move_blocks_to(ir, new_home, None);
        state.add_region(new_home);
    }
    ir.create_operation(&state).move_to(ir, InsertionPoint::Before(second));
    second.erase(ir);
}

/// Whether an `scf.parallel` can join a later one, given that nothing between them touches memory.
fn can_fuse_parallel(first: Operation, second: Operation, ir: &Arena) -> bool {
    let has_inner_loop = |outer: Operation| outer.walk(ir).skip(1).any(|it| it.is::<ParallelOperation>(ir));
    let loads_from_own_view = |r#loop: Operation| {
        let mut loads = r#loop.walk(ir).filter_map(|it| it.cast::<marlstone_memref::LoadOperation>(ir));
        loads.any(|load| is_inside(load.memref(ir), r#loop, ir))
    };
    have_same_ranges(first, second, ir)
        && ![first, second].into_iter().any(|it| has_inner_loop(it) || loads_from_own_view(it))
        && !up_to(first, second, ir).into_iter().any(|user| uses_results_of(user, first, ir))
        && !meet_across_iterations(first, second, Arguments::MayOverlap, ir)
}

/// `scf-parallel-loop-fusion`.
pub(super) fn fuse_parallel_loops(root: Operation, ir: &mut Arena) -> Result<()> {
    for second in all_of::<ParallelOperation>(root, ir) {
        let mut earlier = std::iter::successors(second.previous(ir), |it| it.previous(ir));
        let first = earlier.find(|it| it.is::<ParallelOperation>(ir) || !it.is_effect_free(ir));
        if let Some(first) = first.filter(|&it| it.is::<ParallelOperation>(ir) && can_fuse_parallel(it, *second, ir)) {
            merge(first, *second, ir);
        }
    }
    Ok(())
}
