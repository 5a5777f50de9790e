//! The sets of types that operations take.

use marlstone_ir::constraints::*;
pub(crate) use marlstone_support::vectors::SHAPED_VECTOR;

use crate::types::*;

pub(crate) const ASYNC_TOKEN: TypeConstraint =
    exactly("!nvgpu.device.async.token", |context| *AsyncTokenType::new(context));
pub(crate) const BARRIER_TOKEN: TypeConstraint =
    exactly("!nvgpu.mbarrier.token", |context| *BarrierTokenType::new(context));
pub(crate) const BARRIER_GROUP: TypeConstraint = satisfying("a group of barriers", |ty| ty.is::<BarrierGroupType>());
pub(crate) const TENSOR_MAP: TypeConstraint = satisfying("a tensor map", |ty| ty.is::<TensorMapType>());
pub(crate) const MATRIX_DESCRIPTOR: TypeConstraint =
    satisfying("a warpgroup's descriptor", |ty| ty.is::<MatrixDescriptorType>());
pub(crate) const ACCUMULATOR: TypeConstraint = satisfying("a warpgroup's accumulator", |ty| ty.is::<AccumulatorType>());

pub(crate) const F32_VECTOR: TypeConstraint = containing(&SHAPED_VECTOR, &F32);

marlstone_support::vector_constraints! {
    pub(crate) V2I16 = exactly 2 of i16;
}
