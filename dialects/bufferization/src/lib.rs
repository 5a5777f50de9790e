//! The `bufferization` dialect: the border between tensors and the buffers that hold them.

#![forbid(unsafe_code)]

mod canonicalize;
mod operations;
mod syntax;
mod verify;

use marlstone_ir::interfaces::{ArgumentAttributeVerifier, AttributeVerifier};
pub use operations::*;

marlstone_ir::dialect! {
    /// The border between tensors and the buffers that hold them.
    Bufferization = "bufferization" {
        operations { bufferization_operations }
        implements { AttributeVerifier(verify::attribute), ArgumentAttributeVerifier(verify::argument_attribute) }
        attaches { canonicalize::FOLDS, canonicalize::PATTERNS }
    }
}
