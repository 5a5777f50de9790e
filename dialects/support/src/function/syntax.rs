//! `private @name(%argument: type {attributes}) -> (type {attributes}) attributes {..} {body}`

use marlstone_ir::{
    ArrayAttribute, Attribute, DictionaryAttribute, FunctionType, Operation, Result, StringAttribute, Type,
    TypeAttribute,
};
use marlstone_parser::{Delimiter, OperationParser, OperationPrinter, ParseLists, RegionArgument, RegionStyle, Token};

use super::{argument_types, attributes_at, result_types};

/// The attributes that a function's name and signature spell, and its dictionary therefore leaves out.
pub const SIGNATURE_ATTRIBUTES: [&str; 5] = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// A function's arguments and results, as read from text.
#[derive(Debug, Default)]
pub struct Signature<'c> {
    /// The entry block's arguments. It is empty if the text gives only types.
    pub arguments: Vec<RegionArgument<'c>>,
    /// The arguments' types.
    pub inputs: Vec<Type<'c>>,
    /// The results' types.
    pub results: Vec<Type<'c>>,
    /// Whether the arguments end in `...`.
    pub is_variadic: bool,
}

type Annotated<'c> = (Type<'c>, Option<DictionaryAttribute<'c>>);

impl<'c> Signature<'c> {
    /// Reads `(arguments) -> results`, and sets the operation's `arg_attrs` and `res_attrs` if any are given.
    pub fn parse(parser: &mut OperationParser<'_, 'c>, may_be_variadic: bool) -> Result<Self> {
        let mut signature = Self::default();
        let mut inputs = Vec::new();
        parser.delimited(Delimiter::Paren, |parser| {
            if signature.is_variadic {
                return Err(parser.error("`...` must come last"));
            }
            if may_be_variadic && parser.eat(Token::Ellipsis) {
                signature.is_variadic = true;
                return Ok(());
            }
            let is_named = parser.at(Token::ValueIdentifier);
            if !inputs.is_empty() && is_named == signature.arguments.is_empty() {
                return Err(parser.error("either every argument has a name, or none has"));
            }
            if is_named {
                let argument = parser.parse_argument_with_attributes()?;
                inputs.push((argument.ty, argument.attributes));
                signature.arguments.push(argument);
                Ok(())
            } else {
                inputs.push(parse_annotated_type(parser)?);
                parser.skip_location()
            }
        })?;
        let results = match parser.eat(Token::Arrow) {
            false => Vec::new(),
            true if parser.at(Token::LeftParen) => parser.delimited(Delimiter::Paren, parse_annotated_type)?,
            true => vec![(parser.parse_type()?, None)],
        };
        signature.inputs = store_attributes(parser, "arg_attrs", &inputs);
        signature.results = store_attributes(parser, "res_attrs", &results);
        Ok(signature)
    }
}

fn parse_annotated_type<'c>(parser: &mut OperationParser<'_, 'c>) -> Result<Annotated<'c>> {
    let ty = parser.parse_type()?;
    Ok((ty, if parser.at(Token::LeftBrace) { Some(parser.parse_dictionary()?) } else { None }))
}

/// Sets the attribute `list` unless all its entries would be empty, and returns the types.
fn store_attributes<'c>(parser: &mut OperationParser<'_, 'c>, list: &str, items: &[Annotated<'c>]) -> Vec<Type<'c>> {
    let context = parser.context();
    let entries = items.iter().map(|(_, attributes)| attributes.unwrap_or(DictionaryAttribute::empty(context)));
    if entries.clone().any(|entry| !entry.is_empty()) {
        parser.set_attribute(list, ArrayAttribute::new(context, entries.map(Attribute::from)));
    }
    items.iter().map(|(ty, _)| *ty).collect()
}

/// Reads an optional `public`, `private` or `nested` into `sym_visibility`.
pub fn parse_visibility(parser: &mut OperationParser) {
    if let Some(visibility) = ["public", "private", "nested"].into_iter().find(|keyword| parser.eat_keyword(keyword)) {
        parser.set_attribute("sym_visibility", StringAttribute::new(parser.context(), visibility));
    }
}

