// A finite number: digits * 2^exponent. If it is inexact, the lowest bit of its digits is set, well below those that count.
struct Unrounded {
    is_negative: bool,
    exponent: i32,
    digits: Long,
}

fn shift_right_sticky(x: Long, amount: u32) -> Long {
    let kept = shift_right_long(x, amount);
    return kept | Long(u32(any(shift_left_long(kept, amount) != x)), 0u);
}

// With the highest bit of the digits set, unless they are zero.
fn normalized(x: Unrounded) -> Unrounded {
    let zeros = leading_zeros_long(x.digits);
    return Unrounded(x.is_negative, x.exponent - i32(zeros), shift_left_long(x.digits, zeros));
}

// The bits of the magnitude in a format of so many stored digits: to nearest with ties to even, or else to odd.
fn rounded_bits(number: Unrounded, stored: u32, bias: i32, is_to_odd: bool) -> Long {
    let x = normalized(number);
    let biased = x.exponent + 63 + bias;
    if is_zero_long(x.digits) {
        return Long();
    }
    if biased > 2 * bias {
        return subtract_long(shift_left_long(Long(u32(2 * bias + 1), 0u), stored), Long(u32(is_to_odd), 0u));
    }
    // Two more bits than are kept: the half, and whether anything lies below it.
    let digits = shift_right_sticky(x.digits, 61u - stored + u32(max(1 - biased, 0)));
    let rest = digits.x & 3u;
    let bits = add_long(shift_left_long(Long(u32(max(biased - 1, 0)), 0u), stored), shift_right_long(digits, 2u));
    if is_to_odd {
        return bits | Long(u32(rest != 0u), 0u);
    }
    return add_long(bits, Long(u32(rest + (bits.x & 1u) > 2u), 0u));
}

fn round_single(x: Unrounded, is_to_odd: bool) -> f32 {
    return bitcast<f32>(rounded_bits(x, 23u, 127, is_to_odd).x | (u32(x.is_negative) << 31u));
}

fn round_double(x: Unrounded) -> Double {
    return double_value(rounded_bits(x, 52u, 1023, false) | Long(0u, u32(x.is_negative) << 31u));
}

fn unround_single(x: f32) -> Unrounded {
    let biased = magnitude_f32(x) >> 23u;
    let digits = (bitcast<u32>(x) & 0x7fffffu) | (u32(biased != 0u) << 23u);
    return Unrounded(is_negative_f32(x), i32(max(biased, 1u)) - 150, Long(digits, 0u));
}

fn unround_double(x: Double) -> Unrounded {
    let bits = magnitude_Double(x);
    let biased = bits.y >> 20u;
    let digits = Long(bits.x, (bits.y & 0xfffffu) | (u32(biased != 0u) << 20u));
    return Unrounded(is_negative_Double(x), i32(max(biased, 1u)) - 1075, digits);
}

fn unround_long(x: Long, is_signed: bool) -> Unrounded {
    let is_negative = is_signed & is_negative_long(x);
    return Unrounded(is_negative, 0, negate_long_if(x, is_negative));
}

// Towards zero.
fn truncate_to_long(x: Unrounded) -> Long {
    let whole = shift_right_long(shift_left_long(x.digits, u32(max(x.exponent, 0))), u32(max(-x.exponent, 0)));
    return negate_long_if(whole, x.is_negative);
}

// Rounding one that is rounded to odd again, to 16 bits, gives what rounding once would.
fn narrow_double(x: Double, is_to_odd: bool) -> f32 {
    let special = copysign_f32(select(infinity_f32(), nan_f32(), isnan_Double(x)), select(1.0, -1.0, is_negative_Double(x)));
    return select(special, round_single(unround_double(x), is_to_odd), isfinite_Double(x));
}
