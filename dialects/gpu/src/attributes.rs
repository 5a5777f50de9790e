//! The dialect's attributes.

use marlstone_ir::{Arena, Attribute, DialectAttribute, Interface, OpaqueAttribute, Result};
use marlstone_parser::prelude::*;
use marlstone_support::DeviceMapping;

use crate::{GPUModuleOperation, syntax, verify};

enumeration! {
    /// Who can see a piece of memory: every thread, one workgroup, or one thread.
    #[non_exhaustive]
    pub enum AddressSpace: attribute("gpu.address_space") {
        Global as "global" = 1, Workgroup as "workgroup", Private as "private",
    }

    /// An axis of the grid.
    pub enum Dimension: bare_attribute("gpu.dim") { X as "x", Y as "y", Z as "z" }

    /// How a reduction combines two values.
    #[non_exhaustive]
    pub enum Reduction: bare_attribute("gpu.all_reduce_op") {
        Add as "add", Mul as "mul", MinUI as "minui", MinSI as "minsi", MinNumF as "minnumf", MaxUI as "maxui",
        MaxSI as "maxsi", MaxNumF as "maxnumf", And as "and", Or as "or", Xor as "xor", MinimumF as "minimumf",
        MaximumF as "maximumf",
    }

    /// Which lane a broadcast reads.
    #[non_exhaustive]
    pub enum BroadcastType: bare_attribute("gpu.broadcast") {
        FirstActiveLane as "first_active_lane", SpecificLane as "specific_lane",
    }

    /// How a shuffle finds the lane to read from its own and an offset.
    pub enum ShuffleMode: bare_attribute("gpu.shuffle_mode") {
        Xor as "xor", Down as "down", Up as "up", Index as "idx",
    }

    /// What to do with the elements of matrices.
    #[non_exhaustive]
    pub enum MmaElementwise: bare_attribute("gpu.mma_element_wise") {
        AddF as "addf", MulF as "mulf", SubF as "subf", MaxF as "maxf", MinF as "minf", DivF as "divf", AddI as "addi",
        MulI as "muli", SubI as "subi", DivS as "divs", DivU as "divu", NegateF as "negatef", NegateS as "negates",
        ExtF as "extf",
    }

    /// Whether to zero two in every four elements, and whether to check the outcome.
    #[non_exhaustive]
    pub enum Pruning: bare_attribute("gpu.prune_2to4_spmat_flag") {
        None as "NONE", PruneOnly as "PRUNE_ONLY", PruneAndCheck as "PRUNE_AND_CHECK",
    }

    /// A step of a product of two sparse matrices.
    #[non_exhaustive]
    pub enum SpGemmPhase: bare_attribute("gpu.spgemm_work_estimation_or_compute_kind") {
        WorkEstimation as "WORK_ESTIMATION", Compute as "COMPUTE",
    }

    /// How a factor is read.
    #[non_exhaustive]
    pub enum TransposeMode: bare_attribute("gpu.mat_transpose_mode") {
        NonTranspose as "NON_TRANSPOSE", Transpose as "TRANSPOSE", ConjugateTranspose as "CONJUGATE_TRANSPOSE",
    }

    /// How far an object is compiled.
    #[non_exhaustive]
    pub enum ObjectFormat: integer(32) {
        Offload as "offload" = 1, Assembly as "assembly", Binary as "bin", Fatbin as "fatbin",
    }

    /// An axis of the grid, or one of the digits into which a linear id is split.
    #[non_exhaustive]
    pub enum MappingId: integer(64) {
        X as "x", Y as "y", Z as "z", Linear0 as "linear_dim_0", Linear1 as "linear_dim_1", Linear2 as "linear_dim_2",
        Linear3 as "linear_dim_3", Linear4 as "linear_dim_4", Linear5 as "linear_dim_5", Linear6 as "linear_dim_6",
        Linear7 as "linear_dim_7", Linear8 as "linear_dim_8", Linear9 as "linear_dim_9",
    }

    /// What runs the iterations of a parallel loop.
    #[non_exhaustive]
    pub enum Processor: integer(64) {
        BlockX as "block_x", BlockY as "block_y", BlockZ as "block_z", ThreadX as "thread_x", ThreadY as "thread_y",
        ThreadZ as "thread_z", Sequential as "sequential",
    }
}

macro_rules! mappings {
    ($($name:ident = $text:literal, $field:ident, $noun:literal;)*) => {
        attributes! {$(
            #[doc = concat!("Spreads one dimension of a parallel loop over ", $noun, ".")]
            attribute $name = $text {
                parameters { $field: MappingId }
                implements { DeviceMapping::Dimension }
                syntax: format("`<` params `>`"),
            }
        )*}
    };
}

