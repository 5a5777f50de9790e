//! The functions of elements that no single operation of arith or math is.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use marlstone::lowering::build::{Element, Scalar};

/// Up to here, repeated multiplication is about as exact as `pow`, and much faster.
const MOST_MULTIPLIED_POWER: f64 = 8.0;

/// That of integers is rounded towards zero, and wraps.
pub(crate) fn quotient<'s>(x: Scalar<'s>, divisor: Scalar<'s>) -> Scalar<'s> {
    if x.element.is_float() || x.element.is_unsigned() {
        return x / divisor;
    }
    let negates = divisor.eq(-1);
    negates.select(-x, x / negates.select(1, divisor))
}

/// It has the divisor's sign.
pub(crate) fn remainder<'s>(x: Scalar<'s>, divisor: Scalar<'s>) -> Scalar<'s> {
    if x.element.is_unsigned() {
        return x % divisor;
    }
    // The least integer divided by -1 overflows, though its remainder does not.
    let divisor = if x.element.is_float() { divisor } else { divisor.eq(-1).select(1, divisor) };
    let rest = x % divisor;
    (rest.ne(0) & (rest.lt(0) ^ divisor.lt(0))).select(rest + divisor, rest)
}

/// That of NaN is 0.
pub(crate) fn sign(x: Scalar) -> Scalar {
    x.gt(0).select(1, x.lt(0).select(-1, x.like(0)))
}

pub(crate) fn is_infinite(x: Scalar) -> Scalar {
    x.abs().eq(f64::INFINITY)
}

/// The squares are scaled, so that they neither overflow nor vanish.
pub(crate) fn hypot<'s>(x: Scalar<'s>, y: Scalar<'s>) -> Scalar<'s> {
    let (a, b) = (x.abs(), y.abs());
    let (longer, shorter) = (a.max(b), a.min(b));
    let ratio = shorter / longer;
    let length = longer.eq(0).select(0, longer * (ratio * ratio + 1.0).sqrt());
    (is_infinite(x) | is_infinite(y)).select(f64::INFINITY, length)
}

/// The amount wraps around at `width`: that of Burn's type, which is twice the element's if that was narrowed.
pub(crate) fn shift<'s>(x: Scalar<'s>, amount: Scalar<'s>, width: i64, is_left: bool) -> Scalar<'s> {
    let by = |x: Scalar<'s>, amount: Scalar<'s>| if is_left { x << amount } else { x >> amount };
    let amount = amount & (width - 1);
    if width == i64::from(x.element.bits()) {
        return by(x, amount);
    }
    // No single shift may be as long as the element.
    let third = amount / 3;
    by(by(by(x, third), third), amount - third * 2)
}

pub(crate) fn whole_power(base: Scalar, exponent: u32) -> Scalar {
    match exponent {
        0 => base.like(1),
        1 => base,
        _ if exponent.is_multiple_of(2) => whole_power(base * base, exponent / 2),
        _ => base * whole_power(base, exponent - 1),
    }
}

pub(crate) fn constant_power(base: Scalar, exponent: f64) -> Scalar {
    if exponent.fract() != 0.0 || exponent.abs() > MOST_MULTIPLIED_POWER {
        return base.powf(base.like(exponent));
    }
    let power = whole_power(base, exponent.abs() as u32);
    if exponent < 0.0 { power.recip() } else { power }
}

/// An integer's power wraps, and its exponent counts as a `u32`.
pub(crate) fn power<'s>(base: Scalar<'s>, exponent: Scalar<'s>) -> Scalar<'s> {
    if base.element.is_float() {
        return base.powf(exponent.to(base.element));
    }
    let exponent = exponent.to(Element::signed(32));
    (0..32).rev().fold(base.like(1), |power, bit| {
        let square = power * power;
        (exponent & (1_i64 << bit)).ne(0).select(square * base, square)
    })
}

pub(crate) fn relu(x: Scalar) -> Scalar {
    x.le(0).select(0, x)
}

pub(crate) fn leaky_relu<'s>(x: Scalar<'s>, slope: Scalar<'s>) -> Scalar<'s> {
    x.ge(0).select(x, x * slope)
}

/// The standard normal distribution function.
fn normal(x: Scalar) -> Scalar {
    (x * FRAC_1_SQRT_2).erf() * 0.5 + 0.5
}

pub(crate) fn gelu(x: Scalar) -> Scalar {
    x * normal(x)
}

pub(crate) fn gelu_slope(x: Scalar) -> Scalar {
    normal(x) + x * (x * x * -0.5).exp() * (FRAC_2_SQRT_PI * FRAC_1_SQRT_2 / 2.0)
}

/// The exponent is never positive, so nothing overflows.
pub(crate) fn sigmoid(x: Scalar) -> Scalar {
    let power = (-x.abs()).exp();
    x.ge(0).select(1, power) / (power + 1.0)
}

pub(crate) fn log_sigmoid(x: Scalar) -> Scalar {
    x.ge(0).select(0, x) - (-x.abs()).exp().log1p()
}
