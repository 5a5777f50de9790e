//! The pieces that formats call.

use marlstone_ir::{
    Attribute, DenseArrayAttribute, FunctionType, Operation, Result,
    definition::AttributeKind,
    kinds::{ArrayOf, I32, I64Array},
};
use marlstone_parser::{Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, Parser, Target, Token};

use crate::Precision;

/// `custom<SameType>(type($operand), type($result))`: one type if the two are the same, and else a function type.
pub(crate) const SAME_TYPE: Directive = Directive { name: "SameType", parse: parse_same_type, print: print_same_type };

fn parse_same_type(parser: &mut OperationParser, targets: &[Target]) -> Result<()> {
    let ty = parser.parse_type()?;
    let Some(function) = ty.cast::<FunctionType>() else {
        parser.bind_types(targets[0], &[ty]);
        parser.bind_types(targets[1], &[ty]);
        return Ok(());
    };
    if function.inputs().len() != 1 || function.results().len() != 1 {
        return Err(parser.error_at(parser.name_offset(), "needs a type for one operand and one result"));
    }
    parser.bind_types(targets[0], &function.inputs().iter().collect::<Vec<_>>());
    parser.bind_types(targets[1], &function.results().iter().collect::<Vec<_>>());
    Ok(())
}

fn print_same_type(operation: Operation, printer: &mut OperationPrinter, _: &[Target]) {
    super::print_common_type(operation, printer);
}

/// `custom<Listed>($values)`: each value with a comma after it.
pub(crate) const LISTED: Directive = Directive { name: "Listed", parse: parse_listed, print: print_listed };

fn parse_listed(parser: &mut OperationParser, targets: &[Target]) -> Result<()> {
    let mut operands = Vec::new();
    while let Some(operand) = parser.parse_optional_operand()? {
        operands.push(operand);
        parser.expect(Token::Comma)?;
    }
    parser.bind_operands(targets[0], &operands);
    Ok(())
}

fn print_listed(operation: Operation, printer: &mut OperationPrinter, targets: &[Target]) {
    let values = targets[0].values(operation, printer.ir());
    if !values.is_empty() {
        printer.values_in("", values, ",");
    }
}

/// `custom<Format>($exponent_bits, $mantissa_bits)`, as in `e5m10`.
pub(crate) const FLOAT_FORMAT: Directive = Directive { name: "Format", parse: parse_format, print: print_format };

fn parse_format(parser: &mut OperationParser, targets: &[Target]) -> Result<()> {
    let widths = parser.text().strip_prefix('e').and_then(|rest| rest.split_once('m'));
    let widths = widths.and_then(|(exponent, mantissa)| Some([exponent.parse::<i32>().ok()?, mantissa.parse().ok()?]));
    let Some(widths) = widths.filter(|_| parser.at(Token::BareIdentifier)) else {
        return Err(parser.expected("a format such as `e5m10`"));
    };
    parser.advance();
    for (&target, width) in targets.iter().zip(widths) {
        parser.bind_attribute(target, I32::encode(parser.context(), width.into()));
    }
    Ok(())
}

fn print_format(operation: Operation, printer: &mut OperationPrinter, targets: &[Target]) {
    for (letter, target) in ["e", "m"].into_iter().zip(targets) {
        let width = target.attribute(operation, printer.ir()).and_then(I32::decode).unwrap_or_default();
        printer.display(format_args!("{letter}{width}"));
    }
}

/// `custom<Ranges>($starts, $limits, $strides)`, as in `[1:3, 0:8:2]`.
pub(crate) const RANGES: Directive = Directive { name: "Ranges", parse: parse_ranges, print: print_ranges };

fn parse_ranges(parser: &mut OperationParser, targets: &[Target]) -> Result<()> {
    let ranges = parser.delimited(Delimiter::Square, |parser| {
        let start = parser.parse_integer()?;
        parser.expect(Token::Colon)?;
        let limit = parser.parse_integer()?;
        let stride = if parser.eat(Token::Colon) { parser.parse_integer()? } else { 1 };
        Ok([start, limit, stride])
    })?;
    for (part, &target) in targets.iter().enumerate() {
        let list: Vec<i64> = ranges.iter().map(|range| range[part]).collect();
        parser.bind_attribute(target, DenseArrayAttribute::i64s(parser.context(), &list));
    }
    Ok(())
}

fn print_ranges(operation: Operation, printer: &mut OperationPrinter, targets: &[Target]) {
    let list =
        |part: usize| targets[part].attribute(operation, printer.ir()).and_then(I64Array::decode).unwrap_or_default();
    let ranges = list(0).iter().zip(list(1)).zip(list(2));
    printer.text("[");
    printer.separated(ranges, |printer, ((start, limit), &stride)| {
        printer.display(format_args!("{start}:{limit}"));
        if stride != 1 {
            printer.display(format_args!(":{stride}"));
        }
    });
    printer.text("]");
}

/// `custom<Precisions>($precision_config)`: `, precision = [DEFAULT, HIGH]`, or nothing.
pub(crate) const PRECISIONS: Directive = Directive {
    name: "Precisions",
    parse: |parser, targets| {
        if parser.eat(Token::Comma) {
            let precisions = parse_precisions(parser)?;
            parser.bind_attribute(targets[0], precisions);
        }
        Ok(())
    },
    print: |operation, printer, _| print_precisions(operation, printer),
};

pub(super) fn parse_precisions<'c>(parser: &mut Parser<'_, 'c>) -> Result<Attribute<'c>> {
    parser.expect_keyword("precision")?;
    parser.expect(Token::Equal)?;
    let precisions = parser.delimited(Delimiter::Square, Parser::parse_value::<Precision>)?;
    Ok(ArrayOf::<Precision>::encode(parser.context(), precisions))
}

pub(super) fn print_precisions(operation: Operation, printer: &mut OperationPrinter) {
    if let Some(precisions) =
        operation.attribute(printer.ir(), "precision_config").and_then(ArrayOf::<Precision>::decode)
    {
        printer.text(", precision = [");
        printer.separated(precisions, |printer, precision| printer.display(precision));
        printer.text("]");
    }
}
