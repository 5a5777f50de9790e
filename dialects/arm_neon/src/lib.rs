//! The `arm_neon` dialect: Arm's widening products of fixed vectors.

#![forbid(unsafe_code)]

mod constraints;
mod operations;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// Arm's widening products of fixed vectors.
    ArmNeon = "arm_neon" {
        operations { arm_neon_operations }
    }
}
