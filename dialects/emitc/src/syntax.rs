//! The syntax that no format can give.

use std::collections::HashSet;

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{AnyType, I64Array};
use marlstone_ir::{
    Arena, Attribute, DenseArrayAttribute, FunctionType, Operation, RankedTensorType, Result, StringAttribute, Type,
    TypeAttribute, ensure,
};
use marlstone_parser::{Directive, OperationParser, OperationPrinter, RegionArgument, RegionStyle, Token};
use marlstone_support::syntax::{parse_body, print_branches};

use crate::*;

const BODY: RegionStyle = RegionStyle::WITHOUT_ARGUMENTS.with_terminators(false);

/// An lvalue type, which may be shortened to `<i32>`.
pub(crate) const SHORT_LVALUE: Directive = Directive {
    name: "ShortLvalue",
    parse: |parser, targets| {
        let lvalue = parser.parse_value::<LValue>()?;
        parser.bind_types(targets[0], &[*lvalue]);
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        for held in targets[0].values(operation, ir).iter().filter_map(|value| held_type(value.ty(ir))) {
            printer.text("<");
            printer.ty(held);
            printer.text(">");
        }
    },
};

/// The type of the attribute that initializes a variable of type `ty`.
pub(crate) fn initializer_type(ty: Type<'_>) -> Type<'_> {
    ty.cast::<CArrayType>().map_or(ty, |array| *RankedTensorType::new(array.shape(), array.element_type(), None))
}

/// `type = value`, of which the value is optional.
pub(crate) const TYPE_AND_INITIAL_VALUE: Directive = Directive {
    name: "TypeAndInitialValue",
    parse: |parser, targets| {
        let ty = parser.parse_type()?;
        parser.bind_attribute(targets[0], TypeAttribute::new(ty));
        if parser.eat(Token::Equal) {
            let value = parser.parse_attribute_of_type(Some(initializer_type(ty)))?;
            ensure!(
                verify::is_number(value) || value.is_elements() || value.is::<OpaqueValueAttribute>(),
                "cannot start as {value}"
            );
            parser.bind_attribute(targets[1], value);
        }
        Ok(())
    },
    print: |variable, printer, targets| {
        if let Some(ty) = targets[0].attribute(variable, printer.ir()).and_then(AnyType::decode) {
            printer.ty(ty);
        }
        if let Some(value) = targets[1].attribute(variable, printer.ir()) {
            printer.text(" = ");
            printer.attribute_without_type(value);
        }
    },
};

/// `case 1 {..} case 2 {..}`
pub(crate) const SWITCH_CASES: Directive = Directive {
    name: "SwitchCases",
    parse: |parser, targets| {
        let mut cases = Vec::new();
        while parser.eat_keyword("case") {
            cases.push(parser.parse_integer()?);
            let region = parser.parse_detached_region(&[])?;
            parser.bind_region(targets[1], region);
        }
        let cases = DenseArrayAttribute::i64s(parser.context(), &cases);
        parser.bind_attribute(targets[0], cases);
        Ok(())
    },
    print: |switch, printer, targets| {
        let ir = printer.ir();
        let cases = targets[0].attribute(switch, ir).and_then(I64Array::decode).unwrap_or_default();
        for (case, &region) in cases.iter().zip(targets[1].regions(switch, ir)) {
            printer.newline();
            printer.display(format_args!("case {case} "));
            printer.region(region, RegionStyle::WITHOUT_ARGUMENTS);
        }
    },
};

pub(crate) fn parse_do(parser: &mut OperationParser) -> Result<()> {
    let body = parser.parse_region(&[])?;
    if body.is_empty(parser.ir()) {
        let location = parser.location();
        body.add_block(parser.ir_mut(), &[], location);
    }
    parser.expect_keyword("while")?;
    parser.parse_region(&[])?;
    parser.parse_attributes_with_keyword()
}

pub(crate) fn print_do(do_while: DoOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.region(do_while.body_region(ir), RegionStyle::FULL);
    printer.text(" while ");
    printer.region(do_while.condition_region(ir), RegionStyle::FULL);
    printer.attributes_with_keyword_except(do_while, &[]);
}

pub(crate) fn parse_expression(parser: &mut OperationParser) -> Result<()> {
    let operands = parser.parse_operands()?;
    if parser.eat_keyword("noinline") {
        let unit = Attribute::unit(parser.context());
        parser.set_attribute("do_not_inline", unit);
    }
    parser.expect(Token::Colon)?;
    let signature: FunctionType = parser.parse_type_as()?;
    let inputs = signature.inputs().to_vec();
    parser.add_operands(&operands, &inputs)?;
    parser.add_results(&signature.results().to_vec());
    let arguments: Vec<_> = operands.iter().zip(inputs).map(|(&name, ty)| RegionArgument::new(name, ty)).collect();
    parser.parse_isolated_region(&arguments)?;
    Ok(())
}

/// The region's arguments take the operands' names, so no operand may repeat. There is no place for attributes.
pub(crate) fn expression_fits(expression: Operation, ir: &Arena) -> bool {
    let mut seen = HashSet::new();
    let has_own_name =
        |value: marlstone_ir::Value| value.defining_operation(ir).is_none_or(|it| it.results(ir).len() == 1);
    let arguments = expression.regions(ir).iter().flat_map(|region| region.arguments(ir));
    !expression.has_discardable_attributes(ir)
        && expression.operands(ir).iter().all(|&operand| seen.insert(operand) && has_own_name(operand))
        && arguments.map(|argument| argument.ty(ir)).eq(expression.operand_types(ir))
}

pub(crate) fn print_expression(expression: ExpressionOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (operands, region) = (expression.defs(ir), expression.region(ir));
    printer.values_in(" ", operands, if expression.do_not_inline(ir) { " noinline : " } else { " : " });
    printer.function_type_of(operands, &[expression.result(ir)]);
    for (&argument, &operand) in region.arguments(ir).iter().zip(operands) {
        printer.shadow(argument, operand);
    }
    printer.text(" ");
    printer.region(region, RegionStyle::WITHOUT_ARGUMENTS);
}

pub(crate) fn parse_for(parser: &mut OperationParser) -> Result<()> {
    let counter = parser.parse_value_name()?;
    parser.expect(Token::Equal)?;
    let lower = parser.parse_operand()?;
    parser.expect_keyword("to")?;
    let upper = parser.parse_operand()?;
    parser.expect_keyword("step")?;
    let step = parser.parse_operand()?;
    let ty = if parser.eat(Token::Colon) { parser.parse_type()? } else { Type::index(parser.context()) };
    parser.add_operands_of_type(&[lower, upper, step], ty)?;
    parse_body(parser, &[RegionArgument::new(counter, ty)])?;
    parser.parse_attributes()
}

pub(crate) fn print_for(for_loop: ForOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (body, step) = (for_loop.region(ir), for_loop.step(ir));
    printer.values_in(" ", body.arguments(ir), " = ");
    printer.value(for_loop.lower_bound(ir));
    printer.values_in(" to ", &[for_loop.upper_bound(ir)], " step ");
    printer.value(step);
    printer.text(" ");
    if !step.ty(ir).is_index() {
        printer.text(" : ");
        printer.ty(step.ty(ir));
        printer.text(" ");
    }
    printer.region(body, BODY);
    printer.attributes_except(for_loop, &[]);
}

pub(crate) fn parse_if(parser: &mut OperationParser) -> Result<()> {
    let condition = parser.parse_operand()?;
    let boolean = Type::i1(parser.context());
    parser.add_operand(condition, boolean)?;
    marlstone_support::syntax::parse_branches(parser)
}

pub(crate) fn print_if(conditional: Operation, printer: &mut OperationPrinter) {
    printer.values_in(" ", conditional.operands(printer.ir()), "");
    print_branches(conditional, printer);
    printer.attributes_except(conditional, &[]);
}

pub(crate) fn parse_include(parser: &mut OperationParser) -> Result<()> {
    let context = parser.context();
    let is_standard = parser.eat(Token::Less);
    let path = StringAttribute::new(context, parser.parse_string()?);
    parser.set_attribute("include", path);
    if is_standard {
        parser.expect(Token::Greater)?;
        parser.set_attribute("is_standard_include", Attribute::unit(context));
    }
    parser.parse_attributes()
}

pub(crate) fn print_include(include: IncludeOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (open, close) = if include.is_standard_include(ir) { (" <", ">") } else { (" ", "") };
    printer.text(open);
    printer.quoted(include.include(ir).as_bytes());
    printer.text(close);
    printer.attributes_except(include, &["include", "is_standard_include"]);
}
