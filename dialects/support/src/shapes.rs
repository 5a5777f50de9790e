//! The sizes of a result, in terms of the operands.

use marlstone_ir::{Arena, DYNAMIC, Interface, Value};

use crate::{DestinationStyle, Mixed, MixedList, SharedOutputs};

/// An operation that can tell the size of a ranked result, in one dimension, without computing the result.
///
/// A [`DestinationStyle`] operation needs none, since each result has the sizes of its destination.
pub struct ReifyShape(pub fn(Value, usize, &Arena) -> Option<Size>);

impl Interface for ReifyShape {}

/// How to compute a size from values that are defined before an operation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// A number or an index value.
    Given(Mixed),
    /// The size of a tensor in one dimension.
    Of(Value, usize),
    /// The sum of some sizes.
    Sum(Vec<Size>),
    /// The product of some sizes.
    Product(Vec<Size>),
}

impl Size {
    /// Where the size of a tensor in one dimension comes from, if its type or the operation that made it tells.
    pub fn source(tensor: Value, dimension: usize, ir: &Arena) -> Option<Self> {
        let size = *tensor.ty(ir).shape()?.get(dimension)?;
        if size != DYNAMIC {
            return Some(Self::Given(Mixed::Static(size)));
        }
        let operation = tensor.defining_operation(ir)?;
        if let Some(ReifyShape(reify)) = operation.interface(ir) {
            return reify(tensor, dimension, ir);
        }
        let shared = || SharedOutputs::of(operation, ir).get(tensor.index(ir)).map(|output| output.initial);
        let destination = DestinationStyle::tied_operand(tensor, ir).or_else(shared)?;
        Some(Self::Of(operation.operands(ir)[destination.index], dimension))
    }

    /// One entry of a list of sizes.
    pub fn entry(sizes: MixedList, dimension: usize) -> Option<Self> {
        sizes.iter().nth(dimension).map(Self::Given)
    }
}
