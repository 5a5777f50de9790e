//! The types of elements.

use marlstone_ir::{Context, FloatFormat, Result, Type, bail_unsupported};

/// An element's type. arith's integers have no sign, so this remembers it for the operations that ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// A float.
    Float(FloatFormat),
    /// A signless integer.
    Integer {
        /// Its width, from 1 to 64.
        bits: u32,
        /// Whether its highest bit is read as a sign.
        is_signed: bool,
    },
    /// An `index`, which is signed.
    Index,
}

impl Element {
    /// A truth.
    pub const BOOL: Self = Self::unsigned(1);
    /// `f32`.
    pub const F32: Self = Self::Float(FloatFormat::F32);

    /// A signed integer.
    pub const fn signed(bits: u32) -> Self {
        Self::Integer { bits, is_signed: true }
    }

    /// An unsigned integer.
    pub const fn unsigned(bits: u32) -> Self {
        Self::Integer { bits, is_signed: false }
    }

    /// That of a scalar type. Integers count as signed, and `i1` as a truth.
    pub fn of(ty: Type) -> Result<Self> {
        if let Some(format) = ty.float_format() {
            return Ok(Self::Float(format));
        }
        match ty.bit_width() {
            _ if ty.is_index() => Ok(Self::Index),
            _ if ty.is_bool() => Ok(Self::BOOL),
            Some(bits @ 2..=64) if ty.is_signless_integer() => Ok(Self::signed(bits)),
            _ => bail_unsupported!("needs floats, indices or signless integers of up to 64 bits, not {ty}"),
        }
    }

    /// Its type in the IR.
    pub fn ty(self, context: &Context) -> Type<'_> {
        match self {
            Self::Float(format) => Type::float(context, format),
            Self::Integer { bits, .. } => Type::integer(context, bits),
            Self::Index => Type::index(context),
        }
    }

    /// Its width. That of an index is 64.
    pub fn bits(self) -> u32 {
        match self {
            Self::Float(format) => format.bit_width(),
            Self::Integer { bits, .. } => bits,
            Self::Index => 64,
        }
    }

    /// Whether it is a float.
    pub fn is_float(self) -> bool {
        matches!(self, Self::Float(_))
    }

    /// Whether it is an unsigned integer or a truth.
    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Integer { is_signed: false, .. })
    }

    /// The type that [`map`](crate::Emitter::map) computes in: `f32` for a narrower float, so that a formula rounds once.
    #[must_use]
    pub fn working(self) -> Self {
        if self.is_float() && self.bits() < 32 { Self::F32 } else { self }
    }

    /// The least and the greatest value of an integer type.
    pub fn range(self) -> (i128, i128) {
        let count = 1_i128 << self.bits();
        if self.is_unsigned() { (0, count - 1) } else { (-count / 2, count / 2 - 1) }
    }

    /// The least and the greatest value, which for floats are the infinities.
    pub fn extremes(self) -> (Number, Number) {
        if self.is_float() {
            return (Number::Float(f64::NEG_INFINITY), Number::Float(f64::INFINITY));
        }
        let (least, greatest) = self.range();
        (Number::Integer(least as i64), Number::Integer(greatest as i64))
    }
}

/// A constant that takes the type of what it meets. An integer is cut to that type's width.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// Written with a point.
    Float(f64),
    /// Written without one.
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
