//! The syntax of the types and attributes that dialects declare with [`types!`](crate::types) and
//! [`attributes!`](crate::attributes).

mod compile;
mod macros;
mod parse;
mod print;

use std::sync::OnceLock;

use marlstone_ir::{
    Attribute, DialectAttribute, DialectType, Interface, Result, Type, bail,
    definition::{EnumerationSyntax, ParametricDefinition, Spelling},
    display::Printer,
};

use self::compile::ParametricStep;
use crate::{Delimiter, ParseLists, Parser, Token};

/// The values of parameters, of which any may be absent.
pub type Parameters<'c> = [Option<Attribute<'c>>];

/// A `custom<Name>($a, $b)` in the format of a type or attribute. Both functions get the parameters that it names.
pub struct ParameterDirective {
    /// The name between the angle brackets.
    pub name: &'static str,
    /// Reads the parameters. At the head of an optional group, it consumes nothing to say that the group is absent.
    pub parse: for<'c> fn(&mut Parser<'_, 'c>, &mut Parameters<'c>) -> Result<()>,
    /// Writes the parameters.
    pub print: for<'c> fn(&mut Printer<'c>, &Parameters<'c>),
}

/// The format string of one type or attribute, compiled on first use.
#[doc(hidden)]
pub struct ParametricFormat {
    text: &'static str,
    directives: &'static [ParameterDirective],
    steps: OnceLock<Vec<ParametricStep>>,
}

impl ParametricFormat {
    pub const fn new(text: &'static str, directives: &'static [ParameterDirective]) -> Self {
        Self { text, directives, steps: OnceLock::new() }
    }

    /// A bad format is a fault in the program, not in its input, and registering the dialect reports it.
    fn steps(&self, definition: &ParametricDefinition) -> &[ParametricStep] {
        self.steps.get_or_init(|| {
            compile::compile(self.text, self.directives, definition)
                .unwrap_or_else(|problem| panic!("the format of `{}` is invalid: {problem}", definition.name))
        })
    }
}

/// A type's own parsing function.
#[doc(hidden)]
pub struct TypeParser(pub for<'c> fn(&mut Parser<'_, 'c>) -> Result<Type<'c>>);

/// An attribute's own parsing function.
#[doc(hidden)]
pub struct AttributeParser(pub for<'c> fn(&mut Parser<'_, 'c>, Option<Type<'c>>) -> Result<Attribute<'c>>);

/// What the expansions of `types!` and `attributes!` name.
pub mod expansion {
    pub use marlstone_ir as ir;
    pub use pastey::paste;

    pub use super::{AttributeParser, ParametricFormat, TypeParser};

    /// An identifier without its `r#`.
    pub const fn unraw(name: &str) -> &str {
        if let [b'r', b'#', ..] = name.as_bytes() { name.split_at(2).1 } else { name }
    }
}

impl Interface for ParametricFormat {
    fn check_parametric(&self, definition: &'static ParametricDefinition) -> Result<()> {
        match compile::compile(self.text, self.directives, definition) {
            Ok(_) => Ok(()),
            Err(mistake) => bail!("has a bad format: {mistake}"),
        }
    }
}

impl Interface for TypeParser {}
impl Interface for AttributeParser {}

impl<'c> Parser<'_, 'c> {
    /// Reads and verifies what follows the mnemonic of a dialect's type: the `<3>` of `!llvm.ptr<3>`.
    pub fn parse_type_body(&mut self, definition: &'static ParametricDefinition) -> Result<Type<'c>> {
        let start = self.offset();
        let ty = self.nested(|parser| match definition.interfaces.get::<TypeParser>() {
            Some(TypeParser(parse)) => parse(parser),
            None => {
                Ok(DialectType::new(parser.context(), definition, &parser.parse_parameters(definition, None)?).into())
            }
        });
        self.verified_type(start, self.check_at(start, ty)?)
    }

    /// Reads and verifies what follows the mnemonic of a dialect's attribute. `ty` is the attribute's type, if known.
    pub(crate) fn parse_attribute_body(
        &mut self,
        definition: &'static ParametricDefinition,
        ty: Option<Type<'c>>,
    ) -> Result<Attribute<'c>> {
        let (context, start) = (self.context(), self.offset());
        if let Some(syntax) = definition.interfaces.get::<EnumerationSyntax>()
            && let Spelling::Enumeration(cases) = definition.parameters[0].rule.spelling
        {
            let separator = cases.separator.map(|text| if text.contains('|') { Token::Bar } else { Token::Comma });
            let list = |parser: &mut Self| {
                let mut value = parser.parse_case(cases)?;
                while separator.is_some_and(|separator| parser.eat(separator)) {
                    value |= parser.parse_case(cases)?;
                }
                Ok(value)
            };
            let value = if syntax.is_bracketed { self.enclosed(Delimiter::Angle, list)? } else { list(self)? };
            return Ok(DialectAttribute::new(context, definition, &[Some(cases.encode(context, value))]).into());
        }
        let attribute = self.nested(|parser| match definition.interfaces.get::<AttributeParser>() {
            Some(AttributeParser(parse)) => parse(parser, ty),
            None => Ok(DialectAttribute::new(context, definition, &parser.parse_parameters(definition, ty)?).into()),
        });
        self.verified_attribute(start, self.check_at(start, attribute)?)
    }

    /// Runs `parse` on the body of a recursive type. Meanwhile [`Self::is_inside`] holds for that type.
    pub fn inside<T>(&mut self, ty: DialectType<'c>, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.tables.require_main_reader()?;
        self.tables.open_types.push(ty);
        let result = parse(self);
        self.tables.open_types.pop();
        result
    }

    /// Whether the body of this recursive type is being read.
    pub fn is_inside(&self, ty: DialectType<'c>) -> bool {
        self.tables.open_types.contains(&ty)
    }
}
