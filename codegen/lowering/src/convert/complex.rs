//! Complex arithmetic as real arithmetic.

use std::{
    cell::RefCell,
    ops::{Add, Div, Mul, Neg, Sub},
};

use marlstone_arith::{self as arith, FloatPredicate};
use marlstone_complex::{self as complex, ComplexDialectOperation};
use marlstone_ir::{Arena, ComplexType, Operation, OperationView, Type, Value};
use marlstone_math as math;

use crate::{Emitter, build::collect};

/// `convert-complex-to-standard`: leaves only `complex.create`, `re`, `im`, `constant` and `bitcast`.
///
/// The formulas avoid needless overflow and cancellation, and are not those of mlir-opt to the operation.
pub(crate) fn convert_complex_to_standard(root: Operation, ir: &mut Arena) {
    use ComplexDialectOperation::*;
    let computes = |it: &ComplexDialectOperation| !matches!(it, Create(_) | Re(_) | Im(_) | Constant(_) | Bitcast(_));
    for operation in collect(root, ir, |it| ComplexDialectOperation::of(it, ir).filter(computes)) {
        let generic = Operation::from(operation);
        let (operands, ty) = (generic.operands(ir).to_vec(), generic.operands(ir)[0].ty(ir));
        let Some(part) = ty.cast::<ComplexType>().map(|ty| ty.element_type()) else { continue };
        let formulas = Formulas { emitter: RefCell::new(Emitter::before(ir, generic)), part, whole: ty };
        if let Some(result) = formulas.lower(operation, &operands) {
            generic.replace_with(ir, &[result]);
        }
    }
}

struct Formulas<'a, 'c> {
    emitter: RefCell<Emitter<'a, 'c>>,
    part: Type<'c>,
    whole: Type<'c>,
}

/// A real value whose operators emit arithmetic.
#[derive(Clone, Copy)]
struct Real<'f, 'a, 'c>(&'f Formulas<'a, 'c>, Value);

/// The real and the imaginary part.
type Pair<'f, 'a, 'c> = (Real<'f, 'a, 'c>, Real<'f, 'a, 'c>);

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
    fn constant(self, value: f64) -> Self {
        Self(self.0, self.0.emitter.borrow_mut().float(self.0.part, value))
    }

    fn map<V: OperationView>(self) -> Self {
        Self(self.0, self.0.emitter.borrow_mut().apply::<V>(&[self.1]))
    }

    fn with<V: OperationView>(self, other: Self) -> Self {
        Self(self.0, self.0.emitter.borrow_mut().apply::<V>(&[self.1, other.1]))
    }

    /// Gives an `i1`, for [`Self::pick`] and the logical operations.
    fn test(self, predicate: FloatPredicate, other: Self) -> Self {
        let emitter = &mut *self.0.emitter.borrow_mut();
        let builder = arith::CmpFOperation::builder(emitter.location).predicate(predicate);
        Self(self.0, builder.lhs(self.1).rhs(other.1).build(emitter).result(emitter))
    }

    fn is(self, value: f64) -> Self {
        self.test(FloatPredicate::OrderedEqual, self.constant(value))
    }

    fn is_below(self, other: Self) -> Self {
        self.test(FloatPredicate::OrderedLess, other)
    }

    fn pick(self, then: Self, otherwise: Self) -> Self {
        Self(self.0, self.0.emitter.borrow_mut().apply::<arith::SelectOperation>(&[self.1, then.1, otherwise.1]))
    }

    fn abs(self) -> Self {
        self.map::<math::AbsFOperation>()
    }

    fn signed_like(self, other: Self) -> Self {
        self.with::<math::CopySignOperation>(other)
    }

    fn sine_and_cosine(self) -> (Self, Self) {
        (self.map::<math::SinOperation>(), self.map::<math::CosOperation>())
    }
}

