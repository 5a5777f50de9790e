//! The dialect's operations.

mod blocks;
mod scattered;
mod subgroup;

pub use blocks::*;
pub use scattered::*;
pub use subgroup::*;
