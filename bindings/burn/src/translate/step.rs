//! One operation's view of the graph: it reads and defines tensors, and holds them to what the graph states.

use std::collections::HashMap;

use burn_ir::{BinaryOpIr, CastOpIr, ScalarIr, ScalarOpIr, TensorId, TensorIr, UnaryOpIr};
use burn_tensor::DType;
use marlstone::{
    ir::{Diagnostic, FloatAttribute, Result, bail, ensure},
    lowering::build::{Element, Emitter, Number, Scalar, Tensor},
};

use super::Translator;
use crate::{
    Options, Port,
    compute::sizes,
    data::{element_of, is_integer, is_same_type},
};

const MOST_DIMENSIONS: usize = 16;

pub(super) type Unary = for<'s> fn(Scalar<'s>) -> Scalar<'s>;

/// Burn's kinds of tensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Float,
    Int,
    Bool,
}

impl Kind {
    fn expect(self, tensor: &TensorIr) -> Result<()> {
        let fits = match self {
            Self::Float => tensor.dtype.is_float(),
            Self::Int => is_integer(tensor.dtype),
            Self::Bool => tensor.dtype.is_bool(),
        };
        ensure!(fits, "{} must be of the kind {self:?}, but is {:?}", tensor.id, tensor.dtype);
        Ok(())
    }
}

pub(super) fn shape_of(shape: &[usize]) -> Result<Vec<i64>> {
    ensure!(shape.len() <= MOST_DIMENSIONS, "a rank of {} is beyond the limit of {MOST_DIMENSIONS}", shape.len());
    sizes(shape)
}

pub(super) fn refuse(reason: &str) -> Result<()> {
    bail!("it is not supported: {reason}")
}

pub(super) struct Step<'s, 'a, 'c> {
    pub(super) e: &'s mut Emitter<'a, 'c>,
    options: &'a Options,
    tensors: &'s mut HashMap<TensorId, (Port, Tensor<'c>)>,
    /// Of the operation's family.
    pub(super) kind: Kind,
    /// All operands and results but masks, indices and casts have one dtype: that of the first.
    dtype: Option<DType>,
}

impl<'a, 'c> Translator<'a, 'c> {
    pub(super) fn step(&mut self, kind: Kind) -> Step<'_, 'a, 'c> {
        Step { e: &mut self.emitter, options: self.options, tensors: &mut self.tensors, kind, dtype: None }
    }
}

