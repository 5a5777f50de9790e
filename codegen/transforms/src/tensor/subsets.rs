//! Folds slices of tensors into the transfers and insertions next to them.

use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_ir::{AffineExpr, AffineMap, AffineMapAttribute};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::editing::{OFFSETS, SIZES, STRIDES, operand, set_values};
use marlstone_support::{Mixed, Slice, dropped_unit_dimensions, shape_of};
use marlstone_tensor::{ExtractSliceOperation, InsertSliceOperation, ParallelInsertSliceOperation};
use marlstone_vector::{MaskOperation, Transfer, TransferReadOperation, TransferWriteOperation};

use super::emit;
use crate::build::has_unit_strides;

/// Adds the patterns of `fold-tensor-subset-ops`.
pub fn add_subset_folding_patterns(patterns: &mut PatternSet) {
    add_subset_into_transfer_patterns(patterns);
    patterns.add_for(InsertSliceOperation::definition(), merge_insertions);
    patterns.add_for(ParallelInsertSliceOperation::definition(), merge_insertions);
}

/// Adds only the patterns that fold slices into vector transfers.
pub fn add_subset_into_transfer_patterns(patterns: &mut PatternSet) {
    patterns.add(read_from_whole).add(write_to_whole);
}

/// The dimensions that `part` leaves out. Where there is a choice, it keeps the later ones, along which vectors run.
fn dropped_by(operation: Operation, part: Value, ir: &Arena) -> Option<Vec<bool>> {
    let reversed = |sizes: &[i64]| sizes.iter().rev().copied().collect::<Vec<_>>();
    let sizes = reversed(Slice::of(operation, ir).sizes.statics);
    let mut dropped = dropped_unit_dimensions(&sizes, &reversed(shape_of(part, ir)))?;
    dropped.reverse();
    Some(dropped)
}

/// Makes a transfer on the slice that `slicing` names work on `whole`. It must stay in bounds, since the whole goes on
/// where the slice ends.
pub(crate) fn redirect_transfer(
    transfer: Operation,
    slicing: Operation,
    dropped: &[bool],
    whole: Value,
    ir: &mut Arena,
) -> Matched {
    let fields = Transfer::of(transfer, ir)?;
    require(fields.in_bounds.iter().all(|&is_inside| is_inside) && has_unit_strides(slicing, ir))?;
    let kept: Vec<AffineExpr> = (0..dropped.len()).filter(|&axis| !dropped[axis]).map(AffineExpr::dimension).collect();
    let along = fields.permutation_map.results().iter().map(|result| result.replace_variables(&kept, &[]));
    let map = AffineMapAttribute::new(ir.context(), AffineMap::new(dropped.len(), 0, along));
    let indices: Vec<Mixed> = fields.indices.iter().copied().map(Mixed::Dynamic).collect();
    // A mask holds one operation and nothing else.
    let anchor = transfer.parent_operation(ir).filter(|parent| parent.is::<MaskOperation>(ir)).unwrap_or(transfer);
    let e = &mut Emitter::before(ir, anchor);
    let slice = SliceSpec::of(slicing, e);
    let indices = emit::indices_in_whole(e, &slice, dropped, &indices);
    let indices = e.values(&indices);
    set_values(transfer, ir, "base", &[whole]);
    set_values(transfer, ir, "indices", &indices);
    transfer.set_attribute(ir, "permutation_map", map);
    Some(())
}

fn read_from_whole(read: TransferReadOperation, rewriter: &mut Rewriter) -> Matched {
    let slice = read.base(rewriter).defined_by::<ExtractSliceOperation>(rewriter)?;
    require(read.mask(rewriter).is_none())?;
    let dropped = dropped_by(*slice, slice.result(rewriter), rewriter)?;
    redirect_transfer(*read, *slice, &dropped, slice.source(rewriter), rewriter)
}

/// A write that fills all of a tensor that is then inserted can go straight to the destination.
fn write_to_whole(insert: InsertSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let part = insert.source(rewriter);
    let write = part.defined_by::<TransferWriteOperation>(rewriter)?;
    let vector = write.value_to_store(rewriter).ty(rewriter).cast::<marlstone_ir::VectorType>()?;
    require(write.mask(rewriter).is_none() && !vector.is_scalable() && vector.shape() == shape_of(part, rewriter))?;
    require(write.in_bounds(rewriter).iter().all(|&is_inside| is_inside) && has_unit_strides(*insert, rewriter))?;
    let dropped = dropped_by(*insert, part, rewriter)?;
    let destination = insert.dest(rewriter);
    let direct = rewriter.insert_clone(write, &mut Mapping::new());
    let ty = destination.ty(rewriter);
    direct.results(rewriter)[0].set_type(rewriter, ty);
    redirect_transfer(direct, *insert, &dropped, destination, rewriter)?;
    rewriter.replace_with(insert, direct)
}

/// An insertion that covers a tensor, which is then inserted itself, can go straight to the destination.
pub(super) fn merge_insertions(outer: Operation, rewriter: &mut Rewriter) -> Matched {
    let part = operand(outer, rewriter, "source");
    let inner = part.defined_by::<InsertSliceOperation>(rewriter)?;
    require(has_unit_strides(outer, rewriter) && has_unit_strides(*inner, rewriter))?;
    let dropped = dropped_by(outer, part, rewriter)?;
    let outer_slice = SliceSpec::of(outer, rewriter);
    let inner_slice = SliceSpec::of(*inner, rewriter);
    let kept_sizes = outer_slice.0[1].iter().zip(&dropped).filter(|(_, is_dropped)| !**is_dropped);
    require(kept_sizes.map(|(size, _)| size).eq(&inner_slice.0[1]))?;
    let anchor = if outer.is::<InsertSliceOperation>(rewriter) { outer } else { outer.parent_operation(rewriter)? };
    let slice = emit::nest_slices(&mut Emitter::before(rewriter, anchor), &outer_slice, &dropped, &inner_slice);
    let source = inner.source(rewriter);
    outer.set_operand(rewriter, 0, source);
    for (field, entries) in [OFFSETS, SIZES, STRIDES].into_iter().zip(&slice.0) {
        field.set(outer, rewriter, entries);
    }
    Some(())
}
