//! The syntax of `linalg.map`, `reduce`, `broadcast` and `transpose`, whose results follow from their outputs.

use marlstone_arith::FastMath;
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::I64Array;
use marlstone_ir::{
    Arena, DenseArrayAttribute, Location, Operation, OperationDefinition, OperationState, RankedTensorType, Result,
    Value, ensure, interfaces::FitsSyntax,
};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, RegionStyle, Token};

use super::{parse_operands, print_operands};
use crate::body;
use crate::structured::{Body, Structure};
use crate::{MapOperation, Structured, YieldOperation};

fn has_explicit_body(definition: &OperationDefinition) -> bool {
    matches!(definition.interfaces.get(), Some(Structure(_, Body::Explicit)))
}

/// `{ operation } ins(..) outs(..) dimensions = [..] {attributes} (%element: type, ..) {body}`. Those with a body of
/// the user's choice have either the one operation or the region.
pub(crate) fn parse_short(parser: &mut OperationParser) -> Result<()> {
    let definition = parser.definition();
    let mut payload = None;
    if has_explicit_body(definition) && parser.eat(Token::LeftBrace) {
        let mut state = OperationState::new(parser.parse_operation_name()?, parser.location());
        if parser.at(Token::LeftBrace) {
            parser.parse_dictionary()?.iter().for_each(|(name, value)| state.set_attribute(name.as_str(), value));
        }
        parser.expect(Token::RightBrace)?;
        payload = Some(state);
    }
    let input_count = parse_operands(parser)?;
    let operands = parser.state().operands().to_vec();
    for output in &operands[input_count..] {
        if let Some(tensor) = output.ty(parser.ir()).cast::<RankedTensorType>() {
            parser.add_result(tensor);
        }
    }
    for list in definition.attributes {
        parser.expect_keyword(list.name)?;
        parser.expect(Token::Equal)?;
        let entries = parser.delimited(Delimiter::Square, |parser| parser.parse_integer())?;
        parser.set_attribute(list.name, DenseArrayAttribute::i64s(parser.context(), &entries));
    }
    parser.parse_attributes()?;
    if let Some(payload) = payload {
        add_payload(parser, payload, &operands)
    } else if has_explicit_body(definition) {
        let arguments = parser.delimited(Delimiter::Paren, |parser| parser.parse_argument_with_attributes())?;
        parser.parse_region(&arguments).map(drop)
    } else {
        let (state, region) = (parser.state().clone(), parser.add_empty_region());
        body::fill_region(&state, region, body::location_of_parsed_body(&state), parser.ir_mut())
    }
}

/// What the one operation of a body takes: a map's inputs, or a reduction's last output and then the other elements.
fn payload_operands(definition: &OperationDefinition, elements: &[Value]) -> Vec<Value> {
    let Some((&output, inputs)) = elements.split_last() else { return Vec::new() };
    let accumulator = (definition != MapOperation::definition()).then_some(output);
    accumulator.into_iter().chain(inputs.iter().copied()).collect()
}

fn add_payload<'c>(
    parser: &mut OperationParser<'_, 'c>,
    mut payload: OperationState<'c>,
    operands: &[Value],
) -> Result<()> {
    ensure!(!operands.is_empty(), "needs an output");
    let (definition, location, region) = (parser.definition(), parser.location(), parser.add_empty_region());
    let ir = parser.ir_mut();
    let types: Vec<_> = operands.iter().map(|operand| operand.ty(ir).element_type_or_self()).collect();
    let block = region.add_block(ir, &types, Location::unknown(ir.context()));
    payload.add_operands(&payload_operands(definition, block.arguments(ir)));
    payload.add_results(&types[types.len() - 1..]);
    let payload = ir.create_operation(&payload);
    block.append(ir, payload);
    let terminator = YieldOperation::builder(location).values(payload.results(ir)).build(ir);
    block.append(ir, terminator);
    Ok(())
}

/// The body's one operation, if the short form implies all the rest.
fn payload_of(operation: Structured, ir: &Arena) -> Option<Operation> {
    let (body, definition) = (operation.body(ir), operation.definition(ir));
    let payload = body.first_operation(ir).filter(|first| first.next(ir) == body.last_operation(ir))?;
    let is_implied = !payload.operands(ir).is_empty()
        && payload.operands(ir) == payload_operands(definition, body.arguments(ir))
        && matches!(operation.yielded_values(ir), [only] if payload.results(ir) == [*only])
        && payload.regions(ir).is_empty();
    is_implied.then_some(payload)
}

pub(crate) fn print_short(operation: Operation, printer: &mut OperationPrinter) {
    let (ir, structured) = (printer.ir(), Structured(operation));
    let definition = operation.definition(ir);
    let payload = has_explicit_body(definition).then(|| payload_of(structured, ir));
    if let Some(Some(payload)) = payload {
        printer.text(" { ");
        printer.text(payload.name(ir));
        let no_liberties = payload.inherent_attributes(ir).find(|it| FastMath::decode(it.1) == Some(FastMath::NONE));
        printer.attributes_except(payload, no_liberties.map(|(name, _)| name).as_slice());
        printer.text(" }");
    }
    print_operands(structured, printer);
    for (name, list) in operation.inherent_attributes(ir) {
        printer.display(format_args!(" {name} = ["));
        printer.separated(I64Array::decode(list).unwrap_or_default(), |printer, &entry| printer.integer(entry));
        printer.text("] ");
    }
    printer.optional_dictionary(operation.discardable_attributes(ir));
    if payload == Some(None) {
        printer.indented(|printer| {
            printer.newline();
            printer.text("(");
            printer.separated(structured.body(ir).arguments(ir), |printer, &element| printer.argument(element, None));
            printer.text(") ");
            printer.region(operation.regions(ir)[0], RegionStyle::WITHOUT_ARGUMENTS);
        });
    }
}

/// An implied body is not written at all, and of a payload's body only the payload is.
pub(crate) const SHOWS_BODY_ATTRIBUTES: FitsSyntax = FitsSyntax(|operation, ir| {
    let structured = Structured(operation);
    let mut body = structured.body(ir).operations(ir);
    if !has_explicit_body(operation.definition(ir)) {
        return !body.any(|nested| nested.has_discardable_attributes(ir));
    }
    let annotates_terminator = body.next_back().is_some_and(|terminator| terminator.has_discardable_attributes(ir));
    !annotates_terminator || payload_of(structured, ir).is_none()
});