impl<'a, 'c> Formulas<'a, 'c> {
    fn lower(&self, operation: ComplexDialectOperation, operands: &[Value]) -> Option<Value> {
        use ComplexDialectOperation::*;
        let z @ (x, y) = self.split(operands[0]);
        let second = || self.split(operands[1]);
        let (re, im) = match operation {
            Abs(_) => return Some(magnitude(z).1),
            Angle(_) => return Some(y.with::<math::Atan2Operation>(x).1),
            Equal(_) | NotEqual(_) => {
                let ((u, v), same, other) = (second(), FloatPredicate::OrderedEqual, FloatPredicate::UnorderedNotEqual);
                return Some(match operation {
                    Equal(_) => x.test(same, u).with::<arith::AndIOperation>(y.test(same, v)).1,
                    _ => x.test(other, u).with::<arith::OrIOperation>(y.test(other, v)).1,
                });
            }
            Add(_) => {
                let (u, v) = second();
                (x + u, y + v)
            }
            Sub(_) => {
                let (u, v) = second();
                (x - u, y - v)
            }
            Mul(_) => product(z, second()),
            Div(_) => quotient(z, second()),
            Neg(_) => (-x, -y),
            Conj(_) => (x, -y),
            Exp(_) => exponential(z),
            Expm1(_) => {
                let (rise, half_sine) = (x.map::<math::ExpM1Operation>(), (y * 0.5).map::<math::SinOperation>());
                let (sine, cosine) = y.sine_and_cosine();
                (rise * cosine - half_sine * half_sine * 2.0, y.is(0.0).pick(y, (rise + 1.0) * sine))
            }
            Log(_) => logarithm(z),
            Log1p(_) => {
                let (far, angle) = logarithm((x + 1.0, y));
                let near = (x * (x + 2.0) + y * y).map::<math::Log1pOperation>() * 0.5;
                ((x.abs() + y.abs()).is_below(x.constant(0.5)).pick(near, far), angle)
            }
            Sqrt(_) => root(z),
            Rsqrt(_) => quotient((x.constant(1.0), x.constant(0.0)), root(z)),
            Sign(_) => {
                let length = magnitude(z);
                (length.is(0.0).pick(x, x / length), length.is(0.0).pick(y, y / length))
            }
            Sin(_) | Cos(_) => {
                let ((sine, cosine), even, odd) =
                    (x.sine_and_cosine(), y.map::<math::CoshOperation>(), y.map::<math::SinhOperation>());
                if matches!(operation, Sin(_)) { (sine * even, cosine * odd) } else { (cosine * even, -(sine * odd)) }
            }
            Tanh(_) => hyperbolic_tangent(z),
            Tan(_) => {
                let (u, v) = hyperbolic_tangent((-y, x));
                (v, -u)
            }
            Pow(_) => power(z, second()),
            Powi(_) => {
                let exponent = self.emitter.borrow_mut().yielding::<arith::SIToFPOperation>(&operands[1..], self.part);
                power(z, (Real(self, exponent), x.constant(0.0)))
            }
            Atan2(_) => {
                let w @ (u, v) = second();
                let ((a, b), (c, d)) = (product(z, z), product(w, w));
                let (re, im) = logarithm(quotient((u - y, v + x), root((a + c, b + d))));
                (im, -re)
            }
            _ => return None,
        };
        Some(self.emitter.borrow_mut().yielding::<complex::CreateOperation>(&[re.1, im.1], self.whole))
    }

    fn split(&self, value: Value) -> Pair<'_, 'a, 'c> {
        let emitter = &mut *self.emitter.borrow_mut();
        let re = emitter.yielding::<complex::ReOperation>(&[value], self.part);
        (Real(self, re), Real(self, emitter.yielding::<complex::ImOperation>(&[value], self.part)))
    }
}

fn product<'f, 'a, 'c>((x, y): Pair<'f, 'a, 'c>, (u, v): Pair<'f, 'a, 'c>) -> Pair<'f, 'a, 'c> {
    (x * u - y * v, y * u + x * v)
}

