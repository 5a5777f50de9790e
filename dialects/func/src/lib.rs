//! The `func` dialect: functions and calls.

#![forbid(unsafe_code)]

mod operations;
mod syntax;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// Functions and calls.
    Func = "func" {
        operations { func_operations }
    }
}
