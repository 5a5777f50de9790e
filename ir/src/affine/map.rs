//! Maps from dimensions and symbols to a list of expressions.

use std::sync::Arc;

use super::AffineExpr::{self, Constant, Dimension, Symbol};

/// A function such as `(d0, d1)[s0] -> (d0 + s0, d1)`. Cloning one shares its results.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineMap {
    dimension_count: usize,
    symbol_count: usize,
    results: Arc<[AffineExpr]>,
}

impl AffineMap {
    /// A map with the given inputs and results.
    pub fn new(dimension_count: usize, symbol_count: usize, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self { dimension_count, symbol_count, results: results.into_iter().collect() }
    }

    /// `() -> (value)`
    pub fn constant(value: i64) -> Self {
        Self::new(0, 0, [Constant(value)])
    }

    /// The map that returns its `rank` dimensions unchanged.
    pub fn identity(rank: usize) -> Self {
        Self::projection(rank, 0..rank)
    }

    /// The map that returns the last `result_count` of its dimensions.
    pub fn minor_identity(dimension_count: usize, result_count: usize) -> Self {
        Self::projection(dimension_count, dimension_count.saturating_sub(result_count)..dimension_count)
    }

    /// The map that returns the dimensions at `positions`.
    pub fn projection(dimension_count: usize, positions: impl IntoIterator<Item = usize>) -> Self {
        Self::new(dimension_count, 0, positions.into_iter().map(Dimension))
    }

    /// The map whose result `i` is the dimension at `positions[i]`.
    pub fn permutation(positions: &[usize]) -> Self {
        Self::projection(positions.len(), positions.iter().copied())
    }

