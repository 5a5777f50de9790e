//! The lowerings as passes, under mlir-opt's names.

use marlstone_ir::{
    Arena, Operation,
    pass::{Pass, PassOption},
};

use crate::{
    BufferizeModule, OneShotBufferize, Target, VectorToScf,
    buffer::{deallocate, donation, plan, promote, reuse},
    convert::{
        affine, by_interface, complex, gpu, linalg, memref, scf,
        tosa::{self, Family},
        vector,
    },
    loops::{copies, gpu as mapping, outline, passes as nests},
    scalar,
    tensor::{
        bodies, constants, decompose, destinations, evaluate, fuse, generalize, inline, layouts, padding, products,
        rows, simplify, sizes, symbolic, units,
    },
};

pub use crate::convert::llvm::passes::*;

macro_rules! infallible {
    ($function:path) => {
        |root, ir| {
            $function(root, ir);
            Ok(())
        }
    };
}

macro_rules! passes {
    (
        $($constant:ident = $name:literal, $summary:literal, $run:expr $(, $modifier:ident)?;)*
        @with_target
        $($targeted:ident = $targeted_name:literal, $targeted_summary:literal, $targeted_run:expr;)*
        @converting
        $($converter:ident = $converter_name:literal, $converter_summary:literal, $convert:path;)*
        @typed
        $($typed:ident = $transform:ident;)*
        @declared_elsewhere
        $($other:ident),*
    ) => {
        $(
            #[doc = concat!("`", $name, "`: ", $summary, ".")]
            pub static $constant: Pass = Pass::new($name, $summary, $run)$(.$modifier())?;
        )*
        $(
            #[doc = concat!("`", $targeted_name, "`: ", $targeted_summary, ". Its options describe a [`Target`].")]
            pub static $targeted: Pass =
                Pass::with_options($targeted_name, $targeted_summary, Target::OPTIONS, |root, ir, options| {
                    let run: fn(Operation, &mut Arena, &Target) = $targeted_run;
                    run(root, ir, &Target::from_options(options)?);
                    Ok(())
                });
        )*

        $(
            #[doc = concat!("`", $converter_name, "`: ", $converter_summary, ". Its options describe a [`Target`].")]
            pub static $converter: Pass =
                Pass::with_options($converter_name, $converter_summary, Target::OPTIONS, |root, ir, options| {
                    $convert(root, ir, &Target::from_options(options)?)
                });
        )*
        $(
            #[doc = concat!("[`", stringify!($transform), "`], with its options at their defaults.")]
            pub static $typed: Pass = Pass::of::<$transform>();
        )*

        /// All of them, for [`Context::register_passes`](marlstone_ir::Context::register_passes).
        pub static ALL: &[&Pass] = &[$(&$constant,)* $(&$targeted,)* $(&$converter,)* $(&$typed,)* $(&$other,)*];
    };
}

/// `tosa-to-arith`: lowers TOSA's `const` and `apply_scale` to arith.
pub static TOSA_TO_ARITH: Pass = Pass::with_options(
    "tosa-to-arith",
    "Lower TOSA's const and apply_scale to arith",
    &[
        PassOption::flag("include-apply-rescale", false, "Lower apply_scale too"),
        PassOption::flag("use-32-bit", false, "Scale values of up to 32 bits without 64-bit arithmetic"),
    ],
    |root, ir, options| {
        tosa::lower(root, ir, Family::Constants)?;
        let style = tosa::Style { scales_in_32_bits: options.flag("use-32-bit"), ..Default::default() };
        if options.flag("include-apply-rescale") { tosa::lower_in(root, ir, Family::Scales, style) } else { Ok(()) }
    },
)
.local();

