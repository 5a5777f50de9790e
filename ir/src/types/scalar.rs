//! Integer and float types.

use super::{Type, TypeData};
use crate::Context;
use crate::number::FloatFormat;
use crate::uniqued::{unpack, view};

/// How an integer type reads its highest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each operation decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

view! {
    /// `i32`, `si8`, `ui1`: an integer of any width.
    IntegerType(Type) if TypeData::Integer { .. }
}

impl<'c> IntegerType<'c> {
    /// The widest valid integer type.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// A signless integer type.
    #[inline]
    pub fn new(context: &'c Context, width: u32) -> Self {
        Self::with_signedness(context, width, Signedness::Signless)
    }

    /// A signed integer type.
    pub fn signed(context: &'c Context, width: u32) -> Self {
        Self::with_signedness(context, width, Signedness::Signed)
    }

    /// An unsigned integer type.
    pub fn unsigned(context: &'c Context, width: u32) -> Self {
        Self::with_signedness(context, width, Signedness::Unsigned)
    }

    /// An integer type of the given signedness.
    #[inline]
    pub fn with_signedness(context: &'c Context, width: u32, signedness: Signedness) -> Self {
        Self(match (signedness, width) {
            (Signedness::Signless, 1) => Type::i1(context),
            (Signedness::Signless, 8) => Type::i8(context),
            (Signedness::Signless, 16) => Type::i16(context),
            (Signedness::Signless, 32) => Type::i32(context),
            (Signedness::Signless, 64) => Type::i64(context),
            _ => Type::intern(context, TypeData::Integer { width, signedness }),
        })
    }

    /// The number of bits.
    #[inline]
    pub fn width(self) -> u32 {
        unpack!(self, TypeData::Integer { width, .. } => *width)
    }

    /// How the highest bit is read.
    #[inline]
    pub fn signedness(self) -> Signedness {
        unpack!(self, TypeData::Integer { signedness, .. } => *signedness)
    }

    /// Whether this is an `iN`.
    pub fn is_signless(self) -> bool {
        self.is_signless_integer()
    }

    /// Whether this is an `siN`.
    pub fn is_signed(self) -> bool {
        self.is_signed_integer()
    }

    /// Whether this is a `uiN`.
    pub fn is_unsigned(self) -> bool {
        self.is_unsigned_integer()
    }
}

view! {
    /// `f32`, `bf16`, `f8E4M3FN`: a float of any format.
    FloatType(Type) if TypeData::Float(_)
}

impl<'c> FloatType<'c> {
    /// The type of that format.
    #[inline]
    pub fn new(context: &'c Context, format: FloatFormat) -> Self {
        Self(match format {
            FloatFormat::F16 => Type::f16(context),
            FloatFormat::BF16 => Type::bf16(context),
            FloatFormat::F32 => Type::f32(context),
            FloatFormat::F64 => Type::f64(context),
            _ => Type::intern(context, TypeData::Float(format)),
        })
    }

    /// How values are encoded.
    #[inline]
    pub fn format(self) -> FloatFormat {
        unpack!(self, TypeData::Float(format) => *format)
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.format().bit_width()
    }
}

impl<'c> Type<'c> {
    /// The signless integer type of that width.
    #[inline]
    pub fn integer(context: &'c Context, width: u32) -> Self {
        IntegerType::new(context, width).into()
    }

    /// The float type of that format.
    #[inline]
    pub fn float(context: &'c Context, format: FloatFormat) -> Self {
        FloatType::new(context, format).into()
    }
}
