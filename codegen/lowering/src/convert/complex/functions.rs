//! The complex functions. No intermediate result overflows or underflows where the result does not, but for those of a
//! plain product.

use std::ops::{Add, Div, Mul, Sub};

use marlstone_arith as arith;
use marlstone_math as math;

use super::real::Real;

#[derive(Clone, Copy)]
pub(super) struct Complex<'f, 'a, 'c> {
    pub(super) re: Real<'f, 'a, 'c>,
    pub(super) im: Real<'f, 'a, 'c>,
}

impl<'f, 'a, 'c> From<Real<'f, 'a, 'c>> for Complex<'f, 'a, 'c> {
    fn from(re: Real<'f, 'a, 'c>) -> Self {
        Self { re, im: re.constant(0.0) }
    }
}

impl Add for Complex<'_, '_, '_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl Sub for Complex<'_, '_, '_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

impl Mul for Complex<'_, '_, '_> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self { re: self.re * other.re - self.im * other.im, im: self.im * other.re + self.re * other.im }
    }
}

/// Divides through by the divisor's larger part, after Smith. Division by zero is infinite, and by an infinity zero.
impl Div for Complex<'_, '_, '_> {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        let own_factor = self.moderating_factor();
        let divisor_factor = divisor.moderating_factor();
        let Self { re: x, im: y } = self.scaled(own_factor);
        let Self { re: u, im: v } = divisor.scaled(divisor_factor);

        let is_steep = u.abs().is_below(v.abs());
        let large = is_steep.pick(v, u);
        let small = is_steep.pick(u, v);
        let is_infinite = large.abs().is(f64::INFINITY);
        let ratio = is_infinite.or(large.is(0.0)).pick(x.constant(0.0), small / large);
        let denominator = large + is_infinite.pick(ratio, small * ratio);
        let re = is_steep.pick(x * ratio + y, x + y * ratio) / denominator;
        let im = is_steep.pick(y * ratio - x, y - x * ratio) / denominator;
        Self { re, im }.scaled(divisor_factor / own_factor)
    }
}

impl<'f, 'a, 'c> Complex<'f, 'a, 'c> {
    fn scaled(self, factor: Real<'f, 'a, 'c>) -> Self {
        Self { re: self.re * factor, im: self.im * factor }
    }

    fn divided(self, divisor: Real<'f, 'a, 'c>) -> Self {
        Self { re: self.re / divisor, im: self.im / divisor }
    }

    /// The textbook quotient, which overflows where the squared magnitude of the divisor does.
    pub(super) fn divided_algebraically(self, divisor: Self) -> Self {
        let re = self.re * divisor.re + self.im * divisor.im;
        let im = self.im * divisor.re - self.re * divisor.im;
        Self { re, im }.divided(divisor.re * divisor.re + divisor.im * divisor.im)
    }

    pub(super) fn times_i(self) -> Self {
        Self { re: -self.im, im: self.re }
    }

    pub(super) fn over_i(self) -> Self {
        Self { re: self.im, im: -self.re }
    }

