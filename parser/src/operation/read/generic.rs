//! The generic form, which every operation has.

use marlstone_ir::{
    Attribute, DictionaryAttribute, FunctionType, OperationState, Result, Traits, bail, definition::dialect_of, ensure,
};

use super::OperationParser;
use crate::{Delimiter, ParseLists, Token, inherent::set_inherent};

impl<'c> OperationParser<'_, 'c> {
    /// `"name"(operands)[successors] <properties> (regions) {attributes} : type`
    pub(super) fn parse_generic_form(&mut self) -> Result<()> {
        let start = self.offset();
        self.parse_generic_name()?;
        let operands = self.parse_operands_in(Delimiter::Paren)?;
        if self.at(Token::LeftSquare) {
            self.parse_generic_successors()?;
        }
        let properties = match self.at(Token::Less) {
            true => Some(self.enclosed(Delimiter::Angle, |parser| parser.parse_attribute())?),
            false => None,
        };
        if self.at(Token::LeftParen) {
            self.enclosed(Delimiter::Paren, |parser| parser.comma_separated(|it| it.parse_region(&[]).map(drop)))?;
        }
        self.parse_attributes()?;
        self.expect(Token::Colon)?;

        let type_offset = self.offset();
        let signature = self.parse_type_as::<FunctionType>()?;
        let (given, typed) = (operands.len(), signature.inputs().len());
        if given != typed {
            return Err(
                self.error_at(type_offset, format_args!("there are {given} operands, but {typed} operand types"))
            );
        }
        for (&operand, ty) in operands.iter().zip(signature.inputs().iter()) {
            self.add_operand(operand, ty)?;
        }
        signature.results().iter().for_each(|ty| self.add_result(ty));
        let applied = properties.map_or(Ok(()), |properties| self.apply_properties(properties));
        self.check_at(start, applied)
    }

    fn parse_generic_name(&mut self) -> Result<()> {
        let start = self.offset();
        let bytes = self.parse_string()?;
        let Some(name) = std::str::from_utf8(&bytes).ok().filter(|name| !name.is_empty() && !name.contains('\0'))
        else {
            return Err(self.error_at(start, "an operation's name must be UTF-8 text, not empty and without NUL"));
        };
        self.partial.state = OperationState::named(name, self.location_at(start));
        let dialect = dialect_of(name);
        if !self.context().allows_unregistered_dialects() && self.context().dialect(dialect).is_none() {
            let message = format_args!(
                "the dialect `{dialect}` is not registered; --allow-unregistered-dialect keeps its operations"
            );
            return Err(self.error_at(start, message));
        }
        Ok(())
    }

    fn parse_generic_successors(&mut self) -> Result<()> {
        let definition = self.definition();
        if definition.is_registered() && !definition.traits.contains(Traits::Terminator) {
            return Err(self.error("only a terminator has successors"));
        }
        self.enclosed(Delimiter::Square, |parser| parser.comma_separated(|it| it.parse_successor().map(drop)).map(drop))
    }

    /// Reads `<{name = value, ..}>` into the operation, if it is next.
    pub(in crate::operation) fn parse_properties(&mut self) -> Result<()> {
        if !self.at(Token::Less) {
            return Ok(());
        }
        let properties = self.enclosed(Delimiter::Angle, |parser| parser.parse_attribute())?;
        let applied = self.apply_properties(properties);
        self.check_at(self.name_offset(), applied)
    }

    /// Like mlir-opt, this drops a property that the operation does not have.
    fn apply_properties(&mut self, properties: Attribute<'c>) -> Result<()> {
        let definition = self.definition();
        if !definition.is_registered() {
            self.state().set_opaque_properties(properties);
            return Ok(());
        }
        let has_segments = definition.traits.intersects(Traits::OperandSegments | Traits::ResultSegments);
        ensure!(has_segments || !definition.attributes.is_empty(), "'{}' has no properties", definition.name);
        let Some(dictionary) = properties.cast::<DictionaryAttribute>() else {
            bail!("the properties of '{}' must be a dictionary", definition.name);
        };
        dictionary.iter().try_for_each(|(name, value)| set_inherent(self.state(), name.as_str(), value).map(drop))
    }
}
