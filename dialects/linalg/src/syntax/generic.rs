//! `linalg.generic` and `linalg.yield`.

use marlstone_ir::definition::{AttributeKind, Enumeration};
use marlstone_ir::kinds::{ArrayOf, Str};
use marlstone_ir::{ArrayAttribute, DictionaryAttribute, Result};
use marlstone_parser::{OperationParser, OperationPrinter, RegionStyle, Token};

use super::{parse_operands, print_operands};
use crate::{GenericOperation, IteratorType, Structured, YieldOperation};

/// `{indexing_maps = .., iterator_types = ..} ins(..) outs(..) attrs = {..} {body} -> types`
pub(crate) fn parse_generic(parser: &mut OperationParser) -> Result<()> {
    let offset = parser.offset();
    let attributes = parser.parse_attribute_as::<DictionaryAttribute>()?;
    let Some(names) = attributes.get("iterator_types").and_then(|names| names.cast::<ArrayAttribute>()) else {
        return Err(parser.error_at(offset, "expected a list of `iterator_types`"));
    };
    let mut iterator_types = Vec::new();
    for name in names {
        match Str::decode(name).and_then(IteratorType::from_name).or_else(|| IteratorType::decode(name)) {
            Some(iterator_type) => iterator_types.push(iterator_type),
            None => return Err(parser.error(format_args!(r#"expected "parallel" or "reduction", not {name}"#))),
        }
    }
    parser.add_attributes(attributes)?;
    parser.set_attribute("iterator_types", ArrayOf::<IteratorType>::encode(parser.context(), iterator_types));
    parse_operands(parser)?;
    if parser.eat_keyword("attrs") {
        parser.expect(Token::Equal)?;
        parser.parse_attributes()?;
    }
    parser.parse_region(&[])?;
    let results = parser.parse_optional_arrow_types()?;
    parser.add_results(&results);
    Ok(())
}

pub(crate) fn print_generic(generic: GenericOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" {");
    let entry = |printer: &mut OperationPrinter<'_, '_>, before, name: &str, after| {
        if let Some(value) = generic.attribute(printer.ir(), name) {
            printer.text(before);
            printer.named_attribute(name.as_bytes(), value);
            printer.text(after);
        }
    };
    entry(printer, "", "doc", ", ");
    entry(printer, "", "indexing_maps", ", iterator_types = [");
    printer.separated(generic.iterator_types(ir), |printer, iterator_type| {
        printer.quoted(IteratorType::CASES.name(iterator_type.to_bits()).unwrap_or_default().as_bytes());
    });
    printer.text("]");
    entry(printer, ", ", "library_call", "");
    printer.text("}");
    print_operands(Structured(*generic), printer);
    if generic.has_discardable_attributes(ir) {
        printer.text(" attrs = ");
        printer.optional_dictionary(generic.discardable_attributes(ir));
    }
    printer.text(" ");
    printer.region(generic.region(ir), RegionStyle::FULL);
    printer.optional_arrow_type_list(generic.result_types(ir));
}

/// `%a, %b {attributes} : types`
pub(crate) fn parse_yield(parser: &mut OperationParser) -> Result<()> {
    let values = parser.parse_operands()?;
    parser.parse_attributes()?;
    if values.is_empty() {
        return Ok(());
    }
    parser.expect(Token::Colon)?;
    let types = parser.parse_type_list()?;
    parser.add_operands(&values, &types)
}

pub(crate) fn print_yield(terminator: YieldOperation, printer: &mut OperationPrinter) {
    let values = terminator.values(printer.ir());
    if !values.is_empty() {
        printer.values_in(" ", values, "");
    }
    printer.attributes_except(terminator, &[]);
    if !values.is_empty() {
        printer.text(" : ");
        printer.types_of(values);
    }
}
