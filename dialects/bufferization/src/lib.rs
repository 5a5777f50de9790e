//! The `bufferization` dialect: the border between tensors and the buffers that hold them.

#![forbid(unsafe_code)]

mod canonicalize;
mod operations;
mod syntax;
mod verify;

use marlstone_ir::interfaces::AttributeVerifier;
use marlstone_support::function::SignatureVerifier;
pub use operations::*;

marlstone_ir::dialect! {
    /// The border between tensors and the buffers that hold them.
    Bufferization = "bufferization" {
        operations { bufferization_operations }
        implements {
            AttributeVerifier(verify::attribute),
            SignatureVerifier { argument: verify::argument_attribute, result: |_, _, _| Ok(()) },
        }
        attaches { canonicalize::FOLDS, canonicalize::PATTERNS }
    }
}
