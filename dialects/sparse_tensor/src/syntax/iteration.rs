//! Ranges of levels, and the loops over them.

use marlstone_ir::{
    Attribute, Region, Result, Type, Value,
    definition::AttributeKind,
    display::Printer,
    ensure,
    kinds::{ArrayOf, I64, Index},
};
use marlstone_parser::{
    Delimiter, Directive, OperandName, OperationParser, OperationPrinter, ParameterDirective, ParseLists, Parser,
    RegionArgument, RegionStyle, Token,
};
use marlstone_support::syntax::parse_body;

use crate::*;

/// `start to end`, or one level alone.
fn parse_levels<'c>(parser: &mut Parser<'_, 'c>) -> Result<[Attribute<'c>; 2]> {
    let start = parser.parse_integer()?;
    let end = if parser.eat_keyword("to") { parser.parse_integer()? } else { start.saturating_add(1) };
    ensure!((0..end).contains(&start), "a range of levels cannot be empty or negative");
    Ok([start, end].map(|level| Index::encode(parser.context(), level)))
}

fn print_levels(printer: &mut Printer, bounds: [Option<Attribute>; 2]) {
    let [start, end] = bounds.map(|bound| bound.and_then(Index::decode).unwrap_or(0));
    printer.integer(start);
    if start.checked_add(1) != Some(end) {
        printer.display(format_args!(" to {end}"));
    }
}

pub(crate) const TYPE_LEVELS: ParameterDirective = ParameterDirective {
    name: "Levels",
    parse: |parser, values| parse_levels(parser).map(|bounds| values.copy_from_slice(&bounds.map(Some))),
    print: |printer, values| print_levels(printer, [values[0], values[1]]),
};

pub(crate) const LEVEL_RANGE: Directive = Directive {
    name: "LevelRange",
    parse: |parser, targets| {
        parse_levels(parser)?
            .into_iter()
            .zip(targets)
            .for_each(|(bound, &target)| parser.bind_attribute(target, bound));
        Ok(())
    },
    print: |operation, printer, targets| {
        let bounds = [0, 1].map(|index| targets[index].attribute(operation, printer.ir()));
        print_levels(printer, bounds);
    },
};

/// `%a, _, %b`. Gives a bit for each place with a name, and the names with their places.
fn parse_places<'c>(parser: &mut OperationParser<'_, 'c>) -> Result<(i64, Vec<(usize, RegionArgument<'c>)>)> {
    let places = parser
        .comma_separated(|parser| (!parser.eat_keyword("_")).then(|| parser.parse_untyped_argument()).transpose())?;
    ensure!(places.len() <= 64, "has more than 64 places in a list");
    let named: Vec<_> = places.into_iter().enumerate().filter_map(|(place, name)| Some((place, name?))).collect();
    Ok((named.iter().fold(0, |bits, (place, _)| bits | 1 << place), named))
}

fn print_places(printer: &mut OperationPrinter, count: usize, bits: i64, values: &[Value]) {
    let mut values = values.iter();
    printer.separated(0..count.min(64), |printer, place| {
        match (bits >> place & 1 == 1).then(|| values.next()).flatten() {
            Some(&value) => printer.value(value),
            None => printer.text("_"),
        }
    });
}

/// `at(%coordinates) iter_args(%a = %initial) : types -> results`. Gives the leading block arguments and the spaces.
fn parse_header<'c>(
    parser: &mut OperationParser<'_, 'c>,
    spaces: &[OperandName],
) -> Result<(Vec<RegionArgument<'c>>, Vec<IterationSpaceType<'c>>)> {
    let is_joint = parser.definition() == CoIterateOperation::definition();
    let (used, coordinates) =
        if parser.eat_keyword("at") { parser.enclosed(Delimiter::Paren, parse_places)? } else { Default::default() };
    parser.set_attribute("crdUsedLvls", I64::encode(parser.context(), used));
    let (mut arguments, initial) =
        if parser.eat_keyword("iter_args") { parser.parse_assignments()? } else { Default::default() };
    parser.expect(Token::Colon)?;
    let types: Vec<IterationSpaceType> = if is_joint {
        parser.delimited(Delimiter::Paren, |parser| parser.parse_type_as())?
    } else {
        vec![parser.parse_type_as()?]
    };
    let results = if initial.is_empty() { Vec::new() } else { parser.parse_optional_arrow_types()? };
    for (names, types) in [(spaces, &types.iter().map(|&ty| *ty).collect::<Vec<Type>>()), (&initial, &results)] {
        ensure!(names.len() == types.len(), "gives {} types for {} values", types.len(), names.len());
        parser.add_operands(names, types)?;
        if is_joint {
            parser.end_operand_field();
        }
    }
    parser.add_results(&results);
    arguments.iter_mut().zip(results).for_each(|(argument, ty)| argument.ty = ty);
    arguments.extend(coordinates.into_iter().map(|(_, coordinate)| coordinate));
    Ok((arguments, types))
}

