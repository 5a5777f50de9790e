//! The `dlti` dialect: data layout and target information, as attributes of modules.

#![forbid(unsafe_code)]

mod attributes;
mod verify;

pub use attributes::*;
#[doc(hidden)]
pub use verify::{LayoutScope, TypeLayout};

marlstone_ir::dialect! {
    /// Data layout and target information.
    Dlti = "dlti" {
        attributes {
            DataLayoutEntry, DataLayoutSpec, EntryMap, FunctionPointerAlignment, TargetDeviceSpec, TargetSystemSpec,
        }
        implements { marlstone_ir::interfaces::AttributeVerifier(verify::attribute) }
    }
}
