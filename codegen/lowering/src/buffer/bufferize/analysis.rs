//! Decides, in program order, which updates happen in place.

use hashbrown::HashSet;
use marlstone_bufferization as bufferization;
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{Arena, Operation, Region, Traits, Use, Value, ValueOwner, Visibility};
use marlstone_support::DestinationStyle;
use marlstone_tensor as tensor;

use super::{Decisions, Summary, buffers::Buffers, is_choice, is_loop, operations_in_order};
use crate::CallGraph;

struct Analysis<'a> {
    ir: &'a Arena<'a>,
    graph: &'a CallGraph,
    decisions: &'a mut Decisions,
    buffers: Buffers,
}

pub(super) fn analyze(function: FuncOperation, ir: &Arena, graph: &CallGraph, decisions: &mut Decisions) {
    let (body, buffers) = (function.body(ir), Buffers::default());
    let has_known_callers = function.visibility(ir) == Visibility::Private && !graph.is_reentered(function);
    let is_summarised = has_known_callers && body.single_block(ir).is_some();
    let mut analysis = Analysis { ir, graph, decisions, buffers };
    let arguments = body.arguments(ir);
    tensors(arguments, ir).for_each(|(_, argument)| analysis.buffers.start(argument, !is_summarised));
    analysis.region(body);

    let mut returned = Vec::new();
    for exit in exits(*function, ir) {
        let argument_of = |&result: &Value| {
            let buffer = analysis.buffers.first_with_buffer_of(result);
            arguments.iter().position(|&argument| argument == buffer && is_summarised && result.ty(ir).is_tensor())
        };
        returned = exit.operands(ir).iter().map(argument_of).collect();
        analysis.make_exclusive(exit, |origin| !arguments.contains(&origin), |index| returned[index].is_some());
    }
    if is_summarised {
        let is_written = arguments.iter().map(|&argument| analysis.buffers.class(argument).is_written).collect();
        analysis.decisions.summaries.insert(function, Summary { is_written, returned });
    }
}

fn tensors<'a>(values: &'a [Value], ir: &'a Arena) -> impl Iterator<Item = (usize, Value)> + 'a {
    values.iter().copied().enumerate().filter(|(_, value)| value.ty(ir).is_tensor())
}

/// The terminators that hand values from an operation's regions back to it.
fn exits<'a>(operation: Operation, ir: &'a Arena) -> impl Iterator<Item = Operation> + 'a {
    let blocks = operation.regions(ir).iter().flat_map(|region| region.blocks(ir));
    blocks.filter_map(|block| block.last_operation(ir)).filter(|last| last.successors(ir).is_empty())
}

