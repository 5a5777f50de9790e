//! Householder reflections `H = 1 - τ v vᴴ`, with LAPACK's signs, and the QR factors that are made of them.

use std::ops::Range;

use marlstone_ir::Value;

use super::{
    entry::{Entry, binade, with_sign_of},
    kernel::Kernel,
    matrix::{I, J, Matrix, Order, Vector},
};
use crate::build::Scalar;

/// A sequence of reflections. The vector of number `step` is 1 at `step + offset`, and counts as 0 before that.
#[derive(Clone, Copy)]
pub(super) struct Reflections<'s> {
    k: Kernel<'s>,
    vectors: Matrix<'s>,
    taus: Vector<'s>,
    offset: i64,
    /// Scratch space for `vᴴ A`.
    products: Vector<'s>,
}

impl<'s> Reflections<'s> {
    /// Room for `count` reflections of vectors of this length, each of which can reflect `width` vectors at once.
    pub fn new(k: Kernel<'s>, length: Scalar<'s>, count: Scalar<'s>, offset: i64, width: Scalar<'s>) -> Self {
        let vectors = Matrix::new(k, [length, count], Order::ByColumns);
        Self { k, vectors, taus: Vector::new(k, count), offset, products: Vector::new(k, width) }
    }

    /// Finds the reflection whose adjoint leaves only the first of some entries, and gives that one, which is real.
    pub fn eliminate(self, step: Scalar<'s>, entry_at: impl Fn(Scalar<'s>) -> Entry<'s>) -> Scalar<'s> {
        let k = self.k;
        let start = step + self.offset;
        let tail = start + 1..self.vectors.rows;
        let first = entry_at(start);
        let [rest] =
            k.fold(tail.clone(), [first.im_or_zero().abs()], |i, [so_far]| [so_far.max(entry_at(i).largest_part())]);
        let scale = binade(rest.max(first.re.abs()));
        let alpha = first / scale;
        let [squares] = k.fold(tail.clone(), [k.real(0.0)], |i, [sum]| [sum + (entry_at(i) / scale).squared_norm()]);
        let beta = -with_sign_of((squares + alpha.squared_norm()).sqrt(), alpha.re);

        let is_done = rest.eq(0);
        let zero = Entry::from(k.real(0.0));
        let gap = alpha - beta.into();
        let factor = Entry::select(is_done, zero, Entry::from(k.real(1.0)) / gap);
        k.each(tail, |i| self.vectors.set(i, step, entry_at(i) / scale * factor));
        self.vectors.set(start, step, k.real(1.0));
        self.taus.set(step, Entry::select(is_done, zero, -gap / beta));
        is_done.select(first.re, beta * scale)
    }

    /// `A = Hᴴ A`, in some columns.
    pub fn apply_adjoint(self, step: Scalar<'s>, a: Matrix<'s>, columns: Range<Scalar<'s>>) {
        self.reflect(step, self.taus.get(step).conj(), false, a, columns);
    }

    /// `A = A H`, in some rows.
    pub fn apply_on_right(self, step: Scalar<'s>, a: Matrix<'s>, rows: Range<Scalar<'s>>) {
        self.reflect(step, self.taus.get(step), true, a.transposed(), rows);
    }

    fn reflect(self, step: Scalar<'s>, tau: Entry<'s>, conjugates: bool, a: Matrix<'s>, columns: Range<Scalar<'s>>) {
        let k = self.k;
        let block = [step + self.offset..self.vectors.rows, columns.clone()];
        let v = self.vectors.at(I, step);
        let products = self.products;
        k.when(tau.largest_part().ne(0), || {
            k.each(columns.clone(), |j| products.set(j, k.real(0.0)));
            k.nest(
                block.clone(),
                [v, a.at(I, J)],
                [products.at(J)],
                |[v, a], [sum]| [sum + v.conj_if(!conjugates) * a],
            );
            k.each(columns, |j| products.set(j, products.get(j) * tau));
            k.nest(block, [v, products.at(J)], [a.at(I, J)], |[v, product], [a]| [a - v.conj_if(conjugates) * product]);
        });
    }

    /// The first columns of the product of all the reflections.
    pub fn product(self, columns: Scalar<'s>) -> Matrix<'s> {
        let k = self.k;
        let sizes = [self.vectors.rows, columns];
        let q = Matrix::from_fn(k, sizes, Order::ByColumns, |i, j| i.eq(j).select(1.0, k.real(0.0)).into());
        let count = self.taus.length();
        k.each_below(count, |done| {
            let step = count - 1 - done;
            self.reflect(step, self.taus.get(step), false, q, step + self.offset..columns);
        });
        q
    }
}

/// `geqrf`: R in the upper triangle of `factors`, and the vectors of Q's reflections below it.
pub(super) fn qr(k: Kernel, operand: Value, [factors, taus]: [Value; 2]) {
    let [m, n] = k.sizes(operand);
    let [count] = k.sizes(taus);
    let a = Matrix::from_fn(k, [m, n], Order::ByColumns, |i, j| k.read(operand, &[i, j]));
    let reflections = Reflections::new(k, m, count, 0, n);
    k.each_below(count, |step| {
        a.set(step, step, reflections.eliminate(step, |i| a.get(i, step)));
        reflections.apply_adjoint(step, a, step + 1..n);
        k.each(step + 1..m, |i| a.set(i, step, reflections.vectors.get(i, step)));
        k.write(taus, &[step], reflections.taus.get(step));
    });
    k.write_all(factors, |i, j| a.get(i, j));
}

/// `orgqr`: the columns of Q, from what [`qr`] gives.
pub(super) fn expand_q(k: Kernel, factors: Value, taus: Value, result: Value) {
    let [m, n] = k.sizes(factors);
    let [count] = k.sizes(taus);
    let reflections = Reflections::new(k, m, count, 0, n);
    k.each_below(count, |step| {
        reflections.taus.set(step, k.read(taus, &[step]));
        reflections.vectors.set(step, step, k.real(1.0));
        k.each(step + 1..m, |i| reflections.vectors.set(i, step, k.read(factors, &[i, step])));
    });
    let q = reflections.product(n);
    k.write_all(result, |i, j| q.get(i, j));
}
