//! The `transform` dialect: scripts that say which transforms to apply to which operations.
//!
//! The IR that a script changes is its payload. A value of a script is a handle, which lists operations or values of
//! the payload, or a parameter, which lists attributes. This crate declares the operations; `marlstone-transforms` runs
//! them.

#![forbid(unsafe_code)]

mod attributes;
mod effects;
mod operations;
mod syntax;
mod types;
mod verify;

pub use attributes::*;
pub use effects::*;
use marlstone_ir::interfaces::AttributeVerifier;
pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Scripts that say which transforms to apply to which operations.
    Transform = "transform" {
        operations {
            transform_control, transform_devices, transform_extensions, transform_handles, transform_loops,
            transform_matching, transform_memory, transform_patterns, transform_structured, transform_tiling,
        }
        types { AffineMapParam, AnyOp, AnyParam, AnyValue, NamedOp, Param, TypeParam }
        attributes { ParamOperand }
        implements { AttributeVerifier(verify::attribute) }
    }
}
