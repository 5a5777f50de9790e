//! Slices, gathers and scatters. A slice that would reach outside is moved inside, and such a scatter is dropped.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{AffineExpr, Result, Type, Value, ensure};
use marlstone_stablehlo::{
    DynamicGatherOperation, DynamicSliceOperation, DynamicUpdateSliceOperation, GatherDimensionNumbersAttribute,
    GatherOperation, RealDynamicSliceOperation, ScatterOperation, SliceOperation, TorchIndexSelectOperation,
};
use marlstone_support::Mixed::{self, Dynamic, Static};

use super::{
    nest::{Access, compute, others, positions},
    regions, scalars,
    sizes::{self, clamp_start},
};
use crate::build::Overlap;
use crate::{Emitter, SliceSpec};

fn strided(e: &mut Emitter, operand: Value, [starts, limits, strides]: [Vec<Mixed>; 3]) -> Value {
    let mut counts = Vec::new();
    for axis in 0..starts.len() {
        let length = e.subtract(limits[axis], starts[axis]);
        counts.push(e.combine::<arith::CeilDivSIOperation>(length, strides[axis], |length, stride| {
            Some(u64::try_from(length).ok()?.div_ceil(u64::try_from(stride).ok().filter(|&it| it > 0)?) as i64)
        }));
    }
    e.extract_slice(operand, &SliceSpec([starts, counts, strides]))
}

pub(super) fn slice(e: &mut Emitter, slice: SliceOperation) -> Value {
    let ranges = [slice.start_indices(e), slice.limit_indices(e), slice.strides(e)].map(sizes::statics);
    strided(e, slice.operand(e), ranges)
}

pub(super) fn real_dynamic_slice(e: &mut Emitter, slice: RealDynamicSliceOperation) -> Value {
    let operand = slice.operand(e);
    let own = e.sizes(operand);
    let lists = [slice.start_indices(e), slice.limit_indices(e), slice.strides(e)];
    let [mut starts, mut limits, strides] = lists.map(|list| sizes::entries(e, list, own.len()));
    // JAX writes a `dynamic_slice` of symbolic size this way, and counts on the same clamping.
    for axis in 0..own.len() {
        let length = e.subtract(limits[axis], starts[axis]);
        starts[axis] = clamp_start(e, starts[axis], length, own[axis]);
        limits[axis] = e.add(starts[axis], length);
    }
    strided(e, operand, [starts, limits, strides])
}

fn clamped_slice(e: &mut Emitter, whole: Value, starts: &[Value], lengths: Vec<Mixed>) -> SliceSpec {
    let mut offsets = Vec::new();
    for (axis, &start) in starts.iter().enumerate() {
        let start = sizes::entry(e, start, 0);
        let size = e.size(whole, axis);
        offsets.push(if size == lengths[axis] { Static(0) } else { clamp_start(e, start, lengths[axis], size) });
    }
    SliceSpec::contiguous(offsets, lengths)
}

pub(super) fn dynamic_slice(e: &mut Emitter, slice: DynamicSliceOperation) -> Value {
    let operand = slice.operand(e);
    let starts = slice.start_indices(e).to_vec();
    let part = clamped_slice(e, operand, &starts, sizes::statics(slice.slice_sizes(e)));
    e.extract_slice(operand, &part)
}

pub(super) fn dynamic_update_slice(e: &mut Emitter, update: DynamicUpdateSliceOperation) -> Value {
    let operand = update.operand(e);
    let lengths = e.sizes(update.update(e));
    if lengths.contains(&Static(0)) {
        return operand;
    }
    let starts = update.start_indices(e).to_vec();
    let part = clamped_slice(e, operand, &starts, lengths);
    e.insert_slice(update.update(e), operand, &part)
}

pub(super) fn gather(e: &mut Emitter, gather: GatherOperation) -> Value {
    let lengths = sizes::statics(gather.slice_sizes(e));
    gather_slices(e, gather.operand(e), gather.start_indices(e), gather.dimension_numbers(e), &lengths)
}