/// `tosa-to-linalg`: lowers TOSA's elementwise operations, reductions and the like to linalg.
pub static TOSA_TO_LINALG: Pass = Pass::with_options(
    "tosa-to-linalg",
    "Lower TOSA's elementwise operations, reductions and the like to linalg",
    &[
        PassOption::flag(
            "aggressive-reduce-constant",
            false,
            "Replace the reduction of a constant of integers by its result",
        ),
        PassOption::flag(
            "disable-tosa-decompositions",
            false,
            "Forbid decomposing TOSA operations; this pass never does",
        ),
    ],
    |root, ir, options| {
        let reduces_constants = options.flag("aggressive-reduce-constant");
        tosa::lower_in(root, ir, Family::Linalg, tosa::Style { reduces_constants, ..Default::default() })
    },
)
.local();

/// Either value is kept to, since a rule here changes nothing until it knows that it applies.
pub(crate) const PATTERN_ROLLBACK: PassOption =
    PassOption::flag("allow-pattern-rollback", true, "Allow undoing a rewrite; this pass never needs to");

/// `convert-scf-to-cf`: rewrites structured control flow as branches.
pub static CONVERT_SCF_TO_CF: Pass = Pass::with_options(
    "convert-scf-to-cf",
    "Rewrite structured control flow as branches",
    &[PATTERN_ROLLBACK],
    |root, ir, _| {
        scf::convert_scf_to_cf(root, ir);
        Ok(())
    },
)
.local();

/// `tosa-to-linalg-named`: lowers TOSA's convolutions, pools, `matmul` and `transpose` to linalg.
pub static TOSA_TO_LINALG_NAMED: Pass = Pass::with_options(
    "tosa-to-linalg-named",
    "Lower TOSA's convolutions, pools, matmul and transpose to linalg",
    &[PassOption::flag(
        "prefer-conv2d-kernel-layout-hwcf",
        false,
        "Transpose the weights of conv2d, so that their output channels come last",
    )],
    |root, ir, options| {
        let has_filters_last = options.flag("prefer-conv2d-kernel-layout-hwcf");
        tosa::lower_in(root, ir, Family::LinalgNamed, tosa::Style { has_filters_last, ..Default::default() })
    },
)
.local();

/// `convert-complex-to-standard`: spells out complex arithmetic with arith and math.
pub static CONVERT_COMPLEX_TO_STANDARD: Pass = Pass::with_options(
    "convert-complex-to-standard",
    "Spell out complex arithmetic with arith and math",
    &[PassOption::choice("complex-range", &["improved", "basic", "none"], complex::RANGE_SUMMARY)],
    |root, ir, options| {
        complex::convert_complex_to_standard(root, ir, complex::Division::for_range(options.text("complex-range")));
        Ok(())
    },
)
.local();

/// `gpu-kernel-outlining`: moves the body of each `gpu.launch` into a kernel.
pub static GPU_KERNEL_OUTLINING: Pass = Pass::with_options(
    "gpu-kernel-outlining",
    "Move the body of each gpu.launch into a kernel",
    &[PassOption::text("data-layout-str", "", "A #dlti.dl_spec for each new gpu.module")],
    |root, ir, options| {
        let layout = gpu::parse_data_layout(ir.context(), options.text("data-layout-str"))?;
        gpu::outline_gpu_kernels(root, ir, layout);
        Ok(())
    },
);

/// The option that `buffer-deallocation-pipeline` shares with `ownership-based-buffer-deallocation`.
#[doc(hidden)]
pub const DYNAMIC_OWNERSHIP: PassOption = PassOption::flag(
    "private-function-dynamic-ownership",
    false,
    "Have private functions return, for each memref, whether the caller must free it",
);

/// `buffer-deallocation-pipeline`: frees each allocation after its last use.
pub static BUFFER_DEALLOCATION_PIPELINE: Pass = Pass::with_options(
    "buffer-deallocation-pipeline",
    "Free each allocation after its last use",
    &[DYNAMIC_OWNERSHIP],
    |root, ir, options| {
        deallocate::deallocate_buffers(root, ir, options.flag(DYNAMIC_OWNERSHIP.name()));
        Ok(())
    },
);

