//! The checks that declarations cannot express.

mod control;
mod options;

pub(crate) use control::*;
pub(crate) use options::*;
