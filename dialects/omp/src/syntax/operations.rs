//! The operations that no format describes.

use marlstone_ir::{DenseArrayAttribute, Operation, Result, Type, definition::AttributeKind, ensure, kinds::*};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, RegionStyle, Token};

use crate::LoopHandleType;

/// `(%i, ..) : type = (%lower, ..) to (%upper, ..) inclusive step (%step, ..) collapse(2) tiles(4, 4) {body}`
pub(crate) fn parse_loop_nest(parser: &mut OperationParser) -> Result<()> {
    let context = parser.context();
    let mut variables = parser.delimited(Delimiter::Paren, |parser| parser.parse_untyped_argument())?;
    let ty = parser.parse_colon_type()?;
    variables.iter_mut().for_each(|variable| variable.ty = ty);
    let parse_list = |parser: &mut OperationParser<'_, '_>| {
        let names = parser.parse_operands_in(Delimiter::Paren)?;
        ensure!(names.len() == variables.len(), "needs bounds and a step for each of its variables");
        Ok(names)
    };
    parser.expect(Token::Equal)?;
    let mut operands = parse_list(parser)?;
    parser.expect_keyword("to")?;
    operands.extend(parse_list(parser)?);
    if parser.eat_keyword("inclusive") {
        parser.set_attribute("loop_inclusive", Unit::encode(context, ()));
    }
    parser.expect_keyword("step")?;
    operands.extend(parse_list(parser)?);
    if parser.eat_keyword("collapse") {
        let count = parser.enclosed(Delimiter::Paren, |parser| parser.parse_integer())?;
        if count > 1 {
            parser.set_attribute("collapse_num_loops", I64::encode(context, count));
        }
    }
    if parser.eat_keyword("tiles") {
        let sizes = parser.enclosed(Delimiter::Paren, |parser| parser.comma_separated(|it| it.parse_integer()))?;
        parser.set_attribute("tile_sizes", DenseArrayAttribute::i64s(context, &sizes));
    }
    parser.parse_region(&variables)?;
    parser.add_operands_of_type(&operands, ty)?;
    parser.parse_attributes()
}

pub(crate) fn print_loop_nest(nest: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let body = nest.regions(ir)[0];
    printer.values_in(" (", body.arguments(ir), ") : ");
    printer.types_of(&nest.operands(ir)[..1]);
    printer.values_in(" = (", nest.values_of(ir, "loop_lower_bounds"), ")");
    printer.values_in(" to (", nest.values_of(ir, "loop_upper_bounds"), ") ");
    printer.text(if nest.attribute(ir, "loop_inclusive").is_some() { "inclusive " } else { "" });
    printer.values_in("step (", nest.values_of(ir, "loop_steps"), ") ");
    if let Some(count @ 2..) = nest.attribute(ir, "collapse_num_loops").and_then(I64::decode) {
        printer.display(format_args!("collapse({count}) "));
    }
    if let Some(sizes) = nest.attribute(ir, "tile_sizes").and_then(I64Array::decode) {
        printer.text("tiles(");
        printer.separated(sizes, |printer, &size| printer.integer(size));
        printer.text(") ");
    }
    printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
    printer.optional_dictionary(nest.discardable_attributes(ir));
}

/// `(%handle) %i : type in range(%count) {body}`, where the handle is optional.
pub(crate) fn parse_canonical_loop(parser: &mut OperationParser) -> Result<()> {
    let mut handle = None;
    if parser.at(Token::LeftParen) {
        handle = Some(parser.enclosed(Delimiter::Paren, |parser| parser.parse_operand())?);
    }
    let mut variable = parser.parse_untyped_argument()?;
    let ty = parser.parse_colon_type()?;
    variable.ty = ty;
    parser.expect_keyword("in")?;
    parser.expect_keyword("range")?;
    let count = parser.enclosed(Delimiter::Paren, |parser| parser.parse_operand())?;
    parser.add_operand(count, ty)?;
    parser.add_operands_of_type(handle.as_slice(), LoopHandleType::new(parser.context()))?;
    parser.parse_region(&[variable])?;
    parser.parse_attributes()
}

pub(crate) fn print_canonical_loop(canonical: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (count, handle) = canonical.operands(ir).split_at(1);
    let body = canonical.regions(ir)[0];
    if !handle.is_empty() {
        printer.values_in("(", handle, ")");
    }
    printer.values_in(" ", body.arguments(ir), " : ");
    printer.types_of(count);
    printer.values_in(" in range(", count, ") ");
    printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
    printer.attributes_except(canonical, &[]);
}

/// `%device : type, allocated(%parameter, .. : type, ..), %size, ..`
pub(crate) fn parse_target_allocmem(parser: &mut OperationParser) -> Result<()> {
    let context = parser.context();
    let device = parser.parse_operand()?;
    let device_type = parser.parse_colon_type()?;
    parser.add_operand(device, device_type)?;
    parser.end_operand_field();
    parser.expect(Token::Comma)?;
    let allocated = parser.parse_field(&AnyType::RULE)?;
    parser.set_attribute("in_type", allocated);
    if parser.eat(Token::LeftParen) {
        let parameters = parser.parse_operands()?;
        parser.expect(Token::Colon)?;
        let types = parser.parse_type_list()?;
        parser.add_operands(&parameters, &types)?;
        parser.expect(Token::RightParen)?;
    }
    parser.end_operand_field();
    if parser.eat(Token::Comma) {
        let sizes = parser.parse_operands()?;
        parser.add_operands_of_type(&sizes, Type::index(context))?;
    }
    parser.end_operand_field();
    parser.add_result(Type::i64(context));
    parser.parse_attributes()
}

pub(crate) fn print_target_allocmem(allocation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let device = allocation.values_of(ir, "device");
    printer.values_in(" ", device, " : ");
    printer.types_of(device);
    printer.text(", ");
    allocation.attribute(ir, "in_type").into_iter().for_each(|ty| printer.attribute(ty));
    if let parameters @ [_, ..] = allocation.values_of(ir, "typeparams") {
        printer.values_in("(", parameters, " : ");
        printer.types_of(parameters);
        printer.text(")");
    }
    if let sizes @ [_, ..] = allocation.values_of(ir, "shape") {
        printer.values_in(", ", sizes, "");
    }
    printer.attributes_except(allocation, &["in_type", "operandSegmentSizes"]);
}