pub(super) fn dynamic_gather(e: &mut Emitter, gather: DynamicGatherOperation) -> Value {
    let lengths = sizes::entries(e, gather.slice_sizes(e), e.rank_of(gather.operand(e)));
    gather_slices(e, gather.operand(e), gather.start_indices(e), gather.dimension_numbers(e), &lengths)
}

fn gather_slices(
    e: &mut Emitter,
    operand: Value,
    starts: Value,
    numbers: GatherDimensionNumbersAttribute,
    lengths: &[Mixed],
) -> Value {
    let own = e.sizes(operand);
    let vector_axis = numbers.index_vector_dim();
    let batch_axes = others(e.rank_of(starts), &[&[vector_axis]]);
    let slice_axes = others(own.len(), &[numbers.collapsed_slice_dims(), numbers.operand_batching_dims()]);
    let slice_loops = positions(numbers.offset_dims());
    let batch_loops = others(batch_axes.len() + slice_loops.len(), &[numbers.offset_dims()]);

    let mut sizes = vec![Static(0); batch_loops.len() + slice_loops.len()];
    let mut in_starts = vec![AffineExpr::constant(0); e.rank_of(starts)];
    for (&counter, &axis) in batch_loops.iter().zip(&batch_axes) {
        sizes[counter] = e.size(starts, axis);
        in_starts[axis] = AffineExpr::dimension(counter);
    }
    for (&counter, &axis) in slice_loops.iter().zip(&slice_axes) {
        sizes[counter] = lengths[axis];
    }
    let component = |position: usize| {
        let mut indices = in_starts.clone();
        if let Some(index) = indices.get_mut(vector_axis as usize) {
            *index = AffineExpr::constant(position as i64);
        }
        Access { tensor: starts, indices }
    };
    let components: Vec<Access> = (0..numbers.start_index_map().len()).map(component).collect();

    let output = e.empty(&sizes, e.element_of(operand));
    compute(e, &components, output, |e, components| {
        let mut place = vec![Static(0); own.len()];
        for (&component, axis) in components.iter().zip(positions(numbers.start_index_map())) {
            let start = Dynamic(scalars::to_index(e, component));
            place[axis] = clamp_start(e, start, lengths[axis], own[axis]);
        }
        for (&axis, &paired) in numbers.operand_batching_dims().iter().zip(numbers.start_indices_batching_dims()) {
            let counter = batch_loops[paired as usize - usize::from(paired > vector_axis)];
            place[axis as usize] = Dynamic(e.loop_index(counter));
        }
        for (&counter, &axis) in slice_loops.iter().zip(&slice_axes) {
            let offset = Dynamic(e.loop_index(counter));
            place[axis] = e.add(place[axis], offset);
        }
        let place = e.values(&place);
        e.load(operand, &place)
    })
}

pub(super) fn index_select(e: &mut Emitter, select: TorchIndexSelectOperation) -> Result<Value> {
    let (operand, index) = (select.operand(e), select.index(e));
    let (own, picks) = (e.sizes(operand), e.sizes(index));
    let from_end =
        |number: i64, rank: usize| usize::try_from(if number < 0 { number + rank as i64 } else { number }).ok();
    let axes = from_end(select.dim(e), own.len()).zip(from_end(select.batch_dims(e), picks.len()));
    let Some((axis, batch)) = axes.filter(|&(axis, batch)| axis < own.len() && batch <= axis.min(picks.len())) else {
        marlstone_ir::bail!("names a dimension that its operands lack");
    };
    ensure!(e.element_of(index).is_integer(), "needs integers as indices");
    let after = axis + picks.len() - batch;
    let sizes = [&own[..axis], &picks[batch..], &own[axis + 1..]].concat();
    let output = e.empty(&sizes, e.element_of(operand));
    Ok(compute(e, &[Access::along(index, (0..batch).chain(axis..after))], output, |e, elements| {
        let picked = Dynamic(scalars::to_index(e, elements[0]));
        let picked = clamp_start(e, picked, Static(1), own[axis]);
        let mut place: Vec<Value> = (0..axis).chain(after..sizes.len()).map(|counter| e.loop_index(counter)).collect();
        place.insert(axis, e.value(picked));
        e.load(operand, &place)
    }))
}

