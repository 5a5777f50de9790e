//! The [`InferRange`] of the usual integer operations, for any dialect that has them.

use std::cmp::Ordering;

use super::{InferRange, IntegerRange, RangeOf};
use crate::{Arena, Operation, Value};

/// A rule for two operands that are read as signed.
macro_rules! signed {
    ($combine:expr) => {
        InferRange(|operation, _, ir, range_of| {
            let [left, right] = operands(operation, ir, range_of, true)?;
            let combine: fn(IntegerRange, IntegerRange) -> Option<IntegerRange> = $combine;
            combine(left, right)
        })
    };
}

/// A rule for two operands that are read as unsigned.
macro_rules! unsigned {
    ($combine:expr) => {
        InferRange(|operation, result, ir, range_of| {
            let [left, right] = operands(operation, ir, range_of, false)?;
            let combine: fn(IntegerRange, IntegerRange) -> Option<IntegerRange> = $combine;
            Some(combine(left, right)?.wrapped(width(result, ir)?))
        })
    };
}

/// A sum.
pub const ADD: InferRange = signed!(IntegerRange::checked_add);
/// A difference.
pub const SUBTRACT: InferRange = signed!(IntegerRange::checked_sub);
/// A product.
pub const MULTIPLY: InferRange = signed!(IntegerRange::checked_mul);
/// A signed quotient, rounded towards zero.
pub const DIVIDE_SIGNED: InferRange = signed!(IntegerRange::checked_div);
/// A signed quotient, rounded down.
pub const FLOOR_DIVIDE_SIGNED: InferRange = signed!(IntegerRange::checked_floor_div);
/// A signed quotient, rounded up.
pub const CEIL_DIVIDE_SIGNED: InferRange = signed!(IntegerRange::checked_ceil_div);
/// A signed remainder.
pub const REMAINDER_SIGNED: InferRange = signed!(IntegerRange::checked_rem);
/// A signed minimum.
pub const MIN_SIGNED: InferRange = signed!(|left, right| left.at_corners(right, |x, y| Some(x.min(y))));
/// A signed maximum.
pub const MAX_SIGNED: InferRange = signed!(|left, right| left.at_corners(right, |x, y| Some(x.max(y))));
/// An unsigned quotient, rounded down.
pub const DIVIDE_UNSIGNED: InferRange = unsigned!(IntegerRange::checked_div);
/// An unsigned quotient, rounded up.
pub const CEIL_DIVIDE_UNSIGNED: InferRange = unsigned!(IntegerRange::checked_ceil_div);
/// An unsigned remainder.
pub const REMAINDER_UNSIGNED: InferRange = unsigned!(IntegerRange::checked_rem);
/// An unsigned minimum.
pub const MIN_UNSIGNED: InferRange = unsigned!(|left, right| left.at_corners(right, |x, y| Some(x.min(y))));
/// An unsigned maximum.
pub const MAX_UNSIGNED: InferRange = unsigned!(|left, right| left.at_corners(right, |x, y| Some(x.max(y))));
/// A bitwise and.
pub const AND: InferRange = unsigned!(|left, right| {
    exact(left, right, |x, y| x & y).or(Some(IntegerRange { min: 0, max: left.max.min(right.max) }))
});
/// A bitwise or.
pub const OR: InferRange = unsigned!(|left, right| {
    exact(left, right, |x, y| x | y).or(Some(IntegerRange { min: left.min.max(right.min), max: all_bits(left, right) }))
});
/// A bitwise exclusive or.
pub const XOR: InferRange = unsigned!(
    |left, right| exact(left, right, |x, y| x ^ y).or(Some(IntegerRange { min: 0, max: all_bits(left, right) }))
);

/// A shift to the left.
pub const SHIFT_LEFT: InferRange = InferRange(|operation, result, ir, range_of| {
    let [value, amount] = operands(operation, ir, range_of, true)?;
    value.at_corners(shift_amount(amount, result, ir)?, |value, amount| value.checked_mul(1 << amount))
});
/// A shift to the right that repeats the sign.
pub const SHIFT_RIGHT_SIGNED: InferRange = InferRange(|operation, result, ir, range_of| {
    let [value, amount] = operands(operation, ir, range_of, true)?;
    value.at_corners(shift_amount(amount, result, ir)?, |value, amount| Some(value >> amount))
});
/// A shift to the right that brings in zeros.
pub const SHIFT_RIGHT_UNSIGNED: InferRange = InferRange(|operation, result, ir, range_of| {
    let [value, amount] = operands(operation, ir, range_of, false)?;
    let shifted = value.at_corners(shift_amount(amount, result, ir)?, |value, amount| Some(value >> amount))?;
    Some(shifted.wrapped(width(result, ir)?))
});

