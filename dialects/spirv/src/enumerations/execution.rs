//! Enumerations that describe how code is linked and run.

marlstone_ir::enumeration! {
    /// A setting of an entry point.
    #[non_exhaustive]
    pub enum ExecutionMode: attribute("spirv.execution_mode") {
        Invocations as "Invocations", SpacingEqual as "SpacingEqual", SpacingFractionalEven as "SpacingFractionalEven",
        SpacingFractionalOdd as "SpacingFractionalOdd", VertexOrderCw as "VertexOrderCw",
        VertexOrderCcw as "VertexOrderCcw", PixelCenterInteger as "PixelCenterInteger",
        OriginUpperLeft as "OriginUpperLeft", OriginLowerLeft as "OriginLowerLeft",
        EarlyFragmentTests as "EarlyFragmentTests", PointMode as "PointMode", Xfb as "Xfb",
        DepthReplacing as "DepthReplacing", DepthGreater as "DepthGreater" = 14, DepthLess as "DepthLess",
        DepthUnchanged as "DepthUnchanged", LocalSize as "LocalSize", LocalSizeHint as "LocalSizeHint",
        InputPoints as "InputPoints", InputLines as "InputLines", InputLinesAdjacency as "InputLinesAdjacency",
        Triangles as "Triangles", InputTrianglesAdjacency as "InputTrianglesAdjacency", Quads as "Quads",
        Isolines as "Isolines", OutputVertices as "OutputVertices", OutputPoints as "OutputPoints",
        OutputLineStrip as "OutputLineStrip", OutputTriangleStrip as "OutputTriangleStrip",
        VecTypeHint as "VecTypeHint", ContractionOff as "ContractionOff", Initializer as "Initializer" = 33,
        Finalizer as "Finalizer", SubgroupSize as "SubgroupSize", SubgroupsPerWorkgroup as "SubgroupsPerWorkgroup",
        SubgroupsPerWorkgroupId as "SubgroupsPerWorkgroupId", LocalSizeId as "LocalSizeId",
        LocalSizeHintId as "LocalSizeHintId", SubgroupUniformControlFlowKHR as "SubgroupUniformControlFlowKHR" = 4421,
        PostDepthCoverage as "PostDepthCoverage" = 4446, DenormPreserve as "DenormPreserve" = 4459,
        DenormFlushToZero as "DenormFlushToZero", SignedZeroInfNanPreserve as "SignedZeroInfNanPreserve",
        RoundingModeRTE as "RoundingModeRTE", RoundingModeRTZ as "RoundingModeRTZ",
        EarlyAndLateFragmentTestsAMD as "EarlyAndLateFragmentTestsAMD" = 5017,
        StencilRefReplacingEXT as "StencilRefReplacingEXT" = 5027,
        StencilRefUnchangedFrontAMD as "StencilRefUnchangedFrontAMD" = 5079,
        StencilRefGreaterFrontAMD as "StencilRefGreaterFrontAMD", StencilRefLessFrontAMD as "StencilRefLessFrontAMD",
        StencilRefUnchangedBackAMD as "StencilRefUnchangedBackAMD",
        StencilRefGreaterBackAMD as "StencilRefGreaterBackAMD", StencilRefLessBackAMD as "StencilRefLessBackAMD",
        OutputLinesEXT as "OutputLinesEXT" = 5269, OutputPrimitivesEXT as "OutputPrimitivesEXT",
        DerivativeGroupQuadsNV as "DerivativeGroupQuadsNV" = 5289, DerivativeGroupLinearNV as "DerivativeGroupLinearNV",
        OutputTrianglesEXT as "OutputTrianglesEXT" = 5298,
        PixelInterlockOrderedEXT as "PixelInterlockOrderedEXT" = 5366,
        PixelInterlockUnorderedEXT as "PixelInterlockUnorderedEXT",
        SampleInterlockOrderedEXT as "SampleInterlockOrderedEXT",
        SampleInterlockUnorderedEXT as "SampleInterlockUnorderedEXT",
        ShadingRateInterlockOrderedEXT as "ShadingRateInterlockOrderedEXT",
        ShadingRateInterlockUnorderedEXT as "ShadingRateInterlockUnorderedEXT",
        SharedLocalMemorySizeINTEL as "SharedLocalMemorySizeINTEL" = 5618,
        RoundingModeRTPINTEL as "RoundingModeRTPINTEL" = 5620, RoundingModeRTNINTEL as "RoundingModeRTNINTEL",
        FloatingPointModeALTINTEL as "FloatingPointModeALTINTEL",
        FloatingPointModeIEEEINTEL as "FloatingPointModeIEEEINTEL",
        MaxWorkgroupSizeINTEL as "MaxWorkgroupSizeINTEL" = 5893, MaxWorkDimINTEL as "MaxWorkDimINTEL",
        NoGlobalOffsetINTEL as "NoGlobalOffsetINTEL", NumSIMDWorkitemsINTEL as "NumSIMDWorkitemsINTEL",
        SchedulerTargetFmaxMhzINTEL as "SchedulerTargetFmaxMhzINTEL" = 5903,
        StreamingInterfaceINTEL as "StreamingInterfaceINTEL" = 6154,
        NamedBarrierCountINTEL as "NamedBarrierCountINTEL" = 6417,
    }

    /// A shader stage, or a kernel.
    #[non_exhaustive]
    pub enum ExecutionModel: attribute("spirv.execution_model") {
        Vertex as "Vertex", TessellationControl as "TessellationControl",
        TessellationEvaluation as "TessellationEvaluation", Geometry as "Geometry", Fragment as "Fragment",
        GLCompute as "GLCompute", Kernel as "Kernel", RayGenerationKHR as "RayGenerationKHR" = 5313,
        IntersectionKHR as "IntersectionKHR", AnyHitKHR as "AnyHitKHR", ClosestHitKHR as "ClosestHitKHR",
        MissKHR as "MissKHR", CallableKHR as "CallableKHR", TaskEXT as "TaskEXT" = 5364, MeshEXT as "MeshEXT",
    }

    /// Hints about inlining a function, and about its effects.
    pub flags("|") FunctionControl: attribute("spirv.function_control") {
        NONE as "None" = 0, INLINE as "Inline" = 1 << 0, DONT_INLINE as "DontInline" = 1 << 1, PURE as "Pure" = 1 << 2,
        CONST as "Const" = 1 << 3, OPT_NONE_INTEL as "OptNoneINTEL" = 1 << 16,
    }

    /// Whether a group computes one total, a scan or a total for each cluster.
    #[non_exhaustive]
    pub enum GroupOperation: attribute("spirv.group_operation") {
        Reduce as "Reduce", InclusiveScan as "InclusiveScan", ExclusiveScan as "ExclusiveScan",
        ClusteredReduce as "ClusteredReduce", PartitionedReduceNV as "PartitionedReduceNV" = 6,
        PartitionedInclusiveScanNV as "PartitionedInclusiveScanNV",
        PartitionedExclusiveScanNV as "PartitionedExclusiveScanNV",
    }

    /// Whether a symbol is given to other modules or taken from them.
    #[non_exhaustive]
    pub enum LinkageType: attribute("spirv.linkage_type") {
        Export as "Export", Import as "Import", LinkOnceODR as "LinkOnceODR",
    }

    /// Hints about unrolling and pipelining a loop.
    pub flags("|") LoopControl: attribute("spirv.loop_control") {
        NONE as "None" = 0, UNROLL as "Unroll" = 1 << 0, DONT_UNROLL as "DontUnroll" = 1 << 1,
        DEPENDENCY_INFINITE as "DependencyInfinite" = 1 << 2, DEPENDENCY_LENGTH as "DependencyLength" = 1 << 3,
        MIN_ITERATIONS as "MinIterations" = 1 << 4, MAX_ITERATIONS as "MaxIterations" = 1 << 5,
        ITERATION_MULTIPLE as "IterationMultiple" = 1 << 6, PEEL_COUNT as "PeelCount" = 1 << 7,
        PARTIAL_COUNT as "PartialCount" = 1 << 8, INITIATION_INTERVAL_INTEL as "InitiationIntervalINTEL" = 1 << 16,
        LOOP_COALESCE_INTEL as "LoopCoalesceINTEL" = 1 << 20, MAX_CONCURRENCY_INTEL as "MaxConcurrencyINTEL" = 1 << 17,
        MAX_INTERLEAVING_INTEL as "MaxInterleavingINTEL" = 1 << 21,
        DEPENDENCY_ARRAY_INTEL as "DependencyArrayINTEL" = 1 << 18,
        SPECULATED_ITERATIONS_INTEL as "SpeculatedIterationsINTEL" = 1 << 22,
        PIPELINE_ENABLE_INTEL as "PipelineEnableINTEL" = 1 << 19, NO_FUSION_INTEL as "NoFusionINTEL" = 1 << 23,
    }

    /// A set of invocations.
    #[non_exhaustive]
    pub enum Scope: attribute("spirv.scope") {
        CrossDevice as "CrossDevice", Device as "Device", Workgroup as "Workgroup", Subgroup as "Subgroup",
        Invocation as "Invocation", QueueFamily as "QueueFamily", ShaderCallKHR as "ShaderCallKHR",
    }

    /// Hints about turning branches into selects.
    pub flags("|") SelectionControl: attribute("spirv.selection_control") {
        NONE as "None" = 0, FLATTEN as "Flatten" = 1 << 0, DONT_FLATTEN as "DontFlatten" = 1 << 1,
    }
}
