//! The implicit QR iteration with Wilkinson's shift, on a real tridiagonal or bidiagonal matrix.
//!
//! The last value that is not yet found ends a block, which reaches up to the nearest negligible entry beside the
//! diagonal. A sweep disturbs the top of that block by a rotation, and chases the disturbance out at its bottom. The
//! last entry beside the diagonal then shrinks cubically.

use super::{
    entry::{binade, with_sign_of},
    kernel::Kernel,
    matrix::{I, Matrix, Vector},
};
use crate::build::Scalar;

/// For this many sweeps an entry is negligible only beside its neighbours, which keeps small values accurate. After them
/// it is enough to be so beside the whole matrix.
const CAREFUL_SWEEPS: i64 = 8;

/// A value takes two or three sweeps. After this many the iteration has failed.
const MOST_SWEEPS: i64 = 100;

/// A matrix whose norm is about 1.
#[derive(Clone, Copy)]
pub(super) struct Band<'s> {
    k: Kernel<'s>,
    pub diagonal: Vector<'s>,
    /// The entry to the right of each one on the diagonal. The last is 0.
    pub beside: Vector<'s>,
}

/// The rows `first..=last`. Entries up to `floor` count as zeros.
#[derive(Clone, Copy)]
struct Block<'s> {
    first: Scalar<'s>,
    last: Scalar<'s>,
    floor: Scalar<'s>,
}

#[derive(Clone, Copy)]
struct Rotation<'s> {
    cos: Scalar<'s>,
    sin: Scalar<'s>,
}

impl<'s> Rotation<'s> {
    /// The rotation that turns a point onto the first axis, and the point's distance.
    fn onto_axis(x: Scalar<'s>, y: Scalar<'s>) -> (Self, Scalar<'s>) {
        let scale = binade(x.abs().max(y.abs()));
        let x = x / scale;
        let y = y / scale;
        let length = (x * x + y * y).sqrt();
        let is_origin = length.eq(0);
        (Self { cos: is_origin.select(1, x / length), sin: is_origin.select(0, y / length) }, length * scale)
    }

    fn apply(self, x: Scalar<'s>, y: Scalar<'s>) -> [Scalar<'s>; 2] {
        [x * self.cos + y * self.sin, y * self.cos - x * self.sin]
    }

    fn apply_to_columns(self, k: Kernel<'s>, matrix: Option<Matrix<'s>>, columns: [Scalar<'s>; 2]) {
        if let Some(matrix) = matrix {
            k.nest([k.index(0)..matrix.rows], [], columns.map(|column| matrix.at(I, column)), |[], [x, y]| {
                [x * self.cos + y * self.sin, y * self.cos - x * self.sin]
            });
        }
    }
}

/// The eigenvalue of `[[a, b], [b, c]]` that is nearer to `c`.
fn wilkinson_shift<'s>(a: Scalar<'s>, b: Scalar<'s>, c: Scalar<'s>) -> Scalar<'s> {
    let half_gap = (a - c) * 0.5;
    let (_, radius) = Rotation::onto_axis(half_gap, b);
    b.eq(0).select(c, c - b * (b / (half_gap + with_sign_of(radius, half_gap))))
}

impl<'s> Band<'s> {
    pub fn new(k: Kernel<'s>, order: Scalar<'s>) -> Self {
        let beside = Vector::real(k, order);
        k.each_below(order, |i| beside.set(i, k.real(0.0)));
        Self { k, diagonal: Vector::real(k, order), beside }
    }

