//! Reading a long run of operations on several threads.
//!
//! Helpers start at lines that look like the start of an operation, each with an arena of its own. That is only a guess,
//! so a helper's work counts only if the main reader arrives exactly there, and if the names that it defined and awaited
//! agree with the main reader's. Otherwise the main reader reads that stretch itself, and finds any error.

use marlstone_ir::{Arena, Block, InsertionPoint, Result};

use super::{Located, OperationParser, PendingAlias, scopes::Scopes};
use crate::Token;

/// The least text that is worth a thread.
const SHORTEST_STRETCH: usize = 256 << 10;
/// A block that has lasted for this much text is taken to be a long one.
pub(super) const LONG_BLOCK: usize = 64 << 10;
/// A wrong guess wastes a helper's work, so a file gets only so many.
pub(super) const TRIES: u8 = 3;

/// What a helper read.
struct Stretch {
    block: Block,
    end: usize,
    scopes: Scopes,
    placeholders: Block,
    deferred_locations: Vec<(Located, PendingAlias)>,
    /// The bytes that its uses of aliases stand for.
    expansion: u64,
}

impl<'c> OperationParser<'_, 'c> {
    /// Reads as many of the following operations as threads can help with, which may be none.
    #[inline(never)]
    pub(super) fn read_ahead(&mut self, block: Block) -> Result<()> {
        let cuts = if self.tries_left > 0 { self.guess_cuts() } else { Vec::new() };
        let Some(&first_cut) = cuts.first() else { return Ok(()) };
        let tries_left = std::mem::take(&mut self.tries_left) - 1;
        let mut helpers: Vec<(Arena, Option<Stretch>)> =
            cuts.iter().map(|_| (Arena::new(self.context()), None)).collect();
        rayon::in_place_scope(|scope| {
            let ends = cuts[1..].iter().copied().chain([usize::MAX]);
            for ((&start, end), (ir, stretch)) in cuts.iter().zip(ends).zip(&mut helpers) {
                let (parser, default_dialect) = (self.parser.speculative_copy(start), self.default_dialect);
                let may_hide = self.scopes.depth() > 0;
                scope.spawn(move |_| {
                    let mut reader =
                        OperationParser { default_dialect, tries_left: 0, ..OperationParser::with_parser(ir, parser) };
                    if may_hide {
                        reader.scopes.keep_closed_names();
                    }
                    *stretch = reader.read_stretch(end);
                });
            }
            self.parse_statements_before(first_cut, block)
        })?;
        for (start, (ir, stretch)) in cuts.into_iter().zip(helpers) {
            self.parse_statements_before(start, block)?;
            let fits = |it: &Stretch| self.offset() == start && self.can_take_names(&it.scopes, &ir);
            if let Some(stretch) = stretch.filter(fits).filter(|it| self.parser.try_expand(it.expansion)) {
                self.adopt(ir, stretch, block);
            }
        }
        self.tries_left = tries_left;
        Ok(())
    }

    /// Lines that are indented like the current one and start as an operation does, evenly spread over the rest of the
    /// text. Outside any function, one that starts with a value is more likely to be in a body that is not indented.
    fn guess_cuts(&self) -> Vec<usize> {
        let (text, here) = (self.source().as_bytes(), self.offset());
        let most = (text.len() - here) / SHORTEST_STRETCH;
        if most < 2 || !self.context().is_threaded() {
            return Vec::new();
        }
        let indentation = &text[memchr::memrchr(b'\n', &text[..here]).map_or(0, |end| end + 1)..here];
        let count = most.min(rayon::current_num_threads());
        let share = (text.len() - here) / count;
        let is_start = |&line: &usize| match text[line..].strip_prefix(indentation) {
            Some([b'%', ..]) => self.scopes.depth() > 0,
            rest => matches!(rest, Some([b'a'..=b'z' | b'"', ..])),
        };
        let cut = |from: usize| {
            let mut lines = memchr::memchr_iter(b'\n', &text[from..from + share]).map(|end| from + end + 1);
            lines.find(is_start).map(|line| line + indentation.len())
        };
        (1..count).filter_map(|index| cut(here + index * share)).collect()
    }

    fn parse_statements_before(&mut self, end: usize, block: Block) -> Result<()> {
        while self.offset() < end
            && matches!(self.token(), Token::BareIdentifier | Token::String | Token::ValueIdentifier)
        {
            self.parse_statement(block)?;
        }
        Ok(())
    }

    fn read_stretch(mut self, end: usize) -> Option<Stretch> {
        let block = self.ir.create_block();
        self.parse_statements_before(end, block).ok().filter(|()| self.labels.iter().all(|it| it.is_empty()))?;
        let (end, expansion) = (self.offset(), self.parser.expansion());
        let Self { scopes, placeholders, deferred_locations, .. } = self;
        Some(Stretch { block, end, scopes, placeholders, deferred_locations, expansion })
    }

    fn adopt(&mut self, ir: Arena<'c>, stretch: Stretch, block: Block) {
        let moved = self.ir.absorb(ir);
        moved.block(stretch.block).move_operations_to(self.ir, InsertionPoint::End(block));
        moved.block(stretch.block).erase(self.ir);
        self.reset_to(stretch.end);
        self.take_names(stretch.scopes, moved);
        moved.block(stretch.placeholders).erase(self.ir);
        self.deferred_locations.extend(stretch.deferred_locations.into_iter().map(|(subject, alias)| match subject {
            Located::Operation(operation) => (Located::Operation(moved.operation(operation)), alias),
            Located::Argument(argument) => (Located::Argument(moved.value(argument)), alias),
        }));
    }
}
