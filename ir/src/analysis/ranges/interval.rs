//! Arithmetic on intervals of whole numbers.

use crate::{AffineExpr, AffineOperator, Type};

/// The numbers from `min` to `max`, both included. Its arithmetic is exact, and gives `None` where it cannot tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerRange {
    /// The least.
    pub min: i128,
    /// The greatest.
    pub max: i128,
}

impl IntegerRange {
    /// What the size of a dimension can be.
    pub const SIZE: Self = Self { min: 0, max: i64::MAX as i128 };

    /// One number.
    pub fn constant(number: i128) -> Self {
        Self { min: number, max: number }
    }

    /// All signed numbers of 1 to 64 bits.
    pub fn signed(width: u32) -> Self {
        let half = 1 << (width - 1);
        Self { min: -half, max: half - 1 }
    }

    /// The width of an integer or index type or of its elements, if ranges are tracked for it.
    pub fn width_of(ty: Type) -> Option<u32> {
        let element = ty.element_type_or_self();
        if ty.is_memref() {
            None
        } else if element.is_index() {
            Some(64)
        } else {
            element.bit_width().filter(|width| element.is_integer() && (1..=64).contains(width))
        }
    }

    /// All that a value of a tracked type can be.
    pub fn of_type(ty: Type) -> Option<Self> {
        Self::width_of(ty).map(Self::signed)
    }

    /// Its number, if it has just one.
    pub fn as_constant(self) -> Option<i128> {
        (self.min == self.max).then_some(self.min)
    }

    /// Whether it has this number.
    pub fn contains(self, number: i128) -> bool {
        (self.min..=self.max).contains(&number)
    }

    /// Whether all its numbers are in `other`.
    pub fn is_within(self, other: Self) -> bool {
        other.min <= self.min && self.max <= other.max
    }

    /// The least range that has the numbers of both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The same bits read as unsigned numbers of this width.
    #[must_use]
    pub fn to_unsigned(self, width: u32) -> Self {
        let modulus = 1 << width;
        if self.min >= 0 {
            self
        } else if self.max < 0 {
            Self { min: self.min + modulus, max: self.max + modulus }
        } else {
            Self { min: 0, max: modulus - 1 }
        }
    }

    /// The low bits of its numbers, read as signed numbers of this width.
    #[must_use]
    pub fn wrapped(self, width: u32) -> Self {
        let wrap = |number: i128| number << (128 - width) >> (128 - width);
        let wrapped = Self { min: wrap(self.min), max: wrap(self.max) };
        if self.max.checked_sub(self.min) == Some(wrapped.max - wrapped.min) { wrapped } else { Self::signed(width) }
    }

    /// The results of a function that, with either argument held, only rises or only falls with the other.
    pub fn at_corners(self, other: Self, apply: impl Fn(i128, i128) -> Option<i128>) -> Option<Self> {
        let mut all = Self::constant(apply(self.min, other.min)?);
        for (left, right) in [(self.min, other.max), (self.max, other.min), (self.max, other.max)] {
            all = all.union(Self::constant(apply(left, right)?));
        }
        Some(all)
    }

    /// The sums.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.at_corners(other, i128::checked_add)
    }

    /// The differences.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.at_corners(other, i128::checked_sub)
    }

    /// The products.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        self.at_corners(other, i128::checked_mul)
    }

    /// The quotients, rounded towards zero.
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        self.quotients(divisor, i128::checked_div)
    }

    /// The quotients, rounded down.
    pub fn checked_floor_div(self, divisor: Self) -> Option<Self> {
        self.quotients(divisor, |left, right| {
            let is_rounded_up = left.checked_rem(right)? != 0 && (left < 0) != (right < 0);
            Some(left / right - i128::from(is_rounded_up))
        })
    }

    /// The quotients, rounded up.
    pub fn checked_ceil_div(self, divisor: Self) -> Option<Self> {
        self.quotients(divisor, |left, right| {
            let is_rounded_down = left.checked_rem(right)? != 0 && (left < 0) == (right < 0);
            Some(left / right + i128::from(is_rounded_down))
        })
    }

    fn quotients(self, divisor: Self, divide: impl Fn(i128, i128) -> Option<i128>) -> Option<Self> {
        if divisor.contains(0) { None } else { self.at_corners(divisor, divide) }
    }

    /// The remainders, which have the sign of the dividend.
    pub fn checked_rem(self, divisor: Self) -> Option<Self> {
        if divisor.contains(0) {
            return None;
        }
        let largest = divisor.min.checked_abs()?.max(divisor.max.checked_abs()?) - 1;
        Some(Self { min: self.min.clamp(-largest, 0), max: self.max.clamp(0, largest) })
    }

    /// What an affine expression can be, given its dimensions and symbols. `None` if any step may overflow an index.
    pub fn of_affine(expression: &AffineExpr, dimensions: &[Self], symbols: &[Self]) -> Option<Self> {
        expression.try_fold(|node, operands: Option<(Self, Self)>| {
            let range = match node {
                AffineExpr::Constant(number) => Self::constant((*number).into()),
                AffineExpr::Dimension(position) => *dimensions.get(*position)?,
                AffineExpr::Symbol(position) => *symbols.get(*position)?,
                AffineExpr::Binary(binary) => {
                    let (left, right) = operands?;
                    match binary.operator() {
                        AffineOperator::Add => left.checked_add(right)?,
                        AffineOperator::Multiply => left.checked_mul(right)?,
                        _ if right.min <= 0 => return None,
                        AffineOperator::FloorDivide => left.checked_floor_div(right)?,
                        AffineOperator::CeilDivide => left.checked_ceil_div(right)?,
                        AffineOperator::Modulo if left.min >= 0 => left.checked_rem(right)?,
                        AffineOperator::Modulo => Self { min: 0, max: right.max - 1 },
                    }
                }
            };
            range.is_within(Self::signed(64)).then_some(range)
        })
    }

    /// The counter of a loop that goes from `lower` by `step` while it is less than `upper`, in numbers of this width.
    /// `None` if the step may not be positive, or the counter may wrap around.
    pub fn of_counter(lower: Self, upper: Self, step: Self, width: u32) -> Option<Self> {
        if step.min <= 0 {
            return None;
        }
        let mut last = (upper.max - 1).max(lower.min);
        if let (Some(first), Some(step)) = (lower.as_constant(), step.as_constant()) {
            last -= (last - first) % step;
        }
        (last + step.max <= Self::signed(width).max).then_some(Self { min: lower.min, max: last })
    }
}
