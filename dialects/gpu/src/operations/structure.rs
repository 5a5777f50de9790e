//! Modules, kernels and launches.

use marlstone_dlti::LayoutScope;
use marlstone_ir::{Arena, Attribute, IntegerAttribute, Operation, Value};
use marlstone_parser::prelude::*;
use marlstone_support::function::CALLABLE;

use crate::{
    attributes::*,
    syntax::{self, *},
    types::*,
    verify,
};

/// The unit attribute of a `builtin.module` whose functions launch kernels by name.
pub const CONTAINER_MODULE: &str = "gpu.container_module";
/// The unit attribute of a function that the host can launch.
pub const KERNEL: &str = "gpu.kernel";
/// The attribute that counts the workgroup buffers among the block arguments of a kernel or a launch.
pub const WORKGROUP_ATTRIBUTIONS: &str = "workgroup_attributions";

operations! {
    group gpu_structure_operations;

    /// A module compiled for one target or more.
    op Binary = "gpu.binary" {
        attributes {
            sym_name: SymbolName,
            offloading_handler as "offloadingHandler"?: Handler,
            objects: MinCount<ArrayOf<Object>, 1>,
        }
        traits { Symbol }
        syntax: format(
            "$sym_name custom<OffloadingHandler>($offloading_handler) attr-dict $objects"
        ).with(&[OFFLOADING_HANDLER]),
    }

    /// A function that runs on the device. Its name is the discardable attribute `sym_name`.
    op GPUFunc = "gpu.func" {
        attributes {
            function_type: FunctionSignature,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
            workgroup_attrib_attrs?: ArrayOf<Dictionary>,
            private_attrib_attrs?: ArrayOf<Dictionary>,
            known_block_size?: GridSizes,
            known_grid_size?: GridSizes,
            known_cluster_size?: GridSizes,
        }
        regions { body: NON_EMPTY }
        traits { AffineScope, AutomaticAllocationScope, IsolatedFromAbove, Symbol }
        rules { parent(&["gpu.module"]) }
        implements { CALLABLE }
        syntax: custom(syntax::parse_gpu_func, syntax::print_gpu_func),
        verify: verify::gpu_func,
    }

    /// Runs its body in each thread of a grid.
    op Launch = "gpu.launch" {
        operands {
            async_dependencies*: TOKEN,
            grid_size_x: INDEX,
            grid_size_y: INDEX,
            grid_size_z: INDEX,
            block_size_x: INDEX,
            block_size_y: INDEX,
            block_size_z: INDEX,
            cluster_size_x?: INDEX,
            cluster_size_y?: INDEX,
            cluster_size_z?: INDEX,
            dynamic_shared_memory_size?: I32,
        }
        attributes { module?: FlatSymbolRef, function?: FlatSymbolRef }
        results { async_token?: TOKEN }
        regions { body: ANY_REGION }
        traits { AffineScope, AutomaticAllocationScope, OperandSegments, RecursiveEffects }
        syntax: custom(syntax::parse_launch, syntax::print_launch),
        verify: verify::launch,
        verify_regions: verify::launch_regions,
    }

    /// Runs a named kernel in each thread of a grid.
    op LaunchFunc = "gpu.launch_func" {
        operands {
            async_dependencies*: TOKEN,
            grid_size_x: SIZE,
            grid_size_y: SIZE,
            grid_size_z: SIZE,
            block_size_x: SIZE,
            block_size_y: SIZE,
            block_size_z: SIZE,
            cluster_size_x?: SIZE,
            cluster_size_y?: SIZE,
            cluster_size_z?: SIZE,
            dynamic_shared_memory_size?: I32,
            kernel_operands*: ANY_TYPE,
            async_object?: ANY_TYPE,
        }
        attributes { kernel: SymbolRef }
        results { async_token?: TOKEN }
        traits { OperandSegments }
        rules {
            same_type(&["grid_size_x", "grid_size_y", "grid_size_z", "block_size_x", "block_size_y", "block_size_z"]),
        }
        syntax: format(
            "custom<Async>(type($async_token), $async_dependencies) (`<` $async_object^ `:` type($async_object) \
             `>`)? $kernel ( `clusters` `in` ` ` `(` $cluster_size_x^ `,` $cluster_size_y `,` $cluster_size_z `)` )? \
             `blocks` `in` ` ` `(` $grid_size_x `,` $grid_size_y `,` $grid_size_z `)` `threads` `in` ` ` `(` \
             $block_size_x `,` $block_size_y `,` $block_size_z `)` custom<LaunchDimType>(type($grid_size_x), \
             ref($cluster_size_x), type($cluster_size_x), type($cluster_size_y), type($cluster_size_z)) \
             (`dynamic_shared_memory_size` $dynamic_shared_memory_size^)? \
             custom<LaunchFuncOperands>($kernel_operands, type($kernel_operands)) attr-dict"
        ).with(&[ASYNC, LAUNCH_DIM_TYPE, LAUNCH_FUNC_OPERANDS]),
        verify: verify::launch_func,
    }

    /// Device code that is compiled as one unit.
    op GPUModule = "gpu.module" {
        attributes {
            sym_name: SymbolName,
            targets?: MinCount<ArrayOf<Target>, 1>,
            offloading_handler as "offloadingHandler"?: Handler,
        }
        regions { body_region: SINGLE_BLOCK }
        traits { GraphRegions, IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, Symbol, SymbolTable }
        implements { LayoutScope }
        syntax: format("$sym_name (`<` $offloading_handler^ `>`)? ($targets^)? attr-dict-with-keyword $body_region"),
        verify: verify::gpu_module,
    }

    /// Ends a device function and gives its results.
    op Return = "gpu.return" {
        operands { operands*: ANY_TYPE }
        traits { Pure, Terminator }
        rules { parent(&["gpu.func"]) }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
        verify: verify::returned_values,
    }

    /// Ends the body of a launch.
    op Terminator = "gpu.terminator" {
        traits { Pure, Terminator }
        rules { parent(&["gpu.launch"]) }
        syntax: format("attr-dict"),
    }
}

