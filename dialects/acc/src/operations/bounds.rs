//! The sections of arrays that data clauses name.

use marlstone_parser::prelude::*;

use crate::{types::*, verify};

operations! {
    group acc_bounds_operations;

    /// Describes the section of one dimension, counted from zero.
    op Bounds = "acc.bounds" {
        operands {
            lowerbound?: INTEGER_OR_INDEX, upperbound?: INTEGER_OR_INDEX, extent?: INTEGER_OR_INDEX,
            stride?: INTEGER_OR_INDEX, start_idx?: INTEGER_OR_INDEX,
        }
        attributes { stride_in_bytes as "strideInBytes": Bool = false }
        inferred results { result: BOUNDS }
        traits { OperandSegments, NoMemoryEffect }
        syntax: format(
            "oilist(`lowerbound` `(` $lowerbound `:` type($lowerbound) `)` \
             | `upperbound` `(` $upperbound `:` type($upperbound) `)` | `extent` `(` $extent `:` type($extent) `)` \
             | `stride` `(` $stride `:` type($stride) `)` | `startIdx` `(` $start_idx `:` type($start_idx) `)`) \
             attr-dict"
        ),
        verify: verify::bounds,
    }

    family {
        operands { bounds: BOUNDS }
        inferred results { result: INDEX }
        traits { NoMemoryEffect }
        syntax: format("$bounds attr-dict `:` `(` type($bounds) `)` `->` type($result)"),
    } for {
        /// Gives a section's first index.
        op GetLowerbound = "acc.get_lowerbound";
        /// Gives a section's last index.
        op GetUpperbound = "acc.get_upperbound";
        /// Gives a section's number of elements.
        op GetExtent = "acc.get_extent";
        /// Gives the distance between a section's elements.
        op GetStride = "acc.get_stride";
    }
}
