//! From an operation's name to its definition.

use marlstone_ir::{OperationDefinition, Result};

use super::OperationParser;
use crate::{Token, operation::syntax::Compiled};

/// The names read lately, each in the one place that its hash picks.
pub(super) struct RecentKinds<'s>([Option<Recent<'s>>; 256]);

#[derive(Clone, Copy)]
struct Recent<'s> {
    name: &'s [u8],
    /// The name's first and last eight bytes, which are all of most.
    ends: [u64; 2],
    /// The default dialect that it was looked up in, if it has no prefix of its own.
    implied_dialect: Option<&'static str>,
    kind: &'static Compiled,
}

impl RecentKinds<'_> {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([None; 256]))
    }
}

#[inline]
fn ends_of(name: &[u8]) -> [u64; 2] {
    match name.first_chunk().zip(name.last_chunk()) {
        Some((&first, &last)) => [u64::from_le_bytes(first), u64::from_le_bytes(last)],
        None => [name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0],
    }
}

impl OperationParser<'_, '_> {
    /// Reads a name in custom form, where the default dialect's prefix may be left out.
    pub fn parse_operation_name(&mut self) -> Result<&'static OperationDefinition> {
        if self.at(Token::BareIdentifier) { Ok(self.parse_kind()?.definition) } else { Err(self.expected("a keyword")) }
    }

    /// The current token is an identifier.
    #[inline(always)]
    pub(super) fn parse_kind(&mut self) -> Result<&'static Compiled> {
        let name = &self.source().as_bytes()[self.offset()..self.end_offset()];
        let ends = ends_of(name);
        let place = ((ends[0] ^ ends[1].rotate_right(19)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize;
        let is_same = |recent: &&Recent| {
            (recent.ends, recent.name.len()) == (ends, name.len())
                && (name.len() <= 16 || recent.name == name)
                && recent.implied_dialect.is_none_or(|dialect| dialect == self.default_dialect)
        };
        let kind = match self.recent_kinds.0[place].as_ref().filter(is_same) {
            Some(recent) => recent.kind,
            None => {
                let kind = Compiled::of(self.look_up_definition()?);
                let implied_dialect = (kind.definition.name.len() != name.len()).then_some(self.default_dialect);
                self.recent_kinds.0[place] = Some(Recent { name, ends, implied_dialect, kind });
                kind
            }
        };
        self.advance();
        Ok(kind)
    }

    #[inline(never)]
    fn look_up_definition(&self) -> Result<&'static OperationDefinition> {
        let (name, context) = (self.text(), self.context());
        if let Some(definition) = context.operation_definition(name) {
            return Ok(definition);
        }
        let (dialect_name, short) = name.split_once('.').unwrap_or((self.default_dialect, name));
        let dialect = context.dialect(dialect_name);
        let is_named = |it: &&OperationDefinition| it.name.get(dialect_name.len() + 1..) == Some(short);
        dialect.and_then(|dialect| dialect.operations.iter().copied().find(is_named)).ok_or_else(|| match dialect {
            None if short != name => self.error_at(
                self.offset(),
                format_args!(
                    "the dialect `{dialect_name}` is not registered, so `{name}` can be read in generic form only: \
                     have a tool that knows the dialect print the file with --mlir-print-op-generic, and pass \
                     --allow-unregistered-dialect"
                ),
            ),
            _ => self.error_at(self.offset(), format_args!("there is no operation `{name}`")),
        })
    }
}
