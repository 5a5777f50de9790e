//! Arithmetic on the entries of matrices, written once for real and complex ones.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::build::{Element, Scalar};

/// A real or a complex number. Nothing is emitted for an imaginary part that it lacks.
#[derive(Clone, Copy)]
pub(super) struct Entry<'s> {
    pub re: Scalar<'s>,
    pub im: Option<Scalar<'s>>,
}

impl<'s> From<Scalar<'s>> for Entry<'s> {
    fn from(re: Scalar<'s>) -> Self {
        Self { re, im: None }
    }
}

impl<'s> Entry<'s> {
    fn map(self, change: impl Fn(Scalar<'s>) -> Scalar<'s>) -> Self {
        Self { re: change(self.re), im: self.im.map(change) }
    }

    pub fn im_or_zero(self) -> Scalar<'s> {
        self.im.unwrap_or_else(|| self.re.like(0))
    }

    pub fn conj(self) -> Self {
        Self { re: self.re, im: self.im.map(Neg::neg) }
    }

    pub fn conj_if(self, is_wanted: bool) -> Self {
        if is_wanted { self.conj() } else { self }
    }

    /// The sum of its parts' magnitudes, by which LAPACK picks pivots.
    pub fn taxicab_norm(self) -> Scalar<'s> {
        self.im.map_or(self.re.abs(), |im| self.re.abs() + im.abs())
    }

    /// The greater of its parts' magnitudes.
    pub fn largest_part(self) -> Scalar<'s> {
        self.im.map_or(self.re.abs(), |im| self.re.abs().max(im.abs()))
    }

    pub fn squared_norm(self) -> Scalar<'s> {
        self.im.map_or(self.re * self.re, |im| self.re * self.re + im * im)
    }

    pub fn select(condition: Scalar<'s>, then: Self, otherwise: Self) -> Self {
        let im = then.im.or(otherwise.im).map(|_| condition.select(then.im_or_zero(), otherwise.im_or_zero()));
        Self { re: condition.select(then.re, otherwise.re), im }
    }
}

impl Neg for Entry<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.map(Neg::neg)
    }
}

impl Add for Entry<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let im = match (self.im, other.im) {
            (Some(own), Some(other)) => Some(own + other),
            (own, other) => own.or(other),
        };
        Self { re: self.re + other.re, im }
    }
}

impl Sub for Entry<'_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        let im = other.im.map(|other| self.im_or_zero() - other).or(self.im);
        Self { re: self.re - other.re, im }
    }
}

impl<'s> Mul<Scalar<'s>> for Entry<'s> {
    type Output = Self;

    fn mul(self, factor: Scalar<'s>) -> Self {
        self.map(|part| part * factor)
    }
}

impl Mul for Entry<'_> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        match (self.im, other.im) {
            (_, None) => self * other.re,
            (None, _) => other * self.re,
            (Some(im), Some(other_im)) => {
                Self { re: self.re * other.re - im * other_im, im: Some(self.re * other_im + im * other.re) }
            }
        }
    }
}

impl<'s> Div<Scalar<'s>> for Entry<'s> {
    type Output = Self;

    fn div(self, divisor: Scalar<'s>) -> Self {
        self.map(|part| part / divisor)
    }
}

impl Div for Entry<'_> {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        if divisor.im.is_none() {
            return self / divisor.re;
        }
        let scale = binade(divisor.largest_part());
        let divisor = divisor / scale;
        self * (divisor.conj() / divisor.squared_norm()) / scale
    }
}

/// The greatest normal power of two that a magnitude reaches. Dividing by it is exact, and keeps squares in range.
/// It is infinite for a NaN.
pub(super) fn binade(magnitude: Scalar<'_>) -> Scalar<'_> {
    let is_single = magnitude.element == Element::F32;
    let exponent_bits = magnitude.bits() & magnitude.like(f64::INFINITY).bits();
    exponent_bits.reinterpret(magnitude.element).max(if is_single {
        f32::MIN_POSITIVE.into()
    } else {
        f64::MIN_POSITIVE
    })
}

/// A magnitude with the sign of another number.
pub(super) fn with_sign_of<'s>(magnitude: Scalar<'s>, sign: Scalar<'s>) -> Scalar<'s> {
    magnitude.binary::<marlstone_math::CopySignOperation>(sign)
}
