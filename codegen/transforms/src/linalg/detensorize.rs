//! `linalg-detensorize`: computes on scalars where a program computes on tensors of rank 0.

use indexmap::IndexSet;
use marlstone_ir::interfaces::Branch;
use marlstone_ir::pass::{Pass, PassOption};
use marlstone_ir::{Arena, Block, InsertionPoint, Operation, Type, Use, Value, ValueOwner};
use marlstone_linalg::GenericOperation;
use marlstone_lowering::Emitter;
use marlstone_tensor::{ExtractOperation, FromElementsOperation};

use crate::build::body;
use crate::tensor::rewrite_greedily;

pub(super) static DETENSORIZE: Pass = Pass::with_options(
    "linalg-detensorize",
    "Rewrite the tensors of rank 0 that decide branches as scalars",
    &[PassOption::flag("aggressive-mode", false, "Rewrite all others too")],
    |root, ir, options| {
        let chosen = if options.flag("aggressive-mode") { all_tensors(root, ir) } else { deciding_branches(root, ir) };
        for tensor in chosen {
            // An earlier result of the same operation may have taken it along.
            if tensor.is_alive(ir) {
                make_scalar(tensor, ir);
            }
        }
        rewrite_greedily(root, ir, |_| {})
    },
)
.local();

fn holds_one(ty: Type) -> bool {
    ty.is_tensor() && ty.shape().is_some_and(<[i64]>::is_empty)
}

fn all_tensors(root: Operation, ir: &Arena) -> IndexSet<Value> {
    let mut tensors = IndexSet::new();
    for operation in root.walk(ir) {
        let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let values = operation.results(ir).iter().chain(blocks.flat_map(|block| block.arguments(ir)));
        tensors.extend(values.filter(|value| holds_one(value.ty(ir))));
    }
    tensors
}

/// The tensors that the condition of a branch is computed from, and the block arguments that those are passed to.
fn deciding_branches(root: Operation, ir: &Arena) -> IndexSet<Value> {
    let conditions = root.walk(ir).filter(|it| it.successors(ir).len() > 1).filter_map(|it| it.operands(ir).first());
    let mut found: IndexSet<Value> = conditions.copied().collect();
    let mut next = 0;
    while let Some(&value) = found.get_index(next) {
        next += 1;
        match value.owner(ir) {
            ValueOwner::Operation(it) if is_scalar_generic(it, ir) || it.regions(ir).is_empty() => {
                found.extend(it.operands(ir));
            }
            ValueOwner::Operation(_) => {}
            ValueOwner::Block(block) => {
                let passed = |edge: Use| edge.operation.successor_operands(ir, edge.index)?.get(value.index(ir));
                found.extend(block.uses(ir).filter_map(passed));
            }
        }
        for branch in value.users(ir) {
            for (successor, passed) in branch.successors(ir).iter().zip(branch.operands_by_successor(ir)) {
                let receivers = successor.arguments(ir).iter().zip(passed).filter(|&(_, &source)| source == value);
                found.extend(receivers.map(|(&receiver, _)| receiver));
            }
        }
    }
    found.retain(|value| holds_one(value.ty(ir)));
    found
}

fn is_scalar_generic(operation: Operation, ir: &Arena) -> bool {
    operation.is::<GenericOperation>(ir) && operation.operand_types(ir).all(holds_one)
}

fn make_scalar(tensor: Value, ir: &mut Arena) {
    match tensor.owner(ir) {
        ValueOwner::Operation(operation) if is_scalar_generic(operation, ir) => inline_generic(operation, ir),
        ValueOwner::Block(block) if !block.is_entry(ir) => pass_element(tensor, block, ir),
        _ => {}
    }
}

fn element_of(e: &mut Emitter, tensor: Value) -> Value {
    let ty = e.element_of(tensor);
    e.yielding::<ExtractOperation>(&[tensor], ty)
}

fn inline_generic(generic: Operation, ir: &mut Arena) {
    let (operands, types) = (generic.operands(ir).to_vec(), generic.result_types(ir).collect::<Vec<_>>());
    let e = &mut Emitter::before(ir, generic);
    let elements: Vec<Value> = operands.into_iter().map(|operand| element_of(e, operand)).collect();
    let yielded = e.inline_copy(body(generic, e), &elements);
    let wrap = |(element, ty)| e.yielding::<FromElementsOperation>(&[element], ty);
    let results: Vec<Value> = yielded.into_iter().zip(types).map(wrap).collect();
    generic.replace_with(ir, &results);
}

/// Has the branches to a block pass the element of one of its arguments.
fn pass_element(argument: Value, block: Block, ir: &mut Arena) {
    let edges: Vec<Use> = block.uses(ir).collect();
    if edges.iter().any(|edge| edge.operation.interface::<Branch>(ir).is_none()) {
        return;
    }
    let (ty, location) = (argument.ty(ir), argument.location(ir));
    let e = &mut Emitter::new(ir, InsertionPoint::Start(block), location);
    let tensor = e.yielding::<FromElementsOperation>(&[argument], ty);
    let wrapper = tensor.defining_operation(ir);
    argument.replace_uses_if(ir, tensor, |operand, _| Some(operand.operation) != wrapper);
    argument.set_type(ir, ty.element_type_or_self());
    for Use { operation: branch, index: successor } in edges {
        let passed = branch.successor_operand_ranges(ir).nth(successor).expect("a branch has a range for each");
        let position = passed.start + argument.index(ir);
        let source = branch.operands(ir)[position];
        let element = element_of(&mut Emitter::before(ir, branch), source);
        branch.set_operand(ir, position, element);
    }
}
