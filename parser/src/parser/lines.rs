//! From byte offsets to lines and columns.

use std::cell::Cell;

/// Remembers the last answer, since most questions come in order.
#[derive(Clone, Default)]
pub(super) struct Lines(Cell<Mark>);

#[derive(Clone, Copy, Default)]
struct Mark {
    offset: usize,
    lines_before: usize,
    line_start: usize,
}

impl Lines {
    pub(super) fn starting_at(line: usize) -> Self {
        Self(Cell::new(Mark { lines_before: line.saturating_sub(1), ..Mark::default() }))
    }

    /// The line and the column in bytes, both counted from 1.
    #[inline]
    pub(super) fn find(&self, source: &[u8], offset: usize) -> (u32, u32) {
        let offset = offset.min(source.len());
        let mut mark = self.0.get();
        if offset >= mark.offset {
            for found in memchr::memchr_iter(b'\n', &source[mark.offset..offset]) {
                mark.lines_before += 1;
                mark.line_start = mark.offset + found + 1;
            }
        } else if offset < mark.line_start {
            mark.lines_before -= memchr::memchr_iter(b'\n', &source[offset..mark.line_start]).count();
            mark.line_start = memchr::memrchr(b'\n', &source[..offset]).map_or(0, |found| found + 1);
        }
        self.0.set(Mark { offset, ..mark });
        let from_one = |count: usize| u32::try_from(count + 1).unwrap_or(u32::MAX);
        (from_one(mark.lines_before), from_one(offset - mark.line_start))
    }
}
