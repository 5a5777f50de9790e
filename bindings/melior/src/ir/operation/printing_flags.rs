use marlstone::parser::PrintOptions;

use crate::raw::{Address, MlirOpPrintingFlags};

/// How to print an operation.
#[derive(Debug, Default)]
pub struct OperationPrintingFlags(pub(crate) PrintOptions);

impl OperationPrintingFlags {
    /// As `Display` prints.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out constants of more elements than `limit`, unless they are splats.
    pub fn elide_large_elements_attributes(self, limit: usize) -> Self {
        Self(self.0.elide_elements_above(limit))
    }

    /// Chooses whether locations are printed. They are always in the form that can be read back.
    pub fn enable_debug_info(self, enabled: bool, _pretty_form: bool) -> Self {
        Self(self.0.debug_info(enabled))
    }

    /// Prints every operation in generic form.
    pub fn print_generic_operation_form(self) -> Self {
        Self(self.0.generic(true))
    }

    /// Prints no aliases, and names values from the nearest isolated operation.
    pub fn use_local_scope(self) -> Self {
        Self(self.0.local_scope(true))
    }

    /// Its [stand-in handle](crate::raw).
    pub const fn to_raw(&self) -> MlirOpPrintingFlags {
        Address::of(self)
    }
}
