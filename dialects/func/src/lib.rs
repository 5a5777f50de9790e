//! The `func` dialect: functions and calls.

#![forbid(unsafe_code)]

mod building;
mod canonicalize;
mod operations;
mod syntax;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// Functions and calls.
    Func = "func" {
        operations { func_operations }
        implements { canonicalize::MATERIALIZE_CONSTANT }
        attaches { canonicalize::PATTERNS }
    }
}
