//! Batch normalisation.

use marlstone_ir::Value;
use marlstone_stablehlo::{BatchNormGradOperation, BatchNormInferenceOperation, BatchNormTrainingOperation};

use super::{
    nest::{Access, compute, nest},
    reductions::converted,
    scalars,
};
use crate::{Emitter, build::Scalar};

/// Formulas on a tensor's elements and on numbers for each of its features, computed in the working type.
#[derive(Clone, Copy)]
struct Features {
    operand: Value,
    axis: usize,
    epsilon: f64,
}

impl Features {
    /// A tensor of rank 1 is read at the feature, and a scalar everywhere.
    fn accesses(self, e: &Emitter, inputs: &[Value]) -> Vec<Access> {
        let access = |&input: &Value| {
            if e.rank_of(input) == 1 { Access::along(input, [self.axis]) } else { Access::whole(e, input) }
        };
        inputs.iter().map(access).collect()
    }

    /// A tensor like the operand.
    fn map(
        self,
        e: &mut Emitter,
        inputs: &[Value],
        formula: impl for<'s> FnOnce(&[Scalar<'s>]) -> Scalar<'s>,
    ) -> Value {
        let element = e.element_of(self.operand);
        let sizes = e.sizes(self.operand);
        let output = e.empty(&sizes, element);
        compute(e, &self.accesses(e, inputs), output, |e, elements| {
            scalars::rounded_once(e, elements, element, formula)
        })
    }

    /// For each feature, the sum of a formula.
    fn sum(
        self,
        e: &mut Emitter,
        inputs: &[Value],
        formula: impl for<'s> FnOnce(&[Scalar<'s>]) -> Scalar<'s>,
    ) -> Value {
        let working = scalars::working_type(e.element_of(self.operand));
        let zero = scalars::number(e, 0, working);
        let count = e.size(self.operand, self.axis);
        let sums = Access::along(e.filled(&[count], zero), [self.axis]);
        nest(e, e.rank_of(self.operand), &self.accesses(e, inputs), &[sums], |e, elements| {
            vec![scalars::rounded_once(e, elements, working, |x| x[inputs.len()] + formula(x))]
        })[0]
    }

    /// The number of elements that each feature has, in the working type.
    fn count(self, e: &mut Emitter) -> Value {
        let mut sizes = e.sizes(self.operand);
        sizes.remove(self.axis);
        let count = e.product(&sizes);
        let count = e.value(count);
        scalars::convert(e, count, scalars::working_type(e.element_of(self.operand)))
    }

    fn mean(
        self,
        e: &mut Emitter,
        inputs: &[Value],
        formula: impl for<'s> FnOnce(&[Scalar<'s>]) -> Scalar<'s>,
    ) -> Value {
        let sums = self.sum(e, inputs, formula);
        let count = self.count(e);
        let sizes = e.sizes(sums);
        let means = e.empty(&sizes, count.ty(e));
        e.pointwise(&[sums, count], means, |e, elements| scalars::formula(e, elements, count.ty(e), |x| x[0] / x[1]))
    }

    fn normalize(self, e: &mut Emitter, [scale, offset, mean, variance]: [Value; 4]) -> Value {
        self.map(e, &[self.operand, scale, offset, mean, variance], |x| {
            let [operand, scale, offset, mean, variance] = [x[0], x[1], x[2], x[3], x[4]];
            (operand - mean) / (variance + self.epsilon).sqrt() * scale + offset
        })
    }
}

pub(super) fn inference(e: &mut Emitter, norm: BatchNormInferenceOperation) -> Value {
    let features =
        Features { operand: norm.operand(e), axis: norm.feature_index(e) as usize, epsilon: norm.epsilon(e) };
    features.normalize(e, [norm.scale(e), norm.offset(e), norm.mean(e), norm.variance(e)])
}

pub(super) fn training(e: &mut Emitter, norm: BatchNormTrainingOperation) -> Vec<Value> {
    let operand = norm.operand(e);
    let features = Features { operand, axis: norm.feature_index(e) as usize, epsilon: norm.epsilon(e) };
    let mean = features.mean(e, &[operand], |x| x[0]);
    let variance = features.mean(e, &[operand, mean], |x| (x[0] - x[1]) * (x[0] - x[1]));
    let output = features.normalize(e, [norm.scale(e), norm.offset(e), mean, variance]);
    let element = e.element_of(operand);
    vec![output, converted(e, mean, element), converted(e, variance, element)]
}

pub(super) fn gradient(e: &mut Emitter, norm: BatchNormGradOperation) -> Vec<Value> {
    let operand = norm.operand(e);
    let epsilon = norm.epsilon(e);
    let features = Features { operand, axis: norm.feature_index(e) as usize, epsilon };
    let given = [operand, norm.mean(e), norm.variance(e), norm.grad_output(e)];
    let grad_offset = features.sum(e, &given, |x| x[3]);
    let grad_scale = features.sum(e, &given, |x| x[3] * (x[0] - x[1]) / (x[2] + epsilon).sqrt());
    let count = features.count(e);
    let grad_operand = features.map(e, &[&given[..], &[norm.scale(e), grad_offset, grad_scale, count]].concat(), |x| {
        let deviation = (x[2] + epsilon).sqrt();
        let normalized = (x[0] - x[1]) / deviation;
        let [grad_output, scale, grad_offset, grad_scale, count] = [x[3], x[4], x[5], x[6], x[7]];
        scale / deviation * (grad_output - (grad_offset + normalized * grad_scale) / count)
    });
    let element = e.element_of(operand);
    vec![grad_operand, converted(e, grad_scale, element), converted(e, grad_offset, element)]
}
