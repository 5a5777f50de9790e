//! How the context holds attributes.

use smallvec::SmallVec;

use super::{Attribute, AttributeId};
use crate::affine::{AffineMap, IntegerSet};
use crate::definition::ParametricDefinition;
use crate::interner::Interner;
use crate::location::LocationData;
use crate::number::ApInt;
use crate::uniqued::Child;
use crate::{Context, SharedBytes, Type, TypeId};

/// Small lists are inline, so looking up an existing attribute seldom allocates.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum AttributeData {
    Unit,
    Integer {
        ty: TypeId,
        value: ApInt,
    },
    /// Low word first. A `u128` would raise the alignment of every entry.
    Float {
        ty: TypeId,
        bits: [u64; 2],
    },
    String {
        ty: TypeId,
        text: Text,
    },
    Type(TypeId),
    Array(SmallVec<[AttributeId; 8]>),
    /// Names and values, sorted by name.
    Dictionary(SmallVec<[(AttributeId, AttributeId); 4]>),
    /// The root's name, then the nested names.
    SymbolRef(SmallVec<[AttributeId; 4]>),
    DenseArray {
        element: TypeId,
        values: DenseValues,
    },
    /// A splat holds one element.
    DenseElements {
        ty: TypeId,
        bytes: SharedBytes,
        is_splat: bool,
    },
    /// A splat holds one string.
    DenseStrings {
        ty: TypeId,
        strings: Box<[Box<[u8]>]>,
    },
    DenseResource {
        ty: TypeId,
        key: AttributeId,
    },
    Sparse {
        ty: TypeId,
        indices: AttributeId,
        values: AttributeId,
    },
    StridedLayout {
        offset: i64,
        strides: SmallVec<[i64; 3]>,
    },
    AffineMap(Box<AffineMap>),
    IntegerSet(Box<IntegerSet>),
    Distinct {
        serial: u64,
        referenced: AttributeId,
    },
    Opaque {
        ty: TypeId,
        dialect: Box<str>,
        body: Box<[u8]>,
    },
    Dialect {
        definition: &'static ParametricDefinition,
        parameters: SmallVec<[Option<AttributeId>; 6]>,
    },
    Location(LocationData),
}

/// A string's bytes, checked for UTF-8 once.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Text {
    Unicode(Box<str>),
    Binary(Box<Binary>),
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Binary {
    bytes: Box<[u8]>,
    lossy: Box<str>,
}

impl Text {
    fn new(bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) => Self::Unicode(text.into()),
            Err(_) => {
                Self::Binary(Box::new(Binary { bytes: bytes.into(), lossy: String::from_utf8_lossy(bytes).into() }))
            }
        }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::Unicode(text) => text.as_bytes(),
            Self::Binary(binary) => &binary.bytes,
        }
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Unicode(text) => text,
            Self::Binary(binary) => &binary.lossy,
        }
    }
}

/// The common element types are held as host values, so that they can be lent as slices.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum DenseValues {
    Bool(SmallVec<[bool; 24]>),
    I32(SmallVec<[i32; 6]>),
    I64(SmallVec<[i64; 3]>),
    /// Little-endian, in whole bytes an element.
    Bytes {
        bytes: Box<[u8]>,
        len: usize,
    },
}

impl AttributeData {
    fn for_each_child(&self, visit: &mut impl FnMut(Child)) {
        let mut visit_all = |ids: &[AttributeId]| ids.iter().for_each(|&id| visit(Child::Attribute(id)));
        match self {
            Self::Array(ids) => visit_all(ids),
            Self::Dictionary(entries) => entries.iter().for_each(|&(_, value)| visit_all(&[value])),
            Self::Distinct { referenced, .. } => visit_all(&[*referenced]),
            Self::Dialect { parameters, .. } => parameters.iter().for_each(|id| visit_all(id.as_slice())),
            Self::Location(location) => location.for_each_child(|id| visit_all(&[id])),
            Self::Type(ty)
            | Self::String { ty, .. }
            | Self::DenseElements { ty, .. }
            | Self::DenseStrings { ty, .. }
            | Self::DenseResource { ty, .. }
            | Self::Sparse { ty, .. }
            | Self::Opaque { ty, .. } => visit(Child::Type(*ty)),
            Self::Unit
            | Self::Integer { .. }
            | Self::Float { .. }
            | Self::SymbolRef(_)
            | Self::DenseArray { .. }
            | Self::StridedLayout { .. }
            | Self::AffineMap(_)
            | Self::IntegerSet(_) => {}
        }
    }
}

pub(crate) struct AttributeEntry {
    data: AttributeData,
    pub(crate) depth: u16,
}

impl AttributeId {
    pub(crate) const UNIT: Self = Self::from_index(0);
    pub(crate) const FALSE: Self = Self::from_index(1);
    pub(crate) const TRUE: Self = Self::from_index(2);
    pub(crate) const EMPTY_DICTIONARY: Self = Self::from_index(3);
    pub(crate) const UNKNOWN_LOCATION: Self = Self::from_index(4);
}

/// Puts the attributes that are asked for most into a new context, at ids known in advance.
pub(crate) fn common_attributes(context: &Context) {
    let boolean = |value| AttributeData::Integer { ty: Type::i1(context).id(), value: ApInt::from_bool(value) };
    for (id, data) in [
        (AttributeId::UNIT, AttributeData::Unit),
        (AttributeId::FALSE, boolean(false)),
        (AttributeId::TRUE, boolean(true)),
        (AttributeId::EMPTY_DICTIONARY, AttributeData::Dictionary(SmallVec::new())),
        (AttributeId::UNKNOWN_LOCATION, AttributeData::Location(LocationData::Unknown)),
    ] {
        assert_eq!(Attribute::intern(context, data).id, id);
    }
}

impl AttributeEntry {
    fn new(context: &Context, data: AttributeData) -> Self {
        let mut depth = 0;
        data.for_each_child(&mut |child| depth = depth.max(child.parent_depth(context)));
        Self { data, depth }
    }
}

impl<'c> Attribute<'c> {
    /// Not for strings, which have [`Self::intern_string`].
    pub(crate) fn intern(context: &'c Context, data: AttributeData) -> Self {
        let attributes: &Interner<AttributeEntry> = &context.attributes;
        let index =
            attributes.intern_with(data, |entry, data| entry.data == *data, |data| AttributeEntry::new(context, data));
        Self::from_id(context, AttributeId::from_index(index))
    }

    pub(crate) fn intern_string(bytes: &[u8], ty: Type<'c>) -> Self {
        let context = ty.context();
        let index = context.attributes.intern_with(
            (ty.id(), bytes),
            |entry, key| matches!(&entry.data, AttributeData::String { ty, text } if (*ty, text.bytes()) == *key),
            |(ty, bytes)| AttributeEntry::new(context, AttributeData::String { ty, text: Text::new(bytes) }),
        );
        Self::from_id(context, AttributeId::from_index(index))
    }

    #[inline]
    pub(crate) fn entry(self) -> &'c AttributeEntry {
        self.context.attributes.get(self.id.index())
    }

    #[inline]
    pub(crate) fn data(self) -> &'c AttributeData {
        &self.entry().data
    }

    #[inline]
    pub(crate) fn type_at(self, id: TypeId) -> Type<'c> {
        Type::from_id(self.context, id)
    }

    #[inline]
    pub(crate) fn attribute_at(self, id: AttributeId) -> Self {
        Self::from_id(self.context, id)
    }
}
