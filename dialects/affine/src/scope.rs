//! Which values may stand in an affine expression.
//!
//! A symbol has one value throughout a run of its scope. A dimension may also depend on the loops within it.

use std::collections::HashSet;

use marlstone_ir::{Arena, DYNAMIC, Operation, Region, Traits, Value};
use marlstone_memref as memref;
use marlstone_support::{constant_integer, extent};

use crate::{ApplyOperation, DelinearizeIndexOperation, ForOperation, LinearizeIndexOperation, ParallelOperation};

/// The innermost region around the operation that belongs to one with [`Traits::AffineScope`], such as a function.
pub fn affine_scope(operation: impl Into<Operation>, ir: &Arena) -> Option<Region> {
    let outer = |region: &Region| region.parent_operation(ir)?.parent_region(ir);
    std::iter::successors(operation.into().parent_region(ir), outer).find(|&region| is_scope(region, ir))
}

/// Whether a value may be a symbol in `scope`: it is an index from the top of the scope or outside it, a constant, a
/// size that is fixed there, or a pure function of symbols.
pub fn is_valid_symbol(value: Value, scope: Option<Region>, ir: &Arena) -> bool {
    is_valid(value, Role::Symbol, scope, ir)
}

/// Whether a value may be a dimension in `scope`: it is a symbol, an affine loop's counter, or an affine function of
/// dimensions.
pub fn is_valid_dimension(value: Value, scope: Option<Region>, ir: &Arena) -> bool {
    is_valid(value, Role::Dimension, scope, ir)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Dimension,
    Symbol,
}

/// Chains of definitions can be long and can share their links, so this neither recurses nor visits one twice.
fn is_valid(value: Value, role: Role, scope: Option<Region>, ir: &Arena) -> bool {
    let (mut pending, mut seen) = (Vec::new(), HashSet::new());
    let mut next = Some((value, role));
    while let Some((value, role)) = next {
        let Some((inputs, role)) = requirements(value, role, scope, ir) else { return false };
        pending.extend(inputs.iter().map(|&input| (input, role)).filter(|&entry| seen.insert(entry)));
        next = pending.pop();
    }
    true
}

/// The values that must have a role for `value` to have its own, or `None` if it cannot.
fn requirements<'a>(value: Value, role: Role, scope: Option<Region>, ir: &'a Arena) -> Option<(&'a [Value], Role)> {
    const NOTHING: Option<(&[Value], Role)> = Some((&[], Role::Symbol));
    if !value.ty(ir).is_index() {
        return None;
    }
    if is_defined_at_or_above(value, scope, ir) {
        return NOTHING;
    }
    let Some(operation) = value.defining_operation(ir) else {
        let owner = value.parent_block(ir)?.parent_operation(ir)?;
        let is_counter = owner.is::<ForOperation>(ir) && value.index(ir) == 0 || owner.is::<ParallelOperation>(ir);
        return NOTHING.filter(|_| role == Role::Dimension && is_counter);
    };
    if operation.is::<ApplyOperation>(ir)
        || operation.is::<DelinearizeIndexOperation>(ir)
        || operation.is::<LinearizeIndexOperation>(ir)
    {
        return Some((operation.operands(ir), role));
    }
    let is_size = matches!(operation.name(ir), "memref.dim" | "tensor.dim");
    match *operation.operands(ir) {
        [shaped, _] if is_size && shaped.parent_region(ir).is_some_and(|region| is_scope(region, ir)) => NOTHING,
        [shaped, index] if is_size => Some((size_operand(shaped, constant_integer(index, ir)?, ir)?, Role::Symbol)),
        ref operands => {
            (operation.is_speculatable(ir) && operation.is_effect_free(ir)).then_some((operands, Role::Symbol))
        }
    }
}

fn is_scope(region: Region, ir: &Arena) -> bool {
    region.parent_operation(ir).is_some_and(|owner| owner.has(ir, Traits::AffineScope))
}

fn is_defined_at_or_above(value: Value, scope: Option<Region>, ir: &Arena) -> bool {
    let outer = |region: &Region| {
        region.parent_operation(ir).filter(|owner| !owner.has(ir, Traits::IsolatedFromAbove))?.parent_region(ir)
    };
    let home = value.parent_region(ir);
    std::iter::successors(scope, outer).any(|region| Some(region) == home)
}

/// The operand that gave a new buffer or view its size in a dimension: none if the size is static.
fn size_operand<'a>(mut buffer: Value, dimension: i64, ir: &'a Arena) -> Option<&'a [Value]> {
    let mut casts = HashSet::new();
    while let Some(cast) = buffer.defined_by::<memref::CastOperation>(ir).filter(|&cast| casts.insert(cast)) {
        buffer = cast.source(ir);
    }
    let origin = buffer.defining_operation(ir)?;
    let sizes = match origin.cast::<memref::AllocOperation>(ir) {
        Some(alloc) => alloc.dynamic_sizes(ir),
        None if origin.is::<memref::ViewOperation>(ir) || origin.is::<memref::SubViewOperation>(ir) => {
            origin.values_of(ir, "sizes")
        }
        None => return None,
    };
    let (before, from) = buffer.ty(ir).shape()?.split_at_checked(usize::try_from(dimension).ok()?)?;
    let position = extent::dynamic_count(before);
    if *from.first()? == DYNAMIC { sizes.get(position..=position) } else { Some(&[]) }
}
