//! The `nvvm` dialect: the instructions of NVIDIA's GPUs, on LLVM's types.

#![forbid(unsafe_code)]

mod attributes;
mod constraints;
mod operations;
mod syntax;
mod target;
mod verify;

pub use attributes::*;
use marlstone_ir::interfaces::AttributeVerifier;
use marlstone_support::function::SignatureVerifier;
pub use operations::*;
pub use target::*;

/// The attribute that makes an `llvm.func` a kernel.
pub const KERNEL: &str = "nvvm.kernel";

marlstone_ir::dialect! {
    /// The instructions of NVIDIA's GPUs, on LLVM's types.
    Nvvm = "nvvm" {
        operations {
            nvvm_register_operations,
            nvvm_thread_operations,
            nvvm_warp_operations,
            nvvm_barrier_operations,
            nvvm_mbarrier_operations,
            nvvm_copy_operations,
            nvvm_conversion_operations,
            nvvm_matrix_operations,
            nvvm_tensor_memory_operations,
        }
        attributes {
            BarrierReduction, BitProduct, BlockScaleFormat, BlockScaleKind, CacheLevel, CacheModifier, CancelQuery,
            CtaGroup, DotSignedness, EvictionPriority, Fragment, GridDependency, IntegerOverflow, MatchKind,
            MatrixElement, MatrixShape, MemoryOrder, MemoryScope, MemorySpace, MmaKind, MmaLayout, MmaShape, MmaType,
            PermuteMode, Proxy, Reduction, RegisterAction, Rounding, Saturation, ScaleVectorSize, SharedSpace,
            ShuffleKind, Target, Tcgen05AccessShape, Tcgen05BlockScale, Tcgen05CollectorBuffer, Tcgen05CollectorUse,
            Tcgen05CopyShape, Tcgen05FenceKind, Tcgen05MmaKind, Tcgen05Multicast, Tcgen05SourceFormat, Tcgen05WaitKind,
            TmaLoadMode, TmaReduction, TmaStoreMode, VoteKind, WgmmaScaleIn, WgmmaScaleOut, WgmmaType,
        }
        implements {
            AttributeVerifier(verify::attribute),
            SignatureVerifier { argument: verify::argument_attribute, result: |_, _, _| Ok(()) },
        }
    }
}
