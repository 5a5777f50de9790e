//! Arithmetic on indices.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::Map;
use marlstone_ir::{AffineMapAttribute, Operation, Result, Type};
use marlstone_parser::{Directive, OperationParser, OperationPrinter};

use super::maps::{expect_inputs, parse_inputs, print_inputs};
use crate::Promise;

/// `#map(%dimensions)[%symbols]`
pub(crate) fn parse_apply(parser: &mut OperationParser) -> Result<()> {
    let map = parser.parse_attribute_as::<AffineMapAttribute>()?;
    parser.set_attribute("map", map);
    expect_inputs(parser, (map.map().dimension_count(), map.map().symbol_count()))?;
    parser.add_results(&vec![Type::index(parser.context()); map.map().result_count()]);
    parser.parse_attributes()
}

/// The same, but only the total number of inputs matters, and the verifier checks it.
pub(crate) fn parse_extremum(parser: &mut OperationParser) -> Result<()> {
    let map = parser.parse_attribute_as::<AffineMapAttribute>()?;
    parser.set_attribute("map", map);
    parse_inputs(parser)?;
    parser.add_result(Type::index(parser.context()));
    parser.parse_attributes()
}

pub(crate) fn print_apply(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let Some(map) = operation.attribute(ir, "map").and_then(Map::decode) else { return };
    printer.text(" ");
    printer.attribute(map);
    print_inputs(printer, operation.operands(ir), map.map().dimension_count());
    printer.attributes_except(operation, &["map"]);
}

/// ` disjoint`, or nothing.
pub(crate) const DISJOINT: Directive = Directive {
    name: "Disjoint",
    parse: |parser, targets| {
        let is_set = parser.eat_keyword("disjoint");
        parser.bind_attribute(targets[0], Promise::encode(parser.context(), is_set));
        Ok(())
    },
    print: |operation, printer, targets| {
        if targets[0].attribute(operation, printer.ir()).and_then(Promise::decode) == Some(true) {
            printer.text(" disjoint");
        }
    },
};
