//! Patterns that make one `scf.if` of two.

use std::iter::successors;

use marlstone_arith::{AndIOperation, SelectOperation};
use marlstone_ir::rewrite::prelude::*;

use super::{block_of, conditional::complement_of, is_inside, terminator_of, types_of};
use crate::{IfOperation, YieldOperation};

/// A longer run is merged at once. Pair by pair, with the other patterns tried in between, it would take quadratic time.
const SHORT_RUN: usize = 16;

/// Two or more in a row on the same condition, or on complementary ones.
pub(super) fn neighbours(second: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let condition = second.condition(rewriter);
    let related = |operation: Option<Operation>| {
        let branch = operation?.cast::<IfOperation>(rewriter)?;
        let other = branch.condition(rewriter);
        let is_opposite =
            complement_of(condition, rewriter) == Some(other) || complement_of(other, rewriter) == Some(condition);
        (condition == other || is_opposite).then_some((branch, condition != other))
    };
    let first = related(second.previous(rewriter))?;
    let mut run: Vec<_> = successors(Some(first), |it| related(it.0.previous(rewriter))).collect();
    run.reverse();
    run.extend(successors(Some((second, false)), |it| related(it.0.next(rewriter))));
    if run.len() <= SHORT_RUN {
        run = vec![first, (second, false)];
    }

    let (first, is_first_opposite) = run[0];
    let results: Vec<Value> = run.iter().flat_map(|it| it.0.results(rewriter)).copied().collect();
    let (condition, types) = (first.condition(rewriter), types_of(&results, rewriter));
    rewriter.set_insertion_point(InsertionPoint::Before(*run[run.len() - 1].0));
    let merged = rewriter.recreate(first, &[condition], &types);
    for side in 0..2 {
        let region_of = |&(branch, is_opposite): &(IfOperation, bool)| {
            branch.regions(rewriter)[side ^ usize::from(is_opposite != is_first_opposite)]
        };
        let sources: Vec<Region> = run[1..].iter().map(region_of).collect();
        concatenate(merged.regions(rewriter)[side], &sources, &results, rewriter);
    }
    let mut values = merged.results(rewriter).to_vec();
    run.into_iter().rev().try_for_each(|(branch, _)| {
        let own = values.split_off(values.len() - branch.results(rewriter).len());
        rewriter.replace(branch, &own)
    })
}

/// Appends branches to one, which then yields all that they did. That stands for `results` inside it.
fn concatenate(target: Region, sources: &[Region], results: &[Value], rewriter: &mut Rewriter) {
    let mut yielded = Vec::new();
    for &source in sources {
        let Some(addition) = source.entry_block(rewriter) else { continue };
        let Some(block) = target.entry_block(rewriter) else {
            source.move_blocks_to(rewriter, target, None);
            continue;
        };
        let exit = terminator_of(target, rewriter);
        let passed = exit.operands(rewriter).to_vec();
        rewriter.erase(exit);
        rewriter.inline_block(addition, InsertionPoint::End(block), &[]);
        yielded.extend(passed);
    }
    if yielded.is_empty() {
        return;
    }
    let exit = terminator_of(target, rewriter);
    yielded.extend(exit.operands(rewriter));
    exit.set_operands(rewriter, &yielded);
    for (index, result) in results.iter().enumerate() {
        let is_inside = |user: Operation, ir: &Arena| user.parent_region(ir).is_some_and(|it| target.contains(ir, it));
        let value = exit.operands(rewriter)[index];
        result.replace_uses_if(rewriter, value, |it, ir| is_inside(it.operation, ir));
    }
}

/// One that holds nothing but another, where neither does anything in its second branch.
pub(super) fn nested(outer: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let exit = terminator_of(outer.then_region(rewriter), rewriter);
    let inner =
        block_of(outer.then_region(rewriter), rewriter).first_operation(rewriter)?.cast::<IfOperation>(rewriter)?;
    let only_yields = |branch: IfOperation| branch.else_region(rewriter).operations(rewriter).nth(1).is_none();
    require(inner.next(rewriter) == Some(exit) && only_yields(outer) && only_yields(inner))?;

    let yielded = |region: Region| region.operations(rewriter).next_back().map_or(&[][..], |it| it.operands(rewriter));
    let otherwise = yielded(outer.else_region(rewriter)).to_vec();
    let (mut values, mut from_outside) = (exit.operands(rewriter).to_vec(), Vec::new());
    for (index, value) in values.iter_mut().enumerate() {
        if is_inside(*value, outer, rewriter) {
            require(yielded(inner.else_region(rewriter))[value.index(rewriter)] == otherwise[index])?;
            *value = yielded(inner.then_region(rewriter))[value.index(rewriter)];
        } else {
            from_outside.push(index);
        }
    }

    let (location, condition, types) =
        (outer.location(rewriter), outer.condition(rewriter), types_of(&values, rewriter));
    let both = AndIOperation::builder(location).lhs(condition).rhs(inner.condition(rewriter)).build(rewriter);
    let merged = IfOperation::builder(location).condition(both.result(rewriter)).results(&types).build(rewriter);
    let (then, other) = (merged.then_region(rewriter), merged.else_region(rewriter));
    inner.then_region(rewriter).move_blocks_to(rewriter, then, None);
    terminator_of(then, rewriter).set_operands(rewriter, &values);
    if !otherwise.is_empty() {
        let block = other.add_block(rewriter, &[], location);
        YieldOperation::builder(location).results(&otherwise).build(&mut rewriter.at(InsertionPoint::End(block)));
    }
    let mut results = merged.results(rewriter).to_vec();
    rewriter.set_insertion_point(InsertionPoint::Before(*merged));
    for index in from_outside {
        let select = SelectOperation::builder(location).condition(condition).true_value(values[index]);
        results[index] = select.false_value(otherwise[index]).build(rewriter).result(rewriter);
    }
    rewriter.replace(outer, &results)
}
