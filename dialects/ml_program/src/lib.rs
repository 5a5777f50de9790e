//! The `ml_program` dialect: the functions and global state of a machine-learning program.

#![forbid(unsafe_code)]

mod operations;
mod syntax;
mod types;
mod verify;

pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// The functions and global state of a machine-learning program.
    MlProgram = "ml_program" {
        operations { ml_program_operations }
        types { OrderingToken }
        attributes { Extern }
    }
}
