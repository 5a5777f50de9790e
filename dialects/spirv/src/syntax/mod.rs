//! The syntax that no format can give.

mod attributes;
mod control;
mod memory;
mod structure;
mod types;
mod values;

use marlstone_ir::Result;
use marlstone_ir::definition::{AttributeKind, Enumeration};
use marlstone_ir::interfaces::FitsSyntax;
use marlstone_ir::kinds::Bare;
use marlstone_parser::{OperationParser, Parser, Token};

pub(crate) use self::{attributes::*, control::*, memory::*, structure::*, types::*, values::*};

/// For a syntax that has no attribute dictionary.
pub(crate) const SHOWS_NO_ATTRIBUTES: FitsSyntax =
    FitsSyntax(|operation, ir| !operation.has_discardable_attributes(ir));

/// Reads a case, or flags with bars between them, in quotes.
fn parse_quoted<E: Enumeration>(parser: &mut Parser) -> Result<E> {
    if !parser.at(Token::String) {
        return Err(parser.expected("a string"));
    }
    parser.parse_value::<Bare<E>>()
}

/// Reads a case without quotes.
fn parse_bare<E: Enumeration>(parser: &mut Parser) -> Result<E> {
    if parser.at(Token::String) {
        return Err(parser.expected("a keyword"));
    }
    parser.parse_value::<Bare<E>>()
}

/// Gives the operation an attribute of the kind `K`.
fn set<'c, K: AttributeKind>(parser: &mut OperationParser<'_, 'c>, name: &str, value: K::Value<'c>) {
    let attribute = K::encode(parser.context(), value);
    parser.set_attribute(name, attribute);
}

/// Reads an attribute as a format writes its kind, and gives it to the operation.
fn parse_into<K: AttributeKind>(parser: &mut OperationParser, name: &str) -> Result<()> {
    let value = parser.parse_value::<K>()?;
    set::<K>(parser, name, value);
    Ok(())
}
