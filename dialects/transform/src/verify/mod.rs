//! The checks that declarations cannot express.

mod control;
mod options;

pub use control::*;
pub use options::*;
