//! The declarations.

use crate::{syntax, verify};
use marlstone_ir::Arena;
use marlstone_parser::prelude::*;
use marlstone_support::{DeviceMappings, MixedList};

operations! {
    group scf_operations;

    /// Ends the first region of an `scf.while`, and passes values to the second region or out of the loop.
    op Condition = "scf.condition" {
        operands { condition: I1, args*: ANY_TYPE }
        traits { Pure, Terminator }
        rules { parent(&["scf.while"]) }
        syntax: format("`(` $condition `)` attr-dict ($args^ `:` type($args))?"),
    }

    /// Runs its region once. The region may branch between blocks.
    op ExecuteRegion = "scf.execute_region" {
        flags { no_inline }
        results { result*: ANY_TYPE }
        regions { region: ANY_REGION }
        traits { RecursiveEffects }
        syntax: custom(syntax::parse_execute_region, syntax::print_execute_region),
        verify: verify::execute_region,
        verify_regions: verify::yields,
    }

    /// Counts from a lower bound to below an upper one, carrying values from each iteration to the next.
    op For = "scf.for" {
        operands {
            lower_bound: SIGNLESS_INTEGER_OR_INDEX,
            upper_bound: SIGNLESS_INTEGER_OR_INDEX,
            step: SIGNLESS_INTEGER_OR_INDEX,
            init_args*: ANY_TYPE,
        }
        flags { unsigned_cmp as "unsignedCmp" }
        results { results*: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        traits { AutomaticAllocationScope, RecursiveEffects, RecursivelySpeculatable }
        rules { same_type(&["lower_bound", "upper_bound", "step"]), terminated_by(YieldOperation::definition) }
        syntax: custom(syntax::parse_for, syntax::print_for),
        verify: verify::for_loop,
        verify_regions: verify::for_body,
    }

    /// Runs its body for every point of a grid, in any order. The iterations fill disjoint parts of shared tensors.
    op Forall = "scf.forall" {
        operands {
            dynamic_lower_bound*: INDEX,
            dynamic_upper_bound*: INDEX,
            dynamic_step*: INDEX,
            outputs*: RANKED_TENSOR,
        }
        attributes {
            static_lower_bound as "staticLowerBound": I64Array,
            static_upper_bound as "staticUpperBound": I64Array,
            static_step as "staticStep": I64Array,
            mapping?: DeviceMappings,
        }
        results { results*: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        traits { OperandSegments, AutomaticAllocationScope, RecursiveEffects }
        rules { terminated_by(InParallelOperation::definition) }
        syntax: custom(syntax::parse_forall, syntax::print_forall),
        verify: verify::forall,
    }

    /// Ends an `scf.forall`, and holds what each iteration writes to the shared tensors.
    op InParallel = "scf.forall.in_parallel" {
        regions { region: SINGLE_BLOCK }
        traits { Pure, Terminator, NoTerminator, SingleBlock, GraphRegions }
        rules { parent(&["scf.forall"]) }
        syntax: custom(syntax::parse_in_parallel, syntax::print_in_parallel),
        verify: verify::in_parallel,
    }

    /// Runs one region or the other, and gives what it yields.
    op If = "scf.if" {
        operands { condition: I1 }
        results { results*: ANY_TYPE }
        regions { then_region: SINGLE_BLOCK, else_region: AT_MOST_ONE_BLOCK }
        traits { RecursiveEffects, RecursivelySpeculatable, NoRegionArguments }
        rules { terminated_by(YieldOperation::definition) }
        syntax: custom(syntax::parse_if, syntax::print_if),
        verify: verify::conditional,
        verify_regions: verify::yields,
    }

    /// Runs the region whose case equals an index, or else the default one.
    op IndexSwitch = "scf.index_switch" {
        operands { arg: INDEX }
        attributes { cases: I64Array }
        results { results*: ANY_TYPE }
        regions { default_region: SINGLE_BLOCK, case_regions*: SINGLE_BLOCK }
        traits { RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        syntax: format(
            "$arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $case_regions) `\\n` `` `default` \
             $default_region"
        ).with(&[syntax::SWITCH_CASES]),
        verify: verify::index_switch,
    }

    /// Runs its body for every point of a grid, in any order, and reduces values over all of them.
    op Parallel = "scf.parallel" {
        operands { lower_bound*: INDEX, upper_bound*: INDEX, step*: INDEX, init_vals*: ANY_TYPE }
        results { results*: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        traits { AutomaticAllocationScope, OperandSegments, RecursiveEffects }
        rules { terminated_by(ReduceOperation::definition) }
        syntax: custom(syntax::parse_parallel, syntax::print_parallel),
        verify: verify::parallel,
    }

    /// Ends an `scf.parallel`. Each operand has a region that combines two partial results.
    op Reduce = "scf.reduce" {
        operands { operands*: ANY_TYPE }
        regions { reductions*: SINGLE_BLOCK }
        traits { Terminator, RecursiveEffects }
        rules { parent(&["scf.parallel"]) }
        // With no region before it, a dictionary would be read as one.
        implements { FitsSyntax(|reduce, ir| !reduce.regions(ir).is_empty()) }
        syntax: format("(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict"),
        verify_regions: verify::reduce,
    }

    /// Ends a region of an `scf.reduce` with the combined value.
    op ReduceReturn = "scf.reduce.return" {
        operands { result: ANY_TYPE }
        traits { Pure, Terminator }
        rules { parent(&["scf.reduce"]) }
        syntax: format("$result attr-dict `:` type($result)"),
        verify: verify::reduce_return,
    }

    /// Runs its two regions in turn, until the first says to stop.
    op While = "scf.while" {
        operands { inits*: ANY_TYPE }
        results { results*: ANY_TYPE }
        regions { before: SINGLE_BLOCK, after: SINGLE_BLOCK }
        traits { RecursiveEffects }
        syntax: custom(syntax::parse_while, syntax::print_while),
        verify: verify::while_loop,
        verify_regions: verify::while_edges,
    }

    /// Ends a region, and hands values to the operation that holds it.
    op Yield = "scf.yield" {
        operands { results*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        rules { parent(&["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"]) }
        syntax: format("attr-dict ($results^ `:` type($results))?"),
    }
}

impl ForallOperation {
    /// Where each counter starts.
    pub fn lower_bounds<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_lower_bound(ir), self.dynamic_lower_bound(ir))
    }

    /// What each counter stays below.
    pub fn upper_bounds<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_upper_bound(ir), self.dynamic_upper_bound(ir))
    }

    /// How far each counter moves.
    pub fn steps<'a>(self, ir: &'a Arena) -> MixedList<'a> {
        MixedList::new(self.static_step(ir), self.dynamic_step(ir))
    }
}
