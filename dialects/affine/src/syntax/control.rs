//! `affine.for` and `affine.if`.

use marlstone_ir::{
    AffineExpr, AffineMap, AffineMapAttribute, IntegerAttribute, IntegerSetAttribute, Result, Type, bail, ensure,
};
use marlstone_parser::{OperationParser, OperationPrinter, RegionStyle, Token};
use marlstone_support::syntax::{parse_body, parse_branches, print_branches};

use super::maps::{expect_inputs, print_inputs};
use crate::{ForOperation, IfOperation};

/// `%i = lower to upper step 2 iter_args(%a = %initial) -> (types) {body}`
pub(crate) fn parse_for(parser: &mut OperationParser) -> Result<()> {
    let counter = parser.parse_untyped_argument()?;
    parser.expect(Token::Equal)?;
    parse_bound(parser, "lowerBoundMap", "max")?;
    parser.expect_keyword("to")?;
    parse_bound(parser, "upperBoundMap", "min")?;
    let step = if parser.eat_keyword("step") { parse_step(parser)? } else { IntegerAttribute::new(counter.ty, 1) };
    parser.set_attribute("step", step);
    let mut arguments = vec![counter];
    if parser.eat_keyword("iter_args") {
        let (carried, initial) = parser.parse_assignments()?;
        parser.expect(Token::Arrow)?;
        let results = parser.parse_function_results()?;
        for (&name, &ty) in initial.iter().zip(&results) {
            parser.add_operand(name, ty)?;
        }
        ensure!(initial.len() == results.len(), "carries {} values, but has {} results", initial.len(), results.len());
        arguments.extend(carried);
        arguments[1..].iter_mut().zip(&results).for_each(|(argument, &ty)| argument.ty = ty);
        parser.add_results(&results);
    }
    parser.end_operand_field();
    parse_body(parser, &arguments)?;
    parser.parse_attributes()
}

fn parse_step<'c>(parser: &mut OperationParser<'_, 'c>) -> Result<IntegerAttribute<'c>> {
    let (offset, index) = (parser.offset(), Type::index(parser.context()));
    let step = parser.parse_attribute_of_type(Some(index))?.cast::<IntegerAttribute>();
    step.filter(|step| step.to_i64() >= 0).ok_or_else(|| parser.error_at(offset, "expected a positive step"))
}

/// `4`, `%n`, `#map(%i)[%n]`, or a map of several results after `keyword`.
fn parse_bound(parser: &mut OperationParser, name: &str, keyword: &str) -> Result<()> {
    let (context, has_keyword) = (parser.context(), parser.eat_keyword(keyword));
    let (offset, index) = (parser.offset(), Type::index(context));
    let map = if let Some(operand) = parser.parse_optional_operand()? {
        parser.add_operand(operand, index)?;
        AffineMapAttribute::new(context, AffineMap::new(0, 1, [AffineExpr::symbol(0)]))
    } else {
        let bound = parser.parse_attribute_of_type(Some(index))?;
        if let Some(constant) = bound.cast::<IntegerAttribute>() {
            AffineMapAttribute::new(context, AffineMap::constant(constant.to_i64()))
        } else if let Some(map) = bound.cast::<AffineMapAttribute>() {
            expect_inputs(parser, (map.map().dimension_count(), map.map().symbol_count()))?;
            map
        } else {
            bail!("needs an integer, a value or a map as a bound, not {bound}");
        }
    };
    if map.map().result_count() > 1 && !has_keyword {
        return Err(parser.error_at(offset, format_args!("expected `{keyword}` before a bound with several results")));
    }
    parser.set_attribute(name, map);
    parser.end_operand_field();
    Ok(())
}

pub(crate) fn print_for(for_loop: ForOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.value(for_loop.induction_variable(ir));
    printer.argument_location(for_loop.induction_variable(ir));
    for (before, keyword, map, operands) in [
        (" = ", "max ", for_loop.lower_bound_map(ir), for_loop.lower_bound_operands(ir)),
        (" to ", "min ", for_loop.upper_bound_map(ir), for_loop.upper_bound_operands(ir)),
    ] {
        printer.text(before);
        match (map.map().results(), operands) {
            (&[AffineExpr::Constant(value)], []) => printer.integer(value),
            ([AffineExpr::Symbol(_)], &[only]) => printer.value(only),
            (results, _) => {
                printer.text(if results.len() == 1 { "" } else { keyword });
                printer.attribute(map);
                print_inputs(printer, operands, map.map().dimension_count());
            }
        }
    }
    if for_loop.step(ir) != 1 {
        printer.text(" step ");
        printer.integer(for_loop.step(ir));
    }
    let initial = for_loop.inits(ir);
    if !initial.is_empty() {
        printer.text(" iter_args(");
        printer.separated(for_loop.carried_values(ir).iter().zip(initial), |printer, (&carried, &initial)| {
            printer.value(carried);
            printer.text(" = ");
            printer.value(initial);
        });
        printer.text(") -> (");
        printer.types_of(initial);
        printer.text(")");
    }
    printer.text(" ");
    printer.region(for_loop.region(ir), RegionStyle::WITHOUT_ARGUMENTS.with_terminators(!initial.is_empty()));
    printer.attributes_except(for_loop, &["lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes"]);
}

/// `#set(%dimensions)[%symbols] -> (types) {then} else {otherwise}`
pub(crate) fn parse_if(parser: &mut OperationParser) -> Result<()> {
    let condition = parser.parse_attribute_as::<IntegerSetAttribute>()?;
    parser.set_attribute("condition", condition);
    expect_inputs(parser, (condition.set().dimension_count(), condition.set().symbol_count()))?;
    parse_branches(parser)
}

pub(crate) fn print_if(conditional: IfOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.attribute(conditional.condition(ir));
    print_inputs(printer, conditional.arguments(ir), conditional.condition(ir).set().dimension_count());
    printer.optional_arrow_type_list(conditional.result_types(ir));
    print_branches(*conditional, printer);
    printer.attributes_except(conditional, &["condition"]);
}
