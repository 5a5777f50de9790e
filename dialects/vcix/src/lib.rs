//! The `vcix` dialect: instructions for a coprocessor of SiFive's RISC-V vector unit.

#![forbid(unsafe_code)]

mod constraints;
mod operations;

pub use constraints::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// Instructions for a coprocessor of SiFive's RISC-V vector unit.
    Vcix = "vcix" {
        operations { vcix_operations }
    }
}
