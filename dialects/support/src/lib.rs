//! Syntax, checks and interfaces that several dialects share. It defines no dialect of its own.

#![forbid(unsafe_code)]

mod checks;
mod destination;
pub mod editing;
pub mod extent;
pub mod function;
mod interfaces;
mod kinds;
mod mixed;
mod reassociation;
mod slice;
mod values;

pub use checks::*;
pub use destination::*;
pub use interfaces::*;
pub use kinds::*;
pub use mixed::*;
pub use reassociation::*;
pub use slice::*;
pub use values::*;
