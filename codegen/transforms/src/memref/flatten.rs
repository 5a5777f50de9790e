//! Addresses and allocates strided memrefs as if they had one dimension.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_ir::{AffineExpr, AffineMap, AffineMapAttribute, DYNAMIC, MemRefType, StridedLayoutAttribute};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_memref::{AllocOperation, AllocaOperation, ReinterpretCastOperation};
use marlstone_support::editing::{dynamics, set_values, statics};
use marlstone_support::{Mixed, MixedList};
use marlstone_vector::{MaskOperation, Transfer, TransferReadOperation, TransferWriteOperation};

use super::access::{LOADS_AND_STORES, MemoryAccess, Metadata};
use crate::tensor::emit;

/// Adds the patterns of `flatten-memref`.
pub fn add_flattening_patterns(patterns: &mut PatternSet) {
    for root in LOADS_AND_STORES {
        patterns.add_for(root, flatten_access);
    }
    patterns.add_for(TransferReadOperation::definition(), flatten_transfer);
    patterns.add_for(TransferWriteOperation::definition(), flatten_transfer);
    patterns.add_for(AllocOperation::definition(), flatten_allocation);
    patterns.add_for(AllocaOperation::definition(), flatten_allocation);
}

/// The strides and offset of a memref that has several dimensions, none of which is known to run backwards.
fn flattenable_layout(ty: MemRefType) -> Option<(Vec<i64>, i64)> {
    require(
        ty.rank() > 1
            && ty.layout().is_none_or(|layout| ty.has_identity_layout() || layout.is::<StridedLayoutAttribute>()),
    )?;
    ty.strides_and_offset().filter(|(strides, _)| strides.iter().all(|&stride| stride >= 0 || stride == DYNAMIC))
}

fn flat_type<'c>(original: MemRefType<'c>, offset: Mixed, size: Mixed) -> MemRefType<'c> {
    let layout = StridedLayoutAttribute::new(original.context(), statics(&[offset])[0], &[1]);
    MemRefType::new(&statics(&[size]), original.element_type(), Some(layout.into()), original.memory_space())
}

/// The products `s0 * s1`, `s2 * s3` and so on, with the items of both lists in turn as the symbols.
fn pairwise_products(left: &[Mixed], right: &[Mixed]) -> (Vec<AffineExpr>, Vec<Mixed>) {
    let products = (0..left.len()).map(|axis| AffineExpr::symbol(2 * axis) * AffineExpr::symbol(2 * axis + 1));
    (products.collect(), left.iter().zip(right).flat_map(|(&left, &right)| [left, right]).collect())
}

/// A length that holds every element.
fn flat_size(e: &mut Emitter, sizes: &[Mixed], strides: &[Mixed]) -> Mixed {
    let (spans, symbols) = pairwise_products(strides, sizes);
    let longest = emit::maximum(e, &AffineMap::new(0, symbols.len(), spans), &symbols);
    // Where dimensions overlap, the last element lies beyond the longest of them.
    let reach =
        |(&size, &stride): (&Mixed, &Mixed)| (size.constant(e)?.checked_sub(1)?).checked_mul(stride.constant(e)?);
    let end = sizes.iter().zip(strides).map(reach).try_fold(1_i64, |end, reach| end.checked_add(reach?));
    match (longest, end) {
        (Mixed::Static(longest), Some(end)) => Mixed::Static(longest.max(end)),
        _ => longest,
    }
}

fn flatten_access(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let access = MemoryAccess::of(operation, rewriter)?;
    let (strides, _) = flattenable_layout(access.ty)?;
    let spanned = access.spanned_dimensions();
    require(spanned.is_empty() || spanned == [0] && strides.last() == Some(&1))?;
    require(!access.needs_vector_rank(rewriter) || access.vector.is_none_or(|vector| vector.rank() <= 1))?;
    let indices = access.indices(rewriter);
    let anchor = operation.parent_operation(rewriter).filter(|parent| parent.is::<MaskOperation>(rewriter));
    let e = &mut Emitter::before(rewriter, anchor.unwrap_or(operation));
    let Metadata { offset, sizes, strides } = Metadata::extract(e, access.memref)?;
    let (terms, symbols) = pairwise_products(&indices, &strides);
    let index = emit::apply_to_symbols(e, terms.into_iter().reduce(|sum, term| sum + term)?, &symbols);
    let size = flat_size(e, &sizes, &strides);
    let slice = SliceSpec::contiguous(vec![offset], vec![size]);
    let ty = flat_type(access.ty, offset, size);
    let flat = e.sliced(ReinterpretCastOperation::definition(), &[access.memref], &slice, *ty);
    access.redirect(e, flat, &[index]);
    Some(())
}

fn flatten_transfer(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let transfer = Transfer::of(operation, rewriter)?;
    let rank = transfer.permutation_map.result_count();
    require(rank <= 1 && transfer.permutation_map.is_minor_identity() && !transfer.in_bounds.contains(&false))?;
    flatten_access(operation, rewriter)?;
    let map = AffineMapAttribute::new(rewriter.context(), AffineMap::minor_identity(1, rank));
    operation.set_attribute(rewriter, "permutation_map", map);
    // As in mlir-opt, the promise is left for a fold to find again.
    let unknown = ArrayOf::<Bool>::encode(rewriter.context(), vec![false; rank]);
    operation.set_attribute(rewriter, "in_bounds", unknown);
    Some(())
}

fn flatten_allocation(allocation: Operation, rewriter: &mut Rewriter) -> Matched {
    let ty = allocation.results(rewriter)[0].ty(rewriter).cast::<MemRefType>()?;
    let (known_strides, offset) = flattenable_layout(ty)?;
    require(offset == 0 && (ty.has_identity_layout() || !known_strides.contains(&DYNAMIC) && ty.has_static_shape()))?;
    let sizes: Vec<Mixed> =
        MixedList::new(ty.shape(), allocation.values_of(rewriter, "dynamic_sizes")).iter().collect();
    let e = &mut Emitter::before(rewriter, allocation);
    let mut strides: Vec<Mixed> = known_strides.iter().map(|&stride| Mixed::Static(stride)).collect();
    for axis in (0..strides.len() - 1).rev().filter(|&axis| known_strides[axis] == DYNAMIC) {
        let product = AffineExpr::symbol(0) * AffineExpr::symbol(1);
        let stride = emit::apply_to_symbols(e, product, &[strides[axis + 1], sizes[axis + 1]]);
        strides[axis] = Mixed::Dynamic(e.value(stride));
    }
    let size = flat_size(e, &sizes, &strides);
    let flat = e.insert_clone(allocation, &mut Mapping::new());
    set_values(flat, e, "dynamic_sizes", &dynamics(&[size]));
    let flat = flat.results(e)[0];
    flat.set_type(e, flat_type(ty, Mixed::Static(0), size));
    let slice = SliceSpec([vec![Mixed::Static(0)], sizes, strides]);
    let view = e.sliced(ReinterpretCastOperation::definition(), &[flat], &slice, *ty);
    rewriter.replace(allocation, &[view])
}
