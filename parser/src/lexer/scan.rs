//! Finds the next token. Names, plain integers and punctuation, which are nearly all, are found sixteen bytes at a time.
//! The rest is left to the grammar on [`Token`], with which a test compares this.

use logos::Logos;

use super::Token;

/// A token and the offsets of its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lexeme {
    pub(crate) token: Token,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// The token that a byte most likely starts, or [`Token::Error`] if only the grammar can tell.
static LIKELY: [Token; 256] = {
    let (mut table, mut byte) = ([Token::Error; 256], 0);
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Token::BareIdentifier,
            b'0'..=b'9' => Token::Integer,
            b'%' => Token::ValueIdentifier,
            b'(' => Token::LeftParen,
            b')' => Token::RightParen,
            b'{' => Token::LeftBrace,
            b'}' => Token::RightBrace,
            b'[' => Token::LeftSquare,
            b']' => Token::RightSquare,
            b'<' => Token::Less,
            b'>' => Token::Greater,
            b',' => Token::Comma,
            b':' => Token::Colon,
            b'=' => Token::Equal,
            b'-' => Token::Minus,
            b'+' => Token::Plus,
            b'*' => Token::Star,
            b'?' => Token::Question,
            _ => Token::Error,
        };
        byte += 1;
    }
    table
};

impl Lexeme {
    /// The first token at or after `offset`, which is a character boundary.
    pub(crate) fn find(source: &str, offset: usize) -> Self {
        Self::find_common(source.as_bytes(), offset).unwrap_or_else(|| Self::find_any(source, offset))
    }

    /// It passes no newline but one right at `offset`.
    #[inline(always)]
    pub(crate) fn find_common(bytes: &[u8], offset: usize) -> Option<Self> {
        let start = match *bytes.get(offset)? {
            b'\n' => run_end(bytes, offset + 1, |byte| byte == b' '),
            b' ' => offset + 1,
            _ => offset,
        };
        let &[first, second] = bytes.get(start..)?.first_chunk()?;
        let (token, end) = match LIKELY[usize::from(first)] {
            Token::BareIdentifier => (Token::BareIdentifier, run_end(bytes, start, is_in_name)),
            Token::ValueIdentifier => {
                let end = match second.is_ascii_digit() {
                    true => run_end(bytes, start + 1, |byte| byte.is_ascii_digit()),
                    false => run_end(bytes, start + 1, |byte| is_in_name(byte) | (byte == b'-')),
                };
                (end > start + 1).then_some((Token::ValueIdentifier, end))?
            }
            Token::Integer => {
                let end = run_end(bytes, start, |byte| byte.is_ascii_digit());
                ([first, second] != *b"0x" && *bytes.get(end)? != b'.').then_some((Token::Integer, end))?
            }
            Token::Minus if second == b'>' => (Token::Arrow, start + 2),
            Token::LeftBrace if second == b'-' => return None,
            Token::Error => return None,
            punctuation => (punctuation, start + 1),
        };
        Some(Self { token, start, end })
    }

    pub(crate) fn find_any(source: &str, offset: usize) -> Self {
        let mut lexer = Token::lexer(&source[offset..]);
        let token = lexer.next().map_or(Token::End, |token| token.unwrap_or(Token::Error));
        Self { token, start: offset + lexer.span().start, end: offset + lexer.span().end }
    }
}

/// Free of branches, so that it becomes vector code.
#[inline(always)]
fn is_in_name(byte: u8) -> bool {
    (byte | 0x20).is_ascii_lowercase() | byte.is_ascii_digit() | (byte == b'_') | (byte == b'$') | (byte == b'.')
}

/// Where the run of bytes that `belongs` accepts ends. A loop over single bytes would mispredict each run's last.
#[inline(always)]
pub(crate) fn run_end(bytes: &[u8], mut offset: usize, belongs: impl Fn(u8) -> bool) -> usize {
    while let Some(chunk) = bytes.get(offset..).and_then(<[u8]>::first_chunk::<16>) {
        let mut stops = [0; 16];
        for (stop, &byte) in stops.iter_mut().zip(chunk) {
            *stop = if belongs(byte) { 0 } else { 0xFF };
        }
        let length = u128::from_le_bytes(stops).trailing_zeros() as usize / 8;
        offset += length;
        if length < 16 {
            return offset;
        }
    }
    while bytes.get(offset).is_some_and(|&byte| belongs(byte)) {
        offset += 1;
    }
    offset
}

#[cfg(test)]
#[test]
fn common_tokens_are_those_of_the_grammar() {
    let marks = (0..128).map(char::from).chain(['é']).map(String::from);
    let runs = ["%", "\n  ", "0x", "->", "{-#", "12345678901234567890", "a_name.of$more_than_16", "-1", "1.5e3"];
    let pieces: Vec<String> = marks.chain(runs.map(String::from)).collect();
    for (first, second) in pieces.iter().flat_map(|first| pieces.iter().map(move |second| (first, second))) {
        for third in runs.iter().chain(&["", ".", "x"]) {
            for source in [format!("{first}{second}{third}"), format!("{first}{second}{third} and sixteen bytes more")]
            {
                assert_eq!(Lexeme::find(&source, 0), Lexeme::find_any(&source, 0), "in {source:?}");
            }
        }
    }
}
