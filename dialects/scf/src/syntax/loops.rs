//! The loops whose iterations run in order.

use marlstone_ir::{Attribute, FunctionType, Result, Type, ensure};
use marlstone_parser::{OperationParser, OperationPrinter, RegionArgument, RegionStyle, Token};
use marlstone_support::syntax::parse_body;

use super::{print_assignments, print_result_types, set_types};
use crate::{ForOperation, WhileOperation};

/// `unsigned %i = %lower to %upper step %step iter_args(%a = %initial) -> (types) : type {body}`
pub(crate) fn parse_for(parser: &mut OperationParser) -> Result<()> {
    if parser.eat_keyword("unsigned") {
        parser.set_attribute("unsignedCmp", Attribute::unit(parser.context()));
    }
    let counter = parser.parse_value_name()?;
    parser.expect(Token::Equal)?;
    let lower = parser.parse_operand()?;
    parser.expect_keyword("to")?;
    let upper = parser.parse_operand()?;
    parser.expect_keyword("step")?;
    let step = parser.parse_operand()?;
    let ((mut arguments, initial), results) = if parser.eat_keyword("iter_args") {
        let assignments = parser.parse_assignments()?;
        parser.expect(Token::Arrow)?;
        (assignments, parser.parse_function_results()?)
    } else {
        Default::default()
    };
    ensure!(initial.len() == results.len(), "carries {} values, but has {} results", initial.len(), results.len());
    let ty = if parser.eat(Token::Colon) { parser.parse_type()? } else { Type::index(parser.context()) };
    set_types(&mut arguments, &results);
    arguments.insert(0, RegionArgument::new(counter, ty));
    parse_body(parser, &arguments)?;
    parser.add_operands_of_type(&[lower, upper, step], ty)?;
    parser.add_operands(&initial, &results)?;
    parser.add_results(&results);
    parser.parse_attributes()
}

pub(crate) fn print_for(for_loop: ForOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (body, initial) = (for_loop.region(ir), for_loop.init_args(ir));
    let Some((&counter, carried)) = body.arguments(ir).split_first() else { return };
    for (text, value) in [
        (if for_loop.unsigned_cmp(ir) { " unsigned " } else { " " }, counter),
        (" = ", for_loop.lower_bound(ir)),
        (" to ", for_loop.upper_bound(ir)),
        (" step ", for_loop.step(ir)),
    ] {
        printer.text(text);
        printer.value(value);
    }
    print_assignments(printer, " iter_args(", carried, initial);
    print_result_types(printer, initial);
    if !counter.ty(ir).is_index() {
        printer.text("  : ");
        printer.ty(counter.ty(ir));
    }
    printer.text(" ");
    printer.region(body, RegionStyle::WITHOUT_ARGUMENTS.with_terminators(!initial.is_empty()));
    printer.attributes_except(for_loop, &["unsignedCmp"]);
}

/// `(%a = %initial) : function-type {before} do {after}`
pub(crate) fn parse_while(parser: &mut OperationParser) -> Result<()> {
    let (mut arguments, initial) =
        if parser.at(Token::LeftParen) { parser.parse_assignments()? } else { Default::default() };
    let offset = parser.offset();
    parser.expect(Token::Colon)?;
    let signature = parser.parse_type_as::<FunctionType>()?;
    let inputs = signature.inputs().to_vec();
    if inputs.len() != initial.len() {
        return Err(parser.error_at(offset, format_args!("expected types for {} initial values", initial.len())));
    }
    parser.add_operands(&initial, &inputs)?;
    parser.add_results(&signature.results().to_vec());
    set_types(&mut arguments, &inputs);
    parser.parse_region(&arguments)?;
    parser.expect_keyword("do")?;
    parser.parse_region(&[])?;
    parser.parse_attributes_with_keyword()
}

pub(crate) fn print_while(while_loop: WhileOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_assignments(printer, " (", while_loop.before(ir).arguments(ir), while_loop.inits(ir));
    printer.text(" : ");
    printer.function_type_of(while_loop.inits(ir), while_loop.results(ir));
    printer.text(" ");
    printer.region(while_loop.before(ir), RegionStyle::WITHOUT_ARGUMENTS);
    printer.text(" do ");
    printer.region(while_loop.after(ir), RegionStyle::FULL);
    printer.attributes_with_keyword_except(while_loop, &[]);
}
