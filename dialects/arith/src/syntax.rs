//! The syntax that no format can give.

use marlstone_ir::{Result, Type};
use marlstone_parser::{OperationParser, OperationPrinter, Token};

use crate::SelectOperation;

/// `%condition, %a, %b : mask, type`, where a mask of `i1` may be left out.
pub(crate) fn parse_select(parser: &mut OperationParser) -> Result<()> {
    let offset = parser.offset();
    let operands = parser.parse_operands()?;
    if operands.len() != 3 {
        return Err(parser.error_at(offset, "expected a condition and two values"));
    }
    parser.parse_attributes()?;
    let first = parser.parse_colon_type()?;
    let (condition, result) =
        if parser.eat(Token::Comma) { (first, parser.parse_type()?) } else { (Type::i1(parser.context()), first) };
    parser.add_result(result);
    parser.add_operands(&operands, &[condition, result, result])
}

pub(crate) fn print_select(select: SelectOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.values(select.operands(ir));
    printer.attributes_except(select, &[]);
    printer.text(" : ");
    let condition = select.condition(ir).ty(ir);
    if condition.is_shaped() {
        printer.ty(condition);
        printer.text(", ");
    }
    printer.types_of(select.results(ir));
}
