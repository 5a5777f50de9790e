use std::cmp::Ordering;

use marlstone_ir::number::Rounding::{self, *};
use marlstone_ir::{ApFloat, ApInt, FloatFormat, FloatFormat::*};
use rustc_apfloat::ieee::{Double, Half, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round};

fn random_words() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0x9E37_79B9_7F4A_7C15u64), |&word| {
        let word = word ^ word << 13;
        let word = word ^ word >> 7;
        Some(word ^ word << 17)
    })
}

fn float(format: FloatFormat, literal: &str) -> ApFloat {
    ApFloat::parse(format, literal).unwrap()
}

const ROUNDINGS: [(Rounding, Round); 5] = [
    (NearestEven, Round::NearestTiesToEven),
    (NearestAway, Round::NearestTiesToAway),
    (TowardZero, Round::TowardZero),
    (Upward, Round::TowardPositive),
    (Downward, Round::TowardNegative),
];

#[test]
fn floats_print_as_mlir_prints_them() {
    for (format, literal, expected) in [
        (F32, "1.5", "1.500000e+00"),
        (F32, "-0.0", "-0.000000e+00"),
        (F32, "0.7", "0.699999988"),
        (F32, "1.0e-45", "1.401300e-45"),
        (F32, "3.4028235e38", "3.40282347E+38"),
        (F32, "16777216.0", "0x4B800000"),
        (F32, "1.0e39", "0x7F800000"),
        (F64, "0.1", "1.000000e-01"),
        (F64, "3.141592653589793", "3.1415926535897931"),
        (F64, "0.00123456789", "0.0012345678899999999"),
        (F16, "0.1", "9.997550e-02"),
        (BF16, "3.14", "3.140630e+00"),
        (F8E4M3FN, "464.0", "4.480000e+02"),
        (F8E4M3FN, "465.0", "0x7F"),
        (F8E5M2FNUZ, "-0.0", "0.000000e+00"),
        (F4E2M1FN, "100.0", "6.000000e+00"),
        (F8E8M0FNU, "3.0", "4.000000e+00"),
    ] {
        assert_eq!(float(format, literal).to_string(), expected, "{literal} : {}", format.name());
    }
}

#[test]
fn every_printed_float_reads_back() {
    let mut words = random_words().map(u128::from);
    for &format in FloatFormat::ALL {
        for _ in 0..if format.bit_width() > 64 { 40 } else { 2000 } {
            let value = ApFloat::from_bits(format, words.next().unwrap() << 64 | words.next().unwrap());
            let text = value.to_string();
            let read = match text.strip_prefix("0x") {
                Some(hex) => ApFloat::from_bits(format, u128::from_str_radix(hex, 16).unwrap()),
                None => float(format, &text),
            };
            assert_eq!(read, value);
        }
    }
}

#[test]
fn wide_float_literals_keep_their_precision() {
    assert_eq!(float(F128, "0.1").to_bits(), 0x3FFB_9999_9999_9999_9999_9999_9999_999A);
    assert_eq!(float(F80, "0.1").to_bits(), 0x3FFB_CCCC_CCCC_CCCC_CCCD);
}

#[test]
fn extreme_literals_saturate() {
    for format in [F16, F32, F64, F80, F128] {
        assert!(float(format, "1.0e99999999999999999999").is_infinite());
        assert!(float(format, "1.0e-99999999999999999999").is_zero());
        assert!(float(format, "1.").is_exactly(1.0) && float(format, "1.e1").is_exactly(10.0));
    }
}

#[test]
fn an_unsigned_format_has_no_negative_values() {
    assert!(float(F8E8M0FNU, "-2.0").is_nan());
}

