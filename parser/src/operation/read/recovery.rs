//! Going on after a syntax error, which the reader does only while it makes a source map.
//!
//! What can be lost is an *item*: an alias, or an operation at the top of the file or of a symbol table. The reader leaves
//! out a broken item, and goes on at the next line that starts an item and is indented no deeper. Braces are no guide,
//! since a missing one is a common error.

use marlstone_ir::{Block, Diagnostic, Result, Traits};

use super::{OperationParser, source_map::SymbolDefinition};
use crate::{Token, lexer::Lexeme, symbol_name_in};

/// Each error can cost a scan of the rest of the file.
const MAX_ERRORS: usize = 100;

/// What was open when an item began.
struct Checkpoint {
    offset: usize,
    partials: usize,
    labels: usize,
    names: usize,
    nesting: usize,
    default_dialect: &'static str,
}

impl OperationParser<'_, '_> {
    /// Reads one operation, or with a source map leaves out a broken item.
    #[inline]
    pub(super) fn parse_statement(&mut self, block: Block) -> Result<()> {
        if self.map.is_some() && self.is_among_items() {
            return self.recovering(|parser| parser.parse_item(block));
        }
        self.parse_named_operation(block)
    }

    pub(super) fn is_among_items(&self) -> bool {
        match self.outer_partials.last() {
            Some(owner) => owner.state.definition().traits.contains(Traits::SymbolTable),
            None => self.starts_among_items,
        }
    }

    /// A function may not await a value, or the next function could be blamed for defining it.
    fn parse_item(&mut self, block: Block) -> Result<()> {
        let start = self.offset();
        self.parse_named_operation(block)?;
        match block.last_operation(self.ir).filter(|last| last.has(self.ir, Traits::IsolatedFromAbove)) {
            Some(item) => self.check_values_defined_since(start).inspect_err(|_| item.detach(self.ir)),
            None => Ok(()),
        }
    }

    /// Reads one item. With a source map, its error is recorded and not returned.
    #[inline(never)]
    pub(super) fn recovering(&mut self, parse: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let checkpoint = Checkpoint {
            offset: self.offset(),
            partials: self.outer_partials.len(),
            labels: self.labels.len(),
            names: self.scopes.depth(),
            nesting: self.nesting(),
            default_dialect: self.default_dialect,
        };
        match parse(self) {
            Err(error) if self.map.is_some() && self.tables.require_main_reader().is_ok() => {
                self.skip_item(error, &checkpoint);
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// At the end of the input, whether the open region is a symbol table that can be taken as closed.
    pub(super) fn recover_from_missing_brace(&mut self) -> bool {
        if !self.is_among_items() || self.tables.require_main_reader().is_err() {
            return false;
        }
        let (error, end) = (self.unexpected(Token::RightBrace), self.source().len());
        let Some(map) = &mut self.map else { return false };
        if map.skipped.last().is_none_or(|skipped| skipped.end < end) {
            map.errors.push(error);
            map.skipped.push(end..end);
        }
        true
    }

    fn skip_item(&mut self, error: Diagnostic, checkpoint: &Checkpoint) {
        let start = checkpoint.offset;
        let is_last = self.map.as_ref().is_some_and(|map| map.errors.len() + 1 >= MAX_ERRORS);
        let end = if is_last { self.source().len() } else { self.next_item(start, checkpoint.partials > 0) };
        let open_regions: Vec<usize> =
            self.labels.drain(checkpoint.labels..).filter_map(|it| it.region_start).collect();
        let first_line = self.source()[start..end].lines().next().unwrap_or_default();
        let name = crate::tokens(first_line).find(|(token, _)| *token == Token::AtIdentifier);
        let name = name.map(|(_, range)| symbol_name_in(&first_line[range]).into_owned());

        if let Some(map) = &mut self.map {
            // Without its closing brace, the item has swallowed those after it. They are read again.
            map.definitions.retain(|definition| definition.name.start < end);
            map.symbols.retain(|symbol| symbol.range.start < start || (start + 1..end).contains(&symbol.range.start));
            map.regions.extend(open_regions.into_iter().rev().map(|region_start| region_start..end));
            map.regions.retain(|region| region.start < end);
            map.symbols.extend(name.map(|name| SymbolDefinition { range: start..end, name: Some(name), kind: None }));
            map.errors.push(error);
            map.skipped.push(start..end);
        }

        self.outer_partials.truncate(checkpoint.partials);
        self.scopes.pop_to(checkpoint.names);
        self.scopes.forget_uses_since(start);
        self.default_dialect = checkpoint.default_dialect;
        self.resume(end, checkpoint.nesting);
    }

    /// Where the item after the one at `start` begins, or else where their symbol table or the file ends.
    fn next_item(&self, start: usize, is_nested: bool) -> usize {
        let source = self.source();
        let indentation_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let own_indentation = indentation_of(&source[source[..start].rfind('\n').map_or(0, |newline| newline + 1)..]);
        for newline in memchr::memchr_iter(b'\n', &source.as_bytes()[start..]) {
            let line_start = start + newline + 1;
            let indentation = indentation_of(&source[line_start..]);
            let offset = line_start + indentation;
            if indentation > own_indentation || source[offset..].starts_with(['\n', '\r', '/']) {
                continue;
            }
            let Lexeme { token, start, end } = Lexeme::find(source, offset);
            let resumes = match token {
                Token::RightBrace => is_nested && indentation < own_indentation,
                Token::MetadataBegin => !is_nested,
                Token::HashIdentifier | Token::BangIdentifier => {
                    !is_nested && Lexeme::find(source, end).token == Token::Equal
                }
                Token::BareIdentifier | Token::String => self.names_item(source[start..end].trim_matches('"')),
                _ => false,
            };
            if resumes {
                return offset;
            }
        }
        source.len()
    }

    fn names_item(&self, name: &str) -> bool {
        let is_item =
            |kind: &marlstone_ir::OperationDefinition| kind.traits.intersects(Traits::Symbol | Traits::SymbolTable);
        name == "module" || self.context().operation_definition(name).is_some_and(is_item)
    }
}
