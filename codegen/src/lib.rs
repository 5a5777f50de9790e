//! From MLIR to machine code: the lowering pipeline, the Cranelift back end and the runtime.

#[expect(unsafe_code, reason = "it calls generated code, and is called by it")]
pub mod cpu;
mod pipeline;
mod tensor;

pub use half::{bf16, f16};
pub use tensor::{Element, ElementType, Tensor, TensorView};
