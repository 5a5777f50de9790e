//! The declarations.

mod broadcasting;
mod functions;
mod general;

pub use broadcasting::*;
pub use functions::*;
pub use general::*;
