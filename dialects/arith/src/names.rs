//! The names that results get in custom form.

use marlstone_ir::interfaces::SetName;
use marlstone_ir::{Arena, IntegerAttribute, Operation, Value};

use crate::ConstantOperation;

fn integer_value<'c>(operation: Operation, ir: &Arena<'c>) -> Option<IntegerAttribute<'c>> {
    operation.cast::<ConstantOperation>(ir)?.value(ir).cast()
}

/// `%true`, `%c4`, `%c4_i32` or `%cst`.
pub(crate) fn constant(constant: Operation, ir: &Arena, set_name: SetName) {
    let result = constant.results(ir)[0];
    let Some(integer) = integer_value(constant, ir) else { return set_name(result, &"cst") };
    let ty = integer.ty();
    match ty.bit_width() {
        _ if ty.is_index() => set_name(result, &format_args!("c{}", integer.to_i64())),
        Some(1) => set_name(result, &(integer.to_i64() != 0)),
        Some(width @ ..=64) if ty.is_signless_integer() => {
            set_name(result, &format_args!("c{}_i{width}", integer.to_i64()))
        }
        Some(..=64) => set_name(result, &format_args!("c{}_{ty}", integer.to_i64())),
        _ => set_name(result, &format_args!("c{}_{ty}", integer.value())),
    }
}

/// `%c4_vscale`, for the length of a scalable vector.
pub(crate) fn scaled_size(product: Operation, ir: &Arena, set_name: SetName) {
    let &[lhs, rhs] = product.operands(ir) else { return };
    let factor = |constant: Value, scale: Value| {
        scale.defining_operation(ir).filter(|scale| scale.name(ir) == "vector.vscale")?;
        integer_value(constant.defining_operation(ir)?, ir).filter(|factor| factor.ty().is_index())
    };
    if let Some(factor) = factor(lhs, rhs).or_else(|| factor(rhs, lhs)) {
        set_name(product.results(ir)[0], &format_args!("c{}_vscale", factor.to_i64()));
    }
}
