//! The `ub` dialect: undefined values and behaviour.

#![forbid(unsafe_code)]

mod operations;

pub use operations::*;

marlstone_ir::dialect! {
    /// Undefined values and behaviour.
    Ub = "ub" {
        operations { ub_operations }
        attributes { PoisonAttribute }
    }
}
