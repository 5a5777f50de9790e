//! CHLO's functions of real numbers. None has a branch or a loop, so that they vectorize.

use std::f64::consts::{FRAC_2_SQRT_PI, PI, TAU};

use marlstone_chlo::ChloDialectOperation as Chlo;
use marlstone_ir::{Type, Value};
use marlstone_math as math;

use super::{formula, rounded_once};
use crate::{
    Emitter,
    build::{Element, Scalar},
};

pub(super) fn apply<'c>(e: &mut Emitter<'_, 'c>, source: Chlo, operands: &[Value], ty: Type<'c>) -> Value {
    use Chlo::*;
    match source {
        NextAfter(_) => formula(e, operands, ty, |x| next_after(x[0], x[1])),
        Mulhi(_) => formula(e, operands, ty, |x| high_half_of_product(x[0], x[1])),
        _ => rounded_once(e, operands, ty, |operands| {
            let x = operands[0];
            match source {
                Acos(_) => x.acos(),
                Acosh(_) => x.acosh(),
                Asin(_) => x.asin(),
                Asinh(_) => x.asinh(),
                Atan(_) => x.atan(),
                Atanh(_) => x.atanh(),
                BesselI1e(_) => scaled_bessel_i1(x),
                Conj(_) => x,
                Cosh(_) => x.cosh(),
                Digamma(_) => digamma(x),
                Erf(_) => x.erf(),
                ErfInv(_) => inverse_erf(x),
                Erfc(_) => x.unary::<math::ErfcOperation>(),
                IsInf(_) => x.abs().eq(f64::INFINITY),
                IsNegInf(_) => x.eq(f64::NEG_INFINITY),
                IsPosInf(_) => x.eq(f64::INFINITY),
                Lgamma(_) => log_gamma(x),
                Polygamma(_) => polygamma(x, operands[1]),
                Sinh(_) => x.sinh(),
                Square(_) => x * x,
                Tan(_) => x.tan(),
                Zeta(_) => zeta(x, operands[1]),
                _ => unreachable!("the other operations are not elementwise"),
            }
        }),
    }
}

fn is_double(x: Scalar) -> bool {
    x.element.bits() > 32
}

