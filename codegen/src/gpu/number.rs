//! The scalar types, and how a shader holds each.
//!
//! An integer is a `u32`, or two of them as a `Long`, with its upper bits clear; but `i1` is a `bool`. An `index` is a `u32`
//! that stands for its sign extension. The 16-bit floats are `f32`s that are rounded after each operation. An `f64` is a
//! `Double`, which is the device's own type or else two words. Memory is words.

use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, Diagnostic, FloatAttribute, IntegerAttribute, IntegerType, Result, Traits, Type,
    Value, ensure_supported,
};

use crate::ElementType;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Number {
    Integer(u32),
    Index,
    F16,
    BF16,
    F32,
    F64,
    ComplexF32,
    ComplexF64,
}

impl Number {
    pub(super) const BOOL: Self = Self::Integer(1);
    pub(super) const WORD: Self = Self::Integer(32);

    pub(super) fn of(ty: Type) -> Result<Self> {
        Ok(match (ElementType::of(ty), ty.cast::<IntegerType>()) {
            (None, _) => return Err(Self::refusal(ty)),
            (_, Some(integer)) => Self::Integer(integer.width()),
            (Some(ElementType::F16), _) => Self::F16,
            (Some(ElementType::BF16), _) => Self::BF16,
            (Some(ElementType::F32), _) => Self::F32,
            (Some(ElementType::F64), _) => Self::F64,
            (Some(ElementType::ComplexF32), _) => Self::ComplexF32,
            (Some(ElementType::ComplexF64), _) => Self::ComplexF64,
            (Some(_), None) => Self::Index,
        })
    }

    pub(super) fn refusal(ty: Type) -> Diagnostic {
        Diagnostic::unsupported(format_args!("uses {ty}, which shaders cannot hold"))
    }

    /// Its bits in memory and on the host.
    pub(super) fn width(self) -> u32 {
        match self {
            Self::Integer(width) => width,
            Self::F16 | Self::BF16 => 16,
            Self::F32 => 32,
            Self::Index | Self::F64 | Self::ComplexF32 => 64,
            Self::ComplexF64 => 128,
        }
    }

    pub(super) fn bytes(self) -> u32 {
        self.width().div_ceil(8).next_power_of_two()
    }

    pub(super) fn word_count(self) -> u32 {
        self.bytes().div_ceil(4)
    }

    pub(super) fn is_integer(self) -> bool {
        matches!(self, Self::Integer(_) | Self::Index)
    }

    /// The type of each half of a complex number.
    fn part(self) -> Option<Self> {
        match self {
            Self::ComplexF32 => Some(Self::F32),
            Self::ComplexF64 => Some(Self::F64),
            _ => None,
        }
    }

