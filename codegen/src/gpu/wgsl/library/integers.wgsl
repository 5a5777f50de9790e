fn shift_left_$U(x: $U, amount: $U) -> $U {
    return select(x << u32(amount), $U(0), amount >= $U($WIDTH));
}

fn shift_right_$U(x: $U, amount: $U) -> $U {
    return select(x >> u32(amount), $U(0), amount >= $U($WIDTH));
}

fn trailing_zeros_$U(x: $U) -> u32 {
    return count_ones_$U(~x & (x - 1));
}

fn ceil_divide_$U(x: $U, y: $U) -> $U {
    return x / y + $U(u32(x % y != 0));
}

fn divide_$I(x: $I, y: $I) -> $I {
    return x / y;
}

// Some drivers give `%` the divisor's sign.
fn remainder_$I(x: $I, y: $I) -> $I {
    return select(x - x / y * y, $I(0), y == -1);
}

fn floor_divide_$I(x: $I, y: $I) -> $I {
    return x / y - $I(i32(remainder_$I(x, y) != 0 && (x ^ y) < 0));
}

fn ceil_divide_$I(x: $I, y: $I) -> $I {
    return x / y + $I(i32(remainder_$I(x, y) != 0 && (x ^ y) >= 0));
}

fn high_product_$U(x: $U, y: $U) -> $U {
    const half = $WIDTH / 2u;
    const mask = $HALF;
    let middle = (x >> half) * (y & mask) + (((x & mask) * (y & mask)) >> half);
    let other = (x & mask) * (y >> half) + (middle & mask);
    return (x >> half) * (y >> half) + (middle >> half) + (other >> half);
}

fn signed_high_product_$U(x: $U, y: $U) -> $U {
    return high_product_$U(x, y) - (x >> ($WIDTH - 1u)) * y - (y >> ($WIDTH - 1u)) * x;
}

// Both are signed.
fn power_$U(base: $U, exponent: $U) -> $U {
    var result = $U(1);
    var square = base;
    for (var rest = exponent; rest != 0; rest >>= 1u) {
        result *= select($U(1), square, (rest & 1) != 0);
        square *= square;
    }
    return select(result, $U(0), bitcast<$I>(exponent) <= -1 && base != 1 && ~base != 0);
}
