//! The tokens of a pass pipeline.

use logos::{Lexer, Logos};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"\s+")]
pub(super) enum Token<'s> {
    #[regex(r"[a-zA-Z0-9_.$-]+")]
    Name(&'s str),
    /// What stands between braces.
    #[token("{", options)]
    Options(&'s str),
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token(",")]
    Comma,
}

fn options<'s>(lexer: &mut Lexer<'s, Token<'s>>) -> Option<&'s str> {
    let rest = lexer.remainder();
    let end = find_outside_groups(rest, |character| character == '}')?;
    lexer.bump(end + 1);
    Some(&rest[..end])
}

/// The first wanted character that is in no braces or quotes.
pub(super) fn find_outside_groups(text: &str, is_wanted: impl Fn(char) -> bool) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (Some(open), _) => quote = Some(open).filter(|&open| open != character),
            _ if depth == 0 && is_wanted(character) => return Some(at),
            (_, '"' | '\'') => quote = Some(character),
            (_, '{') => depth += 1,
            (_, '}') => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}
