//! The text of attributes.

use marlstone_ir::{
    IntegerAttribute, IntegerType, Result, Type,
    definition::AttributeKind,
    display::Printer,
    kinds::{ListOf, U64},
};
use marlstone_parser::{Delimiter, ParameterDirective, ParseLists, Parser, Token};

use crate::{ConstantRangeAttribute, DIExpressionElemAttribute, DwarfEncoding, DwarfOperation, TBAAMember};

/// `{member, ..}`
pub(crate) const MEMBERS: ParameterDirective = ParameterDirective {
    name: "Members",
    parse: |parser, values| {
        values[0] = Some(parser.enclosed(Delimiter::Brace, |parser| parser.parse_field(&ListOf::<TBAAMember>::RULE))?);
        Ok(())
    },
    print: |printer, values| {
        printer.text("{");
        values[0].into_iter().for_each(|members| printer.field(&ListOf::<TBAAMember>::RULE, members));
        printer.text("}");
    },
};

/// `<type, lower, upper>`
pub(crate) fn parse_constant_range<'c>(
    parser: &mut Parser<'_, 'c>,
    _: Option<Type>,
) -> Result<ConstantRangeAttribute<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let ty = Type::integer(parser.context(), parser.parse_type_as::<IntegerType>()?.width());
        let mut bound = || {
            parser.expect(Token::Comma)?;
            let bound = parser.parse_attribute_of_type(Some(ty))?;
            bound.cast::<IntegerAttribute>().ok_or_else(|| parser.error("a range's bounds are integers"))
        };
        Ok(ConstantRangeAttribute::new(ty.context(), bound()?, bound()?))
    })
}

pub(crate) fn print_constant_range(printer: &mut Printer, range: ConstantRangeAttribute) {
    printer.display(format_args!("<{}", range.lower().ty()));
    for bound in [range.lower(), range.upper()] {
        printer.text(", ");
        printer.wide_integer(bound.value(), true);
    }
    printer.text(">");
}

/// `DW_OP_name(arguments)`, where an argument may be the name of an encoding.
pub(crate) fn parse_expression_element<'c>(
    parser: &mut Parser<'_, 'c>,
    _: Option<Type>,
) -> Result<DIExpressionElemAttribute<'c>> {
    let opcode = parser.parse_value::<DwarfOperation>()?;
    let argument = |parser: &mut Parser| match parser.token() {
        Token::BareIdentifier => parser.parse_value::<DwarfEncoding>(),
        _ => parser.parse_value::<U64>(),
    };
    let arguments =
        if parser.at(Token::LeftParen) { parser.delimited(Delimiter::Paren, argument)? } else { Vec::new() };
    Ok(DIExpressionElemAttribute::new(parser.context(), opcode, arguments))
}

pub(crate) fn print_expression_element(printer: &mut Printer, element: DIExpressionElemAttribute) {
    /// `DW_OP_LLVM_convert`, whose second argument is an encoding.
    const CONVERT: i64 = 0x1001;
    printer.value::<DwarfOperation>(element.opcode());
    let arguments = element.arguments();
    if !arguments.is_empty() {
        printer.text("(");
        printer.comma_separated(arguments.into_iter().enumerate(), |printer, (index, argument)| {
            if index > 0 && element.opcode() == CONVERT && crate::is_encoding(argument) {
                printer.value::<DwarfEncoding>(argument);
            } else {
                printer.value::<U64>(argument);
            }
        });
        printer.text(")");
    }
}
