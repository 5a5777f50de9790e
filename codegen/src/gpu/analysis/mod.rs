//! What the WGSL writer has to know of a kernel beforehand. It is proven from the IR, so no input can claim it.

mod cancellation;
mod uniformity;

use hashbrown::HashSet;
use marlstone_ir::{Arena, Use};
use marlstone_lowering::loops::Bounds;
pub(super) use uniformity::{Scope, Uniformity};

use super::launch::Launch;

pub(super) struct Analyses<'a> {
    /// Of the whole module, since what the host asserts holds in the kernel too.
    pub(super) bounds: &'a Bounds,
    /// The float operands that a driver must not see through.
    pub(super) opaque: HashSet<Use>,
    pub(super) uniformity: Uniformity,
}

impl<'a> Analyses<'a> {
    /// On a matrix unit, the threads of a subgroup work on a matrix together.
    pub(super) fn new(launch: &Launch, bounds: &'a Bounds, has_matrix_unit: bool, ir: &Arena) -> Self {
        Self {
            bounds,
            opaque: cancellation::operands_to_hide(launch, ir),
            uniformity: Uniformity::new(launch, has_matrix_unit, ir),
        }
    }
}
