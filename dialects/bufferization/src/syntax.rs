//! The syntax that no format can give.

use marlstone_ir::{Result, Type};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, Token};

use crate::AllocTensorOperation;

/// `(%sizes) copy(%tensor) size_hint=%size : type`
pub(crate) fn parse_alloc_tensor(parser: &mut OperationParser) -> Result<()> {
    let sizes = parser.parse_operands_in(Delimiter::Paren)?;
    let (mut copy, mut size_hint) = (None, None);
    if parser.eat_keyword("copy") {
        parser.expect(Token::LeftParen)?;
        copy = Some(parser.parse_operand()?);
        parser.expect(Token::RightParen)?;
    }
    if parser.eat_keyword("size_hint") {
        parser.expect(Token::Equal)?;
        size_hint = Some(parser.parse_operand()?);
    }
    parser.parse_attributes()?;
    let (ty, index) = (parser.parse_colon_type()?, Type::index(parser.context()));
    parser.add_result(ty);
    for (names, ty) in [(&sizes[..], index), (copy.as_slice(), ty), (size_hint.as_slice(), index)] {
        parser.add_operands_of_type(names, ty)?;
        parser.end_operand_field();
    }
    Ok(())
}

pub(crate) fn print_alloc_tensor(alloc: AllocTensorOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in("(", alloc.dynamic_sizes(ir), ")");
    if let Some(copy) = alloc.copy(ir) {
        printer.values_in(" copy(", &[copy], ")");
    }
    if let Some(size_hint) = alloc.size_hint(ir) {
        printer.text(" size_hint=");
        printer.value(size_hint);
    }
    printer.attributes_except(alloc, &["operandSegmentSizes"]);
    printer.text(" : ");
    printer.ty(alloc.result(ir).ty(ir));
}
