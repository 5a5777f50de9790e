//! Loops and conditions.

use marlstone_arith::AtomicRmwKind;
use marlstone_ir::{AffineMap, Arena, Block, DenseElementsAttribute, Operation, Type, Value};
use marlstone_parser::prelude::*;

use crate::{Application, syntax, verify};

kind! {
    /// How many of a map's results belong to each bound.
    pub GroupSizes: DenseElements = "a `dense<..>` of `i32`",
        |sizes| sizes.element_type() == Type::i32(sizes.context());
}

operations! {
    group affine_control;

    /// Counts from the largest lower bound to below the smallest upper one, carrying values between iterations.
    op For = "affine.for" {
        operands { lower_bound_operands*: INDEX, upper_bound_operands*: INDEX, inits*: ANY_TYPE }
        attributes { lower_bound_map as "lowerBoundMap": Map, upper_bound_map as "upperBoundMap": Map, step: Index }
        results { results*: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        traits { OperandSegments, AutomaticAllocationScope, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements { SpeculatableIf(has_unit_step) }
        syntax: custom(syntax::parse_for, syntax::print_for),
        verify_regions: verify::for_loop,
    }

    /// Runs the first region if the operands lie in an integer set, and else the second.
    op If = "affine.if" {
        operands { arguments*: ANY_TYPE }
        attributes { condition: Set }
        results { results*: ANY_TYPE }
        regions { then_region: SINGLE_BLOCK, else_region: AT_MOST_ONE_BLOCK }
        traits { RecursivelySpeculatable, RecursiveEffects, NoRegionArguments }
        rules { terminated_by(YieldOperation::definition) }
        syntax: custom(syntax::parse_if, syntax::print_if),
        verify: verify::conditional,
        verify_regions: verify::has_else_for_results,
    }

    /// Runs its body for every point of a grid, in any order, and reduces what it yields.
    op Parallel = "affine.parallel" {
        operands { map_operands*: INDEX }
        attributes {
            reductions: ArrayOf<AtomicRmwKind>,
            lower_bounds_map as "lowerBoundsMap": Map,
            lower_bounds_groups as "lowerBoundsGroups": GroupSizes,
            upper_bounds_map as "upperBoundsMap": Map,
            upper_bounds_groups as "upperBoundsGroups": GroupSizes,
            steps: ArrayOf<I64>,
        }
        results { results*: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        traits { AutomaticAllocationScope, RecursivelySpeculatable, RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        syntax: custom(syntax::parse_parallel, syntax::print_parallel),
        verify: verify::parallel,
    }

    /// Ends a region, and hands values to the operation that holds it.
    op Yield = "affine.yield" {
        operands { values*: ANY_TYPE }
        traits { Pure, Terminator, ReturnLike }
        rules { parent(&["affine.for", "affine.if", "affine.parallel"]) }
        syntax: format("attr-dict ($values^ `:` type($values))?"),
        verify: verify::yielded,
    }
}

/// Such a loop cannot overflow its counter, so it ends.
fn has_unit_step(operation: Operation, ir: &Arena) -> bool {
    operation.cast::<ForOperation>(ir).is_some_and(|for_loop| for_loop.step(ir) == 1)
}

impl ForOperation {
    /// The counter starts at the largest of these results.
    pub fn lower_bound<'a>(self, ir: &'a Arena) -> Application<'a> {
        Application::new(self.lower_bound_map(ir).map(), self.lower_bound_operands(ir))
    }

    /// The counter stays below all of these results.
    pub fn upper_bound<'a>(self, ir: &'a Arena) -> Application<'a> {
        Application::new(self.upper_bound_map(ir).map(), self.upper_bound_operands(ir))
    }

    /// The number of iterations, if both bounds are single constants and the step is positive.
    pub fn constant_trip_count(self, ir: &Arena) -> Option<u64> {
        let (lower, upper) = (self.lower_bound(ir).map.single_constant()?, self.upper_bound(ir).map.single_constant()?);
        let step = u64::try_from(self.step(ir)).ok().filter(|&step| step > 0)?;
        Some(upper.max(lower).abs_diff(lower).div_ceil(step))
    }

    /// The one block. It panics if the region is still empty, as do the two methods below.
    pub fn body(self, ir: &Arena) -> Block {
        self.region(ir).entry_block(ir).expect("a loop has a body")
    }

    /// The counter.
    pub fn induction_variable(self, ir: &Arena) -> Value {
        self.body(ir).arguments(ir)[0]
    }

    /// The body's arguments for the values that the loop carries.
    pub fn carried_values<'a>(self, ir: &'a Arena) -> &'a [Value] {
        &self.body(ir).arguments(ir)[1..]
    }
}

impl ParallelOperation {
    /// The lower bounds of all dimensions, one after another.
    pub fn lower_bounds<'a>(self, ir: &'a Arena) -> Application<'a> {
        Application::new(self.lower_bounds_map(ir).map(), self.split_operands(ir).0)
    }

    /// The upper bounds of all dimensions, one after another.
    pub fn upper_bounds<'a>(self, ir: &'a Arena) -> Application<'a> {
        Application::new(self.upper_bounds_map(ir).map(), self.split_operands(ir).1)
    }

    /// For each dimension, a map of the operands of [`Self::lower_bounds`]. Its counter starts at the largest result.
    pub fn lower_bound_maps(self, ir: &Arena) -> Vec<AffineMap> {
        split_map(self.lower_bounds(ir).map, self.lower_bounds_groups(ir))
    }

    /// For each dimension, a map of the operands of [`Self::upper_bounds`]. Its counter stays below all the results.
    pub fn upper_bound_maps(self, ir: &Arena) -> Vec<AffineMap> {
        split_map(self.upper_bounds(ir).map, self.upper_bounds_groups(ir))
    }

    fn split_operands<'a>(self, ir: &'a Arena) -> (&'a [Value], &'a [Value]) {
        let operands = self.map_operands(ir);
        operands.split_at(self.lower_bounds_map(ir).map().input_count().min(operands.len()))
    }
}

fn split_map(map: &AffineMap, sizes: DenseElementsAttribute) -> Vec<AffineMap> {
    let mut results = map.results();
    let next = |size| Some(map.with_results(results.split_off(..usize::try_from(size).ok()?)?.to_vec()));
    sizes.i64s().into_iter().flatten().map_while(next).collect()
}
