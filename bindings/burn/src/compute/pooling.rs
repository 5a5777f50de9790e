//! Reductions over sliding windows, and the windows themselves.

use marlstone::{
    ir::Result,
    lowering::build::{Access, Emitter, Tensor, axes},
};

use super::POSITION;
use super::{reduction::Monoid, window::Windows};

impl Windows {
    fn shape(&self, x: Tensor) -> Vec<i64> {
        [&x.shape[..2], &self.counts].concat()
    }

    /// Reads a padded tensor in loops over the output and then the kernel.
    fn access<'c>(&self, padded: Tensor<'c>) -> Access<'c> {
        let leading = padded.rank() - self.slides.len();
        (padded, [axes(0..leading), self.indices(2, self.slides.len() + 2)].concat())
    }

    fn pool<'c>(&self, e: &mut Emitter<'_, 'c>, x: Tensor<'c>, monoid: Monoid) -> Result<Tensor<'c>> {
        let x = e.widen(x)?;
        let neutral = monoid.neutral(x.element);
        let (padded, initial) = (self.pad(e, x, neutral)?, e.full(&self.shape(x), x.element, neutral)?);
        e.fold(initial, &self.kernel, &[self.access(padded)], |_, total, it| monoid.combine(total, it[0]))
    }

    /// What lies beyond the padding never counts.
    pub(crate) fn average<'c>(
        &self,
        e: &mut Emitter<'_, 'c>,
        x: Tensor<'c>,
        counts_padding: bool,
    ) -> Result<Tensor<'c>> {
        let sums = self.pool(e, x, Monoid::Sum)?;
        let counts = e.compute(&self.counts, &[], |body, _| {
            self.slides.iter().enumerate().fold(body.constant(sums.element, 1), |count, (axis, slide)| {
                let end = slide.before + x.shape[axis + 2];
                let (first, end) = if counts_padding { (0, end + slide.after) } else { (slide.before, end) };
                let start = body.counter(axis) * slide.stride;
                count * ((start + self.kernel[axis]).min(end) - start.max(first)).max(1).to(sums.element)
            })
        })?;
        e.compute(sums.shape, &[sums, counts].map(|it| it.stretched(sums.shape)), |_, it| it[0] / it[1])
    }

    pub(crate) fn greatest<'c>(&self, e: &mut Emitter<'_, 'c>, x: Tensor<'c>) -> Result<Tensor<'c>> {
        self.pool(e, x, Monoid::Greatest)
    }

    /// The greatest elements and their row-major positions in a channel: of the last NaN, else of the first greatest
    /// number, else -1 for a window of nothing but padding.
    pub(crate) fn greatest_with_positions<'c>(
        &self,
        e: &mut Emitter<'_, 'c>,
        x: Tensor<'c>,
    ) -> Result<[Tensor<'c>; 2]> {
        let (best, x, plane) = (self.greatest(e, x)?, e.widen(x)?, &x.shape[2..]);
        let positions = e.positions(&[plane.iter().product()], 0)?;
        let positions = e.reshape(positions, plane)?;
        let (x, positions) = (self.pad(e, x, f64::NEG_INFINITY)?, self.pad(e, positions, Tensor::MOST_SIZE)?);
        let inputs = [self.access(x), self.access(positions), (best, axes(0..best.rank()))];
        let initial = e.full(best.shape, POSITION, Tensor::MOST_SIZE)?;
        // A NaN's position is complemented, which puts it first and reverses its order.
        let found = e.fold(initial, &self.kernel, &inputs, |_, found, it| {
            let (x, position, best) = (it[0], it[1], it[2]);
            found.min(x.is_nan().select(!position, x.ne(best).select(Tensor::MOST_SIZE, position)))
        })?;
        Ok([best, e.map([found], |[found]| found.eq(Tensor::MOST_SIZE).select(-1, found.lt(0).select(!found, found)))?])
    }

    /// A column for each window, of its elements in all channels.
    pub(crate) fn columns<'c>(&self, e: &mut Emitter<'_, 'c>, x: Tensor<'c>) -> Result<Tensor<'c>> {
        let (padded, shape) = (self.pad(e, x, 0)?, [&x.shape[..2], &self.kernel, &self.counts].concat());
        let windows = e.view(padded, &shape, [axes(0..2), self.indices(x.rank(), 2)].concat())?;
        e.reshape(windows, &[shape[0], shape[1..x.rank()].iter().product(), self.counts.iter().product()])
    }
}
