//! The text of encodings.

use marlstone_ir::{
    AffineExpr, AffineMap, AffineMapAttribute, Result, Type, bail,
    display::Printer,
    ensure,
    kinds::{U8, U32},
};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token};

use crate::{level::PLAIN_FORMATS, *};

/// `(offset, size, stride)`, with `?` for what is not known.
pub(crate) fn parse_slice<'c>(parser: &mut Parser<'_, 'c>, _: Option<Type>) -> Result<DimensionSliceAttribute<'c>> {
    let numbers = parser.delimited(Delimiter::Paren, |parser| {
        (!parser.eat(Token::Question)).then(|| parser.parse_integer()).transpose()
    })?;
    let [offset, size, stride] = numbers[..] else { bail!("a slice has an offset, a size and a stride") };
    Ok(DimensionSliceAttribute::new(parser.context(), offset, size, stride))
}

pub(crate) fn print_slice(printer: &mut Printer, slice: DimensionSliceAttribute) {
    printer.text("(");
    printer.comma_separated([slice.offset(), slice.size(), slice.stride()], |printer, number| match number {
        Some(number) => printer.integer(number),
        None => printer.text("?"),
    });
    printer.text(")");
}

/// `compressed(nonunique, nonordered)` or `structured[2, 4]`
fn parse_level_type(parser: &mut Parser) -> Result<LevelType> {
    let name = parser.parse_keyword()?;
    let mut level = LevelType::from(match PLAIN_FORMATS.iter().find(|entry| entry.1 == name) {
        Some(entry) => entry.0,
        None if name == "structured" => match parser.delimited(Delimiter::Square, Parser::parse_value::<U8>)?[..] {
            [kept, block] if kept <= block => LevelFormat::Structured(kept as u8, block as u8),
            _ => bail!("`structured[n, m]` keeps n of every m elements"),
        },
        None => bail!("`{name}` is not a level format"),
    });
    if parser.at(Token::LeftParen) {
        for property in parser.delimited(Delimiter::Paren, Parser::parse_keyword)? {
            match property {
                "nonunique" => level.is_unique = false,
                "nonordered" => level.is_ordered = false,
                "soa" => level.is_soa = true,
                _ => bail!("`{property}` is not a level property"),
            }
        }
    }
    Ok(level)
}

/// The names that a map declares.
#[derive(Default)]
struct Variables<'s> {
    symbols: Vec<&'s str>,
    levels: Vec<&'s str>,
    dimensions: Vec<&'s str>,
}

impl<'s> Variables<'s> {
    fn parse_expression(&self, parser: &mut Parser<'s, '_>, dimensions: &[&str]) -> Result<AffineExpr> {
        parser.parse_affine_expr(&mut |parser| {
            let position = |names: &[&str]| names.iter().position(|name| parser.at_keyword(name));
            let variable =
                position(dimensions).map(AffineExpr::dimension).or(position(&self.symbols).map(AffineExpr::symbol));
            Ok(variable.inspect(|_| parser.advance()))
        })
    }
}

type Layout<'c> = (Vec<LevelType>, AffineMap, Vec<DimensionSliceAttribute<'c>>);

/// `[symbols] {levels} (dimension = expression : slice, ..) -> (level = expression : type, ..)`
fn parse_map<'c>(parser: &mut Parser<'_, 'c>) -> Result<Layout<'c>> {
    let (mut names, mut slices) = (Variables::default(), Vec::new());
    for (list, delimiter) in [(&mut names.symbols, Delimiter::Square), (&mut names.levels, Delimiter::Brace)] {
        if parser.at(delimiter.tokens().0) {
            *list = parser.delimited(delimiter, Parser::parse_keyword)?;
        }
    }
    names.dimensions = parser.delimited(Delimiter::Paren, |parser| {
        let name = parser.parse_keyword()?;
        // The way back from levels to dimensions follows from the map, so it is not kept.
        if parser.eat(Token::Equal) {
            names.parse_expression(parser, &names.levels)?;
        }
        slices.push(parser.eat(Token::Colon).then(|| parser.parse_attribute_as()).transpose()?);
        Ok(name)
    })?;
    let mut all = [&names.symbols[..], &names.levels, &names.dimensions].concat();
    all.sort_unstable();
    ensure!(all.windows(2).all(|pair| pair[0] != pair[1]), "a map cannot declare one name twice");
    parser.expect(Token::Arrow)?;
    let mut declared = names.levels.iter();
    let levels = parser.delimited(Delimiter::Paren, |parser| {
        if let Some(name) = declared.next() {
            parser.expect_keyword(name)?;
            parser.expect(Token::Equal)?;
        }
        let coordinate = names.parse_expression(parser, &names.dimensions)?;
        parser.expect(Token::Colon)?;
        Ok((parse_level_type(parser)?, coordinate))
    })?;
    ensure!([0, levels.len()].contains(&names.levels.len()), "a map declares all its levels or none");
    let (types, coordinates): (Vec<_>, Vec<_>) = levels.into_iter().unzip();
    let whole = slices
        .iter()
        .any(Option::is_some)
        .then(|| DimensionSliceAttribute::new(parser.context(), Some(0), None, Some(1)));
    let slices = slices.into_iter().filter_map(|slice| slice.or(whole)).collect();
    Ok((types, AffineMap::new(names.dimensions.len(), names.symbols.len(), coordinates), slices))
}

