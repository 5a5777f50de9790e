//! The result types that a builder gives. Most operations may also be written with others, which `verify` decides.

use marlstone_ir::{
    Arena, Context, DYNAMIC, DenseElementsAttribute, OperationState, RankedTensorType, Result, Type, bail,
};
use marlstone_support::extent;

use crate::types::{ShapeType, SizeType, ValueShapeType, may_hold_error};

type Inferred<'c> = Result<Vec<Type<'c>>>;

fn operand_type<'c>(state: &OperationState<'c>, name: &str, ir: &Arena<'c>) -> Result<Type<'c>> {
    let &[operand] = state.operands_of(name) else { bail!("needs the operand `{name}`") };
    Ok(operand.ty(ir))
}

pub(crate) fn extent_tensor(context: &Context, length: i64) -> Type<'_> {
    RankedTensorType::new(&[length], Type::index(context), None).into()
}

/// An index, unless there may be an error to pass on.
pub(crate) fn size<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let may_fail = state.operands().iter().any(|operand| may_hold_error(operand.ty(ir)));
    Ok(vec![if may_fail { *SizeType::new(ir.context()) } else { Type::index(ir.context()) }])
}

pub(crate) fn extreme<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let lhs = operand_type(state, "lhs", ir)?;
    let rhs = operand_type(state, "rhs", ir)?;
    Ok(vec![if lhs == rhs { lhs } else { *SizeType::new(ir.context()) }])
}

pub(crate) fn const_shape<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let Some(sizes) = state.attribute("shape").and_then(|shape| shape.cast::<DenseElementsAttribute>()) else {
        bail!("needs the attribute `shape`");
    };
    Ok(vec![extent_tensor(ir.context(), sizes.len() as i64)])
}

pub(crate) fn shape_of<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand_type(state, "arg", ir)?;
    if ty.is::<ValueShapeType>() {
        return Ok(vec![*ShapeType::new(ir.context())]);
    }
    Ok(vec![extent_tensor(ir.context(), ty.shape().map_or(DYNAMIC, |shape| shape.len() as i64))])
}

pub(crate) fn meet<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    Ok(vec![common_type(operand_type(state, "arg0", ir)?, operand_type(state, "arg1", ir)?)?])
}

/// The type of a shape or size that has both of these.
pub(crate) fn common_type<'c>(one: Type<'c>, other: Type<'c>) -> Result<Type<'c>> {
    let includes = |wide: Type, plain: Type| {
        (wide.is::<SizeType>() && plain.is_index()) || (wide.is::<ShapeType>() && plain.is_tensor())
    };
    match (one.shape(), other.shape()) {
        _ if one == other => Ok(one),
        (Some(&[length]), Some(&[other_length])) if extent::are_compatible(length, other_length) => {
            Ok(if other_length == DYNAMIC { other } else { one })
        }
        _ if includes(one, other) => Ok(one),
        _ if includes(other, one) => Ok(other),
        _ => bail!("cannot meet {one} with {other}"),
    }
}
