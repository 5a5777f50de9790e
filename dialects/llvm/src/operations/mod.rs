//! The declarations.

mod arithmetic;
mod control;
mod globals;
mod intrinsics;
mod memory;
mod values;

pub use arithmetic::*;
pub use control::*;
pub use globals::*;
pub use intrinsics::*;
pub use memory::*;
pub use values::*;
