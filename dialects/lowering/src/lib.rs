//! Passes that lower one dialect to others. Each is a plain function on verified IR; the code generator runs the same ones.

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
pub mod passes;
mod tidy;
mod tosa;
mod transfers;

pub use affine::lower_affine;
pub use aliases::{aliases_of, may_be_written};
pub use bufferize::bufferize;
pub use call_graph::CallGraph;
pub use complex::convert_complex_to_standard;
pub use control_flow::{convert_forall_to_parallel, convert_scf_to_cf};
pub use deallocate::{deallocate_buffers, lower_buffer_management};
pub use decompose::decompose_tensor_operations;
pub use emit::{Emitter, SliceSpec};
pub use fuse::fuse_elementwise;
pub use generalize::{convert_elementwise_to_linalg, generalize_named_operations};
pub use llvm::{CONVERTIBLE_TO_LLVM, convert_to_llvm};
pub use loops::{convert_linalg_to_loops, convert_linalg_to_parallel_loops};
pub use metadata::expand_strided_metadata;
pub use outline::outline_gpu_kernels;
pub use transfers::convert_vector_to_scf;
