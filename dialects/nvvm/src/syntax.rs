//! The text of the four `mma` products: `A[..] B[..] C[..] more[..] {attributes} : (a, b, c) -> result`.
//!
//! The registers of a fragment share one type, which also implies the element of some factors.

use marlstone_ir::{Attribute, Operation, Result, Type, constraints::*, definition::AttributeKind, ensure};
use marlstone_llvm::StructType;
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, Token};

use crate::{MmaOperation, MmaSpBlockScaleOperation, MmaType, constraints::V2F16};

const FRAGMENTS: [&str; 3] = ["A", "B", "C"];
const ELEMENT_ATTRIBUTES: [&str; 2] = ["multiplicandAPtxType", "multiplicandBPtxType"];

/// Integer operands in one pair of brackets, which a product has if it has `first_field`.
struct Clause {
    keyword: &'static str,
    first_field: &'static str,
    widths: &'static [u32],
}

const CLAUSES: [Clause; 4] = [
    Clause { keyword: "sparseMetadata", first_field: "sparse_metadata", widths: &[32] },
    Clause { keyword: "selector", first_field: "sparsity_selector", widths: &[32] },
    Clause { keyword: "scaleA", first_field: "scale_a_data", widths: &[32, 16, 16] },
    Clause { keyword: "scaleB", first_field: "scale_b_data", widths: &[32, 16, 16] },
];

/// The element of a factor with such registers. An integer can pack many sorts of element, so it implies none.
fn implied_element(register: Type) -> Option<MmaType> {
    let mut register = register;
    while let Some(fields) = register.cast().and_then(StructType::fields).filter(|_| is_literal(register)) {
        register = fields.iter().next()?;
    }
    let elements = [(F64, MmaType::F64), (F32, MmaType::Tf32), (F16, MmaType::F16), (V2F16, MmaType::F16)];
    elements.into_iter().find(|(registers, _)| registers.accepts(register)).map(|(_, element)| element)
}

/// Only a structure without a name is sure not to contain itself.
fn is_literal(ty: Type) -> bool {
    ty.cast::<StructType>().is_some_and(|structure| structure.name().is_none())
}

pub(crate) fn parse_product(parser: &mut OperationParser) -> Result<()> {
    let (context, definition) = (parser.context(), parser.definition());
    let mut fragments = Vec::new();
    for keyword in FRAGMENTS {
        parser.expect_keyword(keyword)?;
        fragments.push(parser.parse_operands_in(Delimiter::Square)?);
    }
    let mut scalars = Vec::new();
    for clause in CLAUSES.iter().filter(|clause| definition.field(clause.first_field).is_some()) {
        parser.expect_keyword(clause.keyword)?;
        let (operands, count) = (parser.parse_operands_in(Delimiter::Square)?, clause.widths.len());
        ensure!(operands.len() == count, "needs {count} operand(s) in `{}`", clause.keyword);
        scalars.extend(operands.into_iter().zip(clause.widths));
    }
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let registers = parser.delimited(Delimiter::Paren, |parser| parser.parse_type())?;
    ensure!(registers.len() == FRAGMENTS.len(), "needs one type each for A, B and C, but has {}", registers.len());
    parser.expect(Token::Arrow)?;
    let result = parser.parse_type()?;
    parser.add_result(result);

    for (operands, &register) in fragments.iter().zip(&registers) {
        parser.add_operands_of_type(operands, register)?;
        parser.end_operand_field();
    }
    for (operand, &width) in scalars {
        parser.add_operand(operand, Type::integer(context, width))?;
        parser.end_operand_field();
    }
    for (name, &register) in ELEMENT_ATTRIBUTES.into_iter().zip(&registers) {
        if let (None, Some(element)) = (parser.state().attribute(name), implied_element(register)) {
            parser.set_attribute(name, MmaType::encode(context, element));
        }
    }
    if definition == MmaSpBlockScaleOperation::definition() {
        parser.set_attribute("orderedMetadata", Attribute::unit(context));
    }
    Ok(())
}

pub(crate) fn print_product(product: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let fragments = [0, 1, 2].map(|field| product.operand_field(ir, field));
    // MLIR leaves a second space after each fragment of the plain product.
    let closing = if product.is::<MmaOperation>(ir) { "] " } else { "]" };
    for (keyword, fragment) in FRAGMENTS.into_iter().zip(fragments) {
        printer.display(format_args!(" {keyword}"));
        printer.values_in("[", fragment, closing);
    }
    let mut scalars = &product.operands(ir)[product.operand_field_range(ir, 2).end..];
    for clause in CLAUSES.iter().filter(|clause| product.definition(ir).field(clause.first_field).is_some()) {
        let (operands, rest) = scalars.split_at(clause.widths.len());
        printer.display(format_args!(" {}", clause.keyword));
        printer.values_in("[", operands, "]");
        scalars = rest;
    }

    let registers: Vec<_> = fragments.iter().filter_map(|fragment| fragment.first().copied()).collect();
    let mut elided = vec!["operandSegmentSizes"];
    for (name, register) in ELEMENT_ATTRIBUTES.into_iter().zip(&registers) {
        if product.attribute(ir, name).and_then(MmaType::decode) == implied_element(register.ty(ir)) {
            elided.push(name);
        }
    }
    printer.attributes_except(product, &elided);
    printer.text(" : ");
    printer.function_type_of(&registers, product.results(ir));
}
