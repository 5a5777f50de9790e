//! The declarations.

mod elementwise;
mod layout;
mod network;
mod program;
mod shape;

pub use elementwise::*;
pub use layout::*;
pub use network::*;
pub use program::*;
pub use shape::*;
