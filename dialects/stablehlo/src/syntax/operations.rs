//! The operations without regions whose syntax no format can state. Most write one type where that tells all.

use marlstone_ir::{
    ComplexType, DictionaryAttribute, FunctionType, Operation, Result, StringAttribute, TupleType, Type,
    definition::AttributeKind, kinds::Elements,
};
use marlstone_parser::{
    Delimiter, OperandName, OperationParser, OperationPrinter, ParseLists, Parser, RegionStyle, Token,
};

use super::{
    apply_signature,
    attributes::{parse_integers, print_integers},
    directives::{parse_precisions, print_precisions},
    parse_signature, print_signature,
};
use crate::{
    DotAlgorithm, DotDimensionNumbersAttribute, DotGeneralOperation, ResultAccuracyAttribute, ResultAccuracyMode,
};

/// Reads `%a, %b {attributes} :`.
fn parse_head(parser: &mut OperationParser) -> Result<Vec<OperandName>> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    Ok(operands)
}

fn print_head(operation: Operation, printer: &mut OperationPrinter, elided: &[&str]) {
    printer.values_in(" ", operation.operands(printer.ir()), "");
    printer.attributes_except(operation, elided);
    printer.text(" : ");
}

/// Reads a function type, or else the result's type, from which `operand_type` makes that of every operand.
fn parse_short_type<'c>(
    parser: &mut OperationParser<'_, 'c>,
    operands: &[OperandName],
    operand_type: impl FnOnce(Type<'c>) -> Result<Type<'c>, &'static str>,
) -> Result<()> {
    let start = parser.offset();
    let ty = parser.parse_type()?;
    if let Some(function) = ty.cast::<FunctionType>() {
        return apply_signature(parser, operands, function);
    }
    let operand =
        operand_type(ty).map_err(|wanted| parser.error_at(start, format_args!("expected {wanted}, found {ty}")))?;
    parser.add_operands_of_type(operands, operand)?;
    parser.add_result(ty);
    Ok(())
}

/// Writes the result's type if every operand has the type `expected`, and else a function type.
fn print_short_type<'c>(operation: Operation, printer: &mut OperationPrinter<'_, 'c>, expected: Option<Type<'c>>) {
    let ir = printer.ir();
    if operation.operand_types(ir).all(|ty| Some(ty) == expected) {
        printer.types_of(operation.results(ir));
    } else {
        printer.function_type_of(operation.operands(ir), operation.results(ir));
    }
}

pub(super) fn print_common_type(operation: Operation, printer: &mut OperationPrinter) {
    print_short_type(operation, printer, operation.result_types(printer.ir()).next());
}

pub(crate) fn parse_elementwise(parser: &mut OperationParser) -> Result<()> {
    let operands = parse_head(parser)?;
    parse_short_type(parser, &operands, Ok)
}

pub(crate) fn print_elementwise(operation: Operation, printer: &mut OperationPrinter) {
    let default = ResultAccuracyAttribute::new(printer.context(), 0.0, 0.0, 0, ResultAccuracyMode::Default);
    let has_default = operation.attribute(printer.ir(), "result_accuracy") == Some(default.into());
    print_head(operation, printer, if has_default { &["result_accuracy"] } else { &[] });
    print_common_type(operation, printer);
}

