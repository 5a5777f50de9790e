//! The steps that turn structured operations into vectors, and hoist those.

use marlstone_ir::rewrite::PatternSet;
use marlstone_ir::{Operation, Traits};

use super::general::rewrite_each;
use super::{Outcome, ScriptStep, Table};
use crate::structured::vectors;

pub(super) const STEPS: Table = &[
    ("structured.hoist_redundant_vector_broadcasts", hoist_broadcasts),
    ("structured.hoist_redundant_vector_transfers", hoist_transfers),
    ("structured.vectorize", vectorize),
    ("structured.vectorize_children_and_apply_patterns", vectorize_children),
];

fn hoist_broadcasts(step: &mut ScriptStep) -> Outcome {
    rewrite_each(step, |target, ir| {
        vectors::hoist_broadcasts(target, ir);
        Ok(())
    })?;
    step.outputs[0] = step.inputs[0].clone();
    Ok(())
}

fn hoist_transfers(step: &mut ScriptStep) -> Outcome {
    let needs_an_iteration = step.flag("verify_non_zero_trip");
    rewrite_each(step, |target, ir| {
        vectors::hoist_transfers(target, needs_an_iteration, ir);
        Ok(())
    })?;
    step.outputs[0] = step.inputs[0].clone();
    Ok(())
}

/// Whether an operation takes elements from a tensor of several dimensions, which a script must ask to have vectorised.
fn gathers_across_rows(operation: Operation, ir: &marlstone_ir::Arena) -> bool {
    operation.walk(ir).any(|it| it.is::<marlstone_tensor::ExtractOperation>(ir) && it.operands(ir).len() > 2)
}

fn vectorize(step: &mut ScriptStep) -> Outcome {
    let scalable =
        step.get::<marlstone_ir::kinds::BoolArray>("scalable_sizes").map(|it| it.to_vec()).unwrap_or_default();
    step.each(|step, target| {
        let sizes = step.constant_sizes("vector_sizes", "static_vector_sizes", target)?;
        step.require(
            step.flag("vectorize_nd_extract") || !gathers_across_rows(target, step),
            "needs `vectorize_nd_extract` for this operation",
        )?;
        let options = vectors::Vectorization {
            sizes: &sizes,
            scalable: &scalable,
            dynamic_sizes_match: step.flag("assume_dynamic_dims_match_vec_sizes"),
            makes_contraction: step.flag("create_named_contraction"),
            flattens_depthwise: false,
        };
        match target.cast(step) {
            Some(_) if scalable.contains(&true) => return step.decline("needs fixed sizes for a pad"),
            Some(pad) => vectors::vectorize_pad(pad, &sizes, step)?,
            None => vectors::vectorize_with(step.structured(target)?, options, step)?,
        }
        Ok([])
    })
}

fn vectorize_children(step: &mut ScriptStep) -> Outcome {
    let flattens_depthwise = step.flag("flatten_1d_depthwise_conv");
    let (folds_extensions, gathers) =
        (step.flag("fold_type_extensions_into_contract"), step.flag("vectorize_nd_extract"));
    step.require(
        step.operations(0).iter().all(|it| it.has(step, Traits::IsolatedFromAbove)),
        "needs a target that is isolated from above",
    )?;
    let orders = !step.flag("disable_transfer_permutation_map_lowering_patterns");
    let (contracts, folds_pads) =
        (!step.flag("disable_multi_reduction_to_contract_patterns"), step.flag("vectorize_padding"));
    rewrite_each(step, |target, ir| {
        let mut patterns = PatternSet::new();
        if orders {
            vectors::add_permutation_patterns(&mut patterns);
        }
        if contracts {
            vectors::add_reduction_to_contraction_patterns(&mut patterns);
        }
        if folds_extensions {
            vectors::add_extension_folding_patterns(&mut patterns);
        }
        if folds_pads {
            vectors::add_pad_folding_patterns(&mut patterns);
        }
        crate::tensor::add_subset_into_transfer_patterns(&mut patterns);
        let options = vectors::Vectorization { flattens_depthwise, ..Default::default() };
        vectors::vectorize_nested(
            target,
            options,
            move |it, ir| gathers || !gathers_across_rows(it, ir),
            &mut patterns,
            ir,
        );
        Ok(())
    })?;
    step.outputs[0] = step.inputs[0].clone();
    Ok(())
}
