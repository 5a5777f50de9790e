//! The types of handles and parameters.

use marlstone_ir::{Type, ensure};
use marlstone_parser::prelude::*;

types! {
    /// A handle to operations of any kind.
    type AnyOp = "transform.any_op" {}

    /// A handle to operations of one name.
    type NamedOp = "transform.op" {
        parameters { operation_name: Str }
        syntax: format("`<` $operation_name `>`"),
    }

    /// A handle to values.
    type AnyValue = "transform.any_value" {}

    /// A parameter that lists any attributes.
    type AnyParam = "transform.any_param" {}

    /// A parameter that lists integers of one type.
    type Param = "transform.param" {
        parameters { element: AnyType }
        syntax: format("`<` $element `>`"),
        verify: verify_param,
    }

    /// A parameter that lists affine maps.
    type AffineMapParam = "transform.affine_map" {}

    /// A parameter that lists types.
    type TypeParam = "transform.type" {}
}

fn verify_param(ty: ParamType) -> marlstone_ir::Result<()> {
    let element = ty.element();
    ensure!(
        element.is_integer() && element.bit_width() <= Some(64),
        "needs an integer of up to 64 bits, not {element}"
    );
    Ok(())
}

/// A handle to operations.
pub const HANDLE: TypeConstraint =
    satisfying("a handle to operations", |ty| ANY_OP.accepts(ty) || required_name(ty).is_some());
/// A handle to values.
pub const VALUE_HANDLE: TypeConstraint = satisfying("a handle to values", |ty| ANY_VALUE.accepts(ty));
/// A parameter.
pub const PARAMETER: TypeConstraint = satisfying("a parameter", |ty| {
    ty.cast::<AnyParamType>().is_some()
        || ty.cast::<ParamType>().is_some()
        || ty.cast::<AffineMapParamType>().is_some()
        || ty.cast::<TypeParamType>().is_some()
});

pub(crate) const ANY_OP: TypeConstraint = exactly("!transform.any_op", |context| *AnyOpType::new(context));
pub(crate) const ANY_VALUE: TypeConstraint = exactly("!transform.any_value", |context| *AnyValueType::new(context));
pub(crate) const ANY_HANDLE: TypeConstraint = one_of(&[HANDLE, VALUE_HANDLE]);
pub(crate) const ANY_HANDLE_OR_PARAMETER: TypeConstraint = one_of(&[HANDLE, VALUE_HANDLE, PARAMETER]);
/// A size is a number, or whatever computes one in the payload.
pub(crate) const SIZE: TypeConstraint = one_of(&[HANDLE, PARAMETER]);

/// The name that every operation of a handle of this type has, if the type says.
pub fn required_name(ty: Type<'_>) -> Option<&str> {
    ty.cast::<NamedOpType>().map(|ty| ty.operation_name())
}

macro_rules! handle_to {
    ($name:literal) => {
        satisfying(concat!("!transform.op<\"", $name, "\">"), |ty| required_name(ty) == Some($name))
    };
}
pub(crate) use handle_to;
