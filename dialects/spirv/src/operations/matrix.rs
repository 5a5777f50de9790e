//! Matrices, both those of one invocation and cooperative ones.

use marlstone_parser::prelude::*;
use marlstone_support::Alignment32;

use crate::{CooperativeMatrixOperand, constraints::*, enumerations::*, verify};

operations! {
    group spirv_matrix_operations;

    /// How many components of a cooperative matrix each invocation holds.
    op KHRCooperativeMatrixLength = "spirv.KHR.CooperativeMatrixLength" {
        attributes { cooperative_matrix_type: CooperativeMatrixOperand }
        inferred results { result: I32 }
        traits { Pure }
        syntax: format("attr-dict `:` $cooperative_matrix_type"),
    }

    /// Reads a cooperative matrix whose rows or columns are `stride` apart.
    op KHRCooperativeMatrixLoad = "spirv.KHR.CooperativeMatrixLoad" {
        operands { pointer: POINTER, stride: INTEGER }
        attributes { matrix_layout: CooperativeMatrixLayout, memory_operand?: MemoryAccess, alignment?: Alignment32 }
        results { result: COOPERATIVE_MATRIX }
        syntax: format(
            "$pointer `,` $stride `,` $matrix_layout (`,` $memory_operand^)? (`,` $alignment^)? attr-dict `:` \
             type(operands) `->` type($result)"
        ),
        verify: verify::cooperative_load,
    }

    /// Writes a cooperative matrix with its rows or columns `stride` apart.
    op KHRCooperativeMatrixStore = "spirv.KHR.CooperativeMatrixStore" {
        operands { pointer: POINTER, object: COOPERATIVE_MATRIX, stride: INTEGER }
        attributes { matrix_layout: CooperativeMatrixLayout, memory_operand?: MemoryAccess, alignment?: Alignment32 }
        syntax: format(
            "$pointer `,` $object `,` $stride `,` $matrix_layout (`,` $memory_operand^)? (`,` $alignment^)? attr-dict \
             `:` type(operands)"
        ),
        verify: verify::cooperative_store,
    }

    /// The matrix product of `a` and `b`, plus `c`.
    op KHRCooperativeMatrixMulAdd = "spirv.KHR.CooperativeMatrixMulAdd" {
        operands { a: COOPERATIVE_MATRIX, b: COOPERATIVE_MATRIX, c: COOPERATIVE_MATRIX }
        attributes { matrix_operands?: CooperativeMatrixOperands }
        inferred results { result: COOPERATIVE_MATRIX }
        traits { Pure }
        rules { same_type(&["c", "result"]) }
        syntax: format("$a `,` $b `,` $c (`,` $matrix_operands^)? attr-dict `:` type($a) `,` type($b) `->` type($c)"),
        verify: verify::cooperative_product,
    }

    /// The product of two matrices.
    op MatrixTimesMatrix = "spirv.MatrixTimesMatrix" {
        operands { leftmatrix: MATRIX, rightmatrix: MATRIX }
        results { result: MATRIX }
        traits { Pure }
        syntax: format("operands attr-dict `:` type($leftmatrix) `,` type($rightmatrix) `->` type($result)"),
        verify: verify::matrix_times_matrix,
    }

    /// Multiplies each entry by one float.
    op MatrixTimesScalar = "spirv.MatrixTimesScalar" {
        operands { matrix: one_of(&[MATRIX, COOPERATIVE_FLOATS]), scalar: FLOAT }
        inferred results { result: one_of(&[MATRIX, COOPERATIVE_FLOATS]) }
        traits { Pure }
        rules { same_type(&["matrix", "result"]), derived("scalar", "matrix", component_type) }
        syntax: format("operands attr-dict `:` type($matrix) `,` type($scalar)"),
    }

    /// The product of a matrix and a column.
    op MatrixTimesVector = "spirv.MatrixTimesVector" {
        operands { matrix: FLOAT_MATRIX, vector: FLOAT_VECTOR }
        results { result: FLOAT_VECTOR }
        traits { Pure }
        rules { same_element_type(&["vector", "result"]) }
        syntax: format("operands attr-dict `:` type($matrix) `,` type($vector) `->` type($result)"),
        verify: verify::matrix_times_vector,
    }

    /// Swaps rows and columns.
    op Transpose = "spirv.Transpose" {
        operands { matrix: MATRIX }
        results { result: MATRIX }
        traits { Pure }
        syntax: format("operands attr-dict `:` type($matrix) `->` type($result)"),
        verify: verify::transpose,
    }

    /// The product of a row and a matrix.
    op VectorTimesMatrix = "spirv.VectorTimesMatrix" {
        operands { vector: FLOAT_VECTOR, matrix: FLOAT_MATRIX }
        results { result: FLOAT_VECTOR }
        traits { Pure }
        rules { same_element_type(&["vector", "result"]) }
        syntax: format("operands attr-dict `:` type($vector) `,` type($matrix) `->` type($result)"),
        verify: verify::vector_times_matrix,
    }
}
