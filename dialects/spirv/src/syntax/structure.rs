//! The text of modules, functions, entry points and specialization constants.

use marlstone_ir::interfaces::FitsSyntax;
use marlstone_ir::kinds::*;
use marlstone_ir::{FunctionType, Operation, Result, StringAttribute, bail};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, RegionArgument, RegionStyle, Token};
use marlstone_support::function::{self, Signature};

use super::{parse_bare, parse_into, parse_quoted, print_colon_type, set};
use crate::*;

/// The discardable attribute with the number by which the host overrides a `spirv.SpecConstant`.
pub(crate) const SPEC_ID: &str = "spec_id";

pub(crate) const SHOWS_ONLY_SPEC_ID: FitsSyntax =
    FitsSyntax(|operation, ir| operation.discardable_attributes(ir).iter().all(|(name, _)| name.as_str() == SPEC_ID));

fn print_name(symbol: Operation, printer: &mut OperationPrinter) {
    if let Some(name) = symbol.symbol_name(printer.ir()).map(StringAttribute::bytes) {
        printer.text(" ");
        printer.symbol_name(name);
    }
}

/// `@name Logical GLSL450 requires #spirv.vce<..> attributes {..} {body}`
pub(crate) fn parse_module(parser: &mut OperationParser) -> Result<()> {
    if let Some(name) = parser.parse_optional_symbol_name() {
        parser.set_attribute("sym_name", name);
    }
    let addressing = parse_bare(parser)?;
    set::<AddressingModel>(parser, "addressing_model", addressing);
    let memory = parse_bare(parser)?;
    set::<MemoryModel>(parser, "memory_model", memory);
    if parser.eat_keyword("requires") {
        parse_into::<Qualified<Requirements>>(parser, "vce_triple")?;
    }
    parser.parse_attributes_with_keyword()?;
    marlstone_support::syntax::parse_body(parser, &[])
}

pub(crate) fn print_module(module: ModuleOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_name(*module, printer);
    printer.display(format_args!(" {} {}", module.addressing_model(ir), module.memory_model(ir)));
    if let Some(requirements) = module.vce_triple(ir) {
        printer.text(" requires ");
        printer.attribute(requirements);
    }
    printer.attributes_with_keyword_except(module, &["sym_name", "addressing_model", "memory_model", "vce_triple"]);
    printer.text(" ");
    printer.region(module.body(ir), RegionStyle::FULL);
}

/// `@name(arguments) -> results`
fn parse_head<'c>(parser: &mut OperationParser<'_, 'c>) -> Result<Vec<RegionArgument<'c>>> {
    parse_into::<SymbolName>(parser, "sym_name")?;
    let Signature { arguments, inputs, results, .. } = Signature::parse(parser, false)?;
    let ty = FunctionType::new(parser.context(), inputs, results);
    set::<FunctionSignature>(parser, "function_type", ty);
    Ok(arguments)
}

fn print_head<'c>(callable: Operation, printer: &mut OperationPrinter<'_, 'c>, ty: FunctionType<'c>) {
    print_name(callable, printer);
    function::print_signature(callable, printer, &ty.inputs().to_vec(), &ty.results().to_vec(), false);
}

/// `attributes {..} {body}`
fn parse_tail<'c>(parser: &mut OperationParser<'_, 'c>, arguments: &[RegionArgument<'c>]) -> Result<()> {
    parser.parse_attributes_with_keyword()?;
    if parser.at(Token::LeftBrace) {
        parser.parse_region(arguments)?;
    } else {
        parser.add_empty_region();
    }
    Ok(())
}

fn print_tail(callable: Operation, printer: &mut OperationPrinter) {
    let shown = ["sym_name", "function_type", "arg_attrs", "res_attrs", "function_control"];
    printer.attributes_with_keyword_except(callable, &shown);
    function::print_body(callable, printer);
}

pub(crate) fn parse_function(parser: &mut OperationParser) -> Result<()> {
    let arguments = parse_head(parser)?;
    let control = parse_quoted(parser)?;
    set::<FunctionControl>(parser, "function_control", control);
    parse_tail(parser, &arguments)
}

pub(crate) fn print_function(function: FuncOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_head(*function, printer, function.function_type(ir));
    printer.display(format_args!(" \"{}\"", function.function_control(ir)));
    print_tail(*function, printer);
}

pub(crate) fn parse_graph(parser: &mut OperationParser) -> Result<()> {
    let arguments = parse_head(parser)?;
    parse_tail(parser, &arguments)
}

pub(crate) fn print_graph(graph: GraphARMOperation, printer: &mut OperationPrinter) {
    print_head(*graph, printer, graph.function_type(printer.ir()));
    print_tail(*graph, printer);
}

/// `@graph, @variable, @variable`
pub(crate) fn parse_graph_entry_point(parser: &mut OperationParser) -> Result<()> {
    parse_into::<FlatSymbolRef>(parser, "fn")?;
    let mut variables = Vec::new();
    while parser.eat(Token::Comma) {
        variables.push(parser.parse_value::<FlatSymbolRef>()?);
    }
    set::<ArrayOf<FlatSymbolRef>>(parser, "interface", variables);
    Ok(())
}

