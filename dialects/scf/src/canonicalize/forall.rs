//! Patterns of `scf.forall`.

use marlstone_arith::ConstantOperation;
use marlstone_ir::{DYNAMIC, DenseArrayAttribute, OperationState, rewrite::prelude::*};
use marlstone_support::{Mixed, ParallelCombining};
use marlstone_tensor::{DimOperation, InsertSliceOperation, ParallelInsertSliceOperation};

use super::{
    block_of,
    loops::{more_static_source, retype},
    parallel::trip_count,
    terminator_of, types_of,
};
use crate::ForallOperation;

fn dimensions(forall: ForallOperation, ir: &Arena) -> Vec<[Mixed; 3]> {
    let bounds = forall.lower_bounds(ir).iter().zip(forall.upper_bounds(ir).iter());
    bounds.zip(forall.steps(ir).iter()).map(|((lower, upper), step)| [lower, upper, step]).collect()
}

fn set_dimensions(forall: ForallOperation, ir: &mut Arena, dimensions: &[[Mixed; 3]]) {
    for (field, name) in ["staticLowerBound", "staticUpperBound", "staticStep"].into_iter().enumerate() {
        let (mut numbers, mut values) = (Vec::new(), Vec::new());
        dimensions.iter().for_each(|bounds| match bounds[field] {
            Mixed::Static(number) => numbers.push(number),
            Mixed::Dynamic(value) => {
                numbers.push(DYNAMIC);
                values.push(value);
            }
        });
        forall.set_operand_field(ir, field, &values);
        forall.set_attribute(ir, name, DenseArrayAttribute::i64s(ir.context(), &numbers));
    }
}

/// The body's arguments for the outputs.
fn shared(forall: ForallOperation, ir: &Arena) -> Vec<Value> {
    forall.region(ir).arguments(ir)[forall.static_step(ir).len()..].to_vec()
}

/// The operations of the terminator that write to a shared tensor.
fn writers(shared: Value, ir: &Arena) -> Vec<Operation> {
    let writes = |user: &Operation| {
        user.interface::<ParallelCombining>(ir).is_some_and(|it| user.values_of(ir, it.destinations).contains(&shared))
    };
    let mut writers: Vec<_> = shared.users(ir).filter(writes).collect();
    writers.dedup();
    writers
}

pub(super) fn dimension_of_output(dimension: DimOperation, rewriter: &mut Rewriter) -> Matched {
    let result = dimension.source(rewriter);
    let output = result.defined_by::<ForallOperation>(rewriter)?.outputs(rewriter)[result.index(rewriter)];
    dimension.set_source(rewriter, output);
    Some(())
}

pub(super) fn make_bounds_static(forall: ForallOperation, rewriter: &mut Rewriter) -> Matched {
    let old = dimensions(forall, rewriter);
    let known =
        |bound: Mixed| bound.constant(rewriter).filter(|&number| number != DYNAMIC).map_or(bound, Mixed::Static);
    let new: Vec<_> = old.iter().map(|bounds| bounds.map(known)).collect();
    require(new != old)?;
    set_dimensions(forall, rewriter, &new);
    Some(())
}

/// Shares the source of an output's cast, with casts inside and after the loop.
pub(super) fn share_uncast_tensors(forall: ForallOperation, rewriter: &mut Rewriter) -> Matched {
    let (mut outputs, body) = (forall.outputs(rewriter).to_vec(), block_of(forall.region(rewriter), rewriter));
    let mut sources = Vec::new();
    for (index, argument) in shared(forall, rewriter).into_iter().enumerate() {
        let Some(source) = more_static_source(outputs[index], rewriter) else { continue };
        // A slice may lie outside the sizes that the cast hid.
        let stays_valid = writers(argument, rewriter).into_iter().all(|writer| {
            let mut operands = writer.operands(rewriter).to_vec();
            operands.iter_mut().skip(1).filter(|operand| **operand == argument).for_each(|operand| *operand = source);
            marlstone_support::editing::accepts_operands(writer, rewriter, &operands)
        });
        if stays_valid {
            sources.push((index, source));
        }
    }
    require(!sources.is_empty())?;
    for &(index, source) in sources.iter().rev() {
        let (ty, argument) = (source.ty(rewriter), shared(forall, rewriter)[index]);
        let writers = writers(argument, rewriter);
        let restored = retype(argument, ty, &mut rewriter.at(InsertionPoint::Start(body)));
        restored.replace_uses_if(rewriter, argument, |it, _| it.index > 0 && writers.contains(&it.operation));
        retype(forall.results(rewriter)[index], ty, &mut rewriter.at(InsertionPoint::After(*forall)));
        outputs[index] = source;
    }
    forall.set_outputs(rewriter, &outputs);
    Some(())
}

