// A call is no constant expression, so it may give an infinity or a NaN.
fn $F_value(bits: $U) -> $F {
    return bitcast<$F>(bits);
}

// x itself, which a driver cannot know unless it knows the zero.
fn opaque_$F(x: $F, zero: u32) -> $F {
    return bitcast<$F>(bitcast<$U>(x) ^ $U(zero));
}

fn infinity_$F() -> $F {
    return $F_value($EXPONENT);
}

fn nan_$F() -> $F {
    return $F_value($NAN);
}

fn magnitude_$F(x: $F) -> $U {
    return bitcast<$U>(x) & $ABS;
}

fn isnan_$F(x: $F) -> bool {
    return magnitude_$F(x) > $EXPONENT;
}

fn isinf_$F(x: $F) -> bool {
    return magnitude_$F(x) == $EXPONENT;
}

fn isfinite_$F(x: $F) -> bool {
    return magnitude_$F(x) < $EXPONENT;
}

fn isnormal_$F(x: $F) -> bool {
    return isfinite_$F(x) & ((bitcast<$U>(x) & $EXPONENT) != 0);
}

fn is_negative_$F(x: $F) -> bool {
    return bitcast<$U>(x) >= $SIGN;
}

fn copysign_$F(x: $F, y: $F) -> $F {
    return bitcast<$F>(magnitude_$F(x) | (bitcast<$U>(y) & $SIGN));
}

// Integers that are ordered as the floats are, with -0 below +0.
fn order_$F(x: $F) -> $U {
    return select(bitcast<$U>(x) | $SIGN, ~bitcast<$U>(x), is_negative_$F(x));
}

fn maximumf_$F(x: $F, y: $F) -> $F {
    return select(y, x, isnan_$F(x) | (!isnan_$F(y) & (order_$F(x) >= order_$F(y))));
}

fn minimumf_$F(x: $F, y: $F) -> $F {
    return select(y, x, isnan_$F(x) | (!isnan_$F(y) & (order_$F(x) <= order_$F(y))));
}

fn maxnumf_$F(x: $F, y: $F) -> $F {
    return select(y, x, isnan_$F(y) | (!isnan_$F(x) & (order_$F(x) >= order_$F(y))));
}

fn minnumf_$F(x: $F, y: $F) -> $F {
    return select(y, x, isnan_$F(y) | (!isnan_$F(x) & (order_$F(x) <= order_$F(y))));
}

fn round_$F(x: $F) -> $F {
    let whole = trunc(abs(x));
    return select(x, copysign_$F(select(whole, whole + 1.0, abs(x) - whole >= 0.5), x), isfinite_$F(x));
}

fn sqrt_$F(x: $F) -> $F {
    return select(select(x, sqrt(x), isfinite_$F(x)), nan_$F(), x < 0.0);
}

fn rsqrt_$F(x: $F) -> $F {
    return 1.0 / sqrt_$F(x);
}

// Long division, in which every step is exact. The count is bounded in case a device flushes the divisor's double.
fn remf_$F(x: $F, y: $F) -> $F {
    if !isfinite_$F(x) || isnan_$F(y) || y == 0.0 {
        return nan_$F();
    }
    if isinf_$F(y) {
        return x;
    }
    var rest = abs(x);
    var multiple = abs(y);
    var doublings = 0;
    for (; multiple <= rest * 0.5 && doublings < 4 * $BIAS; doublings++) {
        multiple *= 2.0;
    }
    for (; doublings >= 0; doublings--) {
        rest = select(rest, rest - multiple, rest >= multiple);
        multiple *= 0.5;
    }
    return copysign_$F(rest, x);
}

// x * 2^power, for x near 1 and a power of up to twice the exponent's range.
fn scale_$F(x: $F, power: i32) -> $F {
    let first = bitcast<$F>(bitcast<$U>(x) + (bitcast<$U>($I(power / 2)) << $MANTISSA));
    return first * bitcast<$F>($U(power - power / 2 + $BIAS) << $MANTISSA);
}