    /// All the results of `maps` in one map. They share dimensions, and each has its own symbols.
    pub fn concatenate<'m>(maps: impl IntoIterator<Item = &'m Self>) -> Self {
        let (mut dimension_count, mut symbol_count, mut results) = (0, 0, Vec::new());
        for map in maps {
            results.extend(map.results.iter().map(|result| result.shift_symbols(symbol_count, 0)));
            dimension_count = dimension_count.max(map.dimension_count);
            symbol_count += map.symbol_count;
        }
        Self::new(dimension_count, symbol_count, results)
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

    /// The number of results.
    pub fn result_count(&self) -> usize {
        self.results.len()
    }

    /// The results.
    pub fn results(&self) -> &[AffineExpr] {
        &self.results
    }

    /// Whether this is `() -> ()`.
    pub fn is_empty(&self) -> bool {
        self.input_count() == 0 && self.results.is_empty()
    }

    /// Whether the results are the dimensions, in order. Unused symbols do not count.
    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::as_dimension).eq((0..self.dimension_count).map(Some))
    }

    /// Whether the results are the last dimensions, in order.
    pub fn is_minor_identity(&self) -> bool {
        self.symbol_count == 0 && self.broadcasts_of_minor_identity().is_some_and(|broadcasts| broadcasts.is_empty())
    }

    /// If the map is a minor identity but for results that are zero, the positions of those.
    pub(crate) fn broadcasts_of_minor_identity(&self) -> Option<Vec<usize>> {
        let first = self.dimension_count.checked_sub(self.results.len())?;
        let mut broadcasts = Vec::new();
        for (index, result) in self.results.iter().enumerate() {
            match *result {
                Constant(0) => broadcasts.push(index),
                Dimension(position) if position == first + index => {}
                _ => return None,
            }
        }
        Some(broadcasts)
    }

    /// Whether the results are the dimensions, in any order.
    pub fn is_permutation(&self) -> bool {
        self.dimension_count == self.results.len() && self.is_projected_permutation()
    }

    /// Whether the results are distinct dimensions.
    pub fn is_projected_permutation(&self) -> bool {
        self.is_projected_permutation_with_zeros() && !self.results.contains(&Constant(0))
    }

    /// Whether the results are distinct dimensions or zero, and no more than the dimensions.
    pub fn is_projected_permutation_with_zeros(&self) -> bool {
        let mut seen = vec![false; self.dimension_count];
        self.symbol_count == 0
            && self.results.len() <= self.dimension_count
            && self.results.iter().all(|result| match *result {
                Dimension(position) => seen.get_mut(position).is_some_and(|seen| !std::mem::replace(seen, true)),
                _ => *result == Constant(0),
            })
    }

    /// The position of each result's dimension, if every result is a dimension.
    pub fn dimension_positions(&self) -> Option<Vec<usize>> {
        self.results.iter().map(AffineExpr::as_dimension).collect()
    }

    /// The results' values, if every result is a constant.
    pub fn constant_results(&self) -> Option<Vec<i64>> {
        self.results.iter().map(AffineExpr::as_constant).collect()
    }

    /// The only result, if there is one and it is a constant.
    pub fn single_constant(&self) -> Option<i64> {
        if let [Constant(value)] = *self.results { Some(value) } else { None }
    }

    /// For each dimension, whether a result uses it.
    pub fn used_dimensions(&self) -> Vec<bool> {
        self.used(self.dimension_count, AffineExpr::as_dimension)
    }

    /// For each symbol, whether a result uses it.
    pub fn used_symbols(&self) -> Vec<bool> {
        self.used(self.symbol_count, AffineExpr::as_symbol)
    }

    fn used(&self, count: usize, position_of: fn(&AffineExpr) -> Option<usize>) -> Vec<bool> {
        let mut used = vec![false; count];
        for position in self.results.iter().flat_map(AffineExpr::post_order).filter_map(position_of) {
            if let Some(flag) = used.get_mut(position) {
                *flag = true;
            }
        }
        used
    }

    /// The results' values for `inputs`, dimensions first. See [`AffineExpr::evaluate`].
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let (dimensions, symbols) = inputs.split_at_checked(self.dimension_count)?;
        self.results.iter().map(|result| result.evaluate(dimensions, symbols)).collect()
    }

    /// A map with the same inputs and other results.
    #[must_use]
    pub fn with_results(&self, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self::new(self.dimension_count, self.symbol_count, results)
    }

    /// Substitutes dimensions and symbols by position, giving a map with the stated numbers of inputs.
    #[must_use]
    pub fn replace_variables(
        &self,
        dimensions: &[AffineExpr],
        symbols: &[AffineExpr],
        dimension_count: usize,
        symbol_count: usize,
    ) -> Self {
        let results = self.results.iter().map(|result| result.replace_variables(dimensions, symbols));
        Self::new(dimension_count, symbol_count, results)
    }

    /// The map that applies `inner` and then this one. Its symbols are this map's, then `inner`'s.
    #[must_use]
    pub fn compose(&self, inner: &Self) -> Self {
        let dimensions: Vec<_> =
            inner.results.iter().map(|result| result.shift_symbols(self.symbol_count, 0)).collect();
        self.replace_variables(&dimensions, &[], inner.dimension_count, self.symbol_count + inner.symbol_count)
    }

    /// The map that recovers each dimension from the first result that is that dimension, if each has one.
    pub fn inverse_permutation(&self) -> Option<Self> {
        let mut sources = vec![None; self.input_count()];
        for (index, result) in self.results.iter().enumerate() {
            if let Some(position) = result.as_dimension() {
                sources.get_mut(position)?.get_or_insert(index);
            }
        }
        Some(Self::projection(self.results.len(), sources.into_iter().collect::<Option<Vec<_>>>()?))
    }

    /// Renumbers the dimensions so that only those marked in `kept` remain. The others become zero.
    #[must_use]
    pub fn retain_dimensions(&self, kept: &[bool]) -> Self {
        let (dimensions, count) = renumbered(kept, Dimension);
        self.replace_variables(&dimensions, &[], count, self.symbol_count)
    }

    /// Renumbers the symbols so that only those marked in `kept` remain. The others become zero.
    #[must_use]
    pub fn retain_symbols(&self, kept: &[bool]) -> Self {
        let (symbols, count) = renumbered(kept, Symbol);
        self.replace_variables(&[], &symbols, self.dimension_count, count)
    }

    /// Simplifies each result with [`AffineExpr::simplify`].
    #[must_use]
    pub fn simplify(&self) -> Self {
        self.with_results(self.results.iter().map(AffineExpr::simplify))
    }
}

fn renumbered(kept: &[bool], variable: fn(usize) -> AffineExpr) -> (Vec<AffineExpr>, usize) {
    let mut count = 0;
    let mut variables = Vec::with_capacity(kept.len());
    for &is_kept in kept {
        variables.push(if is_kept { variable(count) } else { Constant(0) });
        count += usize::from(is_kept);
    }
    (variables, count)
}
