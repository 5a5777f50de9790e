//! The sets of types that operations take.

use marlstone_ir::constraints::*;
use marlstone_stablehlo::constraints::{ANY_ELEMENT, COMPLEX, ELEMENT, FLOAT, INTEGER};

pub(crate) const TENSOR: TypeConstraint = tensor_of(&ANY_ELEMENT);
pub(crate) const RANKED: TypeConstraint = ranked_tensor_of(&ELEMENT);
pub(crate) const BOOLEANS: TypeConstraint = tensor_of(&I1);
pub(crate) const INTEGERS: TypeConstraint = tensor_of(&INTEGER);
pub(crate) const BITS: TypeConstraint = tensor_of(&one_of(&[I1, INTEGER]));
pub(crate) const FLOATS: TypeConstraint = tensor_of(&FLOAT);
pub(crate) const INEXACT: TypeConstraint = tensor_of(&one_of(&[FLOAT, COMPLEX]));
pub(crate) const COMPLEX_NUMBERS: TypeConstraint = tensor_of(&COMPLEX);
