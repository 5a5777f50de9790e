fn opaque_Double(x: Double, zero: u32) -> Double {
    return double_value(double_bits(x) ^ Long(zero, 0u));
}

fn nan_Double() -> Double {
    return double_value(Long(0u, 0x7ff80000u));
}

fn infinity_Double(is_negative: bool) -> Double {
    return double_value(Long(0u, select(0x7ff00000u, 0xfff00000u, is_negative)));
}

fn one_Double() -> Double {
    return double_value(Long(0u, 0x3ff00000u));
}

fn magnitude_Double(x: Double) -> Long {
    return double_bits(x) & Long(0xffffffffu, 0x7fffffffu);
}

fn is_negative_Double(x: Double) -> bool {
    return is_negative_long(double_bits(x));
}

fn is_zero_Double(x: Double) -> bool {
    return is_zero_long(magnitude_Double(x));
}

fn isnan_Double(x: Double) -> bool {
    return less_long(Long(0u, 0x7ff00000u), magnitude_Double(x));
}

fn isinf_Double(x: Double) -> bool {
    return all(magnitude_Double(x) == Long(0u, 0x7ff00000u));
}

fn isfinite_Double(x: Double) -> bool {
    return magnitude_Double(x).y < 0x7ff00000u;
}

fn isnormal_Double(x: Double) -> bool {
    return isfinite_Double(x) & (magnitude_Double(x).y >= 0x100000u);
}

fn abs_Double(x: Double) -> Double {
    return double_value(magnitude_Double(x));
}

fn negate_Double(x: Double) -> Double {
    return double_value(double_bits(x) ^ Long(0u, 0x80000000u));
}

fn copysign_Double(x: Double, y: Double) -> Double {
    return double_value(magnitude_Double(x) | (double_bits(y) & Long(0u, 0x80000000u)));
}

// Integers that are ordered as the floats are, with -0 below +0.
fn order_Double(x: Double) -> Long {
    return select(double_bits(x) | Long(0u, 0x80000000u), ~double_bits(x), is_negative_Double(x));
}

// Neither is a NaN.
fn less_Double(x: Double, y: Double) -> bool {
    return less_long(order_Double(x), order_Double(y)) & !(is_zero_Double(x) & is_zero_Double(y));
}

fn maximumf_Double(x: Double, y: Double) -> Double {
    return select(y, x, isnan_Double(x) | (!isnan_Double(y) & less_long(order_Double(y), order_Double(x))));
}

fn minimumf_Double(x: Double, y: Double) -> Double {
    return select(y, x, isnan_Double(x) | (!isnan_Double(y) & less_long(order_Double(x), order_Double(y))));
}

fn maxnumf_Double(x: Double, y: Double) -> Double {
    return select(select(maximumf_Double(x, y), y, isnan_Double(x)), x, isnan_Double(y));
}

fn minnumf_Double(x: Double, y: Double) -> Double {
    return select(select(minimumf_Double(x, y), y, isnan_Double(x)), x, isnan_Double(y));
}

fn trunc_Double(x: Double) -> Double {
    let fraction = u32(max(-unround_double(x).exponent, 0));
    let kept = select(shift_left_long(Long(0xffffffffu), fraction), Long(0u, 0x80000000u), fraction > 52u);
    return double_value(double_bits(x) & kept);
}

// The whole number towards zero, or the next one away from it.
fn whole_Double(x: Double, moves_away: bool) -> Double {
    let whole = trunc_Double(x);
    let is_inexact = any(double_bits(whole) != double_bits(x));
    return select(whole, add_Double(whole, copysign_Double(one_Double(), x)), moves_away & is_inexact);
}

fn floor_Double(x: Double) -> Double {
    return whole_Double(x, is_negative_Double(x));
}

fn ceil_Double(x: Double) -> Double {
    return whole_Double(x, !is_negative_Double(x));
}

// What is left of the magnitude below 1, as bits.
fn fraction_Double(x: Double) -> Long {
    return magnitude_Double(subtract_Double(x, trunc_Double(x)));
}

fn round_Double(x: Double) -> Double {
    return whole_Double(x, fraction_Double(x).y >= 0x3fe00000u);
}

fn roundeven_Double(x: Double) -> Double {
    let is_odd = truncate_to_long(unround_double(x)).x & 1u;
    return whole_Double(x, less_long(Long(0u, 0x3fe00000u), add_long(fraction_Double(x), Long(is_odd, 0u))));
}

fn subtract_Double(x: Double, y: Double) -> Double {
    return add_Double(x, negate_Double(y));
}

fn rsqrt_Double(x: Double) -> Double {
    return divide_Double(one_Double(), sqrt_Double(x));
}
