//! The dialect's attributes.

mod debug;
mod dwarf;
mod enumerations;
mod general;
mod loops;
mod memory;

pub use debug::*;
pub use dwarf::*;
pub use enumerations::*;
pub use general::*;
pub use loops::*;
pub use memory::*;
