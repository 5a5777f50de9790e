//! The cursor over tokens that all of MLIR's syntax is read through.

mod errors;
mod limits;
mod lines;
mod lists;

use std::borrow::Cow;

use marlstone_ir::{Context, Location, Result, StringAttribute};

pub(crate) use self::limits::{Known, MAX_DEPTH, max_expansion};
use self::{
    limits::Limits,
    lines::{Line, Lines},
};
pub use self::{
    limits::MAX_NESTING,
    lists::{Delimiter, ParseLists},
};
use crate::{
    builtin::Tables,
    lexer::{Lexeme, Token, integer_value, symbol_name_in, unquote},
};

/// Reads types, attributes and the tokens between them from one source text.
///
/// A method named `parse_optional_*` or `eat*` consumes nothing where its subject is absent.
pub struct Parser<'s, 'c> {
    context: &'c Context,
    source: &'s str,
    file: StringAttribute<'c>,
    current: Lexeme,
    /// That of the current token.
    line: Line,
    lines: Lines,
    limits: Limits,
    pub(crate) tables: Tables<'s, 'c>,
}

impl<'s, 'c> Parser<'s, 'c> {
    /// A parser at the first token of `source`. Locations and errors name `file_name`.
    pub fn new(context: &'c Context, source: &'s str, file_name: &str) -> Self {
        Self::starting_at_line(context, source, file_name, 1)
    }

    pub(crate) fn starting_at_line(context: &'c Context, source: &'s str, file_name: &str, line: usize) -> Self {
        let source = source.strip_prefix('\u{feff}').unwrap_or(source);
        let line = Line { number: line.max(1), start: 0 };
        let mut parser = Self {
            context,
            source,
            file: StringAttribute::new(context, file_name),
            current: Lexeme { token: Token::End, start: 0, end: 0 },
            line,
            lines: Lines::new(line),
            limits: Limits::new(source.len()),
            tables: Tables::default(),
        };
        parser.advance();
        parser
    }

    /// A parser that knows the aliases so far, and fails on whatever would have to be shared with this one.
    /// It waits for [`Self::restart`].
    pub(crate) fn speculative_copy<'t>(&self) -> Parser<'t, 'c>
    where
        's: 't,
    {
        let (lines, limits, tables) = (self.lines.clone(), self.limits.for_helper(), self.tables.for_helper());
        let Self { context, source, file, current, line, .. } = *self;
        Parser { context, source, file, current, line, lines, limits, tables }
    }

    /// Goes on at `offset` as if nothing were open.
    pub(crate) fn restart(&mut self, offset: usize) {
        self.limits.restart();
        self.tables.open_types.clear();
        self.reset_to(offset);
    }

    /// Where the current token's line starts.
    pub(crate) fn line_start(&self) -> usize {
        self.line.start
    }

