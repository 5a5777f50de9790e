// The sine and the cosine.
fn circle_$F(x: $F) -> vec2<$F> {
    if !isfinite_$F(x) {
        return vec2(nan_$F());
    }
    var angle = abs(x);
    var quadrant = 0u;
    if angle >= 0.785 {
        let mantissa = (magnitude_$F(x) & $DIGITS) | $LEADING;
        let exponent = i32(u32(magnitude_$F(x) >> $MANTISSA)) - $BIAS - i32($MANTISSA);
        let turns = quarter_turns(vec2(u32(mantissa), u32((mantissa >> 16u) >> 16u)), exponent);
        let is_past_half = (turns.x & 0x20000000u) != 0u;
        let rest = select(turns, ~turns, is_past_half);
        let fraction = $F(rest.x & 0x3fffffffu) + ($F(rest.y) + ($F(rest.z) + $F(rest.w) * 0x1p-32) * 0x1p-32) * 0x1p-32;
        angle = select(fraction, -fraction, is_past_half) * (1.5707963267948966 * 0x1p-30);
        quadrant = (turns.x + 0x20000000u) >> 30u;
    }
    var point = vec2(angle * sinh_series_$F(-angle * angle), cosh_series_$F(-angle * angle));
    point = select(point, vec2(point.y, -point.x), (quadrant & 1u) != 0u);
    point = select(point, -point, (quadrant & 2u) != 0u);
    return vec2(bitcast<$F>(bitcast<$U>(point.x) ^ (bitcast<$U>(x) & $SIGN)), point.y);
}

fn sin_$F(x: $F) -> $F {
    return circle_$F(x).x;
}

fn cos_$F(x: $F) -> $F {
    return circle_$F(x).y;
}

fn tan_$F(x: $F) -> $F {
    let point = circle_$F(x);
    return point.x / point.y;
}

fn atan2_$F(y: $F, x: $F) -> $F {
    if isnan_$F(x) || isnan_$F(y) {
        return nan_$F();
    }
    let is_steep = magnitude_$F(y) > magnitude_$F(x);
    // A device may divide subnormals as zeros, but their bits are in the same ratio.
    let are_subnormal = max(magnitude_$F(x), magnitude_$F(y)) < $LEADING;
    let sides = select(abs(vec2(x, y)), vec2($F(magnitude_$F(x)), $F(magnitude_$F(y))), are_subnormal);
    var slope = select(sides.y, sides.x, is_steep) / select(sides.x, sides.y, is_steep);
    slope = select(slope, $F(u32(magnitude_$F(x) != 0)), magnitude_$F(x) == magnitude_$F(y));
    // Each of these halves the angle. A tiny slope is its own angle, and a quarter of it could be flushed to zero.
    var small = slope / (1.0 + sqrt(1.0 + slope * slope));
    small /= 1.0 + sqrt(1.0 + small * small);
    var angle = select(4.0 * small * atanh_series_$F(-small * small), slope, slope < 1e-9);
    angle = select(angle, 1.5707963267948966 - angle, is_steep);
    angle = select(angle, 3.141592653589793 - angle, is_negative_$F(x));
    return copysign_$F(angle, y);
}

fn atan_$F(x: $F) -> $F {
    return atan2_$F(x, 1.0);
}

fn asin_$F(x: $F) -> $F {
    return atan2_$F(x, sqrt_$F((1.0 - x) * (1.0 + x)));
}

fn acos_$F(x: $F) -> $F {
    return atan2_$F(sqrt_$F((1.0 - x) * (1.0 + x)), x);
}
