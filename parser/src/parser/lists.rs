//! Comma-separated lists.

use std::ops::DerefMut;

use marlstone_ir::Result;

use super::Parser;
use crate::Token;

/// The brackets around a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delimiter {
    /// `(..)`
    Paren,
    /// `[..]`
    Square,
    /// `<..>`
    Angle,
    /// `{..}`
    Brace,
}

impl Delimiter {
    /// The opening and the closing token.
    pub fn tokens(self) -> (Token, Token) {
        match self {
            Self::Paren => (Token::LeftParen, Token::RightParen),
            Self::Square => (Token::LeftSquare, Token::RightSquare),
            Self::Angle => (Token::Less, Token::Greater),
            Self::Brace => (Token::LeftBrace, Token::RightBrace),
        }
    }
}

/// Reads lists with a [`Parser`] or anything that derefs to one. The closures get the outer parser.
///
/// A closure that returns `()` collects nothing, and then nothing is allocated.
pub trait ParseLists<'s, 'c>: Sized {
    /// The parser underneath.
    fn tokens(&mut self) -> &mut Parser<'s, 'c>;

    /// Reads one item or more, with commas between them.
    fn comma_separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        loop {
            items.push(item(self)?);
            if !self.tokens().eat(Token::Comma) {
                return Ok(items);
            }
        }
    }

    /// Reads a list in brackets, which may be empty.
    fn delimited<T>(&mut self, delimiter: Delimiter, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let (open, close) = delimiter.tokens();
        self.tokens().expect(open)?;
        let items = if self.tokens().at(close) { Vec::new() } else { self.comma_separated(item)? };
        self.tokens().expect(close)?;
        Ok(items)
    }

    /// Reads a list in brackets if its opening bracket is next.
    fn optionally_delimited<T>(
        &mut self,
        delimiter: Delimiter,
        item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Option<Vec<T>>> {
        if self.tokens().at(delimiter.tokens().0) { self.delimited(delimiter, item).map(Some) } else { Ok(None) }
    }

    /// Reads one thing in brackets.
    fn enclosed<T>(&mut self, delimiter: Delimiter, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (open, close) = delimiter.tokens();
        self.tokens().expect(open)?;
        let item = inside(self)?;
        self.tokens().expect(close)?;
        Ok(item)
    }
}

impl<'s, 'c> ParseLists<'s, 'c> for Parser<'s, 'c> {
    fn tokens(&mut self) -> &mut Self {
        self
    }
}

impl<'s, 'c, P: DerefMut<Target = Parser<'s, 'c>>> ParseLists<'s, 'c> for P {
    fn tokens(&mut self) -> &mut Parser<'s, 'c> {
        self
    }
}
