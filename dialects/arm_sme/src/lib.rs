//! The `arm_sme` dialect: Arm's scalable tiles and their outer products.

#![forbid(unsafe_code)]

mod attributes;
mod constraints;
mod operations;
mod verify;

pub use attributes::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// Arm's scalable tiles and their outer products.
    ArmSme = "arm_sme" {
        operations {
            arm_sme_tile_operations, arm_sme_product_operations, arm_sme_widening_product_operations,
            arm_sme_intrinsics,
        }
        attributes { CombiningKind, TileSliceLayout, TypeSize }
    }
}
