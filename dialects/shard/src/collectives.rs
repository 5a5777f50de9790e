//! Communication. A group is the devices that differ only along `grid_axes`.

use marlstone_parser::prelude::*;
use marlstone_support::{DYNAMIC_INDEX_LIST, DestinationStyle};

use crate::{types::*, verify};

operations! {
    group shard_collective_operations;

    /// Gives every device of a group the concatenation of their tensors.
    op AllGather = "shard.all_gather" {
        operands { input: TENSOR_WITH_AXES }
        attributes { grid: FlatSymbolRef, grid_axes: I16Array = Vec::new(), gather_axis: Index }
        results { result: TENSOR_WITH_AXES }
        traits { Pure, SameOperandsAndResultElementType, SameOperandsAndResultRank }
        implements { ResultNames::one("all_gather"), SymbolUses(verify::gather) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? `gather_axis` `=` $gather_axis attr-dict `:` \
             type($input) `->` type($result)"
        ),
    }

    /// Gives every device of a group the elementwise combination of their tensors.
    op AllReduce = "shard.all_reduce" {
        operands { input: RANKED }
        attributes {
            grid: FlatSymbolRef,
            grid_axes: I16Array = Vec::new(),
            reduction: ReductionKind = ReductionKind::Sum,
        }
        results { result: RANKED }
        traits { Pure, SameOperandsAndResultShape }
        implements { ResultNames::one("all_reduce"), SymbolUses(verify::collective) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? (`reduction` `=` $reduction^)? attr-dict `:` \
             type($input) `->` type($result)"
        ),
    }

    /// Keeps this device's piece of a tensor that the whole group has, without communicating.
    op AllSlice = "shard.all_slice" {
        operands { input: TENSOR_WITH_AXES }
        attributes { grid: FlatSymbolRef, grid_axes: I16Array = Vec::new(), slice_axis: Index }
        results { result: TENSOR_WITH_AXES }
        traits { Pure, SameOperandsAndResultElementType, SameOperandsAndResultRank }
        implements { ResultNames::one("all_slice"), SymbolUses(verify::scatter) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? `slice_axis` `=` $slice_axis attr-dict `:` type($input) \
             `->` type($result)"
        ),
    }

    /// Each device splits its tensor among the group, and concatenates what it receives.
    op AllToAll = "shard.all_to_all" {
        operands { input: TENSOR_WITH_AXES }
        attributes { grid: FlatSymbolRef, grid_axes: I16Array = Vec::new(), split_axis: Index, concat_axis: Index }
        results { result: TENSOR_WITH_AXES }
        traits { Pure, SameOperandsAndResultElementType, SameOperandsAndResultRank }
        implements { ResultNames::one("all_to_all"), SymbolUses(verify::all_to_all) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? `split_axis` `=` $split_axis `concat_axis` `=` \
             $concat_axis attr-dict `:` type($input) `->` type($result)"
        ),
    }

    /// Gives every device of a group the tensor of `root`.
    op Broadcast = "shard.broadcast" {
        operands { input: RANKED_TENSOR, root_dynamic*: INDEX }
        attributes { grid: FlatSymbolRef, grid_axes: I16Array = Vec::new(), root: I64Array }
        results { result: RANKED_TENSOR }
        traits { Pure }
        rules { same_shape(&["input", "result"]), same_element_type(&["input", "result"]) }
        implements { ResultNames::one("broadcast"), SymbolUses(verify::collective) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? `root` `=` custom<DynamicIndexList>($root_dynamic, \
             $root) attr-dict `:` functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Gives `root` the concatenation of a group's tensors.
    op Gather = "shard.gather" {
        operands { input: TENSOR_WITH_AXES, root_dynamic*: INDEX }
        attributes { grid: FlatSymbolRef, grid_axes: I16Array = Vec::new(), gather_axis: Index, root: I64Array }
        results { result: TENSOR_WITH_AXES }
        traits { Pure }
        rules { same_rank(&["input", "result"]), same_element_type(&["input", "result"]) }
        implements { ResultNames::one("gather"), SymbolUses(verify::gather) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? `gather_axis` `=` $gather_axis `root` `=` \
             custom<DynamicIndexList>($root_dynamic, $root) attr-dict `:` functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Takes a tensor that a device of the group sends.
    op Recv = "shard.recv" {
        operands { input: TENSOR_WITH_AXES, source_dynamic*: INDEX }
        attributes { grid: FlatSymbolRef, grid_axes: I16Array = Vec::new(), source?: I64Array }
        results { result: RANKED_TENSOR }
        rules { same_shape(&["input", "result"]), same_element_type(&["input", "result"]) }
        implements { ResultNames::one("recv"), SymbolUses(verify::collective) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? (`source` `=` custom<DynamicIndexList>($source_dynamic, \
             $source)^)? attr-dict `:` functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Gives `root` the elementwise combination of a group's tensors.
    op Reduce = "shard.reduce" {
        operands { input: RANKED_TENSOR, root_dynamic*: INDEX }
        attributes {
            grid: FlatSymbolRef,
            grid_axes: I16Array = Vec::new(),
            reduction: ReductionKind = ReductionKind::Sum,
            root: I64Array,
        }
        results { result: RANKED_TENSOR }
        traits { Pure }
        rules { same_shape(&["input", "result"]) }
        implements { ResultNames::one("reduce"), SymbolUses(verify::collective) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? (`reduction` `=` $reduction^)? `root` `=` \
             custom<DynamicIndexList>($root_dynamic, $root) attr-dict `:` functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Combines a group's tensors elementwise, and gives each device one piece.
    op ReduceScatter = "shard.reduce_scatter" {
        operands { input: TENSOR_WITH_AXES }
        attributes {
            grid: FlatSymbolRef,
            grid_axes: I16Array = Vec::new(),
            reduction: ReductionKind = ReductionKind::Sum,
            scatter_axis: Index,
        }
        results { result: RANKED_TENSOR }
        traits { Pure, SameOperandsAndResultRank }
        implements { ResultNames::one("reduce_scatter"), SymbolUses(verify::scatter) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? (`reduction` `=` $reduction^)? `scatter_axis` `=` \
             $scatter_axis attr-dict `:` type($input) `->` type($result)"
        ),
    }

    /// Splits the tensor of `root` among a group.
    op Scatter = "shard.scatter" {
        operands { input: TENSOR_WITH_AXES, root_dynamic*: INDEX }
        attributes { grid: FlatSymbolRef, grid_axes: I16Array = Vec::new(), scatter_axis: Index, root: I64Array }
        results { result: RANKED_TENSOR }
        traits { Pure }
        rules { same_rank(&["input", "result"]), same_element_type(&["input", "result"]) }
        implements { ResultNames::one("scatter"), SymbolUses(verify::scatter) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? `scatter_axis` `=` $scatter_axis `root` `=` \
             custom<DynamicIndexList>($root_dynamic, $root) attr-dict `:` functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Passes a tensor to one device of the group.
    op Send = "shard.send" {
        operands { input: TENSOR_WITH_AXES, destination_dynamic*: INDEX }
        attributes { grid: FlatSymbolRef, grid_axes: I16Array = Vec::new(), destination: I64Array }
        results { result: RANKED_TENSOR }
        rules { same_shape(&["input", "result"]), same_element_type(&["input", "result"]) }
        implements { ResultNames::one("send"), SymbolUses(verify::collective) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? `destination` `=` \
             custom<DynamicIndexList>($destination_dynamic, $destination) attr-dict `:` functional-type(operands, \
             results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Passes each tensor `offset` devices along an axis, wrapping around if `rotate` is set.
    op Shift = "shard.shift" {
        operands { input: TENSOR_WITH_AXES }
        attributes { grid: FlatSymbolRef, grid_axes: I16Array = Vec::new(), shift_axis: Index, offset: I64 }
        flags { rotate }
        results { result: RANKED_TENSOR }
        traits { Pure, SameOperandsAndResultElementType, SameOperandsAndResultShape }
        implements { ResultNames::one("shift"), SymbolUses(verify::shift) }
        syntax: format(
            "$input `on` $grid (`grid_axes` `=` $grid_axes^)? `shift_axis` `=` $shift_axis `offset` `=` $offset \
             (`rotate` $rotate^)? attr-dict `:` type($input) `->` type($result)"
        ),
    }

    /// Refreshes the borders of a piece from the neighbours that own them.
    op UpdateHalo = "shard.update_halo" {
        operands { destination: RANKED_WITH_AXES, halo_sizes*: I64 }
        attributes { grid: FlatSymbolRef, split_axes: GridAxesArray, static_halo_sizes: I64Array = &[] }
        inferred results { result: RANKED_WITH_AXES }
        traits { Pure }
        rules { same_type(&["result", "destination"]) }
        implements { SymbolUses(verify::grid_exists), DestinationStyle { destinations: "destination" } }
        syntax: format(
            "$destination `on` $grid `split_axes` `=` $split_axes (`halo_sizes` `=` \
             custom<DynamicIndexList>($halo_sizes, $static_halo_sizes)^)? attr-dict `:` type($result)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }
}
