//! Sets of integer points, given by affine constraints.

use std::sync::Arc;

use super::AffineExpr;

/// One condition of an [`IntegerSet`]: `expression == 0` or `expression >= 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineConstraint {
    /// What is compared with zero.
    pub expression: AffineExpr,
    /// Whether it must be zero, rather than at least zero.
    pub is_equality: bool,
}

impl AffineConstraint {
    /// `expression == 0`
    pub fn zero(expression: AffineExpr) -> Self {
        Self { expression, is_equality: true }
    }

    /// `expression >= 0`
    pub fn non_negative(expression: AffineExpr) -> Self {
        Self { expression, is_equality: false }
    }
}

/// The points that meet a list of constraints, such as `(d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0)`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    dimension_count: usize,
    symbol_count: usize,
    constraints: Arc<[AffineConstraint]>,
}

impl IntegerSet {
    /// A set with the given inputs. An empty list of constraints becomes `0 == 0`.
    pub fn new(
        dimension_count: usize,
        symbol_count: usize,
        constraints: impl IntoIterator<Item = AffineConstraint>,
    ) -> Self {
        let mut constraints: Arc<[_]> = constraints.into_iter().collect();
        if constraints.is_empty() {
            constraints = Arc::new([AffineConstraint::zero(0.into())]);
        }
        Self { dimension_count, symbol_count, constraints }
    }

    /// The set with no points, whose one constraint is `1 == 0`.
    pub fn empty(dimension_count: usize, symbol_count: usize) -> Self {
        Self::new(dimension_count, symbol_count, [AffineConstraint::zero(1.into())])
    }

    /// The number of dimensions.
    pub fn dimension_count(&self) -> usize {
        self.dimension_count
    }

    /// The number of symbols.
    pub fn symbol_count(&self) -> usize {
        self.symbol_count
    }

    /// The number of dimensions and symbols together.
    pub fn input_count(&self) -> usize {
        self.dimension_count + self.symbol_count
    }

    /// The constraints.
    pub fn constraints(&self) -> &[AffineConstraint] {
        &self.constraints
    }

    /// Whether the point `inputs`, dimensions first, is in the set. See [`AffineExpr::evaluate`].
    pub fn contains(&self, inputs: &[i64]) -> Option<bool> {
        let (dimensions, symbols) = inputs.split_at_checked(self.dimension_count)?;
        self.constraints.iter().try_fold(true, |holds, constraint| {
            let value = constraint.expression.evaluate(dimensions, symbols)?;
            Some(holds && if constraint.is_equality { value == 0 } else { value >= 0 })
        })
    }

    /// Substitutes dimensions and symbols by position, giving a set with the stated numbers of inputs.
    #[must_use]
    pub fn replace_variables(
        &self,
        dimensions: &[AffineExpr],
        symbols: &[AffineExpr],
        dimension_count: usize,
        symbol_count: usize,
    ) -> Self {
        let constraints = self.constraints.iter().map(|constraint| AffineConstraint {
            expression: constraint.expression.replace_variables(dimensions, symbols),
            is_equality: constraint.is_equality,
        });
        Self::new(dimension_count, symbol_count, constraints)
    }
}
