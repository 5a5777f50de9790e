//! The attributes whose syntax no format can state.

use marlstone_ir::{
    Attribute, DYNAMIC, DenseArrayAttribute, DialectAttribute, IntegerAttribute, Result, Type,
    definition::{AttributeKind, ParametricDefinition},
    display::Printer,
    kinds::{DenseElements, I64, I64Array},
};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token};

use crate::{BoundsAttribute, MeshAttribute, MeshAxis};

/// Reads `[1, 2]`.
pub(crate) fn parse_integers(parser: &mut Parser) -> Result<Vec<i64>> {
    parser.delimited(Delimiter::Square, Parser::parse_integer)
}

pub(crate) fn print_integers(printer: &mut Printer, integers: &[i64]) {
    printer.text("[");
    printer.comma_separated(integers, |printer, &integer| printer.integer(integer));
    printer.text("]");
}

/// Reads `<name = [1, 2], other = 3>`, for an attribute whose parameters are all lists and numbers. They may come in any
/// order, and one that is left out is empty or 0.
pub fn parse_dimension_numbers<'c>(
    parser: &mut Parser<'_, 'c>,
    definition: &'static ParametricDefinition,
) -> Result<Attribute<'c>> {
    parser.expect(Token::Less)?;
    parse_entries(parser, definition)
}

/// The same, after the `<`.
pub(super) fn parse_entries<'c>(
    parser: &mut Parser<'_, 'c>,
    definition: &'static ParametricDefinition,
) -> Result<Attribute<'c>> {
    let context = parser.context();
    let empty: Attribute = DenseArrayAttribute::i64s(context, &[]).into();
    let is_list = |position: usize| (definition.parameters[position].rule.accepts)(empty);
    let mut values = vec![None; definition.parameters.len()];
    while !parser.eat(Token::Greater) {
        let Some(position) = definition.parameters.iter().position(|parameter| parser.at_keyword(parameter.name))
        else {
            let names: Vec<_> = definition.parameters.iter().map(|parameter| format!("`{}`", parameter.name)).collect();
            return Err(parser.expected(format_args!("one of {}", names.join(", "))));
        };
        if values[position].is_some() {
            return Err(parser.error(format_args!("`{}` is given twice", parser.text())));
        }
        parser.advance();
        parser.expect(Token::Equal)?;
        values[position] = Some(if is_list(position) {
            DenseArrayAttribute::i64s(context, &parse_integers(parser)?).into()
        } else {
            I64::encode(context, parser.parse_integer()?)
        });
        if !parser.eat(Token::Comma) {
            parser.expect(Token::Greater)?;
            break;
        }
    }
    let default = |position: usize| if is_list(position) { empty } else { I64::encode(context, 0) };
    let values: Vec<_> = values
        .into_iter()
        .enumerate()
        .map(|(position, value)| Some(value.unwrap_or_else(|| default(position))))
        .collect();
    Ok(DialectAttribute::new(context, definition, &values).into())
}

/// Writes what [`parse_dimension_numbers`] reads.
pub fn print_dimension_numbers<'c>(printer: &mut Printer<'c>, attribute: impl Into<Attribute<'c>>) {
    printer.text("<");
    print_entries(printer, attribute.into());
}

pub(super) fn print_entries<'c>(printer: &mut Printer<'c>, attribute: Attribute<'c>) {
    let Some(attribute) = attribute.cast::<DialectAttribute>() else { return };
    let is_given = |value: &Attribute| match value.cast::<IntegerAttribute>() {
        Some(number) => number.to_i64() != 0,
        None => I64Array::decode(*value).is_some_and(|list| !list.is_empty()),
    };
    let parameters = attribute.definition().parameters.iter().enumerate();
    let given = parameters
        .filter_map(|(position, parameter)| Some((parameter, attribute.parameter(position).filter(is_given)?)));
    printer.comma_separated(given, |printer, (parameter, value)| {
        printer.display(format_args!("{} = ", parameter.name));
        printer.field(&parameter.rule, value);
    });
    printer.text(">");
}

fn parse_bound(parser: &mut Parser) -> Result<i64> {
    if parser.eat(Token::Question) { Ok(DYNAMIC) } else { parser.parse_integer() }
}

pub(crate) fn parse_bounds<'c>(parser: &mut Parser<'_, 'c>, _: Option<Type<'c>>) -> Result<BoundsAttribute<'c>> {
    let bounds = parser.delimited(Delimiter::Angle, parse_bound)?;
    Ok(BoundsAttribute::new(parser.context(), &bounds))
}

pub(crate) fn print_bounds(printer: &mut Printer, bounds: BoundsAttribute) {
    printer.text("<");
    printer.comma_separated(bounds.bounds(), |printer, &bound| printer.dimension(bound));
    printer.text(">");
}

pub(crate) fn parse_type_extensions<'c>(
    parser: &mut Parser<'_, 'c>,
    _: Option<Type<'c>>,
) -> Result<BoundsAttribute<'c>> {
    let bounds = parser.enclosed(Delimiter::Angle, |parser| {
        parser.expect_keyword("bounds")?;
        parser.expect(Token::Equal)?;
        parser.delimited(Delimiter::Square, parse_bound)
    })?;
    Ok(BoundsAttribute::new(parser.context(), &bounds))
}

pub(crate) fn parse_mesh<'c>(parser: &mut Parser<'_, 'c>, _: Option<Type<'c>>) -> Result<MeshAttribute<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        parser.expect_keyword("axes")?;
        parser.expect(Token::Equal)?;
        let axes = parser.delimited(Delimiter::Square, Parser::parse_value::<MeshAxis>)?;
        let mut device_ids = None;
        if parser.eat(Token::Comma) {
            parser.expect_keyword("device_ids")?;
            parser.expect(Token::Equal)?;
            device_ids = Some(parser.parse_value::<DenseElements>()?);
        }
        Ok(MeshAttribute::new(parser.context(), axes, device_ids))
    })
}

pub(crate) fn print_mesh<'c>(printer: &mut Printer<'c>, mesh: MeshAttribute<'c>) {
    printer.text("<axes=[");
    printer.comma_separated(mesh.axes(), |printer, axis| printer.value::<MeshAxis>(axis));
    printer.text("]");
    if let Some(device_ids) = mesh.device_ids() {
        printer.text(", device_ids=");
        printer.attribute(device_ids);
    }
    printer.text(">");
}
