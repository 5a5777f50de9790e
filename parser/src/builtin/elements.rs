//! `dense<..>`, `sparse<..>` and `dense_resource<..>`.

use marlstone_ir::{
    Attribute, ComplexType, DenseElementsAttribute, DenseResourceAttribute, DenseStringElementsAttribute,
    ElementsAttribute, RankedTensorType, Result, ShapedType, SparseElementsAttribute, Type,
};

use super::numbers::{Literal, Scalar};
use crate::{Delimiter, ParseLists, Parser, Token, lexer::unquote};

/// A tensor's literals. They come before the type that says what they mean.
#[derive(Default)]
struct Tensor {
    /// Empty for a lone element.
    shape: Vec<i64>,
    /// Two for a complex number.
    literals: Vec<Literal>,
}

impl<'c> Parser<'_, 'c> {
    pub(super) fn parse_dense(&mut self, ty: Option<Type<'c>>) -> Result<Attribute<'c>> {
        let start = self.offset();
        self.advance();
        let tensor = self.enclosed(Delimiter::Angle, |parser| match parser.token() {
            Token::Greater => Ok(Tensor::default()),
            _ => parser.parse_tensor_literal(),
        })?;
        let ty = self.parse_static_type(ty, start)?;
        self.elements_of(&tensor, ty, start).map(Into::into)
    }

    pub(super) fn parse_sparse(&mut self, ty: Option<Type<'c>>) -> Result<Attribute<'c>> {
        let start = self.offset();
        self.advance();
        self.expect(Token::Less)?;
        let (mut indices, mut values) = (Tensor::default(), Tensor::default());
        let (indices_start, mut values_start, is_empty) = (self.offset(), start, self.at(Token::Greater));
        if !is_empty {
            indices = self.parse_tensor_literal()?;
            if let Some(string) = indices.literals.iter().find(|literal| literal.token == Token::String) {
                return Err(self.error_at(string.start, "sparse indices must be integers"));
            }
            self.expect(Token::Comma)?;
            values_start = self.offset();
            values = self.parse_tensor_literal()?;
        }
        self.expect(Token::Greater)?;
        let ty = self.parse_static_type(ty, start)?;

        let lone_index = [i64::from(!is_empty), ty.rank().unwrap_or_default() as i64];
        let indices_shape = if indices.shape.is_empty() { &lone_index[..] } else { &indices.shape };
        let values_shape = if values.shape.is_empty() { &indices_shape[..1] } else { &values.shape };
        let tensor_of = |shape, element| RankedTensorType::new(shape, element, None).into();
        let indices = self.elements_of(&indices, tensor_of(indices_shape, Type::i64(self.context())), indices_start)?;
        let values = self.elements_of(&values, tensor_of(values_shape, ty.element_type()), values_start)?;
        let indices = DenseElementsAttribute::try_from(*indices)?;
        self.verified_attribute(start, SparseElementsAttribute::new(ty, indices, values))
    }

    pub(super) fn parse_dense_resource(&mut self, ty: Option<Type<'c>>) -> Result<Attribute<'c>> {
        self.advance();
        let key = self.enclosed(Delimiter::Angle, Self::parse_resource_key)?;
        let start = self.offset();
        Ok(DenseResourceAttribute::new(self.parse_shaped_type(ty, start)?, key).into())
    }

    fn parse_shaped_type(&mut self, given: Option<Type<'c>>, blamed: usize) -> Result<ShapedType<'c>> {
        let ty = self.parse_trailing_type(given)?.ok_or_else(|| self.unexpected(Token::Colon))?;
        ShapedType::of_elements(ty)
            .ok_or_else(|| self.error_at(blamed, format_args!("elements need a shaped type, not {ty}")))
    }

    fn parse_static_type(&mut self, given: Option<Type<'c>>, blamed: usize) -> Result<ShapedType<'c>> {
        let ty = self.parse_shaped_type(given, blamed)?;
        if !ty.has_static_shape() {
            return Err(self.error_at(blamed, format_args!("elements need a static shape, not {ty}")));
        }
        Ok(ty)
    }

    fn parse_tensor_literal(&mut self) -> Result<Tensor> {
        let mut literals = Vec::new();
        let mut shape = self.parse_row(&mut literals)?;
        shape.reverse();
        Ok(Tensor { shape, literals })
    }

    /// Reads an element or a list, and gives its shape with the innermost dimension first.
    fn parse_row(&mut self, literals: &mut Vec<Literal>) -> Result<Vec<i64>> {
        if !self.at(Token::LeftSquare) {
            return self.parse_element(literals).map(|()| Vec::new());
        }
        let (mut shape, mut count) = (Vec::new(), 0);
        let item = |parser: &mut Self| {
            let inner = parser.parse_row(literals)?;
            if count == 0 {
                shape = inner;
            } else if !inner.iter().eq(&shape) {
                return Err(parser.error("the rows of the literal differ in shape"));
            }
            count += 1;
            Ok(())
        };
        self.nested(|parser| parser.delimited(Delimiter::Square, item))?;
        shape.push(count);
        Ok(shape)
    }

    #[inline]
    fn parse_element(&mut self, literals: &mut Vec<Literal>) -> Result<()> {
        if self.eat(Token::LeftParen) {
            literals.push(self.parse_scalar_literal()?);
            self.expect(Token::Comma)?;
            literals.push(self.parse_scalar_literal()?);
            return self.expect(Token::RightParen);
        }
        literals.push(self.parse_scalar_literal()?);
        Ok(())
    }

    #[inline]
    fn parse_scalar_literal(&mut self) -> Result<Literal> {
        match self.token() {
            Token::Integer | Token::Float | Token::Minus => self.parse_number_literal(),
            Token::String => Ok(self.take_literal(false)),
            _ if matches!(self.text(), "true" | "false") => Ok(self.take_literal(false)),
            _ => Err(self.expected("a number, a string, `true` or `false`")),
        }
    }

    fn elements_of(&self, tensor: &Tensor, ty: ShapedType<'c>, start: usize) -> Result<ElementsAttribute<'c>> {
        let Tensor { shape, literals } = tensor;
        let complex = ty.element_type().cast::<ComplexType>();
        let scalar = Scalar::of(complex.map_or(ty.element_type(), |complex| complex.element_type()));
        if let (&[hex @ Literal { token: Token::String, .. }], [], Some(scalar)) = (&literals[..], &shape[..], scalar) {
            self.check_width(scalar, hex.start)?;
            let bytes = self.hex_bytes(self.text_of(hex), hex.start)?;
            return self.check_at(start, DenseElementsAttribute::from_hex_bytes(ty, bytes)).map(Into::into);
        }
        if !shape.is_empty() && Some(&shape[..]) != ty.shape() {
            return Err(
                self.error_at(start, format_args!("the literal's shape is {shape:?}, which is not that of {ty}"))
            );
        }
        let parts = if complex.is_some() { 2 } else { 1 };
        let is_splat = shape.is_empty() && literals.len() as i64 == parts;
        if !is_splat && ty.element_count().and_then(|count| count.checked_mul(parts)) != Some(literals.len() as i64) {
            return Err(self.error_at(start, format_args!("{} values do not fill {ty}", literals.len())));
        }
        let Some(scalar) = scalar else {
            if literals.iter().any(|literal| literal.token != Token::String) {
                return Err(self.error_at(start, format_args!("the elements of {ty} must be strings")));
            }
            let strings = literals.iter().map(|&literal| unquote(self.text_of(literal)));
            return Ok(DenseStringElementsAttribute::new(ty, strings).into());
        };
        let mut bytes = Vec::new();
        for &literal in literals {
            self.bits_of(literal, scalar)?.append_le_bytes(&mut bytes);
        }
        Ok(DenseElementsAttribute::from_bytes(ty, bytes).into())
    }

    /// The bytes of the string token `"0x.."` at `start`.
    pub(super) fn hex_bytes(&self, token: &str, start: usize) -> Result<Vec<u8>> {
        let digits = token.strip_prefix("\"0x").and_then(|digits| digits.strip_suffix('"'));
        let bytes = digits.filter(|digits| digits.len() % 2 == 0).and_then(|digits| {
            let mut bytes = vec![0; digits.len() / 2];
            (digits.is_empty() || faster_hex::hex_decode(digits.as_bytes(), &mut bytes).is_ok()).then_some(bytes)
        });
        bytes.ok_or_else(|| self.error_at(start, "expected a string of `0x` and pairs of hexadecimal digits"))
    }
}
