//! Sharding rules. Factors are named `i` to `z`, and then `z_1`, `z_2` and so on. A dimension runs their names together.

use marlstone_ir::{Result, display::Printer};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token};

use super::{eat_label, print_between};
use crate::attributes::*;

/// The number of the factor `z`.
const LAST_LETTER: i64 = (b'z' - b'i') as i64;

const FACTOR_KINDS: [&str; 4] = ["reduction", "need_replication", "permutation", "blocked_propagation"];

fn factors_named(mut names: &str) -> Option<Vec<i64>> {
    let mut factors = Vec::new();
    while !names.is_empty() {
        if let Some(suffix) = names.strip_prefix("z_") {
            names = suffix.trim_start_matches(|character: char| character.is_ascii_digit());
            factors.push(LAST_LETTER + i64::from(suffix[..suffix.len() - names.len()].parse::<u32>().ok()?));
        } else {
            let letter = names.bytes().next().filter(|letter| (b'i'..=b'z').contains(letter))?;
            factors.push((letter - b'i').into());
            names = &names[1..];
        }
    }
    Some(factors)
}

fn parse_factors(parser: &mut Parser) -> Result<Vec<i64>> {
    let factors = factors_named(parser.text()).filter(|_| parser.at(Token::BareIdentifier));
    let factors = factors.ok_or_else(|| parser.expected("the name of a factor, from `i` on"))?;
    parser.advance();
    Ok(factors)
}

fn print_factor(printer: &mut Printer, factor: i64) {
    match u8::try_from(factor) {
        Ok(offset) if factor <= LAST_LETTER => printer.display(char::from(b'i' + offset)),
        _ => printer.display(format_args!("z_{}", factor.saturating_sub(LAST_LETTER))),
    }
}

pub(crate) fn parse_dimension<'c>(parser: &mut Parser<'_, 'c>) -> Result<DimMappingAttribute<'c>> {
    let factors = if parser.eat(Token::Star) { Vec::new() } else { parse_factors(parser)? };
    Ok(DimMappingAttribute::new(parser.context(), &factors))
}

pub(crate) fn print_dimension(printer: &mut Printer, dimension: DimMappingAttribute) {
    if dimension.factors().is_empty() {
        printer.text("*");
    }
    for &factor in dimension.factors() {
        print_factor(printer, factor);
    }
}

pub(crate) fn parse_tensor<'c>(parser: &mut Parser<'_, 'c>) -> Result<TensorMappingAttribute<'c>> {
    let dimensions = parser.delimited(Delimiter::Square, parse_dimension)?;
    Ok(TensorMappingAttribute::new(parser.context(), dimensions))
}

pub(crate) fn print_tensor<'c>(printer: &mut Printer<'c>, tensor: TensorMappingAttribute<'c>) {
    print_between(printer, ["[", "]"], tensor.dimensions(), print_dimension);
}

/// Reads `{i=2, j=3}`, in which the factors come in order.
fn parse_sizes(parser: &mut Parser) -> Result<Vec<i64>> {
    let mut next = 0;
    parser.delimited(Delimiter::Brace, |parser| {
        let start = parser.offset();
        if parse_factors(parser)? != [next] {
            return Err(parser.error_at(start, "the sizes of the factors come in order"));
        }
        next += 1;
        parser.expect(Token::Equal)?;
        parser.parse_integer()
    })
}

/// Reads `<([i, j], [j])->([i]) {i=2, j=3} reduction={j}, custom>`.
pub(crate) fn parse_rule<'c>(parser: &mut Parser<'_, 'c>) -> Result<OpShardingRuleAttribute<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let operands = parser.delimited(Delimiter::Paren, parse_tensor)?;
        parser.expect(Token::Arrow)?;
        let results = parser.delimited(Delimiter::Paren, parse_tensor)?;
        let sizes = if parser.at(Token::LeftBrace) { parse_sizes(parser)? } else { Vec::new() };
        let mut kinds = FACTOR_KINDS.map(|_| Vec::new());
        for (factors, name) in kinds.iter_mut().zip(FACTOR_KINDS) {
            if eat_label(parser, name)? {
                *factors = parser.delimited(Delimiter::Brace, parse_factors)?.concat();
            }
        }
        let is_custom = parser.eat(Token::Comma);
        if is_custom {
            parser.expect_keyword("custom")?;
        }
        let [reduced, replicated, permuted, blocked] = &kinds;
        let context = parser.context();
        Ok(OpShardingRuleAttribute::new(
            context, &sizes, operands, results, reduced, replicated, permuted, blocked, is_custom,
        ))
    })
}

pub(crate) fn print_rule<'c>(printer: &mut Printer<'c>, rule: OpShardingRuleAttribute<'c>) {
    print_between(printer, ["<(", ")"], rule.operand_mappings(), print_tensor);
    print_between(printer, ["->(", ")"], rule.result_mappings(), print_tensor);
    if !rule.factor_sizes().is_empty() {
        print_between(printer, [" {", "}"], (0..).zip(rule.factor_sizes()), |printer, (factor, size)| {
            print_factor(printer, factor);
            printer.display(format_args!("={size}"));
        });
    }
    let kinds = [
        rule.reduction_factors(),
        rule.need_replication_factors(),
        rule.permutation_factors(),
        rule.blocked_propagation_factors(),
    ];
    for (factors, name) in kinds.into_iter().zip(FACTOR_KINDS).filter(|(factors, _)| !factors.is_empty()) {
        printer.display(format_args!(" {name}="));
        print_between(printer, ["{", "}"], factors.iter().copied(), print_factor);
    }
    printer.text(if rule.is_custom_rule() { ", custom>" } else { ">" });
}
