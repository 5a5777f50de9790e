//! The syntax that no format can give.

mod control;
mod index;
mod maps;
mod memory;
mod parallel;

pub(crate) use control::*;
pub(crate) use index::*;
pub(crate) use memory::*;
pub(crate) use parallel::*;
