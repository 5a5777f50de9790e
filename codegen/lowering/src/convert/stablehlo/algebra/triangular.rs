//! Cholesky and LU factors, and solving with them.

use marlstone_ir::Value;

use super::{
    kernel::Kernel,
    matrix::{I, J, Matrix, Order},
};
use crate::build::Scalar;

/// Factors the matrix that one triangle of `operand` stands for. Gives the factor in that triangle and the operand in
/// the other, and the order of the first leading minor that is not positive, or 0.
pub(super) fn cholesky(k: Kernel<'_>, operand: Value, is_lower: bool) -> (Matrix<'_>, Scalar<'_>) {
    let [n] = k.sizes(operand);
    let zero = k.index(0);
    // The lower factor of a matrix is the transpose of its transpose's upper one.
    let order = if is_lower { Order::ByColumns } else { Order::ByRows };
    let factor = Matrix::from_fn(k, [n, n], order, |i, j| k.read(operand, &[i, j]));
    let upper = if is_lower { factor.transposed() } else { factor };
    let [info] = k.fold(zero..n, [zero], |row, [info]| {
        let above = [upper.at(I, row), upper.at(I, J)];
        k.nest([zero..row, row..n], above, [upper.at(row, J)], |[x, y], [rest]| [rest - x.conj() * y]);
        let square = upper.get(row, row).re;
        let root = square.sqrt();
        upper.set(row, row, root);
        k.nest([row + 1..n], [], [upper.at(row, I)], |[], [x]| [x / root]);
        [(info.eq(0) & !square.gt(0)).select(row + 1, info)]
    });
    (factor, info)
}

/// Factors by partial pivoting. `info` is the first column, from 1, that has no pivot.
pub(super) fn lu(k: Kernel, operand: Value, [factors, pivots, info]: [Value; 3]) {
    let [m, n] = k.sizes(operand);
    let zero = k.index(0);
    let a = Matrix::from_fn(k, [m, n], Order::ByRows, |i, j| k.read(operand, &[i, j]));
    let [singular] = k.fold(zero..m.min(n), [zero], |step, [singular]| {
        let next = step + 1;
        let [best, size] = k.fold(next..m, [step, a.get(step, step).taxicab_norm()], |row, [best, size]| {
            let own = a.get(row, step).taxicab_norm();
            let is_better = own.gt(size);
            [is_better.select(row, best), is_better.select(own, size)]
        });
        k.write(pivots, &[step], best + 1);
        k.when(best.ne(step), || a.transposed().swap_columns(step, best));
        let pivot = a.get(step, step);
        k.when(size.ne(0), || k.each(next..m, |row| a.set(row, step, a.get(row, step) / pivot)));
        k.nest([next..m, next..n], [a.at(I, step), a.at(step, J)], [a.at(I, J)], |[l, u], [rest]| [rest - l * u]);
        [(singular.eq(0) & size.eq(0)).select(next, singular)]
    });
    k.write_all(factors, |i, j| a.get(i, j));
    k.write(info, &[], singular);
}

/// `op(a) x = b`, or `x op(a) = b`, for a triangular `a`.
#[derive(Clone, Copy)]
pub(super) struct System {
    pub is_on_left: bool,
    pub is_lower: bool,
    pub has_unit_diagonal: bool,
    pub is_transposed: bool,
    pub is_conjugated: bool,
}

impl System {
    /// Transposing the equation and numbering the unknowns backward turn every case into forward substitution.
    pub fn solve(self, k: Kernel, a: Value, b: Value, solution: Value) {
        let [rows, columns] = k.sizes(b);
        let [n, count] = if self.is_on_left { [rows, columns] } else { [columns, rows] };
        let zero = k.index(0);
        let is_flipped = self.is_transposed == self.is_on_left;
        let renumbered = |index| if self.is_lower == is_flipped { n - 1 - index } else { index };
        let lower = Matrix::from_fn(k, [n, n], Order::ByRows, |i, j| {
            let place = if is_flipped { [j, i] } else { [i, j] };
            k.read(a, &place.map(renumbered)).conj_if(self.is_conjugated)
        });
        let place_in_b = |i, j| if self.is_on_left { [renumbered(i), j] } else { [j, renumbered(i)] };
        let x = Matrix::from_fn(k, [n, count], Order::ByRows, |i, j| k.read(b, &place_in_b(i, j)));
        k.each_below(n, |row| {
            let known = [lower.at(row, I), x.at(I, J)];
            k.nest([zero..row, zero..count], known, [x.at(row, J)], |[l, x], [rest]| [rest - l * x]);
            if !self.has_unit_diagonal {
                let diagonal = lower.get(row, row);
                k.nest([zero..count], [], [x.at(row, I)], |[], [x]| [x / diagonal]);
            }
        });
        k.each_place([n, count], |i, j| k.write(solution, &place_in_b(i, j), x.get(i, j)));
    }
}