/// Reads the body, or adds an empty region if none follows.
pub fn parse_body<'c>(parser: &mut OperationParser<'_, 'c>, arguments: &[RegionArgument<'c>]) -> Result<()> {
    let offset = parser.offset();
    if !parser.at(Token::LeftBrace) {
        parser.add_empty_region();
    } else if parser.parse_region(arguments)?.is_empty(parser.ir()) {
        return Err(parser.error_at(offset, "a function's body cannot be empty: leave out the braces to declare it"));
    }
    Ok(())
}

/// Reads a function whose `function_type` is a builtin one.
pub fn parse(parser: &mut OperationParser) -> Result<()> {
    parse_visibility(parser);
    let name = parser.parse_symbol_name()?;
    parser.set_attribute("sym_name", name);
    let Signature { arguments, inputs, results, .. } = Signature::parse(parser, false)?;
    parser.set_attribute("function_type", TypeAttribute::new(FunctionType::new(parser.context(), inputs, results)));
    let offset = parser.offset();
    if parser.eat_keyword("attributes") && parser.at(Token::LeftBrace) {
        let attributes = parser.parse_dictionary()?;
        if let Some(name) = SIGNATURE_ATTRIBUTES[..3].iter().find(|name| attributes.contains(name)) {
            return Err(parser.error_at(offset, format_args!("`{name}` belongs in the function's signature")));
        }
        parser.add_attributes(attributes)?;
    }
    parse_body(parser, &arguments)
}

/// Writes ` private @name`.
pub fn print_name(function: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    if let Some(visibility) = function.attribute(ir, "sym_visibility").and_then(|name| name.cast::<StringAttribute>()) {
        printer.text(" ");
        printer.text(visibility.as_str());
    }
    printer.text(" ");
    printer.symbol_name(function.symbol_name(ir).map_or(&[], StringAttribute::bytes));
}

/// Writes `(arguments) -> results`. The arguments have names if the function has a body.
pub fn print_signature<'c>(
    function: Operation,
    printer: &mut OperationPrinter<'_, 'c>,
    inputs: &[Type<'c>],
    results: &[Type<'c>],
    is_variadic: bool,
) {
    let ir = printer.ir();
    let arguments = function.regions(ir).first().map_or(&[][..], |body| body.arguments(ir));
    let print_type = |printer: &mut OperationPrinter<'_, 'c>, ty, attributes: Option<DictionaryAttribute<'c>>| {
        printer.ty(ty);
        if let Some(attributes) = attributes {
            printer.text(" ");
            printer.attribute(attributes);
        }
    };
    printer.text("(");
    printer.separated(inputs.iter().enumerate(), |printer, (index, &ty)| {
        let attributes = attributes_at(function, ir, "arg_attrs", index);
        match arguments.get(index) {
            Some(&argument) => printer.argument(argument, attributes),
            None => print_type(printer, ty, attributes),
        }
    });
    if is_variadic {
        printer.text(if inputs.is_empty() { "..." } else { ", ..." });
    }
    printer.text(")");
    if let [first, rest @ ..] = results {
        let is_bare =
            rest.is_empty() && !first.is::<FunctionType>() && attributes_at(function, ir, "res_attrs", 0).is_none();
        printer.text(if is_bare { " -> " } else { " -> (" });
        printer.separated(results.iter().enumerate(), |printer, (index, &ty)| {
            print_type(printer, ty, attributes_at(function, ir, "res_attrs", index));
        });
        printer.text(if is_bare { "" } else { ")" });
    }
}

/// Writes a space and the body, if there is one.
pub fn print_body(function: Operation, printer: &mut OperationPrinter) {
    let body = function.regions(printer.ir())[0];
    if !body.is_empty(printer.ir()) {
        printer.text(" ");
        printer.region(body, RegionStyle::WITHOUT_ARGUMENTS);
    }
}

/// Writes a function whose `function_type` is a builtin one.
pub fn print(function: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_name(function, printer);
    print_signature(function, printer, &argument_types(function, ir), &result_types(function, ir), false);
    printer.attributes_with_keyword_except(function, &SIGNATURE_ATTRIBUTES);
    print_body(function, printer);
}
