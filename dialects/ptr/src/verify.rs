//! What the declarations cannot say.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::interfaces::{EffectKind, OperationEffect};
use marlstone_ir::{Arena, Operation, OperationState, Result, Type, bail, ensure};

use crate::*;

pub(crate) fn conversion(conversion: Operation, ir: &Arena) -> Result<()> {
    let (source, target) = (conversion.operands(ir)[0].ty(ir), conversion.results(ir)[0].ty(ir));
    ensure!(POINTER.accepts(source) != POINTER.accepts(target), "cannot convert a pointer to a pointer");
    ensure!(memory_space(source) == memory_space(target), "cannot change the memory space");
    Ok(())
}

/// A single pointer or offset serves every element of the other operand.
pub(crate) fn sum_type<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let &[base, offset] = state.operands() else { bail!("needs two operands") };
    let (base, offset) = (base.ty(ir), offset.ty(ir));
    if !offset.is_shaped() {
        return Ok(vec![base]);
    }
    let result = offset.with_element_type(base.element_type_or_self());
    ensure!(!base.is_shaped() || base == result, "needs {base} and {offset} to have one shape");
    Ok(vec![result])
}

pub(crate) fn difference(difference: PtrDiffOperation, ir: &Arena) -> Result<()> {
    let (pointers, result) = (difference.lhs(ir).ty(ir), difference.result(ir).ty(ir));
    ensure!(pointers.is_vector() == result.is_vector(), "cannot give {result} for {pointers}");
    Ok(())
}

fn ordering(access: Operation, ir: &Arena) -> AtomicOrdering {
    access.attribute(ir, "ordering").and_then(AtomicOrdering::decode).unwrap_or(AtomicOrdering::NotAtomic)
}

fn verify_access(access: Operation, ir: &Arena, forbidden: AtomicOrdering) -> Result<()> {
    let ordering = ordering(access, ir);
    if ordering == AtomicOrdering::NotAtomic {
        ensure!(access.attribute(ir, "syncscope").is_none(), "has a `syncscope`, but is not atomic");
    } else {
        ensure!(ordering != forbidden && ordering != AtomicOrdering::AcquireRelease, "cannot have this ordering");
        let alignment = access.attribute(ir, "alignment").and_then(OptionalAlignment::decode).flatten();
        ensure!(alignment.is_some(), "is atomic, so it needs an alignment");
    }
    Ok(())
}

pub(crate) fn load(load: Operation, ir: &Arena) -> Result<()> {
    verify_access(load, ir, AtomicOrdering::Release)
}

pub(crate) fn store(store: Operation, ir: &Arena) -> Result<()> {
    verify_access(store, ir, AtomicOrdering::Acquire)
}

/// A volatile or ordered access may not move past any other, so it counts as touching all memory.
pub(crate) fn access_effects(access: Operation, ir: &Arena) -> Vec<OperationEffect> {
    let kind = if access.is::<LoadOperation>(ir) { EffectKind::Read } else { EffectKind::Write };
    let mut effects = vec![(kind, access.operands(ir).last().copied())];
    let is_volatile = access.attribute(ir, "volatile_").and_then(Switch::decode) == Some(true);
    if is_volatile || !matches!(ordering(access, ir), AtomicOrdering::NotAtomic | AtomicOrdering::Unordered) {
        effects.extend([(EffectKind::Read, None), (EffectKind::Write, None)]);
    }
    effects
}
