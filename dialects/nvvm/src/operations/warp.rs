//! Exchanges between the lanes of a warp.

use marlstone_llvm::constraints::*;
use marlstone_parser::prelude::*;

use crate::{RequiresChip, attributes::*, constraints::*, verify};

operations! {
    group nvvm_warp_operations;

    /// Combines a value over the lanes of a mask.
    op Redux = "nvvm.redux.sync" {
        operands { val: WORD, mask_and_clamp: I32 }
        attributes { kind: Reduction, abs: Bool = false, nan: Bool = false }
        inferred results { res: WORD }
        rules { same_type(&["res", "val"]) }
        implements { RequiresChip::AtLeast(80) }
        syntax: format("$kind $val `,` $mask_and_clamp attr-dict `:` type($val) `->` type($res)"),
        verify: verify::reduction,
    }

    /// The value that another lane holds, and optionally whether that lane was in range.
    op Shfl = "nvvm.shfl.sync" {
        operands { thread_mask: I32, val: WORD, offset: I32, mask_and_clamp: I32 }
        attributes { kind: ShuffleKind }
        flags { return_value_and_is_valid }
        results { res: one_of(&[I32, F32, STRUCT]) }
        implements { RequiresChip::AtLeast(30) }
        syntax: format(
            "$kind $thread_mask `,` $val `,` $offset `,` $mask_and_clamp attr-dict `:` type($val) `->` type($res)"
        ),
        verify: verify::shuffle,
    }

    /// Combines a condition over the lanes of a mask, or gathers it into a word.
    op VoteSync = "nvvm.vote.sync" {
        operands { mask: I32, pred: I1 }
        attributes { kind: VoteKind }
        results { res: one_of(&[I32, I1]) }
        syntax: format("$kind $mask `,` $pred attr-dict `->` type($res)"),
        verify: verify::vote,
    }

    /// The mask of the lanes that hold the same value.
    op MatchSync = "nvvm.match.sync" {
        operands { thread_mask: I32, val: one_of(&[I32, I64]) }
        attributes { kind: MatchKind }
        results { res: one_of(&[I32, STRUCT]) }
        syntax: format("$kind $thread_mask `,` $val attr-dict `:` type($val) `->` type($res)"),
        verify: verify::match_lanes,
    }

    /// True in exactly one lane of the mask.
    op ElectSync = "nvvm.elect.sync" {
        operands { membermask?: I32 }
        inferred results { pred: I1 }
        syntax: format("($membermask^)? attr-dict `->` type(results)"),
    }

    /// Waits for the lanes of a mask.
    op SyncWarp = "nvvm.bar.warp.sync" {
        operands { mask: I32 }
        syntax: format("$mask attr-dict `:` type($mask)"),
    }
}