    /// Sweeps until only the diagonal is left, and gives whether that failed. A NaN counts as negligible.
    fn iterate(self, sweep: impl FnOnce(Block<'s>)) -> Scalar<'s> {
        let Self { k, diagonal, beside } = self;
        let order = diagonal.length();
        let epsilon = k.epsilon();
        let [has_failed] = k.fold(k.index(1)..order, [k.truth(false)], |round, [has_failed]| {
            let last = order - round;
            let sweeps = k.count_while(|sweeps| {
                let floor = sweeps.lt(CAREFUL_SWEEPS).select(epsilon * epsilon, k.real(epsilon));
                let length = k.count_while(|length| {
                    let above = (last - length - 1).max(0);
                    let neighbours = diagonal.re(above).abs() + diagonal.re(above + 1).abs();
                    length.lt(last) & beside.re(above).abs().gt(neighbours * (epsilon / 2.0) + floor)
                });
                let first = last - length;
                k.when(first.gt(0), || beside.set(first - 1, k.real(0.0)));
                let goes_on = length.gt(0) & sweeps.lt(MOST_SWEEPS);
                k.when(goes_on, || sweep(Block { first, last, floor }));
                goes_on
            });
            [has_failed | sweeps.eq(MOST_SWEEPS)]
        });
        has_failed
    }

    /// Reads the band as symmetric, and leaves its eigenvalues.
    pub fn diagonalize_symmetric(self, vectors: Option<Matrix<'s>>) -> Scalar<'s> {
        let Self { k, diagonal, beside } = self;
        self.iterate(|Block { first, last, .. }| {
            let shift = wilkinson_shift(diagonal.re(last - 1), beside.re(last - 1), diagonal.re(last));
            k.fold(first..last, [diagonal.re(first) - shift, beside.re(first)], |i, [kept, bulge]| {
                let next = i + 1;
                let (rotation, length) = Rotation::onto_axis(kept, bulge);
                let Rotation { cos, sin } = rotation;
                k.when(i.gt(first), || beside.set(i - 1, length));
                let change = (diagonal.re(next) - diagonal.re(i)) * sin + beside.re(i) * cos * 2.0;
                diagonal.set(i, diagonal.re(i) + change * sin);
                diagonal.set(next, diagonal.re(next) - change * sin);
                beside.set(i, change * cos - beside.re(i));
                let following = beside.re(next);
                beside.set(next, following * cos);
                rotation.apply_to_columns(k, vectors, [i, next]);
                [beside.re(i), following * sin]
            });
        })
    }

    /// Reads the band as upper bidiagonal, and leaves its singular values but for their signs.
    pub fn diagonalize_bidiagonal(self, vectors: Option<[Matrix<'s>; 2]>) -> Scalar<'s> {
        let k = self.k;
        let left = vectors.map(|[left, _]| left);
        let right = vectors.map(|[_, right]| right);
        self.iterate(|block| {
            // A sweep cannot pass a zero on the diagonal.
            let [zero_row] = k.fold(block.first..block.last, [block.last], |i, [found]| {
                [self.diagonal.re(i).abs().le(block.floor).select(i, found)]
            });
            k.when(zero_row.lt(block.last), || self.clear_row(zero_row, block.last, left));
            k.when(zero_row.eq(block.last), || self.sweep_bidiagonal(block, left, right));
        })
    }

    /// Rotates a row whose diagonal entry is negligible against the later ones, until it is all zeros.
    fn clear_row(self, row: Scalar<'s>, last: Scalar<'s>, left: Option<Matrix<'s>>) {
        let Self { k, diagonal, beside } = self;
        let bulge = beside.re(row);
        diagonal.set(row, k.real(0.0));
        beside.set(row, k.real(0.0));
        k.fold(row + 1..last + 1, [bulge], |i, [bulge]| {
            let (rotation, length) = Rotation::onto_axis(diagonal.re(i), bulge);
            let following = beside.re(i);
            diagonal.set(i, length);
            beside.set(i, following * rotation.cos);
            rotation.apply_to_columns(k, left, [i, row]);
            [-following * rotation.sin]
        });
    }

    /// The symmetric sweep on `Bᵀ B`, done on `B` by rotations from the right and the left in turn.
    fn sweep_bidiagonal(
        self,
        Block { first, last, .. }: Block<'s>,
        left: Option<Matrix<'s>>,
        right: Option<Matrix<'s>>,
    ) {
        let Self { k, diagonal, beside } = self;
        let square = |x: Scalar<'s>| x * x;
        let before = last - 1;
        let above = before.gt(first).select(beside.re((before - 1).max(0)), k.real(0.0));
        let shift = wilkinson_shift(
            square(diagonal.re(before)) + square(above),
            diagonal.re(before) * beside.re(before),
            square(diagonal.re(last)) + square(beside.re(before)),
        );
        let top = diagonal.re(first);
        k.fold(first..last, [square(top) - shift, top * beside.re(first)], |i, [kept, bulge]| {
            let next = i + 1;
            let (of_columns, length) = Rotation::onto_axis(kept, bulge);
            k.when(i.gt(first), || beside.set(i - 1, length));
            let [upper_left, upper_right] = of_columns.apply(diagonal.re(i), beside.re(i));
            let lower_left = diagonal.re(next) * of_columns.sin;
            let lower_right = diagonal.re(next) * of_columns.cos;
            of_columns.apply_to_columns(k, right, [i, next]);

            let (of_rows, length) = Rotation::onto_axis(upper_left, lower_left);
            let [upper_right, lower_right] = of_rows.apply(upper_right, lower_right);
            let following = beside.re(next);
            diagonal.set(i, length);
            beside.set(i, upper_right);
            diagonal.set(next, lower_right);
            beside.set(next, following * of_rows.cos);
            of_rows.apply_to_columns(k, left, [i, next]);
            [upper_right, following * of_rows.sin]
        });
    }

    /// Sorts the diagonal, and the columns of some matrices with it. Selection moves each column at most once.
    pub fn sort(self, precedes: fn(Scalar<'s>, Scalar<'s>) -> Scalar<'s>, vectors: &[Matrix<'s>]) {
        let Self { k, diagonal, .. } = self;
        k.each_below(diagonal.length(), |i| {
            let own = diagonal.re(i);
            let [best, value] = k.fold(i + 1..diagonal.length(), [i, own], |j, [best, value]| {
                let is_better = precedes(diagonal.re(j), value);
                [is_better.select(j, best), is_better.select(diagonal.re(j), value)]
            });
            k.when(best.ne(i), || {
                diagonal.set(i, value);
                diagonal.set(best, own);
                vectors.iter().for_each(|matrix| matrix.swap_columns(i, best));
            });
        });
    }
}
