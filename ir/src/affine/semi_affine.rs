//! Simplification of expressions that multiply or divide by symbols.

use indexmap::IndexSet;

use super::AffineExpr::{self, Constant, Dimension, Symbol};
use super::AffineOperator::{self, Add, CeilDivide, FloorDivide, Modulo, Multiply};
use super::flatten::{Column, LinearForm};

/// Carries out each division and modulo by a symbol that is a factor of the dividend.
pub(super) fn cancel_symbols(expression: &AffineExpr) -> AffineExpr {
    let cancelled = expression.try_fold(|expression, operands| {
        let (Some((operator, ..)), Some((lhs, rhs))) = (expression.as_binary(), operands) else {
            return Some(expression.clone());
        };
        let quotient = match (operator, &rhs) {
            (Modulo | FloorDivide | CeilDivide, Symbol(symbol)) => exact_quotient(&lhs, *symbol, operator),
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

/// Where a term stands in a semi-affine sum: by the position of its first variable, then by what follows that.
fn rank(term: &AffineExpr) -> Option<(usize, u8, usize)> {
    match (term, term.as_binary()) {
        (Dimension(position), _) => Some((*position, 0, 0)),
        (Symbol(position), _) => Some((*position, 2, 0)),
        (_, Some((_, Dimension(position), Constant(_)))) => Some((*position, 0, 0)),
        (_, Some((_, Symbol(position), Constant(_)))) => Some((*position, 2, 0)),
        (_, Some((_, Dimension(first) | Symbol(first), Dimension(second) | Symbol(second)))) => {
            Some((*first, 1, *second))
        }
        _ => None,
    }
}

/// The sum that `form` stands for, with the terms over one variable next to each other.
pub(super) fn rebuild(form: &LinearForm, locals: &IndexSet<AffineExpr>) -> AffineExpr {
    let mut terms: Vec<_> = form.iter().map(|(&column, &times)| (column, column.term(locals), times)).collect();
    terms.sort_by_key(|(column, term, _)| (*column == Column::One, rank(term).is_none(), rank(term)));
    terms.into_iter().fold(Constant(0), |sum, (_, term, times)| sum + term * times)
}
