//! Bringing transfers to their simplest form.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool};
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{AffineMap, AffineMapAttribute, Arena, InsertionPoint, MemRefType, Operation, VectorType};
use marlstone_lowering::Emitter;
use marlstone_support::editing::{inverted, permuted, set_values};
use marlstone_vector::{self as vector, MaskOperation, Transfer, TransferReadOperation, TransferWriteOperation};

use super::{broadcast, is_masked, transpose, vector_type};
use crate::structured::build;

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
    patterns.add(read_in_order).add(write_in_order);
}

/// The dimensions of a transfer's vector: first those that are stretched, and then the rest in the order of memory.
/// Gives the number of the former too. The rest must be the last dimensions of memory.
fn memory_order(operation: Operation, ir: &Arena) -> Option<(Vec<i64>, usize)> {
    let transfer = Transfer::of(operation, ir)
        .filter(|it| !it.permutation_map.is_minor_identity() && !is_masked(operation, ir))?;
    transfer
        .vector
        .ty(ir)
        .cast::<VectorType>()
        .filter(|ty| !ty.is_scalable() && ty.element_type() == build::element(transfer.base, ir))?;
    let axes: Vec<Option<usize>> =
        transfer.permutation_map.results().iter().map(|index| index.as_dimension()).collect();
    let mut order: Vec<i64> = (0..axes.len() as i64).collect();
    order.sort_by_key(|&position| axes[position as usize]);
    let stretched = axes.iter().filter(|axis| axis.is_none()).count();
    let first = transfer.indices.len().checked_sub(axes.len() - stretched)?;
    (axes.iter().flatten().all(|&axis| axis >= first) && (stretched < axes.len() || transfer.mask.is_none()))
        .then_some((order, stretched))
}

fn make_minor_identity(operation: Operation, order: &[i64], ir: &mut Arena) -> Matched {
    let transfer = Transfer::of(operation, ir)?;
    let map = AffineMapAttribute::new(ir.context(), AffineMap::minor_identity(transfer.indices.len(), order.len()));
    let in_bounds =
        ArrayOf::<Bool>::encode(ir.context(), order.iter().map(|&at| transfer.in_bounds[at as usize]).collect());
    operation.set_attribute(ir, "permutation_map", map);
    operation.set_attribute(ir, "in_bounds", in_bounds);
    Some(())
}

fn read_in_order(read: TransferReadOperation, rewriter: &mut Rewriter) -> Matched {
    let (order, stretched) = memory_order(*read, rewriter)?;
    let value = build::result(*read, rewriter);
    let (shape, element) = (permuted(build::shape(value, rewriter), &order), build::element(value, rewriter));
    let uses: Vec<_> = value.uses(rewriter).collect();
    make_minor_identity(*read, &order[stretched..], rewriter)?;
    value.set_type(rewriter, vector_type(&shape[stretched..], element));
    let e = &mut build::after(rewriter, *read);
    let whole = broadcast(e, value, vector_type(&shape, element));
    let arranged = transpose(e, whole, &inverted(&order));
    uses.into_iter().for_each(|used| used.operation.set_operand(e, used.index, arranged));
    Some(())
}

fn write_in_order(write: TransferWriteOperation, rewriter: &mut Rewriter) -> Matched {
    let (order, _) = memory_order(*write, rewriter)?;
    let value = write.operands(rewriter)[0];
    let arranged = transpose(&mut Emitter::before(rewriter, write), value, &order);
    write.set_operand(rewriter, 0, arranged);
    make_minor_identity(*write, &order, rewriter)
}

/// Turns transfers of up to `max_rank` dimensions, which stay inside a memref with dense rows, into loads and stores.
pub fn add_transfer_lowering_patterns(patterns: &mut PatternSet, max_rank: usize) {
    patterns.add_for_any(move |operation, rewriter| {
        let transfer = Transfer::of(operation, rewriter).filter(|_| !is_masked(operation, rewriter))?;
        let (ty, memory) = (transfer.vector.ty(rewriter), transfer.base.ty(rewriter).cast::<MemRefType>()?);
        let rank = ty.shape()?.len();
        require(
            rank <= max_rank && transfer.permutation_map.is_minor_identity() && !transfer.in_bounds.contains(&false),
        )?;
        require(memory.strides_and_offset()?.0.last().is_none_or(|&stride| stride == 1))?;
        require(
            (memory.element_type() == ty.element_type_or_self() || memory.element_type() == ty)
                && (transfer.mask.is_none() || rank == 1),
        )?;
        let (value, base, at, mask) = (transfer.vector, transfer.base, transfer.indices.to_vec(), transfer.mask);
        let e = &mut Emitter::before(rewriter, operation);
        let new = match (operation.cast::<TransferReadOperation>(e), mask) {
            (Some(_), None) => build::create(e, vector::LoadOperation::definition(), &[&[base], &at], &[ty], &[]),
            (None, None) => build::create(e, vector::StoreOperation::definition(), &[&[value], &[base], &at], &[], &[]),
            (None, Some(mask)) => build::create(
                e,
                vector::MaskedStoreOperation::definition(),
                &[&[base], &at, &[mask], &[value]],
                &[],
                &[],
            ),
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
    });
}
