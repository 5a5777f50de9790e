//! The pieces of syntax that no format can give. `pdl_interp` has some of them too.

use marlstone_ir::{ArrayAttribute, Attribute, StringAttribute};
use marlstone_parser::{Directive, ParseLists, Token};

use crate::{ValueHandleType, element_or_self, range_of};

/// ` {"name" = %attribute, ..}`, or nothing.
pub const ATTRIBUTES: Directive = Directive {
    name: "Attributes",
    parse: |parser, targets| {
        let context = parser.context();
        let mut names = Vec::new();
        let mut values = Vec::new();
        // Unless a string comes first, the braces are those of the operation's own attributes.
        if parser.peek() == Token::String && parser.eat(Token::LeftBrace) {
            values = parser.comma_separated(|parser| {
                names.push(Attribute::from(StringAttribute::new(context, parser.parse_string()?)));
                parser.expect(Token::Equal)?;
                parser.parse_operand()
            })?;
            parser.expect(Token::RightBrace)?;
        }
        parser.bind_operands(targets[0], &values);
        parser.bind_attribute(targets[1], ArrayAttribute::new(context, names));
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        let names = targets[1].attribute(operation, ir).and_then(|names| names.cast::<ArrayAttribute>());
        let Some(names) = names.filter(|names| !names.is_empty()) else { return };
        printer.text(" {");
        printer.separated(names.iter().zip(targets[0].values(operation, ir)), |printer, (name, &value)| {
            printer.attribute(name);
            printer.text(" = ");
            printer.value(value);
        });
        printer.text("}");
    },
};

/// `: type` for a range with no operands. The type of any other follows from its first operand.
pub const RANGE_TYPE: Directive = Directive {
    name: "RangeType",
    parse: |parser, targets| {
        let ty = match parser.bound_types(targets[0]).first() {
            Some(&first) => range_of(element_or_self(first)),
            None => parser.parse_colon_type()?,
        };
        parser.bind_types(targets[1], &[ty]);
        Ok(())
    },
    print: |range, printer, targets| {
        if range.operands(printer.ir()).is_empty() {
            printer.text(": ");
            printer.types_of(targets[1].values(range, printer.ir()));
        }
    },
};

/// ` -> type` for one group of results. All of them together are a range of values.
pub(crate) const RESULTS_VALUE_TYPE: Directive = Directive {
    name: "ResultsValueType",
    parse: |parser, targets| {
        let ty = if parser.bound_attribute(targets[0]).is_some() {
            parser.expect(Token::Arrow)?;
            parser.parse_type()?
        } else {
            range_of(*ValueHandleType::new(parser.context()))
        };
        parser.bind_types(targets[1], &[ty]);
        Ok(())
    },
    print: |results, printer, targets| {
        if targets[0].attribute(results, printer.ir()).is_some() {
            printer.text(" -> ");
            printer.types_of(targets[1].values(results, printer.ir()));
        }
    },
};
