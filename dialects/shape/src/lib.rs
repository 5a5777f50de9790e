//! The `shape` dialect: computations on the shapes of tensors, and constraints on them.
//!
//! A shape is a `!shape.shape` or an *extent tensor*, which is a list of indices. A size is a `!shape.size` or an index.
//! The dialect's own types can also hold an error, which an operation passes on to its result.

#![forbid(unsafe_code)]

mod infer;
mod operations;
mod syntax;
mod types;
mod verify;

pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Computations on shapes, and constraints on them.
    Shape = "shape" {
        operations { shape_operations }
        types { Shape, Size, ValueShape, Witness }
        implements { marlstone_ir::interfaces::AttributeVerifier(verify::attribute) }
    }
}
