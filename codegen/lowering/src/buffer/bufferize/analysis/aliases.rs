//! Which tensors may share memory, and which have the very same buffer.

use hashbrown::HashMap;
use marlstone_ir::{Use, Value};

use super::timeline::Time;

/// A use that needs a tensor's elements.
#[derive(Clone, Copy)]
pub(super) struct Read {
    pub(super) operand: Use,
    /// The start of the outermost repetition that holds the read but not the tensor's definition.
    pub(super) repeats_from: Option<Time>,
    /// The end of that repetition, or else of the reader.
    pub(super) until: Time,
}

pub(super) struct Member {
    pub(super) tensor: Value,
    /// Ordered by `until`.
    pub(super) reads: Vec<Read>,
}

/// Tensors that may end up in one allocation.
pub(super) struct AliasSet {
    /// Those that may still be read.
    pub(super) members: Vec<Member>,
    /// When the oldest of its memory came to be.
    pub(super) earliest: Time,
    pub(super) last_read: Time,
    pub(super) is_read_only: bool,
    pub(super) is_written: bool,
    /// Code on memrefs can reach it.
    pub(super) is_exposed: bool,
    /// A branch may have passed it to a block, which then has it as a set of its own.
    pub(super) is_given_away: bool,
}

impl AliasSet {
    fn absorb(&mut self, mut other: Self) {
        if self.members.len() < other.members.len() {
            std::mem::swap(&mut self.members, &mut other.members);
        }
        self.members.append(&mut other.members);
        self.earliest = self.earliest.min(other.earliest);
        self.last_read = self.last_read.max(other.last_read);
        self.is_read_only |= other.is_read_only;
        self.is_written |= other.is_written;
        self.is_exposed |= other.is_exposed;
        self.is_given_away |= other.is_given_away;
    }
}

#[derive(Default)]
pub(super) struct Aliases {
    partition: crate::partition::Partition,
    /// By the partition's items. Only a representative has a set.
    sets: Vec<Option<AliasSet>>,
    items: HashMap<Value, usize>,
    /// For a tensor that has exactly the buffer of an older one: the oldest such.
    equivalents: HashMap<Value, Value>,
}

impl Aliases {
    /// Starts a set with one tensor, whose memory comes to be at `time`.
    pub(super) fn start(&mut self, member: Member, time: Time) -> &mut AliasSet {
        let item = self.partition.add();
        self.items.insert(member.tensor, item);
        let set = AliasSet {
            last_read: member.reads.last().map_or(0, |read| read.until),
            members: vec![member],
            earliest: time,
            is_read_only: false,
            is_written: false,
            is_exposed: false,
            is_given_away: false,
        };
        self.sets.push(None);
        self.sets[item].insert(set)
    }

    pub(super) fn merge(&mut self, one: Value, other: Value) {
        if let Some(merged) = self.partition.merge(self.items[&one], self.items[&other])
            && let Some(gone) = self.sets[merged.gone].take()
            && let Some(kept) = &mut self.sets[merged.kept]
        {
            kept.absorb(gone);
        }
    }

    /// Records that a tensor has exactly the buffer of an older one.
    pub(super) fn equate(&mut self, tensor: Value, older: Value) {
        self.merge(tensor, older);
        self.equivalents.insert(tensor, self.first_equivalent(older));
    }

    pub(super) fn first_equivalent(&self, tensor: Value) -> Value {
        self.equivalents.get(&tensor).copied().unwrap_or(tensor)
    }

    /// A number that two tensors share exactly if they are in one set.
    pub(super) fn id(&self, tensor: Value) -> usize {
        self.partition.representative(self.items[&tensor])
    }

    pub(super) fn set(&self, tensor: Value) -> &AliasSet {
        self.sets[self.id(tensor)].as_ref().expect("a representative has a set")
    }

    pub(super) fn set_mut(&mut self, tensor: Value) -> &mut AliasSet {
        let id = self.id(tensor);
        self.sets[id].as_mut().expect("a representative has a set")
    }
}
