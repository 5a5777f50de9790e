//! The value names that are in scope.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use marlstone_ir::{Arena, Value};

use super::OperandName;

/// A stack of definitions, chained by hash. An inner region cannot reuse a name, so one table serves all open regions.
pub(super) struct NameTable {
    definitions: Vec<Definition>,
    /// By hash, the position of the latest definition. Their number is a power of two.
    latest: Vec<u32>,
}

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub(super) key: Key,
    pub(super) first: Value,
    pub(super) count: u32,
    /// The position of the definition before it in its chain.
    earlier: u32,
}

/// A name, in a form that is quick to compare.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// The bytes after `%`, if there are at most eight. Else [`LONG`], the length, and a hash in the low half.
    word: u64,
    start: usize,
}

/// Names are ASCII, so no short one has this bit.
const LONG: u64 = 1 << 63;

impl Key {
    #[inline(always)]
    pub(super) fn of(name: OperandName, source: &str) -> Self {
        let (start, length) = (name.start + 1, (name.length as usize).wrapping_sub(1));
        let word = match source.as_bytes().get(start..).and_then(<[u8]>::first_chunk) {
            Some(&bytes) if (1..=8).contains(&length) => u64::from_be_bytes(bytes) >> (64 - 8 * length),
            _ => Self::word_of(&source.as_bytes()[start..][..length]),
        };
        Self { word, start }
    }

    #[inline(never)]
    fn word_of(text: &[u8]) -> u64 {
        match text.split_last() {
            Some((&last, stem)) if text.len() > 8 => {
                let hash = FixedState::default().hash_one(stem) as u32;
                LONG | (text.len() as u64) << 32 | u64::from(hash << 8 | u32::from(last))
            }
            _ => text.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
        }
    }

    #[inline(always)]
    fn is(self, other: Self, source: &str) -> bool {
        let text = |key: Self| &source.as_bytes()[key.start..][..((key.word & !LONG) >> 32) as usize];
        self.word == other.word && (self.word & LONG == 0 || text(self) == text(other))
    }

    /// Names that differ in their last character, as `%10` to `%19` do, hash side by side, and so share a cache line.
    #[inline(always)]
    fn hash(self) -> usize {
        let product = u128::from(self.word >> 8) * 0x9E37_79B9_7F4A_7C15;
        (((product >> 64) as u64 ^ product as u64 >> 32) as usize).wrapping_add(usize::from(self.word as u8))
    }
}

impl Definition {
    /// The value `number` places after the first among the results of one operation.
    #[inline]
    pub(super) fn value(&self, number: u32, ir: &Arena) -> Option<Value> {
        if number == 0 {
            return Some(self.first);
        }
        let operation = self.first.defining_operation(ir).filter(|_| number < self.count)?;
        Some(operation.results(ir)[self.first.index(ir) + number as usize])
    }
}

impl Default for NameTable {
    fn default() -> Self {
        Self { definitions: Vec::new(), latest: vec![NONE; 256] }
    }
}

impl NameTable {
    /// Oldest first.
    pub(super) fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    #[inline(always)]
    fn chain(&self, key: Key) -> usize {
        key.hash() & (self.latest.len() - 1)
    }

    #[inline(always)]
    pub(super) fn find(&self, key: Key, source: &str) -> Option<&Definition> {
        let mut definition = self.definitions.get(self.latest[self.chain(key)] as usize)?;
        while !definition.key.is(key, source) {
            definition = self.definitions.get(definition.earlier as usize)?;
        }
        Some(definition)
    }

    /// The name must be new.
    #[inline(always)]
    pub(super) fn push(&mut self, key: Key, first: Value, count: u32) {
        if 2 * self.definitions.len() > self.latest.len() {
            self.grow();
        }
        let chain = self.chain(key);
        let earlier = std::mem::replace(&mut self.latest[chain], self.definitions.len() as u32);
        self.definitions.push(Definition { key, first, count, earlier });
    }

    #[cold]
    fn grow(&mut self) {
        self.latest = vec![NONE; 4 * self.latest.len()];
        for position in 0..self.definitions.len() {
            let chain = self.chain(self.definitions[position].key);
            self.definitions[position].earlier = std::mem::replace(&mut self.latest[chain], position as u32);
        }
    }

    /// Forgets all but the oldest `length` definitions.
    pub(super) fn truncate(&mut self, length: usize) {
        if length == 0 && self.latest.len() <= 32 * self.definitions.len() {
            self.latest.fill(NONE);
        } else {
            for definition in self.definitions[length..].iter().rev() {
                let chain = self.chain(definition.key);
                self.latest[chain] = definition.earlier;
            }
        }
        self.definitions.truncate(length);
    }
}