/// A truncation, or an extension that repeats the sign.
pub const CAST_SIGNED: InferRange = InferRange(|operation, result, ir, range_of| {
    Some(range_of(*operation.operands(ir).first()?)?.wrapped(width(result, ir)?))
});
/// A truncation, or an extension with zeros.
pub const CAST_UNSIGNED: InferRange = InferRange(|operation, result, ir, range_of| {
    let input = *operation.operands(ir).first()?;
    Some(range_of(input)?.to_unsigned(width(input, ir)?).wrapped(width(result, ir)?))
});

/// A choice between the second and the third operand, by the first.
pub const SELECT: InferRange = InferRange(|operation, _, ir, range_of| {
    let [condition, if_true, if_false] = *operation.operands(ir) else { return None };
    match range_of(condition)?.as_constant() {
        Some(0) => range_of(if_false),
        Some(_) => range_of(if_true),
        None => Some(range_of(if_true)?.union(range_of(if_false)?)),
    }
});

/// A result whose elements all come from the first operand, as those of a broadcast, a reshape or an extraction do.
pub const SAME_ELEMENTS: InferRange =
    InferRange(|operation, _, ir, range_of| range_of(*operation.operands(ir).first()?));

/// The size of a dimension of the first operand. The second says which.
pub const DIMENSION: InferRange = InferRange(|operation, _, ir, range_of| {
    let [shaped, dimension] = *operation.operands(ir) else { return None };
    let dimension = range_of(dimension)?.as_constant().and_then(|dimension| usize::try_from(dimension).ok());
    match dimension.and_then(|dimension| shaped.ty(ir).shape()?.get(dimension)) {
        Some(&size) if size != crate::DYNAMIC => Some(IntegerRange::constant(size.into())),
        _ => Some(IntegerRange::SIZE),
    }
});

/// The result of a comparison of two operands that is true for the orders that `holds` accepts.
pub fn comparison(
    operation: Operation,
    ir: &Arena,
    range_of: RangeOf,
    is_signed: bool,
    holds: fn(Ordering) -> bool,
) -> Option<IntegerRange> {
    let [left, right] = operands(operation, ir, range_of, is_signed)?;
    let orders = [
        (Ordering::Less, left.min < right.max),
        (Ordering::Equal, left.min <= right.max && right.min <= left.max),
        (Ordering::Greater, left.max > right.min),
    ];
    let possible = orders.into_iter().filter(|&(_, is_possible)| is_possible);
    possible.map(|(order, _)| IntegerRange::constant(-i128::from(holds(order)))).reduce(IntegerRange::union)
}

fn width(value: Value, ir: &Arena) -> Option<u32> {
    IntegerRange::width_of(value.ty(ir))
}

fn operands(operation: Operation, ir: &Arena, range_of: RangeOf, is_signed: bool) -> Option<[IntegerRange; 2]> {
    let [left, right] = *operation.operands(ir) else { return None };
    let width = width(left, ir)?;
    let ranges = [range_of(left)?, range_of(right)?];
    Some(if is_signed { ranges } else { ranges.map(|range| range.to_unsigned(width)) })
}

/// A shift by the width or more gives poison, which may be any bits.
fn shift_amount(amount: IntegerRange, result: Value, ir: &Arena) -> Option<IntegerRange> {
    amount.is_within(IntegerRange { min: 0, max: i128::from(width(result, ir)?) - 1 }).then_some(amount)
}

fn exact(left: IntegerRange, right: IntegerRange, apply: fn(i128, i128) -> i128) -> Option<IntegerRange> {
    Some(IntegerRange::constant(apply(left.as_constant()?, right.as_constant()?)))
}

/// The number that has every bit up to the highest of either unsigned range.
fn all_bits(left: IntegerRange, right: IntegerRange) -> i128 {
    (1 << (128 - left.max.max(right.max).leading_zeros())) - 1
}
