//! The text of clauses and loops.

mod body;
mod clauses;
mod operations;

pub(crate) use body::*;
pub(crate) use clauses::*;
pub(crate) use operations::*;
