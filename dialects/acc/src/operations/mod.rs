//! The dialect's operations.

mod bounds;
mod compute;
mod declarations;
mod directives;
mod entries;
mod exits;

pub use bounds::*;
pub use compute::*;
pub use declarations::*;
pub use directives::*;
pub use entries::*;
pub use exits::*;
