//! The `async` dialect: work that runs concurrently, and the coroutines and runtime calls that it is lowered to.

#![forbid(unsafe_code)]

mod operations;
mod syntax;
mod types;
mod verify;

pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Work that runs concurrently, and the coroutines and runtime calls that it is lowered to.
    Async = "async" {
        operations { async_operations }
        types { AsyncValueType, CoroHandleType, CoroIdType, CoroStateType, GroupType, TokenType }
    }
}
