//! Normalisation, the softmax family, and attention.

use marlstone::{
    ir::{Result, ensure},
    lowering::build::{Emitter, Tensor},
};

use super::{
    formulas::whole_power,
    movement, products,
    reduction::{Monoid, mean, reduce},
};

/// A vector of parameters, one for each position along a dimension, with the rank of `x`.
fn parameter<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor,
    axis: usize,
    vector: Tensor<'c>,
    role: &str,
) -> Result<Tensor<'c>> {
    let size = x.size(axis)?;
    ensure!(vector.count() == size, "the {role} must have {size} elements, but the shape is {:?}", vector.shape);
    e.reshape(vector, &(0..x.rank()).map(|other| if other == axis { size } else { 1 }).collect::<Vec<_>>())
}

fn standardise<'c>(
    e: &mut Emitter<'_, 'c>,
    [x, mean, variance, gamma]: [Tensor<'c>; 4],
    beta: Option<Tensor<'c>>,
    epsilon: f64,
) -> Result<Tensor<'c>> {
    let scale = e.map([variance], |[variance]| (variance + epsilon).sqrt().recip())?;
    let scaled = e.map([x, mean, scale, gamma], |[x, mean, scale, gamma]| (x - mean) * scale * gamma)?;
    beta.map_or(Ok(scaled), |beta| e.map([scaled, beta], |[scaled, beta]| scaled + beta))
}

pub(crate) fn layer_norm<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    gamma: Tensor<'c>,
    beta: Option<Tensor<'c>>,
    epsilon: f64,
) -> Result<Tensor<'c>> {
    let axis = x.rank().saturating_sub(1);
    let gamma = parameter(e, x, axis, gamma, "gamma")?;
    let beta = beta.map(|beta| parameter(e, x, axis, beta, "beta")).transpose()?;
    let centre = mean(e, x, &[axis])?;
    let squares = e.map([x, centre], |[x, centre]| whole_power(x - centre, 2))?;
    let variance = mean(e, squares, &[axis])?;
    standardise(e, [x, centre, variance, gamma], beta, epsilon)
}

pub(crate) fn batch_norm<'c>(
    e: &mut Emitter<'_, 'c>,
    [x, mean, variance, gamma, beta]: [Tensor<'c>; 5],
    epsilon: f64,
) -> Result<Tensor<'c>> {
    let mut channels = |vector, role| parameter(e, x, 1, vector, role);
    let operands = [x, channels(mean, "mean")?, channels(variance, "variance")?, channels(gamma, "gamma")?];
    let beta = channels(beta, "beta")?;
    standardise(e, operands, Some(beta), epsilon)
}

/// Each row's greatest element. It is subtracted before `exp`, so that nothing overflows.
fn peaks<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, axis: usize) -> Result<Tensor<'c>> {
    match x.size(axis)? {
        0 => e.full(&x.resized(axis, 1), x.element, 0),
        _ => reduce(e, x, &[axis], Monoid::Greatest),
    }
}

/// The exponentials less the peaks, and their sums.
fn exponentials<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, peaks: Tensor<'c>, axis: usize) -> Result<[Tensor<'c>; 2]> {
    let powers = e.map([x, peaks], |[x, peak]| (x - peak).exp())?;
    Ok([powers, reduce(e, powers, &[axis], Monoid::Sum)?])
}

pub(crate) fn softmax<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, axis: usize) -> Result<Tensor<'c>> {
    let peaks = peaks(e, x, axis)?;
    let [powers, sums] = exponentials(e, x, peaks, axis)?;
    let scales = e.map([sums], |[sum]| sum.recip())?;
    e.map([powers, scales], |[power, scale]| power * scale)
}

