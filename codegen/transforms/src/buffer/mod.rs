//! What goes before and after bufferization.

mod empty_tensors;
mod liveness;
mod ownership;
mod placement;
mod realloc;
mod results;

pub use empty_tensors::{eliminate_empty_tensors, empty_tensors_to_allocations};
pub use liveness::free_after_last_use;
use marlstone_ir::pass::{Pass, PassOption};
pub use placement::{hoist_allocations, hoist_allocations_from_loops, promote_to_stack};
pub use realloc::expand_realloc;
pub use results::{OutParameters, drop_equivalent_results};

/// `empty-tensor-to-alloc-tensor`
pub static EMPTY_TENSOR_TO_ALLOC_TENSOR: Pass =
    Pass::new("empty-tensor-to-alloc-tensor", "Rewrite tensor.empty as bufferization.alloc_tensor", |root, ir| {
        empty_tensors_to_allocations(root, ir);
        Ok(())
    })
    .local();

/// `eliminate-empty-tensors`
pub static ELIMINATE_EMPTY_TENSORS: Pass =
    Pass::new("eliminate-empty-tensors", "Compute a tensor in the place that it is inserted into", |root, ir| {
        eliminate_empty_tensors(root, ir);
        Ok(())
    })
    .local();

/// `drop-equivalent-buffer-results`
pub static DROP_EQUIVALENT_BUFFER_RESULTS: Pass = Pass::new(
    "drop-equivalent-buffer-results",
    "Drop the results of private functions that are their arguments",
    |root, ir| {
        drop_equivalent_results(root, ir);
        Ok(())
    },
);

/// `buffer-results-to-out-params`
pub static BUFFER_RESULTS_TO_OUT_PARAMS: Pass = Pass::of::<OutParameters>();

/// `buffer-hoisting`
pub static BUFFER_HOISTING: Pass = Pass::new("buffer-hoisting", "Move allocations out of conditionals", |root, ir| {
    hoist_allocations(root, ir);
    Ok(())
})
.local();

/// `buffer-loop-hoisting`
pub static BUFFER_LOOP_HOISTING: Pass =
    Pass::new("buffer-loop-hoisting", "Move allocations out of loops", |root, ir| {
        hoist_allocations_from_loops(root, ir);
        Ok(())
    })
    .local();

/// `promote-buffers-to-stack`
pub static PROMOTE_BUFFERS_TO_STACK: Pass = Pass::with_options(
    "promote-buffers-to-stack",
    "Put small allocations that do not escape on the stack",
    &[
        PassOption::integer("max-alloc-size-in-bytes", 1024, "The largest static size"),
        PassOption::integer(
            "max-rank-of-allocated-memref",
            1,
            "The highest rank of one whose sizes are ranks of memrefs",
        ),
    ],
    |root, ir, options| {
        promote_to_stack(
            root,
            ir,
            options.integer("max-alloc-size-in-bytes"),
            options.integer("max-rank-of-allocated-memref"),
        );
        Ok(())
    },
)
.local();

/// `expand-realloc`
pub static EXPAND_REALLOC: Pass = Pass::with_options(
    "expand-realloc",
    "Spell out memref.realloc",
    &[PassOption::flag("emit-deallocs", true, "Free the old buffer after it is copied")],
    |root, ir, options| {
        for realloc in marlstone_lowering::build::collect(root, ir, |it| it.cast(ir)) {
            expand_realloc(realloc, ir, options.flag("emit-deallocs"));
        }
        Ok(())
    },
)
.local();

/// `ownership-based-buffer-deallocation`
pub static OWNERSHIP_BASED_BUFFER_DEALLOCATION: Pass = Pass::with_options(
    "ownership-based-buffer-deallocation",
    "Free each allocation with bufferization.dealloc, and return only new buffers",
    &[marlstone_lowering::DYNAMIC_OWNERSHIP],
    ownership::insert_deallocations,
);

/// `buffer-deallocation-simplification`
pub static BUFFER_DEALLOCATION_SIMPLIFICATION: Pass = Pass::new(
    "buffer-deallocation-simplification",
    "Drop the tests of bufferization.dealloc whose outcome is known",
    |root, ir| {
        ownership::simplify_deallocations(root, ir);
        Ok(())
    },
)
.local();

/// `optimize-allocation-liveness`
pub static OPTIMIZE_ALLOCATION_LIVENESS: Pass = Pass::new(
    "optimize-allocation-liveness",
    "Move each memref.dealloc up to the last use of its buffer",
    |root, ir| {
        free_after_last_use(root, ir);
        Ok(())
    },
)
.on("func.func")
.local();

/// The passes of this module.
pub static PASSES: &[&Pass] = &[
    &BUFFER_DEALLOCATION_SIMPLIFICATION,
    &BUFFER_HOISTING,
    &BUFFER_LOOP_HOISTING,
    &BUFFER_RESULTS_TO_OUT_PARAMS,
    &DROP_EQUIVALENT_BUFFER_RESULTS,
    &ELIMINATE_EMPTY_TENSORS,
    &EMPTY_TENSOR_TO_ALLOC_TENSOR,
    &EXPAND_REALLOC,
    &OPTIMIZE_ALLOCATION_LIVENESS,
    &OWNERSHIP_BASED_BUFFER_DEALLOCATION,
    &PROMOTE_BUFFERS_TO_STACK,
];
