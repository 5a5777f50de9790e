//! The pieces of syntax that no format can give.

use marlstone_ir::{Operation, StringAttribute, TypeAttribute};
use marlstone_parser::{Delimiter, Directive, ParseLists, Token};

/// `public`, `private` or `nested`, which a global must state.
pub(crate) const SYMBOL_VISIBILITY: Directive = Directive {
    name: "SymbolVisibility",
    parse: |parser, targets| {
        let Some(visibility) = ["public", "private", "nested"].into_iter().find(|word| parser.eat_keyword(word)) else {
            return Err(parser.expected("`public`, `private` or `nested`"));
        };
        let visibility = StringAttribute::new(parser.context(), visibility);
        parser.bind_attribute(targets[0], visibility);
        Ok(())
    },
    print: |global: Operation, printer, targets| {
        let visibility = targets[0].attribute(global, printer.ir()).and_then(|it| it.cast::<StringAttribute>());
        printer.text(visibility.map_or("public", StringAttribute::as_str));
    },
};

/// `(value) : type`, of which the value is optional.
pub(crate) const TYPED_INITIAL_VALUE: Directive = Directive {
    name: "TypedInitialValue",
    parse: |parser, targets| {
        if parser.at(Token::LeftParen) {
            let value = parser.enclosed(Delimiter::Paren, |parser| parser.parse_attribute())?;
            parser.bind_attribute(targets[1], value);
        }
        let ty = parser.parse_colon_type()?;
        parser.bind_attribute(targets[0], TypeAttribute::new(ty));
        Ok(())
    },
    print: |global, printer, targets| {
        if let Some(value) = targets[1].attribute(global, printer.ir()) {
            printer.text("(");
            printer.attribute(value);
            printer.text(")");
        }
        printer.text(" : ");
        targets[0].attribute(global, printer.ir()).into_iter().for_each(|ty| printer.attribute(ty));
    },
};

/// ` ordering(%tokens -> type)`, with `()` for no tokens.
pub(crate) const TOKEN_ORDERING: Directive = Directive {
    name: "TokenOrdering",
    parse: |parser, targets| {
        parser.expect_keyword("ordering")?;
        parser.enclosed(Delimiter::Paren, |parser| {
            if parser.eat(Token::LeftParen) {
                parser.expect(Token::RightParen)?;
            } else {
                let tokens = parser.parse_operands()?;
                parser.bind_operands(targets[0], &tokens);
            }
            parser.expect(Token::Arrow)?;
            let ty = parser.parse_type()?;
            parser.bind_types(targets[1], &[ty]);
            Ok(())
        })
    },
    print: |access, printer, targets| {
        let tokens = targets[0].values(access, printer.ir());
        printer.values_in(if tokens.is_empty() { " ordering(()" } else { " ordering(" }, tokens, " -> ");
        printer.types_of(targets[1].values(access, printer.ir()));
        printer.text(")");
    },
};
