//! From MLIR to machine code: the lowering pipeline, and the back ends for CPUs, GPUs and WebAssembly.

// What only the CPU's runtime uses lies among the shared types.
#![cfg_attr(not(feature = "cpu"), allow(dead_code, unused_imports))]

mod argument;
#[cfg(feature = "cpu")]
#[expect(unsafe_code, reason = "it calls generated code, and is called by it")]
pub mod cpu;
mod entries;
#[cfg(feature = "gpu")]
pub mod gpu;
mod pipeline;
#[cfg(any(feature = "cpu", feature = "gpu"))]
mod profile;
mod signature;
mod tensor;
#[cfg(any(feature = "cpu", feature = "wasm"))]
mod translate;
#[cfg(feature = "wasm")]
pub mod wasm;

pub use argument::{Argument, Output};
pub use entries::default_entry;
/// The `half` crate's 16-bit floats, as the elements of tensors.
#[doc(no_inline)]
pub use half::{bf16, f16};
pub use signature::{Parameter, Signature};
pub use tensor::{Element, ElementType, Tensor, TensorView, TensorViewMut};
