//! Describing buffers to the device's sparse library.

use marlstone_parser::prelude::*;

use crate::{attributes::*, syntax::ASYNC, types::*};

operations! {
    group gpu_sparse_handle_operations;

    /// A sparse matrix that keeps two in every four elements of a dense one.
    op Create2To4SpMat = "gpu.create_2to4_spmat" {
        operands { async_dependencies*: TOKEN, rows: INDEX, cols: INDEX, memref: ANY_MEMREF }
        attributes { prune_flag as "pruneFlag": Pruning = Pruning::PruneAndCheck }
        results { sp_mat: SPARSE, async_token?: TOKEN }
        implements { ResultNames::each(&["spMat", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) `{` $prune_flag `}` $rows `,` $cols `,` $memref \
             attr-dict `:` type($memref)"
        ).with(&[ASYNC]),
    }

    /// A sparse matrix in compressed rows of dense blocks.
    op CreateBsr = "gpu.create_bsr" {
        operands {
            async_dependencies*: TOKEN,
            brows: INDEX,
            bcols: INDEX,
            bnnz: INDEX,
            r_block_size: INDEX,
            c_block_size: INDEX,
            b_row_pos: ANY_MEMREF,
            b_col_idxs: ANY_MEMREF,
            values: ANY_MEMREF,
        }
        results { spmat: SPARSE, async_token?: TOKEN }
        implements { ResultNames::each(&["spmat", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $brows `,` $bcols `,` $bnnz `,` $r_block_size \
             `,` $c_block_size `,` $b_row_pos `,` $b_col_idxs `,` $values attr-dict `:` type($b_row_pos) `,` \
             type($b_col_idxs) `,` type($values)"
        ).with(&[ASYNC]),
    }

    /// A sparse matrix with a list of rows and a list of columns.
    op CreateCoo = "gpu.create_coo" {
        operands {
            async_dependencies*: TOKEN,
            rows: INDEX,
            cols: INDEX,
            nnz: INDEX,
            row_idxs: ANY_MEMREF,
            col_idxs: ANY_MEMREF,
            values: ANY_MEMREF,
        }
        results { spmat: SPARSE, async_token?: TOKEN }
        implements { ResultNames::each(&["spmat", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $rows `,` $cols `,` $nnz `,` $row_idxs `,` \
             $col_idxs `,` $values attr-dict `:` type($row_idxs) `,` type($col_idxs) `,` type($values)"
        ).with(&[ASYNC]),
    }

    /// A sparse matrix with one list of row and column pairs.
    op CreateCooAoS = "gpu.create_coo_aos" {
        operands {
            async_dependencies*: TOKEN,
            rows: INDEX,
            cols: INDEX,
            nnz: INDEX,
            idxs: ANY_MEMREF,
            values: ANY_MEMREF,
        }
        results { spmat: SPARSE, async_token?: TOKEN }
        implements { ResultNames::each(&["spmat", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $rows `,` $cols `,` $nnz `,` $idxs `,` $values \
             attr-dict `:` type($idxs) `,` type($values)"
        ).with(&[ASYNC]),
    }

    /// A sparse matrix in compressed columns.
    op CreateCsc = "gpu.create_csc" {
        operands {
            async_dependencies*: TOKEN,
            rows: INDEX,
            cols: INDEX,
            nnz: INDEX,
            col_pos: ANY_MEMREF,
            row_idxs: ANY_MEMREF,
            values: ANY_MEMREF,
        }
        results { spmat: SPARSE, async_token?: TOKEN }
        implements { ResultNames::each(&["spmat", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $rows `,` $cols `,` $nnz `,` $col_pos `,` \
             $row_idxs `,` $values attr-dict `:` type($col_pos) `,` type($row_idxs) `,` type($values)"
        ).with(&[ASYNC]),
    }

    /// A sparse matrix in compressed rows.
    op CreateCsr = "gpu.create_csr" {
        operands {
            async_dependencies*: TOKEN,
            rows: INDEX,
            cols: INDEX,
            nnz: INDEX,
            row_pos: ANY_MEMREF,
            col_idxs: ANY_MEMREF,
            values: ANY_MEMREF,
        }
        results { spmat: SPARSE, async_token?: TOKEN }
        implements { ResultNames::each(&["spmat", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $rows `,` $cols `,` $nnz `,` $row_pos `,` \
             $col_idxs `,` $values attr-dict `:` type($row_pos) `,` type($col_idxs) `,` type($values)"
        ).with(&[ASYNC]),
    }

    /// A dense vector or matrix.
    op CreateDnTensor = "gpu.create_dn_tensor" {
        operands { async_dependencies*: TOKEN, memref: ANY_MEMREF, dims*: INDEX }
        results { dn_tensor: DENSE, async_token?: TOKEN }
        traits { OperandSegments }
        implements { ResultNames::each(&["dnTensor", "asyncToken"]) }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $memref `,` $dims attr-dict `:` type($dims) \
             `into` type($memref)"
        ).with(&[ASYNC]),
    }

    /// Releases a dense handle, but not its buffer.
    op DestroyDnTensor = "gpu.destroy_dn_tensor" {
        operands { async_dependencies*: TOKEN, dn_tensor: DENSE }
        results { async_token?: TOKEN }
        syntax: format("custom<Async>(type($async_token), $async_dependencies) $dn_tensor attr-dict").with(&[ASYNC]),
    }

    /// Releases a sparse handle, but not its buffers.
    op DestroySpMat = "gpu.destroy_sp_mat" {
        operands { async_dependencies*: TOKEN, spmat: SPARSE }
        results { async_token?: TOKEN }
        syntax: format("custom<Async>(type($async_token), $async_dependencies) $spmat attr-dict").with(&[ASYNC]),
    }

    /// Gives a matrix in compressed rows other buffers.
    op SetCsrPointers = "gpu.set_csr_pointers" {
        operands {
            async_dependencies*: TOKEN,
            spmat: SPARSE,
            positions: ANY_MEMREF,
            coordinates: ANY_MEMREF,
            values: ANY_MEMREF,
        }
        results { async_token?: TOKEN }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) $spmat `,` $positions `,` $coordinates `,` \
             $values attr-dict `:` type($positions) `,` type($coordinates) `,` type($values)"
        ).with(&[ASYNC]),
    }

    /// The numbers of rows, columns and stored elements.
    op SpMatGetSize = "gpu.spmat_get_size" {
        operands { async_dependencies*: TOKEN, spmat: SPARSE }
        results { rows: INDEX, cols: INDEX, nnz: INDEX, async_token?: TOKEN }
        implements { ResultNames::each(&["rows", "cols", "nnz", "asyncToken"]) }
        syntax: format("custom<Async>(type($async_token), $async_dependencies) $spmat attr-dict").with(&[ASYNC]),
    }
}
