//! A convolution's dimensions, as in `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, and its window.

use marlstone_ir::{
    Attribute, DenseArrayAttribute, DenseElementsAttribute, Operation, RankedTensorType, Result, Type,
    definition::AttributeKind,
    display::Printer,
    kinds::{BoolArray, I64Array},
};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, Parser, Token};

use super::{
    attributes::{parse_entries, parse_integers, print_entries, print_integers},
    parse_signature, print_signature,
};
use crate::{ConvDimensionNumbers, ConvDimensionNumbersAttribute};

/// Beyond this rank the dimensions are written as numbers.
const MOST_DIMENSIONS: i64 = 1 << 10;

/// Where one tensor has its two dimensions that are written as letters, and its spatial ones.
struct Layout {
    lettered: [i64; 2],
    spatial: Vec<i64>,
}

impl Layout {
    fn parse(parser: &mut Parser, letters: [&str; 2]) -> Result<Self> {
        let start = parser.offset();
        let mut lettered = [None; 2];
        let mut numbered = Vec::new();
        let mut position = 0;
        parser.delimited(Delimiter::Square, |parser| {
            if let Some(letter) =
                (0..2).find(|&letter| lettered[letter].is_none() && parser.at_keyword(letters[letter]))
            {
                parser.advance();
                lettered[letter] = Some(position);
            } else if parser.at(Token::Integer) {
                numbered.push((parser.parse_integer()?, position));
            } else if !parser.eat(Token::Question) {
                return Err(parser.expected(format_args!("a number, `?`, or one `{}` or `{}`", letters[0], letters[1])));
            }
            position += 1;
            Ok(())
        })?;
        numbered.sort_unstable();
        let [Some(first), Some(second)] = lettered else {
            return Err(parser.error_at(start, format_args!("needs both `{}` and `{}`", letters[0], letters[1])));
        };
        if !numbered.iter().map(|&(number, _)| number).eq(0..numbered.len() as i64) {
            return Err(parser.error_at(start, "needs the spatial dimensions to be numbered from 0, each once"));
        }
        Ok(Self { lettered: [first, second], spatial: numbered.into_iter().map(|(_, position)| position).collect() })
    }

    /// What stands at each position, unless two share one.
    fn labels(&self, letters: [&str; 2]) -> Option<Vec<String>> {
        let positions = self.lettered.iter().chain(&self.spatial);
        let names = letters.into_iter().map(str::to_owned).chain((0..).map(|number: usize| number.to_string()));
        let mut labels = Vec::new();
        for (&position, name) in positions.zip(names) {
            let position = usize::try_from(position).ok().filter(|_| position < MOST_DIMENSIONS)?;
            labels.resize(labels.len().max(position + 1), "?".to_owned());
            if std::mem::replace(&mut labels[position], name) != "?" {
                return None;
            }
        }
        Some(labels)
    }
}

fn parse_dimensions<'c>(parser: &mut Parser<'_, 'c>) -> Result<ConvDimensionNumbersAttribute<'c>> {
    let input = Layout::parse(parser, ["b", "f"])?;
    parser.expect_keyword("x")?;
    let kernel = Layout::parse(parser, ["i", "o"])?;
    parser.expect(Token::Arrow)?;
    let output = Layout::parse(parser, ["b", "f"])?;
    Ok(ConvDimensionNumbersAttribute::new(
        parser.context(),
        input.lettered[0],
        input.lettered[1],
        &input.spatial,
        kernel.lettered[0],
        kernel.lettered[1],
        &kernel.spatial,
        output.lettered[0],
        output.lettered[1],
        &output.spatial,
    ))
}

/// `None` if they cannot be written with letters.
fn dimensions_text(numbers: ConvDimensionNumbersAttribute) -> Option<String> {
    let labels = |first: i64, second: i64, spatial: &[i64], letters: [&str; 2]| {
        Some(Layout { lettered: [first, second], spatial: spatial.to_vec() }.labels(letters)?.join(", "))
    };
    let input = labels(
        numbers.input_batch_dimension(),
        numbers.input_feature_dimension(),
        numbers.input_spatial_dimensions(),
        ["b", "f"],
    )?;
    let kernel = labels(
        numbers.kernel_input_feature_dimension(),
        numbers.kernel_output_feature_dimension(),
        numbers.kernel_spatial_dimensions(),
        ["i", "o"],
    )?;
    let output = labels(
        numbers.output_batch_dimension(),
        numbers.output_feature_dimension(),
        numbers.output_spatial_dimensions(),
        ["b", "f"],
    )?;
    Some(format!("[{input}]x[{kernel}]->[{output}]"))
}

