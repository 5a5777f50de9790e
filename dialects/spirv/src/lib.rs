//! The `spirv` dialect: shaders and kernels in the terms of Khronos's SPIR-V.

#![forbid(unsafe_code)]

mod attributes;
mod composites;
mod constraints;
mod enumerations;
mod operations;
mod rules;
mod structs;
mod syntax;
mod types;
mod verify;

pub use attributes::*;
pub use composites::*;
pub use enumerations::*;
use marlstone_ir::{
    Interface,
    interfaces::{AllowsUnknownOperations, AttributeVerifier},
};
pub use operations::*;
pub use structs::*;
pub use types::*;

/// Marks an operation that `spirv.SpecConstantOperation` may wrap.
pub struct Specializable;

impl Interface for Specializable {}

marlstone_ir::dialect! {
    /// Shaders and kernels in the terms of Khronos's SPIR-V.
    Spirv = "spirv" {
        operations {
            spirv_arithmetic_operations, spirv_atomic_operations, spirv_bits_operations, spirv_cast_operations,
            spirv_composite_operations, spirv_control_operations, spirv_glsl_operations, spirv_graph_operations,
            spirv_group_operations, spirv_image_operations, spirv_logic_operations, spirv_matrix_operations,
            spirv_memory_operations, spirv_opencl_operations, spirv_reduction_operations, spirv_stage_operations,
            spirv_structure_operations,
        }
        types { CooperativeMatrix, FixedArray, Image, Matrix, Pointer, RuntimeArray, SampledImage, Struct, TensorArm }
        attributes {
            AddressingModel, BuiltIn, CacheControlLoad, CacheControlStore, Capability, ClientAPI,
            CooperativeMatrixLayout, CooperativeMatrixOperands, CooperativeMatrixProperties,
            CooperativeMatrixPropertiesNv, CooperativeMatrixUse, Decoration, DeviceType, Dim, EntryPointAbi,
            ExecutionMode, ExecutionModel, Extension, FPEncoding, FPFastMathMode, FPRoundingMode, FunctionControl,
            GroupOperation, ImageArrayedInfo, ImageDepthInfo, ImageFormat, ImageOperands, ImageSamplerUseInfo,
            ImageSamplingInfo, InterfaceVariableAbi, LinkageAttributes, LinkageType, LoadCacheControl, LoopControl,
            MatrixLayout, MemoryAccess, MemoryModel, MemorySemantics, Opcode, PackedVectorFormat, Requirements,
            ResourceLimits, Scope, SelectionControl, StorageClass, StoreCacheControl, TargetEnvironment, Vendor,
            Version,
        }
        implements { AllowsUnknownOperations, AttributeVerifier(verify::discardable_attribute), verify::SIGNATURES }
    }
}