    pub(super) fn wgsl(self) -> &'static str {
        match self {
            Self::BOOL => "bool",
            Self::Integer(33..) => "Long",
            Self::Integer(_) | Self::Index => "u32",
            Self::F16 | Self::BF16 | Self::F32 => "f32",
            Self::F64 => "Double",
            Self::ComplexF32 => "vec2<f32>",
            Self::ComplexF64 => "vec2<f64>",
        }
    }

    pub(super) fn is_long(self) -> bool {
        matches!(self, Self::Integer(33..))
    }

    /// A literal of the type of its [bits](Self::bits).
    pub(super) fn unsigned_literal(self, value: u64) -> String {
        if self.width() <= 32 || self == Self::Index {
            format!("{}u", value as u32)
        } else {
            format!("Long({}u, {}u)", value as u32, value >> 32)
        }
    }

    /// The bits of a value, as a `u32` or a `Long`.
    pub(super) fn bits(self, value: &str) -> String {
        match self {
            Self::BOOL => format!("u32({value})"),
            Self::Integer(_) | Self::Index => value.to_owned(),
            Self::F16 => format!("f16_bits({value})"),
            Self::BF16 => format!("bf16_bits({value})"),
            Self::F32 => format!("bitcast<u32>({value})"),
            Self::F64 => format!("double_bits({value})"),
            Self::ComplexF32 | Self::ComplexF64 => format!("bitcast<Long>({value})"),
        }
    }

    /// The value that has the lowest of these bits.
    pub(super) fn with_bits(self, bits: &str) -> String {
        match self {
            Self::BOOL => format!("((({bits}) & 1u) != 0u)"),
            Self::Integer(32 | 64) | Self::Index => bits.to_owned(),
            Self::Integer(width) => format!("(({bits}) & {})", self.unsigned_literal((1 << width) - 1)),
            Self::F16 => format!("f16_value({bits})"),
            Self::BF16 => format!("f32_value(({bits}) << 16u)"),
            Self::F32 => format!("f32_value({bits})"),
            Self::F64 => format!("double_value({bits})"),
            Self::ComplexF32 | Self::ComplexF64 => self.with_words(&[format!("({bits}).x"), format!("({bits}).y")]),
        }
    }

    /// An integer, extended by its sign to an `i32` or a whole `Long`.
    pub(super) fn signed(self, value: &str) -> String {
        let bits = self.bits(value);
        match self {
            Self::Integer(64) => bits,
            Self::Integer(width @ 33..) => {
                format!("shift_right_signed_long(shift_left_long({bits}, {0}u), {0}u)", 64 - width)
            }
            Self::Integer(width) if width < 32 => format!("(bitcast<i32>({bits} << {0}u) >> {0}u)", 32 - width),
            _ => format!("bitcast<i32>({bits})"),
        }
    }

    /// An integer, extended to a whole `Long`.
    pub(super) fn as_long(self, value: &str, is_signed: bool) -> String {
        match (self.is_long(), is_signed || self == Self::Index) {
            (true, true) => self.signed(value),
            (true, false) => value.to_owned(),
            (false, true) => format!("extend_long(bitcast<u32>({}))", self.signed(value)),
            (false, false) => format!("Long({}, 0u)", self.bits(value)),
        }
    }

    /// A float result, rounded to this type.
    pub(super) fn rounded(self, value: String) -> String {
        if matches!(self, Self::F16 | Self::BF16) { self.with_bits(&self.bits(&value)) } else { value }
    }

    pub(super) fn with_words(self, words: &[String]) -> String {
        if let Some(part) = self.part() {
            let (real, imaginary) = words.split_at(words.len() / 2);
            return format!("{}({}, {})", self.wgsl(), part.with_words(real), part.with_words(imaginary));
        }
        match words {
            [low, high] if self == Self::Index => format!("index_from_words({low}, {high})"),
            [low, high] => self.with_bits(&format!("Long({low}, {high})")),
            _ => self.with_bits(&words[0]),
        }
    }

    pub(super) fn words(self, value: &str) -> Vec<String> {
        if let Some(part) = self.part() {
            return [part.words(&format!("{value}.x")), part.words(&format!("{value}.y"))].concat();
        }
        let bits = self.bits(value);
        match self.word_count() {
            1 => vec![bits],
            _ if self == Self::Index => vec![bits, format!("bitcast<u32>(bitcast<i32>({value}) >> 31u)")],
            _ => vec![format!("{bits}.x"), format!("{bits}.y")],
        }
    }

    /// WGSL has no literal for an infinity or a NaN, so those come from their bits.
    pub(super) fn literal(self, bits: u128) -> Result<String> {
        if let Some(part) = self.part() {
            let real = bits & ((1 << part.width()) - 1);
            let imaginary = bits >> part.width();
            return Ok(format!("{}({}, {})", self.wgsl(), part.literal(real)?, part.literal(imaginary)?));
        }
        let single = f32::from_bits(bits as u32);
        Ok(match self {
            Self::BOOL => (bits != 0).to_string(),
            Self::Index => {
                ensure_supported!(
                    i32::try_from(bits as i64).is_ok(),
                    "uses the index {}, but shaders have 32 bits",
                    bits as i64
                );
                self.unsigned_literal(bits as u64)
            }
            // WGSL reads a literal as an f64 first, and the shortest digits of the largest f32 lie above it.
            Self::F32 if single.is_normal() || bits == 0 => format!("{:?}f", f64::from(single)),
            _ => self.with_bits(&self.unsigned_literal(bits as u64)),
        })
    }
}

/// The bits of a scalar constant, with the real part of a complex one lowest.
pub(super) fn constant_bits(value: Value, ir: &Arena) -> Option<u128> {
    let operation = value.defining_operation(ir).filter(|it| it.has(ir, Traits::ConstantLike))?;
    let width = Number::of(value.ty(ir)).ok()?.width();
    let real = |attribute: Attribute| match attribute.cast::<IntegerAttribute>() {
        Some(integer) => Some(integer.value().low_bits_128()),
        None => attribute.cast::<FloatAttribute>().map(|float| float.value().to_bits()),
    };
    if operation.is::<marlstone_ub::PoisonOperation>(ir) {
        return Some(0);
    }
    let attribute = operation.attribute(ir, "value")?;
    match attribute.cast::<ArrayAttribute>() {
        Some(parts) => Some(real(parts.get(0)?)? | real(parts.get(1)?)? << (width / 2)),
        None => real(attribute),
    }
}
