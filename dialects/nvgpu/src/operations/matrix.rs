//! Matrix products by a warp or a group of four, and arithmetic.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, syntax::SHORT_TYPES, verify};

operations! {
    group nvgpu_matrix_operations;

    /// Loads the thread's share of several 8-row tiles from shared memory.
    op LdMatrix = "nvgpu.ldmatrix" {
        operands { src_memref: ANY_MEMREF, indices*: INDEX }
        attributes { transpose: Bool, num_tiles as "numTiles": I32 }
        results { res: SHAPED_VECTOR }
        rules { same_element_type(&["src_memref", "res"]) }
        implements { Effects(&[Effect::read("src_memref")]) }
        syntax: format("$src_memref`[` $indices `]` attr-dict `:` type($src_memref) `->` type($res)"),
        verify: verify::load_matrix,
    }

    /// `A * B + C` by a warp. Each vector has a row for each tile that the thread has a share of.
    op MmaSync = "nvgpu.mma.sync" {
        operands { matrix_a: SHAPED_VECTOR, matrix_b: SHAPED_VECTOR, matrix_c: SHAPED_VECTOR }
        attributes { mma_shape as "mmaShape": ArrayOf<I64> }
        flags { tf32_enabled as "tf32Enabled" }
        results { res: SHAPED_VECTOR }
        traits { Pure }
        rules { same_element_type(&["matrix_a", "matrix_b"]) }
        syntax: format(
            "`(` $matrix_a`,` $matrix_b`,` $matrix_c `)` attr-dict `:` `(` type($matrix_a) `,` type($matrix_b) `,` \
             type($matrix_c) `)` `->` type($res)"
        ),
        verify: verify::dense_product,
    }

    /// `A * B + C` by a warp, where `A` holds only the half of its elements that the metadata locates.
    op MmaSparseSync = "nvgpu.mma.sp.sync" {
        operands { matrix_a: SHAPED_VECTOR, matrix_b: SHAPED_VECTOR, matrix_c: SHAPED_VECTOR, sparse_metadata: V2I16 }
        attributes { mma_shape as "mmaShape": ArrayOf<I64>, sparsity_selector as "sparsitySelector": I32 = 0 }
        flags { tf32_enabled as "tf32Enabled" }
        results { res: SHAPED_VECTOR }
        traits { Pure }
        rules { same_element_type(&["matrix_a", "matrix_b"]) }
        syntax: format(
            "`(` $matrix_a`,` $matrix_b`,` $matrix_c `)` `metadata` `(` $sparse_metadata `)` attr-dict `:` `(` \
             type($matrix_a) `,` type($matrix_b) `,` type($matrix_c) `)` `->` type($res)"
        ),
        verify: verify::sparse_product,
    }

    /// Describes a matrix in shared memory as a factor for four warps.
    op WarpgroupGenerateDescriptor = "nvgpu.warpgroup.generate.descriptor" {
        operands { tensor: ANY_MEMREF, tensor_map: TENSOR_MAP }
        results { descriptor: MATRIX_DESCRIPTOR }
        implements { Effects(&[Effect::read("tensor")]) }
        syntax: format(
            "$tensor `,` $tensor_map attr-dict `:` type($tensor) `,` custom<TensorMap>(type($tensor_map)) `->` \
             custom<Descriptor>(type($descriptor))"
        ).with(SHORT_TYPES),
        verify: verify::generate_descriptor,
    }

    /// `A * B + C` by four warps.
    op WarpgroupMma = "nvgpu.warpgroup.mma" {
        operands { descriptor_a: MATRIX_DESCRIPTOR, descriptor_b: MATRIX_DESCRIPTOR, matrix_c: ACCUMULATOR }
        attributes { wait_group as "waitGroup"?: I64 = 1 }
        flags { transpose_a as "transposeA", transpose_b as "transposeB" }
        results { matrix_d: ACCUMULATOR }
        syntax: format(
            "$descriptor_a`,` $descriptor_b`,` $matrix_c attr-dict `:` custom<Descriptor>(type($descriptor_a)) `,` \
             custom<Descriptor>(type($descriptor_b)) `,` custom<Accumulator>(type($matrix_c)) `->` \
             custom<Accumulator>(type($matrix_d))"
        ).with(SHORT_TYPES),
        verify: verify::warpgroup_product,
    }

    /// Writes an accumulator to memory.
    op WarpgroupMmaStore = "nvgpu.warpgroup.mma.store" {
        operands { matrix_d: ACCUMULATOR, dst_memref: ANY_MEMREF }
        implements { Effects(&[Effect::write("dst_memref")]) }
        syntax: format(
            "$matrix_d `,` $dst_memref attr-dict `:` custom<Accumulator>(type($matrix_d)) `to` type($dst_memref)"
        ).with(SHORT_TYPES),
        verify: verify::store_accumulator,
    }

    /// An accumulator of zeros.
    op WarpgroupMmaInitAccumulator = "nvgpu.warpgroup.mma.init.accumulator" {
        results { matrix_c: ACCUMULATOR }
        syntax: format("attr-dict `->` custom<Accumulator>(type($matrix_c))").with(SHORT_TYPES),
        verify: verify::new_accumulator,
    }

    /// The reciprocal of each element.
    op Rcp = "nvgpu.rcp" {
        operands { input: F32_VECTOR }
        attributes { rounding: RcpRounding = RcpRounding::Approx }
        flags { ftz }
        inferred results { output: F32_VECTOR }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$input `{` `rounding` `=` $rounding (`,` `ftz` $ftz^)? `}` attr-dict `:` type($output)"),
        verify: verify::reciprocal,
    }
}
