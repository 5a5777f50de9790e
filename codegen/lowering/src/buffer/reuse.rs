//! Elementwise results in the memory of an operand that is no longer needed, which is already in cache.

use marlstone_ir::{Arena, Operation, Use, Value};
use marlstone_linalg::{IteratorType, Structured};

/// `reuse-spent-operands`. It only changes destinations. Bufferization still decides what may happen in place.
pub(crate) fn reuse_spent_operands(root: Operation, ir: &mut Arena) {
    for consumer in root.walk(ir).filter_map(|it| Structured::of(it, ir)).collect::<Vec<_>>() {
        if let Some(spent) = spent_operand(consumer, ir) {
            let (index, empty) = (consumer.inputs(ir).len(), consumer.outputs(ir)[0].defining_operation(ir));
            consumer.set_operand(ir, index, spent);
            if let Some(empty) = empty.filter(|it| !it.is_used(ir)) {
                empty.erase(ir);
            }
        }
    }
}

fn spent_operand(consumer: Structured, ir: &Arena) -> Option<Value> {
    let (&[output], inputs, maps) = (consumer.outputs(ir), consumer.inputs(ir), consumer.indexing_maps(ir)) else {
        return None;
    };
    let (written_at, block) = (&maps[inputs.len()], consumer.parent_block(ir));
    let is_elementwise = output.defining_operation(ir)?.name(ir) == "tensor.empty"
        && output.defining_operation(ir)?.operands(ir).is_empty()
        && written_at.is_permutation()
        && consumer.iterator_types(ir).iter().all(|&iterator| iterator == IteratorType::Parallel);
    // Any other kind of user may be a view, which lives on.
    let is_over = |Use { operation, index }| match operation == *consumer {
        true => maps[index] == *written_at,
        false => {
            Structured::of(operation, ir).is_some_and(|user| index < user.inputs(ir).len())
                && operation.parent_block(ir) == block
                && operation.is_before(ir, *consumer)
        }
    };
    let is_spent = |input: &Value| {
        input.ty(ir) == output.ty(ir)
            && input
                .defining_operation(ir)
                .is_some_and(|it| Structured::of(it, ir).is_some() && it.parent_block(ir) == block)
            && input.uses(ir).all(is_over)
    };
    inputs.iter().copied().find(|input| is_elementwise && is_spent(input))
}
