//! Floats to and from MLIR's literals.
//!
//! MLIR does not print the shortest decimal. It cuts the exact value off near the number of digits that it wants, and
//! only then rounds, so `0.7 : f32` prints as `0.699999988`. Matching its text means making the same two steps.

use std::fmt;
use std::io::Write;

use num_bigint::BigUint;
use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round};
use smallvec::SmallVec;

use super::float::Magnitude;
use super::{ApFloat, FloatFormat, Rounding};

/// The digits of the form that is tried first, as in `1.500000e+00`.
const SHORT_DIGITS: u32 = 6;
/// The long form turns scientific where it would need more zeros than this between its digits and the point.
const MOST_PADDING: i32 = 3;

const POWERS_OF_FIVE: [u128; 56] = {
    let mut powers = [1; 56];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 5;
        index += 1;
    }
    powers
};

/// An odd `significand` times `2^exponent`.
#[derive(Clone, Copy)]
struct Binary {
    significand: u128,
    exponent: i32,
}

/// `digits * 10^exponent`, in ASCII digits with no zero at either end.
struct Decimal {
    digits: SmallVec<[u8; 40]>,
    exponent: i32,
}

impl Binary {
    /// The length in bits of the whole number that is left when the decimal point is dropped from the exact value.
    fn exact_bits(self) -> u32 {
        if self.exponent >= 0 {
            return self.significand.ilog2() + 1 + self.exponent.unsigned_abs();
        }
        let fives = self.exponent.unsigned_abs();
        if let Some(exact) = POWERS_OF_FIVE.get(fives as usize).and_then(|power| power.checked_mul(self.significand)) {
            return exact.ilog2() + 1;
        }
        let logarithm = (self.significand as f64).log2() + f64::from(fives) * (std::f64::consts::LOG2_10 - 1.0);
        match [logarithm - 1e-9, logarithm + 1e-9].map(|bound| bound as u32) {
            [low, high] if low == high => low + 1,
            _ => (BigUint::from(5u8).pow(fives) * self.significand).bits() as u32,
        }
    }

    /// `floor(self / 10^tens)`, if 128 bits are enough to compute it.
    fn narrow_quotient(self, tens: i32) -> Option<u128> {
        let (power, twos) = (*POWERS_OF_FIVE.get(tens.unsigned_abs() as usize)?, self.exponent - tens);
        let scaled = if tens < 0 { self.significand.checked_mul(power)? } else { self.significand };
        let shifted = match twos.unsigned_abs() {
            shift if twos < 0 => scaled.unbounded_shr(shift),
            shift => (shift <= scaled.leading_zeros()).then(|| scaled << shift)?,
        };
        Some(if tens > 0 { shifted / power } else { shifted })
    }

    fn wide_quotient(self, tens: i32) -> BigUint {
        let (power, twos) = (BigUint::from(5u8).pow(tens.unsigned_abs()), self.exponent - tens);
        let scaled = if tens < 0 { &power * self.significand } else { self.significand.into() };
        let shifted = if twos < 0 { scaled >> -twos } else { scaled << twos };
        if tens > 0 { shifted / power } else { shifted }
    }

    /// At most `count` significant digits. 196/59 is just above log2(10).
    fn to_decimal(self, exact_bits: u32, count: u32) -> Decimal {
        let cut = exact_bits.saturating_sub((count * 196).div_ceil(59)) * 59 / 196;
        let mut exponent = self.exponent.min(0) + cut as i32;
        let mut digits = match self.narrow_quotient(exponent).map(|quotient| (quotient, u64::try_from(quotient))) {
            Some((_, Ok(quotient))) => SmallVec::from_slice(itoa::Buffer::new().format(quotient).as_bytes()),
            Some((quotient, _)) => SmallVec::from_slice(itoa::Buffer::new().format(quotient).as_bytes()),
            None => SmallVec::from_vec(self.wide_quotient(exponent).to_string().into_bytes()),
        };
        exponent += digits.len() as i32;
        let rounds_up = digits.get(count as usize).is_some_and(|&digit| digit >= b'5');
        digits.truncate(count as usize);
        let vanishing = if rounds_up { b'9' } else { b'0' };
        digits.truncate(digits.iter().rposition(|&digit| digit != vanishing).map_or(0, |last| last + 1));
        match digits.last_mut() {
            Some(last) => *last += u8::from(rounds_up),
            None => {
                digits.push(b'1');
                exponent += 1;
            }
        }
        Decimal { exponent: exponent - digits.len() as i32, digits }
    }
}

impl Decimal {
    /// The power of ten of the first digit.
    fn scale(&self) -> i32 {
        self.exponent + self.digits.len() as i32 - 1
    }

    fn append_scientific(&self, text: &mut Vec<u8>, fraction_digits: usize, marker: u8, exponent_digits: usize) {
        text.extend_from_slice(&[self.digits[0], b'.']);
        text.extend_from_slice(&self.digits[1..]);
        append_zeros(text, fraction_digits.saturating_sub(self.digits.len() - 1));
        text.extend_from_slice(&[marker, if self.scale() < 0 { b'-' } else { b'+' }]);
        let mut buffer = itoa::Buffer::new();
        let exponent = buffer.format(self.scale().unsigned_abs());
        append_zeros(text, exponent_digits.saturating_sub(exponent.len()));
        text.extend_from_slice(exponent.as_bytes());
    }

