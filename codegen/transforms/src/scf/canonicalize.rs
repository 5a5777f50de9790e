//! Simplifications that need to know the loops around an operation.

use marlstone_affine as affine;
use marlstone_arith as arith;
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{Arena, Mapping, Operation, Result, Value};
use marlstone_lowering::{Emitter, tidy};
use marlstone_scf::ForOperation;

use crate::analysis::facts::Facts;
use crate::extrema::resolve_extremum;
use crate::loop_like::{all_of, body_of, counters_of, is_inside, terminator_of};

/// Adds the patterns of `scf-for-loop-canonicalization`.
pub fn add_loop_canonicalization(patterns: &mut PatternSet) {
    patterns.add(|it: affine::MinOperation, rewriter: &mut Rewriter| resolve_extremum(*it, rewriter, |_| {}));
    patterns.add(|it: affine::MaxOperation, rewriter: &mut Rewriter| resolve_extremum(*it, rewriter, |_| {}));
    patterns.add(|it: marlstone_tensor::DimOperation, rewriter: &mut Rewriter| size_of_initial_value(*it, rewriter));
    patterns.add(|it: marlstone_memref::DimOperation, rewriter: &mut Rewriter| size_of_initial_value(*it, rewriter));
}

/// `scf-for-loop-canonicalization`.
pub(super) fn canonicalize_in_loops(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut patterns = PatternSet::new();
    add_loop_canonicalization(&mut patterns);
    tidy(root, ir, &patterns);
    Ok(())
}

/// A value that a loop carries has the sizes that it started with, if no iteration changes them.
fn size_of_initial_value(dim: Operation, ir: &mut Arena) -> Matched {
    let source = dim.operands(ir)[0];
    let (r#loop, position) = match source.defined_by::<ForOperation>(ir) {
        Some(r#loop) => (r#loop, source.index(ir)),
        None => {
            require(source.defining_operation(ir).is_none())?;
            (source.parent_block(ir)?.parent_operation(ir)?.cast(ir)?, source.index(ir).checked_sub(1)?)
        }
    };
    require(keeps_shape(r#loop, position, ir))?;
    let initial = r#loop.init_args(ir)[position];
    dim.set_operand(ir, 0, initial);
    Some(())
}

fn keeps_shape(r#loop: ForOperation, position: usize, ir: &Arena) -> bool {
    let carried = body_of(r#loop, ir).arguments(ir)[1 + position];
    let same_shape = |&value: &Value| match value.defined_by::<ForOperation>(ir) {
        _ if !is_inside(value, *r#loop, ir) => None,
        Some(inner) => keeps_shape(inner, value.index(ir), ir).then(|| inner.init_args(ir)[value.index(ir)]),
        None => Some(value.defined_by::<marlstone_tensor::InsertSliceOperation>(ir)?.dest(ir)),
    };
    std::iter::successors(Some(terminator_of(r#loop, ir).operands(ir)[position]), same_shape).any(|it| it == carried)
}

/// `scf-for-loop-range-folding`: where a counter's one use adds or multiplies an invariant, the bounds take that over.
pub(super) fn fold_into_ranges(root: Operation, ir: &mut Arena) -> Result<()> {
    for r#loop in all_of::<ForOperation>(root, ir) {
        while fold_into_range(r#loop, ir).is_some() {}
    }
    Ok(())
}

fn fold_into_range(r#loop: ForOperation, ir: &mut Arena) -> Matched {
    let counter = counters_of(*r#loop, ir)[0];
    let only_use = counter.single_use(ir)?;
    let user = only_use.operation;
    let is_product = user.is::<arith::MulIOperation>(ir);
    require(is_product || user.is::<arith::AddIOperation>(ir))?;
    let other = user.operands(ir)[1 - only_use.index];
    // A narrow or unsigned bound could wrap where no counter did, and a factor below 1 would make the step invalid.
    require(counter.ty(ir).is_index() && !r#loop.unsigned_cmp(ir) && !is_inside(other, *r#loop, ir))?;
    let mut facts = Facts::new(ir);
    let factor = facts.term(other);
    require(!is_product || facts.system.implies(factor - 1))?;
    for position in 0..if is_product { 3 } else { 2 } {
        let mut mapping = Mapping::new();
        mapping.insert(counter, r#loop.operands(ir)[position]);
        let bound = Emitter::before(ir, r#loop).insert_clone(user, &mut mapping).results(ir)[0];
        r#loop.set_operand(ir, position, bound);
    }
    user.replace_with(ir, &[counter]);
    Some(())
}
