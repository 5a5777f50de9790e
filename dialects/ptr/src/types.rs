//! The dialect's types.

use marlstone_ir::{Attribute, MemRefType, Result, Type, UnrankedMemRefType, ensure};
use marlstone_parser::prelude::*;

use crate::MemorySpace;

types! {
    /// An address in a memory space.
    type Ptr = "ptr.ptr" {
        parameters { memory_space: MemorySpace }
        roles { MemRefElement, VectorElement }
        syntax: format("`<` $memory_space `>`"),
    }

    /// All of a memref but its pointer.
    type Metadata = "ptr.ptr_metadata" {
        parameters { described_type: AnyType }
        syntax: format("`<` $described_type `>`"),
        verify: verify_metadata,
    }
}

pub(crate) const POINTER: TypeConstraint = satisfying("a !ptr.ptr", |ty| ty.is::<PtrType>());
pub(crate) const METADATA: TypeConstraint = satisfying("a !ptr.ptr_metadata", |ty| ty.is::<MetadataType>());
pub(crate) const POINTER_OR_MEMREF: TypeConstraint = one_of(&[POINTER, ANY_BASE_MEMREF]);
const RANKED: TypeConstraint = one_of(&[ANY_VECTOR, RANKED_TENSOR]);
pub(crate) const ROW: TypeConstraint = all_of(&[RANKED, rank(1, 1)]);
pub(crate) const POINTERS: TypeConstraint = one_of(&[POINTER, containing(&RANKED, &POINTER)]);
pub(crate) const OFFSETS: TypeConstraint =
    one_of(&[SIGNLESS_INTEGER_OR_INDEX, containing(&RANKED, &SIGNLESS_INTEGER_OR_INDEX)]);

pub(crate) fn metadata_of(memref: Type<'_>) -> Option<Type<'_>> {
    ANY_BASE_MEMREF.accepts(memref).then(|| *MetadataType::new(memref.context(), memref))
}

pub(crate) fn memory_space(ty: Type<'_>) -> Option<Attribute<'_>> {
    if let Some(pointer) = ty.cast::<PtrType>() {
        Some(pointer.memory_space())
    } else if let Some(memref) = ty.cast::<MemRefType>() {
        memref.memory_space()
    } else {
        ty.cast::<UnrankedMemRefType>()?.memory_space()
    }
}

fn verify_metadata(metadata: MetadataType) -> Result<()> {
    ensure!(ANY_BASE_MEMREF.accepts(metadata.described_type()), "{} has no metadata", metadata.described_type());
    Ok(())
}
