//! The rules that the declarations cannot state.

mod clauses;
mod constructs;
mod declarations;
mod loops;
mod target;

pub(crate) use clauses::*;
pub(crate) use constructs::*;
pub(crate) use declarations::*;
pub(crate) use loops::*;
pub(crate) use target::*;
