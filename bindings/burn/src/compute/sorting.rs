//! A stable merge sort in which each element of each pass finds its source by itself.

use marlstone::{
    ir::{Result, ensure},
    lowering::build::{Emitter, Scalar, Tensor},
};

use super::{indexing::gather, reduction::doublings};

/// The first `count` of the sorted elements along a dimension, and the positions that they had.
pub(crate) fn sort<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    axis: usize,
    is_descending: bool,
    count: Option<i64>,
) -> Result<[Tensor<'c>; 2]> {
    let length = x.size(axis)?;
    let count = count.unwrap_or(length);
    ensure!(count <= length, "dimension {axis} has only {length} elements, not {count}");
    let keys = e.map([x], |[x]| if is_descending { !key(x) } else { key(x) })?;
    let [_, positions] = sort_keys(e, keys, axis, count)?;
    Ok([gather(e, x, axis, positions)?, positions])
}

/// An integer with the element's order. That of floats is IEEE 754's total order.
fn key(x: Scalar) -> Scalar {
    if !x.element.is_float() {
        return x;
    }
    let bits = x.bits();
    bits.lt(0).select(bits ^ bits.element.extremes().1, bits)
}

/// The `count` least integers along a dimension in rising order, and the positions that they had.
pub(super) fn sort_keys<'c>(
    e: &mut Emitter<'_, 'c>,
    keys: Tensor<'c>,
    axis: usize,
    count: i64,
) -> Result<[Tensor<'c>; 2]> {
    let mut sorted = [keys, e.positions(keys.shape, axis)?];
    // Runs of `run` elements lie side by side, but for a shorter last one. None need be longer than `count`.
    let (mut run, mut length) = (1, keys.shape[axis]);
    while run < length && count > 0 {
        let merged = (2 * run).min(count);
        let next_length = length / (2 * run) * merged + (length % (2 * run)).min(merged);
        sorted = e.compute_many(&keys.resized(axis, next_length), &[], |body, _| {
            let at = body.counter(axis);
            let key_at = |position| body.load_along(sorted[0], axis, position);
            let source = merge(at / merged * (2 * run), at % merged, run, length, key_at);
            sorted.map(|tensor| body.load_along(tensor, axis, source))
        })?;
        (run, length) = (merged, next_length);
    }
    Ok([e.narrow(sorted[0], axis, 0, count)?, e.narrow(sorted[1], axis, 0, count)?])
}

/// Where the element of some rank lies, among the two sorted runs that begin at `first`.
fn merge<'s>(
    first: Scalar<'s>,
    rank: Scalar<'s>,
    run: i64,
    length: i64,
    key_at: impl Fn(Scalar<'s>) -> Scalar<'s>,
) -> Scalar<'s> {
    let second = (first + run).min(length);
    let end = (second + run).min(length);
    let precedes = |left: Scalar<'s>, right: Scalar<'s>| {
        left.lt(second) & (right.ge(end) | key_at(left.min(length - 1)).le(key_at(right.clamp(0, length - 1))))
    };
    // How many of the lesser elements come from the first run.
    let taken = count_while(rank, run, |index| precedes(first + index, second + rank - index - 1));
    let (left, right) = (first + taken, second + rank - taken);
    precedes(left, right).select(left, right)
}

/// By bisection, how many indices below `limit` pass a test that holds for the first so many. The answer is at most
/// `most`. The test is asked of indices beyond the limit too, and its word on them is ignored.
pub(super) fn count_while<'s>(limit: Scalar<'s>, most: i64, holds: impl Fn(Scalar<'s>) -> Scalar<'s>) -> Scalar<'s> {
    doublings(most + 1).rev().fold(limit.like(0), |count, step| {
        let more = count + step;
        (more.le(limit) & holds(more - 1)).select(more, count)
    })
}
