//! The operations that run a region at most once.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::I64Array;
use marlstone_ir::{Attribute, Operation, Result, Type};
use marlstone_parser::{Directive, OperationParser, OperationPrinter, RegionStyle, Target};
use marlstone_support::syntax::{parse_branches, print_branches};

use super::print_result_types;
use crate::{ExecuteRegionOperation, IfOperation};

/// `-> types no_inline {body}`
pub(crate) fn parse_execute_region(parser: &mut OperationParser) -> Result<()> {
    let results = parser.parse_optional_arrow_types()?;
    parser.add_results(&results);
    if parser.eat_keyword("no_inline") {
        parser.set_attribute("no_inline", Attribute::unit(parser.context()));
    }
    parser.parse_region(&[])?;
    parser.parse_attributes()
}

pub(crate) fn print_execute_region(execute: ExecuteRegionOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    if !execute.results(ir).is_empty() {
        printer.arrow_type_list(execute.result_types(ir));
    }
    printer.text(if execute.no_inline(ir) { " no_inline " } else { " " });
    printer.region(execute.region(ir), RegionStyle::WITHOUT_ARGUMENTS);
    printer.attributes_except(execute, &["no_inline"]);
}

/// `%condition -> (types) {then} else {otherwise}`
pub(crate) fn parse_if(parser: &mut OperationParser) -> Result<()> {
    let condition = parser.parse_operand()?;
    parser.add_operand(condition, Type::i1(parser.context()))?;
    parse_branches(parser)
}

pub(crate) fn print_if(conditional: IfOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.value(conditional.condition(ir));
    print_result_types(printer, conditional.results(ir));
    print_branches(*conditional, printer);
    printer.attributes_except(conditional, &[]);
}

/// `case 1 {body} case 2 {body}`
pub(crate) const SWITCH_CASES: Directive = Directive { name: "SwitchCases", parse: parse_cases, print: print_cases };

fn parse_cases(parser: &mut OperationParser, targets: &[Target]) -> Result<()> {
    let mut cases = Vec::new();
    while parser.eat_keyword("case") {
        cases.push(parser.parse_integer()?);
        let region = parser.parse_detached_region(&[])?;
        parser.bind_region(targets[1], region);
    }
    parser.bind_attribute(targets[0], marlstone_ir::DenseArrayAttribute::i64s(parser.context(), &cases));
    Ok(())
}

fn print_cases(switch: Operation, printer: &mut OperationPrinter, targets: &[Target]) {
    let ir = printer.ir();
    let cases = targets[0].attribute(switch, ir).and_then(I64Array::decode).unwrap_or_default();
    for (&case, &region) in cases.iter().zip(targets[1].regions(switch, ir)) {
        printer.newline();
        printer.text("case ");
        printer.integer(case);
        printer.text(" ");
        printer.region(region, RegionStyle::WITHOUT_ARGUMENTS);
    }
}
