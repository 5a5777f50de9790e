//! Operations that read or write at places that a tensor gives. An index out of range fails the call.

use burn_tensor::IndexingUpdateOp;
use marlstone::{
    ir::{AffineExpr, Result, bail, ensure},
    lowering::build::{Access, Element, Emitter, Scalar, Span, Tensor, axes},
};

use super::POSITION;
use super::{
    reduction::{Monoid, doublings},
    sorting::{count_while, sort_keys},
};

pub(crate) fn gather<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    axis: usize,
    indices: Tensor<'c>,
) -> Result<Tensor<'c>> {
    expect_beside(x, axis, indices, "indices")?;
    pick(e, x, axis, indices)
}

/// [`gather`] with indices that are broadcast in the other dimensions.
fn pick<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, axis: usize, indices: Tensor<'c>) -> Result<Tensor<'c>> {
    let shape = x.resized(axis, indices.shape[axis]);
    e.compute(&shape, &[indices.stretched(&shape)], |body, index| body.load_along(x, axis, index[0]))
}

/// Checks that `other` has the shape of `x`, but for one dimension.
fn expect_beside(x: Tensor, axis: usize, other: Tensor, role: &str) -> Result<()> {
    x.size(axis)?;
    other.expect_rank(x.rank(), role)?;
    other.expect_shape(&x.resized(axis, other.shape[axis]), role)
}

/// A list of indices as a tensor of the rank of `x` that lies along one dimension.
fn lay_along<'c>(e: &mut Emitter<'_, 'c>, x: Tensor, axis: usize, indices: Tensor<'c>) -> Result<Tensor<'c>> {
    let ([count], _) = (indices.sizes("indices")?, x.size(axis)?);
    e.reshape(indices, &(0..x.rank()).map(|other| if other == axis { count } else { 1 }).collect::<Vec<_>>())
}

pub(crate) fn select<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    axis: usize,
    indices: Tensor<'c>,
) -> Result<Tensor<'c>> {
    let indices = lay_along(e, x, axis, indices)?;
    pick(e, x, axis, indices)
}

pub(crate) fn embed<'c>(e: &mut Emitter<'_, 'c>, table: Tensor<'c>, indices: Tensor<'c>) -> Result<Tensor<'c>> {
    let ([_, width], [batch, length]) = (table.sizes("weights")?, indices.sizes("indices")?);
    e.compute(&[batch, length, width], &[(indices, axes(0..2))], |body, row| {
        body.load(table, &[row[0], body.counter(2)])
    })
}

/// The last dimension of `indices` holds coordinates. This gives the shape of the rest, and an access to each coordinate.
fn coordinates<'c>(x: Tensor, indices: Tensor<'c>) -> Result<(&'c [i64], Vec<Access<'c>>)> {
    let Some((&count, batch)) = indices.shape.split_last() else { bail!("the indices must have a dimension") };
    ensure!(count <= x.rank() as i64, "{count} coordinates are too many for the shape {:?}", x.shape);
    let coordinate = |column| (indices, [axes(0..batch.len()), vec![AffineExpr::constant(column)]].concat());
    Ok((batch, (0..count).map(coordinate).collect()))
}

pub(crate) fn gather_nd<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, indices: Tensor<'c>) -> Result<Tensor<'c>> {
    let (batch, coordinates) = coordinates(x, indices)?;
    let shape = [batch, &x.shape[coordinates.len()..]].concat();
    e.compute(&shape, &coordinates, |body, leading| {
        let trailing = (batch.len()..shape.len()).map(|axis| body.counter(axis));
        body.load(x, &leading.iter().copied().chain(trailing).collect::<Vec<_>>())
    })
}

pub(crate) fn scatter<'c>(
    e: &mut Emitter<'_, 'c>,
    [x, indices, values]: [Tensor<'c>; 3],
    axis: usize,
    update: IndexingUpdateOp,
) -> Result<Tensor<'c>> {
    expect_beside(x, axis, indices, "indices")?;
    values.expect_shape(indices.shape, "values")?;
    let targets = checked(e, indices, x.shape[axis])?;
    update_at(e, [x, targets, values], axis, update)
}

pub(crate) fn select_assign<'c>(
    e: &mut Emitter<'_, 'c>,
    [x, indices, values]: [Tensor<'c>; 3],
    axis: usize,
    update: IndexingUpdateOp,
) -> Result<Tensor<'c>> {
    let indices = lay_along(e, x, axis, indices)?;
    values.expect_shape(&x.resized(axis, indices.shape[axis]), "values")?;
    let targets = checked(e, indices, x.shape[axis])?;
    update_at(e, [x, targets, values], axis, update)
}

