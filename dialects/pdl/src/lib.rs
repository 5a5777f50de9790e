//! The `pdl` dialect: rewrite patterns, written as IR.

#![forbid(unsafe_code)]

mod operations;
#[doc(hidden)]
pub mod syntax;
mod types;
mod verify;

pub use operations::*;
pub use types::*;
#[doc(hidden)]
pub use verify::{attribute_names, infers_result_types, range_elements};

marlstone_ir::dialect! {
    /// Rewrite patterns, written as IR.
    Pdl = "pdl" {
        operations { pdl_operations }
        types { AttributeHandleType, OperationHandleType, RangeHandleType, TypeHandleType, ValueHandleType }
    }
}
