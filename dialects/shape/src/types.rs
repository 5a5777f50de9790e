//! The dialect's types, and the constraints that its operations put on types.

use marlstone_ir::Type;
use marlstone_parser::prelude::*;

types! {
    /// A list of sizes, or an error.
    type Shape = "shape.shape" {}

    /// A size, or an error.
    type Size = "shape.size" {}

    /// A value together with a shape for it.
    type ValueShape = "shape.value_shape" {}

    /// The proof that a constraint holds.
    type Witness = "shape.witness" {}
}

pub(crate) const SHAPE: TypeConstraint = exactly("!shape.shape", |context| *ShapeType::new(context));
pub(crate) const SIZE: TypeConstraint = exactly("!shape.size", |context| *SizeType::new(context));
pub(crate) const VALUE_SHAPE: TypeConstraint = exactly("!shape.value_shape", |context| *ValueShapeType::new(context));
pub(crate) const WITNESS: TypeConstraint = exactly("!shape.witness", |context| *WitnessType::new(context));

const LIST: TypeConstraint =
    satisfying("a tensor of rank 1", |ty| ty.is_tensor() && ty.shape().is_some_and(|shape| shape.len() == 1));
pub(crate) const EXTENT_TENSOR: TypeConstraint = containing(&LIST, &INDEX);
pub(crate) const INTEGER_LIST: TypeConstraint = containing(&LIST, &one_of(&[ANY_INTEGER, INDEX]));
pub(crate) const ANY_SHAPE: TypeConstraint = one_of(&[SHAPE, EXTENT_TENSOR]);
pub(crate) const ANY_SIZE: TypeConstraint = one_of(&[SIZE, INDEX]);
pub(crate) const SHAPE_OR_SIZE: TypeConstraint = one_of(&[SHAPE, SIZE]);
pub(crate) const ANY_SHAPE_OR_SIZE: TypeConstraint = one_of(&[SHAPE, EXTENT_TENSOR, SIZE, INDEX]);
pub(crate) const HAS_SHAPE: TypeConstraint = one_of(&[ANY_SHAPED, VALUE_SHAPE]);

pub(crate) fn may_hold_error(ty: Type) -> bool {
    ty.is::<ShapeType>() || ty.is::<SizeType>() || ty.is::<ValueShapeType>()
}
