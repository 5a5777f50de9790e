//! The static tables that describe dialects, and the macros that write them.

mod dialect;
mod interface;
mod registry;

pub use dialect::Dialect;
pub use interface::{Interface, Interfaces};
pub(crate) use registry::Registry;
