//! The ranges of what maps compute, and of a loop's counter.

use marlstone_ir::{
    AffineMap, AffineMapAttribute, Arena, Attachment, Operation, Value,
    analysis::ranges::{InferRange, IntegerRange, RangeOf},
};

use crate::operations::*;

pub(crate) static RANGES: &[Attachment] = &[
    Attachment(ApplyOperation::definition(), &InferRange(least)),
    Attachment(MinOperation::definition(), &InferRange(least)),
    Attachment(MaxOperation::definition(), &InferRange(greatest)),
    Attachment(ForOperation::definition(), &InferRange(counter)),
];

/// The range of the result that `choose` picks among those of a map.
fn extremum(
    map: &AffineMap,
    operands: &[Value],
    range_of: RangeOf,
    choose: fn(i128, i128) -> i128,
) -> Option<IntegerRange> {
    let operands: Vec<IntegerRange> = operands.iter().map(|&operand| range_of(operand)).collect::<Option<_>>()?;
    let (dimensions, symbols) = operands.split_at_checked(map.dimension_count())?;
    let mut results = map.results().iter().map(|result| IntegerRange::of_affine(result, dimensions, symbols));
    let first = results.next()??;
    results.try_fold(first, |chosen, result| chosen.at_corners(result?, |left, right| Some(choose(left, right))))
}

fn least(operation: Operation, _: Value, ir: &Arena, range_of: RangeOf) -> Option<IntegerRange> {
    let map = operation.attribute(ir, "map")?.cast::<AffineMapAttribute>()?;
    extremum(map.map(), operation.operands(ir), range_of, i128::min)
}

fn greatest(operation: Operation, _: Value, ir: &Arena, range_of: RangeOf) -> Option<IntegerRange> {
    let map = operation.attribute(ir, "map")?.cast::<AffineMapAttribute>()?;
    extremum(map.map(), operation.operands(ir), range_of, i128::max)
}

fn counter(operation: Operation, value: Value, ir: &Arena, range_of: RangeOf) -> Option<IntegerRange> {
    let r#loop = operation.cast::<ForOperation>(ir)?;
    if r#loop.region(ir).arguments(ir).first() != Some(&value) {
        return None;
    }
    let lower = extremum(r#loop.lower_bound_map(ir).map(), r#loop.lower_bound_operands(ir), range_of, i128::max)?;
    let upper = extremum(r#loop.upper_bound_map(ir).map(), r#loop.upper_bound_operands(ir), range_of, i128::min)?;
    IntegerRange::of_counter(lower, upper, IntegerRange::constant(r#loop.step(ir).into()), 64)
}
