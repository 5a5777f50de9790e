//! Enumerations that describe types, images and memory.

marlstone_ir::enumeration! {
    /// Whether an image has layers.
    #[non_exhaustive]
    pub enum ImageArrayedInfo: attribute("spirv.image_arrayed_info") {
        NonArrayed as "NonArrayed", Arrayed as "Arrayed",
    }

    /// A variable that the pipeline fills or reads.
    #[non_exhaustive]
    pub enum BuiltIn: attribute("spirv.built_in") {
        Position as "Position", PointSize as "PointSize", ClipDistance as "ClipDistance" = 3,
        CullDistance as "CullDistance", VertexId as "VertexId", InstanceId as "InstanceId",
        PrimitiveId as "PrimitiveId", InvocationId as "InvocationId", Layer as "Layer",
        ViewportIndex as "ViewportIndex", TessLevelOuter as "TessLevelOuter", TessLevelInner as "TessLevelInner",
        TessCoord as "TessCoord", PatchVertices as "PatchVertices", FragCoord as "FragCoord",
        PointCoord as "PointCoord", FrontFacing as "FrontFacing", SampleId as "SampleId",
        SamplePosition as "SamplePosition", SampleMask as "SampleMask", FragDepth as "FragDepth" = 22,
        HelperInvocation as "HelperInvocation", NumWorkgroups as "NumWorkgroups", WorkgroupSize as "WorkgroupSize",
        WorkgroupId as "WorkgroupId", LocalInvocationId as "LocalInvocationId",
        GlobalInvocationId as "GlobalInvocationId", LocalInvocationIndex as "LocalInvocationIndex",
        WorkDim as "WorkDim", GlobalSize as "GlobalSize", EnqueuedWorkgroupSize as "EnqueuedWorkgroupSize",
        GlobalOffset as "GlobalOffset", GlobalLinearId as "GlobalLinearId", SubgroupSize as "SubgroupSize" = 36,
        SubgroupMaxSize as "SubgroupMaxSize", NumSubgroups as "NumSubgroups",
        NumEnqueuedSubgroups as "NumEnqueuedSubgroups", SubgroupId as "SubgroupId",
        SubgroupLocalInvocationId as "SubgroupLocalInvocationId", VertexIndex as "VertexIndex",
        InstanceIndex as "InstanceIndex", SubgroupEqMask as "SubgroupEqMask" = 4416, SubgroupGeMask as "SubgroupGeMask",
        SubgroupGtMask as "SubgroupGtMask", SubgroupLeMask as "SubgroupLeMask", SubgroupLtMask as "SubgroupLtMask",
        BaseVertex as "BaseVertex" = 4424, BaseInstance as "BaseInstance", DrawIndex as "DrawIndex",
        PrimitiveShadingRateKHR as "PrimitiveShadingRateKHR" = 4432, DeviceIndex as "DeviceIndex" = 4438,
        ViewIndex as "ViewIndex" = 4440, ShadingRateKHR as "ShadingRateKHR" = 4444,
        BaryCoordNoPerspAMD as "BaryCoordNoPerspAMD" = 4992,
        BaryCoordNoPerspCentroidAMD as "BaryCoordNoPerspCentroidAMD",
        BaryCoordNoPerspSampleAMD as "BaryCoordNoPerspSampleAMD", BaryCoordSmoothAMD as "BaryCoordSmoothAMD",
        BaryCoordSmoothCentroidAMD as "BaryCoordSmoothCentroidAMD",
        BaryCoordSmoothSampleAMD as "BaryCoordSmoothSampleAMD", BaryCoordPullModelAMD as "BaryCoordPullModelAMD",
        FragStencilRefEXT as "FragStencilRefEXT" = 5014, ViewportMaskNV as "ViewportMaskNV" = 5253,
        SecondaryPositionNV as "SecondaryPositionNV" = 5257, SecondaryViewportMaskNV as "SecondaryViewportMaskNV",
        PositionPerViewNV as "PositionPerViewNV" = 5261, ViewportMaskPerViewNV as "ViewportMaskPerViewNV",
        FullyCoveredEXT as "FullyCoveredEXT" = 5264, BaryCoordKHR as "BaryCoordKHR" = 5286,
        BaryCoordNoPerspKHR as "BaryCoordNoPerspKHR", FragSizeEXT as "FragSizeEXT" = 5292,
        FragInvocationCountEXT as "FragInvocationCountEXT", PrimitivePointIndicesEXT as "PrimitivePointIndicesEXT",
        PrimitiveLineIndicesEXT as "PrimitiveLineIndicesEXT",
        PrimitiveTriangleIndicesEXT as "PrimitiveTriangleIndicesEXT", CullPrimitiveEXT as "CullPrimitiveEXT" = 5299,
        LaunchIdKHR as "LaunchIdKHR" = 5319, LaunchSizeKHR as "LaunchSizeKHR", WorldRayOriginKHR as "WorldRayOriginKHR",
        WorldRayDirectionKHR as "WorldRayDirectionKHR", ObjectRayOriginKHR as "ObjectRayOriginKHR",
        ObjectRayDirectionKHR as "ObjectRayDirectionKHR", RayTminKHR as "RayTminKHR", RayTmaxKHR as "RayTmaxKHR",
        InstanceCustomIndexKHR as "InstanceCustomIndexKHR", ObjectToWorldKHR as "ObjectToWorldKHR" = 5330,
        WorldToObjectKHR as "WorldToObjectKHR", HitTNV as "HitTNV", HitKindKHR as "HitKindKHR",
        CurrentRayTimeNV as "CurrentRayTimeNV", IncomingRayFlagsKHR as "IncomingRayFlagsKHR" = 5351,
        RayGeometryIndexKHR as "RayGeometryIndexKHR", WarpsPerSMNV as "WarpsPerSMNV" = 5374, SMCountNV as "SMCountNV",
        WarpIDNV as "WarpIDNV", SMIDNV as "SMIDNV", CullMaskKHR as "CullMaskKHR" = 6021,
    }

    /// A note on a variable, a type or a member.
    #[non_exhaustive]
    pub enum Decoration: attribute("spirv.decoration") {
        RelaxedPrecision as "RelaxedPrecision", SpecId as "SpecId", Block as "Block", BufferBlock as "BufferBlock",
        RowMajor as "RowMajor", ColMajor as "ColMajor", ArrayStride as "ArrayStride", MatrixStride as "MatrixStride",
        GLSLShared as "GLSLShared", GLSLPacked as "GLSLPacked", CPacked as "CPacked", BuiltIn as "BuiltIn",
        NoPerspective as "NoPerspective" = 13, Flat as "Flat", Patch as "Patch", Centroid as "Centroid",
        Sample as "Sample", Invariant as "Invariant", Restrict as "Restrict", Aliased as "Aliased",
        Volatile as "Volatile", Constant as "Constant", Coherent as "Coherent", NonWritable as "NonWritable",
        NonReadable as "NonReadable", Uniform as "Uniform", UniformId as "UniformId",
        SaturatedConversion as "SaturatedConversion", Stream as "Stream", Location as "Location",
        Component as "Component", Index as "Index", Binding as "Binding", DescriptorSet as "DescriptorSet",
        Offset as "Offset", XfbBuffer as "XfbBuffer", XfbStride as "XfbStride", FuncParamAttr as "FuncParamAttr",
        FPRoundingMode as "FPRoundingMode", FPFastMathMode as "FPFastMathMode",
        LinkageAttributes as "LinkageAttributes", NoContraction as "NoContraction",
        InputAttachmentIndex as "InputAttachmentIndex", Alignment as "Alignment", MaxByteOffset as "MaxByteOffset",
        AlignmentId as "AlignmentId", MaxByteOffsetId as "MaxByteOffsetId", NoSignedWrap as "NoSignedWrap" = 4469,
        NoUnsignedWrap as "NoUnsignedWrap", ExplicitInterpAMD as "ExplicitInterpAMD" = 4999,
        OverrideCoverageNV as "OverrideCoverageNV" = 5248, PassthroughNV as "PassthroughNV" = 5250,
        ViewportRelativeNV as "ViewportRelativeNV" = 5252,
        SecondaryViewportRelativeNV as "SecondaryViewportRelativeNV" = 5256,
        PerPrimitiveEXT as "PerPrimitiveEXT" = 5271, PerVertexKHR as "PerVertexKHR" = 5285,
        NonUniform as "NonUniform" = 5300, RestrictPointer as "RestrictPointer" = 5355,
        AliasedPointer as "AliasedPointer", BindlessSamplerNV as "BindlessSamplerNV" = 5398,
        BindlessImageNV as "BindlessImageNV", BoundSamplerNV as "BoundSamplerNV", BoundImageNV as "BoundImageNV",
        SIMTCallINTEL as "SIMTCallINTEL" = 5599, ReferencedIndirectlyINTEL as "ReferencedIndirectlyINTEL" = 5602,
        ClobberINTEL as "ClobberINTEL" = 5607, SideEffectsINTEL as "SideEffectsINTEL",
        VectorComputeVariableINTEL as "VectorComputeVariableINTEL" = 5624,
        FuncParamIOKindINTEL as "FuncParamIOKindINTEL", VectorComputeFunctionINTEL as "VectorComputeFunctionINTEL",
        StackCallINTEL as "StackCallINTEL", GlobalVariableOffsetINTEL as "GlobalVariableOffsetINTEL",
        CounterBuffer as "CounterBuffer" = 5634, UserSemantic as "UserSemantic", UserTypeGOOGLE as "UserTypeGOOGLE",
        FunctionRoundingModeINTEL as "FunctionRoundingModeINTEL" = 5822,
        FunctionDenormModeINTEL as "FunctionDenormModeINTEL", RegisterINTEL as "RegisterINTEL" = 5825,
        MemoryINTEL as "MemoryINTEL", NumbanksINTEL as "NumbanksINTEL", BankwidthINTEL as "BankwidthINTEL",
        MaxPrivateCopiesINTEL as "MaxPrivateCopiesINTEL", SinglepumpINTEL as "SinglepumpINTEL",
        DoublepumpINTEL as "DoublepumpINTEL", MaxReplicatesINTEL as "MaxReplicatesINTEL",
        SimpleDualPortINTEL as "SimpleDualPortINTEL", MergeINTEL as "MergeINTEL", BankBitsINTEL as "BankBitsINTEL",
        ForcePow2DepthINTEL as "ForcePow2DepthINTEL", BurstCoalesceINTEL as "BurstCoalesceINTEL" = 5899,
        CacheSizeINTEL as "CacheSizeINTEL", DontStaticallyCoalesceINTEL as "DontStaticallyCoalesceINTEL",
        PrefetchINTEL as "PrefetchINTEL", StallEnableINTEL as "StallEnableINTEL" = 5905,
        FuseLoopsInFunctionINTEL as "FuseLoopsInFunctionINTEL" = 5907, AliasScopeINTEL as "AliasScopeINTEL" = 5914,
        NoAliasINTEL as "NoAliasINTEL", BufferLocationINTEL as "BufferLocationINTEL" = 5921,
        IOPipeStorageINTEL as "IOPipeStorageINTEL" = 5944,
        FunctionFloatingPointModeINTEL as "FunctionFloatingPointModeINTEL" = 6080,
        SingleElementVectorINTEL as "SingleElementVectorINTEL" = 6085,
        VectorComputeCallableFunctionINTEL as "VectorComputeCallableFunctionINTEL" = 6087,
        MediaBlockIOINTEL as "MediaBlockIOINTEL" = 6140, CacheControlLoadINTEL as "CacheControlLoadINTEL" = 6442,
        CacheControlStoreINTEL as "CacheControlStoreINTEL",
    }

    /// Whether an image holds depths.
    #[non_exhaustive]
    pub enum ImageDepthInfo: attribute("spirv.image_depth_info") {
        NoDepth as "NoDepth", IsDepth as "IsDepth", DepthUnknown as "DepthUnknown",
    }

    /// The geometry of an image.
    #[non_exhaustive]
    pub enum Dim: attribute("spirv.dim") {
        Dim1D as "Dim1D", Dim2D as "Dim2D", Dim3D as "Dim3D", Cube as "Cube", Rect as "Rect", Buffer as "Buffer",
        SubpassData as "SubpassData",
    }

    /// A float format that is not IEEE 754's.
    #[non_exhaustive]
    pub enum FPEncoding: attribute("spirv.f_p_encoding") {
        BFloat16KHR as "BFloat16KHR",
    }

    /// What the optimiser may assume of floats.
    pub flags("|") FPFastMathMode: attribute("spirv.fastmath_mode") {
        NONE as "None" = 0, NOT_NAN as "NotNaN" = 1 << 0, NOT_INF as "NotInf" = 1 << 1, NSZ as "NSZ" = 1 << 2,
        ALLOW_RECIP as "AllowRecip" = 1 << 3, FAST as "Fast" = 1 << 4,
        ALLOW_CONTRACT_FAST_INTEL as "AllowContractFastINTEL" = 1 << 16,
        ALLOW_REASSOC_INTEL as "AllowReassocINTEL" = 1 << 17,
    }

    /// Which way a conversion rounds.
    #[non_exhaustive]
    pub enum FPRoundingMode: attribute("spirv.fp_rounding_mode") {
        RTE as "RTE", RTZ as "RTZ", RTP as "RTP", RTN as "RTN",
    }

    /// How a load uses a cache.
    #[non_exhaustive]
    pub enum LoadCacheControl: attribute("spirv.load_cache_control") {
        Uncached as "Uncached", Cached as "Cached", Streaming as "Streaming", InvalidateAfterR as "InvalidateAfterR",
        ConstCached as "ConstCached",
    }

    /// How a store uses a cache.
    #[non_exhaustive]
    pub enum StoreCacheControl: attribute("spirv.store_cache_control") {
        Uncached as "Uncached", WriteThrough as "WriteThrough", WriteBack as "WriteBack", Streaming as "Streaming",
    }

    /// The channels of a texel and their encoding.
    #[non_exhaustive]
    pub enum ImageFormat: attribute("spirv.image_format") {
        Unknown as "Unknown", Rgba32f as "Rgba32f", Rgba16f as "Rgba16f", R32f as "R32f", Rgba8 as "Rgba8",
        Rgba8Snorm as "Rgba8Snorm", Rg32f as "Rg32f", Rg16f as "Rg16f", R11fG11fB10f as "R11fG11fB10f", R16f as "R16f",
        Rgba16 as "Rgba16", Rgb10A2 as "Rgb10A2", Rg16 as "Rg16", Rg8 as "Rg8", R16 as "R16", R8 as "R8",
        Rgba16Snorm as "Rgba16Snorm", Rg16Snorm as "Rg16Snorm", Rg8Snorm as "Rg8Snorm", R16Snorm as "R16Snorm",
        R8Snorm as "R8Snorm", Rgba32i as "Rgba32i", Rgba16i as "Rgba16i", Rgba8i as "Rgba8i", R32i as "R32i",
        Rg32i as "Rg32i", Rg16i as "Rg16i", Rg8i as "Rg8i", R16i as "R16i", R8i as "R8i", Rgba32ui as "Rgba32ui",
        Rgba16ui as "Rgba16ui", Rgba8ui as "Rgba8ui", R32ui as "R32ui", Rgb10a2ui as "Rgb10a2ui", Rg32ui as "Rg32ui",
        Rg16ui as "Rg16ui", Rg8ui as "Rg8ui", R16ui as "R16ui", R8ui as "R8ui", R64ui as "R64ui", R64i as "R64i",
    }

    /// Which further operands an image operation has.
    pub flags("|") ImageOperands: attribute("spirv.image_operands") {
        NONE as "None" = 0, BIAS as "Bias" = 1 << 0, LOD as "Lod" = 1 << 1, GRAD as "Grad" = 1 << 2,
        CONST_OFFSET as "ConstOffset" = 1 << 3, OFFSET as "Offset" = 1 << 4, CONST_OFFSETS as "ConstOffsets" = 1 << 5,
        SAMPLE as "Sample" = 1 << 6, MIN_LOD as "MinLod" = 1 << 7,
        MAKE_TEXEL_AVAILABLE as "MakeTexelAvailable" = 1 << 8, MAKE_TEXEL_VISIBLE as "MakeTexelVisible" = 1 << 9,
        NON_PRIVATE_TEXEL as "NonPrivateTexel" = 1 << 10, VOLATILE_TEXEL as "VolatileTexel" = 1 << 11,
        SIGN_EXTEND as "SignExtend" = 1 << 12, OFFSETS as "Offsets" = 1 << 16, ZERO_EXTEND as "ZeroExtend" = 1 << 13,
        NONTEMPORAL as "Nontemporal" = 1 << 14,
    }

    /// The order of a cooperative matrix in memory.
    #[non_exhaustive]
    pub enum CooperativeMatrixLayout: attribute("spirv.coop_matrix_layout_khr") {
        RowMajor as "RowMajor", ColumnMajor as "ColumnMajor",
    }

    /// Which integer matrices of a product are signed, and whether it saturates.
    pub flags("|") CooperativeMatrixOperands: attribute("spirv.cooperative_matrix_operands_khr") {
        NONE as "None" = 0, A_SIGNED as "ASigned" = 1 << 0, B_SIGNED as "BSigned" = 1 << 1,
        C_SIGNED as "CSigned" = 1 << 2, RESULT_SIGNED as "ResultSigned" = 1 << 3, ACC_SAT as "AccSat" = 1 << 4,
    }

    /// The place of a cooperative matrix in `A * B + C`.
    #[non_exhaustive]
    pub enum CooperativeMatrixUse: attribute("spirv.coop_matrix_use_khr") {
        MatrixA as "MatrixA", MatrixB as "MatrixB", MatrixAcc as "MatrixAcc",
    }

    /// The order of a matrix in memory, packed forms included.
    #[non_exhaustive]
    pub enum MatrixLayout: attribute("spirv.matrixLayout") {
        ColumnMajor as "ColumnMajor", RowMajor as "RowMajor", PackedA as "PackedA", PackedB as "PackedB",
    }

    /// Properties of one load or store.
    pub flags("|") MemoryAccess: attribute("spirv.memory_access") {
        NONE as "None" = 0, VOLATILE as "Volatile" = 1 << 0, ALIGNED as "Aligned" = 1 << 1,
        NONTEMPORAL as "Nontemporal" = 1 << 2, MAKE_POINTER_AVAILABLE as "MakePointerAvailable" = 1 << 3,
        MAKE_POINTER_VISIBLE as "MakePointerVisible" = 1 << 4, NON_PRIVATE_POINTER as "NonPrivatePointer" = 1 << 5,
        ALIAS_SCOPE_INTEL_MASK as "AliasScopeINTELMask" = 1 << 16, NO_ALIAS_INTEL_MASK as "NoAliasINTELMask" = 1 << 17,
    }

    /// The ordering of an atomic access or barrier, and the memory that it covers.
    pub flags("|") MemorySemantics: attribute("spirv.memory_semantics") {
        NONE as "None" = 0, ACQUIRE as "Acquire" = 1 << 1, RELEASE as "Release" = 1 << 2,
        ACQUIRE_RELEASE as "AcquireRelease" = 1 << 3, SEQUENTIALLY_CONSISTENT as "SequentiallyConsistent" = 1 << 4,
        UNIFORM_MEMORY as "UniformMemory" = 1 << 6, SUBGROUP_MEMORY as "SubgroupMemory" = 1 << 7,
        WORKGROUP_MEMORY as "WorkgroupMemory" = 1 << 8, CROSS_WORKGROUP_MEMORY as "CrossWorkgroupMemory" = 1 << 9,
        ATOMIC_COUNTER_MEMORY as "AtomicCounterMemory" = 1 << 10, IMAGE_MEMORY as "ImageMemory" = 1 << 11,
        OUTPUT_MEMORY as "OutputMemory" = 1 << 12, MAKE_AVAILABLE as "MakeAvailable" = 1 << 13,
        MAKE_VISIBLE as "MakeVisible" = 1 << 14, VOLATILE as "Volatile" = 1 << 15,
    }

    /// How an integer holds a vector.
    #[non_exhaustive]
    pub enum PackedVectorFormat: attribute("spirv.packed_vector_format") {
        PackedVectorFormat4x8Bit as "PackedVectorFormat4x8Bit",
    }

    /// Whether an image is read through a sampler.
    #[non_exhaustive]
    pub enum ImageSamplerUseInfo: attribute("spirv.image_sampler_use_info") {
        SamplerUnknown as "SamplerUnknown", NeedSampler as "NeedSampler", NoSampler as "NoSampler",
    }

    /// Whether a texel has several samples.
    #[non_exhaustive]
    pub enum ImageSamplingInfo: attribute("spirv.image_sampling_info") {
        SingleSampled as "SingleSampled", MultiSampled as "MultiSampled",
    }

    /// The kind of memory that a pointer points into.
    #[non_exhaustive]
    pub enum StorageClass: attribute("spirv.storage_class") {
        UniformConstant as "UniformConstant", Input as "Input", Uniform as "Uniform", Output as "Output",
        Workgroup as "Workgroup", CrossWorkgroup as "CrossWorkgroup", Private as "Private", Function as "Function",
        Generic as "Generic", PushConstant as "PushConstant", AtomicCounter as "AtomicCounter", Image as "Image",
        StorageBuffer as "StorageBuffer", CallableDataKHR as "CallableDataKHR" = 5328,
        IncomingCallableDataKHR as "IncomingCallableDataKHR", RayPayloadKHR as "RayPayloadKHR" = 5338,
        HitAttributeKHR as "HitAttributeKHR", IncomingRayPayloadKHR as "IncomingRayPayloadKHR" = 5342,
        ShaderRecordBufferKHR as "ShaderRecordBufferKHR", PhysicalStorageBuffer as "PhysicalStorageBuffer" = 5349,
        TaskPayloadWorkgroupEXT as "TaskPayloadWorkgroupEXT" = 5402, CodeSectionINTEL as "CodeSectionINTEL" = 5605,
        DeviceOnlyINTEL as "DeviceOnlyINTEL" = 5936, HostOnlyINTEL as "HostOnlyINTEL",
    }
}
