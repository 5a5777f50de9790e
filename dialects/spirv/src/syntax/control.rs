//! The text of branches and structured control flow.

use marlstone_ir::definition::{AttributeKind, Enumeration};
use marlstone_ir::kinds::{ArrayOf, I32};
use marlstone_ir::{DenseArrayAttribute, DenseElementsAttribute, Operation, Result, Type, VectorType, ensure};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, RegionStyle, Token};

use super::{parse_bare, print_colon_type, set};
use crate::*;

/// `^block(%a, %b : type, type)`. Returns the number of operands.
fn parse_destination(parser: &mut OperationParser) -> Result<usize> {
    parser.parse_successor()?;
    if !parser.eat(Token::LeftParen) {
        return Ok(0);
    }
    let operands = parser.parse_operands()?;
    if !operands.is_empty() {
        parser.expect(Token::Colon)?;
        let types = parser.parse_type_list()?;
        parser.add_operands(&operands, &types)?;
    }
    parser.expect(Token::RightParen)?;
    Ok(operands.len())
}

/// `%condition [5, 10], destination, destination`
pub(crate) fn parse_conditional(parser: &mut OperationParser) -> Result<()> {
    let condition = parser.parse_operand()?;
    let boolean = Type::i1(parser.context());
    parser.add_operand(condition, boolean)?;
    parser.end_operand_field();
    if let Some(weights) = parser.optionally_delimited(Delimiter::Square, |parser| parser.parse_value::<I32>())? {
        set::<ArrayOf<I32>>(parser, "branch_weights", weights);
    }
    for _ in 0..2 {
        parser.expect(Token::Comma)?;
        parse_destination(parser)?;
        parser.end_operand_field();
    }
    Ok(())
}

pub(crate) fn print_conditional(branch: BranchConditionalOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", &[branch.condition(ir)], "");
    if let Some(weights) = branch.branch_weights(ir) {
        printer.text(" [");
        printer.separated(weights, |printer, weight| printer.integer(weight));
        printer.text("]");
    }
    printer.text(", ");
    printer.successor(branch.true_target(ir), branch.true_target_operands(ir));
    printer.text(", ");
    printer.successor(branch.false_target(ir), branch.false_target_operands(ir));
}

/// Literals print as unsigned, so a negative one of 64 bits comes back as a number above `i64::MAX`.
fn parse_literal(parser: &mut OperationParser) -> Result<i64> {
    let Ok(unsigned) = parser.text().parse::<u64>() else { return parser.parse_integer() };
    parser.advance();
    Ok(unsigned.cast_signed())
}

/// `%selector : type, [default: destination, literal: destination, ..]`
pub(crate) fn parse_switch(parser: &mut OperationParser) -> Result<()> {
    let selector = parser.parse_operand()?;
    let ty = parser.parse_colon_type()?;
    ensure!(ty.is_integer(), "needs an integer to switch on, not {ty}");
    parser.add_operand(selector, ty)?;
    parser.end_operand_field();
    parser.expect(Token::Comma)?;
    parser.expect(Token::LeftSquare)?;
    parser.expect_keyword("default")?;
    parser.expect(Token::Colon)?;
    parse_destination(parser)?;
    parser.end_operand_field();
    let mut literals = Vec::new();
    let mut segments = Vec::new();
    while parser.eat(Token::Comma) {
        literals.push(parse_literal(parser)?);
        parser.expect(Token::Colon)?;
        segments.push(parse_destination(parser)? as i32);
    }
    parser.end_operand_field();
    parser.expect(Token::RightSquare)?;
    if !literals.is_empty() {
        let literals = DenseElementsAttribute::from_i64s(VectorType::new(&[literals.len() as i64], ty), &literals);
        parser.set_attribute("literals", literals);
    }
    let segments = DenseArrayAttribute::i32s(parser.context(), &segments);
    parser.set_attribute("case_operand_segments", segments);
    parser.parse_attributes()
}

pub(crate) fn print_switch(switch: SwitchOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", &[switch.selector(ir)], "");
    print_colon_type(printer, switch.selector(ir).ty(ir));
    printer.text(", [");
    printer.newline();
    printer.text("  default: ");
    printer.successor(switch.default_target(ir), switch.default_operands(ir));
    if let Some(literals) = switch.literals(ir) {
        let mut rest = switch.target_operands(ir);
        for ((literal, &target), &count) in
            literals.bits().zip(switch.targets(ir)).zip(switch.case_operand_segments(ir))
        {
            printer.text(",");
            printer.newline();
            printer.display(format_args!("  {}: ", literal.low_bits()));
            printer.successor(target, rest.split_off(..count as usize).unwrap_or_default());
        }
        printer.newline();
    }
    printer.text("]");
    printer.attributes_except(switch, &["literals", "case_operand_segments", "operandSegmentSizes"]);
}

/// `control(Hint) -> types {body}`
fn parse_construct<E>(parser: &mut OperationParser, control: &str) -> Result<()>
where
    E: Enumeration + Default + for<'c> AttributeKind<Value<'c> = E>,
{
    let mut hints = E::default();
    if parser.eat_keyword("control") {
        let flags = parser.enclosed(Delimiter::Paren, |parser| {
            let mut flags = parse_bare::<E>(parser)?.to_bits();
            while parser.eat(Token::Bar) {
                flags |= parse_bare::<E>(parser)?.to_bits();
            }
            Ok(flags)
        })?;
        hints = E::from_bits(flags).unwrap_or_default();
    }
    set::<E>(parser, control, hints);
    if parser.eat(Token::Arrow) {
        let results = parser.parse_type_list()?;
        parser.add_results(&results);
    }
    parser.parse_region(&[]).map(drop)
}

fn print_construct(construct: Operation, printer: &mut OperationPrinter, hints: impl Enumeration + std::fmt::Display) {
    let ir = printer.ir();
    if hints.to_bits() != 0 {
        printer.display(format_args!(" control({hints})"));
    }
    if !construct.results(ir).is_empty() {
        printer.text(" -> ");
        printer.types_of(construct.results(ir));
    }
    printer.text(" ");
    printer.region(construct.regions(ir)[0], RegionStyle::FULL);
}

pub(crate) fn parse_loop(parser: &mut OperationParser) -> Result<()> {
    parse_construct::<LoopControl>(parser, "loop_control")
}

pub(crate) fn print_loop(construct: LoopOperation, printer: &mut OperationPrinter) {
    print_construct(*construct, printer, construct.loop_control(printer.ir()));
}

pub(crate) fn parse_selection(parser: &mut OperationParser) -> Result<()> {
    parse_construct::<SelectionControl>(parser, "selection_control")
}

pub(crate) fn print_selection(construct: SelectionOperation, printer: &mut OperationPrinter) {
    print_construct(*construct, printer, construct.selection_control(printer.ir()));
}
