use std::collections::VecDeque;

use marlstone_ir::{Arena, InsertionPoint, Operation, Region, Result, Traits, Value, interfaces::LoopLike, pass::Pass};

/// `--loop-invariant-code-motion`: moves pure operations that do not depend on a loop to just before it.
pub static LOOP_INVARIANT_CODE_MOTION: Pass =
    Pass::new("loop-invariant-code-motion", "Move what does not change in a loop out of it", run).local();

fn run(root: Operation, ir: &mut Arena) -> Result<()> {
    let is_loop = |operation: &Operation| *operation != root && operation.interface::<LoopLike>(ir).is_some();
    for r#loop in root.walk_post_order(ir).filter(is_loop).collect::<Vec<_>>() {
        hoist_loop_invariants(r#loop, ir);
    }
    Ok(())
}

/// Moves the pure operations of one loop that do not depend on it to just before it.
pub fn hoist_loop_invariants(r#loop: Operation, ir: &mut Arena) {
    r#loop.regions(ir).to_vec().into_iter().for_each(|body| hoist(r#loop, body, ir));
}

fn hoist(r#loop: Operation, body: Region, ir: &mut Arena) {
    let mut pending: VecDeque<Operation> = body.operations(ir).collect();
    while let Some(operation) = pending.pop_front() {
        if operation.parent_region(ir) == Some(body) && is_invariant(operation, r#loop, ir) {
            operation.move_to(ir, InsertionPoint::Before(r#loop));
            pending.extend(operation.results(ir).iter().flat_map(|result| result.users(ir)));
        }
    }
}

fn is_invariant(operation: Operation, r#loop: Operation, ir: &Arena) -> bool {
    let is_available = |value: &Value| {
        let holder = value.parent_block(ir).and_then(|block| block.parent_operation(ir));
        holder.is_none_or(|holder| operation.contains(ir, holder) || !r#loop.contains(ir, holder))
    };
    !operation.has(ir, Traits::Terminator)
        && operation.walk(ir).all(|nested| nested.operands(ir).iter().all(is_available))
        && operation.is_effect_free(ir)
        && operation.is_speculatable(ir)
}
