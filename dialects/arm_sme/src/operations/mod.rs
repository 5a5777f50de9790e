//! The dialect's operations.

mod intrinsics;
mod products;
mod tiles;

pub use intrinsics::*;
pub use products::*;
pub use tiles::*;
