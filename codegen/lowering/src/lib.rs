//! Passes that lower one dialect to others. The code generator runs the same ones.

#![forbid(unsafe_code)]

mod buffer;
mod build;
mod call_graph;
mod convert;
pub mod loops;
mod passes;
mod pipeline;
mod target;
mod tensor;
mod tidy;

#[doc(hidden)]
pub use buffer::aliases::{aliases_of, may_be_written};
#[doc(hidden)]
pub use build::{Emitter, SliceSpec};
#[doc(hidden)]
pub use call_graph::CallGraph;
pub use passes::*;
pub use pipeline::{Pipeline, Stage};
pub use target::{NumberTypes, Target, WorkgroupLimits};
