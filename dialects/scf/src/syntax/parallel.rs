//! The loops whose iterations run in any order.

use marlstone_ir::{DenseArrayAttribute, Result, Type, ensure};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, RegionStyle, Token};
use marlstone_support::MixedList;
use marlstone_support::syntax::parse_body;

use super::{print_assignments, print_result_types, set_types};
use crate::{ForallOperation, InParallelOperation, ParallelOperation};

const SEGMENTS: &str = "operandSegmentSizes";
const STATIC_BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

/// Reads `= bounds to bounds step bounds`. `parse_bounds` gets 0, 1 and 2 in turn.
fn parse_grid(
    parser: &mut OperationParser,
    mut parse_bounds: impl FnMut(&mut OperationParser, usize) -> Result<()>,
) -> Result<()> {
    parser.expect(Token::Equal)?;
    parse_bounds(parser, 0)?;
    parser.expect_keyword("to")?;
    parse_bounds(parser, 1)?;
    parser.expect_keyword("step")?;
    parse_bounds(parser, 2)
}

/// `(%i) = (%lower) to (%upper) step (%step) init (%initial) -> types {body}`
pub(crate) fn parse_parallel(parser: &mut OperationParser) -> Result<()> {
    let counters = parser.delimited(Delimiter::Paren, OperationParser::parse_untyped_argument)?;
    parse_grid(parser, |parser, _| {
        let offset = parser.offset();
        let bounds = parser.parse_operands_in(Delimiter::Paren)?;
        if bounds.len() != counters.len() {
            return Err(parser.error_at(offset, format_args!("expected {} values, one a counter", counters.len())));
        }
        parser.add_operands_of_type(&bounds, Type::index(parser.context()))?;
        parser.end_operand_field();
        Ok(())
    })?;
    let initial = if parser.eat_keyword("init") { parser.parse_operands_in(Delimiter::Paren)? } else { Vec::new() };
    let results = parser.parse_optional_arrow_types()?;
    parse_body(parser, &counters)?;
    ensure!(initial.len() == results.len(), "has {} results, but {} initial values", results.len(), initial.len());
    parser.add_operands(&initial, &results)?;
    parser.end_operand_field();
    parser.add_results(&results);
    parser.parse_attributes()
}

pub(crate) fn print_parallel(parallel: ParallelOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" (", parallel.region(ir).arguments(ir), ")");
    printer.values_in(" = (", parallel.lower_bound(ir), ")");
    printer.values_in(" to (", parallel.upper_bound(ir), ")");
    printer.values_in(" step (", parallel.step(ir), ")");
    if !parallel.init_vals(ir).is_empty() {
        printer.values_in(" init (", parallel.init_vals(ir), ")");
        printer.arrow_type_list(parallel.result_types(ir));
    }
    printer.text(" ");
    printer.region(parallel.region(ir), RegionStyle::WITHOUT_ARGUMENTS);
    printer.attributes_except(parallel, &[SEGMENTS]);
}

fn parse_mixed_bounds(parser: &mut OperationParser, which: usize) -> Result<()> {
    let (statics, operands) = MixedList::parse(parser, Delimiter::Paren)?;
    parser.add_operands_of_type(&operands, Type::index(parser.context()))?;
    set_static_bounds(parser, which, &statics);
    Ok(())
}

fn set_static_bounds(parser: &mut OperationParser, which: usize, statics: &[i64]) {
    parser.set_attribute(STATIC_BOUNDS[which], DenseArrayAttribute::i64s(parser.context(), statics));
    parser.end_operand_field();
}

/// `(%i) in (4) shared_outs(%a = %tensor) -> (types) {body}`, or with `= (0) to (4) step (1)`.
pub(crate) fn parse_forall(parser: &mut OperationParser) -> Result<()> {
    let mut arguments = parser.delimited(Delimiter::Paren, OperationParser::parse_untyped_argument)?;
    if parser.eat_keyword("in") {
        set_static_bounds(parser, 0, &vec![0; arguments.len()]);
        parse_mixed_bounds(parser, 1)?;
        set_static_bounds(parser, 2, &vec![1; arguments.len()]);
    } else {
        parse_grid(parser, parse_mixed_bounds)?;
    }
    if parser.eat_keyword("shared_outs") {
        let (mut shared, outputs) = parser.parse_assignments()?;
        let results = parser.parse_optional_arrow_types()?;
        parser.add_operands(&outputs, &results)?;
        parser.add_results(&results);
        set_types(&mut shared, &results);
        arguments.append(&mut shared);
    }
    parser.end_operand_field();
    parse_body(parser, &arguments)?;
    parser.parse_attributes()
}

pub(crate) fn print_forall(forall: ForallOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (lower, upper, steps) = (forall.lower_bounds(ir), forall.upper_bounds(ir), forall.steps(ir));
    let Some((counters, shared)) = forall.region(ir).arguments(ir).split_at_checked(lower.statics.len()) else {
        return;
    };
    let are_all = |list: MixedList, number| list.iter().all(|entry| entry.constant(ir) == Some(number));
    let lists: &[_] = if are_all(lower, 0) && are_all(steps, 1) {
        &[(" in (", upper)]
    } else {
        &[(" = (", lower), (" to (", upper), (" step (", steps)]
    };
    printer.values_in(" (", counters, ")");
    for (opening, list) in lists {
        printer.text(opening);
        list.print(printer);
        printer.text(")");
    }
    print_assignments(printer, " shared_outs(", shared, forall.outputs(ir));
    print_result_types(printer, forall.results(ir));
    printer.text(" ");
    printer.region(forall.region(ir), RegionStyle::WITHOUT_ARGUMENTS.with_terminators(!shared.is_empty()));
    printer.attributes_except(forall, &[SEGMENTS, STATIC_BOUNDS[0], STATIC_BOUNDS[1], STATIC_BOUNDS[2]]);
}

/// `{updates}`
pub(crate) fn parse_in_parallel(parser: &mut OperationParser) -> Result<()> {
    parse_body(parser, &[])?;
    parser.parse_attributes()
}

pub(crate) fn print_in_parallel(in_parallel: InParallelOperation, printer: &mut OperationPrinter) {
    printer.text(" ");
    printer.region(in_parallel.region(printer.ir()), RegionStyle::WITHOUT_ARGUMENTS);
    printer.attributes_except(in_parallel, &[]);
}
