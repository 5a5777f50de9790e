//! Expanding operations on vectors of several dimensions into extractions and insertions.

use marlstone_arith::SelectOperation;
use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{Value, VectorType};
use marlstone_lowering::Emitter;
use marlstone_lowering::loops::Combiner;
use marlstone_support::editing::{indices_at, permuted};
use marlstone_vector::{
    BroadcastOperation, CombiningKind, FmaOperation, OuterProductOperation, ShapeCastOperation, TransposeOperation,
};

use super::contractions::multiply;
use super::shapes::{Dimension, dimensions, part_type};
use super::{
    broadcast, extract, extract_block, fixed, insert, insert_block, poison, reshape, shuffle, vector_type, with_mask,
    zeros,
};
use crate::build;
use crate::structured::threads::greatest_common_divisor;

/// Expands each outer product into a multiplication for each row.
pub fn add_outer_product_lowering_patterns(patterns: &mut PatternSet) {
    patterns.add(expand_outer_product);
}

/// Expands each broadcast of a vector into insertions of its rows.
pub fn add_broadcast_lowering_patterns(patterns: &mut PatternSet) {
    patterns.add(expand_broadcast);
}

/// Expands each transposition into moves of elements, or of the rows that it leaves whole. With `uses_shuffles`, one
/// that swaps the only two dimensions longer than 1 becomes a shuffle of the flat vector.
pub fn add_transposition_lowering_patterns(patterns: &mut PatternSet, uses_shuffles: bool) {
    patterns.add(move |operation: TransposeOperation, rewriter: &mut Rewriter| {
        let shuffled = uses_shuffles.then(|| shuffle_matrix(operation, rewriter)).flatten();
        shuffled.or_else(|| expand_transposition(operation, rewriter))
    });
}

fn shuffle_matrix(operation: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let source = operation.vector(rewriter);
    let from = fixed(source, rewriter)?;
    let order = operation.permutation(rewriter).iter().map(|&axis| axis as usize);
    let long: Vec<usize> = order.filter(|&axis| from.shape()[axis] > 1).collect();
    let [first, second] = long[..] else { return None };
    require(first > second)?;
    let (rows, columns) = (from.shape()[second], from.shape()[first]);
    let lanes: Vec<i64> = (0..columns).flat_map(|column| (0..rows).map(move |row| row * columns + column)).collect();
    let e = &mut Emitter::before(rewriter, operation);
    let ty = operation.result(e).ty(e);
    let flat = reshape(e, source, vector_type(&[rows * columns], from.element_type()));
    let shuffled = shuffle(e, [flat, flat], &lanes);
    let value = reshape(e, shuffled, ty);
    rewriter.replace(operation, &[value])
}

/// The product of two factors, combined with an accumulator in the lanes that are on.
pub(super) fn multiply_add(
    e: &mut Emitter,
    kind: CombiningKind,
    [lhs, rhs]: [Value; 2],
    sum: Option<Value>,
    lanes: Option<Value>,
) -> Value {
    let element = build::element(lhs, e);
    let updated = match sum {
        Some(sum) if kind == CombiningKind::Add && element.is_float() && sum.ty(e).is_vector() => {
            e.apply::<FmaOperation>(&[lhs, rhs, sum])
        }
        Some(sum) => {
            let product = multiply(e, lhs, rhs);
            Combiner::of_kind(kind, element).combine(e, product, sum)
        }
        None => multiply(e, lhs, rhs),
    };
    let ty = updated.ty(e);
    lanes.zip(sum).map_or(updated, |(lanes, sum)| e.yielding::<SelectOperation>(&[lanes, updated, sum], ty))
}

fn expand_outer_product(product: OuterProductOperation, rewriter: &mut Rewriter) -> Matched {
    let (lhs, rhs, sum) = (product.lhs(rewriter), product.rhs(rewriter), product.acc(rewriter));
    let (whole, lanes) = with_mask(*product, rewriter);
    let kind = product.kind(rewriter);
    let e = &mut Emitter::before(rewriter, whole);
    let (ty, row_type) = (build::result(*product, e).ty(e), rhs.ty(e));
    let value = if row_type.is_vector() {
        (0..fixed(lhs, e)?.shape()[0]).fold(zeros(e, ty), |result, row| {
            let factor = extract(e, lhs, &[row]);
            let factor = broadcast(e, factor, row_type);
            let sum = sum.map(|sum| extract(e, sum, &[row]));
            let lanes = lanes.map(|lanes| extract(e, lanes, &[row]));
            let part = multiply_add(e, kind, [factor, rhs], sum, lanes);
            insert(e, part, result, &[row])
        })
    } else {
        let factor = broadcast(e, rhs, ty);
        multiply_add(e, kind, [lhs, factor], sum, lanes)
    };
    rewriter.replace(whole, &[value])
}

