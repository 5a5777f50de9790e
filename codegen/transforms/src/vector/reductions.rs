//! A reduction of any dimensions as one of a matrix, and that as operations on its rows.

use marlstone_ir::rewrite::require;
use marlstone_ir::{Arena, Operation, Value, VectorType};
use marlstone_lowering::{Emitter, lanes::shape_of, loops::Combiner};
use marlstone_vector::{self as vector, MultiReductionOperation};

use crate::structured::vectors::{extract, insert, reshape, transpose};

/// A matrix of more rows is not spelled out.
const MOST_ROWS: i64 = 1 << 16;

/// What lies along a row of the matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// One term of each result. The rows are combined lane by lane.
    InnerParallel,
    /// The terms of one result. Each row gets a `vector.reduction`.
    InnerReduction,
}

/// Rewrites one, with the `vector.mask` around it if there is one. It gives `None` if the vector is scalable or too large.
pub fn lower_multi_reduction(reduction: MultiReductionOperation, ir: &mut Arena, strategy: Strategy) -> Option<()> {
    let (source, start, kind) = (reduction.source(ir), reduction.acc(ir), reduction.kind(ir));
    let ty = source.ty(ir).cast::<VectorType>().filter(|ty| !ty.is_scalable())?;
    let wrapper = reduction.parent_operation(ir).and_then(|parent| parent.cast::<vector::MaskOperation>(ir));
    let (summed, kept): (Vec<i64>, Vec<i64>) =
        (0..ty.rank() as i64).partition(|it| reduction.reduction_dims(ir).contains(it));
    let count = |axes: &[i64]| axes.iter().try_fold(1_i64, |count, &axis| count.checked_mul(ty.shape()[axis as usize]));
    let (terms, results) = (count(&summed)?, count(&kept)?);
    // Only lane by lane can a mask keep a total as it is.
    let is_parallel = wrapper.is_some() || strategy == Strategy::InnerParallel && !kept.is_empty();
    let (order, shape) =
        if is_parallel { ([summed, kept], [terms, results]) } else { ([kept, summed], [results, terms]) };
    require(shape[0] <= MOST_ROWS)?;

    let replaced: Operation = wrapper.map_or(*reduction, |wrapper| *wrapper);
    let mask = wrapper.map(|wrapper| wrapper.mask(ir));
    let e = &mut Emitter::before(ir, replaced);
    let matrix = as_matrix(e, source, &order.concat(), &shape);
    let mask = mask.map(|mask| as_matrix(e, mask, &order.concat(), &shape));
    let starts = match start.ty(e).is_vector() {
        true => reshaped(e, start, &[results]),
        false => e.yielding::<vector::BroadcastOperation>(&[start], VectorType::new(&[1], ty.element_type())),
    };
    let mut totals = starts;
    for row in 0..shape[0] {
        let lanes = extract(e, matrix, &[row]);
        totals = if is_parallel {
            let combined = Combiner::of_kind(kind, ty.element_type()).combine(e, lanes, totals);
            let is_on = mask.map(|mask| extract(e, mask, &[row]));
            is_on.map_or(combined, |is_on| e.select(is_on, combined, totals))
        } else {
            let start = extract(e, starts, &[row]);
            let total =
                vector::ReductionOperation::builder(e.location).kind(kind).vector(lanes).acc(start).build(e).dest(e);
            insert(e, total, totals, &[row])
        };
    }
    let result =
        if start.ty(e).is_vector() { reshaped(e, totals, shape_of(start, e)) } else { extract(e, totals, &[0]) };
    replaced.replace_with(ir, &[result]);
    Some(())
}

fn reshaped(e: &mut Emitter, vector: Value, shape: &[i64]) -> Value {
    let ty = VectorType::new(shape, e.element_of(vector));
    reshape(e, vector, ty.into())
}

fn as_matrix(e: &mut Emitter, vector: Value, order: &[i64], shape: &[i64]) -> Value {
    let arranged = transpose(e, vector, order);
    reshaped(e, arranged, shape)
}
