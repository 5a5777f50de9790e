//! Better destinations for results whose destination is an empty tensor.
//!
//! This only changes operands. Bufferization still decides what may happen in place.

use hashbrown::HashSet;
use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, Mapping, Operation, Use, Value,
    interfaces::{LoopLike, RegionBranch},
};
use marlstone_support::Structured;
use marlstone_tensor::{EmptyOperation, ExtractSliceOperation, InsertSliceOperation};

use crate::{Emitter, build::collect, size_sources::SizeOrigin};

/// `reuse-spent-operands`: writes each elementwise result over an operand that nothing reads later, whose memory is in
/// cache already. Every other use of a `tensor.empty` gets one of its own.
pub(crate) fn reuse_spent_operands(root: Operation, ir: &mut Arena) {
    // Going backwards, an operand has been seen exactly if a later operation uses it.
    let mut seen = HashSet::new();
    let mut reused = Vec::new();
    for consumer in collect(root, ir, |operation| Structured::of(operation, ir)).into_iter().rev() {
        if let Some(spent) = spent_operand(consumer, &seen, ir) {
            reused.push((consumer, spent));
        }
        seen.extend(consumer.operands(ir));
    }
    for (consumer, spent) in reused {
        consumer.set_operand(ir, consumer.inputs(ir).len(), spent);
    }
    for empty in collect(root, ir, |operation| operation.cast::<EmptyOperation>(ir)) {
        separate_uses(empty, ir);
    }
}

fn spent_operand(consumer: Structured, used_later: &HashSet<Value>, ir: &Arena) -> Option<Value> {
    let &[output] = consumer.outputs(ir) else { return None };
    output.defined_by::<EmptyOperation>(ir)?;
    let inputs = consumer.inputs(ir);
    let maps = consumer.indexing_maps(ir);
    let written_at = &maps[inputs.len()];
    if !written_at.is_permutation() || !consumer.is_parallel(ir) || consumer.reads_operand(ir, inputs.len()) {
        return None;
    }
    let block = consumer.parent_block(ir);
    let is_neighbour =
        |operation: Operation| Structured::of(operation, ir).filter(|_| operation.parent_block(ir) == block);
    // Any other kind of user may be a view, which lives on.
    let is_over = |Use { operation, index }| {
        let is_in_step = operation != *consumer || maps[index] == *written_at;
        is_in_step && is_neighbour(operation).is_some_and(|user| index < user.inputs(ir).len())
    };
    inputs.iter().copied().find(|&input| {
        input.ty(ir) == output.ty(ir)
            && !used_later.contains(&input)
            && input.defining_operation(ir).and_then(is_neighbour).is_some()
            && input.uses(ir).all(is_over)
            && SizeOrigin::are_same(input, output, ir)
    })
}

/// A shared empty tensor would tie its users' results to one buffer. One from outside a loop could not be yielded.
fn separate_uses(empty: EmptyOperation, ir: &mut Arena) {
    let tensor = empty.result(ir);
    if is_updated_in_part(empty, ir) {
        return;
    }
    for operand in tensor.uses(ir).collect::<Vec<Use>>() {
        let user = operand.operation;
        // Other regions, such as that of a `vector.mask`, may have no room for another operation.
        let takes_any = |parent: Operation| {
            parent.is::<FuncOperation>(ir)
                || parent.interface::<RegionBranch>(ir).is_some()
                || parent.interface::<LoopLike>(ir).is_some()
        };
        if user.parent_operation(ir).is_some_and(takes_any) {
            let own = Emitter::before(ir, user).insert_clone(empty, &mut Mapping::new());
            user.set_operand(ir, operand.index, own.results(ir)[0]);
        }
    }
    if !tensor.is_used(ir) {
        empty.erase(ir);
    }
}

/// Whether all that happens to it is that a slice is taken, to be written and put back. Those two need one buffer.
fn is_updated_in_part(empty: EmptyOperation, ir: &Arena) -> bool {
    let users: Vec<Operation> = empty.result(ir).users(ir).take(3).collect();
    users.len() == 2
        && users.iter().all(|user| user.parent_block(ir) == empty.parent_block(ir))
        && users.iter().any(|user| user.is::<ExtractSliceOperation>(ir))
        && users
            .iter()
            .any(|user| user.cast::<InsertSliceOperation>(ir).is_some_and(|it| it.dest(ir) == empty.result(ir)))
}
