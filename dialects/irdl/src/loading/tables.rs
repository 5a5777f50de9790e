//! The tables of a loaded dialect, which differ from each other only in their names.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use marlstone_ir::{
    ArrayAttribute, Attribute, Dialect, Interfaces, OperationDefinition, Result, Traits,
    constraints::{ANY_REGION, TypeConstraint, satisfying},
    definition::{Arity, AttributeKind, Instance, ListField, ParameterDefinition, ParametricDefinition},
    display::Printer,
    kinds::AnyAttribute,
};
use marlstone_parser::{__private::ParametricFormat, Delimiter, ParameterDirective, ParseLists, Parser, Token};

use super::schema;

/// The name of a dialect, and the full names of what it defines.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outline {
    pub(super) name: String,
    pub(super) operations: Vec<String>,
    pub(super) types: Vec<String>,
    pub(super) attributes: Vec<String>,
}

/// Contexts that load the same names share one table, so a program that reloads a dialect does not grow.
pub(super) fn dialect(outline: Outline) -> &'static Dialect {
    static KNOWN: Mutex<BTreeMap<&'static Outline, &'static Dialect>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(dialect) = known.get(&outline) {
        return dialect;
    }
    let outline = forever(outline);
    let dialect = forever(Dialect {
        name: &outline.name,
        documentation: DOCUMENTATION,
        operations: tables(&outline.operations, operation),
        types: tables(&outline.types, parametric),
        attributes: tables(&outline.attributes, parametric),
        interfaces: Interfaces(&[]),
        attachments: &[],
    });
    known.insert(outline, dialect);
    dialect
}

const DOCUMENTATION: &str = "Defined in IRDL.";
/// The schema checks the types.
const AS_DEFINED: TypeConstraint = satisfying("as its definition says", |_| true);

fn forever<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn tables<T>(names: &'static [String], table: fn(&'static str) -> T) -> &'static [&'static T] {
    names.iter().map(|name| forever(table(name))).collect::<Vec<_>>().leak()
}

fn operation(name: &'static str) -> OperationDefinition {
    OperationDefinition {
        name,
        documentation: DOCUMENTATION,
        operands: &[ListField { name: "operands", arity: Arity::Variadic, constraint: AS_DEFINED }],
        attributes: &[],
        results: &[ListField { name: "results", arity: Arity::Variadic, constraint: AS_DEFINED }],
        regions: &[ListField { name: "regions", arity: Arity::Variadic, constraint: ANY_REGION }],
        successors: &[],
        traits: Traits::empty(),
        rules: &[],
        interfaces: Interfaces(&[]),
        infer: None,
        verify: Some(schema::verify_operation),
        verify_regions: None,
        derived: Default::default(),
    }
    .counted()
}

/// The one stored parameter is an array of those that the definition lists.
fn parametric(name: &'static str) -> ParametricDefinition {
    static SYNTAX: ParametricFormat = ParametricFormat::new(
        "`` custom<Parameters>($parameters)",
        &[ParameterDirective { name: "Parameters", parse: parse_parameters, print: print_parameters }],
    );
    static INTERFACES: Interfaces = Interfaces(&[&SYNTAX]);
    ParametricDefinition {
        name,
        parameters: &[ParameterDefinition {
            name: "parameters",
            rule: AnyAttribute::RULE,
            optional: false,
            default: None,
        }],
        verify: Some(schema::verify_instance),
        print: |instance, printer| SYNTAX.print(instance, printer),
        alias: None,
        type_parameter: None,
        roles: &[],
        interfaces: INTERFACES,
    }
}

/// The parameters of a loaded type or attribute.
pub(super) fn parameters(instance: Instance<'_>) -> Vec<Attribute<'_>> {
    elements(instance.parameter(0))
}

fn elements(array: Option<Attribute<'_>>) -> Vec<Attribute<'_>> {
    let array = array.and_then(Attribute::cast::<ArrayAttribute>);
    array.into_iter().flat_map(ArrayAttribute::iter).collect()
}

fn parse_parameters<'c>(parser: &mut Parser<'_, 'c>, stored: &mut [Option<Attribute<'c>>]) -> Result<()> {
    let mut parameters = Vec::new();
    if parser.at(Token::Less) {
        parameters.extend(parser.delimited(Delimiter::Angle, Parser::parse_attribute)?);
    }
    stored[0] = Some(ArrayAttribute::new(parser.context(), parameters).into());
    Ok(())
}

fn print_parameters<'c>(printer: &mut Printer<'c>, stored: &[Option<Attribute<'c>>]) {
    let parameters = elements(stored[0]);
    if !parameters.is_empty() {
        printer.text("<");
        printer.comma_separated(parameters, |printer, parameter| printer.attribute(parameter));
        printer.text(">");
    }
}
