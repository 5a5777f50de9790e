//! Meshes, and how tensors are cut over them.

use marlstone_ir::{
    Attribute, Result, StringAttribute,
    definition::AttributeKind,
    display::Printer,
    kinds::{FlatSymbolRef, Str},
};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token};

use super::{eat_label, expect_label, print_between};
use crate::attributes::*;

pub(crate) fn parse_mesh<'c>(parser: &mut Parser<'_, 'c>) -> Result<MeshAttribute<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let axes = parser.delimited(Delimiter::Square, Parser::parse_value::<MeshAxis>)?;
        let mut device_ids = Vec::new();
        if parser.eat(Token::Comma) {
            expect_label(parser, "device_ids")?;
            device_ids = parser.delimited(Delimiter::Square, Parser::parse_integer)?;
        }
        Ok(MeshAttribute::new(parser.context(), axes, &device_ids))
    })
}

pub(crate) fn print_mesh<'c>(printer: &mut Printer<'c>, mesh: MeshAttribute<'c>) {
    print_between(printer, ["<[", "]"], mesh.axes(), |printer, axis| {
        printer.quoted(axis.axis_name().as_bytes());
        printer.display(format_args!("={}", axis.size()));
    });
    if !mesh.device_ids().is_empty() {
        print_between(printer, [", device_ids=[", "]"], mesh.device_ids(), |printer, &id| printer.integer(id));
    }
    printer.text(">");
}

/// Reads `"x"` or `"x":(1)2`.
pub(crate) fn parse_axis<'c>(parser: &mut Parser<'_, 'c>) -> Result<AxisRefAttribute<'c>> {
    let name = parse_name(parser)?;
    let part = if parser.eat(Token::Colon) { Some(parser.parse_value::<SubAxisInfo>()?) } else { None };
    Ok(AxisRefAttribute::new(parser.context(), name, part))
}

/// As an attribute, a string would take the `:` after it for the start of its type.
fn parse_name<'c>(parser: &mut Parser<'_, 'c>) -> Result<&'c str> {
    let start = parser.offset();
    let name = StringAttribute::new(parser.context(), parser.parse_string()?);
    Str::decode(name.into()).ok_or_else(|| parser.error_at(start, "the name of an axis is UTF-8"))
}

pub(crate) fn print_axis<'c>(printer: &mut Printer<'c>, axis: AxisRefAttribute<'c>) {
    printer.quoted(axis.axis_name().as_bytes());
    if let Some(part) = axis.sub_axis_info() {
        printer.display(format_args!(":({}){}", part.pre_size(), part.size()));
    }
}

/// Reads `{"x", "y"}`, `{"x", ?}` or `{?}p1`.
pub(crate) fn parse_dimension<'c>(parser: &mut Parser<'_, 'c>) -> Result<DimensionShardingAttribute<'c>> {
    let mut is_closed = true;
    let entries = parser.delimited(Delimiter::Brace, |parser| {
        if !is_closed {
            return Err(parser.error("nothing may follow the `?`"));
        }
        is_closed = !parser.eat(Token::Question);
        if is_closed { parse_axis(parser).map(Some) } else { Ok(None) }
    })?;
    let priority = parser.text().strip_prefix('p').and_then(|digits| digits.parse().ok());
    if priority.is_some() {
        parser.advance();
    }
    Ok(DimensionShardingAttribute::new(parser.context(), entries.into_iter().flatten().collect(), is_closed, priority))
}

pub(crate) fn print_dimension<'c>(printer: &mut Printer<'c>, dimension: DimensionShardingAttribute<'c>) {
    let entries = dimension.axes().into_iter().map(Some).chain((!dimension.is_closed()).then_some(None));
    print_between(printer, ["{", "}"], entries, |printer, entry| match entry {
        Some(axis) => print_axis(printer, axis),
        None => printer.text("?"),
    });
    if let Some(priority) = dimension.priority() {
        printer.display(format_args!("p{priority}"));
    }
}

/// Reads `<@mesh, [{"x"}, {}], replicated={"y"}, unreduced={"z"}>`.
pub(crate) fn parse_tensor<'c>(parser: &mut Parser<'_, 'c>) -> Result<TensorShardingAttribute<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let mesh: Attribute = if parser.eat_keyword("mesh") {
            parse_mesh(parser)?.into()
        } else {
            FlatSymbolRef::encode(parser.context(), parser.parse_value::<FlatSymbolRef>()?)
        };
        parser.expect(Token::Comma)?;
        let dimensions = parser.delimited(Delimiter::Square, parse_dimension)?;
        let mut replicated = Vec::new();
        let mut unreduced = Vec::new();
        while parser.eat(Token::Comma) {
            let list = if eat_label(parser, "replicated")? {
                &mut replicated
            } else {
                expect_label(parser, "unreduced")?;
                &mut unreduced
            };
            list.extend(parser.delimited(Delimiter::Brace, parse_axis)?);
        }
        Ok(TensorShardingAttribute::new(parser.context(), mesh, dimensions, replicated, unreduced))
    })
}

pub(crate) fn print_tensor<'c>(printer: &mut Printer<'c>, sharding: TensorShardingAttribute<'c>) {
    printer.text("<");
    if let Some(mesh) = sharding.mesh().cast::<MeshAttribute>() {
        printer.text("mesh");
        print_mesh(printer, mesh);
    } else {
        printer.attribute(sharding.mesh());
    }
    print_between(printer, [", [", "]"], sharding.dimensions(), print_dimension);
    for (label, axes) in [(", replicated={", sharding.replicated_axes()), (", unreduced={", sharding.unreduced_axes())]
    {
        if !axes.is_empty() {
            print_between(printer, [label, "}"], axes, print_axis);
        }
    }
    printer.text(">");
}

pub(crate) fn parse_list<'c>(parser: &mut Parser<'_, 'c>) -> Result<TensorShardingPerValueAttribute<'c>> {
    let shardings = parser.delimited(Delimiter::Square, parse_tensor)?;
    Ok(TensorShardingPerValueAttribute::new(parser.context(), shardings))
}

pub(super) fn print_list<'c>(printer: &mut Printer<'c>, list: TensorShardingPerValueAttribute<'c>) {
    print_between(printer, ["[", "]"], list.shardings(), print_tensor);
}

pub(crate) fn print_per_value<'c>(printer: &mut Printer<'c>, list: TensorShardingPerValueAttribute<'c>) {
    printer.text("<");
    print_list(printer, list);
    printer.text(">");
}

pub(crate) fn parse_manual_axes<'c>(parser: &mut Parser<'_, 'c>) -> Result<ManualAxesAttribute<'c>> {
    let axes = parser.delimited(Delimiter::Brace, parse_name)?;
    Ok(ManualAxesAttribute::new(parser.context(), axes))
}

pub(crate) fn print_manual_axes<'c>(printer: &mut Printer<'c>, axes: ManualAxesAttribute<'c>) {
    print_between(printer, ["{", "}"], axes.axes(), |printer, name| printer.quoted(name.as_bytes()));
}
