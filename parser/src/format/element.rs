//! A format string as a tree, before its names are resolved.

use logos::Logos;

use super::{grammar::FormatParser, token::Token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    /// `` `to` ``, `` `(` ``, or the spacing literals: empty, a space, `\n`.
    Literal(&'static str),
    /// `$name`
    Variable(&'static str),
    /// `attr-dict`, `params`, `type($x)`, `struct($a, $b)` and every other built-in directive.
    Directive(&'static str, Vec<Element>),
    /// `custom<Name>(..)`
    Custom(&'static str, Vec<Element>),
    /// `element^`, which decides whether its group is printed.
    Anchor(Box<Element>),
    /// `(then)?` or `(then) : (otherwise)?`
    Optional { then: Vec<Element>, otherwise: Vec<Element> },
    /// ``oilist(`a` .. | `b` ..)``: clauses in any order.
    Clauses(Vec<Vec<Element>>),
}

pub(crate) fn parse_format(text: &'static str) -> Result<Vec<Element>, String> {
    let tokens = Token::lexer(text).spanned().map(|(token, span)| match token {
        Ok(token) => Ok((span.start, token, span.end)),
        Err(()) => Err(format!("stray `{}`", &text[span])),
    });
    FormatParser::new().parse(tokens).map_err(|error| error.map_token(|token| format!("{token:?}")).to_string())
}
