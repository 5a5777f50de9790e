//! Constant tensors and vectors of numbers.

use std::borrow::Cow;

use super::{Attribute, AttributeData, FloatAttribute, IntegerAttribute};
use crate::number::{ApFloat, ApInt};
use crate::uniqued::{unpack, view};
use crate::{ComplexType, Result, ShapedType, SharedBytes, Type, ensure};

view! {
    /// `dense<[1, 2]> : tensor<2xi32>`: integers, floats or complex numbers in one packed buffer.
    ///
    /// The buffer is row-major and little-endian. A scalar takes whole bytes, so an `i1` takes one, and a complex
    /// number is two scalars. A splat, whose elements are all the same, holds one element.
    DenseElementsAttribute(Attribute) if AttributeData::DenseElements { .. }
}

/// The type of an element's scalars, and how many it has.
fn scalars_of(element: Type<'_>) -> (Type<'_>, usize) {
    element.cast::<ComplexType>().map_or((element, 1), |complex| (complex.element_type(), 2))
}

fn scalar_width(element: Type) -> u32 {
    scalars_of(element).0.storage_bit_width().unwrap_or(0)
}

fn is_one_bit(element: Type) -> bool {
    element.bit_width() == Some(1)
}

fn count_of(ty: ShapedType) -> usize {
    ty.element_count().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
}

impl<'c> DenseElementsAttribute<'c> {
    /// How many bytes of the buffer an element of that type takes, if it is a number.
    pub fn element_size(element: Type) -> Option<usize> {
        let (scalar, count) = scalars_of(element);
        Some(scalar.storage_bit_width()?.div_ceil(8) as usize * count)
    }

    /// Takes a buffer of every element, or of the one element of a splat.
    pub fn from_bytes(ty: impl Into<ShapedType<'c>>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::from_shared_bytes(ty, bytes.into().into_boxed_slice().into())
    }

    /// As [`Self::from_bytes`], without a copy. The context keeps alive whatever `bytes` is a part of.
    pub fn from_shared_bytes(ty: impl Into<ShapedType<'c>>, mut bytes: SharedBytes) -> Self {
        let ty = ty.into();
        let size = Self::element_size(ty.element_type()).unwrap_or(0);
        let is_whole = bytes.len() == size || Some(bytes.len()) == size.checked_mul(count_of(ty));
        // A buffer that equals itself shifted by one element repeats that element.
        let is_splat = is_whole && !bytes.is_empty() && bytes[size..] == bytes[..bytes.len() - size];
        if is_splat && bytes.len() > size {
            bytes = SharedBytes::copy_from_slice(&bytes[..size]);
        }
        let data = AttributeData::DenseElements { ty: ty.id(), bytes, is_splat };
        Self(Attribute::intern(ty.context(), data))
    }

    /// Takes the bytes of a `dense<"0x..">` literal, which differ from the buffer in holding one-bit elements eight to
    /// a byte. Fails if their number does not suit the type.
    #[doc(hidden)]
    pub fn from_hex_bytes(ty: impl Into<ShapedType<'c>>, bytes: impl Into<SharedBytes>) -> Result<Self> {
        let ty = ty.into();
        let mut bytes = bytes.into();
        if is_one_bit(ty.element_type()) {
            let count = if matches!(bytes[..], [0 | 0xFF]) { 1 } else { count_of(ty) };
            ensure!(bytes.len() == count.div_ceil(8), "{} bytes do not hold the elements of {ty}", bytes.len());
            bytes = (0..count).map(|index| bytes[index / 8] >> (index % 8) & 1).collect();
        }
        let attribute = Self::from_shared_bytes(ty, bytes);
        attribute.verify()?;
        Ok(attribute)
    }

    /// Takes the bits of every scalar, or of a splat's one element. They are resized as signed numbers to fit the type.
    pub fn from_bits(ty: impl Into<ShapedType<'c>>, scalars: impl IntoIterator<Item = ApInt>) -> Self {
        let ty = ty.into();
        let (width, mut bytes) = (scalar_width(ty.element_type()), Vec::new());
        scalars.into_iter().for_each(|bits| bits.resize(width, true).append_le_bytes(&mut bytes));
        Self::from_bytes(ty, bytes)
    }

    /// [`Self::from_bits`] for an integer element type.
    pub fn from_i64s(ty: impl Into<ShapedType<'c>>, scalars: &[i64]) -> Self {
        Self::from_bits(ty, scalars.iter().map(|&value| ApInt::from_i64(64, value)))
    }

    /// [`Self::from_bits`] for a float element type, to which each value is rounded.
    pub fn from_f64s(ty: impl Into<ShapedType<'c>>, scalars: &[f64]) -> Self {
        let ty = ty.into();
        let format = scalars_of(ty.element_type()).0.float_format();
        Self::from_bits(ty, scalars.iter().filter_map(|&value| Some(ApFloat::from_f64(format?, value).to_ap_int())))
    }

