//! Branches and calls.

use std::ops::Range;

use crate::{
    Arena, DenseArrayAttribute, Interface, Operation, OperationDefinition, Result, SymbolRefAttribute, Type, Value,
    ensure,
};

/// A terminator that passes operands to its successors' arguments. The verifier checks their number and types.
pub struct Branch {
    first_field: usize,
    segments: Option<&'static str>,
}

impl Branch {
    /// The first successor takes the operand field at this position, and each other successor the next field.
    pub const fn from_field(first_field: usize) -> Self {
        Self { first_field, segments: None }
    }

    /// The last successors, of which there may be any number, share one operand field. The `array<i32>` attribute of
    /// this name says how many of its operands each takes.
    pub const fn with_segments(mut self, attribute: &'static str) -> Self {
        self.segments = Some(attribute);
        self
    }

    /// How many successors have an operand field to themselves.
    fn unshared(&self, branch: Operation, ir: &Arena) -> usize {
        self.segments.map_or(branch.successors(ir).len(), |_| branch.definition(ir).successors.len() - 1)
    }

    /// The positions of the operands of each successor from `first` on. Segments that do not fit are cut short.
    fn ranges(&self, branch: Operation, ir: &Arena, first: usize) -> impl Iterator<Item = Range<usize>> {
        let unshared = self.unshared(branch, ir);
        let field = move |successor| branch.operand_field_range(ir, self.first_field + successor);
        let mut rest = self.segments.map_or(0..0, |_| field(unshared));
        let lengths = self.segments.filter(|_| !rest.is_empty()).and_then(|name| branch.attribute(ir, name));
        let lengths = lengths.and_then(|it| it.cast::<DenseArrayAttribute>()?.as_i32s()).unwrap_or_default();
        let mut take = move |length: i32| {
            let start = rest.start;
            rest.start = rest.end.min(start.saturating_add(length.max(0) as usize));
            start..rest.start
        };
        lengths.iter().take(first.saturating_sub(unshared)).for_each(|&length| _ = take(length));
        (first..branch.successors(ir).len()).map(move |successor| match successor.checked_sub(unshared) {
            None => field(successor),
            Some(segment) => take(lengths.get(segment).copied().unwrap_or(0)),
        })
    }
}

impl Interface for Branch {
    fn check(&self, operation: &'static OperationDefinition) -> Result<()> {
        let needed = self.first_field + operation.successors.len();
        ensure!(needed <= operation.operands.len(), "is a `Branch`, but lacks an operand field for a successor");
        self.segments.map_or(Ok(()), |name| operation.require_attribute(name))
    }
}

/// For a [`Branch`]: the index of the successor that it takes when its first operand is this constant.
pub struct TakenSuccessor(pub fn(Operation, &Arena, crate::Attribute) -> Option<usize>);

impl Interface for TakenSuccessor {}

impl Operation {
    /// For each successor of a [`Branch`], the positions of the operands that go to it. Other operations have none.
    pub fn successor_operand_ranges(self, ir: &Arena) -> impl Iterator<Item = Range<usize>> {
        self.interface::<Branch>(ir).map(|branch| branch.ranges(self, ir, 0)).into_iter().flatten()
    }

    /// For each successor of a [`Branch`], the operands that go to it. Other operations have none.
    pub fn operands_by_successor<'a>(self, ir: &'a Arena) -> impl Iterator<Item = &'a [Value]> {
        self.successor_operand_ranges(ir).map(move |range| self.operands(ir).get(range).unwrap_or_default())
    }

    /// The operands that go to one successor, if it is a [`Branch`]. This may count the operands before them, so use
    /// [`Self::operands_by_successor`] to go through all successors.
    pub fn successor_operands<'a>(self, ir: &'a Arena, successor: usize) -> Option<&'a [Value]> {
        self.operands(ir).get(self.interface::<Branch>(ir)?.ranges(self, ir, successor).next()?)
    }

    /// Replaces the operands that a [`Branch`] passes, with a list for each successor.
    ///
    /// # Panics
    /// If it is no branch, or the number of lists differs.
    pub fn set_operands_by_successor(self, ir: &mut Arena, lists: &[Vec<Value>]) {
        let branch = self.interface::<Branch>(ir).expect("only a branch passes operands");
        assert_eq!(lists.len(), self.successors(ir).len(), "one list for each successor");
        let (unshared, shared) = lists.split_at(branch.unshared(self, ir));
        (branch.first_field..).zip(unshared).for_each(|(field, list)| self.set_operand_field(ir, field, list));
        if let Some(name) = branch.segments {
            self.set_operand_field(ir, branch.first_field + unshared.len(), &shared.concat());
            let lengths: Vec<i32> = shared.iter().map(|list| list.len() as i32).collect();
            self.set_attribute(ir, name, DenseArrayAttribute::i32s(ir.context(), &lengths));
        }
    }
}

/// An operation that calls a [`Callable`].
pub struct Call {
    /// The attribute that names the callee. Where it is absent, or this is empty, the call is indirect.
    pub callee: &'static str,
    /// The operand field that holds the arguments.
    pub arguments: &'static str,
}

impl Interface for Call {
    fn check(&self, operation: &'static OperationDefinition) -> Result<()> {
        if !self.callee.is_empty() {
            operation.require_attribute(self.callee)?;
        }
        operation.require_operand(self.arguments)
    }
}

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

impl Interface for Callable {
    fn check(&self, operation: &'static OperationDefinition) -> Result<()> {
        ensure!(!operation.regions.is_empty(), "is `Callable`, but has no region for its body");
        Ok(())
    }
}
