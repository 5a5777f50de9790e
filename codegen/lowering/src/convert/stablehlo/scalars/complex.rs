//! Operations on complex numbers, by the complex dialect and on their parts.

use std::f64::consts::LN_2;

use marlstone_arith as arith;
use marlstone_chlo::ChloDialectOperation as Chlo;
use marlstone_complex as complex;
use marlstone_ir::{ComplexType, Type, Value};
use marlstone_stablehlo::{ComparisonDirection, StablehloDialectOperation as Stablehlo};

use super::{formula, number, real::relate};
use crate::{Emitter, build::Scalar};

pub(super) fn join(e: &mut Emitter, parts: [Value; 2]) -> Value {
    e.yielding::<complex::CreateOperation>(&parts, ComplexType::new(parts[0].ty(e)))
}

fn part_type<'c>(e: &Emitter<'_, 'c>, z: Value) -> Type<'c> {
    z.ty(e).cast::<ComplexType>().expect("the value is complex").element_type()
}

fn split(e: &mut Emitter, z: Value) -> [Value; 2] {
    let part = part_type(e, z);
    [e.yielding::<complex::ReOperation>(&[z], part), e.yielding::<complex::ImOperation>(&[z], part)]
}

/// A real formula of the real and the imaginary part of each of some numbers in turn.
fn of_parts<'c>(
    e: &mut Emitter<'_, 'c>,
    numbers: &[Value],
    ty: Type<'c>,
    compute: impl for<'s> FnOnce(&[Scalar<'s>]) -> Scalar<'s>,
) -> Value {
    let parts: Vec<Value> = numbers.iter().flat_map(|&z| split(e, z)).collect();
    formula(e, &parts, ty, compute)
}

fn scaled(e: &mut Emitter, z: Value, factor: f64) -> Value {
    let parts = split(e, z).map(|part| formula(e, &[part], part.ty(e), |x| x[0] * factor));
    join(e, parts)
}

fn times_i(e: &mut Emitter, z: Value) -> Value {
    let [re, im] = split(e, z);
    let re_of_product = e.apply::<arith::NegFOperation>(&[im]);
    join(e, [re_of_product, re])
}

fn over_i(e: &mut Emitter, z: Value) -> Value {
    let [re, im] = split(e, z);
    let im_of_quotient = e.apply::<arith::NegFOperation>(&[re]);
    join(e, [im, im_of_quotient])
}

pub(super) fn convert<'c>(e: &mut Emitter<'_, 'c>, value: Value, ty: Type<'c>) -> Value {
    let parts = if value.ty(e).is::<ComplexType>() { split(e, value) } else { [value, number(e, 0, value.ty(e))] };
    match ty.cast::<ComplexType>() {
        Some(whole) => {
            let parts = parts.map(|part| super::convert(e, part, whole.element_type()));
            join(e, parts)
        }
        None if ty.is_bool() => formula(e, &parts, ty, |x| x[0].ne(0) | x[1].ne(0)),
        None => super::convert(e, parts[0], ty),
    }
}

/// Orders by the real parts, and then by the imaginary ones.
fn compare(e: &mut Emitter, direction: ComparisonDirection, lhs: Value, rhs: Value) -> Value {
    of_parts(e, &[lhs, rhs], Type::i1(e.context()), |x| {
        x[0].eq(x[2]).select(relate(direction, x[1], x[3]), relate(direction, x[0], x[2]))
    })
}

/// `lhs` if it is so related to `rhs`, and else `rhs`.
fn pick(e: &mut Emitter, direction: ComparisonDirection, lhs: Value, rhs: Value) -> Value {
    let holds = compare(e, direction, lhs, rhs);
    e.select(holds, lhs, rhs)
}

pub(super) fn stablehlo(e: &mut Emitter, source: Stablehlo, operands: &[Value]) -> Value {
    use Stablehlo::*;
    let z = operands[0];
    match source {
        Abs(_) => e.yielding::<complex::AbsOperation>(operands, part_type(e, z)),
        Atan2(_) => e.apply::<complex::Atan2Operation>(operands),
        Cbrt(_) => {
            let logarithm = e.apply::<complex::LogOperation>(operands);
            let third = scaled(e, logarithm, 1.0 / 3.0);
            e.apply::<complex::ExpOperation>(&[third])
        }
        Clamp(_) => {
            let raised = pick(e, ComparisonDirection::Greater, operands[1], operands[0]);
            pick(e, ComparisonDirection::Less, raised, operands[2])
        }
        Compare(comparison) => compare(e, comparison.comparison_direction(e), z, operands[1]),
        Cosine(_) => e.apply::<complex::CosOperation>(operands),
        Div(_) => e.apply::<complex::DivOperation>(operands),
        Exp(_) => e.apply::<complex::ExpOperation>(operands),
        Exp2(_) => {
            let exponent = scaled(e, z, LN_2);
            e.apply::<complex::ExpOperation>(&[exponent])
        }
        Expm1(_) => e.apply::<complex::Expm1Operation>(operands),
        Imag(_) => split(e, z)[1],
        Log(_) => e.apply::<complex::LogOperation>(operands),
        Log1p(_) => e.apply::<complex::Log1pOperation>(operands),
        Log2(_) => {
            let natural = e.apply::<complex::LogOperation>(operands);
            scaled(e, natural, LN_2.recip())
        }
        Logistic(_) => {
            let negated = e.apply::<complex::NegOperation>(operands);
            let power = e.apply::<complex::ExpOperation>(&[negated]);
            let one = number(e, 1, z.ty(e));
            let sum = e.apply::<complex::AddOperation>(&[one, power]);
            e.apply::<complex::DivOperation>(&[one, sum])
        }
        Max(_) => pick(e, ComparisonDirection::Greater, z, operands[1]),
        Min(_) => pick(e, ComparisonDirection::Less, z, operands[1]),
        Neg(_) => e.apply::<complex::NegOperation>(operands),
        Pow(_) => e.apply::<complex::PowOperation>(operands),
        Real(_) => split(e, z)[0],
        Rsqrt(_) => e.apply::<complex::RsqrtOperation>(operands),
        Sign(_) => e.apply::<complex::SignOperation>(operands),
        Sine(_) => e.apply::<complex::SinOperation>(operands),
        Sqrt(_) => e.apply::<complex::SqrtOperation>(operands),
        Subtract(_) => e.apply::<complex::SubOperation>(operands),
        Tan(_) => e.apply::<complex::TanOperation>(operands),
        Tanh(_) => e.apply::<complex::TanhOperation>(operands),
        _ => unreachable!("the other operations take no complex numbers, or have been lowered by now"),
    }
}

