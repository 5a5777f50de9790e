//! Operations that stand for others.

use marlstone_ir::{Builder, Interface, Operation, Result, Value};

/// An operation that can be spelled out with other operations. Every back end's pipeline begins by doing so.
///
/// The function emits them with a builder that stands just before the operation, and gives a value for each result.
/// What it emits may have this interface in turn.
pub struct LowersTo(pub fn(Operation, &mut Builder) -> Result<Vec<Value>>);

impl Interface for LowersTo {}
