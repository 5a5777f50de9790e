//! The declarations.

mod copies;
mod matrix;
mod mbarrier;

pub use copies::*;
pub use matrix::*;
pub use mbarrier::*;
