//! A dialect's table.

use super::{Interfaces, ParametricDefinition};

/// A namespace of operations, types and attributes. `dialect!` declares one.
pub struct Dialect {
    /// The namespace, such as `arith`.
    pub name: &'static str,
    /// Its types.
    pub types: &'static [&'static ParametricDefinition],
    /// Its attributes.
    pub attributes: &'static [&'static ParametricDefinition],
    /// What the dialect as a whole offers.
    pub interfaces: Interfaces,
}
