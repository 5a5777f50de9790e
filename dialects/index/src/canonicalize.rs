//! The canonicalization patterns.

use marlstone_ir::rewrite::prelude::*;

use crate::{IndexPredicate, operations::*};

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    AddOperation | MulOperation | AndOperation | OrOperation | XOrOperation => [group_constants],
    MaxSOperation | MaxUOperation | MinSOperation | MinUOperation => [group_constants],
    CmpOperation => [compare_difference],
};

/// `(x + a) + b` is `x + (a + b)`, and likewise for the other associative operations.
fn group_constants(outer: Operation, rewriter: &mut Rewriter) -> Matched {
    let &[between, b] = outer.operands(rewriter) else { return None };
    let inner =
        between.defining_operation(rewriter).filter(|it| it.definition(rewriter) == outer.definition(rewriter))?;
    let &[x, a] = inner.operands(rewriter) else { return None };
    require(inner != outer && a.constant(rewriter).is_some() && b.constant(rewriter).is_some())?;
    let ty = x.ty(rewriter);
    let grouped = rewriter.recreate(outer, &[a, b], &[ty]);
    let grouped = rewriter.fold_result(grouped);
    outer.set_operands(rewriter, &[x, grouped]);
    Some(())
}

/// `x - y == 0` is `x == y`. For an order that would be wrong where the difference wraps.
fn compare_difference(compare: CmpOperation, rewriter: &mut Rewriter) -> Matched {
    require(matches!(compare.pred(rewriter), IndexPredicate::Equal | IndexPredicate::NotEqual))?;
    let (lhs, rhs) = (compare.lhs(rewriter), compare.rhs(rewriter));
    let against_zero =
        |value: Value, zero: Value| value.defined_by::<SubOperation>(rewriter).filter(|_| zero.is_zero(rewriter));
    let operands = match against_zero(lhs, rhs) {
        Some(difference) => [difference.lhs(rewriter), difference.rhs(rewriter)],
        None => against_zero(rhs, lhs).map(|difference| [difference.rhs(rewriter), difference.lhs(rewriter)])?,
    };
    compare.set_operands(rewriter, &operands);
    Some(())
}
