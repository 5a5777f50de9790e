//! The syntax that no format can give.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::AnyType;
use marlstone_ir::{
    AffineMapAttribute, Attribute, MemRefType, Operation, RankedTensorType, Result, Type, TypeAttribute, Value, bail,
    ensure,
};
use marlstone_parser::{
    Delimiter, Directive, OperandName, OperationParser, OperationPrinter, RegionStyle, Target, Token,
};
use marlstone_support::syntax::{parse_prefetch_hints, parse_results_and_body, print_prefetch_hints};

use crate::verify::DmaOperands;
use crate::{
    AllocaScopeOperation, DmaStartOperation, GenericAtomicRmwOperation, PrefetchOperation, TransposeOperation,
};

/// `%memref[%i, %j]`, before its type is known.
struct Element(OperandName, Vec<OperandName>);

impl Element {
    fn parse(parser: &mut OperationParser) -> Result<Self> {
        Ok(Self(parser.parse_operand()?, parser.parse_operands_in(Delimiter::Square)?))
    }

    fn add<'c>(&self, parser: &mut OperationParser<'_, 'c>, ty: Type<'c>) -> Result<()> {
        parser.add_operand(self.0, ty)?;
        parser.add_operands_of_type(&self.1, Type::index(parser.context()))
    }

    fn print(printer: &mut OperationPrinter, (memref, indices): (Value, &[Value])) {
        printer.text(" ");
        printer.value(memref);
        printer.values_in("[", indices, "]");
    }
}

/// `type`, `type = uninitialized` or `type = elements`.
pub(crate) const TYPE_AND_INITIAL_VALUE: Directive =
    Directive { name: "TypeAndInitialValue", parse: parse_initial_value, print: print_initial_value };

fn parse_initial_value(parser: &mut OperationParser, targets: &[Target]) -> Result<()> {
    let ty = parser.parse_type()?;
    let Some(memref) = ty.cast::<MemRefType>().filter(|_| ty.has_static_shape()) else {
        bail!("needs a memref of static shape, not {ty}");
    };
    parser.bind_attribute(targets[0], TypeAttribute::new(ty));
    if !parser.eat(Token::Equal) {
        return Ok(());
    }
    let value = if parser.eat_keyword("uninitialized") {
        Attribute::unit(parser.context())
    } else {
        let tensor = RankedTensorType::new(memref.shape(), memref.element_type(), None);
        let value = parser.parse_attribute_of_type(Some(tensor.into()))?;
        ensure!(value.is_elements(), "needs elements or `uninitialized` as its initial value, not {value}");
        value
    };
    parser.bind_attribute(targets[1], value);
    Ok(())
}

fn print_initial_value(global: Operation, printer: &mut OperationPrinter, targets: &[Target]) {
    let ir = printer.ir();
    if let Some(ty) = targets[0].attribute(global, ir).and_then(AnyType::decode) {
        printer.ty(ty);
    }
    match targets[1].attribute(global, ir) {
        Some(value) if value.is_unit() => printer.text(" = uninitialized"),
        Some(value) => {
            printer.text(" = ");
            printer.attribute_without_type(value);
        }
        None => {}
    }
}

/// `-> (types) {body}`
pub(crate) fn parse_alloca_scope(parser: &mut OperationParser) -> Result<()> {
    parse_results_and_body(parser)?;
    parser.parse_attributes()
}

pub(crate) fn print_alloca_scope(scope: AllocaScopeOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let results = scope.results(ir);
    if results.is_empty() {
        printer.text("  ");
    } else {
        printer.text("  -> (");
        printer.types_of(results);
        printer.text(") ");
    }
    printer.region(scope.body_region(ir), RegionStyle::WITHOUT_ARGUMENTS.with_terminators(!results.is_empty()));
    printer.attributes_except(scope, &[]);
}

/// `%memref[%indices] : type {body}`
pub(crate) fn parse_generic_atomic_rmw(parser: &mut OperationParser) -> Result<()> {
    let (element, ty) = (Element::parse(parser)?, parser.parse_colon_type()?);
    element.add(parser, ty)?;
    parser.add_result(ty.element_type_or_self());
    parser.parse_region(&[])?;
    parser.parse_attributes()
}

