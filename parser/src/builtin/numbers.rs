//! Integer and float literals, alone and in dense arrays.

use marlstone_ir::{
    Attribute, DenseArrayAttribute, FloatAttribute, IntegerAttribute, IntegerType, Result, Type,
    number::{ApFloat, ApInt, FloatFormat},
};

use crate::{
    Delimiter, ParseLists, Parser, Token,
    lexer::{Lexeme, integer_value},
};

/// A token that stands for a scalar, kept until its type is known.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub(super) start: usize,
    length: u32,
    pub(super) token: Token,
    is_negative: bool,
}

/// What literals are read as.
#[derive(Clone, Copy)]
pub(super) enum Scalar<'c> {
    Integer { ty: Type<'c>, width: u32, is_signed: bool, is_unsigned: bool },
    Float(FloatFormat),
}

impl<'c> Scalar<'c> {
    #[inline]
    pub(super) fn of(ty: Type<'c>) -> Option<Self> {
        if let Some(integer) = ty.cast::<IntegerType>() {
            let (width, is_signed, is_unsigned) = (integer.width(), integer.is_signed(), integer.is_unsigned());
            Some(Self::Integer { ty, width, is_signed, is_unsigned })
        } else if ty.is_index() {
            Some(Self::Integer { ty, width: 64, is_signed: true, is_unsigned: false })
        } else {
            ty.float_format().map(Self::Float)
        }
    }
}

impl<'s, 'c> Parser<'s, 'c> {
    /// Reads a float, or its bits in hexadecimal.
    pub fn parse_float(&mut self, format: FloatFormat) -> Result<ApFloat> {
        let literal = self.parse_number_literal()?;
        self.float_of(literal, format)
    }

    pub(super) fn parse_number(&mut self, ty: Option<Type<'c>>) -> Result<Attribute<'c>> {
        if self.at(Token::Minus) && !matches!(self.peek(), Token::Integer | Token::Float) {
            self.advance();
            return Err(self.unexpected("a number"));
        }
        let literal = self.parse_number_literal()?;
        let ty = self.parse_trailing_type(ty)?.unwrap_or_else(|| match literal.token {
            Token::Float => Type::f64(self.context()),
            _ => Type::i64(self.context()),
        });
        match Scalar::of(ty) {
            Some(Scalar::Float(format)) => {
                Ok(FloatAttribute::from_value(self.context(), self.float_of(literal, format)?).into())
            }
            _ if literal.token == Token::Float => Err(self.error(format_args!("a float cannot have the type {ty}"))),
            Some(integer) => Ok(IntegerAttribute::from_bits(ty, self.bits_of(literal, integer)?).into()),
            None => Err(self.error_at(literal.start, format_args!("an integer cannot have the type {ty}"))),
        }
    }

    /// Reads `array<i32: 1, 2>`.
    pub(super) fn parse_dense_array(&mut self) -> Result<Attribute<'c>> {
        self.advance();
        self.enclosed(Delimiter::Angle, |parser| {
            let (start, element) = (parser.offset(), parser.parse_type()?);
            if !(element.is_bool() || element.bit_width().is_some_and(|width| width % 8 == 0)) {
                let message =
                    format_args!("a dense array holds i1, or integers or floats of whole bytes, not {element}");
                return Err(parser.error_at(start, message));
            }
            let mut values = Vec::new();
            if !parser.at(Token::Greater) {
                parser.expect(Token::Colon)?;
                values = parser.comma_separated(|parser| parser.parse_array_element(element))?;
            }
            Ok(DenseArrayAttribute::new(element, values).into())
        })
    }

    pub(crate) fn parse_array_element(&mut self, element: Type<'c>) -> Result<ApInt> {
        let (start, found) = (self.offset(), self.text());
        let literal =
            if matches!(found, "true" | "false") { self.take_literal(false) } else { self.parse_number_literal()? };
        if element.is_bool() && literal.token != Token::BareIdentifier {
            return Err(self.error("an element of type i1 is `true` or `false`"));
        }
        let mut scalar =
            Scalar::of(element).ok_or_else(|| self.error_at(start, format_args!("{element} is not a number")))?;
        if let Scalar::Integer { is_unsigned, .. } = &mut scalar {
            // Upstream lets a negative number wrap here, and nowhere else.
            *is_unsigned = false;
        }
        self.bits_of(literal, scalar)
    }

