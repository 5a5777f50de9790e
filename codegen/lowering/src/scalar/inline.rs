//! Inlines small functions, callees first. Each is simplified before it is measured for its own callers.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{
    Arena, Block, Operation, Result, SymbolTables, Traits, Value, Visibility, analysis::CallGraph, interfaces::Call,
};
use marlstone_llvm::{self as llvm, Linkage};
use marlstone_support::Structured;

use super::{branches::end_with_branch, functions, is_llvm, simplify::simplify};
use crate::{build::collect, tidy::erase_unless_named};

/// Sizes are in operations, without constants.
const SMALL: usize = 80;
/// A function with one call is not copied, but moved. Still, the time to allocate registers grows faster than a function.
const MOST_MOVED: usize = 600;
const MOST_IN_CALLER: usize = 4000;
/// A call through an address that was passed in may turn out to be direct.
const ROUNDS: usize = 2;

/// `inline-scalar-functions`.
pub(crate) fn inline_scalar_functions(root: Operation, ir: &mut Arena) -> Result<()> {
    let candidates: HashSet<Operation> = functions(root, ir).into_iter().collect();
    if candidates.len() < 2 {
        return Ok(());
    }
    let graph = CallGraph::new(root, ir);
    let mut symbols = SymbolTables::new();
    let mut sizes: HashMap<Operation, usize> = HashMap::new();
    let mut looping: HashSet<Operation> = HashSet::new();
    for &caller in graph.functions().iter().filter(|function| candidates.contains(*function)) {
        let mut size = size_of(caller, ir);
        for _ in 0..ROUNDS {
            let mut has_inlined = false;
            let repeated = blocks_in_loops(caller, ir);
            let calls = caller.walk(ir).filter(|it| it.interface::<Call>(ir).is_some());
            let is_repeated = |call: Operation| call.parent_block(ir).is_some_and(|block| repeated.contains(&block));
            for (call, is_repeated) in calls.map(|call| (call, is_repeated(call))).collect::<Vec<_>>() {
                let name = call.interface::<Call>(ir).and_then(|interface| interface.callee_of(call, ir));
                let Some(callee) = name.and_then(|name| symbols.resolve(ir, call, name)) else { continue };
                let Some(&added) = sizes.get(&callee) else { continue };
                // A loop has the registers to itself in its own function, so it moves only for a gain.
                if (!looping.contains(&callee) || is_repeated || call.operands(ir).iter().any(|&it| is_known(it, ir)))
                    && size + added <= MOST_IN_CALLER
                    && callee.definition(ir) == caller.definition(ir)
                    && marlstone_passes::inline_call(call, callee, ir).is_some()
                {
                    size += added;
                    has_inlined = true;
                }
            }
            if !has_inlined {
                break;
            }
            // The inliner marks lifetimes and scopes, which would stand in the way of the passes that follow.
            let is_mark = |it: &Operation| {
                it.is::<llvm::LifetimeStartOperation>(ir)
                    || it.is::<llvm::LifetimeEndOperation>(ir)
                    || it.is::<llvm::NoAliasScopeDeclOperation>(ir)
            };
            Operation::erase_all(ir, &caller.walk(ir).filter(is_mark).collect::<Vec<_>>());
            for branch in collect(caller, ir, |operation| operation.cast::<llvm::BrOperation>(ir)) {
                let (block, passed) = (branch.parent_block(ir).expect("it is inlined"), branch.operands(ir).to_vec());
                end_with_branch(block, branch.dest(ir), &passed, ir);
            }
            simplify(caller, ir)?;
            size = size_of(caller, ir);
        }
        if is_worth_inlining(caller, size, &graph, ir) {
            sizes.insert(caller, size);
            if !blocks_in_loops(caller, ir).is_empty() {
                looping.insert(caller);
            }
        }
    }
    let inlined = graph.functions().iter().copied().filter(|&it| sizes.contains_key(&it) && is_internal(it, ir));
    erase_unless_named(root, inlined.collect(), &mut symbols, ir);
    Ok(())
}

fn size_of(function: Operation, ir: &Arena) -> usize {
    function.walk(ir).filter(|operation| !operation.has(ir, Traits::ConstantLike)).count()
}

/// The blocks of a function that lie between the two ends of a backward edge.
fn blocks_in_loops(function: Operation, ir: &Arena) -> HashSet<Block> {
    let blocks = function.regions(ir)[0].reverse_post_order(ir);
    let positions: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let mut earliest_target = usize::MAX;
    let mut repeated = HashSet::new();
    for (position, &block) in blocks.iter().enumerate().rev() {
        let targets = block.last_operation(ir).into_iter().flat_map(|last| last.successors(ir));
        earliest_target = targets.map(|target| positions[target]).fold(earliest_target, usize::min);
        if earliest_target <= position {
            repeated.insert(block);
        }
    }
    repeated
}

/// Whether a callee could make something of knowing this argument: a constant, or a place in the caller's frame.
fn is_known(argument: Value, ir: &Arena) -> bool {
    let is_fixed = |it: Operation| it.has(ir, Traits::ConstantLike) || it.is::<llvm::AllocaOperation>(ir);
    argument.defining_operation(ir).is_some_and(is_fixed)
}

fn is_internal(function: Operation, ir: &Arena) -> bool {
    match function.cast::<llvm::LLVMFuncOperation>(ir) {
        Some(function) => matches!(function.linkage(ir), Linkage::Private | Linkage::Internal),
        None => function.visibility(ir) == Visibility::Private,
    }
}

fn is_worth_inlining(function: Operation, size: usize, graph: &CallGraph, ir: &Arena) -> bool {
    if graph.is_recursive(function) {
        return false;
    }
    if !is_llvm(function, ir) {
        // A stack allocation would last as long as the caller. Nests and loops gain nothing.
        let stays = |it: Operation| {
            it.is::<marlstone_memref::AllocaOperation>(ir)
                || Structured::of(it, ir).is_some()
                || it.interface::<marlstone_ir::interfaces::LoopLike>(ir).is_some()
        };
        return size <= SMALL && !function.walk(ir).any(stays);
    }
    let is_moved =
        is_internal(function, ir) && graph.calls_of(function).len() == 1 && !graph.is_address_taken(function);
    size <= if is_moved || function.attribute(ir, "always_inline").is_some() { MOST_MOVED } else { SMALL }
}
