//! Branches and calls.

use std::ops::Range;

use crate::{Arena, Interface, Operation, SymbolRefAttribute, Type};

/// A terminator that passes operands to its successors' arguments. The verifier checks their number and types.
pub struct Branch {
    /// The positions of the operands that go to the successor at an index.
    pub successor_operands: fn(Operation, &Arena, usize) -> Range<usize>,
}

impl Interface for Branch {}

/// An operation that calls a [`Callable`].
pub struct Call {
    /// The attribute that names the callee. Where it is absent, the call is indirect.
    pub callee: &'static str,
    /// The operand field that holds the arguments.
    pub arguments: &'static str,
}

impl Interface for Call {}

impl Call {
    /// The symbol that a direct call names.
    pub fn callee_of<'c>(&self, call: Operation, ir: &Arena<'c>) -> Option<SymbolRefAttribute<'c>> {
        call.attribute(ir, self.callee)?.cast()
    }
}

/// A function. Its body is its first region, which is empty for a declaration.
pub struct Callable {
    /// The types of its arguments.
    pub argument_types: for<'c> fn(Operation, &Arena<'c>) -> Vec<Type<'c>>,
    /// The types of its results.
    pub result_types: for<'c> fn(Operation, &Arena<'c>) -> Vec<Type<'c>>,
}

impl Interface for Callable {}