pub(crate) fn log_softmax<'c>(e: &mut Emitter<'_, 'c>, x: Tensor<'c>, axis: usize) -> Result<Tensor<'c>> {
    let peaks = peaks(e, x, axis)?;
    let [_, sums] = exponentials(e, x, peaks, axis)?;
    let logarithms = e.map([sums], |[sum]| sum.log())?;
    e.map([x, peaks, logarithms], |[x, peak, logarithm]| x - peak - logarithm)
}

/// Scaled dot-product attention. Several heads of the query may share one of the key and value.
pub(crate) struct Attention<'c> {
    pub(crate) query: Tensor<'c>,
    pub(crate) key: Tensor<'c>,
    pub(crate) value: Tensor<'c>,
    /// True where a key is hidden.
    pub(crate) mask: Option<Tensor<'c>>,
    pub(crate) bias: Option<Tensor<'c>>,
    pub(crate) scale: Option<f64>,
    pub(crate) soft_cap: Option<f64>,
    pub(crate) is_causal: bool,
}

impl<'c> Attention<'c> {
    /// A query that sees no key gives zeros.
    pub(crate) fn apply(&self, e: &mut Emitter<'_, 'c>) -> Result<Tensor<'c>> {
        let [batch, heads, _, depth] = self.query.sizes("query")?;
        let ([_, shared, keys, _], [.., width]) = (self.key.sizes("key")?, self.value.sizes::<4>("value")?);
        self.key.expect_shape(&[batch, shared, keys, depth], "key")?;
        self.value.expect_shape(&[batch, shared, keys, width], "value")?;
        ensure!(shared > 0 && heads % shared == 0, "{heads} heads cannot share {shared} heads of keys");

        let key = movement::swap(e, self.key, 2, 3)?;
        let products = by_shared_head(e, self.query, key)?;
        let scores = self.scores(e, products, depth)?;
        let peaks = peaks(e, scores, 3)?;
        let peaks = e.map([peaks], |[peak]| peak.eq(f64::NEG_INFINITY).select(0, peak))?;
        let [powers, sums] = exponentials(e, scores, peaks, 3)?;
        let mixed = by_shared_head(e, powers, self.value)?;
        e.map([mixed, sums], |[mixed, sum]| sum.eq(0).select(0, mixed / sum))
    }

    fn scores(&self, e: &mut Emitter<'_, 'c>, products: Tensor<'c>, depth: i64) -> Result<Tensor<'c>> {
        let (shape, scale) = (products.shape, self.scale.unwrap_or_else(|| (depth as f64).sqrt().recip()));
        ensure!(self.soft_cap.is_none_or(|cap| cap > 0.0), "the soft cap must be positive");
        let mut scores = e.compute(shape, &[products.stretched(shape)], |body, it| {
            let score = self.soft_cap.map_or_else(|| it[0] * scale, |cap| (it[0] * (scale / cap)).tanh() * cap);
            match self.is_causal {
                // The last query sees every key.
                true => body.counter(3).gt(body.counter(2) + (shape[3] - shape[2])).select(f64::NEG_INFINITY, score),
                false => score,
            }
        })?;
        if let Some(mask) = self.mask {
            let mask = movement::expand(e, mask, shape)?;
            scores = e.map([scores, mask], |[score, is_hidden]| is_hidden.select(f64::NEG_INFINITY, score))?;
        }
        let Some(bias) = self.bias else { return Ok(scores) };
        let bias = movement::expand(e, bias, shape)?;
        e.map([scores, bias], |[score, bias]| score + bias)
    }
}

/// The matrix products of each head of `left` with the head of `right` that it shares.
fn by_shared_head<'c>(e: &mut Emitter<'_, 'c>, left: Tensor<'c>, right: Tensor<'c>) -> Result<Tensor<'c>> {
    let ([batch, heads, rows, depth], shared) = (left.sizes("query")?, right.shape[1]);
    let stacked = e.reshape(left, &[batch, shared, heads / shared * rows, depth])?;
    let products = products::matmul(e, stacked, right)?;
    e.reshape(products, &[batch, heads, rows, right.shape[3]])
}
