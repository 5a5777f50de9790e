//! What colour each piece of text should have.

use std::ops::Range;

use super::words::{self, Word};
use crate::{
    ir::{Context, FloatFormat},
    parser::Token,
};

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// The name of a registered operation.
    Operation,
    /// `%name`
    Value,
    /// `^name`
    Block,
    /// `@name`
    Symbol,
    /// `f32`, `tensor` or `!name`
    Type,
    /// `#name`
    Attribute,
    /// `1` or `1.5`
    Number,
    /// `"text"`
    String,
    /// `// text`
    Comment,
}

/// The pieces of the lines that a range touches, in order. None spans lines.
pub fn highlights(context: &Context, text: &str, range: Range<usize>) -> Vec<(Range<usize>, Highlight)> {
    let lines = words::line_start(text, range.start)..words::line_end(text, range.end);
    let mut found = Vec::new();
    let mut previous_end = lines.start;
    for word in words::within(text, lines.clone()) {
        add_comments(text, previous_end..word.range.start, &mut found);
        previous_end = word.range.end;
        found.extend(classify(context, text, &word).map(|highlight| (word.range, highlight)));
    }
    add_comments(text, previous_end..lines.end, &mut found);
    found
}

/// Between tokens there are only spaces and comments.
fn add_comments(text: &str, mut gap: Range<usize>, found: &mut Vec<(Range<usize>, Highlight)>) {
    while let Some(distance) = text[gap.clone()].find('/') {
        let start = gap.start + distance;
        gap.start = text[start..gap.end].find(['\n', '\r']).map_or(gap.end, |length| start + length);
        found.push((start..gap.start, Highlight::Comment));
    }
}

fn classify(context: &Context, text: &str, word: &Word) -> Option<Highlight> {
    Some(match word.token {
        _ if words::operation(context, text, word).is_some() => Highlight::Operation,
        Token::ValueIdentifier => Highlight::Value,
        Token::HashIdentifier if words::is_result_number(text, word) => Highlight::Value,
        Token::HashIdentifier => Highlight::Attribute,
        Token::BlockIdentifier => Highlight::Block,
        Token::AtIdentifier => Highlight::Symbol,
        Token::BangIdentifier => Highlight::Type,
        Token::BareIdentifier if is_type(&text[word.range.clone()]) => Highlight::Type,
        Token::Integer | Token::Float => Highlight::Number,
        Token::String => Highlight::String,
        _ => return None,
    })
}

/// In `4x?xf32`, the tokens after the first start with sizes.
fn is_type(word: &str) -> bool {
    let element =
        word.strip_prefix('x').map(|rest| rest.trim_start_matches(|it: char| it == 'x' || it.is_ascii_digit()));
    let word = element.unwrap_or(word);
    let width = ["i", "si", "ui"].into_iter().find_map(|prefix| word.strip_prefix(prefix));
    matches!(word, "complex" | "index" | "memref" | "none" | "tensor" | "tuple" | "vector")
        || width.is_some_and(|width| width.parse::<u32>().is_ok())
        || FloatFormat::from_name(word).is_some()
}
