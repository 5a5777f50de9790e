//! The scalar types, and how a shader holds each.
//!
//! An integer is a `u32` or `u64` with its upper bits clear, but `i1` is a `bool`. An `index` is a `u32` that stands
//! for its sign extension. The 16-bit floats are `f32`s that are rounded after each operation. Memory is words.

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
            Self::Integer(_) | Self::Index => self.unsigned_type(),
            Self::F16 | Self::BF16 | Self::F32 => "f32",
            Self::F64 => "f64",
            Self::ComplexF32 => "vec2<f32>",
            Self::ComplexF64 => "vec2<f64>",
        }
    }

    pub(super) fn register_width(self) -> u32 {
        if self.width() <= 32 || self == Self::Index { 32 } else { 64 }
    }

    pub(super) fn unsigned_type(self) -> &'static str {
        if self.register_width() == 32 { "u32" } else { "u64" }
    }

    pub(super) fn signed_type(self) -> &'static str {
        if self.register_width() == 32 { "i32" } else { "i64" }
    }

    /// A literal of [`Self::unsigned_type`].
    pub(super) fn unsigned_literal(self, value: u64) -> String {
        if self.register_width() == 32 { format!("{}u", value as u32) } else { format!("{value}lu") }
    }

    /// The bits of a value, as [`Self::unsigned_type`].
    pub(super) fn bits(self, value: &str) -> String {
        match self {
            Self::BOOL => format!("u32({value})"),
            Self::Integer(_) | Self::Index => value.to_owned(),
            Self::F16 => format!("f16_bits({value})"),
            Self::BF16 => format!("bf16_bits({value})"),
            Self::ComplexF32 => format!("join_words(bitcast<u32>({value}.x), bitcast<u32>({value}.y))"),
            _ => format!("bitcast<{}>({value})", self.unsigned_type()),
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
            Self::ComplexF32 => self.with_words(&[format!("u32({bits})"), format!("u32(({bits}) >> 32u)")]),
            _ => format!("{}_value({bits})", self.wgsl()),
        }
    }

    /// An integer, extended to [`Self::signed_type`].
    pub(super) fn signed(self, value: &str) -> String {
        let ty = self.signed_type();
        let bits = self.bits(value);
        match self.register_width().saturating_sub(self.width()) {
            0 => format!("bitcast<{ty}>({bits})"),
            spare => format!("(bitcast<{ty}>({bits} << {spare}u) >> {spare}u)"),
        }
    }

    /// A float result, rounded to this type.
    pub(super) fn rounded(self, value: String) -> String {
        if matches!(self, Self::F16 | Self::BF16) { self.with_bits(&self.bits(&value)) } else { value }
    }

    pub(super) fn with_words(self, words: &[String]) -> String {
        if let Some(part) = self.part() {
            let (real, imaginary) = words.split_at(words.len() / 2);
            return format!("vec2({}, {})", part.with_words(real), part.with_words(imaginary));
        }
        match words {
            [low, high] if self == Self::Index => format!("index_from_words({low}, {high})"),
            [low, high] => self.with_bits(&format!("join_words({low}, {high})")),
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
            _ => vec![format!("u32({bits})"), format!("u32({bits} >> 32u)")],
        }
    }

    /// WGSL has no literal for an infinity or a NaN, so those come from their bits.
    pub(super) fn literal(self, bits: u128) -> Result<String> {
        if let Some(part) = self.part() {
            let real = bits & ((1 << part.width()) - 1);
            let imaginary = bits >> part.width();
            return Ok(format!("vec2({}, {})", part.literal(real)?, part.literal(imaginary)?));
        }
        let single = f32::from_bits(bits as u32);
        let double = f64::from_bits(bits as u64);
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
            Self::F64 if double.is_normal() || bits == 0 => format!("{double:?}lf"),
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
