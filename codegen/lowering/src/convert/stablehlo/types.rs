//! The types that no back end knows, and what stands for them.

use marlstone_ir::{Arena, ComplexType, Operation, RankedTensorType, Result, Type, ensure_supported};
use marlstone_stablehlo::{FutureType, TokenType, shapes::bounds_of};

/// A token is a `tensor<0xi1>`, as JAX passes it. A future is its value, and a bounded size is just dynamic.
/// Quantized numbers are the integers that store them.
fn simplified(ty: Type<'_>) -> Type<'_> {
    if ty.is::<TokenType>() {
        return RankedTensorType::new(&[0], Type::i1(ty.context()), None).into();
    }
    if let Some(&[only]) = ty.cast::<FutureType>().map(|future| future.types().to_vec()).as_deref() {
        return simplified(only);
    }
    let ty = super::quantized::stored(ty);
    match ty.shape() {
        Some(shape) if !bounds_of(ty).is_empty() => {
            RankedTensorType::new(shape, ty.element_type_or_self(), None).into()
        }
        _ => ty,
    }
}

/// Gives each value and function its simplified type. Effects keep their order without tokens, since nothing moves them.
pub(super) fn simplify(root: Operation, ir: &mut Arena) {
    crate::convert::retype::replace_types(root, ir, simplified);
}

/// Checks that an operation, and all that is in it, is on ranked tensors of numbers.
pub(super) fn ensure_lowerable(operation: Operation, ir: &Arena) -> Result<()> {
    let is_nested_once = |nested: &Operation| *nested == operation || nested.parent_operation(ir) == Some(operation);
    for nested in operation.walk(ir).filter(is_nested_once).filter(|&nested| super::is_source(nested, ir)) {
        for ty in nested.operand_types(ir).chain(nested.result_types(ir)) {
            let element = ty.element_type_or_self();
            let is_number =
                element.is_float() || element.is_integer() || element.is_index() || element.is::<ComplexType>();
            let is_plain = ty.cast::<RankedTensorType>().is_some_and(|tensor| tensor.encoding().is_none());
            let is_narrow = !element.is_integer() || element.bit_width().is_some_and(|width| (1..=64).contains(&width));
            ensure_supported!(is_plain && is_number && is_narrow, "cannot be lowered for {ty}");
        }
    }
    Ok(())
}
