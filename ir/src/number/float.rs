//! Floats of every format: encoding, rounding and conversion.
//!
//! A *packed magnitude* is the exponent field above the fraction, with no sign and no explicit leading bit. Packed
//! magnitudes order as their values do, so rounding up is adding 1.

use super::format::Specials;
use super::{ApInt, FloatFormat};

/// A float as its bits. Equality compares those, so a NaN equals itself and the two zeros differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ApFloat {
    format: FloatFormat,
    bits: u128,
}

/// Which neighbour stands for a value that a format lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// The nearer one, and of two as near the even one.
    #[default]
    NearestEven,
    /// The nearer one, and of two as near the one further from zero.
    NearestAway,
    /// The one nearer zero.
    TowardZero,
    /// The greater one.
    Upward,
    /// The lesser one.
    Downward,
}

impl Rounding {
    /// `magnitude >> shift`, rounded, and whether that is exact.
    fn shift_right(self, is_negative: bool, magnitude: u128, shift: u32) -> (u128, bool) {
        let kept = magnitude.unbounded_shr(shift);
        let lost = magnitude - kept.unbounded_shl(shift);
        if lost == 0 {
            return (kept, true);
        }
        let against_half = 1u128.checked_shl(shift - 1).map_or(std::cmp::Ordering::Less, |half| lost.cmp(&half));
        let grows = match self {
            Self::NearestEven => against_half.is_gt() || against_half.is_eq() && kept & 1 == 1,
            Self::NearestAway => against_half.is_ge(),
            _ => self.grows_past_largest(is_negative),
        };
        (kept + u128::from(grows), false)
    }

    fn grows_past_largest(self, is_negative: bool) -> bool {
        match self {
            Self::NearestEven | Self::NearestAway => true,
            Self::TowardZero => false,
            Self::Upward => !is_negative,
            Self::Downward => is_negative,
        }
    }
}

/// The result of a conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounded<T> {
    /// The converted value.
    pub value: T,
    /// Whether nothing was lost.
    pub is_exact: bool,
}

/// A float without its sign.
#[derive(Clone, Copy)]
pub(super) enum Magnitude {
    /// `significand * 2^exponent`, which may be zero.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    /// The fraction is moved to the top, so that the highest bit is the one that marks a quiet NaN.
    Nan {
        fraction: u128,
    },
}

const QUIET: u128 = 1 << 127;
const F80_LEADING_BIT: u128 = 1 << 63;

