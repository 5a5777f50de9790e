//! Which operands become which region arguments and results, in an operation with [`RegionBranch`].

use hashbrown::HashSet;
use marlstone_ir::{
    Arena, Operation, Type, Use, Value, ValueOwner,
    interfaces::{LoopLike, RegionBranch, RegionEdge},
};

use crate::Emitter;

/// One value's way from an operand, of the operation or of a terminator in it, to a region argument or a result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flow {
    pub(crate) operand: Use,
    pub(crate) receiver: Value,
}

/// Where control may go from `source`, which is the operation itself or a terminator in it.
pub(crate) fn edges(operation: Operation, source: Operation, ir: &Arena) -> Vec<RegionEdge> {
    match operation.interface::<RegionBranch>(ir) {
        Some(RegionBranch(edges)) => edges(operation, ir, source, &|_| None),
        None => Vec::new(),
    }
}

/// The terminators that leave an operation's regions.
pub(crate) fn exits(operation: Operation, ir: &Arena) -> Vec<Operation> {
    RegionBranch::sources(operation, ir).split_off(1)
}

/// Every flow of a value whose type `is_wanted`, those from the operation's own operands first.
pub(crate) fn flows(operation: Operation, ir: &Arena, is_wanted: fn(Type) -> bool) -> Vec<Flow> {
    let mut flows = Vec::new();
    for source in RegionBranch::sources(operation, ir) {
        for edge in edges(operation, source, ir) {
            for (&receiver, index) in edge.inputs(operation, ir).iter().zip(edge.operands.clone()) {
                if is_wanted(receiver.ty(ir)) {
                    flows.push(Flow { operand: Use { operation: source, index }, receiver });
                }
            }
        }
    }
    flows
}

/// Whether control can go from the end of one region to the start of a region.
pub(crate) fn has_back_edge(operation: Operation, ir: &Arena) -> bool {
    exits(operation, ir).into_iter().flat_map(|exit| edges(operation, exit, ir)).any(|edge| edge.target.is_some())
}

/// Whether the operation runs at most one of its regions, once, and passes nothing into it.
pub(crate) fn is_choice(operation: Operation, ir: &Arena) -> bool {
    operation.interface::<RegionBranch>(ir).is_some()
        && operation.interface::<LoopLike>(ir).is_none()
        && operation.regions(ir).iter().all(|region| region.arguments(ir).is_empty())
        && !has_back_edge(operation, ir)
}

/// Removes flows whose receivers are unused. Each flow that shares an operand or a receiver with them must be listed
/// too. Gives the operation that replaces this one.
pub(crate) fn remove_flows(operation: Operation, removed: &[Flow], ir: &mut Arena) -> Operation {
    let operands: HashSet<Use> = removed.iter().map(|flow| flow.operand).collect();
    for source in RegionBranch::sources(operation, ir) {
        for field in (0..source.definition(ir).operands.len()).rev() {
            let positions = source.operand_field_range(ir, field);
            let kept = positions.filter(|&index| !operands.contains(&Use { operation: source, index }));
            let kept: Vec<Value> = kept.map(|index| source.operands(ir)[index]).collect();
            source.set_operand_field(ir, field, &kept);
        }
    }
    let receivers: HashSet<Value> = removed.iter().map(|flow| flow.receiver).collect();
    for region in operation.regions(ir).to_vec() {
        for argument in region.arguments(ir).to_vec().into_iter().rev() {
            if let ValueOwner::Block(block) = argument.owner(ir)
                && receivers.contains(&argument)
            {
                block.erase_argument(ir, argument.index(ir));
            }
        }
    }
    let kept: Vec<Value> = operation.results(ir).iter().copied().filter(|result| !receivers.contains(result)).collect();
    let types: Vec<Type> = kept.iter().map(|result| result.ty(ir)).collect();
    let smaller = Emitter::before(ir, operation).rebuild(operation, |state| state.set_result_types(&types));
    for (position, old) in kept.into_iter().enumerate() {
        old.replace_all_uses_with(ir, smaller.results(ir)[position]);
    }
    operation.erase(ir);
    smaller
}

/// Adds operands to the last field of an operation or terminator, which is where flows start.
pub(crate) fn append_operands(source: Operation, values: &[Value], ir: &mut Arena) {
    if !values.is_empty() {
        let field = source.definition(ir).operands.len() - 1;
        let operands = [source.operand_field(ir, field), values].concat();
        source.set_operand_field(ir, field, &operands);
    }
}
