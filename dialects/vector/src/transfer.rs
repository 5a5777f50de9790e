//! What `vector.transfer_read` and `vector.transfer_write` have in common.

use marlstone_ir::{AffineExpr, AffineMap, Arena, Operation, Type, Value};

use crate::shapes::{self, dimensions};
use crate::{TransferReadOperation, TransferWriteOperation};

/// A move between a vector and a part of a tensor or memref, in either direction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transfer<'a> {
    /// The vector that is read or written.
    pub vector: Value,
    /// The tensor or memref.
    pub base: Value,
    /// Where the part starts.
    pub indices: &'a [Value],
    /// The lanes that take part.
    pub mask: Option<Value>,
    /// For each dimension of the vector, the dimension of the base that it runs along, or 0 if it repeats an element.
    pub permutation_map: &'a AffineMap,
    /// For each dimension of the vector, whether it is promised to stay inside the base.
    pub in_bounds: Vec<bool>,
}

impl<'a> Transfer<'a> {
    /// The fields of an operation, if it is a transfer.
    pub fn of(operation: impl Into<Operation>, ir: &'a Arena) -> Option<Self> {
        macro_rules! fields {
            ($transfer:ident, $vector:ident) => {
                Self {
                    vector: $transfer.$vector(ir),
                    base: $transfer.base(ir),
                    indices: $transfer.indices(ir),
                    mask: $transfer.mask(ir),
                    permutation_map: $transfer.permutation_map(ir).map(),
                    in_bounds: $transfer.in_bounds(ir),
                }
            };
        }
        let operation = operation.into();
        match operation.cast::<TransferReadOperation>(ir) {
            Some(read) => Some(fields!(read, vector)),
            None => operation.cast::<TransferWriteOperation>(ir).map(|write| fields!(write, value_to_store)),
        }
    }

    /// The type that its mask must have. `None` if the map does not fit the vector.
    pub fn mask_type<'c>(&self, ir: &Arena<'c>) -> Option<Type<'c>> {
        mask_type(self.vector.ty(ir), self.permutation_map)
    }
}

/// A mask has the dimensions that the vector does not repeat, in the base's order.
pub(crate) fn mask_type<'c>(vector: Type<'c>, map: &AffineMap) -> Option<Type<'c>> {
    let dimensions = dimensions(vector);
    if dimensions.len() != map.result_count() {
        return None;
    }
    let positions = map.results().iter().map(AffineExpr::as_dimension);
    let mut kept: Vec<_> = positions.zip(dimensions).filter(|(position, _)| position.is_some()).collect();
    kept.sort_by_key(|&(position, _)| position);
    let kept: Vec<_> = kept.into_iter().map(|(_, dimension)| dimension).collect();
    Some(shapes::mask(if kept.is_empty() { &[(1, false)] } else { &kept }, vector.context()))
}
