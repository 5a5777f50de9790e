//! The syntax that no format can give.

use marlstone_ir::{FunctionType, Result};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, Token};

use crate::CallIndirectOperation;

/// `%callee(%arguments) : function-type`
pub(crate) fn parse_call_indirect(parser: &mut OperationParser) -> Result<()> {
    let callee = parser.parse_operand()?;
    let arguments = parser.parse_operands_in(Delimiter::Paren)?;
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let signature = parser.parse_type_as::<FunctionType>()?;
    parser.add_results(&signature.results().to_vec());
    parser.add_operand(callee, signature)?;
    parser.add_operands(&arguments, &signature.inputs().to_vec())
}

pub(crate) fn print_call_indirect(call: CallIndirectOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.value(call.callee(ir));
    printer.values_in("(", call.callee_operands(ir), ")");
    printer.attributes_except(call, &[]);
    printer.text(" : ");
    printer.ty(call.callee(ir).ty(ir));
}
