use std::marker::PhantomData;

use marlstone::ir::{self, AffineMapAttribute};

use super::AffineExpr;
use crate::{
    Context, ContextRef, Error,
    error::OrOutOfBounds,
    raw::MlirAffineMap,
    store::{Store, Wrapper},
};

/// A list of affine expressions over dimensions and symbols.
#[derive(Clone, Copy)]
pub struct AffineMap<'c>(MlirAffineMap, PhantomData<&'c Context>);

wrapper!(AffineMap<'c>: ir::AttributeId);
display!(AffineMap<'_> => |this| read(this.0).to_string());
debug!(AffineMap<'_> => "" "");

pub(super) fn intern(store: &'static Store, map: ir::AffineMap) -> MlirAffineMap {
    store.with(|scope| scope.lift::<AffineMap>(AffineMapAttribute::new(scope.context, map))).0
}

pub(super) fn read(handle: MlirAffineMap) -> ir::AffineMap {
    handle.with(|_, map| map.cast::<AffineMapAttribute>().expect("the handle is an affine map's").map().clone())
}

macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident -> $type:ty = $native:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> $type {
            read(self.0).$native()
        }
    )*};
}

impl<'c> AffineMap<'c> {
    /// The map with these inputs and results.
    pub fn new(context: &'c Context, dims: usize, symbols: usize, exprs: &[AffineExpr<'c>]) -> Self {
        let results = exprs.iter().map(|expression| expression.native_in(context.0));
        Self::wrap(intern(context.0, ir::AffineMap::new(dims, symbols, results)))
    }

    /// `() -> ()`
    pub fn empty(context: &'c Context) -> Self {
        Self::zero_result(context, 0, 0)
    }

    /// A map with inputs and no result.
    pub fn zero_result(context: &'c Context, dims: usize, symbols: usize) -> Self {
        Self::new(context, dims, symbols, &[])
    }

    /// `() -> (value)`
    pub fn constant(context: &'c Context, value: i64) -> Self {
        Self::wrap(intern(context.0, ir::AffineMap::constant(value)))
    }

    /// The map that returns its dimensions unchanged.
    pub fn multi_dim_identity(context: &'c Context, dims: usize) -> Self {
        Self::wrap(intern(context.0, ir::AffineMap::identity(dims)))
    }

    /// The map that returns its last few dimensions.
    pub fn minor_identity(context: &'c Context, dims: usize, results: usize) -> Self {
        Self::wrap(intern(context.0, ir::AffineMap::minor_identity(dims, results)))
    }

    /// The map that returns its dimensions in this order.
    pub fn permutation(context: &'c Context, permutation: &[u32]) -> Self {
        let positions: Vec<usize> = permutation.iter().map(|&position| position as usize).collect();
        Self::wrap(intern(context.0, ir::AffineMap::permutation(&positions)))
    }

    /// Its context.
    pub fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.0.store)
    }

    questions! {
        /// How many dimensions it takes.
        dim_count -> usize = dimension_count;
        /// How many symbols it takes.
        symbol_count -> usize = symbol_count;
        /// How many results it has.
        result_count -> usize = result_count;
        /// How many dimensions and symbols it takes.
        input_count -> usize = input_count;
        /// Whether it has neither inputs nor results.
        is_empty -> bool = is_empty;
        /// Whether it returns its dimensions unchanged.
        is_identity -> bool = is_identity;
        /// Whether it returns its last few dimensions.
        is_minor_identity -> bool = is_minor_identity;
        /// Whether it returns each dimension once.
        is_permutation -> bool = is_permutation;
        /// Whether it returns only dimensions, each at most once.
        is_projected_permutation -> bool = is_projected_permutation;
    }

    /// Whether its one result is a constant.
    pub fn is_single_constant(&self) -> bool {
        read(self.0).single_constant().is_some()
    }

    /// The value of its one result. It panics unless [`Self::is_single_constant`].
    pub fn single_constant_result(&self) -> i64 {
        read(self.0).single_constant().expect("the map's one result is a constant")
    }

    /// One of its results.
    pub fn result(&self, index: usize) -> Result<AffineExpr<'c>, Error> {
        let result = read(self.0).results().get(index).cloned();
        result.map(|it| AffineExpr::intern(self.0.store, it)).or_out_of_bounds("affine map result", index, self)
    }

    /// With only its first `n` results.
    pub fn major_sub_map(&self, n: usize) -> Self {
        self.sub_map(&(0..n.min(self.result_count())).collect::<Vec<_>>())
    }

    /// With only its last `n` results.
    pub fn minor_sub_map(&self, n: usize) -> Self {
        self.sub_map(&(self.result_count().saturating_sub(n)..self.result_count()).collect::<Vec<_>>())
    }

    /// With only the results at these positions.
    pub fn sub_map(&self, positions: &[usize]) -> Self {
        let map = read(self.0);
        Self::wrap(intern(self.0.store, map.with_results(positions.iter().map(|&at| map.results()[at].clone()))))
    }

    /// With one expression in place of another throughout, and new numbers of inputs.
    pub fn replace(&self, expr: AffineExpr<'c>, replacement: AffineExpr<'c>, dims: usize, symbols: usize) -> Self {
        let (map, store) = (read(self.0), self.0.store);
        let (old, new) = (expr.native_in(store), replacement.native_in(store));
        let results = map.results().iter().map(|result| result.replace(|part| (*part == old).then(|| new.clone())));
        Self::wrap(intern(store, ir::AffineMap::new(dims, symbols, results)))
    }

    /// Writes it to standard error.
    pub fn dump(&self) {
        eprintln!("{self}");
    }

    raw_methods!(MlirAffineMap: to_raw);
}
