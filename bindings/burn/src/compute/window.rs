//! The geometry of windows that slide over the last dimensions of a tensor.

use marlstone::{
    ir::{AffineExpr, Result, ensure},
    lowering::build::{Emitter, Number, Tensor},
};

use super::{movement, size};

/// A window's movement along one dimension.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    pub(crate) stride: i64,
    pub(crate) dilation: i64,
    pub(crate) before: i64,
    pub(crate) after: i64,
}

impl Slide {
    pub(crate) fn each<const N: usize>(
        stride: [usize; N],
        dilation: [usize; N],
        padding: [(usize, usize); N],
    ) -> Result<Vec<Self>> {
        ensure!(!stride.contains(&0) && !dilation.contains(&0), "no stride or dilation may be 0");
        let slide = |axis: usize| {
            let (before, after) = (size(padding[axis].0)?, size(padding[axis].1)?);
            Ok(Self { stride: size(stride[axis])?, dilation: size(dilation[axis])?, before, after })
        };
        (0..N).map(slide).collect()
    }

    pub(crate) fn symmetric<const N: usize>(
        stride: [usize; N],
        dilation: [usize; N],
        padding: [usize; N],
    ) -> Result<Vec<Self>> {
        Self::each(stride, dilation, padding.map(|width| (width, width)))
    }

    /// From a window's first element to just past its last.
    pub(super) fn extent(self, kernel: i64) -> i64 {
        self.dilation * (kernel - 1) + 1
    }
}

/// Windows over a tensor whose dimensions are the batch, the channels, and one for each slide.
pub(crate) struct Windows {
    pub(super) slides: Vec<Slide>,
    pub(super) kernel: Vec<i64>,
    /// The number of windows along each dimension.
    pub(super) counts: Vec<i64>,
}

impl Windows {
    /// With `rounds_up`, a last window may reach past the padding, if it starts before it.
    pub(crate) fn new(x: Tensor, kernel: &[i64], slides: Vec<Slide>, rounds_up: bool) -> Result<Self> {
        x.expect_rank(slides.len() + 2, "input")?;
        let count = |((slide, &kernel), &size): ((&Slide, &i64), &i64)| {
            let slack =
                slide.before + size + slide.after - slide.extent(kernel) + if rounds_up { slide.stride - 1 } else { 0 };
            ensure!(kernel > 0 && slack >= 0, "a kernel of size {kernel} does not fit a dimension of size {size}");
            let last = slack / slide.stride;
            Ok(if rounds_up && last * slide.stride >= slide.before + size { last } else { last + 1 })
        };
        let counts = slides.iter().zip(kernel).zip(&x.shape[2..]).map(count).collect::<Result<_>>()?;
        Ok(Self { slides, kernel: kernel.to_vec(), counts })
    }

    /// The tensor with all that the windows reach around it.
    pub(super) fn pad<'c>(
        &self,
        e: &mut Emitter<'_, 'c>,
        x: Tensor<'c>,
        filler: impl Into<Number>,
    ) -> Result<Tensor<'c>> {
        let sizes = &x.shape[x.rank() - self.slides.len()..];
        let margin = |(axis, slide): (usize, &Slide)| {
            let reach = (self.counts[axis] - 1) * slide.stride + slide.extent(self.kernel[axis]);
            (slide.before, (reach - slide.before - sizes[axis]).max(0))
        };
        movement::pad(e, x, &self.slides.iter().enumerate().map(margin).collect::<Vec<_>>(), filler)
    }

    /// Indices into the padded dimensions, given the first of the loops over the windows and of those within one.
    pub(super) fn indices(&self, windows: usize, within: usize) -> Vec<AffineExpr> {
        let index = |(axis, slide): (usize, &Slide)| {
            AffineExpr::dimension(windows + axis) * slide.stride + AffineExpr::dimension(within + axis) * slide.dilation
        };
        self.slides.iter().enumerate().map(index).collect()
    }
}
