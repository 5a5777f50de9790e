//! What the declarations cannot say.

mod device;
mod structure;

pub(crate) use device::*;
pub(crate) use structure::*;
