//! Sums of products: matrix products and convolutions.

use marlstone::{
    ir::{AffineExpr, Result, ensure},
    lowering::build::{Access, Emitter, Span, Tensor, axes, broadcast_shape},
};

use super::{
    movement,
    window::{Slide, Windows},
};

fn contract<'c>(
    e: &mut Emitter<'_, 'c>,
    initial: Tensor<'c>,
    reduced: &[i64],
    factors: [Access<'c>; 2],
) -> Result<Tensor<'c>> {
    let [left, right] = factors;
    let factors = [(e.widen(left.0)?, left.1), (e.widen(right.0)?, right.1)];
    let is_plain = initial.rank() == 2 && factors[0].1 == axes([0, 2]) && factors[1].1 == axes([2, 1]);
    match is_plain && factors.iter().all(|factor| factor.0.count() > 0) {
        true => e.matmul(initial, factors[0].0, factors[1].0),
        false => e.fold(initial, reduced, &factors, |_, sum, it| sum + it[0] * it[1]),
    }
}

/// What the sums start from.
fn start<'c>(e: &mut Emitter<'_, 'c>, shape: &[i64], like: Tensor, bias: Option<Tensor<'c>>) -> Result<Tensor<'c>> {
    let Some(bias) = bias else { return e.full(shape, like.element.working(), 0) };
    let bias = e.widen(bias)?;
    movement::expand(e, bias, shape)
}

/// The dimensions before the last two are broadcast.
pub(crate) fn matmul<'c>(e: &mut Emitter<'_, 'c>, left: Tensor<'c>, right: Tensor<'c>) -> Result<Tensor<'c>> {
    let rank = left.rank();
    let fits = rank >= 2 && right.rank() == rank && left.shape[rank - 1] == right.shape[rank - 2];
    ensure!(fits, "the shapes {:?} and {:?} have no matrix product", left.shape, right.shape);
    let (row, column, depth) = (rank - 2, rank - 1, rank);
    let mut shape = broadcast_shape(&left.shape[..row], &right.shape[..row])?;
    shape.extend([left.shape[row], right.shape[column]]);
    let factor = |x: Tensor<'c>, matrix| (x, [&x.stretched(&shape).1[..row], &axes(matrix)].concat());
    let initial = start(e, &shape, left, None)?;
    contract(e, initial, &[left.shape[column]], [factor(left, [row, depth]), factor(right, [depth, column])])
}

pub(crate) fn linear<'c>(
    e: &mut Emitter<'_, 'c>,
    x: Tensor<'c>,
    weight: Tensor<'c>,
    bias: Option<Tensor<'c>>,
) -> Result<Tensor<'c>> {
    let ([depth, width], rank) = (weight.sizes("weight")?, x.rank());
    ensure!(
        x.shape.last() == Some(&depth),
        "a weight of shape {:?} does not fit an input of shape {:?}",
        weight.shape,
        x.shape
    );
    let initial = start(e, &x.resized(rank - 1, width), x, bias)?;
    contract(e, initial, &[depth], [(x, axes((0..rank - 1).chain([rank]))), (weight, axes([rank, rank - 1]))])
}

pub(crate) fn cross<'c>(
    e: &mut Emitter<'_, 'c>,
    left: Tensor<'c>,
    right: Tensor<'c>,
    axis: usize,
) -> Result<Tensor<'c>> {
    ensure!(left.size(axis)? == 3 && right.size(axis)? == 3, "dimension {axis} must have size 3 in both operands");
    let component = |index: i64| {
        let mut part = |x, ahead: i64| e.narrow(x, axis, (index + ahead) % 3, 1);
        let operands = [part(left, 1)?, part(right, 2)?, part(left, 2)?, part(right, 1)?];
        e.map(operands, |[a, b, c, d]| a * b - c * d)
    };
    let components = (0..3).map(component).collect::<Result<Vec<_>>>()?;
    e.concat(&components, axis)
}

/// The operands of any convolution.
#[derive(Clone, Copy)]
pub(crate) struct Convolution<'c> {
    pub(crate) x: Tensor<'c>,
    pub(crate) weight: Tensor<'c>,
    pub(crate) bias: Option<Tensor<'c>>,
    pub(crate) groups: i64,
}

impl<'c> Convolution<'c> {
    /// Checks the operands of a convolution that is not transposed, and finds its windows.
    pub(super) fn windows(self, slides: Vec<Slide>) -> Result<Windows> {
        self.weight.expect_rank(slides.len() + 2, "weight")?;
        let windows = Windows::new(self.x, &self.weight.shape[2..], slides, false)?;
        self.expect_channels(self.weight.shape[1] * self.groups)?;
        Ok(windows)
    }

