//! The quantized types.

use std::ops::RangeInclusive;

use marlstone_ir::{Type, definition::prelude::*};
use marlstone_parser::types;

use crate::{syntax, verify};

/// Accepts any quantized type.
pub(crate) const QUANTIZED: TypeConstraint = satisfying("a quantized type", |ty| Quantization::of(ty).is_some());

types! {
    /// Integers that stand for real numbers in a way not yet chosen.
    type AnyQuantized = "quant.any" {
        parameters { storage: AnyType, is_signed: Bool, minimum: I64, maximum: I64, expressed?: AnyType }
        syntax: custom(syntax::parse_any, syntax::print_any),
        verify: verify::any_type,
    }

    /// Floats whose range is known, and whose storage is not yet chosen.
    type CalibratedQuantized = "quant.calibrated" {
        parameters { expressed: AnyType, minimum: F64, maximum: F64 }
        syntax: custom(syntax::parse_calibrated, syntax::print_calibrated),
        verify: verify::calibrated_type,
    }

    /// An integer `q` stands for `(q - zero_point) * scale`.
    ///
    /// There is one scale and zero point in all, or one for each index along `axis`, or one for each block of
    /// `block_sizes` along `block_axes`, in row-major order over `block_counts`.
    type UniformQuantized = "quant.uniform" {
        parameters {
            storage: AnyType,
            is_signed: Bool,
            minimum: I64,
            maximum: I64,
            expressed: AnyType,
            scales: F64Array,
            zero_points: I64Array,
            axis?: I32,
            block_axes?: I32Array,
            block_sizes?: I64Array,
            block_counts?: I64Array,
        }
        syntax: custom(syntax::parse_uniform, syntax::print_uniform),
        verify: verify::uniform_type,
    }
}

impl UniformQuantizedType<'_> {
    /// Whether one scale serves every element.
    pub fn is_per_tensor(self) -> bool {
        self.axis().is_none() && self.block_axes().is_none()
    }
}

/// The integers that hold quantized values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Storage<'c> {
    /// Their type.
    pub ty: Type<'c>,
    /// Whether they are read with a sign.
    pub is_signed: bool,
    /// The values in use.
    pub range: RangeInclusive<i64>,
}

impl Storage<'_> {
    /// The most bits that a stored value may have.
    pub const MAX_WIDTH: u32 = 32;

    /// Every value that the type can hold.
    pub fn full_range(&self) -> RangeInclusive<i64> {
        let count = 1_i64 << self.ty.bit_width().unwrap_or(0).min(Self::MAX_WIDTH);
        if self.is_signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }
}

/// What all quantized types can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quantization<'c> {
    /// How values are stored. A calibrated type leaves it open.
    pub storage: Option<Storage<'c>>,
    /// The float type that values stand for, if it is known.
    pub expressed: Option<Type<'c>>,
}

impl<'c> Quantization<'c> {
    /// Describes `ty`, if it is quantized.
    pub fn of(ty: Type<'c>) -> Option<Self> {
        if let Some(uniform) = ty.cast::<UniformQuantizedType>() {
            let range = uniform.minimum()..=uniform.maximum();
            let storage = Storage { ty: uniform.storage(), is_signed: uniform.is_signed(), range };
            return Some(Self { storage: Some(storage), expressed: Some(uniform.expressed()) });
        }
        if let Some(any) = ty.cast::<AnyQuantizedType>() {
            let storage =
                Storage { ty: any.storage(), is_signed: any.is_signed(), range: any.minimum()..=any.maximum() };
            return Some(Self { storage: Some(storage), expressed: any.expressed() });
        }
        Some(Self { storage: None, expressed: Some(ty.cast::<CalibratedQuantizedType>()?.expressed()) })
    }
}

impl<'c> Storage<'c> {
    /// How `ty` is stored, if it is a quantized type that says so.
    pub fn of(ty: Type<'c>) -> Option<Self> {
        Quantization::of(ty)?.storage
    }
}
