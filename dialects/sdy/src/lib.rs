//! The `sdy` dialect, which says how tensors are spread over devices. This is the part of it that exports hold.

#![forbid(unsafe_code)]

mod attributes;
mod bytecode;
mod operations;
mod syntax;

pub use attributes::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// How tensors are spread over devices.
    Sdy = "sdy" {
        operations { sdy_operations }
        attributes {
            AxisRef, DimMapping, DimensionSharding, ManualAxes, Mesh, MeshAxis, OpShardingRule, SubAxisInfo,
            TensorMapping, TensorSharding, TensorShardingPerValue,
        }
        implements { bytecode::ENCODING }
    }
}
