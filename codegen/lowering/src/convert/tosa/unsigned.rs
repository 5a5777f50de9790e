//! Operations on unsigned integers.
//!
//! The lowerings compute on signless integers, which they read as signed. Where the sign matters, an unsigned operand
//! is first extended with zeros to twice its width, and the result is cut back afterwards. Fusion removes both steps'
//! tensors.

use marlstone_ir::{IntegerType, Operation, Result, Type, Value, ensure_supported};
use marlstone_tosa::TosaDialectOperation as Tosa;

use super::{
    elementwise::broadcasting,
    scalars::{resize, signless_type, width},
};
use crate::Emitter;

pub(super) fn is_unsigned_integer(ty: Type) -> bool {
    ty.cast::<IntegerType>().is_some_and(|ty| ty.is_unsigned())
}

/// Gives the operation, which is about to be replaced, operands that mean the same when they are read as signed.
pub(super) fn widen_operands(e: &mut Emitter, operation: Tosa) -> Result<()> {
    use Tosa::*;
    let generic = Operation::from(operation);
    let is_labelled = |e: &Emitter, value: Value| signless_type(e.element_of(value)) != e.element_of(value);
    let depends_on_sign = match operation {
        Abs(_) | Greater(_) | GreaterEqual(_) | IntDiv(_) | Maximum(_) | Minimum(_) => true,
        ArgMax(_) | ReduceMax(_) | ReduceMin(_) | ReduceProduct(_) | ReduceSum(_) => true,
        AvgPool2d(_) | MaxPool2d(_) | MatMul(_) | Resize(_) => true,
        Conv2D(_) | Conv3D(_) | DepthwiseConv2D(_) | TransposeConv2D(_) => true,
        Mul(product) => width(product.input1(e).ty(e)) < width(product.output(e).ty(e)),
        _ => false,
    };
    if !depends_on_sign {
        return Ok(());
    }
    for (index, operand) in generic.operands(e).to_vec().into_iter().enumerate() {
        if !operand.ty(e).is_tensor() || !is_labelled(e, operand) {
            continue;
        }
        let element = e.element_of(operand);
        let is_signed = !is_unsigned_integer(element);
        ensure_supported!(is_signed || width(element) <= 32, "cannot be lowered for {element}");
        let wide = Type::integer(e.context(), if is_signed { width(element) } else { 2 * width(element) });
        let widened = broadcasting(e, &[operand], wide, |e, elements| resize(e, elements[0], wide, is_signed));
        generic.set_operand(e, index, widened);
    }
    Ok(())
}

/// A computed tensor with the element type of the result that it stands for.
pub(super) fn narrow_result<'c>(e: &mut Emitter<'_, 'c>, computed: Value, element: Type<'c>) -> Value {
    if e.element_of(computed) == element || !element.is_integer() {
        return computed;
    }
    broadcasting(e, &[computed], element, |e, elements| resize(e, elements[0], signless_type(element), true))
}
