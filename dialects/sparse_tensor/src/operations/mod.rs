//! The declarations.

mod computing;
mod storage;

pub use computing::*;
pub use storage::*;
