//! What the folds and patterns ask of vectors, and the operations that they build most.

use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{DenseElementsAttribute, ShapedType};
use marlstone_support::editing::{ListField, indices_at, interned, linear_position, statics};
use marlstone_support::{Mixed, constant_integer, shape_of};
use marlstone_ub::PoisonAttribute;

use crate::operations::*;
use crate::shapes::{dimensions, dimensions_of};

pub(crate) const POSITION: ListField = ListField("dynamic_position", "static_position");

/// The position or shuffle index that gives poison.
pub(crate) const POISON_INDEX: i64 = -1;

/// No fold spells out a vector with more elements than this.
const MAX_ELEMENTS: usize = 1 << 20;

pub(crate) fn input(operation: impl Into<Operation>, ir: &Arena) -> Value {
    operation.into().operands(ir)[0]
}

pub(crate) fn result_type<'c>(operation: impl Into<Operation>, ir: &Arena<'c>) -> Type<'c> {
    operation.into().results(ir)[0].ty(ir)
}

pub(crate) fn is_scalable(ty: Type) -> bool {
    dimensions(ty).iter().any(|dimension| dimension.1)
}

/// The number of elements, with `vscale` as 1. A scalar has one.
pub(crate) fn count(ty: Type) -> usize {
    ty.shape().unwrap_or_default().iter().fold(1, |count, &size| count.saturating_mul(size as usize))
}

pub(crate) fn dense<'c>(value: Value, ir: &Arena<'c>) -> Option<DenseElementsAttribute<'c>> {
    value.constant(ir)?.cast()
}

pub(crate) fn is_poison(value: Value, ir: &Arena) -> bool {
    value.constant(ir).is_some_and(|constant| constant.is::<PoisonAttribute>())
}

pub(crate) fn poison<'c>(ir: &Arena<'c>) -> Folded<'c> {
    Folded::Constant(PoisonAttribute::new(ir.context()).into())
}

/// The position of an extraction or insertion, if it is static and not poison.
pub(crate) fn static_position(operation: impl Into<Operation>, ir: &Arena) -> Option<Vec<i64>> {
    Some(statics(&POSITION.get(operation.into(), ir))).filter(|position| position.iter().all(|&index| index >= 0))
}

/// Where the part at a position starts among the elements.
pub(crate) fn start_of(position: &[i64], shape: &[i64]) -> Option<usize> {
    let mut indices = position.to_vec();
    indices.resize(shape.len(), 0);
    linear_position(&indices, shape)
}

/// The constant of a vector type with these elements.
pub(crate) fn constant_of<'c>(ty: Type<'c>, element: impl Fn(usize) -> Option<Attribute<'c>>) -> Option<Folded<'c>> {
    require(count(ty) <= MAX_ELEMENTS && !is_scalable(ty))?;
    let width = ty.element_type_or_self().storage_bit_width()?;
    let bits = |index| marlstone_ir::rewrite::constant_bits(element(index)?).filter(|bits| bits.width() == width);
    let bits: Vec<_> = (0..count(ty)).map(bits).collect::<Option<_>>()?;
    Some(DenseElementsAttribute::from_bits(ty.cast::<ShapedType>()?, bits).into())
}

/// Poison or a splat stays that, however its elements are rearranged.
pub(crate) fn uniform<'c>(source: Value, ty: Type<'c>, ir: &Arena<'c>) -> Option<Folded<'c>> {
    if is_poison(source, ir) {
        return Some(poison(ir));
    }
    let bits = marlstone_ir::rewrite::constant_bits(source.constant(ir)?)?;
    marlstone_ir::rewrite::splat_constant(ty, bits).map(Folded::from)
}

/// The source of a broadcast, or of a shape cast that only adds leading dimensions of size 1.
pub(crate) fn broadcast_source(value: Value, ir: &Arena) -> Option<Value> {
    let source = match value.defined_by::<BroadcastOperation>(ir) {
        Some(broadcast) => broadcast.source(ir),
        None => Some(value.defined_by::<ShapeCastOperation>(ir)?.source(ir))
            .filter(|&source| dimensions_of(value, ir).ends_with(&dimensions_of(source, ir)))?,
    };
    (source != value).then_some(source)
}

/// The scalar that a broadcast repeats.
pub(crate) fn splat_source(value: Value, ir: &Arena) -> Option<Value> {
    broadcast_source(value, ir).filter(|source| !source.ty(ir).is_vector())
}

