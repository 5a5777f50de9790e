//! The `irdl` dialect: definitions of dialects, written as IR. [`load`] registers them at run time.

#![forbid(unsafe_code)]

mod loading;
mod operations;
mod syntax;
mod types;
mod verify;

pub use loading::{load, load_source};
pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Definitions of dialects, written as IR.
    Irdl = "irdl" {
        operations { irdl_operations }
        types { ConstraintType, RegionConstraintType }
        attributes { VariadicitiesAttribute, Variadicity }
    }
}
