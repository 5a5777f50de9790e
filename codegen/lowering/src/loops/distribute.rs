//! An operation with several outputs as one for each.

use hashbrown::HashSet;
use marlstone_ir::{Arena, Mapping, Operation, Value};
use marlstone_support::Structured;

use crate::Emitter;

/// Replaces an operation on memrefs by a `linalg.generic` for each output, if none depends on another. Each has only
/// the operations that its output needs, and takes the other outputs as unused inputs, so that its loops stay the same.
///
/// `is_worthwhile` sees the new operations, and may keep the old one.
pub(super) fn distribute(
    operation: Structured,
    is_worthwhile: impl FnOnce(&[Structured], &Arena) -> bool,
    ir: &mut Arena,
) {
    let input_count = operation.inputs(ir).len();
    let operands = operation.operands(ir).to_vec();
    let body = operation.body(ir);
    let is_repeated = |output: &Value| operands.iter().filter(|&operand| operand == output).count() > 1;
    if operation.outputs(ir).iter().any(is_repeated) || !body.operations(ir).all(|nested| nested.is_effect_free(ir)) {
        return;
    }
    let mut slices = Vec::new();
    for (output, &result) in operation.yielded_values(ir).iter().enumerate() {
        let (needed, used) = needed_for(result, operation, ir);
        let mut old_elements = body.arguments(ir)[input_count..].iter().enumerate();
        if old_elements.any(|(other, element)| other != output && used.contains(element)) {
            return;
        }
        slices.push(needed);
    }

    let maps = operation.indexing_maps(ir);
    let iterators = operation.iterator_types(ir);
    let emitter = &mut Emitter::before(ir, operation);
    let mut parts = Vec::new();
    for (output, needed) in slices.into_iter().enumerate() {
        let mut order: Vec<usize> = (0..operands.len()).filter(|&position| position != input_count + output).collect();
        order.push(input_count + output);
        let values: Vec<Value> = order.iter().map(|&position| operands[position]).collect();
        let (inputs, outputs) = values.split_at(values.len() - 1);
        let maps = order.iter().map(|&position| maps[position].clone()).collect();
        let generic = emitter.generic([inputs, outputs], maps, iterators.clone(), |emitter, elements| {
            let mut mapping = Mapping::new();
            for (&position, &element) in order.iter().zip(elements) {
                mapping.insert(body.arguments(emitter)[position], element);
            }
            for nested in needed {
                emitter.insert_clone(nested, &mut mapping);
            }
            vec![mapping.value(operation.yielded_values(emitter)[output])]
        });
        parts.push(Structured(generic));
    }
    if is_worthwhile(&parts, ir) {
        operation.erase(ir);
    } else {
        parts.into_iter().for_each(|part| part.erase(ir));
    }
}

/// The operations of the body that a value depends on, in order, and all values that those use.
fn needed_for(result: Value, operation: Structured, ir: &Arena) -> (Vec<Operation>, HashSet<Value>) {
    let mut used = HashSet::from([result]);
    let mut needed = Vec::new();
    for nested in operation.body(ir).operations(ir).rev() {
        if nested.results(ir).iter().any(|value| used.contains(value)) {
            used.extend(nested.walk(ir).flat_map(|inner| inner.operands(ir)));
            needed.push(nested);
        }
    }
    needed.reverse();
    (needed, used)
}
