//! Patterns that make one `scf.if` of two.

use marlstone_arith::{AndIOperation, SelectOperation};
use marlstone_ir::rewrite::prelude::*;

use super::{block_of, conditional::complement_of, is_inside, terminator_of, types_of};
use crate::{IfOperation, YieldOperation};

/// Two in a row on the same condition, or on complementary ones.
pub(super) fn neighbours(second: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let first = second.previous(rewriter)?.cast::<IfOperation>(rewriter)?;
    let (condition, other) = (first.condition(rewriter), second.condition(rewriter));
    let is_opposite =
        complement_of(condition, rewriter) == Some(other) || complement_of(other, rewriter) == Some(condition);
    require(condition == other || is_opposite)?;

    let results = [first.results(rewriter), second.results(rewriter)].concat();
    let types = types_of(&results, rewriter);
    let merged = rewriter.recreate(first, &[condition], &types);
    for side in 0..2 {
        let (target, source) =
            (merged.regions(rewriter)[side], second.regions(rewriter)[side ^ usize::from(is_opposite)]);
        let Some(addition) = source.entry_block(rewriter) else { continue };
        let Some(block) = target.entry_block(rewriter) else {
            source.move_blocks_to(rewriter, target, None);
            continue;
        };
        let (first_exit, second_exit) = (terminator_of(target, rewriter), terminator_of(source, rewriter));
        let yielded = first_exit.operands(rewriter).to_vec();
        for (result, &value) in results.iter().zip(&yielded) {
            let is_in_source =
                |user: Operation, ir: &Arena| user.parent_region(ir).is_some_and(|it| source.contains(ir, it));
            result.replace_uses_if(rewriter, value, |it, ir| is_in_source(it.operation, ir));
        }
        let all = [&yielded, second_exit.operands(rewriter)].concat();
        second_exit.set_operands(rewriter, &all);
        rewriter.erase(first_exit);
        rewriter.inline_block(addition, InsertionPoint::End(block), &[]);
    }
    let mut values = merged.results(rewriter).to_vec();
    let later = values.split_off(first.results(rewriter).len());
    rewriter.replace(second, &later);
    rewriter.replace(first, &values)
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
