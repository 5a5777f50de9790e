//! Sums of products. Each adds to its output, after converting the inputs to the output's element type.

use marlstone_parser::prelude::*;

use super::{products, quantized};
use crate::signature::Signature;
use crate::structured::{Body, EFFECTS, Indexing, LOOPS, MEMOIZED_MAPS, OUTPUTS, SPECULATION, Structure};
use crate::{TypeFunction, YieldOperation, syntax, verify};

const fn by_default(signature: &'static str) -> Structure {
    Structure(Indexing::Overridable(Signature(signature)), Body::MultiplyAdd)
}

operations! {
    group linalg_contraction;

    /// A sum of products whose `indexing_maps` say which dimensions are batched, kept and summed over.
    op Contract = "linalg.contract" {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        attributes { indexing_maps: ArrayOf<Map>, cast?: TypeFunction = TypeFunction::CastSigned }
        results { result_tensors*: ANY_SHAPED }
        regions { combiner: SINGLE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements {
            OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES,
            Structure(Indexing::Contract, Body::MultiplyAdd),
        }
        syntax: custom(syntax::parse_named, syntax::print_named),
        verify: verify::contract,
        verify_regions: verify::contraction,
    }

    family {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        attributes { indexing_maps?: ArrayOf<Map>, cast?: TypeFunction = TypeFunction::CastSigned }
        results { result_tensors*: RANKED_TENSOR }
        regions { region: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements { OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES }
        syntax: custom(syntax::parse_named, syntax::print_named),
        verify: verify::matmul,
        verify_regions: verify::contraction,
    } for {
        /// A matrix product. `indexing_maps` may transpose or broadcast the inputs.
        op Matmul = "linalg.matmul" implements { by_default("mnk: mk, kn -> mn") };
        /// A matrix product for each batch. `indexing_maps` may transpose or broadcast the inputs.
        op BatchMatmul = "linalg.batch_matmul" implements { by_default("bmnk: bmk, bkn -> bmn") };
        /// The sum of a batch of matrix products. `indexing_maps` may transpose or broadcast the inputs.
        op BatchReduceMatmul = "linalg.batch_reduce_matmul" implements { by_default("bmnk: bmk, bkn -> mn") };
    }

    family {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        results { result_tensors*: RANKED_TENSOR }
        regions { region: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements { OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES, MEMOIZED_MAPS }
        syntax: custom(syntax::parse_named, syntax::print_named),
        verify_regions: verify::contraction,
    } for {
        /// The dot product of two vectors.
        op Dot = "linalg.dot" implements { products("k: k, k -> _") };
        /// A matrix times a vector.
        op Matvec = "linalg.matvec" implements { products("mk: mk, k -> m") };
        /// A vector times a matrix.
        op Vecmat = "linalg.vecmat" implements { products("nk: k, kn -> n") };
        /// A matrix times a vector, for each batch.
        op BatchMatvec = "linalg.batch_matvec" implements { products("bmk: bmk, bk -> bm") };
        /// A vector times a matrix, for each batch.
        op BatchVecmat = "linalg.batch_vecmat" implements { products("bnk: bk, bkn -> bn") };
        /// A product of matrices stored as tiles, the second of them transposed.
        op Mmt4D = "linalg.mmt4d" implements { products("MNKmnk: MKmk, NKnk -> MNmn") };
        /// A `linalg.mmt4d` for each batch.
        op BatchMmt4D = "linalg.batch_mmt4d" implements { products("bMNKmnk: bMKmk, bNKnk -> bMNmn") };
    }

    family {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        results { result_tensors*: RANKED_TENSOR }
        regions { region: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements { OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES, MEMOIZED_MAPS }
        syntax: custom(syntax::parse_named, syntax::print_named),
        verify_regions: verify::structured,
    } for {
        /// A product of matrices, less their zero points.
        op QuantizedMatmul = "linalg.quantized_matmul" implements { quantized("mnk: mk, kn, _, _ -> mn") };
        /// A `linalg.quantized_matmul` for each batch.
        op QuantizedBatchMatmul = "linalg.quantized_batch_matmul"
            implements { quantized("bmnk: bmk, bkn, _, _ -> bmn") };
    }
}
