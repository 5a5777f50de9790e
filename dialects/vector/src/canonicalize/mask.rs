//! Patterns of masks.

use marlstone_arith as arith;
use marlstone_ir::ApInt;
use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::rewrite::splat_constant;
use marlstone_support::editing::{dynamics, interned, permuted, statics};
use marlstone_support::{Mixed, constant_integer};

use crate::matchers::*;
use crate::operations::*;
use crate::shapes::{dimensions, dimensions_of};

/// How many lanes are on in each dimension: all operands of a `create_mask`, or all numbers of a `constant_mask`.
fn bounds(mask: Value, ir: &Arena) -> Option<Vec<Mixed>> {
    match mask.defined_by::<CreateMaskOperation>(ir) {
        Some(create) => Some(Operation::operands(*create, ir).iter().copied().map(Mixed::Dynamic).collect()),
        None => Some(as_static(mask.defined_by::<ConstantMaskOperation>(ir)?.mask_dim_sizes(ir))),
    }
}

fn replace_with_mask(old: Operation, rewriter: &mut Rewriter, bounds: &[Mixed]) -> Matched {
    let (at, ty) = (old.location(rewriter), result_type(old, rewriter));
    require(!bounds.is_empty() && ty.is_vector())?;
    let new = if dynamics(bounds).is_empty() {
        let mut sizes = statics(bounds);
        if sizes.contains(&0) {
            sizes.fill(0);
        }
        *ConstantMaskOperation::builder(at).mask_dim_sizes(interned(rewriter, &sizes)).result(ty).build(rewriter)
    } else {
        *CreateMaskOperation::builder(at).operands(&dynamics(bounds)).result(ty).build(rewriter)
    };
    rewriter.replace_with(old, new)
}

/// The `n` of `vscale * n`.
fn multiple_of_scale(value: Value, ir: &Arena) -> Option<i64> {
    let is_scale = |value: Value| value.defined_by::<VectorScaleOperation>(ir).is_some();
    let Some(product) = value.defined_by::<arith::MulIOperation>(ir) else { return is_scale(value).then_some(1) };
    constant_integer(product.rhs(ir), ir).filter(|_| is_scale(product.lhs(ir)))
}

pub(super) fn make_constant(mask: Operation, rewriter: &mut Rewriter) -> Matched {
    let sizes = dimensions(result_type(mask, rewriter)).into_iter().chain([(1, false)]);
    let bound = |(&bound, (size, is_scalable)): (&Value, (i64, bool))| match constant_integer(bound, rewriter) {
        Some(bound) => (!is_scalable || bound <= 0).then(|| bound.clamp(0, size)),
        None => multiple_of_scale(bound, rewriter).filter(|&factor| factor >= size).map(|_| size),
    };
    let bounds: Vec<_> = mask.operands(rewriter).iter().zip(sizes).map(bound).collect::<Option<_>>()?;
    replace_with_mask(mask, rewriter, &as_static(&bounds))
}

pub(super) fn extract(extract: ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let (mask, ty) = (extract.source(rewriter), result_type(extract, rewriter));
    let (bounds, position) = (bounds(mask, rewriter)?, POSITION.get(*extract, rewriter));
    require(ty.is_vector() && mask.defined_by::<CreateMaskOperation>(rewriter).is_some())?;
    let is_on = |((index, bound), (size, is_scalable)): ((&Mixed, &Mixed), (i64, bool))| {
        let bound = bound.constant(rewriter)?;
        index.constant(rewriter).map(|index| index < bound).or((bound >= size && !is_scalable).then_some(true))
    };
    let lanes: Vec<_> = position.iter().zip(&bounds).zip(dimensions_of(mask, rewriter)).map(is_on).collect();
    let is_off = lanes.contains(&Some(false)) || uniform_mask(mask, rewriter) == Some(false);
    require(is_off || !lanes.contains(&None))?;
    if !is_off {
        return replace_with_mask(*extract, rewriter, &bounds[position.len()..]);
    }
    let at = extract.location(rewriter);
    let constant = arith::ConstantOperation::create(rewriter, splat_constant(ty, ApInt::from_bool(false))?, at);
    rewriter.replace(extract, &[constant])
}

pub(super) fn drop_trailing_ones(cast: ShapeCastOperation, rewriter: &mut Rewriter) -> Matched {
    let (bounds, from) = (bounds(cast.source(rewriter), rewriter)?, dimensions_of(cast.source(rewriter), rewriter));
    let rank = from.iter().rposition(|&size| size != (1, false)).map_or(1, |last| last + 1);
    require(from.get(..rank)? == dimensions(result_type(cast, rewriter)))?;
    require(bounds[rank..].iter().all(|bound| bound.constant(rewriter) == Some(1)))?;
    replace_with_mask(*cast, rewriter, &bounds[..rank])
}

pub(super) fn transpose(transpose: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let bounds = permuted(&bounds(transpose.vector(rewriter), rewriter)?, transpose.permutation(rewriter));
    replace_with_mask(*transpose, rewriter, &bounds)
}

pub(super) fn slice(slice: ExtractStridedSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let (mut bounds, at) = (bounds(slice.source(rewriter), rewriter)?, slice.location(rewriter));
    for ((bound, offset), size) in bounds.iter_mut().zip(slice.offsets(rewriter)).zip(slice.sizes(rewriter)) {
        *bound = match *bound {
            Mixed::Static(bound) => Mixed::Static((bound - offset).clamp(0, size)),
            Mixed::Dynamic(bound) => {
                let offset = arith::ConstantOperation::index(rewriter, offset, at);
                Mixed::Dynamic(
                    arith::SubIOperation::builder(at).lhs(bound).rhs(offset).build(rewriter).result(rewriter),
                )
            }
        };
    }
    replace_with_mask(*slice, rewriter, &bounds)
}

/// A `vector.mask` is not needed if all lanes are on, or if it holds nothing.
pub(super) fn inline(holder: MaskOperation, rewriter: &mut Rewriter) -> Matched {
    let (mask, region) = (holder.mask(rewriter), holder.mask_region(rewriter));
    let first = region.single_block(rewriter)?.first_operation(rewriter)?;
    let is_empty = first.is::<YieldOperation>(rewriter);
    if let (true, Some(passthru), &[value]) = (is_empty, holder.passthru(rewriter), first.operands(rewriter)) {
        require(dimensions_of(value, rewriter) == dimensions_of(mask, rewriter))?;
        let select = arith::SelectOperation::builder(holder.location(rewriter)).condition(mask).true_value(value);
        let select = select.false_value(passthru).build(rewriter);
        return rewriter.replace_with(holder, select);
    }
    require(is_empty || uniform_mask(mask, rewriter) == Some(true))?;
    rewriter.replace_with_region(holder, region, &[])
}
