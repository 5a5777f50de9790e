//! The cases of a switch.

use std::fmt::Write;

use marlstone_ir::{DenseArrayAttribute, DenseElementsAttribute, Result, Type, VectorType, ensure};
use marlstone_parser::{OperandName, OperationParser, OperationPrinter, Token};

use crate::SwitchOperation;

/// `^block(%a, %b : type, type)`, whose operands are appended to `operands`. Returns their number.
fn parse_destination<'c>(
    parser: &mut OperationParser<'_, 'c>,
    (operands, types): &mut (Vec<OperandName>, Vec<Type<'c>>),
) -> Result<usize> {
    parser.parse_successor()?;
    let earlier = operands.len();
    if parser.eat(Token::LeftParen) {
        operands.extend(parser.parse_operands()?);
        parser.expect(Token::Colon)?;
        types.extend(parser.parse_type_list()?);
        parser.expect(Token::RightParen)?;
    }
    Ok(operands.len() - earlier)
}

/// Cases print as unsigned, so a negative one of 64 bits comes back as a number above `i64::MAX`.
fn parse_case_value(parser: &mut OperationParser, ty: Type) -> Result<i64> {
    match parser.text().parse::<u64>() {
        Ok(value) if ty.bit_width() == Some(64) => {
            parser.advance();
            Ok(value.cast_signed())
        }
        _ => parser.parse_integer(),
    }
}

/// `%flag : type, [default: destination, value: destination, ..]`
pub(crate) fn parse_switch(parser: &mut OperationParser) -> Result<()> {
    let (flag, ty) = (parser.parse_operand()?, parser.parse_colon_type()?);
    ensure!(ty.is_integer(), "needs an integer to switch on, not {ty}");
    parser.expect(Token::Comma)?;
    parser.expect(Token::LeftSquare)?;
    parser.expect_keyword("default")?;
    parser.expect(Token::Colon)?;
    let (mut default, mut cases, mut values, mut segments) = (Default::default(), Default::default(), vec![], vec![]);
    parse_destination(parser, &mut default)?;
    while parser.eat(Token::Comma) {
        values.push(parse_case_value(parser, ty)?);
        parser.expect(Token::Colon)?;
        segments.push(parse_destination(parser, &mut cases)? as i32);
    }
    parser.expect(Token::RightSquare)?;
    if !values.is_empty() {
        let values = DenseElementsAttribute::from_i64s(VectorType::new(&[values.len() as i64], ty), &values);
        parser.set_attribute("case_values", values);
    }
    parser.set_attribute("case_operand_segments", DenseArrayAttribute::i32s(parser.context(), &segments));
    for (operands, types) in [(vec![flag], vec![ty]), default, cases] {
        parser.add_operands(&operands, &types)?;
        parser.end_operand_field();
    }
    parser.parse_attributes()
}

pub(crate) fn print_switch(switch: SwitchOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.value(switch.flag(ir));
    printer.text(" : ");
    printer.ty(switch.flag(ir).ty(ir));
    printer.text(", [");
    printer.newline();
    printer.text("  default: ");
    printer.successor(switch.default_destination(ir), switch.default_operands(ir));
    if let Some(values) = switch.case_values(ir) {
        for ((value, &block), operands) in
            values.bits().zip(switch.case_destinations(ir)).zip(switch.operands_by_case(ir))
        {
            printer.text(",");
            printer.newline();
            _ = write!(printer, "  {}: ", value.to_u64().unwrap_or(u64::MAX));
            printer.successor(block, operands);
        }
        printer.newline();
    }
    printer.text("]");
    printer.attributes_except(switch, &["case_values", "case_operand_segments", "operandSegmentSizes"]);
}
