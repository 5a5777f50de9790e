//! The canonicalization patterns.

mod basis;

use marlstone_ir::AffineMapAttribute;
use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::drop_discardable_attributes;

use crate::compose::{Applied, remove_duplicates};
use crate::fold::applied;
use crate::operations::*;

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    ApplyOperation | LoadOperation | StoreOperation | VectorLoadOperation | VectorStoreOperation | PrefetchOperation
        => [simplify_map],
    MinOperation | MaxOperation => [single_candidate, drop_repeats, merge_nested, simplify_map, sort_candidates],
    IfOperation => [drop_empty_else, take_known_branch],
    DelinearizeIndexOperation => [basis::drop_unit_results, basis::cancel_tail, basis::split_last_part],
    LinearizeIndexOperation => [basis::cancel_runs, basis::drop_leading_zero, basis::drop_unit_parts],
};

/// Lets `edit` change the map of an operation and its inputs, and matches if it does.
fn edit_map(operation: Operation, ir: &mut Arena, edit: impl FnOnce(&mut Applied, &Arena) -> Matched) -> Matched {
    let old = applied(operation, ir)?;
    let mut new = old.clone();
    edit(&mut new, ir)?;
    require(new != old)?;
    let others = &operation.operands(ir)[..operation.operands(ir).len() - old.operands().len()];
    let operands = [others, &new.operands()].concat();
    operation.set_operands(ir, &operands);
    new.set_map_of(operation, "map", ir);
    drop_discardable_attributes(operation, ir);
    Some(())
}

fn simplify_map(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    edit_map(operation, rewriter, |applied, ir| {
        applied.compose(ir);
        applied.canonicalize(ir);
        applied.simplify_with_ranges(ir);
        Some(())
    })
}

fn single_candidate(extremum: Operation, rewriter: &mut Rewriter) -> Matched {
    let applied = applied(extremum, rewriter).filter(|it| it.results.len() == 1)?;
    let map = AffineMapAttribute::new(rewriter.context(), applied.map());
    let apply = ApplyOperation::builder(extremum.location(rewriter)).map(map).map_operands(&applied.operands());
    let apply = apply.build(rewriter);
    rewriter.replace_with(extremum, apply)
}

fn drop_repeats(extremum: Operation, rewriter: &mut Rewriter) -> Matched {
    edit_map(extremum, rewriter, |applied, _| {
        remove_duplicates(&mut applied.results);
        Some(())
    })
}

/// `min(min(a, b), c)` is `min(c, a, b)`.
fn merge_nested(extremum: Operation, rewriter: &mut Rewriter) -> Matched {
    edit_map(extremum, rewriter, |outer, ir| {
        let mut inherited = Vec::new();
        for result in std::mem::take(&mut outer.results) {
            let inner = outer.operand(&result).and_then(|value| value.defining_operation(ir));
            match inner.filter(|&inner| inner != extremum && inner.definition(ir) == extremum.definition(ir)) {
                Some(inner) => inherited.extend(outer.absorb(&applied(inner, ir)?)),
                None => outer.results.push(result),
            }
        }
        outer.results.extend(inherited);
        Some(())
    })
}

fn sort_candidates(extremum: Operation, rewriter: &mut Rewriter) -> Matched {
    edit_map(extremum, rewriter, |applied, _| {
        let rows = applied.results.iter().map(|result| Some((applied.coefficients(result)?, result.clone())));
        let mut rows: Vec<_> = rows.collect::<Option<_>>()?;
        rows.sort_by(|a, b| a.0.cmp(&b.0));
        applied.results = rows.into_iter().map(|row| row.1).collect();
        Some(())
    })
}

fn drop_empty_else(choice: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let block = choice.else_region(rewriter).single_block(rewriter)?;
    require(Operation::results(*choice, rewriter).is_empty() && block.operations(rewriter).nth(1).is_none())?;
    block.erase(rewriter);
    Some(())
}

/// Inlines a branch if the condition is `0 == 0` or `1 == 0`.
fn take_known_branch(choice: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let [only] = choice.condition(rewriter).set().constraints() else { return None };
    let region = match only.expression.as_constant().filter(|_| only.is_equality)? {
        0 => choice.then_region(rewriter),
        1 => choice.else_region(rewriter),
        _ => return None,
    };
    if region.is_empty(rewriter) { rewriter.erase(choice) } else { rewriter.replace_with_region(choice, region, &[]) }
}