/// Scales by the divisor's larger part, after Smith. Division by zero is infinite, and by an infinity zero.
fn quotient<'f, 'a, 'c>((x, y): Pair<'f, 'a, 'c>, (u, v): Pair<'f, 'a, 'c>) -> Pair<'f, 'a, 'c> {
    let is_steep = u.abs().is_below(v.abs());
    let (large, small) = (is_steep.pick(v, u), is_steep.pick(u, v));
    let ratio =
        large.abs().is(f64::INFINITY).with::<arith::OrIOperation>(large.is(0.0)).pick(x.constant(0.0), small / large);
    let scale = large + large.abs().is(f64::INFINITY).pick(ratio, small * ratio);
    (is_steep.pick(x * ratio + y, x + y * ratio) / scale, is_steep.pick(y * ratio - x, y - x * ratio) / scale)
}

fn magnitude<'f, 'a, 'c>((x, y): Pair<'f, 'a, 'c>) -> Real<'f, 'a, 'c> {
    let (x, y) = (x.abs(), y.abs());
    let (large, small) = (x.with::<arith::MaximumFOperation>(y), x.with::<arith::MinimumFOperation>(y));
    let ratio = large.is(0.0).pick(large, small / large);
    let is_infinite = x.is(f64::INFINITY).with::<arith::OrIOperation>(y.is(f64::INFINITY));
    is_infinite.pick(x.constant(f64::INFINITY), large * (ratio * ratio + 1.0).map::<math::SqrtOperation>())
}

/// Where e^x alone overflows, its two halves may not.
fn exponential<'f, 'a, 'c>((x, y): Pair<'f, 'a, 'c>) -> Pair<'f, 'a, 'c> {
    let (whole, half, (sine, cosine)) =
        (x.map::<math::ExpOperation>(), (x * 0.5).map::<math::ExpOperation>(), y.sine_and_cosine());
    let scaled = |factor| whole.is(f64::INFINITY).pick(half * factor * half, whole * factor);
    (scaled(cosine), y.is(0.0).pick(y, scaled(sine)))
}

fn logarithm<'f, 'a, 'c>(z @ (x, y): Pair<'f, 'a, 'c>) -> Pair<'f, 'a, 'c> {
    (magnitude(z).map::<math::LogOperation>(), y.with::<math::Atan2Operation>(x))
}

/// Finds the larger part first, which involves no cancellation.
fn root<'f, 'a, 'c>(z @ (x, y): Pair<'f, 'a, 'c>) -> Pair<'f, 'a, 'c> {
    let large = (magnitude(z) * 0.5 + x.abs() * 0.5).map::<math::SqrtOperation>();
    let small = y.abs().is(f64::INFINITY).with::<arith::OrIOperation>(large.is(0.0)).pick(large, y.abs() * 0.5 / large);
    let is_left = x.is_below(x.constant(0.0));
    (is_left.pick(small, large), is_left.pick(large, small).signed_like(y))
}

/// With t = tanh x and s = tan y, it is (t (1 + s²) + i s (1 - t²)) / (1 + t² s²).
fn hyperbolic_tangent<'f, 'a, 'c>((x, y): Pair<'f, 'a, 'c>) -> Pair<'f, 'a, 'c> {
    let (t, s, secant) = (
        x.map::<math::TanhOperation>(),
        y.map::<math::TanOperation>(),
        x.constant(1.0) / x.map::<math::CoshOperation>(),
    );
    let scale = t * t * s * s + 1.0;
    (t * (s * s + 1.0) / scale, s * secant * secant / scale)
}

fn power<'f, 'a, 'c>(z: Pair<'f, 'a, 'c>, w @ (u, v): Pair<'f, 'a, 'c>) -> Pair<'f, 'a, 'c> {
    let ((re, im), zero) = (exponential(product(w, logarithm(z))), u.constant(0.0));
    let is_one = u.is(0.0).with::<arith::AndIOperation>(v.is(0.0));
    let is_zero = magnitude(z).is(0.0).with::<arith::AndIOperation>(zero.is_below(u));
    (is_one.pick(u.constant(1.0), is_zero.pick(zero, re)), is_one.with::<arith::OrIOperation>(is_zero).pick(zero, im))
}
