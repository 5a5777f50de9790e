//! Reading a long run of top-level operations on several threads.
//!
//! Helpers start at lines that look like the start of an operation, each with an arena of its own. That is only a guess,
//! so a helper's work counts only if the main reader arrives exactly there, and if it neither needed nor left anything
//! that the rest of the file could see. Otherwise the main reader reads that stretch itself, and finds any error.

use marlstone_ir::{Arena, Block, Result};

use super::{Located, OperationParser, PendingAlias};
use crate::Token;

/// The least text that is worth a thread.
const SHORTEST_STRETCH: usize = 256 << 10;

/// What a helper read.
struct Stretch {
    block: Block,
    end: usize,
    deferred_locations: Vec<(Located, PendingAlias)>,
    /// The bytes that its uses of aliases stand for.
    expansion: u64,
}

impl<'s, 'c> OperationParser<'s, 'c> {
    /// Reads as many of the following operations as threads can help with, which may be none.
    pub(super) fn read_ahead(&mut self, block: Block) -> Result<()> {
        let cuts = if self.may_read_ahead && self.is_self_contained() { self.guess_cuts() } else { Vec::new() };
        let Some(&first_cut) = cuts.first() else { return Ok(()) };
        self.may_read_ahead = false;
        let mut helpers: Vec<(Arena, Option<Stretch>)> =
            cuts.iter().map(|_| (Arena::new(self.context()), None)).collect();
        rayon::in_place_scope(|scope| {
            let ends = cuts[1..].iter().copied().chain([usize::MAX]);
            for ((&start, end), (ir, stretch)) in cuts.iter().zip(ends).zip(&mut helpers) {
                let parser = self.parser.speculative_copy(start);
                scope.spawn(move |_| *stretch = read_stretch(OperationParser::with_parser(ir, parser), end));
            }
            self.parse_statements_before(first_cut, block)
        })?;
        for (start, (ir, stretch)) in cuts.into_iter().zip(helpers) {
            self.parse_statements_before(start, block)?;
            let is_due = self.offset() == start && self.is_self_contained();
            if let Some(stretch) = stretch.filter(|stretch| is_due && self.parser.try_expand(stretch.expansion)) {
                self.adopt(ir, stretch, block);
            }
        }
        Ok(())
    }

    fn is_self_contained(&self) -> bool {
        self.scopes.is_empty() && self.labels.last().is_some_and(|labels| labels.is_empty())
    }

    /// Lines that are indented like the current one and start with a name, evenly spread over the rest of the text.
    fn guess_cuts(&self) -> Vec<usize> {
        let (text, here) = (self.source().as_bytes(), self.offset());
        let most = (text.len() - here) / SHORTEST_STRETCH;
        if most < 2 || !self.context().is_threaded() {
            return Vec::new();
        }
        let indentation = &text[memchr::memrchr(b'\n', &text[..here]).map_or(0, |end| end + 1)..here];
        let count = most.min(rayon::current_num_threads());
        let share = (text.len() - here) / count;
        let cut = |from: usize| {
            let mut lines = memchr::memchr_iter(b'\n', &text[from..from + share]).map(|end| from + end + 1);
            let is_start =
                |&line: &usize| matches!(text[line..].strip_prefix(indentation), Some([b'a'..=b'z' | b'"', ..]));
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

    fn adopt(&mut self, ir: Arena<'c>, stretch: Stretch, block: Block) {
        let moved = self.ir.absorb(ir);
        moved.block(stretch.block).move_operations_to(self.ir, marlstone_ir::InsertionPoint::End(block));
        moved.block(stretch.block).erase(self.ir);
        self.deferred_locations.extend(stretch.deferred_locations.into_iter().map(|(subject, alias)| match subject {
            Located::Operation(operation) => (Located::Operation(moved.operation(operation)), alias),
            Located::Argument(argument) => (Located::Argument(moved.value(argument)), alias),
        }));
        self.reset_to(stretch.end);
    }
}

fn read_stretch(mut reader: OperationParser, end: usize) -> Option<Stretch> {
    let block = reader.ir.create_block();
    reader.may_read_ahead = false;
    reader.parse_statements_before(end, block).ok().filter(|()| reader.is_self_contained())?;
    let (end, expansion) = (reader.offset(), reader.parser.expansion());
    reader.placeholders.erase(reader.ir);
    Some(Stretch { block, end, deferred_locations: reader.deferred_locations, expansion })
}
