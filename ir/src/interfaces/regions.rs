//! How control and values move through an operation's regions.

use std::ops::Range;

use crate::{Arena, Attribute, Interface, Operation, Region, Value};

/// An operation whose regions may run many times. What does not change between the runs can be moved before it.
pub struct LoopLike;

impl Interface for LoopLike {}

/// Tells what is known to be constant about a value.
pub type KnownConstants<'a, 'c> = &'a dyn Fn(Value) -> Option<Attribute<'c>>;

/// An operation that passes control and values between its regions. The function gets the operation and a *source*,
/// which is the operation itself on entry or else a terminator that leaves one of its regions, and lists where control
/// may go from there.
pub struct RegionBranch(pub for<'c> fn(Operation, &Arena<'c>, Operation, KnownConstants<'_, 'c>) -> Vec<RegionEdge>);

impl Interface for RegionBranch {}

/// One way out of a source. Some of its operands become the last arguments of a region, or the results.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionEdge {
    /// The region entered; none if the operation finishes.
    pub target: Option<Region>,
    /// The positions of the source's operands that are passed along.
    pub operands: Range<usize>,
}

impl RegionEdge {
    /// The arguments or results that receive the operands.
    pub fn inputs<'a>(&self, operation: Operation, ir: &'a Arena) -> &'a [Value] {
        let values = self.target.map_or(operation.results(ir), |region| region.arguments(ir));
        &values[values.len().saturating_sub(self.operands.len())..]
    }
}

impl RegionBranch {
    /// The operation itself, and each terminator that leaves one of its regions.
    pub fn sources(operation: Operation, ir: &Arena) -> Vec<Operation> {
        let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let exits = blocks.filter_map(|block| block.terminator(ir)).filter(|last| last.successors(ir).is_empty());
        std::iter::once(operation).chain(exits).collect()
    }
}
