//! The operators, with the local simplifications that MLIR applies whenever it builds an expression.

use std::ops;

use smallvec::SmallVec;

use super::AffineExpr::{self, Constant, Dimension, Symbol};
use super::AffineOperator::{self, Add, CeilDivide, FloorDivide, Modulo, Multiply};

impl AffineOperator {
    /// Applies the operator to numbers. Sums and products wrap; a division with no result gives `None`.
    pub fn evaluate(self, lhs: i64, rhs: i64) -> Option<i64> {
        match self {
            Add => Some(lhs.wrapping_add(rhs)),
            Multiply => Some(lhs.wrapping_mul(rhs)),
            Modulo => (rhs > 0).then(|| lhs.rem_euclid(rhs)),
            FloorDivide | CeilDivide => {
                let truncated = lhs.checked_div(rhs)?;
                let is_negative = (lhs < 0) != (rhs < 0);
                Some(match self {
                    _ if lhs % rhs == 0 => truncated,
                    FloorDivide => truncated - i64::from(is_negative),
                    _ => truncated + i64::from(!is_negative),
                })
            }
        }
    }
}

impl AffineExpr {
    /// Applies `operator` and simplifies.
    pub fn binary(operator: AffineOperator, lhs: Self, rhs: Self) -> Self {
        let simplified = match operator {
            Add => simplified_sum(&lhs, &rhs),
            Multiply => simplified_product(&lhs, &rhs),
            Modulo => rhs.as_constant().filter(|&modulus| modulus > 0).map(|modulus| remainder(&lhs, modulus)),
            FloorDivide => rhs.as_constant().filter(|&by| by != 0).map(|by| floor_quotient(&lhs, by)),
            CeilDivide => rhs.as_constant().filter(|&by| by != 0).map(|by| quotient(CeilDivide, &lhs, by)),
        };
        simplified.unwrap_or_else(|| {
            if matches!(operator, Add | Multiply) && are_out_of_order(&lhs, &rhs) {
                Self::unsimplified(operator, rhs, lhs)
            } else {
                Self::unsimplified(operator, lhs, rhs)
            }
        })
    }

    /// The quotient, rounded down.
    #[must_use]
    pub fn floor_div(&self, divisor: impl Into<Self>) -> Self {
        Self::binary(FloorDivide, self.clone(), divisor.into())
    }

    /// The quotient, rounded up.
    #[must_use]
    pub fn ceil_div(&self, divisor: impl Into<Self>) -> Self {
        Self::binary(CeilDivide, self.clone(), divisor.into())
    }

    /// The remainder, which is never negative.
    #[must_use]
    pub fn modulo(&self, modulus: impl Into<Self>) -> Self {
        Self::binary(Modulo, self.clone(), modulus.into())
    }
}

macro_rules! operators {
    ($($receiver:ty),*) => {$(
        impl<T: Into<AffineExpr>> ops::Add<T> for $receiver {
            type Output = AffineExpr;
            fn add(self, rhs: T) -> AffineExpr {
                AffineExpr::binary(Add, self.into(), rhs.into())
            }
        }

        impl<T: Into<AffineExpr>> ops::Sub<T> for $receiver {
            type Output = AffineExpr;
            fn sub(self, rhs: T) -> AffineExpr {
                AffineExpr::binary(Add, self.into(), ops::Neg::neg(rhs.into()))
            }
        }

        impl<T: Into<AffineExpr>> ops::Mul<T> for $receiver {
            type Output = AffineExpr;
            fn mul(self, rhs: T) -> AffineExpr {
                AffineExpr::binary(Multiply, self.into(), rhs.into())
            }
        }

        impl ops::Neg for $receiver {
            type Output = AffineExpr;
            fn neg(self) -> AffineExpr {
                AffineExpr::binary(Multiply, self.into(), Constant(-1))
            }
        }
    )*};
}

operators!(AffineExpr, &AffineExpr);

pub(super) fn greatest_common_divisor(first: i64, second: i64) -> i64 {
    let (mut larger, mut smaller) = (first.unsigned_abs(), second.unsigned_abs());
    while smaller != 0 {
        (larger, smaller) = (smaller, larger % smaller);
    }
    larger.cast_signed()
}

pub(super) fn divides(divisor: i64, value: i64) -> bool {
    divisor != 0 && value.wrapping_rem(divisor) == 0
}

pub(super) fn known_divisor(operator: AffineOperator, lhs: &AffineExpr, rhs: &AffineExpr) -> i64 {
    let (left, right) = (lhs.largest_known_divisor(), rhs.largest_known_divisor());
    match operator {
        Add | Modulo => greatest_common_divisor(left, right),
        Multiply => left.wrapping_mul(right),
        FloorDivide | CeilDivide => match *rhs {
            Constant(divisor) if divides(divisor, left) => left.wrapping_div(divisor).wrapping_abs(),
            _ => 1,
        },
    }
}

