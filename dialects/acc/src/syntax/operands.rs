//! The clauses that are the same for every device.

use marlstone_ir::{Attribute, Result, Type, Value, bail, definition::AttributeKind, ensure, kinds::AnyType};
use marlstone_parser::{
    Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, RegionStyle, Target, Token,
};
use marlstone_support::atomic::pointee;

use crate::CombinedConstruct;

/// Reads `%value : type`.
pub(super) fn parse_typed<'c>(parser: &mut OperationParser<'_, 'c>, target: Target) -> Result<Type<'c>> {
    let name = parser.parse_operand()?;
    let ty = parser.parse_colon_type()?;
    parser.bind_operands(target, &[name]);
    parser.bind_types(target, &[ty]);
    Ok(ty)
}

/// Reads `(%a, %b : type, type)`, and gives the number of values.
fn parse_list(parser: &mut OperationParser, target: Target) -> Result<usize> {
    parser.enclosed(Delimiter::Paren, |parser| {
        let names = parser.parse_operands()?;
        parser.expect(Token::Colon)?;
        let types = parser.parse_type_list()?;
        parser.bind_operands(target, &names);
        parser.bind_types(target, &types);
        Ok(names.len())
    })
}

/// Writes `%a, %b : type, type` between two texts.
pub(super) fn print_typed(printer: &mut OperationPrinter, open: &str, values: &[Value], close: &str) {
    printer.values_in(open, values, " : ");
    printer.types_of(values);
    printer.text(close);
}

/// The type of a variable whose text gives none. Behind an opaque pointer it is unknown.
fn implied_type(pointer: Type<'_>) -> Type<'_> {
    pointee(pointer).unwrap_or_else(|| Type::none(pointer.context()))
}

/// `varPtr(%pointer : type) varType(type)`, where the second part is optional.
pub(crate) const VARIABLE: Directive = Directive {
    name: "Variable",
    parse: |parser, targets| {
        if !parser.eat_keyword("var") {
            parser.expect_keyword("varPtr")?;
        }
        let mut ty = implied_type(parser.enclosed(Delimiter::Paren, |parser| parse_typed(parser, targets[0]))?);
        if parser.eat_keyword("varType") {
            ty = parser.enclosed(Delimiter::Paren, |parser| parser.parse_type())?;
        }
        parser.bind_attribute(targets[2], AnyType::encode(parser.context(), ty));
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        let pointer = targets[0].values(operation, ir);
        print_typed(printer, "varPtr(", pointer, ")");
        let ty = targets[2].attribute(operation, ir).and_then(AnyType::decode);
        if let Some(ty) = ty.filter(|&ty| ty != implied_type(pointer[0].ty(ir))) {
            printer.text(" varType(");
            printer.ty(ty);
            printer.text(")");
        }
    },
};

/// `accPtr(%pointer : type)`
pub(crate) const DEVICE_VARIABLE: Directive = Directive {
    name: "DeviceVariable",
    parse: |parser, targets| {
        if !parser.eat_keyword("accVar") {
            parser.expect_keyword("accPtr")?;
        }
        parser.enclosed(Delimiter::Paren, |parser| parse_typed(parser, targets[0])).map(drop)
    },
    print: |operation, printer, targets| {
        print_typed(printer, "accPtr(", targets[0].values(operation, printer.ir()), ")")
    },
};

/// `(%a, %b : type, type)`. Nothing at all sets a flag instead.
pub(crate) const OPERANDS_OR_FLAG: Directive = Directive {
    name: "OperandsOrFlag",
    parse: |parser, targets| {
        if parser.at(Token::LeftParen) {
            return parse_list(parser, targets[0]).map(drop);
        }
        parser.bind_attribute(targets[2], Attribute::unit(parser.context()));
        Ok(())
    },
    print: |operation, printer, targets| {
        if let values @ [_, ..] = targets[0].values(operation, printer.ir()) {
            print_typed(printer, "(", values, ")");
        }
    },
};

pub(crate) const COMBINED: Directive = Directive {
    name: "Combined",
    parse: |parser, targets| {
        let construct = match parser.parse_keyword()? {
            "kernels" => CombinedConstruct::Kernels,
            "parallel" => CombinedConstruct::Parallel,
            "serial" => CombinedConstruct::Serial,
            other => bail!("is combined with `kernels`, `parallel` or `serial`, not `{other}`"),
        };
        parser.bind_attribute(targets[0], CombinedConstruct::encode(parser.context(), construct));
        Ok(())
    },
    print: |operation, printer, targets| {
        if let Some(construct) = targets[0].attribute(operation, printer.ir()).and_then(CombinedConstruct::decode) {
            printer.text(construct.to_string().trim_end_matches("_loop"));
        }
    },
};

/// `control(%i : type, ..) = (lower bounds) to (upper bounds) step (steps) {body}`, or the body alone.
pub(crate) const LOOP_CONTROL: Directive = Directive {
    name: "LoopControl",
    parse: |parser, targets| {
        let mut variables = Vec::new();
        if parser.eat_keyword("control") {
            variables = parser.delimited(Delimiter::Paren, |parser| parser.parse_argument())?;
            parser.expect(Token::Equal)?;
            let lower = parse_list(parser, targets[1])?;
            parser.expect_keyword("to")?;
            let upper = parse_list(parser, targets[3])?;
            parser.expect_keyword("step")?;
            let steps = parse_list(parser, targets[5])?;
            ensure!([lower, upper, steps] == [variables.len(); 3], "needs bounds and a step for each of its variables");
        }
        let body = parser.parse_detached_region(&variables)?;
        parser.bind_region(targets[0], body);
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        let body = operation.regions(ir)[0];
        if let variables @ [_, ..] = body.arguments(ir) {
            printer.text("control(");
            printer.separated(variables, |printer, &variable| print_typed(printer, "", &[variable], ""));
            print_typed(printer, ") = (", targets[1].values(operation, ir), ")");
            print_typed(printer, " to (", targets[3].values(operation, ir), ") ");
            print_typed(printer, " step (", targets[5].values(operation, ir), ") ");
        }
        printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
    },
};
