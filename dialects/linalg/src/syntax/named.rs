//! The syntax that the named operations share.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Map};
use marlstone_ir::{AffineMap, Operation, Result, ensure};
use marlstone_parser::{OperationParser, OperationPrinter, Token};

use super::{parse_operands, print_operands};
use crate::structured::{Indexing, MEMOIZED_MAPS, Structure, indexed_shape, maps_attribute, structure};
use crate::{Structured, body};

/// `kind=#kind indexing_maps = [..] {attributes} ins(..) outs(..) -> types`, where only some take the first two.
pub(crate) fn parse_named(parser: &mut OperationParser) -> Result<()> {
    let definition = parser.definition();
    if definition.attribute_slot("kind").is_some() {
        parser.expect_keyword("kind")?;
        parser.expect(Token::Equal)?;
        let kind = parser.parse_attribute()?;
        parser.set_attribute("kind", kind);
    }
    let mut maps = None;
    if definition.attribute_slot("indexing_maps").is_some() && parser.eat_keyword("indexing_maps") {
        parser.expect(Token::Equal)?;
        let list = parser.parse_attribute()?;
        if ArrayOf::<Map>::decode(list).is_none() {
            return Err(parser.error("expected only affine maps in `indexing_maps`"));
        }
        maps = Some(list);
    }
    let indexing = definition.interfaces.get::<Structure>().map(|structure| structure.0);
    ensure!(maps.is_some() || !matches!(indexing, Some(Indexing::Contract)), "needs `indexing_maps`");
    parse_operands(parser)?;
    parser.parse_attributes()?;
    let results = parser.parse_optional_arrow_types()?;
    parser.add_results(&results);

    let state = parser.state().clone();
    let (expected, found) = (body::operand_count(&state)?, state.operands().len());
    if expected != found {
        return Err(parser.error(format_args!("expected {expected} operands for '{}', not {found}", definition.name)));
    }
    let region = parser.add_empty_region();
    body::fill_region(&state, region, body::location_of_parsed_body(&state), parser.ir_mut())?;

    let rank = indexed_shape(state.operands()[found - 1].ty(parser.ir())).len();
    let defaults = || Some(maps_attribute(state.context(), default_maps(indexing?, found, rank)?));
    if let Some(maps) = maps.or(state.attribute("indexing_maps")).or_else(defaults) {
        parser.set_attribute("indexing_maps", maps);
    }
    Ok(())
}

/// The `indexing_maps` that the text may leave out.
fn default_maps(indexing: Indexing, operand_count: usize, rank: usize) -> Option<Vec<AffineMap>> {
    match indexing {
        Indexing::Overridable(signature) => Some(signature.plain_maps()),
        Indexing::Elementwise => Some(vec![AffineMap::identity(rank); operand_count]),
        _ => None,
    }
}

pub(crate) fn print_named(operation: Operation, printer: &mut OperationPrinter) {
    let (ir, structured) = (printer.ir(), Structured(operation));
    let mut elided = vec!["operandSegmentSizes", MEMOIZED_MAPS.name];
    let mut inherent = |name| {
        let slot = operation.definition(ir).attribute_slot(name)?;
        elided.push(name);
        operation.property(ir, slot)
    };
    if let Some(kind) = inherent("kind") {
        printer.text(" kind=");
        printer.attribute(kind);
    }
    if let Some(maps) = inherent("indexing_maps") {
        let rank = operation.operand_types(ir).last().map_or(0, |ty| indexed_shape(ty).len());
        let defaults = default_maps(structure(operation, ir).0, operation.operands(ir).len(), rank);
        if defaults.is_none_or(|defaults| defaults != structured.indexing_maps(ir)) {
            printer.text(" indexing_maps = ");
            printer.attribute(maps);
        }
    }
    printer.attributes_except(operation, &elided);
    print_operands(structured, printer);
    printer.optional_arrow_type_list(operation.result_types(ir));
}
