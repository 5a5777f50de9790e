//! Bringing a map and its operands into canonical form.

use marlstone_ir::{AffineExpr, AffineMap, AffineMapAttribute, AffineOperator, Arena, Operation, Value};
use marlstone_support::constant_integer;

use crate::{
    Application, ApplyOperation, DelinearizeIndexOperation, affine_scope, is_valid_dimension, is_valid_symbol,
};

/// Composition stops after this many steps, since shared links can make a chain's expansion exponential.
const MAX_STEPS: usize = 512;
/// An `affine.apply` stays an operand if taking it in would make an expression larger than this.
const MAX_OPERATORS: u32 = 1024;

/// An [`Application`] that owns its parts, so that it can be changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Applied {
    /// The map's results.
    pub results: Vec<AffineExpr>,
    /// The operands that stand for dimensions.
    pub dimensions: Vec<Value>,
    /// The operands that stand for symbols.
    pub symbols: Vec<Value>,
}

impl From<Application<'_>> for Applied {
    fn from(application: Application) -> Self {
        let (dimensions, symbols) = application.dimensions_and_symbols();
        Self { results: application.map.results().to_vec(), dimensions: dimensions.to_vec(), symbols: symbols.to_vec() }
    }
}

impl Applied {
    /// The map, with an input for each operand.
    pub fn map(&self) -> AffineMap {
        AffineMap::new(self.dimensions.len(), self.symbols.len(), self.results.iter().cloned())
    }

    /// Makes its map the named attribute of an operation. The caller sets the operands.
    pub fn set_map_of(&self, operation: Operation, name: &str, ir: &mut Arena) {
        let map = AffineMapAttribute::new(ir.context(), self.map());
        operation.set_attribute(ir, name, map);
    }

    /// The dimensions, then the symbols.
    pub fn operands(&self) -> Vec<Value> {
        [&self.dimensions[..], &self.symbols].concat()
    }

    /// The operand that an expression is, if it is a lone dimension or symbol.
    pub fn operand(&self, expression: &AffineExpr) -> Option<Value> {
        match expression.as_dimension() {
            Some(position) => self.dimensions.get(position).copied(),
            None => self.symbols.get(expression.as_symbol()?).copied(),
        }
    }

    /// Each operand with the variable that stands for it.
    pub fn variables(&self) -> impl Iterator<Item = (AffineExpr, Value)> {
        let dimensions = self.dimensions.iter().enumerate().map(|(at, &value)| (AffineExpr::dimension(at), value));
        dimensions.chain(self.symbols.iter().enumerate().map(|(at, &value)| (AffineExpr::symbol(at), value)))
    }

    /// Takes on the operands of `other`, and gives its results in terms of them.
    pub fn absorb(&mut self, other: &Self) -> Vec<AffineExpr> {
        let (dimensions, symbols) = (self.dimensions.len(), self.symbols.len());
        self.dimensions.extend(&other.dimensions);
        self.symbols.extend(&other.symbols);
        other.results.iter().map(|it| it.shift_dimensions(dimensions, 0).shift_symbols(symbols, 0)).collect()
    }

    /// Puts the constant operands into the expressions. They stay operands.
    pub fn substitute_constants(&mut self, ir: &Arena) {
        let constant = |it: &AffineExpr| constant_integer(self.operand(it)?, ir).map(AffineExpr::constant);
        self.results = self.results.iter().map(|result| result.replace(constant)).collect();
    }

    /// Makes every operand a symbol that can be one, then drops those that are unused, repeated or constant.
    pub fn canonicalize(&mut self, ir: &Arena) {
        let is_symbol = |value: Value| {
            let scope = match value.defining_operation(ir) {
                Some(operation) => affine_scope(operation, ir),
                None => value.parent_region(ir).filter(|region| {
                    region.parent_operation(ir).is_some_and(|it| it.has(ir, marlstone_ir::Traits::AffineScope))
                }),
            };
            is_valid_symbol(value, scope, ir)
        };
        let is_dimension = |value: Value| {
            is_valid_dimension(value, value.defining_operation(ir).and_then(|it| affine_scope(it, ir)), ir)
        };
        let map = self.map();
        let used = [map.used_dimensions(), map.used_symbols()].concat();
        let (operands, split) = (self.operands(), self.dimensions.len());
        let roles: Vec<bool> = (operands.iter().enumerate())
            .map(|(at, &value)| is_symbol(value) || at >= split && !is_dimension(value))
            .collect();
        // An operand that changes its role goes after those that had the role before.
        let mut order: Vec<usize> = (0..operands.len()).filter(|&at| used[at]).collect();
        order.sort_by_key(|&at| roles[at] != (at >= split));
        self.dimensions.clear();
        self.symbols.clear();
        let mut replacements = vec![AffineExpr::constant(0); operands.len()];
        for at in order {
            replacements[at] = match (roles[at], constant_integer(operands[at], ir)) {
                (true, Some(number)) => AffineExpr::constant(number),
                (true, None) => AffineExpr::symbol(position_or_push(&mut self.symbols, operands[at])),
                (false, _) => AffineExpr::dimension(position_or_push(&mut self.dimensions, operands[at])),
            };
        }
        let (dimensions, symbols) = replacements.split_at(split);
        self.results.iter_mut().for_each(|result| *result = result.replace_variables(dimensions, symbols));
    }

