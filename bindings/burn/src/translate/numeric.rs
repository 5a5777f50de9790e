//! The operations that floats and integers share.

use burn_ir::{DimOpIr, NumericOperationIr, PadModeIr, PadOpIr, ReduceDimOpIr, ReduceOpIr, ScalarOpIr, TensorIr};
use marlstone::{
    ir::{Result, ensure},
    lowering::build::{Emitter, Tensor},
};

use super::step::{Kind, Step, Unary, refuse, whole};
use crate::compute::{
    formulas, movement,
    reduction::{self, Monoid, extremum},
    size,
    sorting::sort,
};

impl<'c> Step<'_, '_, 'c> {
    pub(super) fn numeric(&mut self, operation: &NumericOperationIr) -> Result<()> {
        use Monoid::{Greatest, Least};
        use NumericOperationIr::*;
        match operation {
            Add(it) => self.binary(it, |x, y| x + y),
            AddScalar(it) => self.with_scalar(it, |x, y| x + y),
            Sub(it) => self.binary(it, |x, y| x - y),
            SubScalar(it) => self.with_scalar(it, |x, y| x - y),
            Mul(it) => self.binary(it, |x, y| x * y),
            MulScalar(it) => self.with_scalar(it, |x, y| x * y),
            Div(it) => self.binary(it, formulas::quotient),
            DivScalar(it) => self.with_scalar(it, formulas::quotient),
            Rem(it) => self.binary(it, formulas::remainder),
            RemScalar(it) => self.with_scalar(it, formulas::remainder),
            Powi(it) => {
                let exponents = self.read_as(Kind::Int, &it.rhs)?;
                self.derive(&it.lhs, &it.out, |e, x| {
                    e.map([x, exponents], |[x, exponent]| formulas::power(x, exponent))
                })
            }
            PowiScalar(it) => self.whole_power(it),
            Abs(it) => self.unary(it, |x| x.abs()),
            Neg(it) => self.unary(it, |x| -x),
            Sign(it) => self.unary(it, formulas::sign),
            ClampMin(it) => self.with_scalar(it, |x, least| x.max(least)),
            ClampMax(it) => self.with_scalar(it, |x, greatest| x.min(greatest)),
            Clamp(it) => {
                let (least, greatest) = (self.number(it.min, &it.tensor)?, self.number(it.max, &it.tensor)?);
                self.derive(&it.tensor, &it.out, |e, x| e.map([x], |[x]| x.clamp(least, greatest)))
            }

            Greater(it) => self.binary(it, |x, y| x.gt(y)),
            GreaterElem(it) => self.with_scalar(it, |x, y| x.gt(y)),
            GreaterEqual(it) => self.binary(it, |x, y| x.ge(y)),
            GreaterEqualElem(it) => self.with_scalar(it, |x, y| x.ge(y)),
            Lower(it) => self.binary(it, |x, y| x.lt(y)),
            LowerElem(it) => self.with_scalar(it, |x, y| x.lt(y)),
            LowerEqual(it) => self.binary(it, |x, y| x.le(y)),
            LowerEqualElem(it) => self.with_scalar(it, |x, y| x.le(y)),

            Sum(it) => self.reduce_all(it, Monoid::Sum, None),
            SumDim(it) => self.reduce(it, Monoid::Sum, None),
            SumDims(it) => self.derive(&it.input, &it.out, |e, x| reduction::reduce(e, x, &it.axes, Monoid::Sum)),
            Prod(it) => self.reduce_all(it, Monoid::Product, None),
            ProdDim(it) => self.reduce(it, Monoid::Product, None),
            Max(it) => self.reduce_all(it, Greatest, None),
            MaxDim(it) => self.reduce(it, Greatest, None),
            MaxAbs(it) => self.reduce_all(it, Greatest, Some(|x| x.abs())),
            MaxAbsDim(it) => self.reduce(it, Greatest, Some(|x| x.abs())),
            Min(it) => self.reduce_all(it, Least, None),
            MinDim(it) => self.reduce(it, Least, None),
            Mean(it) => self.derive(&it.input, &it.out, reduction::mean_of_all),
            MeanDim(it) => self.derive(&it.input, &it.out, |e, x| reduction::mean(e, x, &[it.axis])),
            CumSum(it) => self.scan(it, Monoid::Sum),
            CumProd(it) => self.scan(it, Monoid::Product),
            CumMin(it) => self.scan(it, Least),
            CumMax(it) => self.scan(it, Greatest),

            ArgMax(it) => self.choose(&it.input, [None, Some(&it.out)], |e, x| extremum(e, x, it.axis, Greatest)),
            ArgMin(it) => self.choose(&it.input, [None, Some(&it.out)], |e, x| extremum(e, x, it.axis, Least)),
            MaxDimWithIndices(it) => {
                self.choose(&it.tensor, [Some(&it.out), Some(&it.out_indices)], |e, x| extremum(e, x, it.dim, Greatest))
            }
            MinDimWithIndices(it) => {
                self.choose(&it.tensor, [Some(&it.out), Some(&it.out_indices)], |e, x| extremum(e, x, it.dim, Least))
            }
            Sort(it) => self.choose(&it.input, [Some(&it.out), None], |e, x| sort(e, x, it.dim, it.descending, None)),
            ArgSort(it) => {
                self.choose(&it.input, [None, Some(&it.out)], |e, x| sort(e, x, it.dim, it.descending, None))
            }
            SortWithIndices(it) => self.choose(&it.input, [Some(&it.out), Some(&it.out_indices)], |e, x| {
                sort(e, x, it.dim, it.descending, None)
            }),
            TopK(it) => self.top(&it.input, [Some(&it.out), None], it.axis, it.accumulator_len),
            ArgTopK(it) => self.top(&it.input, [None, Some(&it.out)], it.axis, it.accumulator_len),
            TopKWithIndices(it) => self.top(&it.tensor, [Some(&it.out), Some(&it.out_indices)], it.dim, it.k),

            Full(it) => self.number(it.value, &it.out).and_then(|number| self.full(&it.out, number)),
            Pad(it) => self.pad(it),
            IntRandom(_) => refuse("make random numbers outside the graph, and pass them in"),
        }
    }