fn agrees_with<T: Float>(format: FloatFormat, operands: impl Iterator<Item = [u128; 3]>) {
    for (bits, (ours, theirs)) in operands.zip(ROUNDINGS.into_iter().cycle()).take(3000) {
        let [a, b, c] = bits.map(|bits| ApFloat::from_bits(format, bits));
        let [x, y, z] = [a, b, c].map(|value| T::from_bits(value.to_bits()));
        for (result, expected) in [
            (a.add_rounded(b, ours), x.add_r(y, theirs)),
            (a.sub_rounded(a, ours), x.sub_r(x, theirs)),
            (a.mul_rounded(b, ours), x.mul_r(y, theirs)),
            (a.div_rounded(b, ours), x.div_r(y, theirs)),
            (a.mul_add(b, c, ours), x.mul_add_r(y, z, theirs)),
            (a.round_to_integral(ours), x.round_to_integral(theirs)),
            (a / b, x / y),
        ] {
            assert_eq!(result.to_bits(), expected.value.to_bits(), "{a:?}, {b:?}, {c:?}, {ours:?}");
        }
        assert_eq!(a.compare(b), x.partial_cmp(&y));
    }
}

#[test]
fn float_arithmetic_rounds_once() {
    let operands = |make: fn(u64) -> u128| {
        random_words().map(move |word| [word, word.rotate_left(21), word.rotate_left(42)].map(make))
    };
    agrees_with::<Half>(F16, operands(u128::from));
    agrees_with::<Double>(F64, operands(u128::from));
    agrees_with::<X87DoubleExtended>(
        F80,
        operands(|word| u128::from(0x3FF0 + word % 61) << 64 | u128::from(word | 1 << 63)),
    );
}

#[test]
fn narrowing_rounds_as_asked() {
    for (word, (ours, theirs)) in random_words().zip(ROUNDINGS.into_iter().cycle()).take(5000) {
        let value = f64::from(word as i32) * 2f64.powi((word >> 40) as i32 % 60 - 62);
        let mut is_lossy = false;
        let expected: Half = Double::from_bits(value.to_bits().into()).convert_r(theirs, &mut is_lossy).value;
        let result = ApFloat::from(value).convert(F16, ours);
        assert_eq!((result.value.to_bits(), result.is_exact), (expected.to_bits(), !is_lossy), "{value}");
    }
}

#[test]
fn floats_and_integers_convert() {
    let to_i8 = |literal, is_signed| {
        let result = float(F32, literal).to_integer(8, is_signed, TowardZero)?;
        Some((result.value.wrapping_to_i64(is_signed), result.is_exact))
    };
    assert_eq!(to_i8("-128.0", true), Some((-128, true)));
    assert_eq!(to_i8("255.9", false), Some((255, false)));
    assert_eq!(to_i8("-0.5", false), Some((0, false)));
    for (literal, is_signed) in [("128.0", true), ("-129.0", true), ("256.0", false), ("-1.0", false), ("1e99", true)] {
        assert_eq!(to_i8(literal, is_signed), None, "{literal}");
    }

    // Only the lowest of 201 bits breaks this tie.
    let one = ApInt::one(256);
    let above_tie = &(&one.shift_left(200) + &one.shift_left(147)) + &one;
    let rounded = ApFloat::from_integer(F64, &above_tie, true, NearestEven);
    assert_eq!((rounded.value.to_f64(), rounded.is_exact), (2f64.powi(200).next_up(), false));
    assert_eq!(ApFloat::from_integer(F32, &ApInt::signed_min(8), true, NearestEven).value.to_f32(), -128.0);
}

#[test]
fn minimum_and_maximum_order_zeros_and_nans() {
    let (zero, nan) = (float(F16, "0.0"), ApFloat::nan(F16));
    assert_eq!([zero.minimum(-zero), (-zero).minimum(zero)], [-zero; 2]);
    assert_eq!([zero.maximum(-zero), (-zero).maximum(zero)], [zero; 2]);
    assert_eq!([zero.maximum(nan), nan.minimum(zero)], [nan; 2]);
    assert_eq!([zero.maximum_number(nan), nan.minimum_number(zero)], [zero; 2]);
}

