//! The pieces that formats call.

use marlstone_ir::{Result, Type, definition::AttributeKind, ensure};
use marlstone_parser::{Delimiter, Directive, OperandName, OperationParser, ParseLists, Token};

use crate::{AsyncTokenType, Reduction, SelectObjectAttribute};

/// Reads `async [%tokens]`, of which both parts are optional. Gives the result's type and the tokens.
pub(super) fn parse_async<'c>(parser: &mut OperationParser<'_, 'c>) -> Result<(Option<Type<'c>>, Vec<OperandName>)> {
    let token = parser.eat_keyword("async").then(|| *AsyncTokenType::new(parser.context()));
    ensure!(token.is_none() || parser.has_result_names(), "is `async`, so its token needs a name");
    Ok((token, if parser.at(Token::LeftSquare) { parser.parse_operands_in(Delimiter::Square)? } else { Vec::new() }))
}

pub(crate) const ASYNC: Directive = Directive {
    name: "Async",
    parse: |parser, targets| {
        let (token, dependencies) = parse_async(parser)?;
        parser.bind_types(targets[0], token.as_slice());
        parser.bind_operands(targets[1], &dependencies);
        Ok(())
    },
    print: |operation, printer, targets| {
        let is_async = !targets[0].values(operation, printer.ir()).is_empty();
        let dependencies = targets[1].values(operation, printer.ir());
        printer.text(if is_async { "async" } else { "" });
        if !dependencies.is_empty() {
            printer.values_in(if is_async { " [" } else { "[" }, dependencies, "]");
        }
    },
};

/// The name of a reduction, if there is one.
pub(crate) const REDUCTION: Directive = Directive {
    name: "Reduction",
    parse: |parser, targets| {
        if parser.at(Token::BareIdentifier) {
            let reduction = parser.parse_field(&Reduction::RULE)?;
            parser.bind_attribute(targets[0], reduction);
        }
        Ok(())
    },
    print: |operation, printer, targets| {
        targets[0].attribute(operation, printer.ir()).into_iter().for_each(|it| printer.field(&Reduction::RULE, it));
    },
};

/// `<handler>`, unless it is the default one.
pub(crate) const OFFLOADING_HANDLER: Directive = Directive {
    name: "OffloadingHandler",
    parse: |parser, targets| {
        let handler = if parser.at(Token::Less) {
            parser.enclosed(Delimiter::Angle, |parser| parser.parse_attribute())?
        } else {
            *SelectObjectAttribute::new(parser.context(), None)
        };
        parser.bind_attribute(targets[0], handler);
        Ok(())
    },
    print: |binary, printer, targets| {
        let default = *SelectObjectAttribute::new(printer.context(), None);
        if let Some(handler) = targets[0].attribute(binary, printer.ir()).filter(|&handler| handler != default) {
            printer.text("<");
            printer.attribute(handler);
            printer.text(">");
        }
    },
};

/// `: type` of a launch's sizes, unless it is `index`.
pub(crate) const LAUNCH_DIM_TYPE: Directive = Directive {
    name: "LaunchDimType",
    parse: |parser, targets| {
        let ty = if parser.eat(Token::Colon) { parser.parse_type()? } else { Type::index(parser.context()) };
        parser.bind_types(targets[0], &[ty]);
        if !parser.bound_operands(targets[1]).is_empty() {
            targets[2..].iter().for_each(|&cluster_size| parser.bind_types(cluster_size, &[ty]));
        }
        Ok(())
    },
    print: |launch, printer, targets| {
        let size = targets[0].values(launch, printer.ir());
        if !size[0].ty(printer.ir()).is_index() {
            printer.text(": ");
            printer.types_of(size);
        }
    },
};

/// `args(%value : type, ..)`, if there are any.
pub(crate) const LAUNCH_FUNC_OPERANDS: Directive = Directive {
    name: "LaunchFuncOperands",
    parse: |parser, targets| {
        if parser.eat_keyword("args") {
            parser.delimited(Delimiter::Paren, |parser| {
                let (name, ty) = (parser.parse_operand()?, parser.parse_colon_type()?);
                parser.bind_operands(targets[0], &[name]);
                parser.bind_types(targets[1], &[ty]);
                Ok(())
            })?;
        }
        Ok(())
    },
    print: |launch, printer, targets| {
        let arguments = targets[0].values(launch, printer.ir());
        if !arguments.is_empty() {
            printer.text("args(");
            printer.separated(arguments, |printer, &argument| {
                printer.values_in("", &[argument], " : ");
                printer.types_of(&[argument]);
            });
            printer.text(")");
        }
    },
};
