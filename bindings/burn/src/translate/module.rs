//! The layers of networks.

use burn_ir::{AttentionOpIr, DeformConv2dOpIr, ModuleOperationIr, TensorIr};
use marlstone::{ir::Result, lowering::build::Tensor};

use super::step::{Kind, Step, real, refuse};
use crate::compute::{
    indexing,
    normalisation::{self, Attention},
    products::{self, Convolution},
    resampling, sampling, size, sizes,
    window::{Slide, Windows},
};

/// Burn gives the convolutions of each rank types of their own, with the same fields.
macro_rules! convolve {
    ($step:ident, $it:ident, $slides:path, $apply:expr) => {{
        let options = &$it.options;
        let convolution = $step.convolution(&$it.x, &$it.weight, &$it.bias, options.groups)?;
        let result = $apply(convolution, &mut *$step.e, $slides(options.stride, options.dilation, options.padding)?)?;
        $step.define(&$it.out, result)
    }};
    ($step:ident, $it:ident, transposed) => {{
        let extra = sizes(&$it.options.padding_out)?;
        convolve!($step, $it, Slide::symmetric, |it, e, slides: Vec<Slide>| Convolution::transposed(
            it, e, &slides, &extra
        ))
    }};
}

/// The same for pooling: the windows of an operation `it` over `x`.
macro_rules! windows {
    ($x:ident, $it:ident, 1, $dilation:expr) => {
        windows($x, [[$it.kernel_size], [$it.stride], [$dilation], [$it.padding]], $it.ceil_mode)?
    };
    ($x:ident, $it:ident, 2, $dilation:expr) => {
        windows($x, [$it.kernel_size, $it.stride, $dilation, $it.padding], $it.ceil_mode)?
    };
}

fn windows<const N: usize>(
    x: Tensor,
    [kernel, stride, dilation, padding]: [[usize; N]; 4],
    rounds_up: bool,
) -> Result<Windows> {
    Windows::new(x, &sizes(&kernel)?, Slide::symmetric(stride, dilation, padding)?, rounds_up)
}

