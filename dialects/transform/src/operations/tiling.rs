//! Tiling, fusing and splitting structured operations.

use super::*;

operations! {
    group transform_tiling;

    /// Falling tile sizes that cover a loop exactly, and the part that each covers.
    op ContinuousTileSizes = "transform.structured.continuous_tile_sizes" {
        operands { target: HANDLE }
        attributes { dimension: NonNegative<I64>, target_size: NonNegative<I64> }
        results { tile_sizes: SIZE, chunk_sizes: SIZE }
        implements { Role::Transform, FIELD_NAMES }
        syntax: format(
            "$target attr-dict `:` custom<SizeTypes>(type($target), type($tile_sizes), type($chunk_sizes))"
        ).with(&[SIZE_TYPES]),
        verify: verify::computed_sizes,
    }

    /// Tiles an operation, and computes its producers inside the tiles.
    op Fuse = "transform.structured.fuse" {
        operands { target: HANDLE, tile_sizes*: SIZE, tile_interchange*: SIZE }
        attributes { static_tile_sizes?: I64Array = &[], static_tile_interchange?: I64Array = &[] }
        flags { apply_cleanup, use_forall }
        results { transformed: HANDLE, loops*: HANDLE }
        traits { OperandSegments }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format(
            "$target oilist( `tile_sizes` custom<DynamicIndexList>($tile_sizes, $static_tile_sizes) | `interchange` \
             custom<DynamicIndexList>($tile_interchange, $static_tile_interchange) ) attr-dict `:` \
             functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::fuse,
    }

    /// Computes, inside a loop, the parts of a producer that the loop uses.
    op FuseIntoContainingOp = "transform.structured.fuse_into_containing_op" {
        operands { producer_op: HANDLE, containing_op: HANDLE }
        results { fused_op: HANDLE, new_containing_op: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format("$producer_op `into` $containing_op attr-dict `:` functional-type(operands, results)"),
    }

    /// Tiles a copy or a pad for a number of threads.
    op GpuMapCopyToThreads = "transform.structured.gpu.map_copy_to_threads" {
        operands { target: HANDLE }
        attributes { total_num_threads: I64, desired_bit_alignment: I64 }
        results { forall_op: HANDLE, tiled_op: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format(
            "$target `total_num_threads` `=` $total_num_threads `desired_bit_alignment` `=` $desired_bit_alignment \
             attr-dict `:` functional-type(operands, results)"
        ),
    }

    /// Reorders the loops of a `linalg.generic`.
    op Interchange = "transform.structured.interchange" {
        operands { target: HANDLE }
        attributes { iterator_interchange?: NonNegative<I64Array> = &[] }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target (`iterator_interchange` `=` $iterator_interchange^)? attr-dict `:` \
             custom<SemiFunctionType>(type($target), type($transformed))"
        ).with(&[SEMI_FUNCTION_TYPE]),
        verify: verify::interchange,
    }

    /// Two tile sizes that cover a loop exactly, and where they meet.
    op MultitileSizes = "transform.structured.multitile_sizes" {
        operands { target: HANDLE }
        attributes { dimension: I64, target_size: I64, divisor: I64 = 1 }
        results { low_size: SIZE, high_size: SIZE, split_point: SIZE }
        implements { Role::Transform, FIELD_NAMES }
        syntax: format(
            "$target attr-dict `:` custom<SizeTypes>(type($target), type($low_size), type($high_size), \
             type($split_point))"
        ).with(&[SIZE_TYPES]),
        verify: verify::computed_sizes,
    }

    /// Tiles the loops of dynamic size by 1.
    op Scalarize = "transform.structured.scalarize" {
        operands { target: HANDLE }
        results { result: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target attr-dict `:` custom<SemiFunctionType>(type($target), type($result))"
        ).with(&[SEMI_FUNCTION_TYPE]),
    }

    /// Cuts an operation into parts along one loop.
    op StructuredSplit = "transform.structured.split" {
        operands { target: HANDLE, dynamic_chunk_sizes?: SIZE }
        attributes { dimension: I64, static_chunk_sizes: I64 }
        flags { multiway }
        results { split_list: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target `after` custom<ChunkSizes>($dynamic_chunk_sizes, $static_chunk_sizes) attr-dict `:` \
             custom<SplitTypes>(type($target), type($dynamic_chunk_sizes), type($split_list))"
        ).with(&[CHUNK_SIZES, SPLIT_TYPES]),
        verify: verify::split,
    }

    /// Turns a reduction into partial ones and one that combines them.
    op SplitReduction = "transform.structured.split_reduction" {
        operands { target: HANDLE }
        attributes { split_factor: I64 = 0, insert_split_dimension: I64 = 0 }
        flags { inner_parallel, use_scaling_algorithm, use_alloc }
        results { init_or_alloc_op: HANDLE, fill_op: HANDLE, split_linalg_op: HANDLE, combining_linalg_op: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format("$target attr-dict `:`functional-type(operands, results)"),
    }

    /// Tiles a reduction into sequential partial ones.
    op TileReductionUsingFor = "transform.structured.tile_reduction_using_for" {
        operands { target: HANDLE }
        attributes { reduction_dims: ArrayOf<I64> = Vec::new(), tile_sizes: ArrayOf<I64> = Vec::new() }
        results { fill_op*: HANDLE, split_op: HANDLE, combining_op: HANDLE, for_op: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format(
            "$target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes attr-dict `:` \
             functional-type(operands, results)"
        ),
    }

    /// Tiles a reduction into parallel partial ones.
    op TileReductionUsingForall = "transform.structured.tile_reduction_using_forall" {
        operands { target: HANDLE }
        attributes {
            reduction_dims: ArrayOf<I64> = Vec::new(),
            num_threads: I64Array = &[],
            tile_sizes: I64Array = &[],
            mapping?: DeviceMappings,
        }
        results { fill_op*: HANDLE, split_op: HANDLE, combining_op: HANDLE, forall_op: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format(
            "$target (`reduction_dims` `=` $reduction_dims^)? `by` (`num_threads` `=` $num_threads^)? (`tile_sizes` \
             `=` $tile_sizes^)? (`mapping` `=` $mapping^)? attr-dict `:` functional-type(operands, results)"
        ),
    }

    /// Tiles into a nest of `scf.for`.
    op TileUsingFor = "transform.structured.tile_using_for" {
        operands { target: HANDLE, dynamic_sizes*: SIZE }
        attributes { static_sizes?: I64Array = &[], interchange?: I64Array = &[], scalable_sizes?: BoolArray = &[] }
        results { tiled_linalg_op: HANDLE, loops*: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format(
            "$target `tile_sizes` custom<ScalableList>($dynamic_sizes, $static_sizes, $scalable_sizes) (`interchange` \
             `=` $interchange^)? attr-dict `:` functional-type(operands, results)"
        ).with(&[SCALABLE_LIST]),
        verify: verify::tile_using_for,
    }

    /// Tiles into an `scf.forall`.
    op TileUsingForall = "transform.structured.tile_using_forall" {
        operands {
            target: HANDLE,
            num_threads*: SIZE,
            tile_sizes*: SIZE,
            packed_num_threads?: SIZE,
            packed_tile_sizes?: SIZE,
        }
        attributes {
            static_num_threads?: I64Array = &[],
            static_tile_sizes?: I64Array = &[],
            mapping?: DeviceMappings,
        }
        results { tiled_op: HANDLE, forall_op: HANDLE }
        traits { OperandSegments }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format(
            "$target oilist( `num_threads` custom<PackedOrDynamicIndexList>($packed_num_threads, $num_threads, \
             $static_num_threads) | `tile_sizes` custom<PackedOrDynamicIndexList>($packed_tile_sizes, $tile_sizes, \
             $static_tile_sizes)) (`(` `mapping` `=` $mapping^ `)`)? attr-dict `:` functional-type(operands, results)"
        ).with(&[PACKED_OR_LIST]),
        verify: verify::tile_using_forall,
    }
}
