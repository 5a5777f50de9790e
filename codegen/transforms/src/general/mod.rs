//! Transforms of functions, symbols and whole modules.

mod dead_values;
mod linkage;
mod pipelines;
mod reports;
mod sinking;
mod symbols;

use marlstone_ir::{
    Location,
    pass::{Pass, PassOption},
};
use marlstone_lowering::build::collect;

/// `strip-debuginfo`
pub static STRIP_DEBUGINFO: Pass = Pass::new("strip-debuginfo", "Make every location unknown", |root, ir| {
    let unknown = Location::unknown(ir.context());
    for operation in collect(root, ir, Some) {
        operation.set_location(ir, unknown);
        let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
        for argument in blocks.flat_map(|block| block.arguments(ir)).copied().collect::<Vec<_>>() {
            argument.set_location(ir, unknown);
        }
    }
    Ok(())
});

/// `symbol-privatize`
pub static SYMBOL_PRIVATIZE: Pass = Pass::with_options(
    "symbol-privatize",
    "Make the symbols of a module private",
    &[PassOption::text("exclude", "", "Those that stay as they are, with commas between them")],
    |root, ir, options| {
        symbols::privatize(root, ir, &options.text("exclude").split(',').collect::<Vec<_>>());
        Ok(())
    },
);

/// `duplicate-function-elimination`
pub static DUPLICATE_FUNCTION_ELIMINATION: Pass =
    Pass::new("duplicate-function-elimination", "Keep one of the functions that differ only in name", |root, ir| {
        symbols::merge_equal_functions(root, ir);
        Ok(())
    });

/// `remove-dead-values`
pub static REMOVE_DEAD_VALUES: Pass = Pass::with_options(
    "remove-dead-values",
    "Drop the values that nothing depends on, in signatures too",
    &[PassOption::flag("canonicalize", true, "Drop those that loops and conditionals hand on too")],
    |root, ir, options| {
        dead_values::remove_dead_values(root, ir, options.flag("canonicalize"));
        Ok(())
    },
);

/// `control-flow-sink`
pub static CONTROL_FLOW_SINK: Pass =
    Pass::new("control-flow-sink", "Move operations into the one conditional region that uses them", |root, ir| {
        sinking::sink_into_conditionals(root, ir);
        Ok(())
    })
    .local();

/// `gpu-launch-sink-index-computations`
pub static GPU_LAUNCH_SINK_INDEX_COMPUTATIONS: Pass =
    Pass::new("gpu-launch-sink-index-computations", "Repeat constants and sizes inside each gpu.launch", |root, ir| {
        collect(root, ir, |it| it.cast(ir)).into_iter().for_each(|launch| sinking::sink_into_launch(launch, ir));
        Ok(())
    })
    .local();

/// `loop-invariant-subset-hoisting`
pub static LOOP_INVARIANT_SUBSET_HOISTING: Pass = Pass::new(
    "loop-invariant-subset-hoisting",
    "Have a loop carry just the part of a tensor that it updates",
    |root, ir| {
        for r#loop in collect(root, ir, |it| it.cast(ir)) {
            crate::structured::hoist_subsets(r#loop, ir);
        }
        Ok(())
    },
)
.local();

/// The passes of this module.
pub static PASSES: &[&Pass] = &[
    &CONTROL_FLOW_SINK,
    &DUPLICATE_FUNCTION_ELIMINATION,
    &GPU_LAUNCH_SINK_INDEX_COMPUTATIONS,
    &LOOP_INVARIANT_SUBSET_HOISTING,
    &REMOVE_DEAD_VALUES,
    &STRIP_DEBUGINFO,
    &SYMBOL_PRIVATIZE,
    &linkage::LLVM_ADD_COMDATS,
    &linkage::LLVM_REQUEST_C_WRAPPERS,
    &linkage::LLVM_USE_DEFAULT_VISIBILITY,
    &pipelines::COMPOSITE_FIXED_POINT_PASS,
    &pipelines::TOSA_TO_LINALG_PIPELINE,
    &reports::PRINT_IR,
    &reports::PRINT_OP_STATS,
    &reports::VIEW_OP_GRAPH,
];
