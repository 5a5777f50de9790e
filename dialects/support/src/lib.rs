//! The interfaces, attribute kinds and lists of sizes that several dialects share. It defines no dialect of its own.

#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod atomic;
mod bufferizable;
mod checks;
mod destination;
#[doc(hidden)]
pub mod editing;
#[doc(hidden)]
pub mod extent;
pub mod function;
mod interfaces;
mod kinds;
mod lowers_to;
mod mixed;
mod reassociation;
mod shapes;
mod slice;
mod structured;
#[doc(hidden)]
pub mod syntax;
mod tileable;
mod values;
#[doc(hidden)]
pub mod vectors;
mod views;

pub use bufferizable::*;
#[doc(hidden)]
pub use checks::*;
pub use destination::*;
pub use interfaces::*;
pub use kinds::*;
pub use lowers_to::*;
pub use mixed::*;
pub use reassociation::*;
pub use shapes::*;
pub use slice::*;
pub use structured::*;
pub use tileable::*;
#[doc(hidden)]
pub use values::*;
pub use views::*;
