//! `sdy.manual_computation`.

use marlstone_ir::{FunctionType, Result};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, RegionStyle, Token};

use super::{expect_label, shardings};
use crate::ManualComputationOperation;

pub(crate) fn parse(parser: &mut OperationParser) -> Result<()> {
    let operands = parser.parse_operands_in(Delimiter::Paren)?;
    for name in ["in_shardings", "out_shardings"] {
        expect_label(parser, name)?;
        let list = shardings::parse_list(parser)?;
        parser.set_attribute(name, list);
    }
    expect_label(parser, "manual_axes")?;
    let axes = shardings::parse_manual_axes(parser)?;
    parser.set_attribute("manual_axes", axes);
    let arguments = parser.delimited(Delimiter::Paren, OperationParser::parse_argument)?;
    parser.parse_region(&arguments)?;
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let signature = parser.parse_type_as::<FunctionType>()?;
    parser.add_operands(&operands, &signature.inputs().to_vec())?;
    parser.add_results(&signature.results().to_vec());
    Ok(())
}

pub(crate) fn print(computation: ManualComputationOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in("(", computation.tensors(ir), ") in_shardings=");
    shardings::print_list(printer, computation.in_shardings(ir));
    printer.text(" out_shardings=");
    shardings::print_list(printer, computation.out_shardings(ir));
    printer.text(" manual_axes=");
    shardings::print_manual_axes(printer, computation.manual_axes(ir));
    printer.text(" (");
    printer.separated(computation.body(ir).arguments(ir), |printer, &argument| printer.argument(argument, None));
    printer.text(") ");
    printer.region(computation.body(ir), RegionStyle::WITHOUT_ARGUMENTS);
    printer.attributes_except(computation, &["in_shardings", "out_shardings", "manual_axes"]);
    printer.text(" : ");
    printer.function_type_of(computation.tensors(ir), computation.results(ir));
}
