//! The `tensor` dialect: making, reading and reshaping tensors, which are values that never change.

#![forbid(unsafe_code)]

mod operations;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// Making, reading and reshaping tensors.
    Tensor = "tensor" {
        operations { tensor_operations }
    }
}
