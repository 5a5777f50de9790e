//! Integers of any width: storage, conversion and text.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

/// A two's complement integer of a fixed width. It has no sign of its own: each method says how it reads the top bit.
///
/// Up to 64 bits take no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ApInt {
    width: u32,
    /// Below `2^width`, and narrow exactly if the width is at most 64.
    pub(super) bits: Bits,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Bits {
    Narrow(u64),
    Wide(Box<BigUint>),
}

fn mask(width: u32) -> u64 {
    u64::MAX.checked_shr(64 - width).unwrap_or(0)
}

impl ApInt {
    /// `value`, truncated or zero-extended.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        let bits = if width <= 64 { Bits::Narrow(value & mask(width)) } else { Bits::Wide(Box::new(value.into())) };
        Self { width, bits }
    }

    /// `value`, truncated or sign-extended.
    #[inline]
    pub fn from_i64(width: u32, value: i64) -> Self {
        Self::from_i128(width, value.into())
    }

    /// `value`, truncated or zero-extended.
    pub fn from_u128(width: u32, value: u128) -> Self {
        if width <= 64 { Self::from_u64(width, value as u64) } else { Self::from_unsigned(width, value.into()) }
    }

    /// `value`, truncated or sign-extended.
    #[inline]
    pub fn from_i128(width: u32, value: i128) -> Self {
        if width <= 64 { Self::from_u64(width, value as u64) } else { Self::from_signed(width, value.into()) }
    }

    /// One bit.
    pub fn from_bool(value: bool) -> Self {
        Self::from_u64(1, value.into())
    }

    /// Little-endian `bytes`, truncated or zero-extended.
    #[inline]
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if width > 64 {
            return Self::from_unsigned(width, BigUint::from_bytes_le(bytes));
        }
        Self::from_u64(width, bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    /// Reads digits with no sign or prefix. Fails on any other character, and on a value of more than `width` bits.
    pub fn parse_unsigned(width: u32, digits: &str, radix: u32) -> Option<Self> {
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return None;
        }
        if width <= 64 {
            let value = u64::from_str_radix(digits, radix).ok()?;
            return (value <= mask(width)).then(|| Self::from_u64(width, value));
        }
        // Reading is quadratic, so what cannot fit is refused by its length.
        if digits.trim_start_matches('0').len().saturating_sub(1) > (width / radix.ilog2()) as usize {
            return None;
        }
        let value = BigUint::parse_bytes(digits.as_bytes(), radix)?;
        (value.bits() <= width.into()).then(|| Self::from_unsigned(width, value))
    }

    pub(super) fn from_unsigned(width: u32, mut value: BigUint) -> Self {
        if width <= 64 {
            return Self::from_u64(width, value.iter_u64_digits().next().unwrap_or(0));
        }
        if value.bits() > width.into() {
            value &= (BigUint::from(1u8) << width) - 1u8;
        }
        Self { width, bits: Bits::Wide(Box::new(value)) }
    }

    pub(super) fn from_signed(width: u32, value: BigInt) -> Self {
        let value = if value.sign() == Sign::Minus { value & ((BigInt::from(1) << width) - 1) } else { value };
        Self::from_unsigned(width, value.into_parts().1)
    }

    /// 0.
    pub fn zero(width: u32) -> Self {
        Self::from_u64(width, 0)
    }

    /// 1.
    pub fn one(width: u32) -> Self {
        Self::from_u64(width, 1)
    }

    /// -1, which is also the largest unsigned value.
    pub fn all_ones(width: u32) -> Self {
        Self::from_i64(width, -1)
    }

    /// The smallest signed value.
    pub fn signed_min(width: u32) -> Self {
        Self::one(width).shift_left(width.saturating_sub(1))
    }

    /// The largest signed value.
    pub fn signed_max(width: u32) -> Self {
        !&Self::signed_min(width)
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The bit at `index`, counted from the lowest. Those past the width are clear.
    pub fn bit(&self, index: u32) -> bool {
        match &self.bits {
            Bits::Narrow(value) => value.checked_shr(index).is_some_and(|value| value & 1 == 1),
            Bits::Wide(value) => value.bit(index.into()),
        }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.active_bits() == 0
    }

    /// Whether only the lowest bit is set.
    pub fn is_one(&self) -> bool {
        self.active_bits() == 1
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width
    }

    /// Whether the top bit is set.
    pub fn is_negative(&self) -> bool {
        self.width > 0 && self.bit(self.width - 1)
    }

    /// Whether this is [`Self::signed_min`].
    pub fn is_signed_min(&self) -> bool {
        self.is_negative() && self.is_power_of_two()
    }

    /// Whether this is [`Self::signed_max`].
    pub fn is_signed_max(&self) -> bool {
        !self.is_negative() && self.count_ones() + 1 >= self.width
    }

    /// Whether exactly one bit is set.
    pub fn is_power_of_two(&self) -> bool {
        self.count_ones() == 1
    }

    /// How many bits the unsigned value needs.
    #[inline]
    pub fn active_bits(&self) -> u32 {
        match &self.bits {
            Bits::Narrow(value) => 64 - value.leading_zeros(),
            Bits::Wide(value) => value.bits() as u32,
        }
    }

    /// How many bits the signed value needs, its sign included.
    pub fn significant_bits(&self) -> u32 {
        1 + if self.is_negative() { (!self).active_bits() } else { self.active_bits() }
    }

    /// How many bits are set.
    pub fn count_ones(&self) -> u32 {
        match &self.bits {
            Bits::Narrow(value) => value.count_ones(),
            Bits::Wide(value) => value.count_ones() as u32,
        }
    }

    /// How many clear bits lie above the highest set one. For 0 that is the width.
    pub fn leading_zeros(&self) -> u32 {
        self.width - self.active_bits()
    }

    /// How many clear bits lie below the lowest set one. For 0 that is the width.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Narrow(value) => value.trailing_zeros().min(self.width),
            Bits::Wide(value) => value.trailing_zeros().map_or(self.width, |count| count as u32),
        }
    }

    /// The lowest 64 bits, zero-extended.
    #[inline]
    pub fn low_bits(&self) -> u64 {
        match &self.bits {
            Bits::Narrow(value) => *value,
            Bits::Wide(value) => value.iter_u64_digits().next().unwrap_or(0),
        }
    }

    /// The lowest 128 bits, zero-extended.
    pub fn low_bits_128(&self) -> u128 {
        let high = if let Bits::Wide(value) = &self.bits { value.iter_u64_digits().nth(1) } else { None };
        u128::from(high.unwrap_or(0)) << 64 | u128::from(self.low_bits())
    }

    /// The lowest 64 bits, sign-extended or zero-extended.
    #[inline]
    pub fn wrapping_to_i64(&self, is_signed: bool) -> i64 {
        let unused = if is_signed { 64u32.saturating_sub(self.width) % 64 } else { 0 };
        (self.low_bits() << unused) as i64 >> unused
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        (self.width <= 64 || self.significant_bits() <= 64).then(|| self.wrapping_to_i64(true))
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        (self.active_bits() <= 64).then(|| self.low_bits())
    }

    pub(super) fn to_unsigned(&self) -> BigUint {
        match &self.bits {
            Bits::Narrow(value) => (*value).into(),
            Bits::Wide(value) => (**value).clone(),
        }
    }

    pub(super) fn to_big(&self, is_signed: bool) -> BigInt {
        let unsigned = BigInt::from(self.to_unsigned());
        if is_signed && self.is_negative() { unsigned - (BigInt::from(1) << self.width) } else { unsigned }
    }

    /// The same value at another width: truncated, or else sign-extended or zero-extended.
    #[must_use]
    #[inline]
    pub fn resize(&self, width: u32, is_signed: bool) -> Self {
        if width <= 64 {
            Self::from_i64(width, self.wrapping_to_i64(is_signed))
        } else {
            Self::from_signed(width, self.to_big(is_signed))
        }
    }

    /// [`Self::resize`] of the signed value.
    #[must_use]
    pub fn sign_extend(&self, width: u32) -> Self {
        self.resize(width, true)
    }

    /// [`Self::resize`] of the unsigned value.
    #[must_use]
    pub fn zero_extend(&self, width: u32) -> Self {
        self.resize(width, false)
    }

    /// The lowest `width` bits.
    #[must_use]
    pub fn truncate(&self, width: u32) -> Self {
        self.resize(width, false)
    }

    /// Appends the bits as the fewest whole bytes that hold the width, lowest first.
    #[inline]
    pub fn append_le_bytes(&self, bytes: &mut Vec<u8>) {
        let end = bytes.len() + self.width.div_ceil(8) as usize;
        match &self.bits {
            Bits::Narrow(value) => bytes.extend_from_slice(&value.to_le_bytes()),
            Bits::Wide(value) => bytes.extend(value.to_bytes_le()),
        }
        bytes.resize(end, 0);
    }

    /// Appends the signed or unsigned value in decimal.
    pub(crate) fn append_decimal(&self, is_signed: bool, text: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        match self.bits {
            Bits::Narrow(_) if is_signed => {
                text.extend_from_slice(buffer.format(self.wrapping_to_i64(true)).as_bytes())
            }
            Bits::Narrow(value) => text.extend_from_slice(buffer.format(value).as_bytes()),
            Bits::Wide(_) => text.extend_from_slice(self.to_big(is_signed).to_string().as_bytes()),
        }
    }
}

/// The signed value.
impl fmt::Display for ApInt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_big(true).fmt(formatter)
    }
}

impl fmt::Debug for ApInt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{self} : i{}", self.width)
    }
}
