//! Reductions and running totals.

use marlstone::{
    ir::{Result, ensure},
    lowering::build::{Element, Emitter, Number, Scalar, Span, Tensor, axes},
};

/// An associative and commutative operation. On truths, the least is "all" and the greatest is "any".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Monoid {
    Sum,
    Product,
    Least,
    Greatest,
}

impl Monoid {
    pub(crate) fn neutral(self, element: Element) -> Number {
        match self {
            Self::Sum => 0.into(),
            Self::Product => 1.into(),
            Self::Least => element.extremes().1,
            Self::Greatest => element.extremes().0,
        }
    }

    pub(crate) fn combine<'s>(self, x: Scalar<'s>, y: Scalar<'s>) -> Scalar<'s> {
        match (self, x.element == Element::BOOL) {
            (Self::Sum | Self::Greatest, true) => x | y,
            (Self::Product | Self::Least, true) => x & y,
            (Self::Sum, _) => x + y,
            (Self::Product, _) => x * y,
            (Self::Least, _) => x.min(y),
            (Self::Greatest, _) => x.max(y),
        }
    }
}

/// The reduced dimensions stay, with size 1.
pub(crate) fn reduce<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    reduced: &[usize],
    monoid: Monoid,
) -> Result<Tensor<'c>> {
    let mut shape = x.shape.to_vec();
    for &axis in reduced {
        let has_neutral = matches!(monoid, Monoid::Sum | Monoid::Product) || x.element == Element::BOOL;
        ensure!(x.size(axis)? > 0 || has_neutral, "dimension {axis} is empty, so it has no least or greatest element");
        shape[axis] = 1;
    }
    let (reduced, kept): (Vec<usize>, Vec<usize>) = (0..x.rank()).partition(|axis| reduced.contains(axis));
    let order = [&kept[..], &reduced].concat();
    let indices = axes((0..x.rank()).filter_map(|axis| order.iter().position(|&it| it == axis)));
    let [kept, reduced] = [kept, reduced].map(|axes| axes.into_iter().map(|axis| x.shape[axis]).collect::<Vec<_>>());
    let x = e.widen(x)?;
    let initial = e.full(&kept, x.element, monoid.neutral(x.element))?;
    let totals = e.fold(initial, &reduced, &[(x, indices)], |_, total, it| monoid.combine(total, it[0]))?;
    e.reshape(totals, &shape)
}

/// Burn gives the result one dimension.
pub(crate) fn reduce_all<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, monoid: Monoid) -> Result<Tensor<'c>> {
    let total = reduce(e, x, &(0..x.rank()).collect::<Vec<_>>(), monoid)?;
    e.reshape(total, &[1])
}

pub(crate) fn mean_of_all<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>) -> Result<Tensor<'c>> {
    let mean = mean(e, x, &(0..x.rank()).collect::<Vec<_>>())?;
    e.reshape(mean, &[1])
}

/// That of integers is rounded towards zero.
pub(crate) fn mean<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, reduced: &[usize]) -> Result<Tensor<'c>> {
    let sums = reduce(e, x, reduced, Monoid::Sum)?;
    let count: i64 = reduced.iter().map(|&axis| x.shape[axis]).product();
    if count == 0 {
        ensure!(x.element.is_float(), "no integer is the mean of nothing");
        return e.full(sums.shape, sums.element, f64::NAN);
    }
    // The count may not fit the integers' own type.
    let wide = match sums.element {
        Element::Integer { bits, is_signed } => {
            Element::Integer { bits: bits.max(if count > Tensor::MOST_SIZE { 64 } else { 32 }), is_signed }
        }
        float => float,
    };
    e.map([sums], |[sum]| (sum.to(wide) / count).to(sum.element))
}

/// The least or greatest elements along a dimension, and their first positions. A NaN beats any number.
pub(crate) fn extremum<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    axis: usize,
    monoid: Monoid,
) -> Result<[Tensor<'c>; 2]> {
    let (best, positions) = (reduce(e, x, &[axis], monoid)?, e.positions(x.shape, axis)?);
    let hits =
        e.map([x, best, positions], |[x, best, position]| (x.ne(best) & x.eq(x)).select(Tensor::MOST_SIZE, position))?;
    Ok([best, reduce(e, hits, &[axis], Monoid::Least)?])
}

/// The distances at which a parallel scan combines elements: 1, 2, 4 and so on.
pub(super) fn doublings(length: i64) -> impl DoubleEndedIterator<Item = i64> {
    (0..32).map(|power| 1 << power).filter(move |&distance| distance < length)
}

/// Each element combined with all before it.
pub(crate) fn scan<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, axis: usize, monoid: Monoid) -> Result<Tensor<'c>> {
    let (length, mut totals) = (x.size(axis)?, e.widen(x)?);
    for distance in doublings(length) {
        let [earlier, later] = [0, distance].map(|start| Span::new(start, length - distance).along(axis, x.shape));
        let operands = [e.slice(totals, &earlier)?, e.slice(totals, &later)?];
        let combined = e.map(operands, |[earlier, later]| monoid.combine(earlier, later))?;
        totals = e.update(totals, &later, combined)?;
    }
    Ok(totals)
}