pub(super) fn chlo(e: &mut Emitter, source: Chlo, z: Value) -> Value {
    use Chlo::*;
    let rotated = |e: &mut Emitter, function: fn(&mut Emitter, Value) -> Value| {
        let argument = times_i(e, z);
        let value = function(e, argument);
        over_i(e, value)
    };
    match source {
        Acos(_) => acos(e, z),
        Acosh(_) => acosh(e, z),
        Asin(_) => asin(e, z),
        Asinh(_) => rotated(e, asin),
        AsinAcosKernel(_) => {
            let parts = asin_kernel(e, z);
            join(e, parts)
        }
        Atan(_) => rotated(e, atanh),
        Atanh(_) => atanh(e, z),
        Conj(_) => e.apply::<complex::ConjOperation>(&[z]),
        Cosh(_) => {
            let argument = times_i(e, z);
            e.apply::<complex::CosOperation>(&[argument])
        }
        Sinh(_) => rotated(e, |e, z| e.apply::<complex::SinOperation>(&[z])),
        Square(_) => {
            let part = part_type(e, z);
            let re = of_parts(e, &[z], part, |x| (x[0] - x[1]) * (x[0] + x[1]));
            let im = of_parts(e, &[z], part, |x| x[0] * x[1] * 2.0);
            join(e, [re, im])
        }
        Tan(_) => e.apply::<complex::TanOperation>(&[z]),
        _ => unreachable!("the other operations take no complex numbers"),
    }
}

/// √(z + offset). The imaginary part keeps the sign of a zero, which says on which side of a cut it lies.
fn shifted_root(e: &mut Emitter, z: Value, offset: f64) -> Value {
    let [re, im] = split(e, z);
    let re = formula(e, &[re], re.ty(e), |x| x[0] + offset);
    let shifted = join(e, [re, im]);
    e.apply::<complex::SqrtOperation>(&[shifted])
}

/// √(1 - z) and √(1 + z), from which Kahan's formulas give the inverse functions without cancellation.
fn roots(e: &mut Emitter, z: Value) -> [Value; 2] {
    let negated = e.apply::<complex::NegOperation>(&[z]);
    [shifted_root(e, negated, 1.0), shifted_root(e, z, 1.0)]
}

/// The real part of √(1 - z²), and the imaginary part of asin z.
fn asin_kernel(e: &mut Emitter, z: Value) -> [Value; 2] {
    let part = part_type(e, z);
    let roots = roots(e, z);
    [
        of_parts(e, &roots, part, |x| x[0] * x[2] - x[1] * x[3]),
        of_parts(e, &roots, part, |x| (x[0] * x[3] - x[1] * x[2]).asinh()),
    ]
}

fn asin(e: &mut Emitter, z: Value) -> Value {
    let [cosine, im] = asin_kernel(e, z);
    let sine = split(e, z)[0];
    let re = formula(e, &[sine, cosine], sine.ty(e), |x| x[0].atan2(x[1]));
    join(e, [re, im])
}

fn acos(e: &mut Emitter, z: Value) -> Value {
    let part = part_type(e, z);
    let roots = roots(e, z);
    let re = of_parts(e, &roots, part, |x| x[0].atan2(x[2]) * 2.0);
    let im = of_parts(e, &roots, part, |x| (x[2] * x[1] - x[3] * x[0]).asinh());
    join(e, [re, im])
}

fn acosh(e: &mut Emitter, z: Value) -> Value {
    let part = part_type(e, z);
    let roots = [shifted_root(e, z, -1.0), shifted_root(e, z, 1.0)];
    let re = of_parts(e, &roots, part, |x| (x[0] * x[2] + x[1] * x[3]).asinh());
    let im = of_parts(e, &roots, part, |x| x[1].atan2(x[2]) * 2.0);
    join(e, [re, im])
}

fn atanh(e: &mut Emitter, z: Value) -> Value {
    let negated = e.apply::<complex::NegOperation>(&[z]);
    let logarithms = [z, negated].map(|argument| e.apply::<complex::Log1pOperation>(&[argument]));
    let difference = e.apply::<complex::SubOperation>(&logarithms);
    scaled(e, difference, 0.5)
}
