//! Simplification of expressions that multiply or divide by symbols.

use indexmap::IndexSet;

use super::AffineExpr::{self, Constant, Dimension, Symbol};
use super::AffineOperator::{self, Add, CeilDivide, FloorDivide, Modulo, Multiply};
use super::flatten::{Column, LinearForm};

/// Carries out each division and modulo by a symbol that is a factor of the dividend.
pub(super) fn cancel_symbols(expression: &AffineExpr) -> AffineExpr {
    let cancelled = expression.try_fold(|expression, operands| {
        let (Some((operator, original, _)), Some((lhs, rhs))) = (expression.as_binary(), operands) else {
            return Some(expression.clone());
        };
        let quotient = match (operator, &rhs) {
            (Modulo | FloorDivide | CeilDivide, Symbol(symbol)) => {
                exact_quotient(original, *symbol, operator).and_then(|_| exact_quotient(&lhs, *symbol, operator))
            }
            _ => None,
        };
        Some(match quotient {
            Some(_) if operator == Modulo => Constant(0),
            Some(quotient) => quotient,
            None => AffineExpr::binary(operator, lhs, rhs),
        })
    });
    cancelled.unwrap_or_else(|| expression.clone())
}

/// `dividend` over a symbol, if that symbol is a factor of it. A division by something else commutes with the outer
/// `division` only if it rounds the same way and no product lies between the two.
fn exact_quotient(dividend: &AffineExpr, symbol: usize, division: AffineOperator) -> Option<AffineExpr> {
    struct Quotient {
        value: AffineExpr,
        is_rounded: bool,
    }
    let exact = |value| Some(Quotient { value, is_rounded: false });
    let quotient = dividend.try_fold(|expression, operands: Option<(Option<Quotient>, Option<Quotient>)>| {
        Some(match (expression.as_binary(), operands) {
            (Some((operator @ (Add | Modulo), ..)), Some((Some(lhs), Some(rhs)))) => Some(Quotient {
                is_rounded: lhs.is_rounded || rhs.is_rounded,
                value: AffineExpr::binary(operator, lhs.value, rhs.value),
            }),
            (Some((Multiply, _, rhs)), Some((Some(lhs), _))) if !lhs.is_rounded => exact(lhs.value * rhs),
            (Some((Multiply, lhs, _)), Some((_, Some(rhs)))) if !rhs.is_rounded => exact(lhs * rhs.value),
            (Some((operator @ (FloorDivide | CeilDivide), _, rhs)), Some((Some(lhs), _))) if operator == division => {
                Some(Quotient { value: AffineExpr::binary(operator, lhs.value, rhs.clone()), is_rounded: true })
            }
            _ if *expression == Constant(0) => exact(Constant(0)),
            _ if *expression == Symbol(symbol) => exact(Constant(1)),
            _ => None,
        })
    });
    Some(quotient??.value)
}

/// Where a term stands in a semi-affine sum: by the position of its first variable, then by its form.
fn rank(column: Column, term: &AffineExpr) -> (usize, u8, usize) {
    match (column, term.as_binary()) {
        (Column::Dimension(position), _) => (position, 0, 0),
        (Column::Local(index), Some((_, Dimension(position), Constant(_)))) => (*position, 1, usize::MAX - index),
        (_, Some((_, Dimension(position), Dimension(other) | Symbol(other)))) => (*position, 2, *other),
        (Column::Symbol(position), _) => (position, 3, 0),
        (_, Some((_, Symbol(position), other))) if other.as_binary().is_none() => (*position, 4, 0),
        _ => (usize::MAX, 0, 0),
    }
}

/// The sum that `form` stands for, with the terms over one variable next to each other.
/// mlir-opt mistakes terms of equal rank, such as `d0 * s0` and `d0 floordiv s0`, for one another. Here both stay.
pub(super) fn rebuild(form: &LinearForm, locals: &IndexSet<AffineExpr>) -> AffineExpr {
    let mut terms: Vec<_> = form.iter().map(|(&column, &times)| (column, column.term(locals), times)).collect();
    terms.sort_by_key(|(column, term, _)| rank(*column, term));
    terms.into_iter().fold(Constant(0), |sum, (_, term, times)| sum + term * times)
}
