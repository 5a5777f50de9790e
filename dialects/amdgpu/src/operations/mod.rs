//! The declarations.

mod buffers;
mod conversions;
mod matrix;
mod transfers;
mod wave;

pub use buffers::*;
pub use conversions::*;
pub use matrix::*;
pub use transfers::*;
pub use wave::*;
