//! Diagnostics on standard error, and the exit status.

use std::{cell::LazyCell, io::Write, process::ExitCode};

use super::excerpt;
use crate::{ir::Diagnostic, parser::Source};

/// Why a command failed.
pub(super) enum Failure {
    /// The diagnostics are already printed.
    Reported,
    Message(String),
}

pub(super) fn finish(result: Result<(), Failure>) -> ExitCode {
    if let Err(Failure::Message(message)) = &result {
        complain(&format!("error: {message}\n"));
    }
    ExitCode::from(u8::from(result.is_err()))
}

/// With standard error closed there is nobody left to tell.
pub(super) fn complain(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}

/// Adds a note to the error just printed.
pub(super) fn advice(text: Option<String>) {
    if let Some(text) = text {
        complain(&format!("note: {text}\n"));
    }
}

/// Prints each diagnostic and its notes, each with the line that it points at.
pub(super) fn diagnostics(source: Source, diagnostics: &[Diagnostic]) {
    let lines = LazyCell::new(|| source.text.trim_start_matches('\u{feff}').lines().collect::<Vec<_>>());
    for diagnostic in diagnostics.iter().flat_map(|it| std::iter::once(it).chain(it.notes())) {
        let position = diagnostic.position();
        let place = position.map_or_else(|| source.name.to_owned(), ToString::to_string);
        let quote = position.and_then(|position| {
            let index = (position.line as usize).checked_sub(1)?;
            if position.file == source.name {
                return Some(excerpt::render(lines.get(index)?, position));
            }
            let origin = excerpt::read_origin(&position.file, source.name.as_ref())?;
            Some(excerpt::render(origin.lines().nth(index)?, position))
        });
        complain(&format!(
            "{place}: {}: {}\n{}",
            diagnostic.severity(),
            diagnostic.message(),
            quote.unwrap_or_default()
        ));
    }
}
