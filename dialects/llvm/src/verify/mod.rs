//! What the declarations cannot say.

mod attributes;
mod constants;
mod control;
mod globals;
mod instructions;
mod types;

pub(crate) use attributes::*;
pub(crate) use constants::*;
pub(crate) use control::*;
pub(crate) use globals::*;
pub(crate) use instructions::*;
pub(crate) use types::*;
