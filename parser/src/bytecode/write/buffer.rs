//! The bytes of one part of a file.

use crate::bytecode::format::{PADDING, section};

#[derive(Default)]
pub(super) struct Buffer {
    pub(super) bytes: Vec<u8>,
}

impl Buffer {
    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    pub(super) fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    pub(super) fn append(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// A number of one to nine bytes. The first has a trailing zero for each that follows.
    #[inline]
    pub(super) fn unsigned(&mut self, number: u64) {
        let length = (number | 1).ilog2() as usize / 7 + 1;
        if length > 8 {
            self.byte(0);
            self.append(&number.to_le_bytes());
        } else {
            self.append(&((number << 1 | 1) << (length - 1)).to_le_bytes()[..length]);
        }
    }

    #[inline]
    pub(super) fn count(&mut self, count: usize) {
        self.unsigned(count as u64);
    }

    #[inline]
    pub(super) fn flagged(&mut self, number: u64, flag: bool) {
        self.unsigned(number << 1 | u64::from(flag));
    }

    pub(super) fn sized(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.append(bytes);
    }

    pub(super) fn align(&mut self, alignment: usize) {
        self.bytes.resize(self.len().next_multiple_of(alignment), PADDING);
    }

    pub(super) fn section(&mut self, kind: u8, contents: &Self) {
        self.byte(kind);
        self.sized(&contents.bytes);
    }

    /// This buffer must be the whole file, since the alignment counts from the file's start.
    pub(super) fn aligned_section(&mut self, kind: u8, contents: &Self, alignment: usize) {
        if alignment == 1 {
            return self.section(kind, contents);
        }
        self.byte(kind | section::IS_ALIGNED);
        self.count(contents.len());
        self.count(alignment);
        self.align(alignment);
        self.append(&contents.bytes);
    }
}
