//! Sizes as products of a number and of sizes that nothing more is known of.

use hashbrown::HashMap;
use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{Arena, Type, Value};
use marlstone_support::{Mixed, constant_integer};
use smallvec::SmallVec;

use crate::Emitter;

/// A product of more factors becomes a factor itself, so that repeated squaring stays cheap.
const MOST_FACTORS: usize = 8;

/// It equals its value modulo 2^64.
#[derive(Clone, Debug)]
pub(super) struct Monomial {
    pub(super) number: i64,
    pub(super) factors: SmallVec<[Value; 2]>,
}

impl PartialEq for Monomial {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
            && self.factors.len() == other.factors.len()
            && self.without(&other.factors).is_some()
    }
}

impl Monomial {
    pub(super) fn constant(number: i64) -> Self {
        Self { number, factors: SmallVec::new() }
    }

    pub(super) fn as_constant(&self) -> Option<i64> {
        self.factors.is_empty().then_some(self.number)
    }

    pub(super) fn as_value(&self) -> Option<Value> {
        if let (1, &[value]) = (self.number, &self.factors[..]) { Some(value) } else { None }
    }

    pub(super) fn times(&self, other: &Self) -> Option<Self> {
        let factors: SmallVec<[Value; 2]> = self.factors.iter().chain(&other.factors).copied().collect();
        (factors.len() <= MOST_FACTORS).then_some(Self { number: self.number.checked_mul(other.number)?, factors })
    }

    /// The quotient, if there is no remainder whatever the factors are.
    pub(super) fn over(&self, divisor: &Self) -> Option<Self> {
        let is_exact = divisor.number > 0 && self.number % divisor.number == 0;
        Some(Self {
            factors: self.without(&divisor.factors).filter(|_| is_exact)?,
            number: self.number / divisor.number,
        })
    }

    fn without(&self, removed: &[Value]) -> Option<SmallVec<[Value; 2]>> {
        let mut rest = self.factors.clone();
        for factor in removed {
            rest.remove(rest.iter().position(|own| own == factor)?);
        }
        Some(rest)
    }

    /// Computes it as an index.
    pub(super) fn emit(&self, e: &mut Emitter) -> Mixed {
        let index = Type::index(e.context());
        let mut product = Mixed::Static(self.number);
        for &factor in &self.factors {
            let is_index = factor.ty(e) == index;
            let factor =
                if is_index { factor } else { e.yielding::<marlstone_arith::IndexCastOperation>(&[factor], index) };
            product = e.multiply(Mixed::Dynamic(factor), product);
        }
        product
    }
}

/// What is known of a function's index and i64 values, up to some place in it.
#[derive(Default)]
pub(super) struct Monomials {
    products: HashMap<Value, Monomial>,
    /// The factors that assertions have shown to equal something else.
    equals: HashMap<Value, Monomial>,
}

impl Monomials {
    pub(super) fn of(&self, value: Value, ir: &Arena) -> Monomial {
        let alone = Monomial { number: 1, factors: [value].into_iter().collect() };
        let known = constant_integer(value, ir).map(Monomial::constant).or_else(|| self.products.get(&value).cloned());
        let known = known.unwrap_or(alone);
        let substitute = |product: Monomial, &factor: &Value| {
            let alone = || Monomial { number: 1, factors: [factor].into_iter().collect() };
            product.times(&self.equals.get(&factor).cloned().unwrap_or_else(alone))
        };
        known.factors.iter().try_fold(Monomial::constant(known.number), substitute).unwrap_or(known)
    }

    pub(super) fn of_size(&self, size: Mixed, ir: &Arena) -> Monomial {
        match size {
            Mixed::Static(number) => Monomial::constant(number),
            Mixed::Dynamic(value) => self.of(value, ir),
        }
    }

    pub(super) fn is_size(value: Value, ir: &Arena) -> bool {
        value.ty(ir).is_index() || value.ty(ir) == Type::i64(ir.context())
    }

    /// Takes in the definition of a value.
    pub(super) fn learn(&mut self, value: Value, ir: &Arena) {
        let Some(operation) = value.defining_operation(ir) else { return };
        if !operation.operands(ir).iter().chain([&value]).all(|&it| Self::is_size(it, ir)) {
            return;
        }
        let product = match (Arith::of(operation, ir), operation.operands(ir)) {
            (Some(Arith::IndexCast(_)), &[source]) => Some(self.of(source, ir)),
            (Some(Arith::MulI(_)), &[left, right]) => self.of(left, ir).times(&self.of(right, ir)),
            _ => None,
        };
        self.products.extend(product.map(|product| (value, product)));
    }

    /// Likewise for a product of several factors that has just been emitted.
    pub(super) fn learn_with_operands(&mut self, value: Value, ir: &Arena) {
        let is_new = |value: &Value| {
            !self.products.contains_key(value) && value.defined_by::<marlstone_arith::MulIOperation>(ir).is_some()
        };
        let earlier = |value: &Value| value.defining_operation(ir)?.operands(ir).iter().copied().find(is_new);
        let chain: Vec<Value> = std::iter::successors(Some(value).filter(is_new), earlier).take(MOST_FACTORS).collect();
        chain.into_iter().rev().for_each(|product| self.learn(product, ir));
    }

    pub(super) fn define(&mut self, value: Value, product: Monomial) {
        if product.as_value() != Some(value) {
            self.products.insert(value, product);
        }
    }

    /// Takes in that two values are equal from here on. The size of an argument is the better name for both.
    pub(super) fn equate(&mut self, left: Value, right: Value, ir: &Arena) {
        let mut sides = [left, right].map(|side| self.of(side, ir));
        sides.sort_by_key(|side| {
            side.as_value().is_none_or(|it| it.defined_by::<marlstone_tensor::DimOperation>(ir).is_some())
        });
        let [replaced, kept] = sides;
        if let Some(factor) = replaced.as_value().filter(|factor| !kept.factors.contains(factor)) {
            self.equals.insert(factor, kept);
        }
    }
}