/// A window that does not lie wholly inside is dropped whole, as XLA does and JAX promises.
pub(super) fn scatter(e: &mut Emitter, scatter: ScatterOperation) -> Vec<Value> {
    let numbers = scatter.scatter_dimension_numbers(e);
    let starts = scatter.scatter_indices(e);
    let updates = scatter.updates(e).to_vec();
    let combine = scatter.update_computation(e);
    let inputs: Vec<Value> = (0..updates.len())
        .map(|index| super::reductions::converted(e, scatter.inputs(e)[index], e.element_of(scatter.results(e)[index])))
        .collect();
    let own = e.sizes(inputs[0]);
    let update_sizes = e.sizes(updates[0]);
    let vector_axis = numbers.index_vector_dim();
    let window_loops = positions(numbers.update_window_dims());
    let batch_loops = others(update_sizes.len(), &[numbers.update_window_dims()]);
    let window_axes = others(own.len(), &[numbers.inserted_window_dims(), numbers.input_batching_dims()]);
    let window: Vec<Mixed> = window_loops.iter().map(|&counter| update_sizes[counter]).collect();
    let batch: Vec<Mixed> = batch_loops.iter().map(|&counter| update_sizes[counter]).collect();
    if own.contains(&Static(0)) || update_sizes.contains(&Static(0)) {
        return inputs;
    }
    let types: Vec<Type> = inputs.iter().map(|input| input.ty(e)).collect();

    let results = e.for_each_index(&batch, &inputs, &mut |e, item, inputs| {
        let mut corner = vec![Static(0); own.len()];
        let mut is_inside = e.truth(true);
        for (position, axis) in positions(numbers.scatter_dims_to_operand_dims()).into_iter().enumerate() {
            let mut place = item.to_vec();
            if (vector_axis as usize) < e.rank_of(starts) {
                place.insert(vector_axis as usize, e.index(position as i64));
            }
            let start = e.load(starts, &place);
            let start = scalars::to_index(e, start);
            let length = window_axes.iter().position(|&it| it == axis).map_or(Static(1), |it| window[it]);
            let last = e.subtract(own[axis], length);
            let [first, last] = [Static(0), last].map(|bound| e.value(bound));
            for (low, high) in [(first, start), (start, last)] {
                let holds = e.compare(IntegerPredicate::SignedLessOrEqual, low, high);
                is_inside = e.apply::<arith::AndIOperation>(&[is_inside, holds]);
            }
            corner[axis] = Dynamic(start);
        }
        for (&axis, &paired) in numbers.input_batching_dims().iter().zip(numbers.scatter_indices_batching_dims()) {
            corner[axis as usize] = Dynamic(item[paired as usize - usize::from(paired > vector_axis)]);
        }
        e.choose(is_inside, &types, |e, is_inside| {
            if !is_inside {
                return inputs.to_vec();
            }
            let results = e.for_each_index(&window, inputs, &mut |e, offsets, inputs| {
                let mut source: Vec<(usize, Value)> = batch_loops
                    .iter()
                    .zip(item)
                    .chain(window_loops.iter().zip(offsets))
                    .map(|(&at, &it)| (at, it))
                    .collect();
                source.sort_by_key(|&(axis, _)| axis);
                let source: Vec<Value> = source.into_iter().map(|(_, index)| index).collect();
                let mut target = corner.clone();
                for (&axis, &offset) in window_axes.iter().zip(offsets) {
                    target[axis] = e.add(target[axis], Dynamic(offset));
                }
                let target = e.values(&target);
                let arguments = [e.load_each(inputs, &target), e.load_each(&updates, &source)].concat();
                let combined = regions::apply(e, combine, &arguments);
                e.insert_each(&combined, inputs, &target)
            });
            e.mark_scatter(results, Overlap::None)
        })
    });
    let overlap = if scatter.unique_indices(e) { Overlap::None } else { Overlap::Possible };
    e.mark_scatter(results, overlap)
}
