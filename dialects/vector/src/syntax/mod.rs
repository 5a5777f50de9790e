//! The syntax that no format can give.

mod mask;
mod products;
mod transfer;

use marlstone_ir::Result;
use marlstone_parser::{OperandName, OperationParser, Token};
pub(crate) use mask::*;
pub(crate) use products::*;
pub(crate) use transfer::*;

/// `, %value`, if a comma is next.
fn parse_trailing_operand(parser: &mut OperationParser) -> Result<Option<OperandName>> {
    parser.eat(Token::Comma).then(|| parser.parse_operand()).transpose()
}
