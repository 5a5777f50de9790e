//! What starts with `!` or `#`: aliases, and the types and attributes of dialects.

use marlstone_ir::{
    Attribute, DialectAttribute, DialectType, Location, OpaqueAttribute, OpaqueType, Result, Type,
    definition::{Dialect, Instance, ParametricDefinition},
};

use crate::{MAX_NESTING, Parser, Token, lexer::string_length, parser::Known};

/// The text of a dialect's type or attribute, in either form: `!dialect.name<..>` or `!dialect<name..>`.
struct Symbol<'s> {
    dialect: &'s str,
    /// The text that belongs to the dialect, and where it starts.
    body: &'s str,
    body_start: usize,
}

impl Symbol<'_> {
    fn opaque_body(&self) -> String {
        self.body.replace("\r\n", "\n")
    }
}

impl<'s, 'c> Parser<'s, 'c> {
    /// Reads `#name = attribute` or `!name = type`.
    #[doc(hidden)]
    pub fn parse_alias_definition(&mut self) -> Result<()> {
        let (start, name) = (self.offset(), self.text());
        let is_type = self.at(Token::BangIdentifier);
        if !is_type && !self.at(Token::HashIdentifier) {
            return Err(self.expected("the name of an alias"));
        }
        if self.tables.type_aliases.contains_key(name)
            || self.tables.attribute_aliases.contains_key(&name[1..]) && !is_type
        {
            return Err(self.error(format_args!("the alias `{name}` is already defined")));
        }
        if name.contains('.') {
            return Err(self.error("an alias cannot have a `.` in its name, which would make it a dialect's"));
        }
        self.advance();
        self.expect(Token::Equal)?;
        if is_type {
            let known = self.measured(Self::parse_type)?;
            let is_named = known.item.cast::<DialectType>().and_then(|ty| Instance::Type(ty).alias()).is_some();
            self.tables.type_aliases.insert(name, with_cost(known, self.offset() - start, is_named));
        } else {
            let known = self.measured(Self::parse_attribute)?;
            let is_named = Location::from_attribute(known.item).is_some()
                || known.item.cast::<DialectAttribute>().and_then(|item| Instance::Attribute(item).alias()).is_some();
            self.tables.attribute_aliases.insert(&name[1..], with_cost(known, self.offset() - start, is_named));
        }
        Ok(())
    }

