//! Tokens and lines around an offset. No token spans lines, so reading may start at any line.

use std::ops::Range;

use crate::{
    ir::{Context, OperationDefinition},
    parser::{self, Token},
};

/// How much of a line is worth showing.
const LONGEST_LINE: usize = 400;

/// A token and its place.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) token: Token,
    pub(super) range: Range<usize>,
}

pub(super) fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

pub(super) fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length)
}

/// The rest of the line from an offset, cut short if it is long.
pub(super) fn rest_of_line(text: &str, offset: usize) -> String {
    let line = text[offset..line_end(text, offset)].trim_end_matches(['{', ' ', '\r']);
    let shown = &line[..line.floor_char_boundary(LONGEST_LINE)];
    if shown.len() < line.len() { format!("{shown}…") } else { line.to_owned() }
}

/// The words of a range that starts at a token or between two.
pub(super) fn within(text: &str, range: Range<usize>) -> impl Iterator<Item = Word> {
    let start = range.start;
    parser::tokens(&text[range])
        .map(move |(token, range)| Word { token, range: start + range.start..start + range.end })
}

/// The name or string at an offset, or the one that ends there. A result number counts as its value's name.
pub(super) fn at(text: &str, offset: usize) -> Option<Word> {
    use Token::*;
    let offset = text.floor_char_boundary(offset);
    let mut found: Option<Word> = None;
    let mut end = 0;
    for word in within(text, line_start(text, offset)..line_end(text, offset)) {
        if word.range.start > offset {
            break;
        }
        let is_name = matches!(
            word.token,
            BareIdentifier
                | ValueIdentifier
                | BlockIdentifier
                | AtIdentifier
                | HashIdentifier
                | BangIdentifier
                | String
        );
        if is_name {
            end = word.range.end;
            found = if is_result_number(text, &word) { found } else { Some(word) };
        }
    }
    found.filter(|_| end >= offset)
}

/// Whether a word is the `#1` of `%name#1`.
pub(super) fn is_result_number(text: &str, word: &Word) -> bool {
    let follows_name = text[..word.range.start].ends_with(is_in_name);
    word.token == Token::HashIdentifier
        && follows_name
        && text[word.range.start + 1..word.range.end].parse::<u32>().is_ok()
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$' | '.' | '-')
}

/// Whether an operation's name could start at an offset, to judge by the text before it on its line.
pub(super) fn may_start_operation(text: &str, offset: usize) -> bool {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    let Some(results) = before.strip_suffix('=') else {
        return before.is_empty() || before.ends_with(['\n', '{', '\u{feff}']);
    };
    let outside = results.trim_end_matches(|it| is_in_name(it) || matches!(it, '%' | ',' | ':' | ' ' | '\t'));
    results[outside.len()..].trim_start().starts_with('%') && (outside.is_empty() || outside.ends_with(['\n', '{']))
}

/// The operation that a word names.
pub(super) fn operation(context: &Context, text: &str, word: &Word) -> Option<&'static OperationDefinition> {
    let name = match word.token {
        Token::BareIdentifier => &text[word.range.clone()],
        Token::String if text[word.range.end..].starts_with('(') => text[word.range.clone()].trim_matches('"'),
        _ => return None,
    };
    if name.contains('.') {
        return context.operation_definition(name);
    }
    let mut implied = ["func", "builtin"].into_iter().filter(|_| may_start_operation(text, word.range.start));
    implied.find_map(|dialect| context.operation_definition(&format!("{dialect}.{name}")))
}

/// Turns a range in a piece of the text, which starts at `distance`, into one in the whole.
pub(super) fn shifted(range: &Range<usize>, distance: usize) -> Range<usize> {
    range.start + distance..range.end + distance
}
