//! Patterns of `scf.while`.

use marlstone_arith::CmpIOperation;
use marlstone_ir::rewrite::prelude::*;

use super::{block_of, boolean, terminator_of, types_of};
use crate::{ConditionOperation, IfOperation, WhileOperation};

/// The loop's test, and each value that it passes on with the argument of the body that receives it.
fn passed(r#loop: WhileOperation, ir: &Arena) -> Option<(ConditionOperation, Vec<(Value, Value)>)> {
    let test = terminator_of(r#loop.before(ir), ir).cast::<ConditionOperation>(ir)?;
    Some((test, test.args(ir).iter().copied().zip(r#loop.after(ir).arguments(ir).iter().copied()).collect()))
}

/// In the body, a copy of the condition is true.
pub(super) fn propagate_condition(r#loop: WhileOperation, rewriter: &mut Rewriter) -> Matched {
    let (test, passed) = passed(r#loop, rewriter)?;
    let (_, copy) =
        passed.into_iter().find(|(value, copy)| *value == test.condition(rewriter) && copy.is_used(rewriter))?;
    let known = boolean(true, r#loop.location(rewriter), rewriter);
    copy.replace_all_uses_with(rewriter, known);
    Some(())
}

/// In the body, the comparison that let control in still holds.
pub(super) fn repeat_comparison(r#loop: WhileOperation, rewriter: &mut Rewriter) -> Matched {
    let (test, passed) = passed(r#loop, rewriter)?;
    let held = test.condition(rewriter).defined_by::<CmpIOperation>(rewriter)?;
    let sides = passed.iter().flat_map(|&(value, copy)| [(value, copy, 0), (value, copy, 1)]);
    let (repeat, answer) =
        sides.filter(|&(value, _, side)| held.operands(rewriter)[side] == value).find_map(|(_, copy, side)| {
            copy.users(rewriter).filter_map(|user| user.cast::<CmpIOperation>(rewriter)).find_map(|repeat| {
                require(repeat.operands(rewriter)[1 - side] == held.operands(rewriter)[1 - side])?;
                let (predicate, known) = (repeat.predicate(rewriter), held.predicate(rewriter));
                (predicate == known || predicate == known.inverse()).then_some((repeat, predicate == known))
            })
        })?;
    let known = boolean(answer, repeat.location(rewriter), rewriter);
    rewriter.replace(repeat, &[known])
}

/// Where the test passes on its own arguments in another order, the order is made the same.
pub(super) fn align_arguments(r#loop: WhileOperation, rewriter: &mut Rewriter) -> Matched {
    let (test, passed) = passed(r#loop, rewriter)?;
    let arguments = r#loop.before(rewriter).arguments(rewriter).to_vec();
    require(arguments.len() == passed.len() && arguments != test.args(rewriter))?;
    require(arguments.iter().all(|argument| test.args(rewriter).contains(argument)))?;

    let (operands, types) = (r#loop.inits(rewriter).to_vec(), types_of(&arguments, rewriter));
    let (body, location) = (block_of(r#loop.after(rewriter), rewriter), r#loop.location(rewriter));
    test.set_args(rewriter, &arguments);
    let aligned = rewriter.recreate(r#loop, &operands, &types);
    let new_body = aligned.regions(rewriter)[1].add_block(rewriter, &types, location);
    let reordered =
        |values: &[Value]| passed.iter().map(|(value, _)| values[value.index(rewriter)]).collect::<Vec<_>>();
    let (copies, results) = (reordered(new_body.arguments(rewriter)), reordered(aligned.results(rewriter)));
    rewriter.inline_block(body, InsertionPoint::End(new_body), &copies);
    rewriter.replace(r#loop, &results)
}

/// A conditional just before the test, on the same condition, belongs at the start of the body.
pub(super) fn sink_conditional(r#loop: WhileOperation, rewriter: &mut Rewriter) -> Matched {
    let (test, passed) = passed(r#loop, rewriter)?;
    let branch = test.previous(rewriter)?.cast::<IfOperation>(rewriter)?;
    let (then, otherwise) = (branch.then_region(rewriter), branch.else_region(rewriter));
    require(branch.condition(rewriter) == test.condition(rewriter) && otherwise.operations(rewriter).nth(1).is_none())?;

    let (body, exit) = (block_of(r#loop.after(rewriter), rewriter), terminator_of(then, rewriter));
    let mut values = test.args(rewriter).to_vec();
    for (value, (_, copy)) in values.iter_mut().zip(passed) {
        if value.defining_operation(rewriter) == Some(*branch) {
            let index = value.index(rewriter);
            *value = terminator_of(otherwise, rewriter).operands(rewriter)[index];
            let computed = exit.operands(rewriter)[index];
            copy.replace_all_uses_with(rewriter, computed);
        }
    }
    let before = block_of(r#loop.before(rewriter), rewriter);
    let used: Vec<Value> = then.walk(rewriter).flat_map(|user| user.operands(rewriter).to_vec()).collect();
    rewriter.erase(exit);
    let moved = block_of(then, rewriter);
    rewriter.inline_block(moved, InsertionPoint::Start(body), &[]);
    let original_count = values.len();
    for value in used {
        if value.parent_block(rewriter) == Some(before) && !values[original_count..].contains(&value) {
            let (ty, location) = (value.ty(rewriter), value.location(rewriter));
            let copy = body.add_argument(rewriter, ty, location);
            let after = r#loop.after(rewriter);
            value.replace_uses_if(rewriter, copy, |it, ir| {
                it.operation.parent_region(ir).is_some_and(|it| after.contains(ir, it))
            });
            values.push(value);
        }
    }
    test.set_args(rewriter, &values);
    rewriter.erase(branch);
    let (operands, types) = (r#loop.inits(rewriter).to_vec(), types_of(&values, rewriter));
    let results = rewriter.recreate(r#loop, &operands, &types).results(rewriter)[..original_count].to_vec();
    rewriter.replace(r#loop, &results)
}
