//! Scalar code as ordinary Rust arithmetic: `x * 0.5 + y` emits an `arith.mulf` and an `arith.addf`.
//!
//! A [`Scalar`] is a value, its [`Element`] type, and a handle to the emitter, which a [`Body`] lends for as long as a
//! closure runs. The element type picks the operation: for floats, or for signed or unsigned integers.

mod arithmetic;
mod conversion;
mod element;

use std::cell::RefCell;

pub use arithmetic::Operand;
pub use element::{Element, Number};
use marlstone_ir::{Result, Value};

use super::{Emitter, Tensor};

type Emit<'f> = &'f dyn Fn(&mut Emitter) -> Value;

/// Hides the emitter's lifetimes, so that a [`Scalar`] has only its own.
trait Sink {
    fn lend(&self, emit: &mut dyn FnMut(&mut Emitter));
}

impl Sink for RefCell<&mut Emitter<'_, '_>> {
    fn lend(&self, emit: &mut dyn FnMut(&mut Emitter)) {
        emit(&mut self.borrow_mut());
    }
}

/// The place where scalars are being computed.
#[derive(Clone, Copy)]
pub struct Body<'s>(&'s dyn Sink);

/// One number. The operands of a binary operation must have one type.
#[derive(Clone, Copy)]
pub struct Scalar<'s> {
    body: Body<'s>,
    /// The value in the IR.
    pub value: Value,
    /// Its type, and for an integer whether it is signed.
    pub element: Element,
}

impl<'s> Body<'s> {
    fn emit(self, element: Element, emit: Emit) -> Scalar<'s> {
        self.scalar(self.with(emit), element)
    }

    /// Emits anything else here. `emit` must not compute with scalars.
    pub(crate) fn with<T>(self, emit: impl FnOnce(&mut Emitter) -> T) -> T {
        let mut emit = Some(emit);
        let mut result = None;
        self.0.lend(&mut |e| result = emit.take().map(|emit| emit(e)));
        result.expect("a sink calls what it is given")
    }

    /// A value from outside the body, which has this type.
    pub fn scalar(self, value: Value, element: Element) -> Scalar<'s> {
        Scalar { body: self, value, element }
    }

    /// A constant.
    pub fn constant(self, element: Element, number: impl Into<Number>) -> Scalar<'s> {
        let number = number.into();
        self.emit(element, &|e| e.number(element, number))
    }

    /// The counter of one of the loops of the linalg operation around it.
    pub fn counter(self, axis: usize) -> Scalar<'s> {
        self.emit(Element::Index, &|e| e.loop_index(axis))
    }

    /// An element of any tensor. The back ends check that it is in range.
    pub fn load(self, source: Tensor, place: &[Scalar]) -> Scalar<'s> {
        let indices: Vec<Value> = place.iter().map(|index| index.to(Element::Index).value).collect();
        self.emit(source.element, &|e| e.load(source.value, &indices))
    }

    /// The element where the loops are, but at `position` along one dimension.
    pub fn load_along(self, source: Tensor, axis: usize, position: Scalar<'s>) -> Scalar<'s> {
        let index = |other| if other == axis { position } else { self.counter(other) };
        self.load(source, &(0..source.rank()).map(index).collect::<Vec<_>>())
    }
}

impl Emitter<'_, '_> {
    /// Emits arithmetic on scalar values here. Integers count as signed, and `i1` as a truth.
    pub fn evaluate<const INPUTS: usize>(
        &mut self,
        inputs: [Value; INPUTS],
        compute: impl for<'s> FnOnce([Scalar<'s>; INPUTS]) -> Scalar<'s>,
    ) -> Result<Value> {
        let elements = inputs.iter().map(|input| Element::of(input.ty(self))).collect::<Result<Vec<_>>>()?;
        Ok(self.lend(|body| compute(std::array::from_fn(|index| body.scalar(inputs[index], elements[index]))).value))
    }

    /// A constant of any element type.
    pub fn number(&mut self, element: Element, number: impl Into<Number>) -> Value {
        let ty = element.ty(self.context());
        match (element.is_float(), number.into()) {
            (true, Number::Float(value)) => self.float(ty, value),
            (true, Number::Integer(value)) => self.float(ty, value as f64),
            (false, Number::Float(value)) => self.integer(ty, value as i64),
            (false, Number::Integer(value)) => self.integer(ty, value),
        }
    }

    /// Runs `compute` with a body that emits here.
    pub(crate) fn lend<T>(&mut self, compute: impl for<'s> FnOnce(Body<'s>) -> T) -> T {
        compute(Body(&RefCell::new(self)))
    }
}
