//! `vector.contract` and `vector.outerproduct`.

use marlstone_ir::definition::{AttributeKind, Enumeration};
use marlstone_ir::kinds::{ArrayOf, Map, Str};
use marlstone_ir::{DictionaryAttribute, Result, ensure};
use marlstone_parser::{OperationParser, OperationPrinter, Token};

use crate::shapes::{self, dimensions};
use crate::{CombiningKind, ContractOperation, IteratorType, OuterProductOperation};

/// `{indexing_maps = .., iterator_types = ..} %lhs, %rhs, %acc : type, type into type`
pub(crate) fn parse_contract(parser: &mut OperationParser) -> Result<()> {
    let offset = parser.offset();
    let attributes = parser.parse_attribute_as::<DictionaryAttribute>()?;
    let mut operands = vec![parser.parse_operand()?];
    for _ in 0..2 {
        parser.expect(Token::Comma)?;
        operands.push(parser.parse_operand()?);
    }
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let mut types = parser.parse_type_list()?;
    parser.expect_keyword("into")?;
    let result = parser.parse_type()?;
    // Older text also gives the accumulator's type.
    types.truncate(2);
    types.push(result);
    parser.add_operands(&operands, &types)?;
    parser.add_result(result);

    let names = attributes.get("iterator_types").and_then(ArrayOf::<Str>::decode);
    let Some(iterator_types) = names.and_then(|names| names.into_iter().map(IteratorType::from_name).collect()) else {
        return Err(parser.error_at(offset, r#"expected `iterator_types`, each "parallel" or "reduction""#));
    };
    parser.add_attributes(attributes)?;
    parser.set_attribute("iterator_types", ArrayOf::<IteratorType>::encode(parser.context(), iterator_types));
    Ok(())
}

pub(crate) fn print_contract(contract: ContractOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" {indexing_maps = ");
    printer.attribute(ArrayOf::<Map>::encode(ir.context(), contract.indexing_maps(ir)));
    printer.text(", iterator_types = [");
    printer.separated(contract.iterator_types(ir), |printer, iterator_type| {
        printer.quoted(IteratorType::CASES.name(iterator_type.to_bits()).unwrap_or_default().as_bytes());
    });
    printer.text("], kind = ");
    printer.attribute(CombiningKind::encode(ir.context(), contract.kind(ir)));
    printer.values_in("} ", contract.operands(ir), "");
    printer.optional_dictionary(contract.discardable_attributes(ir));
    printer.text(" : ");
    printer.types_of(&contract.operands(ir)[..2]);
    printer.text(" into ");
    printer.types_of(contract.results(ir));
}

/// `%lhs, %rhs, %acc : lhs-type, rhs-type`
pub(crate) fn parse_outer_product(parser: &mut OperationParser) -> Result<()> {
    let operands = parser.parse_operands()?;
    parser.parse_attributes()?;
    let lhs = parser.parse_colon_type()?;
    parser.expect(Token::Comma)?;
    let rhs = parser.parse_type()?;
    ensure!((2..=3).contains(&operands.len()), "needs two or three operands");
    let shape: Vec<_> = [lhs, rhs].into_iter().filter_map(|ty| dimensions(ty).first().copied()).collect();
    ensure!(lhs.is_vector(), "needs a vector as its first operand, not {lhs}");
    let result = shapes::vector(&shape, lhs.element_type_or_self());
    parser.add_result(result);
    parser.add_operands(&operands, &[lhs, rhs, result][..operands.len()])
}

pub(crate) fn print_outer_product(product: OuterProductOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", product.operands(ir), "");
    // MLIR leaves out the kind where there is nothing to combine with.
    if product.acc(ir).is_some() || product.has_discardable_attributes(ir) {
        printer.attributes_except(product, &[]);
    }
    printer.text(" : ");
    printer.types_of(&product.operands(ir)[..2]);
}
