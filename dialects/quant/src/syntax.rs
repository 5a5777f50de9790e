//! The text of quantized types.

use marlstone_ir::{
    ApFloat, ApInt, DenseArrayAttribute, FloatFormat, FloatType, IntegerType, Result, Type, display::Printer, ensure,
    number::Rounding,
};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token};

use crate::{AnyQuantizedType, CalibratedQuantizedType, Storage, UniformQuantizedType, verify};

/// `i8` or `u8`, with an optional `<minimum:maximum>`.
fn parse_storage<'c>(parser: &mut Parser<'_, 'c>) -> Result<Storage<'c>> {
    let start = parser.offset();
    let (ty, width, is_signed) = match parser.text().strip_prefix('u').and_then(|digits| digits.parse().ok()) {
        Some(width) => {
            parser.advance();
            (None, width, false)
        }
        None => {
            let integer = parser.parse_type_as::<IntegerType>()?;
            (Some(*integer), integer.width(), !integer.is_unsigned())
        }
    };
    parser.check_at(start, verify::storage_width(width))?;
    let ty = ty.unwrap_or_else(|| Type::integer(parser.context(), width));
    let mut storage = Storage { ty, is_signed, range: 0..=0 };
    storage.range = storage.full_range();
    if parser.eat(Token::Less) {
        let minimum = parser.parse_integer()?;
        parser.expect(Token::Colon)?;
        storage.range = minimum..=parser.parse_integer()?;
        parser.expect(Token::Greater)?;
    }
    Ok(storage)
}

fn print_storage(printer: &mut Printer, ty: Type) {
    let Some(storage) = Storage::of(ty) else { return };
    printer.text(if storage.is_signed { "<i" } else { "<u" });
    printer.display(storage.ty.bit_width().unwrap_or(0));
    if storage.range != storage.full_range() {
        printer.display(format_args!("<{}:{}>", storage.range.start(), storage.range.end()));
    }
}

fn parse_double(parser: &mut Parser) -> Result<f64> {
    Ok(parser.parse_float(FloatFormat::F64)?.to_f64())
}

fn parse_axis(parser: &mut Parser) -> Result<i32> {
    let (start, axis) = (parser.offset(), parser.parse_integer()?);
    axis.try_into().map_err(|_| parser.error_at(start, format_args!("{axis} is too large for an axis")))
}

pub(crate) fn parse_any<'c>(parser: &mut Parser<'_, 'c>) -> Result<AnyQuantizedType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let Storage { ty, is_signed, range } = parse_storage(parser)?;
        let expressed = parser.eat(Token::Colon).then(|| parser.parse_type()).transpose()?;
        Ok(AnyQuantizedType::new(parser.context(), ty, is_signed, *range.start(), *range.end(), expressed))
    })
}

pub(crate) fn print_any<'c>(printer: &mut Printer<'c>, ty: AnyQuantizedType<'c>) {
    print_storage(printer, *ty);
    if let Some(expressed) = ty.expressed() {
        printer.text(":");
        printer.ty(expressed);
    }
    printer.text(">");
}

pub(crate) fn parse_calibrated<'c>(parser: &mut Parser<'_, 'c>) -> Result<CalibratedQuantizedType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let expressed = parser.parse_type()?;
        parser.enclosed(Delimiter::Angle, |parser| {
            let minimum = parse_double(parser)?;
            parser.expect(Token::Colon)?;
            Ok(CalibratedQuantizedType::new(parser.context(), expressed, minimum, parse_double(parser)?))
        })
    })
}

pub(crate) fn print_calibrated<'c>(printer: &mut Printer<'c>, ty: CalibratedQuantizedType<'c>) {
    printer.display(format_args!("<{}<", ty.expressed()));
    printer.float(ty.minimum().into());
    printer.text(":");
    printer.float(ty.maximum().into());
    printer.text(">>");
}

/// `scale:zero_point` entries, as they are read.
struct Entries<'c> {
    expressed: FloatType<'c>,
    scales: Vec<f64>,
    zero_points: Vec<i64>,
}

