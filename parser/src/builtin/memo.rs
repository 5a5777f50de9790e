//! Reading `memref<4x?xf32>` or `{in_bounds = [true]}` a second time costs one scan and one lookup.

use hashbrown::HashMap;
use marlstone_ir::Result;

use super::Tables;
use crate::{Parser, Token, lexer::run_end, parser::Known};

/// Longer texts seldom repeat, and looking for their end would be wasted.
const LONGEST: usize = 384;

impl<'s, 'c> Parser<'s, 'c> {
    /// Runs `parse` on `{..}`, or on a name followed by `<..>`, unless the very same text was parsed before.
    #[inline]
    pub(super) fn memoized<T: Copy>(
        &mut self,
        table: impl for<'t> Fn(&'t mut Tables<'s, 'c>) -> &'t mut HashMap<&'s [u8], Known<T>>,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let Some(text) = self.guess_text().filter(|_| self.tables.open_types.is_empty()) else {
            return self.nested(parse);
        };
        let end = self.offset() + text.len();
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

    fn guess_text(&self) -> Option<&'s [u8]> {
        let rest = &self.source().as_bytes()[self.offset()..];
        let rest = &rest[..rest.len().min(LONGEST)];
        let (mut position, open, close) = match self.token() {
            Token::LeftBrace => (0, b'{', b'}'),
            _ => (self.end_offset() - self.offset(), b'<', b'>'),
        };
        let mut depth = (*rest.get(position)? == open).then_some(1)?;
        while depth > 0 {
            position = run_end(rest, position + 1, |byte| (byte != open) & (byte != close));
            if *rest.get(position)? == open {
                depth += 1;
            } else if rest[position - 1] != b'-' {
                depth -= 1;
            }
        }
        Some(&rest[..=position])
    }
}
