//! Passes that lower one dialect to others. The code generator runs the same ones.

#![forbid(unsafe_code)]

mod buffer;
mod buffer_aliases;
pub mod build;
mod convert;
mod export;
mod func_graph;
#[doc(hidden)]
pub mod lanes;
pub mod loops;
mod partition;
mod passes;
mod pipeline;
mod reassociation;
mod region_flow;
mod scalar;
mod size_sources;
mod stack;
mod target;
mod tensor;
mod tidy;

#[doc(hidden)]
pub use buffer::bufferize::confine_to_own_slices;
pub use buffer::{
    bufferize::{AnalysisHeuristic, BufferizeModule, LayoutChoice, OneShotBufferize, attach_interfaces},
    deallocate::RETURNS_ALLOCATIONS,
    donation::Donation,
};
#[doc(hidden)]
pub use buffer_aliases::{aliases_of, before_casts, before_reshapes, may_be_written};
pub use build::{Emitter, SliceSpec};
pub use convert::scf::forall_to_parallel;
pub use convert::vector::VectorToScf;
#[doc(hidden)]
pub use convert::{
    affine::{delinearize as expand_delinearize, linearize as expand_linearize, reduction as combiner_and_identity},
    linalg::iteration as emit_iteration,
    llvm::types::Types as LlvmTypes,
};
pub use export::emit_llvm;
#[doc(hidden)]
pub use func_graph::{FuncGraph, directly_called};
pub use loops::outline::KERNEL_OPERATIONS;
pub use passes::*;
pub use pipeline::{OptimizationLevel, Pipeline, Stage};
pub use target::{NumberTypes, Target, WorkgroupLimits};
pub use tensor::{
    constants::{COMPUTES_CONSTANTS, constant_computations},
    decompose::decompose_softmax,
    fuse::fuse_producers,
    generalize::generalize,
};

#[doc(hidden)]
pub use tidy::tidy;

/// The parts from which transforms of structured operations are made.
#[doc(hidden)]
pub mod nest {
    pub use crate::tensor::{
        fuse::can_move_body,
        nest::{Access, accesses, body_operations, emit_generic, inline_body, is_well_formed},
    };
}
