//! `affine.parallel`.

use marlstone_arith::AtomicRmwKind;
use marlstone_ir::definition::{AttributeKind, Enumeration};
use marlstone_ir::kinds::{ArrayOf, I64};
use marlstone_ir::{AffineExpr, DenseElementsAttribute, RankedTensorType, Result, Type, bail};
use marlstone_parser::{Delimiter, OperandName, OperationParser, OperationPrinter, ParseLists, RegionStyle, Token};
use marlstone_support::syntax::parse_body;

use super::maps::{InlineMap, print_inline};
use crate::{Application, ParallelOperation};

/// `(%i, %j) = (0, max(0, %a)) to (4, min(8, %b)) step (1, 2) reduce ("addf") -> (types) {body}`
pub(crate) fn parse_parallel(parser: &mut OperationParser) -> Result<()> {
    let context = parser.context();
    let counters = parser.delimited(Delimiter::Paren, |parser| parser.parse_untyped_argument())?;
    parser.expect(Token::Equal)?;
    parse_bounds(parser, "max", "lowerBoundsMap", "lowerBoundsGroups")?;
    parser.expect_keyword("to")?;
    parse_bounds(parser, "min", "upperBoundsMap", "upperBoundsGroups")?;
    let steps = if parser.eat_keyword("step") {
        InlineMap::parse(parser, Delimiter::Paren)?.results.iter().map(AffineExpr::as_constant).collect()
    } else {
        Some(vec![1; counters.len()])
    };
    let Some(steps) = steps else { bail!("needs constant steps") };
    parser.set_attribute("steps", ArrayOf::<I64>::encode(context, steps));
    let mut reductions = Vec::new();
    if parser.eat_keyword("reduce") {
        parser.expect(Token::LeftParen)?;
        reductions = parser.comma_separated(parse_reduction)?;
        parser.expect(Token::RightParen)?;
    }
    parser.set_attribute("reductions", ArrayOf::<AtomicRmwKind>::encode(context, reductions));
    let results = parser.parse_optional_arrow_types()?;
    parser.add_results(&results);
    parse_body(parser, &counters)?;
    parser.parse_attributes()
}

fn parse_reduction(parser: &mut OperationParser) -> Result<AtomicRmwKind> {
    let offset = parser.offset();
    let kind = str::from_utf8(&parser.parse_string()?).ok().and_then(AtomicRmwKind::from_name);
    kind.ok_or_else(|| parser.error_at(offset, r#"expected a reduction, such as "addf""#))
}

/// Reads a bound for each dimension into one map. A value may be a dimension in one bound and a symbol in another.
fn parse_bounds(parser: &mut OperationParser, keyword: &str, map_name: &str, groups_name: &str) -> Result<()> {
    let mut all = InlineMap::default();
    let sizes = parser.delimited(Delimiter::Paren, |parser| {
        let mut bound = InlineMap::default();
        if parser.eat_keyword(keyword) {
            bound = InlineMap::parse(parser, Delimiter::Paren)?;
        } else {
            bound.parse_result(parser)?;
        }
        let dimensions = merge(parser, &mut all.dimensions, &bound.dimensions, AffineExpr::dimension);
        let symbols = merge(parser, &mut all.symbols, &bound.symbols, AffineExpr::symbol);
        all.results.extend(bound.results.iter().map(|result| result.replace_variables(&dimensions, &symbols)));
        Ok(bound.results.len() as i64)
    })?;
    let ty = RankedTensorType::new(&[sizes.len() as i64], Type::i32(parser.context()), None);
    parser.set_attribute(groups_name, DenseElementsAttribute::from_i64s(ty, &sizes));
    all.add(parser, map_name)
}

/// Adds the names that `all` lacks, and gives the variable that each has there.
fn merge(
    parser: &OperationParser,
    all: &mut Vec<OperandName>,
    names: &[OperandName],
    variable: fn(usize) -> AffineExpr,
) -> Vec<AffineExpr> {
    let position_of = |&name| {
        all.iter().position(|&known| parser.spelling(known) == parser.spelling(name)).unwrap_or_else(|| {
            all.push(name);
            all.len() - 1
        })
    };
    names.iter().map(position_of).map(variable).collect()
}

pub(crate) fn print_parallel(parallel: ParallelOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" (", parallel.region(ir).arguments(ir), ")");
    for (before, opening, maps, operands) in [
        (" = (", "max(", parallel.lower_bound_maps(ir), parallel.lower_bounds(ir).operands),
        (" to (", "min(", parallel.upper_bound_maps(ir), parallel.upper_bounds(ir).operands),
    ] {
        printer.text(before);
        printer.separated(&maps, |printer, map| {
            let (opening, closing) = if map.result_count() == 1 { ("", "") } else { (opening, ")") };
            printer.text(opening);
            print_inline(printer, Application::new(map, operands));
            printer.text(closing);
        });
        printer.text(")");
    }
    let (steps, results) = (parallel.steps(ir), parallel.results(ir));
    if steps.iter().any(|&step| step != 1) {
        printer.text(" step (");
        printer.separated(steps, |printer, step| printer.integer(step));
        printer.text(")");
    }
    if !results.is_empty() {
        printer.text(" reduce (");
        printer.separated(parallel.reductions(ir), |printer, kind| {
            printer.quoted(AtomicRmwKind::CASES.name(kind.to_bits()).unwrap_or_default().as_bytes());
        });
        printer.text(") -> (");
        printer.types_of(results);
        printer.text(")");
    }
    printer.text(" ");
    printer.region(parallel.region(ir), RegionStyle::WITHOUT_ARGUMENTS.with_terminators(!results.is_empty()));
    printer.optional_dictionary(parallel.discardable_attributes(ir));
}
