//! Simplification of a whole expression, by way of a sum of multiples of its terms.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::AffineExpr::{self, Constant, Dimension, Symbol};
use super::AffineOperator::{self, Add, CeilDivide, FloorDivide, Modulo, Multiply};
use super::arithmetic::{divides, greatest_common_divisor};
use super::semi_affine;

/// What a coefficient multiplies. The order is that of the terms in a simplified expression.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    Dimension(usize),
    Symbol(usize),
    /// A term that is not linear, by its index among the flattener's locals.
    Local(usize),
    One,
}

/// The coefficients that are not zero.
pub(super) type LinearForm = BTreeMap<Column, i64>;

impl AffineExpr {
    /// Collects like terms, cancels common factors, and orders the terms: dimensions, symbols, the rest, the constant.
    #[must_use]
    pub fn simplify(&self) -> Self {
        let expression = if self.is_pure_affine() { self.clone() } else { semi_affine::cancel_symbols(self) };
        let mut flattener = Flattener { locals: IndexSet::new(), room: self.size().saturating_mul(8).max(1 << 12) };
        let Some(form) = expression.try_fold(|node, operands| flattener.visit(node, operands)) else {
            return expression;
        };
        let sum = flattener.rebuild(&form);
        if sum.size() > flattener.room {
            return expression;
        }
        if expression.is_pure_affine() || sum == expression {
            sum
        } else {
            semi_affine::rebuild(&form, &flattener.locals)
        }
    }
}

fn single(column: Column, coefficient: i64) -> LinearForm {
    (coefficient != 0).then_some((column, coefficient)).into_iter().collect()
}

fn accumulate(form: &mut LinearForm, column: Column, coefficient: i64) {
    let total = form.entry(column).or_default();
    *total = total.wrapping_add(coefficient);
    if *total == 0 {
        form.remove(&column);
    }
}

/// Divides the form and `divisor` by their common factor, and returns what is left of `divisor`.
fn cancel(form: &mut LinearForm, divisor: i64) -> i64 {
    let common = form.values().fold(divisor, |common, &value| greatest_common_divisor(common, value));
    form.values_mut().for_each(|value| *value /= common);
    divisor / common
}

struct Flattener {
    locals: IndexSet<AffineExpr>,
    /// Each remainder repeats its dividend, so nested ones could grow without bound. No term may be larger than this.
    room: u32,
}

impl Flattener {
    fn visit(&mut self, expression: &AffineExpr, operands: Option<(LinearForm, LinearForm)>) -> Option<LinearForm> {
        match expression {
            Constant(value) => Some(single(Column::One, *value)),
            Dimension(position) => Some(single(Column::Dimension(*position), 1)),
            Symbol(position) => Some(single(Column::Symbol(*position), 1)),
            AffineExpr::Binary(node) => {
                let (lhs, rhs) = operands.filter(|_| self.locals.last().is_none_or(|it| it.size() <= self.room))?;
                match (node.operator(), node.rhs().as_constant()) {
                    (Add, _) => {
                        let (mut longer, shorter) = if lhs.len() < rhs.len() { (rhs, lhs) } else { (lhs, rhs) };
                        shorter.into_iter().for_each(|(column, value)| accumulate(&mut longer, column, value));
                        Some(longer)
                    }
                    (operator, Some(constant)) => self.by_constant(operator, lhs, constant),
                    (operator, None) => {
                        Some(self.opaque(AffineExpr::binary(operator, self.rebuild(&lhs), self.rebuild(&rhs))))
                    }
                }
            }
        }
    }

    fn by_constant(&mut self, operator: AffineOperator, mut form: LinearForm, constant: i64) -> Option<LinearForm> {
        match operator {
            Multiply => form.retain(|_, value| {
                *value = value.wrapping_mul(constant);
                *value != 0
            }),
            _ if constant <= 0 => return None,
            Modulo if form.values().all(|&value| divides(constant, value)) => form.clear(),
            // `x mod c` is `x - c * (x floordiv c)`.
            Modulo => {
                let mut dividend = form.clone();
                let divisor = cancel(&mut dividend, constant);
                let quotient = self.local(self.rebuild(&dividend).floor_div(divisor));
                accumulate(&mut form, quotient, -constant);
            }
            FloorDivide | CeilDivide | Add => {
                let divisor = cancel(&mut form, constant);
                if divisor != 1 {
                    form = single(self.local(AffineExpr::binary(operator, self.rebuild(&form), divisor.into())), 1);
                }
            }
        }
        Some(form)
    }

    fn local(&mut self, expression: AffineExpr) -> Column {
        Column::Local(self.locals.insert_full(expression).0)
    }

    /// The form of a product or quotient whose right side was not a constant before it was simplified.
    fn opaque(&mut self, expression: AffineExpr) -> LinearForm {
        single(self.local(expression), 1)
    }

    fn rebuild(&self, form: &LinearForm) -> AffineExpr {
        form.iter().fold(Constant(0), |sum, (&column, &coefficient)| sum + column.term(&self.locals) * coefficient)
    }
}

impl Column {
    pub(super) fn term(self, locals: &IndexSet<AffineExpr>) -> AffineExpr {
        match self {
            Self::Dimension(position) => Dimension(position),
            Self::Symbol(position) => Symbol(position),
            Self::Local(index) => locals[index].clone(),
            Self::One => Constant(1),
        }
    }
}
