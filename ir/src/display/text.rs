//! Tokens: numbers, names and strings.

use std::fmt::{self, Write};

use super::Printer;
use crate::DYNAMIC;

const HEX_DIGITS: &[u8; 16] = b"0123456789ABCDEF";

/// Whether `name` can be written without quotes.
pub(crate) fn is_bare_identifier(name: &[u8]) -> bool {
    name.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.'))
}

/// Whether `!dialect.body` reads back the same as `!dialect<body>`.
fn can_follow_dot(body: &[u8]) -> bool {
    let name_length = body.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte)).count();
    body.first().is_some_and(u8::is_ascii_alphabetic) && matches!(body[name_length..], [] | [b'<', .., b'>'])
}

impl Printer<'_> {
    /// Writes `text` as it is.
    #[inline]
    pub fn text(&mut self, text: &str) {
        self.raw_bytes(text.as_bytes());
    }

    /// Writes `bytes` as they are.
    #[inline]
    #[doc(hidden)]
    pub fn raw_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    /// Writes the first `length` bytes. Copying a fixed number and dropping the rest is faster than a call of `memcpy`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn padded<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        let end = self.bytes.len() + length;
        self.bytes.extend_from_slice(bytes);
        self.bytes.truncate(end);
    }

    /// Writes anything that has a `Display` form.
    pub fn display(&mut self, value: impl fmt::Display) {
        // The buffer takes everything, so an error could only be the value's own, and then its text is just cut short.
        let _ = write!(self, "{value}");
    }

    /// Writes a number in decimal.
    #[inline]
    pub fn integer(&mut self, value: i64) {
        self.text(itoa::Buffer::new().format(value));
    }

    /// Writes a number in decimal.
    #[inline]
    pub fn unsigned(&mut self, value: u64) {
        self.text(itoa::Buffer::new().format(value));
    }

    /// Writes a number, or `?` for [`DYNAMIC`].
    pub fn dimension(&mut self, size: i64) {
        if size == DYNAMIC { self.text("?") } else { self.integer(size) }
    }

    /// Writes `4x?x8`, with no `x` at the end.
    pub fn dimension_list(&mut self, shape: &[i64]) {
        for (index, &size) in shape.iter().enumerate() {
            if index > 0 {
                self.text("x");
            }
            self.dimension(size);
        }
    }

    /// Writes two uppercase hexadecimal digits for each byte.
    pub fn hex(&mut self, bytes: &[u8]) {
        let start = self.bytes.len();
        self.bytes.resize(start + 2 * bytes.len(), 0);
        faster_hex::hex_encode_upper(bytes, &mut self.bytes[start..]).expect("two digits fit for each byte");
    }

    /// Writes a string literal.
    pub fn quoted(&mut self, mut bytes: &[u8]) {
        self.text("\"");
        while let Some(end) = bytes.iter().position(|byte| matches!(byte, ..b' ' | b'"' | b'\\' | 0x7F..)) {
            self.raw_bytes(&bytes[..end]);
            match usize::from(bytes[end]) {
                0x5C => self.text(r"\\"),
                byte => self.raw_bytes(&[b'\\', HEX_DIGITS[byte >> 4], HEX_DIGITS[byte & 15]]),
            }
            bytes = &bytes[end + 1..];
        }
        self.raw_bytes(bytes);
        self.text("\"");
    }

    /// Writes a name, in quotes only if it needs them.
    pub fn keyword_or_string(&mut self, name: &[u8]) {
        if is_bare_identifier(name) { self.raw_bytes(name) } else { self.quoted(name) }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: &[u8]) {
        self.text("@");
        self.keyword_or_string(name);
    }

    /// Writes a dialect's type or attribute as `!dialect.body` where that is unambiguous, or else as `!dialect<body>`.
    pub(super) fn dialect_symbol(&mut self, sigil: &str, dialect: &str, print_body: impl FnOnce(&mut Self)) {
        self.text(sigil);
        self.text(dialect);
        self.text(".");
        let start = self.len();
        print_body(self);
        if !can_follow_dot(&self.bytes[start..]) {
            self.bytes[start - 1] = b'<';
            self.text(">");
        }
    }
}
