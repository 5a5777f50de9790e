//! The tokens of a format string.

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"\s+")]
pub(crate) enum Token<'s> {
    #[regex("`[^`]*`", |lexer| lexer.slice().trim_matches('`'))]
    Literal(&'s str),
    #[regex(r"\$[a-zA-Z0-9_]+", |lexer| &lexer.slice()[1..])]
    Variable(&'s str),
    #[regex("[a-zA-Z][a-zA-Z0-9_-]*")]
    Word(&'s str),
    #[regex("(type|qualified|ref|functional-type|struct)")]
    Function(&'s str),
    #[token("custom")]
    Custom,
    #[token("oilist")]
    Clauses,
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("?")]
    Question,
    #[token("^")]
    Caret,
    #[token("|")]
    Bar,
}
