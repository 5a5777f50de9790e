//! The `tosa` dialect: the Tensor Operator Set Architecture, whole-tensor operations of neural networks.

#![forbid(unsafe_code)]

mod attributes;
mod canonicalize;
mod constants;
mod fold;
mod infer;
mod operations;
mod syntax;
mod types;
mod verify;

pub use attributes::*;
use constants::constant_elements;
pub use constants::constant_shape;
pub use operations::*;
pub use types::{MxInt8, MxInt8Type, Shape, ShapeType};

marlstone_ir::dialect! {
    /// The Tensor Operator Set Architecture.
    Tosa = "tosa" {
        operations {
            tosa_elementwise_operations,
            tosa_network_operations,
            tosa_layout_operations,
            tosa_program_operations,
            tosa_shape_operations,
        }
        types { MxInt8, Shape }
        attributes {
            BlockSize, ConvQuantization, Extension, Level, MatMulQuantization, NanPropagationMode, PadQuantization,
            Profile, ResizeMode, RoundingMode, SpecificationVersion, TargetEnv, UnaryQuantization,
        }
        implements { fold::MATERIALIZE_CONSTANT }
        attaches { fold::FOLDS, canonicalize::PATTERNS }
    }
}
