//! The `mpi` dialect: messages between the processes of a parallel program, as MPI passes them.

#![forbid(unsafe_code)]

mod operations;
mod types;

pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Messages between the processes of a parallel program, as MPI passes them.
    Mpi = "mpi" {
        operations { mpi_operations }
        types { CommType, RequestType, RetvalType, StatusType }
        attributes { ErrorClass }
    }
}
