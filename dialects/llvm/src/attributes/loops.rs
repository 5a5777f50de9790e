//! Hints about loops, which stand on their back edges.

use marlstone_ir::LocationKind;
use marlstone_parser::prelude::*;

use super::AccessGroup;

attributes! {
    /// All that a loop asks of the optimiser.
    attribute LoopAnnotation = "llvm.loop_annotation" {
        parameters {
            disable_nonforced as "disableNonforced"?: Bool,
            vectorize?: LoopVectorize,
            interleave?: LoopInterleave,
            unroll?: LoopUnroll,
            unroll_and_jam as "unrollAndJam"?: LoopUnrollAndJam,
            licm?: LoopLICM,
            distribute?: LoopDistribute,
            pipeline?: LoopPipeline,
            peeled?: LoopPeeled,
            unswitch?: LoopUnswitch,
            must_progress as "mustProgress"?: Bool,
            is_vectorized as "isVectorized"?: Bool,
            start_loc as "startLoc"?: FusedLocation,
            end_loc as "endLoc"?: FusedLocation,
            parallel_accesses as "parallelAccesses": ListOf<AccessGroup> = Vec::new(),
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_annotation"),
    }

    /// Asks to split a loop into several.
    attribute LoopDistribute = "llvm.loop_distribute" {
        parameters {
            disable?: Bool,
            followup_coincident as "followupCoincident"?: LoopAnnotation,
            followup_sequential as "followupSequential"?: LoopAnnotation,
            followup_fallback as "followupFallback"?: LoopAnnotation,
            followup_all as "followupAll"?: LoopAnnotation,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_distribute"),
    }

    /// Asks to overlap iterations.
    attribute LoopInterleave = "llvm.loop_interleave" {
        parameters { count: AnyInteger }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_interleave"),
    }

    /// Controls the hoisting of invariant code.
    attribute LoopLICM = "llvm.loop_licm" {
        parameters { disable?: Bool, versioning_disable as "versioningDisable"?: Bool }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_licm"),
    }

    /// How many iterations have been peeled off.
    attribute LoopPeeled = "llvm.loop_peeled" {
        parameters { count?: AnyInteger }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_peeled"),
    }

    /// Controls software pipelining.
    attribute LoopPipeline = "llvm.loop_pipeline" {
        parameters { disable?: Bool, initiationinterval?: AnyInteger }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_pipeline"),
    }

    /// Asks to unroll an outer loop and fuse the copies of the inner one.
    attribute LoopUnrollAndJam = "llvm.loop_unroll_and_jam" {
        parameters {
            disable?: Bool,
            count?: AnyInteger,
            followup_outer as "followupOuter"?: LoopAnnotation,
            followup_inner as "followupInner"?: LoopAnnotation,
            followup_remainder_outer as "followupRemainderOuter"?: LoopAnnotation,
            followup_remainder_inner as "followupRemainderInner"?: LoopAnnotation,
            followup_all as "followupAll"?: LoopAnnotation,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_unroll_and_jam"),
    }

    /// Controls unrolling.
    attribute LoopUnroll = "llvm.loop_unroll" {
        parameters {
            disable?: Bool,
            count?: AnyInteger,
            runtime_disable as "runtimeDisable"?: Bool,
            full?: Bool,
            followup_unrolled as "followupUnrolled"?: LoopAnnotation,
            followup_remainder as "followupRemainder"?: LoopAnnotation,
            followup_all as "followupAll"?: LoopAnnotation,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_unroll"),
    }

    /// Controls the hoisting of conditions.
    attribute LoopUnswitch = "llvm.loop_unswitch" {
        parameters { partial_disable as "partialDisable"?: Bool }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_unswitch"),
    }

    /// Controls vectorisation.
    attribute LoopVectorize = "llvm.loop_vectorize" {
        parameters {
            disable?: Bool,
            predicate_enable as "predicateEnable"?: Bool,
            scalable_enable as "scalableEnable"?: Bool,
            width?: AnyInteger,
            followup_vectorized as "followupVectorized"?: LoopAnnotation,
            followup_epilogue as "followupEpilogue"?: LoopAnnotation,
            followup_all as "followupAll"?: LoopAnnotation,
        }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("loop_vectorize"),
    }
}

kind! {
    /// A location with the scope that it lies in.
    pub FusedLocation: AnyLocation = "a fused location", |place| matches!(place.kind(), LocationKind::Fused { .. });
}
