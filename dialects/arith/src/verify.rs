//! What the declarations cannot say.

use std::cmp::Ordering;

use marlstone_ir::{
    Arena, ElementsAttribute, FloatAttribute, IntegerAttribute, Operation, Result, Type, VectorType, ensure,
};

use crate::{ConstantOperation, SelectOperation};

pub(crate) fn constant(constant: ConstantOperation, ir: &Arena) -> Result<()> {
    let (value, ty) = (constant.value(ir), constant.result(ir).ty(ir));
    ensure!(!ty.is_integer() || ty.is_signless_integer(), "needs a signless integer type, not {ty}");
    ensure!(
        value.is::<IntegerAttribute>() || value.is::<FloatAttribute>() || value.is_elements(),
        "needs an integer, a float or elements as its value"
    );
    if ty.cast::<VectorType>().is_some_and(VectorType::is_scalable) {
        let is_splat = value.is_dense_elements() && value.cast().is_some_and(ElementsAttribute::is_splat);
        ensure!(is_splat, "needs one value for all the elements of a scalable vector");
    }
    Ok(())
}

pub(crate) fn select(select: SelectOperation, ir: &Arena) -> Result<()> {
    let (condition, result) = (select.condition(ir).ty(ir), select.result(ir).ty(ir));
    let is_mask =
        || (result.is_vector() || result.is_tensor()) && condition == result.with_element_type(Type::i1(ir.context()));
    ensure!(condition.is_bool() || is_mask(), "needs i1 or a mask in the shape of {result}, not {condition}");
    Ok(())
}

/// The element types before and after a cast, which must leave a tensor's shape exactly as it is.
fn converted_elements<'c>(cast: Operation, ir: &Arena<'c>) -> Result<(Type<'c>, Type<'c>)> {
    let (from, to) = (cast.operands(ir)[0].ty(ir), cast.results(ir)[0].ty(ir));
    let tensor_shape = |ty: Type<'c>| ty.shape().filter(|_| ty.is_tensor()).unwrap_or_default();
    ensure!(tensor_shape(from) == tensor_shape(to), "cannot change the shape from {from} to {to}");
    Ok((from.element_type_or_self(), to.element_type_or_self()))
}

fn width_change(cast: Operation, ir: &Arena, expected: Ordering, comparison: &str) -> Result<()> {
    let (from, to) = converted_elements(cast, ir)?;
    ensure!(to.bit_width().cmp(&from.bit_width()) == expected, "needs a result {comparison} {from}, not {to}");
    Ok(())
}

pub(crate) fn conversion(cast: Operation, ir: &Arena) -> Result<()> {
    converted_elements(cast, ir).map(drop)
}

pub(crate) fn widening(cast: Operation, ir: &Arena) -> Result<()> {
    width_change(cast, ir, Ordering::Greater, "wider than")
}

pub(crate) fn narrowing(cast: Operation, ir: &Arena) -> Result<()> {
    width_change(cast, ir, Ordering::Less, "narrower than")
}

pub(crate) fn bitcast(cast: Operation, ir: &Arena) -> Result<()> {
    width_change(cast, ir, Ordering::Equal, "as wide as")
}

pub(crate) fn index_cast(cast: Operation, ir: &Arena) -> Result<()> {
    let (from, to) = converted_elements(cast, ir)?;
    ensure!(from.is_index() != to.is_index(), "needs index on exactly one side, but casts {from} to {to}");
    Ok(())
}
