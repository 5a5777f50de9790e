//! Conversions of `bf16`, `f8E8M0FNU` and `f4E2M1FN`, as integer arithmetic on the bits of an `f32`.

use marlstone_arith::{
    AddIOperation, AndIOperation, BitcastOperation, ExtFOperation, ExtUIOperation, FloatPredicate, IntegerPredicate,
    OrIOperation, ShLIOperation, ShRUIOperation, TruncFOperation, TruncIOperation,
};
use marlstone_ir::{Operation, Result, Type, Value};
use marlstone_lowering::Emitter;

use super::ArithExpand;
use super::lanes::{
    bits_of, cast, compare_floats, compare_with, element_width, is_ranked, select, splat, to_width, with_number,
};

/// The numbers of `f4E2M1FN` without its sign, in the order of their codes.
const F4_MAGNITUDES: [f32; 8] = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0];
const F32_MANTISSA_BITS: i64 = 23;

/// Goes from floats of one type to the bits of the same numbers in another.
type Conversion = fn(&mut Emitter, Value) -> Value;

/// The replacement of an `arith.extf` or `arith.truncf`, if the options ask for one.
pub(super) fn expand_conversion(
    e: &mut Emitter,
    conversion: Operation,
    options: &ArithExpand,
) -> Result<Option<Value>> {
    let input = conversion.operands(e)[0];
    let target = conversion.results(e)[0].ty(e).element_type_or_self();
    let source = input.ty(e).element_type_or_self();
    let widens = conversion.is::<ExtFOperation>(e);
    let (small, large) = if widens { (source, target) } else { (target, source) };
    let (widen, narrow): (Conversion, Conversion) = match small.float_format().map(|format| format.name()) {
        Some("bf16") if options.include_bf16 && large == Type::f32(e.context()) => (widen_bf16, narrow_bf16),
        Some("f8E8M0FNU") if options.include_f8e8m0 => (widen_f8e8m0, narrow_f8e8m0),
        Some("f4E2M1FN") if options.include_f4e2m1 => (widen_f4e2m1, narrow_f4e2m1),
        _ => return Ok(None),
    };
    if !is_ranked(input.ty(e))
        || conversion.attribute(e, "roundingmode").is_some_and(|_| !rounds_to_even(e, conversion))
    {
        return Err(conversion.unsupported(e, "can be expanded only on ranked values, and with the default rounding"));
    }
    let single = Type::f32(e.context());
    Ok(Some(if widens {
        let bits = widen(e, input);
        let value = cast::<BitcastOperation>(e, bits, single);
        resize(e, value, target, conversion)
    } else {
        // Going through an `f32` would round twice.
        let stays_double = source == Type::f64(e.context()) && element_width(target) == 4;
        let value = if stays_double { input } else { resize(e, input, single, conversion) };
        let bits = narrow(e, value);
        cast::<BitcastOperation>(e, bits, target)
    }))
}

fn rounds_to_even(e: &Emitter, conversion: Operation) -> bool {
    let mode = conversion.cast::<TruncFOperation>(e).and_then(|truncation| truncation.roundingmode(e));
    mode == Some(marlstone_arith::RoundingMode::ToNearestEven)
}

/// Converts between `f32` and another float, with the flags of `conversion`.
fn resize<'c>(e: &mut Emitter<'_, 'c>, value: Value, element: Type<'c>, conversion: Operation) -> Value {
    let resized = match element_width(value.ty(e)).cmp(&element_width(element)) {
        std::cmp::Ordering::Less => cast::<ExtFOperation>(e, value, element),
        std::cmp::Ordering::Greater => cast::<TruncFOperation>(e, value, element),
        std::cmp::Ordering::Equal => return value,
    };
    if let (Some(step), Some(flags)) = (resized.defining_operation(e), conversion.attribute(e, "fastmath")) {
        step.set_attribute(e, "fastmath", flags);
    }
    resized
}

/// `number` where `tested` equals `code`, and `otherwise` elsewhere.
fn replace_code(e: &mut Emitter, tested: Value, code: i64, number: i64, otherwise: Value) -> Value {
    let is_code = compare_with(e, IntegerPredicate::Equal, tested, code);
    let number = splat(e, otherwise, number);
    select(e, is_code, number, otherwise)
}