    /// The context that owns what is parsed.
    #[inline]
    pub fn context(&self) -> &'c Context {
        self.context
    }

    /// The text that offsets count into. It has no byte-order mark.
    #[inline]
    pub fn source(&self) -> &'s str {
        self.source
    }

    /// The current token.
    #[inline]
    pub fn token(&self) -> Token {
        self.current.token
    }

    /// The current token's text.
    #[inline]
    pub fn text(&self) -> &'s str {
        &self.source[self.current.start..self.current.end]
    }

    /// Where the current token starts.
    #[inline]
    pub fn offset(&self) -> usize {
        self.current.start
    }

    /// Where the current token ends.
    #[inline]
    pub(crate) fn end_offset(&self) -> usize {
        self.current.end
    }

    /// Moves to the next token.
    #[inline(never)]
    pub fn advance(&mut self) {
        let (bytes, passed) = (self.source.as_bytes(), self.current.end);
        let Some(Lexeme { token, start, end }) = Lexeme::find_common(bytes, passed) else { return self.advance_far() };
        // Copying the struct whole would read a byte just written as part of a word, which stalls.
        (self.current.token, self.current.start, self.current.end) = (token, start, end);
        if bytes[passed] == b'\n' {
            self.line = Line { number: self.line.number + 1, start: passed + 1 };
        }
    }

    #[inline(never)]
    fn advance_far(&mut self) {
        let passed = self.current.end;
        self.current = Lexeme::find_any(self.source, passed);
        self.line = self.line.after(self.source.as_bytes(), passed..self.current.start);
    }

    /// The token after the current one.
    pub fn peek(&self) -> Token {
        Lexeme::find(self.source, self.current.end).token
    }

    /// Goes on at `offset`, which may lie inside a token.
    #[inline]
    pub(crate) fn reset_to(&mut self, offset: usize) {
        let (bytes, offset) = (self.source.as_bytes(), self.source.floor_char_boundary(offset));
        self.line = match offset >= self.line.start {
            true => self.line.after(bytes, self.current.end.min(offset)..offset),
            false => self.lines.find(bytes, offset, (self.current.start, self.line)),
        };
        self.current.end = offset;
        self.advance();
    }

    /// The location of a byte of the source. Off the current line, it costs time in proportion to the distance from
    /// the current token or the last such byte.
    #[inline]
    pub(crate) fn location_at(&self, offset: usize) -> Location<'c> {
        let offset = offset.min(self.source.len());
        let is_on_line = (self.line.start..=self.current.start).contains(&offset);
        let line = if is_on_line {
            self.line
        } else {
            self.lines.find(self.source.as_bytes(), offset, (self.current.start, self.line))
        };
        let narrow = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        Location::file_line_column(self.file, narrow(line.number), narrow(offset - line.start + 1))
    }

    /// Whether the current token is `token`.
    #[inline]
    pub fn at(&self, token: Token) -> bool {
        self.token() == token
    }

    /// Consumes `token` if it is next.
    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.at(token);
        if found {
            self.advance();
        }
        found
    }

    /// Consumes `token`, or fails.
    #[inline]
    pub fn expect(&mut self, token: Token) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(token)) }
    }

    /// Consumes `token` if it is next, and gives its text.
    #[inline]
    pub fn take(&mut self, token: Token) -> Option<&'s str> {
        let text = self.at(token).then(|| self.text())?;
        self.advance();
        Some(text)
    }

    /// Whether the current token is the identifier `keyword`.
    #[inline]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.at(Token::BareIdentifier)
            && self.source.as_bytes()[self.offset()..self.end_offset()] == *keyword.as_bytes()
    }

    /// Consumes `keyword` if it is next.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.at_keyword(keyword) && self.eat(Token::BareIdentifier)
    }

    /// Consumes `keyword`, or fails.
    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) { Ok(()) } else { Err(self.expected(format_args!("`{keyword}`"))) }
    }

    /// Reads any identifier.
    pub fn parse_keyword(&mut self) -> Result<&'s str> {
        self.parse_optional_keyword().ok_or_else(|| self.expected("a keyword"))
    }

    /// Reads an identifier if one is next.
    pub fn parse_optional_keyword(&mut self) -> Option<&'s str> {
        self.take(Token::BareIdentifier)
    }

    /// Reads a signed 64-bit integer. `true` and `false` count as 1 and 0.
    pub fn parse_integer(&mut self) -> Result<i64> {
        self.parse_optional_integer()?.ok_or_else(|| self.expected(Token::Integer))
    }

    /// Reads a signed 64-bit integer if one is next.
    pub fn parse_optional_integer(&mut self) -> Result<Option<i64>> {
        if !matches!(self.token(), Token::Integer | Token::Minus) {
            return Ok(self.parse_optional_bool().map(i64::from));
        }
        let start = self.offset();
        let sign = if self.eat(Token::Minus) { -1 } else { 1 };
        let digits = self.take(Token::Integer).ok_or_else(|| self.unexpected(Token::Integer))?;
        match integer_value(digits).and_then(|magnitude| i64::try_from(sign * i128::from(magnitude)).ok()) {
            Some(value) => Ok(Some(value)),
            None => Err(self.error_at(start, "the integer does not fit in 64 signed bits")),
        }
    }

    /// Reads `true` or `false` if one is next.
    pub fn parse_optional_bool(&mut self) -> Option<bool> {
        if self.eat_keyword("true") { Some(true) } else { self.eat_keyword("false").then_some(false) }
    }

    /// Reads a quoted string.
    pub fn parse_string(&mut self) -> Result<Cow<'s, [u8]>> {
        self.parse_optional_string().ok_or_else(|| self.expected(Token::String))
    }

    /// Reads a quoted string if one is next.
    pub fn parse_optional_string(&mut self) -> Option<Cow<'s, [u8]>> {
        self.take(Token::String).map(unquote)
    }

    /// Reads an identifier or a quoted string.
    pub fn parse_keyword_or_string(&mut self) -> Result<Cow<'s, [u8]>> {
        self.parse_optional_keyword_or_string().ok_or_else(|| self.expected("a keyword or a string"))
    }

    /// Reads an identifier or a quoted string if one is next.
    pub fn parse_optional_keyword_or_string(&mut self) -> Option<Cow<'s, [u8]>> {
        self.parse_optional_keyword().map(|keyword| keyword.as_bytes().into()).or_else(|| self.parse_optional_string())
    }

    /// Reads `@name` or `@"name"`.
    pub fn parse_symbol_name(&mut self) -> Result<StringAttribute<'c>> {
        self.parse_optional_symbol_name().ok_or_else(|| self.expected(Token::AtIdentifier))
    }

    /// Reads `@name` or `@"name"` if one is next.
    pub fn parse_optional_symbol_name(&mut self) -> Option<StringAttribute<'c>> {
        let token = self.take(Token::AtIdentifier)?;
        Some(StringAttribute::new(self.context, symbol_name_in(token)))
    }
}
