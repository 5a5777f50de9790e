//! Patterns of `scf.parallel`.

use marlstone_ir::rewrite::prelude::*;
use marlstone_support::Mixed;

use super::{block_of, is_inside, terminator_of};
use crate::ParallelOperation;

/// How often one dimension of a parallel loop runs, if its bounds tell.
pub(super) fn trip_count([lower, upper, step]: [Mixed; 3], ir: &Arena) -> Option<u64> {
    if lower == upper {
        return Some(0);
    }
    let (lower, upper) = (lower.constant(ir)?, upper.constant(ir)?);
    let step = || u64::try_from(step.constant(ir)?).ok().filter(|&step| step > 0);
    if upper <= lower { Some(0) } else { Some(upper.abs_diff(lower).div_ceil(step()?)) }
}

fn dimensions(r#loop: ParallelOperation, ir: &Arena) -> Vec<[Value; 3]> {
    (0..r#loop.step(ir).len()).map(|at| [0, 1, 2].map(|field| r#loop.operand_field(ir, field)[at])).collect()
}

fn set_dimensions(r#loop: ParallelOperation, ir: &mut Arena, dimensions: &[[Value; 3]]) {
    (0..3).for_each(|field| {
        r#loop.set_operand_field(ir, field, &dimensions.iter().map(|it| it[field]).collect::<Vec<_>>())
    });
}

pub(super) fn drop_trivial_dimensions(r#loop: ParallelOperation, rewriter: &mut Rewriter) -> Matched {
    let (mut dimensions, initial) = (dimensions(r#loop, rewriter), r#loop.init_vals(rewriter).to_vec());
    let counts: Vec<_> = dimensions.iter().map(|bounds| trip_count(bounds.map(Mixed::Dynamic), rewriter)).collect();
    if counts.contains(&Some(0)) {
        return rewriter.replace(r#loop, &initial);
    }
    require(counts.contains(&Some(1)))?;
    let body = block_of(r#loop.region(rewriter), rewriter);
    for index in (0..counts.len()).rev().filter(|&index| counts[index] == Some(1)) {
        body.arguments(rewriter)[index].replace_all_uses_with(rewriter, dimensions.remove(index)[0]);
        body.erase_argument(rewriter, index);
    }
    if !dimensions.is_empty() {
        set_dimensions(r#loop, rewriter, &dimensions);
        return Some(());
    }

    let (reduce, here) = (terminator_of(r#loop.region(rewriter), rewriter), InsertionPoint::Before(*r#loop));
    rewriter.inline_block(body, here, &[]);
    let mut results = Vec::new();
    for (index, initial) in initial.into_iter().enumerate() {
        let (region, value) = (reduce.regions(rewriter)[index], reduce.operands(rewriter)[index]);
        let (block, exit) = (block_of(region, rewriter), terminator_of(region, rewriter));
        rewriter.inline_block(block, here, &[initial, value]);
        results.push(exit.operands(rewriter)[0]);
        rewriter.erase(exit);
    }
    rewriter.erase(reduce);
    rewriter.replace(r#loop, &results)
}

/// A loop that holds nothing but another, with independent bounds and no reductions, takes over its dimensions.
pub(super) fn merge_nested(outer: ParallelOperation, rewriter: &mut Rewriter) -> Matched {
    let (body, exit) = (block_of(outer.region(rewriter), rewriter), terminator_of(outer.region(rewriter), rewriter));
    let inner = body.first_operation(rewriter)?.cast::<ParallelOperation>(rewriter)?;
    require(
        inner.next(rewriter) == Some(exit) && outer.results(rewriter).is_empty() && inner.results(rewriter).is_empty(),
    )?;
    require(!inner.operands(rewriter).iter().any(|&bound| is_inside(bound, outer, rewriter)))?;
    let (added, location, region) = (dimensions(inner, rewriter), inner.location(rewriter), inner.region(rewriter));
    let counters: Vec<_> =
        added.iter().map(|_| body.add_argument(rewriter, Type::index(location.context()), location)).collect();
    let all = [dimensions(outer, rewriter), added].concat();
    set_dimensions(outer, rewriter, &all);
    rewriter.replace_with_region(inner, region, &counters)
}
