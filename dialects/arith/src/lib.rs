//! The `arith` dialect: basic arithmetic on integers and floats, alone or in vectors and tensors.

#![forbid(unsafe_code)]

mod attributes;
mod canonicalize;
mod constants;
mod fold;
mod matchers;
mod names;
mod operations;
mod predicates;
mod ranges;
mod syntax;
mod verify;

pub use attributes::*;
pub use constants::{MATERIALIZE_CONSTANT, fold_bits, fold_floats};
pub use operations::*;

marlstone_ir::dialect! {
    /// Basic arithmetic on integers and floats, alone or in vectors and tensors.
    Arith = "arith" {
        operations { arith_general, arith_integer, arith_float, arith_cast }
        attributes { FastMath, IntegerOverflow }
        implements { MATERIALIZE_CONSTANT }
        attaches { fold::FOLDS, canonicalize::PATTERNS, ranges::RANGES }
    }
}
