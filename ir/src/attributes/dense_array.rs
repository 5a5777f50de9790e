//! Flat arrays of numbers.

use smallvec::SmallVec;

use super::storage::DenseValues;
use super::{Attribute, AttributeData};
use crate::number::ApInt;
use crate::uniqued::{unpack, view};
use crate::{Context, Type};

view! {
    /// `array<i64: 1, 2>`: integers or floats of one type.
    DenseArrayAttribute(Attribute) if AttributeData::DenseArray { .. }
}

impl<'c> DenseArrayAttribute<'c> {
    fn intern(element: Type<'c>, values: DenseValues) -> Self {
        Self(Attribute::intern(element.context(), AttributeData::DenseArray { element: element.id(), values }))
    }

    fn packed<T: Copy, const N: usize>(element: Type<'c>, values: &[T], to_bytes: fn(T) -> [u8; N]) -> Self {
        let bytes = values.iter().flat_map(|&value| to_bytes(value)).collect();
        Self::intern(element, DenseValues::Bytes { bytes, len: values.len() })
    }

    /// An array of any integer or float type, from the bits of each element.
    pub fn new(element: impl Into<Type<'c>>, bits: impl IntoIterator<Item = ApInt>) -> Self {
        let (element, bits) = (element.into(), bits.into_iter());
        let values = if element.is_bool() {
            DenseValues::Bool(bits.map(|bits| !bits.is_zero()).collect())
        } else if element == Type::i32(element.context()) {
            DenseValues::I32(bits.map(|bits| bits.wrapping_to_i64(true) as i32).collect())
        } else if element == Type::i64(element.context()) {
            DenseValues::I64(bits.map(|bits| bits.wrapping_to_i64(true)).collect())
        } else {
            let width = element.storage_bit_width().unwrap_or(0);
            let (mut bytes, mut len) = (Vec::new(), 0);
            for bits in bits {
                bits.resize(width, true).append_le_bytes(&mut bytes);
                len += 1;
            }
            DenseValues::Bytes { bytes: bytes.into(), len }
        };
        Self::intern(element, values)
    }

    /// An array of `i1`.
    pub fn bools(context: &'c Context, values: &[bool]) -> Self {
        Self::intern(Type::i1(context), DenseValues::Bool(SmallVec::from_slice(values)))
    }

    /// An array of `i8`.
    pub fn i8s(context: &'c Context, values: &[i8]) -> Self {
        Self::packed(Type::i8(context), values, i8::to_le_bytes)
    }

    /// An array of `i16`.
    pub fn i16s(context: &'c Context, values: &[i16]) -> Self {
        Self::packed(Type::i16(context), values, i16::to_le_bytes)
    }

    /// An array of `i32`.
    pub fn i32s(context: &'c Context, values: &[i32]) -> Self {
        Self::intern(Type::i32(context), DenseValues::I32(SmallVec::from_slice(values)))
    }

    /// An array of `i64`.
    pub fn i64s(context: &'c Context, values: &[i64]) -> Self {
        Self::intern(Type::i64(context), DenseValues::I64(SmallVec::from_slice(values)))
    }

    /// An array of `f32`.
    pub fn f32s(context: &'c Context, values: &[f32]) -> Self {
        Self::packed(Type::f32(context), values, f32::to_le_bytes)
    }

    /// An array of `f64`.
    pub fn f64s(context: &'c Context, values: &[f64]) -> Self {
        Self::packed(Type::f64(context), values, f64::to_le_bytes)
    }

    #[inline]
    fn values(self) -> &'c DenseValues {
        unpack!(self, AttributeData::DenseArray { values, .. } => values)
    }

    /// The type of each element.
    pub fn element_type(self) -> Type<'c> {
        unpack!(self, AttributeData::DenseArray { element, .. } => self.type_at(*element))
    }

    /// The number of elements.
    pub fn len(self) -> usize {
        match self.values() {
            DenseValues::Bool(values) => values.len(),
            DenseValues::I32(values) => values.len(),
            DenseValues::I64(values) => values.len(),
            DenseValues::Bytes { len, .. } => *len,
        }
    }

    /// Whether there are no elements.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The bits of each element.
    pub fn bits(self) -> impl DoubleEndedIterator<Item = ApInt> + ExactSizeIterator + Clone {
        let (values, width) = (self.values(), self.element_type().storage_bit_width().unwrap_or(0));
        let size = width.div_ceil(8) as usize;
        (0..self.len()).map(move |index| match values {
            DenseValues::Bool(values) => ApInt::from_bool(values[index]),
            DenseValues::I32(values) => ApInt::from_i64(32, values[index].into()),
            DenseValues::I64(values) => ApInt::from_i64(64, values[index]),
            DenseValues::Bytes { bytes, .. } => ApInt::from_le_bytes(width, &bytes[index * size..][..size]),
        })
    }

    /// The elements, if they are `i1`.
    #[inline]
    pub fn as_bools(self) -> Option<&'c [bool]> {
        if let DenseValues::Bool(values) = self.values() { Some(values) } else { None }
    }

    /// The elements, if they are `i32`.
    #[inline]
    pub fn as_i32s(self) -> Option<&'c [i32]> {
        if let DenseValues::I32(values) = self.values() { Some(values) } else { None }
    }

    /// The elements, if they are `i64`.
    #[inline]
    pub fn as_i64s(self) -> Option<&'c [i64]> {
        if let DenseValues::I64(values) = self.values() { Some(values) } else { None }
    }

    fn unpacked<T, const N: usize>(self, element: Type<'c>, from_bytes: fn([u8; N]) -> T) -> Option<Vec<T>> {
        let DenseValues::Bytes { bytes, .. } = self.values() else { return None };
        (self.element_type() == element).then(|| bytes.as_chunks().0.iter().copied().map(from_bytes).collect())
    }

    /// A copy of the elements, if they are `i8`.
    pub fn to_i8s(self) -> Option<Vec<i8>> {
        self.unpacked(Type::i8(self.context()), i8::from_le_bytes)
    }

    /// A copy of the elements, if they are `i16`.
    pub fn to_i16s(self) -> Option<Vec<i16>> {
        self.unpacked(Type::i16(self.context()), i16::from_le_bytes)
    }

    /// A copy of the elements, if they are `f32`.
    pub fn to_f32s(self) -> Option<Vec<f32>> {
        self.unpacked(Type::f32(self.context()), f32::from_le_bytes)
    }

    /// A copy of the elements, if they are `f64`.
    pub fn to_f64s(self) -> Option<Vec<f64>> {
        self.unpacked(Type::f64(self.context()), f64::from_le_bytes)
    }
}

macro_rules! dense_array_predicates {
    ($($name:ident $element:ident,)*) => {
        impl Attribute<'_> {$(
            #[doc = concat!("Whether this is a [`DenseArrayAttribute`] of `", stringify!($element), "`.")]
            pub fn $name(self) -> bool {
                self.cast().map(DenseArrayAttribute::element_type) == Some(Type::$element(self.context()))
            }
        )*}
    };
}

dense_array_predicates! {
    is_dense_bool_array i1,
    is_dense_i8_array i8,
    is_dense_i16_array i16,
    is_dense_i32_array i32,
    is_dense_i64_array i64,
    is_dense_f32_array f32,
    is_dense_f64_array f64,
}
