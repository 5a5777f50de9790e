//! A dialect's table.

use super::{Attaches, Interfaces, OperationDefinition, ParametricDefinition};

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
    /// Interfaces that registering it attaches, to what it declares or to what others do.
    #[doc(hidden)]
    pub attachments: &'static [&'static dyn Attaches],
}
