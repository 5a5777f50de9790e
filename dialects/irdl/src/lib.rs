//! The `irdl` dialect: definitions of dialects, written as IR. They are read and verified, but not loaded.

#![forbid(unsafe_code)]

mod operations;
mod syntax;
mod types;
mod verify;

pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Definitions of dialects, written as IR. They are read and verified, but not loaded.
    Irdl = "irdl" {
        operations { irdl_operations }
        types { ConstraintType, RegionConstraintType }
        attributes { VariadicitiesAttribute, Variadicity }
    }
}
