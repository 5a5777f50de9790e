//! Calls and branches.

use marlstone_ir::{
    ArrayAttribute, Attribute, DenseArrayAttribute, DenseElementsAttribute, Operation, Result, StringAttribute,
    SymbolRefAttribute, Type, TypeAttribute, Value, VectorType, definition::AttributeKind, ensure, kinds::I32Array,
};
use marlstone_parser::{Delimiter, OperandName, OperationParser, OperationPrinter, ParseLists, Token};
use marlstone_support::function::{self, Signature};

use super::{parse_case, print_case};
use crate::*;

/// Operands with their types, not yet added to the operation.
#[derive(Default)]
struct Operands<'c>(Vec<OperandName>, Vec<Type<'c>>);

impl<'c> Operands<'c> {
    /// Appends `(%a, %b : type, type)` or `()`, and gives their number.
    fn parse(&mut self, parser: &mut OperationParser<'_, 'c>) -> Result<i32> {
        parser.enclosed(Delimiter::Paren, |parser| {
            let names = parser.parse_operands()?;
            if !names.is_empty() {
                parser.expect(Token::Colon)?;
                let types = parser.parse_type_list()?;
                ensure!(types.len() == names.len(), "gives {} types for {} values", types.len(), names.len());
                self.1.extend(types);
            }
            self.0.extend(&names);
            Ok(names.len() as i32)
        })
    }

    /// Appends what a successor is passed.
    fn parse_successor(&mut self, parser: &mut OperationParser<'_, 'c>) -> Result<i32> {
        parser.parse_successor()?;
        if parser.at(Token::LeftParen) { self.parse(parser) } else { Ok(0) }
    }

    fn add(self, parser: &mut OperationParser<'_, 'c>) -> Result<()> {
        parser.add_operands(&self.0, &self.1)
    }

    fn add_field(self, parser: &mut OperationParser<'_, 'c>) -> Result<()> {
        self.add(parser).map(|()| parser.end_operand_field())
    }
}

/// The runs of `values` whose lengths the attribute `sizes` gives.
fn runs<'a>(
    operation: Operation,
    sizes: &str,
    mut values: &'a [Value],
    printer: &OperationPrinter,
) -> Vec<&'a [Value]> {
    let sizes = operation.attribute(printer.ir(), sizes).and_then(I32Array::decode).unwrap_or_default();
    sizes.iter().map_while(|&size| values.split_off(..size as usize)).collect()
}

/// `["tag"(%a : type), ..]`, if there are any.
fn parse_bundles<'c>(parser: &mut OperationParser<'_, 'c>) -> Result<Operands<'c>> {
    let (context, mut operands, mut tags, mut sizes) = (parser.context(), Operands::default(), Vec::new(), Vec::new());
    if parser.at(Token::LeftSquare) {
        sizes = parser.delimited(Delimiter::Square, |parser| {
            tags.push(*StringAttribute::new(context, parser.parse_string()?));
            operands.parse(parser)
        })?;
    }
    if !tags.is_empty() {
        parser.set_attribute("op_bundle_tags", ArrayAttribute::new(context, tags));
    }
    parser.set_attribute("op_bundle_sizes", DenseArrayAttribute::i32s(context, &sizes));
    Ok(operands)
}

fn print_bundles(call: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let tags = call.attribute(ir, "op_bundle_tags").and_then(|tags| tags.cast::<ArrayAttribute>());
    let Some(tags) = tags.filter(|tags| !tags.is_empty()) else { return };
    let bundles = runs(call, "op_bundle_sizes", call.values_of(ir, "op_bundle_operands"), printer);
    printer.text(" [");
    printer.separated(tags.iter().zip(bundles), |printer, (tag, operands)| {
        printer.attribute(tag);
        printer.values_in("(", operands, if operands.is_empty() { "" } else { " : " });
        printer.types_of(operands);
        printer.text(")");
    });
    printer.text("]");
}

/// `@callee(%arguments)` or `%callee(%arguments)`. Gives the operands, and whether the first is the callee.
fn parse_callee(parser: &mut OperationParser) -> Result<(Vec<OperandName>, bool)> {
    let pointer = parser.parse_optional_operand()?;
    if pointer.is_none() {
        let callee = parser.parse_attribute_as::<SymbolRefAttribute>()?;
        parser.set_attribute("callee", callee);
    }
    Ok((pointer.into_iter().chain(parser.parse_operands_in(Delimiter::Paren)?).collect(), pointer.is_some()))
}

/// Gives the pointer of an indirect call, and the arguments.
fn print_callee<'a>(call: Operation, printer: &mut OperationPrinter<'a, '_>) -> (&'a [Value], &'a [Value]) {
    let callee = call.attribute(printer.ir(), "callee");
    let (pointer, arguments) = call.operand_field(printer.ir(), 0).split_at(usize::from(callee.is_none()));
    printer.values_in(" ", pointer, "");
    callee.into_iter().for_each(|callee| printer.attribute(callee));
    printer.values_in("(", arguments, ")");
    (pointer, arguments)
}

