//! Inlines the calls in kernel code. A shader has no stack, and a callee's own loops must not become launches.

use hashbrown::HashSet;
use marlstone_func::{CallOperation, FuncOperation, ReturnOperation};
use marlstone_ir::{Arena, InsertionPoint, Mapping, Operation, Result, SymbolTables, Visibility};
use marlstone_scf::{ExecuteRegionOperation, YieldOperation};

use super::is_kernel_code;
use crate::{Emitter, FuncGraph, build::collect};

/// A deep tree of calls could make a kernel of any size.
const MOST_OPERATIONS: usize = 1 << 20;
/// And a long chain of them could nest deeper than later steps, which recurse, can follow.
const MOST_NESTING: usize = 256;

struct PendingCall {
    call: CallOperation,
    /// The functions whose inlined bodies it stands in.
    callers: Vec<FuncOperation>,
}

/// Replaces each call in kernel code by its callee's body, and erases the private functions that only those used.
/// It fails on recursion, and on a callee with no body.
pub fn inline_kernel_calls(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut symbols = SymbolTables::new();
    let mut inlined = HashSet::new();
    let mut operation_count = 0;
    let calls = collect(root, ir, |it| it.cast::<CallOperation>(ir).filter(|_| is_kernel_code(it, ir)));
    let mut pending: Vec<_> = calls.into_iter().map(|call| PendingCall { call, callers: Vec::new() }).collect();
    while let Some(PendingCall { call, mut callers }) = pending.pop() {
        let callee = symbols.resolve_name(ir, *call, call.callee(ir)).and_then(|it| it.cast::<FuncOperation>(ir));
        let Some(callee) = callee.filter(|it| !it.body(ir).is_empty(ir)) else {
            let name = call.callee(ir);
            return Err(call.unsupported(ir, format_args!("calls @{name}, which has no body to compile for the GPU")));
        };
        if callers.contains(&callee) {
            return Err(call.unsupported(ir, "is recursive, which a shader cannot be"));
        }
        operation_count += callee.walk(ir).count();
        if operation_count > MOST_OPERATIONS {
            return Err(call.unsupported(ir, format_args!("makes shaders of more than {MOST_OPERATIONS} operations")));
        }
        if call.ancestors(ir).count() > MOST_NESTING {
            return Err(call.unsupported(ir, format_args!("is nested more than {MOST_NESTING} deep in a shader")));
        }
        inlined.insert(callee);
        callers.push(callee);
        for call in inline(call, callee, ir) {
            pending.push(PendingCall { call, callers: callers.clone() });
        }
    }
    erase_unused(root, &inlined, ir);
    Ok(())
}

/// Gives the calls in the copy of the body.
fn inline(call: CallOperation, callee: FuncOperation, ir: &mut Arena) -> Vec<CallOperation> {
    let body = ir.create_region();
    callee.body(ir).clone_blocks_to(ir, body, &mut Mapping::new());
    let inner_calls = body.walk(ir).filter_map(|it| it.cast(ir)).collect();
    let entry = body.entry_block(ir).expect("the callee has a body");
    for (position, operand) in call.operands(ir).to_vec().into_iter().enumerate().rev() {
        entry.arguments(ir)[position].replace_all_uses_with(ir, operand);
        entry.erase_argument(ir, position);
    }

    let types: Vec<_> = call.result_types(ir).collect();
    let e = &mut Emitter::before(ir, call);
    let scope = ExecuteRegionOperation::builder(e.location).result(&types).build(e);
    let region = scope.region(ir);
    body.move_blocks_to(ir, region, None);
    let exits = region.blocks(ir).filter_map(|block| block.last_operation(ir)?.cast::<ReturnOperation>(ir));
    let exits: Vec<_> = exits.collect();
    if let (Some(block), &[exit]) = (region.single_block(ir), &exits[..]) {
        let results = exit.operands(ir).to_vec();
        exit.erase(ir);
        block.move_operations_to(ir, InsertionPoint::Before(*scope));
        scope.erase(ir);
        call.replace_with(ir, &results);
        return inner_calls;
    }
    for exit in exits {
        let results = exit.operands(ir).to_vec();
        Emitter::before(ir, exit).plain(YieldOperation::definition(), &results, &[]);
        exit.erase(ir);
    }
    let results = scope.results(ir).to_vec();
    call.replace_with(ir, &results);
    inner_calls
}

fn erase_unused(root: Operation, inlined: &HashSet<FuncOperation>, ir: &mut Arena) {
    let is_spare =
        |function: &FuncOperation| inlined.contains(function) && function.visibility(ir) == Visibility::Private;
    let functions = collect(root, ir, |it| it.cast::<FuncOperation>(ir));
    let (spare, kept): (Vec<_>, Vec<_>) = functions.into_iter().partition(is_spare);
    let needed: HashSet<FuncOperation> = FuncGraph::reached_from(kept, ir).functions().iter().copied().collect();
    for function in spare.into_iter().filter(|function| !needed.contains(function)) {
        function.erase(ir);
    }
}
