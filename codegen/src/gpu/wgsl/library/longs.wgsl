// An integer of 64 bits: the low word, then the high one.
alias Long = vec2<u32>;

fn extend_long(x: u32) -> Long {
    return Long(x, bitcast<u32>(bitcast<i32>(x) >> 31u));
}

fn is_negative_long(x: Long) -> bool {
    return x.y >= 0x80000000u;
}

fn is_zero_long(x: Long) -> bool {
    return (x.x | x.y) == 0u;
}

fn less_long(x: Long, y: Long) -> bool {
    return (x.y < y.y) | ((x.y == y.y) & (x.x < y.x));
}

fn less_signed_long(x: Long, y: Long) -> bool {
    return less_long(x ^ Long(0u, 0x80000000u), y ^ Long(0u, 0x80000000u));
}

fn add_long(x: Long, y: Long) -> Long {
    let low = x.x + y.x;
    return Long(low, x.y + y.y + u32(low < x.x));
}

fn subtract_long(x: Long, y: Long) -> Long {
    return Long(x.x - y.x, x.y - y.y - u32(x.x < y.x));
}

fn negate_long_if(x: Long, is_negated: bool) -> Long {
    return select(x, subtract_long(Long(), x), is_negated);
}

fn abs_long(x: Long) -> Long {
    return negate_long_if(x, is_negative_long(x));
}

fn multiply_words(x: u32, y: u32) -> Long {
    return Long(x * y, high_product_u32(x, y));
}

fn multiply_long(x: Long, y: Long) -> Long {
    return multiply_words(x.x, y.x) + Long(0u, x.x * y.y + x.y * y.x);
}

fn high_product_long(x: Long, y: Long) -> Long {
    let middle = add_long(multiply_words(x.y, y.x), Long(high_product_u32(x.x, y.x), 0u));
    let other = add_long(multiply_words(x.x, y.y), Long(middle.x, 0u));
    return add_long(add_long(multiply_words(x.y, y.y), Long(middle.y, 0u)), Long(other.y, 0u));
}

fn signed_high_product_long(x: Long, y: Long) -> Long {
    let excess = add_long(select(Long(), y, is_negative_long(x)), select(Long(), x, is_negative_long(y)));
    return subtract_long(high_product_long(x, y), excess);
}

// As far as a shift by it can tell.
fn amount_of_long(x: Long) -> u32 {
    return select(64u, min(x.x, 64u), x.y == 0u);
}

// A difference below zero is a shift by more than a word, which gives zero.
fn shift_left_long(x: Long, amount: u32) -> Long {
    let carried = shift_right_u32(x.x, 32u - amount) | shift_left_u32(x.x, amount - 32u);
    return Long(shift_left_u32(x.x, amount), shift_left_u32(x.y, amount) | carried);
}

fn shift_right_long(x: Long, amount: u32) -> Long {
    let carried = shift_left_u32(x.y, 32u - amount) | shift_right_u32(x.y, amount - 32u);
    return Long(shift_right_u32(x.x, amount) | carried, shift_right_u32(x.y, amount));
}

fn shift_right_signed_long(x: Long, amount: u32) -> Long {
    let sign = Long(extend_long(x.y).y);
    return shift_right_long(x ^ sign, amount) ^ sign;
}

fn leading_zeros_long(x: Long) -> u32 {
    return select(countLeadingZeros(x.y), 32u + countLeadingZeros(x.x), x.y == 0u);
}

fn count_ones_long(x: Long) -> u32 {
    return countOneBits(x.x) + countOneBits(x.y);
}

fn trailing_zeros_long(x: Long) -> u32 {
    return count_ones_long(~x & subtract_long(x, Long(1u, 0u)));
}

// The quotient, and then the remainder.
fn divide_long(x: Long, y: Long) -> vec4<u32> {
    if (x.y | y.y) == 0u {
        return vec4(x.x / y.x, 0u, x.x % y.x, 0u);
    }
    var quotient = Long();
    var rest = x;
    for (var place = i32(leading_zeros_long(y)) - i32(leading_zeros_long(x)); place >= 0; place--) {
        let multiple = shift_left_long(y, u32(place));
        let fits = !less_long(rest, multiple);
        rest = select(rest, subtract_long(rest, multiple), fits);
        quotient = shift_left_long(quotient, 1u) | Long(u32(fits), 0u);
    }
    return vec4(quotient, rest);
}

fn ceil_divide_long(x: Long, y: Long) -> Long {
    let both = divide_long(x, y);
    return add_long(both.xy, Long(u32(!is_zero_long(both.zw)), 0u));
}

// An inexact quotient moves away from zero if its sign is `rounding`: -1 for the floor, 1 for the ceiling, 0 for neither.
fn divide_signed_long(x: Long, y: Long, rounding: i32) -> Long {
    let both = divide_long(abs_long(x), abs_long(y));
    let is_negative = is_negative_long(x ^ y);
    let moves = !is_zero_long(both.zw) & (rounding == select(1, -1, is_negative));
    return negate_long_if(add_long(both.xy, Long(u32(moves), 0u)), is_negative);
}

fn remainder_signed_long(x: Long, y: Long) -> Long {
    return negate_long_if(divide_long(abs_long(x), abs_long(y)).zw, is_negative_long(x));
}

// Both are signed.
fn power_long(base: Long, exponent: Long) -> Long {
    var result = Long(1u, 0u);
    var square = base;
    for (var rest = exponent; !is_zero_long(rest); rest = shift_right_long(rest, 1u)) {
        result = select(result, multiply_long(result, square), (rest.x & 1u) != 0u);
        square = multiply_long(square, square);
    }
    return select(result, Long(), is_negative_long(exponent) & any(abs_long(base) != Long(1u, 0u)));
}
