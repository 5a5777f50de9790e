//! The `scf` dialect: loops and conditionals that hold their bodies as regions.

#![forbid(unsafe_code)]

mod building;
mod canonicalize;
mod flow;
mod operations;
mod ranges;
mod syntax;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// Loops and conditionals that hold their bodies as regions.
    Scf = "scf" {
        operations { scf_operations }
        implements { marlstone_arith::MATERIALIZE_CONSTANT }
        attaches { flow::INTERFACES, canonicalize::FOLDS, canonicalize::PATTERNS, ranges::RANGES }
    }
}
