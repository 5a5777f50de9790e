//! The numbers that integer values can be.
//!
//! A range bounds a value's bits read as a signed number, so `true` is -1. For a vector or tensor it bounds every
//! element. Integers of up to 64 bits are tracked, and `index` counts as 64 bits wide.
//!
//! An operation states its result as if numbers had no width, through [`InferRange`]. If that does not fit the result's
//! type, the operation may wrap, and the result can be anything. Flags such as `nsw` are not trusted, and neither is the
//! absence of a division by zero: a range may be used to remove a run-time check, so it must hold for programs that
//! break such promises too.

mod interval;
pub mod rules;

pub use interval::IntegerRange;

use super::{
    Analysis,
    dataflow::{ForwardAnalysis, ForwardSolution, KnownFacts, solve_forward},
};
use crate::{Arena, Attribute, DenseElementsAttribute, IntegerAttribute, Interface, Operation, Value};

/// Gives the range of one of an operation's operands, if its type is tracked.
pub type RangeOf<'a> = &'a dyn Fn(Value) -> Option<IntegerRange>;

/// Bounds a result of the operation, or an argument of one of its regions to which no value is passed, such as a loop's
/// counter. The function gets the operation and that value, and gives `None` where it knows nothing.
pub struct InferRange(pub fn(Operation, Value, &Arena, RangeOf) -> Option<IntegerRange>);

impl Interface for InferRange {}

/// A range for each integer value inside an operation.
#[derive(Debug)]
pub struct IntegerRanges(ForwardSolution<Option<IntegerRange>>);

impl IntegerRanges {
    /// The range of a value; that of its type if nothing more is known. `None` if its type is not tracked.
    pub fn of(&self, value: Value, ir: &Arena) -> Option<IntegerRange> {
        self.0.fact(value).copied().flatten().or_else(|| IntegerRange::of_type(value.ty(ir)))
    }
}

impl Analysis for IntegerRanges {
    fn compute(root: Operation, ir: &Arena) -> Self {
        Self(solve_forward(root, &mut RangeAnalysis { ir }))
    }
}

struct RangeAnalysis<'a, 'c> {
    ir: &'a Arena<'c>,
}

impl<'c> ForwardAnalysis<'c> for RangeAnalysis<'_, 'c> {
    /// `None` for a type that is not tracked.
    type Fact = Option<IntegerRange>;

    fn ir(&self) -> &Arena<'c> {
        self.ir
    }

    fn join(&self, old: &Self::Fact, new: &Self::Fact) -> Self::Fact {
        Some(old.as_ref()?.union((*new)?))
    }

    fn initial(&self, value: Value, known: &KnownFacts<Self::Fact>) -> Self::Fact {
        let ir = self.ir;
        let of_type = IntegerRange::of_type(value.ty(ir))?;
        let range_of =
            |operand: Value| known.get(operand).copied().flatten().or_else(|| IntegerRange::of_type(operand.ty(ir)));
        let inferred = match value.constant(ir) {
            Some(constant) => range_of_constant(constant),
            None => {
                owner_of(value, ir).and_then(|owner| owner.interface::<InferRange>(ir)?.0(owner, value, ir, &range_of))
            }
        };
        Some(inferred.filter(|range| range.is_within(of_type)).unwrap_or(of_type))
    }

    fn transfer(&mut self, operation: Operation, known: &KnownFacts<Self::Fact>) -> Vec<Option<Self::Fact>> {
        operation.results(self.ir).iter().map(|&result| Some(self.initial(result, known))).collect()
    }

    /// A bound that moves goes to the type's limit.
    fn widen(&self, value: Value, old: &Self::Fact, joined: Self::Fact) -> Self::Fact {
        let limits = IntegerRange::of_type(value.ty(self.ir))?;
        let (old, joined) = old.zip(joined)?;
        let min = if joined.min < old.min { limits.min } else { old.min };
        let max = if joined.max > old.max { limits.max } else { old.max };
        Some(IntegerRange { min, max })
    }

    fn constant(&self, value: Value, fact: &Self::Fact) -> Option<Attribute<'c>> {
        let ty = value.ty(self.ir);
        let number = i64::try_from(fact.as_ref()?.as_constant()?).ok()?;
        (!ty.is_shaped()).then(|| IntegerAttribute::new(ty, number).into())
    }
}

/// The operation that has a value as a result, or as an argument of an entry block.
fn owner_of(value: Value, ir: &Arena) -> Option<Operation> {
    let entry = || value.parent_block(ir).filter(|block| block.is_entry(ir));
    value.defining_operation(ir).or_else(|| entry()?.parent_operation(ir))
}

fn range_of_constant(constant: Attribute) -> Option<IntegerRange> {
    let single = |bits: &crate::ApInt| Some(IntegerRange::constant(bits.to_i64()?.into()));
    if let Some(integer) = constant.cast::<IntegerAttribute>() {
        return single(integer.value());
    }
    let elements = constant.cast::<DenseElementsAttribute>()?;
    let distinct = if elements.is_splat() { 1 } else { elements.len() };
    let mut ranges = elements.bits().take(distinct).map(|bits| single(&bits));
    let first = ranges.next()??;
    ranges.try_fold(first, |all, range| Some(all.union(range?)))
}
