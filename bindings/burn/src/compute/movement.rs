//! Operations that move elements to places that the graph fixes.

use burn_tensor::Slice;
use marlstone::{
    ir::{AffineExpr, Result, ensure},
    lowering::build::{Emitter, Number, Span, Tensor, axes},
};

/// Dimension `i` of the result is dimension `order[i]` of `x`.
pub(crate) fn permute<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, order: &[usize]) -> Result<Tensor<'c>> {
    let places: Vec<usize> = (0..x.rank()).filter_map(|axis| order.iter().position(|&it| it == axis)).collect();
    ensure!(
        places.len() == x.rank() && order.len() == x.rank(),
        "{order:?} is no permutation of {} dimensions",
        x.rank()
    );
    e.view(x, &order.iter().map(|&axis| x.shape[axis]).collect::<Vec<_>>(), axes(places))
}

pub(crate) fn swap<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, first: usize, second: usize) -> Result<Tensor<'c>> {
    x.size(first.max(second))?;
    let mut order: Vec<usize> = (0..x.rank()).collect();
    order.swap(first, second);
    permute(e, x, &order)
}

pub(crate) fn flip<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, flipped: &[usize]) -> Result<Tensor<'c>> {
    let mut indices = axes(0..x.rank());
    for &axis in flipped {
        let (last, counter) = (x.size(axis)? - 1, AffineExpr::dimension(axis));
        indices[axis] = if indices[axis] == counter { AffineExpr::constant(last) - counter } else { counter };
    }
    e.view(x, x.shape, indices)
}

/// New dimensions go in front.
pub(crate) fn expand<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, shape: &[i64]) -> Result<Tensor<'c>> {
    let fits = x.shape.iter().rev().zip(shape.iter().rev()).all(|(&size, &wanted)| size == wanted || size == 1);
    ensure!(fits && x.rank() <= shape.len(), "the shape {:?} does not broadcast to {shape:?}", x.shape);
    e.view(x, shape, x.stretched(shape).1)
}

pub(crate) fn repeat<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, axis: usize, times: i64) -> Result<Tensor<'c>> {
    let size = x.size(axis)?;
    if size == 1 {
        return expand(e, x, &x.resized(axis, times));
    }
    let shape = [&x.shape[..axis], &[times], &x.shape[axis..]].concat();
    let copies = e.view(x, &shape, axes((0..=x.rank()).filter(|&other| other != axis)))?;
    e.reshape(copies, &x.resized(axis, size * times))
}

/// Every whole window along a dimension. A window's elements make a new last dimension.
pub(crate) fn unfold<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    axis: usize,
    window: i64,
    step: i64,
) -> Result<Tensor<'c>> {
    ensure!(step > 0, "the step must not be 0");
    let count = (x.size(axis)? + step - window).max(0) / step;
    let mut indices = axes(0..x.rank());
    indices[axis] = AffineExpr::dimension(axis) * step + AffineExpr::dimension(x.rank());
    e.view(x, &[x.resized(axis, count), vec![window]].concat(), indices)
}

/// A span for each dimension, and the dimensions that are walked backwards, from the end of their range.
fn resolve(x: Tensor, slices: &[Slice]) -> Result<(Vec<Span>, Vec<usize>)> {
    ensure!(slices.len() <= x.rank(), "{} ranges are too many for the shape {:?}", slices.len(), x.shape);
    let (mut spans, mut flipped): (Vec<Span>, _) =
        (x.shape.iter().map(|&size| Span::new(0, size)).collect(), Vec::new());
    for (axis, slice) in slices.iter().enumerate() {
        ensure!(slice.step != 0, "the step of dimension {axis} must not be 0");
        let size = x.shape[axis] as usize;
        let (range, count) = (slice.to_range(size), slice.output_size(size) as i64);
        let step = if count > 1 { slice.step.unsigned_abs() as i64 } else { 1 };
        let start = if slice.step > 0 { range.start as i64 } else { range.end as i64 - 1 - (count - 1) * step };
        spans[axis] = Span { start, count, step };
        flipped.extend((slice.step < 0).then_some(axis));
    }
    Ok((spans, flipped))
}

pub(crate) fn slice<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, slices: &[Slice]) -> Result<Tensor<'c>> {
    let (spans, flipped) = resolve(x, slices)?;
    let part = e.slice(x, &spans)?;
    flip(e, part, &flipped)
}

pub(crate) fn assign_slice<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    slices: &[Slice],
    part: Tensor<'c>,
) -> Result<Tensor<'c>> {
    let (spans, flipped) = resolve(x, slices)?;
    part.expect_shape(&spans.iter().map(|span| span.count).collect::<Vec<_>>(), "value")?;
    let part = flip(e, part, &flipped)?;
    e.update(x, &spans, part)
}

/// What goes before and after a dimension.
pub(crate) type Margins = (i64, i64);

/// Pads the last dimensions, one for each of the margins.
pub(crate) fn pad<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    margins: &[Margins],
    filler: impl Into<Number>,
) -> Result<Tensor<'c>> {
    let margins = std::iter::repeat_n(&(0, 0), x.rank() - margins.len()).chain(margins);
    let (spans, shape): (Vec<Span>, Vec<i64>) = x
        .shape
        .iter()
        .zip(margins)
        .map(|(&size, &(before, after))| (Span::new(before, size), before + size + after))
        .unzip();
    let whole = e.full(&shape, x.element, filler)?;
    e.update(whole, &spans, x)
}

/// Pads with mirror images that leave out the edge itself.
pub(crate) fn pad_by_reflection<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, margins: &[Margins]) -> Result<Tensor<'c>> {
    pad_from_inside(e, x, margins, |e, x, axis, width, is_before| {
        let size = x.shape[axis];
        ensure!(width < size, "a dimension of size {size} cannot be padded with {width} reflected elements");
        let part = e.narrow(x, axis, if is_before { 1 } else { size - 1 - width }, width)?;
        flip(e, part, &[axis])
    })
}

pub(crate) fn pad_by_edge<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, margins: &[Margins]) -> Result<Tensor<'c>> {
    pad_from_inside(e, x, margins, |e, x, axis, width, is_before| {
        ensure!(x.shape[axis] > 0, "an empty dimension has no edge to pad with");
        let edge = e.narrow(x, axis, if is_before { 0 } else { x.shape[axis] - 1 }, 1)?;
        repeat(e, edge, axis, width)
    })
}

/// `margin` makes one from a dimension, a width, and whether it goes before.
fn pad_from_inside<'c>(
    e: &mut Emitter<'_, 'c>,
    mut x: Tensor<'c>,
    margins: &[Margins],
    margin: impl Fn(&mut Emitter<'_, 'c>, Tensor<'c>, usize, i64, bool) -> Result<Tensor<'c>>,
) -> Result<Tensor<'c>> {
    for (axis, &(before, after)) in margins.iter().enumerate().filter(|it| *it.1 != (0, 0)) {
        let parts = [margin(e, x, axis, before, true)?, x, margin(e, x, axis, after, false)?];
        x = e.concat(&parts, axis)?;
    }
    Ok(x)
}
