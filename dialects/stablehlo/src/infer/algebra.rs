//! The results of factorisations, transforms and normalisation.

use marlstone_ir::{
    Arena, ComplexType, DYNAMIC, OperationState, Result, Type, ensure,
    kinds::{Bool, I64, I64Array},
};
use marlstone_support::extent;

use super::{Inferred, attribute, operand, operand_types, part_of, same_elements};
use crate::{
    FftType, Transposition,
    constraints::COMPLEX_PART,
    shapes::{dimensions_of, most_specific, one_dimension, sizes_of, tensor},
};

/// The sizes of the batch, and the side of the matrices.
fn square_matrices(ty: Type<'_>) -> Result<(&[i64], i64)> {
    match *sizes_of(ty) {
        [ref batch @ .., rows, columns] if extent::are_compatible(rows, columns) => Ok((batch, rows.max(columns))),
        _ => marlstone_ir::bail!("needs square matrices, not {ty}"),
    }
}

pub(crate) fn cholesky<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    square_matrices(ty)?;
    Ok(vec![ty])
}

pub(crate) fn triangular_solve<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let a = operand(state, 0, ir)?;
    let b = operand(state, 1, ir)?;
    same_elements(a, b)?;
    let (batch, side) = square_matrices(a)?;
    let sizes = sizes_of(b);
    ensure!(sizes.len() == batch.len() + 2, "needs {a} and {b} to have the same rank");
    let shared = sizes[batch.len() + usize::from(!attribute::<Bool>(state, "left_side")?)];
    let fits =
        extent::are_compatible(side, shared) && batch.iter().zip(sizes).all(|(&a, &b)| extent::are_compatible(a, b));
    ensure!(fits, "cannot solve for {b} with {a}");
    ensure!(attribute::<Transposition>(state, "transpose_a")? != Transposition::Invalid, "needs a valid transpose_a");
    Ok(vec![b])
}

pub(crate) fn fft<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    let kind = attribute::<FftType>(state, "fft_type")?;
    let lengths = attribute::<I64Array>(state, "fft_length")?;
    let mut dimensions = dimensions_of(ty);
    ensure!((1..=3).contains(&lengths.len()), "transforms 1 to 3 dimensions, not {}", lengths.len());
    ensure!(lengths.len() <= dimensions.len(), "cannot transform {} dimensions of {ty}", lengths.len());
    ensure!(lengths.iter().all(|&length| length >= 0), "cannot have a negative length");
    let element = ty.element_type_or_self();
    let fits = if kind == FftType::FromReal { COMPLEX_PART.accepts(element) } else { element.is::<ComplexType>() };
    ensure!(fits, "cannot take the {kind} of {ty}");

    // A real signal's spectrum is symmetric, so only the first half of its last dimension is kept.
    let last = lengths[lengths.len() - 1];
    let half = if last == 0 { 0 } else { last / 2 + 1 };
    let (taken, given, element) = match kind {
        FftType::Forward | FftType::Inverse => return Ok(vec![ty]),
        FftType::FromReal => (last, half, ComplexType::new(element).into()),
        FftType::ToReal => (half, last, part_of(element)),
    };
    let expected = lengths[..lengths.len() - 1].iter().copied().chain([taken]);
    let transformed = &sizes_of(ty)[dimensions.len() - lengths.len()..];
    ensure!(
        expected.zip(transformed).all(|(one, &other)| extent::are_compatible(one, other)),
        "has lengths that do not fit {ty}"
    );
    dimensions.pop();
    dimensions.push(given.into());
    Ok(vec![tensor(dimensions, element)?])
}

/// The type of the operand, and that of a number for each feature.
fn normalised<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<[Type<'c>; 2]> {
    let ty = operand(state, 0, ir)?;
    let types = operand_types(state, ir)?;
    let is_whole = |position: usize| position == 0 || state.definition().operands[position].name == "grad_output";
    let pick = |wanted: bool| -> Vec<Type> {
        (0..types.len()).filter(|&it| is_whole(it) == wanted).map(|it| types[it]).collect()
    };
    types.iter().try_for_each(|&other| same_elements(ty, other))?;
    most_specific(&pick(true))?;
    let features = sizes_of(most_specific(&pick(false))?).first().copied().unwrap_or(DYNAMIC);
    let feature = dimensions_of(ty)
        [one_dimension("feature_index", attribute::<I64>(state, "feature_index")?, sizes_of(ty).len())?];
    ensure!(extent::are_compatible(feature.size, features), "has {features} numbers for {} features", feature.size);
    Ok([ty, tensor([feature], ty.element_type_or_self())?])
}

pub(crate) fn batch_norm_inference<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let [whole, _] = normalised(state, ir)?;
    Ok(vec![whole])
}

pub(crate) fn batch_norm_with_features<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let [whole, features] = normalised(state, ir)?;
    Ok(vec![whole, features, features])
}
