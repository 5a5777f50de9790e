//! melior's name for each pass that both have.

macro_rules! constructors {
    ($($(#[$meta:meta])* mod $module:ident { $($(#[$condition:meta])? $function:ident = $pass:literal,)* })*) => {$(
        $(#[$meta])*
        pub mod $module {
            use crate::pass::Pass;

            pastey::paste! {$(
                #[doc = concat!("The `", $pass, "` pass.")]
                $(#[$condition])?
                pub fn [<create_ $function>]() -> Pass {
                    Pass::named($pass).expect("Marlstone has the pass")
                }

                #[doc = concat!("Checks that pipelines can name `", $pass, "`, which they always can.")]
                $(#[$condition])?
                pub fn [<register_ $function>]() {
                    [<create_ $function>]();
                }
            )*}
        }
    )*};
}

constructors! {
    /// Passes of the affine dialect.
    #[cfg(feature = "all-dialects")]
    mod affine {
        affine_data_copy_generation = "affine-data-copy-generate",
        affine_expand_index_ops = "affine-expand-index-ops",
        affine_expand_index_ops_as_affine = "affine-expand-index-ops-as-affine",
        affine_fold_mem_ref_alias_ops = "affine-fold-memref-alias-ops",
        affine_loop_fusion = "affine-loop-fusion",
        affine_loop_invariant_code_motion = "affine-loop-invariant-code-motion",
        affine_loop_normalize = "affine-loop-normalize",
        affine_loop_tiling = "affine-loop-tile",
        affine_loop_unroll = "affine-loop-unroll",
        affine_loop_unroll_and_jam = "affine-loop-unroll-jam",
        affine_parallelize = "affine-parallelize",
        affine_pipeline_data_transfer = "affine-pipeline-data-transfer",
        affine_scalar_replacement = "affine-scalrep",
        affine_vectorize = "affine-super-vectorize",
        loop_coalescing = "affine-loop-coalescing",
        raise_memref_dialect = "affine-raise-from-memref",
        simplify_affine_min_max_pass = "affine-simplify-min-max",
        simplify_affine_structures = "affine-simplify-structures",
    }

    /// Passes of the arith dialect.
    #[cfg(feature = "all-dialects")]
    mod arith {
        arith_emulate_unsupported_floats = "arith-emulate-unsupported-floats",
        arith_expand_ops_pass = "arith-expand",
        arith_int_range_opts = "int-range-optimizations",
        arith_unsigned_when_equivalent_pass = "arith-unsigned-when-equivalent",
    }

    /// Passes from tensors to buffers.
    #[cfg(feature = "all-dialects")]
    mod bufferization {
        buffer_deallocation_simplification_pass = "buffer-deallocation-simplification",
        buffer_hoisting_pass = "buffer-hoisting",
        buffer_loop_hoisting_pass = "buffer-loop-hoisting",
        buffer_results_to_out_params_pass = "buffer-results-to-out-params",
        drop_equivalent_buffer_results_pass = "drop-equivalent-buffer-results",
        empty_tensor_elimination_pass = "eliminate-empty-tensors",
        empty_tensor_to_alloc_tensor_pass = "empty-tensor-to-alloc-tensor",
        lower_deallocations_pass = "bufferization-lower-deallocations",
        one_shot_bufferize_pass = "one-shot-bufferize",
        optimize_allocation_liveness_pass = "optimize-allocation-liveness",
        ownership_based_buffer_deallocation_pass = "ownership-based-buffer-deallocation",
        promote_buffers_to_stack_pass = "promote-buffers-to-stack",
    }

    /// Passes from one dialect to another.
    #[cfg(feature = "all-dialects")]
    mod conversion {
        arith_to_llvm = "convert-arith-to-llvm",
        bufferization_to_mem_ref = "convert-bufferization-to-memref",
        complex_to_libm = "convert-complex-to-libm",
        complex_to_llvm = "convert-complex-to-llvm",
        complex_to_standard = "convert-complex-to-standard",
        control_flow_to_llvm = "convert-cf-to-llvm",
        finalize_mem_ref_to_llvm = "finalize-memref-to-llvm",
        func_to_llvm = "convert-func-to-llvm",
        index_to_llvm = "convert-index-to-llvm",
        linalg_to_standard = "convert-linalg-to-std",
        lower_affine = "lower-affine",
        math_to_libm = "convert-math-to-libm",
        math_to_llvm = "convert-math-to-llvm",
        reconcile_unrealized_casts = "reconcile-unrealized-casts",
        scf_to_control_flow = "convert-scf-to-cf",
        shape_to_standard = "convert-shape-to-std",
        tensor_to_linalg = "convert-tensor-to-linalg",
        to_llvm = "convert-to-llvm",
        tosa_to_arith = "tosa-to-arith",
        tosa_to_linalg = "tosa-to-linalg",
        tosa_to_linalg_named = "tosa-to-linalg-named",
        tosa_to_scf = "tosa-to-scf",
        tosa_to_tensor = "tosa-to-tensor",
        ub_to_llvm = "convert-ub-to-llvm",
        vector_to_llvm = "convert-vector-to-llvm",
        vector_to_scf = "convert-vector-to-scf",
    }

    /// Passes of the func dialect.
    #[cfg(feature = "all-dialects")]
    mod func {
        duplicate_function_elimination_pass = "duplicate-function-elimination",
    }

    /// Passes of the gpu dialect.
    #[cfg(feature = "all-dialects")]
    mod gpu {
        gpu_kernel_outlining_pass = "gpu-kernel-outlining",
        gpu_launch_sink_index_computations_pass = "gpu-launch-sink-index-computations",
    }

    /// Passes of the linalg dialect.
    #[cfg(feature = "all-dialects")]
    mod linalg {
        convert_elementwise_to_linalg_pass = "convert-elementwise-to-linalg",
        convert_linalg_to_affine_loops_pass = "convert-linalg-to-affine-loops",
        convert_linalg_to_loops_pass = "convert-linalg-to-loops",
        convert_linalg_to_parallel_loops_pass = "convert-linalg-to-parallel-loops",
        linalg_block_pack_matmul = "linalg-block-pack-matmul",
        linalg_detensorize_pass = "linalg-detensorize",
        linalg_elementwise_op_fusion_pass = "linalg-fuse-elementwise-ops",
        linalg_fold_into_elementwise_pass = "linalg-fold-into-elementwise",
        linalg_fold_unit_extent_dims_pass = "linalg-fold-unit-extent-dims",
        linalg_generalize_named_ops_pass = "linalg-generalize-named-ops",
        linalg_inline_scalar_operands_pass = "linalg-inline-scalar-operands",
        linalg_morph_ops_pass = "linalg-morph-ops",
        linalg_specialize_generic_ops_pass = "linalg-specialize-generic-ops",
        simplify_depthwise_conv_pass = "simplify-depthwise-conv",
    }

    /// Passes of the llvm dialect.
    #[cfg(feature = "all-dialects")]
    mod llvm {
        llvm_add_comdats = "llvm-add-comdats",
        llvm_request_c_wrappers_pass = "llvm-request-c-wrappers",
        llvm_use_default_visibility_pass = "llvm-use-default-visibility",
    }

    /// Passes of the math dialect.
    #[cfg(feature = "all-dialects")]
    mod math {
        math_expand_ops_pass = "math-expand-ops",
        math_extend_to_supported_types = "math-extend-to-supported-types",
        math_sincos_fusion_pass = "math-sincos-fusion",
        math_uplift_to_fma = "math-uplift-to-fma",
    }

    /// Passes of the memref dialect.
    #[cfg(feature = "all-dialects")]
    mod memref {
        expand_ops_pass = "memref-expand",
        expand_realloc_pass = "expand-realloc",
        expand_strided_metadata_pass = "expand-strided-metadata",
        flatten_memrefs_pass = "flatten-memref",
        fold_mem_ref_alias_ops_pass = "fold-memref-alias-ops",
        normalize_mem_refs_pass = "normalize-memrefs",
        reify_result_shapes_pass = "reify-result-shapes",
        resolve_ranked_shape_type_result_dims_pass = "resolve-ranked-shaped-type-result-dims",
        resolve_shaped_type_result_dims_pass = "resolve-shaped-type-result-dims",
    }

    /// Passes of the scf dialect.
    #[cfg(feature = "all-dialects")]
    mod scf {
        scf_for_loop_canonicalization = "scf-for-loop-canonicalization",
        scf_for_loop_peeling = "scf-for-loop-peeling",
        scf_for_loop_range_folding = "scf-for-loop-range-folding",
        scf_for_loop_specialization = "scf-for-loop-specialization",
        scf_for_to_while_loop = "scf-for-to-while",
        scf_forall_to_for_loop = "scf-forall-to-for",
        scf_forall_to_parallel_loop = "scf-forall-to-parallel",
        scf_parallel_for_to_nested_fors = "scf-parallel-for-to-nested-fors",
        scf_parallel_loop_fusion = "scf-parallel-loop-fusion",
        scf_parallel_loop_specialization = "scf-parallel-loop-specialization",
        scf_parallel_loop_tiling = "scf-parallel-loop-tiling",
    }

    /// Passes of the tensor dialect.
    #[cfg(feature = "all-dialects")]
    mod tensor {
        fold_tensor_subset_ops_pass = "fold-tensor-subset-ops",
    }

    /// Passes of the tosa dialect.
    #[cfg(feature = "all-dialects")]
    mod tosa {
        tosa_infer_shapes_pass = "tosa-infer-shapes",
    }

    /// General passes.
    mod transform {
        canonicalizer = "canonicalize",
        #[cfg(feature = "all-dialects")]
        composite_fixed_point_pass = "composite-fixed-point-pass",
        #[cfg(feature = "all-dialects")]
        control_flow_sink = "control-flow-sink",
        cse = "cse",
        inliner = "inline",
        loop_invariant_code_motion = "loop-invariant-code-motion",
        #[cfg(feature = "all-dialects")]
        loop_invariant_subset_hoisting = "loop-invariant-subset-hoisting",
        mem_2_reg = "mem2reg",
        #[cfg(feature = "all-dialects")]
        print_ir_pass = "print-ir",
        #[cfg(feature = "all-dialects")]
        print_op_stats = "print-op-stats",
        #[cfg(feature = "all-dialects")]
        remove_dead_values = "remove-dead-values",
        sccp = "sccp",
        sroa = "sroa",
        #[cfg(feature = "all-dialects")]
        strip_debug_info = "strip-debuginfo",
        symbol_dce = "symbol-dce",
        #[cfg(feature = "all-dialects")]
        symbol_privatize = "symbol-privatize",
        #[cfg(feature = "all-dialects")]
        view_op_graph = "view-op-graph",
    }

    /// Passes of the transform dialect.
    #[cfg(feature = "all-dialects")]
    mod transform_dialect {
        interpreter_pass = "transform-interpreter",
    }

    /// Passes of the vector dialect.
    #[cfg(feature = "all-dialects")]
    mod vector {
        lower_vector_mask_pass = "lower-vector-mask",
        lower_vector_multi_reduction = "lower-vector-multi-reduction",
    }
}
