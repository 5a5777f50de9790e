//! A consumer and the producers that are to be computed inside it.

use hashbrown::HashMap;
use marlstone_ir::{AffineExpr, AffineMap, Arena, Mapping, Operation, Value};
use marlstone_support::Structured;

use super::{Obstacle, only_moves, only_widens, producer_of, reads_each_once, require_elementwise};
use crate::{
    Emitter,
    tensor::nest::{Access, accesses, body_operations, emit_generic, inline_body, is_well_formed},
    tidy::erase_if_unused,
};

/// More than these would make a loop body that spills and compiles slowly.
const MOST_PRODUCERS: usize = 48;
const MOST_OPERATIONS: usize = 256;

/// All maps are from the consumer's loops.
pub(super) struct Group {
    consumer: Structured,
    /// Consumers before their producers. A producer that is read at two places is here twice.
    members: Vec<Member>,
    /// What the fused operation reads.
    inputs: Vec<Access>,
    outputs: Vec<Access>,
    operation_count: usize,
    pub(super) repeats_widenings: bool,
}

struct Member {
    producer: Structured,
    computes: Access,
    /// The producer's loops.
    loops: AffineMap,
    /// For each of the producer's operands, if its body reads it.
    reads: Vec<Option<Access>>,
}

impl Member {
    fn new(producer: Structured, computes: Access, ir: &Arena) -> Self {
        let own = accesses(producer, ir);
        let written_at = own.last().and_then(|output| output.map.inverse_permutation());
        let loops = written_at.expect("an elementwise producer writes by a permutation").compose(&computes.map);
        let read = |(index, access): (usize, Access)| {
            producer.reads_operand(ir, index).then(|| Access { map: access.map.compose(&loops), ..access })
        };
        let reads = own.into_iter().enumerate().map(read).collect();
        Self { producer, computes, loops, reads }
    }
}

impl Group {
    pub(super) fn new(consumer: Structured, ir: &Arena) -> Self {
        let mut all = accesses(consumer, ir);
        let outputs = all.split_off(consumer.inputs(ir).len());
        let operation_count = body_operations(consumer, ir).len();
        let mut group = Self {
            consumer,
            members: Vec::new(),
            inputs: Vec::new(),
            outputs,
            operation_count,
            repeats_widenings: false,
        };
        group.inputs = group.inputs_with(None, all);
        group
    }

    /// Takes in producers until none qualifies. One that does not may do so once its other consumers have joined.
    pub(super) fn grow(&mut self, ir: &Arena) {
        loop {
            let mut candidates = (0..self.inputs.len()).filter_map(|input| self.candidate(input, ir)?.ok());
            let Some((member, inputs)) = candidates.next() else { return };
            self.operation_count += body_operations(member.producer, ir).len();
            self.members.push(member);
            self.inputs = inputs;
        }
    }

    /// Leaves a remark at each producer of an input that cannot join.
    pub(super) fn explain(&self, ir: &Arena) {
        for (input, access) in self.inputs.iter().enumerate() {
            if let Some(Err(obstacle)) = self.candidate(input, ir)
                && let Some(producer) = access.operand.defining_operation(ir)
            {
                producer.remark(ir, format_args!("is not fused into {}, because {obstacle}", self.name(ir)));
            }
        }
    }

    fn name(&self, ir: &Arena) -> String {
        self.consumer.position(ir).map_or_else(|| "its consumer".to_owned(), |at| format!("its consumer at {at}"))
    }

    /// The producer of one input as a member, with what the group would then read. `None` if it has no such producer.
    fn candidate(&self, input: usize, ir: &Arena) -> Option<Result<(Member, Vec<Access>), Obstacle>> {
        let access = &self.inputs[input];
        let producer = producer_of(access.operand, ir)?;
        Some(self.admit(producer, access, ir).and_then(|()| {
            let member = Member::new(producer, access.clone(), ir);
            let inputs = self.inputs_with(Some(input), member.reads.iter().flatten().cloned());
            if is_well_formed(inputs.iter().chain(&self.outputs), ir) {
                Ok((member, inputs))
            } else {
                Err(Obstacle::Sizes)
            }
        }))
    }

