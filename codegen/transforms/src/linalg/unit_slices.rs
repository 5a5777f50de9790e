//! Makes slices leave out their dimensions of size 1, so that the reshapes around them can cancel.

use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::editing::operand;
use marlstone_support::shape_of;
use marlstone_tensor::casts::reshaped;
use marlstone_tensor::{ExtractSliceOperation, InsertSliceOperation, ParallelInsertSliceOperation};

use crate::tensor::emit;

pub(super) fn add_patterns(patterns: &mut PatternSet) {
    patterns.add(reduce_extraction);
    patterns.add_for(InsertSliceOperation::definition(), reduce_insertion);
    patterns.add_for(ParallelInsertSliceOperation::definition(), reduce_insertion);
}

/// The type of a tensor without its dimensions of size 1, if it has any, and the groups of the reshape to that. Each
/// such dimension joins the one after it, or the last that stays.
fn without_units<'c>(tensor: Value, ir: &Arena<'c>) -> Option<(Type<'c>, Vec<Vec<i64>>)> {
    let shape = shape_of(tensor, ir);
    require(shape.contains(&1))?;
    let mut groups: Vec<Vec<i64>> = Vec::new();
    let mut pending = Vec::new();
    for (axis, &size) in (0..).zip(shape) {
        pending.push(axis);
        if size != 1 {
            groups.push(std::mem::take(&mut pending));
        }
    }
    if let Some(last) = groups.last_mut() {
        last.extend(pending);
    }
    let kept: Vec<i64> = shape.iter().copied().filter(|&size| size != 1).collect();
    Some((reshaped(tensor.ty(ir), &kept), groups))
}

fn reduce_extraction(extract: ExtractSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let result = extract.result(rewriter);
    let (reduced_type, groups) = without_units(result, rewriter)?;
    let e = &mut Emitter::before(rewriter, extract);
    let (source, ty) = (extract.source(e), result.ty(e));
    let slice = SliceSpec::of(*extract, e);
    let reduced = e.sliced(ExtractSliceOperation::definition(), &[source], &slice, reduced_type);
    let expanded = emit::expand(e, reduced, &groups, ty);
    rewriter.replace(extract, &[expanded])
}

fn reduce_insertion(insert: Operation, rewriter: &mut Rewriter) -> Matched {
    let source = operand(insert, rewriter, "source");
    let (reduced_type, groups) = without_units(source, rewriter)?;
    let anchor =
        if insert.is::<InsertSliceOperation>(rewriter) { insert } else { insert.parent_operation(rewriter)? };
    let reduced = emit::collapse(&mut Emitter::before(rewriter, anchor), source, &groups, reduced_type);
    insert.set_operand(rewriter, 0, reduced);
    Some(())
}
