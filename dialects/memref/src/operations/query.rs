//! Operations that read a memref's shape, layout or address.

use crate::{infer, verify};
use marlstone_parser::prelude::*;

operations! {
    group memref_query;

    /// The size of one dimension.
    op Dim = "memref.dim" {
        operands { source: one_of(&[UNRANKED_MEMREF, all_of(&[ANY_MEMREF, rank(1, usize::MAX)])]), index: INDEX }
        inferred results { result: INDEX }
        traits { NoMemoryEffect }
        implements { ResultNames::one("dim") }
        syntax: format("attr-dict $source `,` $index `:` type($source)"),
    }

    /// The address that the layout's offset counts from.
    op ExtractAlignedPointerAsIndex = "memref.extract_aligned_pointer_as_index" {
        operands { source: ANY_BASE_MEMREF }
        inferred results { aligned_pointer: INDEX }
        traits { Pure }
        implements { ResultNames::one("intptr") }
        syntax: format("$source `:` type($source) `->` type(results) attr-dict"),
    }

    /// Takes a memref apart into its allocation, offset, sizes and strides.
    op ExtractStridedMetadata = "memref.extract_strided_metadata" {
        operands { source: STRIDED_MEMREF }
        inferred results {
            base_buffer: all_of(&[ANY_MEMREF, STRIDED_MEMREF, rank(0, 0)]),
            offset: INDEX,
            sizes*: INDEX,
            strides*: INDEX,
        }
        traits { Pure }
        implements { ResultNames::each(&["base_buffer", "offset", "sizes", "strides"]) }
        syntax: format("$source `:` type($source) `->` type(results) attr-dict"),
        infer: infer::extract_strided_metadata,
        verify: verify::extract_strided_metadata,
    }

    /// The number of dimensions.
    op Rank = "memref.rank" {
        operands { memref: ANY_BASE_MEMREF }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("$memref attr-dict `:` type($memref)"),
    }
}
