//! Replaces a loop of a few iterations by copies of its body. Their indices are constants, so that loads can be forwarded
//! and small arrays become values.

use marlstone_ir::{Arena, Operation, Result, Traits, Value, interfaces::LoopLike, rewrite::require};
use marlstone_scf::ForOperation;

use super::{constant_word, functions_with_control_flow, is_llvm, simplify::simplify};
use crate::{Emitter, build::collect};

/// A longer loop may fill a vector.
const MOST_ITERATIONS: i128 = 7;
const MOST_OPERATIONS: usize = 200;

/// `scf-unroll-short-loops`.
pub(crate) fn unroll_short_loops(root: Operation, ir: &mut Arena) -> Result<()> {
    for function in functions_with_control_flow(root, ir) {
        let mut has_changed = false;
        for short in collect(function, ir, |operation| operation.cast::<ForOperation>(ir)) {
            has_changed |= unroll(short, ir).is_some();
        }
        if has_changed && is_llvm(function, ir) {
            simplify(function, ir)?;
        }
    }
    Ok(())
}

fn unroll(original: ForOperation, ir: &mut Arena) -> Option<()> {
    let [lower, upper, step] = [original.lower_bound(ir), original.upper_bound(ir), original.step(ir)]
        .map(|bound| constant_word(bound, ir).map(i128::from));
    let (lower, upper, step) = (lower?, upper?, step.filter(|&step| step > 0)?);
    require(!original.unsigned_cmp(ir) || lower >= 0 && upper >= 0)?;
    let count =
        Some(((upper - lower).max(0) + step - 1) / step).filter(|count| (1..=MOST_ITERATIONS).contains(count))?;

    let inside: Vec<Operation> = original.region(ir).walk(ir).take(MOST_OPERATIONS + 1).collect();
    // A nest becomes loops of its own later, so copies of it would be long.
    let is_long =
        |it: &Operation| it.interface::<LoopLike>(ir).is_some() || marlstone_support::Structured::of(*it, ir).is_some();
    let size = inside.iter().filter(|operation| !operation.has(ir, Traits::ConstantLike)).count();
    let is_small =
        inside.len() <= MOST_OPERATIONS && size * count as usize <= MOST_OPERATIONS && !inside.iter().any(is_long);
    require(is_small)?;

    let body = original.region(ir).entry_block(ir)?;
    let ty = original.step(ir).ty(ir);
    let mut carried: Vec<Value> = original.init_args(ir).to_vec();
    let emitter = &mut Emitter::before(ir, original);
    for iteration in 0..count {
        let counter = emitter.integer(ty, (lower + iteration * step) as i64);
        carried = emitter.inline_copy(body, &[&[counter], &carried[..]].concat());
    }
    original.replace_with(ir, &carried);
    Some(())
}
