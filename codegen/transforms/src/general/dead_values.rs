//! `remove-dead-values`. Dropping a result may leave an argument unused, and that a caller's result, so it goes on to a fixed point.

use marlstone_ir::{
    Arena, Operation, Traits, Visibility,
    rewrite::{Rewriter, remove_unused_inputs},
};
use marlstone_lowering::build::collect;

use crate::signatures::{directly_called, drop_arguments, drop_call_results, drop_results};

pub(super) fn remove_dead_values(root: Operation, ir: &mut Arena, changes_regions: bool) {
    while erase_unused(root, ir, changes_regions) | narrow_signatures(root, ir) {}
}

fn erase_unused(root: Operation, ir: &mut Arena, changes_regions: bool) -> bool {
    let mut has_changed = false;
    for operation in collect(root, ir, Some).into_iter().rev().filter(|&it| it != root) {
        if !operation.is_alive(ir) {
            continue;
        }
        let is_computation = !operation.has(ir, Traits::Terminator) && operation.symbol_name(ir).is_none();
        if is_computation && !operation.is_used(ir) && operation.is_effect_free(ir) {
            operation.erase(ir);
            has_changed = true;
        } else if changes_regions {
            has_changed |= remove_unused_inputs(operation, &mut Rewriter::before(ir, operation)).is_some();
        }
    }
    has_changed
}

fn narrow_signatures(root: Operation, ir: &mut Arena) -> bool {
    let mut has_changed = false;
    for (function, calls) in directly_called(root, ir) {
        if function.visibility(ir) == Visibility::Public || function.body(ir).is_empty(ir) {
            continue;
        }
        let is_unused: Vec<bool> = function.body(ir).arguments(ir).iter().map(|it| !it.is_used(ir)).collect();
        if is_unused.contains(&true) {
            drop_arguments(function, &calls, &is_unused, ir);
            has_changed = true;
        }
        let results = 0..function.function_type(ir).results().len();
        let is_unused: Vec<bool> =
            results.map(|it| calls.iter().all(|call| !call.results(ir)[it].is_used(ir))).collect();
        if is_unused.contains(&true) {
            drop_results(function, &is_unused, ir);
            for call in calls {
                drop_call_results(call, &is_unused, ir, |_, _| unreachable!("only unused results are dropped"));
            }
            has_changed = true;
        }
    }
    has_changed
}
