//! The builtin attributes, and the form that dialects' attributes take.

mod container;
mod dense_array;
mod dense_elements;
mod dialect;
mod elements;
mod layout;
mod resource;
mod scalar;
mod storage;
mod string;
mod verify;

pub use container::{ArrayAttribute, DictionaryAttribute, DistinctAttribute, TypeAttribute};
pub use dense_array::DenseArrayAttribute;
pub use dense_elements::DenseElementsAttribute;
pub use dialect::{DialectAttribute, OpaqueAttribute};
pub use elements::{DenseStringElementsAttribute, ElementsAttribute, SparseElementsAttribute};
pub use layout::{AffineMapAttribute, IntegerSetAttribute, StridedLayoutAttribute};
pub(crate) use resource::Resources;
pub use resource::{Blob, DenseResourceAttribute};
pub use scalar::{BoolAttribute, FloatAttribute, IntegerAttribute};
pub(crate) use storage::{AttributeData, AttributeEntry, common_attributes};
pub use string::{FlatSymbolRefAttribute, StringAttribute, SymbolRefAttribute};
pub(crate) use verify::verify_opaque_dialect;

use crate::definition::ParametricDefinition;
use crate::uniqued::{handle, predicates};
use crate::{Context, Type};

handle! {
    /// Constant data. Equal attributes of one context are the same handle.
    Attribute, AttributeId, AttributeList, AttributeIterator, attribute
}

impl AttributeId {
    /// Never 0.
    #[inline]
    #[doc(hidden)]
    pub const fn to_bits(self) -> u32 {
        self.0.get()
    }

    /// The inverse of [`Self::to_bits`]; 0 gives `None`.
    #[inline]
    #[doc(hidden)]
    pub fn from_bits(bits: u32) -> Option<Self> {
        std::num::NonZeroU32::new(bits).map(Self)
    }
}

/// Tells kinds of attribute apart: two attributes have the same one if they differ only in their parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AttributeTypeId(std::mem::Discriminant<AttributeData>, Option<&'static ParametricDefinition>);

impl<'c> Attribute<'c> {
    /// The attribute whose only meaning is that it is there.
    #[inline]
    pub fn unit(context: &'c Context) -> Self {
        Self::from_id(context, AttributeId::UNIT)
    }

    /// The type of a typed attribute. A string or opaque attribute that was given none has the type `none`.
    pub fn ty(self) -> Option<Type<'c>> {
        match self.data() {
            AttributeData::Integer { ty, .. }
            | AttributeData::Float { ty, .. }
            | AttributeData::String { ty, .. }
            | AttributeData::DenseElements { ty, .. }
            | AttributeData::DenseStrings { ty, .. }
            | AttributeData::DenseResource { ty, .. }
            | AttributeData::Sparse { ty, .. }
            | AttributeData::Opaque { ty, .. } => Some(self.type_at(*ty)),
            AttributeData::Dialect { definition, .. } => {
                DialectAttribute(self).parameter(definition.type_parameter?)?.cast().map(TypeAttribute::value)
            }
            _ => None,
        }
    }

    /// Another name for [`Self::ty`].
    pub fn r#type(self) -> Option<Type<'c>> {
        self.ty()
    }

    /// Which kind of attribute this is.
    pub fn type_id(self) -> AttributeTypeId {
        AttributeTypeId(std::mem::discriminant(self.data()), self.cast().map(DialectAttribute::definition))
    }

    predicates! {
        /// Whether this is an [`AffineMapAttribute`].
        is_affine_map => AttributeData::AffineMap(_),
        /// Whether this is an [`ArrayAttribute`].
        is_array => AttributeData::Array(_),
        /// Whether this is a [`DenseArrayAttribute`].
        is_dense_array => AttributeData::DenseArray { .. },
        /// Whether this is written `dense<..>`, with numbers or strings.
        is_dense_elements => AttributeData::DenseElements { .. } | AttributeData::DenseStrings { .. },
        /// Whether this is a [`DenseResourceAttribute`].
        is_dense_resource => AttributeData::DenseResource { .. },
        /// Whether this is a [`DictionaryAttribute`].
        is_dictionary => AttributeData::Dictionary(_),
        /// Whether this is a [`FlatSymbolRefAttribute`].
        is_flat_symbol_ref => AttributeData::SymbolRef(path) if path.len() == 1,
        /// Whether this is a [`FloatAttribute`].
        is_float => AttributeData::Float { .. },
        /// Whether this is an [`IntegerAttribute`], as `true` and `false` also are.
        is_integer => AttributeData::Integer { .. },
        /// Whether this is an [`IntegerSetAttribute`].
        is_integer_set => AttributeData::IntegerSet(_),
        /// Whether this is a [`Location`](crate::Location).
        is_location => AttributeData::Location(_),
        /// Whether this is an [`OpaqueAttribute`].
        is_opaque => AttributeData::Opaque { .. },
        /// Whether this is a [`SparseElementsAttribute`].
        is_sparse_elements => AttributeData::Sparse { .. },
        /// Whether this is a [`StridedLayoutAttribute`].
        is_strided_layout => AttributeData::StridedLayout { .. },
        /// Whether this is a [`StringAttribute`].
        is_string => AttributeData::String { .. },
        /// Whether this is a [`SymbolRefAttribute`], flat or nested.
        is_symbol_ref => AttributeData::SymbolRef(_),
        /// Whether this is a [`TypeAttribute`].
        is_type => AttributeData::Type(_),
        /// Whether this is [`Attribute::unit`].
        is_unit => AttributeData::Unit,
    }

    /// Whether this is `true` or `false`.
    pub fn is_bool(self) -> bool {
        self.is::<BoolAttribute>()
    }

    /// Whether this is an [`ElementsAttribute`].
    pub fn is_elements(self) -> bool {
        self.is::<ElementsAttribute>()
    }

    /// Whether this is a [`DenseElementsAttribute`] of floats.
    pub fn is_dense_fp_elements(self) -> bool {
        self.cast::<DenseElementsAttribute>().is_some_and(|dense| dense.element_type().is_float())
    }

    /// Whether this is a [`DenseElementsAttribute`] of integers or indices.
    pub fn is_dense_int_elements(self) -> bool {
        self.cast::<DenseElementsAttribute>().is_some_and(|dense| dense.element_type().is_integer_or_index())
    }
}
