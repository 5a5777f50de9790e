//! The context of `marlstone/text`, whose download has a limit.

use marlstone::{
    dialects,
    ir::{Context, Dialect, pass::Pass},
    lowering, passes,
};

/// StableHLO and its companions would take it past its limit.
static DIALECTS: &[&Dialect] = &[
    &dialects::builtin::DIALECT,
    &dialects::affine::DIALECT,
    &dialects::arith::DIALECT,
    &dialects::bufferization::DIALECT,
    &dialects::cf::DIALECT,
    &dialects::complex::DIALECT,
    &dialects::dlti::DIALECT,
    &dialects::func::DIALECT,
    &dialects::gpu::DIALECT,
    &dialects::index::DIALECT,
    &dialects::linalg::DIALECT,
    &dialects::llvm::DIALECT,
    &dialects::math::DIALECT,
    &dialects::memref::DIALECT,
    &dialects::ml_program::DIALECT,
    &dialects::quant::DIALECT,
    &dialects::scf::DIALECT,
    &dialects::sparse_tensor::DIALECT,
    &dialects::tensor::DIALECT,
    &dialects::tosa::DIALECT,
    &dialects::ub::DIALECT,
    &dialects::vector::DIALECT,
];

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

/// As [`marlstone::context`], with fewer dialects and passes.
pub fn context() -> Context {
    let context = Context::new();
    for dialect in DIALECTS {
        context.register_unchecked(dialect);
    }
    context.register_passes(passes::ALL);
    context.register_passes(LOWERINGS);
    lowering::attach_interfaces(&context);
    context
}