impl Analysis<'_> {
    fn region(&mut self, region: Region) {
        operations_in_order(region, self.ir).into_iter().for_each(|operation| self.operation(operation));
    }

    fn regions(&mut self, operation: Operation) {
        operation.regions(self.ir).iter().for_each(|&region| self.region(region));
    }

    fn operation(&mut self, operation: Operation) {
        let ir = self.ir;
        if is_loop(operation, ir) {
            return self.repetition(operation);
        }
        if !operation.has(ir, Traits::IsolatedFromAbove) {
            self.regions(operation);
        }
        if let Some(call) = operation.cast(ir) {
            return self.call(call);
        }
        if let Some(to_buffer) = operation.cast::<bufferization::ToBufferOperation>(ir) {
            // The memref outlives what this analysis can see, so nothing else may write there afterwards.
            if to_buffer.read_only(ir) || self.write(Use { operation, index: 0 }) {
                self.buffers.class(to_buffer.tensor(ir)).is_read_only = true;
            }
        } else if !operation.successors(ir).is_empty() {
            tensors(operation.operands(ir), ir).for_each(|(_, passed)| self.buffers.class(passed).is_read_only = true);
        }
        tensors(operation.results(ir), ir).for_each(|(index, result)| self.result(operation, index, result));
    }

    fn result(&mut self, operation: Operation, index: usize, result: Value) {
        let ir = self.ir;
        if let Some(destination) = DestinationStyle::tied_operand(result, ir) {
            let is_in_place = self.write(destination);
            self.updated(result, destination, is_in_place);
        } else if is_choice(operation, ir) {
            self.alias_any(result, exits(operation, ir).filter_map(|exit| exit.operands(ir).get(index).copied()));
        } else if operation.is::<tensor::EmptyOperation>(ir) || operation.is::<bufferization::AllocTensorOperation>(ir)
        {
            self.buffers.start(result, false);
        } else if let Some(to_tensor) = operation.cast::<bufferization::ToTensorOperation>(ir) {
            // Its memory is not ours to return either, so writing there in place would save little.
            self.buffers.start(to_tensor.result(ir), true);
        } else {
            let sources = tensors(operation.operands(ir), ir).map(|(_, operand)| operand);
            self.alias_any(
                result,
                sources.take(if operation.is::<tensor::ReshapeOperation>(ir) { 1 } else { usize::MAX }),
            );
        }
    }

    /// The result is a view of one of the sources; with none, it is a constant.
    fn alias_any(&mut self, result: Value, mut sources: impl Iterator<Item = Value>) {
        let Some(first) = sources.next() else { return self.buffers.start(result, true) };
        self.buffers.alias(result, first);
        sources.for_each(|other| self.buffers.merge(first, other));
    }

    /// Says whether the write is in place.
    fn write(&mut self, write: Use) -> bool {
        let is_in_place = self.buffers.can_write_in_place(write, self.ir);
        if is_in_place {
            self.buffers.class(write.operation.operands(self.ir)[write.index]).is_written = true;
        } else {
            self.decisions.copied.insert(write);
        }
        is_in_place
    }

    fn updated(&mut self, result: Value, operand: Use, is_in_place: bool) {
        match is_in_place {
            true => self.buffers.equate(result, operand.operation.operands(self.ir)[operand.index]),
            false => self.buffers.start(result, false),
        }
    }

    /// A loop owns the buffers that it carries: it gets them as a writer would, and each iteration hands on its own.
    fn repetition(&mut self, operation: Operation) {
        let ir = self.ir;
        let initial: Vec<(Use, bool)> = tensors(operation.operands(ir), ir)
            .map(|(index, _)| Use { operation, index })
            .map(|it| (it, self.write(it)))
            .collect();
        let arguments = operation.regions(ir).iter().flat_map(|region| tensors(region.arguments(ir), ir));
        let carried: Vec<Value> = arguments.map(|(_, argument)| argument).collect();
        carried.iter().for_each(|&argument| self.buffers.start(argument, false));
        self.regions(operation);
        let is_inside = |origin: Value| match origin.owner(ir) {
            ValueOwner::Operation(definition) => operation.contains(ir, definition),
            ValueOwner::Block(block) => block.parent_operation(ir).is_some_and(|owner| operation.contains(ir, owner)),
        };
        exits(operation, ir).for_each(|exit| self.make_exclusive(exit, is_inside, |_| false));

        let yielded: Vec<Value> =
            exits(operation, ir).flat_map(|exit| tensors(exit.operands(ir), ir)).map(|it| it.1).collect();
        let keeps_buffer = |position: usize| {
            let stays = |&value: &Value| self.buffers.first_with_buffer_of(value) == carried[position];
            operation.regions(ir).len() == 1 && yielded.get(position).is_none_or(stays)
        };
        let results = tensors(operation.results(ir), ir).map(|(_, result)| result).enumerate();
        let (steady, shifting): (Vec<_>, Vec<_>) = results.partition(|&(position, _)| keeps_buffer(position));
        steady.iter().for_each(|&(position, result)| self.updated(result, initial[position].0, initial[position].1));
        // The others may end in any buffer that went in.
        let moving =
            initial.iter().enumerate().filter(|(position, it)| it.1 && steady.iter().all(|other| other.0 != *position));
        let moving: Vec<Value> = moving.map(|(_, (operand, _))| operation.operands(ir)[operand.index]).collect();
        for (_, result) in shifting {
            self.buffers.start(result, false);
            moving.iter().for_each(|&operand| self.buffers.merge(operand, result));
        }
    }

    /// Copies each operand of a terminator whose buffer is not its own to give away.
    fn make_exclusive(&mut self, exit: Operation, is_own: impl Fn(Value) -> bool, is_exempt: impl Fn(usize) -> bool) {
        let mut given = HashSet::new();
        for (index, operand) in tensors(exit.operands(self.ir), self.ir).filter(|&(index, _)| !is_exempt(index)) {
            let is_first = given.insert(self.buffers.class_id(operand));
            let class = self.buffers.class(operand);
            if !is_first || class.is_read_only || !class.origins.iter().all(|&origin| is_own(origin)) {
                self.decisions.copied.insert(Use { operation: exit, index });
            }
        }
    }

    fn call(&mut self, call: CallOperation) {
        let (ir, operation) = (self.ir, *call);
        let summary = self.graph.callee(operation).and_then(|callee| self.decisions.summaries.get(&callee));
        let (is_written, returned) = summary.map(|it| (it.is_written.clone(), it.returned.clone())).unwrap_or_default();
        let is_shared: Vec<bool> = is_written
            .iter()
            .enumerate()
            .map(|(index, &is_written)| !is_written || self.write(Use { operation, index }))
            .collect();
        for (index, result) in tensors(call.results(ir), ir) {
            match returned.get(index).copied().flatten() {
                Some(argument) => self.updated(result, Use { operation, index: argument }, is_shared[argument]),
                // What is unranked cannot be copied, so it may be any argument.
                None if result.ty(ir).shape().is_none() => {
                    self.alias_any(result, tensors(call.operands(ir), ir).map(|it| it.1));
                    self.buffers.class(result).is_read_only = true;
                }
                None => self.buffers.start(result, false),
            }
        }
    }
}
