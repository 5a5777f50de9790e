//! The `llvm.intr.*` operations, each of which calls the LLVM intrinsic of its name.

mod math;
mod memory;
mod predicated;
mod program;
mod vector;

pub use math::*;
pub use memory::*;
pub use predicated::*;
pub use program::*;
pub use vector::*;
