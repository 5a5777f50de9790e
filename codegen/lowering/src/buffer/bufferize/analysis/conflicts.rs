//! Whether a write in place would change something that must stay as it is.

use std::{fmt, ops::Range};

use marlstone_ir::{Arena, Block, Operation, Use, Value};
use marlstone_support::{Placement, Structured, TensorAccess};

use super::{Analysis, aliases::Read, timeline::RepetitionKind};
use crate::{
    SliceSpec,
    buffer::bufferize::access::{access_of, placement_of, tensor_operands},
    region_flow::is_choice,
};

/// An operand whose memory an operation wants to change, or to give away.
pub(super) struct Write<'a> {
    pub(super) operand: Use,
    pub(super) access: TensorAccess,
    /// The positions of all the operands that the operation writes to. They are decided in order.
    pub(super) all_written: &'a [usize],
    pub(super) edge: Option<Edge>,
}

/// One way out of a branch.
#[derive(Clone)]
pub(super) struct Edge {
    pub(super) successor: Block,
    pub(super) operands: Range<usize>,
}

/// Why an operand is out of place.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    Requested,
    Yielded,
    ReadOnly,
    ReadLater(Operation),
    OtherOperand(usize),
    SharedByIterations,
    GivenAway,
    FromOutside,
    MemoryChanges(Operation),
}

impl Conflict {
    pub(super) fn describe(self, ir: &Arena) -> impl fmt::Display {
        let name = |operation: Operation| match operation.position(ir) {
            Some(position) => format!("'{}' at {position}", operation.name(ir)),
            None => format!("'{}'", operation.name(ir)),
        };
        fmt::from_fn(move |out| match self {
            Self::Requested => out.write_str("copy-before-write is set"),
            Self::Yielded => out.write_str("analysis-heuristic prefers another write"),
            Self::ReadOnly => out.write_str("its memory is read-only"),
            Self::ReadLater(reader) => write!(out, "{} still reads the old elements", name(reader)),
            Self::OtherOperand(index) => write!(out, "operand {index} may be in the same memory"),
            Self::SharedByIterations => out.write_str("other iterations use the same memory"),
            Self::GivenAway => out.write_str("a branch has passed its memory on"),
            Self::FromOutside => out.write_str("its memory comes from outside the region"),
            Self::MemoryChanges(writer) => write!(out, "{} may change the memory", name(writer)),
        })
    }
}

