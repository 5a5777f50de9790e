//! Deciding that linear constraints have no solution in the integers.
//!
//! Equalities are solved exactly, by changes of variables. Inequalities are then projected one variable at a time
//! (Fourier-Motzkin), and each is tightened by the common divisor of its coefficients. A projection can gain solutions but
//! never lose one, so "empty" is a proof, and "not empty" means only that none was found. Overflow and too much work also
//! count as "not empty".

use std::collections::BTreeMap;
use std::ops::{Add, Neg, Sub};

use hashbrown::HashMap;
use marlstone_ir::{AffineConstraint, AffineExpr, AffineOperator};

const MAX_INEQUALITIES: usize = 1024;
/// A term with a larger number becomes a variable of its own, so that the sums that callers form cannot overflow.
const MAX_MAGNITUDE: u128 = 1 << 96;

/// A sum of multiples of variables, and a constant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    /// None of them is zero.
    coefficients: BTreeMap<usize, i128>,
    constant: i128,
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Self {
        Self { coefficients: BTreeMap::new(), constant: constant.into() }
    }
}

impl Linear {
    pub fn as_constant(&self) -> Option<i128> {
        self.coefficients.is_empty().then_some(self.constant)
    }

    /// `self + factor * other`, unless that overflows.
    fn plus_multiple(mut self, factor: i128, other: &Self) -> Option<Self> {
        let add = |sum: i128, term: i128| sum.checked_add(term.checked_mul(factor)?).filter(|&it| it != i128::MIN);
        for (&variable, &coefficient) in &other.coefficients {
            let sum = self.coefficients.entry(variable).or_default();
            *sum = add(*sum, coefficient)?;
        }
        self.coefficients.retain(|_, coefficient| *coefficient != 0);
        self.constant = add(self.constant, other.constant)?;
        Some(self)
    }

    fn times(&self, factor: i128) -> Option<Self> {
        Self::default().plus_multiple(factor, self)
    }

    fn coefficient(&self, variable: usize) -> i128 {
        self.coefficients.get(&variable).copied().unwrap_or(0)
    }

    fn is_small(&self) -> bool {
        self.coefficients.values().chain([&self.constant]).all(|number| number.unsigned_abs() <= MAX_MAGNITUDE)
    }

    /// Divides by the coefficients' common divisor, rounding the constant down. Says whether that was exact.
    fn reduce(&mut self) -> bool {
        let divisor = self.coefficients.values().fold(0, |divisor, &it| greatest_common_divisor(divisor, it)).max(1);
        self.coefficients.values_mut().for_each(|coefficient| *coefficient /= divisor);
        let is_exact = self.constant % divisor == 0;
        self.constant = self.constant.div_euclid(divisor);
        is_exact
    }
}

pub(crate) fn greatest_common_divisor(mut a: i128, mut b: i128) -> i128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a.abs()
}

impl<T: Into<Linear>> Add<T> for Linear {
    type Output = Self;

    fn add(self, other: T) -> Self {
        self.plus_multiple(1, &other.into()).expect("terms are far from overflow")
    }
}

impl<T: Into<Linear>> Sub<T> for Linear {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self.plus_multiple(-1, &other.into()).expect("terms are far from overflow")
    }
}

impl Neg for Linear {
    type Output = Self;

    fn neg(self) -> Self {
        Self::default() - self
    }
}

/// A conjunction of constraints on integer variables.
#[derive(Clone, Debug, Default)]
pub(crate) struct LinearSystem {
    variable_count: usize,
    equalities: Vec<Linear>,
    inequalities: Vec<Linear>,
    /// The variable that stands for each quotient or product, so that equal ones are known to be equal.
    nonlinear: HashMap<(AffineOperator, Linear, Linear), Linear>,
}

impl LinearSystem {
    pub fn variable(&mut self) -> Linear {
        self.variable_count += 1;
        Linear { coefficients: BTreeMap::from([(self.variable_count, 1)]), constant: 0 }
    }

    pub fn assume_zero(&mut self, term: Linear) {
        self.equalities.push(term);
    }

    pub fn assume_non_negative(&mut self, term: Linear) {
        self.inequalities.push(term);
    }

    /// Assumes a constraint of a set, whose expression is `term`.
    pub fn assume(&mut self, constraint: &AffineConstraint, term: Linear) {
        if constraint.is_equality { self.assume_zero(term) } else { self.assume_non_negative(term) }
    }

    /// The term for an expression, given those for its inputs.
    pub fn expression(&mut self, expression: &AffineExpr, dimensions: &[Linear], symbols: &[Linear]) -> Linear {
        let term = expression.try_fold(|node, sides| match node {
            AffineExpr::Constant(number) => Some(Linear::from(*number)),
            AffineExpr::Dimension(position) => dimensions.get(*position).cloned(),
            AffineExpr::Symbol(position) => symbols.get(*position).cloned(),
            AffineExpr::Binary(binary) => sides.map(|(lhs, rhs)| self.combine(binary.operator(), lhs, rhs)),
        });
        term.unwrap_or_else(|| self.variable())
    }

