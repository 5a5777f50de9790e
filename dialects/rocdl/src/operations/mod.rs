//! The declarations.

mod block_scaled_conversions;
mod buffers;
mod conversions;
mod interleaving_conversions;
mod math;
mod mfma;
mod scaled_conversions;
mod scaled_wmma;
mod small_scaled_conversions;
mod stochastic_conversions;
mod synchronization;
mod transfers;
mod wave;
mod wmma;

pub use block_scaled_conversions::*;
pub use buffers::*;
pub use conversions::*;
pub use interleaving_conversions::*;
pub use math::*;
pub use mfma::*;
pub use scaled_conversions::*;
pub use scaled_wmma::*;
pub use small_scaled_conversions::*;
pub use stochastic_conversions::*;
pub use synchronization::*;
pub use transfers::*;
pub use wave::*;
pub use wmma::*;
