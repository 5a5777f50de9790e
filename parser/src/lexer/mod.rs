//! MLIR's tokens.

mod scan;

use std::{borrow::Cow, fmt, ops::Range};

use logos::{Lexer, Logos};
pub(crate) use scan::{Lexeme, run_end};

/// The kind of a token. Its text stays in the source. Keywords are bare identifiers.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\x00]+")]
#[logos(skip("//", skip_comments))]
#[non_exhaustive]
pub enum Token {
    /// `name`, `i32`, `arith.addi`
    #[regex("[a-zA-Z_][a-zA-Z0-9_$.]*")]
    BareIdentifier,
    /// `%name`
    #[regex("%([0-9]+|[a-zA-Z$._-][a-zA-Z0-9$._-]*)")]
    ValueIdentifier,
    /// `^name`
    #[regex(r"\^([0-9]+|[a-zA-Z$._-][a-zA-Z0-9$._-]*)")]
    BlockIdentifier,
    /// `@name` or `@"name"`
    #[regex("@[a-zA-Z_][a-zA-Z0-9_$.]*")]
    #[token("@\"", finish_string)]
    AtIdentifier,
    /// `#name`
    #[regex("#([0-9]+|[a-zA-Z$._-][a-zA-Z0-9$._-]*)")]
    HashIdentifier,
    /// `!name`
    #[regex("!([0-9]+|[a-zA-Z$._-][a-zA-Z0-9$._-]*)")]
    BangIdentifier,
    /// `42` or `0x2A`
    #[regex("[0-9]+|0x[0-9a-fA-F]+")]
    Integer,
    /// `1.5e3`
    #[regex(r"[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?")]
    Float,
    /// `"text"`
    #[token("\"", finish_string)]
    String,
    /// `(`
    #[token("(")]
    LeftParen,
    /// `)`
    #[token(")")]
    RightParen,
    /// `{`
    #[token("{")]
    LeftBrace,
    /// `}`
    #[token("}")]
    RightBrace,
    /// `[`
    #[token("[")]
    LeftSquare,
    /// `]`
    #[token("]")]
    RightSquare,
    /// `<`
    #[token("<")]
    Less,
    /// `>`
    #[token(">")]
    Greater,
    /// `,`
    #[token(",")]
    Comma,
    /// `:`
    #[token(":")]
    Colon,
    /// `=`
    #[token("=")]
    Equal,
    /// `->`
    #[token("->")]
    Arrow,
    /// `+`
    #[token("+")]
    Plus,
    /// `-`
    #[token("-")]
    Minus,
    /// `*`
    #[token("*")]
    Star,
    /// `?`
    #[token("?")]
    Question,
    /// `/`
    #[token("/")]
    Slash,
    /// `|`
    #[token("|")]
    Bar,
    /// `...`
    #[token("...")]
    Ellipsis,
    /// `{-#`
    #[token("{-#")]
    MetadataBegin,
    /// `#-}`
    #[token("#-}")]
    MetadataEnd,
    /// Text that is no token.
    Error,
    /// The end of the source.
    End,
}

impl Token {
    /// The token that `text` is, if it is exactly one piece of punctuation.
    #[doc(hidden)]
    pub fn punctuation(text: &str) -> Option<Self> {
        let token = Self::lexer(text).next()?.ok()?;
        (token.description().strip_prefix('`')?.strip_suffix('`')? == text).then_some(token)
    }