impl Analysis<'_> {
    pub(super) fn conflict(&mut self, write: &Write) -> Option<Conflict> {
        let writer = write.operand.operation;
        let tensor = write.operand.value(self.ir);
        let now = self.timeline.span(writer).start;
        let set = self.aliases.set(tensor);
        if self.policy.copies_before_write {
            return Some(Conflict::Requested);
        }
        if set.is_read_only || set.is_exposed {
            return Some(Conflict::ReadOnly);
        }
        // A branch gives memory away only if no read can follow. So a write that reads is on another path.
        if set.is_given_away && !self.needs_elements(write.operand, write.access) {
            return Some(Conflict::GivenAway);
        }
        // A loop's terminator checks what goes round. Nothing does so for the other kinds.
        let is_shared = |kind| match kind {
            RepetitionKind::Loop => false,
            RepetitionKind::Cycle => true,
            RepetitionKind::Parallel => !self.policy.ignores_parallel_regions,
        };
        if self.timeline.repetitions_since(set.earliest, writer).any(|around| is_shared(around.kind)) {
            return Some(Conflict::SharedByIterations);
        }
        if let Some(other) = tensor_operands(writer, self.ir).find(|&other| self.clashes(write, other)) {
            return Some(Conflict::OtherOperand(other.index));
        }
        let mut position = 0;
        while let Some(member) = self.aliases.set(tensor).members.get(position) {
            let mut remaining = member.reads.iter().rev().take_while(|read| read.until >= now).peekable();
            if remaining.peek().is_none() {
                // What is past for this write is past for all that follow.
                self.aliases.set_mut(tensor).members.swap_remove(position);
                continue;
            }
            if let Some(read) = remaining.find(|read| self.is_spoilt(read, member.tensor, write)) {
                return Some(Conflict::ReadLater(read.operand.operation));
            }
            position += 1;
        }
        None
    }

    /// Whether another operand of the writer keeps the write from being in place.
    fn clashes(&self, write: &Write, other: Use) -> bool {
        let ir = self.ir;
        let is_beside =
            other != write.operand && write.edge.as_ref().is_none_or(|it| it.operands.contains(&other.index));
        if !is_beside
            || self.aliases.id(other.value(ir)) != self.aliases.id(write.operand.value(ir))
            || self.decisions.out_of_place.contains_key(&other)
        {
            return false;
        }
        if write.all_written.contains(&other.index) {
            // A later one will find this one in its way, and be copied before the operation starts.
            return other.index < write.operand.index;
        }
        access_of(other, ir) != TensorAccess::Shape && !self.is_read_in_step(write, other)
    }

    /// Whether another operand is read at each element just as that element is written.
    fn is_read_in_step(&self, write: &Write, other: Use) -> bool {
        let ir = self.ir;
        let read = other.value(ir);
        if let TensorAccess::Insert { source } = write.access {
            return other.index == source && self.is_replaced_slice(read, write.operand);
        }
        let Some(structured) = Structured::of(write.operand.operation, ir) else { return false };
        let maps = structured.indexing_maps(ir);
        self.aliases.first_equivalent(read) == self.aliases.first_equivalent(write.operand.value(ir))
            && maps[write.operand.index] == maps[other.index]
            && maps[other.index].is_permutation()
            && structured.is_parallel(ir)
    }

    /// Whether a read of `tensor`, which is not past, could see what is written.
    fn is_spoilt(&self, read: &Read, tensor: Value, write: &Write) -> bool {
        let writer = write.operand.operation;
        let reader = read.operand.operation;
        let writing = self.timeline.span(writer);
        let reading = self.timeline.span(reader);
        if read.repeats_from.is_some_and(|start| start <= writing.start) {
            return true;
        }
        if reader == writer {
            return false;
        }
        if writing.contains(reading) || reading.contains(writing) {
            return true;
        }
        let is_replaced = matches!(access_of(read.operand, self.ir), TensorAccess::Insert { .. })
            && self.lies_in_replaced_slice(write.operand.value(self.ir), read.operand);
        !is_replaced && self.may_follow(read, tensor, write)
    }

    /// Whether control can get from the write to a read that is later on the timeline, without passing the definition.
    fn may_follow(&self, read: &Read, tensor: Value, write: &Write) -> bool {
        let ir = self.ir;
        let writer = write.operand.operation;
        let writing = self.outermost_apart(writer, read.operand.operation);
        let reading = self.outermost_apart(read.operand.operation, writer);
        if writing.parent_region(ir) != reading.parent_region(ir) {
            return !writing.parent_operation(ir).is_some_and(|around| is_choice(around, ir));
        }
        let (Some(from), Some(to)) = (writing.parent_block(ir), reading.parent_block(ir)) else { return true };
        let starts = match &write.edge {
            Some(edge) if writing == writer => std::slice::from_ref(&edge.successor),
            _ => from.successors(ir),
        };
        from == to || self.timeline.reaches(starts, to, tensor.parent_block(ir), read.until, ir)
    }

    /// The outermost operation that is or holds `inner`, and does not hold `other`.
    fn outermost_apart(&self, inner: Operation, other: Operation) -> Operation {
        let other = self.timeline.span(other);
        let is_apart = |&around: &Operation| around != *self.function && !self.timeline.span(around).contains(other);
        inner.ancestors(self.ir).take_while(is_apart).last().unwrap_or(inner)
    }

    /// The operand that a tensor's buffer was sliced from, if it is a slice.
    fn sliced_from(&self, tensor: Value) -> Option<Use> {
        let slice = self.aliases.first_equivalent(tensor);
        let Placement::Slice(index) = placement_of(slice, self.ir)? else { return None };
        Some(Use { operation: slice.defining_operation(self.ir)?, index })
    }

    /// Whether a tensor's buffer is exactly the part of `destination` that its operation replaces.
    pub(super) fn is_replaced_slice(&self, tensor: Value, destination: Use) -> bool {
        let buffer_of = |operand: Use| self.aliases.first_equivalent(operand.value(self.ir));
        self.sliced_from(tensor).is_some_and(|whole| {
            buffer_of(whole) == buffer_of(destination)
                && SliceSpec::of(whole.operation, self.ir) == SliceSpec::of(destination.operation, self.ir)
        })
    }

    /// Likewise, or a slice of that part.
    fn lies_in_replaced_slice(&self, tensor: Value, destination: Use) -> bool {
        let whole = |&part: &Value| self.sliced_from(part).map(|operand| operand.value(self.ir));
        std::iter::successors(Some(tensor), whole).any(|part| self.is_replaced_slice(part, destination))
    }
}
