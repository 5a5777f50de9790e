//! Patterns of allocations and their scopes.

use marlstone_ir::{DYNAMIC, MemRefType, rewrite::prelude::*};

use super::{replace_with_cast, type_of};
use crate::operations::*;

/// Moves constant sizes of an allocation or a `view` into its type.
pub(super) fn make_sizes_static(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let field = if operation.is::<ViewOperation>(rewriter) { 2 } else { 0 };
    let (old, sizes) = (type_of(operation.results(rewriter)[0], rewriter)?, operation.operand_field(rewriter, field));
    let known = |size: &Value| size.constant_i64(rewriter).filter(|&size| size >= 0);
    let remaining: Vec<Value> = sizes.iter().copied().filter(|size| known(size).is_none()).collect();
    require(remaining.len() < sizes.len())?;
    let mut shape = old.shape().to_vec();
    let slots = shape.iter_mut().filter(|size| **size == DYNAMIC);
    slots.zip(sizes).for_each(|(slot, size)| *slot = known(size).unwrap_or(DYNAMIC));

    let mut state = operation.to_state(rewriter);
    state.set_result_types(&[MemRefType::new(&shape, old.element_type(), old.layout(), old.memory_space()).into()]);
    state.set_discardable_attributes(marlstone_ir::DictionaryAttribute::empty(rewriter.context()));
    let new = rewriter.create(&state);
    new.set_operand_field(rewriter, field, &remaining);
    replace_with_cast(operation, new.results(rewriter)[0], rewriter)
}

/// Memory that is only written and freed need not exist. What a `realloc` would have freed is freed in its place.
pub(super) fn remove_unread(allocation: Operation, rewriter: &mut Rewriter) -> Matched {
    let buffer = allocation.results(rewriter)[0];
    let is_idle = |it: marlstone_ir::Use| {
        it.operation.is::<DeallocOperation>(rewriter) || (it.operation.is::<StoreOperation>(rewriter) && it.index == 1)
    };
    require(buffer.uses(rewriter).all(is_idle))?;
    let users: Vec<Operation> = buffer.users(rewriter).collect();
    if let Some(realloc) = allocation.cast::<ReallocOperation>(rewriter) {
        DeallocOperation::builder(realloc.location(rewriter)).memref(realloc.source(rewriter)).build(rewriter);
    }
    users.into_iter().for_each(|user| user.erase(rewriter));
    rewriter.erase(allocation)
}

fn is_last_before_terminator(operation: Operation, ir: &Arena) -> bool {
    operation.next(ir).is_some_and(|next| next.next(ir).is_none() && next.might_have(ir, Traits::Terminator))
        && operation.parent_region(ir).is_some_and(|region| region.single_block(ir).is_some())
}

/// The operations in a scope whose stack memory it releases.
fn governed(scope: AllocaScopeOperation, ir: &Arena) -> Vec<Operation> {
    let (mut walk, mut found) = (scope.walk(ir), Vec::new());
    walk.next();
    while let Some(operation) = walk.next() {
        found.push(operation);
        if operation.has(ir, Traits::AutomaticAllocationScope) {
            walk.skip_nested();
        }
    }
    found
}

/// A scope is idle if nothing in it may allocate, or if the scope around it ends at the same point.
pub(super) fn inline_scope(scope: AllocaScopeOperation, rewriter: &mut Rewriter) -> Matched {
    let may_allocate = |it: Operation| it.is::<AllocaOperation>(rewriter) || it.own_effects(rewriter).is_none();
    let ends_with_parent = scope.parent_operation(rewriter)?.has(rewriter, Traits::AutomaticAllocationScope)
        && is_last_before_terminator(*scope, rewriter);
    require(ends_with_parent || !governed(scope, rewriter).into_iter().any(may_allocate))?;
    let body = scope.body_region(rewriter);
    rewriter.replace_with_region(scope, body, &[])
}

/// Allocations move out to the next scope, if that ends right after this one.
pub(super) fn hoist_from_scope(scope: AllocaScopeOperation, rewriter: &mut Rewriter) -> Matched {
    let is_scope = |operation: &Operation| operation.has(rewriter, Traits::AutomaticAllocationScope);
    let outermost = scope.ancestors(rewriter).skip(1).take_while(|operation| !is_scope(operation)).last()?;
    require(outermost.parent_operation(rewriter).is_some())?;
    let mut chain = scope.ancestors(rewriter).take_while(|&operation| outermost.contains(rewriter, operation));
    require(chain.all(|operation| is_last_before_terminator(operation, rewriter)))?;
    drop(chain);
    let is_available = |size: &Value| {
        size.parent_block(rewriter)
            .and_then(|it| it.parent_operation(rewriter))
            .is_some_and(|it| !outermost.contains(rewriter, it))
    };
    let mut movable = governed(scope, rewriter);
    movable.retain(|it| it.is::<AllocaOperation>(rewriter) && it.operands(rewriter).iter().all(is_available));
    movable.iter().for_each(|alloca| alloca.move_to(rewriter, InsertionPoint::Before(outermost)));
    require(!movable.is_empty())
}
