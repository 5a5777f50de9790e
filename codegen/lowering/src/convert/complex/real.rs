//! Real values whose operators emit arithmetic, so that formulas read as formulas.

use std::{
    cell::{RefCell, RefMut},
    ops::{Add, Div, Mul, Neg, Sub},
};

use marlstone_arith::{self as arith, FloatPredicate};
use marlstone_ir::{OperationView, Type, Value};
use marlstone_math as math;

use crate::Emitter;

/// Where a formula's operations go, and the float type that it computes in.
pub(super) struct Formula<'a, 'c> {
    emitter: RefCell<Emitter<'a, 'c>>,
    pub(super) ty: Type<'c>,
}

impl<'a, 'c> Formula<'a, 'c> {
    pub(super) fn new(emitter: Emitter<'a, 'c>, ty: Type<'c>) -> Self {
        Self { emitter: RefCell::new(emitter), ty }
    }

    pub(super) fn emitter(&self) -> RefMut<'_, Emitter<'a, 'c>> {
        self.emitter.borrow_mut()
    }

    pub(super) fn real(&self, value: Value) -> Real<'_, 'a, 'c> {
        Real { formula: self, value }
    }

    /// A value of another type, converted by a `V`.
    pub(super) fn convert<V: OperationView>(&self, value: Value) -> Real<'_, 'a, 'c> {
        self.real(self.emitter().yielding::<V>(&[value], self.ty))
    }
}

/// A float, or the `i1` that a test gives.
#[derive(Clone, Copy)]
pub(super) struct Real<'f, 'a, 'c> {
    formula: &'f Formula<'a, 'c>,
    pub(super) value: Value,
}

macro_rules! operators {
    ($($trait:ident $method:ident $view:ident;)*) => {$(
        impl $trait for Real<'_, '_, '_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.with::<arith::$view>(other)
            }
        }

        impl $trait<f64> for Real<'_, '_, '_> {
            type Output = Self;

            fn $method(self, other: f64) -> Self {
                self.with::<arith::$view>(self.constant(other))
            }
        }
    )*};
}

operators! {
    Add add AddFOperation;
    Sub sub SubFOperation;
    Mul mul MulFOperation;
    Div div DivFOperation;
}

impl Neg for Real<'_, '_, '_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.map::<arith::NegFOperation>()
    }
}

impl Real<'_, '_, '_> {
    /// Whether it has no more range than an f32.
    pub(super) fn is_single(self) -> bool {
        self.formula.ty.bit_width() == Some(32)
    }

    pub(super) fn constant(self, value: f64) -> Self {
        self.formula.real(self.formula.emitter().float(self.formula.ty, value))
    }

    pub(super) fn map<V: OperationView>(self) -> Self {
        self.formula.real(self.formula.emitter().apply::<V>(&[self.value]))
    }

    pub(super) fn with<V: OperationView>(self, other: Self) -> Self {
        self.formula.real(self.formula.emitter().apply::<V>(&[self.value, other.value]))
    }

    pub(super) fn test(self, predicate: FloatPredicate, other: Self) -> Self {
        let emitter = &mut *self.formula.emitter();
        let builder = arith::CmpFOperation::builder(emitter.location).predicate(predicate);
        self.formula.real(builder.lhs(self.value).rhs(other.value).build(emitter).result(emitter))
    }

    pub(super) fn is(self, value: f64) -> Self {
        self.test(FloatPredicate::OrderedEqual, self.constant(value))
    }

    pub(super) fn is_below(self, other: Self) -> Self {
        self.test(FloatPredicate::OrderedLess, other)
    }

    pub(super) fn and(self, other: Self) -> Self {
        self.with::<arith::AndIOperation>(other)
    }

    pub(super) fn or(self, other: Self) -> Self {
        self.with::<arith::OrIOperation>(other)
    }

    /// Chooses by the result of a test.
    pub(super) fn pick(self, then: Self, otherwise: Self) -> Self {
        let operands = [self.value, then.value, otherwise.value];
        self.formula.real(self.formula.emitter().apply::<arith::SelectOperation>(&operands))
    }

    pub(super) fn abs(self) -> Self {
        self.map::<math::AbsFOperation>()
    }

    pub(super) fn max(self, other: Self) -> Self {
        self.with::<arith::MaximumFOperation>(other)
    }

    pub(super) fn signed_like(self, other: Self) -> Self {
        self.with::<math::CopySignOperation>(other)
    }
}
