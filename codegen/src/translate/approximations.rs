//! `exp`, `log`, `tanh`, `erf` and `erfc` of f32 as straight-line code, which works on vectors too.
//!
//! The coefficients are minimax fits, lowest power first. `docs/cpu.md` gives the errors, and a test holds them.

use std::f64::consts::{LN_2, LOG2_E};

use cranelift_codegen::ir::condcodes::FloatCC;

use super::{
    code::{Code, Reg},
    representation::Scalar,
};

/// ln 2 in two parts. The first has few bits, so its product with an exponent is exact.
const LN_2_HIGH: f64 = 355.0 / 512.0;
const LN_2_LOW: f64 = LN_2 - LN_2_HIGH;

/// The inline form of a C library function, if it has one at this precision.
pub(super) fn approximation(name: &str, scalar: Scalar) -> Option<fn(&Code, Reg) -> Reg> {
    match name {
        _ if scalar == Scalar::F64 => None,
        "exp" => Some(exp),
        "log" => Some(log),
        "tanh" => Some(tanh),
        "erf" => Some(erf),
        "erfc" => Some(erfc),
        _ => None,
    }
}

fn polynomial(code: &Code, x: Reg, coefficients: &[f64]) -> Reg {
    let terms = coefficients.iter().rev().map(|&coefficient| code.float(x, coefficient));
    terms.reduce(|sum, coefficient| code.multiply_add(sum, x, coefficient)).unwrap_or(x)
}

/// NaN stays NaN.
fn clamp(code: &Code, x: Reg, least: f64, most: f64) -> Reg {
    code.greater(code.float(x, least), code.lesser(code.float(x, most), x))
}

/// e^x = 2^n e^r, with n whole and |r| at most half of ln 2.
fn exp(code: &Code, x: Reg) -> Reg {
    let constant = |value| code.float(x, value);
    let x = clamp(code, x, -104.0, 89.0);
    // At this magnitude a float's last bit is worth 1, so the sum is rounded and holds n in its low bits.
    let shift = constant(1.5 * f64::from(1 << 23));
    let shifted = code.multiply_add(x, constant(LOG2_E), shift);
    let n = code.fsub(shifted, shift);
    let r = code.multiply_add(n, constant(-LN_2_LOW), code.multiply_add(n, constant(-LN_2_HIGH), x));
    let power = polynomial(code, r, &[1.0, 1.0, 0.49999994, 0.16666521, 0.04166839, 0.008368735, 0.0013814559]);
    if let Some(scaled) = code.scale(power, n) {
        return scaled;
    }
    // Two factors, since 2^n alone may be out of range where the product is not.
    let whole = code.isub(code.to_bits(shifted), code.to_bits(shift));
    let half = code.shift_right(whole, 1, true);
    let scaled = code.to_single(code.iadd(code.to_bits(power), code.shift_left(half, 23)));
    let rest = code.shift_left(code.iadd(code.isub(whole, half), code.integer(whole, 127)), 23);
    // Adding x times 0 brings back a NaN that the integer steps lost.
    code.multiply_add(scaled, code.to_single(rest), code.fsub(x, x))
}