    /// Takes in the `affine.apply`s that define operands, and simplifies.
    pub fn compose(&mut self, ir: &Arena) {
        let mut replaced = Vec::new();
        for _ in 0..MAX_STEPS {
            let next = self.variables().filter(|it| !replaced.contains(&it.0));
            let next =
                next.filter_map(|(variable, value)| Some((variable, value.defined_by::<ApplyOperation>(ir)?))).next();
            let Some((variable, apply)) = next else { break };
            let mut inner = Self::from(Application::new(apply.map(ir).map(), apply.map_operands(ir)));
            inner.canonicalize(ir);
            let replacement = self.absorb(&inner).swap_remove(0);
            let compose = |result: &AffineExpr| result.replace(|it| (*it == variable).then(|| replacement.clone()));
            let composed: Vec<AffineExpr> = self.results.iter().map(compose).collect();
            if composed.iter().all(|result| result.size() <= MAX_OPERATORS) {
                self.results = composed;
            }
            replaced.push(variable);
        }
        self.undo_delinearizations(ir);
        self.canonicalize(ir);
        self.results.iter_mut().for_each(|result| *result = drop_exact_remainders(result).simplify());
    }

    /// A sum of all the parts of an index, each times its stride, is that index.
    fn undo_delinearizations(&mut self, ir: &Arena) {
        for value in self.operands() {
            let Some(split) = value.defined_by::<DelinearizeIndexOperation>(ir) else { continue };
            let Some(terms) = self.recombination(split, ir) else { continue };
            let whole = AffineExpr::dimension(self.dimensions.len());
            self.dimensions.push(split.linear_index(ir));
            for result in &mut self.results {
                *result = result.replace(|sum| {
                    let mut rest = summands(sum);
                    for term in &terms {
                        rest.remove(rest.iter().position(|it| it == term)?);
                    }
                    Some(rest.into_iter().fold(whole.clone(), |sum, term| sum + term))
                });
            }
        }
    }

    fn recombination(&self, split: DelinearizeIndexOperation, ir: &Arena) -> Option<Vec<AffineExpr>> {
        let (mut terms, mut stride) = (Vec::new(), 1_i64);
        let mut basis = split.static_basis(ir).iter().rev();
        for &part in split.multi_index(ir).iter().rev() {
            terms.push(self.variables().find(|it| it.1 == part)?.0 * stride);
            stride = stride.checked_mul(basis.next().copied().unwrap_or(1))?;
        }
        (split.dynamic_basis(ir).is_empty() && terms.len() > 1).then_some(terms)
    }
}

/// The terms of a sum, from left to right.
pub(crate) fn summands(sum: &AffineExpr) -> Vec<AffineExpr> {
    let (mut pending, mut terms) = (vec![sum], Vec::new());
    while let Some(next) = pending.pop() {
        match next.operands_of(AffineOperator::Add) {
            Some((lhs, rhs)) => pending.extend([rhs, lhs]),
            None => terms.push(next.clone()),
        }
    }
    terms
}

fn position_or_push(values: &mut Vec<Value>, value: Value) -> usize {
    values.iter().position(|&it| it == value).unwrap_or_else(|| {
        values.push(value);
        values.len() - 1
    })
}

/// Keeps the first of each run of equal expressions, wherever the others stand.
pub(crate) fn remove_duplicates(results: &mut Vec<AffineExpr>) {
    let mut seen = std::collections::HashSet::new();
    results.retain(|result| seen.insert(result.clone()));
}

/// `(a - a mod b) mod b` is 0.
fn drop_exact_remainders(expression: &AffineExpr) -> AffineExpr {
    expression.replace(|node| {
        let (difference, modulus) = node.operands_of(AffineOperator::Modulo)?;
        let (whole, negated) = difference.operands_of(AffineOperator::Add)?;
        let (remainder, -1) = negated.with_constant(AffineOperator::Multiply)? else { return None };
        (remainder.operands_of(AffineOperator::Modulo)? == (whole, modulus)).then(|| AffineExpr::constant(0))
    })
}