impl<'c> Step<'_, '_, 'c> {
    /// A tensor of any type.
    pub(super) fn find(&self, stated: &TensorIr) -> Result<Tensor<'c>> {
        let Some((port, tensor)) = self.tensors.get(&stated.id) else {
            bail!("{} is no input or weight, and nothing before it defines it", stated.id)
        };
        ensure!(
            port.shape == stated.shape && is_same_type(port.dtype, stated.dtype),
            "{} is {:?} {:?}, but is read as {:?} {:?}",
            stated.id,
            port.dtype,
            &port.shape[..],
            stated.dtype,
            &stated.shape[..]
        );
        Ok(*tensor)
    }

    /// Holds a tensor to the operation's own dtype.
    pub(super) fn own_element(&mut self, stated: &TensorIr) -> Result<Element> {
        let element = element_of(stated.dtype, self.options)?;
        self.kind.expect(stated)?;
        let dtype = *self.dtype.get_or_insert(stated.dtype);
        ensure!(is_same_type(dtype, stated.dtype), "{} must be {dtype:?}, but is {:?}", stated.id, stated.dtype);
        Ok(element)
    }

    /// An operand of the operation's own dtype.
    pub(super) fn read(&mut self, stated: &TensorIr) -> Result<Tensor<'c>> {
        let tensor = self.find(stated)?;
        self.own_element(stated).map(|_| tensor)
    }

    pub(super) fn read_optional(&mut self, stated: &Option<TensorIr>) -> Result<Option<Tensor<'c>>> {
        stated.as_ref().map(|stated| self.read(stated)).transpose()
    }

    /// An operand of any dtype of a kind.
    pub(super) fn read_as(&self, kind: Kind, stated: &TensorIr) -> Result<Tensor<'c>> {
        kind.expect(stated).and_then(|()| self.find(stated))
    }

    /// A result of the operation's own dtype.
    pub(super) fn define(&mut self, stated: &TensorIr, tensor: Tensor<'c>) -> Result<()> {
        self.own_element(stated)?;
        self.define_as(self.kind, stated, tensor)
    }

    /// A result of any dtype of a kind, to which `tensor` is converted.
    pub(super) fn define_as(&mut self, kind: Kind, stated: &TensorIr, tensor: Tensor<'c>) -> Result<()> {
        let element = element_of(stated.dtype, self.options)?;
        kind.expect(stated)?;
        let shape = shape_of(&stated.shape)?;
        ensure!(shape == tensor.shape, "the result has the shape {:?}, but the graph states {shape:?}", tensor.shape);
        ensure!(!self.tensors.contains_key(&stated.id), "{} is defined twice", stated.id);
        self.tensors.insert(stated.id, (stated.into(), self.e.convert(tensor, element)?));
        Ok(())
    }

    /// Defines a result of the operation's own dtype from one operand.
    pub(super) fn derive(
        &mut self,
        input: &TensorIr,
        out: &TensorIr,
        compute: impl FnOnce(&mut Emitter<'_, 'c>, Tensor<'c>) -> Result<Tensor<'c>>,
    ) -> Result<()> {
        let input = self.read(input)?;
        let result = compute(self.e, input)?;
        self.define(out, result)
    }

    /// A scalar as an element of a tensor.
    pub(super) fn number(&mut self, scalar: ScalarIr, tensor: &TensorIr) -> Result<Number> {
        let element = self.own_element(tensor)?;
        let integer = match scalar {
            _ if element.is_float() => {
                let rounded = FloatAttribute::new(element.ty(self.e.location.context()), real(scalar));
                return Ok(Number::Float(rounded.to_f64()));
            }
            _ if element == Element::BOOL => (real(scalar) != 0.0).into(),
            _ => whole(scalar)?,
        };
        let (least, greatest) = element.range();
        let is_narrowed = element.bits() == 32 && tensor.dtype.size() == 8 && !(least..=greatest).contains(&integer);
        ensure!(!is_narrowed, "{integer} does not fit the 32 bits that integers are narrowed to");
        Ok(Number::Integer(integer as i64))
    }

    pub(super) fn full(&mut self, out: &TensorIr, number: Number) -> Result<()> {
        let element = self.own_element(out)?;
        let full = self.e.full(&shape_of(&out.shape)?, element, number)?;
        self.define(out, full)
    }

    pub(super) fn cast(&mut self, kind: Kind, cast: &CastOpIr) -> Result<()> {
        let input = self.read(&cast.input)?;
        self.define_as(kind, &cast.out, input)
    }

    /// The result of an elementwise operation: of the operation's own dtype, or a truth.
    fn define_elements(&mut self, out: &TensorIr, result: Tensor<'c>) -> Result<()> {
        if result.element == Element::BOOL { self.define_as(Kind::Bool, out, result) } else { self.define(out, result) }
    }

    pub(super) fn unary(&mut self, operation: &UnaryOpIr, compute: Unary) -> Result<()> {
        let input = self.read(&operation.input)?;
        let result = self.e.map([input], |[x]| compute(x))?;
        self.define_elements(&operation.out, result)
    }

    pub(super) fn binary(
        &mut self,
        operation: &BinaryOpIr,
        compute: impl for<'s> Fn(Scalar<'s>, Scalar<'s>) -> Scalar<'s>,
    ) -> Result<()> {
        let operands = [self.read(&operation.lhs)?, self.read(&operation.rhs)?];
        let result = self.e.map(operands, |[x, y]| compute(x, y))?;
        self.define_elements(&operation.out, result)
    }

    pub(super) fn with_scalar(
        &mut self,
        operation: &ScalarOpIr,
        compute: impl for<'s> Fn(Scalar<'s>, Scalar<'s>) -> Scalar<'s>,
    ) -> Result<()> {
        let (input, number) = (self.read(&operation.lhs)?, self.number(operation.rhs, &operation.lhs)?);
        let result = self.e.map([input], |[x]| compute(x, x.like(number)))?;
        self.define_elements(&operation.out, result)
    }
}

pub(super) fn real(scalar: ScalarIr) -> f64 {
    match scalar {
        ScalarIr::Float(value) => value,
        ScalarIr::Int(value) => value as f64,
        ScalarIr::UInt(value) => value as f64,
        ScalarIr::Bool(value) => u8::from(value).into(),
    }
}

/// A float is rounded towards zero.
pub(super) fn whole(scalar: ScalarIr) -> Result<i128> {
    match scalar {
        ScalarIr::Float(value) if (i64::MIN as f64..u64::MAX as f64).contains(&value) => Ok(value as i128),
        ScalarIr::Float(value) => Err(Diagnostic::error(format_args!("the scalar {value:e} is no 64-bit integer"))),
        ScalarIr::Int(value) => Ok(value.into()),
        ScalarIr::UInt(value) => Ok(value.into()),
        ScalarIr::Bool(value) => Ok(value.into()),
    }
}
