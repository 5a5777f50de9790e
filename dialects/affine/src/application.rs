//! An affine map with the values that it is applied to.

use marlstone_ir::{AffineMap, Arena, Value};

use crate::compose::Applied;

/// A map and its inputs, such as a loop's bound or the indices of a load.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Application<'a> {
    /// The map.
    pub map: &'a AffineMap,
    /// Its dimensions, then its symbols.
    pub operands: &'a [Value],
}

impl<'a> Application<'a> {
    /// Pairs a map with its inputs.
    pub fn new(map: &'a AffineMap, operands: &'a [Value]) -> Self {
        Self { map, operands }
    }

    /// The same function of the operands of the `affine.apply`s that define its operands. Each result is composed
    /// alone, so the operands come in the order in which the results use them.
    pub fn composed_by_result(self, ir: &Arena) -> (AffineMap, Vec<Value>) {
        let mut whole = Applied { results: Vec::new(), dimensions: Vec::new(), symbols: Vec::new() };
        for result in self.map.results() {
            let mut part = Applied { results: vec![result.clone()], ..Applied::from(self) };
            part.compose(ir);
            let results = whole.absorb(&part);
            whole.results.extend(results);
        }
        whole.canonicalize(ir);
        (whole.map(), whole.operands())
    }

    /// The operands that stand for dimensions, and those that stand for symbols.
    pub(crate) fn dimensions_and_symbols(self) -> (&'a [Value], &'a [Value]) {
        self.operands.split_at(self.map.dimension_count().min(self.operands.len()))
    }
}

impl Application<'_> {
    /// The same results in canonical form, with the `affine.apply`s that define operands taken into the map.
    pub fn with_producers_composed(self, ir: &marlstone_ir::Arena) -> (AffineMap, Vec<Value>) {
        let mut applied = crate::compose::Applied::from(self);
        applied.compose(ir);
        (applied.map(), applied.operands())
    }
}
