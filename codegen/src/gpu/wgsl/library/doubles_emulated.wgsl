// The bits of an f64. Its arithmetic is done on integers, and rounds as IEEE 754 says.
alias Double = vec2<u32>;

fn double_value(bits: Long) -> Double {
    return bits;
}

fn double_bits(x: Double) -> Long {
    return x;
}

fn double_from_single(x: f32) -> Double {
    let special = select(infinity_Double(is_negative_f32(x)), nan_Double(), isnan_f32(x));
    return select(special, round_double(unround_single(x)), isfinite_f32(x));
}

fn single_from_double(x: Double) -> f32 {
    return narrow_double(x, false);
}

fn add_Double(x: Double, y: Double) -> Double {
    let is_ascending = less_long(magnitude_Double(x), magnitude_Double(y));
    let larger = select(x, y, is_ascending);
    let smaller = select(y, x, is_ascending);
    let is_difference = is_negative_long(x ^ y);
    if !isfinite_Double(larger) {
        return select(larger, nan_Double(), isnan_Double(larger) | (is_difference & isinf_Double(smaller)));
    }
    let a = unround_double(larger);
    let b = unround_double(smaller);
    let aligned = shift_right_sticky(shift_left_long(b.digits, 10u), u32(a.exponent - b.exponent));
    let sum = add_long(shift_left_long(a.digits, 10u), negate_long_if(aligned, is_difference));
    return round_double(Unrounded(a.is_negative & !(is_difference & is_zero_long(sum)), a.exponent - 10, sum));
}

fn multiply_Double(x: Double, y: Double) -> Double {
    let is_negative = is_negative_long(x ^ y);
    if !isfinite_Double(x) | !isfinite_Double(y) {
        let is_nan = isnan_Double(x) | isnan_Double(y) | is_zero_Double(x) | is_zero_Double(y);
        return select(infinity_Double(is_negative), nan_Double(), is_nan);
    }
    let a = normalized(unround_double(x));
    let b = normalized(unround_double(y));
    let is_inexact = !is_zero_long(multiply_long(a.digits, b.digits));
    let digits = high_product_long(a.digits, b.digits) | Long(u32(is_inexact), 0u);
    return round_double(Unrounded(is_negative, a.exponent + b.exponent + 64, digits));
}

fn divide_Double(x: Double, y: Double) -> Double {
    let is_negative = is_negative_long(x ^ y);
    let is_undefined = (isinf_Double(x) & isinf_Double(y)) | (is_zero_Double(x) & is_zero_Double(y));
    if isnan_Double(x) | isnan_Double(y) | is_undefined {
        return nan_Double();
    }
    if isinf_Double(x) | is_zero_Double(y) {
        return infinity_Double(is_negative);
    }
    let a = normalized(unround_double(select(x, Double(), isinf_Double(y))));
    let b = normalized(unround_double(y));
    let divisor = shift_right_long(b.digits, 2u);
    var rest = shift_right_long(a.digits, 2u);
    var quotient = Long();
    for (var place = 0u; place < 58u; place++) {
        let fits = !less_long(rest, divisor);
        rest = shift_left_long(select(rest, subtract_long(rest, divisor), fits), 1u);
        quotient = shift_left_long(quotient, 1u) | Long(u32(fits), 0u);
    }
    return round_double(Unrounded(is_negative, a.exponent - b.exponent - 57, quotient | Long(u32(!is_zero_long(rest)), 0u)));
}

// Each turn takes two more bits of the argument, and finds one of the root.
fn sqrt_Double(x: Double) -> Double {
    if is_zero_Double(x) | is_negative_Double(x) | !isfinite_Double(x) {
        return select(x, nan_Double(), is_negative_Double(x) & !is_zero_Double(x));
    }
    let a = normalized(unround_double(x));
    let is_odd = a.exponent & 1;
    var digits = shift_right_long(a.digits, u32(is_odd));
    var rest = Long();
    var root = Long();
    for (var place = 0u; place < 57u; place++) {
        rest = shift_left_long(rest, 2u) | Long(digits.y >> 30u, 0u);
        digits = shift_left_long(digits, 2u);
        let trial = shift_left_long(root, 2u) | Long(1u, 0u);
        let fits = !less_long(rest, trial);
        rest = select(rest, subtract_long(rest, trial), fits);
        root = shift_left_long(root, 1u) | Long(u32(fits), 0u);
    }
    return round_double(Unrounded(false, (a.exponent + is_odd) / 2 - 25, root | Long(u32(!is_zero_long(rest)), 0u)));
}
