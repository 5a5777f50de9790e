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

#[doc(hidden)]
pub use aliases::{aliases_of, may_be_written};
#[doc(hidden)]
pub use call_graph::CallGraph;
#[doc(hidden)]
pub use emit::{Emitter, SliceSpec};
pub use passes::*;
