//! Run-time checks that the operands of a structured operation fit its loops.
//!
//! They come once, before the loops, and are ordinary assertions. [`Bounds`](super::Bounds) learns from them that no access
//! inside needs a check of its own.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Arena, Result};
use marlstone_support::{Mixed, Structured};

use super::nest::{LinearIndex, Nest, size_of};
use crate::Emitter;

/// What the operation says when two operands differ in the length of a loop.
const SIZES_DISAGREE: &str = "the sizes of the operands do not agree";
/// What it says when an index leaves its dimension.
const TOO_SMALL: &str = "an operand is too small for its indexing map";

/// Asserts that the memrefs of an operation agree in their sizes, and hold each element that a linear index reaches. It
/// also skips an operation with an empty loop, since its other loops may be of any length.
///
/// Gives the operation, or `None` if the types show that it does nothing or always fails, so that it is erased.
pub fn check_sizes(operation: Structured, ir: &mut Arena) -> Result<Option<Structured>> {
    let nest = Nest::new(operation, ir)?;
    let emitter = &mut Emitter::before(ir, operation);
    let sizes = nest.sizes(emitter);
    let mut may_pass = true;
    let mut windows = Vec::new();
    for operand in &nest.operands {
        for (dimension, index) in operand.map.results().iter().enumerate() {
            if let Some(axis) = index.as_dimension() {
                let source = nest.loops[axis].tiling;
                if (source.operand, source.dimension) != (operand.value, dimension) {
                    let size = size_of(emitter, operand.value, dimension);
                    may_pass &= require(emitter, IntegerPredicate::Equal, size, sizes[axis], SIZES_DISAGREE);
                }
            } else if let Some(index) = &operand.indices[dimension] {
                windows.push((index, size_of(emitter, operand.value, dimension)));
            }
        }
    }
    if !may_pass || sizes.contains(&Mixed::Static(0)) {
        operation.erase(ir);
        return Ok(None);
    }

    let mut check_windows = |emitter: &mut Emitter| {
        for &(index, size) in &windows {
            may_pass &= check_window(emitter, index, size, &sizes);
        }
    };
    let mut is_filled = None;
    if sizes.len() > 1 || !windows.is_empty() {
        for &size in &sizes {
            let Mixed::Dynamic(size) = size else { continue };
            let zero = emitter.index(0);
            let is_positive = emitter.compare(IntegerPredicate::SignedGreater, size, zero);
            is_filled = Some(match is_filled {
                Some(others) => emitter.apply::<arith::AndIOperation>(&[others, is_positive]),
                None => is_positive,
            });
        }
    }
    match is_filled {
        Some(is_filled) => emitter.when(is_filled, |emitter| {
            check_windows(emitter);
            emitter.insert(operation);
        }),
        None => check_windows(emitter),
    }
    if !may_pass {
        operation.erase(ir);
    }
    Ok(may_pass.then_some(operation))
}

/// Asserts that an index stays inside a dimension, for loops that are not empty. Gives whether it may.
fn check_window(emitter: &mut Emitter, index: &LinearIndex, size: Mixed, loop_sizes: &[Mixed]) -> bool {
    use IntegerPredicate::{SignedGreaterOrEqual, SignedLess, SignedLessOrEqual};

    // Loops up to this length cannot make the sums below wrap. A longer one reaches past any memory.
    let total_step = index.steps.iter().fold(0_i64, |total, step| total.saturating_add(step.abs()));
    let longest = Mixed::Static((1 << 62) / total_step.max(1));
    let mut least = Mixed::Static(index.start);
    let mut most = Mixed::Static(index.start);
    for (&step, &loop_size) in index.steps.iter().zip(loop_sizes) {
        if step == 0 {
            continue;
        }
        if !require(emitter, SignedLessOrEqual, loop_size, longest, TOO_SMALL) {
            return false;
        }
        let last = emitter.add(loop_size, Mixed::Static(-1));
        let reach = emitter.multiply(last, Mixed::Static(step));
        let end = if step < 0 { &mut least } else { &mut most };
        *end = emitter.add(*end, reach);
    }
    require(emitter, SignedGreaterOrEqual, least, Mixed::Static(0), TOO_SMALL)
        && require(emitter, SignedLess, most, size, TOO_SMALL)
}

/// Asserts a comparison, unless it is known to hold. Gives whether it may hold.
fn require(emitter: &mut Emitter, predicate: IntegerPredicate, left: Mixed, right: Mixed, message: &str) -> bool {
    let order = match (left, right) {
        (Mixed::Static(left), Mixed::Static(right)) => Some(left.cmp(&right)),
        _ => (left == right).then_some(std::cmp::Ordering::Equal),
    };
    let known = order.map(|order| match predicate {
        IntegerPredicate::SignedLess => order.is_lt(),
        IntegerPredicate::SignedLessOrEqual => order.is_le(),
        IntegerPredicate::SignedGreaterOrEqual => order.is_ge(),
        _ => order.is_eq(),
    });
    if known != Some(true) {
        let left = emitter.value(left);
        let right = emitter.value(right);
        let holds = emitter.compare(predicate, left, right);
        emitter.assert(holds, message);
    }
    known != Some(false)
}