impl ApFloat {
    /// The float whose encoding is the lowest bits of `bits`.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> Self {
        let mut bits = bits & u128::MAX >> (128 - format.bit_width());
        if format == FloatFormat::F80 {
            bits = canonical_f80(bits);
        }
        Self { format, bits }
    }

    /// The float whose encoding is `bits`.
    pub fn from_ap_int(format: FloatFormat, bits: &ApInt) -> Self {
        Self::from_bits(format, bits.low_bits_128())
    }

    /// The value of `format` that is nearest to `value`.
    #[inline]
    pub fn from_f64(format: FloatFormat, value: f64) -> Self {
        match format {
            FloatFormat::F64 => value.into(),
            FloatFormat::F32 if !value.is_nan() => (value as f32).into(),
            _ => Self::from(value).convert(format, Rounding::NearestEven).value,
        }
    }

    /// Zero, which is negative if that is asked for and the format has one. `f8E8M0FNU` gives its smallest value.
    pub fn zero(format: FloatFormat, is_negative: bool) -> Self {
        Self::pack(format, is_negative, 0)
    }

    /// An infinity, or a NaN if the format has none, or the largest value if it has neither.
    pub fn infinity(format: FloatFormat, is_negative: bool) -> Self {
        match format.layout().specials {
            Specials::Ieee => Self::pack(format, is_negative, format.top_exponent()),
            Specials::None => Self::largest(format, is_negative),
            _ => Self::quiet_nan(format, is_negative, 0),
        }
    }

    /// A quiet NaN, or zero if the format has none.
    pub fn nan(format: FloatFormat) -> Self {
        Self::quiet_nan(format, false, 0)
    }

    /// The finite value that is furthest from zero.
    pub fn largest(format: FloatFormat, is_negative: bool) -> Self {
        Self::pack(format, is_negative, format.largest_magnitude())
    }

    fn quiet_nan(format: FloatFormat, is_negative: bool, fraction: u128) -> Self {
        match format.layout().specials {
            Specials::Ieee => Self::pack(
                format,
                is_negative,
                format.top_exponent() | (fraction | QUIET) >> (129 - format.precision()),
            ),
            Specials::NanAllOnes => Self::pack(format, is_negative, format.largest_magnitude() + 1),
            Specials::NanNegativeZero => Self { format, bits: format.sign_bit() },
            Specials::None => Self::zero(format, false),
        }
    }

    fn pack(format: FloatFormat, is_negative: bool, mut magnitude: u128) -> Self {
        let is_negative = is_negative && (magnitude != 0 || format.layout().specials != Specials::NanNegativeZero);
        if format == FloatFormat::F80 && magnitude >= F80_LEADING_BIT {
            magnitude = magnitude >> 63 << 64 | F80_LEADING_BIT | magnitude & format.fraction_mask();
        }
        Self { format, bits: magnitude | if is_negative { format.sign_bit() } else { 0 } }
    }

    /// How it is encoded.
    #[inline]
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// The encoding.
    #[inline]
    pub fn to_bits(self) -> u128 {
        self.bits
    }

    /// The encoding, at the format's width.
    pub fn to_ap_int(self) -> ApInt {
        ApInt::from_u128(self.format.bit_width(), self.bits)
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(FloatFormat::F64, Rounding::NearestEven).value.bits as u64)
    }

    /// The nearest `f32`.
    pub fn to_f32(self) -> f32 {
        f32::from_bits(self.convert(FloatFormat::F32, Rounding::NearestEven).value.bits as u32)
    }

    fn packed_magnitude(self) -> u128 {
        let bits = self.bits & !self.format.sign_bit();
        if self.format == FloatFormat::F80 { bits >> 64 << 63 | bits & self.format.fraction_mask() } else { bits }
    }

    fn lacks_leading_bit(self) -> bool {
        self.format == FloatFormat::F80 && self.bits & F80_LEADING_BIT == 0
    }

    pub(super) fn magnitude(self) -> Magnitude {
        let (format, packed) = (self.format, self.packed_magnitude());
        let (fraction, fraction_bits) = (packed & format.fraction_mask(), format.precision() - 1);
        match format.layout().specials {
            Specials::Ieee if packed == format.top_exponent() && !self.lacks_leading_bit() => Magnitude::Infinite,
            Specials::Ieee if packed >= format.top_exponent() => {
                Magnitude::Nan { fraction: fraction << (128 - fraction_bits) }
            }
            Specials::NanAllOnes if packed > format.largest_magnitude() => Magnitude::Nan { fraction: QUIET },
            Specials::NanNegativeZero if self.bits == format.sign_bit() => Magnitude::Nan { fraction: QUIET },
            _ => {
                let exponent = (packed >> fraction_bits) as i32 - format.layout().bias;
                let is_normal = exponent >= format.min_exponent();
                Magnitude::Finite {
                    significand: u128::from(is_normal) << fraction_bits | fraction,
                    exponent: exponent.max(format.min_exponent()) - fraction_bits as i32,
                }
            }
        }
    }

    /// The float nearest to `±significand * 2^exponent`.
    pub(super) fn round(
        format: FloatFormat,
        is_negative: bool,
        significand: u128,
        exponent: i32,
        rounding: Rounding,
    ) -> Rounded<Self> {
        if significand == 0 {
            let value = Self::zero(format, is_negative);
            return Rounded { value, is_exact: format.has_sign_and_zero() && value.is_negative() == is_negative };
        }
        if is_negative && !format.has_sign_and_zero() {
            return Rounded { value: Self::nan(format), is_exact: false };
        }
        let fraction_bits = format.precision() - 1;
        let scale = (exponent + significand.ilog2() as i32).max(format.min_exponent());
        let shift = scale - fraction_bits as i32 - exponent;
        let (rounded, is_exact) = match u32::try_from(shift) {
            Ok(shift) => rounding.shift_right(is_negative, significand, shift),
            Err(_) => (significand << -shift, true),
        };
        // The leading bit of `rounded` adds 1 to the exponent field, which is right unless the field 0 is normal too.
        let steps = u128::from(scale.abs_diff(format.min_exponent()).min(1 << format.layout().exponent_bits));
        let packed = ((steps << fraction_bits) + rounded).saturating_sub((!format.has_sign_and_zero()).into());
        if packed <= format.largest_magnitude() {
            return Rounded { value: Self::pack(format, is_negative, packed), is_exact };
        }
        let limit = if rounding.grows_past_largest(is_negative) { Self::infinity } else { Self::largest };
        Rounded { value: limit(format, is_negative), is_exact: false }
    }

    /// The value in another format. A signalling NaN becomes quiet, which is not exact.
    pub fn convert(self, format: FloatFormat, rounding: Rounding) -> Rounded<Self> {
        if format == self.format {
            return Rounded { value: self, is_exact: true };
        }
        let is_negative = self.is_negative();
        match self.magnitude() {
            Magnitude::Finite { significand, exponent } => {
                Self::round(format, is_negative, significand, exponent, rounding)
            }
            Magnitude::Infinite => {
                Rounded { value: Self::infinity(format, is_negative), is_exact: format.has_infinity() }
            }
            Magnitude::Nan { fraction } => {
                let value = Self::quiet_nan(format, is_negative, fraction);
                let is_exact = matches!(value.magnitude(), Magnitude::Nan { fraction: kept } if kept == fraction);
                Rounded { value, is_exact }
            }
        }
    }

    /// The float for a signed or unsigned integer.
    pub fn from_integer(format: FloatFormat, value: &ApInt, is_signed: bool, rounding: Rounding) -> Rounded<Self> {
        let magnitude = if is_signed { value.wrapping_abs() } else { value.clone() };
        let excess = magnitude.active_bits().saturating_sub(128);
        let sticky_bit = u128::from(magnitude.trailing_zeros() < excess);
        let significand = magnitude.shift_right(excess, false).low_bits_128() | sticky_bit;
        Self::round(format, is_signed && value.is_negative(), significand, excess as i32, rounding)
    }

    /// The signed or unsigned integer for this float, unless it is a NaN or out of range.
    pub fn to_integer(self, width: u32, is_signed: bool, rounding: Rounding) -> Option<Rounded<ApInt>> {
        let Magnitude::Finite { significand, exponent } = self.magnitude() else { return None };
        let (whole, is_exact) = rounding.shift_right(self.is_negative(), significand, exponent.min(0).unsigned_abs());
        if whole == 0 {
            return Some(Rounded { value: ApInt::zero(width), is_exact });
        }
        let shift = exponent.max(0).unsigned_abs();
        if whole.ilog2() + shift >= width {
            return None;
        }
        let magnitude = ApInt::from_u128(width, whole).shift_left(shift);
        let value = if self.is_negative() { -&magnitude } else { magnitude };
        (self.is_negative() == (is_signed && value.is_negative())).then_some(Rounded { value, is_exact })
    }

    /// The nearest whole number in that direction, with the same sign.
    #[must_use]
    pub fn round_to_integral(self, rounding: Rounding) -> Self {
        match self.magnitude() {
            Magnitude::Finite { significand, exponent: exponent @ ..0 } => {
                let (whole, _) = rounding.shift_right(self.is_negative(), significand, exponent.unsigned_abs());
                Self::round(self.format, self.is_negative(), whole, 0, rounding).value
            }
            Magnitude::Nan { fraction } => Self::quiet_nan(self.format, self.is_negative(), fraction),
            _ => self,
        }
    }

    /// Whether the sign bit is set.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.bits & self.format.sign_bit() != 0
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { significand: 0, .. })
    }

    /// Whether this is a NaN.
    pub fn is_nan(self) -> bool {
        matches!(self.magnitude(), Magnitude::Nan { .. })
    }

    /// Whether this is an infinity.
    pub fn is_infinite(self) -> bool {
        matches!(self.magnitude(), Magnitude::Infinite)
    }

    /// Whether this is neither an infinity nor a NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { .. })
    }

    /// Whether this lies between zero and the smallest normal value.
    pub fn is_subnormal(self) -> bool {
        (1..=self.format.fraction_mask()).contains(&self.packed_magnitude())
    }

    /// Whether this is exactly `value`, down to the sign of a zero.
    pub fn is_exactly(self, value: f64) -> bool {
        Self::from(value).convert(self.format, Rounding::NearestEven) == Rounded { value: self, is_exact: true }
    }

    /// The same magnitude with that sign, where the format has both.
    #[must_use]
    pub fn with_sign(self, is_negative: bool) -> Self {
        if self.format.layout().specials == Specials::NanNegativeZero && self.packed_magnitude() == 0 {
            return self;
        }
        let sign_bit = self.format.sign_bit();
        Self { bits: if is_negative { self.bits | sign_bit } else { self.bits & !sign_bit }, ..self }
    }

    /// The same magnitude with no sign.
    #[must_use]
    pub fn abs(self) -> Self {
        self.with_sign(false)
    }
}

/// Gives the patterns whose explicit leading bit contradicts their exponent the meaning that MLIR gives them.
fn canonical_f80(bits: u128) -> u128 {
    const EXPONENT: u128 = 0x7FFF << 64;
    match (bits & EXPONENT != 0, bits & F80_LEADING_BIT != 0) {
        (true, false) => bits | EXPONENT,
        (false, true) => bits | 1 << 64,
        _ => bits,
    }
}

impl From<f32> for ApFloat {
    #[inline]
    fn from(value: f32) -> Self {
        Self { format: FloatFormat::F32, bits: value.to_bits().into() }
    }
}

impl From<f64> for ApFloat {
    #[inline]
    fn from(value: f64) -> Self {
        Self { format: FloatFormat::F64, bits: value.to_bits().into() }
    }
}
