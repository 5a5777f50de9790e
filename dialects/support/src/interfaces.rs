//! Interfaces through which dialects meet without depending on each other.

use marlstone_ir::{Attribute, Interface, OperationDefinition, Result};

/// An operation that may stand in `scf.forall.in_parallel`.
pub struct ParallelCombining {
    /// The operand field with the shared tensors that it updates.
    pub destinations: &'static str,
}

impl Interface for ParallelCombining {
    fn check(&self, operation: &'static OperationDefinition) -> Result<()> {
        operation.require_operand(self.destinations)
    }
}

/// An attribute that may stand in the `mapping` of an `scf.forall`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceMapping {
    /// Names the processors that run one dimension.
    Dimension,
    /// Chooses which of the processors take part.
    Mask,
}

impl Interface for DeviceMapping {}

impl DeviceMapping {
    /// What the attribute does in a mapping, if it may stand in one.
    pub fn of(attribute: Attribute) -> Option<Self> {
        attribute.interface().copied()
    }
}
