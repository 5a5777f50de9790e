//! What operations on quantized numbers must satisfy.

use marlstone_ir::{Arena, Operation, Result, Value, bail, ensure};
use marlstone_quant::UniformQuantizedType;

use super::results_fit;
use crate::{
    AddOperation, TransposeOperation, UniformQuantizeOperation,
    infer::common_type,
    shapes::{element_count, most_specific, sizes_of},
};

pub(super) fn quantized<'c>(value: Value, ir: &Arena<'c>) -> Option<UniformQuantizedType<'c>> {
    value.ty(ir).element_type_or_self().cast()
}

fn same_storage(one: UniformQuantizedType, other: UniformQuantizedType) -> bool {
    one.storage() == other.storage() && one.is_signed() == other.is_signed()
}

pub(crate) fn add(add: AddOperation, ir: &Arena) -> Result<()> {
    let values = [add.lhs(ir), add.rhs(ir), add.result(ir)];
    let types = values.map(|value| value.ty(ir));
    let [Some(lhs), Some(rhs), Some(result)] = values.map(|value| quantized(value, ir)) else {
        return results_fit(*add, &[common_type(&types[..2])?], ir);
    };
    most_specific(&types)?;
    for operand in [lhs, rhs] {
        let is_alike = same_storage(operand, result) && operand.expressed() == result.expressed();
        ensure!(is_alike, "needs its operands and its result to have the same storage and expressed types");
        ensure!(
            operand.axis().is_none_or(|axis| result.axis() == Some(axis)),
            "needs its result quantized along its operands' axis"
        );
    }
    ensure!(
        result.axis().is_none() || lhs.axis().or(rhs.axis()).is_some(),
        "has a result quantized per axis, but no such operand"
    );
    Ok(())
}

pub(crate) fn quantize(quantize: UniformQuantizeOperation, ir: &Arena) -> Result<()> {
    let operand = quantize.operand(ir);
    let source = quantized(operand, ir).map_or(operand.ty(ir).element_type_or_self(), UniformQuantizedType::expressed);
    let is_expressed = quantized(quantize.result(ir), ir).is_some_and(|result| result.expressed() == source);
    ensure!(is_expressed, "needs its result to stand for {source}");
    Ok(())
}

/// The quantized types of an operation that only moves elements, if they are per axis. Per tensor they must be equal.
fn moved_per_axis<'c>(operation: Operation, ir: &Arena<'c>) -> Result<Option<[(UniformQuantizedType<'c>, usize); 2]>> {
    let values = [operation.operands(ir)[0], operation.results(ir)[0]];
    let [Some(from), Some(to)] = values.map(|value| quantized(value, ir)) else { return Ok(None) };
    let (Some(old_axis), Some(new_axis)) = (from.axis(), to.axis()) else {
        same_parameters(from, to)?;
        return Ok(None);
    };
    for (value, axis) in values.into_iter().zip([old_axis, new_axis]) {
        ensure!(
            (axis as usize) < sizes_of(value.ty(ir)).len(),
            "is quantized along axis {axis}, which {} lacks",
            value.ty(ir)
        );
    }
    Ok(Some([(from, old_axis as usize), (to, new_axis as usize)]))
}

fn same_parameters(from: UniformQuantizedType, to: UniformQuantizedType) -> Result<()> {
    ensure!(
        from.scales() == to.scales() && from.zero_points() == to.zero_points(),
        "cannot change scales or zero points"
    );
    Ok(())
}

pub(crate) fn transpose(transpose: TransposeOperation, ir: &Arena) -> Result<()> {
    let Some([(from, old_axis), (to, new_axis)]) = moved_per_axis(*transpose, ir)? else { return Ok(()) };
    same_parameters(from, to)?;
    ensure!(
        transpose.permutation(ir).get(new_axis) == Some(&(old_axis as i64)),
        "needs the quantized axis to move with its dimension"
    );
    Ok(())
}

pub(super) fn broadcast(operation: Operation, places: &[usize], ir: &Arena) -> Result<()> {
    let Some([(from, old_axis), (to, new_axis)]) = moved_per_axis(operation, ir)? else { return Ok(()) };
    ensure!(places[old_axis] == new_axis, "needs the quantized axis to move with its dimension");
    if sizes_of(operation.operands(ir)[0].ty(ir))[old_axis] != 1 {
        return Ok(());
    }
    let repeats = to.scales().iter().all(|scale| from.scales().first() == Some(scale))
        && to.zero_points().iter().all(|zero| from.zero_points().first() == Some(zero));
    ensure!(repeats, "needs each scale and zero point of its result to be its operand's");
    Ok(())
}

pub(super) fn reshape(operation: Operation, ir: &Arena) -> Result<()> {
    let Some([(from, old_axis), (to, new_axis)]) = moved_per_axis(operation, ir)? else { return Ok(()) };
    same_parameters(from, to)?;
    let old = sizes_of(operation.operands(ir)[0].ty(ir));
    let new = sizes_of(operation.results(ir)[0].ty(ir));
    let agree =
        |old: &[i64], new: &[i64]| element_count(old).zip(element_count(new)).is_none_or(|(old, new)| old == new);
    let keeps_axis =
        agree(&old[old_axis..=old_axis], &new[new_axis..=new_axis]) && agree(&old[..old_axis], &new[..new_axis]);
    ensure!(keeps_axis, "needs to keep the quantized axis as it is");
    Ok(())
}

/// For a dot product or a convolution. The right operand alone may be quantized, as weights are.
pub(super) fn product(operation: Operation, ir: &Arena) -> Result<()> {
    let values = [operation.operands(ir)[0], operation.operands(ir)[1], operation.results(ir)[0]];
    match values.map(|value| quantized(value, ir)) {
        [None, None, None] => {}
        [None, Some(rhs), None] => {
            let is_expressed = |value: Value| value.ty(ir).element_type_or_self() == rhs.expressed();
            ensure!(
                is_expressed(values[0]) && is_expressed(values[2]),
                "needs its left operand and its result to hold {}",
                rhs.expressed()
            );
        }
        [Some(lhs), Some(rhs), Some(result)] => {
            ensure!(same_storage(lhs, rhs), "needs its operands to have the same storage type");
            ensure!(
                lhs.expressed() == rhs.expressed() && lhs.expressed() == result.expressed(),
                "needs one expressed type throughout"
            );
            ensure!(
                rhs.axis().is_some() || result.axis().is_none(),
                "has a result quantized per axis, unlike its right operand"
            );
        }
        _ => bail!("needs its right operand quantized, and then both or neither of its left operand and its result"),
    }
    Ok(())
}
