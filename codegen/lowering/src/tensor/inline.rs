//! Inlining of the functions that tensors pass through, so that fusion sees across their calls.

use hashbrown::{HashMap, HashSet};
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{Arena, Operation, SymbolTables, Visibility};
use marlstone_memref::AllocaOperation;

use crate::{FuncGraph, tidy::erase_unless_named};

/// A function with several callers is copied only up to this size, which counts all that is inlined into it. So the
/// program grows by a constant factor at most.
const MOST_OPERATIONS: usize = 128;

/// `inline-tensor-functions`: inlines each function with tensors in its signature that is small, or has one caller.
pub(crate) fn inline_tensor_functions(root: Operation, ir: &mut Arena) {
    let graph = FuncGraph::new(root, ir);
    let inlined = choose(&graph, ir);
    if inlined.is_empty() {
        return;
    }
    let mut symbols = SymbolTables::new();
    let mut still_called = HashSet::new();
    let mut unused = Vec::new();
    // With callers first, a chain of calls is copied once, straight into the function at its head.
    for &function in graph.functions().iter().rev() {
        if inlined.contains(&function)
            && function.visibility(ir) == Visibility::Private
            && !still_called.contains(&function)
        {
            unused.push(*function);
            continue;
        }
        let mut calls = calls_in(*function, ir);
        while let Some(call) = calls.pop() {
            let Some(callee) =
                symbols.resolve_name(ir, *call, call.callee(ir)).and_then(|it| it.cast::<FuncOperation>(ir))
            else {
                continue;
            };
            let body = if inlined.contains(&callee) { marlstone_passes::inline_call(*call, *callee, ir) } else { None };
            match body {
                Some(body) => calls.extend(body.into_iter().flat_map(|operation| calls_in(operation, ir))),
                None => _ = still_called.insert(callee),
            }
        }
    }
    erase_unless_named(root, unused, &mut symbols, ir);
}

fn calls_in(operation: Operation, ir: &Arena) -> Vec<CallOperation> {
    operation.walk(ir).filter_map(|nested| nested.cast(ir)).collect()
}

fn choose(graph: &FuncGraph, ir: &Arena) -> HashSet<FuncOperation> {
    let callees = |function: FuncOperation| function.walk(ir).filter_map(|operation| graph.callee(operation));
    let mut call_counts = HashMap::<FuncOperation, usize>::new();
    for callee in graph.functions().iter().flat_map(|&function| callees(function)) {
        *call_counts.entry(callee).or_default() += 1;
    }
    let mut sizes = HashMap::new();
    for &function in graph.functions() {
        let Some(&call_count) = call_counts.get(&function) else { continue };
        let size = function.walk(ir).count() + callees(function).filter_map(|callee| sizes.get(&callee)).sum::<usize>();
        let is_moved = call_count == 1 && function.visibility(ir) == Visibility::Private;
        if (is_moved || size <= MOST_OPERATIONS) && !graph.is_reentered(function) && is_suitable(function, ir) {
            sizes.insert(function, size);
        }
    }
    sizes.into_keys().collect()
}

/// A stack allocation would last as long as the caller, and pile up in its loops.
fn is_suitable(function: FuncOperation, ir: &Arena) -> bool {
    let ty = function.function_type(ir);
    ty.inputs().iter().chain(ty.results().iter()).any(|ty| ty.is_tensor())
        && function.body(ir).single_block(ir).is_some()
        && function.attribute(ir, "no_inline").is_none()
        && !function.walk(ir).any(|operation| operation.is::<AllocaOperation>(ir))
}
