//! The text of types. Inside one of the dialect's types, the others drop their `!llvm.`.

use marlstone_ir::{
    Result, TupleType, Type,
    definition::{AttributeKind, Instance},
    display::Printer,
    ensure,
    kinds::{AnyType, Str, U32},
};
use marlstone_parser::{Delimiter, ParameterDirective, ParseLists, Parser, Token};

use crate::{constraints::own_type, *};

fn parse_nested<'c>(parser: &mut Parser<'_, 'c>) -> Result<Type<'c>> {
    let Some(&definition) = DIALECT.types.iter().find(|it| parser.at_keyword(it.mnemonic())) else {
        return parser.parse_type();
    };
    parser.advance();
    parser.parse_type_body(definition)
}

fn print_nested<'c>(printer: &mut Printer<'c>, ty: Type<'c>) {
    match own_type(ty).filter(|_| is_compatible(ty) && !ty.is::<PpcFp128Type>()) {
        Some(own) => {
            printer.text(own.definition().mnemonic());
            (own.definition().print)(Instance::Type(own), printer);
        }
        None => printer.ty(ty),
    }
}

pub(crate) const NESTED_TYPE: ParameterDirective = ParameterDirective {
    name: "Nested",
    parse: |parser, values| {
        values[0] = Some(AnyType::encode(parser.context(), parse_nested(parser)?));
        Ok(())
    },
    print: |printer, values| values[0].and_then(AnyType::decode).into_iter().for_each(|ty| print_nested(printer, ty)),
};

/// `<result (parameters, ...)>`
pub(crate) fn parse_function_type<'c>(parser: &mut Parser<'_, 'c>) -> Result<LlvmFunctionType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let (result, mut parameters, mut is_variadic) = (parse_nested(parser)?, Vec::new(), false);
        parser.delimited(Delimiter::Paren, |parser| {
            ensure!(!is_variadic, "`...` must come last");
            is_variadic = parser.eat(Token::Ellipsis);
            parameters.extend((!is_variadic).then(|| parse_nested(parser)).transpose()?);
            Ok(())
        })?;
        Ok(LlvmFunctionType::new(parser.context(), result, parameters, is_variadic))
    })
}

pub(crate) fn print_function_type<'c>(printer: &mut Printer<'c>, function: LlvmFunctionType<'c>) {
    let parameters = function.parameters();
    printer.text("<");
    print_nested(printer, function.result());
    printer.text(" (");
    printer.comma_separated(parameters.iter().copied(), print_nested);
    if function.is_variadic() {
        printer.text(if parameters.is_empty() { "..." } else { ", ..." });
    }
    printer.text(")>");
}

fn parse_contents<'c>(parser: &mut Parser<'_, 'c>) -> Result<StructContents<'c>> {
    let is_packed = parser.eat_keyword("packed");
    let fields = parser.delimited(Delimiter::Paren, parse_nested)?;
    fields.iter().try_for_each(|&field| verify::element(field))?;
    Ok(StructContents { fields: TupleType::new(parser.context(), fields), is_packed })
}

/// `<packed (fields)>`, `<"name", packed (fields)>`, `<"name", opaque>` or, inside itself, `<"name">`.
pub(crate) fn parse_struct<'c>(parser: &mut Parser<'_, 'c>) -> Result<StructType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let Some(name) = parser.parse_optional_string() else {
            let StructContents { fields, is_packed } = parse_contents(parser)?;
            return Ok(StructType::literal(parser.context(), fields.types(), is_packed));
        };
        let structure = StructType::identified(parser.context(), name);
        let is_inside = parser.is_inside(structure.into());
        ensure!(
            is_inside == parser.at(Token::Greater),
            "a structure's name stands alone exactly when it is inside itself"
        );
        if !is_inside {
            parser.expect(Token::Comma)?;
            let is_opaque = parser.eat_keyword("opaque");
            structure.define((!is_opaque).then(|| parser.inside(structure.into(), parse_contents)).transpose()?)?;
        }
        Ok(structure)
    })
}

pub(crate) fn print_struct<'c>(printer: &mut Printer<'c>, structure: StructType<'c>) {
    printer.text("<");
    if let Some(name) = structure.name() {
        printer.quoted(name.bytes());
        if printer.is_inside(structure.into()) {
            return printer.text(">");
        }
        printer.text(", ");
    }
    let Some(StructContents { fields, is_packed }) = structure.contents() else { return printer.text("opaque>") };
    printer.text(if is_packed { "packed (" } else { "(" });
    printer.inside(structure.into(), |printer| printer.comma_separated(fields.types(), print_nested));
    printer.text(")>");
}

/// `<"name", types, integers>`
pub(crate) fn parse_target_type<'c>(parser: &mut Parser<'_, 'c>) -> Result<TargetExtensionType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let (name, mut types, mut integers) = (parser.parse_value::<Str>()?, Vec::new(), Vec::new());
        while parser.eat(Token::Comma) {
            if parser.at(Token::Integer) || !integers.is_empty() {
                integers.push(parser.parse_value::<U32>()?);
            } else {
                types.push(parse_nested(parser)?);
            }
        }
        Ok(TargetExtensionType::new(parser.context(), name, types, integers))
    })
}

pub(crate) fn print_target_type<'c>(printer: &mut Printer<'c>, target: TargetExtensionType<'c>) {
    printer.text("<");
    printer.quoted(target.name().as_bytes());
    for ty in target.types() {
        printer.text(", ");
        printer.ty(ty);
    }
    target.integers().iter().for_each(|integer| printer.display(format_args!(", {integer}")));
    printer.text(">");
}
