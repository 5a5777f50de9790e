//! Locations.

use marlstone_ir::{Location, Result, StringAttribute};

use crate::{Delimiter, ParseLists, Parser, Token, lexer::integer_value};

impl<'c> Parser<'_, 'c> {
    /// Reads what stands inside `loc(..)`.
    pub fn parse_location(&mut self) -> Result<Location<'c>> {
        let start = self.offset();
        let location = self.nested(|parser| match parser.token() {
            Token::HashIdentifier => {
                let attribute = parser.parse_hash_attribute(None)?;
                Location::from_attribute(attribute).ok_or_else(|| parser.error("the attribute is not a location"))
            }
            Token::String => parser.parse_file_or_name(),
            _ if parser.eat_keyword("unknown") => Ok(Location::unknown(parser.context())),
            _ if parser.eat_keyword("callsite") => parser.enclosed(Delimiter::Paren, Self::parse_call_site),
            _ if parser.eat_keyword("fused") => parser.parse_fused(),
            _ => Err(parser.unexpected("a location")),
        })?;
        self.check_at(start, location.verify().map(|()| location))
    }

    fn parse_call_site(&mut self) -> Result<Location<'c>> {
        let callee = self.parse_location()?;
        if !self.eat_keyword("at") {
            return Err(self.unexpected("`at`"));
        }
        Ok(Location::call_site(callee, self.parse_location()?))
    }

    fn parse_fused(&mut self) -> Result<Location<'c>> {
        let metadata =
            self.at(Token::Less).then(|| self.enclosed(Delimiter::Angle, Self::parse_attribute)).transpose()?;
        let locations = self.delimited(Delimiter::Square, Self::parse_location)?;
        Ok(Location::fused(self.context(), locations, metadata))
    }

    fn parse_file_or_name(&mut self) -> Result<Location<'c>> {
        let name = StringAttribute::new(self.context(), self.parse_string()?);
        if self.at(Token::LeftParen) {
            return Ok(Location::name(name, self.enclosed(Delimiter::Paren, Self::parse_location)?));
        }
        if !self.eat(Token::Colon) {
            return Ok(Location::name(name, Location::unknown(self.context())));
        }
        let line = self.parse_coordinate("a line number")?;
        if !self.eat(Token::Colon) {
            return Ok(Location::file_line_column(name, line, 0));
        }
        let column = self.parse_coordinate("a column number")?;
        if !self.eat_keyword("to") {
            return Ok(Location::file_line_column(name, line, column));
        }
        let end_line = if self.at(Token::Integer) { self.parse_coordinate("a line number")? } else { line };
        self.expect(Token::Colon)?;
        let end_column = self.parse_coordinate("a column number")?;
        Ok(Location::range(name, (line, column), (end_line, end_column)))
    }

    fn parse_coordinate(&mut self, what: &str) -> Result<u32> {
        let value = integer_value(self.text()).and_then(|value| u32::try_from(value).ok());
        value.filter(|_| self.eat(Token::Integer)).ok_or_else(|| self.unexpected(what))
    }
}
