//! Broadcasts, votes and shuffles among the invocations of a workgroup or subgroup.

use marlstone_parser::prelude::*;

use crate::{constraints::*, enumerations::*, rules::*, syntax, verify};

operations! {
    group spirv_group_operations;

    /// Gives every invocation the value of the one at `localid`.
    op GroupBroadcast = "spirv.GroupBroadcast" {
        operands { value: VALUE, localid: INTEGERS }
        attributes { execution_scope: Scope }
        inferred results { result: VALUE }
        traits { Pure }
        rules { same_type(&["value", "result"]), IN_WORKGROUP_OR_SUBGROUP }
        syntax: format("$execution_scope operands attr-dict `:` type($value) `,` type($localid)"),
        verify: verify::group_broadcast,
    }

    /// Reads consecutive memory, spread over a subgroup.
    op INTELSubgroupBlockRead = "spirv.INTEL.SubgroupBlockRead" {
        operands { ptr: POINTER }
        results { value: VALUE }
        syntax: format("$ptr attr-dict `:` type($ptr) `->` type($value)"),
        verify: verify::block_read,
    }

    /// Writes a subgroup's values to consecutive memory.
    op INTELSubgroupBlockWrite = "spirv.INTEL.SubgroupBlockWrite" {
        operands { ptr: POINTER, value: VALUE }
        implements { syntax::SHOWS_NO_ATTRIBUTES }
        syntax: custom(syntax::parse_block_write, syntax::print_block_write),
        verify: verify::block_write,
    }

    /// A mask with a bit for each invocation whose predicate holds.
    op KHRSubgroupBallot = "spirv.KHR.SubgroupBallot" {
        operands { predicate: I1 }
        results { result: FOUR_WORDS }
        syntax: format("$predicate attr-dict `:` type($result)"),
    }

    /// A mask with a bit for each invocation whose predicate holds.
    op GroupNonUniformBallot = "spirv.GroupNonUniformBallot" {
        operands { predicate: I1 }
        attributes { execution_scope: Scope }
        results { result: BALLOT }
        rules { IN_WORKGROUP_OR_SUBGROUP }
        syntax: format("$execution_scope $predicate attr-dict `:` type($result)"),
    }

    family {
        operands { value: BALLOT }
        attributes { execution_scope: Scope }
        results { result: UNSIGNED }
        rules { IN_WORKGROUP_OR_SUBGROUP }
        syntax: format("$execution_scope $value attr-dict `:` type($value) `,` type($result)"),
    } for {
        /// The first invocation in a ballot.
        op GroupNonUniformBallotFindLSB = "spirv.GroupNonUniformBallotFindLSB";
        /// The last invocation in a ballot.
        op GroupNonUniformBallotFindMSB = "spirv.GroupNonUniformBallotFindMSB";
    }

    /// Gives every active invocation the value of the one at `id`.
    op GroupNonUniformBroadcast = "spirv.GroupNonUniformBroadcast" {
        operands { value: VALUE, id: INTEGER }
        attributes { execution_scope: Scope }
        inferred results { result: VALUE }
        traits { Pure }
        rules { same_type(&["value", "result"]), IN_WORKGROUP_OR_SUBGROUP }
        syntax: format("$execution_scope operands attr-dict `:` type($value) `,` type($id)"),
        verify: verify::subgroup_broadcast,
    }

    /// Holds only in the first active invocation.
    op GroupNonUniformElect = "spirv.GroupNonUniformElect" {
        attributes { execution_scope: Scope }
        inferred results { result: I1 }
        rules { IN_WORKGROUP_OR_SUBGROUP }
        syntax: format("$execution_scope attr-dict `:` type($result)"),
    }

    /// The value of the invocation at `id`, which may differ for each.
    op GroupNonUniformShuffle = "spirv.GroupNonUniformShuffle" {
        operands { value: SCALARS, id: INTEGER }
        attributes { execution_scope: Scope }
        inferred results { result: SCALARS }
        traits { Pure }
        rules { same_type(&["value", "result"]), IN_WORKGROUP_OR_SUBGROUP }
        syntax: format("$execution_scope operands attr-dict `:` type($value) `,` type($id)"),
        verify: verify::lane_shuffle,
    }

    family {
        operands { value: SCALARS, delta: INTEGER }
        attributes { execution_scope: Scope }
        inferred results { result: VALUE }
        traits { Pure }
        rules { same_type(&["value", "result"]), IN_WORKGROUP_OR_SUBGROUP }
        syntax: format("$execution_scope operands attr-dict `:` type($value) `,` type($delta)"),
        verify: verify::lane_shuffle,
    } for {
        /// The value of the invocation `delta` places later.
        op GroupNonUniformShuffleDown = "spirv.GroupNonUniformShuffleDown";
        /// The value of the invocation `delta` places earlier.
        op GroupNonUniformShuffleUp = "spirv.GroupNonUniformShuffleUp";
    }

    /// The value of the invocation whose id differs in the bits of `mask`.
    op GroupNonUniformShuffleXor = "spirv.GroupNonUniformShuffleXor" {
        operands { value: SCALARS, mask: INTEGER }
        attributes { execution_scope: Scope }
        inferred results { result: VALUE }
        traits { Pure }
        rules { same_type(&["value", "result"]), IN_WORKGROUP_OR_SUBGROUP }
        syntax: format("$execution_scope operands attr-dict `:` type($value) `,` type($mask)"),
        verify: verify::lane_shuffle,
    }

    /// Counts the invocations in a ballot.
    op GroupNonUniformBallotBitCount = "spirv.GroupNonUniformBallotBitCount" {
        operands { value: WORD_BALLOT }
        attributes { execution_scope: Scope, group_operation: GroupOperation }
        results { result: UNSIGNED }
        rules { IN_SUBGROUP }
        syntax: format("$execution_scope $group_operation $value attr-dict `:` type($value) `->` type($result)"),
    }

    /// The value of the invocation `delta` places later, wrapping around.
    op GroupNonUniformRotateKHR = "spirv.GroupNonUniformRotateKHR" {
        operands { value: NUMBERS_OR_BOOLS, delta: UNSIGNED, cluster_size?: UNSIGNED }
        attributes { execution_scope: Scope }
        inferred results { result: NUMBERS_OR_BOOLS }
        traits { Pure }
        rules { same_type(&["value", "result"]), IN_WORKGROUP_OR_SUBGROUP }
        syntax: format(
            "$execution_scope $value `,` $delta (`,` `cluster_size` `(` $cluster_size^ `)`)? attr-dict `:` \
             type($value) `,` type($delta) (`,` type($cluster_size)^)? `->` type(results)"
        ),
        verify: verify::cluster_size,
    }

    family {
        operands { predicate: I1 }
        attributes { execution_scope: Scope }
        inferred results { result: I1 }
        rules { IN_SUBGROUP }
        syntax: format("$execution_scope $predicate attr-dict `:` type($result)"),
    } for {
        /// Whether a predicate holds in every active invocation.
        op GroupNonUniformAll = "spirv.GroupNonUniformAll";
        /// Whether a predicate holds in some active invocation.
        op GroupNonUniformAny = "spirv.GroupNonUniformAny";
    }

    /// Whether the active invocations all have one value.
    op GroupNonUniformAllEqual = "spirv.GroupNonUniformAllEqual" {
        operands { value: NUMBERS_OR_BOOLS }
        attributes { execution_scope: Scope }
        inferred results { result: I1 }
        rules { IN_SUBGROUP }
        syntax: format("$execution_scope $value attr-dict `:` type($value) `,` type($result)"),
    }

    /// The value of the horizontal, vertical or diagonal neighbour in a quad.
    op GroupNonUniformQuadSwap = "spirv.GroupNonUniformQuadSwap" {
        operands { value: NUMBERS_OR_BOOLS, direction: UNSIGNED }
        attributes { execution_scope: Scope }
        inferred results { result: NUMBERS_OR_BOOLS }
        rules { IN_SUBGROUP, same_type(&["value", "result"]) }
        syntax: format("$execution_scope $value $direction attr-dict `:` type($value) `,` type($direction)"),
    }
}
