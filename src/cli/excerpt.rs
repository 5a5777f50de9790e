//! The line of source that a diagnostic points at.

use std::{fs, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{editor, ir::SourcePosition};

/// How many bytes around a position are looked at, since a constant's line can have millions.
const REACH: usize = 200;
const LARGEST_ORIGIN: u64 = 16 << 20;

/// The line with its number, and the range that the position starts underlined.
pub(super) fn render(line: &str, position: &SourcePosition) -> String {
    let column = (position.column as usize).saturating_sub(1);
    let [start, caret, end] =
        [column.saturating_sub(REACH), column, column + REACH].map(|at| line.floor_char_boundary(at));
    let shown = &line[start..end];
    let snippet = Snippet::source(shown).line_start(position.line as usize);
    let snippet = snippet.annotation(AnnotationKind::Primary.span(editor::extent(shown, caret - start)));
    Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]) + "\n"
}

/// The text of a file that a `loc(..)` names.
///
/// The input chooses that name, so it must be that of a visible source file below the current folder or the input's.
pub(super) fn read_origin(name: &str, input: &Path) -> Option<String> {
    let folders = [Path::new("."), input.parent()?].map(|folder| fs::canonicalize(Path::new(".").join(folder)).ok());
    folders.into_iter().flatten().find_map(|folder| {
        let path = fs::canonicalize(folder.join(name)).ok()?;
        let is_hidden = path.strip_prefix(&folder).ok()?.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        let is_small_file = fs::metadata(&path).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_ORIGIN);
        if is_hidden || !is_small_file || path.extension().is_none() { None } else { fs::read_to_string(path).ok() }
    })
}
