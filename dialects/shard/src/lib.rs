//! The `shard` dialect: tensors split over a grid of devices, and the communication among those.

#![forbid(unsafe_code)]

mod collectives;
mod grids;
mod syntax;
mod types;
mod verify;

pub use collectives::*;
pub use grids::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Tensors split over a grid of devices, and the communication among those.
    Shard = "shard" {
        operations { shard_grid_operations, shard_collective_operations }
        types { Sharding }
        attributes { GridAxesArray, ReductionKind }
    }
}
