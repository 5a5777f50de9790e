//! Activation functions.

use burn_ir::ActivationOperationIr;
use marlstone::ir::Result;

use super::step::{Step, real};
use crate::compute::{
    formulas,
    normalisation::{log_softmax, softmax},
};

impl Step<'_, '_, '_> {
    pub(super) fn activation(&mut self, operation: &ActivationOperationIr) -> Result<()> {
        use ActivationOperationIr::*;
        match operation {
            Relu(it) => self.unary(it, formulas::relu),
            LeakyRelu(it) => self.with_scalar(it, formulas::leaky_relu),
            PRelu(it) => self.binary(it, formulas::leaky_relu),
            Gelu(it) => self.unary(it, formulas::gelu),
            Sigmoid(it) => self.unary(it, formulas::sigmoid),
            LogSigmoid(it) => self.unary(it, formulas::log_sigmoid),
            HardSigmoid(it) => self
                .derive(&it.tensor, &it.out, |e, x| e.map([x], |[x]| (x * real(it.alpha) + real(it.beta)).clamp(0, 1))),
            Softmax(it) => self.derive(&it.input, &it.out, |e, x| softmax(e, x, it.axis)),
            LogSoftmax(it) => self.derive(&it.input, &it.out, |e, x| log_softmax(e, x, it.axis)),
            Softmin(it) => self.derive(&it.input, &it.out, |e, x| {
                let negated = e.map([x], |[x]| -x)?;
                softmax(e, negated, it.axis)
            }),
            ReluBackward(it) => self.binary(it, |output, gradient| output.le(0).select(0, gradient)),
            GeluBackward(it) => self.binary(it, |x, gradient| gradient * formulas::gelu_slope(x)),
            SigmoidBackward(it) => self.binary(it, |output, gradient| gradient * output * (-output + 1.0)),
            LogSigmoidBackward(it) => self.binary(it, |x, gradient| gradient * formulas::sigmoid(-x)),
        }
    }
}
