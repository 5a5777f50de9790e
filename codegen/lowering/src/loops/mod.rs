//! The loop stage: from structured operations to loops on threads and vectors.
//!
//! Each transform is a function on one operation. It does what it is told or says why it cannot, and leaves valid IR. All
//! but the last three leave a structured operation, so they compose:
//!
//! | Function | Leaves |
//! | --- | --- |
//! | [`check_sizes`] | the operation, behind assertions that its operands fit its loops |
//! | [`interchange`] | a `linalg.generic` with its loops in another order |
//! | [`split_reduction`] | an `scf.parallel` of partial reductions, and a loop that combines them |
//! | [`parallelize`] | an `scf.parallel` around the operation on slices |
//! | [`tile`] | `scf.for` loops around the operation on slices |
//! | [`emit_kernel`] | an `scf.parallel` over the register tiles of a product, convolution or pool |
//! | [`vectorize`] | loops on the vector dialect |
//! | [`lower_to_loops`] | loops on scalars |
//!
//! The passes apply them by one policy, which decides from the operation and the [`Target`](crate::Target) alone. So
//! nothing but the IR goes from one pass to the next. No transform is trusted to keep an access in range: [`Bounds`]
//! proves that from the final IR, and a back end checks whatever it leaves unproven.

mod body_slice;
mod bounds;
mod checks;
mod combiner;
pub(crate) mod copies;
mod distribute;
mod emit;
pub mod gpu;
mod interchange;
mod kernel;
mod lanes;
mod nest;
pub(crate) mod outline;
pub(crate) mod passes;
mod product;
mod schedule;
mod split_reduction;
mod tile;
mod vectorize;

pub(crate) use body_slice::BodySlice;
pub use bounds::Bounds;
pub use checks::check_sizes;
pub use combiner::Combiner;
pub use emit::lower_to_loops;
pub(crate) use emit::{
    body::{copy_on_lanes, spread},
    fold_halves, fold_lanes,
};
pub use interchange::interchange;
pub use kernel::emit_kernel;
pub(crate) use kernel::{Packing, Panels, Reduction, is_linear, is_window};
pub(crate) use nest::cannot_fail;
pub use nest::operation_cost;
pub use product::{Extension, Factor, Product, ProductLoop};
pub use split_reduction::split_reduction;
pub(crate) use tile::slice_type;
pub use tile::{Cut, parallelize, tile};
pub use vectorize::{RegisterTile, Rows, vectorize};
