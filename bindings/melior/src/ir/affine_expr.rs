use std::{
    marker::PhantomData,
    ops::{Add, Mul},
};

use marlstone::ir::{self, AffineOperator};

use super::{AffineMap, affine_map};
use crate::{
    Context, ContextRef,
    raw::MlirAffineExpr,
    store::{Store, Wrapper},
};

/// An expression of dimensions, symbols and constants. It is simplified as it is built.
///
/// # Panics
/// An accessor for one kind of expression panics on another kind.
#[derive(Clone, Copy)]
pub struct AffineExpr<'c>(MlirAffineExpr, PhantomData<&'c Context>);

wrapper!(AffineExpr<'c>: ir::AttributeId);
display!(AffineExpr<'_> => |this| this.native().to_string());
debug!(AffineExpr<'_> => "" "");

macro_rules! questions {
    (|$it:ident| $($name:ident $what:literal => $test:expr,)*) => {$(
        #[doc = concat!("Whether it is ", $what, ".")]
        pub fn $name(&self) -> bool {
            let $it = self.native();
            $test
        }
    )*};
}

impl<'c> AffineExpr<'c> {
    /// Native expressions are not interned, so the handle is that of a map with this one result.
    pub(super) fn intern(store: &'static Store, expression: ir::AffineExpr) -> Self {
        Self::wrap(affine_map::intern(store, ir::AffineMap::new(0, 0, [expression])))
    }

    fn native(self) -> ir::AffineExpr {
        affine_map::read(self.0).results()[0].clone()
    }

    pub(super) fn native_in(self, store: &Store) -> ir::AffineExpr {
        store.expect(self.0.store);
        self.native()
    }

    fn binary(operator: AffineOperator, lhs: Self, rhs: Self) -> Self {
        Self::intern(lhs.0.store, ir::AffineExpr::binary(operator, lhs.native(), rhs.native_in(lhs.0.store)))
    }

    /// The dimension at a position.
    pub fn dim(context: &'c Context, position: usize) -> Self {
        Self::intern(context.0, ir::AffineExpr::dimension(position))
    }

    /// The symbol at a position.
    pub fn symbol(context: &'c Context, position: usize) -> Self {
        Self::intern(context.0, ir::AffineExpr::symbol(position))
    }

    /// A number.
    pub fn constant(context: &'c Context, value: i64) -> Self {
        Self::intern(context.0, ir::AffineExpr::constant(value))
    }

    /// The quotient, rounded up.
    pub fn ceil_div(lhs: Self, rhs: Self) -> Self {
        Self::binary(AffineOperator::CeilDivide, lhs, rhs)
    }

    /// The quotient, rounded down.
    pub fn floor_div(lhs: Self, rhs: Self) -> Self {
        Self::binary(AffineOperator::FloorDivide, lhs, rhs)
    }

    /// The remainder.
    pub fn modulo(lhs: Self, rhs: Self) -> Self {
        Self::binary(AffineOperator::Modulo, lhs, rhs)
    }

    /// Its context.
    pub fn context(&self) -> ContextRef<'c> {
        ContextRef::of(self.0.store)
    }

    /// A dimension's position.
    pub fn dim_position(&self) -> usize {
        self.native().as_dimension().expect("the expression is a dimension")
    }

    /// A symbol's position.
    pub fn symbol_position(&self) -> usize {
        self.native().as_symbol().expect("the expression is a symbol")
    }

    /// A constant's value.
    pub fn constant_value(&self) -> i64 {
        self.native().as_constant().expect("the expression is a constant")
    }

    /// The left operand.
    pub fn lhs(&self) -> Self {
        Self::intern(self.0.store, self.native().as_binary().expect("the expression is binary").1.clone())
    }

    /// The right operand.
    pub fn rhs(&self) -> Self {
        Self::intern(self.0.store, self.native().as_binary().expect("the expression is binary").2.clone())
    }

    /// The greatest number known to divide it.
    pub fn largest_known_divisor(&self) -> i64 {
        self.native().largest_known_divisor()
    }

    questions! { |it|
        is_dim "a dimension" => it.as_dimension().is_some(),
        is_symbol "a symbol" => it.as_symbol().is_some(),
        is_constant "a constant" => it.as_constant().is_some(),
        is_add "a sum" => it.operands_of(AffineOperator::Add).is_some(),
        is_mul "a product" => it.operands_of(AffineOperator::Multiply).is_some(),
        is_mod "a remainder" => it.operands_of(AffineOperator::Modulo).is_some(),
        is_floor_div "a quotient rounded down" => it.operands_of(AffineOperator::FloorDivide).is_some(),
        is_ceil_div "a quotient rounded up" => it.operands_of(AffineOperator::CeilDivide).is_some(),
        is_binary "made of two operands" => it.as_binary().is_some(),
        is_pure_affine "multiplied and divided by constants only" => it.is_pure_affine(),
        is_symbolic_or_constant "free of dimensions" => it.is_symbolic_or_constant(),
    }

    /// Whether it mentions that dimension.
    pub fn is_function_of_dim(&self, position: usize) -> bool {
        self.native().uses_dimension(position)
    }

    /// Whether the factor is known to divide it.
    pub fn is_multiple_of(&self, factor: i64) -> bool {
        self.native().is_multiple_of(factor)
    }

    /// With the map's results in place of its dimensions.
    pub fn compose(&self, map: AffineMap<'c>) -> Self {
        self.0.store.expect(map.handle().store);
        Self::intern(self.0.store, self.native().replace_variables(affine_map::read(map.handle()).results(), &[]))
    }

    /// With `shift` added to the dimensions from `offset` up to `num_dims`.
    pub fn shift_dims(&self, num_dims: usize, shift: usize, offset: usize) -> Self {
        let moved = shifted(ir::AffineExpr::dimension, num_dims, shift, offset);
        Self::intern(self.0.store, self.native().replace_variables(&moved, &[]))
    }

    /// With `shift` added to the symbols from `offset` up to `num_symbols`.
    pub fn shift_symbols(&self, num_symbols: usize, shift: usize, offset: usize) -> Self {
        let moved = shifted(ir::AffineExpr::symbol, num_symbols, shift, offset);
        Self::intern(self.0.store, self.native().replace_variables(&[], &moved))
    }

    /// Writes it to standard error.
    pub fn dump(&self) {
        eprintln!("{self}");
    }

    raw_methods!(MlirAffineExpr: to_raw);
}

fn shifted(variable: fn(usize) -> ir::AffineExpr, count: usize, shift: usize, offset: usize) -> Vec<ir::AffineExpr> {
    (0..count).map(|position| variable(if position < offset { position } else { position + shift })).collect()
}

impl Add for AffineExpr<'_> {
    type Output = Self;

    fn add(self, rhs: Self) -> Self {
        Self::binary(AffineOperator::Add, self, rhs)
    }
}

impl Mul for AffineExpr<'_> {
    type Output = Self;

    fn mul(self, rhs: Self) -> Self {
        Self::binary(AffineOperator::Multiply, self, rhs)
    }
}