/// `vararg(type) bundles {attributes} : pointer-type, signature`. Adds the call's own operands and gives the bundles'.
fn parse_call_end<'c>(
    parser: &mut OperationParser<'_, 'c>,
    (names, is_indirect): (Vec<OperandName>, bool),
) -> Result<Operands<'c>> {
    if parser.definition() != CallIntrinsicOperation::definition() && parser.eat_keyword("vararg") {
        let ty = parser.enclosed(Delimiter::Paren, |parser| parser.parse_type())?;
        parser.set_attribute("var_callee_type", TypeAttribute::new(ty));
    }
    let bundles = parse_bundles(parser)?;
    parser.parse_attributes()?;
    parser.expect(Token::Colon)?;
    let mut types = Vec::new();
    if is_indirect {
        types.push(parser.parse_type()?);
        parser.expect(Token::Comma)?;
    }
    let Signature { inputs, results, arguments, .. } = Signature::parse(parser, false)?;
    ensure!(arguments.is_empty(), "cannot name the arguments in its signature");
    ensure!(results.len() <= 1 && !results.iter().any(|ty| ty.is::<VoidType>()), "gives one value or nothing");
    parser.add_results(&results);
    types.extend(inputs);
    ensure!(types.len() == names.len(), "gives {} types for {} operands", types.len(), names.len());
    Operands(names, types).add_field(parser).map(|()| bundles)
}

fn print_call_end(call: Operation, printer: &mut OperationPrinter, (pointer, arguments): (&[Value], &[Value])) {
    let ir = printer.ir();
    if let Some(ty) = call.attribute(ir, "var_callee_type") {
        printer.text(" vararg(");
        printer.attribute(ty);
        printer.text(")");
    }
    print_bundles(call, printer);
    let is_strict = call.attribute(ir, "fastmathFlags").and_then(FastmathFlags::decode) == Some(FastmathFlags::NONE);
    let spelled = [
        ["callee", "intrin", "var_callee_type", "CConv", "TailCallKind"],
        ["operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags", "arg_attrs", "res_attrs"],
    ];
    printer
        .attributes_except(call, &[spelled.as_flattened(), if is_strict { &["fastmathFlags"] } else { &[] }].concat());
    printer.text(" : ");
    printer.types_of(pointer);
    printer.text(if pointer.is_empty() { "" } else { ", " });
    let (inputs, results): (Vec<_>, Vec<_>) =
        (arguments.iter().map(|it| it.ty(ir)).collect(), call.result_types(ir).collect());
    function::print_signature(call, printer, &inputs, &results, false);
    printer.text(if results.is_empty() { " -> ()" } else { "" });
}

pub(crate) fn parse_call(parser: &mut OperationParser) -> Result<()> {
    parse_case(parser, "CConv", CallingConvention::C);
    parse_case(parser, "TailCallKind", TailCallKind::None);
    let callee = parse_callee(parser)?;
    parse_call_end(parser, callee)?.add_field(parser)
}

pub(crate) fn print_call(call: CallOperation, printer: &mut OperationPrinter) {
    print_case(printer, call.calling_convention(printer.ir()), CallingConvention::C);
    print_case(printer, call.tail_call_kind(printer.ir()), TailCallKind::None);
    let operands = print_callee(*call, printer);
    print_call_end(*call, printer, operands);
}

pub(crate) fn parse_call_intrinsic(parser: &mut OperationParser) -> Result<()> {
    let name = parser.parse_attribute_as::<StringAttribute>()?;
    parser.set_attribute("intrin", name);
    let arguments = parser.parse_operands_in(Delimiter::Paren)?;
    parse_call_end(parser, (arguments, false))?.add_field(parser)
}

pub(crate) fn print_call_intrinsic(call: CallIntrinsicOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(" ");
    printer.quoted(call.intrin(ir).as_bytes());
    printer.values_in("(", call.args(ir), ")");
    print_call_end(*call, printer, (&[], call.args(ir)));
}

pub(crate) fn parse_invoke(parser: &mut OperationParser) -> Result<()> {
    parse_case(parser, "CConv", CallingConvention::C);
    let (callee, mut normal, mut unwind) = (parse_callee(parser)?, Operands::default(), Operands::default());
    parser.expect_keyword("to")?;
    normal.parse_successor(parser)?;
    parser.expect_keyword("unwind")?;
    unwind.parse_successor(parser)?;
    let bundles = parse_call_end(parser, callee)?;
    [normal, unwind, bundles].into_iter().try_for_each(|field| field.add_field(parser))
}

pub(crate) fn print_invoke(call: InvokeOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_case(printer, call.calling_convention(ir), CallingConvention::C);
    let operands = print_callee(*call, printer);
    printer.text(" to ");
    printer.successor(call.normal_dest(ir), call.normal_dest_operands(ir));
    printer.text(" unwind ");
    printer.successor(call.unwind_dest(ir), call.unwind_dest_operands(ir));
    print_call_end(*call, printer, operands);
}

/// `%condition bundles : type`
pub(crate) fn parse_assume(parser: &mut OperationParser) -> Result<()> {
    let (condition, bundles, ty) = (parser.parse_operand()?, parse_bundles(parser)?, parser.parse_colon_type()?);
    parser.add_operand(condition, ty)?;
    bundles.add(parser)?;
    parser.parse_attributes()
}

