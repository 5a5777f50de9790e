//! The steps from any supported dialect down to what a back end translates.

use marlstone_ir::{
    Arena, Operation, Result,
    pass::{Pass, PassObserver, PassOptions},
};

use crate::{Target, passes::*};

/// A part of the pipeline, named for what it works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// The module as it was given. It has no steps but the user's own, such as the lowering of their dialect.
    Input,
    /// Front-end dialects become linalg, scf, tensor and arith.
    Conversion,
    /// Operations on tensors are simplified and fused.
    Tensors,
    /// Operations on tensors are packed and grouped for the target's kernels, and constants are set apart.
    Kernels,
    /// Tensors become memrefs, which are allocated and freed.
    Buffers,
    /// Structured operations become loops for the target.
    Loops,
}

impl Stage {
    /// All stages, in the order that they run.
    pub const ALL: &[Self] = &[Self::Input, Self::Conversion, Self::Tensors, Self::Kernels, Self::Buffers, Self::Loops];

    fn passes(self, target: &Target, level: OptimizationLevel) -> Vec<&'static Pass> {
        let is_gpu = target.workgroups.is_some();
        match self {
            Self::Input => Vec::new(),
            Self::Conversion => CONVERSION.to_vec(),
            Self::Tensors => [TENSORS, if is_gpu { GPU_TENSORS } else { CPU_TENSORS }].concat(),
            Self::Kernels => (if is_gpu { GPU_KERNELS } else { CPU_KERNELS }).to_vec(),
            Self::Buffers => BUFFERS.to_vec(),
            Self::Loops if is_gpu => GPU_LOOPS.to_vec(),
            Self::Loops => match level {
                OptimizationLevel::None => CPU_LOOPS.to_vec(),
                OptimizationLevel::Scalar => [SCALAR_CODE, CPU_LOOPS].concat(),
                OptimizationLevel::Full => [SCALAR_CODE, WRITTEN_LOOPS, CPU_LOOPS].concat(),
            },
        }
    }
}

/// How much is done for the scalar code and the loops that a program spells out. Operations on tensors get their kernels
/// at every level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum OptimizationLevel {
    /// `-O0`: the code is compiled as it is written, which is the quickest to do.
    None,
    /// `-O1`: variables become values, and small functions are inlined.
    Scalar,
    /// `-O2` and `-O3`: loops are unrolled and vectorised too.
    #[default]
    Full,
}

impl OptimizationLevel {
    /// The level for the number after `-O`.
    pub const fn from_number(number: usize) -> Self {
        match number {
            0 => Self::None,
            1 => Self::Scalar,
            _ => Self::Full,
        }
    }
}

static CONVERSION: &[&Pass] = &[
    &LOWER_BY_INTERFACE,
    &CONVERT_SHAPE_TO_STD,
    &STABLEHLO_LEGALIZE_TO_LINALG,
    &TM_TENSOR_TO_LOOPS,
    &TOSA_TO_SCF,
    &TOSA_TO_LINALG_NAMED,
    &TOSA_TO_LINALG,
    &TOSA_TO_TENSOR,
    &TOSA_TO_ARITH,
    &LOWER_AFFINE,
    &CONVERT_ELEMENTWISE_TO_LINALG,
];

static TENSORS: &[&Pass] = &[
    &DECOMPOSE_TENSOR_OPERATIONS,
    &LINALG_GENERALIZE_NAMED_OPS,
    &INLINE_TENSOR_FUNCTIONS,
    &TRACE_TENSOR_SIZES,
    &SIMPLIFY_DYNAMIC_SIZES,
    &SIMPLIFY_TENSOR_OPERATIONS,
];

static CPU_TENSORS: &[&Pass] = &[
    &LINALG_DROP_UNIT_DIMENSIONS,
    &SIMPLIFY_TENSOR_OPERATIONS,
    &LINALG_FUSE_PRODUCERS,
    &LINALG_SIMPLIFY_BODIES,
    &LINALG_CHOOSE_PRODUCT_TYPES,
    &LINALG_CHOOSE_LAYOUTS,
    &SIMPLIFY_TENSOR_OPERATIONS,
    &LINALG_FUSE_PRODUCERS,
    &CONVERT_COMPLEX_TO_STANDARD,
    &LINALG_SIMPLIFY_BODIES,
    &SIMPLIFY_TENSOR_OPERATIONS,
];

static CPU_KERNELS: &[&Pass] = &[
    &LINALG_PACK_PRODUCTS,
    &LINALG_FUSE_REDUCTION_ENDS,
    &SIMPLIFY_TENSOR_OPERATIONS,
    &OUTLINE_CONSTANT_COMPUTATIONS,
    &LINALG_FUSE_ROWS,
    &FORWARD_INSERTION_DESTINATIONS,
    &SIMPLIFY_TENSOR_OPERATIONS,
];

static GPU_TENSORS: &[&Pass] = &[
    &LINALG_DROP_UNIT_DIMENSIONS,
    &SIMPLIFY_TENSOR_OPERATIONS,
    &LINALG_FUSE_PRODUCERS,
    &CONVERT_COMPLEX_TO_STANDARD,
    &LINALG_SIMPLIFY_BODIES,
    &NARROW_CONSTANTS,
    &LINALG_EVALUATE_CONSTANTS,
    &SIMPLIFY_TENSOR_OPERATIONS,
];

