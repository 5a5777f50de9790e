//! Matrices that the threads of a subgroup hold together.

use marlstone_parser::prelude::*;

use crate::{attributes::*, types::*, verify};

operations! {
    group gpu_matrix_operations;

    /// `A * B + C`.
    op SubgroupMmaCompute = "gpu.subgroup_mma_compute" {
        operands { op_a: FACTOR, op_b: FACTOR, op_c: ACCUMULATOR }
        flags { a_transpose, b_transpose }
        inferred results { res: MATRIX }
        traits { Pure }
        rules { same_type(&["op_c", "res"]) }
        syntax: format("$op_a`,` $op_b`,` $op_c attr-dict `:` type($op_a)`,` type($op_b) `->` type($res)"),
        verify: verify::subgroup_mma_compute,
    }

    /// A matrix with one value throughout.
    ///
    /// ```
    /// use marlstone_gpu::{DIALECT, MmaMatrixType, SubgroupMmaConstantMatrixOperation};
    /// use marlstone_ir::{Arena, Context, Location, Type};
    ///
    /// let context = Context::new();
    /// context.register(&DIALECT);
    /// let (mut ir, location) = (Arena::new(&context), Location::unknown(&context));
    /// let value = ir.create_block().add_argument(&mut ir, Type::f16(&context), location);
    /// let ty = MmaMatrixType::new(&context, &[16, 8], Type::f16(&context), "AOp");
    /// assert_eq!(ty.to_string(), r#"!gpu.mma_matrix<16x8xf16, "AOp">"#);
    ///
    /// let matrix = SubgroupMmaConstantMatrixOperation::builder(location).res(ty).value(value).build(&mut ir);
    /// assert_eq!((matrix.value(&ir), matrix.res(&ir).ty(&ir)), (value, *ty));
    /// ```
    op SubgroupMmaConstantMatrix = "gpu.subgroup_mma_constant_matrix" {
        operands { value: one_of(&[SI8, UI8, I32, F16, F32]) }
        results { res: MATRIX }
        traits { Pure }
        rules { derived("value", "res", matrix_element) }
        syntax: format("$value attr-dict `:` type($res)"),
    }

    /// Applies a scalar operation to each element.
    op SubgroupMmaElementwise = "gpu.subgroup_mma_elementwise" {
        operands { args*: MATRIX }
        attributes { op_type as "opType": MmaElementwise }
        results { res: MATRIX }
        traits { Pure }
        syntax: format("$op_type $args attr-dict `:` functional-type($args, $res)"),
    }

    /// One of the elements that this thread holds.
    op SubgroupMmaExtractThreadLocal = "gpu.subgroup_mma_extract_thread_local" {
        operands { matrix: MATRIX, indices*: INDEX }
        inferred results { res: NUMBER }
        traits { Pure }
        rules { derived("res", "matrix", matrix_element) }
        syntax: format("$matrix`[`$indices`]` attr-dict `:` type($matrix) `->` type($res)"),
    }

    /// Replaces one of the elements that this thread holds.
    op SubgroupMmaInsertThreadLocal = "gpu.subgroup_mma_insert_thread_local" {
        operands { value: NUMBER, matrix: MATRIX, indices*: INDEX }
        results { res: MATRIX }
        traits { Pure }
        rules { derived("value", "matrix", matrix_element) }
        syntax: format("$value`,` $matrix`[`$indices`]` attr-dict `:` type($value)`,` type($matrix) `->` type($res)"),
    }

    /// Reads a matrix whose rows start `leadDimension` elements apart.
    op SubgroupMmaLoadMatrix = "gpu.subgroup_mma_load_matrix" {
        operands { src_memref: MATRIX_MEMREF, indices*: INDEX }
        attributes { lead_dimension as "leadDimension": Index }
        flags { transpose }
        results { res: MATRIX }
        implements { Effects(&[Effect::read("src_memref")]) }
        syntax: format("$src_memref`[`$indices`]` attr-dict `:` type($src_memref) `->` type($res)"),
        verify: verify::subgroup_mma_load_matrix,
    }

    /// Writes a matrix whose rows start `leadDimension` elements apart.
    op SubgroupMmaStoreMatrix = "gpu.subgroup_mma_store_matrix" {
        operands { src: MATRIX, dst_memref: MATRIX_MEMREF, indices*: INDEX }
        attributes { lead_dimension as "leadDimension": Index }
        flags { transpose }
        implements { Effects(&[Effect::write("dst_memref")]) }
        syntax: format("$src`,` $dst_memref`[`$indices`]` attr-dict `:` type($src)`,` type($dst_memref)"),
        verify: verify::subgroup_mma_store_matrix,
    }
}