    /// The attribute defined so far under `name`, which is given without its `#`.
    pub(crate) fn attribute_alias(&self, name: &str) -> Option<Attribute<'c>> {
        self.tables.attribute_aliases.get(name).map(|known| known.item)
    }

    pub(super) fn parse_bang_type(&mut self) -> Result<Type<'c>> {
        if self.at_alias() {
            return self.take_alias(self.tables.type_aliases.get(self.text()).copied());
        }
        self.memoized(
            |tables| &mut tables.types_by_text,
            |parser| {
                let start = parser.offset();
                let symbol = parser.take_symbol()?;
                let Some(dialect) = parser.dialect_of(&symbol, start)? else {
                    let ty = OpaqueType::new(parser.context(), symbol.dialect, symbol.opaque_body());
                    return parser.verified_type(start, ty);
                };
                parser.within(&symbol, |parser| {
                    let definition = parser.parse_mnemonic(dialect, dialect.types, "type")?;
                    parser.parse_type_body(definition)
                })
            },
        )
    }

    pub(super) fn parse_hash_attribute(&mut self, ty: Option<Type<'c>>) -> Result<Attribute<'c>> {
        if self.at_alias() {
            let (start, known) = (self.offset(), self.tables.attribute_aliases.get(&self.text()[1..]).copied());
            let attribute = self.take_alias(known)?;
            return self.check_attribute_type(start, attribute, ty);
        }
        let start = self.offset();
        let symbol = self.take_symbol()?;
        let written = if self.eat(Token::Colon) { Some(self.nested(Self::parse_type)?) } else { ty };
        let attribute = match self.dialect_of(&symbol, start)? {
            Some(dialect) => self.within(&symbol, |parser| {
                let definition = parser.parse_mnemonic(dialect, dialect.attributes, "attribute")?;
                parser.nested(|parser| parser.parse_attribute_body(definition, written))
            })?,
            None => {
                let ty = written.unwrap_or_else(|| Type::none(self.context()));
                self.verified_attribute(start, OpaqueAttribute::new(symbol.dialect, symbol.opaque_body(), ty))?
            }
        };
        self.check_attribute_type(start, attribute, ty)
    }

    fn check_attribute_type(
        &self,
        start: usize,
        attribute: Attribute<'c>,
        ty: Option<Type<'c>>,
    ) -> Result<Attribute<'c>> {
        match ty.zip(attribute.ty()) {
            Some((wanted, found)) if wanted != found => {
                Err(self.error_at(start, format_args!("expected an attribute of type {wanted}, not {found}")))
            }
            _ => Ok(attribute),
        }
    }

    fn at_alias(&self) -> bool {
        !self.text().contains('.') && !self.has_adjacent_body()
    }

    fn has_adjacent_body(&self) -> bool {
        self.source().as_bytes().get(self.end_offset()) == Some(&b'<')
    }

    fn take_alias<T>(&mut self, known: Option<Known<T>>) -> Result<T> {
        let Some(known) = known else {
            let (name, end) = (self.text(), self.end_offset());
            return Err(self.error_at(end, format_args!("the alias `{name}` is not defined")));
        };
        let item = self.reuse(known)?;
        self.advance();
        Ok(item)
    }

    fn take_symbol(&mut self) -> Result<Symbol<'s>> {
        let (name, name_start, name_end) = (&self.text()[1..], self.offset() + 1, self.end_offset());
        let end = if self.has_adjacent_body() { self.skip_balanced(name_end)? } else { name_end };
        let (dialect, body) = match name.split_once('.') {
            Some((dialect, _)) => (dialect, name_start + dialect.len() + 1..end),
            None => (name, name_end + 1..end - 1),
        };
        self.reset_to(end);
        Ok(Symbol { dialect, body_start: body.start, body: &self.source()[body] })
    }

    /// The end of the bracketed text that opens at `start`. Only brackets, strings and arrows mean anything in it.
    fn skip_balanced(&self, start: usize) -> Result<usize> {
        let source = self.source().as_bytes();
        let mut open = smallvec::SmallVec::<[u8; 16]>::new();
        let (mut next, mut blamed) = (start, start);
        loop {
            let byte = source.get(next).copied().unwrap_or(0);
            next += 1;
            match byte {
                b'<' | b'[' | b'{' | b'(' if open.len() == MAX_NESTING => return Err(self.too_deep(next - 1)),
                b'<' | b'[' | b'{' => open.push(byte + 2),
                b'(' => open.push(b')'),
                b'-' if source.get(next) == Some(&b'>') => next += 1,
                b'"' => {
                    blamed = next - 1;
                    next +=
                        string_length(&source[next..]).map_err(|(at, message)| self.error_at(next + at, message))?;
                }
                b'>' | b']' | b'}' | b')' | 0 => match open.pop() {
                    Some(closer) if closer != byte => {
                        return Err(self.error_at(blamed, format_args!("a `{}` is missing", char::from(closer))));
                    }
                    _ if open.is_empty() => return Ok(next),
                    _ => {}
                },
                _ => {}
            }
        }
    }

    /// The registered dialect of a symbol, or none if the symbol is opaque.
    fn dialect_of(&self, symbol: &Symbol<'s>, start: usize) -> Result<Option<&'static Dialect>> {
        let (context, name) = (self.context(), symbol.dialect);
        match context.dialect(name) {
            None if name == "builtin" => Err(self.error_at(start, "builtin types and attributes take no prefix")),
            dialect => Ok(dialect),
        }
    }

    /// Goes back to read a symbol's body, then returns to the current token.
    fn within<T>(&mut self, symbol: &Symbol<'s>, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let resume = self.offset();
        self.reset_to(symbol.body_start);
        let item = parse(self)?;
        self.reset_to(resume);
        Ok(item)
    }

    fn parse_mnemonic(
        &mut self,
        dialect: &Dialect,
        definitions: &[&'static ParametricDefinition],
        what: &str,
    ) -> Result<&'static ParametricDefinition> {
        let (start, mnemonic) = (self.offset(), self.parse_keyword()?);
        let found =
            definitions.iter().find(|definition| definition.name.get(dialect.name.len() + 1..) == Some(mnemonic));
        found
            .copied()
            .ok_or_else(|| self.error_at(start, format_args!("`{}` has no {what} `{mnemonic}`", dialect.name)))
    }
}

/// What is printed under an alias again costs no more than a name at each use, however much it holds.
fn with_cost<T>(mut known: Known<T>, length: usize, is_printed_as_alias: bool) -> Known<T> {
    known.expansion = if is_printed_as_alias { 0 } else { known.expansion + length as u64 };
    known
}
