//! What the declarations cannot say.

mod lanes;
mod matrix;
mod memory;

pub(crate) use lanes::*;
pub(crate) use matrix::*;
pub(crate) use memory::*;
