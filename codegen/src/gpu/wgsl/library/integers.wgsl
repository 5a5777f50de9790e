fn shift_left_u32(x: u32, amount: u32) -> u32 {
    return select(x << amount, 0u, amount >= 32u);
}

fn shift_right_u32(x: u32, amount: u32) -> u32 {
    return select(x >> amount, 0u, amount >= 32u);
}

fn ceil_divide_u32(x: u32, y: u32) -> u32 {
    return x / y + u32(x % y != 0);
}

fn divide_i32(x: i32, y: i32) -> i32 {
    return x / y;
}

// Some drivers give `%` the divisor's sign.
fn remainder_i32(x: i32, y: i32) -> i32 {
    return select(x - x / y * y, 0, y == -1);
}

fn floor_divide_i32(x: i32, y: i32) -> i32 {
    return x / y - i32(remainder_i32(x, y) != 0 && (x ^ y) < 0);
}

fn ceil_divide_i32(x: i32, y: i32) -> i32 {
    return x / y + i32(remainder_i32(x, y) != 0 && (x ^ y) >= 0);
}

fn high_product_u32(x: u32, y: u32) -> u32 {
    const half = 16u;
    const mask = 0xffffu;
    let middle = (x >> half) * (y & mask) + (((x & mask) * (y & mask)) >> half);
    let other = (x & mask) * (y >> half) + (middle & mask);
    return (x >> half) * (y >> half) + (middle >> half) + (other >> half);
}

fn signed_high_product_u32(x: u32, y: u32) -> u32 {
    return high_product_u32(x, y) - (x >> 31u) * y - (y >> 31u) * x;
}

// Both are signed.
fn power_u32(base: u32, exponent: u32) -> u32 {
    var result = 1u;
    var square = base;
    for (var rest = exponent; rest != 0; rest >>= 1u) {
        result *= select(1u, square, (rest & 1) != 0);
        square *= square;
    }
    return select(result, 0u, bitcast<i32>(exponent) <= -1 && base != 1 && ~base != 0);
}

fn leading_zeros_u32(x: u32) -> u32 {
    return countLeadingZeros(x);
}

fn leading_zeros_u64(x: u64) -> u32 {
    return leading_zeros_long(Long(u32(x), u32(x >> 32u)));
}
