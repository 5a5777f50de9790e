//! Arithmetic on indices.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{AffineExpr, AffineMap, AffineOperator, OperationView, Type, Value};
use marlstone_support::Mixed;

use super::Emitter;

impl Emitter<'_, '_> {
    /// A constant index.
    pub fn index(&mut self, value: i64) -> Value {
        self.integer(Type::index(self.context()), value)
    }

    /// The value of a size or offset.
    pub fn value(&mut self, item: Mixed) -> Value {
        match item {
            Mixed::Static(number) => self.index(number),
            Mixed::Dynamic(value) => value,
        }
    }

    /// The values of sizes or offsets.
    pub fn values(&mut self, items: &[Mixed]) -> Vec<Value> {
        items.iter().map(|&item| self.value(item)).collect()
    }

    /// Applies `V` to two sizes, or `fold` if both are static.
    pub fn combine<V: OperationView>(&mut self, lhs: Mixed, rhs: Mixed, fold: fn(i64, i64) -> Option<i64>) -> Mixed {
        if let (Mixed::Static(lhs), Mixed::Static(rhs)) = (lhs, rhs)
            && let Some(number) = fold(lhs, rhs)
        {
            return Mixed::Static(number);
        }
        let operands = self.values(&[lhs, rhs]);
        Mixed::Dynamic(self.apply::<V>(&operands))
    }

    /// Adds sizes.
    pub fn add(&mut self, lhs: Mixed, rhs: Mixed) -> Mixed {
        match (lhs, rhs) {
            (Mixed::Static(0), other) | (other, Mixed::Static(0)) => other,
            _ => self.combine::<arith::AddIOperation>(lhs, rhs, i64::checked_add),
        }
    }

    /// Multiplies sizes.
    pub fn multiply(&mut self, lhs: Mixed, rhs: Mixed) -> Mixed {
        match (lhs, rhs) {
            (Mixed::Static(1), other) | (other, Mixed::Static(1)) => other,
            _ => self.combine::<arith::MulIOperation>(lhs, rhs, i64::checked_mul),
        }
    }

    /// Computes each result of a map with arith operations. The operands are its dimensions, then its symbols.
    pub fn expand_map(&mut self, map: &AffineMap, operands: &[Value]) -> Vec<Value> {
        let (dimensions, symbols) = operands.split_at(map.dimension_count());
        map.results().iter().map(|expression| self.expand(expression, dimensions, symbols)).collect()
    }

    /// Computes an affine expression with arith operations.
    pub fn expand(&mut self, expression: &AffineExpr, dimensions: &[Value], symbols: &[Value]) -> Value {
        let value = expression.try_fold(|node, operands| {
            Some(match node {
                AffineExpr::Constant(number) => self.index(*number),
                AffineExpr::Dimension(position) => dimensions[*position],
                AffineExpr::Symbol(position) => symbols[*position],
                AffineExpr::Binary(binary) => self.affine_operator(binary.operator(), operands?),
            })
        });
        value.expect("every binary node gets its operands")
    }

    /// Division rounds down and a remainder is never negative, for a positive divisor.
    fn affine_operator(&mut self, operator: AffineOperator, (lhs, rhs): (Value, Value)) -> Value {
        use arith::{
            AddIOperation as Add, DivSIOperation as Divide, SelectOperation as Select, SubIOperation as Subtract,
        };
        match operator {
            AffineOperator::Add => self.apply::<Add>(&[lhs, rhs]),
            AffineOperator::Multiply => {
                let product = arith::MulIOperation::builder(self.location).lhs(lhs).rhs(rhs);
                product.overflow_flags(arith::IntegerOverflow::NO_SIGNED_WRAP).build(self).result(self)
            }
            AffineOperator::Modulo => {
                let (remainder, zero) = (self.apply::<arith::RemSIOperation>(&[lhs, rhs]), self.index(0));
                let is_negative = self.compare(IntegerPredicate::SignedLess, remainder, zero);
                let corrected = self.apply::<Add>(&[remainder, rhs]);
                self.apply::<Select>(&[is_negative, corrected, remainder])
            }
            AffineOperator::FloorDivide => {
                let (zero, minus_one) = (self.index(0), self.index(-1));
                let is_negative = self.compare(IntegerPredicate::SignedLess, lhs, zero);
                let mirrored = self.apply::<Subtract>(&[minus_one, lhs]);
                let dividend = self.apply::<Select>(&[is_negative, mirrored, lhs]);
                let quotient = self.apply::<Divide>(&[dividend, rhs]);
                let mirrored = self.apply::<Subtract>(&[minus_one, quotient]);
                self.apply::<Select>(&[is_negative, mirrored, quotient])
            }
            AffineOperator::CeilDivide => {
                let (zero, one) = (self.index(0), self.index(1));
                let is_not_positive = self.compare(IntegerPredicate::SignedLessOrEqual, lhs, zero);
                let (negated, lowered) = (self.apply::<Subtract>(&[zero, lhs]), self.apply::<Subtract>(&[lhs, one]));
                let dividend = self.apply::<Select>(&[is_not_positive, negated, lowered]);
                let quotient = self.apply::<Divide>(&[dividend, rhs]);
                let (negated, raised) =
                    (self.apply::<Subtract>(&[zero, quotient]), self.apply::<Add>(&[quotient, one]));
                self.apply::<Select>(&[is_not_positive, negated, raised])
            }
        }
    }
}