passes! {
    LOWER_BY_INTERFACE = "lower-by-interface", "Replace each operation that says what it lowers to", by_interface::lower_by_interface;
    CONVERT_SHAPE_TO_STD = "convert-shape-to-std", "Lower the shape dialect to arith, tensor and scf",
        crate::convert::shape::lower;
    TOSA_TO_SCF = "tosa-to-scf", "Lower TOSA's control flow and scatter to scf", |root, ir| tosa::lower(root, ir, Family::Scf), local;
    TOSA_TO_TENSOR = "tosa-to-tensor", "Lower TOSA's reshape, slice, pad and concat to tensor",
        |root, ir| tosa::lower(root, ir, Family::Tensor), local;
    TOSA_LOWER_SCALES = "tosa-lower-scales", "Lower TOSA's apply_scale to arith", |root, ir| tosa::lower(root, ir, Family::Scales), local;
    LOWER_AFFINE = "lower-affine", "Spell out affine operations with scf, memref, vector and arith",
        infallible!(affine::lower_affine), local;
    CONVERT_ELEMENTWISE_TO_LINALG = "convert-elementwise-to-linalg", "Rewrite arithmetic on tensors as linalg.generic",
        infallible!(generalize::convert_elementwise_to_linalg), local;
    DECOMPOSE_TENSOR_OPERATIONS = "decompose-tensor-operations", "Rewrite pad, concat, softmax and their kin as updates of empty tensors",
        infallible!(decompose::decompose_tensor_operations), local;
    LINALG_GENERALIZE_NAMED_OPS = "linalg-generalize-named-ops", "Rewrite named linalg operations as linalg.generic",
        infallible!(generalize::generalize_named_operations), local;
    INLINE_TENSOR_FUNCTIONS = "inline-tensor-functions", "Inline the functions on tensors that are small or have one caller",
        infallible!(inline::inline_tensor_functions);
    TRACE_TENSOR_SIZES = "trace-tensor-sizes", "Compute each dynamic size from its source, not from the tensor",
        infallible!(sizes::trace_tensor_sizes), local;
    SIMPLIFY_DYNAMIC_SIZES = "simplify-dynamic-sizes", "Work out the reshapes and broadcasts that an exporter left to run time",
        infallible!(symbolic::simplify_dynamic_sizes), local;
    LINALG_DROP_UNIT_DIMENSIONS = "linalg-drop-unit-dimensions", "Take dimensions and loops of size 1 out of structured operations",
        infallible!(units::drop_unit_dimensions), local;
    LINALG_SIMPLIFY_BODIES = "linalg-simplify-bodies", "Fold the scalar code in structured operations on tensors",
        infallible!(bodies::simplify_bodies), local;
    LINALG_EVALUATE_CONSTANTS = "linalg-evaluate-constants", "Replace small elementwise operations on constants by their results",
        infallible!(evaluate::evaluate_constants), local;
    LINALG_FUSE_PADDING = "linalg-fuse-padding", "Read a padded tensor where it lies before the padding",
        infallible!(padding::fuse_padding), local;
    GPU_PREPARE_PRODUCTS = "gpu-prepare-products", "Sum 16-bit floats in f32, and widen narrow factors inside their products",
        infallible!(products::prepare_unpacked_products), local;
    GPU_PARALLELIZE_SCATTERS = "gpu-parallelize-scatters", "Rewrite the loops of each scatter as scf.parallel",
        infallible!(mapping::parallelize_scatters), local;
    VECTOR_SCALARIZE = "vector-scalarize", "Rewrite operations on vectors as operations on their lanes",
        infallible!(crate::convert::scalarize::scalarize), local;
    FORWARD_INSERTION_DESTINATIONS = "forward-insertion-destinations", "Let a producer write into the tensor that it is padded or joined to",
        infallible!(destinations::forward_insertion_destinations), local;
    SIMPLIFY_SCALAR_FUNCTIONS = "simplify-scalar-functions", "Turn a program's variables into values, and fold what follows",
        scalar::simplify_scalar_functions;
    ELIMINATE_TAIL_RECURSION = "eliminate-tail-recursion", "Make a loop of an llvm function that ends by calling itself",
        infallible!(scalar::eliminate_tail_recursion);
    INLINE_SCALAR_FUNCTIONS = "inline-scalar-functions", "Inline the functions on numbers and memory that are small or have one caller",
        scalar::inline_scalar_functions;
    FORWARD_STORES = "forward-stores", "Replace a load by what was last stored or loaded there", infallible!(scalar::forward_stores);
    RECOVER_LOOPS = "recover-loops", "Rewrite branches that count as scf.for, and those that join as scf.if or a select",
        infallible!(scalar::recover_loops);
    SCF_UNROLL_SHORT_LOOPS = "scf-unroll-short-loops", "Replace a loop of a few iterations by copies of its body", scalar::unroll_short_loops;
    EXPAND_CONSTANT_DIVISIONS = "expand-constant-divisions", "Divide by a constant with a multiplication and shifts",
        infallible!(scalar::expand_constant_divisions);
    SCF_REDUCE_STRENGTH = "scf-reduce-strength", "Carry a product of a loop's counter as a sum", infallible!(scalar::reduce_strength);
    PLAN_MEMORY = "plan-memory", "Give a function's temporary buffers their places in one allocation", infallible!(plan::plan_memory);
    PROMOTE_TASK_BUFFERS = "promote-task-buffers", "Put the temporary buffers of a parallel loop on the stack",
        infallible!(promote::promote_task_buffers), local;
    SIMPLIFY_TENSOR_OPERATIONS = "simplify-tensor-operations", "Drop unused tensors, results, inputs and casts",
        infallible!(simplify::simplify_tensor_operations), local;
    LINALG_FUSE_PRODUCERS = "linalg-fuse-producers", "Compute elementwise results inside their consumers",
        infallible!(fuse::fuse_elementwise), local;
    STORE_CONSTANTS_IN_GLOBALS = "store-constants-in-globals", "Keep what depends only on constants in globals, for later calls",
        infallible!(constants::store_constants_in_globals);
    STORE_TO_DONATED_ARGUMENTS = "store-to-donated-arguments", "Store a result in the argument that is donated to it, in place of returning it",
        infallible!(donation::store_to_donated_arguments);
    REUSE_SPENT_OPERANDS = "reuse-spent-operands", "Write each elementwise result over an operand that nothing reads later",
        infallible!(reuse::reuse_spent_operands), local;
    CONVERT_BUFFERIZATION_TO_MEMREF = "convert-bufferization-to-memref", "Spell out bufferization.clone and bufferization.dealloc",
        infallible!(deallocate::lower_buffer_management), local;
    BUFFERIZATION_LOWER_DEALLOCATIONS = "bufferization-lower-deallocations", "Spell out bufferization.dealloc",
        infallible!(deallocate::lower_deallocations), local;
    CONVERT_LINALG_TO_LOOPS = "convert-linalg-to-loops", "Rewrite linalg on memrefs as scf.for",
        infallible!(linalg::convert_linalg_to_loops), local;
    CONVERT_LINALG_TO_PARALLEL_LOOPS = "convert-linalg-to-parallel-loops", "Rewrite linalg on memrefs as scf.parallel and scf.for",
        infallible!(linalg::convert_linalg_to_parallel_loops), local;
    EXPAND_STRIDED_METADATA = "expand-strided-metadata", "Rewrite views of memrefs as arithmetic on their offsets and strides",
        infallible!(memref::expand_strided_metadata), local;
    LOWER_VECTOR_MASK = "lower-vector-mask", "Give the mask of a vector.mask to the transfer or gather inside",
        infallible!(vector::lower_masks), local;
    SCF_FORALL_TO_PARALLEL = "scf-forall-to-parallel", "Rewrite scf.forall as scf.parallel",
        infallible!(scf::convert_forall_to_parallel), local;
    SPLIT_LONG_FUNCTIONS = "split-long-functions", "Move runs of operations out of long functions, into short ones",
        infallible!(outline::split_long_functions);
    GPU_INLINE_KERNEL_CALLS = "gpu-inline-kernel-calls", "Inline the calls in code that will run in a shader",
        mapping::inline_kernel_calls;
    GPU_EXPAND_MEMORY_OPERATIONS = "gpu-expand-memory-operations", "Rewrite the copies, fills and reshapes that a GPU's host cannot do",
        infallible!(mapping::expand_memory_operations);
    GPU_SERIALIZE_INNER_NESTS = "gpu-serialize-inner-nests", "Rewrite linalg inside kernel code as scf.for",
        infallible!(mapping::serialize_inner_nests);
    GPU_LAUNCH_SERIAL_CODE = "gpu-launch-serial-code", "Move the host's loads, stores and floats into launches of one thread",
        infallible!(mapping::launch_serial_code);
    LINALG_OUTLINE_NESTS = "linalg-outline-nests", "Move each large nest into a function, which equal ones share",
        infallible!(outline::outline_nests);
    LINALG_CHECK_SIZES = "linalg-check-sizes", "Assert that each nest's memrefs fit its loops, and skip empty nests",
        infallible!(nests::check_all_sizes);
    LINALG_LOWER_TO_LOOPS = "linalg-lower-to-loops", "Rewrite nests as scalar loops that keep their sums in values",
        infallible!(nests::lower_all_to_loops);

    @with_target
    LLVM_RAISE_TO_ARITH = "llvm-raise-to-arith", "Rewrite the arithmetic and branches of the llvm dialect in arith, math and cf",
        scalar::raise_to_arith;
    SCF_SPECIALIZE_LOOPS = "scf-specialize-loops", "Give a program's loops a copy on vectors or without checks, behind a test",
        scalar::specialize_loops;
    LINALG_CHOOSE_PRODUCT_TYPES = "linalg-choose-product-types", "Sum products of 16-bit floats in f32, and multiply bytes as bytes",
        products::choose_product_types;
    LINALG_CHOOSE_LAYOUTS = "linalg-choose-layouts", "Put the channels last in what convolutions make, and in what follows",
        layouts::choose_layouts;
    LINALG_FUSE_REDUCTION_ENDS = "linalg-fuse-reduction-ends", "Fuse the first value and the consumer of a product or a pool into it",
        products::fuse_reduction_ends;
    LINALG_PACK_PRODUCTS = "linalg-pack-products", "Copy a factor of each large product on tensors into panels", products::pack_products;
    OUTLINE_CONSTANT_COMPUTATIONS = "outline-constant-computations", "Move what depends only on constants into a function",
        constants::outline_constant_computations;
    LINALG_FUSE_ROWS = "linalg-fuse-rows", "Compute softmax, normalisation and attention a block of rows at a time", rows::fuse_rows;
    EXPAND_STRIDED_COPIES = "expand-strided-copies", "Rewrite each memref.copy that is strided, or worth threads, as a linalg.generic",
        copies::expand_strided_copies;
    LINALG_EMIT_KERNELS = "linalg-emit-kernels", "Rewrite packed products and pools as loops over register tiles", nests::emit_kernels;
    LINALG_PREPARE_PRODUCTS = "linalg-prepare-products", "Pack the large products on memrefs that are not yet packed",
        nests::prepare_products;
    LINALG_INTERCHANGE = "linalg-interchange", "Order each nest's loops for its memory and its vectors", nests::interchange_all;
    LINALG_SPLIT_REDUCTIONS = "linalg-split-reductions", "Cut long reductions to one value into parallel parts",
        nests::split_reductions;
    LINALG_PARALLELIZE = "linalg-parallelize", "Cut large nests into the iterations of an scf.parallel", nests::parallelize_all;
    LINALG_TILE_FOR_CACHE = "linalg-tile-for-cache", "Cut nests that come back to their cache lines into tiles",
        nests::tile_for_cache;
    LINALG_VECTORIZE = "linalg-vectorize", "Rewrite nests as loops on vectors", nests::vectorize_all;
    NARROW_CONSTANTS = "narrow-constants", "Fold conversions of constants whose 64-bit type the target lacks", mapping::narrow_constants;
    GPU_TILE_PRODUCTS = "gpu-tile-products", "Launch matrix products and convolutions in tiles of workgroup memory",
        |root, ir, target| mapping::map_nests(root, ir, target, mapping::tile_product);
    GPU_STREAM_PRODUCTS = "gpu-stream-products", "Launch products of few rows so that they read their large factor once",
        |root, ir, target| mapping::map_nests(root, ir, target, mapping::stream_product);
    GPU_LAUNCH_REDUCTIONS = "gpu-launch-reductions", "Launch long reductions with whole workgroups for each result",
        |root, ir, target| mapping::map_nests(root, ir, target, mapping::map_reduction);
    GPU_TILE_TRANSPOSES = "gpu-tile-transposes", "Launch nests that read an input transposed in tiles of workgroup memory",
        |root, ir, target| mapping::map_nests(root, ir, target, mapping::tile_transpose);
    GPU_VECTORIZE_NESTS = "gpu-vectorize-nests", "Launch elementwise nests on plain arrays with a thread for each vector",
        |root, ir, target| mapping::map_nests(root, ir, target, mapping::vectorize_nest);
    GPU_LAUNCH_NESTS = "gpu-launch-nests", "Launch linalg on memrefs with a thread for each result",
        |root, ir, target| mapping::map_nests(root, ir, target, mapping::map_nest);
    GPU_LAUNCH_PARALLEL_LOOPS = "gpu-launch-parallel-loops", "Launch scf.parallel with a thread for each iteration",
        |root, ir, target| mapping::map_parallel_loops(root, ir, target, mapping::map_parallel_loop);
    GPU_LAUNCH_BLOCKS = "gpu-launch-blocks", "Launch scf.parallel of structured operations with a workgroup for each iteration",
        |root, ir, target| mapping::map_parallel_loops(root, ir, target, mapping::map_blocks);

    @converting
    STABLEHLO_LEGALIZE_TO_LINALG = "stablehlo-legalize-to-linalg", "Lower StableHLO and CHLO to linalg, tensor, scf and arith",
        crate::convert::stablehlo::legalize;
    TM_TENSOR_TO_LOOPS = "tm-tensor-to-loops", "Lower torch-mlir's tm_tensor to scf and linalg on tensors",
        crate::convert::tm_tensor::lower;

    @typed
    BUFFERIZE_MODULE = BufferizeModule;
    ONE_SHOT_BUFFERIZE = OneShotBufferize;
    CONVERT_VECTOR_TO_SCF = VectorToScf;

    @declared_elsewhere
    CONVERT_ARITH_TO_LLVM, CONVERT_CF_TO_LLVM, CONVERT_COMPLEX_TO_LLVM, CONVERT_FUNC_TO_LLVM, CONVERT_INDEX_TO_LLVM,
    CONVERT_MATH_TO_LLVM, CONVERT_TO_LLVM, CONVERT_UB_TO_LLVM, CONVERT_VECTOR_TO_LLVM, FINALIZE_MEMREF_TO_LLVM,
    BUFFER_DEALLOCATION_PIPELINE, CONVERT_COMPLEX_TO_STANDARD, GPU_KERNEL_OUTLINING, TOSA_TO_ARITH, TOSA_TO_LINALG_NAMED,
    CONVERT_SCF_TO_CF, TOSA_TO_LINALG
}