    fn larger_part(self) -> Real<'f, 'a, 'c> {
        self.re.abs().max(self.im.abs())
    }

    /// A power of four that moves it away from the ends of the range, so that sums do not overflow and halves are exact.
    fn moderating_factor(self) -> Real<'f, 'a, 'c> {
        let large = self.larger_part();
        let (edge, boost) = if large.is_single() { (100, 50) } else { (1000, 100) };
        let is_huge = large.constant(2_f64.powi(edge)).is_below(large);
        let is_tiny = large.is_below(large.constant(2_f64.powi(-edge)));
        is_huge.pick(large.constant(0.25), is_tiny.pick(large.constant(2_f64.powi(boost)), large.constant(1.0)))
    }

    /// The larger part's size, and the square of the smaller one's ratio to it.
    fn size_and_spread(self) -> (Real<'f, 'a, 'c>, Real<'f, 'a, 'c>) {
        let x = self.re.abs();
        let y = self.im.abs();
        let is_infinite = x.is(f64::INFINITY).or(y.is(f64::INFINITY));
        let large = is_infinite.pick(x.constant(f64::INFINITY), x.max(y));
        let ratio = is_infinite.or(large.is(0.0)).pick(x.constant(0.0), x.with::<arith::MinimumFOperation>(y) / large);
        (large, ratio * ratio)
    }

    pub(super) fn magnitude(self) -> Real<'f, 'a, 'c> {
        let (large, spread) = self.size_and_spread();
        large * (spread + 1.0).map::<math::SqrtOperation>()
    }

    pub(super) fn angle(self) -> Real<'f, 'a, 'c> {
        self.im.with::<math::Atan2Operation>(self.re)
    }

    pub(super) fn sign(self) -> Self {
        let moderate = self.scaled(self.moderating_factor());
        let length = moderate.magnitude();
        moderate.divided(length.is(0.0).pick(length.constant(1.0), length))
    }

    pub(super) fn exp(self) -> Self {
        let growth = Growth::new(self.re.map::<math::ExpOperation>(), self.re, 1.0);
        let re = growth.times(self.im.map::<math::CosOperation>());
        let im = growth.times(self.im.map::<math::SinOperation>());
        // The limit is zero in every direction, even one that is not a number.
        let vanishes = self.re.is(f64::NEG_INFINITY);
        Self { re: vanishes.pick(growth.whole, re), im: vanishes.pick(growth.whole, im) }
    }

    /// Near zero, e^x cos y - 1 is (e^x - 1) cos y - 2 sin²(y / 2), which has no 1 to cancel.
    pub(super) fn expm1(self) -> Self {
        let whole = self.exp();
        let half_sine = (self.im * 0.5).map::<math::SinOperation>();
        let rise = self.re.map::<math::ExpM1Operation>();
        let near = rise * self.im.map::<math::CosOperation>() - half_sine * half_sine * 2.0;
        Self { re: self.re.abs().is_below(rise.constant(1.0)).pick(near, whole.re - 1.0), im: whole.im }
    }

    pub(super) fn log(self) -> Self {
        let (large, spread) = self.size_and_spread();
        Self { re: large.map::<math::LogOperation>() + spread.map::<math::Log1pOperation>() * 0.5, im: self.angle() }
    }

    pub(super) fn log1p(self) -> Self {
        let Self { re: x, im: y } = self;
        let far = Self { re: x + 1.0, im: y }.log();
        let near = (x * (x + 2.0) + y * y).map::<math::Log1pOperation>() * 0.5;
        Self { re: (x.abs() + y.abs()).is_below(x.constant(0.5)).pick(near, far.re), im: far.im }
    }

    /// Finds the larger part first, which involves no cancellation.
    pub(super) fn sqrt(self) -> Self {
        let factor = self.moderating_factor();
        let moderate = self.scaled(factor);
        let mean = (moderate.magnitude() + moderate.re.abs()) * 0.5;
        let height = self.im.abs();
        let is_upright = height.is(f64::INFINITY);
        let large = is_upright.pick(height, mean.map::<math::SqrtOperation>() / factor.map::<math::SqrtOperation>());
        let small = is_upright.or(large.is(0.0)).pick(large, height / (large * 2.0));
        let is_left = self.re.is_below(large.constant(0.0));
        Self { re: is_left.pick(small, large), im: is_left.pick(large, small).signed_like(self.im) }
    }

    /// The hyperbolic sine and cosine of the real part, less the sign of the first.
    fn hyperbolic_growths(self) -> [Growth<'f, 'a, 'c>; 2] {
        let x = self.re.abs();
        [x.map::<math::SinhOperation>(), x.map::<math::CoshOperation>()].map(|whole| Growth::new(whole, x, 0.5))
    }

    pub(super) fn sinh(self) -> Self {
        let [odd, even] = self.hyperbolic_growths();
        let sign = self.re.constant(1.0).signed_like(self.re);
        Self {
            re: odd.times(self.im.map::<math::CosOperation>() * sign),
            im: even.times(self.im.map::<math::SinOperation>()),
        }
    }

    pub(super) fn cosh(self) -> Self {
        let [odd, even] = self.hyperbolic_growths();
        let sign = self.re.constant(1.0).signed_like(self.re);
        Self {
            re: even.times(self.im.map::<math::CosOperation>()),
            im: odd.times(self.im.map::<math::SinOperation>() * sign),
        }
    }

    /// With t = tanh x and s = tan y, it is (t (1 + s²) + i s (1 - t²)) / (1 + t² s²).
    pub(super) fn tanh(self) -> Self {
        let t = self.re.map::<math::TanhOperation>();
        let s = self.re.abs().is(f64::INFINITY).pick(t.constant(0.0), self.im.map::<math::TanOperation>());
        let secant = t.constant(1.0) / self.re.map::<math::CoshOperation>();
        Self { re: t * (s * s + 1.0), im: s * secant * secant }.divided(t * t * s * s + 1.0)
    }

    pub(super) fn pow(self, exponent: Self) -> Self {
        let general = (exponent * self.log()).exp();
        let zero = self.re.constant(0.0);
        let is_one = exponent.re.is(0.0).and(exponent.im.is(0.0));
        let is_zero = self.larger_part().is(0.0).and(zero.is_below(exponent.re));
        Self {
            re: is_one.pick(zero.constant(1.0), is_zero.pick(zero, general.re)),
            im: is_one.or(is_zero).pick(zero, general.im),
        }
    }

    /// -i log((x + i y) / sqrt(x² + y²)), which is the same for x and y over any positive number.
    pub(super) fn atan2(self, x: Self) -> Self {
        let size = self.larger_part().max(x.larger_part());
        let y = self.divided(size);
        let x = x.divided(size);
        ((x + y.times_i()) / (x * x + y * y).sqrt()).log().over_i()
    }
}

/// A function that grows as `weight` e^x, to be multiplied by something small. Where the function alone overflows, the
/// product is made from fourth roots of e^x.
#[derive(Clone, Copy)]
struct Growth<'f, 'a, 'c> {
    whole: Real<'f, 'a, 'c>,
    fourth_root: Real<'f, 'a, 'c>,
    weight: f64,
}

impl<'f, 'a, 'c> Growth<'f, 'a, 'c> {
    fn new(whole: Real<'f, 'a, 'c>, x: Real<'f, 'a, 'c>, weight: f64) -> Self {
        Self { whole, fourth_root: (x * 0.25).map::<math::ExpOperation>(), weight }
    }

    /// A zero factor stays zero.
    fn times(self, factor: Real<'f, 'a, 'c>) -> Real<'f, 'a, 'c> {
        let root = self.fourth_root;
        let in_steps = root * factor * self.weight * root * root * root;
        factor.is(0.0).pick(factor, self.whole.is(f64::INFINITY).pick(in_steps, self.whole * factor))
    }
}
