//! The `tm_tensor` dialect: what torch-mlir leaves beside linalg, because linalg cannot say it.

#![forbid(unsafe_code)]

mod operations;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// torch-mlir's scans, sorts, scatters and attention.
    TmTensor = "tm_tensor" {
        operations { tm_tensor_operations }
        implements { marlstone_parser::bytecode::Encoding::READ_ONLY }
    }
}