pub(crate) fn scatter_nd<'c>(
    e: &mut Emitter<'_, 'c>,
    [x, indices, values]: [Tensor<'c>; 3],
    update: IndexingUpdateOp,
) -> Result<Tensor<'c>> {
    let (batch, coordinates) = coordinates(x, indices)?;
    let (indexed, trailing) = x.shape.split_at(coordinates.len());
    values.expect_shape(&[batch, trailing].concat(), "values")?;
    let [updates, rows, width] = [batch, indexed, trailing].map(|shape| shape.iter().product());
    let ranges = indexed.iter().map(|&size| e.positions(&[size], 0)).collect::<Result<Vec<_>>>()?;
    let targets = e.compute(batch, &coordinates, |body, coordinates| {
        let first = body.constant(POSITION, 0);
        coordinates
            .iter()
            .zip(&ranges)
            .fold(first, |row, (&index, &range)| row * range.count() + body.load(range, &[index]))
    })?;
    let matrices =
        [e.reshape(x, &[rows, width])?, e.reshape(targets, &[updates, 1])?, e.reshape(values, &[updates, width])?];
    let updated = update_at(e, matrices, 0, update)?;
    e.reshape(updated, x.shape)
}

/// Indices as positions. Looking them up in a list of all positions has the back end check them.
fn checked<'c>(e: &mut Emitter<'_, 'c>, indices: Tensor<'c>, size: i64) -> Result<Tensor<'c>> {
    let range = e.positions(&[size], 0)?;
    e.compute(indices.shape, &[indices.stretched(indices.shape)], |body, index| body.load(range, index))
}

/// Sorts the values by their targets, combines those with one target, and has each element of `x` search for its own.
/// So no two threads write to one place, and the result never depends on their timing.
fn update_at<'c>(
    e: &mut Emitter<'_, 'c>,
    [x, targets, values]: [Tensor<'c>; 3],
    axis: usize,
    update: IndexingUpdateOp,
) -> Result<Tensor<'c>> {
    let count = targets.shape[axis];
    if count == 0 {
        return Ok(x);
    }
    let [targets, order] = sort_keys(e, targets, axis, count)?;
    let values = e.widen(values)?;
    let mut totals = pick(e, values, axis, order)?;
    for distance in doublings(count).filter(|_| update != IndexingUpdateOp::Assign) {
        let [earlier, later] = [0, distance].map(|start| Span::new(start, count - distance));
        let mut part = |tensor: Tensor<'c>, span: Span| e.slice(tensor, &span.along(axis, tensor.shape));
        let operands = [part(targets, earlier)?, part(targets, later)?, part(totals, earlier)?, part(totals, later)?];
        let combined = e.map(operands, |[other, own, earlier, later]| {
            other.eq(own).select(combine(update, earlier, later), later)
        })?;
        totals = e.update(totals, &later.along(axis, totals.shape), combined)?;
    }
    let sources = e.compute(&targets.resized(axis, x.shape[axis]), &[], |body, _| {
        let own = body.counter(axis).to(POSITION);
        let target_at = |index| body.load_along(targets, axis, Scalar::clamp(index, 0, count - 1));
        let last = count_while(body.constant(Element::Index, count), count, |index| target_at(index).le(own)) - 1;
        target_at(last).ne(own).select(-1, last.to(POSITION))
    })?;
    e.compute(x.shape, &[x.stretched(x.shape), sources.stretched(x.shape)], |body, it| {
        let (old, source) = (it[0].to(totals.element), it[1]);
        let new = combine(update, old, body.load_along(totals, axis, source.max(0)));
        // A least or greatest value never replaces a NaN that was there.
        let is_kept = match update {
            IndexingUpdateOp::Min | IndexingUpdateOp::Max => source.lt(0) | old.is_nan(),
            _ => source.lt(0),
        };
        is_kept.select(old, new)
    })
}

fn combine<'s>(update: IndexingUpdateOp, old: Scalar<'s>, new: Scalar<'s>) -> Scalar<'s> {
    match update {
        IndexingUpdateOp::Assign => new,
        IndexingUpdateOp::Add => Monoid::Sum.combine(old, new),
        IndexingUpdateOp::Mul => Monoid::Product.combine(old, new),
        IndexingUpdateOp::Min => old.min_number(new),
        IndexingUpdateOp::Max => old.max_number(new),
    }
}