    /// Takes an integer or float attribute for every scalar, or for a splat. Fails on any other attribute or type.
    pub fn from_attributes(
        ty: impl Into<ShapedType<'c>>,
        scalars: impl IntoIterator<Item = Attribute<'c>>,
    ) -> Result<Self> {
        let ty = ty.into();
        let expected = scalars_of(ty.element_type()).0;
        let bits = scalars.into_iter().map(|scalar| {
            ensure!(scalar.ty() == Some(expected), "{scalar} cannot be an element of {ty}");
            Ok(match scalar.cast::<FloatAttribute>() {
                Some(float) => float.value().to_ap_int(),
                None => IntegerAttribute::try_from(scalar)?.value().clone(),
            })
        });
        let attribute = Self::from_bits(ty, bits.collect::<Result<Vec<_>>>()?);
        attribute.verify()?;
        Ok(attribute)
    }

    /// The tensor, vector or memref type.
    pub fn ty(self) -> ShapedType<'c> {
        unpack!(self, AttributeData::DenseElements { ty, .. } => ShapedType(self.type_at(*ty)))
    }

    /// The type of each element.
    pub fn element_type(self) -> Type<'c> {
        self.ty().element_type()
    }

    /// The element type, or the type of its parts if it is complex.
    pub fn scalar_type(self) -> Type<'c> {
        scalars_of(self.element_type()).0
    }

    /// The number of elements, or `usize::MAX` for a splat of more.
    pub fn len(self) -> usize {
        count_of(self.ty())
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether the buffer holds one element that stands for all.
    pub fn is_splat(self) -> bool {
        unpack!(self, AttributeData::DenseElements { is_splat, .. } => *is_splat)
    }

    /// The buffer, which for a splat is one element.
    pub fn bytes(self) -> &'c [u8] {
        unpack!(self, AttributeData::DenseElements { bytes, .. } => bytes)
    }

    /// The inverse of [`Self::from_hex_bytes`], for an attribute that is not a splat.
    #[doc(hidden)]
    pub fn hex_bytes(self) -> Cow<'c, [u8]> {
        if !is_one_bit(self.element_type()) {
            return self.bytes().into();
        }
        self.bytes().chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1)).collect()
    }

    /// The bits of every scalar in order, with a splat repeated and the real part of a complex number first.
    pub fn bits(self) -> impl DoubleEndedIterator<Item = ApInt> + ExactSizeIterator + Clone {
        let (bytes, is_splat, element) = (self.bytes(), self.is_splat(), self.element_type());
        let (width, parts) = (scalar_width(element), scalars_of(element).1);
        let size = width.div_ceil(8) as usize;
        let stored = if is_splat { usize::MAX } else { bytes.len().checked_div(size).unwrap_or(usize::MAX) };
        (0..self.len().saturating_mul(parts).min(stored)).map(move |index| {
            let index = if is_splat { index % parts } else { index };
            ApInt::from_le_bytes(width, &bytes[index * size..][..size])
        })
    }

    /// Every scalar as [`IntegerAttribute::to_i64`] gives it, if they are integers or indices.
    pub fn i64s(self) -> Option<impl DoubleEndedIterator<Item = i64> + ExactSizeIterator + Clone> {
        let scalar = self.scalar_type();
        let is_signed = !scalar.is_unsigned_integer();
        scalar.is_integer_or_index().then(|| self.bits().map(move |bits| bits.wrapping_to_i64(is_signed)))
    }

    /// Every scalar, if they are floats.
    pub fn floats(self) -> Option<impl DoubleEndedIterator<Item = ApFloat> + ExactSizeIterator + Clone> {
        let format = self.scalar_type().float_format()?;
        Some(self.bits().map(move |bits| ApFloat::from_ap_int(format, &bits)))
    }

    /// The element at a row-major `index`: an integer or float attribute, or an array of two for a complex number.
    pub fn get(self, index: usize) -> Option<Attribute<'c>> {
        if self.is_splat() {
            return self.splat_value().filter(|_| index < self.len());
        }
        self.stored_element(index).filter(|_| index < self.len())
    }

    /// The one element of a splat, as [`Self::get`] gives it.
    pub fn splat_value(self) -> Option<Attribute<'c>> {
        if self.is_splat() { self.stored_element(0) } else { None }
    }

    fn stored_element(self, index: usize) -> Option<Attribute<'c>> {
        let (scalar, parts) = scalars_of(self.element_type());
        let (width, size) = (scalar.storage_bit_width()?, Self::element_size(scalar)?);
        let bytes = self.bytes().get(index.checked_mul(size * parts)?..)?.get(..size * parts)?;
        let part = |index: usize| {
            let bits = ApInt::from_le_bytes(width, &bytes[index * size..][..size]);
            match scalar.float_format() {
                Some(format) => FloatAttribute::from_value(self.context(), ApFloat::from_ap_int(format, &bits)).into(),
                None => IntegerAttribute::from_bits(scalar, bits).into(),
            }
        };
        Some(if parts == 1 { part(0) } else { super::ArrayAttribute::new(self.context(), [part(0), part(1)]).into() })
    }

    /// The same buffer under another type, which must have as many elements unless this is a splat.
    #[must_use]
    pub fn with_type(self, ty: impl Into<ShapedType<'c>>) -> Self {
        unpack!(self, AttributeData::DenseElements { bytes, .. } => Self::from_shared_bytes(ty, bytes.clone()))
    }
}
