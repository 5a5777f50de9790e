//! The dialect's attribute.

use marlstone_ir::display::Printer;
use marlstone_ir::kinds::{AnyFloat, AnyType};
use marlstone_ir::{ComplexType, FloatAttribute, FloatFormat, FloatType, Result, Type, ensure};
use marlstone_parser::{Parser, Token, attributes};

attributes! {
    /// A complex number: `#complex.number<:f32 1.0, 2.0>`.
    attribute Number = "complex.number" {
        parameters { real: AnyFloat, imaginary: AnyFloat, complex_type: AnyType }
        syntax: custom(parse_number, print_number),
        verify: verify_number,
        ty: complex_type,
    }
}

fn parse_number<'c>(parser: &mut Parser<'_, 'c>, _: Option<Type<'c>>) -> Result<NumberAttribute<'c>> {
    parser.expect(Token::Less)?;
    parser.expect(Token::Colon)?;
    let element = parser.parse_type_as::<FloatType>()?;
    let mut part = |after| -> Result<_> {
        // An infinity or NaN is printed as the element's own bits. Any other literal is an f64.
        let digits = parser.text().strip_prefix("0x").map(str::len);
        let value = if digits.is_some_and(|digits| digits <= element.width().div_ceil(4) as usize) {
            FloatAttribute::from_value(parser.context(), parser.parse_float(element.format())?)
        } else {
            FloatAttribute::new(element, parser.parse_float(FloatFormat::F64)?.to_f64())
        };
        parser.expect(after).map(|()| value)
    };
    let (real, imaginary) = (part(Token::Comma)?, part(Token::Greater)?);
    Ok(NumberAttribute::new(parser.context(), real, imaginary, ComplexType::new(element).into()))
}

fn print_number<'c>(printer: &mut Printer<'c>, number: NumberAttribute<'c>) {
    printer.text("<:");
    printer.ty(number.real().ty());
    printer.text(" ");
    printer.comma_separated([number.real(), number.imaginary()], |printer, part| {
        printer.float(part.value());
    });
    printer.text(">");
}

fn verify_number(number: NumberAttribute) -> Result<()> {
    for part in [number.real(), number.imaginary()] {
        let ty = number.complex_type();
        ensure!(ty == ComplexType::new(part.ty()).into(), "{part} cannot be a part of {ty}");
    }
    Ok(())
}
