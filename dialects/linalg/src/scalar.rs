//! Chooses the operation that computes a function or a conversion for a type of scalar.

use std::cmp::Ordering;

use marlstone_arith as arith;
use marlstone_complex as complex;
use marlstone_ir::definition::Enumeration;
use marlstone_ir::{
    Attribute, Builder, ComplexType, Create, FloatAttribute, Location, OperationDefinition, OperationState, Result,
    Type, Value, bail,
};
use marlstone_math as math;

use crate::ElementwiseKind;

pub(crate) struct Scalars<'a, 'c> {
    pub builder: Builder<'a, 'c>,
    pub location: Location<'c>,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Bool,
    Integer,
    Index,
    Float,
    Complex,
    Other,
}

impl Class {
    fn of(ty: Type) -> Self {
        match ty {
            _ if ty.is_integer() && ty.bit_width() == Some(1) => Self::Bool,
            _ if ty.is_integer() => Self::Integer,
            _ if ty.is_index() => Self::Index,
            _ if ty.is_float() => Self::Float,
            _ if ty.is::<ComplexType>() => Self::Complex,
            _ => Self::Other,
        }
    }
}

impl<'c> Scalars<'_, 'c> {
    fn create(&mut self, definition: &'static OperationDefinition, operands: &[Value], ty: Type<'c>) -> Value {
        let mut state = OperationState::new(definition, self.location);
        state.add_operands(operands);
        state.add_results(&[ty]);
        self.builder.create(&state).results(&self.builder)[0]
    }

    pub(crate) fn constant(&mut self, value: impl Into<Attribute<'c>>) -> Value {
        let constant = arith::ConstantOperation::builder(self.location).value(value.into()).build(&mut self.builder);
        constant.result(&self.builder)
    }

    /// Computes a function of as many operands as it takes.
    pub(crate) fn apply(&mut self, function: ElementwiseKind, operands: &[Value]) -> Result<Value> {
        use Class::{Bool, Complex, Float, Integer, Other};
        use ElementwiseKind::*;

        let (first, last) = (operands[0], operands[operands.len() - 1]);
        let (ty, last_type) = (first.ty(&self.builder), last.ty(&self.builder));
        let class = match (Class::of(ty), Class::of(last_type)) {
            (Bool, Integer) | (Integer, Bool) => Integer,
            (first, last) if first == last => first,
            _ => Other,
        };
        let definition = match (function, class) {
            (Select, _) => return Ok(self.create(arith::SelectOperation::definition(), operands, last_type)),
            (Square, Float) => return self.apply(Mul, &[first, first]),
            (Reciprocal, Float) => {
                let one = self.constant(FloatAttribute::new(ty, 1.0));
                return self.apply(Div, &[one, first]);
            }
            (Exp, Float) => math::ExpOperation::definition(),
            (Log, Float) => math::LogOperation::definition(),
            (Abs, Float) => math::AbsFOperation::definition(),
            (Ceil, Float) => math::CeilOperation::definition(),
            (Floor, Float) => math::FloorOperation::definition(),
            (NegF, Float) => arith::NegFOperation::definition(),
            (Round, Float) => math::RoundOperation::definition(),
            (Sqrt, Float) => math::SqrtOperation::definition(),
            (Rsqrt, Float) => math::RsqrtOperation::definition(),
            (Tanh, Float) => math::TanhOperation::definition(),
            (Erf, Float) => math::ErfOperation::definition(),
            (PowF, Float) => math::PowFOperation::definition(),
            (Add, Bool) => arith::OrIOperation::definition(),
            (Add, Integer) => arith::AddIOperation::definition(),
            (Add, Float) => arith::AddFOperation::definition(),
            (Add, Complex) => complex::AddOperation::definition(),
            (Sub, Integer) => arith::SubIOperation::definition(),
            (Sub, Float) => arith::SubFOperation::definition(),
            (Sub, Complex) => complex::SubOperation::definition(),
            (Mul, Bool) => arith::AndIOperation::definition(),
            (Mul, Integer) => arith::MulIOperation::definition(),
            (Mul, Float) => arith::MulFOperation::definition(),
            (Mul, Complex) => complex::MulOperation::definition(),
            (Div, Integer) => arith::DivSIOperation::definition(),
            (Div, Float) => arith::DivFOperation::definition(),
            (Div, Complex) => complex::DivOperation::definition(),
            (DivUnsigned, Integer) => arith::DivUIOperation::definition(),
            (MaxSigned, Bool | Integer) => arith::MaxSIOperation::definition(),
            (MaxSigned, Float) => arith::MaximumFOperation::definition(),
            (MinSigned, Bool | Integer) => arith::MinSIOperation::definition(),
            (MinSigned, Float) => arith::MinimumFOperation::definition(),
            (MaxUnsigned, Integer) => arith::MaxUIOperation::definition(),
            (MinUnsigned, Integer) => arith::MinUIOperation::definition(),
            _ => {
                let name = ElementwiseKind::CASES.name(function.to_bits()).unwrap_or_default();
                if ty == last_type {
                    bail!("cannot apply `{name}` to {ty}");
                }
                bail!("cannot apply `{name}` to {ty} and {last_type}");
            }
        };
        Ok(self.create(definition, operands, ty))
    }

    /// Converts a number to `target`. Where no conversion exists the value stays as it is, for the verifier to refuse.
    pub(crate) fn convert(&mut self, value: Value, target: Type<'c>, is_unsigned: bool) -> Value {
        use Class::{Bool, Complex, Float, Index, Integer};
        use Ordering::{Greater, Less};

        let source = value.ty(&self.builder);
        if source == target {
            return value;
        }
        let definition = match (Class::of(source), Class::of(target), source.bit_width().cmp(&target.bit_width())) {
            (Index, Bool | Integer, _) => arith::IndexCastOperation::definition(),
            (Float, Bool | Integer, _) if is_unsigned => arith::FPToUIOperation::definition(),
            (Float, Bool | Integer, _) => arith::FPToSIOperation::definition(),
            (Bool | Integer, Integer, Less) if is_unsigned => arith::ExtUIOperation::definition(),
            (Bool | Integer, Integer, Less) => arith::ExtSIOperation::definition(),
            (Integer, Bool | Integer, Greater) => arith::TruncIOperation::definition(),
            (Bool | Integer, Float, _) if is_unsigned => arith::UIToFPOperation::definition(),
            (Bool | Integer, Float, _) => arith::SIToFPOperation::definition(),
            (Float, Float, Less) => arith::ExtFOperation::definition(),
            (Float, Float, Greater) => arith::TruncFOperation::definition(),
            (Bool | Integer | Float | Complex, Complex, _) => {
                return self.convert_to_complex(value, target, is_unsigned).unwrap_or(value);
            }
            _ => return value,
        };
        self.create(definition, &[value], target)
    }

    fn convert_to_complex(&mut self, value: Value, target: Type<'c>, is_unsigned: bool) -> Option<Value> {
        let part_of = |ty: Type<'c>| ty.cast().map(ComplexType::element_type);
        let part = part_of(target).filter(|part| part.is_float())?;
        let parts = match part_of(value.ty(&self.builder)) {
            Some(source) if source.is_float() => {
                [complex::ReOperation::definition(), complex::ImOperation::definition()]
                    .map(|definition| self.create(definition, &[value], source))
                    .map(|value| self.convert(value, part, is_unsigned))
            }
            Some(_) => return None,
            None => [self.convert(value, part, is_unsigned), self.constant(FloatAttribute::new(part, 0.0))],
        };
        Some(self.create(complex::CreateOperation::definition(), &parts, target))
    }
}
