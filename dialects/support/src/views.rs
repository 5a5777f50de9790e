//! Memrefs that show the memory of another.

use marlstone_ir::{Arena, Interface, Value};

/// An operation whose first result is a view of the memory of its first operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewLike {
    /// The view has its source's address, and differs only in its type, offset, sizes and strides.
    SameAddress,
    /// The view may start at another address, so it cannot be used to free the allocation.
    OtherAddress,
}

impl Interface for ViewLike {}

impl ViewLike {
    /// The memref that a value is a view of, and what kind of view it is.
    pub fn source_of(view: Value, ir: &Arena) -> Option<(Value, Self)> {
        let operation = view.defining_operation(ir).filter(|_| view.index(ir) == 0)?;
        let kind = *operation.interface::<Self>(ir)?;
        Some((operation.operands(ir)[0], kind))
    }

    /// The first memref in a chain of views.
    pub fn root_of(mut view: Value, ir: &Arena) -> Value {
        while let Some((source, _)) = Self::source_of(view, ir) {
            view = source;
        }
        view
    }
}