impl<'c> Step<'_, '_, 'c> {
    pub(super) fn module(&mut self, operation: &ModuleOperationIr) -> Result<()> {
        use ModuleOperationIr::*;
        match operation {
            Linear(it) => {
                let (x, weight, bias) = (self.read(&it.x)?, self.read(&it.weight)?, self.read_optional(&it.bias)?);
                let result = products::linear(self.e, x, weight, bias)?;
                self.define(&it.out, result)
            }
            Embedding(it) => {
                let indices = self.read_as(Kind::Int, &it.indices)?;
                self.derive(&it.weights, &it.out, |e, table| indexing::embed(e, table, indices))
            }
            Attention(it) => self.attention(it),
            LayerNorm(it) => {
                let (gamma, beta) = (self.read(&it.gamma)?, self.read_optional(&it.beta)?);
                self.derive(&it.input, &it.out, |e, x| normalisation::layer_norm(e, x, gamma, beta, real(it.epsilon)))
            }
            BatchNorm(it) => {
                let [x, mean, variance, gamma, beta] =
                    [&it.x, &it.mean, &it.variance, &it.gamma, &it.beta].map(|it| self.read(it));
                let result =
                    normalisation::batch_norm(self.e, [x?, mean?, variance?, gamma?, beta?], real(it.epsilon))?;
                self.define(&it.out, result)
            }

            Conv1d(it) => convolve!(self, it, Slide::each, Convolution::forward),
            Conv2d(it) => convolve!(self, it, Slide::each, Convolution::forward),
            Conv3d(it) => convolve!(self, it, Slide::symmetric, Convolution::forward),
            ConvTranspose1d(it) => convolve!(self, it, transposed),
            ConvTranspose2d(it) => convolve!(self, it, transposed),
            ConvTranspose3d(it) => convolve!(self, it, transposed),
            DeformableConv2d(it) => self.deformable_convolution(it),
            Unfold4d(it) => self.derive(&it.x, &it.out, |e, x| {
                windows(x, [it.kernel_size, it.options.stride, it.options.dilation, it.options.padding], false)?
                    .columns(e, x)
            }),

            AvgPool1d(it) => {
                self.derive(&it.x, &it.out, |e, x| windows!(x, it, 1, 1).average(e, x, it.count_include_pad))
            }
            AvgPool2d(it) => {
                self.derive(&it.x, &it.out, |e, x| windows!(x, it, 2, [1; 2]).average(e, x, it.count_include_pad))
            }
            MaxPool1d(it) => self.derive(&it.x, &it.out, |e, x| windows!(x, it, 1, it.dilation).greatest(e, x)),
            MaxPool2d(it) => self.derive(&it.x, &it.out, |e, x| windows!(x, it, 2, it.dilation).greatest(e, x)),
            MaxPool1dWithIndices(it) => self.choose(&it.x, [Some(&it.out), Some(&it.out_indices)], |e, x| {
                windows!(x, it, 1, it.dilation).greatest_with_positions(e, x)
            }),
            MaxPool2dWithIndices(it) => self.choose(&it.x, [Some(&it.out), Some(&it.out_indices)], |e, x| {
                windows!(x, it, 2, it.dilation).greatest_with_positions(e, x)
            }),
            AdaptiveAvgPool1d(it) => self.adaptive_average(&it.x, &[it.output_size], &it.out),
            AdaptiveAvgPool2d(it) => self.adaptive_average(&it.x, &it.output_size, &it.out),
            AdaptiveAvgPool3d(it) => self.adaptive_average(&it.x, &it.output_size, &it.out),
            Interpolate(it) => {
                self.derive(&it.x, &it.out, |e, x| resampling::interpolate(e, x, &sizes(&it.output_size)?, &it.options))
            }

            // `CtcLoss`, and all whose names end in `Backward`.
            _ => refuse("it is for training, and only inference is compiled"),
        }
    }

    fn convolution(
        &mut self,
        x: &TensorIr,
        weight: &TensorIr,
        bias: &Option<TensorIr>,
        groups: usize,
    ) -> Result<Convolution<'c>> {
        Ok(Convolution {
            x: self.read(x)?,
            weight: self.read(weight)?,
            bias: self.read_optional(bias)?,
            groups: size(groups)?,
        })
    }

    fn deformable_convolution(&mut self, it: &DeformConv2dOpIr) -> Result<()> {
        let options = &it.options;
        let convolution = self.convolution(&it.x, &it.weight, &it.bias, options.weight_groups)?;
        let slides = Slide::symmetric(options.stride, options.dilation, options.padding)?;
        let (offsets, mask, groups) =
            (self.read(&it.offset)?, self.read_optional(&it.mask)?, size(options.offset_groups)?);
        let result = sampling::deformable_convolution(self.e, convolution, slides, offsets, mask, groups)?;
        self.define(&it.out, result)
    }

    fn adaptive_average(&mut self, x: &TensorIr, output_size: &[usize], out: &TensorIr) -> Result<()> {
        self.derive(x, out, |e, x| resampling::adaptive_average(e, x, &sizes(output_size)?))
    }

    fn attention(&mut self, it: &AttentionOpIr) -> Result<()> {
        let attention = Attention {
            query: self.read(&it.query)?,
            key: self.read(&it.key)?,
            value: self.read(&it.value)?,
            mask: it.mask.as_ref().map(|mask| self.read_as(Kind::Bool, mask)).transpose()?,
            bias: self.read_optional(&it.attn_bias)?,
            scale: it.options.scale.map(real),
            soft_cap: it.options.softcap.map(real),
            is_causal: it.options.is_causal,
        };
        let result = attention.apply(self.e)?;
        self.define(&it.out, result)
    }
}
