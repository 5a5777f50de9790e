//! Fixed-point scaling and lookup tables.

use marlstone_arith as arith;
use marlstone_ir::{Operation, Type, Value};
use marlstone_tosa::{ApplyScaleOperation, RescaleOperation, RoundingMode};

use super::{elementwise::broadcasting, only_element, result_element, scalars::*};
use crate::Emitter;

/// `value * multiplier / 2^shift`, rounded, as an i64. Double rounding first rounds at bit 31.
pub(super) fn scale(e: &mut Emitter, value: Value, multiplier: Value, shift: Value, rounds_twice: bool) -> Value {
    let wide = Type::i64(e.context());
    let [value, multiplier, shift] = [value, multiplier, shift].map(|it| resize(e, it, wide, true));
    let (product, one) = (multiply(e, value, multiplier), e.integer(wide, 1));
    let unit = e.apply::<arith::ShLIOperation>(&[one, shift]);
    let half = with::<arith::ShRUIOperation>(e, unit, 1);
    let mut sum = add(e, product, half);
    if rounds_twice {
        let (is_positive, is_far) = (compare_with(e, NOT_LESS, value, 0), compare_with(e, GREATER, shift, 31));
        let [up, down] = [1 << 30, -(1 << 30)].map(|nudge| with::<arith::AddIOperation>(e, sum, nudge));
        let nudged = select(e, is_positive, up, down);
        sum = select(e, is_far, nudged, sum);
    }
    e.apply::<arith::ShRSIOperation>(&[sum, shift])
}

/// As [`scale`], for a value and a result of at most 32 bits. The product is a pair of `i32`s, the low half first.
fn scale_in_halves(e: &mut Emitter, value: Value, multiplier: Value, shift: Value, rounds_twice: bool) -> Value {
    let half_type = Type::integer(e.context(), 32);
    let [value, multiplier, shift] = [value, multiplier, shift].map(|it| resize(e, it, half_type, true));
    let [zero, one] = [0, 1].map(|number| e.integer(half_type, number));
    let product = e.plain(arith::MulSIExtendedOperation::definition(), &[value, multiplier], &[half_type; 2]);
    let product = [product.results(e)[0], product.results(e)[1]];

    let rounding_bit = subtract(e, shift, one);
    let is_in_high_half = compare_with(e, GREATER, rounding_bit, 31);
    let bit_in_half = with::<arith::AndIOperation>(e, rounding_bit, 31);
    let rounding = e.apply::<arith::ShLIOperation>(&[one, bit_in_half]);
    let rounding = [select(e, is_in_high_half, zero, rounding), select(e, is_in_high_half, rounding, zero)];
    let mut sum = add_halves(e, product, rounding);
    let is_far = compare_with(e, GREATER, shift, 31);
    if rounds_twice {
        let is_positive = compare_with(e, NOT_LESS, value, 0);
        let [up, down] = [1 << 30, -(1 << 30)].map(|nudge| e.integer(half_type, nudge));
        let nudge = select(e, is_positive, up, down);
        let nudge = select(e, is_far, nudge, zero);
        let sign = with::<arith::ShRSIOperation>(e, nudge, 31);
        sum = add_halves(e, sum, [nudge, sign]);
    }

    let [low, high] = sum;
    let right = with::<arith::AndIOperation>(e, shift, 31);
    let left = subtract(e, zero, shift);
    let left = with::<arith::AndIOperation>(e, left, 31);
    let far = e.apply::<arith::ShRSIOperation>(&[high, right]);
    let from_low = e.apply::<arith::ShRUIOperation>(&[low, right]);
    let from_high = e.apply::<arith::ShLIOperation>(&[high, left]);
    let near = e.apply::<arith::OrIOperation>(&[from_low, from_high]);
    select(e, is_far, far, near)
}

fn add_halves(e: &mut Emitter, one: [Value; 2], other: [Value; 2]) -> [Value; 2] {
    let low = add(e, one[0], other[0]);
    let has_wrapped = e.compare(arith::IntegerPredicate::UnsignedLess, low, one[0]);
    let carry = e.yielding::<arith::ExtUIOperation>(&[has_wrapped], low.ty(e));
    let high = add(e, one[1], other[1]);
    [low, add(e, high, carry)]
}