    /// Returns false, and writes nothing, where the form would have no point and so read as an integer.
    fn append_long(&self, text: &mut Vec<u8>, count: u32) -> bool {
        let scale = self.scale();
        if self.exponent > MOST_PADDING || scale >= count as i32 || scale < -MOST_PADDING {
            self.append_scientific(text, 1, b'E', 1);
        } else if self.exponent >= 0 {
            return false;
        } else if scale >= 0 {
            let (whole, fraction) = self.digits.split_at(scale as usize + 1);
            text.extend_from_slice(whole);
            text.push(b'.');
            text.extend_from_slice(fraction);
        } else {
            text.extend_from_slice(b"0.");
            append_zeros(text, (-scale - 1) as usize);
            text.extend_from_slice(&self.digits);
        }
        true
    }

    /// The nearest `f32` or `f64`, where both factors are exact in it and one operation therefore rounds correctly.
    fn nearest(&self, format: FloatFormat) -> Option<ApFloat> {
        let whole = self.digits.iter().fold(0, |whole, digit| whole * 10 + u32::from(digit - b'0'));
        let tens = self.exponent.unsigned_abs();
        let power = || POWERS_OF_FIVE[tens as usize] as u64 as f64 * f64::from(1u32 << tens);
        match (format, self.exponent) {
            (FloatFormat::F32, -10..0) => Some((whole as f32 / power() as f32).into()),
            (FloatFormat::F32, 0..=10) => Some((whole as f32 * power() as f32).into()),
            (FloatFormat::F64, -22..0) => Some((f64::from(whole) / power()).into()),
            (FloatFormat::F64, 0..=22) => Some((f64::from(whole) * power()).into()),
            _ => None,
        }
    }
}

fn append_zeros(text: &mut Vec<u8>, count: usize) {
    text.resize(text.len() + count, b'0');
}

impl ApFloat {
    /// Reads a decimal literal such as `-1.5e3`.
    ///
    /// As in MLIR, a format narrower than `f64` gets the rounding of the nearest `f64`. Unlike in MLIR, a wider one
    /// gets its own nearest value, so that what was printed reads back the same.
    #[inline]
    pub fn parse(format: FloatFormat, literal: &str) -> Option<Self> {
        if format.bit_width() > 64 {
            return Self::parse_nearest(format, literal);
        }
        literal.parse().ok().map(|value| Self::from_f64(format, value))
    }

    fn parse_nearest(format: FloatFormat, literal: &str) -> Option<Self> {
        match format {
            FloatFormat::F32 => literal.parse::<f32>().ok().map(Self::from),
            FloatFormat::F64 => literal.parse::<f64>().ok().map(Self::from),
            _ => {
                let nearest = Quad::from_str_r(literal, Round::NearestTiesToEven).ok()?;
                let read = |round| Quad::from_str_r(literal, round).unwrap_or(nearest);
                Some(Self::compute(format, Rounding::NearestEven, read))
            }
        }
    }

    /// Appends MLIR's literal for it: six digits if they read back the same, else enough that do, else the bits.
    pub(crate) fn append_literal(self, text: &mut Vec<u8>) {
        let start = text.len();
        if !self.append_decimal(text) {
            text.truncate(start);
            // Writing to a vector cannot fail.
            let _ = write!(text, "0x{:X}", self.to_bits());
        }
    }

    fn append_decimal(self, text: &mut Vec<u8>) -> bool {
        let Magnitude::Finite { significand, exponent } = self.magnitude() else { return false };
        if self.is_negative() {
            text.push(b'-');
        }
        if significand == 0 {
            text.extend_from_slice(b"0.000000e+00");
            return true;
        }
        let zeros = significand.trailing_zeros();
        let binary = Binary { significand: significand >> zeros, exponent: exponent + zeros as i32 };
        let (format, exact_bits, start) = (self.format(), binary.exact_bits(), text.len());
        let short = binary.to_decimal(exact_bits, SHORT_DIGITS);
        // Six digits are within 2^-16 of the value, which is less than half a step at this precision.
        let reads_back =
            if format.precision() <= 11 { Some(true) } else { short.nearest(format).map(|value| value == self.abs()) };
        if reads_back != Some(false) {
            short.append_scientific(text, SHORT_DIGITS as usize, b'e', 2);
            let reread = || Self::parse_nearest(format, str::from_utf8(&text[start..]).ok()?);
            if reads_back == Some(true) || reread() == Some(self.abs()) {
                return true;
            }
            text.truncate(start);
        }
        let count = 2 + format.precision() * 59 / 196;
        binary.to_decimal(exact_bits, count).append_long(text, count)
    }
}

/// MLIR's literal.
impl fmt::Display for ApFloat {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.append_literal(&mut text);
        formatter.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for ApFloat {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{self} : {}", self.format().name())
    }
}
