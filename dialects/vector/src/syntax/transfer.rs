//! `vector.transfer_read` and `vector.transfer_write`.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, Bool, Map};
use marlstone_ir::{AffineMap, AffineMapAttribute, Operation, Result, Type, bail, ensure};
use marlstone_parser::{Delimiter, OperandName, OperationParser, OperationPrinter, Token};

use super::parse_trailing_operand;
use crate::transfer::mask_type;
use crate::{Transfer, TransferReadOperation};

/// `%base[%indices], %padding, %mask : base-type, vector-type`
pub(crate) fn parse_transfer_read(parser: &mut OperationParser) -> Result<()> {
    let (base, indices) = (parser.parse_operand()?, parser.parse_operands_in(Delimiter::Square)?);
    parser.expect(Token::Comma)?;
    let padding = parser.parse_operand()?;
    let Tail { base_type, vector, mask } = parse_tail(parser, 0)?;
    let index = Type::index(parser.context());
    add_fields(
        parser,
        [(&[base], base_type), (&indices, index), (&[padding], base_type.element_type_or_self())],
        mask,
    )?;
    parser.add_result(vector);
    Ok(())
}

/// `%vector, %base[%indices], %mask : vector-type, base-type`
pub(crate) fn parse_transfer_write(parser: &mut OperationParser) -> Result<()> {
    let value = parser.parse_operand()?;
    parser.expect(Token::Comma)?;
    let (base, indices) = (parser.parse_operand()?, parser.parse_operands_in(Delimiter::Square)?);
    let Tail { base_type, vector, mask } = parse_tail(parser, 1)?;
    let index = Type::index(parser.context());
    add_fields(parser, [(&[value], vector), (&[base], base_type), (&indices, index)], mask)?;
    if base_type.is_tensor() {
        parser.add_result(base_type);
    }
    Ok(())
}

struct Tail<'c> {
    base_type: Type<'c>,
    vector: Type<'c>,
    mask: Option<(OperandName, Type<'c>)>,
}

/// Reads the mask, the attributes and the two types, of which the base's is at `base_position`.
fn parse_tail<'c>(parser: &mut OperationParser<'_, 'c>, base_position: usize) -> Result<Tail<'c>> {
    let mask = parse_trailing_operand(parser)?;
    parser.parse_attributes()?;
    let offset = parser.offset();
    parser.expect(Token::Colon)?;
    let types = parser.parse_type_list()?;
    let tail = complete(parser, &types, base_position, mask);
    parser.check_at(offset, tail)
}

/// Supplies the attributes and the mask's type, which the text may leave out.
fn complete<'c>(
    parser: &mut OperationParser<'_, 'c>,
    types: &[Type<'c>],
    base_position: usize,
    mask: Option<OperandName>,
) -> Result<Tail<'c>> {
    ensure!(types.len() == 2, "expected two types");
    let (context, base_type, vector) = (parser.context(), types[base_position], types[1 - base_position]);
    ensure!(
        base_type.shape().is_some() && !base_type.is_vector(),
        "expected a ranked tensor or memref, not {base_type}"
    );
    ensure!(vector.is_vector(), "expected a vector, not {vector}");
    let rank = |ty: Type| ty.shape().map_or(0, <[i64]>::len);
    let element = base_type.element_type_or_self();
    let map = match parser.state().attribute("permutation_map") {
        Some(map) => Map::decode(map),
        None => (rank(vector).checked_sub(rank(element)).filter(|&moved| moved <= rank(base_type)))
            .map(|moved| AffineMapAttribute::new(context, AffineMap::minor_identity(rank(base_type), moved))),
    };
    let Some(map) = map else { bail!("expected a `permutation_map` between {base_type} and {vector}") };
    parser.set_attribute("permutation_map", map);
    if parser.state().attribute("in_bounds").is_none() {
        parser.set_attribute("in_bounds", ArrayOf::<Bool>::encode(context, vec![false; map.map().result_count()]));
    }
    let Some(mask) = mask else { return Ok(Tail { base_type, vector, mask: None }) };
    if element.is_vector() {
        return Err(parser.error_at(mask.offset(), "a transfer of elements that are vectors cannot have a mask"));
    }
    let Some(ty) = mask_type(vector, map.map()) else { bail!("expected a map with a result for each dimension") };
    Ok(Tail { base_type, vector, mask: Some((mask, ty)) })
}

fn add_fields<'c>(
    parser: &mut OperationParser<'_, 'c>,
    fields: [(&[OperandName], Type<'c>); 3],
    mask: Option<(OperandName, Type<'c>)>,
) -> Result<()> {
    for (names, ty) in fields {
        parser.add_operands_of_type(names, ty)?;
        parser.end_operand_field();
    }
    if let Some((name, ty)) = mask {
        parser.add_operand(name, ty)?;
    }
    parser.end_operand_field();
    Ok(())
}

pub(crate) fn print_transfer(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let Some(transfer) = Transfer::of(operation, ir) else { return };
    let padding = operation.cast::<TransferReadOperation>(ir).map(|read| read.padding(ir));
    let typed = if padding.is_some() { [transfer.base, transfer.vector] } else { [transfer.vector, transfer.base] };
    printer.values_in(" ", if padding.is_some() { &typed[..1] } else { &typed }, "");
    printer.values_in("[", transfer.indices, "]");
    for value in padding.into_iter().chain(transfer.mask) {
        printer.values_in(", ", &[value], "");
    }
    let mut elided = vec!["operandSegmentSizes"];
    elided.extend(transfer.permutation_map.is_minor_identity().then_some("permutation_map"));
    elided.extend((!transfer.in_bounds.contains(&true)).then_some("in_bounds"));
    printer.attributes_except(operation, &elided);
    printer.text(" : ");
    printer.types_of(&typed);
}
