//! Pieces of custom syntax that several dialects have.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{AnyType, Bool, I32};
use marlstone_ir::{Operation, Result, TypeAttribute, ensure};
use marlstone_parser::{Directive, OperationParser, OperationPrinter, RegionArgument, RegionStyle, Token};

/// `custom<Name>(type($value))` for a value of the dialect's type `K`, whose name may be left out: `<3>` for
/// `!llvm.ptr<3>`. It is printed that way.
pub const fn short_type<K: AttributeKind>(name: &'static str) -> Directive {
    Directive {
        name,
        parse: |parser, targets| {
            let ty = AnyType::decode(parser.parse_field(&K::RULE)?);
            parser.bind_types(targets[0], ty.as_slice());
            Ok(())
        },
        print: |operation, printer, targets| {
            let ir = printer.ir();
            for value in targets[0].values(operation, ir) {
                printer.field(&K::RULE, *TypeAttribute::new(value.ty(ir)));
            }
        },
    }
}

/// Reads a region that may leave out its terminator.
pub fn parse_body<'c>(parser: &mut OperationParser<'_, 'c>, arguments: &[RegionArgument<'c>]) -> Result<()> {
    let body = parser.parse_region(arguments)?;
    parser.ensure_terminator(body);
    Ok(())
}

/// Reads `-> types {body}`, where the types are the results and may be left out.
pub fn parse_results_and_body(parser: &mut OperationParser) -> Result<()> {
    let results = parser.parse_optional_arrow_types()?;
    parser.add_results(&results);
    parse_body(parser, &[])
}

/// Reads what follows an `if`'s condition: `-> types {body} else {body} {attributes}`.
pub fn parse_branches(parser: &mut OperationParser) -> Result<()> {
    parse_results_and_body(parser)?;
    if parser.eat_keyword("else") {
        parse_body(parser, &[])?;
    } else {
        parser.add_empty_region();
    }
    parser.parse_attributes()
}

/// Writes ` {body} else {body}`.
pub fn print_branches(conditional: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let style = RegionStyle::WITHOUT_ARGUMENTS.with_terminators(!conditional.results(ir).is_empty());
    for (before, &region) in [" ", " else "].into_iter().zip(conditional.regions(ir)) {
        if !region.is_empty(ir) {
            printer.text(before);
            printer.region(region, style);
        }
    }
}

/// Reads `, read, locality<3>, data`.
pub fn parse_prefetch_hints(parser: &mut OperationParser) -> Result<()> {
    parse_choice(parser, "isWrite", "write", "read")?;
    parser.expect(Token::Comma)?;
    parser.expect_keyword("locality")?;
    parser.expect(Token::Less)?;
    let locality = parser.parse_field(&I32::RULE)?;
    parser.set_attribute("localityHint", locality);
    parser.expect(Token::Greater)?;
    parse_choice(parser, "isDataCache", "data", "instr")
}

fn parse_choice(parser: &mut OperationParser, attribute: &str, if_true: &str, if_false: &str) -> Result<()> {
    parser.expect(Token::Comma)?;
    let keyword = parser.parse_keyword()?;
    ensure!(keyword == if_true || keyword == if_false, "needs `{if_true}` or `{if_false}`, not `{keyword}`");
    parser.set_attribute(attribute, Bool::encode(parser.context(), keyword == if_true));
    Ok(())
}

/// Writes what [`parse_prefetch_hints`] reads.
pub fn print_prefetch_hints(prefetch: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let is_set = |name| prefetch.attribute(ir, name).and_then(Bool::decode) == Some(true);
    printer.text(if is_set("isWrite") { ", write, locality<" } else { ", read, locality<" });
    printer.integer(prefetch.attribute(ir, "localityHint").and_then(I32::decode).unwrap_or(0));
    printer.text(if is_set("isDataCache") { ">, data" } else { ">, instr" });
}
