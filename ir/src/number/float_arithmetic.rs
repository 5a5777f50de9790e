//! Correctly rounded arithmetic on floats of every format.
//!
//! Every format widens exactly to `f128`. A result computed there and rounded to odd has at least two bits more than
//! any other format needs, so rounding it again gives what rounding the exact result would. A result has the format
//! of the first operand, and the others are expected to have the same.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, Round, Status, StatusAnd};

use super::{ApFloat, FloatFormat, Rounding};

impl ApFloat {
    fn to_quad(self) -> Quad {
        Quad::from_bits(self.convert(FloatFormat::F128, Rounding::NearestEven).value.to_bits())
    }

    /// Runs `operation`, which rounds as it is told, so that its result is rounded once, to `format`.
    pub(super) fn compute(
        format: FloatFormat,
        rounding: Rounding,
        operation: impl Fn(Round) -> StatusAnd<Quad>,
    ) -> Self {
        let round = match rounding {
            Rounding::NearestEven => Round::NearestTiesToEven,
            Rounding::NearestAway => Round::NearestTiesToAway,
            Rounding::TowardZero => Round::TowardZero,
            Rounding::Upward => Round::TowardPositive,
            Rounding::Downward => Round::TowardNegative,
        };
        let result = operation(round);
        let bits = if format != FloatFormat::F128 && result.status.contains(Status::INEXACT) {
            operation(Round::TowardZero).value.to_bits() | 1
        } else {
            result.value.to_bits()
        };
        Self::from_bits(FloatFormat::F128, bits).convert(format, rounding).value
    }

    /// The host's result where it has the format, except for a NaN, whose bits differ between hosts.
    #[inline]
    fn on_host(self, rhs: Self, single: fn(f32, f32) -> f32, double: fn(f64, f64) -> f64) -> Option<Self> {
        let (left, right) = (self.to_bits(), rhs.to_bits());
        match (self.format(), rhs.format()) {
            (FloatFormat::F32, FloatFormat::F32) => {
                let result = single(f32::from_bits(left as u32), f32::from_bits(right as u32));
                (!result.is_nan()).then(|| result.into())
            }
            (FloatFormat::F64, FloatFormat::F64) => {
                let result = double(f64::from_bits(left as u64), f64::from_bits(right as u64));
                (!result.is_nan()).then(|| result.into())
            }
            _ => None,
        }
    }

    /// `self * factor + addend`, rounded once.
    #[must_use]
    pub fn mul_add(self, factor: Self, addend: Self, rounding: Rounding) -> Self {
        Self::compute(self.format(), rounding, |round| {
            self.to_quad().mul_add_r(factor.to_quad(), addend.to_quad(), round)
        })
    }

    /// Orders the values. The zeros are equal, and a NaN has no order.
    pub fn compare(self, rhs: Self) -> Option<Ordering> {
        self.to_quad().partial_cmp(&rhs.to_quad())
    }

    fn select(self, rhs: Self, wanted: Ordering) -> Self {
        match rhs.compare(self) {
            Some(order) if order.then(self.is_negative().cmp(&rhs.is_negative())) == wanted => rhs,
            Some(_) => self,
            // Adding gives the first NaN, made quiet.
            None => self + rhs,
        }
    }

    fn select_number(self, rhs: Self, wanted: Ordering) -> Self {
        match (self.is_nan(), rhs.is_nan()) {
            (true, false) => rhs,
            (false, true) => self,
            _ => self.select(rhs, wanted),
        }
    }

    /// The lesser value, or a NaN if either is one. Negative zero is the lesser zero.
    #[must_use]
    pub fn minimum(self, rhs: Self) -> Self {
        self.select(rhs, Ordering::Less)
    }

    /// The greater value, or a NaN if either is one. Positive zero is the greater zero.
    #[must_use]
    pub fn maximum(self, rhs: Self) -> Self {
        self.select(rhs, Ordering::Greater)
    }

    /// [`Self::minimum`], but a NaN only if both are.
    #[must_use]
    pub fn minimum_number(self, rhs: Self) -> Self {
        self.select_number(rhs, Ordering::Less)
    }

    /// [`Self::maximum`], but a NaN only if both are.
    #[must_use]
    pub fn maximum_number(self, rhs: Self) -> Self {
        self.select_number(rhs, Ordering::Greater)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $rounded:ident $quad:ident $result:literal,)*) => {$(
        impl ApFloat {
            #[doc = concat!("The ", $result, ", rounded as asked. The operator rounds to nearest even.")]
            #[must_use]
            pub fn $rounded(self, rhs: Self, rounding: Rounding) -> Self {
                Self::compute(self.format(), rounding, |round| self.to_quad().$quad(rhs.to_quad(), round))
            }
        }

        impl $operator for ApFloat {
            type Output = Self;

            fn $method(self, rhs: Self) -> Self {
                self.on_host(rhs, f32::$method, f64::$method)
                    .unwrap_or_else(|| self.$rounded(rhs, Rounding::NearestEven))
            }
        }
    )*};
}

operators! {
    Add add add_rounded add_r "sum",
    Sub sub sub_rounded sub_r "difference",
    Mul mul mul_rounded mul_r "product",
    Div div div_rounded div_r "quotient",
}

/// C's `fmod`: exact, with the sign of the left operand.
impl Rem for ApFloat {
    type Output = Self;

    fn rem(self, rhs: Self) -> Self {
        self.on_host(rhs, f32::rem, f64::rem).unwrap_or_else(|| {
            Self::compute(self.format(), Rounding::NearestEven, |_| self.to_quad().c_fmod(rhs.to_quad()))
        })
    }
}

impl Neg for ApFloat {
    type Output = Self;

    fn neg(self) -> Self {
        self.with_sign(!self.is_negative())
    }
}
