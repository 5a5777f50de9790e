//! Moving computations into the regions that use them.

use hashbrown::HashSet;
use indexmap::IndexSet;
use marlstone_arith::{CmpIOperation, SelectOperation};
use marlstone_gpu::LaunchOperation;
use marlstone_ir::{
    Arena, InsertionPoint, Mapping, Operation, Region, Traits, Value,
    interfaces::{LoopLike, RegionBranch},
};
use marlstone_lowering::build::collect;
use marlstone_memref::DimOperation;

/// How long a chain of computations is repeated inside a launch.
const MOST_DEPTH: usize = 64;

fn is_inside(operation: Operation, region: Region, ir: &Arena) -> bool {
    std::iter::once(operation).chain(operation.ancestors(ir)).any(|it| it.parent_region(ir) == Some(region))
}

pub(super) fn sink_into_conditionals(root: Operation, ir: &mut Arena) {
    let is_conditional =
        |it: &Operation| it.interface::<RegionBranch>(ir).is_some() && it.interface::<LoopLike>(ir).is_none();
    let mut conditionals = collect(root, ir, |it| Some(it).filter(is_conditional));
    conditionals.sort_by_cached_key(|conditional| conditional.ancestors(ir).count());
    for conditional in conditionals {
        for region in conditional.regions(ir).to_vec() {
            let Some(entry) = region.entry_block(ir) else { continue };
            let mut pending: Vec<Value> = region.captured_values(ir).into_iter().rev().collect();
            while let Some(value) = pending.pop() {
                let Some(producer) = value.defining_operation(ir) else { continue };
                let mut users = producer.results(ir).iter().flat_map(|result| result.users(ir));
                let is_only_used_here = users.all(|user| is_inside(user, region, ir));
                drop(users);
                // From further out, it might come into a loop.
                let is_neighbour = producer.parent_region(ir) == conditional.parent_region(ir);
                if is_only_used_here && is_neighbour && producer.is_effect_free(ir) {
                    producer.move_to(ir, InsertionPoint::Start(entry));
                    pending.extend(producer.operands(ir));
                }
            }
        }
    }
}

/// Repeats the cheap computations whose operands the kernel has anyway, so that it needs fewer arguments.
pub(super) fn sink_into_launch(launch: LaunchOperation, ir: &mut Arena) {
    let body = launch.regions(ir)[0];
    let captured = IndexSet::<Value>::from_iter(body.captured_values(ir));
    let mut repeated = IndexSet::new();
    let mut available: HashSet<Value> = HashSet::new();
    for producer in captured.iter().filter_map(|value| value.defining_operation(ir)) {
        choose_repeated(producer, &captured, &mut available, &mut repeated, MOST_DEPTH, ir);
    }
    let Some(first) = body.operations(ir).next() else { return };
    let mut mapping = Mapping::new();
    for original in repeated {
        let copy = original.clone_with(ir, &mut mapping);
        copy.move_to(ir, InsertionPoint::Before(first));
        for (old, new) in original.results(ir).to_vec().into_iter().zip(copy.results(ir).to_vec()) {
            old.replace_uses_if(ir, new, |operand, ir| is_inside(operand.operation, body, ir));
        }
    }
}

fn choose_repeated(
    operation: Operation,
    captured: &IndexSet<Value>,
    available: &mut HashSet<Value>,
    repeated: &mut IndexSet<Operation>,
    depth: usize,
    ir: &Arena,
) -> bool {
    let is_cheap = operation.has(ir, Traits::ConstantLike)
        || operation.is::<DimOperation>(ir)
        || operation.is::<SelectOperation>(ir)
        || operation.is::<CmpIOperation>(ir);
    if repeated.contains(&operation) || !is_cheap || depth == 0 {
        return repeated.contains(&operation);
    }
    for &operand in operation.operands(ir) {
        let producer = operand.defining_operation(ir);
        let is_at_hand = available.contains(&operand)
            || producer.is_some_and(|it| choose_repeated(it, captured, available, repeated, depth - 1, ir))
            || captured.contains(&operand);
        if !is_at_hand {
            return false;
        }
    }
    available.extend(operation.results(ir));
    repeated.insert(operation)
}
