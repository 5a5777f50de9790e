//! The `ptr` dialect: pointers without an element type, and the memory accesses through them.

#![forbid(unsafe_code)]

mod attributes;
mod bytecode;
mod operations;
mod syntax;
mod types;
mod verify;

pub use attributes::*;
pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Pointers without an element type, and the memory accesses through them.
    Ptr = "ptr" {
        operations { ptr_operations }
        types { MetadataType, PtrType }
        attributes { AddressAttribute, GenericSpaceAttribute, NullAttribute, SpecAttribute }
        implements { bytecode::ENCODING }
    }
}
