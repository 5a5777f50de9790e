//! StableHLO's operations on floats and integers. Unlike arith's, they are defined for all operands.

use marlstone_arith as arith;
use marlstone_ir::{FloatFormat, Type, Value};
use marlstone_math as math;
use marlstone_stablehlo::{ComparisonDirection, ComparisonType, StablehloDialectOperation as Stablehlo};

use super::{element, formula, rounded_once};
use crate::{
    Emitter,
    build::{Element, Scalar},
};

pub(super) fn apply<'c>(e: &mut Emitter<'_, 'c>, source: Stablehlo, operands: &[Value], ty: Type<'c>) -> Value {
    use Stablehlo::*;
    match source {
        Fma(_) => e.apply::<math::FmaOperation>(operands),
        Logistic(_) => rounded_once(e, operands, ty, |x| ((-x[0]).exp() + 1.0).recip()),
        BitcastConvert(_) => formula(e, operands, ty, |x| x[0].reinterpret(element(ty))),
        Compare(compare) => {
            let direction = compare.comparison_direction(e);
            let is_total = compare.compare_type(e) == Some(ComparisonType::TotalOrder);
            formula(e, operands, ty, |x| {
                let [lhs, rhs] = [x[0], x[1]].map(|it| if is_total { total_order_key(it) } else { it });
                relate(direction, lhs, rhs)
            })
        }
        ReducePrecision(reduce) => {
            let (exponent, mantissa) = (reduce.exponent_bits(e), reduce.mantissa_bits(e));
            let format = ty.float_format().expect("the operand is a float");
            formula(e, operands, ty, |x| reduce_precision(x[0], format, exponent, mantissa))
        }
        _ => formula(e, operands, ty, |x| compute(source, x)),
    }
}

fn compute<'s>(source: Stablehlo, operands: &[Scalar<'s>]) -> Scalar<'s> {
    use Stablehlo::*;
    let x = operands[0];
    let y = operands.get(1).copied().unwrap_or(x);
    let is_float = x.element.is_float();
    match source {
        Abs(_) => x.abs(),
        And(_) => x & y,
        Atan2(_) => x.atan2(y),
        Cbrt(_) => x.unary::<math::CbrtOperation>(),
        Ceil(_) => x.ceil(),
        Clamp(_) => y.clamp(x, operands[2]),
        Clz(_) => x.unary::<math::CountLeadingZerosOperation>(),
        Cosine(_) => x.cos(),
        Div(_) if is_float => x / y,
        Div(_) => y.eq(0).select(-1, x / safe_divisor(x, y)),
        Exp(_) => x.exp(),
        Exp2(_) => x.unary::<math::Exp2Operation>(),
        Expm1(_) => x.unary::<math::ExpM1Operation>(),
        Floor(_) => x.floor(),
        Imag(_) => x.like(0),
        IsFinite(_) => x.abs().lt(f64::INFINITY),
        Log(_) => x.log(),
        Log1p(_) => x.log1p(),
        Log2(_) => x.unary::<math::Log2Operation>(),
        Max(_) => x.max(y),
        Min(_) => x.min(y),
        Neg(_) => -x,
        Not(_) => !x,
        Or(_) => x | y,
        PopulationCount(_) => x.unary::<math::CtPopOperation>(),
        Pow(_) if is_float => x.powf(y),
        Pow(_) => integer_power(x, y),
        Real(_) => x,
        Rem(_) if is_float => x % y,
        Rem(_) => y.eq(0).select(x, x % safe_divisor(x, y)),
        Round(_) => x.unary::<math::RoundOperation>(),
        RoundNearestEven(_) => x.round_even(),
        Rsqrt(_) => x.unary::<math::RsqrtOperation>(),
        ShiftLeft(_) => is_shift_inside(y).select(x << bounded_shift(y), x.like(0)),
        ShiftRightArithmetic(_) => x.binary::<arith::ShRSIOperation>(bounded_shift(y)),
        ShiftRightLogical(_) => {
            is_shift_inside(y).select(x.binary::<arith::ShRUIOperation>(bounded_shift(y)), x.like(0))
        }
        Sign(_) if is_float => x.gt(0).select(1, x.lt(0).select(-1, x)),
        Sign(_) => x.clamp(-1, 1),
        Sine(_) => x.sin(),
        Sqrt(_) => x.sqrt(),
        Subtract(_) => x - y,
        Tan(_) => x.tan(),
        Tanh(_) => x.tanh(),
        Xor(_) => x ^ y,
        _ => unreachable!("the other operations are not elementwise, or have been lowered by now"),
    }
}