pub(crate) fn parse_attribute<'c>(parser: &mut Parser<'_, 'c>, _: Option<Type<'c>>) -> Result<Attribute<'c>> {
    parser.expect(Token::Less)?;
    if parser.eat_keyword("raw") {
        return parse_entries(parser, ConvDimensionNumbers::definition());
    }
    let numbers = parse_dimensions(parser)?;
    parser.expect(Token::Greater)?;
    Ok(numbers.into())
}

pub(crate) fn print_attribute<'c>(printer: &mut Printer<'c>, numbers: ConvDimensionNumbersAttribute<'c>) {
    if let Some(text) = dimensions_text(numbers) {
        printer.display(format_args!("<{text}>"));
    } else {
        printer.text("<raw ");
        print_entries(printer, numbers.into());
    }
}

/// The entries of `window = {..}`, and the attributes that they stand for.
const WINDOW: [(&str, &str); 5] = [
    ("stride", "window_strides"),
    ("pad", "padding"),
    ("lhs_dilate", "lhs_dilation"),
    ("rhs_dilate", "rhs_dilation"),
    ("reverse", "window_reversal"),
];

pub(crate) fn parse(parser: &mut OperationParser) -> Result<()> {
    let operands = parser.parse_operands_in(Delimiter::Paren)?;
    parser.expect_keyword("dim_numbers")?;
    parser.expect(Token::Equal)?;
    let numbers = parse_dimensions(parser)?;
    parser.set_attribute("dimension_numbers", numbers);
    parser.expect(Token::Comma)?;
    parser.expect_keyword("window")?;
    parser.expect(Token::Equal)?;
    parser.expect(Token::LeftBrace)?;
    let mut unseen = WINDOW.to_vec();
    while !parser.eat(Token::RightBrace) {
        let Some(position) = unseen.iter().position(|(keyword, _)| parser.at_keyword(keyword)) else {
            return Err(parser.expected("`stride`, `pad`, `lhs_dilate`, `rhs_dilate` or `reverse`, each at most once"));
        };
        let (keyword, name) = unseen.remove(position);
        parser.advance();
        parser.expect(Token::Equal)?;
        let value = parse_window_entry(parser, keyword)?;
        parser.set_attribute(name, value);
        if !parser.eat(Token::Comma) {
            parser.expect(Token::RightBrace)?;
            break;
        }
    }
    parser.parse_attributes()?;
    parse_signature(parser, &operands)
}

fn parse_window_entry<'c>(parser: &mut Parser<'_, 'c>, keyword: &str) -> Result<Attribute<'c>> {
    let context = parser.context();
    Ok(match keyword {
        "pad" => {
            let pairs = parser.delimited(Delimiter::Square, |parser| {
                let pair = parse_integers(parser)?;
                if pair.len() == 2 {
                    Ok(pair)
                } else {
                    Err(parser.error("needs a low and a high padding for each dimension"))
                }
            })?;
            let ty = RankedTensorType::new(&[pairs.len() as i64, 2], Type::i64(context), None);
            DenseElementsAttribute::from_i64s(ty, &pairs.concat()).into()
        }
        "reverse" => {
            let flags = parser.delimited(Delimiter::Square, |parser| match parser.parse_optional_bool() {
                Some(flag) => Ok(flag),
                None => Ok(parser.parse_integer()? != 0),
            })?;
            DenseArrayAttribute::bools(context, &flags).into()
        }
        _ => DenseArrayAttribute::i64s(context, &parse_integers(parser)?).into(),
    })
}

pub(crate) fn print(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let numbers = operation.attribute(ir, "dimension_numbers").and_then(|numbers| dimensions_text(numbers.cast()?));
    printer.values_in("(", operation.operands(ir), ")");
    printer.display(format_args!(" dim_numbers = {}, window = {{", numbers.unwrap_or_default()));
    let entries = WINDOW.iter().filter_map(|&(keyword, name)| Some((keyword, operation.attribute(ir, name)?)));
    printer.separated(entries, |printer, (keyword, value)| {
        printer.display(format_args!("{keyword} = "));
        print_window_entry(printer, value);
    });
    printer.text("}");
    let mut written = vec!["dimension_numbers"];
    written.extend(WINDOW.map(|(_, name)| name));
    printer.attributes_except(operation, &written);
    print_signature(operation, printer);
}

fn print_window_entry(printer: &mut Printer, value: Attribute) {
    if let Some(integers) = I64Array::decode(value) {
        return print_integers(printer, integers);
    }
    printer.text("[");
    if let Some(flags) = BoolArray::decode(value) {
        printer.comma_separated(flags, |printer, flag| printer.display(flag));
    } else if let Some(padding) = value.cast::<DenseElementsAttribute>().and_then(|padding| padding.i64s()) {
        printer.comma_separated(padding.collect::<Vec<_>>().chunks(2), print_integers);
    }
    printer.text("]");
}
