//! Value names, and their resolution once the types are known.

use marlstone_ir::{Result, Type, Value};

use super::OperationParser;
use crate::{Delimiter, ParseLists, Parser, Token};

/// `%name` or `%name#1` in the source. It becomes a value once its type is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OperandName {
    pub(super) start: usize,
    pub(super) length: u32,
    pub(super) number: u32,
}

impl OperandName {
    /// Where it stands in the source.
    pub fn offset(self) -> usize {
        self.start
    }
}

impl<'s> Parser<'s, '_> {
    /// Its text with the `%`, and the number after `#`. Two names with the same spelling mean the same value.
    #[inline]
    pub fn spelling(&self, name: OperandName) -> (&'s str, u32) {
        (&self.source()[name.start..name.start + name.length as usize], name.number)
    }

    /// Reads a name that is being defined, which has no `#`.
    #[inline]
    pub fn parse_value_name(&mut self) -> Result<OperandName> {
        let name = OperandName { start: self.offset(), length: (self.end_offset() - self.offset()) as u32, number: 0 };
        self.expect(Token::ValueIdentifier)?;
        Ok(name)
    }

    /// Reads `%name` or `%name#1`.
    #[inline]
    pub fn parse_operand(&mut self) -> Result<OperandName> {
        let mut name = self.parse_value_name()?;
        if self.at(Token::HashIdentifier) {
            name.number = self.text()[1..].parse().map_err(|_| self.expected("a result number"))?;
            self.advance();
        }
        Ok(name)
    }
}

impl<'c> OperationParser<'_, 'c> {
    /// Reads `%name` or `%name#1`, as [`Parser::parse_operand`] does.
    #[inline]
    pub fn parse_operand(&mut self) -> Result<OperandName> {
        Parser::parse_operand(self)
    }

    /// Reads an operand if one is next.
    pub fn parse_optional_operand(&mut self) -> Result<Option<OperandName>> {
        if self.at(Token::ValueIdentifier) { self.parse_operand().map(Some) } else { Ok(None) }
    }

    /// Reads operands with commas between them, or none.
    pub fn parse_operands(&mut self) -> Result<Vec<OperandName>> {
        if self.at(Token::ValueIdentifier) { self.comma_separated(Self::parse_operand) } else { Ok(Vec::new()) }
    }

    /// Reads operands in brackets.
    pub fn parse_operands_in(&mut self, delimiter: Delimiter) -> Result<Vec<OperandName>> {
        self.delimited(delimiter, Self::parse_operand)
    }

    /// Resolves an operand and appends it to the operation.
    #[inline]
    pub fn add_operand(&mut self, name: OperandName, ty: impl Into<Type<'c>>) -> Result<Value> {
        let value = self.resolve(name, ty.into())?;
        self.state().add_operands(&[value]);
        Ok(value)
    }

    /// Appends operands, each with its type. The lists must be equally long.
    pub fn add_operands(&mut self, names: &[OperandName], types: &[Type<'c>]) -> Result<()> {
        self.check_type_count(names.first().copied(), names.len(), types.len())?;
        names.iter().zip(types).try_for_each(|(&name, &ty)| self.add_operand(name, ty).map(drop))
    }

    /// Appends operands that share one type.
    pub fn add_operands_of_type(&mut self, names: &[OperandName], ty: impl Into<Type<'c>>) -> Result<()> {
        let ty = ty.into();
        names.iter().try_for_each(|&name| self.add_operand(name, ty).map(drop))
    }

    /// Closes the next operand field. An operation with stored segment sizes calls this once for each field.
    pub fn end_operand_field(&mut self) {
        self.state().end_operand_field();
    }

    /// Appends a result type.
    #[inline]
    pub fn add_result(&mut self, ty: impl Into<Type<'c>>) {
        self.state().add_results(&[ty.into()]);
    }

    /// Appends result types.
    pub fn add_results(&mut self, types: &[Type<'c>]) {
        self.state().add_results(types);
    }

    /// Gives the operation the result types that its definition infers.
    pub fn infer_results(&mut self) -> Result<()> {
        self.partial.state.infer_result_types(self.ir)
    }

    pub(in crate::operation) fn check_type_count(
        &self,
        first: Option<OperandName>,
        names: usize,
        types: usize,
    ) -> Result<()> {
        if names == types {
            return Ok(());
        }
        let offset = first.map_or(self.name_offset(), OperandName::offset);
        Err(self.error_at(offset, format_args!("there are {names} operands here, but {types} types for them")))
    }
}