static GPU_KERNELS: &[&Pass] = &[
    &GPU_PREPARE_PRODUCTS,
    &SIMPLIFY_TENSOR_OPERATIONS,
    &LINALG_FUSE_REDUCTION_ENDS,
    &SIMPLIFY_TENSOR_OPERATIONS,
    &LINALG_FUSE_ROWS,
    &LINALG_FUSE_PADDING,
    &SIMPLIFY_TENSOR_OPERATIONS,
];

static BUFFERS: &[&Pass] = &[
    &REUSE_SPENT_OPERANDS,
    &ONE_SHOT_BUFFERIZE,
    &CONVERT_BUFFERIZATION_TO_MEMREF,
    &BUFFER_DEALLOCATION_PIPELINE,
    &SCF_FORALL_TO_PARALLEL,
    &EXPAND_STRIDED_COPIES,
];

static SCALAR_CODE: &[&Pass] = &[
    &LLVM_RAISE_TO_ARITH,
    &SIMPLIFY_SCALAR_FUNCTIONS,
    &ELIMINATE_TAIL_RECURSION,
    &INLINE_SCALAR_FUNCTIONS,
    &FORWARD_STORES,
];

static WRITTEN_LOOPS: &[&Pass] = &[
    &RECOVER_LOOPS,
    &SCF_UNROLL_SHORT_LOOPS,
    &FORWARD_STORES,
    &EXPAND_CONSTANT_DIVISIONS,
    &SCF_SPECIALIZE_LOOPS,
    &SCF_REDUCE_STRENGTH,
];

static CPU_LOOPS: &[&Pass] = &[
    &PROMOTE_TASK_BUFFERS,
    &LINALG_PREPARE_PRODUCTS,
    &PLAN_MEMORY,
    &LINALG_OUTLINE_NESTS,
    &SPLIT_LONG_FUNCTIONS,
    &LINALG_CHECK_SIZES,
    &LINALG_EMIT_KERNELS,
    &LINALG_INTERCHANGE,
    &LINALG_SPLIT_REDUCTIONS,
    &LINALG_PARALLELIZE,
    &LINALG_TILE_FOR_CACHE,
    &LINALG_VECTORIZE,
    &LINALG_LOWER_TO_LOOPS,
];

static GPU_LOOPS: &[&Pass] = &[
    &GPU_INLINE_KERNEL_CALLS,
    &VECTOR_SCALARIZE,
    &GPU_PARALLELIZE_SCATTERS,
    &GPU_EXPAND_MEMORY_OPERATIONS,
    &LINALG_CHECK_SIZES,
    &GPU_LAUNCH_BLOCKS,
    &GPU_SERIALIZE_INNER_NESTS,
    &GPU_TILE_PRODUCTS,
    &GPU_STREAM_PRODUCTS,
    &GPU_LAUNCH_REDUCTIONS,
    &GPU_TILE_TRANSPOSES,
    &GPU_VECTORIZE_NESTS,
    &GPU_LAUNCH_NESTS,
    &GPU_LAUNCH_PARALLEL_LOOPS,
    &GPU_LAUNCH_SERIAL_CODE,
];

/// The passes that lower a module for a target. Each is one that `opt` offers, with the target as its options.
///
/// ```
/// use marlstone_ir::pass::Pass;
/// use marlstone_lowering::{Pipeline, Stage, Target};
///
/// static LOWER_TOY: Pass = Pass::new("lower-toy", "Rewrite the toy dialect as linalg", |_, _| Ok(()));
///
/// let mut pipeline = Pipeline::new(&Target::CPU);
/// pipeline.add(Stage::Input, &LOWER_TOY);
/// assert_eq!(pipeline.steps().next().unwrap().pass().name(), "lower-toy");
/// ```
#[derive(Clone, Debug)]
pub struct Pipeline {
    /// In the order of their stages.
    steps: Vec<(Stage, PassOptions)>,
}

impl Pipeline {
    /// The steps that the back end for this target runs.
    pub fn new(target: &Target) -> Self {
        Self::at_level(target, OptimizationLevel::default())
    }

    /// Likewise, with less effort than the most.
    pub fn at_level(target: &Target, level: OptimizationLevel) -> Self {
        let mut steps = Vec::new();
        for &stage in Stage::ALL {
            steps.extend(stage.passes(target, level).into_iter().map(|pass| (stage, target.configure(pass))));
        }
        Self { steps }
    }

    /// Adds a step at the end of a stage.
    pub fn add(&mut self, stage: Stage, pass: impl Into<PassOptions>) -> &mut Self {
        let end = self.steps.partition_point(|(earlier, _)| *earlier <= stage);
        self.steps.insert(end, (stage, pass.into()));
        self
    }

    /// All steps, in order.
    pub fn steps(&self) -> impl Iterator<Item = &PassOptions> {
        self.steps.iter().map(|(_, step)| step)
    }

    /// Runs all steps on a verified module, and stops at the first error.
    pub fn run(&self, root: impl Into<Operation>, ir: &mut Arena) -> Result<()> {
        struct Unobserved;
        impl PassObserver for Unobserved {}

        let root = root.into();
        Stage::ALL.iter().try_for_each(|&stage| self.run_stage(stage, root, ir, &mut Unobserved))
    }

    /// Runs the steps of one stage, and tells an observer of each.
    pub fn run_stage(
        &self,
        stage: Stage,
        root: Operation,
        ir: &mut Arena,
        observer: &mut dyn PassObserver,
    ) -> Result<()> {
        for (_, step) in self.steps.iter().filter(|(own, _)| *own == stage) {
            observer.before(step.pass(), root, ir);
            step.run(root, ir)?;
            observer.after(step.pass(), root, ir)?;
        }
        Ok(())
    }
}
