//! Branches and calls.

use std::ops::Range;

use crate::{Arena, Interface, Operation, SymbolRefAttribute, Type, Value};

/// A terminator that passes operands to its successors' arguments. The verifier checks their number and types.
pub struct Branch {
    /// The positions of the operands that go to the successor at an index.
    pub successor_operands: fn(Operation, &Arena, usize) -> Range<usize>,
}

impl Interface for Branch {}

/// For a [`Branch`] whose successors do not simply take its last operand fields, one each: replaces the operands that
/// go to the successor at an index.
pub struct SetSuccessorOperands(pub fn(Operation, &mut Arena, usize, &[Value]));

impl Interface for SetSuccessorOperands {}

/// For a [`Branch`]: the index of the successor that it takes when its first operand is this constant.
pub struct TakenSuccessor(pub fn(Operation, &Arena, crate::Attribute) -> Option<usize>);

impl Interface for TakenSuccessor {}

impl Operation {
    /// The positions of the operands that go to a successor, if it is a [`Branch`].
    pub(crate) fn successor_operand_range(self, ir: &Arena, successor: usize) -> Option<Range<usize>> {
        Some((self.interface::<Branch>(ir)?.successor_operands)(self, ir, successor))
    }

    /// The operands that go to a successor, if it is a [`Branch`].
    pub fn successor_operands<'a>(self, ir: &'a Arena, successor: usize) -> Option<&'a [Value]> {
        self.operands(ir).get(self.successor_operand_range(ir, successor)?)
    }

    /// Replaces the operands that go to a successor of a [`Branch`].
    pub fn set_successor_operands(self, ir: &mut Arena, successor: usize, values: &[Value]) {
        if let Some(SetSuccessorOperands(set)) = self.interface(ir) {
            return set(self, ir, successor, values);
        }
        let field = self.definition(ir).operands.len() - self.successors(ir).len() + successor;
        self.set_operand_field(ir, field, values);
    }
}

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
