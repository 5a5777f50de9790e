//! The sets of types that operations take.

use marlstone_ir::{FloatFormat, IntegerAttribute, IntegerType, Type, constraints::*, definition::AttributeKind};
use marlstone_support::vectors::FIXED_VECTOR;

use crate::{MemoryDescriptorType, MemorySpace, NamedBarrierType, TensorDescriptorType};

const SCALAR: TypeConstraint = satisfying("an integer of 1, 8, 16, 32 or 64 bits, i4, or a float of 16 to 64", |ty| {
    use FloatFormat::{BF16, F16, F32, F64, TF32};
    match ty.cast::<IntegerType>() {
        Some(integer) => {
            matches!(integer.width(), 1 | 8 | 16 | 32 | 64) || integer.width() == 4 && integer.is_signless()
        }
        None => matches!(ty.float_format(), Some(F16 | BF16 | TF32 | F32 | F64)),
    }
});
const ADDRESS: TypeConstraint = satisfying("an address in an i32, i64, ui32 or ui64", |ty| {
    ty.cast::<IntegerType>().is_some_and(|integer| !integer.is_signed() && matches!(integer.width(), 32 | 64))
});
const VECTOR: TypeConstraint = all_of(&[FIXED_VECTOR, rank(1, usize::MAX)]);

pub(crate) const TENSOR_DESCRIPTOR: TypeConstraint =
    satisfying("an !xegpu.tensor_desc", |ty| ty.is::<TensorDescriptorType>());
pub(crate) const MEMORY_DESCRIPTOR: TypeConstraint =
    satisfying("an !xegpu.mem_desc", |ty| ty.is::<MemoryDescriptorType>());
pub(crate) const BARRIER: TypeConstraint = exactly("!xegpu.nbarrier", |context| *NamedBarrierType::new(context));

pub(crate) const BASE: TypeConstraint = one_of(&[all_of(&[memref_of(&SCALAR), rank(1, usize::MAX)]), ADDRESS]);
pub(crate) const FLAT_BASE: TypeConstraint = one_of(&[all_of(&[memref_of(&SCALAR), rank(1, 1)]), ADDRESS]);
pub(crate) const SCATTERED: TypeConstraint = one_of(&[TENSOR_DESCRIPTOR, FLAT_BASE]);
pub(crate) const SHARED_BUFFER: TypeConstraint =
    all_of(&[memref_of(&SCALAR), rank(1, 2), STATIC_SHAPE, satisfying("in shared memory", is_shared)]);

pub(crate) const VALUES: TypeConstraint = containing(&VECTOR, &SCALAR);
pub(crate) const OFFSETS: TypeConstraint = containing(&VECTOR, &INDEX);
pub(crate) const MASK: TypeConstraint = containing(&VECTOR, &I1);
pub(crate) const VALUE_OR_VALUES: TypeConstraint = one_of(&[SCALAR, VALUES]);
pub(crate) const OFFSET_OR_OFFSETS: TypeConstraint = one_of(&[INDEX, OFFSETS]);
pub(crate) const BIT_OR_MASK: TypeConstraint = one_of(&[I1, MASK]);
pub(crate) const LAID_OUT: TypeConstraint = all_of(&[vector_of(&SCALAR), rank(1, 6)]);
pub(crate) const FACTOR: TypeConstraint = all_of(&[VALUES, rank(1, 3)]);
pub(crate) const ACCUMULATOR: TypeConstraint = all_of(&[VALUES, rank(1, 2)]);

/// The number of the memory space that a memref or an address lies in.
pub(crate) fn memory_space(base: Type) -> i64 {
    let Some(space) = base.memory_space() else { return MemorySpace::Global as i64 };
    match space.cast::<IntegerAttribute>() {
        Some(number) => number.to_i64(),
        None => MemorySpace::decode(space).unwrap_or(MemorySpace::Global) as i64,
    }
}

/// Three dialects have a name for shared memory. They are told by their text, as this one needs neither of the others.
fn is_shared(buffer: Type) -> bool {
    let is_foreign_name = |name: String| name == "#gpu.address_space<workgroup>" || name == "#xevm.addr_space<shared>";
    memory_space(buffer) == MemorySpace::Shared as i64
        || buffer.memory_space().is_some_and(|space| is_foreign_name(space.to_string()))
}
