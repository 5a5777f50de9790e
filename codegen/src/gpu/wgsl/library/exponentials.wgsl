fn expm1_$F(x: $F) -> $F {
    return select(exp_$F(x) - 1.0, x * expm1_series_$F(x), abs(x) <= 0.5);
}

fn exp2_$F(x: $F) -> $F {
    let bounded = clamp(x, $F(-$BIAS - 60), $F($BIAS + 2));
    let power = round(bounded);
    let rest = (bounded - power) * 0.6931471805599453;
    return select(scale_$F(1.0 + rest * expm1_series_$F(rest), i32(power)), x, isnan_$F(x));
}

// The power of two nearest to x, and the natural logarithm of what is left.
fn log_parts_$F(x: $F) -> vec2<$F> {
    if isnan_$F(x) || (is_negative_$F(x) && magnitude_$F(x) != 0) {
        return vec2($F(0), nan_$F());
    }
    if magnitude_$F(x) == 0 || isinf_$F(x) {
        return vec2($F(0), select(-infinity_$F(), x, isinf_$F(x)));
    }
    let shift = max(leading_zeros_$U(bitcast<$U>(x)), $WIDTH - $MANTISSA - 1u) - ($WIDTH - $MANTISSA - 1u);
    let bits = bitcast<$U>(x) << shift;
    let fraction = bitcast<$F>((bits & $DIGITS) | $ONE);
    let is_high = fraction >= 1.4142135623730951;
    let near_one = select(fraction, fraction * 0.5, is_high);
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let power = i32(u32(bits >> $MANTISSA)) - $BIAS - i32(shift) + i32(is_high);
    return vec2($F(power), 2.0 * ratio * atanh_series_$F(ratio * ratio));
}

fn log_$F(x: $F) -> $F {
    let parts = log_parts_$F(x);
    return parts.x * 0.6931471805599453 + parts.y;
}

fn log2_$F(x: $F) -> $F {
    let parts = log_parts_$F(x);
    return parts.x + parts.y * 1.4426950408889634;
}

fn log10_$F(x: $F) -> $F {
    return log_$F(x) * 0.4342944819032518;
}

fn log1p_$F(x: $F) -> $F {
    let ratio = x / (2.0 + x);
    let near = select(2.0 * ratio * atanh_series_$F(ratio * ratio), x, abs(x) < 1e-18);
    return select(log_$F(1.0 + x), near, abs(x) <= 0.4);
}

// The power is whole. Small ones are multiplied out, so that exact results stay exact.
fn fpowi_$F(x: $F, power: $F, is_odd: bool) -> $F {
    var result = $F(1);
    if abs(power) > 64.0 || (power < 0.0 && abs(log2_$F(abs(x)) * power) >= $BIAS - 1) {
        result = select(exp2_$F(power * log2_$F(abs(x))), result, abs(x) == 1.0);
    } else {
        var square = abs(x);
        for (var rest = u32(abs(power)); rest != 0u; rest >>= 1u) {
            result = select(result, result * square, (rest & 1u) != 0u);
            square *= square;
        }
        result = select(result, 1.0 / result, power < 0.0);
    }
    return select(result, copysign_$F(result, x), is_odd);
}

fn powf_$F(x: $F, y: $F) -> $F {
    if isnan_$F(y) {
        return select(y, x, bitcast<$U>(x) == $ONE);
    }
    if isinf_$F(y) || trunc(y) == y {
        return fpowi_$F(x, y, isfinite_$F(y) && trunc(y * 0.5) != y * 0.5);
    }
    return exp2_$F(y * log2_$F(select(x, abs(x), isinf_$F(x))));
}

fn cbrt_$F(x: $F) -> $F {
    let guess = exp2_$F(log2_$F(abs(x)) / 3.0);
    let root = guess + (abs(x) / (guess * guess) - guess) / 3.0;
    return select(x, copysign_$F(select(guess, root, isnormal_$F(x)), x), isfinite_$F(x));
}

fn tanh_$F(x: $F) -> $F {
    let shrunk = expm1_$F(-2.0 * abs(x));
    return copysign_$F(shrunk / (shrunk + 2.0), x);
}

fn sinh_$F(x: $F) -> $F {
    let root = exp_$F(abs(x) * 0.5);
    let large = copysign_$F(scale_half_$F(root) * root - 0.5 * exp_$F(-abs(x)), x);
    return select(large, x * sinh_series_$F(x * x), abs(x) <= 0.75);
}

fn cosh_$F(x: $F) -> $F {
    let root = exp_$F(abs(x) * 0.5);
    return scale_half_$F(root) * root + 0.5 * exp_$F(-abs(x));
}

// Halves a large number in a way that no driver moves past a product, which could overflow.
fn scale_half_$F(x: $F) -> $F {
    return select(x, bitcast<$F>(bitcast<$U>(x) - $LEADING), isfinite_$F(x));
}

fn asinh_$F(x: $F) -> $F {
    let near = log1p_$F(abs(x) + x * x / (1.0 + sqrt(1.0 + x * x)));
    return copysign_$F(select(near, log_$F(abs(x)) + 0.6931471805599453, abs(x) >= 1e9), x);
}

fn acosh_$F(x: $F) -> $F {
    let above = x - 1.0;
    let near = log1p_$F(above + sqrt_$F(above * (x + 1.0)));
    return select(select(near, log_$F(x) + 0.6931471805599453, x >= 1e9), nan_$F(), x < 1.0);
}

fn atanh_$F(x: $F) -> $F {
    return copysign_$F(0.5 * log1p_$F(2.0 * abs(x) / (1.0 - abs(x))), x);
}

fn erf_$F(x: $F) -> $F {
    if abs(x) >= 2.0 {
        return copysign_$F(1.0 - erfc_tail_$F(abs(x)), x);
    }
    var sum = $F(1);
    for (var term = $WIDTH / 2u + 4u; term != 0u; term--) {
        sum = 1.0 + sum * 2.0 * x * x / $F(2u * term + 1u);
    }
    return 1.1283791670955126 * x * exp_$F(-x * x) * sum;
}

fn erfc_$F(x: $F) -> $F {
    if x >= 1.5 {
        return erfc_tail_$F(x);
    }
    return 1.0 - erf_$F(x);
}

// Laplace's continued fraction.
fn erfc_tail_$F(x: $F) -> $F {
    var denominator = x;
    for (var term = 3u * $WIDTH / 2u; term != 0u; term--) {
        denominator = x + 0.5 * $F(term) / denominator;
    }
    return 0.5641895835477563 * exp_$F(-x * x) / denominator;
}
