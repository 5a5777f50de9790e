//! Merging slices with each other, and with the operations that only add or drop dimensions of size 1.

use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::editing::statics;
use marlstone_support::{Mixed, dropped_dimensions, dropped_unit_dimensions, shape_of};
use marlstone_tensor::{
    CollapseShapeOperation, ExpandShapeOperation, ExtractSliceOperation, InsertSliceOperation,
    ParallelInsertSliceOperation,
};

use super::emit::apply_to_symbols;
use super::subsets::merge_insertions;
use crate::build;
use crate::indices::{has_size, s};

/// Merges an extraction from an extraction, and an insertion of an insertion that covers its destination.
pub fn add_slice_merging_patterns(patterns: &mut PatternSet) {
    patterns.add(merge_extractions);
    patterns.add_for(InsertSliceOperation::definition(), merge_insertions);
    patterns.add_for(ParallelInsertSliceOperation::definition(), merge_insertions);
}

/// Drops an insertion that only adds dimensions of size 1, where an extraction next to it drops them.
pub fn add_rank_expansion_patterns(patterns: &mut PatternSet) {
    patterns.add(extract_from_unexpanded).add(|insertion: InsertSliceOperation, rewriter: &mut Rewriter| {
        require(covers_destination(insertion, rewriter))?;
        extract_with_result_type(*insertion, rewriter)
    });
}

/// Folds the reshapes that only add or drop dimensions of size 1 into extractions and insertions.
pub fn add_reshape_folding_patterns(patterns: &mut PatternSet) {
    for root in [ExpandShapeOperation::definition(), CollapseShapeOperation::definition()] {
        patterns.add_for(root, |reshape, rewriter| {
            require(changes_only_units(reshape, rewriter))?;
            extract_with_result_type(reshape, rewriter)
        });
    }
    for root in [InsertSliceOperation::definition(), ParallelInsertSliceOperation::definition()] {
        patterns.add_for(root, |insertion, rewriter| {
            let reshape = insertion.operands(rewriter)[0].defining_operation(rewriter)?;
            require(changes_only_units(reshape, rewriter))?;
            let source = reshape.operands(rewriter)[0];
            require(can_give(&SliceSpec::of(insertion, rewriter), shape_of(source, rewriter)))?;
            insertion.set_operand(rewriter, 0, source);
            Some(())
        });
    }
}

fn changes_only_units(reshape: Operation, ir: &Arena) -> bool {
    let long = |value: Value| shape_of(value, ir).iter().filter(|&&size| size != 1);
    (reshape.is::<ExpandShapeOperation>(ir) || reshape.is::<CollapseShapeOperation>(ir))
        && long(reshape.operands(ir)[0]).eq(long(build::result(reshape, ir)))
}

/// Whether a slice has a shape, once it drops some dimensions of size 1.
fn can_give(slice: &SliceSpec, shape: &[i64]) -> bool {
    let sizes = statics(&slice.0[1]);
    let is_long = |size: &&i64| **size != 1;
    dropped_unit_dimensions(&sizes, shape).is_some() && sizes.iter().filter(is_long).eq(shape.iter().filter(is_long))
}

fn covers_destination(insertion: InsertSliceOperation, ir: &Arena) -> bool {
    build::leading_sizes(*insertion, ir)
        .is_some_and(|sizes| (0..sizes.len()).all(|axis| has_size(insertion.dest(ir), axis, sizes[axis], ir)))
}

fn replace_by_extraction(old: Operation, source: Value, slice: &SliceSpec, rewriter: &mut Rewriter) -> Matched {
    let ty = build::result(old, rewriter).ty(rewriter);
    require(can_give(slice, ty.shape()?))?;
    let value = Emitter::before(rewriter, old).sliced(ExtractSliceOperation::definition(), &[source], slice, ty);
    rewriter.replace(old, &[value])
}

/// Has the extraction that only this change of rank uses give the changed tensor itself.
fn extract_with_result_type(change: Operation, rewriter: &mut Rewriter) -> Matched {
    let part = change.operands(rewriter)[0];
    let extraction =
        part.defined_by::<ExtractSliceOperation>(rewriter).filter(|_| part.single_use(rewriter).is_some())?;
    replace_by_extraction(change, extraction.source(rewriter), &SliceSpec::of(*extraction, rewriter), rewriter)
}

fn extract_from_unexpanded(extraction: ExtractSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let expanded = extraction.source(rewriter);
    let insertion = expanded.defined_by::<InsertSliceOperation>(rewriter)?;
    require(expanded.single_use(rewriter).is_some() && covers_destination(insertion, rewriter))?;
    let added = dropped_dimensions(*insertion, rewriter)?;
    let slice = SliceSpec::of(*extraction, rewriter);
    require(slice.0[1].iter().zip(&added).all(|(&size, &is_added)| !is_added || size == Mixed::Static(1)))?;
    let others =
        |list: Vec<Mixed>| list.into_iter().zip(&added).filter(|(_, is_added)| !**is_added).map(|(it, _)| it).collect();
    replace_by_extraction(*extraction, insertion.source(rewriter), &SliceSpec(slice.0.map(others)), rewriter)
}

fn merge_extractions(inner: ExtractSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let outer = inner.source(rewriter).defined_by::<ExtractSliceOperation>(rewriter)?;
    let dropped = dropped_dimensions(*outer, rewriter)?;
    let SliceSpec([mut offsets, mut sizes, mut strides]) = SliceSpec::of(*outer, rewriter);
    let SliceSpec([inner_offsets, inner_sizes, inner_strides]) = SliceSpec::of(*inner, rewriter);
    let e = &mut Emitter::before(rewriter, inner);
    for (place, axis) in (0..dropped.len()).filter(|&axis| !dropped[axis]).enumerate() {
        offsets[axis] = apply_to_symbols(e, s(0) * s(1) + s(2), &[inner_offsets[place], strides[axis], offsets[axis]]);
        strides[axis] = apply_to_symbols(e, s(0) * s(1), &[inner_strides[place], strides[axis]]);
        sizes[axis] = inner_sizes[place];
    }
    replace_by_extraction(*inner, outer.source(rewriter), &SliceSpec([offsets, sizes, strides]), rewriter)
}