/// An output that nothing writes, or whose result nothing reads, need not be shared.
pub(super) fn drop_idle_outputs(forall: ForallOperation, rewriter: &mut Rewriter) -> Matched {
    let (mut outputs, mut results, shared) =
        (forall.outputs(rewriter).to_vec(), forall.results(rewriter).to_vec(), shared(forall, rewriter));
    let index =
        (0..shared.len()).find(|&at| !results[at].is_used(rewriter) || writers(shared[at], rewriter).is_empty())?;
    writers(shared[index], rewriter).into_iter().for_each(|writer| writer.erase(rewriter));
    let (output, position) = (outputs.remove(index), shared[index].index(rewriter));
    shared[index].replace_all_uses_with(rewriter, output);
    block_of(forall.region(rewriter), rewriter).erase_argument(rewriter, position);
    forall.set_outputs(rewriter, &outputs);
    let (operands, types) = (forall.operands(rewriter).to_vec(), types_of(&outputs, rewriter));
    results = rewriter.recreate(forall, &operands, &types).results(rewriter).to_vec();
    results.insert(index, output);
    rewriter.replace(forall, &results)
}

/// A dimension that runs once has a known counter, and goes unless it is mapped to a device.
pub(super) fn drop_trivial_dimensions(forall: ForallOperation, rewriter: &mut Rewriter) -> Matched {
    let (mut dimensions, outputs) = (dimensions(forall, rewriter), forall.outputs(rewriter).to_vec());
    let is_mapped = forall.mapping(rewriter).is_some_and(|mapping| !mapping.is_empty());
    let counts: Vec<_> = dimensions.iter().map(|&bounds| trip_count(bounds, rewriter)).collect();
    if !is_mapped && counts.contains(&Some(0)) {
        return rewriter.replace(forall, &outputs);
    }
    let (body, location, mut matched) = (block_of(forall.region(rewriter), rewriter), forall.location(rewriter), None);
    let writes: Vec<_> =
        terminator_of(forall.region(rewriter), rewriter).regions(rewriter)[0].operations(rewriter).collect();
    let is_removable = !is_mapped && writes.iter().all(|write| write.is::<ParallelInsertSliceOperation>(rewriter));
    for index in (0..counts.len()).rev().filter(|&index| counts[index] == Some(1)) {
        let counter = body.arguments(rewriter)[index];
        if counter.is_used(rewriter) || is_removable {
            let start = dimensions[index][0].constant(rewriter)?;
            let start = ConstantOperation::index(rewriter, start, location);
            counter.replace_all_uses_with(rewriter, start);
            matched = Some(());
        }
        if is_removable {
            dimensions.remove(index);
            body.erase_argument(rewriter, index);
        }
    }
    if is_removable && dimensions.is_empty() {
        return run_once(forall, &writes, outputs, rewriter);
    }
    matched.map(|()| set_dimensions(forall, rewriter, &dimensions))
}

fn run_once(forall: ForallOperation, writes: &[Operation], outputs: Vec<Value>, rewriter: &mut Rewriter) -> Matched {
    let (body, exit) = (block_of(forall.region(rewriter), rewriter), terminator_of(forall.region(rewriter), rewriter));
    let targets: Vec<usize> = writes.iter().map(|write| write.operands(rewriter)[1].index(rewriter)).collect();
    rewriter.inline_block(body, InsertionPoint::Before(*forall), &outputs);
    let mut results = outputs;
    for (&write, target) in writes.iter().zip(targets) {
        let mut state = OperationState::new(InsertSliceOperation::definition(), write.location(rewriter));
        state.add_operands(write.operands(rewriter));
        state.set_operand_segments(write.operand_segments(rewriter));
        state.operands_mut()[1] = results[target];
        write.inherent_attributes(rewriter).for_each(|(name, value)| state.set_attribute(name, value));
        state.add_results(&[results[target].ty(rewriter)]);
        results[target] = rewriter.create(&state).results(rewriter)[0];
    }
    rewriter.erase(exit);
    rewriter.replace(forall, &results)
}
