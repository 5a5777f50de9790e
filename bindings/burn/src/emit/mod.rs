//! Builds linalg, tensor, arith and math on tensors of static shape. It knows nothing of Burn.

mod element;
mod layout;
mod nest;
mod scalar;

pub(crate) use element::{Element, Number};
pub(crate) use layout::Span;
use marlstone::{
    dialects::{arith, linalg, tensor},
    ir::{
        Attribute, Builder, DenseElementsAttribute, Diagnostic, Location, Operation, RankedTensorType, Result, Value,
        ensure,
    },
};
pub(crate) use nest::{Access, axes, broadcast_shape};
pub(crate) use scalar::{Body, Scalar};

/// A position along a dimension fits an `i32`, and the product of two sizes an `i64`.
pub(crate) const MOST_SIZE: i64 = i32::MAX as i64;
/// No memory holds more, and no count of bytes overflows.
const MOST_ELEMENTS: i64 = 1 << 40;

/// A tensor of static shape, within the limits.
#[derive(Clone, Copy)]
pub(crate) struct Tensor<'c> {
    pub(crate) value: Value,
    pub(crate) shape: &'c [i64],
    pub(crate) element: Element,
}

impl Tensor<'_> {
    pub(crate) fn rank(self) -> usize {
        self.shape.len()
    }

    pub(crate) fn count(self) -> i64 {
        self.shape.iter().product()
    }

    /// The size of a dimension that the graph names.
    pub(crate) fn size(self, axis: usize) -> Result<i64> {
        let missing = || Diagnostic::error(format_args!("the shape {:?} has no dimension {axis}", self.shape));
        self.shape.get(axis).copied().ok_or_else(missing)
    }

    /// The sizes of a tensor that must have this rank.
    pub(crate) fn sizes<const RANK: usize>(self, role: &str) -> Result<[i64; RANK]> {
        self.expect_rank(RANK, role)?;
        Ok(std::array::from_fn(|axis| self.shape[axis]))
    }

    pub(crate) fn expect_rank(self, rank: usize, role: &str) -> Result<()> {
        ensure!(self.rank() == rank, "the {role} must have rank {rank}, but the shape is {:?}", self.shape);
        Ok(())
    }

    pub(crate) fn expect_shape(self, shape: &[i64], role: &str) -> Result<()> {
        ensure!(self.shape == shape, "the {role} must have the shape {shape:?}, not {:?}", self.shape);
        Ok(())
    }

    /// Its shape with another size in one dimension.
    pub(crate) fn resized(self, axis: usize, size: i64) -> Vec<i64> {
        let mut shape = self.shape.to_vec();
        shape[axis] = size;
        shape
    }
}

/// A builder, and the location of all that it builds.
pub(crate) struct Emitter<'a, 'c> {
    pub(crate) builder: Builder<'a, 'c>,
    pub(crate) location: Location<'c>,
}

impl<'c> Emitter<'_, 'c> {
    /// Every tensor's type comes from here, so that arithmetic on sizes cannot overflow.
    pub(crate) fn tensor_type(&self, shape: &[i64], element: Element) -> Result<RankedTensorType<'c>> {
        let count = shape.iter().try_fold(1_i64, |count, &size| count.checked_mul(size.max(1)));
        ensure!(
            shape.iter().all(|size| (0..=MOST_SIZE).contains(size)) && count.is_some_and(|it| it <= MOST_ELEMENTS),
            "the shape {shape:?} is too large: a dimension holds less than 2^31 elements, and a tensor at most 2^40"
        );
        Ok(RankedTensorType::new(shape, element.ty(self.location.context()), None))
    }

    pub(crate) fn tensor(&self, value: Value, element: Element) -> Tensor<'c> {
        Tensor { value, shape: value.ty(&self.builder).shape().unwrap_or_default(), element }
    }

    fn result_of(&self, operation: impl Into<Operation>, element: Element) -> Tensor<'c> {
        self.tensor(operation.into().results(&self.builder)[0], element)
    }

    /// A tensor whose elements are undefined.
    pub(crate) fn empty(&mut self, shape: &[i64], element: Element) -> Result<Tensor<'c>> {
        let ty = self.tensor_type(shape, element)?;
        let empty = tensor::EmptyOperation::builder(self.location).result(ty).build(&mut self.builder);
        Ok(self.result_of(empty, element))
    }

    pub(crate) fn full(&mut self, shape: &[i64], element: Element, number: impl Into<Number>) -> Result<Tensor<'c>> {
        let (empty, at) = (self.empty(shape, element)?, self.location);
        let (ty, ir) = (empty.value.ty(&self.builder), &mut self.builder);
        let value = arith::ConstantOperation::create(ir, scalar::attribute(at, element, number.into()), at);
        let fill =
            linalg::FillOperation::builder(at).inputs(&[value]).outputs(&[empty.value]).result_tensors(&[ty]).build(ir);
        self.complete(*fill, element)
    }

    /// Gives a named operation of linalg its body, and gives its result.
    fn complete(&mut self, named: Operation, element: Element) -> Result<Tensor<'c>> {
        linalg::build_body(named, &mut self.builder)?;
        Ok(self.result_of(named, element))
    }

    pub(crate) fn constant(&mut self, elements: impl Into<Attribute<'c>>, element: Element) -> Tensor<'c> {
        let value = arith::ConstantOperation::create(&mut self.builder, elements, self.location);
        self.tensor(value, element)
    }

    /// A constant tensor of positions.
    pub(crate) fn position_table(&mut self, shape: &[i64], positions: &[i64]) -> Result<Tensor<'c>> {
        let ty = self.tensor_type(shape, Element::POSITION)?;
        Ok(self.constant(DenseElementsAttribute::from_i64s(ty, positions), Element::POSITION))
    }

    /// A constant tensor of floats.
    pub(crate) fn float_table(&mut self, shape: &[i64], element: Element, numbers: &[f64]) -> Result<Tensor<'c>> {
        let ty = self.tensor_type(shape, element)?;
        Ok(self.constant(DenseElementsAttribute::from_f64s(ty, numbers), element))
    }
}
