//! Cutting an operation in two, and choosing sizes that leave no partial tile.

use marlstone_arith::IntegerPredicate;
use marlstone_ir::{Arena, Operation, Result, Value};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::Interval;
use marlstone_support::Mixed::{self, Static};

use super::tile::Tiler;
use crate::build::{self, check};
use crate::indices::{self, apply, d, s};

fn tiler_with_loop(operation: Operation, axis: usize, ir: &Arena) -> Result<Tiler> {
    let tiler = Tiler::of(operation, ir)?;
    check(axis < tiler.iterators(ir).len(), operation, ir, &format!("has no loop {axis}"))?;
    Ok(tiler)
}

/// Cuts a loop after `length` iterations. Gives the first part, and the second unless it would be empty.
pub fn split(
    operation: Operation,
    axis: usize,
    length: Mixed,
    ir: &mut Arena,
) -> Result<(Operation, Option<Operation>)> {
    let tiler = tiler_with_loop(operation, axis, ir)?;
    tiler.check_cut(axis, ir)?;
    check(length.constant(ir).is_none_or(|it| it >= 0), operation, ir, "cannot be split at a negative index")?;
    let e = &mut Emitter::before(ir, operation);
    let domain = tiler.domain(e);
    let length = indices::min(e, length, domain[axis]);
    let rest = apply(e, d(0) - d(1), &[domain[axis], length], &[]);
    if rest == Static(0) {
        return Ok((operation, None));
    }
    let mut results = tiler.destinations(e);
    let parts =
        [Interval { offset: Static(0), size: length }, Interval { offset: length, size: rest }].map(|interval| {
            let mut tile = build::from_zero(&domain);
            tile[axis] = interval;
            let tiled = tiler.tile(e, &tile, &results);
            for (position, &value) in tiled.values.iter().enumerate() {
                let part = tiler.written(e, position, &tile);
                results[position] = e.insert_slice(value, results[position], &SliceSpec::of_intervals(&part));
            }
            tiled.operation
        });
    operation.replace_with(ir, &results);
    Ok((parts[0], Some(parts[1])))
}

/// Two tile sizes that differ by `divisor` and are near `target`, and the index where the larger takes over.
/// The operations that compute them, if any, go before `operation`.
pub fn two_tile_sizes(
    operation: Operation,
    axis: usize,
    target: i64,
    divisor: i64,
    ir: &mut Arena,
) -> Result<[Mixed; 3]> {
    let tiler = tiler_with_loop(operation, axis, ir)?;
    check(target > 0 && divisor > 0, operation, ir, "needs a positive tile size and divisor")?;
    let e = &mut Emitter::before(ir, operation);
    let length = tiler.domain(e)[axis];
    let is_divisible = length.constant(e).is_none_or(|length| length > 0 && length % divisor == 0);
    check(is_divisible, operation, e, "has a loop that multiples of the divisor cannot cover")?;
    let units = apply(e, s(0).floor_div(divisor), &[], &[length]);
    let units_per_tile = (target - 1) / divisor + 1;
    let count = apply(e, (s(0) + (units_per_tile - 1)).floor_div(units_per_tile), &[], &[units]);
    let low = apply(e, s(0).floor_div(s(1)) * divisor, &[], &[units, count]);
    let high_count = apply(e, s(0).modulo(s(1)), &[], &[units, count]);
    let low_count = apply(e, s(0) - s(1), &[], &[count, high_count]);
    let high = apply(e, s(0) + divisor, &[], &[low]);
    if let Mixed::Dynamic(length) = length {
        let covered = apply(e, s(0) * s(1) + s(2) * s(3), &[], &[low, low_count, high, high_count]);
        let covered: Value = e.value(covered);
        let is_covered = e.compare(IntegerPredicate::Equal, covered, length);
        e.assert(is_covered, "the two tile sizes do not cover the loop");
    }
    Ok([low, high, apply(e, s(0) * s(1), &[], &[low, low_count])])
}

/// `target` and then falling powers of two, each with the length that its tiles cover.
pub fn falling_tile_sizes(operation: Operation, axis: usize, target: i64, ir: &mut Arena) -> Result<Vec<(i64, Mixed)>> {
    let tiler = tiler_with_loop(operation, axis, ir)?;
    check(target > 0, operation, ir, "needs a positive tile size")?;
    let e = &mut Emitter::before(ir, operation);
    let mut rest = tiler.domain(e)[axis];
    let mut chunks = Vec::new();
    let mut size = target;
    while size > 0 && (rest != Static(0) || chunks.is_empty()) {
        let covered = apply(e, s(0).floor_div(size) * size, &[], &[rest]);
        if covered != Static(0) || chunks.is_empty() {
            chunks.push((size, covered));
        }
        rest = apply(e, s(0).modulo(size), &[], &[rest]);
        size = if size == 1 { 0 } else { 1 << (size - 1).ilog2() };
    }
    Ok(chunks)
}
