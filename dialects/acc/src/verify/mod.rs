//! The rules that the declarations cannot state.

mod clauses;
mod constructs;
mod declarations;
mod devices;

pub(crate) use clauses::*;
pub(crate) use constructs::*;
pub(crate) use declarations::*;
