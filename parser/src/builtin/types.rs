//! Builtin types.

use marlstone_ir::{
    CastError, ComplexType, Context, DYNAMIC, FunctionType, IntegerType, MemRefType, RankedTensorType, Result,
    Signedness, TupleType, Type, UnrankedMemRefType, UnrankedTensorType, VectorType, number::FloatFormat,
};
use smallvec::SmallVec;

use crate::{Delimiter, ParseLists, Parser, Token};

type Shape = SmallVec<[i64; 6]>;

impl<'c> Parser<'_, 'c> {
    /// Reads any type.
    pub fn parse_type(&mut self) -> Result<Type<'c>> {
        self.parse_optional_type()?.ok_or_else(|| self.unexpected("a type"))
    }

    /// Reads a type if one starts here.
    pub fn parse_optional_type(&mut self) -> Result<Option<Type<'c>>> {
        match self.token() {
            Token::BareIdentifier => self.parse_optional_named_type(),
            Token::BangIdentifier => self.parse_bang_type().map(Some),
            Token::LeftParen => self.nested(Self::parse_function_type).map(Some),
            _ => Ok(None),
        }
    }

    /// Reads a type that must be a `V`, such as a `MemRefType`.
    pub fn parse_type_as<V: TryFrom<Type<'c>, Error = CastError>>(&mut self) -> Result<V> {
        let (start, ty) = (self.offset(), self.parse_type()?);
        V::try_from(ty).map_err(|error| self.error_at(start, format_args!("{error}, found {ty}")))
    }

    /// Reads one type or more, with commas between them.
    pub fn parse_type_list(&mut self) -> Result<Vec<Type<'c>>> {
        self.comma_separated(Self::parse_type)
    }

    /// Reads `: type`.
    #[inline]
    pub fn parse_colon_type(&mut self) -> Result<Type<'c>> {
        self.expect(Token::Colon)?;
        self.parse_type()
    }

    /// Reads what follows an arrow: one type, or any number in parentheses.
    pub fn parse_function_results(&mut self) -> Result<Vec<Type<'c>>> {
        self.optionally_delimited(Delimiter::Paren, Self::parse_type)?.map_or_else(|| Ok(vec![self.parse_type()?]), Ok)
    }

    /// Reads `-> results` if an arrow is next.
    pub fn parse_optional_arrow_types(&mut self) -> Result<Vec<Type<'c>>> {
        if self.eat(Token::Arrow) { self.parse_function_results() } else { Ok(Vec::new()) }
    }

    /// Reads the `4x?x` before an element type, which may be nothing. A `?` is [`DYNAMIC`].
    pub fn parse_dimension_list(&mut self) -> Result<Vec<i64>> {
        self.parse_shape().map(Shape::into_vec)
    }

    /// Consumes the `x` after a dimension, which the lexer takes for the start of an identifier.
    pub fn expect_cross(&mut self) -> Result<()> {
        if self.eat_cross() { Ok(()) } else { Err(self.unexpected("`x`")) }
    }

    pub(crate) fn verified_type(&self, start: usize, ty: impl Into<Type<'c>>) -> Result<Type<'c>> {
        let ty = ty.into();
        self.check_at(start, ty.verify().map(|()| ty))
    }

    #[inline]
    fn parse_optional_named_type(&mut self) -> Result<Option<Type<'c>>> {
        let name = self.text();
        let parse = match name {
            "tensor" => Self::parse_tensor,
            "memref" => Self::parse_memref,
            "vector" => Self::parse_vector,
            "complex" => Self::parse_complex,
            "tuple" => Self::parse_tuple,
            _ => {
                let Some(ty) = scalar_type(self.context(), name) else { return Ok(None) };
                let ty = self.check_at(self.offset(), ty)?;
                self.advance();
                return Ok(Some(ty));
            }
        };
        let bracketed = |parser: &mut Self| {
            let start = parser.offset();
            parser.advance();
            let ty = parser.enclosed(Delimiter::Angle, parse)?;
            parser.verified_type(start, ty)
        };
        self.memoized(|tables| &mut tables.types_by_text, bracketed).map(Some)
    }

    fn parse_function_type(&mut self) -> Result<Type<'c>> {
        let start = self.offset();
        let mut types = SmallVec::<[Type<'c>; 8]>::new();
        self.delimited(Delimiter::Paren, |parser| parser.parse_type().map(|ty| types.push(ty)))?;
        let inputs = types.len();
        self.expect(Token::Arrow)?;
        let mut result = |parser: &mut Self| parser.parse_type().map(|ty| types.push(ty));
        if self.optionally_delimited(Delimiter::Paren, &mut result)?.is_none() {
            result(self)?;
        }
        let (inputs, results) = types.split_at(inputs);
        self.verified_type(start, FunctionType::new(self.context(), inputs.iter().copied(), results.iter().copied()))
    }

    fn parse_complex(&mut self) -> Result<Type<'c>> {
        let (start, element) = (self.offset(), self.parse_type()?);
        self.verified_type(start, ComplexType::new(element))
    }

    fn parse_tuple(&mut self) -> Result<Type<'c>> {
        let types = if self.at(Token::Greater) { Vec::new() } else { self.parse_type_list()? };
        Ok(TupleType::new(self.context(), types).into())
    }

    fn parse_vector(&mut self) -> Result<Type<'c>> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 6]>::new());
        while let token @ (Token::Integer | Token::LeftSquare) = self.token() {
            let is_scalable = token == Token::LeftSquare;
            shape.push(if is_scalable {
                self.enclosed(Delimiter::Square, Self::parse_size)?
            } else {
                self.parse_size()?
            });
            scalable.push(is_scalable);
            self.take_adjacent_sizes(&mut shape);
            scalable.resize(shape.len(), false);
            self.expect_cross()?;
        }
        Ok(VectorType::scalable(&shape, &scalable, self.parse_type()?).into())
    }

    fn parse_tensor(&mut self) -> Result<Type<'c>> {
        let shape = self.parse_shape_unless_unranked()?;
        let (start, element) = (self.offset(), self.parse_type()?);
        let encoding = if self.eat(Token::Comma) { self.parse_optional_attribute()? } else { None };
        match shape {
            _ if !self.at(Token::Greater) => Err(self.unexpected(Token::Greater)),
            Some(shape) => self.verified_type(start, RankedTensorType::new(&shape, element, encoding)),
            None if encoding.is_some() => {
                self.advance();
                Err(self.error("an unranked tensor cannot have an encoding"))
            }
            None => self.verified_type(start, UnrankedTensorType::new(element)),
        }
    }

    fn parse_memref(&mut self) -> Result<Type<'c>> {
        let shape = self.parse_shape_unless_unranked()?;
        let (start, element) = (self.offset(), self.parse_type()?);
        if !element.is_valid_memref_element() {
            return Err(self.error_at(start, format_args!("a memref cannot hold elements of type {element}")));
        }
        let (mut layout, mut memory_space) = (None, None);
        while self.eat(Token::Comma) {
            let attribute = self.parse_attribute()?;
            match (attribute.is_memref_layout(), memory_space) {
                (false, None) => memory_space = Some(attribute),
                (false, Some(_)) => return Err(self.error("a memref has only one memory space")),
                (true, Some(_)) => return Err(self.error("a memref's layout comes before its memory space")),
                (true, None) if shape.is_none() => return Err(self.error("an unranked memref cannot have a layout")),
                (true, None) => layout = Some(attribute),
            }
        }
        Ok(match shape {
            Some(shape) => MemRefType::new(&shape, element, layout, memory_space).into(),
            None => UnrankedMemRefType::new(element, memory_space).into(),
        })
    }

    fn parse_shape_unless_unranked(&mut self) -> Result<Option<Shape>> {
        if self.eat(Token::Star) { self.expect_cross().map(|()| None) } else { self.parse_shape().map(Some) }
    }

    fn parse_shape(&mut self) -> Result<Shape> {
        let mut shape = Shape::new();
        while let Some(size) = self.parse_optional_dimension()? {
            shape.push(size);
            self.take_adjacent_sizes(&mut shape);
            self.expect_cross()?;
        }
        Ok(shape)
    }

    /// Splits `x4x4x4xf32` in one go, since lexing what is left of it after each size would take quadratic time.
    fn take_adjacent_sizes(&mut self, shape: &mut Shape) {
        let mut rest = self.text();
        while let Some((digits, _)) = rest.strip_prefix('x').and_then(|tail| tail.split_once('x'))
            && let Ok(size) = digits.parse()
        {
            shape.push(size);
            rest = &rest[1 + digits.len()..];
        }
        if rest.len() < self.text().len() {
            self.reset_to(self.end_offset() - rest.len());
        }
    }

    fn parse_optional_dimension(&mut self) -> Result<Option<i64>> {
        if self.at(Token::Integer) {
            self.parse_size().map(Some)
        } else {
            Ok(self.eat(Token::Question).then_some(DYNAMIC))
        }
    }

    fn parse_size(&mut self) -> Result<i64> {
        // In `0x4xf32` the lexer sees a hexadecimal number.
        let digits = if self.text().starts_with("0x") { "0" } else { self.text() };
        let size = digits.parse().map_err(|_| self.expected("a size that fits in 63 bits"))?;
        self.reset_to(self.offset() + digits.len());
        Ok(size)
    }

    fn eat_cross(&mut self) -> bool {
        let found = self.at(Token::BareIdentifier) && self.text().starts_with('x');
        if found {
            self.reset_to(self.offset() + 1);
        }
        found
    }
}

/// The type that a keyword is on its own.
#[inline]
fn scalar_type<'c>(context: &'c Context, name: &str) -> Option<Result<Type<'c>>> {
    let (signedness, digits) = match name.as_bytes() {
        b"i32" => return Some(Ok(Type::i32(context))),
        b"f32" => return Some(Ok(Type::f32(context))),
        b"index" => return Some(Ok(Type::index(context))),
        b"none" => return Some(Ok(Type::none(context))),
        [b'i', ..] => (Signedness::Signless, &name[1..]),
        [b's', b'i', ..] => (Signedness::Signed, &name[2..]),
        [b'u', b'i', ..] => (Signedness::Unsigned, &name[2..]),
        _ => return FloatFormat::from_name(name).map(|format| Ok(Type::float(context, format))),
    };
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| {
        let ty = IntegerType::with_signedness(context, digits.parse().unwrap_or(u32::MAX), signedness);
        ty.verify().map(|()| ty.into())
    })
}
