//! Bringing transfers to their simplest form.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{AffineMap, AffineMapAttribute, Arena, InsertionPoint, MemRefType, Operation};
use marlstone_lowering::Emitter;
use marlstone_support::editing::{inverted, is_identity, permuted, set_values};
use marlstone_vector::{self as vector, MaskOperation, Transfer, TransferReadOperation, TransferWriteOperation};

use super::shapes::{Dimension, dimensions, reshape, with_dimensions};
use super::{broadcast, is_masked, transpose};
use crate::build;

/// Moves the mask of a `vector.mask` into the transfer that it holds.
pub fn add_masked_transfer_patterns(patterns: &mut PatternSet) {
    patterns.add(|mask: MaskOperation, rewriter: &mut Rewriter| {
        let held = build::body(*mask, rewriter).first_operation(rewriter)?;
        require(Transfer::of(held, rewriter)?.mask.is_none() && mask.passthru(rewriter).is_none())?;
        let lanes = mask.mask(rewriter);
        held.move_to(rewriter, InsertionPoint::Before(*mask));
        set_values(held, rewriter, "mask", &[lanes]);
        rewriter.replace_with(mask, held)
    });
}

/// Turns the permutation map of a transfer into a transposition and a broadcast beside it.
pub fn add_permutation_patterns(patterns: &mut PatternSet) {
    patterns.add(read_in_order).add(write_in_order).add(write_inner_dimensions);
}

/// A transfer whose map can be changed, and the dimension of memory that each of its vector's runs along, if any.
fn axes_of<'a>(operation: Operation, ir: &'a Arena) -> Option<(Transfer<'a>, Vec<Option<usize>>)> {
    let transfer = Transfer::of(operation, ir).filter(|_| !is_masked(operation, ir))?;
    require(build::element(transfer.vector, ir) == build::element(transfer.base, ir))?;
    let axes = transfer.permutation_map.results().iter().map(|index| index.as_dimension()).collect();
    Some((transfer, axes))
}

/// The order of a vector's dimensions in which each is stretched or else runs along the dimension of memory at the same
/// distance from the end.
fn memory_order(axes: &[Option<usize>], rank: usize) -> Option<Vec<i64>> {
    let mut order = vec![None; axes.len()];
    for (position, axis) in axes.iter().enumerate() {
        if let Some(axis) = axis {
            order[(axis + axes.len()).checked_sub(rank)?] = Some(position);
        }
    }
    let mut stretched = (0..axes.len()).filter(|&position| axes[position].is_none());
    order.into_iter().map(|position| Some(position.or_else(|| stretched.next())? as i64)).collect()
}

/// Keeps some of a transfer's dimensions, in a new order.
fn select_dimensions(operation: Operation, order: &[i64], ir: &mut Arena) -> Matched {
    let transfer = Transfer::of(operation, ir)?;
    let (map, in_bounds) = (transfer.permutation_map, permuted(&transfer.in_bounds, order));
    let map = map.with_results(order.iter().map(|&position| map.results()[position as usize].clone()));
    set_map(operation, map, in_bounds, ir);
    Some(())
}

fn set_map(transfer: Operation, map: AffineMap, in_bounds: Vec<bool>, ir: &mut Arena) {
    let (map, in_bounds) =
        (AffineMapAttribute::new(ir.context(), map), ArrayOf::<Bool>::encode(ir.context(), in_bounds));
    transfer.set_attribute(ir, "permutation_map", map);
    transfer.set_attribute(ir, "in_bounds", in_bounds);
}

fn read_in_order(read: TransferReadOperation, rewriter: &mut Rewriter) -> Matched {
    let (transfer, axes) = axes_of(*read, rewriter)?;
    let order = memory_order(&axes, transfer.indices.len())?;
    let stretched = permuted(&axes, &order).iter().take_while(|axis| axis.is_none()).count();
    require((stretched > 0 || !is_identity(&order)) && (stretched < axes.len() || transfer.mask.is_none()))?;
    let (value, ty) = (transfer.vector, transfer.vector.ty(rewriter));
    let shape = permuted(&dimensions(ty), &order);
    let uses: Vec<_> = value.uses(rewriter).collect();
    select_dimensions(*read, &order[stretched..], rewriter)?;
    value.set_type(rewriter, with_dimensions(ty, &shape[stretched..]));
    let e = &mut build::after(rewriter, *read);
    let whole = broadcast(e, value, with_dimensions(ty, &shape));
    let arranged = transpose(e, whole, &inverted(&order));
    uses.into_iter().for_each(|used| used.operation.set_operand(e, used.index, arranged));
    Some(())
}

