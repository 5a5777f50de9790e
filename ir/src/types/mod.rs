//! The builtin types, and the form that dialects' types take.

mod composite;
mod dialect;
mod memref;
mod scalar;
mod shaped;
mod storage;
mod verify;

pub use composite::{ComplexType, FunctionType, TupleType};
pub use dialect::{DialectType, OpaqueType};
pub use memref::{MemRefType, UnrankedMemRefType};
pub use scalar::{FloatType, IntegerType, Signedness};
pub use shaped::{DYNAMIC, RankedTensorType, ShapedType, UnrankedTensorType, VectorType, shapes_are_compatible};
pub(crate) use storage::{TypeData, TypeEntry, common_types};

use crate::number::FloatFormat;
use crate::uniqued::{handle, predicates};

handle! {
    /// The type of a value. Equal types of one context are the same handle.
    Type, TypeId, TypeList, TypeIterator, ty
}

impl<'c> Type<'c> {
    predicates! {
        /// Whether this is `index`.
        is_index => TypeData::Index,
        /// Whether this is `none`.
        is_none => TypeData::None,
        /// Whether this is an integer type of any signedness. `index` is not one.
        is_integer => TypeData::Integer { .. },
        /// Whether this is an `iN`.
        is_signless_integer => TypeData::Integer { signedness: Signedness::Signless, .. },
        /// Whether this is an `siN`.
        is_signed_integer => TypeData::Integer { signedness: Signedness::Signed, .. },
        /// Whether this is a `uiN`.
        is_unsigned_integer => TypeData::Integer { signedness: Signedness::Unsigned, .. },
        /// Whether this is an integer type or `index`.
        is_integer_or_index => TypeData::Integer { .. } | TypeData::Index,
        /// Whether this is an `iN` or `index`.
        is_signless_integer_or_index => TypeData::Integer { signedness: Signedness::Signless, .. } | TypeData::Index,
        /// Whether this is an integer or float type.
        is_integer_or_float => TypeData::Integer { .. } | TypeData::Float(_),
        /// Whether this is an integer type, a float type or `index`.
        is_integer_index_or_float => TypeData::Integer { .. } | TypeData::Index | TypeData::Float(_),
        /// Whether this is a float type of any format.
        is_float => TypeData::Float(_),
        /// Whether this is a complex type.
        is_complex => TypeData::Complex(_),
        /// Whether this is a tuple type.
        is_tuple => TypeData::Tuple(_),
        /// Whether this is a function type.
        is_function => TypeData::Function { .. },
        /// Whether this is a vector type.
        is_vector => TypeData::Vector { .. },
        /// Whether this is a vector type with a scalable dimension.
        is_scalable_vector => TypeData::Vector { scalable, .. } if scalable.contains(&true),
        /// Whether this is a tensor type, ranked or not.
        is_tensor => TypeData::RankedTensor { .. } | TypeData::UnrankedTensor(_),
        /// Whether this is a ranked tensor type.
        is_ranked_tensor => TypeData::RankedTensor { .. },
        /// Whether this is a memref type, ranked or not.
        is_memref => TypeData::MemRef { .. } | TypeData::UnrankedMemRef { .. },
        /// Whether this is a ranked memref type.
        is_ranked_memref => TypeData::MemRef { .. },
        /// Whether this is a type of an unregistered dialect.
        is_opaque => TypeData::Opaque { .. },
    }

    /// Whether this is `i1`.
    #[inline]
    pub fn is_bool(self) -> bool {
        self == Self::i1(self.context)
    }

    /// Whether this is a vector, tensor or memref type.
    pub fn is_shaped(self) -> bool {
        self.is::<ShapedType>()
    }

    /// The width of an integer or float type. `index` has none.
    #[inline]
    pub fn bit_width(self) -> Option<u32> {
        match self.data() {
            TypeData::Integer { width, .. } => Some(*width),
            TypeData::Float(format) => Some(format.bit_width()),
            _ => None,
        }
    }

    /// The width at which attributes hold a value of this scalar type: [`Self::bit_width`], and 64 for `index`.
    #[inline]
    pub fn storage_bit_width(self) -> Option<u32> {
        if self.is_index() { Some(64) } else { self.bit_width() }
    }

    /// The format of a float type.
    #[inline]
    pub fn float_format(self) -> Option<FloatFormat> {
        self.cast().map(FloatType::format)
    }

    /// The element type of a shaped type, and any other type itself.
    #[inline]
    pub fn element_type_or_self(self) -> Self {
        self.cast().map_or(self, ShapedType::element_type)
    }

    /// The dimensions of a ranked shaped type.
    #[inline]
    pub fn shape(self) -> Option<&'c [i64]> {
        match self.data() {
            TypeData::Vector { shape, .. } | TypeData::RankedTensor { shape, .. } | TypeData::MemRef { shape, .. } => {
                Some(shape)
            }
            _ => None,
        }
    }

    /// Whether this is a ranked shaped type with no dynamic dimension.
    pub fn has_static_shape(self) -> bool {
        self.shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The same shaped type over another element type. For any other type, `element` itself.
    #[must_use]
    pub fn with_element_type(self, element: impl Into<Self>) -> Self {
        let replacement = element.into();
        if !self.is_shaped() {
            return replacement;
        }
        let mut data = self.data().clone();
        if let TypeData::Vector { element, .. }
        | TypeData::RankedTensor { element, .. }
        | TypeData::UnrankedTensor(element)
        | TypeData::MemRef { element, .. }
        | TypeData::UnrankedMemRef { element, .. } = &mut data
        {
            *element = replacement.id;
        }
        Self::intern(self.context, data)
    }
}
