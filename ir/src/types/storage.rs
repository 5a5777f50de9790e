//! How the context holds types.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::{Signedness, Type, TypeId};
use crate::definition::ParametricDefinition;
use crate::interner::Interner;
use crate::number::FloatFormat;
use crate::uniqued::Child;
use crate::{Attribute, AttributeId, Context};

pub(crate) type Shape = SmallVec<[i64; 4]>;

/// Small lists are inline, so looking up an existing type does not allocate.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum TypeData {
    Integer {
        width: u32,
        signedness: Signedness,
    },
    Index,
    Float(FloatFormat),
    None,
    Complex(TypeId),
    Tuple(SmallVec<[TypeId; 8]>),
    /// The inputs, then the results.
    Function {
        types: SmallVec<[TypeId; 12]>,
        input_count: u32,
    },
    Vector {
        shape: Shape,
        scalable: SmallVec<[bool; 16]>,
        element: TypeId,
    },
    RankedTensor {
        shape: Shape,
        element: TypeId,
        encoding: Option<AttributeId>,
    },
    UnrankedTensor(TypeId),
    MemRef {
        shape: Shape,
        element: TypeId,
        layout: Option<AttributeId>,
        memory_space: Option<AttributeId>,
    },
    UnrankedMemRef {
        element: TypeId,
        memory_space: Option<AttributeId>,
    },
    Opaque {
        dialect: Box<str>,
        body: Box<[u8]>,
    },
    Dialect {
        definition: &'static ParametricDefinition,
        parameters: SmallVec<[Option<AttributeId>; 8]>,
    },
}

impl TypeData {
    fn for_each_child(&self, visit: &mut impl FnMut(Child)) {
        let (types, attributes): (&[TypeId], &[Option<AttributeId>]) = match self {
            Self::Integer { .. } | Self::Index | Self::Float(_) | Self::None | Self::Opaque { .. } => return,
            Self::Complex(element) | Self::Vector { element, .. } | Self::UnrankedTensor(element) => (&[*element], &[]),
            Self::Tuple(types) => (types, &[]),
            Self::Function { types, .. } => (types, &[]),
            Self::RankedTensor { element, encoding, .. } => (&[*element], &[*encoding]),
            Self::MemRef { element, layout, memory_space, .. } => (&[*element], &[*layout, *memory_space]),
            Self::UnrankedMemRef { element, memory_space } => (&[*element], &[*memory_space]),
            Self::Dialect { parameters, .. } => (&[], parameters),
        };
        types.iter().for_each(|&id| visit(Child::Type(id)));
        attributes.iter().flatten().for_each(|&id| visit(Child::Attribute(id)));
    }
}

pub(crate) struct TypeEntry {
    data: TypeData,
    pub(crate) depth: u16,
    /// The printed form, once a printer has found that no option changes it.
    pub(crate) text: OnceLock<Box<[u8]>>,
    /// What completes a recursive type of a dialect. It is no part of the type's identity.
    pub(crate) body: OnceLock<crate::AttributeId>,
}

fn intern(types: &Interner<TypeEntry>, data: TypeData, depth_of: impl FnOnce(&TypeData) -> u16) -> TypeId {
    let make = |data| TypeEntry { depth: depth_of(&data), data, text: OnceLock::new(), body: OnceLock::new() };
    TypeId::from_index(types.intern_with(data, |entry, data| entry.data == *data, make))
}

/// Puts the types that are asked for most at ids known in advance.
macro_rules! common_types {
    ($($index:literal $name:ident = $data:expr,)*) => {
        /// The storage of a new context.
        pub(crate) fn common_types() -> Interner<TypeEntry> {
            let types = Interner::default();
            $(assert_eq!(intern(&types, $data, |_| 0).index(), $index);)*
            types
        }

        impl<'c> Type<'c> {$(
            #[doc = concat!("The type `", stringify!($name), "`.")]
            #[inline]
            pub fn $name(context: &'c Context) -> Self {
                Self::from_id(context, TypeId::from_index($index))
            }
        )*}
    };
}

const fn signless(width: u32) -> TypeData {
    TypeData::Integer { width, signedness: Signedness::Signless }
}

common_types! {
    0 i1 = signless(1),
    1 i8 = signless(8),
    2 i16 = signless(16),
    3 i32 = signless(32),
    4 i64 = signless(64),
    5 index = TypeData::Index,
    6 f16 = TypeData::Float(FloatFormat::F16),
    7 bf16 = TypeData::Float(FloatFormat::BF16),
    8 f32 = TypeData::Float(FloatFormat::F32),
    9 f64 = TypeData::Float(FloatFormat::F64),
    10 none = TypeData::None,
}

impl<'c> Type<'c> {
    pub(crate) fn intern(context: &'c Context, data: TypeData) -> Self {
        let depth_of = |data: &TypeData| {
            let mut depth = 0;
            data.for_each_child(&mut |child| depth = depth.max(child.parent_depth(context)));
            depth
        };
        Self::from_id(context, intern(&context.types, data, depth_of))
    }

    #[inline]
    pub(crate) fn entry(self) -> &'c TypeEntry {
        self.context.types.get(self.id.index())
    }

    #[inline]
    pub(crate) fn data(self) -> &'c TypeData {
        &self.entry().data
    }

    #[inline]
    pub(crate) fn type_at(self, id: TypeId) -> Self {
        Self::from_id(self.context, id)
    }

    #[inline]
    pub(crate) fn attribute_at(self, id: Option<AttributeId>) -> Option<Attribute<'c>> {
        id.map(|id| Attribute::from_id(self.context, id))
    }
}

impl TypeId {
    /// For patterns that have no context at hand.
    pub(crate) const I1: Self = Self::from_index(0);
}
