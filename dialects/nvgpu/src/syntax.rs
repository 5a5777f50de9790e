//! The types that operations write without their names.

use marlstone_parser::Directive;
use marlstone_support::syntax::short_type;

use crate::types::*;

pub(crate) const SHORT_TYPES: &[Directive] = &[
    short_type::<Accumulator>("Accumulator"),
    short_type::<BarrierGroup>("Barriers"),
    short_type::<MatrixDescriptor>("Descriptor"),
    short_type::<TensorMap>("TensorMap"),
];
