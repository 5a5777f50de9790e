//! From tensors to memrefs, in place wherever that cannot be observed.

mod analysis;
mod buffers;
mod conflicts;
mod rewrite;
mod views;

use hashbrown::{HashMap, HashSet};
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Block, Operation, Region, Result, Use};

use crate::{CallGraph, tensor::decompose::decompose_tensor_operations};

/// `one-shot-bufferize`: turns every tensor into a memref, across loops and function boundaries.
///
/// An update reuses its operand's memory unless some older tensor in that memory is still to be read. Functions take and
/// return memrefs with the identity layout. A public function leaves its arguments as they are, and returns new
/// allocations. A private one may update them, and a result that is then simply an argument is dropped.
pub(crate) fn bufferize(root: Operation, ir: &mut Arena) -> Result<()> {
    decompose_tensor_operations(root, ir);
    let regions: Vec<Region> = root.walk_post_order(ir).flat_map(|operation| operation.regions(ir)).copied().collect();
    regions.into_iter().for_each(|region| erase_unreachable_blocks(region, ir));
    let graph = CallGraph::new(root, ir);
    let mut decisions = Decisions::default();
    for &function in graph.functions() {
        analysis::analyze(function, ir, &graph, &mut decisions);
    }
    rewrite::rewrite(ir, &graph, &decisions)
}

#[derive(Default)]
struct Decisions {
    /// The operands that get a buffer of their own.
    copied: HashSet<Use>,
    summaries: HashMap<FuncOperation, Summary>,
}

/// What a caller needs to know of a function that may update its arguments.
struct Summary {
    /// For each argument.
    is_written: Vec<bool>,
    /// For each result, the argument whose very buffer it is.
    returned: Vec<Option<usize>>,
}

/// Both phases rely on meeting each definition before its uses.
fn erase_unreachable_blocks(region: Region, ir: &mut Arena) {
    if region.blocks(ir).nth(1).is_some() {
        let reachable: HashSet<Block> = region.reverse_post_order(ir).into_iter().collect();
        let unreachable: Vec<Block> = region.blocks(ir).filter(|block| !reachable.contains(block)).collect();
        Block::erase_all(ir, &unreachable);
    }
}

fn operations_in_order(region: Region, ir: &Arena) -> Vec<Operation> {
    region.reverse_post_order(ir).into_iter().flat_map(|block| block.operations(ir)).collect()
}

/// Whether it passes its tensor operands into regions that may run many times.
fn is_loop(operation: Operation, ir: &Arena) -> bool {
    operation.is::<marlstone_scf::ForOperation>(ir)
        || operation.is::<marlstone_scf::WhileOperation>(ir)
        || operation.is::<marlstone_scf::ForallOperation>(ir)
        || operation.is::<marlstone_affine::ForOperation>(ir)
}

/// Whether it runs at most one of its regions, once, and gives what that yields.
fn is_choice(operation: Operation, ir: &Arena) -> bool {
    operation.is::<marlstone_scf::IfOperation>(ir)
        || operation.is::<marlstone_scf::IndexSwitchOperation>(ir)
        || operation.is::<marlstone_scf::ExecuteRegionOperation>(ir)
        || operation.is::<marlstone_affine::IfOperation>(ir)
        || operation.is::<marlstone_memref::AllocaScopeOperation>(ir)
}
