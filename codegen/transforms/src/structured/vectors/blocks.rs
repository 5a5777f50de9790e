//! Cutting contractions, and the transfers and arithmetic around them, into blocks of the size of a matrix unit.
//!
//! Contractions and writes have a block size of their own. Reads and arithmetic take that of the slices that use them.

use hashbrown::HashMap;
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{Arena, Operation, Traits, Value};
use marlstone_lowering::{Emitter, lanes};
use marlstone_support::Mixed::Dynamic;
use marlstone_support::editing::{inverted, permuted, set_values};
use marlstone_vector::{ContractOperation, ExtractStridedSliceOperation, Transfer, TransferReadOperation};

use super::{extract_block, fixed, insert_block, is_masked, retyped, vector_type, zeros};
use crate::build;
use crate::indices;

/// Cuts for a unit that multiplies an `m`×`k` matrix by a `k`×`n` one. Sizes that do not divide a vector leave it whole.
pub fn add_matrix_unit_patterns(patterns: &mut PatternSet, [m, n, k]: [i64; 3]) {
    patterns.add(move |contraction: ContractOperation, rewriter: &mut Rewriter| {
        cut_contraction(contraction, [m, n, k], rewriter)
    });
    patterns.add_for_any(move |operation, rewriter| {
        require(!is_masked(operation, rewriter))?;
        cut_transfer(operation, [m, n], rewriter).or_else(|| cut_elementwise(operation, [m, n], rewriter))
    });
}

/// A block of some rank that ends in these sizes.
fn padded(last: &[i64], rank: usize) -> Option<Vec<i64>> {
    Some([&vec![1; rank.checked_sub(last.len())?], last].concat())
}

/// Where each block starts, if there are several and they fill the shape.
fn block_offsets(shape: &[i64], block: &[i64]) -> Option<Vec<Vec<i64>>> {
    require(shape != block && shape.iter().zip(block).all(|(size, &part)| part > 0 && size % part == 0))?;
    let counts: Vec<i64> = shape.iter().zip(block).map(|(size, part)| size / part).collect();
    require(counts.iter().product::<i64>() <= super::MAX_PIECES)?;
    Some(lanes::indices(&counts).map(|at| at.iter().zip(block).map(|(index, part)| index * part).collect()).collect())
}

/// The shape of the slices that are the only users of a vector, if it is the same for all.
fn wanted_block(value: Value, ir: &Arena) -> Option<Vec<i64>> {
    let shape = |user: Operation| Some(build::shape(user.cast::<ExtractStridedSliceOperation>(ir)?.result(ir), ir));
    let first = shape(value.users(ir).next()?)?;
    value.users(ir).all(|user| shape(user) == Some(first)).then(|| first.to_vec())
}

fn cut_contraction(contraction: ContractOperation, unit: [i64; 3], rewriter: &mut Rewriter) -> Matched {
    let operands: [Value; 3] = contraction.operands(rewriter).try_into().ok()?;
    let maps = contraction.indexing_maps(rewriter);
    let positions = |axes: Vec<usize>| axes.into_iter().map(|axis| axis as i64).collect();
    let axes: Vec<Vec<i64>> =
        maps.iter().map(|it| it.map().dimension_positions().map(positions)).collect::<Option<_>>()?;
    let block = padded(&unit, maps[0].map().dimension_count()).filter(|_| !is_masked(*contraction, rewriter))?;
    let mut shape = block.clone();
    for (&operand, axes) in operands.iter().zip(&axes) {
        axes.iter().zip(fixed(operand, rewriter)?.shape()).for_each(|(&axis, &size)| shape[axis as usize] = size);
    }
    // With the sums outermost and then the first factor's loops, each block of that factor serves a run of products.
    let mut order: Vec<i64> = (0..block.len() as i64).collect();
    order.sort_by_key(|axis| (axes[2].contains(axis), !axes[0].contains(axis)));
    let offsets = block_offsets(&permuted(&shape, &order), &permuted(&block, &order))?;

    let e = &mut Emitter::before(rewriter, contraction);
    let (mut sums, mut places) = (HashMap::new(), Vec::new());
    for offset in offsets.iter().map(|offset| permuted(offset, &inverted(&order))) {
        let part = |e: &mut Emitter, operand: usize| {
            extract_block(e, operands[operand], &permuted(&offset, &axes[operand]), &permuted(&block, &axes[operand]))
        };
        let (lhs, rhs, place) = (part(e, 0), part(e, 1), permuted(&offset, &axes[2]));
        let sum = sums.get(&place).copied().unwrap_or_else(|| part(e, 2));
        let ty = sum.ty(e);
        if sums.insert(place.clone(), build::result(retyped(e, *contraction, &[lhs, rhs, sum], &[ty]), e)).is_none() {
            places.push(place);
        }
    }
    let ty = operands[2].ty(e);
    let value = places.iter().fold(zeros(e, ty), |whole, place| insert_block(e, sums[place], whole, place));
    rewriter.replace(contraction, &[value])
}

