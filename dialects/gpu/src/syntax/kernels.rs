//! The operations that hold a kernel's code.

use marlstone_ir::{
    ArrayAttribute, Attribute, DictionaryAttribute, FunctionType, IntegerAttribute, Operation, Result, Type,
    TypeAttribute, Value, definition::AttributeKind, ensure, kinds::FlatSymbolRef,
};
use marlstone_parser::{
    Delimiter, OperandName, OperationParser, OperationPrinter, ParseLists, RegionArgument, RegionStyle, Token,
};
use marlstone_support::function::{self, Signature};

use super::parse_async;
use crate::{
    AsyncTokenType, GPUFuncOperation, KERNEL, LaunchOperation, WORKGROUP_ATTRIBUTIONS, WarpExecuteOnLane0Operation,
};

/// Each keyword that declares buffers, with the attribute that holds their dictionaries.
const ATTRIBUTIONS: [(&str, &str); 2] = [("workgroup", "workgroup_attrib_attrs"), ("private", "private_attrib_attrs")];

/// `workgroup(%buffer : type, ..) private(..)`, which become further arguments.
fn parse_attributions<'c>(parser: &mut OperationParser<'_, 'c>, arguments: &mut Vec<RegionArgument<'c>>) -> Result<()> {
    let context = parser.context();
    let takes_attributes = parser.definition() == GPUFuncOperation::definition();
    let parse = if takes_attributes {
        OperationParser::parse_argument_with_attributes
    } else {
        OperationParser::parse_argument
    };
    for (keyword, list) in ATTRIBUTIONS {
        let buffers = if parser.eat_keyword(keyword) { parser.delimited(Delimiter::Paren, parse)? } else { Vec::new() };
        let entries = buffers.iter().map(|buffer| buffer.attributes.unwrap_or(DictionaryAttribute::empty(context)));
        if entries.clone().any(|entry| !entry.is_empty()) {
            parser.set_attribute(list, ArrayAttribute::new(context, entries.map(Attribute::from)));
        }
        if keyword == "workgroup" {
            parser
                .set_attribute(WORKGROUP_ATTRIBUTIONS, IntegerAttribute::new(Type::i64(context), buffers.len() as i64));
        }
        arguments.extend(buffers);
    }
    Ok(())
}

fn print_attributions(kernel: Operation, printer: &mut OperationPrinter, buffers: [&[Value]; 2]) {
    for ((keyword, list), buffers) in ATTRIBUTIONS.into_iter().zip(buffers).filter(|(_, buffers)| !buffers.is_empty()) {
        printer.display(format_args!(" {keyword}("));
        printer.separated(buffers.iter().enumerate(), |printer, (index, &buffer)| {
            printer.values_in("", &[buffer], " : ");
            printer.types_of(&[buffer]);
            let attributes = function::attributes_at(kernel, printer.ir(), list, index);
            attributes.into_iter().for_each(|attributes| printer.optional_dictionary(attributes));
        });
        printer.text(")");
    }
}

/// `@name(arguments) -> results attributions kernel attributes {..} {body}`
pub(crate) fn parse_gpu_func(parser: &mut OperationParser) -> Result<()> {
    let (context, name) = (parser.context(), parser.parse_symbol_name()?);
    parser.set_attribute("sym_name", name);
    let start = parser.offset();
    let Signature { mut arguments, inputs, results, .. } = Signature::parse(parser, false)?;
    if arguments.len() != inputs.len() {
        return Err(parser.error_at(start, "the arguments of a gpu.func need names"));
    }
    parser.set_attribute("function_type", TypeAttribute::new(FunctionType::new(context, inputs, results)));
    parse_attributions(parser, &mut arguments)?;
    if parser.eat_keyword("kernel") {
        parser.set_attribute(KERNEL, Attribute::unit(context));
    }
    parser.parse_attributes_with_keyword()?;
    parser.parse_region(&arguments).map(drop)
}

pub(crate) fn print_gpu_func(kernel: GPUFuncOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let ty = kernel.function_type(ir);
    printer.text(" ");
    printer.symbol_name(kernel.symbol_name(ir).map_or(&[], |name| name.bytes()));
    function::print_signature(*kernel, printer, &ty.inputs().to_vec(), &ty.results().to_vec(), false);
    print_attributions(*kernel, printer, kernel.attributions(ir));
    printer.text(if kernel.is_kernel(ir) { " kernel" } else { "" });
    let signature = ["sym_name", "function_type", "arg_attrs", "res_attrs"];
    let spelled = [signature, [KERNEL, WORKGROUP_ATTRIBUTIONS, ATTRIBUTIONS[0].1, ATTRIBUTIONS[1].1]];
    printer.attributes_with_keyword_except(kernel, spelled.as_flattened());
    function::print_body(*kernel, printer);
}

/// `(%x, %y, %z) in (%size_x = %operand, ..)`
struct Grid {
    ids: Vec<OperandName>,
    sizes: Vec<OperandName>,
    operands: Vec<OperandName>,
}

fn parse_grid(parser: &mut OperationParser, keyword: &str) -> Result<Grid> {
    parser.expect_keyword(keyword)?;
    let ids = parser.delimited(Delimiter::Paren, |parser| Ok(parser.parse_untyped_argument()?.name))?;
    parser.expect_keyword("in")?;
    let start = parser.offset();
    let (sizes, operands) = parser.parse_assignments()?;
    if ids.len() != 3 || sizes.len() != 3 {
        return Err(parser.error_at(start, format_args!("`{keyword}` takes three ids and three sizes")));
    }
    Ok(Grid { ids, sizes: sizes.iter().map(|size| size.name).collect(), operands })
}

