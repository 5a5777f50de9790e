//! Grids, and how tensors are split over them.

use marlstone_parser::prelude::*;
use marlstone_support::DYNAMIC_INDEX_LIST;

use crate::{syntax::DIMENSION_LIST, types::*, verify};

operations! {
    group shard_grid_operations;

    /// Names an arrangement of devices along one axis or more.
    op Grid = "shard.grid" {
        attributes { sym_name: SymbolName, shape: I64Array }
        traits { Pure, Symbol }
        syntax: format("$sym_name `(` `shape` `=` custom<DimensionList>($shape) `)` attr-dict").with(&[DIMENSION_LIST]),
        verify: verify::grid,
    }

    /// The sizes of some of a grid's axes, or of all if it names none.
    op GridShape = "shard.grid_shape" {
        attributes { grid: FlatSymbolRef, axes: I16Array = Vec::new() }
        results { result*: INDEX }
        traits { Pure }
        implements { ResultNames::one("grid_shape"), SymbolUses(verify::axis_query) }
        syntax: format("$grid (`axes` `=` $axes^)? attr-dict `:` type($result)"),
    }

    /// This device's position along some of a grid's axes, or along all if it names none.
    op ProcessMultiIndex = "shard.process_multi_index" {
        attributes { grid: FlatSymbolRef, axes: I16Array = Vec::new() }
        results { result*: INDEX }
        traits { Pure }
        implements { ResultNames::one("proc_linear_idx"), SymbolUses(verify::axis_query) }
        syntax: format("`on` $grid (`axes` `=` $axes^)? attr-dict `:` type($result)"),
    }

    /// This device's position in a grid, as one number.
    op ProcessLinearIndex = "shard.process_linear_index" {
        attributes { grid: FlatSymbolRef }
        inferred results { result: INDEX }
        traits { Pure }
        implements { ResultNames::one("proc_linear_idx"), SymbolUses(verify::grid_exists) }
        syntax: format("`on` $grid attr-dict `:` type($result)"),
    }

    /// The devices before and after a given one along some axes, or -1 where there is none.
    op NeighborsLinearIndices = "shard.neighbors_linear_indices" {
        operands { device*: INDEX }
        attributes { grid: FlatSymbolRef, split_axes: I16Array }
        inferred results { neighbor_down: INDEX, neighbor_up: INDEX }
        traits { Pure }
        implements { ResultNames::each(&["down_linear_idx", "up_linear_idx"]), SymbolUses(verify::grid_exists) }
        syntax: format("`on` $grid `[` $device `]` `split_axes` `=` $split_axes attr-dict `:` type(results)"),
    }

    /// Says over which axes of a grid each dimension of a tensor is split, with the halos or offsets of the pieces.
    op Sharding = "shard.sharding" {
        operands { dynamic_sharded_dims_offsets*: I64, dynamic_halo_sizes*: I64 }
        attributes {
            grid: FlatSymbolRef,
            split_axes: GridAxesArray,
            static_sharded_dims_offsets: I64Array = &[],
            static_halo_sizes: I64Array = &[],
        }
        inferred results { result: SHARDING }
        traits { OperandSegments, Pure }
        implements { ResultNames::one("sharding"), SymbolUses(verify::sharding_on_grid) }
        syntax: format(
            "$grid `split_axes` `=` $split_axes (`halo_sizes` `=` custom<DynamicIndexList>($dynamic_halo_sizes, \
             $static_halo_sizes)^)? (`sharded_dims_offsets` `=` \
             custom<DynamicIndexList>($dynamic_sharded_dims_offsets, $static_sharded_dims_offsets)^)? attr-dict `:` \
             type($result)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::sharding,
    }

    /// How a tensor is split.
    op GetSharding = "shard.get_sharding" {
        operands { source: RANKED_TENSOR }
        inferred results { result: SHARDING }
        traits { Pure }
        syntax: format("$source attr-dict `:` type($source) `->` type($result)"),
    }

    /// The sizes of the piece of a tensor that one device holds.
    op ShardShape = "shard.shard_shape" {
        operands { dims_dynamic*: INDEX, sharding: SHARDING, device_dynamic*: INDEX }
        attributes { dims: I64Array, device: I64Array }
        results { result*: INDEX }
        traits { OperandSegments, Pure }
        implements { ResultNames::one("shard_shape") }
        syntax: format(
            "`dims` `=` custom<DynamicIndexList>($dims_dynamic, $dims) `sharding` `=` $sharding `device` `=` \
             custom<DynamicIndexList>($device_dynamic, $device) attr-dict `:` type(results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Notes how a tensor is split where it is made or, with `annotate_for_users`, where it is used.
    op Shard = "shard.shard" {
        operands { src: RANKED_TENSOR, sharding: SHARDING }
        flags { annotate_for_users }
        inferred results { result: RANKED_TENSOR }
        traits { Pure }
        rules { same_type(&["result", "src"]) }
        implements { ResultNames::one("sharding_annotated") }
        syntax: format("$src `to` $sharding (`annotate_for_users` $annotate_for_users^)? attr-dict `:` type($result)"),
    }
}
