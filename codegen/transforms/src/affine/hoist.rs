//! Moving invariant operations out of `affine.for`, loads and stores among them.

use marlstone_affine::{self as affine, ForOperation};
use marlstone_ir::{Arena, DYNAMIC, InsertionPoint, Operation, Result, Traits};
use marlstone_support::shape_of;

use crate::analysis::dependence::{Arguments, MemoryAccess, accesses_in, is_affine_transfer};
use crate::analysis::facts::Facts;
use crate::analysis::linear_system::Linear;
use crate::loop_like::{all_of, is_inside, statements_of, uses_any};

/// Moves before a loop each operation of its body that does the same in every iteration.
pub fn hoist_invariants(r#loop: ForOperation, ir: &mut Arena) {
    let in_loop = accesses_in(*r#loop, ir);
    // An assertion or a call may end the program before an operation is reached.
    let is_always_reached = always_runs(r#loop, ir) && in_loop.iter().all(|access| access.memref.is_some());
    for operation in statements_of(r#loop, ir) {
        let own = accesses_in(operation, ir);
        let is_disturbed = |access: &MemoryAccess| {
            let mut others = in_loop.iter().filter(|other| other.operation != access.operation);
            others.any(|other| access.conflicts_with(other, Arguments::Disjoint, ir))
        };
        let is_invariant = !uses_any(operation, ir, |it| is_inside(it, *r#loop, ir) && !is_inside(it, operation, ir))
            && operation.walk(ir).all(|inner| is_repeatable(inner, ir))
            && !own.iter().any(is_disturbed);
        if is_invariant && (is_always_reached || is_harmless(operation, &own, ir)) {
            operation.move_to(ir, InsertionPoint::Before(*r#loop));
        }
    }
}

/// Whether the lower bound is known to lie below the upper one.
fn always_runs(r#loop: ForOperation, ir: &Arena) -> bool {
    let mut facts = Facts::new(ir);
    facts.assume_reached(*r#loop);
    let starts = facts.results(r#loop.lower_bound(ir));
    let ends = facts.results(r#loop.upper_bound(ir));
    starts.iter().all(|start| ends.iter().all(|end| facts.system.implies(end.clone() - start.clone() - 1)))
}

/// Whether running it twice in a row is the same as running it once.
fn is_repeatable(operation: Operation, ir: &Arena) -> bool {
    let is_affine_region = operation.is::<ForOperation>(ir)
        || operation.is::<affine::IfOperation>(ir)
        || operation.is::<affine::ParallelOperation>(ir);
    let is_source = operation.operands(ir).is_empty() && !operation.has(ir, Traits::ConstantLike);
    is_affine_region
        || is_affine_transfer(operation, ir)
        || operation.is_effect_free(ir) && (!is_source || operation.has(ir, Traits::Terminator))
}

/// Whether it may run even where the loop does not: it cannot fail, and it writes nothing.
fn is_harmless(operation: Operation, accesses: &[MemoryAccess], ir: &Arena) -> bool {
    let [load] = accesses else { return accesses.is_empty() && operation.is_speculatable(ir) };
    let Some(memref) = load.memref.filter(|_| !load.writes && load.operation == operation) else { return false };
    let mut facts = Facts::new(ir);
    load.element(&mut facts, ir).is_some_and(|indices| {
        indices.into_iter().zip(shape_of(memref, ir)).all(|(index, &size)| {
            size != DYNAMIC
                && facts.system.implies(index.clone())
                && facts.system.implies(Linear::from(size - 1) - index)
        })
    })
}

/// `affine-loop-invariant-code-motion`.
pub(super) fn hoist_everywhere(root: Operation, ir: &mut Arena) -> Result<()> {
    all_of(root, ir).into_iter().for_each(|r#loop| hoist_invariants(r#loop, ir));
    Ok(())
}
