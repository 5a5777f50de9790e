//! Adding and removing the operands of a `linalg.generic`.

use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_ir::{AffineMap, AffineMapAttribute, RankedTensorType};
use marlstone_linalg::{GenericOperation, IteratorType};
use marlstone_lowering::Emitter;
use marlstone_lowering::nest::{Access, accesses};
use marlstone_support::{Structured, range_sources, shape_of};
use marlstone_tensor::EmptyOperation;

use crate::tensor::emit;

/// Emits a `linalg.generic` on other operands, and moves the body of `original` into it.
pub(super) fn rebuild(
    e: &mut Emitter,
    original: Structured,
    inputs: &[Access],
    outputs: &[Access],
    iterators: Vec<IteratorType>,
) -> Operation {
    let maps = inputs.iter().chain(outputs).map(|access| access.map.clone());
    let location = e.location;
    let (generic, placeholder) =
        GenericOperation::define(e, location, &operands_of(inputs), &operands_of(outputs), maps, iterators);
    placeholder.erase(e);
    let region = generic.region(e);
    original.regions(e)[0].move_blocks_to(e, region, None);
    *generic
}

fn operands_of(accesses: &[Access]) -> Vec<Value> {
    accesses.iter().map(|access| access.operand).collect()
}

/// Replaces the inputs of a generic and their maps. The caller sees to the body's arguments.
pub(super) fn set_inputs(generic: GenericOperation, inputs: &[Access], ir: &mut Arena) {
    let old_count = generic.inputs(ir).len();
    let mut maps: Vec<_> =
        inputs.iter().map(|access| AffineMapAttribute::new(ir.context(), access.map.clone())).collect();
    maps.extend(&generic.indexing_maps(ir)[old_count..]);
    generic.set_indexing_maps(ir, maps);
    generic.set_inputs(ir, &operands_of(inputs));
}

/// Whether each loop still has an operand that gives its size, without those at the `removed` positions.
pub(super) fn keeps_loop_sizes(all: &[Access], removed: &[usize]) -> bool {
    let loop_count = all.first().map_or(0, |access| access.map.dimension_count());
    let kept = all.iter().enumerate().filter(|(position, _)| !removed.contains(position));
    let maps: Vec<AffineMap> = kept.map(|(_, access)| access.map.clone()).collect();
    !maps.is_empty() && range_sources(&maps, loop_count).iter().all(Option::is_some)
}

/// Removes an input, whose element the body then takes from `element`.
pub(super) fn remove_input(generic: GenericOperation, position: usize, element: Option<Value>, ir: &mut Arena) {
    let structured = Structured(*generic);
    let mut inputs = accesses(structured, ir);
    inputs.truncate(generic.inputs(ir).len());
    inputs.remove(position);
    let body = structured.body(ir);
    if let Some(element) = element {
        body.arguments(ir)[position].replace_all_uses_with(ir, element);
    }
    body.erase_argument(ir, position);
    set_inputs(generic, &inputs, ir);
}

/// Whether the loops come to every element of an output, whatever the dynamic sizes are.
fn covers(structured: Structured, output: &Access, ir: &Arena) -> bool {
    let mut indices = output.map.results().iter().zip(shape_of(output.operand, ir));
    let mut loops = output.map.used_dimensions().into_iter().zip(structured.static_loop_ranges(ir));
    output.map.is_projected_permutation_with_zeros()
        && indices.all(|(index, &size)| index.as_dimension().is_some() || size == 1)
        && loops.all(|(is_used, size)| is_used || size > 0)
}

fn is_dense(tensor: Value, ir: &Arena) -> bool {
    tensor.ty(ir).cast::<RankedTensorType>().is_some_and(|ty| ty.encoding().is_none())
}

/// A `tensor.empty` of the type of a tensor.
fn empty_like(e: &mut Emitter, tensor: Value) -> Value {
    let sizes = marlstone_support::editing::dynamics(&emit::sizes(e, tensor));
    let ty = tensor.ty(e);
    e.yielding::<EmptyOperation>(&sizes, ty)
}

