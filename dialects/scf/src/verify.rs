//! What the declarations cannot say.

use std::collections::HashSet;
use std::iter::repeat_n;

use marlstone_ir::{Arena, Operation, OperationView, Region, Result, Type, Value, bail, ensure};
use marlstone_support::{DeviceMapping, ParallelCombining, constant_integer, types_of, verify_types_match};

use crate::{
    ConditionOperation, ExecuteRegionOperation, ForOperation, ForallOperation, IfOperation, InParallelOperation,
    IndexSwitchOperation, ParallelOperation, ReduceOperation, ReduceReturnOperation, WhileOperation, YieldOperation,
};

fn terminator<V: OperationView>(region: Region, ir: &Arena) -> Result<V> {
    match region.last_block(ir).and_then(|block| block.last_operation(ir)?.cast(ir)) {
        Some(terminator) => Ok(terminator),
        None => bail!("needs region {} to end in '{}'", region.index(ir).unwrap_or(0), V::definition().name),
    }
}

/// The body takes `count` counters of type `counter`, and then a value for each of `carried`.
fn body_arguments<'c>(body: Region, counter: Type<'c>, count: usize, carried: &[Value], ir: &Arena<'c>) -> Result<()> {
    let (arguments, expected) = (body.arguments(ir), count + carried.len());
    ensure!(arguments.len() == expected, "needs {expected} block arguments, but has {}", arguments.len());
    let (counters, rest) = arguments.split_at(count);
    verify_types_match("counter", types_of(counters, ir), "the type of its bounds", repeat_n(counter, count))?;
    verify_types_match("carried argument", types_of(rest, ir), "the initial value", types_of(carried, ir))
}

/// Each `scf.yield` that leaves the operation gives a value for each result.
pub(crate) fn yields(operation: Operation, ir: &Arena) -> Result<()> {
    let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
    for exit in blocks.filter_map(|block| block.last_operation(ir)?.cast::<YieldOperation>(ir)) {
        verify_types_match("yielded value", exit.operand_types(ir), "its type", operation.result_types(ir))
            .map_err(|error| error.with_note("the yield", exit.location(ir).position()))?;
    }
    Ok(())
}

pub(crate) fn execute_region(execute: ExecuteRegionOperation, ir: &Arena) -> Result<()> {
    ensure!(!execute.region(ir).is_empty(ir), "needs at least one block");
    ensure!(execute.region(ir).arguments(ir).is_empty(), "cannot give its region any arguments");
    Ok(())
}

pub(crate) fn conditional(conditional: IfOperation, ir: &Arena) -> Result<()> {
    let has_else = !conditional.else_region(ir).is_empty(ir);
    ensure!(has_else || conditional.results(ir).is_empty(), "has results, so it needs an `else` region");
    Ok(())
}

pub(crate) fn index_switch(switch: IndexSwitchOperation, ir: &Arena) -> Result<()> {
    let (cases, region_count) = (switch.cases(ir), switch.case_regions(ir).len());
    ensure!(cases.len() == region_count, "has {} case values for {region_count} regions", cases.len());
    let mut seen = HashSet::new();
    if let Some(case) = cases.iter().find(|&case| !seen.insert(case)) {
        bail!("has the case {case} twice");
    }
    for &region in switch.regions(ir) {
        terminator::<YieldOperation>(region, ir)?;
    }
    yields(*switch, ir)
}

pub(crate) fn for_loop(for_loop: ForOperation, ir: &Arena) -> Result<()> {
    let (carried, results) = (for_loop.init_args(ir).len(), for_loop.results(ir).len());
    ensure!(carried == results, "carries {carried} values, but has {results} results");
    Ok(())
}

pub(crate) fn for_body(for_loop: ForOperation, ir: &Arena) -> Result<()> {
    let carried = for_loop.init_args(ir);
    body_arguments(for_loop.region(ir), for_loop.step(ir).ty(ir), 1, carried, ir)?;
    verify_types_match("result", for_loop.result_types(ir), "the initial value", types_of(carried, ir))?;
    yields(*for_loop, ir)
}

pub(crate) fn while_loop(while_loop: WhileOperation, ir: &Arena) -> Result<()> {
    terminator::<ConditionOperation>(while_loop.before(ir), ir)?;
    terminator::<YieldOperation>(while_loop.after(ir), ir).map(drop)
}

