//! What the declarations cannot say.

mod copies;
mod matrix;

pub(crate) use copies::*;
pub(crate) use matrix::*;
