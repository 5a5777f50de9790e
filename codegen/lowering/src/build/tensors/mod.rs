//! Whole tensors at a time: `e.map([x], |[x]| x.exp())` emits a `linalg.generic`.
//!
//! These methods check the shapes that they are given, and fail with an error where the IR would be invalid. A shape
//! that they take as numbers is static. [`Emitter::map`] and [`Emitter::convert`] work on dynamic sizes too.

mod layout;
mod nest;

pub use layout::Span;
use marlstone_ir::{
    Attribute, DenseElementsAttribute, Diagnostic, Operation, RankedTensorType, Result, Value, bail_unsupported,
    ensure, ensure_supported,
};
use marlstone_linalg as linalg;
pub use nest::{Access, axes, broadcast_shape};

use super::{Element, Emitter, Number};

/// No memory holds more, and no count of bytes overflows.
const MOST_ELEMENTS: i64 = 1 << 40;

/// A ranked tensor.
#[derive(Clone, Copy, Debug)]
pub struct Tensor<'c> {
    /// The value in the IR.
    pub value: Value,
    /// Its sizes, with [`DYNAMIC`](marlstone_ir::DYNAMIC) for those that its type leaves open.
    pub shape: &'c [i64],
    /// The type of its elements, and for integers whether they are signed.
    pub element: Element,
}

impl Tensor<'_> {
    /// The greatest static size of a new tensor. A position then fits an `i32`, and the product of two sizes an `i64`.
    pub const MOST_SIZE: i64 = i32::MAX as i64;

    /// The number of dimensions.
    pub fn rank(self) -> usize {
        self.shape.len()
    }

    /// The number of elements, or [`DYNAMIC`](marlstone_ir::DYNAMIC) if a size is.
    pub fn count(self) -> i64 {
        self.shape.iter().copied().fold(1, marlstone_support::extent::multiply)
    }

    /// The size of a dimension, or an error if there is no such dimension.
    pub fn size(self, axis: usize) -> Result<i64> {
        let missing = || Diagnostic::error(format_args!("the shape {:?} has no dimension {axis}", self.shape));
        self.shape.get(axis).copied().ok_or_else(missing)
    }

    /// The sizes of a tensor that must have this rank. `role` names it in the error.
    pub fn sizes<const RANK: usize>(self, role: &str) -> Result<[i64; RANK]> {
        self.expect_rank(RANK, role)?;
        Ok(std::array::from_fn(|axis| self.shape[axis]))
    }

    /// An error unless it has this rank.
    pub fn expect_rank(self, rank: usize, role: &str) -> Result<()> {
        ensure!(self.rank() == rank, "the {role} must have rank {rank}, but the shape is {:?}", self.shape);
        Ok(())
    }

    /// An error unless it has this shape.
    pub fn expect_shape(self, shape: &[i64], role: &str) -> Result<()> {
        ensure!(self.shape == shape, "the {role} must have the shape {shape:?}, not {:?}", self.shape);
        Ok(())
    }

    fn expect_static(self) -> Result<()> {
        ensure_supported!(!self.shape.contains(&marlstone_ir::DYNAMIC), "needs a tensor of static shape");
        Ok(())
    }

    /// Its shape with another size in one dimension.
    pub fn resized(self, axis: usize, size: i64) -> Vec<i64> {
        let mut shape = self.shape.to_vec();
        shape[axis] = size;
        shape
    }
}

impl<'c> Emitter<'_, 'c> {
    /// The type of a tensor of static shape. Larger ones than arithmetic on sizes can bear are refused.
    pub fn tensor_type(&self, shape: &[i64], element: Element) -> Result<RankedTensorType<'c>> {
        ensure_supported!(!shape.contains(&marlstone_ir::DYNAMIC), "needs a static shape");
        let count = shape.iter().try_fold(1_i64, |count, &size| count.checked_mul(size.max(1)));
        ensure!(
            shape.iter().all(|size| (0..=Tensor::MOST_SIZE).contains(size))
                && count.is_some_and(|it| it <= MOST_ELEMENTS),
            "the shape {shape:?} is too large: a dimension holds less than 2^31 elements, and a tensor at most 2^40"
        );
        Ok(RankedTensorType::new(shape, element.ty(self.context()), None))
    }

    /// A value as a [`Tensor`]. Integers count as signed, and `i1` as a truth.
    pub fn tensor(&self, value: Value) -> Result<Tensor<'c>> {
        let Some(ty) = value.ty(self).cast::<RankedTensorType>() else {
            bail_unsupported!("needs a ranked tensor, not {}", value.ty(self));
        };
        Ok(self.tensor_as(value, Element::of(ty.element_type())?))
    }

    /// As [`Self::tensor`], for a ranked tensor that is known to have such elements.
    pub fn tensor_as(&self, value: Value, element: Element) -> Tensor<'c> {
        Tensor { value, shape: value.ty(self).shape().unwrap_or_default(), element }
    }

    fn result_of(&self, operation: impl Into<Operation>, element: Element) -> Tensor<'c> {
        self.tensor_as(operation.into().results(self)[0], element)
    }

    /// A tensor whose elements are undefined.
    pub fn undefined(&mut self, shape: &[i64], element: Element) -> Result<Tensor<'c>> {
        let ty = self.tensor_type(shape, element)?;
        let value = self.empty_of(ty.into(), &[]);
        Ok(self.tensor_as(value, element))
    }

    /// A tensor with one number everywhere.
    pub fn full(&mut self, shape: &[i64], element: Element, number: impl Into<Number>) -> Result<Tensor<'c>> {
        let empty = self.undefined(shape, element)?.value;
        let number = self.number(element, number);
        let fill = linalg::FillOperation::builder(self.location).inputs(&[number]).outputs(&[empty]);
        let fill = fill.result_tensors(&[empty.ty(self)]).build(self);
        self.complete_named(*fill, element)
    }

    /// Gives a named operation of linalg its body, and gives its result.
    fn complete_named(&mut self, named: Operation, element: Element) -> Result<Tensor<'c>> {
        linalg::build_body(named, self)?;
        Ok(self.result_of(named, element))
    }

    /// A constant tensor, from dense elements or a resource.
    pub fn constant_tensor(&mut self, elements: impl Into<Attribute<'c>>, element: Element) -> Tensor<'c> {
        let value = self.constant(elements);
        self.tensor_as(value, element)
    }

    /// A constant tensor of integers, with a number for each element.
    pub fn integer_table(&mut self, shape: &[i64], element: Element, numbers: &[i64]) -> Result<Tensor<'c>> {
        let ty = self.table_type(shape, element, numbers.len())?;
        ensure!(!element.is_float(), "a table of integers cannot have the type {ty}");
        Ok(self.constant_tensor(DenseElementsAttribute::from_i64s(ty, numbers), element))
    }

    /// A constant tensor of floats, with a number for each element.
    pub fn float_table(&mut self, shape: &[i64], element: Element, numbers: &[f64]) -> Result<Tensor<'c>> {
        let ty = self.table_type(shape, element, numbers.len())?;
        ensure!(element.is_float(), "a table of floats cannot have the type {ty}");
        Ok(self.constant_tensor(DenseElementsAttribute::from_f64s(ty, numbers), element))
    }

    fn table_type(&self, shape: &[i64], element: Element, count: usize) -> Result<RankedTensorType<'c>> {
        let ty = self.tensor_type(shape, element)?;
        ensure!(shape.iter().product::<i64>() == count as i64, "{count} numbers do not fill the shape {shape:?}");
        Ok(ty)
    }
}
