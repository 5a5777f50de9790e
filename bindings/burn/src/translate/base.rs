//! The operations that tensors of every kind have.

use burn_ir::{BaseOperationIr, TensorIr};
use marlstone::ir::Result;

use super::step::{Kind, Step, shape_of};
use crate::compute::{
    indexing, movement,
    reduction::{Monoid, reduce, reduce_all},
    size,
};

impl Step<'_, '_, '_> {
    pub(super) fn base(&mut self, operation: &BaseOperationIr) -> Result<()> {
        use BaseOperationIr::*;
        match operation {
            Empty(it) | Zeros(it) => self.full(&it.out, 0.into()),
            Ones(it) => self.full(&it.out, 1.into()),
            Cast(it) => self.cast(self.kind, it),

            Reshape(it) => self.derive(&it.input, &it.out, |e, x| e.reshape(x, &shape_of(&it.out.shape)?)),
            Expand(it) => self.derive(&it.input, &it.out, |e, x| movement::expand(e, x, &shape_of(&it.out.shape)?)),
            SwapDims(it) => self.derive(&it.input, &it.out, |e, x| movement::swap(e, x, it.dim1, it.dim2)),
            Permute(it) => self.derive(&it.input, &it.out, |e, x| movement::permute(e, x, &it.axes)),
            Flip(it) => self.derive(&it.input, &it.out, |e, x| movement::flip(e, x, &it.axes)),
            RepeatDim(it) => self.derive(&it.tensor, &it.out, |e, x| movement::repeat(e, x, it.dim, size(it.times)?)),
            Unfold(it) => {
                self.derive(&it.input, &it.out, |e, x| movement::unfold(e, x, it.dim, size(it.size)?, size(it.step)?))
            }
            Slice(it) => self.derive(&it.tensor, &it.out, |e, x| movement::slice(e, x, &it.ranges)),
            SliceAssign(it) => {
                let value = self.read(&it.value)?;
                self.derive(&it.tensor, &it.out, |e, x| movement::assign_slice(e, x, &it.ranges, value))
            }
            Cat(it) => {
                let parts = it.tensors.iter().map(|part| self.read(part)).collect::<Result<Vec<_>>>()?;
                let joined = self.e.concat(&parts, it.dim)?;
                self.define(&it.out, joined)
            }

            Select(it) => {
                let indices = self.read_as(Kind::Int, &it.indices)?;
                self.derive(&it.tensor, &it.out, |e, x| indexing::select(e, x, it.dim, indices))
            }
            Gather(it) => {
                let indices = self.read_as(Kind::Int, &it.indices)?;
                self.derive(&it.tensor, &it.out, |e, x| indexing::gather(e, x, it.dim, indices))
            }
            GatherNd(it) => {
                let indices = self.read_as(Kind::Int, &it.indices)?;
                self.derive(&it.data, &it.out, |e, x| indexing::gather_nd(e, x, indices))
            }
            SelectAssign(it) => {
                let (indices, values) = (self.read_as(Kind::Int, &it.indices)?, self.read(&it.value)?);
                self.derive(&it.tensor, &it.out, |e, x| {
                    indexing::select_assign(e, [x, indices, values], it.dim, it.update)
                })
            }
            Scatter(it) => {
                let (indices, values) = (self.read_as(Kind::Int, &it.indices)?, self.read(&it.value)?);
                self.derive(&it.tensor, &it.out, |e, x| indexing::scatter(e, [x, indices, values], it.dim, it.update))
            }
            ScatterNd(it) => {
                let (indices, values) = (self.read_as(Kind::Int, &it.indices)?, self.read(&it.values)?);
                self.derive(&it.data, &it.out, |e, x| indexing::scatter_nd(e, [x, indices, values], it.reduction))
            }

            MaskWhere(it) => {
                let (mask, value) = (self.read_as(Kind::Bool, &it.mask)?, self.read(&it.value)?);
                self.derive(&it.tensor, &it.out, |e, x| {
                    e.map([x, mask, value], |[x, mask, value]| mask.select(value, x))
                })
            }
            MaskFill(it) => {
                let (mask, value) = (self.read_as(Kind::Bool, &it.mask)?, self.number(it.value, &it.tensor)?);
                self.derive(&it.tensor, &it.out, |e, x| e.map([x, mask], |[x, mask]| mask.select(value, x)))
            }
            Equal(it) => self.binary(it, |x, y| x.eq(y)),
            EqualElem(it) => self.with_scalar(it, |x, y| x.eq(y)),
            NotEqual(it) => self.binary(it, |x, y| x.ne(y)),
            NotEqualElem(it) => self.with_scalar(it, |x, y| x.ne(y)),
            All(it) => self.quantify(&it.input, None, Monoid::Least, &it.out),
            Any(it) => self.quantify(&it.input, None, Monoid::Greatest, &it.out),
            AllDim(it) => self.quantify(&it.input, Some(it.axis), Monoid::Least, &it.out),
            AnyDim(it) => self.quantify(&it.input, Some(it.axis), Monoid::Greatest, &it.out),
        }
    }

    /// Whether all or any are not 0, along one dimension or in the whole tensor.
    fn quantify(&mut self, input: &TensorIr, axis: Option<usize>, monoid: Monoid, out: &TensorIr) -> Result<()> {
        let x = self.read(input)?;
        let truths = self.e.map([x], |[x]| x.ne(0))?;
        let result = match axis {
            Some(axis) => reduce(self.e, truths, &[axis], monoid)?,
            None => reduce_all(self.e, truths, monoid)?,
        };
        self.define_as(Kind::Bool, out, result)
    }
}
