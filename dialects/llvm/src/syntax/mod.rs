//! The syntax that no format can give.

mod attributes;
mod control;
mod globals;
mod instructions;
mod types;

pub(crate) use attributes::*;
pub(crate) use control::*;
pub(crate) use globals::*;
pub(crate) use instructions::*;
pub use instructions::{SHORT_POINTER, SHORT_STRUCT};
pub(crate) use types::*;
