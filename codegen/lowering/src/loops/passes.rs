//! The passes of the loop stage for CPUs. Each applies one transform, as the [`Schedule`] says, to every structured
//! operation on memrefs.

use marlstone_arith as arith;
use marlstone_ir::{Arena, Operation};
use marlstone_math::FmaOperation;
use marlstone_scf::ParallelOperation;
use marlstone_support::Structured;

use super::{
    Packing, Product, Reduction, check_sizes,
    distribute::distribute,
    emit_kernel, interchange,
    kernel::Kernel,
    lower_to_loops,
    nest::Nest,
    parallelize,
    schedule::{REDUCTION_PARTS, Schedule},
    split_reduction, tile, vectorize,
};
use crate::{Emitter, Target, build::collect, stack::move_to_stack};

pub(super) const ON_MEMREFS: &str = "only operations on memrefs are chosen";

/// The operations that are to become loops, innermost first.
pub(super) fn nests(root: Operation, ir: &Arena) -> Vec<Structured> {
    let is_chosen = |operation: &Structured| !operation.operand_types(ir).any(|ty| ty.is_tensor());
    collect(root, ir, |operation| Structured::of(operation, ir).filter(is_chosen))
}

/// Calls `apply` for each nest that has a schedule.
fn for_each_schedule(
    root: Operation,
    ir: &mut Arena,
    target: &Target,
    apply: impl Fn(Structured, &Schedule, &mut Arena),
) {
    for operation in nests(root, ir) {
        let nest = Nest::new(operation, ir).expect(ON_MEMREFS);
        if let Ok(schedule) = Schedule::new(&nest, target, ir) {
            apply(operation, &schedule, ir);
        }
    }
}

/// `linalg-prepare-products`
pub(crate) fn prepare_products(root: Operation, ir: &mut Arena, target: &Target) {
    let packing = |operation: Structured, ir: &Arena| {
        let reduction = Reduction::of(operation, ir).filter(|reduction| reduction.finish.is_none())?;
        Packing::choose(&reduction, &|_| false, target, ir).map(|packing| (reduction, packing))
    };
    for operation in nests(root, ir) {
        // A product need not go without a kernel for something else that its loops compute.
        if operation.outputs(ir).len() > 1 && operation.iterator_types(ir).len() > 2 {
            distribute(operation, |parts, ir| parts.iter().any(|&part| packing(part, ir).is_some()), ir);
        }
    }
    for operation in nests(root, ir) {
        if let Some(kernel) = Kernel::of(operation, target, ir) {
            // There it goes along when the operation is outlined, and is then seen to be unused.
            if let Some(scratch) = kernel.reduction.scratch(ir).and_then(|scratch| scratch.cast(ir)) {
                move_to_stack(scratch, *operation, ir);
            }
        } else if let Some((reduction, packing)) = packing(operation, ir) {
            packing.apply(&reduction, ir);
        } else if !target.has_fma {
            split_multiply_add(operation, ir);
        }
    }
}

/// Spells a product's `math.fma` as a multiplication and an addition, for a target on which rounding once is slow. The
/// rounding of a reduction is open anyway.
fn split_multiply_add(operation: Structured, ir: &mut Arena) {
    let Some(product) = Product::of(operation, ir) else { return };
    let Some(fused) = operation.yielded_values(ir)[0].defined_by::<FmaOperation>(ir) else { return };
    if product.loops(operation, ir).contains(&super::ProductLoop::Depth) {
        let operands = fused.operands(ir).to_vec();
        let emitter = &mut Emitter::before(ir, fused);
        let term = emitter.apply::<arith::MulFOperation>(&operands[..2]);
        let sum = emitter.apply::<arith::AddFOperation>(&[operands[2], term]);
        fused.replace_with(ir, &[sum]);
    }
}

/// `linalg-check-sizes`
pub(crate) fn check_all_sizes(root: Operation, ir: &mut Arena) {
    for operation in nests(root, ir) {
        check_sizes(operation, ir).expect(ON_MEMREFS);
    }
}

/// `linalg-emit-kernels`
pub(crate) fn emit_kernels(root: Operation, ir: &mut Arena, target: &Target) {
    for operation in nests(root, ir) {
        // The later passes take what gets no kernel.
        _ = emit_kernel(operation, target, ir);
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
    for operation in nests(root, ir) {
        let nest = Nest::new(operation, ir).expect(ON_MEMREFS);
        let tile = Schedule::new(&nest, target, ir).and_then(|schedule| schedule.register_tile());
        let outcome = tile.and_then(|tile| {
            vectorize::require_fit(&nest, &tile, ir)?;
            let length = nest.loops[tile.axis].size.unwrap_or(i64::MAX);
            let rest = if tile.masks_rest { length } else { 1 };
            let lanes = tile.lanes.iter().find(|&&lanes| lanes <= length).unwrap_or(&rest);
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
pub(crate) fn lower_all_to_loops(root: Operation, ir: &mut Arena) {
    for operation in nests(root, ir) {
        lower_to_loops(operation, ir).expect(ON_MEMREFS);
    }
}
