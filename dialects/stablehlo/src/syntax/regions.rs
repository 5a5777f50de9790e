//! `stablehlo.reduce` and `stablehlo.while`.

use marlstone_ir::{
    Arena, Builder, Create, DenseArrayAttribute, FunctionType, Operation, OperationDefinition, OperationState,
    RankedTensorType, Region, Result, Traits, Type, interfaces::SetName,
};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, RegionStyle, Token};

use super::{
    apply_signature,
    attributes::{parse_integers, print_integers},
    print_signature,
};
use crate::{DIALECT, ReduceOperation, ReturnOperation};

/// Whether `applies` may name it.
fn is_combiner(definition: &OperationDefinition) -> bool {
    definition.dialect_name() == DIALECT.name && definition.traits.contains(Traits::Commutative)
}

fn scalar_of(ty: Type<'_>) -> Type<'_> {
    RankedTensorType::new(&[], ty.element_type_or_self(), None).into()
}

pub(crate) fn parse_reduce(parser: &mut OperationParser) -> Result<()> {
    let mut inputs = Vec::new();
    let mut initial = Vec::new();
    while parser.eat(Token::LeftParen) {
        inputs.push(parser.parse_operand()?);
        parser.expect_keyword("init")?;
        parser.expect(Token::Colon)?;
        initial.push(parser.parse_operand()?);
        parser.expect(Token::RightParen)?;
        parser.eat(Token::Comma);
    }
    let mut combiner = None;
    if parser.eat_keyword("applies") {
        let start = parser.offset();
        combiner = Some(parser.parse_operation_name()?).filter(|definition| is_combiner(definition));
        if combiner.is_none() {
            return Err(parser.error_at(start, "can apply only a commutative StableHLO operation"));
        }
    }
    parser.expect_keyword("across")?;
    parser.expect_keyword("dimensions")?;
    parser.expect(Token::Equal)?;
    let dimensions = DenseArrayAttribute::i64s(parser.context(), &parse_integers(parser)?);
    parser.set_attribute("dimensions", dimensions);
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let signature = parser.parse_type_as::<FunctionType>()?;
    apply_signature(parser, &[inputs, initial].concat(), signature)?;
    match (combiner, signature.inputs().iter().next()) {
        (Some(combiner), Some(input)) => add_combining_body(parser, combiner, scalar_of(input)),
        _ => parse_reducer(parser)?,
    }
    Ok(())
}

fn add_combining_body<'c>(parser: &mut OperationParser<'_, 'c>, combiner: &'static OperationDefinition, ty: Type<'c>) {
    let location = parser.location();
    let region = parser.add_empty_region();
    let ir = parser.ir_mut();
    let block = region.add_block(ir, &[ty, ty], location);
    let mut state = OperationState::new(combiner, location);
    state.add_operands(block.arguments(ir));
    state.add_results(&[ty]);
    let builder = &mut Builder::at_end(ir, block);
    let combined = builder.create(&state).results(builder)[0];
    ReturnOperation::builder(location).values(&[combined]).build(builder);
}

/// The text pairs each accumulator with its element. The block has all accumulators first.
fn parse_reducer(parser: &mut OperationParser) -> Result<()> {
    parser.expect_keyword("reducer")?;
    let mut accumulators = Vec::new();
    let mut elements = Vec::new();
    while parser.eat(Token::LeftParen) {
        accumulators.push(parser.parse_argument()?);
        parser.expect(Token::Comma)?;
        elements.push(parser.parse_argument()?);
        parser.expect(Token::RightParen)?;
    }
    parser.parse_region(&[accumulators, elements].concat()).map(drop)
}

/// The one operation of a body that `applies` would give back as it is.
fn applied_operation(reduce: ReduceOperation, ir: &Arena) -> Option<Operation> {
    let body = reduce.body(ir).entry_block(ir)?;
    let combiner = body.first_operation(ir)?;
    let terminator = combiner.next(ir).filter(|it| it.is::<ReturnOperation>(ir) && it.next(ir).is_none())?;
    let scalar = scalar_of(reduce.inputs(ir).first()?.ty(ir));
    let is_plain = is_combiner(combiner.definition(ir))
        && combiner.operands(ir) == body.arguments(ir)
        && combiner.operand_types(ir).chain(combiner.result_types(ir)).all(|ty| ty == scalar)
        && terminator.operands(ir) == combiner.results(ir)
        && !combiner.has_discardable_attributes(ir)
        && !terminator.has_discardable_attributes(ir);
    is_plain.then_some(combiner)
}

pub(crate) fn print_reduce(reduce: ReduceOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.separated(reduce.inputs(ir).iter().zip(reduce.init_values(ir)), |printer, (&input, &initial)| {
        printer.values_in("(", &[input], " init: ");
        printer.values_in("", &[initial], ")");
    });
    let applied = applied_operation(reduce, ir);
    if let Some(combiner) = applied {
        printer.display(format_args!(" applies {}", combiner.name(ir)));
    }
    printer.text(" across dimensions = ");
    print_integers(printer, reduce.dimensions(ir));
    printer.attributes_except(reduce, &["dimensions"]);
    print_signature(*reduce, printer);
    if applied.is_some() {
        return;
    }
    printer.newline();
    printer.text(" reducer");
    let arguments = reduce.body(ir).arguments(ir);
    let (accumulators, elements) = arguments.split_at(arguments.len() / 2);
    for (&accumulator, &element) in accumulators.iter().zip(elements) {
        printer.text("(");
        printer.separated([accumulator, element], |printer, argument| printer.argument(argument, None));
        printer.text(") ");
    }
    printer.text(" ");
    printer.region(reduce.body(ir), RegionStyle::WITHOUT_ARGUMENTS);
}

pub(crate) fn parse_while(parser: &mut OperationParser) -> Result<()> {
    let mut arguments = Vec::new();
    let operands = parser.delimited(Delimiter::Paren, |parser| {
        arguments.push(parser.parse_untyped_argument()?);
        parser.expect(Token::Equal)?;
        parser.parse_operand()
    })?;
    let mut types = Vec::new();
    if !operands.is_empty() {
        parser.expect(Token::Colon)?;
        types = parser.parse_type_list()?;
    }
    let signature = FunctionType::new(parser.context(), types.clone(), types.clone());
    apply_signature(parser, &operands, signature)?;
    for (argument, ty) in arguments.iter_mut().zip(types) {
        argument.ty = ty;
    }
    parser.parse_attributes_with_keyword()?;
    for keyword in ["cond", "do"] {
        parser.expect_keyword(keyword)?;
        parser.parse_region(&arguments)?;
    }
    Ok(())
}

pub(crate) fn print_while(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let operands = operation.operands(ir);
    let regions = operation.regions(ir);
    printer.text("(");
    printer.separated(regions[0].arguments(ir).iter().zip(operands), |printer, (&argument, &initial)| {
        printer.values_in("", &[argument], " = ");
        printer.value(initial);
    });
    printer.text(")");
    if !operands.is_empty() {
        printer.text(" : ");
        printer.types_of(operands);
    }
    printer.attributes_with_keyword_except(operation, &[]);
    printer.newline();
    for (keyword, &region) in ["cond ", " do "].into_iter().zip(regions) {
        printer.text(keyword);
        printer.region(region, RegionStyle::WITHOUT_ARGUMENTS);
    }
}

pub(crate) fn name_carried_values(_: Operation, region: Region, ir: &Arena, set_name: SetName) {
    for &argument in region.arguments(ir) {
        set_name(argument, &"iterArg");
    }
}