fn expand_broadcast(operation: BroadcastOperation, rewriter: &mut Rewriter) -> Matched {
    let source = operation.source(rewriter);
    let from = source.ty(rewriter).cast::<VectorType>()?;
    let ty = build::result(*operation, rewriter).ty(rewriter).cast::<VectorType>().filter(|&ty| ty != from)?;
    let rows = dimensions(ty.into())[0];
    require(ty.rank() == 1 || !rows.is_scalable && ty.element_count()? <= super::MAX_PIECES)?;
    let e = &mut Emitter::before(rewriter, operation);
    let value = if from.rank() <= 1 && ty.rank() == 1 {
        let element = extract(e, source, &vec![0; from.rank()]);
        broadcast(e, element, ty.into())
    } else {
        let row_type = part_type(ty.into(), 1);
        let row = |e: &mut Emitter<'_, '_>, position: i64| {
            if from.rank() < ty.rank() { source } else { extract(e, source, &[position]) }
        };
        let is_repeated = from.rank() < ty.rank() || from.shape()[0] != ty.shape()[0];
        let (mut result, mut part) = (poison(e, ty.into()), source);
        for position in 0..ty.shape()[0] {
            if position == 0 || !is_repeated {
                part = row(e, position);
                part = broadcast(e, part, row_type);
            }
            result = insert(e, part, result, &[position]);
        }
        result
    };
    rewriter.replace(operation, &[value])
}

fn expand_transposition(operation: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, order) = (operation.operands(rewriter)[0], operation.permutation(rewriter));
    let moved = order.iter().enumerate().rposition(|(position, &axis)| axis != position as i64)? + 1;
    let ty = build::result(*operation, rewriter).ty(rewriter);
    // A matrix of one row or column has its elements in the same order afterwards.
    if order == [1, 0] && dimensions(ty).contains(&Dimension::UNIT) {
        let value = reshape(&mut Emitter::before(rewriter, operation), source, ty);
        return rewriter.replace(operation, &[value]);
    }
    let shape = &fixed(source, rewriter)?.shape()[..moved];
    let e = &mut Emitter::before(rewriter, operation);
    let value = (0..shape.iter().product::<i64>() as usize).fold(poison(e, ty), |result, position| {
        let at = indices_at(position, shape);
        let part = extract(e, source, &at);
        insert(e, part, result, &permuted(&at, &order[..moved]))
    });
    rewriter.replace(operation, &[value])
}

/// Expands each change of shape into moves of the rows that it leaves whole, or else of the longest runs of them that
/// neither shape breaks.
pub fn add_shape_cast_lowering_patterns(patterns: &mut PatternSet) {
    patterns.add(|operation: ShapeCastOperation, rewriter: &mut Rewriter| {
        let source = operation.source(rewriter);
        let (from, ty) = (fixed(source, rewriter)?.shape(), fixed(build::result(*operation, rewriter), rewriter)?);
        let shared = from.iter().rev().zip(ty.shape().iter().rev()).take_while(|(lhs, rhs)| lhs == rhs).count();
        let (from, to) = (&from[..from.len() - shared], &ty.shape()[..ty.rank() - shared]);
        let e = &mut Emitter::before(rewriter, operation);
        if let (Some(&old), Some(&new)) = (from.last(), to.last())
            && let run @ 2.. = greatest_common_divisor(old, new)
        {
            let value = move_runs(e, source, ty, [from, to], run);
            return rewriter.replace(operation, &[value]);
        }
        let value = (0..from.iter().product::<i64>() as usize).fold(poison(e, ty.into()), |result, position| {
            let part =
                if from.is_empty() && shared > 0 { source } else { extract(e, source, &indices_at(position, from)) };
            if to.is_empty() && shared > 0 { part } else { insert(e, part, result, &indices_at(position, to)) }
        });
        rewriter.replace(operation, &[value])
    });
}

/// `from` and `to` are the two shapes without the end that they share, and `run` divides the last size of each.
fn move_runs<'c>(
    e: &mut Emitter<'_, 'c>,
    source: Value,
    ty: VectorType<'c>,
    [from, to]: [&[i64]; 2],
    run: i64,
) -> Value {
    let row_type = part_type(ty.into(), to.len() - 1);
    let shared = &ty.shape()[to.len()..];
    let in_row = |first: i64| [vec![first], vec![0; shared.len()]].concat();
    let (mut result, blank) = (poison(e, ty.into()), poison(e, row_type));
    let (mut old_row, mut new_row) = (source, blank);
    for start in (0..from.iter().product::<i64>() as usize).step_by(run as usize) {
        let (mut old_position, mut new_position) = (indices_at(start, from), indices_at(start, to));
        let (old_offset, new_offset) = (old_position.remove(from.len() - 1), new_position.remove(to.len() - 1));
        if old_offset == 0 {
            old_row = extract(e, source, &old_position);
        }
        let part = extract_block(e, old_row, &in_row(old_offset), &[&[run], shared].concat());
        new_row = insert_block(e, part, new_row, &in_row(new_offset));
        if new_offset + run == to[to.len() - 1] {
            result = insert(e, new_row, result, &new_position);
            new_row = blank;
        }
    }
    result
}
