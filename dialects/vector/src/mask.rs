//! The operations that a `vector.mask` can hold.

use marlstone_ir::{Arena, Interface, Operation, Type};

use crate::shapes::{self, dimensions_of};
use crate::{ContractOperation, Transfer};

/// An operation whose lanes a `vector.mask` can switch off.
pub struct Maskable {
    /// The type of its mask, or `None` if the operation is too malformed to tell.
    pub mask_type: for<'c> fn(Operation, &Arena<'c>) -> Option<Type<'c>>,
    /// Whether the lanes that are off can take their results from another vector.
    pub supports_passthru: bool,
}

impl Interface for Maskable {}

pub(crate) const MASKED_AS_SOURCE: Maskable = Maskable {
    mask_type: |operation, ir| Some(shapes::mask(&dimensions_of(*operation.operands(ir).first()?, ir), ir.context())),
    supports_passthru: false,
};

pub(crate) const MASKED_AS_RESULT: Maskable = Maskable {
    mask_type: |operation, ir| Some(shapes::mask(&dimensions_of(*operation.results(ir).first()?, ir), ir.context())),
    supports_passthru: false,
};

pub(crate) const MASKED_AS_LOOPS: Maskable = Maskable {
    mask_type: |operation, ir| {
        let ranges =
            operation.cast::<ContractOperation>(ir)?.loop_dimensions(ir).into_iter().collect::<Option<Vec<_>>>()?;
        Some(shapes::mask(&ranges, ir.context()))
    },
    supports_passthru: false,
};

pub(crate) const MASKED_WRITE: Maskable =
    Maskable { mask_type: |operation, ir| Transfer::of(operation, ir)?.mask_type(ir), supports_passthru: false };

pub(crate) const MASKED_READ: Maskable = Maskable { supports_passthru: true, ..MASKED_WRITE };
