//! Arithmetic, conversions and matrices.

use marlstone_ir::{Arena, Operation, Result, Type, ensure};

use super::{input_and_output, type_as};
use crate::{constraints::*, *};

/// The bits in a scalar or a whole vector.
fn total_width(ty: Type) -> i64 {
    component_count(ty) * i64::from(scalar_of(ty).bit_width().unwrap_or_default())
}

pub(crate) fn extended(operation: Operation, ir: &Arena) -> Result<()> {
    let (half, pair) = input_and_output(operation, ir);
    let is_pair = part_count(pair) == Some(2) && (0..2).all(|index| part_type(pair, index) == Some(half));
    ensure!(is_pair, "gives a structure of two {half}, not {pair}");
    ensure!(operation.operand_types(ir).all(|ty| ty == half), "needs operands of one type");
    Ok(())
}

pub(crate) fn integer_dot(dot: Operation, ir: &Arena) -> Result<()> {
    let (factor, result) = input_and_output(dot, ir);
    let is_packed = dot.attribute(ir, "format").is_some();
    ensure!(is_packed != factor.is_vector(), "has a packed format exactly when its factors are scalars");
    ensure!(!is_packed || WORD.accepts(factor), "packs four bytes in 32 bits, not in {factor}");
    ensure!(total_width(factor) <= total_width(result), "needs a result with as many bits as {factor}");
    Ok(())
}

pub(crate) fn select(select: Operation, ir: &Arena) -> Result<()> {
    let (condition, result) = input_and_output(select, ir);
    let fits = !condition.is_vector() || component_count(condition) == component_count(result);
    ensure!(fits, "cannot select {result} by {condition}");
    Ok(())
}

pub(crate) fn frexp(frexp: Operation, ir: &Arena) -> Result<()> {
    let (float, pair) = input_and_output(frexp, ir);
    let is_exponent =
        |ty: Type| WORD.accepts(ty.element_type_or_self()) && component_count(ty) == component_count(float);
    let fits = part_type(pair, 0) == Some(float) && part_type(pair, 1).is_some_and(is_exponent);
    ensure!(
        fits && part_count(pair) == Some(2),
        "gives a structure of {float} and as many 32-bit integers, not {pair}"
    );
    Ok(())
}

pub(crate) fn ldexp(ldexp: GLLdexpOperation, ir: &Arena) -> Result<()> {
    let (float, exponent) = (ldexp.x(ir).ty(ir), ldexp.exp(ir).ty(ir));
    ensure!(component_count(float) == component_count(exponent), "needs one exponent for each component of {float}");
    Ok(())
}

pub(crate) fn bitcast(cast: Operation, ir: &Arena) -> Result<()> {
    let (source, target) = input_and_output(cast, ir);
    ensure!(source != target, "must change the type");
    ensure!(POINTER.accepts(source) == POINTER.accepts(target), "casts pointers only to and from pointers");
    ensure!(total_width(source) == total_width(target), "needs {source} and {target} to have as many bits");
    Ok(())
}

pub(crate) fn resize(cast: Operation, ir: &Arena) -> Result<()> {
    let (source, target) = input_and_output(cast, ir);
    ensure!(scalar_of(source).bit_width() != scalar_of(target).bit_width(), "must change the width");
    Ok(())
}

pub(crate) fn matrix_times_matrix(product: MatrixTimesMatrixOperation, ir: &Arena) -> Result<()> {
    let left: MatrixType = type_as(product.leftmatrix(ir), ir)?;
    let right: MatrixType = type_as(product.rightmatrix(ir), ir)?;
    let result: MatrixType = type_as(product.result(ir), ir)?;
    ensure!(
        left.columns() == right.rows() && scalar_of(*left) == scalar_of(*right),
        "cannot multiply {left} by {right}"
    );
    let expected = MatrixType::new(ir.context(), right.columns(), left.column_type());
    ensure!(result == expected, "gives {expected}, not {result}");
    Ok(())
}

pub(crate) fn matrix_times_vector(product: MatrixTimesVectorOperation, ir: &Arena) -> Result<()> {
    let matrix: MatrixType = type_as(product.matrix(ir), ir)?;
    verify_vector(matrix, product.vector(ir).ty(ir), matrix.columns())?;
    verify_vector(matrix, product.result(ir).ty(ir), matrix.rows())
}

pub(crate) fn vector_times_matrix(product: VectorTimesMatrixOperation, ir: &Arena) -> Result<()> {
    let matrix: MatrixType = type_as(product.matrix(ir), ir)?;
    verify_vector(matrix, product.vector(ir).ty(ir), matrix.rows())?;
    verify_vector(matrix, product.result(ir).ty(ir), matrix.columns())
}

fn verify_vector<'c>(matrix: MatrixType<'c>, vector: Type<'c>, length: i64) -> Result<()> {
    let element = scalar_of(*matrix);
    let fits = component_count(vector) == length && scalar_of(vector) == element;
    ensure!(fits, "needs a vector of {length} {element} to go with {matrix}, not {vector}");
    Ok(())
}

pub(crate) fn transpose(transpose: TransposeOperation, ir: &Arena) -> Result<()> {
    let matrix: MatrixType = type_as(transpose.matrix(ir), ir)?;
    let result: MatrixType = type_as(transpose.result(ir), ir)?;
    let is_swapped = matrix.rows() == result.columns() && matrix.columns() == result.rows();
    ensure!(is_swapped && scalar_of(*matrix) == scalar_of(*result), "cannot transpose {matrix} to {result}");
    Ok(())
}

pub(crate) fn cooperative_product(product: KHRCooperativeMatrixMulAddOperation, ir: &Arena) -> Result<()> {
    use CooperativeMatrixUse::*;

    let a: CooperativeMatrixType = type_as(product.a(ir), ir)?;
    let b: CooperativeMatrixType = type_as(product.b(ir), ir)?;
    let c: CooperativeMatrixType = type_as(product.c(ir), ir)?;
    let uses = [a, b, c].map(CooperativeMatrixType::usage);
    ensure!(uses == [MatrixA, MatrixB, MatrixAcc], "takes a MatrixA, a MatrixB and a MatrixAcc");
    ensure!(a.scope() == b.scope() && a.scope() == c.scope(), "needs matrices of one scope");
    let fits = a.rows() == c.rows() && b.columns() == c.columns() && a.columns() == b.rows();
    ensure!(fits, "needs matrices of the sizes MxK, KxN and MxN");
    let are_integers = [a, b, c].iter().all(|matrix| matrix.element_type().is_integer());
    ensure!(are_integers || product.matrix_operands(ir).is_none(), "takes matrix operands only for integers");
    Ok(())
}
