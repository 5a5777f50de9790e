//! Ids that tell kinds of things apart.

use std::{
    marker::PhantomData,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use marlstone::ir::{self, AttributeTypeId, DialectType, OperationDefinition};

use crate::raw::MlirTypeID;

/// Names a kind of type, attribute, operation or pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId<'c>(MlirTypeID, PhantomData<&'c ()>);

impl TypeId<'_> {
    /// The id of an object's address.
    ///
    /// # Panics
    /// As in melior, unless the address is a multiple of 8.
    pub fn create<T>(reference: &T) -> Self {
        let address = std::ptr::from_ref(reference).addr();
        assert!(address.is_multiple_of(8), "a type id needs an address that is a multiple of 8");
        Identity::id(Kind::Address(address))
    }

    raw_methods!(MlirTypeID: to_raw);

    /// The inverse of [`Self::to_raw`].
    ///
    /// # Safety
    /// Any handle is safe. This is `unsafe` as melior's is.
    #[allow(unsafe_code)]
    pub const unsafe fn from_raw(raw: MlirTypeID) -> Self {
        Self(raw, PhantomData)
    }
}

/// Gives out ids that equal no other.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Allocator;

impl Allocator {
    /// An allocator.
    pub fn new() -> Self {
        Self
    }

    /// A new id.
    pub fn allocate_type_id(&mut self) -> TypeId<'_> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Identity::id(Kind::Allocated(NEXT.fetch_add(1, Relaxed)))
    }
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Address(usize),
    Allocated(u64),
    Attribute(AttributeTypeId),
    Operation(&'static OperationDefinition),
    /// A dialect's type or a float format, by name.
    NamedType(&'static str),
    /// Any other type, by which of the builtin tests it passes.
    BuiltinType([bool; 12]),
}

impl Identity {
    fn id<'c>(kind: Kind) -> TypeId<'c> {
        TypeId(Self(kind), PhantomData)
    }

    pub(crate) fn of_attribute<'c>(attribute: ir::Attribute) -> TypeId<'c> {
        Self::id(Kind::Attribute(attribute.type_id()))
    }

    pub(crate) fn of_operation<'c>(definition: &'static OperationDefinition) -> TypeId<'c> {
        Self::id(Kind::Operation(definition))
    }

    pub(super) fn of_type<'c>(ty: ir::Type) -> TypeId<'c> {
        let name = ty.cast::<DialectType>().map(|it| it.definition().name).or(ty.float_format().map(|it| it.name()));
        let tests = [
            ty.is_index(),
            ty.is_none(),
            ty.is_integer(),
            ty.is_complex(),
            ty.is_tuple(),
            ty.is_function(),
            ty.is_vector(),
            ty.is_tensor(),
            ty.is_ranked_tensor(),
            ty.is_memref(),
            ty.is_ranked_memref(),
            ty.is_opaque(),
        ];
        Self::id(name.map_or(Kind::BuiltinType(tests), Kind::NamedType))
    }
}
