//! What an operation does with its tensors, from whichever interface tells.

use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, ArrayAttribute, Attribute, DictionaryAttribute, Operation, Use, Value};
use marlstone_linalg::SoftmaxOperation;
use marlstone_support::{Bufferizable, DestinationStyle, ParallelCombining, Placement, Structured, TensorAccess};

/// An operation that tells nothing reads its operands, as a call, a loop or a terminator does at the least.
pub(super) fn access_of(operand: Use, ir: &Arena) -> TensorAccess {
    let Use { operation, index } = operand;
    if let Some(bufferizable) = operation.interface::<Bufferizable>(ir) {
        return (bufferizable.access)(operand, ir);
    }
    if let Some(structured) = Structured::of(operation, ir) {
        return structured_access(structured, index, ir);
    }
    let is_destination = DestinationStyle::positions(operation, ir).is_some_and(|range| range.contains(&index));
    match is_destination {
        true if operation.is::<SoftmaxOperation>(ir) => TensorAccess::Overwrite,
        true => TensorAccess::Update,
        false => TensorAccess::Read,
    }
}

fn structured_access(structured: Structured, index: usize, ir: &Arena) -> TensorAccess {
    let is_read = structured.reads_operand(ir, index);
    if index < structured.inputs(ir).len() {
        return if is_read { TensorAccess::Read } else { TensorAccess::Shape };
    }
    let is_replaced = !is_read && structured.indexing_maps(ir)[index].is_permutation();
    if is_replaced { TensorAccess::Overwrite } else { TensorAccess::Update }
}

/// `None` for a constant, and for an operation that tells nothing.
pub(super) fn placement_of(result: Value, ir: &Arena) -> Option<Placement> {
    match result.defining_operation(ir)?.interface::<Bufferizable>(ir) {
        Some(bufferizable) => Some((bufferizable.placement)(result, ir)),
        None => DestinationStyle::tied_operand(result, ir).map(|destination| Placement::Same(destination.index)),
    }
}

/// Whether the operation writes one iteration's part of a tensor that a parallel loop shares.
pub(super) fn is_combining(operation: Operation, ir: &Arena) -> bool {
    operation.interface::<ParallelCombining>(ir).is_some()
}

/// The operands of an operation that are tensors.
pub(super) fn tensor_operands<'a>(operation: Operation, ir: &'a Arena) -> impl Iterator<Item = Use> + 'a {
    let positions = 0..operation.operands(ir).len();
    positions
        .filter(move |&index| operation.operands(ir)[index].ty(ir).is_tensor())
        .map(move |index| Use { operation, index })
}

/// The values of a list that are tensors.
pub(super) fn tensors<'a>(values: &'a [Value], ir: &'a Arena) -> impl Iterator<Item = Value> + 'a {
    values.iter().copied().filter(|value| value.ty(ir).is_tensor())
}

/// An attribute of one of a function's arguments.
pub(super) fn argument_attribute<'c>(
    function: FuncOperation,
    index: usize,
    name: &str,
    ir: &Arena<'c>,
) -> Option<Attribute<'c>> {
    let all = function.attribute(ir, "arg_attrs")?.cast::<ArrayAttribute>()?;
    all.get(index)?.cast::<DictionaryAttribute>()?.get(name)
}