    #[inline]
    pub(super) fn parse_number_literal(&mut self) -> Result<Literal> {
        let is_negative = self.eat(Token::Minus);
        match self.token() {
            Token::Integer | Token::Float => Ok(self.take_literal(is_negative)),
            _ => Err(self.expected("a number")),
        }
    }

    #[inline]
    pub(super) fn take_literal(&mut self, is_negative: bool) -> Literal {
        // Only a string can be longer, and its length is found again when it is read.
        let length = u32::try_from(self.text().len()).unwrap_or(u32::MAX);
        let literal = Literal { start: self.offset(), length, token: self.token(), is_negative };
        self.advance();
        literal
    }

    #[inline]
    pub(super) fn text_of(&self, literal: Literal) -> &'s str {
        let end = match literal.length {
            u32::MAX => Lexeme::find(self.source(), literal.start).end,
            length => literal.start + length as usize,
        };
        &self.source()[literal.start..end]
    }

    #[inline]
    pub(super) fn check_width(&self, scalar: Scalar<'c>, offset: usize) -> Result<()> {
        const MOST: u32 = IntegerAttribute::MAX_WIDTH;
        match scalar {
            Scalar::Integer { ty, width, .. } if width > MOST => {
                Err(self
                    .error_at(offset, format_args!("a constant may have at most {MOST} bits, so none can be an {ty}")))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn bits_of(&self, literal: Literal, scalar: Scalar<'c>) -> Result<ApInt> {
        let (ty, width, is_signed, is_unsigned) = match scalar {
            Scalar::Float(format) => return Ok(self.float_of(literal, format)?.to_ap_int()),
            Scalar::Integer { ty, width, is_signed, is_unsigned } => (ty, width, is_signed, is_unsigned),
        };
        self.check_width(scalar, literal.start)?;
        let text = self.text_of(literal);
        let bits = match literal.token {
            Token::BareIdentifier if width == 1 => Some(ApInt::from_u64(1, u64::from(text == "true"))),
            Token::Integer if !(literal.is_negative && is_unsigned) => magnitude(text, width).and_then(|magnitude| {
                let bits = if literal.is_negative { -&magnitude } else { magnitude };
                let has_right_sign =
                    if literal.is_negative { bits.is_negative() } else { !(is_signed && bits.is_negative()) };
                has_right_sign.then_some(bits)
            }),
            _ => None,
        };
        bits.ok_or_else(|| self.error_at(literal.start, format_args!("the literal is not a value of type {ty}")))
    }

    #[inline]
    pub(super) fn float_of(&self, literal: Literal, format: FloatFormat) -> Result<ApFloat> {
        let text = self.text_of(literal);
        let problem = match literal.token {
            // Reading takes time in the square of the digits. The exact text of any `f128` fits.
            Token::Float if text.len() > 20_000 => "a float may have at most 20,000 digits",
            Token::Float => {
                let value = ApFloat::parse(format, text).map(|value| if literal.is_negative { -value } else { value });
                return value.ok_or_else(|| self.error_at(literal.start, "the number is not a value of its type"));
            }
            Token::Integer if !text.starts_with("0x") => "a float needs a decimal point, as in `1.0`",
            Token::Integer if literal.is_negative => "the bits of a float take no minus sign",
            Token::Integer => match u128::from_str_radix(&text[2..], 16) {
                Ok(bits) if u128::BITS - bits.leading_zeros() <= format.bit_width() => {
                    return Ok(ApFloat::from_bits(format, bits));
                }
                _ => "there are more bits than the float type has",
            },
            _ => "expected a floating-point number",
        };
        Err(self.error_at(literal.start, problem))
    }
}

/// The unsigned value of an integer token, if `width` bits hold it.
#[inline]
fn magnitude(text: &str, width: u32) -> Option<ApInt> {
    match integer_value(text) {
        Some(value) => (u64::BITS - value.leading_zeros() <= width).then(|| ApInt::from_u64(width, value)),
        None => match text.strip_prefix("0x") {
            Some(digits) => ApInt::parse_unsigned(width, digits, 16),
            None => ApInt::parse_unsigned(width, text, 10),
        },
    }
}