/// ln x = n ln 2 + 2 atanh(s), with s = (m - 1) / (m + 1) for a mantissa m between the roots of 1/2 and 2.
fn log(code: &Code, x: Reg) -> Reg {
    let constant = |value| code.float(x, value);
    let is_subnormal = code.fcmp(FloatCC::LessThan, x, constant(f32::MIN_POSITIVE.into()));
    let bits = code.to_bits(code.select(is_subnormal, code.fmul(x, constant(f64::from(1 << 23))), x));
    let above_root = code.isub(bits, code.integer(bits, std::f32::consts::FRAC_1_SQRT_2.to_bits().into()));
    let exponent = code.fcvt_from_sint(code.type_of(x), code.shift_right(above_root, 23, true));
    let n = code.fsub(exponent, code.select(is_subnormal, constant(23.0), constant(0.0)));
    let f = code.fsub(code.to_single(code.isub(bits, code.mask(above_root, 0xFF80_0000))), constant(1.0));
    let s = code.fdiv(f, code.fadd(f, constant(2.0)));
    let z = code.fmul(s, s);
    // 2s = f - sf, which leaves the rounding of s only in a small term.
    let tail =
        code.fmul(s, code.multiply_add(z, polynomial(code, z, &[0.66666776, 0.39977443, 0.29874596]), code.fneg(f)));
    let finite =
        code.multiply_add(n, constant(LN_2_HIGH), code.fadd(f, code.multiply_add(n, constant(LN_2_LOW), tail)));
    let special = code.select(code.fcmp(FloatCC::Equal, x, constant(0.0)), constant(f64::NEG_INFINITY), code.sqrt(x));
    let is_ordinary = code.band(
        code.fcmp(FloatCC::GreaterThan, x, constant(0.0)),
        code.fcmp(FloatCC::LessThan, x, constant(f64::INFINITY)),
    );
    code.select(is_ordinary, finite, special)
}

/// x P(x²) / Q(x²) for a function that is 1 to the last bit from `saturation` on.
fn sigmoidal(code: &Code, x: Reg, saturation: f64, numerator: &[f64], denominator: &[f64]) -> Reg {
    let bounded = clamp(code, x, -saturation, saturation);
    let square = code.fmul(bounded, bounded);
    // The unbounded x carries the quotient past 1, so that the limits are exact.
    let quotient = code.fdiv(code.fmul(x, polynomial(code, square, numerator)), polynomial(code, square, denominator));
    clamp(code, quotient, -1.0, 1.0)
}

fn tanh(code: &Code, x: Reg) -> Reg {
    let numerator = [1.0, 0.13381027, 0.0034955887, 2.0609088e-5, 1.33546685e-8];
    sigmoidal(code, x, 9.0, &numerator, &[1.0, 0.46714342, 0.025876984, 0.00032856356, 7.7765617e-7])
}

fn erf(code: &Code, x: Reg) -> Reg {
    let numerator = [std::f64::consts::FRAC_2_SQRT_PI, 0.1904071, 0.05274881, 0.0037656445, 0.0002848834, 2.0500831e-6];
    sigmoidal(code, x, 3.92, &numerator, &[1.0, 0.5020766, 0.114109375, 0.014969272, 0.0011625423, 3.8091708e-5])
}

/// erfc a = e^-a² P(q) / (1 + 2a), with q = (a - 2) / (a + 2), for an a that is not negative.
fn erfc(code: &Code, x: Reg) -> Reg {
    let constant = |value| code.float(x, value);
    let a = code.lesser(constant(10.1), code.fabs(x));
    let [shifted, stretched] = [code.fadd(a, constant(2.0)), code.multiply_add(a, constant(2.0), constant(1.0))];
    let q = code.fdiv(code.fsub(a, constant(2.0)), shifted);
    let coefficients = [
        1.2769784,
        -0.092764,
        -0.1660311,
        0.16405566,
        -0.054207373,
        -0.008062088,
        0.008641395,
        0.0013206417,
        -0.001239668,
        -0.00040858818,
    ];
    let scaled = code.fdiv(polynomial(code, q, &coefficients), stretched);

    // The square's rounding error would grow a hundredfold in the power. With a in two short parts, it can be computed.
    let square = code.fmul(a, a);
    let high = code.to_single(code.mask(code.to_bits(a), 0xFFFF_F000));
    let error = code.multiply_add(code.fsub(a, high), code.fadd(a, high), code.fsub(code.fmul(high, high), square));
    let tail = code.fmul(exp(code, code.fneg(square)), code.multiply_add(code.fneg(error), scaled, scaled));
    code.select(code.fcmp(FloatCC::LessThan, x, constant(0.0)), code.fsub(constant(2.0), tail), tail)
}
