//! The verifier. It reports the first fault in the order that mlir-opt finds them.

mod fields;
mod relations;
mod structure;
mod traits;

use rayon::prelude::*;
pub use traits::{broadcast_shapes, have_compatible_shapes};

use crate::{Arena, Block, Operation, Result, Traits, definition::VerifyFn};

/// Below this many operations in the arena, starting threads costs more than it saves.
const PARALLEL_THRESHOLD: usize = 4096;

impl Operation {
    /// Checks it and all that it contains.
    ///
    /// Every operation is first checked for the fields that its typed view reads, so an operation's own verifier may
    /// use the view of any other.
    pub fn verify(self, ir: &Arena) -> Result<()> {
        fields::verify_layout(self, ir)?;
        let children: Vec<Self> = self.regions(ir).iter().flat_map(|region| region.operations(ir)).collect();
        for_each(&children, ir, |child, ir| child.walk(ir).try_for_each(|nested| fields::verify_layout(nested, ir)))?;
        verify_with_uses(self, ir)
    }
}

/// The first failure in order, however many threads look.
fn for_each(operations: &[Operation], ir: &Arena, verify: VerifyFn) -> Result<()> {
    if operations.len() > 1 && ir.context().is_threaded() && Operation::slot_count(ir) >= PARALLEL_THRESHOLD {
        operations.par_iter().find_map_first(|&operation| verify(operation, ir).err()).map_or(Ok(()), Err)
    } else {
        operations.iter().try_for_each(|&operation| verify(operation, ir))
    }
}

fn verify_with_uses(operation: Operation, ir: &Arena) -> Result<()> {
    verify_tree(operation, ir)?;
    structure::verify_uses(operation, ir)
}

fn verify_tree(operation: Operation, ir: &Arena) -> Result<()> {
    let blame = |diagnostic| operation.blame(ir, diagnostic);
    verify_on_entry(operation, ir).map_err(blame)?;
    let mut isolated = Vec::new();
    for block in operation.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
        verify_block(block, ir, &mut isolated).map_err(blame)?;
    }
    for_each(&isolated, ir, verify_with_uses)?;
    verify_on_exit(operation, ir).map_err(blame)
}

/// Leaves isolated operations to the caller, which can check them side by side.
fn verify_block(block: Block, ir: &Arena, isolated: &mut Vec<Operation>) -> Result<()> {
    structure::verify_block_start(block, ir)?;
    for nested in block.operations(ir) {
        if nested.has(ir, Traits::IsolatedFromAbove) {
            isolated.push(nested);
        } else {
            verify_tree(nested, ir)?;
        }
    }
    structure::verify_block_end(block, ir)
}

fn verify_on_entry(operation: Operation, ir: &Arena) -> Result<()> {
    structure::verify_discardable_attributes(operation, ir)?;
    if operation.is_registered(ir) {
        fields::verify_constraints(operation, ir)?;
        traits::verify_traits(operation, ir)?;
        relations::verify_rules(operation, ir)?;
        structure::verify_branch(operation, ir)?;
        operation.definition(ir).verify.map_or(Ok(()), |verify| verify(operation, ir))?;
    }
    structure::verify_regions(operation, ir)
}

fn verify_on_exit(operation: Operation, ir: &Arena) -> Result<()> {
    if !operation.is_registered(ir) {
        return structure::verify_unregistered(operation, ir);
    }
    if !operation.regions(ir).is_empty() {
        relations::verify_implicit_terminator(operation, ir)?;
        traits::verify_symbol_table(operation, ir)?;
    }
    operation.definition(ir).verify_regions.map_or(Ok(()), |verify| verify(operation, ir))
}
