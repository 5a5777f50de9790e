//! Arithmetic on indices.

use marlstone_affine::ApplyOperation;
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

    /// Computes an affine expression with one `affine.apply`, or with none where it comes down to a constant or an
    /// operand. Constants and the `affine.apply`s that made the operands are folded in.
    pub fn affine_apply(&mut self, expression: &AffineExpr, dimensions: &[Mixed], symbols: &[Mixed]) -> Mixed {
        let mut inputs = [Vec::new(), Vec::new()];
        let [dimensions, symbols] = [(dimensions, false), (symbols, true)].map(|(items, is_symbol)| {
            items.iter().map(|&item| self.variable(item, is_symbol, &mut inputs, 8)).collect::<Vec<_>>()
        });
        let map =
            AffineMap::new(inputs[0].len(), inputs[1].len(), [expression.replace_variables(&dimensions, &symbols)])
                .simplify();
        let used = [map.used_dimensions(), map.used_symbols()];
        let map = map.retain_dimensions(&used[0]).retain_symbols(&used[1]);
        let operands: Vec<Value> =
            inputs.concat().into_iter().zip(used.concat()).filter(|it| it.1).map(|it| it.0).collect();
        match map.results()[0] {
            AffineExpr::Constant(number) => Mixed::Static(number),
            AffineExpr::Dimension(_) | AffineExpr::Symbol(_) => Mixed::Dynamic(operands[0]),
            AffineExpr::Binary(_) => {
                let map = marlstone_ir::AffineMapAttribute::new(self.context(), map);
                Mixed::Dynamic(
                    ApplyOperation::builder(self.location).map_operands(&operands).map(map).build(self).result(self),
                )
            }
        }
    }

    /// What stands for an operand in an expression over `inputs`, which are the dimensions and the symbols.
    fn variable(&self, item: Mixed, is_symbol: bool, inputs: &mut [Vec<Value>; 2], depth: usize) -> AffineExpr {
        let value = match (item, item.constant(self)) {
            (Mixed::Dynamic(value), None) => value,
            (_, constant) => return AffineExpr::constant(constant.unwrap_or_default()),
        };
        if let Some(apply) = value.defined_by::<ApplyOperation>(self).filter(|_| depth > 0) {
            let (map, operands) = (apply.map(self).map(), apply.map_operands(self).iter().enumerate());
            let variable = |(index, &operand)| {
                self.variable(Mixed::Dynamic(operand), is_symbol || index >= map.dimension_count(), inputs, depth - 1)
            };
            let variables: Vec<AffineExpr> = operands.map(variable).collect();
            let (dimensions, symbols) = variables.split_at(map.dimension_count());
            return map.results()[0].replace_variables(dimensions, symbols);
        }
        let list = &mut inputs[usize::from(is_symbol)];
        let position = list.iter().position(|&known| known == value).unwrap_or(list.len());
        list.extend((position == list.len()).then_some(value));
        if is_symbol { AffineExpr::symbol(position) } else { AffineExpr::dimension(position) }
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
