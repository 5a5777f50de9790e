//! The sets of types that operations take.

use marlstone_ir::{Type, constraints::*};
use marlstone_llvm::{
    PointerType,
    constraints::{DEFAULT_POINTER, GLOBAL_POINTER, SHARED_POINTER},
};

pub(crate) const CONSTANT_POINTER: TypeConstraint = exactly("!llvm.ptr<4>", |context| *PointerType::new(context, 4));
pub(crate) const LOCAL_POINTER: TypeConstraint = exactly("!llvm.ptr<5>", |context| *PointerType::new(context, 5));
pub(crate) const TENSOR_POINTER: TypeConstraint = exactly("!llvm.ptr<6>", |context| *PointerType::new(context, 6));
pub(crate) const CLUSTER_POINTER: TypeConstraint = exactly("!llvm.ptr<7>", |context| *PointerType::new(context, 7));

/// An address in the block's own shared memory, which a generic pointer can hold too.
pub(crate) const BLOCK_ADDRESS: TypeConstraint = one_of(&[DEFAULT_POINTER, SHARED_POINTER]);
pub(crate) const SHARED_ADDRESS: TypeConstraint = one_of(&[SHARED_POINTER, CLUSTER_POINTER]);
pub(crate) const BARRIER_ADDRESS: TypeConstraint = one_of(&[BLOCK_ADDRESS, CLUSTER_POINTER]);
pub(crate) const PREFETCH_ADDRESS: TypeConstraint =
    one_of(&[DEFAULT_POINTER, GLOBAL_POINTER, CONSTANT_POINTER, LOCAL_POINTER]);
/// A matrix in tensor memory, or the descriptor of one in shared memory.
pub(crate) const TENSOR_CORE_FACTOR: TypeConstraint = one_of(&[TENSOR_POINTER, I64]);

pub(crate) const I128: TypeConstraint = exactly("i128", |context| Type::integer(context, 128));
pub(crate) const WORD: TypeConstraint = one_of(&[I32, F32]);
pub(crate) const BYTE_PAIR: TypeConstraint = one_of(&[I16, TWO_I8]);
pub(crate) const REGISTERS: TypeConstraint = one_of(&[I32, SEVERAL_REGISTERS]);

marlstone_support::vector_constraints! {
    pub(crate) TWO_I8 = any [2] of I8;
    pub(crate) TWO_I16 = any [2] of I16;
    pub(crate) TWO_F16 = any [2] of F16;
    pub(crate) TWO_BF16 = any [2] of BF16;
    pub(crate) FOUR_I8 = any [4] of I8;
    pub(crate) FOUR_F32 = any [4] of F32;
    pub(crate) LANE_MASK = fixed [4 | 8] of I32;
    pub(crate) V2F16 = exactly 2 of f16;
    SEVERAL_REGISTERS = any [2 | 4 | 8 | 16 | 32 | 64 | 128] of I32;
}
