//! What an editor asks of MLIR text, without I/O or a protocol. Every position is a byte offset.
//!
//! A [`Document`] is read once, in a context of its own, and keeps only what is defined where. Everything else is worked
//! out from the tokens when it is asked for, so it also works inside a function that could not be read.

mod completion;
mod errors;
mod highlights;
mod hover;
mod names;
mod part;
mod rename;
mod symbols;
mod words;

use std::ops::Range;

pub use completion::{Completion, CompletionKind, Completions};
pub use errors::{Problem, extent};
pub(crate) use errors::{with_independent_errors, with_place_in_text};
pub use highlights::{Highlight, highlights};
pub use hover::describe_operation;
pub use rename::Edit;
pub use symbols::OutlineEntry;

use self::part::Part;
use crate::{
    ir::{Context, Result, bail},
    parser::Source,
};

/// A text, with what is defined in it and what is wrong with it.
pub struct Document<'c> {
    context: &'c Context,
    text: String,
    /// The pieces between `// -----` lines, which know nothing of each other. There is at least one.
    parts: Vec<Part>,
    problems: Vec<Problem>,
}

/// What to show for the name under the pointer.
#[derive(Debug)]
pub struct Hover {
    /// The name.
    pub range: Range<usize>,
    /// MLIR text: a value with its type, a definition, or an operation's name.
    pub code: String,
    /// An operation's documentation and fields, as plain text.
    pub documentation: String,
}

impl<'c> Document<'c> {
    /// Reads and verifies a text. Operations of unknown dialects are accepted, and nothing is added to the context.
    pub fn new(context: &'c Context, text: String) -> Self {
        let scratch = context.fresh();
        scratch.set_allows_unregistered_dialects(true);
        let unmarked = text.strip_prefix('\u{feff}').unwrap_or(&text);
        let mut problems = Vec::new();
        let mut parts = Vec::new();
        for piece in Source::from(unmarked).split() {
            let start = piece.text.as_ptr().addr() - text.as_ptr().addr();
            let start = start + piece.text.strip_prefix('\u{feff}').map_or(0, |rest| piece.text.len() - rest.len());
            let end = piece.text.as_bytes().as_ptr_range().end.addr() - text.as_ptr().addr();
            parts.push(Part::read(&scratch, &text, start..end, &mut problems));
        }
        Self { context, text, parts, problems }
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Gives the text back, to be edited.
    pub fn into_text(self) -> String {
        self.text
    }

    /// The errors.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn part_at(&self, offset: usize) -> &Part {
        &self.parts[self.parts.partition_point(|part| part.range.start <= offset).saturating_sub(1)]
    }

    /// Where the value, block, symbol or alias at an offset is defined.
    pub fn definition(&self, offset: usize) -> Option<Range<usize>> {
        let word = words::at(&self.text, offset)?;
        self.part_at(offset).definition_of(&self.text, &word).map(|definition| definition.name)
    }

    /// Every mention of the value, block, symbol or alias at an offset, its definition included.
    pub fn references(&self, offset: usize) -> Vec<Range<usize>> {
        let part = self.part_at(offset);
        let definition = words::at(&self.text, offset).and_then(|word| part.definition_of(&self.text, &word));
        definition.map_or_else(Vec::new, |definition| part.mentions_of(&self.text, &definition))
    }

    /// The edits that give it a new name, with or without its sigil. It is an error if the program would change.
    pub fn rename(&self, offset: usize, new_name: &str) -> Result<Vec<Edit>> {
        let part = self.part_at(offset);
        match words::at(&self.text, offset).and_then(|word| part.definition_of(&self.text, &word)) {
            Some(definition) => rename::edits(part, &self.text, &definition, new_name),
            None => bail!("there is no value, block, symbol or alias here"),
        }
    }

    /// A description of the name or operation at an offset.
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        hover::of(self.context, self.part_at(offset), &self.text, &words::at(&self.text, offset)?)
    }

    /// What could finish the word that ends at an offset.
    pub fn completions(&self, offset: usize) -> Completions {
        completion::at(self.context, self.part_at(offset), &self.text, self.text.floor_char_boundary(offset))
    }

    /// The symbols and symbol tables, with those that each holds.
    pub fn outline(&self) -> Vec<OutlineEntry> {
        self.parts.iter().flat_map(|part| part.symbols.outline()).collect()
    }
}
