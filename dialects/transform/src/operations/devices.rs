//! Transforms for GPUs.

use super::*;

operations! {
    group transform_devices;

    /// Spreads an `scf.forall` over a grid's blocks.
    op GpuMapForallToBlocks = "transform.gpu.map_forall_to_blocks" {
        operands { target: HANDLE }
        attributes { grid_dims?: I64Array = &[] }
        flags { generate_gpu_launch }
        results { result: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target (`generate_gpu_launch` $generate_gpu_launch^)? (`grid_dims` `=` $grid_dims^)? attr-dict `:` \
             functional-type($target, $result)"
        ),
    }

    /// Spreads each `scf.forall` in a launch over its threads.
    op GpuMapNestedForallToThreads = "transform.gpu.map_nested_forall_to_threads" {
        operands { target: HANDLE }
        attributes { block_dims: I64Array = &[], sync_after_distribute: Bool = true, warp_size: I64 = 32 }
        results { result: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target `block_dims` `=` $block_dims (`sync_after_distribute` `=` $sync_after_distribute^)? (`warp_size` \
             `=` $warp_size^)? attr-dict `:` functional-type($target, $result)"
        ),
    }

    /// Turns copies to shared memory into asynchronous ones.
    op NvgpuCreateAsyncGroups = "transform.nvgpu.create_async_groups" {
        operands { target: HANDLE }
        flags { bypass_l1 }
        results { result: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Overlaps a loop's copies to shared memory with its arithmetic.
    op NvgpuPipelineSharedMemoryCopies = "transform.nvgpu.pipeline_shared_memory_copies" {
        operands { for_op: HANDLE }
        attributes { depth: I64, failure_propagation_mode: FailureMode = FailureMode::Suppress }
        flags { peel_epilogue }
        results { result: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "`failures` `(` $failure_propagation_mode `)` $for_op attr-dict `:` functional-type(operands, results)"
        ),
    }

    /// Copies with the tensor memory accelerator.
    op NvgpuRewriteCopyAsTma = "transform.nvgpu.rewrite_copy_as_tma" {
        operands { target: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Multiplies on a warp's matrix unit.
    op NvgpuRewriteMatmulAsMmaSync = "transform.nvgpu.rewrite_matmul_as_mma_sync" {
        operands { target: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Changes the layout of a value.
    op XegpuConvertLayout = "transform.xegpu.convert_layout" {
        operands {
            target: VALUE_HANDLE,
            input_sg_layout*: SIZE,
            input_sg_data*: SIZE,
            input_inst_data*: SIZE,
            target_sg_layout*: SIZE,
            target_sg_data*: SIZE,
            target_inst_data*: SIZE,
        }
        attributes {
            static_input_sg_layout?: I64Array = &[],
            static_input_sg_data?: I64Array = &[],
            static_input_inst_data?: I64Array = &[],
            static_target_sg_layout?: I64Array = &[],
            static_target_sg_data?: I64Array = &[],
            static_target_inst_data?: I64Array = &[],
        }
        results { new_convert_op: HANDLE }
        traits { OperandSegments }
        implements { Role::Transform }
        syntax: format(
            "$target `input_sg_layout` `=` custom<DynamicIndexList>($input_sg_layout, $static_input_sg_layout) \
             `input_sg_data` `=` custom<DynamicIndexList>($input_sg_data, $static_input_sg_data) (`input_inst_data` \
             `=` custom<DynamicIndexList>($input_inst_data, $static_input_inst_data)^)? `target_sg_layout` `=` \
             custom<DynamicIndexList>($target_sg_layout, $static_target_sg_layout) `target_sg_data` `=` \
             custom<DynamicIndexList>($target_sg_data, $static_target_sg_data) (`target_inst_data` `=` \
             custom<DynamicIndexList>($target_inst_data, $static_target_inst_data)^)? attr-dict `:` \
             functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// The descriptor that a value is loaded through.
    op XegpuGetDescOp = "transform.xegpu.get_desc_op" {
        operands { target: VALUE_HANDLE }
        results { desc_handle: HANDLE }
        implements { Role::Transform }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Fetches a loop's loads ahead.
    op XegpuInsertPrefetch = "transform.xegpu.insert_prefetch" {
        operands { target: VALUE_HANDLE, dynamic_nb_prefetch?: SIZE }
        attributes { static_nb_prefetch?: I64 = 1 }
        results { desc_op: HANDLE }
        implements { Role::Transform }
        syntax: format(
            "$target `nb_prefetch` `=` ($dynamic_nb_prefetch^):($static_nb_prefetch)? attr-dict `:` \
             functional-type(operands, results)"
        ),
    }

    /// Sets a descriptor's layout.
    op XegpuSetDescLayout = "transform.xegpu.set_desc_layout" {
        operands { target: HANDLE, sg_layout*: SIZE, sg_data*: SIZE, inst_data*: SIZE }
        attributes {
            static_sg_layout?: I64Array = &[],
            static_sg_data?: I64Array = &[],
            static_inst_data?: I64Array = &[],
            slice_dims?: I64Array = &[],
        }
        results { transformed: HANDLE }
        traits { OperandSegments }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target `sg_layout` `=` custom<DynamicIndexList>($sg_layout, $static_sg_layout) `sg_data` `=` \
             custom<DynamicIndexList>($sg_data, $static_sg_data) (`inst_data` `=` \
             custom<DynamicIndexList>($inst_data, $static_inst_data)^)? (`slice_dims` `=` $slice_dims^)? attr-dict \
             `:` functional-type(operands, results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Sets the threads of a launch.
    op XegpuSetGpuLaunchThreads = "transform.xegpu.set_gpu_launch_threads" {
        operands { target: HANDLE, threads*: SIZE }
        attributes { static_threads?: I64Array = &[] }
        implements { Role::Transform }
        syntax: format(
            "$target `threads` `=` custom<DynamicIndexList>($threads, $static_threads) attr-dict `:` \
             qualified(type(operands))"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }

    /// Sets the layout of an operand or result.
    op XegpuSetOpLayoutAttr = "transform.xegpu.set_op_layout_attr" {
        operands { target: HANDLE, sg_layout*: SIZE, sg_data*: SIZE, inst_data*: SIZE }
        attributes {
            index?: I64 = 0,
            static_sg_layout?: I64Array = &[],
            static_sg_data?: I64Array = &[],
            static_inst_data?: I64Array = &[],
            slice_dims?: I64Array = &[],
        }
        flags { result }
        traits { OperandSegments }
        implements { Role::Transform }
        syntax: format(
            "$target (`result` $result^)? (`index` `=` $index^)? `sg_layout` `=` custom<DynamicIndexList>($sg_layout, \
             $static_sg_layout) `sg_data` `=` custom<DynamicIndexList>($sg_data, $static_sg_data) (`inst_data` `=` \
             custom<DynamicIndexList>($inst_data, $static_inst_data)^)? (`slice_dims` `=` $slice_dims^)? attr-dict \
             `:` qualified(type(operands))"
        ).with(&[DYNAMIC_INDEX_LIST]),
    }
}
