//! A dialect's table.

use super::Interfaces;

/// A namespace of operations, types and attributes. `dialect!` declares one.
pub struct Dialect {
    /// The namespace, such as `arith`.
    pub name: &'static str,
    /// What the dialect as a whole offers.
    pub interfaces: Interfaces,
}
