//! The sets of patterns that a script can ask for.

use super::*;

operations! {
    group transform_patterns;

    family {
        implements { Role::Patterns }
        syntax: format("attr-dict"),
    } for {
        /// Contracts bf16 on Neon's matrix unit.
        op ArmNeonVectorContractToBfmmlaPatterns = "transform.apply_patterns.arm_neon.vector_contract_to_bfmmla";
        /// Contracts i8 on Neon's matrix unit.
        op ArmNeonVectorContractToI8mmPatterns = "transform.apply_patterns.arm_neon.vector_contract_to_i8mm";
        /// Contracts bf16 on SVE's matrix unit.
        op ArmSveVectorContractToBfmmlaPatterns = "transform.apply_patterns.arm_sve.vector_contract_to_bfmmla";
        /// Contracts i8 on SVE's matrix unit.
        op ArmSveVectorContractToI8mmPatterns = "transform.apply_patterns.arm_sve.vector_contract_to_i8mm";
        /// The patterns of `canonicalize`.
        op CanonicalizationPatterns = "transform.apply_patterns.canonicalization";
        /// Erases barriers that order nothing.
        op GpuEliminateBarriersPatterns = "transform.apply_patterns.gpu.eliminate_barriers";
        /// Expands all-reductions, global ids and wide shuffles.
        op GpuGpuRewritePatternsPatterns = "transform.apply_patterns.gpu.gpu_rewrite_patterns";
        /// Expands packs and unpacks of a single tile.
        op LinalgDecomposePackUnpackPatterns = "transform.apply_patterns.linalg.decompose_pack_unpack";
        /// Turns a pad into a fill and an insertion.
        op LinalgDecomposePadPatterns = "transform.apply_patterns.linalg.decompose_pad";
        /// Drops inputs that repeat an output.
        op LinalgEraseUnnecessaryInputsPatterns = "transform.apply_patterns.linalg.erase_unnecessary_inputs";
        /// Starts a contraction from what is added to it.
        op LinalgFoldAddIntoDestPatterns = "transform.apply_patterns.linalg.fold_add_into_dest";
        /// Drops dimensions of size 1 by reshaping.
        op LinalgFoldUnitExtentDimsViaReshapesPatterns =
            "transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes";
        /// Drops dimensions of size 1 by slicing.
        op LinalgFoldUnitExtentDimsViaSlicesPatterns =
            "transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices";
        /// Folds pads into vector transfers.
        op LinalgPadVectorizationPatterns = "transform.apply_patterns.linalg.pad_vectorization";
        /// Tidies what tiling leaves.
        op LinalgTilingCanonicalizationPatterns = "transform.apply_patterns.linalg.tiling_canonicalization";
        /// Expands reshapes of static rank.
        op MemrefExpandOpsPatterns = "transform.apply_patterns.memref.expand_ops";
        /// Makes the arithmetic of views explicit.
        op MemrefExpandStridedMetadataPatterns = "transform.apply_patterns.memref.expand_strided_metadata";
        /// Moves the indices of accesses into subviews.
        op MemrefExtractAddressComputationsPatterns = "transform.apply_patterns.memref.extract_address_computations";
        /// Folds views into accesses.
        op MemrefFoldMemrefAliasOpsPatterns = "transform.apply_patterns.memref.fold_memref_alias_ops";
        /// Computes the sizes of results from operands.
        op MemrefResolveRankedShapedTypeResultDimsPatterns =
            "transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims";
        /// Simplifies with the bounds of loops.
        op ScfForLoopCanonicalizationPatterns = "transform.apply_patterns.scf.for_loop_canonicalization";
        /// Moves slices before reshapes.
        op TensorBubbleUpExtractSlicePatterns = "transform.apply_patterns.tensor.bubble_up_extract_slice";
        /// Turns a concatenation into insertions.
        op TensorDecomposeConcatPatterns = "transform.apply_patterns.tensor.decompose_concat";
        /// Drops dimensions of size 1 that a slice adds and another removes.
        op TensorDropRedundantInsertSliceRankExpansionPatterns =
            "transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion";
        /// Folds pads, slices and transpositions into packs and unpacks.
        op TensorFoldIntoPackAndUnpackPatterns = "transform.apply_patterns.tensor.fold_into_pack_and_unpack";
        /// Folds slices into transfers and other slices.
        op TensorFoldTensorSubsetOpsPatterns = "transform.apply_patterns.tensor.fold_tensor_subset_ops";
        /// Folds slices into transfers.
        op TensorFoldTensorSubsetOpsIntoVectorTransfersPatterns =
            "transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers";
        /// Merges slices of slices.
        op TensorMergeConsecutiveInsertExtractSlicePatterns =
            "transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice";
        /// Folds reshapes into slices that change the rank.
        op TensorReassociativeReshapeFoldingPatterns = "transform.apply_patterns.tensor.reassociative_reshape_folding";
        /// Drops leading dimensions of size 1.
        op VectorCastAwayVectorLeadingOneDimPatterns =
            "transform.apply_patterns.vector.cast_away_vector_leading_one_dim";
        /// Drops trailing dimensions of size 1 from transfers.
        op VectorDropInnerMostUnitDimsFromXferOpsPatterns =
            "transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops";
        /// Drops dimensions of size 1 around arithmetic.
        op VectorDropUnitDimsWithShapeCastPatterns = "transform.apply_patterns.vector.drop_unit_dims_with_shape_cast";
        /// Finds outer products in elementwise arithmetic.
        op VectorElementwiseToVectorPatterns = "transform.apply_patterns.vector.elementwise_to_vector";
        /// Folds widening into contractions.
        op VectorFoldArithExtensionPatterns = "transform.apply_patterns.vector.fold_arith_extension";
        /// Turns interleavings into shuffles.
        op VectorInterleaveToShufflePatterns = "transform.apply_patterns.vector.interleave_to_shuffle";
        /// Unrolls bit casts to one dimension.
        op VectorLowerBitcastPatterns = "transform.apply_patterns.vector.lower_bitcast";
        /// Expands broadcasts.
        op VectorLowerBroadcastPatterns = "transform.apply_patterns.vector.lower_broadcast";
        /// Expands masks of several dimensions.
        op VectorLowerCreateMaskPatterns = "transform.apply_patterns.vector.lower_create_mask";
        /// Expands gathers.
        op VectorLowerGatherPatterns = "transform.apply_patterns.vector.lower_gather";
        /// Unrolls interleavings to one dimension.
        op VectorLowerInterleavePatterns = "transform.apply_patterns.vector.lower_interleave";
        /// Moves the mask of a `vector.mask` into its transfer.
        op VectorLowerMaskedTransfersPatterns = "transform.apply_patterns.vector.lower_masked_transfers";
        /// Expands the operations that make masks.
        op VectorLowerMasksPatterns = "transform.apply_patterns.vector.lower_masks";
        /// Expands outer products.
        op VectorLowerOuterproductPatterns = "transform.apply_patterns.vector.lower_outerproduct";
        /// Expands scans.
        op VectorLowerScanPatterns = "transform.apply_patterns.vector.lower_scan";
        /// Expands changes of shape.
        op VectorLowerShapeCastPatterns = "transform.apply_patterns.vector.lower_shape_cast";
        /// Computes masks by comparisons.
        op VectorMaterializeMasksPatterns = "transform.apply_patterns.vector.materialize_masks";
        /// Drops dimensions of size 1 from transfers, through subviews.
        op VectorRankReducingSubviewPatternsPatterns = "transform.apply_patterns.vector.rank_reducing_subview_patterns";
        /// Finds contractions in reductions of products.
        op VectorReductionToContractPatterns = "transform.apply_patterns.vector.reduction_to_contract";
        /// Packs and unpacks small integers with shifts.
        op VectorRewriteNarrowTypesPatterns = "transform.apply_patterns.vector.rewrite_narrow_types";
        /// Narrows loads and stores to the elements that are used.
        op VectorSinkMemOpsPatterns = "transform.apply_patterns.vector.sink_mem_ops";
        /// Moves broadcasts and transpositions after arithmetic.
        op VectorSinkOpsPatterns = "transform.apply_patterns.vector.sink_ops";
        /// Moves transpositions and broadcasts out of transfers.
        op VectorTransferPermutationPatternsPatterns = "transform.apply_patterns.vector.transfer_permutation_patterns";
        /// Builds vectors one row at a time.
        op VectorUnrollFromElementsPatterns = "transform.apply_patterns.vector.unroll_from_elements";
        /// Takes vectors apart one row at a time.
        op VectorUnrollToElementsPatterns = "transform.apply_patterns.vector.unroll_to_elements";
        /// Moves loads next to their first use.
        op X86vectorSinkVectorProducerOpsPatterns = "transform.apply_patterns.x86vector.sink_vector_producer_ops";
        /// Contracts bf16 by fused multiplications.
        op X86vectorVectorContractBf16ToFmaPatterns = "transform.apply_patterns.x86vector.vector_contract_bf16_to_fma";
        /// Contracts f32 by fused multiplications.
        op X86vectorVectorContractToFmaPatterns = "transform.apply_patterns.x86vector.vector_contract_to_fma";
        /// Contracts by x86's packed dot products.
        op X86vectorVectorContractToPackedTypeDotProductPatterns =
            "transform.apply_patterns.x86vector.vector_contract_to_packed_type_dot_product";
    }

    family {
        implements { Role::Conversion }
        syntax: format("attr-dict"),
    } for {
        /// Converts func to llvm.
        op FuncToLlvmPatterns = "transform.apply_conversion_patterns.func.func_to_llvm";
        /// Converts subgroup reductions to nvvm.
        op GpuSubgroupReduceToNvvmPatterns = "transform.apply_conversion_patterns.gpu.gpu_subgroup_reduce_to_nvvm";
        /// Converts subgroup matrices to nvvm.
        op GpuWmmaToNvvmPatterns = "transform.apply_conversion_patterns.gpu.gpu_wmma_to_nvvm";
        /// Converts nvgpu to nvvm.
        op NvgpuToNvvmPatterns = "transform.apply_conversion_patterns.nvgpu.nvgpu_to_nvvm";
        /// Converts scf to branches.
        op ScfToControlFlowPatterns = "transform.apply_conversion_patterns.scf.scf_to_control_flow";
        /// Converts the types that scf operations carry.
        op StructuralConversionsPatterns = "transform.apply_conversion_patterns.scf.structural_conversions";
    }

    /// Converts the named dialect to llvm.
    op DialectToLlvmPatterns = "transform.apply_conversion_patterns.dialect_to_llvm" {
        attributes { dialect_name: Str }
        implements { Role::Conversion }
        syntax: format("$dialect_name attr-dict"),
    }

    /// Converts gpu to nvvm.
    op GpuToNvvmPatterns = "transform.apply_conversion_patterns.gpu.gpu_to_nvvm" {
        attributes { benefit: I16 = 1 }
        implements { Role::Conversion }
        syntax: format("attr-dict"),
    }

    /// Converts gpu to rocdl.
    op GpuToRocdlPatterns = "transform.apply_conversion_patterns.gpu.gpu_to_rocdl" {
        attributes { chipset: Str }
        implements { Role::Conversion }
        syntax: format("`chipset` `=` $chipset attr-dict"),
    }

    /// Converts memref types to llvm descriptors.
    op MemrefToLlvmTypeConverterPatterns = "transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter" {
        attributes {
            use_aligned_alloc?: Bool = false,
            index_bitwidth?: I64 = 64,
            use_generic_functions?: Bool = false,
            use_bare_ptr_call_conv?: Bool = false,
            data_layout?: Str,
        }
        implements { Role::TypeConverter }
        syntax: format("attr-dict"),
    }

    /// Converts vector to llvm.
    op VectorToLlvmPatterns = "transform.apply_conversion_patterns.vector.vector_to_llvm" {
        attributes {
            reassociate_fp_reductions: Bool = false,
            force_32bit_vector_indices: Bool = true,
            use_vector_alignment: Bool = false,
        }
        implements { Role::Conversion }
        syntax: format("attr-dict"),
    }

    /// Turns shuffles into amdgpu's.
    op GpuGpuShuffleToAmdgpuPatterns = "transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu" {
        attributes { chipset?: Str }
        implements { Role::Patterns }
        syntax: format("(`chipset` `=` $chipset^)? attr-dict"),
    }

    /// Cuts vectors to the matrix unit's size.
    op GpuUnrollVectorsSubgroupMmaPatterns = "transform.apply_patterns.gpu.unroll_vectors_subgroup_mma" {
        attributes { m: I64, n: I64, k: I64 }
        implements { Role::Patterns }
        syntax: format("`[` $m `,` $n `,` $k `]` attr-dict"),
    }

    /// Folds packs and unpacks of empty tensors.
    op LinalgFoldPackUnpackIntoEmptyPatterns = "transform.apply_patterns.linalg.fold_pack_unpack_into_empty" {
        attributes { fold_single_use_only: Bool = false }
        implements { Role::Patterns }
        syntax: format("attr-dict"),
    }

    /// Moves buffers that are freed in their own block to the stack.
    op MemrefAllocToAllocaPatterns = "transform.apply_patterns.memref.alloc_to_alloca" {
        attributes { size_limit?: I64 }
        implements { Role::Patterns }
        syntax: format("(`size_limit` `(` $size_limit^ `)`)? attr-dict"),
    }

    /// Folds slices and reshapes of empty tensors.
    op TensorFoldTensorEmptyPatterns = "transform.apply_patterns.tensor.fold_tensor_empty" {
        attributes { fold_single_use_only: Bool = false }
        implements { Role::Patterns }
        syntax: format("attr-dict"),
    }

    /// Turns tensors of known elements into constants.
    op TensorRewriteAsConstantPatterns = "transform.apply_patterns.tensor.rewrite_as_constant" {
        flags { aggressive }
        implements { Role::Patterns }
        syntax: format("(`aggressive` $aggressive^)? attr-dict"),
    }

    /// Expands contractions.
    op VectorLowerContractionPatterns = "transform.apply_patterns.vector.lower_contraction" {
        attributes { lowering_strategy: ContractionLowering = ContractionLowering::OuterProduct }
        implements { Role::Patterns }
        syntax: format("(`lowering_strategy` `=` $lowering_strategy^)? attr-dict"),
    }

    /// Expands reductions over several dimensions.
    op VectorLowerMultiReductionPatterns = "transform.apply_patterns.vector.lower_multi_reduction" {
        attributes { lowering_strategy: ReductionLowering = ReductionLowering::InnerParallel }
        implements { Role::Patterns }
        syntax: format("(`lowering_strategy` `=` $lowering_strategy^)? attr-dict"),
    }

    /// Turns simple transfers into loads and stores.
    op VectorLowerTransferPatterns = "transform.apply_patterns.vector.lower_transfer" {
        attributes { max_transfer_rank: I64 = 1 }
        implements { Role::Patterns }
        syntax: format("(`max_transfer_rank` `=` $max_transfer_rank^)? attr-dict"),
    }

    /// Expands transpositions.
    op VectorLowerTransposePatterns = "transform.apply_patterns.vector.lower_transpose" {
        attributes {
            lowering_strategy: TransposeLowering = TransposeLowering::EltWise,
            avx2_lowering_strategy: Bool = false,
        }
        implements { Role::Patterns }
        syntax: format(
            "oilist ( `lowering_strategy` `=` $lowering_strategy | `avx2_lowering_strategy` `=` \
             $avx2_lowering_strategy ) attr-dict"
        ),
    }

    /// Gives a transfer a fast path for when it is in bounds.
    op VectorSplitTransferFullPartialPatterns = "transform.apply_patterns.vector.split_transfer_full_partial" {
        attributes { split_transfer_strategy: TransferSplit = TransferSplit::LinalgCopy }
        implements { Role::Patterns }
        syntax: format("(`split_transfer_strategy` `=` $split_transfer_strategy^)? attr-dict"),
    }

    /// Turns transfers into loops of narrower ones.
    op VectorTransferToScfPatterns = "transform.apply_patterns.vector.transfer_to_scf" {
        attributes { max_transfer_rank: I64 = 1, full_unroll: Bool = false }
        implements { Role::Patterns }
        syntax: format(
            "oilist ( `max_transfer_rank` `=` $max_transfer_rank | `full_unroll` `=` $full_unroll ) attr-dict"
        ),
    }

    /// Lets a call cast between static and dynamic sizes.
    op TypeConversionTensorCastShapeDynamicDims = "transform.type_conversion.tensor.cast_shape_dynamic_dims" {
        flags { ignore_dynamic_info }
        implements { Role::TypeConverter }
        syntax: format("(`ignore_dynamic_info` $ignore_dynamic_info^)? attr-dict"),
    }
}
