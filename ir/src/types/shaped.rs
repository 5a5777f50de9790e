//! Vector and tensor types, and what they share with memrefs.

use smallvec::SmallVec;

use super::{MemRefType, Type, TypeData, UnrankedMemRefType};
use crate::Attribute;
use crate::interfaces::DialectShape;
use crate::uniqued::{unpack, view};

/// A size, stride or offset that is known only at run time, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// Whether two shapes have one rank and agree wherever both are static.
pub fn shapes_are_compatible(left: &[i64], right: &[i64]) -> bool {
    left.len() == right.len()
        && left.iter().zip(right).all(|(&left, &right)| left == right || left == DYNAMIC || right == DYNAMIC)
}

fn element_count(shape: &[i64]) -> Option<i64> {
    if shape.contains(&DYNAMIC) {
        return None;
    }
    if shape.contains(&0) {
        return Some(0);
    }
    shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size))
}

view! {
    /// A vector, tensor or memref type, ranked or not.
    ShapedType(Type) if TypeData::Vector { .. }
        | TypeData::RankedTensor { .. }
        | TypeData::UnrankedTensor(_)
        | TypeData::MemRef { .. }
        | TypeData::UnrankedMemRef { .. }
}

impl<'c> ShapedType<'c> {
    /// The view that a `dense<..>` attribute takes of its type: a shaped one, or one with a [`DialectShape`].
    pub fn of_elements(ty: Type<'c>) -> Option<Self> {
        ty.cast().or_else(|| ty.interface::<DialectShape>().map(|_| Self(ty)))
    }

    #[inline]
    fn dialect_shape(self) -> Option<&'static DialectShape> {
        if self.0.is_shaped() { None } else { self.0.interface() }
    }

    /// The dimensions, if the rank is known.
    #[inline]
    pub fn shape(self) -> Option<&'c [i64]> {
        self.0.shape().or_else(|| (self.dialect_shape()?.shape)(self.0))
    }

    /// Whether the rank and every dimension are known.
    pub fn has_static_shape(self) -> bool {
        self.shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The type of each element.
    #[inline]
    pub fn element_type(self) -> Type<'c> {
        if let Some(dialect) = self.dialect_shape() {
            return (dialect.element_type)(self.0);
        }
        self.type_at(unpack!(self, TypeData::Vector { element, .. }
            | TypeData::RankedTensor { element, .. }
            | TypeData::UnrankedTensor(element)
            | TypeData::MemRef { element, .. }
            | TypeData::UnrankedMemRef { element, .. } => *element))
    }

    /// The number of dimensions, if it is known.
    pub fn rank(self) -> Option<usize> {
        self.shape().map(<[i64]>::len)
    }

    /// The product of the dimensions, if all are static and it fits.
    pub fn element_count(self) -> Option<i64> {
        element_count(self.shape()?)
    }

    /// The same kind of type with other dimensions. An unranked type becomes ranked.
    #[must_use]
    pub fn with_shape(self, shape: &[i64]) -> Self {
        let element = self.element_type();
        match self.data() {
            TypeData::Vector { scalable, .. } if scalable.len() == shape.len() => {
                VectorType::scalable(shape, scalable, element).into()
            }
            TypeData::Vector { .. } => VectorType::new(shape, element).into(),
            TypeData::RankedTensor { encoding, .. } => {
                RankedTensorType::new(shape, element, self.attribute_at(*encoding)).into()
            }
            TypeData::MemRef { layout, memory_space, .. } => {
                MemRefType::new(shape, element, self.attribute_at(*layout), self.attribute_at(*memory_space)).into()
            }
            TypeData::UnrankedMemRef { memory_space, .. } => {
                MemRefType::new(shape, element, None, self.attribute_at(*memory_space)).into()
            }
            _ => RankedTensorType::new(shape, element, None).into(),
        }
    }
}

macro_rules! shaped {
    ($($view:ident),*) => {$(
        impl<'c> From<$view<'c>> for ShapedType<'c> {
            fn from(view: $view<'c>) -> Self {
                Self(view.0)
            }
        }

        impl<'c> $view<'c> {
            /// The type of each element.
            #[inline]
            pub fn element_type(self) -> Type<'c> {
                ShapedType::from(self).element_type()
            }
        }
    )*};
}

shaped!(VectorType, RankedTensorType, UnrankedTensorType, MemRefType, UnrankedMemRefType);

macro_rules! ranked {
    ($($view:ident),*) => {$(
        impl<'c> $view<'c> {
            /// The size of each dimension, which may be [`DYNAMIC`] except in a vector.
            #[inline]
            pub fn shape(self) -> &'c [i64] {
                self.0.shape().unwrap_or_default()
            }

            /// The number of dimensions.
            #[inline]
            pub fn rank(self) -> usize {
                self.shape().len()
            }

            /// The product of the dimensions, if all are static and it fits.
            pub fn element_count(self) -> Option<i64> {
                element_count(self.shape())
            }

            /// How many dimensions are [`DYNAMIC`].
            pub fn dynamic_dimension_count(self) -> usize {
                self.shape().iter().filter(|&&size| size == DYNAMIC).count()
            }
        }
    )*};
}

ranked!(VectorType, RankedTensorType, MemRefType);

view! {
    /// `vector<4x[8]xf32>`: scalars that are computed on together.
    VectorType(Type) if TypeData::Vector { .. }
}

impl<'c> VectorType<'c> {
    /// A vector type with no scalable dimension.
    pub fn new(shape: &[i64], element: impl Into<Type<'c>>) -> Self {
        Self::scalable(shape, &[], element)
    }

    /// A vector type whose flagged dimensions are multiplied by a factor of the target. Missing flags are false.
    pub fn scalable(shape: &[i64], scalable: &[bool], element: impl Into<Type<'c>>) -> Self {
        let element = element.into();
        let mut scalable = SmallVec::from_slice(scalable);
        scalable.resize(shape.len(), false);
        let data = TypeData::Vector { shape: SmallVec::from_slice(shape), scalable, element: element.id() };
        Self(Type::intern(element.context(), data))
    }

    /// For each dimension, whether it is scalable.
    pub fn scalable_dimensions(self) -> &'c [bool] {
        unpack!(self, TypeData::Vector { scalable, .. } => scalable)
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(self) -> bool {
        self.is_scalable_vector()
    }
}

view! {
    /// `tensor<4x?xf32>`: an immutable array of known rank.
    RankedTensorType(Type) if TypeData::RankedTensor { .. }
}

impl<'c> RankedTensorType<'c> {
    /// The tensor type of that shape.
    pub fn new(shape: &[i64], element: impl Into<Type<'c>>, encoding: Option<Attribute<'c>>) -> Self {
        let (element, shape, encoding) = (element.into(), SmallVec::from_slice(shape), encoding.map(Attribute::id));
        Self(Type::intern(element.context(), TypeData::RankedTensor { shape, element: element.id(), encoding }))
    }

    /// What a dialect has to say of the elements' storage.
    pub fn encoding(self) -> Option<Attribute<'c>> {
        unpack!(self, TypeData::RankedTensor { encoding, .. } => self.attribute_at(*encoding))
    }
}

view! {
    /// `tensor<*xf32>`: an immutable array of unknown rank.
    UnrankedTensorType(Type) if TypeData::UnrankedTensor(_)
}

impl<'c> UnrankedTensorType<'c> {
    /// The unranked tensor type of that element type.
    pub fn new(element: impl Into<Type<'c>>) -> Self {
        let element = element.into();
        Self(Type::intern(element.context(), TypeData::UnrankedTensor(element.id())))
    }
}
