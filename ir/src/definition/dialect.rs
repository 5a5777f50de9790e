//! A dialect's table.

use super::{Interface, Interfaces, OperationDefinition, ParametricDefinition};

/// A namespace of operations, types and attributes. [`dialect!`](crate::dialect) declares one.
pub struct Dialect {
    /// The namespace, such as `arith`.
    pub name: &'static str,
    /// The declaration's doc comment.
    pub documentation: &'static str,
    /// Its operations.
    pub operations: &'static [&'static OperationDefinition],
    /// Its types.
    pub types: &'static [&'static ParametricDefinition],
    /// Its attributes.
    pub attributes: &'static [&'static ParametricDefinition],
    /// What the dialect as a whole offers.
    #[doc(hidden)]
    pub interfaces: Interfaces,
    /// Interfaces that registering it attaches, to its own operations or to those of others.
    #[doc(hidden)]
    pub attachments: &'static [&'static [Attachment]],
}

/// An interface given to an operation outside the operation's declaration.
#[derive(Clone, Copy)]
pub struct Attachment(pub &'static OperationDefinition, pub &'static dyn Interface);

impl Attachment {
    /// The interface, if it is an `I`.
    #[doc(hidden)]
    pub fn get<I: Interface>(&self) -> Option<&'static I> {
        (self.1 as &dyn std::any::Any).downcast_ref()
    }
}
