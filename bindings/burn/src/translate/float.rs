//! The operations that only floats have.

use burn_ir::{FloatOperationIr, MatmulOpIr};
use marlstone::ir::Result;

use super::step::{Kind, Step, real, refuse};
use crate::compute::{formulas, products, sampling};

impl Step<'_, '_, '_> {
    pub(super) fn float(&mut self, operation: &FloatOperationIr) -> Result<()> {
        use FloatOperationIr::*;
        match operation {
            Exp(it) => self.unary(it, |x| x.exp()),
            Log(it) => self.unary(it, |x| x.log()),
            Log1p(it) => self.unary(it, |x| x.log1p()),
            Erf(it) => self.unary(it, |x| x.erf()),
            Sqrt(it) => self.unary(it, |x| x.sqrt()),
            Recip(it) => self.unary(it, |x| x.recip()),
            Cos(it) => self.unary(it, |x| x.cos()),
            Cosh(it) => self.unary(it, |x| x.cosh()),
            Sin(it) => self.unary(it, |x| x.sin()),
            Sinh(it) => self.unary(it, |x| x.sinh()),
            Tan(it) => self.unary(it, |x| x.tan()),
            Tanh(it) => self.unary(it, |x| x.tanh()),
            ArcCos(it) => self.unary(it, |x| x.acos()),
            ArcCosh(it) => self.unary(it, |x| x.acosh()),
            ArcSin(it) => self.unary(it, |x| x.asin()),
            ArcSinh(it) => self.unary(it, |x| x.asinh()),
            ArcTan(it) => self.unary(it, |x| x.atan()),
            ArcTanh(it) => self.unary(it, |x| x.atanh()),
            Round(it) => self.unary(it, |x| x.round_even()),
            Floor(it) => self.unary(it, |x| x.floor()),
            Ceil(it) => self.unary(it, |x| x.ceil()),
            Trunc(it) => self.unary(it, |x| x.trunc()),
            IsNan(it) => self.unary(it, |x| x.is_nan()),
            IsInf(it) => self.unary(it, formulas::is_infinite),
            ArcTan2(it) => self.binary(it, |y, x| y.atan2(x)),
            Hypot(it) => self.binary(it, formulas::hypot),
            Powf(it) => self.binary(it, |x, y| x.powf(y)),
            PowfScalar(it) => {
                self.derive(&it.lhs, &it.out, |e, x| e.map([x], |[x]| formulas::constant_power(x, real(it.rhs))))
            }
            IntoInt(it) => self.cast(Kind::Int, it),
            Matmul(it) => self.matmul(it),
            Cross(it) => {
                let right = self.read(&it.rhs)?;
                self.derive(&it.lhs, &it.out, |e, left| products::cross(e, left, right, it.dim))
            }
            GridSample2d(it) => {
                let grid = self.read(&it.grid)?;
                self.derive(&it.tensor, &it.out, |e, image| sampling::grid_sample(e, image, grid, &it.options))
            }
            Random(_) => refuse("make random numbers outside the graph, and pass them in"),
            Quantize(_) | Dequantize(_) => refuse("tensors cannot be quantized"),
        }
    }

    pub(super) fn matmul(&mut self, operation: &MatmulOpIr) -> Result<()> {
        let (left, right) = (self.read(&operation.lhs)?, self.read(&operation.rhs)?);
        let product = products::matmul(self.e, left, right)?;
        self.define(&operation.out, product)
    }
}
