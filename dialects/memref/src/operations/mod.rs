//! The declarations.

mod access;
mod allocation;
mod query;
mod views;

pub use access::*;
pub use allocation::*;
pub use query::*;
pub use views::*;
