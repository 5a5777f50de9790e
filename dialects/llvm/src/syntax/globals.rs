//! Functions, globals and aliases.

use marlstone_ir::{
    Attribute, Operation, Result, StringAttribute, SymbolRefAttribute, Type, TypeAttribute, bail,
    definition::AttributeKind,
    kinds::{AnyInteger, I32},
};
use marlstone_parser::{Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, Token};
use marlstone_support::function::{self, Signature};

use super::{parse_case, print_case};
use crate::*;

/// The attributes that every symbol's syntax spells.
const SPELLED: [&str; 6] = ["sym_name", "linkage", "visibility_", "thread_local_", "unnamed_addr", "comdat"];

/// A linkage, which is `external` where it is left out.
pub(crate) const LINKAGE: Directive = Directive {
    name: "Linkage",
    parse: |parser, _| {
        parse_case(parser, "linkage", Linkage::External);
        Ok(())
    },
    print: |symbol, printer, targets| {
        targets[0]
            .attribute(symbol, printer.ir())
            .and_then(Linkage::decode)
            .into_iter()
            .for_each(|it| printer.display(it));
    },
};

fn parse_flag(parser: &mut OperationParser, keyword: &str, name: &str) {
    if parser.eat_keyword(keyword) {
        parser.set_attribute(name, Attribute::unit(parser.context()));
    }
}

/// `linkage visibility thread_local unnamed_addr`, each of which is optional.
fn parse_modifiers(parser: &mut OperationParser) {
    parse_case(parser, "linkage", Linkage::External);
    parse_case(parser, "visibility_", LinkerVisibility::Default);
    if parser.definition() != LLVMFuncOperation::definition() {
        parse_flag(parser, "thread_local", "thread_local_");
    }
    parse_case(parser, "unnamed_addr", UnnamedAddress::None);
}

/// What follows the linkage.
fn print_modifiers(symbol: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_case(
        printer,
        symbol.attribute(ir, "visibility_").and_then(LinkerVisibility::decode).unwrap_or(LinkerVisibility::Default),
        LinkerVisibility::Default,
    );
    printer.text(if symbol.attribute(ir, "thread_local_").is_some() { " thread_local" } else { "" });
    print_case(
        printer,
        symbol.attribute(ir, "unnamed_addr").and_then(UnnamedAddress::decode).unwrap_or(UnnamedAddress::None),
        UnnamedAddress::None,
    );
}

fn parse_name(parser: &mut OperationParser) -> Result<()> {
    parser.parse_symbol_name().map(|name| parser.set_attribute("sym_name", name))
}

fn print_name(symbol: Operation, printer: &mut OperationPrinter) {
    printer.text(" ");
    let name = symbol.symbol_name(printer.ir());
    printer.symbol_name(name.map_or(&[], StringAttribute::bytes));
}

fn parse_comdat(parser: &mut OperationParser) -> Result<()> {
    if parser.eat_keyword("comdat") {
        let selector = parser.enclosed(Delimiter::Paren, |parser| parser.parse_attribute_as::<SymbolRefAttribute>())?;
        parser.set_attribute("comdat", selector);
    }
    Ok(())
}

fn print_comdat(selector: Option<SymbolRefAttribute>, printer: &mut OperationPrinter) {
    selector.into_iter().for_each(|selector| printer.display(format_args!(" comdat({selector})")));
}

fn parse_optional_type<'c>(parser: &mut OperationParser<'_, 'c>) -> Result<Option<Type<'c>>> {
    parser.eat(Token::Colon).then(|| parser.parse_type()).transpose()
}

fn parse_initializer(parser: &mut OperationParser) -> Result<()> {
    if parser.at(Token::LeftBrace) {
        parser.parse_region(&[])?
    } else {
        parser.add_empty_region()
    };
    Ok(())
}

/// `modifiers constant @name(value) comdat(@selector) {attributes} : type {initializer}`
pub(crate) fn parse_global(parser: &mut OperationParser) -> Result<()> {
    let context = parser.context();
    parse_modifiers(parser);
    parse_flag(parser, "constant", "constant");
    parse_name(parser)?;
    let value = parser.enclosed(Delimiter::Paren, |parser| parser.parse_optional_attribute())?;
    value.into_iter().for_each(|value| parser.set_attribute("value", value));
    parse_comdat(parser)?;
    parser.parse_attributes()?;
    let ty = match (parse_optional_type(parser)?, value.and_then(|value| value.cast::<StringAttribute>())) {
        (Some(ty), _) => parse_initializer(parser).map(|()| ty)?,
        (None, Some(string)) => {
            parser.add_empty_region();
            *LlvmArrayType::new(context, Type::i8(context), string.bytes().len() as i64)
        }
        (None, None) => bail!("needs a type, unless its value is a string"),
    };
    parser.set_attribute("global_type", TypeAttribute::new(ty));
    Ok(())
}

