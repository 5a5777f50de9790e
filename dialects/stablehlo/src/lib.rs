//! The `stablehlo` dialect: the whole-tensor operations that JAX, PyTorch/XLA and TensorFlow export.
//!
//! Types need not be equal where StableHLO relates them, only [compatible](shapes::are_compatible). So a builder gives a
//! result the type that its operands imply, and the verifier accepts any type that is compatible with that one.

#![forbid(unsafe_code)]

mod attributes;
mod bytecode;
#[doc(hidden)]
pub mod constraints;
#[doc(hidden)]
pub mod infer;
mod operations;
pub mod portable;
pub mod shapes;
#[doc(hidden)]
pub mod syntax;
mod types;
#[doc(hidden)]
pub mod verify;
mod window;

pub use attributes::*;
use marlstone_ir::rewrite::MaterializeConstant;
pub use operations::*;
pub use types::*;
pub use window::WindowDimension;

marlstone_ir::dialect! {
    /// The operations on whole tensors that machine-learning frameworks export.
    Stablehlo = "stablehlo" {
        operations {
            stablehlo_elementwise, stablehlo_arithmetic, stablehlo_layout, stablehlo_indexing, stablehlo_algebra,
            stablehlo_regions, stablehlo_communication, stablehlo_program,
        }
        types { Future, Token }
        attributes {
            AxisRef, Bounds, ChannelHandle, ComparisonDirection, ComparisonType, ConvDimensionNumbers, DotAlgorithm,
            DotDimensionNumbers, FftType, GatherDimensionNumbers, Mesh, MeshAxis, OutputOperandAlias, Precision,
            ReplicaGroupMeshAxes, ResultAccuracy, ResultAccuracyMode, RngAlgorithm, RngDistribution,
            ScatterDimensionNumbers, SubAxisInfo, Transposition, TypeExtensions,
        }
        implements { MaterializeConstant(operations::materialize_constant), bytecode::ENCODING, portable::VHLO }
    }
}
