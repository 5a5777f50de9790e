//! Reading `memref<4x?xf32>` a second time costs one scan and one lookup.

use hashbrown::HashMap;
use marlstone_ir::Result;

use super::Tables;
use crate::{Parser, parser::Known};

/// Longer texts seldom repeat, and looking for their end would be wasted.
const LONGEST: usize = 256;

impl<'s, 'c> Parser<'s, 'c> {
    /// Runs `parse` on a name followed by `<..>`, unless the very same text was parsed before.
    pub(super) fn memoized<T: Copy>(
        &mut self,
        table: for<'t> fn(&'t mut Tables<'s, 'c>) -> &'t mut HashMap<&'s [u8], Known<T>>,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let start = self.offset();
        let Some(end) = self.guess_end().filter(|_| self.tables.open_types.is_empty()) else {
            return self.nested(parse);
        };
        let text = &self.source().as_bytes()[start..end];
        if let Some(&known) = table(&mut self.tables).get(text) {
            let item = self.reuse(known)?;
            self.reset_to(end);
            return Ok(item);
        }
        let known = self.measured(|parser| parser.nested(parse))?;
        // Strings and comments can fool the guess, so keep it only if the parser stopped there too.
        let gap = self.source().as_bytes().get(end..self.offset());
        if gap.is_some_and(|gap| gap.iter().all(u8::is_ascii_whitespace)) && memchr::memchr(b'/', text).is_none() {
            table(&mut self.tables).insert(text, known);
        }
        Ok(known.item)
    }

    fn guess_end(&self) -> Option<usize> {
        let start = self.end_offset();
        let rest = self.source().as_bytes()[start..].strip_prefix(b"<")?;
        let (mut depth, mut previous) = (1, b'<');
        for (index, &byte) in rest.iter().take(LONGEST).enumerate() {
            match byte {
                b'<' => depth += 1,
                b'>' if previous != b'-' && depth == 1 => return Some(start + index + 2),
                b'>' if previous != b'-' => depth -= 1,
                _ => {}
            }
            previous = byte;
        }
        None
    }
}