pub(crate) fn print_global(global: GlobalOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.display(format_args!(" {}", global.linkage(ir)));
    print_modifiers(*global, printer);
    printer.text(if global.constant(ir) { " constant" } else { "" });
    print_name(*global, printer);
    printer.text("(");
    global.value(ir).into_iter().for_each(|value| printer.attribute(value));
    printer.text(")");
    print_comdat(global.comdat(ir), printer);
    printer.attributes_except(global, &[&SPELLED[..], &["global_type", "constant", "value"]].concat());
    if !global.value(ir).is_some_and(Attribute::is_string) {
        printer.text(" : ");
        printer.ty(global.global_type(ir));
        function::print_body(*global, printer);
    }
}

/// `modifiers @name {attributes} : type {initializer}`
pub(crate) fn parse_alias(parser: &mut OperationParser) -> Result<()> {
    parse_modifiers(parser);
    parse_name(parser)?;
    parser.parse_attributes()?;
    let ty = parser.parse_colon_type()?;
    parser.set_attribute("alias_type", TypeAttribute::new(ty));
    parser.parse_region(&[]).map(drop)
}

pub(crate) fn print_alias(alias: AliasOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.display(format_args!(" {}", alias.linkage(ir)));
    print_modifiers(*alias, printer);
    print_name(*alias, printer);
    printer.attributes_except(alias, &[&SPELLED[..], &["alias_type"]].concat());
    printer.text(" : ");
    printer.ty(alias.alias_type(ir));
    function::print_body(*alias, printer);
}

/// `modifiers convention @name(arguments) -> result vscale_range(1, 2) comdat(@selector) attributes {..} {body}`
pub(crate) fn parse_llvm_func(parser: &mut OperationParser) -> Result<()> {
    let context = parser.context();
    parse_modifiers(parser);
    parse_case(parser, "CConv", CallingConvention::C);
    let start = parser.offset();
    parse_name(parser)?;
    let Signature { arguments, inputs, results, is_variadic } = Signature::parse(parser, true)?;
    if results.len() > 1 || !inputs.iter().chain(&results).all(|&ty| is_compatible(ty)) {
        return Err(parser.error_at(start, "an llvm.func has only types that LLVM has, and at most one result"));
    }
    let result = results.first().copied().unwrap_or(*VoidType::new(context));
    parser.set_attribute(
        "function_type",
        TypeAttribute::new(LlvmFunctionType::new(context, result, inputs, is_variadic)),
    );
    if parser.eat_keyword("vscale_range") {
        let bounds = parser.delimited(Delimiter::Paren, |parser| parser.parse_field(&I32::RULE))?;
        let [Some(least), Some(most)] = bounds.into_iter().map(AnyInteger::decode).collect::<Vec<_>>()[..] else {
            return Err(parser.error("`vscale_range` takes two integers"));
        };
        parser.set_attribute("vscale_range", VScaleRangeAttribute::new(context, least, most));
    }
    parse_comdat(parser)?;
    parser.parse_attributes_with_keyword()?;
    if parser.at(Token::LeftBrace) {
        parser.parse_region(&arguments)?
    } else {
        parser.add_empty_region()
    };
    Ok(())
}

pub(crate) fn print_llvm_func(function: LLVMFuncOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let ty = function.function_type(ir);
    print_case(printer, function.linkage(ir), Linkage::External);
    print_modifiers(*function, printer);
    print_case(printer, function.calling_convention(ir), CallingConvention::C);
    print_name(*function, printer);
    function::print_signature(*function, printer, &ty.parameters(), ty.returned().as_slice(), ty.is_variadic());
    if let Some(range) = function.vscale_range(ir) {
        printer.display(format_args!(" vscale_range({}, {})", range.min_range().to_i64(), range.max_range().to_i64()));
    }
    print_comdat(function.comdat(ir), printer);
    let signature = ["function_type", "arg_attrs", "res_attrs", "CConv", "vscale_range"];
    printer.attributes_with_keyword_except(function, &[&SPELLED[..], &signature].concat());
    function::print_body(*function, printer);
}