/// Makes each output that a parallel nest reads an input, and gives the nest an empty tensor to write.
pub fn move_read_outputs_to_inputs(generic: GenericOperation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(*generic);
    require(structured.is_on_tensors(rewriter) && structured.is_parallel(rewriter))?;
    let mut inputs = accesses(structured, rewriter);
    let input_count = generic.inputs(rewriter).len();
    let outputs = inputs.split_off(input_count);
    let is_moved = |&index: &usize| {
        let output = &outputs[index];
        structured.reads_operand(rewriter, input_count + index)
            && covers(structured, output, rewriter)
            && !output.map.used_dimensions().contains(&false)
    };
    let moved: Vec<usize> = (0..outputs.len()).filter(is_moved).collect();
    require(!moved.is_empty())?;
    let body = structured.body(rewriter);
    let location = generic.location(rewriter);
    let mut destinations = operands_of(&outputs);
    for index in moved {
        let tensor = outputs[index].operand;
        let point = match tensor.defining_operation(rewriter) {
            Some(producer) => InsertionPoint::After(producer),
            None => InsertionPoint::Before(tensor.parent_block(rewriter)?.first_operation(rewriter)?),
        };
        // An anchor that follows keeps what is emitted in order.
        let point = point.next_operation(rewriter).map_or(point, InsertionPoint::Before);
        destinations[index] = empty_like(&mut Emitter::new(rewriter, point, location), tensor);
        let old = body.arguments(rewriter)[inputs.len() + index];
        let ty = old.ty(rewriter);
        let element = body.insert_argument(rewriter, inputs.len(), ty, location);
        old.replace_all_uses_with(rewriter, element);
        inputs.push(outputs[index].clone());
    }
    set_inputs(generic, &inputs, rewriter);
    generic.set_outputs(rewriter, &destinations);
    Some(())
}

/// Gives a nest an empty tensor in place of each output that it only overwrites.
pub(super) fn forget_overwritten_outputs(generic: GenericOperation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(*generic);
    let mut matched = None;
    for (position, output) in accesses(structured, rewriter).iter().enumerate().skip(generic.inputs(rewriter).len()) {
        if is_dense(output.operand, rewriter)
            && !structured.reads_operand(rewriter, position)
            && output.operand.defined_by::<EmptyOperation>(rewriter).is_none()
            && covers(structured, output, rewriter)
        {
            let empty = empty_like(&mut Emitter::before(rewriter, generic), output.operand);
            generic.set_operand(rewriter, position, empty);
            matched = Some(());
        }
    }
    matched
}

/// Adds the patterns that remove the repeated and unread inputs of a `linalg.generic`, and its unused results.
pub fn add_unused_operand_patterns(patterns: &mut PatternSet) {
    patterns.add(remove_idle_input).add(remove_unused_result);
}

fn remove_idle_input(generic: GenericOperation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(*generic);
    let all = accesses(structured, rewriter);
    for position in 0..generic.inputs(rewriter).len() {
        let earlier = all[..position].iter().position(|access| *access == all[position]);
        if earlier.is_some() || !structured.reads_operand(rewriter, position) && keeps_loop_sizes(&all, &[position]) {
            let element = earlier.map(|earlier| structured.body(rewriter).arguments(rewriter)[earlier]);
            remove_input(generic, position, element, rewriter);
            return Some(());
        }
    }
    None
}

fn remove_unused_result(generic: GenericOperation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(*generic);
    require(structured.is_on_tensors(rewriter))?;
    let mut all = accesses(structured, rewriter);
    let input_count = generic.inputs(rewriter).len();
    let body = structured.body(rewriter);
    let terminator = body.terminator(rewriter)?;
    // An element that only goes round to the same output is of no use either.
    let feeds_only_itself =
        |value: Value, index: usize| value.uses(rewriter).all(|it| it.operation == terminator && it.index == index);
    let is_unused = |&index: &usize| {
        let element = body.arguments(rewriter)[input_count + index];
        let is_idle = |user: Operation| {
            user.parent_block(rewriter) == Some(body)
                && user != terminator
                && user.is_effect_free(rewriter)
                && user.results(rewriter).iter().all(|&result| feeds_only_itself(result, index))
        };
        !generic.results(rewriter)[index].is_used(rewriter)
            && (feeds_only_itself(element, index) || element.users(rewriter).all(is_idle))
            && keeps_loop_sizes(&all, &[input_count + index])
    };
    let mut results = generic.results(rewriter).to_vec();
    require(results.len() > 1)?;
    let index = (0..results.len()).find(is_unused)?;

    let mut yielded = terminator.operands(rewriter).to_vec();
    yielded.remove(index);
    terminator.set_operands(rewriter, &yielded);
    let element = body.arguments(rewriter)[input_count + index];
    while let Some(user) = { element.users(rewriter).next() } {
        user.erase(rewriter);
    }
    body.erase_argument(rewriter, input_count + index);
    all.remove(input_count + index);
    results.remove(index);
    let iterators = structured.iterator_types(rewriter);
    let (inputs, outputs) = all.split_at(input_count);
    let reduced = rebuild(&mut Emitter::before(rewriter, generic), structured, inputs, outputs, iterators);
    let attributes = generic.discardable_attributes(rewriter);
    reduced.set_discardable_attributes(rewriter, attributes);
    for (old, new) in results.into_iter().zip(reduced.results(rewriter).to_vec()) {
        old.replace_all_uses_with(rewriter, new);
    }
    rewriter.erase(generic)
}
