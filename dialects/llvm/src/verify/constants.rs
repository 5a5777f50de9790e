//! Whether an attribute can be a value of a type.

use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, DenseElementsAttribute, ElementsAttribute, FloatAttribute, IntegerAttribute,
    Result, StringAttribute, Type, VectorType, bail, ensure,
};

use crate::*;

pub(super) fn string_fits(string: StringAttribute, ty: Type) -> Result<()> {
    let expected = LlvmArrayType::new(ty.context(), Type::i8(ty.context()), string.bytes().len() as i64);
    ensure!(ty == *expected, "needs {expected} for its string, not {ty}");
    Ok(())
}

pub(super) fn is_zero(value: Attribute) -> bool {
    if let Some(elements) = value.cast::<DenseElementsAttribute>() {
        let stored = if elements.is_splat() { 1 } else { elements.len() };
        return (0..stored).all(|index| elements.get(index).is_some_and(is_zero));
    }
    value.cast::<IntegerAttribute>().is_some_and(|integer| integer.value().is_zero())
        || value.cast::<FloatAttribute>().is_some_and(|float| float.value().is_zero())
        || value.cast::<ArrayAttribute>().is_some_and(|array| array.iter().all(is_zero))
}

/// The scalar inside nested arrays and vectors, how many there are, and whether that number is scalable.
fn flatten(mut ty: Type<'_>) -> (Type<'_>, i64, bool) {
    let mut count = 1_i64;
    while let Some(array) = ty.cast::<LlvmArrayType>() {
        (ty, count) = (array.element_type(), count.wrapping_mul(array.length()));
    }
    let lanes = ty.cast::<VectorType>().and_then(VectorType::element_count).unwrap_or(1);
    (ty.element_type_or_self(), count.wrapping_mul(lanes), ty.is_scalable_vector())
}

/// A float that LLVM has no type for is held in an integer of its width.
fn float_fits(float: Type, scalar: Type) -> Result<()> {
    let fits = if scalar.is_integer() {
        scalar.bit_width() == float.bit_width()
    } else {
        !scalar.is_float() || scalar == float
    };
    ensure!(fits, "cannot hold a value of {float} in {scalar}");
    Ok(())
}

fn elements_fit(elements: ElementsAttribute, ty: Type) -> Result<()> {
    let ((scalar, count, is_scalable), found) = (flatten(ty), elements.ty().element_type());
    if is_scalable {
        ensure!(elements.is_splat(), "can only fill a scalable vector with one value");
        return Ok(());
    }
    ensure!(ty.is_vector() || ty.is::<LlvmArrayType>(), "needs a vector or an array for its elements");
    ensure!(elements.ty().element_count() == Some(count), "needs {count} elements for {ty}");
    ensure!(!found.is_integer() || scalar.is_integer(), "cannot hold integers in {ty}");
    if found.is_float() { float_fits(found, scalar) } else { Ok(()) }
}

/// Arrays of structures, in which `#llvm.zero` or `#llvm.undef` may stand for any part.
fn structures_fit(value: Attribute, ty: Type) -> Result<()> {
    let Some(parts) = value.cast::<ArrayAttribute>() else { bail!("needs an array of values for {ty}, not {value}") };
    let Some(array) = ty.cast::<LlvmArrayType>() else {
        let count = ty.cast().and_then(StructType::fields).map_or(0, |fields| fields.len());
        ensure!(parts.len() == count, "needs {count} values for {ty}");
        return Ok(());
    };
    let element = array.element_type();
    ensure!(parts.len() as i64 == array.length(), "needs {} values for {ty}", array.length());
    ensure!(crate::constraints::AGGREGATE.accepts(element), "takes `dense<..>`, not a list, for an array of {element}");
    let mut given = parts.iter().filter(|part| !part.is::<ZeroValueAttribute>() && !part.is::<UndefValueAttribute>());
    given.try_for_each(|part| structures_fit(part, element))
}

pub(crate) fn constant(constant: ConstantOperation, ir: &Arena) -> Result<()> {
    let (value, ty) = (constant.value(ir), constant.res(ir).ty(ir));
    if let Some(string) = value.cast() {
        return string_fits(string, ty);
    }
    if let Some(structure) = ty.cast::<StructType>() {
        structures_fit(value, ty)?;
        for (part, field) in
            value.cast::<ArrayAttribute>().into_iter().flatten().zip(structure.fields().into_iter().flatten())
        {
            ensure!(
                field.is_integer_or_float() && part.ty() == Some(field),
                "needs a number of each field's type, not {part}"
            );
        }
        return Ok(());
    }
    ensure!(!ty.is::<TargetExtensionType>(), "cannot give a value of a target's own type");
    if let Some(float) = value.cast::<FloatAttribute>() {
        float_fits(float.ty(), ty)
    } else if let Some(elements) = value.cast() {
        elements_fit(elements, ty)
    } else if value.is::<ArrayAttribute>() && ty.is::<LlvmArrayType>() {
        structures_fit(value, ty)
    } else {
        ensure!(value.is_integer() && ty.is_integer(), "cannot give {value} as {ty}");
        Ok(())
    }
}

pub(crate) fn zero(zero: ZeroOperation, ir: &Arena) -> Result<()> {
    let ty = zero.res(ir).ty(ir);
    ensure!(ty.cast().is_none_or(TargetExtensionType::can_be_global), "has no zero of {ty} to give");
    Ok(())
}
