//! The products of the device's sparse library.

use marlstone_parser::prelude::*;

use crate::{attributes::*, syntax::ASYNC, types::*};

operations! {
    group gpu_sparse_product_operations;

    /// Multiplies dense matrices, only where a sparse one stores an element.
    op SDDMM = "gpu.sddmm" {
        operands { async_dependencies*: TOKEN, dnmat_a: DENSE, dnmat_b: DENSE, spmat_c: SPARSE, buffer: ANY_MEMREF }
        attributes {
            mode_a as "modeA": TransposeMode = TransposeMode::NonTranspose,
            mode_b as "modeB": TransposeMode = TransposeMode::NonTranspose,
            compute_type as "computeType": AnyType,
        }
        results { async_token?: TOKEN }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $dnmat_a (`{` $mode_a^ `}`)? `,` $dnmat_b (`{` \
             $mode_b^ `}`)? `,` $spmat_c `,` $buffer attr-dict `:` type($buffer) `into` $compute_type"
        ).with(&[ASYNC]),
    }

    /// The scratch space that `gpu.sddmm` needs.
    op SDDMMBufferSize = "gpu.sddmm_buffer_size" {
        operands { async_dependencies*: TOKEN, dnmat_a: DENSE, dnmat_b: DENSE, spmat_c: SPARSE }
        attributes {
            mode_a as "modeA": TransposeMode = TransposeMode::NonTranspose,
            mode_b as "modeB": TransposeMode = TransposeMode::NonTranspose,
            compute_type as "computeType": AnyType,
        }
        results { buffer_sz: INDEX, async_token?: TOKEN }
        implements { ResultNames::each(&["bufferSz", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $dnmat_a (`{` $mode_a^ `}`)? `,` $dnmat_b (`{` \
             $mode_b^ `}`)? `,` $spmat_c attr-dict `into` $compute_type"
        ).with(&[ASYNC]),
    }

    /// Puts the computed product of two sparse matrices into a third.
    op SpGEMMCopy = "gpu.spgemm_copy" {
        operands { async_dependencies*: TOKEN, desc: SPGEMM, spmat_a: SPARSE, spmat_b: SPARSE, spmat_c: SPARSE }
        attributes {
            mode_a as "modeA": TransposeMode = TransposeMode::NonTranspose,
            mode_b as "modeB": TransposeMode = TransposeMode::NonTranspose,
            compute_type as "computeType": AnyType,
        }
        results { async_token?: TOKEN }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $spmat_a (`{` $mode_a^ `}`)? `,` $spmat_b (`{` \
             $mode_b^ `}`)? `,` $spmat_c `,` $desc attr-dict `:` $compute_type"
        ).with(&[ASYNC]),
    }

    /// Starts a product of two sparse matrices.
    op SpGEMMCreateDescr = "gpu.spgemm_create_descr" {
        operands { async_dependencies*: TOKEN }
        results { desc: SPGEMM, async_token?: TOKEN }
        implements { ResultNames::each(&["desc", "asyncToken"]) }
        syntax: format("custom<Async>(type($async_token), $async_dependencies) attr-dict").with(&[ASYNC]),
    }

    /// Releases the state of a product of two sparse matrices.
    op SpGEMMDestroyDescr = "gpu.spgemm_destroy_descr" {
        operands { async_dependencies*: TOKEN, desc: SPGEMM }
        results { async_token?: TOKEN }
        syntax: format("custom<Async>(type($async_token), $async_dependencies) $desc attr-dict").with(&[ASYNC]),
    }

    /// Runs a step of a product of two sparse matrices, or asks what scratch space it needs.
    op SpGEMMWorkEstimationOrCompute = "gpu.spgemm_work_estimation_or_compute" {
        operands {
            async_dependencies*: TOKEN,
            desc: SPGEMM,
            spmat_a: SPARSE,
            spmat_b: SPARSE,
            spmat_c: SPARSE,
            buffer_sz: INDEX,
            buffer: ANY_MEMREF,
        }
        attributes {
            mode_a as "modeA": TransposeMode = TransposeMode::NonTranspose,
            mode_b as "modeB": TransposeMode = TransposeMode::NonTranspose,
            compute_type as "computeType": AnyType,
            kind: SpGemmPhase,
        }
        results { buffer_sz_new: INDEX, async_token?: TOKEN }
        implements { ResultNames::each(&["bufferSzNew", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) `{` $kind `}` $spmat_a (`{` $mode_a^ `}`)? `,` \
             $spmat_b (`{` $mode_b^ `}`)? `,` $spmat_c `,` $desc `,` $buffer_sz `,` $buffer attr-dict `:` \
             $compute_type `into` type($buffer)"
        ).with(&[ASYNC]),
    }

    /// Multiplies a sparse matrix by a dense one.
    op SpMM = "gpu.spmm" {
        operands { async_dependencies*: TOKEN, spmat_a: SPARSE, dnmat_b: DENSE, dnmat_c: DENSE, buffers*: ANY_MEMREF }
        attributes {
            mode_a as "modeA": TransposeMode = TransposeMode::NonTranspose,
            mode_b as "modeB": TransposeMode = TransposeMode::NonTranspose,
            compute_type as "computeType": AnyType,
        }
        results { async_token?: TOKEN }
        traits { OperandSegments }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $spmat_a (`{` $mode_a^ `}`)? `,` $dnmat_b (`{` \
             $mode_b^ `}`)? `,` $dnmat_c `,` $buffers attr-dict `:` type($buffers) `into` $compute_type"
        ).with(&[ASYNC]),
    }

    /// The scratch space that `gpu.spmm` needs.
    op SpMMBufferSize = "gpu.spmm_buffer_size" {
        operands { async_dependencies*: TOKEN, spmat_a: SPARSE, dnmat_b: DENSE, dnmat_c: DENSE }
        attributes {
            mode_a as "modeA": TransposeMode = TransposeMode::NonTranspose,
            mode_b as "modeB": TransposeMode = TransposeMode::NonTranspose,
            compute_type as "computeType": AnyType,
        }
        results { buffer_szs*: INDEX, async_token?: TOKEN }
        traits { ResultSegments }
        implements { ResultNames::each(&["bufferSzs", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $spmat_a (`{` $mode_a^ `}`)? `,` $dnmat_b (`{` \
             $mode_b^ `}`)? `,` $dnmat_c attr-dict `:` type($buffer_szs) `into` $compute_type"
        ).with(&[ASYNC]),
    }

    /// Multiplies a sparse matrix by a dense vector.
    op SpMV = "gpu.spmv" {
        operands { async_dependencies*: TOKEN, spmat_a: SPARSE, dn_x: DENSE, dn_y: DENSE, buffer: ANY_MEMREF }
        attributes {
            mode_a as "modeA": TransposeMode = TransposeMode::NonTranspose,
            compute_type as "computeType": AnyType,
        }
        results { async_token?: TOKEN }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $spmat_a (`{` $mode_a^ `}`)? `,` $dn_x `,` $dn_y \
             `,` $buffer attr-dict `:` type($buffer) `into` $compute_type"
        ).with(&[ASYNC]),
    }

    /// The scratch space that `gpu.spmv` needs.
    op SpMVBufferSize = "gpu.spmv_buffer_size" {
        operands { async_dependencies*: TOKEN, spmat_a: SPARSE, dn_x: DENSE, dn_y: DENSE }
        attributes {
            mode_a as "modeA": TransposeMode = TransposeMode::NonTranspose,
            compute_type as "computeType": AnyType,
        }
        results { buffer_sz: INDEX, async_token?: TOKEN }
        implements { ResultNames::each(&["bufferSz", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $spmat_a (`{` $mode_a^ `}`)? `,` $dn_x `,` $dn_y \
             attr-dict `into` $compute_type"
        ).with(&[ASYNC]),
    }
}
