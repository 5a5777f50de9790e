//! The text of types.

use marlstone_ir::{DenseArrayAttribute, Result, bail, display::Printer, ensure, kinds::U32};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token};

use super::parse_bare;
use crate::*;

/// `4 x 8 x`, with exactly `N` sizes.
fn parse_sizes<const N: usize>(parser: &mut Parser) -> Result<[i64; N]> {
    let start = parser.offset();
    let sizes = parser.parse_dimension_list()?;
    sizes.try_into().map_err(|_| parser.error_at(start, format_args!("expected {N} sizes before the element type")))
}

/// `<4 x type, stride=16>`
pub(crate) fn parse_array<'c>(parser: &mut Parser<'_, 'c>) -> Result<FixedArrayType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let [length] = parse_sizes(parser)?;
        let element = parser.parse_type()?;
        let mut stride = None;
        if parser.eat(Token::Comma) {
            parser.expect_keyword("stride")?;
            parser.expect(Token::Equal)?;
            stride = Some(parser.parse_integer()?);
        }
        Ok(FixedArrayType::new(parser.context(), length, element, stride))
    })
}

pub(crate) fn print_array<'c>(printer: &mut Printer<'c>, array: FixedArrayType<'c>) {
    printer.display(format_args!("<{} x ", array.length()));
    printer.ty(array.element_type());
    if let Some(stride) = array.stride() {
        printer.display(format_args!(", stride={stride}"));
    }
    printer.text(">");
}

/// `<4 x vector<3xf32>>`
pub(crate) fn parse_matrix<'c>(parser: &mut Parser<'_, 'c>) -> Result<MatrixType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let [columns] = parse_sizes(parser)?;
        Ok(MatrixType::new(parser.context(), columns, parser.parse_type()?))
    })
}

pub(crate) fn print_matrix<'c>(printer: &mut Printer<'c>, matrix: MatrixType<'c>) {
    printer.display(format_args!("<{} x {}>", matrix.columns(), matrix.column_type()));
}

/// `<8x16xf32, Subgroup, MatrixA>`
pub(crate) fn parse_cooperative_matrix<'c>(parser: &mut Parser<'_, 'c>) -> Result<CooperativeMatrixType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let [rows, columns] = parse_sizes(parser)?;
        let element = parser.parse_type()?;
        parser.expect(Token::Comma)?;
        let scope = parse_bare(parser)?;
        parser.expect(Token::Comma)?;
        Ok(CooperativeMatrixType::new(parser.context(), rows, columns, element, scope, parse_bare(parser)?))
    })
}

pub(crate) fn print_cooperative_matrix<'c>(printer: &mut Printer<'c>, matrix: CooperativeMatrixType<'c>) {
    printer.display(format_args!("<{}x{}x", matrix.rows(), matrix.columns()));
    printer.ty(matrix.element_type());
    printer.display(format_args!(", {}, {}>", matrix.scope(), matrix.usage()));
}

/// `<2x3xf32>` or `<*xf32>`
pub(crate) fn parse_tensor<'c>(parser: &mut Parser<'_, 'c>) -> Result<TensorArmType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let mut shape = Vec::new();
        if parser.eat(Token::Star) {
            parser.expect_cross()?;
        } else {
            shape = parser.parse_dimension_list()?;
            ensure!(!shape.is_empty(), "a tensor has at least one dimension");
        }
        let shape = DenseArrayAttribute::i64s(parser.context(), &shape).as_i64s().unwrap_or_default();
        Ok(TensorArmType::new(parser.context(), shape, parser.parse_type()?))
    })
}

pub(crate) fn print_tensor<'c>(printer: &mut Printer<'c>, tensor: TensorArmType<'c>) {
    printer.text(if tensor.shape().is_empty() { "<*x" } else { "<" });
    for &size in tensor.shape() {
        printer.dimension(size);
        printer.text("x");
    }
    printer.ty(tensor.element_type());
    printer.text(">");
}

/// `Decoration` or `Decoration=value`
fn parse_annotation<'c>(parser: &mut Parser<'_, 'c>) -> Result<Annotation<'c>> {
    let decoration = parse_bare(parser)?;
    let value = if parser.eat(Token::Equal) { Some(parser.parse_attribute()?) } else { None };
    Ok(Annotation { decoration, value })
}

fn print_annotation<'c>(printer: &mut Printer<'c>, annotation: Annotation<'c>) {
    printer.display(annotation.decoration);
    if let Some(value) = annotation.value {
        printer.text("=");
        printer.attribute_without_type(value);
    }
}

/// `type [offset, decorations]`
fn parse_member<'c>(parser: &mut Parser<'_, 'c>) -> Result<Member<'c>> {
    let mut member = Member { ty: parser.parse_type()?, offset: None, annotations: Vec::new() };
    parser.optionally_delimited(Delimiter::Square, |parser| {
        if parser.at(Token::Integer) && member.offset.is_none() && member.annotations.is_empty() {
            member.offset = u32::try_from(parser.parse_value::<U32>()?).ok();
        } else {
            member.annotations.push(parse_annotation(parser)?);
        }
        Ok(())
    })?;
    Ok(member)
}

fn print_member<'c>(printer: &mut Printer<'c>, member: Member<'c>) {
    printer.ty(member.ty);
    if member.offset.is_none() && member.annotations.is_empty() {
        return;
    }
    printer.text(" [");
    if let Some(offset) = member.offset {
        printer.display(offset);
        printer.text(if member.annotations.is_empty() { "" } else { ", " });
    }
    printer.comma_separated(member.annotations, print_annotation);
    printer.text("]");
}

fn parse_body<'c>(parser: &mut Parser<'_, 'c>) -> Result<StructBody<'c>> {
    let members = parser.delimited(Delimiter::Paren, parse_member)?;
    let placed = members.iter().filter(|member| member.offset.is_some()).count();
    ensure!(placed == 0 || placed == members.len(), "every member has an offset, or none has");
    let annotations = if parser.eat(Token::Comma) { parser.comma_separated(parse_annotation)? } else { Vec::new() };
    Ok(StructBody { members, annotations })
}

/// `<(members), decorations>`, `<name, (members), decorations>` or, inside itself, `<name>`.
pub(crate) fn parse_struct<'c>(parser: &mut Parser<'_, 'c>) -> Result<StructType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let Some(name) = parser.parse_optional_keyword() else {
            return Ok(StructType::literal(parser.context(), parse_body(parser)?));
        };
        let structure = StructType::identified(parser.context(), name);
        match (parser.is_inside(structure.into()), parser.eat(Token::Comma)) {
            (true, false) => {}
            (false, true) => structure.define(&parser.inside(structure.into(), parse_body)?)?,
            _ => bail!("a structure's name stands alone exactly when it is inside itself"),
        }
        Ok(structure)
    })
}

pub(crate) fn print_struct<'c>(printer: &mut Printer<'c>, structure: StructType<'c>) {
    printer.text("<");
    if let Some(name) = structure.name() {
        printer.text(name);
        if printer.is_inside(structure.into()) {
            return printer.text(">");
        }
        printer.text(", ");
    }
    let StructBody { members, annotations } = structure.body();
    printer.text("(");
    printer.inside(structure.into(), |printer| printer.comma_separated(members, print_member));
    printer.text(if annotations.is_empty() { ")" } else { "), " });
    printer.comma_separated(annotations, print_annotation);
    printer.text(">");
}
