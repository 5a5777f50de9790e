//! The declarations.

mod cast;
mod float;
mod general;
mod integer;

pub use cast::*;
pub use float::*;
pub use general::*;
pub use integer::*;
