//! The declarations. A named operation's [`Structure`] is all that tells it from the others of its family.

mod contraction;
mod convolution;
mod elementwise;
mod general;
mod pooling;
mod relayout;

pub use contraction::*;
pub use convolution::*;
pub use elementwise::*;
pub use general::*;
pub use pooling::*;
pub use relayout::*;

use crate::body::Body;
use crate::signature::Signature;
use crate::structured::{Indexing, Structure};

const fn products(signature: &'static str) -> Structure {
    Structure(Indexing::Fixed(Signature(signature)), Body::MultiplyAdd)
}

const fn quantized(signature: &'static str) -> Structure {
    Structure(Indexing::Fixed(Signature(signature)), Body::QuantizedMultiplyAdd)
}
