//! Moving `tensor.cast`s, so that operations see the most static types.

use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{DYNAMIC, RankedTensorType, ShapedType};

use marlstone_support::editing::{dynamics, set_values, statics};
use marlstone_support::{Mixed, MixedList};

use crate::CastOperation;

/// Whether both are ranked tensors, and `target` knows every size that `source` does.
pub fn is_as_static(target: Type, source: Type) -> bool {
    let Some((target, source)) = target.cast::<RankedTensorType>().zip(source.cast::<RankedTensorType>()) else {
        return false;
    };
    target.rank() == source.rank()
        && target.encoding().map(|it| it.id()) == source.encoding().map(|it| it.id())
        && target.shape().iter().zip(source.shape()).all(|(&target, &source)| source == DYNAMIC || target != DYNAMIC)
}

/// The source of the cast that defines a value, if that cast only forgets sizes.
pub fn more_static_source(value: Value, ir: &Arena) -> Option<Value> {
    let source = value.defined_by::<CastOperation>(ir)?.source(ir);
    (source != value && is_as_static(source.ty(ir), value.ty(ir))).then_some(source)
}

/// A shaped type with another shape.
pub fn reshaped<'c>(ty: Type<'c>, shape: &[i64]) -> Type<'c> {
    ty.cast::<ShapedType>().map_or(ty, |shaped| shaped.with_shape(shape).into())
}

/// The value as a tensor of type `ty`, through a cast if it has another.
pub fn cast_to<'c>(rewriter: &mut Rewriter<'_, 'c>, value: Value, ty: Type<'c>) -> Value {
    if value.ty(rewriter) == ty {
        return value;
    }
    CastOperation::builder(value.location(rewriter)).source(value).dest(ty).build(rewriter).dest(rewriter)
}

/// Gives a result another type. Its users see the old one, through a cast.
pub fn retype<'c>(ir: &mut Arena<'c>, result: Value, ty: Type<'c>) {
    let old = result.ty(ir);
    let Some(operation) = result.defining_operation(ir).filter(|_| old != ty) else { return };
    result.set_type(ir, ty);
    let cast = cast_to(&mut Rewriter::new(ir, InsertionPoint::After(operation)), result, old);
    result.replace_uses_if(ir, cast, |it, ir| cast.defining_operation(ir) != Some(it.operation));
}

/// Moves the constants in `field`, which has the dynamic sizes of an operation's result, into the result's type.
pub fn absorb_constant_sizes(operation: Operation, ir: &mut Arena, field: &str) -> Matched {
    let (result, operands) = (operation.results(ir)[0], operation.values_of(ir, field));
    let resolve = |size: Mixed| size.constant(ir).filter(|&it| it >= 0).map_or(size, Mixed::Static);
    let sizes: Vec<_> = MixedList::new(result.ty(ir).shape()?, operands).iter().map(resolve).collect();
    require(dynamics(&sizes).len() < operands.len())?;
    let ty = reshaped(result.ty(ir), &statics(&sizes));
    set_values(operation, ir, field, &dynamics(&sizes));
    retype(ir, result, ty);
    Some(())
}
