//! How control moves through the operations' regions, for the general passes.

use marlstone_ir::{
    ApInt, BoolAttribute, IntegerAttribute,
    interfaces::{KnownConstants, LoopLike, RegionBranch, RegionEdge, SpeculatableIf},
    rewrite::prelude::*,
};
use marlstone_support::SharedOutputs;

use crate::operations::*;

pub(crate) static INTERFACES: &[Attachment] = &[
    Attachment(
        ExecuteRegionOperation::definition(),
        &RegionBranch(|op, ir, source, _| choose(op, ir, source, Some(0))),
    ),
    Attachment(IfOperation::definition(), &RegionBranch(if_edges)),
    Attachment(IndexSwitchOperation::definition(), &RegionBranch(switch_edges)),
    Attachment(ForOperation::definition(), &RegionBranch(for_edges)),
    Attachment(WhileOperation::definition(), &RegionBranch(while_edges)),
    Attachment(ForOperation::definition(), &SpeculatableIf(always_finishes)),
    Attachment(ForOperation::definition(), &LoopLike),
    Attachment(ForallOperation::definition(), &LoopLike),
    Attachment(ForallOperation::definition(), &SharedOutputs { field: "outputs" }),
    Attachment(ParallelOperation::definition(), &LoopLike),
    Attachment(WhileOperation::definition(), &LoopLike),
];

fn edge(source: Operation, ir: &Arena, first_operand: usize, target: Option<Region>) -> RegionEdge {
    RegionEdge { target, operands: first_operand..source.operands(ir).len() }
}

/// The edges of an operation that runs one of its regions once: the chosen one, if that is known.
fn choose(operation: Operation, ir: &Arena, source: Operation, chosen: Option<usize>) -> Vec<RegionEdge> {
    if source != operation {
        return vec![edge(source, ir, 0, None)];
    }
    let regions = operation.regions(ir).iter().enumerate().filter(|&(index, _)| chosen.is_none_or(|it| it == index));
    regions
        .map(|(_, &region)| RegionEdge { target: Some(region).filter(|it| !it.is_empty(ir)), operands: 0..0 })
        .collect()
}

fn truth(source: Operation, ir: &Arena, known: KnownConstants) -> Option<bool> {
    Some(known(*source.operands(ir).first()?)?.cast::<BoolAttribute>()?.value())
}

fn if_edges(operation: Operation, ir: &Arena, source: Operation, known: KnownConstants) -> Vec<RegionEdge> {
    choose(operation, ir, source, truth(operation, ir, known).map(|is_true| usize::from(!is_true)))
}

fn switch_edges(operation: Operation, ir: &Arena, source: Operation, known: KnownConstants) -> Vec<RegionEdge> {
    let selector = known(operation.operands(ir)[0]).and_then(|constant| constant.cast::<IntegerAttribute>());
    let chosen = selector.zip(operation.cast(ir)).map(|(selector, switch)| region_for(switch, ir, selector.to_i64()));
    choose(operation, ir, source, chosen)
}

/// The position of the region that a switch runs for a number.
pub(crate) fn region_for(switch: IndexSwitchOperation, ir: &Arena, selector: i64) -> usize {
    switch.cases(ir).iter().position(|&case| case == selector).map_or(0, |case| case + 1)
}

fn for_edges(operation: Operation, ir: &Arena, source: Operation, _: KnownConstants) -> Vec<RegionEdge> {
    let first = if source == operation { 3 } else { 0 };
    vec![edge(source, ir, first, Some(operation.regions(ir)[0])), edge(source, ir, first, None)]
}

fn while_edges(operation: Operation, ir: &Arena, source: Operation, known: KnownConstants) -> Vec<RegionEdge> {
    if !source.is::<ConditionOperation>(ir) {
        return vec![edge(source, ir, 0, Some(operation.regions(ir)[0]))];
    }
    let targets = [Some(operation.regions(ir)[1]), None].into_iter();
    let possible = targets.filter(|target| truth(source, ir, known).is_none_or(|goes_on| goes_on == target.is_some()));
    possible.map(|target| edge(source, ir, 1, target)).collect()
}

/// With a larger step the counter may wrap around and never reach the bound.
fn always_finishes(operation: Operation, ir: &Arena) -> bool {
    operation.operands(ir)[2].is_one(ir)
}

impl ForOperation {
    /// How often the body runs, if the operands tell.
    pub fn trip_count(self, ir: &Arena) -> Option<u64> {
        let (lower, upper, is_signed) = (self.lower_bound(ir), self.upper_bound(ir), !self.unsigned_cmp(ir));
        // A step of zero is undefined behaviour, which mlir-opt too reads as no trip.
        if lower == upper || self.step(ir).is_zero(ir) {
            return Some(0);
        }
        let (start, end) = match lower.constant_integer(ir).zip(upper.constant_integer(ir)) {
            Some(bounds) => bounds,
            None => distance(lower, upper, ir, is_signed).map(|distance| (ApInt::zero(distance.width()), distance))?,
        };
        if end.compare(&start, is_signed).is_le() {
            return Some(0);
        }
        let step = self.step(ir).constant_integer(ir).filter(|step| !(is_signed && step.is_negative()))?;
        (&end - &start).checked_ceil_div(&step, false)?.to_u64()
    }
}

/// The `c` of `upper = lower + c`, where the sum does not wrap.
fn distance(lower: Value, upper: Value, ir: &Arena, is_signed: bool) -> Option<ApInt> {
    use marlstone_arith::{AddIOperation, IntegerOverflow};
    let sum = upper.defined_by::<AddIOperation>(ir)?;
    let exact = if is_signed { IntegerOverflow::NO_SIGNED_WRAP } else { IntegerOverflow::NO_UNSIGNED_WRAP };
    require(sum.lhs(ir) == lower && sum.overflow_flags(ir).contains(exact))?;
    sum.rhs(ir).constant_integer(ir)
}
