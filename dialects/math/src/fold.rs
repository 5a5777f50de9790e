//! The folds. Transcendental functions are computed in `f64` by `libm`, so the result is the same on every host.

use marlstone_arith::{fold_bits, fold_floats};
use marlstone_ir::{ApFloat, ApInt, FloatFormat, number::Rounding, rewrite::prelude::*};

use crate::operations::*;

pub(crate) static FOLDS: &[Attachment] = folds! {
    AbsFOperation => |it, ir| fold_floats(it, ir, |[x]| Some(x.abs().to_ap_int())),
    CopySignOperation => |it, ir| fold_floats(it, ir, |[x, sign]| Some(x.with_sign(sign.is_negative()).to_ap_int())),
    CeilOperation => |it, ir| round(it, ir, Rounding::Upward),
    FloorOperation => |it, ir| round(it, ir, Rounding::Downward),
    RoundOperation => |it, ir| round(it, ir, Rounding::NearestAway),
    RoundEvenOperation => |it, ir| round(it, ir, Rounding::NearestEven),
    TruncOperation => |it, ir| round(it, ir, Rounding::TowardZero),
    IsFiniteOperation => |it, ir| classify(it, ir, ApFloat::is_finite),
    IsInfOperation => |it, ir| classify(it, ir, ApFloat::is_infinite),
    IsNaNOperation => |it, ir| classify(it, ir, ApFloat::is_nan),
    IsNormalOperation => |it, ir| classify(it, ir, |x| x.is_finite() && !x.is_zero() && !x.is_subnormal()),

    AcosOperation => |it, ir| total(it, ir, libm::acos),
    AcoshOperation => |it, ir| total(it, ir, crate::real::acosh),
    AsinOperation => |it, ir| total(it, ir, libm::asin),
    AsinhOperation => |it, ir| total(it, ir, libm::asinh),
    AtanOperation => |it, ir| total(it, ir, libm::atan),
    AtanhOperation => |it, ir| total(it, ir, libm::atanh),
    CosOperation => |it, ir| total(it, ir, libm::cos),
    CoshOperation => |it, ir| total(it, ir, libm::cosh),
    ErfOperation => |it, ir| total(it, ir, libm::erf),
    ErfcOperation => |it, ir| total(it, ir, libm::erfc),
    ExpOperation => |it, ir| total(it, ir, libm::exp),
    Exp2Operation => |it, ir| total(it, ir, libm::exp2),
    ExpM1Operation => |it, ir| total(it, ir, libm::expm1),
    SinOperation => |it, ir| total(it, ir, libm::sin),
    SinhOperation => |it, ir| total(it, ir, libm::sinh),
    TanOperation => |it, ir| total(it, ir, libm::tan),
    TanhOperation => |it, ir| total(it, ir, libm::tanh),
    LogOperation => |it, ir| of_non_negative(it, ir, libm::log),
    Log2Operation => |it, ir| of_non_negative(it, ir, libm::log2),
    Log10Operation => |it, ir| of_non_negative(it, ir, libm::log10),
    SqrtOperation => |it, ir| of_non_negative(it, ir, libm::sqrt),
    Log1pOperation => |it, ir| real(it, ir, |[x]| (x >= -1.0).then(|| libm::log1p(x))),
    Atan2Operation => |it, ir| real(it, ir, |[y, x]| Some(libm::atan2(y, x))),
    PowFOperation => |it, ir| real(it, ir, |[x, y]| Some(libm::pow(x, y))),

    AbsIOperation => |it, ir| fold_bits(it, ir, |[x]| Some(x.wrapping_abs())),
    CountLeadingZerosOperation => |it, ir| count(it, ir, ApInt::leading_zeros),
    CountTrailingZerosOperation => |it, ir| count(it, ir, ApInt::trailing_zeros),
    CtPopOperation => |it, ir| count(it, ir, ApInt::count_ones),
    IPowIOperation => |it, ir| fold_bits(it, ir, integer_power),
};

fn round<'c>(operation: Operation, ir: &Arena<'c>, rounding: Rounding) -> Option<Folded<'c>> {
    fold_floats(operation, ir, |[x]| Some(x.round_to_integral(rounding).to_ap_int()))
}

fn classify<'c>(operation: Operation, ir: &Arena<'c>, test: fn(ApFloat) -> bool) -> Option<Folded<'c>> {
    fold_floats(operation, ir, |[x]| Some(ApInt::from_bool(test(x))))
}

fn real<'c, const N: usize>(
    operation: Operation,
    ir: &Arena<'c>,
    compute: impl Fn([f64; N]) -> Option<f64>,
) -> Option<Folded<'c>> {
    fold_floats(operation, ir, |inputs: [ApFloat; N]| {
        let format = Some(inputs[0].format()).filter(|format| matches!(format, FloatFormat::F32 | FloatFormat::F64))?;
        let result = compute(inputs.map(ApFloat::to_f64))?;
        // The sign of a computed NaN differs between hosts.
        Some(if result.is_nan() { ApFloat::nan(format) } else { ApFloat::from_f64(format, result) }.to_ap_int())
    })
}

fn total<'c>(operation: Operation, ir: &Arena<'c>, compute: fn(f64) -> f64) -> Option<Folded<'c>> {
    real(operation, ir, |[x]| Some(compute(x)))
}

fn of_non_negative<'c>(operation: Operation, ir: &Arena<'c>, compute: fn(f64) -> f64) -> Option<Folded<'c>> {
    real(operation, ir, |[x]| x.is_sign_positive().then(|| compute(x)))
}

fn count<'c>(operation: Operation, ir: &Arena<'c>, compute: fn(&ApInt) -> u32) -> Option<Folded<'c>> {
    fold_bits(operation, ir, |[x]| Some(ApInt::from_u64(x.width(), compute(x).into())))
}

fn integer_power([base, exponent]: &[ApInt; 2]) -> Option<ApInt> {
    if !exponent.is_negative() || base.is_one() || base.is_all_ones() {
        return Some(base.wrapping_pow(exponent));
    }
    (!base.is_zero()).then(|| ApInt::zero(base.width()))
}
