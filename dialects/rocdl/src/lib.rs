//! The `rocdl` dialect: the instructions of AMD's GPUs, on LLVM's types.

#![forbid(unsafe_code)]

mod attributes;
mod constraints;
mod operations;
mod syntax;

pub use attributes::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// The instructions of AMD's GPUs, on LLVM's types.
    Rocdl = "rocdl" {
        operations {
            rocdl_wave_operations,
            rocdl_synchronization_operations,
            rocdl_transfer_operations,
            rocdl_buffer_operations,
            rocdl_math_operations,
            rocdl_mfma_operations,
            rocdl_wmma_operations,
            rocdl_scaled_wmma_operations,
            rocdl_conversion_operations,
            rocdl_small_scaled_conversion_operations,
            rocdl_scaled_conversion_operations,
            rocdl_stochastic_conversion_operations,
            rocdl_block_scaled_conversion_operations,
            rocdl_interleaving_conversion_operations,
        }
        attributes { Target }
        implements { marlstone_ir::interfaces::AttributeVerifier(attributes::verify_discardable) }
    }
}
