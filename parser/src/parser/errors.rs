//! Where the parser's errors point.

use std::fmt::Display;

use marlstone_ir::{Diagnostic, Result};

use super::Parser;
use crate::lexer::{Token, string_length};

/// The longest piece of the source that a message quotes.
const QUOTED_BYTES: usize = 40;

impl Parser<'_, '_> {
    /// An error at the current token.
    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.visible_offset(), message)
    }

    /// An error at a byte of the source.
    #[cold]
    pub fn error_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        self.locate(offset, Diagnostic::error(message))
    }

    /// Says that the current token should have been `what`.
    #[cold]
    pub fn expected(&self, what: impl Display) -> Diagnostic {
        self.error_at(self.offset(), self.mismatch(&what))
    }

    /// Says that `what` is missing, at the end of the previous token, which may be some lines up.
    #[cold]
    pub fn unexpected(&self, what: impl Display) -> Diagnostic {
        self.error_at(self.end_of_previous_text(), self.mismatch(&what))
    }

    /// Points a failure that has no position, such as a verifier's, at a byte of the source.
    #[inline]
    pub fn check_at<T>(&self, offset: usize, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.locate(offset, error))
    }

    /// Text that is no token is the cause of whatever goes wrong at it, so it is reported instead.
    #[cold]
    fn locate(&self, offset: usize, error: Diagnostic) -> Diagnostic {
        let (offset, error) = if self.at(Token::Error) { self.lexical_error() } else { (offset, error) };
        error.at(self.location_at(offset).position())
    }

    fn lexical_error(&self) -> (usize, Diagnostic) {
        let rest = &self.source[self.offset()..];
        if let Some(body) = rest.strip_prefix('@').unwrap_or(rest).strip_prefix('"')
            && let Err((within, message)) = string_length(body.as_bytes())
        {
            return (self.source.len() - body.len() + within, Diagnostic::error(message));
        }
        let message = match rest.chars().next().unwrap_or_default() {
            sigil @ ('%' | '^' | '@' | '#' | '!') => format!("`{sigil}` must be followed by a name"),
            other => format!("stray character {other:?}"),
        };
        (self.offset(), Diagnostic::error(message))
    }

    fn mismatch(&self, what: &dyn Display) -> String {
        let text = self.text();
        match self.token() {
            Token::End => format!("expected {what}, but the input ends"),
            _ if text.len() > QUOTED_BYTES => format!("expected {what}, found {}", self.token()),
            _ => format!("expected {what}, found `{text}`"),
        }
    }

    /// The end of the input is shown on the last line, not after it.
    fn visible_offset(&self) -> usize {
        self.source.floor_char_boundary(self.offset().saturating_sub(usize::from(self.at(Token::End))))
    }

    pub(crate) fn end_of_previous_text(&self) -> usize {
        let mut before = &self.source[..self.visible_offset()];
        loop {
            before = before.trim_end_matches([' ', '\t']);
            let Some(above) = before.strip_suffix(['\n', '\r']) else {
                return if before.is_empty() { self.visible_offset() } else { before.len() };
            };
            let line_start = above.rfind(['\n', '\r']).unwrap_or(0);
            before = above[line_start..].find("//").map_or(above, |comment| &above[..line_start + comment]);
        }
    }
}
