//! The interfaces, attribute kinds and lists of sizes that several dialects share. It defines no dialect of its own.

#![forbid(unsafe_code)]

mod checks;
mod destination;
#[doc(hidden)]
pub mod editing;
#[doc(hidden)]
pub mod extent;
#[doc(hidden)]
pub mod function;
mod interfaces;
mod kinds;
mod mixed;
mod reassociation;
mod slice;
#[doc(hidden)]
pub mod syntax;
mod values;

#[doc(hidden)]
pub use checks::*;
pub use destination::*;
#[doc(hidden)]
pub use interfaces::*;
pub use kinds::*;
pub use mixed::*;
pub use reassociation::*;
#[doc(hidden)]
pub use slice::*;
#[doc(hidden)]
pub use values::*;