fn parts_of(ty: Type<'_>) -> Option<Type<'_>> {
    let complex = ty.element_type_or_self().cast::<ComplexType>().filter(|_| ty.is_shaped())?;
    Some(ty.with_element_type(complex.element_type()))
}

pub(crate) fn parse_complex(parser: &mut OperationParser) -> Result<()> {
    let operands = parse_head(parser)?;
    parse_short_type(parser, &operands, |ty| parts_of(ty).ok_or("a tensor of complex numbers"))
}

pub(crate) fn print_complex(operation: Operation, printer: &mut OperationPrinter) {
    print_head(operation, printer, &[]);
    print_short_type(operation, printer, operation.result_types(printer.ir()).next().and_then(parts_of));
}

pub(crate) fn parse_select(parser: &mut OperationParser) -> Result<()> {
    let operands = parse_head(parser)?;
    let start = parser.offset();
    let signature = match parser.parse_type_list()?[..] {
        [condition, ty] => Some(FunctionType::new(parser.context(), [condition, ty, ty], [ty])),
        [ty] => ty.cast(),
        _ => None,
    };
    let signature = signature.ok_or_else(|| parser.error_at(start, "expected a function type, or two types"))?;
    apply_signature(parser, &operands, signature)
}

pub(crate) fn print_select(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let operands = operation.operands(ir);
    print_head(operation, printer, &[]);
    if operation.result_types(ir).all(|ty| operands[1..].iter().all(|choice| choice.ty(ir) == ty)) {
        printer.types_of(&operands[..2]);
    } else {
        printer.function_type_of(operands, operation.results(ir));
    }
}

pub(crate) fn parse_tuple(parser: &mut OperationParser) -> Result<()> {
    let operands = parse_head(parser)?;
    let tuple = parser.parse_type_as::<TupleType>()?;
    let signature = FunctionType::new(parser.context(), tuple.types().iter(), [tuple.into()]);
    apply_signature(parser, &operands, signature)
}

pub(crate) fn print_tuple(operation: Operation, printer: &mut OperationPrinter) {
    print_head(operation, printer, &[]);
    printer.types_of(operation.results(printer.ir()));
}

pub(crate) fn parse_barrier(parser: &mut OperationParser) -> Result<()> {
    parser.parse_attributes()?;
    if parser.eat(Token::LeftParen) {
        return parser.expect(Token::RightParen);
    }
    let operands = parser.parse_operands()?;
    parser.expect(Token::Colon)?;
    let types = parser.parse_type_list()?;
    let signature = FunctionType::new(parser.context(), types.clone(), types);
    apply_signature(parser, &operands, signature)
}

pub(crate) fn print_barrier(operation: Operation, printer: &mut OperationPrinter) {
    let operands = operation.operands(printer.ir());
    printer.attributes_except(operation, &[]);
    if operands.is_empty() {
        return printer.text("()");
    }
    printer.values_in(" ", operands, " : ");
    printer.types_of(operands);
}

/// Where the result's type is not the value's, as for quantized numbers, it is written much as in generic form.
pub(crate) fn parse_constant(parser: &mut OperationParser) -> Result<()> {
    if parser.eat(Token::LeftParen) {
        parser.expect(Token::RightParen)?;
        if parser.at(Token::Less) {
            parser.enclosed(Delimiter::Angle, OperationParser::parse_attributes)?;
        }
        parser.parse_attributes()?;
        return parse_signature(parser, &[]);
    }
    parser.parse_attributes()?;
    let value = parser.parse_value::<Elements>()?;
    parser.set_attribute("value", value);
    parser.add_results(value.ty().as_slice());
    Ok(())
}

pub(crate) fn print_constant(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let Some(value) = operation.attribute(ir, "value") else { return };
    if value.ty() == operation.result_types(ir).next() {
        printer.attributes_except(operation, &["value"]);
        printer.text(" ");
        printer.attribute(value);
    } else {
        printer.text("() <{value = ");
        printer.attribute(value);
        printer.text("}>");
        printer.attributes_except(operation, &["value"]);
        print_signature(operation, printer);
    }
}

/// Reads `= [0] x [1]`.
fn parse_pair(parser: &mut Parser) -> Result<[Vec<i64>; 2]> {
    parser.expect(Token::Equal)?;
    let left = parse_integers(parser)?;
    parser.expect_keyword("x")?;
    Ok([left, parse_integers(parser)?])
}

pub(crate) fn parse_dot_general(parser: &mut OperationParser) -> Result<()> {
    let lhs = parser.parse_operand()?;
    parser.expect(Token::Comma)?;
    let rhs = parser.parse_operand()?;
    parser.expect(Token::Comma)?;
    let mut batching = [Vec::new(), Vec::new()];
    if parser.eat_keyword("batching_dims") {
        batching = parse_pair(parser)?;
        parser.expect(Token::Comma)?;
    }
    parser.expect_keyword("contracting_dims")?;
    let contracting = parse_pair(parser)?;
    let context = parser.context();
    let numbers =
        DotDimensionNumbersAttribute::new(context, &batching[0], &batching[1], &contracting[0], &contracting[1]);
    parser.set_attribute("dot_dimension_numbers", numbers);
    let mut has_more = parser.eat(Token::Comma);
    if has_more && !parser.at_keyword("algorithm") {
        let precisions = parse_precisions(parser)?;
        parser.set_attribute("precision_config", precisions);
        has_more = parser.eat(Token::Comma);
    }
    if has_more {
        parser.expect_keyword("algorithm")?;
        parser.expect(Token::Equal)?;
        let algorithm = parser.parse_value::<DotAlgorithm>()?;
        parser.set_attribute("algorithm", algorithm);
    }
    parser.parse_attributes()?;
    parse_signature(parser, &[lhs, rhs])
}

pub(crate) fn print_dot_general(dot: DotGeneralOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let numbers = dot.dot_dimension_numbers(ir);
    let print_pair = |printer: &mut OperationPrinter, name: &str, left: &[i64], right: &[i64]| {
        printer.display(format_args!(", {name} = "));
        print_integers(printer, left);
        printer.text(" x ");
        print_integers(printer, right);
    };
    printer.values_in(" ", dot.operands(ir), "");
    if !numbers.lhs_batching_dimensions().is_empty() || !numbers.rhs_batching_dimensions().is_empty() {
        print_pair(printer, "batching_dims", numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions());
    }
    print_pair(printer, "contracting_dims", numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions());
    print_precisions(*dot, printer);
    if let Some(algorithm) = dot.algorithm(ir) {
        printer.text(", algorithm = ");
        printer.field(&DotAlgorithm::RULE, algorithm.into());
    }
    printer.attributes_except(dot, &["dot_dimension_numbers", "precision_config", "algorithm"]);
    print_signature(*dot, printer);
}

pub(crate) fn parse_composite(parser: &mut OperationParser) -> Result<()> {
    let name = StringAttribute::new(parser.context(), parser.parse_string()?);
    parser.set_attribute("name", name);
    let operands = parser.parse_operands()?;
    if parser.at(Token::LeftParen) {
        parser.delimited(Delimiter::Paren, |parser| parser.parse_region(&[]))?;
    }
    parser.parse_attributes()?;
    parse_signature(parser, &operands)
}

pub(crate) fn print_composite(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    operation.attribute(ir, "name").into_iter().for_each(|name| printer.attribute(name));
    printer.values_in(" ", operation.operands(ir), "");
    if !operation.regions(ir).is_empty() {
        printer.text(" (");
        printer.separated(operation.regions(ir), |printer, &region| printer.region(region, RegionStyle::FULL));
        printer.text(")");
    }
    let mut elided = vec!["name"];
    if operation.attribute(ir, "composite_attributes") == Some(DictionaryAttribute::empty(ir.context()).into()) {
        elided.push("composite_attributes");
    }
    if operation.cast::<crate::CompositeOperation>(ir).is_some_and(|composite| composite.version(ir) == 0) {
        elided.push("version");
    }
    printer.attributes_except(operation, &elided);
    print_signature(operation, printer);
}
