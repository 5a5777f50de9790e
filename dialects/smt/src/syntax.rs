//! The syntax that no format can give, and the names of constants.

use marlstone_ir::display::{DisplayOptions, Printer};
use marlstone_ir::interfaces::SetName;
use marlstone_ir::{ApInt, Arena, IntegerAttribute, IntegerType, Operation, Result, bail};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, Parser, Token};

use crate::*;

/// Reads an integer of any size, as a signed one. It has the width that mlir-opt gives it, which the generic form
/// shows: four bits for each digit, and one more where the top one would pass for a sign.
pub(crate) fn parse_literal(parser: &mut Parser) -> Result<ApInt> {
    let is_negative = parser.eat(Token::Minus);
    let Some(text) = parser.take(Token::Integer) else { return Err(parser.expected("an integer")) };
    let (digits, radix) = text.strip_prefix("0x").map_or((text, 10), |digits| (digits, 16));
    let digits = digits.trim_start_matches('0');
    if digits.is_empty() {
        return Ok(ApInt::zero(64));
    }
    let width = u32::try_from(digits.len()).ok().filter(|&count| count < IntegerType::MAX_WIDTH / 4);
    let Some(mut value) = width.and_then(|count| ApInt::parse_unsigned(4 * count, digits, radix)) else {
        return Err(parser.error("this integer is too long"));
    };
    if value.is_negative() {
        value = value.zero_extend(value.width() + 1);
    }
    Ok(if is_negative { ApInt::zero(value.width()).overflowing_sub(&value, true).0 } else { value })
}

pub(crate) fn parse_integer(parser: &mut OperationParser) -> Result<()> {
    let context = parser.context();
    let value = parse_literal(parser)?;
    parser.set_attribute("value", IntegerAttribute::from_bits(IntegerType::unsigned(context, value.width()), value));
    parser.add_result(*IntType::new(context));
    parser.parse_attributes()
}

pub(crate) fn print_integer(constant: IntConstantOperation, printer: &mut OperationPrinter) {
    let value = constant.value(printer.ir());
    printer.text(" ");
    printer.wide_integer(value.value(), true);
    printer.attributes_except(constant, &["value"]);
}

pub(crate) fn name_constant(constant: Operation, ir: &Arena, set_name: SetName) {
    let Some(value) = constant.attribute(ir, "value") else { return };
    let result = constant.results(ir)[0];
    let decimal = |integer: IntegerAttribute| {
        let mut printer = Printer::new(ir.context(), DisplayOptions::default());
        printer.wide_integer(integer.value(), true);
        String::from_utf8_lossy(printer.as_bytes()).into_owned()
    };
    if constant.is::<ConstantOperation>(ir) {
        set_name(result, &value);
    } else if let Some(bits) = value.cast::<BitsAttribute>() {
        set_name(result, &format_args!("c{}_bv{}", decimal(bits.value()), bits.value().value().width()));
    } else if let Some(integer) = value.cast() {
        set_name(result, &format_args!("c{}", decimal(integer)));
    }
}

pub(crate) fn name_after_prefix(declaration: Operation, ir: &Arena, set_name: SetName) {
    let prefix = declaration.cast::<DeclareFunOperation>(ir).and_then(|it| it.name_prefix(ir));
    if let Some(prefix) = prefix.filter(|prefix| !prefix.is_empty()) {
        set_name(declaration.results(ir)[0], &prefix);
    }
}

/// Writes ` {attributes} : type`, with the type of the first operand.
fn print_ending(operation: Operation, printer: &mut OperationPrinter) {
    printer.attributes_except(operation, &[]);
    printer.text(" : ");
    printer.types_of(&operation.operands(printer.ir())[..1]);
}

pub(crate) fn parse_comparison(parser: &mut OperationParser) -> Result<()> {
    let inputs = parser.parse_operands()?;
    parser.parse_attributes()?;
    let ty = parser.parse_colon_type()?;
    let boolean = BooleanType::new(parser.context());
    parser.add_result(*boolean);
    parser.add_operands_of_type(&inputs, ty)
}

pub(crate) fn print_comparison(comparison: Operation, printer: &mut OperationPrinter) {
    printer.values_in(" ", comparison.operands(printer.ir()), "");
    print_ending(comparison, printer);
}

pub(crate) fn parse_application(parser: &mut OperationParser) -> Result<()> {
    let function = parser.parse_operand()?;
    let arguments = parser.parse_operands_in(Delimiter::Paren)?;
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let ty: FuncType = parser.parse_type_as()?;
    parser.add_operand(function, *ty)?;
    parser.add_result(ty.range_type());
    parser.add_operands(&arguments, &ty.domain_types())
}

pub(crate) fn print_application(application: ApplyFuncOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", &[application.func(ir)], "");
    printer.values_in("(", application.args(ir), ")");
    print_ending(application.into(), printer);
}

pub(crate) fn parse_repeat(parser: &mut OperationParser) -> Result<()> {
    let count = parser.parse_integer()?;
    parser.expect_keyword("times")?;
    let input = parser.parse_operand()?;
    parser.parse_attributes()?;
    let ty = parser.parse_colon_type()?;
    parser.add_operand(input, ty)?;
    let Some(total) = width(ty)?.checked_mul(count).filter(|&total| total > 0) else {
        bail!("cannot repeat {ty} {count} times");
    };
    let result = BitVectorType::new(parser.context(), total);
    parser.add_result(*result);
    Ok(())
}

pub(crate) fn print_repeat(repeat: BvRepeatOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let input = repeat.input(ir);
    if let (Ok(total), Ok(each)) = (width(repeat.result(ir).ty(ir)), width(input.ty(ir))) {
        printer.display(format_args!(" {} times ", total / each));
    }
    printer.value(input);
    print_ending(repeat.into(), printer);
}
