//! The declarations.

mod barriers;
mod conversions;
mod copies;
mod matrix;
mod mbarrier;
mod registers;
mod tensor_memory;
mod thread;
mod warp;

pub use barriers::*;
pub use conversions::*;
pub use copies::*;
pub use matrix::*;
pub use mbarrier::*;
pub use registers::*;
pub use tensor_memory::*;
pub use thread::*;
pub use warp::*;