pub(super) fn relate<'s>(direction: ComparisonDirection, lhs: Scalar<'s>, rhs: Scalar<'s>) -> Scalar<'s> {
    match direction {
        ComparisonDirection::Equal => lhs.eq(rhs),
        ComparisonDirection::NotEqual => lhs.ne(rhs),
        ComparisonDirection::GreaterOrEqual => lhs.ge(rhs),
        ComparisonDirection::Greater => lhs.gt(rhs),
        ComparisonDirection::LessOrEqual => lhs.le(rhs),
        ComparisonDirection::Less => lhs.lt(rhs),
    }
}

/// An integer whose order is IEEE 754's total order of the float: -NaN, -∞, …, -0, +0, …, +∞, +NaN.
pub(in crate::convert::stablehlo) fn total_order_key(x: Scalar<'_>) -> Scalar<'_> {
    if !x.element.is_float() {
        return x;
    }
    let bits = x.bits();
    bits.lt(0).select(bits ^ bits.element.extremes().1, bits)
}

/// 1 where the division would trap. The least integer over -1 then wraps to itself, with no remainder.
fn safe_divisor<'s>(dividend: Scalar<'s>, divisor: Scalar<'s>) -> Scalar<'s> {
    let mut traps = divisor.eq(0);
    if !divisor.element.is_unsigned() {
        traps = traps | (dividend.eq(dividend.element.extremes().0) & divisor.eq(-1));
    }
    traps.select(1, divisor)
}

fn as_unsigned(x: Scalar<'_>) -> Scalar<'_> {
    x.to(Element::unsigned(x.element.bits()))
}

fn is_shift_inside(amount: Scalar<'_>) -> Scalar<'_> {
    as_unsigned(amount).lt(i64::from(amount.element.bits()))
}

fn bounded_shift(amount: Scalar<'_>) -> Scalar<'_> {
    as_unsigned(amount).min(i64::from(amount.element.bits()) - 1).to(amount.element)
}

/// Wraps on overflow. A negative exponent gives 0, unless the base is 1 or -1.
fn integer_power<'s>(base: Scalar<'s>, exponent: Scalar<'s>) -> Scalar<'s> {
    // `math.ipowi` reads its exponent as signed, and half of one is never negative.
    let half = exponent.binary::<arith::ShRUIOperation>(1);
    let even = (base * base).binary::<math::IPowIOperation>(half);
    let power = (exponent & 1).eq(0).select(even, even * base);
    if base.element.is_unsigned() { power } else { (exponent.lt(0) & base.abs().ne(1)).select(0, power) }
}

/// Rounds to nearest even in a format with these numbers of bits, which has no subnormal numbers.
fn reduce_precision(x: Scalar<'_>, format: FloatFormat, exponent_bits: i64, mantissa_bits: i64) -> Scalar<'_> {
    let own_mantissa = i64::from(format.precision()) - 1;
    let own_exponent = i64::from(format.bit_width()) - own_mantissa - 1;
    let mut bits = x.bits();
    if mantissa_bits < own_mantissa {
        let dropped = own_mantissa - mantissa_bits;
        let below_half = (1 << (dropped - 1)) - 1;
        let is_odd = (bits >> dropped) & 1;
        bits = (bits + is_odd + below_half) & (-1_i64 << dropped);
    }
    let mut rounded = bits.reinterpret(x.element);
    if exponent_bits < own_exponent {
        let bias = f64::from((1_i32 << (exponent_bits - 1)) - 1);
        let magnitude = rounded.abs();
        let bounded = magnitude.ge((bias + 1.0).exp2()).select(f64::INFINITY, magnitude);
        let bounded = magnitude.lt((1.0 - bias).exp2()).select(0, bounded);
        rounded = bounded.binary::<math::CopySignOperation>(x);
    }
    x.is_nan().select(x, rounded)
}
