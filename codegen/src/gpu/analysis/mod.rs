//! What the WGSL writer has to know of a kernel beforehand. It is worked out from the IR alone, so no input can claim it.

mod cancellation;
mod ranges;
mod uniformity;

use hashbrown::HashSet;
use marlstone_ir::{Arena, Operation, Use};
pub(super) use uniformity::{Scope, Uniformity};

use super::launch::Launch;

pub(super) struct Analyses {
    /// The operations whose checks cannot fail.
    pub(super) infallible: HashSet<Operation>,
    /// The float operands that a driver must not see through.
    pub(super) opaque: HashSet<Use>,
    pub(super) uniformity: Uniformity,
}

impl Analyses {
    /// On a matrix unit, the threads of a subgroup work on a matrix together.
    pub(super) fn new(launch: &Launch, has_matrix_unit: bool, ir: &Arena) -> Self {
        Self {
            infallible: ranges::infallible_operations(launch, ir),
            opaque: cancellation::operands_to_hide(launch, ir),
            uniformity: Uniformity::new(launch, has_matrix_unit, ir),
        }
    }
}
