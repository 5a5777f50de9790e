//! The syntax that no format can give.

mod attributes;
mod directives;
mod kernels;

pub(crate) use attributes::*;
pub(crate) use directives::*;
pub(crate) use kernels::*;
