//! Whole files: aliases, metadata and top-level operations.

use marlstone_ir::{
    Arena, Block, ExternalResource, Location, Operation, Result, SharedBytes, StringAttribute, bail,
    builtin::ModuleOperation,
};

use super::{OperationParser, SourceMap, TrailingLocation};
use crate::{Token, bytecode};

/// MLIR text and where its locations say that it stands, or else bytecode. A plain `&str` converts to text named `-`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Source<'s> {
    /// The text, which for bytecode is empty.
    pub text: &'s str,
    /// The file's name.
    pub name: &'s str,
    /// The line of the file at which the text starts, counted from 1.
    pub first_line: usize,
    bytecode: Option<&'s SharedBytes>,
}

impl<'s> Source<'s> {
    /// What [`Self::split`] cuts at.
    pub const SPLIT_MARKER: &'static str = "// -----";

    /// The whole text of a file.
    pub fn file(name: &'s str, text: &'s str) -> Self {
        Self { text, name, first_line: 1, bytecode: None }
    }

    /// The contents of a file in either form: bytecode, or text in UTF-8.
    ///
    /// The large constants of bytecode are not copied, so the context keeps `bytes` alive if there are any.
    pub fn from_bytes(name: &'s str, bytes: &'s SharedBytes) -> Result<Self> {
        if bytecode::is_bytecode(bytes) {
            return Ok(Self::bytecode(name, bytes));
        }
        let Ok(text) = str::from_utf8(bytes) else { bail!("{name} is neither MLIR bytecode nor text in UTF-8") };
        Ok(Self::file(name, text))
    }

    /// As [`Self::from_bytes`], for a file that is known to be bytecode.
    pub fn bytecode(name: &'s str, bytes: &'s SharedBytes) -> Self {
        Self { bytecode: Some(bytes), ..Self::file(name, "") }
    }

    /// Whether it is bytecode.
    pub fn is_bytecode(self) -> bool {
        self.bytecode.is_some()
    }

    /// The size in bytes.
    pub fn size(self) -> usize {
        self.bytecode.map_or(self.text.len(), SharedBytes::len)
    }

    /// The pieces between `// -----` lines, as `--split-input-file` takes them. Each keeps its lines' numbers.
    pub fn split(self) -> Vec<Self> {
        let mut first_line = self.first_line;
        let mut parts = Vec::new();
        let mut start = 0;
        let cuts = memchr::memmem::find_iter(self.text.as_bytes(), Self::SPLIT_MARKER);
        // A longer row of dashes is an ordinary comment.
        let cuts = cuts.filter(|cut| !self.text[cut + Self::SPLIT_MARKER.len()..].starts_with('-'));
        for end in cuts.chain([self.text.len()]) {
            let text = &self.text[start..end];
            parts.push(self.part(text, first_line));
            first_line += memchr::memchr_iter(b'\n', text.as_bytes()).count();
            start = end;
        }
        parts
    }

    /// A piece of the same file that starts at this line.
    #[must_use]
    pub fn part(self, text: &'s str, first_line: usize) -> Self {
        Self { text, first_line, ..self }
    }
}

impl<'s, Text: AsRef<str> + ?Sized> From<&'s Text> for Source<'s> {
    fn from(text: &'s Text) -> Self {
        Self::file("-", text.as_ref())
    }
}

/// Reads a file into a detached module, without verifying it. Top-level operations other than a single module are
/// wrapped in one. After an error, what was read so far stays in the arena, out of reach, until the arena is dropped.
pub fn parse_module<'s>(ir: &mut Arena, source: impl Into<Source<'s>>) -> Result<ModuleOperation> {
    let wrapper = parse_file(ir, source.into())?;
    Ok(outermost_module(ir, wrapper))
}

/// Reads a file that holds exactly one top-level operation of any kind, without verifying it.
pub fn parse_operation<'s>(ir: &mut Arena, source: impl Into<Source<'s>>) -> Result<Operation> {
    let wrapper = parse_file(ir, source.into())?;
    let Some(operation) = only_operation(ir, wrapper) else {
        let count = wrapper.body(ir).operations(ir).count();
        let culprit = wrapper.body(ir).operations(ir).nth(1).unwrap_or(*wrapper);
        let message = format_args!("expected exactly one top-level operation, found {count}");
        return Err(marlstone_ir::Diagnostic::error(message).at(culprit.location(ir).position()));
    };
    unwrap(ir, wrapper, operation);
    Ok(operation)
}

