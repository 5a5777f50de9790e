//! Builtin attributes, but for numbers and elements.

use hashbrown::HashSet;
use marlstone_ir::{
    AffineMapAttribute, ArrayAttribute, Attribute, BoolAttribute, CastError, DYNAMIC, DictionaryAttribute,
    DistinctAttribute, IntegerSetAttribute, Result, StridedLayoutAttribute, StringAttribute, SymbolRefAttribute, Type,
    TypeAttribute,
};
use smallvec::SmallVec;

use crate::{Delimiter, ParseLists, Parser, Token, lexer::integer_value};

/// Up to this many entries, looking through them all finds a repeated name sooner than hashing does.
const SMALL_DICTIONARY: usize = 8;

impl<'c> Parser<'_, 'c> {
    /// Reads any attribute.
    pub fn parse_attribute(&mut self) -> Result<Attribute<'c>> {
        self.parse_attribute_of_type(None)
    }

    /// Reads an attribute that must be a `V`, such as an `ArrayAttribute`.
    pub fn parse_attribute_as<V: TryFrom<Attribute<'c>, Error = CastError>>(&mut self) -> Result<V> {
        let (start, attribute) = (self.offset(), self.parse_attribute()?);
        V::try_from(attribute).map_err(|error| self.error_at(start, format_args!("{error}, found {attribute}")))
    }

    /// Reads an attribute. Given `ty`, a literal takes that type, and no `: type` follows it.
    pub fn parse_attribute_of_type(&mut self, ty: Option<Type<'c>>) -> Result<Attribute<'c>> {
        self.parse_optional_attribute_of_type(ty)?.ok_or_else(|| self.unexpected("an attribute"))
    }

    /// Reads an attribute if one starts here.
    pub fn parse_optional_attribute(&mut self) -> Result<Option<Attribute<'c>>> {
        self.parse_optional_attribute_of_type(None)
    }

    /// [`Self::parse_attribute_of_type`], if an attribute starts here.
    pub(crate) fn parse_optional_attribute_of_type(&mut self, ty: Option<Type<'c>>) -> Result<Option<Attribute<'c>>> {
        let parse: fn(&mut Self, Option<Type<'c>>) -> Result<Attribute<'c>> = match (self.token(), self.text()) {
            (Token::Integer | Token::Float | Token::Minus, _) => Self::parse_number,
            (Token::String, _) => Self::parse_string_attribute,
            (Token::HashIdentifier, _) => Self::parse_hash_attribute,
            (Token::AtIdentifier, _) => |parser, _| parser.parse_symbol_reference(),
            (Token::LeftSquare, _) => |parser, _| parser.nested(Self::parse_array),
            (Token::LeftBrace, _) => |parser, _| parser.parse_dictionary().map(Into::into),
            (_, "true" | "false" | "unit") => |parser, _| Ok(parser.take_constant()),
            (_, "affine_map" | "affine_set" | "strided") => {
                |parser, _| parser.memoized(|tables| &mut tables.attributes_by_text, Self::parse_layout)
            }
            (_, "array") => |parser, _| parser.nested(Self::parse_dense_array),
            (_, "dense") => Self::parse_dense,
            (_, "sparse") => Self::parse_sparse,
            (_, "dense_resource") => Self::parse_dense_resource,
            (_, "distinct") => |parser, ty| parser.nested(|parser| parser.parse_distinct(ty)),
            (_, "loc") => |parser, _| {
                parser.advance();
                parser.enclosed(Delimiter::Paren, Self::parse_location).map(|location| location.to_attribute())
            },
            _ => return Ok(self.parse_optional_type()?.map(|ty| TypeAttribute::new(ty).into())),
        };
        parse(self, ty).map(Some)
    }

    /// Reads `{name = attribute, flag}`.
    pub fn parse_dictionary(&mut self) -> Result<DictionaryAttribute<'c>> {
        if !self.at(Token::LeftBrace) {
            return Err(self.unexpected(Token::LeftBrace));
        }
        self.memoized(|tables| &mut tables.dictionaries_by_text, Self::parse_entries)
    }

    fn parse_entries(&mut self) -> Result<DictionaryAttribute<'c>> {
        let start = self.offset();
        let mut entries = SmallVec::<[(StringAttribute<'c>, Attribute<'c>); SMALL_DICTIONARY]>::new();
        let mut later_names = HashSet::new();
        let entry = |parser: &mut Self| {
            let start = parser.offset();
            let name =
                parser.parse_optional_keyword_or_string().ok_or_else(|| parser.unexpected("an attribute's name"))?;
            let name = StringAttribute::new(parser.context(), name);
            if name.is_empty() {
                return Err(parser.error_at(start, "an attribute's name cannot be empty"));
            }
            if entries.iter().take(SMALL_DICTIONARY).any(|entry| entry.0 == name)
                || entries.len() >= SMALL_DICTIONARY && !later_names.insert(name)
            {
                return Err(parser.error_at(start, format_args!("the dictionary has {name} twice")));
            }
            let value =
                if parser.eat(Token::Equal) { parser.parse_attribute()? } else { Attribute::unit(parser.context()) };
            entries.push((name, value));
            Ok(())
        };
        self.delimited(Delimiter::Brace, entry)?;
        let dictionary = DictionaryAttribute::new(self.context(), entries);
        self.verified_attribute(start, dictionary).map(|_| dictionary)
    }

    pub(crate) fn verified_attribute(
        &self,
        start: usize,
        attribute: impl Into<Attribute<'c>>,
    ) -> Result<Attribute<'c>> {
        let attribute = attribute.into();
        self.check_at(start, attribute.verify().map(|()| attribute))
    }

    /// The type that the context gives, or else one written after a colon.
    #[inline]
    pub(super) fn parse_trailing_type(&mut self, given: Option<Type<'c>>) -> Result<Option<Type<'c>>> {
        if given.is_none() && self.eat(Token::Colon) { self.nested(Self::parse_type).map(Some) } else { Ok(given) }
    }

    fn take_constant(&mut self) -> Attribute<'c> {
        let (context, name) = (self.context(), self.text());
        self.advance();
        if name == "unit" { Attribute::unit(context) } else { BoolAttribute::new(context, name == "true").into() }
    }

    fn parse_string_attribute(&mut self, ty: Option<Type<'c>>) -> Result<Attribute<'c>> {
        let bytes = self.parse_string()?;
        Ok(match self.parse_trailing_type(ty)? {
            Some(ty) => StringAttribute::with_type(bytes, ty).into(),
            None => StringAttribute::new(self.context(), bytes).into(),
        })
    }

    fn parse_array(&mut self) -> Result<Attribute<'c>> {
        let start = self.offset();
        let mut elements = SmallVec::<[Attribute<'c>; 8]>::new();
        self.delimited(Delimiter::Square, |parser| parser.parse_attribute().map(|element| elements.push(element)))?;
        self.verified_attribute(start, ArrayAttribute::new(self.context(), elements))
    }

    fn parse_symbol_reference(&mut self) -> Result<Attribute<'c>> {
        let root = self.parse_symbol_name()?;
        let mut nested = Vec::new();
        while self.at(Token::Colon) && self.peek() == Token::Colon {
            self.advance();
            self.advance();
            nested.push(self.parse_symbol_name()?);
        }
        Ok(SymbolRefAttribute::new(root, nested).into())
    }

    fn parse_layout(&mut self) -> Result<Attribute<'c>> {
        let (context, keyword) = (self.context(), self.parse_keyword()?);
        self.enclosed(Delimiter::Angle, |parser| match keyword {
            "affine_map" => Ok(AffineMapAttribute::new(context, parser.parse_affine_map()?).into()),
            "affine_set" => Ok(IntegerSetAttribute::new(context, parser.parse_integer_set()?).into()),
            _ => parser.parse_strides(),
        })
    }

    fn parse_strides(&mut self) -> Result<Attribute<'c>> {
        let strides = self.delimited(Delimiter::Square, Self::parse_stride)?;
        let mut offset = 0;
        if self.eat(Token::Comma) {
            if !self.eat_keyword("offset") {
                return Err(self.unexpected("`offset`"));
            }
            self.expect(Token::Colon)?;
            offset = self.parse_stride()?;
        }
        Ok(StridedLayoutAttribute::new(self.context(), offset, &strides).into())
    }

    fn parse_stride(&mut self) -> Result<i64> {
        if self.eat(Token::Question) {
            return Ok(DYNAMIC);
        }
        let start = self.offset();
        let sign = if self.eat(Token::Minus) { -1 } else { 1 };
        let magnitude = integer_value(self.text()).and_then(|value| i64::try_from(value).ok());
        let magnitude = magnitude.filter(|_| self.eat(Token::Integer));
        Ok(sign * magnitude.ok_or_else(|| self.error_at(start, "expected a 64-bit integer or `?`"))?)
    }

    fn parse_distinct(&mut self, ty: Option<Type<'c>>) -> Result<Attribute<'c>> {
        let start = self.offset();
        self.advance();
        let id = self.enclosed(Delimiter::Square, |parser| {
            let id = integer_value(parser.text()).filter(|_| parser.eat(Token::Integer));
            id.ok_or_else(|| parser.unexpected("a number that fits in 64 bits"))
        })?;
        let referenced = self.enclosed(Delimiter::Angle, |parser| match parser.token() {
            Token::Greater => Ok(Attribute::unit(parser.context())),
            _ => parser.parse_attribute_of_type(ty),
        })?;
        self.tables.require_main_reader()?;
        let distinct = *self.tables.distinct.entry(id).or_insert_with(|| DistinctAttribute::new(referenced));
        if distinct.referenced() != referenced {
            return Err(self.error_at(start, format_args!("`distinct[{id}]` held {} before", distinct.referenced())));
        }
        self.verified_attribute(start, distinct)
    }
}
