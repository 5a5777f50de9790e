//! A fold and a pattern, which `--canonicalize` picks up.

use marlstone::ir::rewrite::prelude::*;

use crate::dialect::{MulOperation, NegOperation, RatioAttribute};

pub static FOLDS: &[Attachment] = folds! { MulOperation => multiply_by_one };
pub static PATTERNS: &[Attachment] = patterns! { MulOperation => [cancel_negations] };

/// `x * 1` is `x`. The operation is commutative, so a constant has been moved to the right.
fn multiply_by_one<'c>(multiply: MulOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let factor = multiply.rhs(ir).constant(ir)?.cast::<RatioAttribute>()?;
    require(factor.numerator() == factor.denominator())?;
    Some(multiply.lhs(ir).into())
}

/// `-x * -y` is `x * y`.
fn cancel_negations(multiply: MulOperation, rewriter: &mut Rewriter) -> Matched {
    let x = multiply.lhs(rewriter).defined_by::<NegOperation>(rewriter)?.operand(rewriter);
    let y = multiply.rhs(rewriter).defined_by::<NegOperation>(rewriter)?.operand(rewriter);
    let product = MulOperation::builder(multiply.location(rewriter)).lhs(x).rhs(y).build(rewriter);
    rewriter.replace_with(multiply, product)
}
