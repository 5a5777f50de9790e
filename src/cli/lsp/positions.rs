//! Between byte offsets and the protocol's positions, which count lines and UTF-16 code units.

use std::{cell::Cell, ops::Range};

use serde_json::{Value, json};

#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    pub(super) line: usize,
    pub(super) character: usize,
}

pub(super) struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
    /// The last offset asked for and its position, so that going along a long line takes linear time.
    latest: Cell<(usize, Position)>,
}

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&end| !bytes[end..].starts_with(b"\r\n"));
        Self { text, starts: [0].into_iter().chain(ends.map(|end| end + 1)).collect(), latest: Cell::default() }
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let (known_offset, known) = match self.latest.get() {
            (latest, position) if position.line == line && latest <= offset => (latest, position),
            _ => (self.starts[line], Position { line, character: 0 }),
        };
        let position =
            Position { line, character: known.character + self.text[known_offset..offset].encode_utf16().count() };
        self.latest.set((offset, position));
        position
    }

    pub(super) fn range(&self, range: &Range<usize>) -> Value {
        let [start, end] = [range.start, range.end].map(|offset| {
            let Position { line, character } = self.position(offset);
            json!({ "line": line, "character": character })
        });
        json!({ "start": start, "end": end })
    }

    /// A position past the end of its line, or of the text, means that end.
    pub(super) fn offset(&self, position: &Value) -> Option<usize> {
        let (line, character) = (position["line"].as_u64()? as usize, position["character"].as_u64()? as usize);
        let Some(&start) = self.starts.get(line) else { return Some(self.text.len()) };
        let (mut offset, mut units) = (start, 0);
        for next in self.text[start..].chars().take_while(|next| !matches!(next, '\n' | '\r')) {
            if units >= character {
                break;
            }
            offset += next.len_utf8();
            units += next.len_utf16();
        }
        Some(offset)
    }

    pub(super) fn offsets(&self, range: &Value) -> Option<Range<usize>> {
        let (start, end) = (self.offset(&range["start"])?, self.offset(&range["end"])?);
        Some(start.min(end)..start.max(end))
    }
}