pub(super) fn apply_scale(e: &mut Emitter, operation: ApplyScaleOperation, prefers_32_bits: bool) -> Value {
    let (operands, element) = (operation.operands(e).to_vec(), result_element(e, *operation));
    let rounds_twice = operation.rounding_mode(e) == RoundingMode::Double;
    let fits_halves = operation.operand_types(e).chain([element]).all(|ty| width(ty.element_type_or_self()) <= 32);
    let scale = if prefers_32_bits && fits_halves { scale_in_halves } else { scale };
    let scalar = |e: &mut Emitter<'_, '_>, values: &[Value]| {
        let scaled = scale(e, values[0], values[1], values[2], rounds_twice);
        resize(e, scaled, Type::from_id(e.context(), element.id()), true)
    };
    if operands[0].ty(e).is_tensor() { broadcasting(e, &operands, element, scalar) } else { scalar(e, &operands) }
}

pub(super) fn rescale(e: &mut Emitter, operation: RescaleOperation) -> Value {
    let (element, wide, input) = (result_element(e, *operation), Type::i64(e.context()), operation.input(e));
    let (is_input_signed, is_output_signed) = (!operation.input_unsigned(e), !operation.output_unsigned(e));
    let [input_zero, output_zero] =
        [(operation.input_zp(e), is_input_signed), (operation.output_zp(e), is_output_signed)].map(
            |(zero, is_signed)| {
                let zero = only_element(e, zero);
                resize(e, zero, wide, is_signed)
            },
        );
    let (parameters, rank) =
        ([operation.multiplier(e), operation.shift(e)], input.ty(e).shape().unwrap_or_default().len());
    let shared = (!operation.per_channel(e) || rank == 0).then(|| parameters.map(|it| only_element(e, it)));
    let rounds_twice = operation.scale32(e) && operation.rounding_mode(e) == RoundingMode::Double;
    broadcasting(e, &[input], element, |e, values| {
        let [multiplier, shift] = shared.unwrap_or_else(|| {
            let channel = e.loop_index(rank - 1);
            parameters.map(|it| e.load(it, &[channel]))
        });
        let value = resize(e, values[0], wide, is_input_signed);
        let centred = subtract(e, value, input_zero);
        let scaled = scale(e, centred, multiplier, shift, rounds_twice);
        let moved = add(e, scaled, output_zero);
        let clamped =
            clamp(e, moved, if is_output_signed { limits(width(element)) } else { (0, limits(width(element) + 1).1) });
        resize(e, clamped, signless_type(element), true)
    })
}

/// An i8 picks one of 256 entries. An i16 interpolates among 513, with seven bits of fraction in the result.
pub(super) fn table(e: &mut Emitter, operation: Operation) -> Value {
    let ([input, table], element) = ([0, 1].map(|index| operation.operands(e)[index]), result_element(e, operation));
    let (bits, word) = (width(e.element_of(input)), Type::i32(e.context()));
    broadcasting(e, &[input], element, |e, values| {
        let entry = |e: &mut Emitter<'_, '_>, position| {
            let index = resize(e, position, Type::index(e.context()), true);
            let entry = e.load(table, &[index]);
            resize(e, entry, Type::i32(e.context()), true)
        };
        let value = resize(e, values[0], word, true);
        let position = with::<arith::SubIOperation>(e, value, limits(bits).0);
        let result = if bits <= 8 {
            entry(e, position)
        } else {
            let (below, fraction) =
                (with::<arith::ShRUIOperation>(e, position, 7), with::<arith::AndIOperation>(e, position, 127));
            let above = with::<arith::AddIOperation>(e, below, 1);
            let (base, next) = (entry(e, below), entry(e, above));
            let (whole, slope) = (with::<arith::ShLIOperation>(e, base, 7), subtract(e, next, base));
            let part = multiply(e, slope, fraction);
            add(e, whole, part)
        };
        resize(e, result, signless_type(element), true)
    })
}