pub(crate) fn print_assume(assumption: AssumeOperation, printer: &mut OperationPrinter) {
    printer.values_in(" ", &[assumption.cond(printer.ir())], "");
    print_bundles(*assumption, printer);
    printer.text(" : i1");
    printer.attributes_except(assumption, &["op_bundle_sizes", "op_bundle_tags"]);
}

/// `cleanup (catch %value : type) (filter %value : type) : type`
pub(crate) fn parse_landingpad(parser: &mut OperationParser) -> Result<()> {
    if parser.eat_keyword("cleanup") {
        parser.set_attribute("cleanup", Attribute::unit(parser.context()));
    }
    while parser.eat(Token::LeftParen) {
        if !parser.eat_keyword("filter") {
            parser.expect_keyword("catch")?;
        }
        let (clause, ty) = (parser.parse_operand()?, parser.parse_colon_type()?);
        parser.add_operand(clause, ty)?;
        parser.expect(Token::RightParen)?;
    }
    parser.parse_attributes()?;
    let ty = parser.parse_colon_type()?;
    parser.add_result(ty);
    Ok(())
}

pub(crate) fn print_landingpad(pad: LandingpadOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.text(if pad.cleanup(ir) { " cleanup " } else { " " });
    for &clause in pad.clauses(ir) {
        printer.values_in(if clause.ty(ir).is::<LlvmArrayType>() { "(filter " } else { "(catch " }, &[clause], " : ");
        printer.ty(clause.ty(ir));
        printer.text(") ");
    }
    printer.attributes_except(pad, &["cleanup"]);
    printer.text(": ");
    printer.ty(pad.res(ir).ty(ir));
}

/// `%value : type, default [case: destination, ..]`
pub(crate) fn parse_switch(parser: &mut OperationParser) -> Result<()> {
    let (value, ty) = (parser.parse_operand()?, parser.parse_colon_type()?);
    ensure!(ty.is_integer(), "needs an integer to switch on, not {ty}");
    parser.expect(Token::Comma)?;
    let (mut default, mut cases, mut values) = (Operands::default(), Operands::default(), Vec::new());
    default.parse_successor(parser)?;
    let sizes = parser.delimited(Delimiter::Square, |parser| {
        values.push(parser.parse_integer()?);
        parser.expect(Token::Colon)?;
        cases.parse_successor(parser)
    })?;
    if !values.is_empty() {
        let values = DenseElementsAttribute::from_i64s(VectorType::new(&[values.len() as i64], ty), &values);
        parser.set_attribute("case_values", values);
    }
    parser.set_attribute("case_operand_segments", DenseArrayAttribute::i32s(parser.context(), &sizes));
    [Operands(vec![value], vec![ty]), default, cases].into_iter().try_for_each(|field| field.add_field(parser))?;
    parser.parse_attributes()
}

pub(crate) fn print_switch(switch: SwitchOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", &[switch.value(ir)], " : ");
    printer.ty(switch.value(ir).ty(ir));
    printer.text(", ");
    printer.successor(switch.default_destination(ir), switch.default_operands(ir));
    printer.text(" [");
    let passed = runs(*switch, "case_operand_segments", switch.case_operands(ir), printer);
    let values = switch.case_values(ir).into_iter().flat_map(DenseElementsAttribute::bits);
    for (index, (value, (&block, operands))) in values.zip(switch.case_destinations(ir).iter().zip(passed)).enumerate()
    {
        printer.text(if index == 0 { "" } else { "," });
        printer.newline();
        printer.display(format_args!("  {}: ", value.wrapping_to_i64(true)));
        printer.successor(block, operands);
    }
    printer.newline();
    printer.text("]");
    printer.attributes_except(switch, &["case_values", "case_operand_segments", "operandSegmentSizes"]);
}

/// `%address : type, [destinations]`
pub(crate) fn parse_indirect_br(parser: &mut OperationParser) -> Result<()> {
    let mut operands = Operands(vec![parser.parse_operand()?], vec![parser.parse_colon_type()?]);
    parser.expect(Token::Comma)?;
    let sizes = parser.delimited(Delimiter::Square, |parser| operands.parse_successor(parser))?;
    parser.set_attribute("indbr_operand_segments", DenseArrayAttribute::i32s(parser.context(), &sizes));
    operands.add(parser)?;
    parser.parse_attributes()
}

pub(crate) fn print_indirect_br(branch: IndirectBrOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", &[branch.addr(ir)], " : ");
    printer.ty(branch.addr(ir).ty(ir));
    printer.text(", [");
    let passed = runs(*branch, "indbr_operand_segments", branch.succ_operands(ir), printer);
    for (index, (&block, operands)) in branch.successors(ir).iter().zip(&passed).enumerate() {
        printer.text(if index == 0 { "" } else { "," });
        printer.newline();
        printer.successor(block, operands);
    }
    if !passed.is_empty() {
        printer.newline();
    }
    printer.text("]");
    printer.attributes_except(branch, &["indbr_operand_segments"]);
}