/// Two variables of a commutative operator stand dimensions first, then by position.
fn are_out_of_order(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    match (lhs, rhs) {
        (Dimension(left), Dimension(right)) | (Symbol(left), Symbol(right)) => left > right,
        (Symbol(_), Dimension(_)) => true,
        _ => false,
    }
}

fn term_and_coefficient(expression: &AffineExpr) -> (&AffineExpr, i64) {
    expression.with_constant(Multiply).unwrap_or((expression, 1))
}

fn simplified_sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs, rhs) {
        (Constant(left), Constant(right)) => return left.checked_add(*right).map(Constant),
        (Constant(_), _) => return Some(rhs + lhs),
        _ if lhs.is_symbolic_or_constant() && !rhs.is_symbolic_or_constant() => return Some(rhs + lhs),
        (_, Constant(0)) => return Some(lhs.clone()),
        _ => {}
    }
    let offset = lhs.with_constant(Add);
    if let (Some((rest, first)), Constant(second)) = (offset, rhs) {
        return Some(rest + first.wrapping_add(*second));
    }
    let ((left_term, left_times), (right_term, right_times)) = (term_and_coefficient(lhs), term_and_coefficient(rhs));
    if left_term == right_term {
        return Some(left_term * left_times.wrapping_add(right_times));
    }
    if let Some((rest, constant)) = offset {
        return Some(rest + rhs + constant);
    }
    sum_as_remainder(lhs, rhs)
}

/// Recognises `x - (x floordiv q) * q` as `x mod q`.
fn sum_as_remainder(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (operator, inner, factor) = rhs.as_binary()?;
    if let (Some((quotient, multiplier)), Constant(-1)) = (inner.operands_of(Multiply), factor) {
        let (dividend, divisor) = quotient.operands_of(FloorDivide)?;
        return (divisor == multiplier && dividend == lhs).then(|| lhs.modulo(divisor));
    }
    let (dividend, divisor) = inner.operands_of(FloorDivide).filter(|_| operator == Multiply)?;
    if divisor.as_constant().is_some_and(|divisor| divisor > 0) && dividend == lhs && *divisor == -factor {
        return Some(lhs.modulo(divisor));
    }
    let (rest, last) = lhs.operands_of(Add)?;
    Some(rest + simplified_sum(last, rhs)?)
}

fn simplified_product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs, rhs) {
        (Constant(left), Constant(right)) => left.checked_mul(*right).map(Constant),
        _ if !rhs.is_symbolic_or_constant() => lhs.is_symbolic_or_constant().then(|| rhs * lhs),
        (Constant(_), _) => Some(rhs * lhs),
        (_, Constant(1)) => Some(lhs.clone()),
        (_, Constant(0)) => Some(Constant(0)),
        _ => {
            let (term, coefficient) = lhs.with_constant(Multiply)?;
            Some(match rhs {
                Constant(factor) => term * coefficient.wrapping_mul(*factor),
                _ => term * rhs * coefficient,
            })
        }
    }
}

fn quotient(operator: AffineOperator, dividend: &AffineExpr, divisor: i64) -> AffineExpr {
    if let Some(value) = dividend.as_constant().and_then(|value| operator.evaluate(value, divisor)) {
        return Constant(value);
    }
    match dividend.with_constant(Multiply) {
        _ if divisor == 1 => dividend.clone(),
        Some((term, coefficient)) if divides(divisor, coefficient) => term * coefficient.wrapping_div(divisor),
        _ => AffineExpr::unsimplified(operator, dividend.clone(), Constant(divisor)),
    }
}

/// Rounding down distributes over a sum in which either side divides exactly.
fn floor_quotient(dividend: &AffineExpr, divisor: i64) -> AffineExpr {
    let is_exact = |term: &AffineExpr| divides(divisor, term.largest_known_divisor());
    let mut first = dividend;
    let mut later_terms: SmallVec<[&AffineExpr; 8]> = SmallVec::new();
    while let Some((lhs, rhs)) = first.operands_of(Add)
        && divisor != 1
        && (is_exact(lhs) || is_exact(rhs))
    {
        later_terms.push(rhs);
        first = lhs;
    }
    later_terms.iter().rfold(quotient(FloorDivide, first, divisor), |sum, term| sum + floor_quotient(term, divisor))
}

fn remainder(mut dividend: &AffineExpr, modulus: i64) -> AffineExpr {
    let vanishes = |term: &AffineExpr| divides(modulus, term.largest_known_divisor());
    loop {
        if let Constant(value) = dividend {
            return Constant(value.rem_euclid(modulus));
        }
        dividend = match dividend.as_binary() {
            _ if vanishes(dividend) => return Constant(0),
            Some((Add, lhs, rhs)) if vanishes(lhs) => rhs,
            Some((Add, lhs, rhs)) if vanishes(rhs) => lhs,
            Some((Modulo, lhs, &Constant(inner))) if inner > 0 && divides(modulus, inner) => lhs,
            _ => return AffineExpr::unsimplified(Modulo, dividend.clone(), Constant(modulus)),
        };
    }
}
