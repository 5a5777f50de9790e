//! The syntax that no format describes.

use marlstone_ir::{
    Arena, DenseElementsAttribute, Operation, RankedTensorType, Result, Type, definition::AttributeKind,
    interfaces::SetName, kinds::Index,
};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, RegionStyle};
use marlstone_support::syntax::parse_results_and_body;

use crate::{operations::*, types::WitnessType};

pub(crate) fn name_size(constant: Operation, ir: &Arena, set_name: SetName) {
    if let Some(value) = constant.attribute(ir, "value").and_then(Index::decode) {
        set_name(constant.results(ir)[0], &format_args!("c{value}"));
    }
}

/// `{attributes} [1, 2] : type`
pub(crate) fn parse_const_shape(parser: &mut OperationParser) -> Result<()> {
    parser.parse_attributes()?;
    let mut sizes = Vec::new();
    parser.delimited(Delimiter::Square, |parser| {
        sizes.push(parser.parse_integer()?);
        Ok(())
    })?;
    let list = RankedTensorType::new(&[sizes.len() as i64], Type::index(parser.context()), None);
    parser.set_attribute("shape", DenseElementsAttribute::from_i64s(list, &sizes));
    let ty = parser.parse_colon_type()?;
    parser.add_result(ty);
    Ok(())
}

pub(crate) fn print_const_shape(constant: ConstShapeOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.attributes_except(constant, &["shape"]);
    printer.text("[");
    printer.separated(constant.shape(ir).i64s().into_iter().flatten(), |printer, size| printer.integer(size));
    printer.text("] : ");
    printer.types_of(&[constant.result(ir)]);
}

/// `(%shape, %initial) : type -> types {region} {attributes}`
pub(crate) fn parse_reduce(parser: &mut OperationParser) -> Result<()> {
    let operands = parser.parse_operands_in(Delimiter::Paren)?;
    let shape = parser.parse_colon_type()?;
    let results = parser.parse_optional_arrow_types()?;
    parser.add_operands(&operands, &[&[shape], &results[..]].concat())?;
    parser.add_results(&results);
    parser.parse_region(&[])?;
    parser.parse_attributes()
}

pub(crate) fn print_reduce(reduce: ReduceOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in("(", reduce.operands(ir), ") : ");
    printer.types_of(&[reduce.shape(ir)]);
    if !reduce.results(ir).is_empty() {
        printer.arrow_type_list(reduce.result_types(ir));
    }
    printer.text(" ");
    printer.region(reduce.region(ir), RegionStyle::FULL);
    printer.attributes_except(reduce, &[]);
}

/// `%witness -> (types) {region} {attributes}`
pub(crate) fn parse_assuming(parser: &mut OperationParser) -> Result<()> {
    let witness = parser.parse_operand()?;
    parser.add_operand(witness, WitnessType::new(parser.context()))?;
    parse_results_and_body(parser)?;
    parser.parse_attributes()
}

pub(crate) fn print_assuming(assuming: AssumingOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let results = assuming.results(ir);
    printer.text(" ");
    printer.value(assuming.witness(ir));
    if !results.is_empty() {
        printer.text(" -> (");
        printer.types_of(results);
        printer.text(")");
    }
    printer.text(" ");
    printer.region(assuming.do_region(ir), RegionStyle::WITHOUT_ARGUMENTS.with_terminators(!results.is_empty()));
    printer.attributes_except(assuming, &[]);
}

/// `@name attributes {attributes} {functions} mapping {operation = @function}`
pub(crate) fn parse_library(parser: &mut OperationParser) -> Result<()> {
    let name = parser.parse_symbol_name()?;
    parser.set_attribute("sym_name", name);
    parser.parse_attributes_with_keyword()?;
    parser.parse_region(&[])?;
    parser.expect_keyword("mapping")?;
    let mapping = parser.parse_dictionary()?;
    parser.set_attribute("mapping", mapping);
    Ok(())
}

pub(crate) fn print_library(library: FunctionLibraryOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.symbol_name(library.sym_name(ir).as_bytes());
    printer.attributes_with_keyword_except(library, &["sym_name", "mapping"]);
    printer.text(" ");
    printer.region(library.body(ir), RegionStyle::WITHOUT_ARGUMENTS);
    printer.text(" mapping ");
    printer.attribute(*library.mapping(ir));
}
