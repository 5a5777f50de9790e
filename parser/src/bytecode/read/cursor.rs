//! A position in one part of a file. Nothing is read, counted or allocated beyond that part's end.

use std::ops::Range;

use marlstone_ir::{Diagnostic, Result, ensure};

use crate::bytecode::format::{PADDING, section};

#[derive(Clone, Copy, Default)]
pub(super) struct Cursor<'b> {
    /// The file from its start to the end of the part, so that positions are the file's.
    bytes: &'b [u8],
    pub(super) position: usize,
}

#[cold]
fn ends_early() -> Diagnostic {
    Diagnostic::error("the data ends too early; the file is cut or damaged")
}

#[cold]
pub(super) fn no_such(what: &str, index: u64) -> Diagnostic {
    Diagnostic::error(format_args!("there is no {what} {index}; the file is damaged"))
}

impl<'b> Cursor<'b> {
    pub(super) fn new(file: &'b [u8]) -> Self {
        Self { bytes: file, position: 0 }
    }

    #[inline]
    pub(super) fn remaining(&self) -> usize {
        self.bytes.len() - self.position
    }

    pub(super) fn is_empty(&self) -> bool {
        self.remaining() == 0
    }

    pub(super) fn range(&self) -> Range<usize> {
        self.position..self.bytes.len()
    }

    pub(super) fn rest(&self) -> &'b [u8] {
        &self.bytes[self.position..]
    }

    #[inline]
    pub(super) fn expect_end(&self) -> Result<()> {
        ensure!(self.is_empty(), "{} bytes are left over; the file is damaged", self.remaining());
        Ok(())
    }

    #[inline]
    pub(super) fn byte(&mut self) -> Result<u8> {
        let &byte = self.bytes.get(self.position).ok_or_else(ends_early)?;
        self.position += 1;
        Ok(byte)
    }

    /// Moves past `length` bytes, and gives a cursor over them.
    #[inline]
    pub(super) fn split(&mut self, length: u64) -> Result<Self> {
        if length > self.remaining() as u64 {
            return Err(ends_early());
        }
        let start = self.position;
        self.position += length as usize;
        Ok(Self { bytes: &self.bytes[..self.position], position: start })
    }

    /// A number of one to nine bytes. The first has a trailing zero for each that follows.
    #[inline]
    pub(super) fn unsigned(&mut self) -> Result<u64> {
        if let Some(&word) = self.rest().first_chunk::<8>()
            && word[0] != 0
        {
            let length = word[0].trailing_zeros() + 1;
            let unused_bits = 64 - 8 * length;
            self.position += length as usize;
            return Ok(u64::from_le_bytes(word) << unused_bits >> unused_bits >> length);
        }
        self.unsigned_byte_by_byte()
    }

    fn unsigned_byte_by_byte(&mut self) -> Result<u64> {
        let first = self.byte()?;
        let following = first.trailing_zeros();
        let bytes = self.split(following.into())?.rest();
        let high = bytes.iter().rev().fold(0, |high, &byte| high << 8 | u64::from(byte));
        Ok(if first == 0 { high } else { (high << 8 | u64::from(first)) >> (following + 1) })
    }

    /// A number whose lowest bit is a flag.
    #[inline]
    pub(super) fn flagged(&mut self) -> Result<(u64, bool)> {
        let both = self.unsigned()?;
        Ok((both >> 1, both & 1 == 1))
    }

    /// The number of items in a list, each of which takes at least a byte.
    #[inline]
    pub(super) fn count(&mut self) -> Result<usize> {
        let count = self.unsigned()?;
        self.check_count(count)
    }

    #[inline]
    pub(super) fn check_count(&self, count: u64) -> Result<usize> {
        if count > self.remaining() as u64 { Err(ends_early()) } else { Ok(count as usize) }
    }

    /// Bytes that follow their number.
    pub(super) fn sized(&mut self) -> Result<Self> {
        let length = self.unsigned()?;
        self.split(length)
    }

    pub(super) fn align(&mut self, alignment: u64) -> Result<()> {
        ensure!(alignment.is_power_of_two(), "the alignment {alignment} is not a power of two");
        while !(self.position as u64).is_multiple_of(alignment) {
            ensure!(self.byte()? == PADDING, "expected padding; the file is damaged");
        }
        Ok(())
    }

    /// A section's kind and its contents.
    pub(super) fn section(&mut self) -> Result<(u8, Self)> {
        let kind = self.byte()?;
        let length = self.unsigned()?;
        if kind & section::IS_ALIGNED != 0 {
            let alignment = self.unsigned()?;
            self.align(alignment)?;
        }
        Ok((kind & !section::IS_ALIGNED, self.split(length)?))
    }

    pub(super) fn section_of_kind(&mut self, expected: u8) -> Result<Self> {
        let (kind, contents) = self.section()?;
        ensure!(kind == expected, "expected a section of kind {expected}, not {kind}; the file is damaged");
        Ok(contents)
    }
}

/// An item of a table, by an index that the file gave.
#[inline]
pub(super) fn item<'t, T>(table: &'t [T], index: u64, what: &str) -> Result<&'t T> {
    usize::try_from(index).ok().and_then(|index| table.get(index)).ok_or_else(|| no_such(what, index))
}
