//! The syntax of builtin types, attributes and locations, and the tables that a file's text refers to.

mod affine;
mod attributes;
mod elements;
mod locations;
mod memo;
mod metadata;
mod numbers;
mod symbols;
mod types;

use hashbrown::HashMap;
use marlstone_ir::{Attribute, Context, DialectType, DictionaryAttribute, DistinctAttribute, Result, Type};

use crate::{Parser, Token, parser::Known};

/// What earlier text has defined, or has shown to mean.
#[derive(Default)]
pub(crate) struct Tables<'s, 'c> {
    type_aliases: HashMap<&'s str, Known<Type<'c>>>,
    attribute_aliases: HashMap<&'s str, Known<Attribute<'c>>>,
    /// Types and attributes by their exact text, since programs repeat a few of them many times.
    types_by_text: HashMap<&'s [u8], Known<Type<'c>>>,
    attributes_by_text: HashMap<&'s [u8], Known<Attribute<'c>>>,
    dictionaries_by_text: HashMap<&'s [u8], Known<DictionaryAttribute<'c>>>,
    pub(crate) distinct: HashMap<u64, DistinctAttribute<'c>>,
    /// The context's key for each resource name of this file.
    pub(crate) resources: HashMap<Vec<u8>, marlstone_ir::StringAttribute<'c>>,
    pub(crate) external_resources: Vec<marlstone_ir::ExternalResource>,
    /// The recursive types whose bodies are being read.
    pub(crate) open_types: Vec<DialectType<'c>>,
    is_speculative: bool,
}

impl Tables<'_, '_> {
    pub(crate) fn for_helper(&self) -> Self {
        let (type_aliases, attribute_aliases) = (self.type_aliases.clone(), self.attribute_aliases.clone());
        Self { type_aliases, attribute_aliases, is_speculative: true, ..Self::default() }
    }

    /// Distinct attributes, resources and recursive types depend on the order of the whole file.
    pub(crate) fn require_main_reader(&self) -> Result<()> {
        marlstone_ir::ensure!(!self.is_speculative, "only the main reader may read this");
        Ok(())
    }
}

/// Reads a text that is exactly one type.
///
/// ```
/// let context = marlstone_ir::Context::new();
/// let ty = marlstone_parser::parse_type(&context, "tensor<2 x ? x f32>")?;
/// assert_eq!(ty.to_string(), "tensor<2x?xf32>");
/// # Ok::<(), marlstone_ir::Diagnostic>(())
/// ```
pub fn parse_type<'c>(context: &'c Context, text: &str) -> Result<Type<'c>> {
    parse_whole(context, text, Parser::parse_type)
}

/// Reads a text that is exactly one attribute.
///
/// ```
/// let context = marlstone_ir::Context::new();
/// let attribute = marlstone_parser::parse_attribute(&context, "dense<[7, 7]> : vector<2xi8>")?;
/// assert_eq!(attribute.to_string(), "dense<7> : vector<2xi8>");
/// # Ok::<(), marlstone_ir::Diagnostic>(())
/// ```
pub fn parse_attribute<'c>(context: &'c Context, text: &str) -> Result<Attribute<'c>> {
    parse_whole(context, text, Parser::parse_attribute)
}

fn parse_whole<'s, 'c, T>(
    context: &'c Context,
    text: &'s str,
    parse: fn(&mut Parser<'s, 'c>) -> Result<T>,
) -> Result<T> {
    let mut parser = Parser::new(context, text, "<text>");
    let item = parse(&mut parser)?;
    if parser.at(Token::End) { Ok(item) } else { Err(parser.expected(Token::End)) }
}
