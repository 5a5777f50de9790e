//! What a thread can ask, and do together with others.

use marlstone_ir::{Arena, Operation, definition::AttributeKind};
use marlstone_parser::prelude::*;
use marlstone_support::Alignment32 as Width;

use crate::{
    attributes::*,
    syntax::{self, REDUCTION},
    types::*,
    verify,
};

operations! {
    group gpu_thread_operations;

    /// Combines a value from every thread of the workgroup, by a named reduction or by its body.
    op AllReduce = "gpu.all_reduce" {
        operands { value: NUMBER }
        attributes { op?: Reduction }
        flags { uniform }
        inferred results { result: NUMBER }
        regions { body: ANY_REGION }
        traits { SameOperandsAndResultType, IsolatedFromAbove }
        syntax: format(
            "custom<Reduction>($op) $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, \
             results)"
        ).with(&[REDUCTION]),
        verify_regions: verify::all_reduce_regions,
    }

    /// Waits for the whole workgroup, and makes its writes visible.
    op Barrier = "gpu.barrier" {
        syntax: format("attr-dict"),
    }

    family {
        attributes { dimension: Dimension, upper_bound?: Index }
        inferred results { result: INDEX }
        traits { Pure }
        implements { ResultNames::with(name_after_axis) }
        syntax: format("$dimension (`upper_bound` $upper_bound^)? attr-dict"),
    } for {
        /// The number of threads in a workgroup, along an axis.
        op BlockDim = "gpu.block_dim";
        /// The workgroup's position in the grid, along an axis.
        op BlockId = "gpu.block_id";
        /// The workgroup's position in its cluster, along an axis.
        op ClusterBlockId = "gpu.cluster_block_id";
        /// The number of clusters in the grid, along an axis.
        op ClusterDim = "gpu.cluster_dim";
        /// The number of workgroups in a cluster, along an axis.
        op ClusterDimBlocks = "gpu.cluster_dim_blocks";
        /// The cluster's position in the grid, along an axis.
        op ClusterId = "gpu.cluster_id";
        /// The thread's position in the whole grid, along an axis.
        op GlobalId = "gpu.global_id";
        /// The number of workgroups in the grid, along an axis.
        op GridDim = "gpu.grid_dim";
        /// The thread's position in its workgroup, along an axis.
        op ThreadId = "gpu.thread_id";
    }

    /// The workgroup's memory whose size the launch chose.
    op DynamicSharedMemory = "gpu.dynamic_shared_memory" {
        results { result_memref: all_of(&[memref_of(&I8), rank(1, 1)]) }
        traits { Pure }
        syntax: format("attr-dict `:` type($result_memref)"),
        verify: verify::dynamic_shared_memory,
    }

    /// The thread's position in its subgroup.
    op LaneId = "gpu.lane_id" {
        attributes { upper_bound?: Index }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("(`upper_bound` $upper_bound^)? attr-dict"),
    }

    family {
        attributes { upper_bound?: Index }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("(`upper_bound` $upper_bound^)? attr-dict `:` type($result)"),
    } for {
        /// The number of subgroups in a workgroup.
        op NumSubgroups = "gpu.num_subgroups";
        /// The subgroup's position in its workgroup.
        op SubgroupId = "gpu.subgroup_id";
        /// The number of threads in a subgroup.
        op SubgroupSize = "gpu.subgroup_size";
    }

    /// Writes numbers by a C format string.
    op Printf = "gpu.printf" {
        operands { args*: one_of(&[ANY_INTEGER, INDEX, ANY_FLOAT]) }
        attributes { format: Str }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format("$format attr-dict (`,` $args^ `:` type($args))?"),
    }

    /// The value of the lane `offset` further on, counting round in groups of `width`.
    op Rotate = "gpu.rotate" {
        operands { value: NUMBERS }
        attributes { offset: NonNegative<I32>, width: Width }
        inferred results { rotate_result: NUMBERS, valid: I1 }
        traits { Pure }
        rules { same_type(&["value", "rotate_result"]) }
        implements { ResultNames::each(&["rotateResult", "valid"]) }
        syntax: format("$value `,` $offset `,` $width attr-dict `:` type($value)"),
        verify: verify::rotate,
    }

    /// The value of another lane, and whether that lane is among the first `width`.
    op Shuffle = "gpu.shuffle" {
        operands { value: NUMBERS, offset: I32, width: I32 }
        attributes { mode: ShuffleMode }
        inferred results { shuffle_result: NUMBERS, valid: I1 }
        traits { Pure }
        rules { same_type(&["value", "shuffle_result"]) }
        implements { ResultNames::each(&["shuffleResult", "valid"]) }
        syntax: format("$mode $value `,` $offset `,` $width attr-dict `:` type($value)"),
    }

    /// Gives one lane's value to all.
    op SubgroupBroadcast = "gpu.subgroup_broadcast" {
        operands { src: ANY_TYPE, lane?: I32 }
        attributes { broadcast_type: BroadcastType }
        inferred results { result: ANY_TYPE }
        traits { NoMemoryEffect, Elementwise }
        rules { same_type(&["result", "src"]) }
        // Moving it changes which lane is the first active one, but not which lane has a given number.
        implements { SpeculatableIf(|broadcast, ir| broadcast.operands(ir).len() == 2) }
        syntax: format("$src `,` $broadcast_type ($lane^)? attr-dict `:` type($result)"),
        verify: verify::subgroup_broadcast,
    }

    /// Combines a value from every lane of the subgroup, or of a cluster of lanes.
    op SubgroupReduce = "gpu.subgroup_reduce" {
        operands { value: NUMBERS }
        attributes { op: Reduction, cluster_size?: I32, cluster_stride: I32 = 1 }
        flags { uniform }
        inferred results { result: NUMBERS }
        traits { SameOperandsAndResultType }
        syntax: format(
            "custom<Reduction>($op) $value (`uniform` $uniform^)? (`cluster` `(` `size` `=` $cluster_size^ (`,` \
             `stride` `=` $cluster_stride^)? `)`)? attr-dict `:` functional-type(operands, results)"
        ).with(&[REDUCTION]),
        verify: verify::subgroup_reduce,
    }

    /// Runs its body in one lane, on whole vectors that outside it are spread over the lanes.
    op WarpExecuteOnLane0 = "gpu.warp_execute_on_lane_0" {
        operands { laneid: INDEX, args*: ANY_TYPE }
        attributes { warp_size: I64 }
        results { results*: ANY_TYPE }
        regions { warp_region: SINGLE_BLOCK }
        traits { RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        syntax: custom(syntax::parse_warp_execute_on_lane0, syntax::print_warp_execute_on_lane0),
        verify: verify::warp_execute_on_lane0,
    }

    /// Ends a region and gives its results.
    op Yield = "gpu.yield" {
        operands { values*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        syntax: format("attr-dict ($values^ `:` type($values))?"),
    }
}

fn name_after_axis(query: Operation, ir: &Arena, set_name: SetName) {
    if let Some(axis) = query.attribute(ir, "dimension").and_then(Dimension::decode) {
        set_name(query.results(ir)[0], &format_args!("{}_{axis}", query.name(ir).trim_start_matches("gpu.")));
    }
}
