//! The syntax that no format can state. The `chlo` dialect shares some.

pub mod attributes;
pub(crate) mod convolution;
mod directives;
mod operations;
pub(crate) mod regions;

pub(crate) use directives::*;
use marlstone_ir::{FunctionType, Operation, Result};
use marlstone_parser::{OperandName, OperationParser, OperationPrinter, Token};
pub(crate) use operations::*;

/// Reads `: (types) -> types`, and gives the operation its operands and results.
pub fn parse_signature(parser: &mut OperationParser, operands: &[OperandName]) -> Result<()> {
    parser.expect(Token::Colon)?;
    let ty = parser.parse_type_as::<FunctionType>()?;
    apply_signature(parser, operands, ty)
}

fn apply_signature<'c>(
    parser: &mut OperationParser<'_, 'c>,
    operands: &[OperandName],
    ty: FunctionType<'c>,
) -> Result<()> {
    if ty.inputs().len() != operands.len() {
        let message = format_args!("has {} operands, but {} types for them", operands.len(), ty.inputs().len());
        return Err(parser.error_at(parser.name_offset(), message));
    }
    parser.add_operands(operands, &ty.inputs().iter().collect::<Vec<_>>())?;
    parser.add_results(&ty.results().iter().collect::<Vec<_>>());
    Ok(())
}

/// Writes ` : (types) -> types`.
pub fn print_signature(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" : ");
    printer.function_type_of(operation.operands(ir), operation.results(ir));
}
