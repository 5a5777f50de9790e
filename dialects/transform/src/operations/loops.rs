//! Transforms of loops and their bounds.

use super::*;

operations! {
    group transform_loops;

    /// Simplifies `affine.min` and `affine.max`, given bounds on some values.
    op AffineSimplifyBoundedAffineOps = "transform.affine.simplify_bounded_affine_ops" {
        operands { target: HANDLE, bounded_values*: HANDLE }
        attributes { lower_bounds: I64Array, upper_bounds: I64Array }
        implements { Role::Transform, Consumes(1) }
        syntax: format(
            "$target `with` `[` ($bounded_values^ `:` type($bounded_values))? `]` `within` $lower_bounds `and` \
             $upper_bounds attr-dict `:` type($target)"
        ),
        verify: verify::simplify_bounded_affine_ops,
    }

    /// Replaces an `affine.min` or `affine.max` whose outcome is known.
    op AffineSimplifyMinMaxAffineOps = "transform.affine.simplify_min_max_affine_ops" {
        operands { target: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` type($target)"),
    }

    /// Merges a perfect nest into one loop.
    op LoopCoalesce = "transform.loop.coalesce" {
        operands { target: HANDLE }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type($target, $transformed)"),
    }

    family {
        operands { target: HANDLE }
        results { transformed*: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    } for {
        /// Turns an `scf.forall` into a nest of `scf.for`.
        op LoopForallToFor = "transform.loop.forall_to_for";
        /// Turns an `scf.forall` into an `scf.parallel`.
        op LoopForallToParallel = "transform.loop.forall_to_parallel";
        /// Turns an `scf.parallel` into a nest of `scf.for`.
        op LoopParallelForToNestedFors = "transform.loop.parallel_for_to_nested_fors";
    }

    /// Merges two independent loops with equal bounds.
    op LoopFuseSibling = "transform.loop.fuse_sibling" {
        operands { target: HANDLE, source: HANDLE }
        results { fused_loop: HANDLE }
        implements { Role::Transform, Consumes(2) }
        syntax: format("$target `into` $source attr-dict `:` functional-type(operands, results)"),
    }

    /// Hoists matching extractions and insertions out of a loop.
    op LoopHoistLoopInvariantSubsets = "transform.loop.hoist_loop_invariant_subsets" {
        operands { target: HANDLE }
        implements { Role::Transform }
        syntax: format("$target attr-dict `:` type($target)"),
    }

    /// Moves an operation into a new function.
    op LoopOutline = "transform.loop.outline" {
        operands { target: HANDLE }
        attributes { func_name: Str }
        results { function: HANDLE, call: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Splits off a loop's first iteration, or its partial last one.
    op LoopPeel = "transform.loop.peel" {
        operands { target: handle_to!("scf.for") }
        attributes { peel_front: Bool = false, fail_if_already_divisible: Bool = false }
        results { peeled_loop: HANDLE, remainder_loop: HANDLE }
        implements { Role::Transform, Consumes(1), FIELD_NAMES }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Overlaps the iterations of a loop.
    op LoopPipeline = "transform.loop.pipeline" {
        operands { target: handle_to!("scf.for") }
        attributes { iteration_interval: I64 = 1, read_latency: I64 = 10 }
        results { transformed: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` functional-type(operands, results)"),
    }

    /// Replaces a loop of one iteration by its body.
    op LoopPromoteIfOneIteration = "transform.loop.promote_if_one_iteration" {
        operands { target: HANDLE }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` type($target)"),
    }

    family {
        operands { target: HANDLE }
        attributes { factor: Positive<I64> }
        implements { Role::Transform, Consumes(1) }
        syntax: format("$target attr-dict `:` type($target)"),
    } for {
        /// Repeats a loop's body.
        op LoopUnroll = "transform.loop.unroll";
        /// Unrolls a loop and merges the copies of its inner loops.
        op LoopUnrollAndJam = "transform.loop.unroll_and_jam";
    }

    /// Replaces an `scf.if` by one branch, on the script's word.
    op ScfTakeAssumedBranch = "transform.scf.take_assumed_branch" {
        operands { target: HANDLE }
        flags { take_else_branch }
        implements { Role::Transform }
        syntax: format(
            "$target (`take_else_branch` $take_else_branch^)? attr-dict `:` functional-type(operands, results)"
        ),
    }
}
