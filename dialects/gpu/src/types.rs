//! The dialect's types, and the sets of types that its operations take.

use marlstone_ir::{DYNAMIC, DenseArrayAttribute, IntegerType, Result, Type, display::Printer, ensure};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token, prelude::*};

types! {
    /// Becomes ready when the operation that gave it is done.
    type AsyncToken = "gpu.async.token" {}

    /// A dense vector or matrix, as the sparse library knows it.
    type DenseTensorHandle = "gpu.sparse.dntensor_handle" {}

    /// A sparse matrix, as the sparse library knows it.
    type SparseMatrixHandle = "gpu.sparse.spmat_handle" {}

    /// The state of a product of two sparse matrices.
    type SpGemmHandle = "gpu.sparse.spgemmop_handle" {}

    /// A matrix that the threads of a subgroup hold together. `operand` is its place in `A * B + C`: `"AOp"`, `"BOp"`
    /// or `"COp"`.
    type MmaMatrix = "gpu.mma_matrix" {
        parameters { shape: I64Array, element_type: AnyType, operand: Str }
        syntax: custom(parse_matrix, print_matrix),
        verify: verify_matrix,
    }
}

fn parse_matrix<'c>(parser: &mut Parser<'_, 'c>) -> Result<MmaMatrixType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let shape = DenseArrayAttribute::i64s(parser.context(), &parser.parse_dimension_list()?);
        let element = parser.parse_type()?;
        parser.expect(Token::Comma)?;
        let operand = parser.parse_value::<Str>()?;
        Ok(MmaMatrixType::new(parser.context(), shape.as_i64s().unwrap_or_default(), element, operand))
    })
}

fn print_matrix<'c>(printer: &mut Printer<'c>, matrix: MmaMatrixType<'c>) {
    printer.text("<");
    matrix.shape().iter().for_each(|size| printer.display(format_args!("{size}x")));
    printer.display(format_args!("{}, \"{}\">", matrix.element_type(), matrix.operand()));
}

fn verify_matrix(matrix: MmaMatrixType) -> Result<()> {
    ensure!(matches!(matrix.operand(), "AOp" | "BOp" | "COp"), r#"a matrix is an "AOp", a "BOp" or a "COp""#);
    ensure!(matrix.shape().len() == 2 && !matrix.shape().contains(&DYNAMIC), "a matrix has two static sizes");
    ensure!(MATRIX_ELEMENT.accepts(matrix.element_type()), "a matrix holds {MATRIX_ELEMENT}");
    Ok(())
}

pub(crate) fn matrix_element(ty: Type<'_>) -> Option<Type<'_>> {
    ty.cast::<MmaMatrixType>().map(MmaMatrixType::element_type)
}

pub(crate) const TOKEN: TypeConstraint = exactly("!gpu.async.token", |context| *AsyncTokenType::new(context));
pub(crate) const DENSE: TypeConstraint = exactly("a dense handle", |context| *DenseTensorHandleType::new(context));
pub(crate) const SPARSE: TypeConstraint = exactly("a sparse handle", |context| *SparseMatrixHandleType::new(context));
pub(crate) const SPGEMM: TypeConstraint = exactly("a product's handle", |context| *SpGemmHandleType::new(context));

pub(crate) const SIZE: TypeConstraint = one_of(&[INDEX, I32, I64]);
pub(crate) const NUMBER: TypeConstraint = one_of(&[ANY_INTEGER, ANY_FLOAT]);
const FIXED_VECTOR: TypeConstraint = satisfying("a fixed vector", |ty| ty.is_vector() && !ty.is_scalable_vector());
pub(crate) const NUMBERS: TypeConstraint = one_of(&[NUMBER, all_of(&[containing(&FIXED_VECTOR, &NUMBER), rank(1, 1)])]);

pub(crate) const SI8: TypeConstraint = exactly("si8", |context| *IntegerType::signed(context, 8));
pub(crate) const UI8: TypeConstraint = exactly("ui8", |context| *IntegerType::unsigned(context, 8));
const MATRIX_ELEMENT: TypeConstraint = one_of(&[SI8, UI8, I32, F16, F32, F64]);
const STORED_ELEMENT: TypeConstraint = one_of(&[I8, I32, F16, F32, F64]);
pub(crate) const MATRIX: TypeConstraint = satisfying("a !gpu.mma_matrix", |ty| ty.is::<MmaMatrixType>());
pub(crate) const FACTOR: TypeConstraint =
    satisfying("a !gpu.mma_matrix of bytes or floats", |ty| matrix_element(ty).is_some_and(|it| !I32.accepts(it)));
pub(crate) const ACCUMULATOR: TypeConstraint =
    satisfying("a !gpu.mma_matrix of 16 bits or more", |ty| matrix_element(ty).and_then(Type::bit_width) >= Some(16));
pub(crate) const MATRIX_MEMREF: TypeConstraint =
    memref_of(&one_of(&[STORED_ELEMENT, all_of(&[vector_of(&STORED_ELEMENT), rank(1, 1)])]));
