//! Eigenvalues of Hermitian matrices, and singular values.
//!
//! Both scale the matrix so that its largest entry is near 1, and reflect it to a real [`Band`]. The shifted QR iteration
//! then rotates the band to a diagonal, and the vectors along with it.

use marlstone_ir::Value;

use super::{
    band::Band,
    entry::{Entry, binade},
    householder::Reflections,
    kernel::Kernel,
    matrix::{I, Matrix, Order},
};
use crate::build::Scalar;

/// A matrix divided by a power of two, and that power, which is infinite if an entry is not finite.
fn scaled<'s>(
    k: Kernel<'s>,
    sizes: [Scalar<'s>; 2],
    entry_at: impl Fn(Scalar<'s>, Scalar<'s>) -> Entry<'s>,
) -> (Matrix<'s>, Scalar<'s>) {
    let zero = k.index(0);
    let a = Matrix::from_fn(k, sizes, Order::ByColumns, entry_at);
    let [largest] = k.fold(zero..a.columns, [k.real(0.0)], |j, so_far| {
        k.fold(zero..a.rows, so_far, |i, [so_far]| [so_far.max(a.get(i, j).largest_part())])
    });
    let scale = binade(largest);
    k.each_place([a.columns, a.rows], |j, i| a.set(i, j, a.get(i, j) / scale));
    (a, scale)
}

/// Writes the values at their first scale. `info` is 1 if they did not converge, or if the matrix was not finite.
fn finish<'s>(k: Kernel<'s>, band: Band<'s>, scale: Scalar<'s>, has_failed: Scalar<'s>, [values, info]: [Value; 2]) {
    k.each_below(band.diagonal.length(), |i| k.write(values, &[i], band.diagonal.re(i) * scale));
    k.write(info, &[], (has_failed | scale.eq(f64::INFINITY)).select(1, k.index(0)));
}

/// `syevd`: ascending eigenvalues, and their vectors as columns. Without vectors the operand takes their place.
pub(super) fn eigh(k: Kernel, operand: Value, is_lower: bool, has_vectors: bool, [vectors, values, info]: [Value; 3]) {
    let [n] = k.sizes(operand);
    let (a, scale) = scaled(k, [n, n], |i, j| {
        let place = if is_lower { [i.max(j), i.min(j)] } else { [i.min(j), i.max(j)] };
        let stored = k.read(operand, &place);
        Entry::select(i.eq(j), stored.re.into(), Entry::select(place[0].eq(i), stored, stored.conj()))
    });
    let band = Band::new(k, n);
    let count = (n - 1).max(0);
    let reflections = Reflections::new(k, n, count, 1, n);
    k.each_below(count, |step| {
        band.beside.set(step, reflections.eliminate(step, |i| a.get(i, step)));
        reflections.apply_adjoint(step, a, step + 1..n);
        reflections.apply_on_right(step, a, step + 1..n);
    });
    k.each_below(n, |i| band.diagonal.set(i, a.get(i, i)));

    let q = has_vectors.then(|| reflections.product(n));
    let has_failed = band.diagonalize_symmetric(q);
    band.sort(Scalar::lt, q.as_slice());
    k.write_all(vectors, |i, j| q.map_or_else(|| k.read(operand, &[i, j]), |q| q.get(i, j)));
    finish(k, band, scale, has_failed, [values, info]);
}

/// Which singular vectors are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Vectors {
    None,
    /// One on each side for each singular value.
    Thin,
    /// A whole basis on each side.
    Full,
}

/// `gesdd`: `A = U Σ Vᴴ`, with descending singular values. A wide matrix is done by way of its adjoint.
pub(super) fn svd(k: Kernel, operand: Value, wanted: Vectors, [values, u, v_adjoint, info]: [Value; 4]) {
    let [rows, columns] = k.sizes(operand);
    let is_wide = rows.lt(columns);
    let m = rows.max(columns);
    let [n] = k.sizes(values);
    let (a, scale) = scaled(k, [m, n], |i, j| {
        let entry = k.read(operand, &[is_wide.select(j, i), is_wide.select(i, j)]);
        Entry::select(is_wide, entry.conj(), entry)
    });
    let band = Band::new(k, n);
    let on_left = Reflections::new(k, m, n, 0, m);
    let on_right = Reflections::new(k, n, (n - 1).max(0), 1, m);
    k.each_below(n, |step| {
        let next = step + 1;
        band.diagonal.set(step, on_left.eliminate(step, |i| a.get(i, step)));
        k.when(next.lt(n), || {
            on_left.apply_adjoint(step, a, next..n);
            band.beside.set(step, on_right.eliminate(step, |j| a.get(step, j).conj()));
            on_right.apply_on_right(step, a, next..m);
        });
    });

    let left_count = if wanted == Vectors::Full { m } else { n };
    let bases = (wanted != Vectors::None).then(|| [on_left.product(left_count), on_right.product(n)]);
    let has_failed = band.diagonalize_bidiagonal(bases);
    k.each_below(n, |j| {
        let value = band.diagonal.re(j);
        band.diagonal.set(j, value.abs());
        if let Some([_, right]) = bases {
            k.when(value.lt(0), || k.nest([k.index(0)..n], [], [right.at(I, j)], |[], [x]| [-x]));
        }
    });
    band.sort(Scalar::gt, bases.as_slice().as_flattened());
    finish(k, band, scale, has_failed, [values, info]);

    let Some([left, right]) = bases else { return };
    for (applies, left, right) in [(!is_wide, left, right), (is_wide, right, left)] {
        k.when(applies, || {
            k.write_all(u, |i, j| left.get(i, j));
            k.write_all(v_adjoint, |i, j| right.get(j, i).conj());
        });
    }
}