    /// The term for an operator's result. What is not linear gets a variable, with the constraints that are.
    pub fn combine(&mut self, operator: AffineOperator, lhs: Linear, rhs: Linear) -> Linear {
        let term = match (operator, lhs.as_constant(), rhs.as_constant()) {
            (AffineOperator::Add, ..) => lhs.plus_multiple(1, &rhs),
            (AffineOperator::Multiply, _, Some(factor)) => lhs.times(factor),
            (AffineOperator::Multiply, Some(factor), _) => rhs.times(factor),
            (AffineOperator::FloorDivide, _, Some(divisor @ 1..)) => self.quotient(lhs, rhs, divisor),
            (AffineOperator::CeilDivide, _, Some(divisor @ 1..)) => self.quotient(-lhs, rhs, divisor).map(Neg::neg),
            (AffineOperator::Modulo, _, Some(divisor @ 1..)) => {
                self.quotient(lhs.clone(), rhs, divisor).and_then(|quotient| lhs.plus_multiple(-divisor, &quotient))
            }
            _ => Some(self.variable_for((operator, lhs, rhs))),
        };
        term.filter(Linear::is_small).unwrap_or_else(|| self.variable())
    }

    fn variable_for(&mut self, key: (AffineOperator, Linear, Linear)) -> Linear {
        let fresh = self.variable();
        self.nonlinear.entry(key).or_insert(fresh).clone()
    }

    fn quotient(&mut self, dividend: Linear, divisor_term: Linear, divisor: i128) -> Option<Linear> {
        let quotient = self.variable_for((AffineOperator::FloorDivide, dividend.clone(), divisor_term.clone()));
        let remainder = dividend.plus_multiple(-divisor, &quotient)?;
        self.assume_non_negative(divisor_term - 1 - remainder.clone());
        self.assume_non_negative(remainder);
        Some(quotient)
    }

    /// Whether there may be a solution in which all these terms are at least zero.
    pub fn allows(&self, non_negative: impl IntoIterator<Item = Linear>) -> bool {
        let inequalities = self.inequalities.iter().cloned().chain(non_negative).collect();
        has_no_solution(self.equalities.clone(), inequalities) != Some(true)
    }

    /// Whether a term is at least zero in every solution.
    pub fn implies(&self, non_negative: Linear) -> bool {
        !self.allows([-non_negative - 1])
    }

    /// A small number that a term never exceeds, if there is one within 2^40 of zero.
    pub fn upper_bound(&self, term: &Linear) -> Option<i64> {
        let is_bound = |bound: i64| self.implies(Linear::from(bound) - term.clone());
        let mut high = (0..=10).map(|power| 1_i64 << (4 * power)).find(|&bound| is_bound(bound))?;
        let mut low = (0..=10).map(|power| -(1_i64 << (4 * power))).find(|&bound| !is_bound(bound))?;
        while high - low > 1 {
            let middle = low + (high - low) / 2;
            if is_bound(middle) { high = middle } else { low = middle }
        }
        Some(high)
    }
}

/// `None` where it gave up.
fn has_no_solution(mut equalities: Vec<Linear>, mut inequalities: Vec<Linear>) -> Option<bool> {
    while let Some(mut equality) = equalities.pop() {
        if !equality.reduce() || equality.as_constant().is_some_and(|constant| constant != 0) {
            return Some(true);
        }
        let Some((&variable, &pivot)) = equality.coefficients.iter().min_by_key(|(_, it)| it.abs()) else { continue };
        // With a pivot of 1 this removes the variable. Otherwise it is a step of Euclid's algorithm on the coefficients.
        let mut shift = equality.times(pivot.signum())?;
        if pivot.abs() != 1 {
            shift.coefficients.remove(&variable);
            shift.coefficients.values_mut().for_each(|coefficient| *coefficient /= pivot.abs());
            shift.constant = 0;
            equalities.push(equality);
        }
        for row in equalities.iter_mut().chain(&mut inequalities) {
            let factor = row.coefficient(variable);
            if factor != 0 {
                *row = std::mem::take(row).plus_multiple(-factor, &shift)?;
            }
        }
    }
    loop {
        let mut tightest = BTreeMap::new();
        for mut row in inequalities {
            row.reduce();
            if row.as_constant().is_some_and(|constant| constant < 0) {
                return Some(true);
            }
            let constant = tightest.entry(row.coefficients).or_insert(row.constant);
            *constant = row.constant.min(*constant);
        }
        let rows: Vec<Linear> =
            tightest.into_iter().map(|(coefficients, constant)| Linear { coefficients, constant }).collect();
        let Some(variable) = cheapest_variable(&rows) else { return Some(false) };
        inequalities = project(rows, variable)?;
    }
}

/// Prefers a variable whose projection is exact, and then one that makes few new rows.
fn cheapest_variable(rows: &[Linear]) -> Option<usize> {
    #[derive(Default)]
    struct Side {
        count: usize,
        has_large_coefficient: bool,
    }
    let mut sides: BTreeMap<usize, [Side; 2]> = BTreeMap::new();
    for (&variable, &coefficient) in rows.iter().flat_map(|row| &row.coefficients) {
        let side = &mut sides.entry(variable).or_default()[usize::from(coefficient < 0)];
        side.count += 1;
        side.has_large_coefficient |= coefficient.abs() > 1;
    }
    let cost = |[lower, upper]: &[Side; 2]| {
        (lower.has_large_coefficient && upper.has_large_coefficient, lower.count * upper.count)
    };
    sides.iter().min_by_key(|(_, sides)| cost(sides)).map(|(&variable, _)| variable)
}

fn project(rows: Vec<Linear>, variable: usize) -> Option<Vec<Linear>> {
    let (mut kept, bounds): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row.coefficient(variable) == 0);
    let (lower, upper): (Vec<_>, Vec<_>) = bounds.into_iter().partition(|row| row.coefficient(variable) > 0);
    if kept.len() + lower.len() * upper.len() > MAX_INEQUALITIES {
        return None;
    }
    for lower in &lower {
        for upper in &upper {
            kept.push(lower.times(-upper.coefficient(variable))?.plus_multiple(lower.coefficient(variable), upper)?);
        }
    }
    Some(kept)
}
