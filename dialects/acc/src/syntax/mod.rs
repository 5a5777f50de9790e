//! The text of clauses.

mod devices;
mod operands;

pub(crate) use devices::*;
pub(crate) use operands::*;
