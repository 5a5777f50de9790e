//! `transform.apply_patterns`, and the sets of patterns that it can name.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{Bool, I64};
use marlstone_ir::pass::PassOptions;
use marlstone_ir::rewrite::{GreedyOptions, PatternSet, Rewriter, apply_greedily_with};
use marlstone_ir::{Arena, Operation, Result};
use marlstone_transform::{ContractionLowering, ReductionLowering, TransferSplit, TransposeLowering};

use super::general::rewrite_each;
use super::{Failure, Outcome, ScriptStep, Table};
use crate::build;
use crate::linalg::FoldUnitExtentDims;
use crate::structured::{self, buffers, destinations, slices, vectors};
use crate::{linalg, memref, scf, tensor};

pub(super) const STEPS: Table = &[("apply_patterns", apply_patterns)];

/// Patterns and passes take turns at most this often.
const MAX_ROUNDS: usize = 50;

fn apply_patterns(step: &mut ScriptStep) -> Outcome {
    let (mut patterns, mut passes) = (PatternSet::new(), Vec::new());
    for request in step.script.regions(step)[0].operations(step) {
        let outcome = match equivalent_pass(request, step) {
            Some(pass) => pass.map(|pass| passes.push(pass)),
            None => add_requested(&mut patterns, request, step),
        };
        outcome.map_err(|error| Failure::Definite(request.blame(step, error)))?;
    }
    let limit = |name| usize::try_from(step.number(name)).unwrap_or(usize::MAX);
    let options = GreedyOptions::new()
        .top_down(false)
        .max_iterations(limit("max_iterations").min(1000))
        .max_rewrites(limit("max_num_rewrites"));
    passes.extend(step.flag("apply_cse").then(|| PassOptions::new(&marlstone_passes::CSE)));
    rewrite_each(step, |target, ir| {
        for _ in 0..MAX_ROUNDS {
            if !apply_greedily_with(target, ir, &patterns, options).converged {
                return build::refuse(target, ir, "still changes when the patterns reach their limit");
            }
            let before: Vec<Operation> = target.walk(ir).collect();
            passes.iter().try_for_each(|pass| pass.run(target, ir))?;
            if target.walk(ir).eq(before) {
                break;
            }
        }
        Ok(())
    })
}

/// The pass that does the work of a set of patterns, where there is one.
fn equivalent_pass(request: Operation, ir: &Arena) -> Option<Result<PassOptions>> {
    let option = |name| request.attribute(ir, name);
    let (name, options) = match request.name(ir).strip_prefix("transform.apply_patterns.")? {
        "memref.expand_strided_metadata" => ("expand-strided-metadata", Vec::new()),
        "vector.lower_multi_reduction" => {
            let is_inner = option("lowering_strategy").and_then(ReductionLowering::decode)
                == Some(ReductionLowering::InnerReduction);
            (
                "lower-vector-multi-reduction",
                vec![("lowering-strategy", if is_inner { "inner-reduction" } else { "inner-parallel" }.to_owned())],
            )
        }
        "vector.transfer_to_scf" => {
            let unrolls = option("full_unroll").and_then(Bool::decode).unwrap_or(false);
            let rank = option("max_transfer_rank").and_then(I64::decode).unwrap_or(1);
            ("convert-vector-to-scf", vec![("full-unroll", unrolls.to_string()), ("target-rank", rank.to_string())])
        }
        _ => return None,
    };
    let pass = ir.context().pass(name).map(PassOptions::new);
    Some(pass.and_then(|pass| options.iter().try_fold(pass, |pass, (name, value)| pass.with(name, value))))
}

fn add_pad_decomposition(patterns: &mut PatternSet) {
    patterns.add(|pad, rewriter: &mut Rewriter| tensor::decompose_pad(pad, rewriter).ok().map(drop));
}