/// Writes ` at(..) iter_args(..)`.
fn print_header(printer: &mut OperationPrinter, space: Option<&Value>, used: i64, body: &[Value], initial: &[Value]) {
    let space = space.and_then(|space| space.ty(printer.ir()).cast::<IterationSpaceType>());
    if let Some(space) = space.filter(|_| used != 0) {
        printer.text(" at(");
        print_places(
            printer,
            (space.end() - space.start()) as usize,
            used,
            body.get(initial.len()..).unwrap_or_default(),
        );
        printer.text(")");
    }
    if !initial.is_empty() {
        printer.text(" iter_args(");
        printer.separated(body.iter().zip(initial), |printer, (&argument, &initial)| {
            printer.values_in("", &[argument], " = ");
            printer.value(initial);
        });
        printer.text(")");
    }
}

fn print_body(printer: &mut OperationPrinter, body: Region, initial: &[Value]) {
    printer.text(" ");
    printer.region(body, RegionStyle::WITHOUT_ARGUMENTS.with_terminators(!initial.is_empty()));
}

/// `%iterator in %space header {body}`
pub(crate) fn parse_iterate(parser: &mut OperationParser) -> Result<()> {
    let iterator = parser.parse_untyped_argument()?;
    parser.expect_keyword("in")?;
    let space = parser.parse_operand()?;
    let (mut arguments, types) = parse_header(parser, &[space])?;
    arguments.push(RegionArgument::new(iterator.name, types[0].iterator()));
    parse_body(parser, &arguments)?;
    parser.parse_attributes()
}

pub(crate) fn print_iterate(iterate: IterateOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (space, body, initial) = (iterate.iter_space(ir), iterate.region(ir), iterate.init_args(ir));
    printer.values_in(" ", body.arguments(ir).last().copied().as_slice(), " in ");
    printer.value(space);
    print_header(printer, Some(&space), iterate.crd_used_lvls(ir), body.arguments(ir), initial);
    printer.text(" : ");
    printer.ty(space.ty(ir));
    printer.text(" ");
    printer.optional_arrow_type_list(iterate.result_types(ir));
    print_body(printer, body, initial);
}

/// `(%spaces) header case %iterator, _ {body} ..`
pub(crate) fn parse_co_iterate(parser: &mut OperationParser) -> Result<()> {
    let spaces = parser.parse_operands_in(Delimiter::Paren)?;
    let ((shared, types), mut cases) = (parse_header(parser, &spaces)?, Vec::new());
    while parser.eat_keyword("case") {
        let ((case, iterators), mut arguments) = (parse_places(parser)?, shared.clone());
        for (place, iterator) in iterators {
            ensure!(place < types.len(), "has more iterators in a case than it has spaces");
            arguments.push(RegionArgument::new(iterator.name, types[place].iterator()));
        }
        parse_body(parser, &arguments)?;
        cases.push(case);
    }
    parser.set_attribute("cases", ArrayOf::<I64>::encode(parser.context(), cases));
    parser.parse_attributes()
}

pub(crate) fn print_co_iterate(iterate: CoIterateOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (spaces, bodies, initial) = (iterate.iter_spaces(ir), iterate.case_regions(ir), iterate.init_args(ir));
    printer.values_in(" (", spaces, ")");
    let first = bodies.first().map_or(&[][..], |body| body.arguments(ir));
    print_header(printer, spaces.first(), iterate.crd_used_lvls(ir), first, initial);
    printer.text(" : (");
    printer.types_of(spaces);
    printer.text(")");
    printer.optional_arrow_type_list(iterate.result_types(ir));
    for (&body, case) in bodies.iter().zip(iterate.cases(ir)) {
        let arguments = body.arguments(ir);
        printer.newline();
        printer.text("case ");
        print_places(printer, spaces.len(), case, &arguments[arguments.len() - case.count_ones() as usize..]);
        print_body(printer, body, initial);
    }
}
