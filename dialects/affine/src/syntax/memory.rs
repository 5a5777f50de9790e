//! Operations that address memory.

use marlstone_ir::{
    MemRefType, Operation, OperationDefinition, Result, Type, VectorType, bail, ensure, interfaces::FitsSyntax,
};
use marlstone_parser::{Delimiter, OperandName, OperationParser, OperationPrinter, Token};
use marlstone_support::syntax::{parse_prefetch_hints, print_prefetch_hints};

use super::maps::{InlineMap, print_inline};
use crate::access::DmaMaps;
use crate::{Access, PrefetchOperation, VectorLoadOperation, VectorStoreOperation};

/// `%memref[%i + 1]`, before its type is known.
struct Element(OperandName, InlineMap);

impl Element {
    fn parse(parser: &mut OperationParser) -> Result<Self> {
        Ok(Self(parser.parse_operand()?, InlineMap::parse(parser, Delimiter::Square)?))
    }

    fn add<'c>(self, parser: &mut OperationParser<'_, 'c>, ty: impl Into<Type<'c>>, map_name: &str) -> Result<()> {
        parser.add_operand(self.0, ty)?;
        self.1.add(parser, map_name)
    }

    fn print(printer: &mut OperationPrinter, access: Access) {
        printer.text(" ");
        printer.value(access.memref);
        printer.text("[");
        print_inline(printer, access.indices);
        printer.text("]");
    }
}

fn moves_vector(definition: &OperationDefinition) -> bool {
    definition == VectorLoadOperation::definition() || definition == VectorStoreOperation::definition()
}

/// `%value, %memref[..] : memref-type, vector-type`, where only a store has the value and only a vector the last type.
pub(crate) fn parse_transfer(parser: &mut OperationParser) -> Result<()> {
    let mut stored = None;
    if parser.definition().results.is_empty() {
        stored = Some(parser.parse_operand()?);
        parser.expect(Token::Comma)?;
    }
    let element = Element::parse(parser)?;
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let memref = parser.parse_type_as::<MemRefType>()?;
    let mut ty = memref.element_type();
    if moves_vector(parser.definition()) {
        parser.expect(Token::Comma)?;
        ty = parser.parse_type_as::<VectorType>()?.into();
    }
    match stored {
        Some(value) => drop(parser.add_operand(value, ty)?),
        None => parser.add_result(ty),
    }
    element.add(parser, memref, "map")
}

pub(crate) fn print_transfer(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let Some(access) = Access::of(operation, ir) else { return };
    let loaded = operation.results(ir).first().copied();
    let moved = loaded.unwrap_or(operation.operands(ir)[0]);
    if loaded.is_none() {
        printer.values_in(" ", &[moved], ",");
    }
    Element::print(printer, access);
    printer.optional_dictionary(operation.discardable_attributes(ir));
    printer.text(" : ");
    printer.ty(access.memref.ty(ir));
    if moves_vector(operation.definition(ir)) {
        printer.text(", ");
        printer.ty(moved.ty(ir));
    }
}

/// `%memref[..], read, locality<3>, data : type`
pub(crate) fn parse_prefetch(parser: &mut OperationParser) -> Result<()> {
    let element = Element::parse(parser)?;
    parse_prefetch_hints(parser)?;
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let memref = parser.parse_type_as::<MemRefType>()?;
    element.add(parser, memref, "map")
}

pub(crate) fn print_prefetch(prefetch: PrefetchOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let Some(access) = Access::of(prefetch, ir) else { return };
    Element::print(printer, access);
    print_prefetch_hints(*prefetch, printer);
    printer.optional_dictionary(prefetch.discardable_attributes(ir));
    printer.text(" : ");
    printer.ty(access.memref.ty(ir));
}

/// `%memref[..], .., %count, %stride, %count_per_stride : types`
pub(crate) fn parse_dma(parser: &mut OperationParser) -> Result<()> {
    let Some(&DmaMaps(names)) = parser.definition().interfaces.get() else { bail!("is no DMA") };
    let mut elements = Vec::new();
    for _ in names {
        elements.push(Element::parse(parser)?);
        parser.expect(Token::Comma)?;
    }
    let mut counts = vec![parser.parse_operand()?];
    if parser.eat(Token::Comma) {
        counts.extend(parser.parse_operands()?);
    }
    parser.expect(Token::Colon)?;
    let types = parser.parse_type_list()?;
    ensure!(types.len() == names.len(), "needs {} types, but has {}", names.len(), types.len());
    for ((element, ty), name) in elements.into_iter().zip(types).zip(names) {
        element.add(parser, ty, name)?;
    }
    parser.add_operands_of_type(&counts, Type::index(parser.context()))
}

pub(crate) fn print_dma(dma: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (accesses, counts) = Access::of_dma(dma, ir).unwrap_or_default();
    for &access in &accesses {
        Element::print(printer, access);
        printer.text(",");
    }
    printer.values_in(" ", counts, " : ");
    printer.type_list(accesses.iter().map(|access| access.memref.ty(ir)));
}

/// A DMA's maps are discardable attributes, and its syntax has no place for others.
pub(crate) const HAS_ONLY_MAPS: FitsSyntax = FitsSyntax(|dma, ir| {
    let maps = dma.interface::<DmaMaps>(ir).map_or(&[][..], |maps| maps.0);
    dma.discardable_attributes(ir).iter().all(|(name, _)| maps.contains(&name.as_str()))
});
