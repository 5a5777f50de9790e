//! Arithmetic on integers of any width.
//!
//! A result has the width of the left operand, and the right one is expected to have the same.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use num_bigint::BigInt;
use num_integer::Integer;

use super::ApInt;
use super::integer::Bits;

impl ApInt {
    fn to_i128(&self, is_signed: bool) -> i128 {
        if is_signed { self.wrapping_to_i64(true).into() } else { self.low_bits().into() }
    }

    /// Computes exactly, then wraps, and says whether that changed the value. `narrow` may give up.
    #[inline]
    fn exactly(
        &self,
        rhs: &Self,
        is_signed: bool,
        narrow: impl FnOnce(i128, i128) -> Option<i128>,
        wide: impl FnOnce(BigInt, BigInt) -> BigInt,
    ) -> (Self, bool) {
        if self.width().max(rhs.width()) <= 64
            && let Some(exact) = narrow(self.to_i128(is_signed), rhs.to_i128(is_signed))
        {
            let wrapped = Self::from_i128(self.width(), exact);
            let overflowed = wrapped.to_i128(is_signed) != exact;
            return (wrapped, overflowed);
        }
        let exact = wide(self.to_big(is_signed), rhs.to_big(is_signed));
        let wrapped = Self::from_signed(self.width(), exact.clone());
        let overflowed = wrapped.to_big(is_signed) != exact;
        (wrapped, overflowed)
    }

    fn divide(
        &self,
        rhs: &Self,
        is_signed: bool,
        narrow: impl FnOnce(&i128, &i128) -> i128,
        wide: impl FnOnce(&BigInt, &BigInt) -> BigInt,
    ) -> Option<Self> {
        if rhs.is_zero() {
            return None;
        }
        let (result, overflowed) = self.exactly(rhs, is_signed, |a, b| Some(narrow(&a, &b)), |a, b| wide(&a, &b));
        (!overflowed).then_some(result)
    }

    /// The wrapped sum, and whether the true one does not fit.
    pub fn overflowing_add(&self, rhs: &Self, is_signed: bool) -> (Self, bool) {
        self.exactly(rhs, is_signed, i128::checked_add, Add::add)
    }

    /// The wrapped difference, and whether the true one does not fit.
    pub fn overflowing_sub(&self, rhs: &Self, is_signed: bool) -> (Self, bool) {
        self.exactly(rhs, is_signed, i128::checked_sub, Sub::sub)
    }

    /// The wrapped product, and whether the true one does not fit.
    pub fn overflowing_mul(&self, rhs: &Self, is_signed: bool) -> (Self, bool) {
        self.exactly(rhs, is_signed, i128::checked_mul, Mul::mul)
    }

    /// The upper half of the product at twice the width.
    #[must_use]
    pub fn mul_high(&self, rhs: &Self, is_signed: bool) -> Self {
        let width = self.width();
        self.exactly(rhs, is_signed, |a, b| Some(a.checked_mul(b)? >> width), |a, b| (a * b) >> width).0
    }

    /// The quotient rounded toward zero, unless `rhs` is 0 or it does not fit.
    pub fn checked_div(&self, rhs: &Self, is_signed: bool) -> Option<Self> {
        self.divide(rhs, is_signed, |a, b| a / b, |a, b| a / b)
    }

    /// The quotient rounded down, unless `rhs` is 0 or it does not fit.
    pub fn checked_floor_div(&self, rhs: &Self, is_signed: bool) -> Option<Self> {
        self.divide(rhs, is_signed, Integer::div_floor, Integer::div_floor)
    }

    /// The quotient rounded up, unless `rhs` is 0 or it does not fit.
    pub fn checked_ceil_div(&self, rhs: &Self, is_signed: bool) -> Option<Self> {
        self.divide(rhs, is_signed, Integer::div_ceil, Integer::div_ceil)
    }

    /// The remainder, which has the sign of `self`, unless `rhs` is 0.
    pub fn checked_rem(&self, rhs: &Self, is_signed: bool) -> Option<Self> {
        self.divide(rhs, is_signed, |a, b| a % b, |a, b| a % b)
    }

    /// `self` to the power of the unsigned `exponent`, wrapped.
    #[must_use]
    pub fn wrapping_pow(&self, exponent: &Self) -> Self {
        (0..exponent.active_bits()).rev().fold(Self::one(self.width()), |power, index| {
            let square = &power * &power;
            if exponent.bit(index) { &square * self } else { square }
        })
    }

    /// The magnitude of the signed value. The smallest one stays as it is, which is right when read as unsigned.
    #[must_use]
    pub fn wrapping_abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// Shifts toward the top. By the width or more, that leaves 0.
    #[must_use]
    pub fn shift_left(&self, amount: u32) -> Self {
        match &self.bits {
            Bits::Narrow(value) => Self::from_u64(self.width(), value.checked_shl(amount).unwrap_or(0)),
            Bits::Wide(value) => Self::from_unsigned(self.width(), &**value << amount.min(self.width())),
        }
    }

    /// Shifts toward the bottom, filling with the sign or with zeros.
    #[must_use]
    pub fn shift_right(&self, amount: u32, is_signed: bool) -> Self {
        match &self.bits {
            Bits::Narrow(_) => Self::from_i128(self.width(), self.to_i128(is_signed) >> amount.min(64)),
            Bits::Wide(_) => Self::from_signed(self.width(), self.to_big(is_signed) >> amount),
        }
    }

    /// Orders the signed or the unsigned values, whatever their widths.
    pub fn compare(&self, rhs: &Self, is_signed: bool) -> Ordering {
        if self.width().max(rhs.width()) <= 64 {
            self.to_i128(is_signed).cmp(&rhs.to_i128(is_signed))
        } else {
            self.to_big(is_signed).cmp(&rhs.to_big(is_signed))
        }
    }
}

macro_rules! wrapping_operators {
    ($($operator:ident $method:ident $narrow:ident,)*) => {$(
        impl $operator for &ApInt {
            type Output = ApInt;

            #[inline]
            fn $method(self, rhs: Self) -> ApInt {
                match self.bits {
                    Bits::Narrow(value) => ApInt::from_u64(self.width(), value.$narrow(rhs.low_bits())),
                    Bits::Wide(_) => ApInt::from_signed(self.width(), self.to_big(false).$method(rhs.to_big(false))),
                }
            }
        }
    )*};
}

wrapping_operators! {
    Add add wrapping_add,
    Sub sub wrapping_sub,
    Mul mul wrapping_mul,
    BitAnd bitand bitand,
    BitOr bitor bitor,
    BitXor bitxor bitxor,
}

impl Neg for &ApInt {
    type Output = ApInt;

    fn neg(self) -> ApInt {
        &ApInt::zero(self.width()) - self
    }
}

impl Not for &ApInt {
    type Output = ApInt;

    fn not(self) -> ApInt {
        self ^ &ApInt::all_ones(self.width())
    }
}
