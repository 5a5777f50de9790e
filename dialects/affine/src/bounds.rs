//! Simplifying expressions with what loops tell of their counters.

use marlstone_ir::{AffineExpr, AffineOperator, Arena, Value};
use marlstone_support::constant_integer;

use crate::ForOperation;
use crate::compose::{Applied, summands};

/// The least and the greatest value, where known.
type Range = [Option<i64>; 2];

fn loop_of(counter: Value, ir: &Arena) -> Option<ForOperation> {
    let is_first_argument = counter.defining_operation(ir).is_none() && counter.index(ir) == 0;
    counter.parent_block(ir).filter(|_| is_first_argument)?.parent_operation(ir)?.cast(ir)
}

fn range_of(value: Value, ir: &Arena) -> Range {
    let Some(for_loop) = loop_of(value, ir) else { return [constant_integer(value, ir); 2] };
    let (first, end) = (for_loop.lower_bound(ir).map.single_constant(), for_loop.upper_bound(ir).map.single_constant());
    let last = end.and_then(|end| {
        let last = end.checked_sub(1)?;
        first.map_or(Some(last), |first| last.checked_sub(last.checked_sub(first)?.checked_rem(for_loop.step(ir))?))
    });
    [first, last]
}

impl Applied {
    /// The coefficient of each operand and then the constant term, if the expression is linear.
    pub fn coefficients(&self, expression: &AffineExpr) -> Option<Vec<i64>> {
        let mut row = vec![0_i64; self.dimensions.len() + self.symbols.len() + 1];
        for term in summands(&expression.simplify()) {
            let (variable, factor) = term.with_constant(AffineOperator::Multiply).unwrap_or((&term, 1));
            let (column, factor) = match (variable.as_dimension(), variable.as_symbol()) {
                (Some(position), _) => (position, factor),
                (_, Some(position)) => (self.dimensions.len() + position, factor),
                _ => (row.len() - 1, term.as_constant()?),
            };
            row[column] = row.get(column)?.checked_add(factor)?;
        }
        Some(row)
    }

    fn range(&self, expression: &AffineExpr, ir: &Arena) -> Range {
        if let Some((operator, lhs, rhs)) = expression.as_binary()
            && is_division(operator)
        {
            let Some(divisor) = rhs.as_constant().filter(|&it| it > 0) else { return [None; 2] };
            let range = self.range(lhs, ir);
            let periods = range.map(|end| Some(end?.div_euclid(divisor)));
            if operator == AffineOperator::Modulo && (periods[0].is_none() || periods[0] != periods[1]) {
                return [Some(0), Some(divisor - 1)];
            }
            return range.map(|end| operator.evaluate(end?, divisor));
        }
        let Some(row) = self.coefficients(expression) else { return [None; 2] };
        [false, true].map(|is_upper| {
            let mut terms = self.operands().into_iter().zip(&row).filter(|it| *it.1 != 0);
            terms.try_fold(*row.last()?, |sum, (value, &factor)| {
                sum.checked_add(range_of(value, ir)[usize::from(is_upper == (factor > 0))]?.checked_mul(factor)?)
            })
        })
    }

    fn counted_loop(&self, expression: &AffineExpr, ir: &Arena) -> Option<ForOperation> {
        loop_of(*self.dimensions.get(expression.as_dimension()?)?, ir)
    }

    fn divisor(&self, expression: &AffineExpr, ir: &Arena) -> i64 {
        let Some(for_loop) = self.counted_loop(expression, ir) else { return expression.largest_known_divisor() };
        let starts = for_loop.lower_bound(ir).map.results().iter().map(AffineExpr::largest_known_divisor);
        starts.fold(for_loop.step(ir), |mut a, mut b| {
            while b != 0 {
                (a, b) = (b, a.wrapping_rem(b));
            }
            a
        })
    }

    /// Whether a constant or a counter is in `0..end`.
    fn is_below(&self, expression: &AffineExpr, end: i64, ir: &Arena) -> bool {
        let is_simple = expression.as_constant().is_some() || self.counted_loop(expression, ir).is_some();
        is_simple && self.range(expression, ir).iter().all(|it| it.is_some_and(|it| (0..end).contains(&it)))
    }

    fn simplify_division(&self, expression: &AffineExpr, ir: &Arena) -> Option<AffineExpr> {
        let (operator, lhs, rhs) = expression.as_binary().filter(|it| is_division(it.0))?;
        let (divisor, is_modulo) = (rhs.as_constant().filter(|&it| it > 0)?, operator == AffineOperator::Modulo);
        if let [Some(least), Some(most)] = self.range(lhs, ir) {
            if is_modulo && (0..divisor).contains(&least) && most < divisor {
                return Some(lhs.clone());
            }
            if !is_modulo && operator.evaluate(least, divisor) == operator.evaluate(most, divisor) {
                return operator.evaluate(least, divisor).map(AffineExpr::constant);
            }
        }
        let Some((a, b)) = lhs.operands_of(AffineOperator::Add) else {
            return (is_modulo && self.divisor(lhs, ir) % divisor == 0).then(|| AffineExpr::constant(0));
        };
        let splits = [(a, b), (b, a)].map(|(multiple, rest)| (multiple, rest, self.divisor(multiple, ir)));
        let (multiple, rest, unit) = splits.into_iter().find(|&(_, rest, unit)| self.is_below(rest, unit, ir))?;
        match operator {
            AffineOperator::FloorDivide if divisor % unit == 0 => Some(multiple.floor_div(divisor)),
            AffineOperator::Modulo if unit % divisor == 0 => Some(rest.modulo(divisor)),
            _ => None,
        }
    }

    /// Removes the divisions and remainders that the ranges and steps of counters decide.
    pub fn simplify_with_ranges(&mut self, ir: &Arena) {
        let simplify = |result: &AffineExpr| {
            result.try_fold(|node, sides| {
                let Some(((lhs, rhs), (operator, ..))) = sides.zip(node.as_binary()) else { return Some(node.clone()) };
                let node = AffineExpr::binary(operator, lhs, rhs);
                Some(self.simplify_division(&node, ir).unwrap_or(node))
            })
        };
        self.results = self.results.iter().map(|result| simplify(result).unwrap_or_else(|| result.clone())).collect();
    }

    /// Of the candidates for a maximum or minimum, drops those that cannot win.
    pub fn drop_dominated(&mut self, is_maximum: bool, ir: &Arena) {
        if self.dimensions.is_empty() && self.symbols.is_empty() {
            return;
        }
        self.simplify_with_ranges(ir);
        let mut candidates: Vec<_> = self.results.iter().map(|it| (it.clone(), self.range(it, ir))).collect();
        for at in (0..candidates.len()).rev() {
            let range = candidates[at].1;
            let beats = |other: Range| {
                let (low, high) = if is_maximum { (range[1], other[0]) } else { (other[1], range[0]) };
                low.zip(high).is_some_and(|(low, high)| low <= high)
            };
            if candidates.iter().enumerate().any(|(other, it)| other != at && beats(it.1)) {
                candidates.remove(at);
            }
        }
        let exact = |(result, [least, most]): (AffineExpr, Range)| {
            least.filter(|_| least == most).map_or(result, AffineExpr::constant)
        };
        self.results = candidates.into_iter().map(exact).collect();
    }
}

fn is_division(operator: AffineOperator) -> bool {
    !matches!(operator, AffineOperator::Add | AffineOperator::Multiply)
}
