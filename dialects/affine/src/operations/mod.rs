//! The declarations.

mod control;
mod index;
mod memory;

pub use control::*;
pub use index::*;
pub use memory::*;
