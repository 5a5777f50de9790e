//! Taking dimensions of size 1 out of transfers, through subviews of their memrefs.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{AffineMap, AffineMapAttribute, Arena, MemRefType, Operation, StridedLayoutAttribute, Value};
use marlstone_lowering::Emitter;
use marlstone_memref::SubViewOperation;
use marlstone_vector::{ConstantMaskOperation, CreateMaskOperation, Transfer, TransferReadOperation};

use super::masks::constant_mask;
use super::shapes::{Dimension, dimensions, reshape, with_dimensions};
use super::{under_mask, with_mask};
use crate::build;
use crate::tensor::emit::whole_slice;

/// Drops every dimension of size 1 from a memref that a transfer takes from its start.
pub fn add_rank_reducing_patterns(patterns: &mut PatternSet) {
    patterns.add_for_any(|operation, rewriter| {
        let (transfer, memory) = plain_transfer(operation, rewriter)?;
        require(transfer.indices.iter().all(|index| index.is_zero(rewriter)))?;
        let kept: Vec<bool> = memory.shape().iter().map(|&size| size != 1).collect();
        let mut lanes = dimensions(transfer.vector.ty(rewriter));
        lanes.splice(..0, vec![Dimension::UNIT; kept.len() - lanes.len()]);
        require(lanes.iter().map(|&it| it != Dimension::UNIT).eq(kept.iter().copied()))?;
        let view = view_type(memory, &kept)?;
        transfer_through(operation, &kept, with_simplest_layout(view), rewriter)
    });
}

/// Drops the last dimensions of a transfer, where they have size 1 in both the vector and the memref.
pub fn add_trailing_unit_patterns(patterns: &mut PatternSet) {
    patterns.add_for_any(|operation, rewriter| {
        let (transfer, memory) = plain_transfer(operation, rewriter)?;
        let (lanes, (strides, _)) = (dimensions(transfer.vector.ty(rewriter)), memory.strides_and_offset()?);
        require(lanes.len() > 1 && transfer.mask.is_none())?;
        let can_go = |&back: &usize| {
            let (lane, axis) = (lanes.len() - back, memory.rank() - back);
            lanes[lane] == Dimension::UNIT
                && transfer.in_bounds[lane]
                && memory.shape()[axis] == 1
                && strides[axis] == 1
        };
        let count = (1..=lanes.len()).take_while(can_go).count();
        let kept: Vec<bool> = (0..memory.rank()).map(|axis| axis < memory.rank() - count).collect();
        transfer_through(operation, &kept, view_type(memory, &kept)?, rewriter)
    });
}

/// A transfer along the last dimensions of a memref of scalars.
fn plain_transfer<'a, 'c>(operation: Operation, ir: &'a Arena<'c>) -> Option<(Transfer<'a>, MemRefType<'c>)> {
    let transfer = Transfer::of(operation, ir).filter(|it| it.permutation_map.is_minor_identity())?;
    let memory = transfer.base.ty(ir).cast::<MemRefType>()?;
    (memory.element_type() == build::element(transfer.vector, ir)).then_some((transfer, memory))
}

/// The items at the places that are kept. There may be fewer items than places, and then they stand for the last ones.
fn retained<T: Copy>(items: &[T], kept: &[bool]) -> Vec<T> {
    let kept = &kept[kept.len() - items.len()..];
    items.iter().zip(kept).filter(|&(_, &is_kept)| is_kept).map(|(&item, _)| item).collect()
}

pub(in crate::structured) fn view_type<'c>(memory: MemRefType<'c>, kept: &[bool]) -> Option<MemRefType<'c>> {
    let (strides, offset) = memory.strides_and_offset().filter(|_| kept.contains(&false))?;
    let layout = StridedLayoutAttribute::new(memory.context(), offset, &retained(&strides, kept));
    let shape = retained(memory.shape(), kept);
    Some(MemRefType::new(&shape, memory.element_type(), Some(layout.into()), memory.memory_space()))
}

fn with_simplest_layout(view: MemRefType<'_>) -> MemRefType<'_> {
    let (dense, map) = (view.with_layout(None), view.layout_map());
    if map.is_identity() {
        view
    } else if view.element_count().is_some() && view.strides_and_offset() == dense.strides_and_offset() {
        dense
    } else {
        view.with_layout(Some(AffineMapAttribute::new(view.context(), map.simplify()).into()))
    }
}

fn narrow_mask(e: &mut Emitter, mask: Value, kept: &[bool]) -> Value {
    let ty = with_dimensions(mask.ty(e), &retained(&dimensions(mask.ty(e)), kept));
    if let Some(constant) = mask.defined_by::<ConstantMaskOperation>(e) {
        let lengths = retained(constant.mask_dim_sizes(e), kept);
        return constant_mask(e, &lengths, ty);
    }
    if let Some(created) = mask.defined_by::<CreateMaskOperation>(e) {
        let lengths = (*created).operands(e).to_vec();
        let dropped: Vec<bool> = kept.iter().map(|is_kept| !is_kept).collect();
        if retained(&lengths, &dropped).iter().all(|length| length.is_one(e)) {
            return e.yielding::<CreateMaskOperation>(&retained(&lengths, kept), ty);
        }
    }
    reshape(e, mask, ty)
}

/// Replaces a transfer by one on a view that has only the `kept` dimensions of the memref.
fn transfer_through<'c>(
    operation: Operation,
    kept: &[bool],
    view_type: MemRefType<'c>,
    rewriter: &mut Rewriter<'_, 'c>,
) -> Matched {
    let transfer = Transfer::of(operation, rewriter)?;
    let (value, base, mask) = (transfer.vector, transfer.base, transfer.mask);
    let (at, in_bounds) = (retained(transfer.indices, kept), retained(&transfer.in_bounds, kept));
    let (whole, lanes) = with_mask(operation, rewriter);
    let has_passthru = lanes.is_some() && whole.operands(rewriter).len() > 1;
    require(!has_passthru && (!in_bounds.is_empty() || mask.or(lanes).is_none()))?;
    let ty = value.ty(rewriter);
    let narrow_type = with_dimensions(ty, &retained(&dimensions(ty), kept));

    let e = &mut Emitter::before(rewriter, whole);
    let mask = mask.map(|mask| narrow_mask(e, mask, kept));
    let slice = whole_slice(e, base);
    let view = e.sliced(SubViewOperation::definition(), &[base], &slice, view_type.into());
    let map = AffineMapAttribute::new(e.context(), AffineMap::minor_identity(at.len(), in_bounds.len()));
    let attributes = [("permutation_map", map.into()), ("in_bounds", ArrayOf::<Bool>::encode(e.context(), in_bounds))];
    let definition = operation.definition(e);
    let Some(read) = operation.cast::<TransferReadOperation>(e) else {
        let narrow = reshape(e, value, narrow_type);
        let lanes = lanes.map(|lanes| narrow_mask(e, lanes, kept));
        let write = build::create(e, definition, &[&[narrow], &[view], &at, mask.as_slice()], &[], &attributes);
        under_mask(e, write, lanes);
        return rewriter.erase(whole);
    };
    let (padding, lanes) = (read.padding(e), lanes.map(|lanes| narrow_mask(e, lanes, kept)));
    let read = build::create(e, definition, &[&[view], &at, &[padding], mask.as_slice()], &[narrow_type], &attributes);
    let narrow = build::result(under_mask(e, read, lanes), e);
    let value = reshape(e, narrow, ty);
    rewriter.replace(whole, &[value])
}
