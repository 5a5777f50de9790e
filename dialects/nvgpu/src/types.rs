//! The dialect's types.

use marlstone_ir::{MemRefType, VectorType};
use marlstone_parser::prelude::*;

use crate::attributes::*;

kind! {
    /// The type of a box or matrix in memory.
    pub RankedMemRef: AnyType = "a ranked memref", |ty| ty.is::<MemRefType>();
    /// The type of a matrix that is spread over the registers of many threads.
    pub SpreadVector: AnyType = "a vector", |ty| ty.is::<VectorType>();
}

types! {
    /// A copy, or a group of copies, that may not be done yet.
    type AsyncToken = "nvgpu.device.async.token" {}

    /// Barriers that lie next to each other in memory.
    type BarrierGroup = "nvgpu.mbarrier.group" {
        parameters { memory_space as "memorySpace": AnyAttribute, num_barriers: U32 = 1 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// The phase of a barrier in which a thread arrived.
    type BarrierToken = "nvgpu.mbarrier.token" {}

    /// Tells the copy engine how to move boxes of a tensor. `tensor` is a box as it lies in shared memory.
    type TensorMap = "nvgpu.tensormap.descriptor" {
        parameters {
            tensor: RankedMemRef,
            swizzle: Bare<TensorMapSwizzle>,
            l2promo: Bare<TensorMapL2Promotion>,
            oob: Bare<TensorMapFill>,
            interleave: Bare<TensorMapInterleave>,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// Locates a factor in shared memory for a product by four warps.
    type MatrixDescriptor = "nvgpu.warpgroup.descriptor" {
        parameters { tensor: RankedMemRef }
        syntax: format("`<` struct(params) `>`"),
    }

    /// A matrix that four warps hold in their registers.
    type Accumulator = "nvgpu.warpgroup.accumulator" {
        parameters { fragmented: SpreadVector }
        syntax: format("`<` struct(params) `>`"),
    }
}
