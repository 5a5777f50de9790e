//! The checks that no declaration can state.

use marlstone_ir::{Arena, ComplexType, FloatAttribute, IntegerAttribute, Result, bail, ensure};

use crate::{BitcastOperation, ConstantOperation};

pub(crate) fn bitcast(bitcast: BitcastOperation, ir: &Arena) -> Result<()> {
    let (operand, result) = (bitcast.operand(ir).ty(ir), bitcast.result(ir).ty(ir));
    if operand == result {
        return Ok(());
    }
    let (complex, scalar) = match (operand.cast::<ComplexType>(), result.cast::<ComplexType>()) {
        (Some(complex), None) => (complex, result),
        (None, Some(complex)) => (complex, operand),
        _ => bail!("needs exactly one of {operand} and {result} to be complex"),
    };
    ensure!(scalar.is_integer() || scalar.is_float(), "needs an integer or float, not {scalar}");
    let width = complex.element_type().bit_width().map(|width| 2 * width);
    ensure!(width == scalar.bit_width(), "needs {operand} and {result} to be equally wide");
    Ok(())
}

pub(crate) fn constant(constant: ConstantOperation, ir: &Arena) -> Result<()> {
    let (parts, ty) = (constant.value(ir), constant.complex(ir).ty(ir));
    ensure!(parts.len() == 2, "needs a real and an imaginary part, not {parts}");
    let element = ty.cast().map(ComplexType::element_type);
    for part in parts {
        let is_number = part.is::<FloatAttribute>() || part.is::<IntegerAttribute>();
        ensure!(is_number && part.ty() == element, "cannot have {part} as a part of {ty}");
    }
    Ok(())
}