fn add_canonicalization(patterns: &mut PatternSet) {
    patterns
        .add_for_any(|operation, rewriter| PatternSet::canonicalization(rewriter.context()).apply(operation, rewriter));
}

fn add_requested(patterns: &mut PatternSet, request: Operation, ir: &Arena) -> Result<()> {
    let option = |name| request.attribute(ir, name);
    let name = request.name(ir).strip_prefix("transform.apply_patterns.").unwrap_or_default();
    match name {
        "canonicalization" => add_canonicalization(patterns),
        "gpu.eliminate_barriers" => _ = patterns.add(structured::barriers::erase_needless_barrier),
        "gpu.gpu_rewrite_patterns" => structured::add_gpu_expansion_patterns(patterns),
        "gpu.unroll_vectors_subgroup_mma" => {
            let unit = ["m", "n", "k"].map(|name| option(name).and_then(I64::decode).unwrap_or(0));
            vectors::add_matrix_unit_patterns(patterns, unit);
        }
        "linalg.decompose_pack_unpack" => structured::add_single_tile_patterns(patterns),
        "linalg.decompose_pad" => add_pad_decomposition(patterns),
        "linalg.erase_unnecessary_inputs" => linalg::add_unused_operand_patterns(patterns),
        "linalg.fold_add_into_dest" => _ = patterns.add(destinations::fold_add_into_destination),
        "linalg.fold_pack_unpack_into_empty" => _ = patterns.add_for_any(destinations::fold_relayout_of_empty),
        "linalg.fold_unit_extent_dims_via_reshapes" | "linalg.fold_unit_extent_dims_via_slices" => {
            let pass = FoldUnitExtentDims { use_rank_reducing_slices: name.ends_with("slices") };
            pass.add_dropping_patterns(patterns);
            pass.add_cleanup_patterns(patterns, ir.context());
        }
        "linalg.pad_vectorization" => vectors::add_pad_folding_patterns(patterns),
        "linalg.tiling_canonicalization" => {
            add_canonicalization(patterns);
            scf::add_loop_canonicalization(patterns);
        }
        "memref.alloc_to_alloca" => {
            let limit = option("size_limit").and_then(I64::decode);
            patterns
                .add(move |allocation, rewriter: &mut Rewriter| buffers::move_to_stack(allocation, limit, rewriter));
        }
        "memref.expand_ops" => memref::add_reshape_expansion_patterns(patterns),
        "memref.extract_address_computations" => _ = patterns.add_for_any(buffers::extract_address),
        "memref.fold_memref_alias_ops" => memref::add_alias_folding_patterns(patterns),
        "memref.resolve_ranked_shaped_type_result_dims" => tensor::add_result_size_patterns(patterns),
        "scf.for_loop_canonicalization" => scf::add_loop_canonicalization(patterns),
        "tensor.bubble_up_extract_slice" => {
            _ = patterns.add(|slice, rewriter: &mut Rewriter| slices::move_up(slice, rewriter).map(drop))
        }
        "tensor.decompose_concat" => _ = patterns.add(destinations::decompose_concatenation),
        "tensor.drop_redundant_insert_slice_rank_expansion" => tensor::add_rank_expansion_patterns(patterns),
        "tensor.fold_into_pack_and_unpack" => structured::add_pack_folding_patterns(patterns),
        "tensor.fold_tensor_empty" => {
            tensor::add_empty_folding_patterns(
                patterns,
                option("fold_single_use_only").and_then(Bool::decode) == Some(true),
            );
        }
        "tensor.fold_tensor_subset_ops" => tensor::add_subset_folding_patterns(patterns),
        "tensor.fold_tensor_subset_ops_into_vector_transfers" => tensor::add_subset_into_transfer_patterns(patterns),
        "tensor.merge_consecutive_insert_extract_slice" => tensor::add_slice_merging_patterns(patterns),
        "tensor.reassociative_reshape_folding" => tensor::add_reshape_folding_patterns(patterns),
        "tensor.rewrite_as_constant" => tensor::add_constant_patterns(patterns, option("aggressive").is_some()),
        "vector.cast_away_vector_leading_one_dim" => vectors::add_leading_unit_patterns(patterns),
        "vector.drop_inner_most_unit_dims_from_xfer_ops" => vectors::add_trailing_unit_patterns(patterns),
        "vector.drop_unit_dims_with_shape_cast" => vectors::add_unit_reshaping_patterns(patterns),
        "vector.elementwise_to_vector" => vectors::add_outer_product_finding_patterns(patterns),
        "vector.fold_arith_extension" => vectors::add_extension_folding_patterns(patterns),
        "vector.interleave_to_shuffle" => vectors::add_interleave_to_shuffle_patterns(patterns),
        "vector.lower_bitcast" => vectors::add_bit_cast_lowering_patterns(patterns),
        "vector.lower_broadcast" => vectors::add_broadcast_lowering_patterns(patterns),
        "vector.lower_contraction" => {
            let strategy = option("lowering_strategy")
                .and_then(ContractionLowering::decode)
                .unwrap_or(ContractionLowering::OuterProduct);
            vectors::add_contraction_lowering_patterns(patterns, strategy);
        }
        "vector.lower_create_mask" | "vector.lower_masks" => vectors::add_mask_lowering_patterns(patterns),
        "vector.lower_gather" => vectors::add_gather_lowering_patterns(patterns),
        "vector.lower_interleave" => vectors::add_interleave_lowering_patterns(patterns),
        "vector.lower_masked_transfers" => vectors::add_masked_transfer_patterns(patterns),
        "vector.lower_outerproduct" => vectors::add_outer_product_lowering_patterns(patterns),
        "vector.lower_scan" => vectors::add_scan_lowering_patterns(patterns),
        "vector.lower_shape_cast" => vectors::add_shape_cast_lowering_patterns(patterns),
        "vector.lower_transfer" => {
            let rank = option("max_transfer_rank").and_then(I64::decode).unwrap_or(1);
            vectors::add_transfer_lowering_patterns(patterns, usize::try_from(rank).unwrap_or(usize::MAX));
        }
        "vector.lower_transpose" => {
            let strategy = option("lowering_strategy").and_then(TransposeLowering::decode);
            let uses_shuffles = matches!(strategy, Some(TransposeLowering::Shuffle | TransposeLowering::Shuffle16x16));
            let uses_avx = option("avx2_lowering_strategy").and_then(Bool::decode) == Some(true);
            build::check(!uses_avx, request, ir, "cannot run with the instructions of AVX2")?;
            vectors::add_transposition_lowering_patterns(patterns, uses_shuffles);
        }
        "vector.materialize_masks" => vectors::add_mask_materialization_patterns(patterns),
        "vector.rank_reducing_subview_patterns" => vectors::add_rank_reducing_patterns(patterns),
        "vector.reduction_to_contract" => vectors::add_reduction_to_contraction_patterns(patterns),
        "vector.rewrite_narrow_types" => vectors::add_narrow_type_patterns(patterns),
        "vector.sink_mem_ops" => vectors::add_memory_sinking_patterns(patterns),
        "vector.sink_ops" => vectors::add_sinking_patterns(patterns),
        "vector.split_transfer_full_partial" => {
            let strategy = option("split_transfer_strategy").and_then(TransferSplit::decode);
            vectors::add_transfer_splitting_patterns(patterns, strategy.unwrap_or(TransferSplit::LinalgCopy));
        }
        "vector.transfer_permutation_patterns" => vectors::add_permutation_patterns(patterns),
        "vector.unroll_from_elements" => vectors::add_from_elements_unrolling_patterns(patterns),
        "vector.unroll_to_elements" => vectors::add_to_elements_unrolling_patterns(patterns),
        _ => return build::refuse(request, ir, "cannot run yet"),
    }
    Ok(())
}