    fn description(self) -> &'static str {
        match self {
            Self::BareIdentifier => "an identifier",
            Self::ValueIdentifier => "a value such as `%name`",
            Self::BlockIdentifier => "a block such as `^name`",
            Self::AtIdentifier => "a symbol such as `@name`",
            Self::HashIdentifier => "a name that starts with `#`",
            Self::BangIdentifier => "a name that starts with `!`",
            Self::Integer => "an integer",
            Self::Float => "a floating-point number",
            Self::String => "a string",
            Self::LeftParen => "`(`",
            Self::RightParen => "`)`",
            Self::LeftBrace => "`{`",
            Self::RightBrace => "`}`",
            Self::LeftSquare => "`[`",
            Self::RightSquare => "`]`",
            Self::Less => "`<`",
            Self::Greater => "`>`",
            Self::Comma => "`,`",
            Self::Colon => "`:`",
            Self::Equal => "`=`",
            Self::Arrow => "`->`",
            Self::Plus => "`+`",
            Self::Minus => "`-`",
            Self::Star => "`*`",
            Self::Question => "`?`",
            Self::Slash => "`/`",
            Self::Bar => "`|`",
            Self::Ellipsis => "`...`",
            Self::MetadataBegin => "`{-#`",
            Self::MetadataEnd => "`#-}`",
            Self::Error => "stray text",
            Self::End => "the end of the input",
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.description())
    }
}

/// The tokens of a text with their ranges, up to its end. Comments lie between them.
#[doc(hidden)]
pub fn tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let lexemes = std::iter::successors(Some(Lexeme::find(text, 0)), |last| Some(Lexeme::find(text, last.end)));
    lexemes.take_while(|lexeme| lexeme.token != Token::End).map(|lexeme| (lexeme.token, lexeme.start..lexeme.end))
}

/// The name that a token `@name`, `@"name"` or `"name"` stands for.
#[doc(hidden)]
pub fn symbol_name_in(token: &str) -> Cow<'_, [u8]> {
    let name = token.strip_prefix('@').unwrap_or(token);
    if name.starts_with('"') { unquote(name) } else { name.as_bytes().into() }
}

/// Skips all comments in a row, since an unoptimised lexer takes a stack frame for each skip.
fn skip_comments(lexer: &mut Lexer<'_, Token>) {
    let mut rest = lexer.remainder();
    loop {
        let line_end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        rest = rest[line_end..].trim_start_matches([' ', '\t', '\r', '\n', '\0']);
        if !rest.starts_with("//") {
            return lexer.bump(lexer.remainder().len() - rest.len());
        }
    }
}

fn finish_string(lexer: &mut Lexer<'_, Token>) -> bool {
    string_length(lexer.remainder().as_bytes()).map(|length| lexer.bump(length)).is_ok()
}

/// How far a string runs after its opening quote, the closing one included; or where it goes wrong, and how.
pub(crate) fn string_length(text: &[u8]) -> Result<usize, (usize, &'static str)> {
    const UNCLOSED: &str = "the string has no closing quote on its line";
    let mut start = 0;
    loop {
        let stop = memchr::memchr2(b'"', b'\\', &text[start..]).map_or(text.len(), |found| start + found);
        if let Some(found) = memchr::memchr3(b'\n', 0x0b, 0x0c, &text[start..stop]) {
            return Err((start + found, UNCLOSED));
        }
        start = match text[stop..] {
            [] => return Err((stop, UNCLOSED)),
            [b'"', ..] => return Ok(stop + 1),
            [_, b'"' | b'\\' | b'n' | b't', ..] => stop + 2,
            [_, high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => stop + 3,
            _ => return Err((stop, r#"a backslash must be followed by `n`, `t`, `"`, `\` or two hex digits"#)),
        };
    }
}

/// The bytes that a string token stands for.
pub(crate) fn unquote(token: &str) -> Cow<'_, [u8]> {
    let mut rest = &token.as_bytes()[1..token.len() - 1];
    if memchr::memchr(b'\\', rest).is_none() {
        return Cow::Borrowed(rest);
    }
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or_default() as u8;
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, length) = match *rest {
            [] => return Cow::Owned(bytes),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', escaped @ (b'"' | b'\\'), ..] => (escaped, 2),
            [b'\\', high, low, ..] => (digit(high) << 4 | digit(low), 3),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// The value of an integer token, if it fits.
#[inline]
pub(crate) fn integer_value(token: &str) -> Option<u64> {
    match token.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => token.parse().ok(),
    }
}