mappings! {
    BlockMapping = "gpu.block", block, "workgroups";
    WarpgroupMapping = "gpu.warpgroup", warpgroup, "groups of subgroups";
    WarpMapping = "gpu.warp", warp, "subgroups";
    ThreadMapping = "gpu.thread", thread, "threads";
    LaneMapping = "gpu.lane", lane, "the lanes of a subgroup";
}

attributes! {
    /// Has a bit set for each processor that takes part in a parallel loop.
    attribute MappingMask = "gpu.mask" {
        parameters { mask: U64 }
        implements { DeviceMapping::Mask }
        syntax: format("`<` params `>`"),
    }

    /// Places a buffer in an address space.
    attribute MemorySpaceMapping = "gpu.memory_space" {
        parameters { address_space: Bare<AddressSpace> }
        implements { DeviceMapping::Dimension }
        syntax: format("`<` params `>`"),
    }

    /// Spreads one dimension of an `scf.parallel` over a processor.
    attribute LoopDimensionMapping = "gpu.loop_dim_map" {
        parameters { processor: Processor, map: Map, bound: Map }
        syntax: custom(syntax::parse_loop_mapping, syntax::print_loop_mapping),
    }

    /// What is known of a compiled kernel.
    attribute KernelMetadata = "gpu.kernel_metadata" {
        parameters { name: Str, function_type: AnyType, arg_attrs?: ArrayOf<Dictionary>, metadata?: Dictionary }
        syntax: format("`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`"),
        verify: verify::kernel_metadata,
    }

    /// The kernels of an object, sorted by name.
    attribute KernelTable = "gpu.kernel_table" {
        parameters { kernels: ArrayOf<KernelMetadata> }
        syntax: custom(syntax::parse_kernel_table, syntax::print_kernel_table),
        verify: verify::kernel_table,
    }

    /// A module compiled for one target.
    attribute Object = "gpu.object" {
        parameters {
            target: Target,
            format: ObjectFormat = ObjectFormat::Fatbin,
            object: Bytes,
            properties?: Dictionary,
            kernels?: KernelTable,
        }
        syntax: format(
            "`<` $target `,` (`properties` `=` $properties^ `,`)? (`kernels` `=` $kernels^ `,`)? \
             custom<Object>($format, $object) `>`"
        ).with(&[syntax::OBJECT]),
    }

    /// Chooses the object of a binary to launch, by its position or its target. The default is the first.
    attribute SelectObject = "gpu.select_object" {
        parameters { target?: ObjectChoice }
        implements { OffloadingHandler }
        syntax: format("(`<` $target^ `>`)?"),
    }
}

/// Marks an attribute that describes a device to compile for.
pub struct CompilationTarget;

impl Interface for CompilationTarget {}

/// For a target that cannot run every module: checks a `gpu.module` that names it, before its operations are verified.
pub struct TargetVerifier(pub fn(Attribute, GPUModuleOperation, &Arena) -> Result<()>);

impl Interface for TargetVerifier {}

/// Marks an attribute that says how to embed and launch a binary.
pub struct OffloadingHandler;

impl Interface for OffloadingHandler {}

fn offers<I: Interface>(attribute: Attribute) -> bool {
    attribute.interface::<I>().is_some()
}

/// MLIR's own targets are also known by name, as their dialects may be left out of a build and kept as text.
fn is_target(attribute: Attribute) -> bool {
    let name = match (attribute.cast::<DialectAttribute>(), attribute.cast::<OpaqueAttribute>()) {
        (Some(known), _) => known.definition().name.split_once('.').map(|(dialect, name)| (dialect, name.as_bytes())),
        (_, Some(text)) => text.body().split(|&byte| byte == b'<').next().map(|name| (text.dialect(), name)),
        _ => None,
    };
    offers::<CompilationTarget>(attribute)
        || matches!(name, Some(("nvvm" | "rocdl" | "xevm", b"target") | ("spirv", b"target_env")))
}

kind! {
    /// A device to compile for.
    pub Target: AnyAttribute = "a GPU target", |target| is_target(target);
    /// A way to embed and launch a binary.
    pub Handler: AnyAttribute = "an offloading handler", |handler| offers::<OffloadingHandler>(handler);
    /// One of a binary's objects.
    pub ObjectChoice: AnyAttribute = "a position or a GPU target",
        |choice| is_target(choice) || (NonNegative::<AnyInteger>::RULE.accepts)(choice);
    /// A size along each axis of the grid.
    pub GridSizes: I32Array = "an `array<i32>` of three sizes", |sizes| sizes.len() == 3;
}
