//! Integer, boolean and float attributes.

use super::{Attribute, AttributeData, AttributeId};
use crate::number::{ApFloat, ApInt, FloatFormat};
use crate::uniqued::{unpack, view};
use crate::{Context, Type};

view! {
    /// `42 : i32`: a value of an integer type or of `index`.
    IntegerAttribute(Attribute) if AttributeData::Integer { .. }
}

impl<'c> IntegerAttribute<'c> {
    /// The widest integer that text or a fold may give a value of. Arithmetic on one takes time in the square of this.
    pub const MAX_WIDTH: u32 = 1 << 14;

    /// `value`, truncated or sign-extended to the width of `ty`.
    pub fn new(ty: impl Into<Type<'c>>, value: i64) -> Self {
        let ty = ty.into();
        Self::from_bits(ty, ApInt::from_i64(ty.storage_bit_width().unwrap_or(64), value))
    }

    /// The attribute with exactly those bits, which must be as many as `ty` has.
    pub fn from_bits(ty: impl Into<Type<'c>>, value: ApInt) -> Self {
        let ty = ty.into();
        Self(Attribute::intern(ty.context(), AttributeData::Integer { ty: ty.id(), value }))
    }

    /// An integer type or `index`.
    #[inline]
    pub fn ty(self) -> Type<'c> {
        unpack!(self, AttributeData::Integer { ty, .. } => self.type_at(*ty))
    }

    /// The bits.
    #[inline]
    pub fn value(self) -> &'c ApInt {
        unpack!(self, AttributeData::Integer { value, .. } => value)
    }

    /// The lowest 64 bits of the value. It is zero-extended if its type is unsigned, and otherwise sign-extended,
    /// which makes `true` -1.
    #[inline]
    pub fn to_i64(self) -> i64 {
        self.value().wrapping_to_i64(!self.ty().is_unsigned_integer())
    }

    /// The lowest 64 bits of the value, zero-extended.
    #[inline]
    pub fn to_u64(self) -> u64 {
        self.value().low_bits()
    }
}

view! {
    /// `true` or `false`: an [`IntegerAttribute`] of type `i1`.
    BoolAttribute(Attribute) if AttributeData::Integer { ty, .. } if *ty == crate::TypeId::I1
}

impl<'c> BoolAttribute<'c> {
    /// `true` or `false`.
    #[inline]
    pub fn new(context: &'c Context, value: bool) -> Self {
        Self(Attribute::from_id(context, if value { AttributeId::TRUE } else { AttributeId::FALSE }))
    }

    /// The value.
    #[inline]
    pub fn value(self) -> bool {
        self.id() == AttributeId::TRUE
    }
}

impl<'c> From<BoolAttribute<'c>> for IntegerAttribute<'c> {
    fn from(attribute: BoolAttribute<'c>) -> Self {
        Self(attribute.0)
    }
}

view! {
    /// `1.5 : f32`: a value of a float type.
    FloatAttribute(Attribute) if AttributeData::Float { .. }
}

/// An attribute of another type is invalid, but must still print so that the error can show it.
fn format_of(ty: Type) -> FloatFormat {
    ty.float_format().unwrap_or(FloatFormat::F64)
}

impl<'c> FloatAttribute<'c> {
    /// The value of type `ty` that is nearest to `value`.
    pub fn new(ty: impl Into<Type<'c>>, value: f64) -> Self {
        let ty = ty.into();
        Self::from_bits(ty, ApFloat::from_f64(format_of(ty), value).to_bits())
    }

    /// The attribute whose encoding is the lowest bits of `bits`.
    pub fn from_bits(ty: impl Into<Type<'c>>, bits: u128) -> Self {
        let ty = ty.into();
        let bits = ApFloat::from_bits(format_of(ty), bits).to_bits();
        let data = AttributeData::Float { ty: ty.id(), bits: [bits as u64, (bits >> 64) as u64] };
        Self(Attribute::intern(ty.context(), data))
    }

    /// The attribute of `value`, whose format gives the type.
    pub fn from_value(context: &'c Context, value: ApFloat) -> Self {
        Self::from_bits(Type::float(context, value.format()), value.to_bits())
    }

    /// A float type.
    #[inline]
    pub fn ty(self) -> Type<'c> {
        unpack!(self, AttributeData::Float { ty, .. } => self.type_at(*ty))
    }

    /// The exact value.
    pub fn value(self) -> ApFloat {
        let [low, high] = unpack!(self, AttributeData::Float { bits, .. } => bits.map(u128::from));
        ApFloat::from_bits(format_of(self.ty()), high << 64 | low)
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        self.value().to_f64()
    }
}