    fn whole_power(&mut self, operation: &ScalarOpIr) -> Result<()> {
        let exponent = whole(operation.rhs)?;
        self.derive(&operation.lhs, &operation.out, |e, x| {
            e.map([x], |[x]| match x.element.is_float() {
                true => formulas::constant_power(x, exponent as f64),
                false => formulas::whole_power(x, exponent as u32),
            })
        })
    }

    fn reduce(&mut self, operation: &ReduceDimOpIr, monoid: Monoid, first: Option<Unary>) -> Result<()> {
        self.derive(&operation.input, &operation.out, |e, x| {
            let x = first.map_or(Ok(x), |first| e.map([x], |[x]| first(x)))?;
            reduction::reduce(e, x, &[operation.axis], monoid)
        })
    }

    fn reduce_all(&mut self, operation: &ReduceOpIr, monoid: Monoid, first: Option<Unary>) -> Result<()> {
        self.derive(&operation.input, &operation.out, |e, x| {
            let x = first.map_or(Ok(x), |first| e.map([x], |[x]| first(x)))?;
            reduction::reduce_all(e, x, monoid)
        })
    }

    fn scan(&mut self, operation: &DimOpIr, monoid: Monoid) -> Result<()> {
        self.derive(&operation.input, &operation.out, |e, x| reduction::scan(e, x, operation.axis, monoid))
    }

    /// Defines some elements of the input, their indices, or both.
    pub(super) fn choose(
        &mut self,
        input: &TensorIr,
        [out, out_indices]: [Option<&TensorIr>; 2],
        compute: impl FnOnce(&mut Emitter<'_, 'c>, Tensor<'c>) -> Result<[Tensor<'c>; 2]>,
    ) -> Result<()> {
        let input = self.read(input)?;
        let [elements, indices] = compute(self.e, input)?;
        out.map_or(Ok(()), |out| self.define(out, elements))?;
        out_indices.map_or(Ok(()), |out| self.define_as(Kind::Int, out, indices))
    }

    fn top(&mut self, input: &TensorIr, outs: [Option<&TensorIr>; 2], axis: usize, count: usize) -> Result<()> {
        self.choose(input, outs, |e, x| sort(e, x, axis, true, Some(size(count)?)))
    }

    fn pad(&mut self, pad: &PadOpIr) -> Result<()> {
        let x = self.read(&pad.input)?;
        ensure!(pad.padding.len() == x.rank(), "the padding must have a pair for each of {} dimensions", x.rank());
        let margins = pad.padding.iter().map(|&(before, after)| Ok((size(before)?, size(after)?)));
        let margins = margins.collect::<Result<Vec<_>>>()?;
        let padded = match pad.mode {
            PadModeIr::Constant(filler) => {
                let filler = self.number(filler, &pad.input)?;
                movement::pad(self.e, x, &margins, filler)?
            }
            PadModeIr::Reflect => movement::pad_by_reflection(self.e, x, &margins)?,
            PadModeIr::Edge => movement::pad_by_edge(self.e, x, &margins)?,
        };
        self.define(&pad.out, padded)
    }
}
