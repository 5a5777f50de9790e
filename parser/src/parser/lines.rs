//! From byte offsets to lines.

use std::{cell::Cell, ops::Range};

use crate::lexer::run_end;

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) start: usize,
}

impl Line {
    /// The line at the end of `passed`, which starts on this one.
    #[inline]
    pub(super) fn after(self, source: &[u8], passed: Range<usize>) -> Self {
        // `run_end` is fastest on whole chunks of sixteen bytes.
        let chunks = &source[..source.len().min(passed.start + passed.len().next_multiple_of(16))];
        let has_no_newline = passed.len() < 64 && run_end(chunks, passed.start, |byte| byte != b'\n') >= passed.end;
        if has_no_newline { self } else { self.after_newlines(source, passed) }
    }

    fn after_newlines(self, source: &[u8], passed: Range<usize>) -> Self {
        let text = &source[passed.clone()];
        let start = memchr::memrchr(b'\n', text).map_or(self.start, |last| passed.start + last + 1);
        Self { number: self.number + memchr::memchr_iter(b'\n', text).count(), start }
    }
}

/// An offset and its line.
type Mark = (usize, Line);

/// Remembers the last answer, since most questions come in order.
#[derive(Clone)]
pub(super) struct Lines(Cell<Mark>);

impl Lines {
    pub(super) fn new(first: Line) -> Self {
        Self(Cell::new((0, first)))
    }

    /// The line of an offset, counted from the last answer or from `known`, whichever is nearer.
    pub(super) fn find(&self, source: &[u8], offset: usize, known: Mark) -> Line {
        let (from, line) = std::cmp::min_by_key(self.0.get(), known, |mark| mark.0.abs_diff(offset));
        let line = if offset >= line.start {
            line.after(source, from.min(offset)..offset)
        } else {
            let start = memchr::memrchr(b'\n', &source[..offset]).map_or(0, |newline| newline + 1);
            Line { number: line.number - memchr::memchr_iter(b'\n', &source[offset..line.start]).count(), start }
        };
        self.0.set((offset, line));
        line
    }
}
