//! Kernels for products, convolutions and pools: a tile of sums stays in registers from its start to its finish.
//!
//! A kernel computes a [`Reduction`]. The lanes of its vectors run along one parallel loop, the *columns*. A tile is a few
//! vectors wide, and a few iterations of another parallel loop high, the *rows*. The reduced loops, the *depth*, run
//! inside. Each sum therefore adds its terms in one order, whatever the tile and the threads.
//!
//! - In a product, the factor that has the columns is first [packed](pack) into *panels*, each as wide as a tile and
//!   contiguous. The other factor is read a number at a time, so its layout is free, and a convolution needs no copy of
//!   its patches.
//! - In a depthwise convolution or a pool, all that has the columns is read where it lies.
//!
//! A tile that the edge of the output cuts short is computed whole. Its rows repeat the last, and its panel is padded. It
//! then goes through a buffer on the stack, from which a loop nest finishes the part that exists. So does a tile whose
//! finish is too long to unroll.

mod buffered;
mod emit;
mod packing;
mod plan;
mod prefetch;
mod reduction;
mod shape;

pub use emit::emit_kernel;
pub(crate) use packing::{Packing, Panels};
pub(crate) use plan::{Kernel, is_linear, is_window};
pub(crate) use reduction::Reduction;
