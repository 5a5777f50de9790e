//! melior's name for each pass that both have.

macro_rules! constructors {
    ($($(#[$meta:meta])* mod $module:ident { $($function:ident = $pass:literal,)* })*) => {$(
        $(#[$meta])*
        pub mod $module {
            use crate::pass::Pass;

            pastey::paste! {$(
                #[doc = concat!("The `", $pass, "` pass.")]
                pub fn [<create_ $function>]() -> Pass {
                    Pass::named($pass).expect("Marlstone has the pass")
                }

                #[doc = concat!("Checks that pipelines can name `", $pass, "`, which they always can.")]
                pub fn [<register_ $function>]() {
                    [<create_ $function>]();
                }
            )*}
        }
    )*};
}

constructors! {
    /// General passes.
    mod transform {
        canonicalizer = "canonicalize",
        cse = "cse",
        inliner = "inline",
        loop_invariant_code_motion = "loop-invariant-code-motion",
        mem_2_reg = "mem2reg",
        sccp = "sccp",
        symbol_dce = "symbol-dce",
    }

    /// Passes from one dialect to another.
    #[cfg(feature = "all-dialects")]
    mod conversion {
        arith_to_llvm = "convert-arith-to-llvm",
        bufferization_to_mem_ref = "convert-bufferization-to-memref",
        complex_to_standard = "convert-complex-to-standard",
        control_flow_to_llvm = "convert-cf-to-llvm",
        finalize_mem_ref_to_llvm = "finalize-memref-to-llvm",
        func_to_llvm = "convert-func-to-llvm",
        index_to_llvm = "convert-index-to-llvm",
        lower_affine = "lower-affine",
        math_to_llvm = "convert-math-to-llvm",
        reconcile_unrealized_casts = "reconcile-unrealized-casts",
        scf_to_control_flow = "convert-scf-to-cf",
        to_llvm = "convert-to-llvm",
        tosa_to_arith = "tosa-to-arith",
        tosa_to_linalg = "tosa-to-linalg",
        tosa_to_linalg_named = "tosa-to-linalg-named",
        tosa_to_scf = "tosa-to-scf",
        tosa_to_tensor = "tosa-to-tensor",
        ub_to_llvm = "convert-ub-to-llvm",
        vector_to_scf = "convert-vector-to-scf",
    }

    /// Passes from tensors to buffers.
    #[cfg(feature = "all-dialects")]
    mod bufferization {
        one_shot_bufferize_pass = "one-shot-bufferize",
    }

    /// Passes of the gpu dialect.
    #[cfg(feature = "all-dialects")]
    mod gpu {
        gpu_kernel_outlining_pass = "gpu-kernel-outlining",
    }

    /// Passes of the linalg dialect.
    #[cfg(feature = "all-dialects")]
    mod linalg {
        convert_elementwise_to_linalg_pass = "convert-elementwise-to-linalg",
        convert_linalg_to_loops_pass = "convert-linalg-to-loops",
        convert_linalg_to_parallel_loops_pass = "convert-linalg-to-parallel-loops",
        linalg_elementwise_op_fusion_pass = "linalg-fuse-elementwise-ops",
        linalg_generalize_named_ops_pass = "linalg-generalize-named-ops",
    }

    /// Passes of the memref dialect.
    #[cfg(feature = "all-dialects")]
    mod memref {
        expand_strided_metadata_pass = "expand-strided-metadata",
    }

    /// Passes of the scf dialect.
    #[cfg(feature = "all-dialects")]
    mod scf {
        scf_forall_to_parallel_loop = "scf-forall-to-parallel",
    }
}
