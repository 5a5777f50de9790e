// Keeps the number of the first check that fails.
fn check(holds: bool, number: u32) {
    failed = select(failed, number, !holds & (failed == 0u));
}

fn index_from_words(low: u32, high: u32) -> u32 {
    check(high == bitcast<u32>(bitcast<i32>(low) >> 31u), 1u);
    return low;
}

fn index_from_unsigned(x: u32) -> u32 {
    return index_from_words(x, 0u);
}

fn index_add(x: u32, y: u32) -> u32 {
    let sum = x + y;
    check(((x ^ sum) & (y ^ sum)) <= 0x7fffffffu, 1u);
    return sum;
}

fn index_subtract(x: u32, y: u32) -> u32 {
    let difference = x - y;
    check(((x ^ y) & (x ^ difference)) <= 0x7fffffffu, 1u);
    return difference;
}

fn index_multiply(x: u32, y: u32) -> u32 {
    return index_from_words(x * y, signed_high_product_u32(x, y));
}

fn index_shift(x: u32, amount: u32) -> u32 {
    let shifted = shift_left_u32(x, amount);
    check((bitcast<i32>(shifted) >> min(amount, 31u)) == bitcast<i32>(x), 1u);
    return shifted;
}

fn is_slice_inside(first: u32, size: u32, stride: u32, bound: u32) -> bool {
    return size == 0u || (size <= 0x7fffffffu && first < bound && index_add(first, index_multiply(size - 1u, stride)) < bound);
}

fn f16_value(bits: u32) -> f32 {
    let magnitude = bits & 0x7fffu;
    var wide = (magnitude << 13u) + select(0x38000000u, 0x70000000u, magnitude >= 0x7c00u);
    wide = select(wide, bitcast<u32>(f32(magnitude) * 0x1p-24f), magnitude < 0x400u);
    return bitcast<f32>(wide | ((bits & 0x8000u) << 16u));
}

// Rounds to nearest, ties to even, which WGSL's own conversion does not promise.
fn f16_bits(x: f32) -> u32 {
    let magnitude = bitcast<u32>(x) & 0x7fffffffu;
    var bits = min((magnitude - 0x38000000u + 0xfffu + ((magnitude >> 13u) & 1u)) >> 13u, 0x7c00u);
    bits = select(bits, u32(round(abs(x) * 0x1p24f)), magnitude < 0x38800000u);
    let payload = (magnitude >> 13u) & 0x3ffu;
    bits = select(bits, 0x7c00u | select(payload, 0x200u, payload == 0u), magnitude > 0x7f800000u);
    return bits | ((bitcast<u32>(x) >> 16u) & 0x8000u);
}

fn bf16_bits(x: f32) -> u32 {
    let bits = bitcast<u32>(x);
    let nan = (bits >> 16u) | select(0u, 0x40u, (bits & 0xffffu) != 0u);
    return select((bits + 0x7fffu + ((bits >> 16u) & 1u)) >> 16u, nan, isnan_f32(x));
}

fn exp_f32(x: f32) -> f32 {
    let finite = select(exp(x), 0.0, x < -104.0);
    return select(select(finite, infinity_f32(), x > 88.72284), x, isnan_f32(x));
}

fn exp_f64(x: f64) -> f64 {
    let bounded = clamp(x, -750.0lf, 750.0lf);
    let power = round(bounded * 1.4426950408889634);
    let rest = fma(power, -1.9082149292705877e-10lf, fma(power, -0.6931471803691238lf, bounded));
    return select(scale_f64(1.0 + rest * expm1_series_f64(rest), i32(power)), x, isnan_f64(x));
}

// 64 zeros, then the binary digits of 2 / pi.
const TWO_OVER_PI = array(
    0x00000000u, 0x00000000u, 0xa2f9836eu, 0x4e441529u, 0xfc2757d1u, 0xf534ddc0u, 0xdb629599u, 0x3c439041u,
    0xfe5163abu, 0xdebbc561u, 0xb7246e3au, 0x424dd2e0u, 0x06492eeau, 0x09d1921cu, 0xfe1deb1cu, 0xb129a73eu,
    0xe88235f5u, 0x2ebb4484u, 0xe99c7026u, 0xb45f7e41u, 0x3991d639u, 0x835339f4u, 0x9c845f8bu, 0xbdf9283bu,
    0x1ff897ffu, 0xde05980fu, 0xef2f118bu, 0x5a0a6d1fu, 0x6d367ecfu, 0x27cb09b7u, 0x4f463f66u, 0x9e5fea2du,
    0x7527bac7u, 0xebe5f17bu, 0x3d0739f7u, 0x8a5292eau, 0x6bfb5fb1u, 0x1f8d5d08u, 0x56033046u, 0xfc7b6babu,
);

// The leading 128 bits of mantissa * 2^exponent * 2 / pi modulo 4. Integers keep it exact for any angle.
fn quarter_turns(mantissa: vec2<u32>, exponent: i32) -> vec4<u32> {
    var digits = TWO_OVER_PI;
    var sum = array<u32, 6>();
    let start = u32(exponent + 62);
    for (var half = 0u; half < 2u; half++) {
        var carry = 0u;
        for (var place = 6u; place > half; place--) {
            let word = start / 32u + place - 1u;
            let factor = (digits[word] << (start % 32u)) | shift_right_u32(digits[word + 1u], 32u - start % 32u);
            let low = mantissa[half] * factor;
            let partial = sum[place - 1u - half] + low;
            let total = partial + carry;
            sum[place - 1u - half] = total;
            carry = high_product_u32(mantissa[half], factor) + u32(partial < low) + u32(total < partial);
        }
    }
    return vec4(sum[0], sum[1], sum[2], sum[3]);
}