pub(crate) fn print_graph_entry_point(entry_point: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let variables = entry_point.attribute(ir, "interface").and_then(|it| it.cast::<marlstone_ir::ArrayAttribute>());
    let symbols = entry_point.attribute(ir, "fn").into_iter().chain(variables.into_iter().flatten());
    printer.text(" ");
    printer.separated(symbols, |printer, symbol| printer.attribute(symbol));
}

/// `"GLCompute" @function, @variable, @variable`
pub(crate) fn parse_entry_point(parser: &mut OperationParser) -> Result<()> {
    let model = parse_quoted(parser)?;
    set::<ExecutionModel>(parser, "execution_model", model);
    parse_graph_entry_point(parser)
}

pub(crate) fn print_entry_point(entry_point: EntryPointOperation, printer: &mut OperationPrinter) {
    let model = entry_point.execution_model(printer.ir());
    printer.display(format_args!(" \"{model}\""));
    print_graph_entry_point(*entry_point, printer);
}

/// `@function "LocalSize", 8, 8, 1`
pub(crate) fn parse_execution_mode(parser: &mut OperationParser) -> Result<()> {
    parse_into::<FlatSymbolRef>(parser, "fn")?;
    let mode = parse_quoted(parser)?;
    set::<ExecutionMode>(parser, "execution_mode", mode);
    let mut values = Vec::new();
    while parser.eat(Token::Comma) {
        values.push(parser.parse_value::<I32>()?);
    }
    set::<ArrayOf<I32>>(parser, "values", values);
    Ok(())
}

pub(crate) fn print_execution_mode(mode: ExecutionModeOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.symbol_name(mode.r#fn(ir).as_bytes());
    printer.display(format_args!(" \"{}\"", mode.execution_mode(ir)));
    for value in mode.values(ir) {
        printer.display(format_args!(", {value}"));
    }
}

/// `@name spec_id(3) = value`
pub(crate) fn parse_spec_constant(parser: &mut OperationParser) -> Result<()> {
    parse_into::<SymbolName>(parser, "sym_name")?;
    if parser.eat_keyword(SPEC_ID) {
        parser.enclosed(Delimiter::Paren, |parser| parse_into::<AnyInteger>(parser, SPEC_ID))?;
    }
    parser.expect(Token::Equal)?;
    parse_into::<Typed>(parser, "default_value")
}

pub(crate) fn print_spec_constant(constant: SpecConstantOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_name(*constant, printer);
    if let Some(id) = constant.attribute(ir, SPEC_ID) {
        printer.text(" spec_id(");
        printer.attribute_without_type(id);
        printer.text(")");
    }
    printer.text(" = ");
    printer.attribute(constant.default_value(ir));
}

/// `@name (constituents) : type`
fn parse_composite(parser: &mut OperationParser, constituents: fn(&mut OperationParser) -> Result<()>) -> Result<()> {
    parse_into::<SymbolName>(parser, "sym_name")?;
    parser.enclosed(Delimiter::Paren, constituents)?;
    parser.expect(Token::Colon)?;
    parse_into::<AnyType>(parser, "type")
}

pub(crate) fn parse_spec_composite(parser: &mut OperationParser) -> Result<()> {
    parse_composite(parser, |parser| parse_into::<ListOf<FlatSymbolRef>>(parser, "constituents"))
}

pub(crate) fn print_spec_composite(composite: SpecConstantCompositeOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_name(*composite, printer);
    printer.text(" (");
    printer.separated(composite.constituents(ir), |printer, symbol| printer.attribute(symbol));
    printer.text(")");
    print_colon_type(printer, composite.r#type(ir));
}

pub(crate) fn parse_spec_replicate(parser: &mut OperationParser) -> Result<()> {
    parse_composite(parser, |parser| parse_into::<FlatSymbolRef>(parser, "constituent"))
}

pub(crate) fn print_spec_replicate(
    composite: EXTSpecConstantCompositeReplicateOperation,
    printer: &mut OperationPrinter,
) {
    let ir = printer.ir();
    print_name(*composite, printer);
    printer.display(format_args!(" ({})", composite.constituent(ir)));
    print_colon_type(printer, composite.r#type(ir));
}

/// `wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`
pub(crate) fn parse_spec_operation(parser: &mut OperationParser) -> Result<()> {
    parser.expect_keyword("wraps")?;
    let location = parser.location();
    let block = parser.add_empty_region().add_block(parser.ir_mut(), &[], location);
    let wrapped = parser.parse_generic_operation(block)?;
    let ir = parser.ir_mut();
    let &[result] = wrapped.results(ir) else { bail!("must wrap an operation with one result") };
    let terminator = YieldOperation::builder(wrapped.location(ir)).operand(result).build(ir);
    block.append(ir, terminator);
    let ty = result.ty(ir);
    parser.add_result(ty);
    parser.parse_attributes()
}

pub(crate) fn print_spec_operation(wrapper: SpecConstantOperationOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    if let Some(wrapped) = wrapper.body(ir).operations(ir).next() {
        printer.text(" wraps ");
        printer.generic_operation(wrapped);
    }
}