    fn expect_channels(self, channels: i64) -> Result<()> {
        let Self { x, weight, groups, .. } = self;
        let fits = groups > 0 && x.shape[1] == channels && weight.shape[0] % groups == 0;
        ensure!(
            fits,
            "a weight of shape {:?} in {groups} groups does not fit an input of shape {:?}",
            weight.shape,
            x.shape
        );
        Ok(())
    }

    /// The loops are the batch, the groups, a group's filters, the places, a group's channels, and the kernel.
    /// `source` has the batch and the channels, and `place` gives its other indices from the first loop over the places
    /// and the first over the kernel.
    pub(super) fn apply(
        self,
        e: &mut Emitter<'_, 'c>,
        source: Tensor<'c>,
        places: &[i64],
        place: impl FnOnce(usize, usize) -> Vec<AffineExpr>,
    ) -> Result<Tensor<'c>> {
        let Self { weight, groups, .. } = self;
        let (batch, filters, channel) = (source.shape[0], weight.shape[0], 3 + places.len());
        let grouped = [groups, filters / groups];
        let bias = self.bias.map(|bias| {
            bias.expect_shape(&[filters], "bias")?;
            e.reshape(bias, &[&grouped[..], &vec![1; places.len()]].concat())
        });
        let initial = start(e, &[&[batch], &grouped[..], places].concat(), source, bias.transpose()?)?;
        let reduced = &weight.shape[1..];
        let weight = e.reshape(weight, &[&grouped, reduced].concat())?;
        let source_channel = AffineExpr::dimension(1) * reduced[0] + AffineExpr::dimension(channel);
        let factors = [
            (source, [vec![AffineExpr::dimension(0), source_channel], place(3, channel + 1)].concat()),
            (weight, axes([1, 2].into_iter().chain(channel..channel + reduced.len()))),
        ];
        let sums = contract(e, initial, reduced, factors)?;
        e.reshape(sums, &[&[batch, filters], places].concat())
    }

    pub(crate) fn forward(self, e: &mut Emitter<'_, 'c>, slides: Vec<Slide>) -> Result<Tensor<'c>> {
        let windows = self.windows(slides)?;
        let padded = windows.pad(e, self.x, 0)?;
        self.apply(e, padded, &windows.counts, |places, kernel| windows.indices(places, kernel))
    }

    /// Spreads the input out by the stride, and convolves that with the mirrored kernel. `extra` lengthens the output.
    pub(crate) fn transposed(self, e: &mut Emitter<'_, 'c>, slides: &[Slide], extra: &[i64]) -> Result<Tensor<'c>> {
        let Self { x, weight, groups, .. } = self;
        x.expect_rank(slides.len() + 2, "input")?;
        weight.expect_rank(x.rank(), "weight")?;
        self.expect_channels(weight.shape[0])?;
        let (channels, filters, kernel) = (weight.shape[0] / groups, weight.shape[1], &weight.shape[2..]);
        let (mut shape, mut places) = (x.shape[..2].to_vec(), Vec::new());
        let mut spans: Vec<Span> = shape.iter().map(|&size| Span::new(0, size)).collect();
        for (axis, slide) in slides.iter().enumerate() {
            let (size, extent) = (x.shape[axis + 2], slide.extent(kernel[axis]));
            ensure!(size > 0 && kernel[axis] > 0, "the input and the kernel must not be empty");
            let uncropped = (size - 1) * slide.stride + extent + extra[axis];
            ensure!(uncropped >= slide.before + slide.after, "the padding is more than the whole output");
            places.push(uncropped - slide.before - slide.after);
            shape.push(uncropped.saturating_add(extent - 1));
            spans.push(Span { start: extent - 1, count: size, step: slide.stride });
        }
        let zeros = e.full(&shape, x.element, 0)?;
        let spread = e.update(zeros, &spans, x)?;
        let weight = e.reshape(weight, &[&[groups, channels, filters], kernel].concat())?;
        let weight = movement::swap(e, weight, 1, 2)?;
        let weight = e.reshape(weight, &[&[groups * filters, channels], kernel].concat())?;
        Self { weight, ..self }.apply(e, spread, &places, |places, within| {
            let index = |(axis, slide): (usize, &Slide)| {
                let last = slide.before + slide.extent(kernel[axis]) - 1;
                AffineExpr::dimension(places + axis) - AffineExpr::dimension(within + axis) * slide.dilation + last
            };
            slides.iter().enumerate().map(index).collect()
        })
    }
}
