//! The `emitc` dialect: constructs of C and C++, from which source code can be written.

#![forbid(unsafe_code)]

mod expression;
mod operations;
mod syntax;
mod types;
mod verify;

pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Constructs of C and C++, from which source code can be written.
    Emitc = "emitc" {
        operations { emitc_operations }
        types { CArrayType, LValueType, OpaqueType, PointerType, PtrDiffType, SignedSizeType, SizeType }
        attributes { OpaqueValueAttribute }
    }
}