pub(crate) fn parse_launch(parser: &mut OperationParser) -> Result<()> {
    let (context, index) = (parser.context(), Type::index(parser.context()));
    let (token, dependencies) = parse_async(parser)?;
    ensure!(token.is_some() || !parser.has_result_names(), "gives a token only if it is `async`");
    parser.add_results(token.as_slice());
    parser.add_operands_of_type(&dependencies, AsyncTokenType::new(context))?;
    parser.end_operand_field();
    let clusters = parser.at_keyword("clusters").then(|| parse_grid(parser, "clusters")).transpose()?;
    let (blocks, threads) = (parse_grid(parser, "blocks")?, parse_grid(parser, "threads")?);
    for grid in [Some(&blocks), Some(&threads), clusters.as_ref()] {
        for axis in 0..3 {
            parser.add_operands_of_type(grid.map(|grid| grid.operands[axis]).as_slice(), index)?;
            parser.end_operand_field();
        }
    }
    if parser.eat_keyword("dynamic_shared_memory_size") {
        let size = parser.parse_operand()?;
        parser.add_operand(size, Type::i32(context))?;
    }
    parser.end_operand_field();
    for name in ["module", "function"] {
        if parser.eat_keyword(name) {
            let symbol = parser.enclosed(Delimiter::Paren, |parser| parser.parse_value::<FlatSymbolRef>())?;
            parser.set_attribute(name, FlatSymbolRef::encode(context, symbol));
        }
    }
    let mut names = [blocks.ids, threads.ids, blocks.sizes, threads.sizes].concat();
    names.extend(clusters.into_iter().flat_map(|clusters| [clusters.ids, clusters.sizes].concat()));
    let mut arguments = names.into_iter().map(|name| RegionArgument::new(name, index)).collect();
    parse_attributions(parser, &mut arguments)?;
    parser.parse_region(&arguments)?;
    parser.parse_attributes()
}

pub(crate) fn print_launch(launch: LaunchOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (arguments, dependencies) = (launch.body(ir).arguments(ir), launch.async_dependencies(ir));
    if launch.async_token(ir).is_some() {
        printer.text(" async");
        if !dependencies.is_empty() {
            printer.values_in(" [", dependencies, "]");
        }
    }
    let operands = &launch.operands(ir)[dependencies.len()..];
    let grids = [(" clusters(", 12, 15, 6), (" blocks(", 0, 6, 0), (" threads(", 3, 9, 3)];
    for (opening, ids, sizes, first) in grids.into_iter().skip(usize::from(!launch.has_clusters(ir))) {
        printer.values_in(opening, &arguments[ids..ids + 3], ") in (");
        printer.separated(0..3, |printer, axis| {
            printer.values_in("", &[arguments[sizes + axis]], " = ");
            printer.value(operands[first + axis]);
        });
        printer.text(")");
    }
    if let Some(size) = launch.dynamic_shared_memory_size(ir) {
        printer.values_in(" dynamic_shared_memory_size ", &[size], "");
    }
    for name in ["module", "function"] {
        if let Some(symbol) = launch.attribute(ir, name) {
            printer.display(format_args!(" {name}({symbol})"));
        }
    }
    print_attributions(*launch, printer, launch.attributions(ir));
    printer.text(" ");
    printer.region(launch.body(ir), RegionStyle::WITHOUT_ARGUMENTS);
    printer.attributes_except(launch, &["operandSegmentSizes", WORKGROUP_ATTRIBUTIONS, "module", "function"]);
}

/// `(%lane)[size] args(%values : types) -> (types) {body}`
pub(crate) fn parse_warp_execute_on_lane0(parser: &mut OperationParser) -> Result<()> {
    let context = parser.context();
    let lane = parser.enclosed(Delimiter::Paren, OperationParser::parse_operand)?;
    parser.add_operand(lane, Type::index(context))?;
    let size = parser.enclosed(Delimiter::Square, |parser| parser.parse_integer())?;
    parser.set_attribute("warp_size", IntegerAttribute::new(Type::i64(context), size));
    if parser.eat_keyword("args") {
        parser.enclosed(Delimiter::Paren, |parser| {
            let names = parser.parse_operands()?;
            parser.expect(Token::Colon)?;
            let types = parser.parse_type_list()?;
            parser.add_operands(&names, &types)
        })?;
    }
    marlstone_support::syntax::parse_results_and_body(parser)?;
    parser.parse_attributes()
}

pub(crate) fn print_warp_execute_on_lane0(warp: WarpExecuteOnLane0Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let (arguments, results) = (warp.args(ir), warp.results(ir));
    printer.values_in("(", &[warp.laneid(ir)], ")");
    printer.display(format_args!("[{}]", warp.warp_size(ir)));
    if !arguments.is_empty() {
        printer.values_in(" args(", arguments, " : ");
        printer.types_of(arguments);
        printer.text(")");
    }
    if !results.is_empty() {
        printer.text(" -> (");
        printer.types_of(results);
        printer.text(")");
    }
    printer.text(" ");
    printer.region(warp.warp_region(ir), RegionStyle::FULL.with_terminators(!results.is_empty()));
    printer.attributes_except(warp, &["warp_size"]);
}
