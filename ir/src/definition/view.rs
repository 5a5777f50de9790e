//! What the typed views and builders of all operations have in common.

use super::OperationDefinition;
use crate::Operation;

/// A handle that is known to be one kind of operation. [`Operation::cast`] makes one.
pub trait OperationView: Copy + Into<Operation> {
    /// The kind.
    fn definition() -> &'static OperationDefinition;

    #[doc(hidden)]
    fn wrap(operation: Operation) -> Self;
}

/// In a builder's type: this required field has a value.
#[derive(Clone, Copy, Debug)]
pub enum Set {}

/// In a builder's type: this required field has no value yet.
#[derive(Clone, Copy, Debug)]
pub enum Unset {}