macro_rules! integers_agree_with {
    ($($test:ident: $host:ty, $is_signed:literal;)*) => {$(
        #[test]
        fn $test() {
            let wrap = |value: $host| ApInt::from_u128(<$host>::BITS, value as u128);
            let values = [0, 1, 2, 7, 100, !0, !6, <$host>::MIN, <$host>::MAX, <$host>::MAX / 3];
            for (a, b) in values.into_iter().flat_map(|a| values.map(|b| (a, b))) {
                let (x, y) = (wrap(a), wrap(b));
                let flagged = |(value, overflowed)| (wrap(value), overflowed);
                assert_eq!(x.overflowing_add(&y, $is_signed), flagged(a.overflowing_add(b)));
                assert_eq!(x.overflowing_sub(&y, $is_signed), flagged(a.overflowing_sub(b)));
                assert_eq!(x.overflowing_mul(&y, $is_signed), flagged(a.overflowing_mul(b)));
                assert_eq!(x.checked_div(&y, $is_signed), a.checked_div(b).map(wrap));
                assert_eq!(x.checked_rem(&y, $is_signed), (b != 0).then(|| wrap(a.wrapping_rem(b))));
                assert_eq!([&x - &y, &x & &y, !&x, -&x], [a.wrapping_sub(b), a & b, !a, a.wrapping_neg()].map(wrap));
                assert_eq!(x.compare(&y, $is_signed), a.cmp(&b));
                assert_eq!(x.wrapping_pow(&wrap(5)), wrap(a.wrapping_pow(5)));
                assert_eq!((x.leading_zeros(), x.trailing_zeros()), (a.leading_zeros(), a.trailing_zeros()));
                assert_eq!(x.shift_left(b as u32), wrap(a.unbounded_shl(b as u32)));
                assert_eq!(x.shift_right(b as u32, $is_signed), wrap(a.unbounded_shr(b as u32)));
            }
        }
    )*};
}

integers_agree_with! {
    integers_agree_with_i8: i8, true;
    integers_agree_with_i64: i64, true;
    integers_agree_with_u64: u64, false;
    integers_agree_with_i128: i128, true;
    integers_agree_with_u128: u128, false;
}

#[test]
fn division_rounds_each_way() {
    let (minimum, divisor) = (ApInt::signed_min(64), ApInt::from_i64(64, 4096));
    assert_eq!(minimum.checked_ceil_div(&divisor, true).unwrap().to_i64(), Some(-2251799813685248));
    for width in [8, 200] {
        let (a, b) = (ApInt::from_i64(width, -7), ApInt::from_i64(width, 2));
        assert_eq!(a.checked_floor_div(&b, true).unwrap().to_i64(), Some(-4));
        assert_eq!(a.checked_ceil_div(&b, true).unwrap().to_i64(), Some(-3));
        assert_eq!([a.mul_high(&b, true).to_i64(), a.mul_high(&b, false).to_i64()], [Some(-1), Some(1)]);
    }
}

#[test]
fn integers_resize_and_parse() {
    let minus_two = ApInt::from_i64(3, -2);
    assert_eq!([minus_two.sign_extend(100).to_string(), minus_two.zero_extend(100).to_string()], ["-2", "6"]);
    assert_eq!(minus_two.sign_extend(100).truncate(3), minus_two);
    assert_eq!(ApInt::all_ones(0).compare(&ApInt::signed_min(0), true), Ordering::Equal);
    assert_eq!(ApInt::parse_unsigned(65, "1FFFFFFFFFFFFFFFF", 16), Some(ApInt::all_ones(65)));
    assert_eq!(ApInt::parse_unsigned(65, "20000000000000000", 16), None);
    assert_eq!([ApInt::parse_unsigned(8, "256", 10), ApInt::parse_unsigned(8, "+1", 10)], [None, None]);
}

#[test]
fn formats_know_their_special_values() {
    let specials = [F32, F8E4M3FN, F4E2M1FN].map(|format| (format.has_infinity(), format.has_nan()));
    assert_eq!(specials, [(true, true), (false, true), (false, false)]);
}
