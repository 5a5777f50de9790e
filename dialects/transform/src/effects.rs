//! What an operation is for in a script, and which handles it uses up.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{Arena, Interface, Operation, SymbolTables, Use, Value, kinds::SymbolRef};
use marlstone_support::function;

use crate::{BufferizeToAllocationOperation, ForeachOperation, IncludeOperation, SequenceOperation};

/// Marks a module that may hold named sequences.
pub const WITH_NAMED_SEQUENCE: &str = "transform.with_named_sequence";
/// Names an operation, so that the interpreter can start from it.
pub const TARGET_TAG: &str = "transform.target_tag";
/// Marks an argument that a named sequence consumes.
pub const CONSUMED: &str = "transform.consumed";
/// Marks an argument that a named sequence leaves valid.
pub const READONLY: &str = "transform.readonly";

/// What an operation is for in a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A step, which may change the payload.
    Transform,
    /// A step that may stand in a matcher.
    Match,
    /// It names patterns for `transform.apply_patterns`.
    Patterns,
    /// It names patterns for `transform.apply_conversion_patterns`.
    Conversion,
    /// It says how types are converted.
    TypeConverter,
}

impl Interface for Role {}

impl Role {
    /// The role of an operation, if it has one.
    pub fn of(operation: Operation, ir: &Arena) -> Option<Self> {
        operation.interface::<Self>(ir).copied()
    }
}

/// The operation consumes this many leading operands. No handle to their payload, or to what it holds, is valid
/// afterwards.
pub struct Consumes(pub usize);

impl Interface for Consumes {}

/// Whether a named sequence's argument carries a mark, such as [`CONSUMED`].
pub fn is_marked(sequence: Operation, ir: &Arena, argument: usize, mark: &str) -> bool {
    function::attributes_at(sequence, ir, "arg_attrs", argument).is_some_and(|marks| marks.contains(mark))
}

/// The sequence that an operation names in an attribute.
pub fn named_by(operation: Operation, ir: &Arena, attribute: &str) -> Option<Operation> {
    SymbolTables::new().resolve(ir, operation, operation.attribute(ir, attribute).and_then(SymbolRef::decode)?)
}

/// Whether a use of a handle consumes it.
pub fn consumes(Use { operation, index }: Use, ir: &Arena) -> bool {
    if operation.is::<IncludeOperation>(ir) {
        named_by(operation, ir, "target").is_some_and(|callee| is_marked(callee, ir, index, CONSUMED))
    } else if operation.is::<SequenceOperation>(ir) || operation.is::<ForeachOperation>(ir) {
        operation.regions(ir)[0].arguments(ir).get(index).is_some_and(|&argument| is_consumed(argument, ir))
    } else if operation.is::<BufferizeToAllocationOperation>(ir) {
        operation.attribute(ir, "bufferize_destination_only").is_none()
    } else {
        operation.interface::<Consumes>(ir).is_some_and(|leading| index < leading.0)
    }
}

/// Whether any use of a handle consumes it.
pub fn is_consumed(handle: Value, ir: &Arena) -> bool {
    handle.uses(ir).any(|used| consumes(used, ir))
}
