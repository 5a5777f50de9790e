//! The passes of the loop stage for CPUs. Each applies one transform, as the [`Schedule`] says, to every structured
//! operation on memrefs that is not left to the matrix kernels.

use marlstone_ir::{Arena, Operation};
use marlstone_scf::ParallelOperation;
use marlstone_support::Structured;

use super::{
    MatrixKernel, check_sizes,
    distribute::distribute,
    interchange, kernels, lower_to_loops,
    nest::Nest,
    parallelize,
    schedule::{REDUCTION_PARTS, Schedule},
    split_reduction, tile, vectorize,
};
use crate::{Target, build::collect};

pub(super) const ON_MEMREFS: &str = "only operations on memrefs are chosen";

fn is_for_kernels(operation: Structured, target: &Target, ir: &Arena) -> bool {
    target.has_matrix_kernels && MatrixKernel::of(operation, ir).is_some()
}

/// The operations that are to become loops, innermost first.
pub(super) fn nests(root: Operation, target: &Target, ir: &Arena) -> Vec<Structured> {
    let is_chosen = |&operation: &Structured| {
        !operation.operand_types(ir).any(|ty| ty.is_tensor()) && !is_for_kernels(operation, target, ir)
    };
    collect(root, ir, |operation| Structured::of(operation, ir).filter(is_chosen))
}

/// Calls `apply` for each nest that has a schedule.
fn for_each_schedule(
    root: Operation,
    ir: &mut Arena,
    target: &Target,
    apply: impl Fn(Structured, &Schedule, &mut Arena),
) {
    for operation in nests(root, target, ir) {
        let nest = Nest::new(operation, ir).expect(ON_MEMREFS);
        if let Ok(schedule) = Schedule::new(&nest, target, ir) {
            apply(operation, &schedule, ir);
        }
    }
}

/// `linalg-prepare-products`
pub(crate) fn prepare_products(root: Operation, ir: &mut Arena, target: &Target) {
    for operation in nests(root, target, ir) {
        // A product need not stay out of the kernels for something else that its loops compute.
        if target.has_matrix_kernels && operation.outputs(ir).len() > 1 && operation.iterator_types(ir).len() > 2 {
            distribute(operation, |parts, ir| parts.iter().any(|&part| is_for_kernels(part, target, ir)), ir);
        }
    }
    for operation in collect(root, ir, |operation| Structured::of(operation, ir)) {
        if is_for_kernels(operation, target, ir) {
            operation.remark(ir, "runs on the matrix kernels");
            kernels::absorb_zero_fill(operation, ir);
        } else if !target.has_fma {
            kernels::split_multiply_add(operation, ir);
        }
    }
}

/// `linalg-check-sizes`
pub(crate) fn check_all_sizes(root: Operation, ir: &mut Arena, target: &Target) {
    for operation in nests(root, target, ir) {
        check_sizes(operation, ir).expect(ON_MEMREFS);
    }
}

/// `linalg-interchange`
pub(crate) fn interchange_all(root: Operation, ir: &mut Arena, target: &Target) {
    for_each_schedule(root, ir, target, |operation, schedule, ir| {
        let order = schedule.order();
        if !order.is_sorted() {
            interchange(operation, &order, ir).expect("a schedule orders each loop once");
        }
    });
}

/// `linalg-split-reductions`
pub(crate) fn split_reductions(root: Operation, ir: &mut Arena, target: &Target) {
    for_each_schedule(root, ir, target, |operation, schedule, ir| {
        let Some((axis, grain)) = schedule.reduction_split() else { return };
        match split_reduction(operation, axis, REDUCTION_PARTS, grain, ir) {
            Ok(part) => {
                part.remark(ir, format_args!("is reduced in up to {REDUCTION_PARTS} parts, which threads share"))
            }
            Err(reason) => operation.remark(ir, format_args!("is reduced in one part: {}", reason.message())),
        }
    });
}

/// `linalg-parallelize`. Only an outermost parallel loop gets threads, so a nest inside one stays as it is.
pub(crate) fn parallelize_all(root: Operation, ir: &mut Arena, target: &Target) {
    for_each_schedule(root, ir, target, |operation, schedule, ir| {
        let cuts = schedule.task_cuts();
        if cuts.is_empty() || operation.enclosing::<ParallelOperation>(ir).is_some() {
            return;
        }
        match parallelize(*operation, &cuts, ir) {
            Ok(task) => task.remark(ir, "is cut into tasks for threads"),
            Err(reason) => operation.remark(ir, format_args!("runs on one thread: {}", reason.message())),
        }
    });
}

/// `linalg-tile-for-cache`
pub(crate) fn tile_for_cache(root: Operation, ir: &mut Arena, target: &Target) {
    for_each_schedule(root, ir, target, |operation, schedule, ir| {
        let cuts = schedule.cache_cuts();
        if cuts.is_empty() {
            return;
        }
        match tile(*operation, &cuts, ir) {
            Ok(tiled) => tiled.remark(ir, "is tiled for the cache"),
            Err(reason) => operation.remark(ir, format_args!("is not tiled: {}", reason.message())),
        }
    });
}

/// `linalg-vectorize`
pub(crate) fn vectorize_all(root: Operation, ir: &mut Arena, target: &Target) {
    for operation in nests(root, target, ir) {
        let nest = Nest::new(operation, ir).expect(ON_MEMREFS);
        let tile = Schedule::new(&nest, target, ir).and_then(|schedule| schedule.register_tile());
        let outcome = tile.and_then(|tile| {
            vectorize::require_fit(&nest, &tile, ir)?;
            let length = nest.loops[tile.axis].size.unwrap_or(i64::MAX);
            let lanes = tile.lanes.iter().find(|&&lanes| lanes <= length).unwrap_or(&1);
            let direction = if nest.is_independent(tile.axis) { "its output" } else { "its reduction" };
            operation.remark(ir, format_args!("is vectorised, with {lanes} lanes along {direction}"));
            vectorize(operation, &tile, ir)
        });
        if let Err(reason) = outcome {
            operation.remark(ir, format_args!("is not vectorised: {}", reason.message()));
        }
    }
}

/// `linalg-lower-to-loops`
pub(crate) fn lower_all_to_loops(root: Operation, ir: &mut Arena, target: &Target) {
    for operation in nests(root, target, ir) {
        lower_to_loops(operation, ir).expect(ON_MEMREFS);
    }
}
