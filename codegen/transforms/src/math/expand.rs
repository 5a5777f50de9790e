//! `math-expand-ops`: spells out math functions with `exp`, `log`, `sqrt`, `sin`, `cos`, `absf`, `copysign` and arith.
//!
//! The roundings, `clampf` and `ctlz` keep their exact results. The others follow the textbook identities, which lose
//! digits where their terms cancel, and overflow where a term does.

use marlstone_arith::{self as arith, FloatPredicate, IntegerPredicate};
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{
    Arena, DenseElementsAttribute, FloatFormat, Operation, OperationView, Result, ShapedType, Type, Value,
};
use marlstone_lowering::{Emitter, build::collect};
use marlstone_math as math;

use crate::arith::lanes::{cast, compare_floats, compare_with, element_width, select, splat, with_number};

#[derive(Clone, Default)]
pub(super) struct ExpandOps {
    names: Vec<String>,
}

impl Transform for ExpandOps {
    const NAME: &str = "math-expand-ops";
    const SUMMARY: &str = "Spell out math functions with simpler ones";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] =
        &[TypedOption::new("ops", "Only these operations, such as sinh,ctlz", |it| &mut it.names)];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let chosen = |operation: Operation| {
            let name = operation.definition(ir).name.strip_prefix("math.")?;
            let is_named = self.names.is_empty() || self.names.iter().any(|it| it == name);
            (is_named && has_constants(operation.results(ir)[0].ty(ir))).then_some((operation, name))
        };
        for (operation, name) in collect(root, ir, chosen) {
            let operands = operation.operands(ir).to_vec();
            if let Some(result) = expand(&mut Emitter::before(ir, operation), name, &operands) {
                operation.replace_with(ir, &[result]);
            }
        }
        Ok(())
    }
}

/// Whether the constants of the formulas can be written in a type. Floats of 8 bits or fewer lack some.
fn has_constants(ty: Type) -> bool {
    let is_small_float = ty.element_type_or_self().is_float() && element_width(ty) <= 8;
    !is_small_float && (!ty.is_shaped() || ty.has_static_shape() || ty.is_vector())
}

fn expand(e: &mut Emitter, name: &str, operands: &[Value]) -> Option<Value> {
    let x = operands[0];
    Some(match name {
        "sinh" => hyperbolic::<arith::SubFOperation>(e, x),
        "cosh" => hyperbolic::<arith::AddFOperation>(e, x),
        "tanh" => odd_function(e, x, hyperbolic_tangent),
        "asinh" => odd_function(e, x, area::<arith::AddFOperation>),
        "acosh" => area::<arith::SubFOperation>(e, x),
        "atanh" => {
            let quotient = cayley(e, x);
            let logarithm = e.apply::<math::LogOperation>(&[quotient]);
            with::<arith::MulFOperation>(e, logarithm, -0.5)
        }
        "tan" => {
            let parts = [e.apply::<math::SinOperation>(&[x]), e.apply::<math::CosOperation>(&[x])];
            e.apply::<arith::DivFOperation>(&parts)
        }
        "exp2" => {
            let exponent = with::<arith::MulFOperation>(e, x, std::f64::consts::LN_2);
            e.apply::<math::ExpOperation>(&[exponent])
        }
        "rsqrt" => {
            let parts = [number(e, x, 1.0), e.apply::<math::SqrtOperation>(&[x])];
            e.apply::<arith::DivFOperation>(&parts)
        }
        "fma" => {
            let product = e.apply::<arith::MulFOperation>(&operands[..2]);
            e.apply::<arith::AddFOperation>(&[product, operands[2]])
        }
        "clampf" => {
            let at_most = e.apply::<arith::MinimumFOperation>(&[x, operands[2]]);
            e.apply::<arith::MaximumFOperation>(&[at_most, operands[1]])
        }
        "powf" => power(e, x, operands[1]),
        "fpowi" => {
            let element = e.element_of(x);
            let exponent = cast::<arith::SIToFPOperation>(e, operands[1], element);
            power(e, x, exponent)
        }
        "roundeven" => round_to_even(e, x),
        "round" => odd_function(e, x, round_half_up),
        "ceil" => ceiling(e, x),
        "ctlz" if element_width(x.ty(e)) > 1 => leading_zeros(e, x),
        _ => return None,
    })
}

/// A constant of the type of `model`.
fn number(e: &mut Emitter, model: Value, value: f64) -> Value {
    let ty = model.ty(e);
    match ty.cast::<ShapedType>() {
        Some(shaped) => e.constant(DenseElementsAttribute::from_f64s(shaped, &[value])),
        None => e.float(ty, value),
    }
}

fn with<V: OperationView>(e: &mut Emitter, x: Value, constant: f64) -> Value {
    let constant = number(e, x, constant);
    e.apply::<V>(&[x, constant])
}

fn test(e: &mut Emitter, predicate: FloatPredicate, x: Value, constant: f64) -> Value {
    let constant = number(e, x, constant);
    compare_floats(e, predicate, x, constant)
}

/// Computes a function of the magnitude, and gives it the sign of `x`.
fn odd_function(e: &mut Emitter, x: Value, function: impl FnOnce(&mut Emitter, Value) -> Value) -> Value {
    let size = e.apply::<math::AbsFOperation>(&[x]);
    let result = function(e, size);
    e.apply::<math::CopySignOperation>(&[result, x])
}

