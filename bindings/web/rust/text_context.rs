//! The context of `marlstone/text`, whose download has a limit.

use marlstone::{
    dialects,
    ir::{Context, pass::Pass},
    lowering, passes,
};

/// It leaves out the steps that only the back ends' pipeline needs, and the linker then drops their code.
static LOWERINGS: &[&Pass] = &[
    &lowering::BUFFER_DEALLOCATION_PIPELINE,
    &lowering::CONVERT_ARITH_TO_LLVM,
    &lowering::CONVERT_BUFFERIZATION_TO_MEMREF,
    &lowering::CONVERT_CF_TO_LLVM,
    &lowering::CONVERT_COMPLEX_TO_STANDARD,
    &lowering::CONVERT_ELEMENTWISE_TO_LINALG,
    &lowering::CONVERT_FUNC_TO_LLVM,
    &lowering::CONVERT_INDEX_TO_LLVM,
    &lowering::CONVERT_LINALG_TO_LOOPS,
    &lowering::CONVERT_LINALG_TO_PARALLEL_LOOPS,
    &lowering::CONVERT_MATH_TO_LLVM,
    &lowering::CONVERT_SCF_TO_CF,
    &lowering::CONVERT_TO_LLVM,
    &lowering::CONVERT_UB_TO_LLVM,
    &lowering::CONVERT_VECTOR_TO_SCF,
    &lowering::DECOMPOSE_TENSOR_OPERATIONS,
    &lowering::EXPAND_STRIDED_METADATA,
    &lowering::FINALIZE_MEMREF_TO_LLVM,
    &lowering::GPU_KERNEL_OUTLINING,
    &lowering::LINALG_FUSE_PRODUCERS,
    &lowering::LINALG_GENERALIZE_NAMED_OPS,
    &lowering::LOWER_AFFINE,
    &lowering::ONE_SHOT_BUFFERIZE,
    &lowering::SCF_FORALL_TO_PARALLEL,
    &lowering::TOSA_TO_ARITH,
    &lowering::TOSA_TO_LINALG,
    &lowering::TOSA_TO_LINALG_NAMED,
    &lowering::TOSA_TO_SCF,
    &lowering::TOSA_TO_TENSOR,
];

/// As [`marlstone::context`], with fewer passes.
pub fn context() -> Context {
    let context = Context::new();
    for dialect in dialects::ALL {
        context.register_unchecked(dialect);
    }
    context.register_passes(passes::ALL);
    context.register_passes(LOWERINGS);
    lowering::attach_interfaces(&context);
    context
}
