//! The operations that only integers have, and those that only truths have.

use burn_ir::{BoolOperationIr, IntOperationIr, TensorIr};
use marlstone::{ir::Result, lowering::build::Scalar};

use super::step::{Kind, Step};
use crate::compute::formulas::shift;

fn shifter(shifted: &TensorIr, is_left: bool) -> impl for<'s> Fn(Scalar<'s>, Scalar<'s>) -> Scalar<'s> {
    move |x, amount| shift(x, amount, 8 * shifted.dtype.size() as i64, is_left)
}

impl Step<'_, '_, '_> {
    pub(super) fn integer(&mut self, operation: &IntOperationIr) -> Result<()> {
        use IntOperationIr::*;
        match operation {
            IntoFloat(it) => self.cast(Kind::Float, it),
            BitwiseAnd(it) => self.binary(it, |x, y| x & y),
            BitwiseAndScalar(it) => self.with_scalar(it, |x, y| x & y),
            BitwiseOr(it) => self.binary(it, |x, y| x | y),
            BitwiseOrScalar(it) => self.with_scalar(it, |x, y| x | y),
            BitwiseXor(it) => self.binary(it, |x, y| x ^ y),
            BitwiseXorScalar(it) => self.with_scalar(it, |x, y| x ^ y),
            BitwiseNot(it) => self.unary(it, |x| !x),
            BitwiseLeftShift(it) => self.binary(it, shifter(&it.lhs, true)),
            BitwiseLeftShiftScalar(it) => self.with_scalar(it, shifter(&it.lhs, true)),
            BitwiseRightShift(it) => self.binary(it, shifter(&it.lhs, false)),
            BitwiseRightShiftScalar(it) => self.with_scalar(it, shifter(&it.lhs, false)),
            Matmul(it) => self.matmul(it),
        }
    }

    pub(super) fn boolean(&mut self, operation: &BoolOperationIr) -> Result<()> {
        use BoolOperationIr::*;
        match operation {
            IntoFloat(it) => self.cast(Kind::Float, it),
            IntoInt(it) => self.cast(Kind::Int, it),
            Not(it) => self.unary(it, |x| !x),
            And(it) => self.binary(it, |x, y| x & y),
            Or(it) => self.binary(it, |x, y| x | y),
            Xor(it) => self.binary(it, |x, y| x ^ y),
        }
    }
}
