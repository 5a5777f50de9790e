//! The syntax that no format can give.

mod encoding;
mod iteration;

pub(crate) use encoding::*;
pub(crate) use iteration::*;
