//! Buffers that go into and out of regions and blocks. They have the identity layout there, unless it turns out that
//! nothing needs to be passed.

use hashbrown::{HashMap, HashSet};
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, InsertionPoint, Operation, Result, Type, Use, Value, interfaces::RegionBranch};
use marlstone_support::SharedOutputs;

use super::{Rewrite, not_bufferizable, retype};
use crate::{
    Emitter,
    buffer::bufferize::buffers::conform,
    buffer_aliases::before_casts,
    region_flow::{Flow, flows, is_choice, remove_flows},
};

impl Rewrite<'_> {
    pub(super) fn region_branch(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        let flows = flows(operation, ir, |ty| ty.is_tensor());
        // Where a loop always has one buffer, its body and its users take that buffer directly, whatever its layout.
        for flow in &flows {
            if let Some(steady) = self.decisions.steady.get(&flow.receiver) {
                flow.receiver.replace_all_uses_with(ir, operation.operands(ir)[steady.operand]);
            }
        }
        self.regions(operation, ir)?;
        self.finish_region_branch(operation, &flows, ir);
        Ok(())
    }

    fn finish_region_branch(&self, operation: Operation, flows: &[Flow], ir: &mut Arena) {
        let results = operation.results(ir).to_vec();
        retype(&results, ir);
        let forwarded =
            if is_choice(operation, ir) { forward_common_buffers(operation, flows, ir) } else { HashSet::new() };
        let mut removed = Vec::new();
        let mut finished = HashSet::<Use>::new();
        for &flow in flows {
            let steady = self.decisions.steady.get(&flow.receiver);
            if steady.is_some() || forwarded.contains(&flow.receiver) {
                removed.push(flow);
            }
            if !finished.insert(flow.operand) || forwarded.contains(&flow.receiver) {
                continue;
            }
            let passed = flow.operand.value(ir);
            let e = &mut Emitter::before(ir, flow.operand.operation);
            match steady {
                Some(steady) if steady.is_written => restore(e, passed, operation.operands(e)[steady.operand]),
                Some(_) => {}
                None => conform_operand(e, flow.operand, flow.receiver.ty(e)),
            }
        }
        if !removed.is_empty() {
            remove_flows(operation, &removed, ir);
        }
    }

    /// All iterations work on the very buffers that go in.
    pub(super) fn parallel_loop(&mut self, operation: Operation, ir: &mut Arena) -> Result<()> {
        let shared = SharedOutputs::of(operation, ir);
        let buffers: Vec<Value> = shared.iter().map(|output| output.initial.value(ir)).collect();
        for (output, &buffer) in shared.iter().zip(&buffers).rev() {
            output.argument.replace_all_uses_with(ir, buffer);
            if let Some(body) = output.argument.parent_block(ir) {
                body.erase_argument(ir, output.argument.index(ir));
            }
        }
        self.regions(operation, ir)?;
        drop_shared_outputs(operation, &buffers, ir);
        Ok(())
    }

    /// Spells out, before the terminator of a parallel loop, the insertions that it holds.
    pub(super) fn combine(&mut self, terminator: Operation, ir: &mut Arena) -> Result<()> {
        let insertions: Vec<Operation> =
            terminator.regions(ir).iter().flat_map(|region| region.operations(ir)).collect();
        for &insertion in &insertions {
            let location = insertion.location(ir);
            self.give_new_buffers(insertion, &mut Emitter::new(ir, InsertionPoint::Before(terminator), location));
        }
        for insertion in insertions {
            insertion.move_to(ir, InsertionPoint::Before(terminator));
            self.replace(insertion, ir)?;
        }
        Ok(())
    }
}

fn drop_shared_outputs(operation: Operation, buffers: &[Value], ir: &mut Arena) {
    if let Some(field) = SharedOutputs::field_of(operation, ir) {
        operation.set_operand_field(ir, field, &[]);
    }
    Emitter::before(ir, operation).rebuild(operation, |state| state.set_result_types(&[]));
    operation.replace_with(ir, buffers);
}

/// Replaces each result of a choice for which every region yields the same buffer from outside, and gives those results.
fn forward_common_buffers(operation: Operation, flows: &[Flow], ir: &mut Arena) -> HashSet<Value> {
    let mut common = HashMap::<Value, Option<Value>>::new();
    for flow in flows {
        let buffer = flow.operand.value(ir);
        let known = common.entry(flow.receiver).or_insert(Some(buffer));
        *known = known.filter(|&other| other == buffer);
    }
    let is_inside = |buffer: Value, ir: &Arena| {
        buffer
            .parent_block(ir)
            .and_then(|block| block.parent_operation(ir))
            .is_some_and(|it| operation.contains(ir, it))
    };
    let mut forwarded = HashSet::new();
    for result in operation.results(ir).to_vec() {
        if let Some(&Some(buffer)) = common.get(&result)
            && !is_inside(buffer, ir)
        {
            result.replace_all_uses_with(ir, buffer);
            forwarded.insert(result);
        }
    }
    forwarded
}

/// The analysis took `actual` to be `home`. If a change of layout has moved it to a copy, it goes back.
pub(super) fn restore(e: &mut Emitter, actual: Value, home: Value) {
    if before_casts(actual, e) != before_casts(home, e) {
        e.copy(actual, home);
    }
}

pub(in crate::buffer::bufferize) fn conform_operand<'c>(e: &mut Emitter<'_, 'c>, operand: Use, wanted: Type<'c>) {
    let buffer = operand.value(e);
    if buffer.ty(e) != wanted {
        let conformed = conform(e, buffer, wanted);
        operand.operation.set_operand(e, operand.index, conformed);
    }
}

/// Gives a branch's operands the types of its successors' arguments. Another terminator is left to the operation that
/// holds it.
pub(in crate::buffer::bufferize) fn conform_terminator(e: &mut Emitter, terminator: Operation) -> Result<()> {
    let successors = terminator.successors(e).to_vec();
    if successors.is_empty() {
        let is_known =
            |parent: Operation| parent.is::<FuncOperation>(e) || parent.interface::<RegionBranch>(e).is_some();
        return if terminator.parent_operation(e).is_some_and(is_known) { Ok(()) } else { Err(not_bufferizable()) };
    }
    let ranges: Vec<_> = terminator.successor_operand_ranges(e).collect();
    if ranges.len() != successors.len() {
        return Err(not_bufferizable());
    }
    for (successor, range) in successors.into_iter().zip(ranges) {
        for (index, argument) in range.zip(successor.arguments(e).to_vec()) {
            conform_operand(e, Use { operation: terminator, index }, argument.ty(e));
        }
    }
    Ok(())
}
