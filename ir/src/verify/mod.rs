//! The verifier. It reports the first fault in the order that mlir-opt finds them.

mod fields;
mod relations;
mod structure;
mod traits;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;
pub use traits::{broadcast_shapes, have_compatible_shapes};

use crate::{Arena, Block, Dominance, Operation, Result, Traits, ensure};

/// Below this many operations, starting threads costs more than it saves.
const PARALLEL_THRESHOLD: usize = 4096;

impl Operation {
    /// Checks it and all that it contains.
    ///
    /// Every operation is first checked for the fields that its typed view reads, so an operation's own verifier may
    /// use the view of any other.
    pub fn verify(self, ir: &Arena) -> Result<()> {
        verify_layouts(self, ir)?;
        verify_with_uses(self, ir)
    }
}

fn blocks<'a>(operation: Operation, ir: &'a Arena) -> impl Iterator<Item = Block> + 'a {
    operation.regions(ir).iter().flat_map(|region| region.blocks(ir))
}

/// Checks a block's operations, on threads if they are many or are the functions of a large module.
/// It gives the first failure in order, however many threads look.
fn for_each<State: Default>(
    block: Block,
    ir: &Arena,
    state: &mut State,
    verify: impl Fn(Operation, &mut State) -> Result<()> + Sync,
) -> Result<()> {
    let is_top = || {
        block
            .parent_operation(ir)
            .is_some_and(|owner| owner.parent_block(ir).is_none() && owner.has(ir, Traits::SymbolTable))
    };
    let is_large = Operation::slot_count(ir) >= PARALLEL_THRESHOLD
        && (block.estimated_length(ir) >= PARALLEL_THRESHOLD || is_top());
    if !is_large || !ir.context().is_threaded() {
        return block.operations(ir).try_for_each(|operation| verify(operation, state));
    }
    let operations: Vec<Operation> = block.operations(ir).collect();
    // Each share starts with a new state, which may be dear to fill.
    let least = operations.len().div_ceil(8 * rayon::current_num_threads());
    let outcomes = operations
        .par_iter()
        .with_min_len(least)
        .map_init(State::default, |state, &operation| verify(operation, state));
    outcomes.find_map_first(Result::err).map_or(Ok(()), Err)
}

fn verify_layouts(operation: Operation, ir: &Arena) -> Result<()> {
    fields::verify_layout(operation, ir)?;
    blocks(operation, ir).try_for_each(|block| for_each(block, ir, &mut (), |nested, ()| verify_layouts(nested, ir)))
}

fn verify_with_uses(operation: Operation, ir: &Arena) -> Result<()> {
    verify_tree(operation, ir)?;
    verify_nested_uses(operation, ir, &mut Dominance::new())
}

/// Stops at isolated operations, whose insides have had their own turn.
fn verify_nested_uses(operation: Operation, ir: &Arena, dominance: &mut Dominance) -> Result<()> {
    let verify = |user: Operation, dominance: &mut Dominance| {
        structure::verify_operands(user, ir, dominance)?;
        if user.has(ir, Traits::IsolatedFromAbove) { Ok(()) } else { verify_nested_uses(user, ir, dominance) }
    };
    blocks(operation, ir).try_for_each(|block| for_each(block, ir, dominance, verify))
}

/// Isolated operations come after all their siblings.
fn verify_tree(operation: Operation, ir: &Arena) -> Result<()> {
    let blame = |diagnostic| operation.blame(ir, diagnostic);
    verify_on_entry(operation, ir).map_err(blame)?;
    let (is_isolated, has_isolated) = (|it: Operation| it.has(ir, Traits::IsolatedFromAbove), AtomicBool::new(false));
    for block in blocks(operation, ir) {
        structure::verify_block_start(block, ir).map_err(blame)?;
        for_each(block, ir, &mut (), |nested, ()| {
            if !is_isolated(nested) {
                return verify_tree(nested, ir);
            }
            has_isolated.store(true, Relaxed);
            Ok(())
        })?;
        structure::verify_block_end(block, ir)?;
    }
    for block in blocks(operation, ir).filter(|_| has_isolated.load(Relaxed)) {
        for_each(
            block,
            ir,
            &mut (),
            |nested, ()| if is_isolated(nested) { verify_with_uses(nested, ir) } else { Ok(()) },
        )?;
    }
    verify_on_exit(operation, ir).map_err(blame)
}

fn verify_on_entry(operation: Operation, ir: &Arena) -> Result<()> {
    ensure!(
        operation.successors(ir).is_empty() || operation.next(ir).is_none(),
        "has successors, so it must be the last in its block"
    );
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