fn widen_bf16(e: &mut Emitter, input: Value) -> Value {
    let bits = bits_of(e, input);
    let bits = to_width::<ExtUIOperation>(e, bits, 32);
    with_number::<ShLIOperation>(e, bits, 16)
}

/// Adds just under half a unit, or half of one to an odd number, and cuts. A carry into the exponent is right too.
fn narrow_bf16(e: &mut Emitter, input: Value) -> Value {
    const QUIET_NAN: i64 = 0x7fc0;
    let is_nan = compare_floats(e, FloatPredicate::UnorderedNotEqual, input, input);
    let bits = bits_of(e, input);
    let kept = with_number::<ShRUIOperation>(e, bits, 16);
    let is_odd = with_number::<AndIOperation>(e, kept, 1);
    let bias = with_number::<AddIOperation>(e, is_odd, 0x7fff);
    let biased = e.apply::<AddIOperation>(&[bits, bias]);
    let rounded = with_number::<ShRUIOperation>(e, biased, 16);
    let rounded = to_width::<TruncIOperation>(e, rounded, 16);
    let nan = splat(e, rounded, QUIET_NAN);
    select(e, is_nan, nan, rounded)
}

/// The code is the exponent field of an `f32`, but for the NaN and for 2^-127, which is subnormal there.
fn widen_f8e8m0(e: &mut Emitter, input: Value) -> Value {
    let code = bits_of(e, input);
    let exponent = to_width::<ExtUIOperation>(e, code, 32);
    let bits = with_number::<ShLIOperation>(e, exponent, F32_MANTISSA_BITS);
    let bits = replace_code(e, code, -1, -1, bits);
    replace_code(e, code, 0, 1 << (F32_MANTISSA_BITS - 1), bits)
}

/// A scale is the exponent of a number, whatever its sign and mantissa.
fn narrow_f8e8m0(e: &mut Emitter, input: Value) -> Value {
    let bits = bits_of(e, input);
    let exponent = with_number::<ShRUIOperation>(e, bits, F32_MANTISSA_BITS);
    to_width::<TruncIOperation>(e, exponent, 8)
}

/// From 1 on, each code is half a binade above the one before.
fn widen_f4e2m1(e: &mut Emitter, input: Value) -> Value {
    let half = i64::from(F4_MAGNITUDES[1].to_bits());
    let code = bits_of(e, input);
    let code = to_width::<ExtUIOperation>(e, code, 32);
    let magnitude = with_number::<AndIOperation>(e, code, 7);
    let steps = with_number::<ShLIOperation>(e, magnitude, F32_MANTISSA_BITS - 1);
    let bits = with_number::<AddIOperation>(e, steps, half);
    let bits = replace_code(e, magnitude, 1, half, bits);
    let bits = replace_code(e, magnitude, 0, 0, bits);
    let sign = with_number::<AndIOperation>(e, code, 8);
    let sign = with_number::<ShLIOperation>(e, sign, 28);
    e.apply::<OrIOperation>(&[bits, sign])
}

/// Finds the last midpoint between neighbours that the magnitude has passed. A tie goes to the even code.
fn narrow_f4e2m1(e: &mut Emitter, input: Value) -> Value {
    let width = i64::from(element_width(input.ty(e)));
    let encode = |number: f32| if width == 64 { f64::from(number).to_bits() as i64 } else { number.to_bits().into() };
    let bits = bits_of(e, input);
    let magnitude = with_number::<AndIOperation>(e, bits, i64::MAX >> (64 - width));
    let mut code = splat(e, bits, 0);
    for (upper, pair) in (1..).zip(F4_MAGNITUDES.windows(2)) {
        let passes =
            if upper % 2 == 0 { IntegerPredicate::UnsignedGreaterOrEqual } else { IntegerPredicate::UnsignedGreater };
        let has_passed = compare_with(e, passes, magnitude, encode(f32::midpoint(pair[0], pair[1])));
        let upper = splat(e, bits, upper);
        code = select(e, has_passed, upper, code);
    }
    let sign = with_number::<ShRUIOperation>(e, bits, width - 4);
    let sign = with_number::<AndIOperation>(e, sign, 8);
    let code = e.apply::<OrIOperation>(&[code, sign]);
    to_width::<TruncIOperation>(e, code, 4)
}
