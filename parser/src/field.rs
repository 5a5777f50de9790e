//! Attributes in the short forms that a format allows, given what their field's kind already tells.

use marlstone_ir::{
    ArrayAttribute, Attribute, DenseArrayAttribute, Result, StringAttribute, TypeAttribute,
    definition::{AttributeKind, AttributeRule, EnumerationDefinition, Spelling},
};

use crate::{Delimiter, ParseLists, Parser, Token};

impl<'c> Parser<'_, 'c> {
    /// Reads a value of the kind `K` as a format writes it, and checks it.
    pub fn parse_value<K: AttributeKind>(&mut self) -> Result<K::Value<'c>> {
        let (start, attribute) = (self.offset(), self.parse_field(&K::RULE)?);
        let value = K::decode(attribute).filter(|_| (K::RULE.accepts)(attribute));
        value.ok_or_else(|| self.error_at(start, format_args!("expected {}, found {attribute}", K::RULE.summary)))
    }

    /// Reads an attribute as a format writes it. The verifier, not this, holds it to [`AttributeRule::accepts`].
    pub fn parse_field(&mut self, rule: &AttributeRule) -> Result<Attribute<'c>> {
        let context = self.context();
        match rule.spelling {
            Spelling::Full => self.parse_attribute(),
            Spelling::WithoutType(ty) => self.parse_attribute_of_type(Some(ty(context))),
            Spelling::SymbolName => self.parse_symbol_name().map(Into::into),
            Spelling::Keyword => Ok(StringAttribute::new(context, self.parse_keyword_or_string()?).into()),
            Spelling::Enumeration(cases) => Ok(cases.encode(context, self.parse_case(cases)?)),
            Spelling::Stripped(_) | Spelling::DenseArray(_) if self.at(Token::HashIdentifier) => self.parse_attribute(),
            Spelling::Stripped(definition) => self.parse_attribute_body(definition(), None),
            Spelling::StrippedType(definition) if !self.at(Token::BangIdentifier) => {
                Ok(TypeAttribute::new(self.parse_type_body(definition())?).into())
            }
            Spelling::StrippedType(_) | Spelling::Type => Ok(TypeAttribute::new(self.parse_type()?).into()),
            Spelling::DenseArray(element) => {
                let element = element(context);
                let values = self.delimited(Delimiter::Square, |parser| parser.parse_array_element(element))?;
                Ok(DenseArrayAttribute::new(element, values).into())
            }
            Spelling::List(element) => {
                Ok(ArrayAttribute::new(context, self.comma_separated(|parser| parser.parse_field(element))?).into())
            }
        }
    }

    /// [`Self::parse_field`], if such a field starts here.
    pub(crate) fn parse_optional_field(&mut self, rule: &AttributeRule) -> Result<Option<Attribute<'c>>> {
        let context = self.context();
        let is_present = match rule.spelling {
            // A brace would open the attribute dictionary or a region, unless the field is itself a dictionary.
            Spelling::Full | Spelling::WithoutType(_) if self.at(Token::LeftBrace) => {
                (rule.accepts)(marlstone_ir::DictionaryAttribute::empty(context).into())
            }
            Spelling::Full => return self.parse_optional_attribute(),
            // Likewise, a symbol may be the name that follows the field.
            Spelling::WithoutType(_) if self.at(Token::AtIdentifier) => {
                (rule.accepts)(marlstone_ir::FlatSymbolRefAttribute::new(context, "name").into())
            }
            // And a parenthesis may open a list of operands rather than a function type.
            Spelling::WithoutType(_) if self.at(Token::LeftParen) => {
                (rule.accepts)(TypeAttribute::new(marlstone_ir::FunctionType::new(context, [], [])).into())
            }
            Spelling::WithoutType(ty) => return self.parse_optional_attribute_of_type(Some(ty(context))),
            Spelling::Type => return Ok(self.parse_optional_type()?.map(|ty| TypeAttribute::new(ty).into())),
            Spelling::SymbolName => self.at(Token::AtIdentifier),
            Spelling::Keyword => self.at(Token::BareIdentifier) || self.at(Token::String),
            Spelling::Enumeration(cases) => self.at_case(cases),
            Spelling::DenseArray(_) => self.at(Token::LeftSquare) || self.at(Token::HashIdentifier),
            Spelling::StrippedType(_) => self.at(Token::Less) || self.at(Token::BangIdentifier),
            Spelling::Stripped(definition) => {
                let first = definition().parameters.first().map(|parameter| parameter.rule.spelling);
                matches!(self.token(), Token::Less | Token::HashIdentifier)
                    || matches!(first, Some(Spelling::Enumeration(cases)) if self.at_case(cases))
            }
            Spelling::List(element) => {
                let mut elements = Vec::from_iter(self.parse_optional_field(element)?);
                while !elements.is_empty() && self.eat(Token::Comma) {
                    elements.push(self.parse_field(element)?);
                }
                return Ok((!elements.is_empty()).then(|| ArrayAttribute::new(context, elements).into()));
            }
        };
        is_present.then(|| self.parse_field(rule)).transpose()
    }

    /// Reads a case's name, or a string that holds one or a list of flags.
    pub(crate) fn parse_case(&mut self, cases: &EnumerationDefinition) -> Result<u64> {
        let Some(value) = self.current_case(cases) else {
            let names: Vec<_> = cases.cases.iter().map(|case| case.0).collect();
            return Err(self.expected(format_args!("one of `{}`", names.join("`, `"))));
        };
        self.advance();
        Ok(value)
    }

    /// A string counts too, so that a misspelt case is reported as one.
    fn at_case(&self, cases: &EnumerationDefinition) -> bool {
        self.at(Token::String) || self.current_case(cases).is_some()
    }

    fn current_case(&self, cases: &EnumerationDefinition) -> Option<u64> {
        match self.token() {
            Token::BareIdentifier => cases.value(self.text()),
            Token::String => cases.value(self.text().trim_matches('"')),
            _ => None,
        }
    }
}
