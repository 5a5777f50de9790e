//! The syntax that no format can give.

use marlstone_ir::{Attribute, FunctionType, Operation, Result, TypeAttribute};
use marlstone_parser::{Directive, OperationParser, OperationPrinter, RegionStyle, Token};
use marlstone_support::function::{self, Signature};

use crate::*;

/// A local variable's type, which may be shortened to `ref to i32`.
pub(crate) const SHORT_LOCAL: Directive = Directive {
    name: "ShortLocal",
    parse: |parser, targets| {
        let local = parser.parse_value::<LocalRef>()?;
        parser.bind_types(targets[0], &[*local]);
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        for held in targets[0].values(operation, ir).iter().filter_map(|local| held_type(local.ty(ir))) {
            printer.display(format_args!(" ref to {held}"));
        }
    },
};

/// How MLIR writes the keyword `else`. It cannot read that back, but Marlstone can.
const PRINTED_ELSE: &str = "\"else \"";

/// `else {..}`, or nothing.
pub(crate) const ELSE_REGION: Directive = Directive {
    name: "ElseRegion",
    parse: |parser, targets| {
        let region = if parser.at_keyword("else") || parser.text() == PRINTED_ELSE {
            parser.advance();
            parser.parse_detached_region(&[])?
        } else {
            parser.ir_mut().create_region()
        };
        parser.bind_region(targets[0], region);
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        for &region in targets[0].regions(operation, ir).iter().filter(|region| !region.is_empty(ir)) {
            printer.text(PRINTED_ELSE);
            printer.region(region, RegionStyle::FULL);
        }
    },
};

fn parse_flag(parser: &mut OperationParser, keyword: &str, attribute: &str) {
    if parser.eat_keyword(keyword) {
        let unit = Attribute::unit(parser.context());
        parser.set_attribute(attribute, unit);
    }
}

/// `exported @name`
fn parse_name(parser: &mut OperationParser) -> Result<()> {
    parse_flag(parser, "exported", "exported");
    let name = parser.parse_symbol_name()?;
    parser.set_attribute("sym_name", name);
    Ok(())
}

fn print_name(symbol: Operation, printer: &mut OperationPrinter) {
    if symbol.attribute(printer.ir(), "exported").is_some() {
        printer.text(" exported");
    }
    function::print_name(symbol, printer);
}

/// As `func.func`, but the text gives the arguments as local variables, and the function's type what they hold.
pub(crate) fn parse_function(parser: &mut OperationParser) -> Result<()> {
    parse_name(parser)?;
    let Signature { arguments, inputs, results, .. } = Signature::parse(parser, false)?;
    let inputs = inputs.into_iter().map(|ty| held_type(ty).unwrap_or(ty));
    let ty = FunctionType::new(parser.context(), inputs, results);
    parser.set_attribute("functionType", TypeAttribute::new(ty));
    parser.parse_attributes_with_keyword()?;
    function::parse_body(parser, &arguments)
}

pub(crate) fn print_function(function: FuncOperation, printer: &mut OperationPrinter) {
    let ty = function.function_type(printer.ir());
    print_name(*function, printer);
    function::print_signature(*function, printer, &ty.inputs().to_vec(), &ty.results().to_vec(), false);
    let shown = ["sym_name", "sym_visibility", "exported", "functionType", "arg_attrs", "res_attrs"];
    printer.attributes_with_keyword_except(function, &shown);
    function::print_body(*function, printer);
}

/// `exported @name type mutable : {initializer}`
pub(crate) fn parse_global(parser: &mut OperationParser) -> Result<()> {
    parse_name(parser)?;
    let ty = parser.parse_type()?;
    parser.set_attribute("type", TypeAttribute::new(ty));
    parse_flag(parser, "mutable", "isMutable");
    parser.parse_attributes_with_keyword()?;
    parser.expect(Token::Colon)?;
    if parser.at(Token::LeftBrace) {
        parser.parse_region(&[])?;
    } else {
        parser.add_empty_region();
    }
    Ok(())
}

pub(crate) fn print_global(global: GlobalOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_name(*global, printer);
    printer.display(format_args!(" {}", global.r#type(ir)));
    printer.text(if global.is_mutable(ir) { " mutable" } else { "" });
    printer.attributes_with_keyword_except(global, &["sym_name", "exported", "type", "isMutable"]);
    printer.text(" :");
    if !global.initializer(ir).is_empty(ir) {
        printer.text(" ");
        printer.region(global.initializer(ir), RegionStyle::FULL);
    }
}
