//! The canonicalization patterns.

mod conditional;
mod forall;
mod loops;
mod merge;
mod parallel;
mod while_loop;

use marlstone_arith::ConstantOperation;
use marlstone_ir::{
    BoolAttribute,
    rewrite::{forward_invariant_inputs, merge_equal_inputs, prelude::*, remove_unused_inputs},
};

use crate::{flow::region_for, operations::*};

pub(crate) static FOLDS: &[Attachment] = folds! { IfOperation => conditional::swap_on_complement };

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    ExecuteRegionOperation => [inline_region],
    IndexSwitchOperation => [decide_switch],
    IfOperation => [
        merge::neighbours,
        merge::nested,
        conditional::propagate_condition,
        conditional::yields_to_selects,
        conditional::drop_empty_else,
        conditional::decide,
        conditional::yields_to_condition,
    ],
    ForOperation => [loops::remove_trivial, loops::carry_uncast_tensor],
    WhileOperation => [
        while_loop::propagate_condition,
        while_loop::repeat_comparison,
        while_loop::align_arguments,
        while_loop::sink_conditional,
    ],
    ParallelOperation => [parallel::drop_trivial_dimensions, parallel::merge_nested],
    ForallOperation => [
        forall::share_uncast_tensors,
        forall::make_bounds_static,
        forall::drop_idle_outputs,
        forall::drop_trivial_dimensions,
    ],
    marlstone_tensor::DimOperation => [forall::dimension_of_output],
    ExecuteRegionOperation | IndexSwitchOperation | IfOperation | ForOperation | WhileOperation => [
        forward_invariant_inputs,
        merge_equal_inputs,
        remove_unused_inputs,
    ],
};

/// The one block of a region that the verifier has found to have one.
fn block_of(region: Region, ir: &Arena) -> Block {
    region.entry_block(ir).expect("a verified region has a block")
}

fn terminator_of(region: Region, ir: &Arena) -> Operation {
    block_of(region, ir).last_operation(ir).expect("a verified block has a terminator")
}

fn is_inside(value: Value, operation: impl Into<Operation>, ir: &Arena) -> bool {
    let (operation, holder) = (operation.into(), value.parent_block(ir).and_then(|block| block.parent_operation(ir)));
    holder.is_some_and(|holder| operation.contains(ir, holder))
}

fn boolean<'c>(value: bool, location: Location<'c>, rewriter: &mut Rewriter<'_, 'c>) -> Value {
    ConstantOperation::create(rewriter, BoolAttribute::new(location.context(), value), location)
}

fn types_of<'c>(values: &[Value], ir: &Arena<'c>) -> Vec<Type<'c>> {
    marlstone_support::types_of(values, ir).collect()
}

fn decide_switch(switch: IndexSwitchOperation, rewriter: &mut Rewriter) -> Matched {
    let chosen = region_for(switch, rewriter, switch.arg(rewriter).constant_i64(rewriter)?);
    let region = switch.regions(rewriter)[chosen];
    rewriter.replace_with_region(switch, region, &[])
}

/// Several blocks can only be spread into a function or another `execute_region`.
fn inline_region(execute: ExecuteRegionOperation, rewriter: &mut Rewriter) -> Matched {
    let (region, block, location) =
        (execute.region(rewriter), execute.parent_block(rewriter)?, execute.location(rewriter));
    require(!execute.no_inline(rewriter))?;
    if region.single_block(rewriter).is_some() && terminator_of(region, rewriter).is::<YieldOperation>(rewriter) {
        return rewriter.replace_with_region(execute, region, &[]);
    }
    let (parent, place, entry) =
        (execute.parent_operation(rewriter)?, execute.parent_region(rewriter)?, region.entry_block(rewriter)?);
    let is_function = parent.interface::<marlstone_ir::interfaces::Callable>(rewriter).is_some();
    require(is_function || parent.is::<ExecuteRegionOperation>(rewriter))?;
    let branch =
        |target, values: &[Value]| marlstone_cf::BranchOperation::builder(location).dest_operands(values).dest(target);
    let (block, rest) = block.split_at(rewriter, *execute);
    let results: Vec<Value> = execute
        .result_types(rewriter)
        .collect::<Vec<_>>()
        .into_iter()
        .map(|ty| rest.add_argument(rewriter, ty, location))
        .collect();
    branch(entry, &[]).build(&mut rewriter.at(InsertionPoint::End(block)));
    for exit in region.operations(rewriter).filter(|it| it.is::<YieldOperation>(rewriter)).collect::<Vec<_>>() {
        let values = exit.operands(rewriter).to_vec();
        branch(rest, &values).build(&mut rewriter.at(InsertionPoint::Before(exit)));
        rewriter.erase(exit);
    }
    region.move_blocks_to(rewriter, place, Some(rest));
    rewriter.replace(execute, &results)
}