fn write_in_order(write: TransferWriteOperation, rewriter: &mut Rewriter) -> Matched {
    let (transfer, axes) = axes_of(*write, rewriter)?;
    let (value, order) = (transfer.vector, memory_order(&axes, transfer.indices.len()).filter(|it| !is_identity(it))?);
    let arranged = transpose(&mut Emitter::before(rewriter, write), value, &order);
    write.set_operand(rewriter, 0, arranged);
    select_dimensions(*write, &order, rewriter)
}

/// Gives the vector a dimension of size 1 for each dimension of memory that the write skips after its outermost one.
fn write_inner_dimensions(write: TransferWriteOperation, rewriter: &mut Rewriter) -> Matched {
    let (transfer, axes) = axes_of(*write, rewriter)?;
    let (value, mask, rank) = (transfer.vector, transfer.mask, transfer.indices.len());
    let skipped: Vec<usize> =
        (*axes.iter().flatten().min()?..rank).filter(|&axis| !axes.contains(&Some(axis))).collect();
    require(!skipped.is_empty())?;
    let in_bounds = [vec![true; skipped.len()], transfer.in_bounds].concat();
    let ty = value.ty(rewriter);
    let ty = with_dimensions(ty, &[vec![Dimension::UNIT; skipped.len()], dimensions(ty)].concat());
    let e = &mut Emitter::before(rewriter, write);
    let wider = broadcast(e, value, ty);
    write.set_operand(e, 0, wider);
    set_map(*write, AffineMap::projection(rank, skipped.into_iter().chain(axes.into_iter().flatten())), in_bounds, e);
    if let Some(mask) = mask {
        let ty = Transfer::of(write, e)?.mask_type(e)?;
        let mask = reshape(e, mask, ty);
        set_values(*write, e, "mask", &[mask]);
    }
    Some(())
}

/// Turns transfers of up to `max_rank` dimensions, which stay inside a memref with dense rows, into loads and stores.
pub fn add_transfer_lowering_patterns(patterns: &mut PatternSet, max_rank: usize) {
    for root in [TransferReadOperation::definition(), TransferWriteOperation::definition()] {
        patterns.add_for(root, move |operation, rewriter| lower_transfer(operation, max_rank, rewriter));
    }
}

fn lower_transfer(operation: Operation, max_rank: usize, rewriter: &mut Rewriter) -> Matched {
    let transfer = Transfer::of(operation, rewriter).filter(|_| !is_masked(operation, rewriter))?;
    let (ty, memory) = (transfer.vector.ty(rewriter), transfer.base.ty(rewriter).cast::<MemRefType>()?);
    let rank = ty.shape()?.len();
    let axes: Vec<Option<usize>> = transfer.permutation_map.results().iter().map(|it| it.as_dimension()).collect();
    let is_in_order =
        axes.len() <= memory.rank() && memory_order(&axes, memory.rank()).is_some_and(|it| is_identity(&it));
    require(rank <= max_rank && is_in_order && !transfer.in_bounds.contains(&false))?;
    require(transfer.mask.is_none() || !axes.contains(&None))?;
    let mut loaded = dimensions(ty);
    for (dimension, _) in loaded.iter_mut().rev().zip(axes.iter().rev()).filter(|(_, axis)| axis.is_none()) {
        *dimension = Dimension::UNIT;
    }
    require(memory.strides_and_offset()?.0.last().is_none_or(|&stride| stride == 1))?;
    require(
        (memory.element_type() == ty.element_type_or_self() || memory.element_type() == ty)
            && (transfer.mask.is_none() || rank == 1),
    )?;
    let (value, base, at, mask) = (transfer.vector, transfer.base, transfer.indices.to_vec(), transfer.mask);
    let e = &mut Emitter::before(rewriter, operation);
    let new = match (operation.cast::<TransferReadOperation>(e), mask) {
        (Some(_), None) => {
            let types = [with_dimensions(ty, &loaded)];
            let load = build::create(e, vector::LoadOperation::definition(), &[&[base], &at], &types, &[]);
            broadcast(e, build::result(load, e), ty).defining_operation(e)?
        }
        (None, None) => build::create(e, vector::StoreOperation::definition(), &[&[value], &[base], &at], &[], &[]),
        (None, Some(mask)) => {
            build::create(e, vector::MaskedStoreOperation::definition(), &[&[base], &at, &[mask], &[value]], &[], &[])
        }
        (Some(read), Some(mask)) => {
            let padding = read.padding(e);
            let padding = broadcast(e, padding, ty);
            build::create(
                e,
                vector::MaskedLoadOperation::definition(),
                &[&[base], &at, &[mask], &[padding]],
                &[ty],
                &[],
            )
        }
    };
    rewriter.replace_with(operation, new)
}