pub(crate) fn while_edges(while_loop: WhileOperation, ir: &Arena) -> Result<()> {
    let (before, after) = (while_loop.before(ir), while_loop.after(ir));
    let forwarded = terminator::<ConditionOperation>(before, ir)?.args(ir);
    let yielded = terminator::<YieldOperation>(after, ir)?.results(ir);
    for (noun, sent, receiver, received) in [
        ("initial value", while_loop.inits(ir), "the first region", before.arguments(ir)),
        ("yielded value", yielded, "the first region", before.arguments(ir)),
        ("forwarded value", forwarded, "its type", while_loop.results(ir)),
        ("forwarded value", forwarded, "the second region", after.arguments(ir)),
    ] {
        verify_types_match(noun, types_of(sent, ir), receiver, types_of(received, ir))?;
    }
    Ok(())
}

pub(crate) fn parallel(parallel: ParallelOperation, ir: &Arena) -> Result<()> {
    let steps = parallel.step(ir);
    ensure!(!steps.is_empty(), "needs at least one dimension");
    for step in steps.iter().filter_map(|&step| constant_integer(step, ir)) {
        ensure!(step > 0, "needs positive steps, not {step}");
    }
    body_arguments(parallel.region(ir), Type::index(ir.context()), steps.len(), &[], ir)?;
    let reduce = terminator::<ReduceOperation>(parallel.region(ir), ir)?;
    let results = parallel.results(ir).len();
    for (noun, count) in [("reductions", reduce.reductions(ir).len()), ("initial values", parallel.init_vals(ir).len())]
    {
        ensure!(count == results, "has {results} results, but {count} {noun}");
    }
    if reduce.operands(ir).len() == results {
        verify_types_match("operand", reduce.operand_types(ir), "the loop's type", parallel.result_types(ir))
            .map_err(|error| reduce.blame(ir, error))?;
    }
    Ok(())
}

pub(crate) fn reduce(reduce: ReduceOperation, ir: &Arena) -> Result<()> {
    let (operands, regions) = (reduce.operands(ir), reduce.reductions(ir));
    ensure!(operands.len() == regions.len(), "has {} operands, but {} regions", operands.len(), regions.len());
    for (operand, &region) in operands.iter().zip(regions) {
        let arguments = types_of(region.arguments(ir), ir);
        verify_types_match("block argument", arguments, "a reduction of its operand", repeat_n(operand.ty(ir), 2))?;
        terminator::<ReduceReturnOperation>(region, ir)?;
    }
    Ok(())
}

pub(crate) fn reduce_return(terminator: ReduceReturnOperation, ir: &Arena) -> Result<()> {
    let Some(partial) = terminator.parent_region(ir).and_then(|region| region.arguments(ir).first()) else {
        return Ok(());
    };
    let (expected, found) = (partial.ty(ir), terminator.result(ir).ty(ir));
    ensure!(found == expected, "gives {found} in a reduction of {expected}");
    Ok(())
}

pub(crate) fn forall(forall: ForallOperation, ir: &Arena) -> Result<()> {
    let (rank, outputs) = (forall.static_lower_bound(ir).len(), forall.outputs(ir));
    verify_types_match("result", forall.result_types(ir), "`shared_outs`", types_of(outputs, ir))?;
    body_arguments(forall.region(ir), Type::index(ir.context()), rank, outputs, ir)?;
    if let Some(mapping) = forall.mapping(ir).filter(|mapping| !mapping.is_empty()) {
        let masks = mapping.iter().filter(|&entry| DeviceMapping::of(entry) == Some(DeviceMapping::Mask)).count();
        ensure!(mapping.len() - masks == rank, "needs `mapping` to place each of its {rank} dimensions");
        ensure!(masks <= 1, "takes at most one mask in `mapping`");
    }
    forall.lower_bounds(ir).verify("lower bounds", rank)?;
    forall.upper_bounds(ir).verify("upper bounds", rank)?;
    forall.steps(ir).verify("steps", rank)
}

pub(crate) fn in_parallel(in_parallel: InParallelOperation, ir: &Arena) -> Result<()> {
    let Some(forall) = in_parallel.enclosing::<ForallOperation>(ir) else { return Ok(()) };
    let shared = forall.region(ir).arguments(ir).get(forall.static_lower_bound(ir).len()..).unwrap_or_default();
    for update in in_parallel.region(ir).operations(ir).filter(|update| update.is_registered(ir)) {
        let Some(ParallelCombining { destinations }) = update.interface(ir) else {
            bail!("holds '{}', which is not a parallel update", update.name(ir));
        };
        if !update.values_of(ir, destinations).iter().all(|destination| shared.contains(destination)) {
            return Err(update.error(ir, "may update only a shared output of the enclosing loop"));
        }
    }
    Ok(())
}