pub(crate) fn is_broadcastable(from: Type, to: Type) -> bool {
    let (source, target) = (dimensions(from), dimensions(to));
    to.is_vector()
        && source.len() <= target.len()
        && source.iter().rev().zip(target.iter().rev()).all(|(from, to)| from == to || *from == (1, false))
}

/// Whether a transposition moves only dimensions of size 1, so that the elements keep their order.
pub(crate) fn keeps_order(transpose: TransposeOperation, ir: &Arena) -> bool {
    let source = dimensions_of(transpose.vector(ir), ir);
    transpose.permutation(ir).iter().filter(|&&from| source[from as usize] != (1, false)).is_sorted()
}

/// Whether all lanes of a mask are on, or all are off.
pub(crate) fn uniform_mask(mask: Value, ir: &Arena) -> Option<bool> {
    if let Some(bit) = mask.constant_integer(ir) {
        return Some(!bit.is_zero());
    }
    if let Some(create) = mask.defined_by::<CreateMaskOperation>(ir) {
        let is_empty = |&bound: &Value| constant_integer(bound, ir).is_some_and(|bound| bound <= 0);
        return Operation::operands(*create, ir).iter().any(is_empty).then_some(false);
    }
    let bounds = mask.defined_by::<ConstantMaskOperation>(ir)?.mask_dim_sizes(ir);
    if bounds.contains(&0) {
        return Some(false);
    }
    bounds.iter().zip(shape_of(mask, ir)).all(|(bound, size)| bound >= size).then_some(true)
}

/// For each element of a box of `shape` at `offsets`, where it is among the elements of `whole`.
pub(crate) fn position_in(whole: &[i64], offsets: &[i64], shape: &[i64], index: usize) -> Option<usize> {
    let mut indices = vec![0; whole.len().checked_sub(shape.len())?];
    indices.extend(indices_at(index, shape));
    indices.iter_mut().zip(offsets).for_each(|(index, offset)| *index += offset);
    linear_position(&indices, whole)
}

pub(crate) fn extract(rewriter: &mut Rewriter, source: Value, position: &[i64]) -> Value {
    let extract = ExtractOperation::builder(source.location(rewriter)).source(source);
    extract.static_position(interned(rewriter, position)).build(rewriter).result(rewriter)
}

pub(crate) fn broadcast<'c>(rewriter: &mut Rewriter<'_, 'c>, source: Value, ty: Type<'c>) -> Value {
    BroadcastOperation::builder(source.location(rewriter)).source(source).vector(ty).build(rewriter).vector(rewriter)
}

pub(crate) fn replace_with_broadcast(old: impl Into<Operation>, rewriter: &mut Rewriter, source: Value) -> Matched {
    let old = old.into();
    let ty = Some(result_type(old, rewriter)).filter(|&ty| is_broadcastable(source.ty(rewriter), ty))?;
    let new = BroadcastOperation::builder(old.location(rewriter)).source(source).vector(ty).build(rewriter);
    rewriter.replace_with(old, new)
}

pub(crate) fn replace_with_shape_cast(old: impl Into<Operation>, rewriter: &mut Rewriter, source: Value) -> Matched {
    let old = old.into();
    let (from, to) = (source.ty(rewriter), result_type(old, rewriter));
    let scalables = |ty| dimensions(ty).iter().filter(|dimension| dimension.1).count();
    require(from.is_vector() && to.is_vector() && count(from) == count(to) && scalables(from) == scalables(to))?;
    let new = ShapeCastOperation::builder(old.location(rewriter)).source(source).result(to).build(rewriter);
    rewriter.replace_with(old, new)
}

pub(crate) fn replace_with_elements(old: impl Into<Operation>, rewriter: &mut Rewriter, elements: &[Value]) -> Matched {
    let old = old.into();
    let ty = Some(result_type(old, rewriter)).filter(|&ty| ty.is_vector() && !is_scalable(ty))?;
    let new = FromElementsOperation::builder(old.location(rewriter)).elements(elements).dest(ty).build(rewriter);
    rewriter.replace_with(old, new)
}

pub(crate) fn as_static(position: &[i64]) -> Vec<Mixed> {
    position.iter().copied().map(Mixed::Static).collect()
}
