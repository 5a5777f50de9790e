//! The `arm_sve` dialect: Arm's instructions on scalable vectors.

#![forbid(unsafe_code)]

mod constraints;
mod intrinsics;
mod operations;

pub use intrinsics::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// Arm's instructions on scalable vectors.
    ArmSve = "arm_sve" {
        operations { arm_sve_operations, arm_sve_intrinsics }
    }
}