fn is_whole(x: Scalar<'_>) -> Scalar<'_> {
    x.eq(x.floor())
}

fn is_even(x: Scalar<'_>) -> Scalar<'_> {
    is_whole(x * 0.5)
}

fn copy_sign<'s>(magnitude: Scalar<'s>, sign: Scalar<'s>) -> Scalar<'s> {
    magnitude.binary::<math::CopySignOperation>(sign)
}

/// Floats of one sign are in the order of their bits.
fn next_after<'s>(from: Scalar<'s>, to: Scalar<'s>) -> Scalar<'s> {
    let bits = from.bits();
    let grows = from.lt(to).eq(from.gt(0));
    let next = grows.select(bits + 1, bits - 1).reinterpret(from.element);
    let least = copy_sign(bits.like(1).reinterpret(from.element), to);
    let next = from.eq(to).select(to, from.eq(0).select(least, next));
    (from.is_nan() | to.is_nan()).select(f64::NAN, next)
}

fn high_half_of_product<'s>(lhs: Scalar<'s>, rhs: Scalar<'s>) -> Scalar<'s> {
    let bits = lhs.element.bits();
    let is_signed = !lhs.element.is_unsigned();
    if bits <= 32 {
        let wide = Element::Integer { bits: 2 * bits, is_signed };
        return (lhs.to(wide) * rhs.to(wide)) >> i64::from(bits);
    }
    // The high halves keep their signs, and the low ones have none.
    let low = |x: Scalar<'s>| x & 0xffff_ffff_i64;
    let carry = (low(lhs) * low(rhs)).binary::<marlstone_arith::ShRUIOperation>(32);
    let first = (lhs >> 32) * low(rhs) + carry;
    let second = low(lhs) * (rhs >> 32) + low(first);
    (lhs >> 32) * (rhs >> 32) + (first >> 32) + (second >> 32)
}

/// Lanczos's approximation: Γ(z + 1) = √(2π) t^(z + ½) e^-t A(z), where t = z + g + ½, and
/// A(z) = c₀ + Σ cₖ / (z + k).
const LANCZOS_G: f64 = 7.0;
const LANCZOS_TERMS: [f64; 9] = [
    0.999_999_999_999_809_9,
    676.520_368_121_885_1,
    -1_259.139_216_722_402_8,
    771.323_428_777_653_1,
    -176.615_029_162_140_6,
    12.507_343_278_686_905,
    -0.138_571_095_265_720_12,
    9.984_369_578_019_572e-6,
    1.505_632_735_149_311_6e-7,
];

/// The parts of that approximation for Γ(x), or for Γ(1 - x) where x is below ½.
struct Lanczos<'s> {
    is_reflected: Scalar<'s>,
    z: Scalar<'s>,
    t: Scalar<'s>,
    log_t: Scalar<'s>,
    sum: Scalar<'s>,
}

impl<'s> Lanczos<'s> {
    fn at(x: Scalar<'s>) -> Self {
        let is_reflected = x.lt(0.5);
        let z = is_reflected.select(-x, x - 1.0);
        let mut sum = x.like(LANCZOS_TERMS[0]);
        for (k, &term) in (1_i64..).zip(&LANCZOS_TERMS[1..]) {
            sum = sum + x.like(term) / (z + k);
        }
        let base = LANCZOS_G + 0.5;
        Self { is_reflected, z, t: z + base, log_t: (z / base).log1p() + base.ln(), sum }
    }
}

/// π times the distance from the nearest whole number, which keeps the precision that π x would lose.
fn reduced_angle(x: Scalar<'_>) -> Scalar<'_> {
    (x - x.round_even()) * PI
}

fn log_gamma(x: Scalar<'_>) -> Scalar<'_> {
    let Lanczos { is_reflected, z, t, log_t, sum } = Lanczos::at(x);
    // Factored so that nothing overflows before the result does.
    let direct = (z + 0.5 - t / log_t) * log_t + TAU.sqrt().ln() + sum.log();
    let log_sine = reduced_angle(x).abs().sin().log();
    let reflected = is_whole(x).select(f64::INFINITY, -log_sine + PI.ln() - direct);
    let value = is_reflected.select(reflected, direct);
    let value = (x.eq(1) | x.eq(2)).select(0, value);
    x.abs().eq(f64::INFINITY).select(f64::INFINITY, value)
}

fn digamma(x: Scalar<'_>) -> Scalar<'_> {
    let Lanczos { is_reflected, z, t, log_t, sum } = Lanczos::at(x);
    let mut slope = x.like(0);
    for (k, &term) in (1_i64..).zip(&LANCZOS_TERMS[1..]) {
        let denominator = z + k;
        slope = slope - x.like(term) / (denominator * denominator);
    }
    let direct = log_t + slope / sum - x.like(LANCZOS_G) / t;
    let angle = reduced_angle(x);
    let reflected = is_whole(x).select(f64::NAN, direct - angle.cos() / angle.sin() * PI);
    is_reflected.select(reflected, direct)
}

/// B₂, B₄ and so on.
const BERNOULLI: [f64; 9] = [
    1.0 / 6.0,
    -1.0 / 30.0,
    1.0 / 42.0,
    -1.0 / 30.0,
    5.0 / 66.0,
    -691.0 / 2730.0,
    7.0 / 6.0,
    -3617.0 / 510.0,
    43867.0 / 798.0,
];

/// Hurwitz's ζ(s, q) = Σ (q + k)^-s: some terms, and the Euler-Maclaurin formula for the others.
fn zeta<'s>(s: Scalar<'s>, q: Scalar<'s>) -> Scalar<'s> {
    const SUMMED: i64 = 10;
    let mut sum = s.like(0);
    for k in 0..SUMMED {
        sum = sum + (q + k).powf(-s);
    }
    let rest = q + SUMMED;
    let power = rest.powf(-s);
    let mut correction = s.like(0);
    for (index, &bernoulli) in BERNOULLI.iter().enumerate().rev() {
        let order = 2.0 * (index as f64 + 1.0);
        let growth = (s + (order - 1.0)) / rest * ((s + order) / rest) / ((order + 1.0) * (order + 2.0));
        correction = correction * growth + bernoulli;
    }
    let tail = power * (rest / (s - 1.0) + 0.5 + correction * s / rest * 0.5);
    let value = power.eq(0).select(sum, sum + tail);

    let at_pole = is_even(s).select(f64::INFINITY, s.like(f64::NAN));
    let value = (q.le(0) & is_whole(q)).select(at_pole, value);
    let value = (s.lt(1) | (q.le(0) & !is_whole(s))).select(f64::NAN, value);
    s.eq(1).select(f64::INFINITY, value)
}

fn polygamma<'s>(order: Scalar<'s>, x: Scalar<'s>) -> Scalar<'s> {
    let magnitude = log_gamma(order + 1.0).exp() * zeta(order + 1.0, x);
    let value = order.eq(0).select(digamma(x), is_even(order).select(-magnitude, magnitude));
    (order.lt(0) | !is_whole(order)).select(f64::NAN, value)
}

/// Winitzki's estimate, which has three digits, and then steps of Halley's method, each of which triples them.
fn inverse_erf(x: Scalar<'_>) -> Scalar<'_> {
    const SHAPE: f64 = 0.147;
    let target = x.abs();
    let complement = -target + 1.0;
    let logarithm = complement.log() + target.log1p();
    let middle = logarithm * 0.5 + 2.0 / (PI * SHAPE);
    let mut root = ((middle * middle - logarithm / SHAPE).sqrt() - middle).max_number(0).sqrt();
    for _ in 0..if is_double(x) { 3 } else { 2 } {
        let error = target.lt(0.5).select(root.erf() - target, complement - root.unary::<math::ErfcOperation>());
        let step = error * (root * root).exp() / FRAC_2_SQRT_PI;
        root = root - step / (root * step + 1.0);
    }
    let root = target.gt(1).select(f64::NAN, target.eq(1).select(f64::INFINITY, root));
    copy_sign(root, x)
}

/// e^-|x| I₁(x): the power series near 0, whose terms all have one sign, and the asymptotic series beyond.
fn scaled_bessel_i1(x: Scalar<'_>) -> Scalar<'_> {
    let (limit, near_terms, far_terms) = if is_double(x) { (20.0, 38, 24) } else { (9.0, 18, 10) };
    let magnitude = x.abs();
    let quarter_square = magnitude * magnitude * 0.25;
    let mut near = x.like(1);
    for k in (1..=near_terms).rev().map(f64::from) {
        near = near * quarter_square * (k * (k + 1.0)).recip() + 1.0;
    }
    let inverse = magnitude.recip();
    let mut far = x.like(1);
    for k in (1..=far_terms).rev().map(f64::from) {
        far = far * inverse * (((2.0 * k - 1.0).powi(2) - 4.0) / (8.0 * k)) + 1.0;
    }
    let near = near * magnitude * 0.5 * (-magnitude).exp();
    let far = far * (inverse / TAU).sqrt();
    copy_sign(magnitude.le(limit).select(near, far), x)
}