    fn admit(&self, producer: Structured, access: &Access, ir: &Arena) -> Result<(), Obstacle> {
        require_elementwise(producer, ir)?;
        if self.members.len() == MOST_PRODUCERS {
            return Err(Obstacle::TooLarge);
        }
        if only_moves(producer, ir) || self.repeats_widenings && only_widens(producer, ir) {
            return Ok(());
        }
        let tensor = access.operand;
        let is_read_elsewhere = |other: &Access| other.operand == tensor && other != access;
        if producer.parent_block(ir) != self.consumer.parent_block(ir) {
            Err(Obstacle::OtherBlock)
        } else if !reads_each_once(self.consumer, &access.map, ir) || self.inputs.iter().any(is_read_elsewhere) {
            Err(Obstacle::ReadRepeatedly)
        } else if self.consumer.outputs(ir).contains(&tensor) || !tensor.users(ir).all(|user| self.disappears(user, ir))
        {
            Err(Obstacle::OtherUsers)
        } else if self.operation_count + body_operations(producer, ir).len() > MOST_OPERATIONS {
            Err(Obstacle::TooLarge)
        } else {
            Ok(())
        }
    }

    fn contains(&self, operation: Operation) -> bool {
        operation == *self.consumer || self.members.iter().any(|member| *member.producer == operation)
    }

    /// Whether an operation is in the group, and has no user outside it for which it would stay.
    fn disappears(&self, operation: Operation, ir: &Arena) -> bool {
        operation == *self.consumer
            || self.contains(operation) && operation.results(ir)[0].users(ir).all(|user| self.contains(user))
    }

    /// The inputs, less one, and with those of `added` that are neither there already nor computed.
    fn inputs_with(&self, removed: Option<usize>, added: impl IntoIterator<Item = Access>) -> Vec<Access> {
        let mut inputs = self.inputs.clone();
        if let Some(removed) = removed {
            inputs.remove(removed);
        }
        for access in added {
            if !inputs.contains(&access) && self.members.iter().all(|member| member.computes != access) {
                inputs.push(access);
            }
        }
        inputs
    }

    pub(super) fn fuse(self, ir: &mut Arena) -> Option<Structured> {
        if self.members.is_empty() {
            return None;
        }
        let consumer = self.consumer;
        let iterators = consumer.iterator_types(ir);
        let e = &mut Emitter::before(ir, consumer);
        let results = emit_generic(e, &self.inputs, &self.outputs, iterators, |e, elements| {
            let (read, old) = elements.split_at(self.inputs.len());
            let mut known: HashMap<Access, Value> = self.inputs.iter().cloned().zip(read.iter().copied()).collect();
            let mut arguments = Vec::new();
            for access in &accesses(consumer, e)[..consumer.inputs(e).len()] {
                arguments.push(self.element(e, access, &mut known));
            }
            arguments.extend(old);
            e.inline_copy(consumer.body(e), &arguments)
        });
        if ir.wants_remarks() {
            for member in self.members.iter().rev() {
                member.producer.remark(ir, format_args!("is fused into {}", self.name(ir)));
            }
        }
        let fused = consumer.previous(ir).and_then(|fused| Structured::of(fused, ir));
        consumer.replace_with(ir, &results);
        for member in &self.members {
            erase_if_unused(*member.producer, ir);
        }
        fused
    }

    /// Emits the computation of one element, unless it is known.
    fn element(&self, e: &mut Emitter, access: &Access, known: &mut HashMap<Access, Value>) -> Value {
        if let Some(&element) = known.get(access) {
            return element;
        }
        let member =
            self.members.iter().find(|member| member.computes == *access).expect("what is not read is computed");
        let mut mapping = Mapping::new();
        for (index, read) in member.reads.iter().enumerate() {
            if let Some(read) = read {
                let element = self.element(e, read, known);
                mapping.insert(member.producer.body(e).arguments(e)[index], element);
            }
        }
        let counter =
            |e: &mut Emitter, axis: usize| evaluate(e, &member.loops.results()[axis], member.loops.dimension_count());
        let element = inline_body(e, member.producer, mapping, counter)[0];
        known.insert(access.clone(), element);
        element
    }
}

/// Computes an expression of the loop counters, with a `linalg.index` for just those that it uses.
fn evaluate(e: &mut Emitter, expression: &AffineExpr, loop_count: usize) -> Value {
    let map = AffineMap::new(loop_count, 0, [expression.clone()]);
    let is_used = map.used_dimensions();
    let counters: Vec<Value> = (0..loop_count).filter(|&axis| is_used[axis]).map(|axis| e.loop_index(axis)).collect();
    e.expand_map(&map.retain_dimensions(&is_used), &counters)[0]
}
