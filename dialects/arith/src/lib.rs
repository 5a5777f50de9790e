//! The `arith` dialect: basic arithmetic on integers and floats, alone or in vectors and tensors.

#![forbid(unsafe_code)]

mod attributes;
mod names;
mod operations;
mod syntax;
mod verify;

pub use attributes::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// Basic arithmetic on integers and floats, alone or in vectors and tensors.
    Arith = "arith" {
        operations { arith_general, arith_integer, arith_float, arith_cast }
        attributes { FastMath, IntegerOverflow }
    }
}
