//! Applying an operation to the rows of its vectors, or to the slices of a scan, one at a time.

use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{Operation, Type, Value};
use marlstone_lowering::loops::Combiner;
use marlstone_lowering::{Emitter, lanes};
use marlstone_vector::{
    BitCastOperation, DeinterleaveOperation, FromElementsOperation, GatherOperation, InterleaveOperation,
    ScanOperation, ToElementsOperation,
};

use super::shapes::{dimensions, part_type, reshape};
use super::{
    MAX_PIECES, broadcast, extract, extract_block, fixed, insert, insert_block, is_masked, poison, retyped, shuffle,
    vector_type, zeros,
};
use crate::build;

/// Makes the vector that rows are inserted into.
type Background = for<'c> fn(&mut Emitter<'_, 'c>, Type<'c>) -> Value;

/// Unrolls bit casts to one dimension, or to the first scalable one.
pub fn add_bit_cast_lowering_patterns(patterns: &mut PatternSet) {
    patterns.add(|cast: BitCastOperation, rewriter: &mut Rewriter| unroll(*cast, usize::MAX, poison, rewriter));
}

/// Unrolls interleavings and their inverses to one dimension, or to the first scalable one.
pub fn add_interleave_lowering_patterns(patterns: &mut PatternSet) {
    for root in [InterleaveOperation::definition(), DeinterleaveOperation::definition()] {
        patterns.add_for(root, |operation, rewriter| unroll(operation, usize::MAX, zeros, rewriter));
    }
}

/// Unrolls gathers to one dimension, or to the first scalable one.
pub fn add_gather_lowering_patterns(patterns: &mut PatternSet) {
    patterns.add(|gather: GatherOperation, rewriter: &mut Rewriter| unroll(*gather, 1, poison, rewriter));
}

/// Unrolls up to `max_depth` leading dimensions, which all the vectors of an operation share.
fn unroll(operation: Operation, max_depth: usize, background: Background, rewriter: &mut Rewriter) -> Matched {
    let types: Vec<Type> = operation.result_types(rewriter).collect();
    let all = dimensions(types[0]);
    let leading = all.split_last()?.1.iter().take(max_depth);
    let shape: Vec<i64> = leading.take_while(|it| !it.is_scalable).map(|it| it.size).collect();
    let count = shape.iter().try_fold(1_i64, |count, &size| count.checked_mul(size))?;
    require(!shape.is_empty() && count <= MAX_PIECES && !is_masked(operation, rewriter))?;

    let e = &mut Emitter::before(rewriter, operation);
    let row_types: Vec<Type> = types.iter().map(|&ty| part_type(ty, shape.len())).collect();
    let mut results: Vec<Value> = types.iter().map(|&ty| background(e, ty)).collect();
    for position in lanes::indices(&shape) {
        let mut operands = operation.operands(e).to_vec();
        for operand in &mut operands {
            if operand.ty(e).is_vector() {
                *operand = extract(e, *operand, &position);
            }
        }
        let rows = retyped(e, operation, &operands, &row_types).results(e).to_vec();
        for (result, row) in results.iter_mut().zip(rows) {
            *result = insert(e, row, *result, &position);
        }
    }
    rewriter.replace(operation, &results)
}

/// Turns each interleaving of one fixed dimension into a shuffle.
pub fn add_interleave_to_shuffle_patterns(patterns: &mut PatternSet) {
    patterns.add(|operation: InterleaveOperation, rewriter: &mut Rewriter| {
        let (lhs, rhs) = (operation.lhs(rewriter), operation.rhs(rewriter));
        let &[length] = fixed(lhs, rewriter)?.shape() else { return None };
        let order: Vec<i64> = (0..length).flat_map(|lane| [lane, length + lane]).collect();
        let value = shuffle(&mut Emitter::before(rewriter, operation), [lhs, rhs], &order);
        rewriter.replace(operation, &[value])
    });
}

/// Builds each vector of several dimensions from its rows.
pub fn add_from_elements_unrolling_patterns(patterns: &mut PatternSet) {
    patterns.add(|operation: FromElementsOperation, rewriter: &mut Rewriter| {
        let ty = fixed(operation.dest(rewriter), rewriter).filter(|ty| ty.rank() > 1)?;
        let elements = operation.elements(rewriter).to_vec();
        let e = &mut Emitter::before(rewriter, operation);
        let mut result = poison(e, ty.into());
        for (position, row) in (0..).zip(elements.chunks(elements.len() / ty.shape()[0] as usize)) {
            let row = e.yielding::<FromElementsOperation>(row, part_type(ty.into(), 1));
            result = insert(e, row, result, &[position]);
        }
        rewriter.replace(operation, &[result])
    });
}

/// Takes each vector of several dimensions apart by its rows.
pub fn add_to_elements_unrolling_patterns(patterns: &mut PatternSet) {
    patterns.add(|operation: ToElementsOperation, rewriter: &mut Rewriter| {
        let source = operation.source(rewriter);
        let ty = fixed(source, rewriter).filter(|ty| ty.rank() > 1)?;
        let e = &mut Emitter::before(rewriter, operation);
        let rows: Vec<Value> = (0..ty.shape()[0]).map(|position| extract(e, source, &[position])).collect();
        let types = vec![ty.element_type(); operation.results(e).len() / rows.len()];
        let mut elements = Vec::new();
        for row in rows {
            let parts = build::create(e, ToElementsOperation::definition(), &[&[row]], &types, &[]);
            elements.extend_from_slice(parts.results(e));
        }
        rewriter.replace(operation, &elements)
    });
}

/// Expands each scan into one combination for each slice along its dimension.
pub fn add_scan_lowering_patterns(patterns: &mut PatternSet) {
    patterns.add(expand_scan);
}

fn expand_scan(scan: ScanOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, initial) = (scan.source(rewriter), scan.initial_value(rewriter));
    let ty = fixed(source, rewriter)?;
    let (axis, is_inclusive) = (scan.reduction_dim(rewriter) as usize, scan.inclusive(rewriter));
    let combiner = Combiner::of_kind(scan.kind(rewriter), ty.element_type());
    let mut sizes = ty.shape().to_vec();
    sizes[axis] = 1;
    let slice_type = vector_type(&sizes, ty.element_type());

    let e = &mut Emitter::before(rewriter, scan);
    let mut result = zeros(e, ty.into());
    let mut offsets = vec![0; ty.rank()];
    let (mut total, mut previous) = (initial, initial);
    for position in 0..ty.shape()[axis] {
        offsets[axis] = position;
        let slice = extract_block(e, source, &offsets, &sizes);
        total = match (position, is_inclusive) {
            (0, true) => slice,
            (0, false) if ty.rank() == 1 => broadcast(e, initial, slice_type),
            (0, false) => reshape(e, initial, slice_type),
            (_, true) => combiner.combine(e, total, slice),
            (_, false) => combiner.combine(e, total, previous),
        };
        previous = slice;
        result = insert_block(e, total, result, &offsets);
    }
    let last_type = initial.ty(e);
    let last = if ty.rank() == 1 {
        let element = extract(e, total, &[0]);
        broadcast(e, element, last_type)
    } else {
        reshape(e, total, last_type)
    };
    rewriter.replace(scan, &[result, last])
}
