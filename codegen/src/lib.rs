//! From MLIR to machine code: the lowering pipeline, the Cranelift back end and the wgpu back end.

// What only the CPU's runtime uses lies among the shared types.
#![cfg_attr(not(feature = "cpu"), allow(dead_code, unused_imports))]

#[cfg(feature = "cpu")]
#[expect(unsafe_code, reason = "it calls generated code, and is called by it")]
pub mod cpu;
#[cfg(feature = "gpu")]
pub mod gpu;
mod pipeline;
mod signature;
mod tensor;

pub use half::{bf16, f16};
pub use signature::{Argument, Parameter};
pub use tensor::{Element, ElementType, Tensor, TensorView};