impl Entries<'_> {
    fn parse_one(&mut self, parser: &mut Parser) -> Result<()> {
        let (start, scale) = (parser.offset(), parse_double(parser)?);
        parser.check_at(start, verify::scale_fits(scale, *self.expressed))?;
        self.scales.push(scale);
        self.zero_points.push(if parser.eat(Token::Colon) { parser.parse_integer()? } else { 0 });
        Ok(())
    }

    /// Reads nested lists in braces, and gives their shape.
    fn parse_nested(&mut self, parser: &mut Parser) -> Result<Vec<i64>> {
        if !parser.eat(Token::LeftBrace) {
            return self.parse_one(parser).map(|()| Vec::new());
        }
        let shapes = parser.nested(|parser| parser.comma_separated(|parser| self.parse_nested(parser)))?;
        if shapes.iter().any(|shape| *shape != shapes[0]) {
            return Err(parser.error("these lists of scales differ in shape"));
        }
        parser.expect(Token::RightBrace)?;
        Ok([&[shapes.len() as i64], &shapes[0][..]].concat())
    }

    /// Blocks keep their scales in the expressed type, and their zero points in the stored one.
    fn narrow(&mut self, storage: &Storage) {
        for scale in &mut self.scales {
            *scale = ApFloat::from(*scale).convert(self.expressed.format(), Rounding::NearestEven).value.to_f64();
        }
        for point in &mut self.zero_points {
            *point = ApInt::from_i64(storage.ty.bit_width().unwrap_or(64), *point).wrapping_to_i64(true);
        }
    }
}

/// `<storage:expressed, entry>`, `<storage:expressed:axis, {entries}>` or `<storage:expressed:{axis:size}, {{..}}>`
pub(crate) fn parse_uniform<'c>(parser: &mut Parser<'_, 'c>) -> Result<UniformQuantizedType<'c>> {
    let context = parser.context();
    parser.expect(Token::Less)?;
    let storage = parse_storage(parser)?;
    parser.expect(Token::Colon)?;
    let mut entries = Entries { expressed: parser.parse_type_as()?, scales: Vec::new(), zero_points: Vec::new() };
    let (mut axis, mut blocks) = (None, None::<(Vec<i32>, Vec<i64>)>);
    if parser.eat(Token::Colon) {
        if parser.at(Token::LeftBrace) {
            let pairs = parser.delimited(Delimiter::Brace, |parser| {
                let axis = parse_axis(parser)?;
                parser.expect(Token::Colon)?;
                Ok((axis, parser.parse_integer()?))
            })?;
            blocks = Some(pairs.into_iter().unzip());
        } else {
            axis = Some(parse_axis(parser)?);
        }
    }
    parser.expect(Token::Comma)?;
    let shape = entries.parse_nested(parser)?;
    parser.expect(Token::Greater)?;
    if blocks.is_some() {
        ensure!(!shape.is_empty(), "the scales of blocks stand in braces");
        entries.narrow(&storage);
    } else {
        ensure!(shape.len() == usize::from(axis.is_some()), "an axis takes one list of scales, and no axis one scale");
    }
    let interned = |values: &[i64]| DenseArrayAttribute::i64s(context, values).as_i64s();
    Ok(UniformQuantizedType::new(
        context,
        storage.ty,
        storage.is_signed,
        *storage.range.start(),
        *storage.range.end(),
        *entries.expressed,
        entries.scales,
        interned(&entries.zero_points).unwrap_or_default(),
        axis.map(i64::from),
        blocks.as_ref().and_then(|(axes, _)| DenseArrayAttribute::i32s(context, axes).as_i32s()),
        blocks.as_ref().and_then(|(_, sizes)| interned(sizes)),
        blocks.as_ref().and_then(|_| interned(&shape)),
    ))
}

pub(crate) fn print_uniform<'c>(printer: &mut Printer<'c>, ty: UniformQuantizedType<'c>) {
    print_storage(printer, *ty);
    printer.display(format_args!(":{}", ty.expressed()));
    let scales = ty.scales();
    let mut shape = ty.block_counts().unwrap_or_default().to_vec();
    if let Some(axis) = ty.axis() {
        printer.display(format_args!(":{axis}"));
        shape = vec![scales.len() as i64];
    } else if let (Some(axes), Some(sizes)) = (ty.block_axes(), ty.block_sizes()) {
        printer.text(":{");
        printer.comma_separated(axes.iter().zip(sizes), |printer, (axis, size)| {
            printer.display(format_args!("{axis}:{size}"));
        });
        printer.text("}");
    }
    printer.text(", ");
    print_entries(printer, ty, &shape, &mut scales.into_iter().zip(ty.zero_points()));
    printer.text(">");
}

fn print_entries<'a>(
    printer: &mut Printer,
    ty: UniformQuantizedType,
    shape: &[i64],
    entries: &mut impl Iterator<Item = (f64, &'a i64)>,
) {
    if let Some((&count, inner)) = shape.split_first() {
        printer.text("{");
        for index in 0..count {
            printer.text(if index == 0 {
                ""
            } else if ty.axis().is_some() {
                ","
            } else {
                ", "
            });
            print_entries(printer, ty, inner, entries);
        }
        printer.text("}");
    } else if let Some((scale, &zero_point)) = entries.next() {
        let format = ty.block_axes().and(ty.expressed().float_format()).unwrap_or(FloatFormat::F64);
        printer.float(ApFloat::from_f64(format, scale));
        if zero_point != 0 {
            printer.display(format_args!(":{zero_point}"));
        }
    }
}
