//! `chlo.scan`.

use marlstone_ir::{Arena, Operation, Region, Result, definition::AttributeKind, interfaces::SetName, kinds::I64};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, RegionStyle, Token};
use marlstone_stablehlo::syntax::{parse_signature, print_signature};

use crate::ScanOperation;

pub(crate) fn parse_scan(parser: &mut OperationParser) -> Result<()> {
    let inputs = parser.parse_operands_in(Delimiter::Paren)?;
    parser.expect_keyword("inits")?;
    let inits = parser.parse_operands_in(Delimiter::Paren)?;
    parser.expect_keyword("dimension")?;
    parser.expect(Token::Equal)?;
    let dimension = I64::encode(parser.context(), parser.parse_integer()?);
    parser.set_attribute("dimension", dimension);
    parser.parse_attributes_with_keyword()?;
    parser.parse_region(&[])?;
    parse_signature(parser, &[&inputs[..], &inits].concat())?;
    let state = parser.state();
    let output_count = state.result_types().len().saturating_sub(inits.len());
    state.set_operand_segments(&[inputs.len() as u32, inits.len() as u32]);
    state.set_result_segments(&[output_count as u32, inits.len() as u32]);
    Ok(())
}

pub(crate) fn print_scan(scan: ScanOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in("(", scan.inputs(ir), ")");
    printer.values_in(" inits (", scan.inits(ir), ")");
    printer.display(format_args!(" dimension={} ", scan.dimension(ir)));
    printer.attributes_with_keyword_except(scan, &["dimension", "operandSegmentSizes", "resultSegmentSizes"]);
    printer.text(" ");
    printer.region(scan.body(ir), RegionStyle::FULL);
    print_signature(*scan, printer);
}

pub(crate) fn name_scan_arguments(scan: Operation, region: Region, ir: &Arena, set_name: SetName) {
    let input_count = scan.operand_field(ir, 0).len();
    for (position, &argument) in region.arguments(ir).iter().enumerate() {
        set_name(argument, &if position < input_count { "input" } else { "carry" });
    }
}
