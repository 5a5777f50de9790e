//! The `x86vector` dialect: AVX and AVX-512 instructions that the `vector` dialect cannot express.

#![forbid(unsafe_code)]

mod constraints;
mod operations;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// AVX and AVX-512 instructions that the `vector` dialect cannot express.
    X86Vector = "x86vector" {
        operations { x86vector_operations }
    }
}