/// Reads text for an editor, and goes on after syntax errors: the module lacks each function that has one.
///
/// Operations are located where they stand, and their `loc(..)` goes to the map. The module always is a new one around
/// those at the top level.
#[doc(hidden)]
pub fn parse_with_source_map(ir: &mut Arena, source: Source) -> (ModuleOperation, SourceMap) {
    let wrapper = empty_wrapper(ir, source);
    let body = wrapper.body(ir);
    let mut parser = OperationParser::new(ir, source);
    parser.map = Some(Box::default());
    let outcome = parser.parse_top_level(body);
    let mut map = parser.map.take().map_or_else(SourceMap::default, |map| *map);
    drop(parser);
    if let Err(error) = outcome {
        // Values or blocks may be missing anywhere.
        while let Some(operation) = body.first_operation(ir) {
            operation.detach(ir);
        }
        map.errors.push(error);
    }
    (wrapper, map)
}

pub(super) fn empty_wrapper(ir: &mut Arena, source: Source) -> ModuleOperation {
    let location = Location::file_line_column(StringAttribute::new(ir.context(), source.name), 0, 0);
    ModuleOperation::empty(ir, location)
}

fn only_operation(ir: &Arena, wrapper: ModuleOperation) -> Option<Operation> {
    wrapper.body(ir).first_operation(ir).filter(|first| first.next(ir).is_none())
}

/// The wrapper, unless it holds just a module.
pub(super) fn outermost_module(ir: &mut Arena, wrapper: ModuleOperation) -> ModuleOperation {
    let Some(module) = only_operation(ir, wrapper).and_then(|only| only.cast::<ModuleOperation>(ir)) else {
        return wrapper;
    };
    unwrap(ir, wrapper, *module);
    module
}

fn unwrap(ir: &mut Arena, wrapper: ModuleOperation, operation: Operation) {
    operation.detach(ir);
    let resources = wrapper.external_resources(ir).to_vec();
    wrapper.set_external_resources(ir, Vec::new());
    operation.set_external_resources(ir, resources);
    // A branch at the top level could still name the wrapper's block.
    if wrapper.body(ir).uses(ir).next().is_none() {
        wrapper.erase(ir);
    }
}

/// Gives a module around the top-level operations.
fn parse_file(ir: &mut Arena, source: Source) -> Result<ModuleOperation> {
    let wrapper = empty_wrapper(ir, source);
    let body = wrapper.body(ir);
    let resources = match source.bytecode {
        Some(bytes) => bytecode::read_file(ir, bytes, body)?,
        None => OperationParser::new(ir, source).parse_top_level(body)?,
    };
    wrapper.set_external_resources(ir, resources);
    Ok(wrapper)
}

impl OperationParser<'_, '_> {
    pub(super) fn parse_top_level(&mut self, body: Block) -> Result<Vec<ExternalResource>> {
        loop {
            match self.token() {
                Token::End => break,
                Token::HashIdentifier | Token::BangIdentifier => {
                    self.record_name(self.offset()..self.end_offset(), None);
                    self.recovering(|parser| parser.parse_alias_definition())?;
                }
                Token::MetadataBegin => self.recovering(|parser| parser.parse_file_metadata())?,
                _ => {
                    let start = self.offset();
                    if body.is_empty(self.ir) {
                        self.read_ahead(body)?;
                    }
                    if self.offset() == start {
                        self.parse_statement(body)?;
                    }
                }
            }
        }
        self.check_all_values_defined()?;
        self.close_labels()?;
        for (subject, alias) in std::mem::take(&mut self.deferred_locations) {
            let name = &self.source()[alias.start..alias.end];
            let Some(location) = self.attribute_alias(&name[1..]).and_then(Location::from_attribute) else {
                return Err(self.error_at(alias.start, format_args!("`{name}` is never defined as a location")));
            };
            self.locate(subject, Some(TrailingLocation::Known(location)));
        }
        let resources = std::mem::take(&mut self.tables.external_resources);
        self.settle_placeholders();
        // What was left out after an error may still use them.
        if self.map.is_none() {
            self.placeholders.erase(self.ir);
        }
        Ok(resources)
    }
}