/// `<{ map = .., posWidth = .., crdWidth = .., explicitVal = .., implicitVal = .. }>`
pub(crate) fn parse_encoding<'c>(
    parser: &mut Parser<'_, 'c>,
    _: Option<Type>,
) -> Result<SparseTensorEncodingAttribute<'c>> {
    let (context, mut layout, mut widths, mut values) = (parser.context(), None, [0; 2], [None; 2]);
    parser.expect(Token::Less)?;
    parser.expect(Token::LeftBrace)?;
    while let Some(key) = parser.parse_optional_keyword() {
        parser.expect(Token::Equal)?;
        match key {
            "map" => layout = Some(parse_map(parser)?),
            "posWidth" | "crdWidth" => widths[usize::from(key == "crdWidth")] = parser.parse_value::<U32>()?,
            "explicitVal" | "implicitVal" => {
                values[usize::from(key == "implicitVal")] = Some(parser.parse_attribute()?)
            }
            _ => bail!("an encoding has no `{key}`"),
        }
        if !parser.eat(Token::Comma) {
            break;
        }
    }
    parser.expect(Token::RightBrace)?;
    parser.expect(Token::Greater)?;
    let Some((levels, map, slices)) = layout else { bail!("an encoding needs a `map`") };
    let map = Some(AffineMapAttribute::new(context, map));
    Ok(SparseTensorEncodingAttribute::new(context, levels, map, widths[0], widths[1], values[0], values[1], slices))
}

pub(crate) fn print_encoding<'c>(printer: &mut Printer<'c>, encoding: SparseTensorEncodingAttribute<'c>) {
    let (map, slices) = (encoding.dimensions_to_levels(), encoding.slices());
    printer.text("<{ map = ");
    if map.symbol_count() > 0 {
        printer.text("[");
        printer.comma_separated(0..map.symbol_count(), |printer, index| printer.display(AffineExpr::symbol(index)));
        printer.text("]");
    }
    printer.text("(");
    printer.comma_separated(0..map.dimension_count(), |printer, index| {
        printer.display(AffineExpr::dimension(index));
        slices.get(index).into_iter().for_each(|slice| printer.display(format_args!(" : {slice}")));
    });
    printer.text(") -> (");
    printer.comma_separated(map.results().iter().zip(encoding.levels()), |printer, (coordinate, level)| {
        printer.display(format_args!("{coordinate} : {level}"));
    });
    printer.text(")");
    for (key, width) in [("posWidth", encoding.position_width()), ("crdWidth", encoding.coordinate_width())] {
        if width != 0 {
            printer.display(format_args!(", {key} = {width}"));
        }
    }
    for (key, value) in
        [(", explicitVal = ", encoding.explicit_value()), (", implicitVal = ", encoding.implicit_value())]
    {
        if let Some(value) = value {
            printer.text(key);
            printer.attribute(value);
        }
    }
    printer.text(" }>");
}

/// `<encoding>`, of which only what decides the specifier's fields is kept.
pub(crate) fn parse_specifier<'c>(parser: &mut Parser<'_, 'c>) -> Result<StorageSpecifierType<'c>> {
    let full = parser.enclosed(Delimiter::Angle, Parser::parse_value::<SparseTensorEncoding>)?;
    let levels = full.levels().into_iter().map(|level| LevelType { is_unique: true, is_ordered: true, ..level });
    let bare =
        SparseTensorEncodingAttribute::new(full.context(), levels.collect(), None, 0, 0, None, None, full.slices());
    Ok(StorageSpecifierType::new(full.context(), bare))
}

pub(crate) fn print_specifier<'c>(printer: &mut Printer<'c>, specifier: StorageSpecifierType<'c>) {
    printer.text("<");
    printer.attribute(specifier.encoding());
    printer.text(">");
}
