//! The types of elements.

use marlstone::ir::{Context, FloatFormat, Type};

/// An element's type. MLIR's integers have no sign, so this remembers it for the operations that ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    Float(FloatFormat),
    Integer { bits: u32, is_signed: bool },
    Index,
}

impl Element {
    pub(crate) const BOOL: Self = Self::Integer { bits: 1, is_signed: false };
    pub(crate) const F32: Self = Self::Float(FloatFormat::F32);
    /// A place along a dimension, as tensors hold it. Every GPU has this type.
    pub(crate) const POSITION: Self = Self::signed(32);

    pub(crate) const fn signed(bits: u32) -> Self {
        Self::Integer { bits, is_signed: true }
    }

    pub(crate) fn ty(self, context: &Context) -> Type<'_> {
        match self {
            Self::Float(format) => Type::float(context, format),
            Self::Integer { bits, .. } => Type::integer(context, bits),
            Self::Index => Type::index(context),
        }
    }

    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::Float(FloatFormat::F16 | FloatFormat::BF16) => 16,
            Self::Float(FloatFormat::F32) => 32,
            Self::Float(_) | Self::Index => 64,
            Self::Integer { bits, .. } => bits,
        }
    }

    pub(crate) fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    pub(crate) fn is_unsigned(self) -> bool {
        matches!(self, Self::Integer { is_signed: false, .. })
    }

    /// The type that arithmetic on it is done in. Burn rounds a 16-bit float once for each of its operations.
    pub(crate) fn working(self) -> Self {
        if self.is_float() && self.bits() < 32 { Self::F32 } else { self }
    }

    /// The least and the greatest value of an integer type.
    pub(crate) fn range(self) -> (i128, i128) {
        let count = 1_i128 << self.bits();
        if self.is_unsigned() { (0, count - 1) } else { (-count / 2, count / 2 - 1) }
    }

    /// The least and the greatest value, which for floats are the infinities.
    pub(crate) fn extremes(self) -> (Number, Number) {
        let (least, greatest) = self.range();
        match self.is_float() {
            true => (Number::Float(f64::NEG_INFINITY), Number::Float(f64::INFINITY)),
            false => (Number::Integer(least as i64), Number::Integer(greatest as i64)),
        }
    }
}

/// A constant that takes the type of what it meets. An integer is cut to that type's width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Float(f64),
    Integer(i64),
}

impl From<f64> for Number {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self::Integer(value)
    }
}