fn cut_elementwise(operation: Operation, unit: [i64; 2], rewriter: &mut Rewriter) -> Matched {
    let &[result] = operation.results(rewriter) else { return None };
    let ty = fixed(result, rewriter).filter(|ty| ty.rank() >= 2 && operation.has(rewriter, Traits::Elementwise))?;
    let block = wanted_block(result, rewriter).or_else(|| padded(&unit, ty.rank()))?;
    let offsets = block_offsets(ty.shape(), &block)?;
    let e = &mut Emitter::before(rewriter, operation);
    let mut whole = zeros(e, ty.into());
    for offset in offsets {
        let mut operands = operation.operands(e).to_vec();
        for operand in &mut operands {
            if operand.ty(e).is_vector() {
                *operand = extract_block(e, *operand, &offset, &block);
            }
        }
        let part = build::result(retyped(e, operation, &operands, &[vector_type(&block, ty.element_type())]), e);
        whole = insert_block(e, part, whole, &offset);
    }
    rewriter.replace(operation, &[whole])
}

fn cut_transfer(operation: Operation, unit: [i64; 2], rewriter: &mut Rewriter) -> Matched {
    let transfer = Transfer::of(operation, rewriter).filter(|it| it.mask.is_none())?;
    let (value, mut base, start) = (transfer.vector, transfer.base, transfer.indices.to_vec());
    let axes: Vec<Option<usize>> = transfer.permutation_map.results().iter().map(|it| it.as_dimension()).collect();
    let ty = fixed(value, rewriter).filter(|ty| ty.element_type() == build::element(base, rewriter))?;
    let is_read = operation.is::<TransferReadOperation>(rewriter);
    let block = if is_read { wanted_block(value, rewriter) } else { padded(&unit, ty.rank()) }?;
    let offsets = block_offsets(ty.shape(), &block)?;
    let e = &mut Emitter::before(rewriter, operation);
    let mut whole = if is_read { zeros(e, ty.into()) } else { value };
    for offset in offsets {
        let part = (!is_read).then(|| extract_block(e, value, &offset, &block));
        let mut at = start.clone();
        for (&axis, &distance) in axes.iter().zip(&offset) {
            if let Some(axis) = axis {
                let index = indices::apply(e, indices::d(0) + distance, &[Dynamic(at[axis])], &[]);
                at[axis] = e.value(index);
            }
        }
        let copy = match part {
            Some(part) => build::copy_onto(e, operation, &[part, base]),
            None => retyped(e, operation, &[], &[vector_type(&block, ty.element_type())]),
        };
        set_values(copy, e, "indices", &at);
        match copy.results(e).first().copied() {
            Some(part) if is_read => whole = insert_block(e, part, whole, &offset),
            written => base = written.unwrap_or(base),
        }
    }
    let results = [if is_read { whole } else { base }];
    let count = operation.results(rewriter).len();
    rewriter.replace(operation, &results[..count])
}