pub(crate) fn print_generic_atomic_rmw(update: GenericAtomicRmwOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    Element::print(printer, (update.memref(ir), update.indices(ir)));
    printer.text(" : ");
    printer.ty(update.memref(ir).ty(ir));
    printer.text(" ");
    printer.region(update.atomic_body(ir), RegionStyle::FULL);
    printer.attributes_except(update, &[]);
}

/// Reads a comma and one of two keywords into a boolean attribute.
/// `%memref[%indices], read, locality<3>, data : type`
pub(crate) fn parse_prefetch(parser: &mut OperationParser) -> Result<()> {
    let element = Element::parse(parser)?;
    parse_prefetch_hints(parser)?;
    parser.parse_attributes()?;
    let ty = parser.parse_colon_type()?;
    element.add(parser, ty)
}

pub(crate) fn print_prefetch(prefetch: PrefetchOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    Element::print(printer, (prefetch.memref(ir), prefetch.indices(ir)));
    print_prefetch_hints(*prefetch, printer);
    printer.attributes_except(prefetch, &["isWrite", "localityHint", "isDataCache"]);
    printer.text(" : ");
    printer.ty(prefetch.memref(ir).ty(ir));
}

/// `%source[..], %target[..], %count, %tag[..], %stride, %count_per_stride : type, type, type`
pub(crate) fn parse_dma_start(parser: &mut OperationParser) -> Result<()> {
    let source = Element::parse(parser)?;
    parser.expect(Token::Comma)?;
    let target = Element::parse(parser)?;
    parser.expect(Token::Comma)?;
    let count = parser.parse_operand()?;
    parser.expect(Token::Comma)?;
    let tag = Element::parse(parser)?;
    let stride = if parser.eat(Token::Comma) { parser.parse_operands()? } else { Vec::new() };
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let [source_type, target_type, tag_type] = parser.parse_type_list()?[..] else {
        bail!("needs the types of the source, the target and the tag");
    };
    let index = Type::index(parser.context());
    source.add(parser, source_type)?;
    target.add(parser, target_type)?;
    parser.add_operand(count, index)?;
    tag.add(parser, tag_type)?;
    parser.add_operands_of_type(&stride, index)
}

pub(crate) fn print_dma_start(start: DmaStartOperation, printer: &mut OperationPrinter) {
    let Ok(DmaOperands { source, target, element_count, tag, stride }) = DmaOperands::of(start, printer.ir()) else {
        return;
    };
    Element::print(printer, source);
    printer.text(",");
    Element::print(printer, target);
    printer.text(", ");
    printer.value(element_count);
    printer.text(",");
    Element::print(printer, tag);
    if !stride.is_empty() {
        printer.text(", ");
        printer.values(stride);
    }
    printer.attributes_except(start, &[]);
    printer.text(" : ");
    printer.types_of(&[source.0, target.0, tag.0]);
}

/// `%source (i, j) -> (j, i) : type to type`
pub(crate) fn parse_transpose(parser: &mut OperationParser) -> Result<()> {
    let (source, permutation) = (parser.parse_operand()?, parser.parse_affine_map()?);
    parser.set_attribute("permutation", AffineMapAttribute::new(parser.context(), permutation));
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let source_type = parser.parse_type_as::<MemRefType>()?;
    parser.add_operand(source, source_type)?;
    parser.expect_keyword("to")?;
    let result = parser.parse_type_as::<MemRefType>()?;
    parser.add_result(result);
    Ok(())
}

pub(crate) fn print_transpose(transpose: TransposeOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.value(transpose.r#in(ir));
    printer.text(&format!(" {}", transpose.permutation(ir).map()));
    printer.attributes_except(transpose, &["permutation"]);
    printer.text(" : ");
    printer.types_of(transpose.operands(ir));
    printer.text(" to ");
    printer.types_of(transpose.results(ir));
}
