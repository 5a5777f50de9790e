//! The declarations. An operation that gives an `async_token` returns before it is done.

mod host;
mod matrix;
mod sparse_handles;
mod sparse_products;
mod structure;
mod thread;

pub use host::*;
pub use matrix::*;
pub use sparse_handles::*;
pub use sparse_products::*;
pub use structure::*;
pub use thread::*;