/// Half the sum or difference of `exp(x)` and `exp(-x)`.
fn hyperbolic<Combine: OperationView>(e: &mut Emitter, x: Value) -> Value {
    let negated = e.apply::<arith::NegFOperation>(&[x]);
    let terms = [x, negated].map(|exponent| e.apply::<math::ExpOperation>(&[exponent]));
    let twice = e.apply::<Combine>(&terms);
    with::<arith::MulFOperation>(e, twice, 0.5)
}

/// `(1 - x) / (1 + x)`
fn cayley(e: &mut Emitter, x: Value) -> Value {
    let one = number(e, x, 1.0);
    let parts = [e.apply::<arith::SubFOperation>(&[one, x]), e.apply::<arith::AddFOperation>(&[one, x])];
    e.apply::<arith::DivFOperation>(&parts)
}

/// The exponent is never positive, so nothing overflows.
fn hyperbolic_tangent(e: &mut Emitter, size: Value) -> Value {
    let exponent = with::<arith::MulFOperation>(e, size, -2.0);
    let decay = e.apply::<math::ExpOperation>(&[exponent]);
    cayley(e, decay)
}

/// `log(x + sqrt(x * x ± 1))`
fn area<Combine: OperationView>(e: &mut Emitter, x: Value) -> Value {
    let square = e.apply::<arith::MulFOperation>(&[x, x]);
    let radicand = with::<Combine>(e, square, 1.0);
    let root = e.apply::<math::SqrtOperation>(&[radicand]);
    let sum = e.apply::<arith::AddFOperation>(&[x, root]);
    e.apply::<math::LogOperation>(&[sum])
}

/// From some power of two on, every float is whole. Adding that power rounds a smaller one.
fn round_to_even(e: &mut Emitter, x: Value) -> Value {
    let precision = e.element_of(x).float_format().map_or(1, FloatFormat::precision);
    let threshold = f64::from(precision - 1).exp2();
    odd_function(e, x, |e, size| {
        let shifted = with::<arith::AddFOperation>(e, size, threshold);
        let rounded = with::<arith::SubFOperation>(e, shifted, threshold);
        let has_fraction = test(e, FloatPredicate::OrderedLess, size, threshold);
        select(e, has_fraction, rounded, size)
    })
}

fn round_half_up(e: &mut Emitter, size: Value) -> Value {
    let nearest = round_to_even(e, size);
    let error = e.apply::<arith::SubFOperation>(&[size, nearest]);
    let went_down_at_tie = test(e, FloatPredicate::OrderedEqual, error, 0.5);
    let next = with::<arith::AddFOperation>(e, nearest, 1.0);
    select(e, went_down_at_tie, next, nearest)
}

fn ceiling(e: &mut Emitter, x: Value) -> Value {
    let nearest = round_to_even(e, x);
    let went_down = compare_floats(e, FloatPredicate::OrderedLess, nearest, x);
    let next = with::<arith::AddFOperation>(e, nearest, 1.0);
    let result = select(e, went_down, next, nearest);
    e.apply::<math::CopySignOperation>(&[result, x])
}

fn is_whole(e: &mut Emitter, x: Value) -> Value {
    let nearest = round_to_even(e, x);
    compare_floats(e, FloatPredicate::OrderedEqual, nearest, x)
}

/// `exp(y * log |x|)`, with the signs and the special cases of C's `pow`.
fn power(e: &mut Emitter, x: Value, y: Value) -> Value {
    let size = e.apply::<math::AbsFOperation>(&[x]);
    let logarithm = e.apply::<math::LogOperation>(&[size]);
    let exponent = e.apply::<arith::MulFOperation>(&[y, logarithm]);
    let magnitude = e.apply::<math::ExpOperation>(&[exponent]);
    let trivial = [test(e, FloatPredicate::OrderedEqual, y, 0.0), test(e, FloatPredicate::OrderedEqual, size, 1.0)];
    let is_one = e.apply::<arith::OrIOperation>(&trivial);
    let one = number(e, x, 1.0);
    let magnitude = select(e, is_one, one, magnitude);

    let half = with::<arith::MulFOperation>(e, y, 0.5);
    let is_even = is_whole(e, half);
    let signed = e.apply::<math::CopySignOperation>(&[magnitude, x]);
    let of_whole = select(e, is_even, magnitude, signed);

    let bounds =
        [test(e, FloatPredicate::OrderedLess, x, 0.0), test(e, FloatPredicate::OrderedLess, size, f64::INFINITY)];
    let has_no_roots = e.apply::<arith::AndIOperation>(&bounds);
    let nan = number(e, x, f64::NAN);
    let of_fraction = select(e, has_no_roots, nan, magnitude);
    let has_whole_exponent = is_whole(e, y);
    select(e, has_whole_exponent, of_whole, of_fraction)
}

/// A binary search for the highest bit that is set.
fn leading_zeros(e: &mut Emitter, x: Value) -> Value {
    let width = element_width(x.ty(e));
    let mut rest = x;
    let mut count = splat(e, x, width.into());
    for step in (0..=(width - 1).ilog2()).rev().map(|power| 1_i64 << power) {
        let high = with_number::<arith::ShRUIOperation>(e, rest, step);
        let is_empty = compare_with(e, IntegerPredicate::Equal, high, 0);
        let fewer = with_number::<arith::SubIOperation>(e, count, step);
        count = select(e, is_empty, count, fewer);
        rest = select(e, is_empty, rest, high);
    }
    // What is left is the highest bit itself, or zero.
    e.apply::<arith::SubIOperation>(&[count, rest])
}
