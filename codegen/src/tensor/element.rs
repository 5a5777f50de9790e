//! The element types that cross between Rust and compiled code.

use std::fmt;

use half::{bf16, f16};
use marlstone_ir::{ComplexType, FloatFormat, IntegerType, Type};

mod sealed {
    /// Compiled code relies on each element type's size and alignment, so no other crate may add one.
    pub trait Sealed: bytemuck::NoUninit + bytemuck::CheckedBitPattern {}
}

/// A Rust type that tensors can hold. [`ElementType`] lists them all.
pub trait Element: Copy + sealed::Sealed {
    /// The element type that it stands for.
    const TYPE: ElementType;
}

macro_rules! element_types {
    ($($variant:ident $name:literal $rust:ty,)*) => {
        /// How a tensor's elements are stored. An integer of an odd width takes the next size up, and keeps its value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ElementType {
            $(#[doc = concat!("`", $name, "`, as `", stringify!($rust), "`.")] $variant,)*
        }

        impl ElementType {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in MLIR.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The bytes that one element takes.
            pub fn size(self) -> usize {
                match self {
                    $(Self::$variant => size_of::<$rust>(),)*
                }
            }
        }

        $(impl sealed::Sealed for $rust {})*

        $(impl Element for $rust {
            const TYPE: ElementType = ElementType::$variant;
        })*
    };
}

element_types! {
    Bool "i1" bool,
    I8 "i8" i8,
    I16 "i16" i16,
    I32 "i32" i32,
    I64 "i64" i64,
    U8 "ui8" u8,
    U16 "ui16" u16,
    U32 "ui32" u32,
    U64 "ui64" u64,
    F16 "f16" f16,
    BF16 "bf16" bf16,
    F32 "f32" f32,
    F64 "f64" f64,
    ComplexF32 "complex<f32>" [f32; 2],
    ComplexF64 "complex<f64>" [f64; 2],
}

impl ElementType {
    /// How values of an MLIR type are stored, if they can be.
    pub fn of(ty: Type) -> Option<Self> {
        if let Some(integer) = ty.cast::<IntegerType>() {
            let signed = match integer.width() {
                1 => Self::Bool,
                2..=8 => Self::I8,
                9..=16 => Self::I16,
                17..=32 => Self::I32,
                33..=64 => Self::I64,
                _ => return None,
            };
            return Some(if integer.is_unsigned() { signed.unsigned() } else { signed });
        }
        let part = ty.cast::<ComplexType>().map(|complex| complex.element_type());
        match (part.is_some(), part.unwrap_or(ty).float_format()) {
            (false, Some(FloatFormat::F16)) => Some(Self::F16),
            (false, Some(FloatFormat::BF16)) => Some(Self::BF16),
            (false, Some(FloatFormat::F32)) => Some(Self::F32),
            (false, Some(FloatFormat::F64)) => Some(Self::F64),
            (true, Some(FloatFormat::F32)) => Some(Self::ComplexF32),
            (true, Some(FloatFormat::F64)) => Some(Self::ComplexF64),
            _ => ty.is_index().then_some(Self::I64),
        }
    }

    /// The unsigned type of the same size, for an integer; else itself.
    pub(crate) fn unsigned(self) -> Self {
        match self {
            Self::I8 => Self::U8,
            Self::I16 => Self::U16,
            Self::I32 => Self::U32,
            Self::I64 => Self::U64,
            other => other,
        }
    }

    /// MLIR's integers are signless, so either sign will do for them.
    pub(crate) fn accepts(self, given: Self) -> bool {
        given == self || given == self.unsigned()
    }

    /// The bytes of one real number: half an element for a complex type.
    pub(crate) fn part_size(self) -> usize {
        self.size() / if matches!(self, Self::ComplexF32 | Self::ComplexF64) { 2 } else { 1 }
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