pub(crate) fn workgroup_buffer_count(kernel: Operation, ir: &Arena) -> usize {
    let count = kernel.attribute(ir, WORKGROUP_ATTRIBUTIONS).and_then(|count| count.cast::<IntegerAttribute>());
    count.map_or(0, |count| count.to_i64() as usize)
}

fn attributions<'a>(kernel: Operation, first: usize, ir: &'a Arena) -> [&'a [Value]; 2] {
    let buffers = kernel.regions(ir)[0].arguments(ir).get(first..).unwrap_or_default();
    buffers.split_at(workgroup_buffer_count(kernel, ir).min(buffers.len())).into()
}

impl GPUFuncOperation {
    /// Whether the host can launch it.
    pub fn is_kernel(self, ir: &Arena) -> bool {
        self.attribute(ir, KERNEL).is_some_and(Attribute::is_unit)
    }

    /// The buffers that a workgroup shares, and those that each thread has to itself.
    pub fn attributions<'a>(self, ir: &'a Arena) -> [&'a [Value]; 2] {
        attributions(*self, self.function_type(ir).inputs().len(), ir)
    }
}

impl LaunchOperation {
    /// Whether its workgroups form clusters.
    pub fn has_clusters(self, ir: &Arena) -> bool {
        self.cluster_size_x(ir).and(self.cluster_size_y(ir)).and(self.cluster_size_z(ir)).is_some()
    }

    /// The number of block arguments that describe the grid. In threes, they are the workgroup's id, the thread's id,
    /// the grid's size, the workgroup's size and, with clusters, the cluster's id and size.
    #[doc(hidden)]
    pub fn grid_argument_count(self, ir: &Arena) -> usize {
        if self.has_clusters(ir) { 18 } else { 12 }
    }

    /// The buffers that a workgroup shares, and those that each thread has to itself.
    pub fn attributions<'a>(self, ir: &'a Arena) -> [&'a [Value]; 2] {
        attributions(*self, self.grid_argument_count(ir), ir)
    }
}
