//! Pairs of operations that the math dialect has one operation for.

use marlstone_arith::{AddFOperation, FastMath, MulFOperation};
use marlstone_ir::rewrite::prelude::*;
use marlstone_lowering::Emitter;
use marlstone_math::{CosOperation, FmaOperation, SinOperation, SincosOperation};

pub(super) fn fuse_multiply_add(sum: AddFOperation, rewriter: &mut Rewriter) -> Matched {
    let (left, right) = (sum.lhs(rewriter), sum.rhs(rewriter));
    let (product, addend, flags) = [(left, right), (right, left)].into_iter().find_map(|(term, addend)| {
        let product = term.defined_by::<MulFOperation>(rewriter)?;
        let flags = product.fastmath(rewriter) & sum.fastmath(rewriter);
        flags.contains(FastMath::CONTRACT).then_some((product, addend, flags))
    })?;
    let operands = [product.lhs(rewriter), product.rhs(rewriter), addend];
    let fused = Emitter::before(rewriter, sum).apply::<FmaOperation>(&operands);
    fused.defined_by::<FmaOperation>(rewriter)?.set_fastmath(rewriter, flags);
    rewriter.replace(sum, &[fused])
}

pub(super) fn fuse_sine_and_cosine(sine: SinOperation, rewriter: &mut Rewriter) -> Matched {
    let (angle, flags) = (sine.operands(rewriter)[0], sine.fastmath(rewriter));
    let cosine = angle.users(rewriter).filter_map(|user| user.cast::<CosOperation>(rewriter)).find(|cosine| {
        cosine.parent_block(rewriter) == sine.parent_block(rewriter) && cosine.fastmath(rewriter) == flags
    })?;
    let first = if sine.is_before(rewriter, *cosine) { *sine } else { *cosine };
    let ty = angle.ty(rewriter);
    let both = Emitter::before(rewriter, first).plain(SincosOperation::definition(), &[angle], &[ty, ty]);
    both.cast::<SincosOperation>(rewriter)?.set_fastmath(rewriter, flags);
    let results = both.results(rewriter).to_vec();
    rewriter.replace(cosine, &results[1..]);
    rewriter.replace(sine, &results[..1])
}
