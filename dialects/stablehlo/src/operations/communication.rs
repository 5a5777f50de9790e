//! The operations through which processes exchange data, with each other and with the host.

use super::prelude::*;

operations! {
    group stablehlo_communication;

    /// Joins the group's tensors along one dimension.
    op AllGather = "stablehlo.all_gather" {
        operands { inputs*: TENSOR }
        attributes { all_gather_dim: NonNegative<I64>, replica_groups: ReplicaGroups, channel_handle?: ChannelHandle }
        flags { use_global_device_ids }
        results { results*: TENSOR }
        implements { MESH }
        verify: verify::communication::all_gather,
    }

    /// Combines the group's tensors, element by element.
    op AllReduce = "stablehlo.all_reduce" {
        operands { inputs*: TENSOR }
        attributes { replica_groups: ReplicaGroups, channel_handle?: ChannelHandle }
        flags { use_global_device_ids }
        results { results*: TENSOR }
        regions { computation: SINGLE_BLOCK }
        implements { MESH }
        verify: verify::communication::all_reduce,
    }

    /// Splits each tensor among the group, and joins the parts that arrive.
    op AllToAll = "stablehlo.all_to_all" {
        operands { inputs*: TENSOR }
        attributes {
            split_dimension: NonNegative<I64>,
            concat_dimension: NonNegative<I64>,
            split_count: Positive<I64>,
            replica_groups: ReplicaGroups,
            channel_handle?: ChannelHandle,
        }
        inferred results { results*: TENSOR }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, MESH }
        infer: infer::layout::all_to_all,
        verify: verify::communication::all_to_all,
    }

    /// Combines the group's tensors, and gives each process a part.
    op ReduceScatter = "stablehlo.reduce_scatter" {
        operands { operand: TENSOR }
        attributes {
            scatter_dimension: NonNegative<I64>,
            replica_groups: ReplicaGroups,
            channel_handle?: ChannelHandle,
        }
        flags { use_global_device_ids }
        results { result: TENSOR }
        regions { computation: SINGLE_BLOCK }
        implements { MESH }
        verify: verify::communication::reduce_scatter,
    }

    /// Gives every process the tensors of one in its group: the first, or the one that the last operand names.
    op CollectiveBroadcast = "stablehlo.collective_broadcast" {
        operands { inputs*: TENSOR }
        attributes { replica_groups: ReplicaGroups, channel_handle?: ChannelHandle }
        flags { has_dynamic_root }
        results { results*: TENSOR }
        implements { MESH }
        verify: verify::communication::collective_broadcast,
    }

    /// Combines the group's tensors in one process: the first, or the one that the last operand names.
    op CollectiveReduce = "stablehlo.collective_reduce" {
        operands { inputs*: TENSOR }
        attributes { replica_groups: ReplicaGroups, channel_handle?: ChannelHandle }
        flags { use_global_device_ids, has_dynamic_root }
        results { results*: TENSOR }
        regions { computation: SINGLE_BLOCK }
        implements { MESH }
        verify: verify::communication::collective_reduce,
    }

    /// Sends a tensor from each source to its target. A process that is no target gets zeros.
    op CollectivePermute = "stablehlo.collective_permute" {
        operands { operand: TENSOR }
        attributes { source_target_pairs: I64Elements, channel_handle?: ChannelHandle }
        inferred results { result: TENSOR }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        infer: infer::same_type,
        verify: verify::communication::collective_permute,
    }

    /// The sum of the group's tensors.
    op CrossReplicaSum = "stablehlo.cross-replica-sum" {
        operands { operand: TENSOR }
        attributes { replica_groups: I64Elements }
        inferred results { result: TENSOR }
        traits { Pure }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        infer: infer::same_type,
    }

    /// Starts the one operation in its region.
    op AsyncStart = "stablehlo.async_start" {
        operands { inputs*: TENSOR }
        results { result: FUTURE }
        regions { body: SINGLE_BLOCK }
        verify: verify::communication::async_start,
    }

    /// Waits for what `async_start` started.
    op AsyncDone = "stablehlo.async_done" {
        operands { operand: FUTURE }
        inferred results { results*: TENSOR }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        infer: infer::future_values,
    }

    /// Sends tensors through a channel.
    op Send = "stablehlo.send" {
        operands { inputs*: TENSOR_OR_PER_AXIS, token: TOKEN }
        attributes { channel_handle: ChannelHandle, is_host_transfer?: Bool = false, source_target_pairs?: I64Elements }
        inferred results { result: TOKEN }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        infer: infer::token,
        verify: verify::communication::send,
    }

    /// Receives tensors from a channel, and gives a token last.
    op Recv = "stablehlo.recv" {
        operands { token: TOKEN }
        attributes { channel_handle: ChannelHandle, is_host_transfer?: Bool = false, source_target_pairs?: I64Elements }
        results { results*: TENSOR_OR_TOKEN }
        verify: verify::communication::recv,
    }

    /// Reads tensors from the host, and gives a token last.
    op Infeed = "stablehlo.infeed" {
        operands { token: TOKEN }
        attributes { infeed_config: Str = "", layout?: Array }
        results { results*: TENSOR_OR_TOKEN }
        verify: verify::communication::infeed,
    }

    /// Writes tensors to the host.
    op Outfeed = "stablehlo.outfeed" {
        operands { inputs*: TENSOR_OR_PER_AXIS, token: TOKEN }
        attributes { outfeed_config: Str = "" }
        inferred results { result: TOKEN }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        infer: infer::token,
    }

    family {
        inferred results { result: ranked_tensor_of(&INTEGER) }
        traits { Pure }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        syntax: format("attr-dict `:` type($result)"),
        infer: infer::process_number,
    } for {
        /// This process's replica.
        op ReplicaId = "stablehlo.replica_id";
        /// This process's partition.
        op PartitionId = "stablehlo.partition_id";
    }
}

const MESH: SymbolUses = SymbolUses(verify::communication::named_mesh);
