//! The dialect's operations.

mod intrinsics;
mod products;
mod tiles;
mod widening_products;

pub use intrinsics::*;
pub use products::*;
pub use tiles::*;
pub use widening_products::*;
