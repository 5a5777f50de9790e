// RUN: opt --split-input-file
// Each operation, with as many of its optional parts as go together.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @callee(%arg0: !transform.any_op {transform.readonly}) {
    transform.yield 
  }
  transform.named_sequence @affine.simplify_bounded_affine_ops(%arg0: !transform.any_op {transform.consumed}) {
    transform.affine.simplify_bounded_affine_ops %arg0 with[%arg0 : !transform.any_op] within [-9223372036854775808] and [0] : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @affine.simplify_min_max_affine_ops(%arg0: !transform.any_op {transform.consumed}) {
    transform.affine.simplify_min_max_affine_ops %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @alternatives() {
    transform.alternatives {
    ^bb0(%arg0: !transform.any_op):
    }
    transform.yield 
  }
  transform.named_sequence @annotate(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.affine_map {transform.readonly}) {
    transform.annotate %arg0 "linalg.copy" = %arg1 : !transform.any_op, !transform.affine_map
    transform.yield 
  }
  transform.named_sequence @apply_conversion_patterns.func.func_to_llvm(%arg0: !transform.any_op {transform.consumed}) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.func.func_to_llvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_conversion_patterns.gpu.gpu_subgroup_reduce_to_nvvm(%arg0: !transform.any_op {transform.consumed}) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.gpu.gpu_subgroup_reduce_to_nvvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_conversion_patterns.gpu.gpu_to_nvvm(%arg0: !transform.any_op {transform.consumed}) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.gpu.gpu_to_nvvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_conversion_patterns.gpu.gpu_wmma_to_nvvm(%arg0: !transform.any_op {transform.consumed}) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.gpu.gpu_wmma_to_nvvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_conversion_patterns.memref.memref_to_llvm_type_converter(%arg0: !transform.any_op {transform.consumed}) {
    transform.apply_conversion_patterns to %arg0 {
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {data_layout = "linalg.copy", index_bitwidth = 1 : i64}
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_conversion_patterns.nvgpu.nvgpu_to_nvvm(%arg0: !transform.any_op {transform.consumed}) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.nvgpu.nvgpu_to_nvvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_conversion_patterns.scf.scf_to_control_flow(%arg0: !transform.any_op {transform.consumed}) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.scf.scf_to_control_flow
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_conversion_patterns.scf.structural_conversions(%arg0: !transform.any_op {transform.consumed}) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.scf.structural_conversions
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_conversion_patterns.vector.vector_to_llvm(%arg0: !transform.any_op {transform.consumed}) {
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.vector.vector_to_llvm {force_32bit_vector_indices = false}
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_cse(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_cse to %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_dce(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_dce to %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_licm(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_licm to %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
    } {apply_cse, max_iterations = 1 : i64, max_num_rewrites = 1 : i64} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.arm_neon.vector_contract_to_bfmmla(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.arm_neon.vector_contract_to_bfmmla
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.arm_neon.vector_contract_to_i8mm(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.arm_neon.vector_contract_to_i8mm
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.arm_sve.vector_contract_to_bfmmla(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.arm_sve.vector_contract_to_bfmmla
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.arm_sve.vector_contract_to_i8mm(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.arm_sve.vector_contract_to_i8mm
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.canonicalization(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.gpu.eliminate_barriers(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.gpu.eliminate_barriers
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.gpu.gpu_rewrite_patterns(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.gpu.gpu_rewrite_patterns
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.gpu.gpu_shuffle_to_amdgpu(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.gpu.gpu_shuffle_to_amdgpu chipset = "linalg.copy"
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.gpu.unroll_vectors_subgroup_mma(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.gpu.unroll_vectors_subgroup_mma[1, 1, 1]
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.linalg.decompose_pack_unpack(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.linalg.decompose_pad(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.decompose_pad
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.linalg.erase_unnecessary_inputs(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.erase_unnecessary_inputs
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.linalg.fold_add_into_dest(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.linalg.fold_pack_unpack_into_empty(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.fold_pack_unpack_into_empty
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.linalg.fold_unit_extent_dims_via_reshapes(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.linalg.fold_unit_extent_dims_via_slices(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.linalg.pad_vectorization(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.linalg.tiling_canonicalization(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.linalg.tiling_canonicalization
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.memref.alloc_to_alloca(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.alloc_to_alloca size_limit(1)
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.memref.expand_ops(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.expand_ops
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.memref.expand_strided_metadata(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.expand_strided_metadata
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.memref.extract_address_computations(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.extract_address_computations
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.memref.fold_memref_alias_ops(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.fold_memref_alias_ops
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.memref.resolve_ranked_shaped_type_result_dims(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.scf.for_loop_canonicalization(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.scf.for_loop_canonicalization
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.bubble_up_extract_slice(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.decompose_concat(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.decompose_concat
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.fold_into_pack_and_unpack(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.fold_tensor_empty(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.fold_tensor_empty
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.fold_tensor_subset_ops(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.fold_tensor_subset_ops
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.merge_consecutive_insert_extract_slice(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.reassociative_reshape_folding(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.reassociative_reshape_folding
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.tensor.rewrite_as_constant(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.tensor.rewrite_as_constant aggressive
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.cast_away_vector_leading_one_dim(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.drop_unit_dims_with_shape_cast(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.elementwise_to_vector(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.elementwise_to_vector
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.fold_arith_extension(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.fold_arith_extension
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.interleave_to_shuffle(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_bitcast(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_bitcast
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_broadcast(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_broadcast
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_contraction(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = dot
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_create_mask(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_create_mask
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_gather(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_gather
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_interleave(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_interleave
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_masked_transfers(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_masks(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_multi_reduction(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_multi_reduction
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_outerproduct(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_outerproduct
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_scan(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_scan
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_shape_cast(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_shape_cast
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_transfer(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_transfer
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.lower_transpose(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.lower_transpose
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.materialize_masks(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.rank_reducing_subview_patterns(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.reduction_to_contract(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.reduction_to_contract
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.rewrite_narrow_types(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.sink_mem_ops(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.sink_ops(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.split_transfer_full_partial(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.split_transfer_full_partial split_transfer_strategy = none
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.transfer_permutation_patterns(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.transfer_to_scf(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.transfer_to_scf
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.unroll_from_elements(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.unroll_from_elements
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.vector.unroll_to_elements(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.vector.unroll_to_elements
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.x86vector.sink_vector_producer_ops(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.x86vector.sink_vector_producer_ops
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.x86vector.vector_contract_bf16_to_fma(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.x86vector.vector_contract_bf16_to_fma
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.x86vector.vector_contract_to_fma(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.x86vector.vector_contract_to_fma
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_patterns.x86vector.vector_contract_to_packed_type_dot_product(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.x86vector.vector_contract_to_packed_type_dot_product
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @apply_registered_pass(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.apply_registered_pass "linalg.copy" with options = {"a" = 1 : i64} to %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @bufferization.buffer_loop_hoisting(%arg0: !transform.any_op {transform.readonly}) {
    transform.bufferization.buffer_loop_hoisting %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @bufferization.eliminate_empty_tensors(%arg0: !transform.any_op {transform.readonly}) {
    transform.bufferization.eliminate_empty_tensors %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @bufferization.empty_tensor_to_alloc_tensor(%arg0: !transform.op<"tensor.empty"> {transform.consumed}) {
    %0 = transform.bufferization.empty_tensor_to_alloc_tensor %arg0 : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    transform.yield 
  }
  transform.named_sequence @bufferization.one_shot_bufferize(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.bufferization.one_shot_bufferize layout{InferLayoutMap} %arg0 {allow_unknown_ops = true, bufferize_function_boundaries = true, memcpy_op = "linalg.copy"} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @cast(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.cast %arg0 : !transform.any_op to !transform.any_op
    transform.yield 
  }
  transform.named_sequence @collect_matching(%arg0: !transform.any_op {transform.readonly}) {
    transform.collect_matching @callee in %arg0 : (!transform.any_op) -> ()
    transform.yield 
  }
  transform.named_sequence @debug.emit_param_as_remark(%arg0: !transform.param<i64> {transform.readonly}, %arg1: !transform.any_op {transform.readonly}) {
    transform.debug.emit_param_as_remark %arg0, "linalg.copy" at %arg1 : !transform.param<i64>, !transform.any_op
    transform.yield 
  }
  transform.named_sequence @debug.emit_remark_at(%arg0: !transform.any_op {transform.readonly}) {
    transform.debug.emit_remark_at %arg0, "linalg.copy" : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @dlti.query(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.dlti.query [0.000000e+00 : f32] at %arg0 : (!transform.any_op) -> !transform.affine_map
    transform.yield 
  }
  transform.named_sequence @foreach(%arg0: !transform.any_op {transform.readonly}) {
    transform.foreach %arg0 with_zip_shortest : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
    }
    transform.yield 
  }
  transform.named_sequence @func.cast_and_call(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.any_value {transform.readonly}) {
    %0 = transform.func.cast_and_call %arg0(%arg1) -> %arg1 after %arg0 : (!transform.any_op, !transform.any_value, !transform.any_value, !transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @func.deduplicate_func_args(%arg0: !transform.any_op {transform.consumed}) {
    %transformed_module, %transformed_function = transform.func.deduplicate_func_args @callee at %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @func.replace_func_signature(%arg0: !transform.any_op {transform.consumed}) {
    %transformed_module, %transformed_function = transform.func.replace_func_signature @callee args_interchange = [0] results_interchange = [0] at %arg0 {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @get_consumers_of_result(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.get_consumers_of_result %arg0[1] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @get_defining_op(%arg0: !transform.any_value {transform.readonly}) {
    %0 = transform.get_defining_op %arg0 : (!transform.any_value) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @get_operand(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.get_operand %arg0[except(-9223372036854775808)] : (!transform.any_op) -> !transform.any_value
    transform.yield 
  }
  transform.named_sequence @get_parent_op(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.get_parent_op %arg0 {allow_empty_results, deduplicate, isolated_from_above, op_name = "linalg.copy"} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @get_producer_of_operand(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.get_producer_of_operand %arg0[1] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @get_result(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.get_result %arg0[except(0, 1, 2)] : (!transform.any_op) -> !transform.any_value
    transform.yield 
  }
  transform.named_sequence @get_type(%arg0: !transform.any_value {transform.readonly}) {
    %0 = transform.get_type elemental %arg0 : (!transform.any_value) -> !transform.affine_map
    transform.yield 
  }
  transform.named_sequence @gpu.map_forall_to_blocks(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.gpu.map_forall_to_blocks %arg0 generate_gpu_launch grid_dims = [0, 1, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @gpu.map_nested_forall_to_threads(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.gpu.map_nested_forall_to_threads %arg0 block_dims = [-9223372036854775808] sync_after_distribute = false warp_size = 1 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @include(%arg0: !transform.any_op {transform.readonly}) {
    transform.include @callee failures(suppress) (%arg0) {arg_attrs = [], res_attrs = []} : (!transform.any_op) -> ()
    transform.yield 
  }
  transform.named_sequence @loop.coalesce(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.loop.coalesce %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @loop.forall_to_for(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.loop.forall_to_for %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @loop.forall_to_parallel(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.loop.forall_to_parallel %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @loop.fuse_sibling(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.loop.fuse_sibling %arg0 into %arg0 : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @loop.hoist_loop_invariant_subsets(%arg0: !transform.any_op {transform.readonly}) {
    transform.loop.hoist_loop_invariant_subsets %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @loop.outline(%arg0: !transform.any_op {transform.consumed}) {
    %function, %call = transform.loop.outline %arg0 {func_name = "linalg.copy"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @loop.parallel_for_to_nested_fors(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.loop.parallel_for_to_nested_fors %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @loop.peel(%arg0: !transform.op<"scf.for"> {transform.consumed}) {
    %peeled_loop, %remainder_loop = transform.loop.peel %arg0 : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @loop.pipeline(%arg0: !transform.op<"scf.for"> {transform.consumed}) {
    %0 = transform.loop.pipeline %arg0 {read_latency = 1 : i64} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @loop.promote_if_one_iteration(%arg0: !transform.any_op {transform.consumed}) {
    transform.loop.promote_if_one_iteration %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @loop.unroll(%arg0: !transform.any_op {transform.consumed}) {
    transform.loop.unroll %arg0 {factor = 1 : i64} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @loop.unroll_and_jam(%arg0: !transform.any_op {transform.consumed}) {
    transform.loop.unroll_and_jam %arg0 {factor = 1 : i64} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @match.operation_empty(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.operation_empty %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @match.operation_name(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.operation_name %arg0 ["a.b"] : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @match.param.cmpi(%arg0: !transform.param<i64> {transform.readonly}) {
    transform.match.param.cmpi eq %arg0, %arg0 : !transform.param<i64>
    transform.yield 
  }
  transform.named_sequence @match.structured.body(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      transform.match.structured.body %arg1 {passthrough} : !transform.any_op
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.classify_contraction_dims(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %arg1 : (!transform.any_op) -> (!transform.param<i64>, !transform.affine_map, !transform.param<i64>, !transform.param<i64>)
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.classify_convolution_dims(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %batch, %output_image, %output_channel, %filter_loop, %input_channel, %depth, %strides, %dilations = transform.match.structured.classify_convolution_dims %arg1 : (!transform.any_op) -> (!transform.affine_map, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.affine_map)
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.dim(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.dim %arg1[except(-9223372036854775808)] {reduction} : (!transform.any_op) -> !transform.param<i64>
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.elemental_bitwidth(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.any_value {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg2: !transform.any_op):
      %0 = transform.match.structured.elemental_bitwidth %arg1 : (!transform.any_value) -> !transform.affine_map
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.init(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.init %arg1[except(-9223372036854775808)] {projected_permutation} : (!transform.any_op) -> !transform.any_value
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.input(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.input %arg1[except(0)] {permutation} : (!transform.any_op) -> !transform.any_value
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.num_inits(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.num_inits %arg1 : (!transform.any_op) -> !transform.affine_map
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.num_inputs(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.num_inputs %arg1 : (!transform.any_op) -> !transform.affine_map
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.rank(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.rank %arg1 : (!transform.any_op) -> !transform.affine_map
    }
    transform.yield 
  }
  transform.named_sequence @match.structured.result(%arg0: !transform.any_op {transform.readonly}) {
    transform.match.structured %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.match.structured.result %arg1[1] any : (!transform.any_op) -> !transform.any_op
    }
    transform.yield 
  }
  transform.named_sequence @memref.alloca_to_global(%arg0: !transform.op<"memref.alloca"> {transform.consumed}) {
    %getGlobal, %global = transform.memref.alloca_to_global %arg0 : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @memref.erase_dead_alloc_and_stores(%arg0: !transform.any_op {transform.readonly}) {
    transform.memref.erase_dead_alloc_and_stores %arg0 : (!transform.any_op) -> ()
    transform.yield 
  }
  transform.named_sequence @memref.make_loop_independent(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.memref.make_loop_independent %arg0 {num_loops = 1 : i64} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @memref.multibuffer(%arg0: !transform.op<"memref.alloc"> {transform.consumed}) {
    %0 = transform.memref.multibuffer %arg0 {factor = 1 : i64, skip_analysis} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @merge_handles(%arg0: !transform.param<i64> {transform.readonly}) {
    %0 = transform.merge_handles deduplicate %arg0 : !transform.param<i64>
    transform.yield 
  }
  transform.named_sequence @num_associations(%arg0: !transform.affine_map {transform.readonly}) {
    %0 = transform.num_associations %arg0 : (!transform.affine_map) -> !transform.param<i64>
    transform.yield 
  }
  transform.named_sequence @nvgpu.create_async_groups(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.nvgpu.create_async_groups %arg0 {bypass_l1} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @nvgpu.pipeline_shared_memory_copies(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.nvgpu.pipeline_shared_memory_copies failures(propagate) %arg0 {depth = 1 : i64, peel_epilogue} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @nvgpu.rewrite_copy_as_tma(%arg0: !transform.any_op {transform.consumed}) {
    transform.nvgpu.rewrite_copy_as_tma %arg0 : (!transform.any_op) -> ()
    transform.yield 
  }
  transform.named_sequence @nvgpu.rewrite_matmul_as_mma_sync(%arg0: !transform.any_op {transform.consumed}) {
    transform.nvgpu.rewrite_matmul_as_mma_sync %arg0 : (!transform.any_op) -> ()
    transform.yield 
  }
  transform.named_sequence @param.constant() {
    %0 = transform.param.constant 1 : i64 -> !transform.affine_map
    transform.yield 
  }
  transform.named_sequence @pdl_match(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.pdl_match @callee in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @print(%arg0: !transform.any_op {transform.readonly}) {
    transform.print %arg0 {assume_verified, name = "linalg.copy", skip_regions, use_local_scope} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @replicate(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.replicate num(%arg0) %arg0 : !transform.any_op, !transform.any_op
    transform.yield 
  }
  transform.named_sequence @scf.take_assumed_branch(%arg0: !transform.any_op {transform.readonly}) {
    transform.scf.take_assumed_branch %arg0 take_else_branch : (!transform.any_op) -> ()
    transform.yield 
  }
  transform.named_sequence @select(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.select "linalg.copy" in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @sequence() {
    transform.sequence  failures(propagate) {
    ^bb0(%arg0: !transform.any_op):
    }
    transform.yield 
  }
  transform.named_sequence @smt.constrain_params(%arg0: !transform.param<i64> {transform.readonly}) {
    transform.smt.constrain_params(%arg0) : (!transform.param<i64>) -> () {
    ^bb0(%arg1: !smt.int):
    }
    transform.yield 
  }
  transform.named_sequence @sparse_tensor.match.sparse_inout(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.sparse_tensor.match.sparse_inout %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @split_handle(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.split_handle %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.continuous_tile_sizes(%arg0: !transform.any_op {transform.readonly}) {
    %tile_sizes, %chunk_sizes = transform.structured.continuous_tile_sizes %arg0 {dimension = 1 : i64, target_size = 1 : i64} : (!transform.any_op) -> !transform.param<i64>
    transform.yield 
  }
  transform.named_sequence @structured.convert_conv2d_to_img2col(%arg0: !transform.any_op {transform.consumed}) {
    %img2col_tensor, %transformed = transform.structured.convert_conv2d_to_img2col %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.convert_to_loops(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.convert_to_loops %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.decompose(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.decompose %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.decompose_interface(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.decompose_interface %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.decompose_winograd_op(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.decompose_winograd_op %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.eliminate_empty_tensors(%arg0: !transform.any_op {transform.readonly}) {
    transform.structured.eliminate_empty_tensors %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.flatten_elementwise(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.flatten_elementwise %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.fuse(%arg0: !transform.any_op {transform.consumed}, %arg1: !transform.param<i64> {transform.consumed}) {
    %transformed, %loops = transform.structured.fuse %arg0 tile_sizes [%arg1] interchange [%arg1] {apply_cleanup, use_forall} : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.fuse_into_containing_op(%arg0: !transform.any_op {transform.consumed}) {
    %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op %arg0 into %arg0 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.generalize(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.generalize %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.gpu.map_copy_to_threads(%arg0: !transform.any_op {transform.consumed}) {
    %forall_op, %tiled_op = transform.structured.gpu.map_copy_to_threads %arg0 total_num_threads = 1 desired_bit_alignment = 1 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.hoist_pad(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.hoist_pad %arg0 by 1 loops, transpose by [0, 1, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.hoist_pad.build_packing_loop_nest(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.hoist_pad.build_packing_loop_nest %arg0 above %arg0, transpose by [0, 1, 2] : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.hoist_redundant_vector_broadcasts(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.hoist_redundant_vector_broadcasts %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.hoist_redundant_vector_transfers(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.hoist_redundant_vector_transfers %arg0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.insert_slice_to_copy(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.insert_slice_to_copy %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.interchange(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.interchange %arg0 iterator_interchange = [0, 1, 2] : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.linalg_copy_to_memref(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.linalg_copy_to_memref %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.lower_pack(%arg0: !transform.op<"linalg.pack"> {transform.consumed}) {
    %pad_op, %expand_shape_op, %transpose_op = transform.structured.lower_pack %arg0 {lowerPadLikeWithInsertSlice = false} : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield 
  }
  transform.named_sequence @structured.lower_unpack(%arg0: !transform.op<"linalg.unpack"> {transform.consumed}) {
    %empty_op, %transpose_op, %collapse_shape_op, %extract_slice_op = transform.structured.lower_unpack %arg0 {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield 
  }
  transform.named_sequence @structured.match(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["a.b"]} interface{LinalgOp} attributes {a = 1 : i64} filter_result_type = f32 filter_operand_types = [] in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.multitile_sizes(%arg0: !transform.any_op {transform.readonly}) {
    %low_size, %high_size, %split_point = transform.structured.multitile_sizes %arg0 {dimension = 1 : i64, target_size = 1 : i64} : (!transform.any_op) -> !transform.param<i64>
    transform.yield 
  }
  transform.named_sequence @structured.pack(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.pack %arg0 packed_sizes = [%arg0] : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.pack_transpose(%arg0: !transform.any_op {transform.consumed}) {
    %packed_op, %pack_op, %un_pack_op = transform.structured.pack_transpose %arg0 with_compute_op(%arg0) outer_perm = [0, 1, 2] inner_perm = [0, 1, 2] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.pad(%arg0: !transform.any_op {transform.consumed}) {
    %padded, %pad, %copy = transform.structured.pad %arg0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.pad_tiling_interface(%arg0: !transform.any_op {transform.consumed}, %arg1: !transform.param<i64> {transform.consumed}) {
    %padded, %pad = transform.structured.pad_tiling_interface %arg0 to padding_sizes [%arg1] pad_to_multiple_of {padding_values = [0]} : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.promote(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.promote %arg0 {alignment = 2 : i64, mapping = [#gpu.thread<x>], memory_space = 1 : i64, operands_to_promote = [0], use_alloca, use_full_tiles_by_default, use_original_subview_size} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.promote_tensor(%arg0: !transform.any_value {transform.readonly}) {
    %0 = transform.structured.promote_tensor to 1 : i64 %arg0 : !transform.any_value
    transform.yield 
  }
  transform.named_sequence @structured.replace(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.replace %arg0 {
    ^bb0(%arg1: !smt.int):
      smt.yield
    } : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.rewrite_in_destination_passing_style(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.rewrite_in_destination_passing_style %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.scalarize(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.scalarize %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.specialize(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.specialize %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.split(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.split %arg0 after 1  {dimension = 1 : i64, multiway} : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.split_reduction(%arg0: !transform.any_op {transform.consumed}) {
    %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %arg0 {inner_parallel, insert_split_dimension = 1 : i64, split_factor = 1 : i64, use_alloc, use_scaling_algorithm} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.tile_reduction_using_for(%arg0: !transform.any_op {transform.consumed}) {
    %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %arg0 reduction_dims = [1] by tile_sizes = [1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.tile_reduction_using_forall(%arg0: !transform.any_op {transform.consumed}) {
    %fill_op, %split_op, %combining_op, %forall_op = transform.structured.tile_reduction_using_forall %arg0 reduction_dims = [0] by num_threads = [-9223372036854775808] tile_sizes = [-9223372036854775808] mapping = [#gpu.thread<x>] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.tile_using_for(%arg0: !transform.any_op {transform.consumed}) {
    %tiled_linalg_op, %loops = transform.structured.tile_using_for %arg0 tile_sizes [%arg0] interchange = [0, 1, 2] : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.tile_using_forall(%arg0: !transform.any_op {transform.consumed}, %arg1: !transform.param<i64> {transform.consumed}) {
    %tiled_op, %forall_op = transform.structured.tile_using_forall %arg0 num_threads *(%arg1) : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    transform.yield 
  }
  transform.named_sequence @structured.transpose_conv2d(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.transpose_conv2d %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.transpose_matmul(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.transpose_matmul %arg0 : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.vectorize(%arg0: !transform.any_op {transform.consumed}, %arg1: !transform.param<i64> {transform.consumed}) {
    transform.structured.vectorize %arg0 vector_sizes [%arg1] {assume_dynamic_dims_match_vec_sizes, create_named_contraction, vectorize_nd_extract} : !transform.any_op, !transform.param<i64>
    transform.yield 
  }
  transform.named_sequence @structured.vectorize_children_and_apply_patterns(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.vectorize_children_and_apply_patterns %arg0 {disable_multi_reduction_to_contract_patterns, disable_transfer_permutation_map_lowering_patterns, flatten_1d_depthwise_conv, fold_type_extensions_into_contract, vectorize_nd_extract, vectorize_padding} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @structured.winograd_conv2d(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.structured.winograd_conv2d %arg0 {fmr = 0 : i32} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @tensor.make_loop_independent(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.tensor.make_loop_independent %arg0 {num_loops = 1 : i64} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @tune.alternatives() {
    transform.tune.alternatives<"linalg.copy"> {
    }
    transform.yield 
  }
  transform.named_sequence @tune.knob() {
    %0 = transform.tune.knob<"linalg.copy"> = 1 : i64 from options = 1 : i64 -> !transform.any_param
    transform.yield 
  }
  transform.named_sequence @type_conversion.tensor.cast_shape_dynamic_dims(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.func.cast_and_call @callee before %arg0 {
      transform.type_conversion.tensor.cast_shape_dynamic_dims ignore_dynamic_info
    } : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @verify(%arg0: !transform.any_op {transform.readonly}) {
    transform.verify %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence @xegpu.get_desc_op(%arg0: !transform.any_value {transform.readonly}) {
    %0 = transform.xegpu.get_desc_op %arg0 : (!transform.any_value) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @xegpu.insert_prefetch(%arg0: !transform.any_value {transform.readonly}, %arg1: !transform.affine_map {transform.readonly}) {
    %0 = transform.xegpu.insert_prefetch %arg0 nb_prefetch = %arg1 : (!transform.any_value, !transform.affine_map) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @xegpu.set_desc_layout(%arg0: !transform.any_op {transform.consumed}, %arg1: !transform.param<i64> {transform.consumed}) {
    %0 = transform.xegpu.set_desc_layout %arg0 sg_layout = [%arg1] sg_data = [%arg1] inst_data = [0, 1, 2] slice_dims = [2, 2, 2] : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    transform.yield 
  }
  transform.named_sequence @xegpu.set_gpu_launch_threads(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}) {
    transform.xegpu.set_gpu_launch_threads %arg0 threads = [%arg1] : !transform.any_op, !transform.param<i64>
    transform.yield 
  }
  transform.named_sequence @xegpu.set_op_layout_attr(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}) {
    transform.xegpu.set_op_layout_attr %arg0 result index = 2 sg_layout = [%arg1] sg_data = [0] inst_data = [2, 2, 2] : !transform.any_op, !transform.param<i64>
    transform.yield 
  }
  transform.named_sequence @others(%arg0: !transform.any_op {transform.consumed}, %arg1: !transform.any_op {transform.consumed}, %arg2: !transform.any_op {transform.readonly}, %arg3: !transform.any_value {transform.readonly}) {
    %allocated_buffer, %new_ops = transform.structured.bufferize_to_allocation %arg2 {alloc_op = "memref.alloca", bufferize_destination_only, memcpy_op = "linalg.copy", memory_space = 3 : i64} : !transform.any_op
    %0 = transform.structured.pack_greedily %arg1 matmul_packed_sizes = [8, 0, 32] matmul_padded_sizes_next_multiple_of = [0, 4, 0] matmul_inner_dims_order = [1, 2, 0] : (!transform.any_op) -> !transform.op<"linalg.generic">
    transform.apply_conversion_patterns to %arg2 {
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
      transform.apply_conversion_patterns.gpu.gpu_to_rocdl chipset = "gfx90a"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {illegal_dialects = ["arith"], illegal_ops = ["gpu.barrier"], legal_dialects = ["llvm"], legal_ops = ["func.func"], partial_conversion, preserve_handles} : !transform.any_op
    %1 = transform.irdl.collect_matching in %arg2 : (!transform.any_op) -> !transform.any_op {
      irdl.dialect @d {
        irdl.operation @o {
          %3 = irdl.is i32 
          irdl.results(r: %3)
        }
      }
    }
    %2 = transform.xegpu.convert_layout %arg3 input_sg_layout = [8, 4] input_sg_data = [32, 32] input_inst_data = [8, 16] target_sg_layout = [4, 8] target_sg_data = [32, 32] target_inst_data = [8, 16] : (!transform.any_value) -> !transform.any_op
    transform.yield 
  }
}

// -----
module {
  transform.with_pdl_patterns {
  ^bb0(%arg0: !transform.any_op):
    pdl.pattern @any : benefit(1) {
      %0 = operation 
      rewrite %0 with "transform.dialect"
    }
    sequence %arg0 : !transform.any_op failures(propagate) {
    ^bb0(%arg1: !transform.any_op):
      %0 = pdl_match @any in %arg1 : (!transform.any_op) -> !transform.any_op
    }
  }
}

