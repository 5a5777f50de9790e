//! Passes that lower one dialect to others. The code generator runs the same ones.

#![forbid(unsafe_code)]

mod affine;
mod aliases;
mod bufferize;
mod call_graph;
mod complex;
mod control_flow;
mod deallocate;
mod decompose;
mod emit;
mod fuse;
mod generalize;
mod llvm;
mod loops;
mod metadata;
mod outline;
mod passes;
mod tidy;
mod tosa;
mod transfers;

use affine::lower_affine;
#[doc(hidden)]
pub use aliases::{aliases_of, may_be_written};
use bufferize::bufferize;
#[doc(hidden)]
pub use call_graph::CallGraph;
use complex::convert_complex_to_standard;
use control_flow::{convert_forall_to_parallel, convert_scf_to_cf};
use deallocate::{deallocate_buffers, lower_buffer_management};
use decompose::decompose_tensor_operations;
#[doc(hidden)]
pub use emit::{Emitter, SliceSpec};
use fuse::fuse_elementwise;
use generalize::{convert_elementwise_to_linalg, generalize_named_operations};
use llvm::{CONVERTIBLE_TO_LLVM, convert_to_llvm};
use loops::{convert_linalg_to_loops, convert_linalg_to_parallel_loops};
use metadata::expand_strided_metadata;
use outline::outline_gpu_kernels;
pub use passes::*;
use transfers::convert_vector_to_scf;
