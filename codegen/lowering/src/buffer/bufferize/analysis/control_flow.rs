//! Tensors that go into and out of regions and blocks. An operation's regions are analysed before it.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{Operation, Use, Value};
use marlstone_support::{SharedOutputs, TensorAccess};

use super::{
    Analysis,
    conflicts::{Conflict, Edge, Write},
    timeline::Time,
};
use crate::{
    buffer::bufferize::{
        Steady,
        access::{access_of, tensor_operands, tensors},
    },
    region_flow::{Flow, exits, flows, has_back_edge, is_choice},
};

/// Where the buffer of a loop's argument or result comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// Always from the operand at this position.
    Operand(usize),
    Varying,
}

impl Analysis<'_> {
    pub(super) fn region_branch(&mut self, operation: Operation) {
        let ir = self.ir;
        let flows = flows(operation, ir, |ty| ty.is_tensor());
        if is_choice(operation, ir) {
            self.choice(operation, &flows);
        } else {
            self.sequential_loop(operation, &flows);
        }
    }

    /// A result is in the memory of whatever a region yields for it.
    fn choice(&mut self, operation: Operation, flows: &[Flow]) {
        let ir = self.ir;
        let mut yielded = HashMap::<Value, Vec<Value>>::new();
        for flow in flows {
            yielded.entry(flow.receiver).or_default().push(flow.operand.value(ir));
        }
        for result in tensors(operation.results(ir), ir) {
            self.define(result);
            let sources = yielded.remove(&result).unwrap_or_default();
            for &source in &sources {
                self.aliases.merge(result, source);
            }
            if let [first, ref others @ ..] = sources[..]
                && others.iter().all(|&it| self.aliases.first_equivalent(it) == self.aliases.first_equivalent(first))
            {
                self.aliases.equate(result, first);
            }
        }
    }

    fn sequential_loop(&mut self, operation: Operation, flows: &[Flow]) {
        let ir = self.ir;
        let start = self.timeline.span(operation).start;
        for exit in exits(operation, ir) {
            self.make_exclusive(tensor_operands(exit, ir), start);
        }
        for result in tensors(operation.results(ir), ir) {
            self.define(result);
        }
        let (entering, inner): (Vec<Flow>, Vec<Flow>) = flows.iter().partition(|it| it.operand.operation == operation);
        for flow in &inner {
            self.merge(flow.receiver, flow.operand);
        }

        // Only now is it known which of the buffers that come in are written to, in any iteration.
        // mlir-opt counts every one.
        let are_all_written = self.decisions.borders.is_some();
        let written = entering.iter().filter(|flow| are_all_written || self.aliases.set(flow.receiver).is_written);
        let mut all_written: Vec<usize> = written.map(|flow| flow.operand.index).collect();
        all_written.sort_unstable();
        all_written.dedup();
        for &index in &all_written {
            let operand = Use { operation, index };
            self.decide(&Write { operand, access: TensorAccess::Update, all_written: &all_written, edge: None });
        }

        let origins = if has_back_edge(operation, ir) { self.origins(operation, flows) } else { HashMap::new() };
        for flow in &entering {
            self.merge(flow.receiver, flow.operand);
        }
        for flow in flows {
            if let Some(&Origin::Operand(index)) = origins.get(&flow.receiver) {
                self.equate(flow.receiver, Use { operation, index });
                let is_written = all_written.binary_search(&index).is_ok();
                self.decisions.steady.insert(flow.receiver, Steady { operand: index, is_written });
            }
        }
    }

    /// Assumes that each receiver keeps the first buffer that reaches it, until a flow says otherwise.
    fn origins(&self, operation: Operation, flows: &[Flow]) -> HashMap<Value, Origin> {
        let ir = self.ir;
        let receivers: HashSet<Value> = flows.iter().map(|flow| flow.receiver).collect();
        let mut origins = HashMap::new();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &Flow { operand, receiver } in flows {
                let source = self.aliases.first_equivalent(operand.value(ir));
                let incoming = if operand.operation == operation {
                    Origin::Operand(operand.index)
                } else if !self.is_in_place(operand) || !receivers.contains(&source) || source.ty(ir) != receiver.ty(ir)
                {
                    Origin::Varying
                } else if let Some(&origin) = origins.get(&source) {
                    origin
                } else {
                    continue;
                };
                let joined =
                    if origins.get(&receiver).is_none_or(|&it| it == incoming) { incoming } else { Origin::Varying };
                has_changed |= origins.insert(receiver, joined) != Some(joined);
            }
        }
        origins
    }

    /// Copies each operand of a terminator whose memory is not its own to hand on: because it is older than `start`,
    /// must not change, or goes with an earlier operand already.
    pub(super) fn make_exclusive(&mut self, operands: impl Iterator<Item = Use>, start: Time) {
        let mut handed_on = HashMap::new();
        for operand in operands {
            let tensor = operand.value(self.ir);
            let set = self.aliases.set(tensor);
            let first = *handed_on.entry(self.aliases.id(tensor)).or_insert(operand.index);
            let conflict = if set.is_read_only || set.is_exposed {
                Conflict::ReadOnly
            } else if set.earliest <= start {
                Conflict::FromOutside
            } else if first != operand.index {
                Conflict::OtherOperand(first)
            } else {
                continue;
            };
            self.put_out_of_place(operand, TensorAccess::Read, conflict);
        }
    }

    /// All iterations work on the very buffers that go in.
    pub(super) fn parallel_loop(&mut self, operation: Operation) {
        let shared = SharedOutputs::of(operation, self.ir);
        let all_written: Vec<usize> = shared.iter().map(|output| output.initial.index).collect();
        for output in &shared {
            let operand = output.initial;
            self.decide(&Write { operand, access: TensorAccess::Update, all_written: &all_written, edge: None });
        }
        for output in &shared {
            self.define(output.result);
            self.equate(output.result, output.initial);
        }
    }

    /// The insertions that end a parallel loop are always in place, and happen at once. So a source that lies in a
    /// tensor that they fill is copied before any of them, unless it is where it belongs.
    pub(super) fn combining(&mut self, operation: Operation) {
        let ir = self.ir;
        let insertion = |operand: Use| match access_of(operand, ir) {
            TensorAccess::Insert { source } => Some((operand, Use { index: source, ..operand })),
            _ => None,
        };
        let siblings = operation.parent_block(ir).into_iter().flat_map(|block| block.operations(ir));
        let destinations = siblings.flat_map(|sibling| tensor_operands(sibling, ir)).filter_map(insertion);
        let filled: HashSet<usize> = destinations.map(|(shared, _)| self.aliases.id(shared.value(ir))).collect();
        for (destination, source) in tensor_operands(operation, ir).filter_map(insertion) {
            let tensor = source.value(ir);
            if filled.contains(&self.aliases.id(tensor)) && !self.is_replaced_slice(tensor, destination) {
                self.put_out_of_place(source, TensorAccess::Read, Conflict::SharedByIterations);
            }
        }
    }

    /// A block may do as it likes with its arguments, so passing a tensor counts as writing to it.
    pub(super) fn branch(&mut self, branch: Operation) {
        let ir = self.ir;
        let Some(entry) = branch.parent_region(ir).and_then(|region| region.entry_block(ir)) else { return };
        let mut given = Vec::new();
        for (&successor, operands) in branch.successors(ir).iter().zip(branch.successor_operand_ranges(ir)) {
            let all_written: Vec<usize> =
                operands.clone().filter(|&it| branch.operands(ir)[it].ty(ir).is_tensor()).collect();
            for &index in &all_written {
                let operand = Use { operation: branch, index };
                let tensor = operand.value(ir);
                if self.aliases.set(tensor).earliest <= self.timeline.start_of(entry) {
                    self.put_out_of_place(operand, TensorAccess::Read, Conflict::FromOutside);
                    continue;
                }
                let edge = Some(Edge { successor, operands: operands.clone() });
                self.decide(&Write { operand, access: TensorAccess::Update, all_written: &all_written, edge });
                if self.is_in_place(operand) {
                    given.push(tensor);
                }
            }
        }
        for tensor in given {
            self.aliases.set_mut(tensor).is_given_away = true;
        }
    }
}
