//! The names of values and blocks, ready to be copied into the text.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use marlstone_ir::{Arena, Block, Operation, Traits, Value};

/// The name of each value and block, by slot. Threads fill in those of the operations that they print.
pub(super) struct Names {
    values: Vec<AtomicU64>,
    /// 0 for a block with no name yet, or else one more than its number.
    blocks: Vec<AtomicU32>,
}

/// A value's whole name, such as `%7`, `%cst_0` or `%2#1`. Up to eight bytes stand in the word itself. For more, it has
/// [`LONG`], then the length and the start of a piece of the printer's spellings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Name(u64);

/// Names are ASCII, so no short one has this bit.
const LONG: u64 = 1 << 63;

impl Name {
    pub(super) const NONE: Self = Self(0);

    /// The name that the spellings end in, from `start`. If it is short, it is taken off them.
    #[inline]
    pub(super) fn take(spellings: &mut String, start: usize) -> Self {
        let text = &spellings.as_bytes()[start..];
        if text.len() > 8 {
            return Self(LONG | (text.len() as u64) << 32 | start as u64);
        }
        let name = Self(text.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        spellings.truncate(start);
        name
    }

    /// A prefix and a number.
    #[inline(always)]
    pub(super) fn numbered(prefix: &str, number: u32, spellings: &mut String) -> Self {
        if number >= 10_u32.pow(8 - prefix.len() as u32) {
            let start = spellings.len();
            spellings.extend([prefix, itoa::Buffer::new().format(number)]);
            return Self::take(spellings, start);
        }
        let (mut word, mut rest) = (u64::from(number % 10) | 0x30, number / 10);
        while rest > 0 {
            (word, rest) = (word << 8 | u64::from(rest % 10) | 0x30, rest / 10);
        }
        Self(prefix.bytes().rfold(word, |word, byte| word << 8 | u64::from(byte)))
    }

    /// Its bytes with zeros after them, and their number, if it is short.
    #[inline(always)]
    pub(super) fn short(self) -> Option<([u8; 8], usize)> {
        (1..LONG).contains(&self.0).then(|| (self.0.to_le_bytes(), self.0.ilog2() as usize / 8 + 1))
    }

    /// Hands its text to `read`.
    #[inline]
    pub(super) fn with_text<T>(self, spellings: &str, read: impl FnOnce(&[u8]) -> T) -> T {
        if let Some((bytes, length)) = self.short() {
            return read(&bytes[..length]);
        }
        let (start, length) = (self.0 as u32 as usize, ((self.0 & !LONG) >> 32) as usize);
        let text = spellings.as_bytes().get(start..start + length).filter(|text| !text.is_empty());
        read(text.unwrap_or(b"<<UNKNOWN SSA VALUE>>"))
    }
}

impl Names {
    pub(super) fn new(ir: &Arena) -> Self {
        let values = std::iter::repeat_with(AtomicU64::default).take(Value::slot_count(ir)).collect();
        Self { values, blocks: std::iter::repeat_with(AtomicU32::default).take(Block::slot_count(ir)).collect() }
    }

    /// Whether the names inside the operation are left until it is printed.
    #[inline]
    pub(super) fn is_deferred(&self, operation: Operation, ir: &Arena) -> bool {
        let first = || operation.regions(ir).iter().find_map(|region| region.entry_block(ir));
        operation.has(ir, Traits::IsolatedFromAbove) && first().is_some_and(|block| self.of_block(block).is_none())
    }

    #[inline]
    pub(super) fn of_value(&self, value: Value) -> Name {
        Name(self.values.get(value.slot()).map_or(0, |name| name.load(Relaxed)))
    }

    #[inline]
    pub(super) fn set_value(&self, value: Value, name: Name) {
        self.values[value.slot()].store(name.0, Relaxed);
    }

    pub(super) fn of_block(&self, block: Block) -> Option<u32> {
        self.blocks.get(block.slot())?.load(Relaxed).checked_sub(1)
    }

    pub(super) fn set_block(&self, block: Block, number: u32) {
        self.blocks[block.slot()].store(number + 1, Relaxed);
    }
}
