//! Finding every independent error of a text, and the text that each is about.

use std::{collections::HashMap, ops::Range};

use super::words;
use crate::{
    ir::{Arena, Context, Diagnostic, Location, Operation, SourcePosition},
    parser::{self, Source, SourceMap, Token},
};

const IN_TEXT: &str = "it stands here in the text";

/// An error or one of its notes.
#[derive(Debug)]
pub struct Problem {
    /// The text that it is about.
    pub range: Range<usize>,
    /// What it says.
    pub message: String,
    /// Where the operation's `loc(..)` says that it came from.
    pub origin: Option<SourcePosition>,
    /// Related places and hints.
    pub notes: Vec<Problem>,
}

/// The part of a line that a diagnostic at a byte of it is about: an operation from its name on, or else one token.
pub fn extent(line: &str, column: usize) -> Range<usize> {
    let start = line.floor_char_boundary(column);
    let mut words = words::within(line, start..line.len());
    let Some(first) = words.next() else { return start..start };
    if !matches!(first.token, Token::BareIdentifier | Token::String) || !words::may_start_operation(line, start) {
        return first.range;
    }
    let rest = words.take_while(|word| &line[word.range.clone()] != "loc");
    let last = rest.filter(|word| !matches!(word.token, Token::LeftBrace | Token::LeftParen)).last();
    start..last.unwrap_or(first).range.end
}

/// The syntax errors, and then those of the functions that have none.
pub(super) fn all(module: Operation, map: &mut SourceMap, ir: &Arena) -> Vec<Diagnostic> {
    let mut errors = std::mem::take(&mut map.errors);
    errors.extend(if errors.is_empty() { module.faults(ir) } else { module.faults_but_for_symbol_uses(ir) });
    errors
}

/// Where the operations at some positions in the text say that they came from.
fn origins(errors: &[Diagnostic], map: &SourceMap, context: &Context) -> HashMap<SourcePosition, SourcePosition> {
    let mut origins = HashMap::new();
    for origin in map.origins.iter().filter(|_| !errors.is_empty()) {
        let in_text = Location::from_id(context, origin.in_text).position();
        if errors.iter().any(|error| error.position() == in_text.as_ref()) {
            origins.extend(in_text.zip(Location::from_id(context, origin.stated).position()));
        }
    }
    origins
}

pub(super) fn problems(
    errors: &[Diagnostic],
    map: &SourceMap,
    context: &Context,
    text: &str,
    start: usize,
) -> Vec<Problem> {
    if errors.is_empty() {
        return Vec::new();
    }
    let line_starts: Vec<usize> =
        [0].into_iter().chain(text.match_indices('\n').map(|(newline, _)| newline + 1)).collect();
    let range_of = |diagnostic: &Diagnostic| {
        let position = diagnostic.position()?;
        let line_start = *line_starts.get((position.line as usize).checked_sub(1)?)?;
        let line = &text[line_start..words::line_end(text, line_start)];
        let within = extent(line, (position.column as usize).saturating_sub(1));
        Some(words::shifted(&within, start + line_start))
    };
    let origins = origins(errors, map, context);
    let problem = |diagnostic: &Diagnostic, otherwise: &Range<usize>| Problem {
        range: range_of(diagnostic).unwrap_or(otherwise.clone()),
        message: diagnostic.message().to_owned(),
        origin: diagnostic.position().and_then(|position| origins.get(position)).cloned(),
        notes: Vec::new(),
    };
    let with_notes = |error: &Diagnostic| {
        let main = problem(error, &(start..start));
        Problem { notes: error.notes().iter().map(|note| problem(note, &main.range)).collect(), ..main }
    };
    errors.iter().map(with_notes).collect()
}

/// Completes the report of the first error in reading or verifying a text, by reading it again.
pub(crate) fn with_independent_errors(context: &Context, source: Source, first: Diagnostic) -> Vec<Diagnostic> {
    let mut ir = Arena::new(context);
    let (module, mut map) = parser::parse_with_source_map(&mut ir, source);
    let mut others = all(*module, &mut map, &ir);
    let origins = origins(&others, &map, context);
    let origin_of = |error: &Diagnostic| error.position().and_then(|position| origins.get(position));
    let line_of = |error: &Diagnostic| error.position().map(|position| (position.file.clone(), position.line));
    let is_first = |other: &Diagnostic| line_of(other) == line_of(&first) || other.message() == first.message();
    let in_text = others.iter().position(is_first).and_then(|index| others.remove(index).position().cloned());
    let first = match in_text.filter(|position| Some((position.file.clone(), position.line)) != line_of(&first)) {
        Some(position) => first.with_note(IN_TEXT, position),
        None => first,
    };
    let at_origin = |error: Diagnostic| match origin_of(&error).cloned() {
        Some(origin) => {
            let moved = Diagnostic::error(error.message()).at(origin);
            let moved = error
                .notes()
                .iter()
                .fold(moved, |moved, note| moved.with_note(note.message(), note.position().cloned()));
            moved.with_note(IN_TEXT, error.position().cloned())
        }
        None => error,
    };
    [first].into_iter().chain(others.into_iter().map(at_origin)).collect()
}

/// Says where in a valid text the operation stands that an error of a pass or back end blames by its `loc(..)`.
pub(crate) fn with_place_in_text(context: &Context, source: Source, error: Diagnostic) -> Diagnostic {
    let Some(stated) = error.position().filter(|position| position.file != source.name) else { return error };
    let mut ir = Arena::new(context);
    let (_, map) = parser::parse_with_source_map(&mut ir, source);
    let position_of = |location| Location::from_id(context, location).position();
    let mut suspects: Vec<_> =
        map.origins.iter().filter(|it| position_of(it.stated).as_ref() == Some(stated)).collect();
    let is_named = |kind: &str| error.message().starts_with(&format!("'{kind}'"));
    if suspects.iter().any(|suspect| is_named(suspect.kind.name)) {
        suspects.retain(|suspect| is_named(suspect.kind.name));
    }
    match suspects[..] {
        [] => error,
        [only] => error.with_note(IN_TEXT, position_of(only.in_text)),
        [first, ..] => {
            let note = format!("{} operations have that location, and the first stands here", suspects.len());
            error.with_note(note, position_of(first.in_text))
        }
    }
}
