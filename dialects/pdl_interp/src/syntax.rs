//! The syntax that no format can give.

use marlstone_ir::{Attribute, Result};
use marlstone_parser::{Directive, OperationParser, OperationPrinter, RegionStyle, Token};
use marlstone_pdl::range_of;
pub(crate) use marlstone_pdl::syntax::{ATTRIBUTES, RANGE_TYPE};

use crate::ForeachOperation;

/// ` -> (%types : handles)`, ` -> <inferred>`, or nothing.
pub(crate) const RESULTS: Directive = Directive {
    name: "Results",
    parse: |parser, targets| {
        if !parser.eat(Token::Arrow) {
            return Ok(());
        }
        if parser.eat(Token::Less) {
            parser.expect_keyword("inferred")?;
            let unit = Attribute::unit(parser.context());
            parser.bind_attribute(targets[2], unit);
            return parser.expect(Token::Greater);
        }
        parser.expect(Token::LeftParen)?;
        let handles = parser.parse_operands()?;
        parser.bind_operands(targets[0], &handles);
        parser.expect(Token::Colon)?;
        let types = parser.parse_type_list()?;
        parser.bind_types(targets[1], &types);
        parser.expect(Token::RightParen)
    },
    print: |creation, printer, targets| {
        let handles = targets[0].values(creation, printer.ir());
        if targets[2].attribute(creation, printer.ir()).is_some() {
            printer.text(" -> <inferred>");
        } else if !handles.is_empty() {
            printer.values_in(" -> (", handles, " : ");
            printer.types_of(handles);
            printer.text(")");
        }
    },
};

pub(crate) fn parse_foreach(parser: &mut OperationParser) -> Result<()> {
    let element = parser.parse_argument()?;
    parser.expect_keyword("in")?;
    let range = parser.parse_operand()?;
    parser.add_operand(range, range_of(element.ty))?;
    parser.parse_region(&[element])?;
    parser.parse_attributes()?;
    parser.expect(Token::Arrow)?;
    parser.parse_successor()?;
    Ok(())
}

pub(crate) fn print_foreach(foreach: ForeachOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let body = foreach.region(ir);
    printer.values_in(" ", body.arguments(ir), " : ");
    printer.types_of(body.arguments(ir));
    printer.values_in(" in ", &[foreach.values(ir)], " ");
    printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
    printer.attributes_except(foreach, &[]);
    printer.text(" -> ");
    printer.label(foreach.successor(ir));
}
