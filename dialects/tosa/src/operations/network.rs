//! Operations that combine many elements into each result. Images are laid out as batch, height, width, channel.

use marlstone_parser::prelude::*;

use crate::{attributes::*, infer, syntax, types::*, verify};

operations! {
    group tosa_network_operations;

    /// The index of the greatest element along an axis.
    op ArgMax = "tosa.argmax" {
        operands { input: TENSOR_WITH_AXES }
        attributes { axis: I32, nan_mode: NanPropagationMode = NanPropagationMode::Propagate }
        results { output: TENSOR }
        traits { Pure }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
        verify: verify::arg_max,
    }

    /// The mean of each window of an image.
    op AvgPool2d = "tosa.avg_pool2d" {
        operands { input: TENSOR_4D, input_zp: ZERO_POINT, output_zp: ZERO_POINT }
        attributes {
            kernel: Count<I64Array, 2>,
            stride: Count<I64Array, 2>,
            pad: Count<I64Array, 4>,
            acc_type: Accumulator,
        }
        results { output: TENSOR_4D }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::avg_pool2d,
    }

    family {
        operands { input: TENSOR_4D, weight: TENSOR_4D, bias: TENSOR_1D, input_zp: ZERO_POINT, weight_zp: ZERO_POINT }
        attributes {
            pad: Count<I64Array, 4>,
            stride: Count<I64Array, 2>,
            dilation: Count<I64Array, 2>,
            acc_type: Accumulator,
            local_bound?: Bool = false,
        }
        results { output: TENSOR_4D }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::convolution,
    } for {
        /// Convolves an image with filters laid out as output channel, height, width, input channel.
        op Conv2D = "tosa.conv2d";
        /// Convolves each channel with its own filters, laid out as height, width, channel, multiple.
        op DepthwiseConv2D = "tosa.depthwise_conv2d";
    }

    /// Convolves a volume with filters laid out as output channel, depth, height, width, input channel.
    op Conv3D = "tosa.conv3d" {
        operands { input: TENSOR_5D, weight: TENSOR_5D, bias: TENSOR_1D, input_zp: ZERO_POINT, weight_zp: ZERO_POINT }
        attributes {
            pad: Count<I64Array, 6>,
            stride: Count<I64Array, 3>,
            dilation: Count<I64Array, 3>,
            acc_type: Accumulator,
            local_bound?: Bool = false,
        }
        results { output: TENSOR_5D }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::convolution,
    }

    /// The Fourier transform of complex images, or its inverse.
    op FFT2d = "tosa.fft2d" {
        operands { input_real: TENSOR_3D, input_imag: TENSOR_3D }
        attributes { inverse: Bool, local_bound?: Bool = false }
        results { output_real: TENSOR_3D, output_imag: TENSOR_3D }
        traits { SameOperandsAndResultElementType, SameOperandsAndResultShape, Pure }
        implements { ResultNames::each(&["output_real", "output_imag"]) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::fft2d,
    }

    /// The products of two batches of matrices.
    op MatMul = "tosa.matmul" {
        operands { a: TENSOR_3D, b: TENSOR_3D, a_zp: ZERO_POINT, b_zp: ZERO_POINT }
        results { output: TENSOR_3D }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::mat_mul,
    }

    /// The products of block-scaled matrices, of which the second is transposed.
    op MatmulTBlockScaled = "tosa.matmul_t_block_scaled" {
        operands { a_data: BLOCK_DATA_3D, a_scale: BLOCK_SCALES_3D, b_data: BLOCK_DATA_3D, b_scale: BLOCK_SCALES_3D }
        attributes { block_size: BlockSize }
        results { output_data: TENSOR_3D }
        traits { Pure }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
        verify: verify::matmul_t_block_scaled,
    }

    /// The greatest element of each window of an image.
    op MaxPool2d = "tosa.max_pool2d" {
        operands { input: TENSOR_4D }
        attributes {
            kernel: Count<I64Array, 2>,
            stride: Count<I64Array, 2>,
            pad: Count<I64Array, 4>,
            nan_mode: NanPropagationMode = NanPropagationMode::Propagate,
        }
        results { output: TENSOR_4D }
        traits { Pure }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
        verify: verify::max_pool2d,
    }

    family {
        operands { input: TENSOR_WITH_AXES }
        attributes { axis: I32 }
        inferred results { output: TENSOR_WITH_AXES }
        traits { Pure }
        implements { RefinesInferredResults }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::reduction,
        verify: verify::reduction,
    } for {
        /// Whether all elements along an axis are true.
        op ReduceAll = "tosa.reduce_all";
        /// Whether any element along an axis is true.
        op ReduceAny = "tosa.reduce_any";
        /// The product along an axis.
        op ReduceProduct = "tosa.reduce_product";
        /// The sum along an axis.
        op ReduceSum = "tosa.reduce_sum";
    }

    family {
        operands { input: TENSOR_WITH_AXES }
        attributes { axis: I32, nan_mode: NanPropagationMode = NanPropagationMode::Propagate }
        inferred results { output: TENSOR_WITH_AXES }
        traits { Pure }
        implements { RefinesInferredResults }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
        infer: infer::reduction,
        verify: verify::reduction,
    } for {
        /// The greatest element along an axis.
        op ReduceMax = "tosa.reduce_max";
        /// The least element along an axis.
        op ReduceMin = "tosa.reduce_min";
    }

    /// Resamples an image at a rational scale.
    op Resize = "tosa.resize" {
        operands { input: TENSOR_4D, scale: SHAPE_4, offset: SHAPE_2, border: SHAPE_2 }
        attributes { mode: ResizeMode }
        results { output: TENSOR_4D }
        traits { Pure }
        rules { check(verify::resolvable) }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
        verify: verify::resize,
    }

    /// The half of the Fourier transform of real images that determines the rest.
    op RFFT2d = "tosa.rfft2d" {
        operands { input_real: TENSOR_3D }
        attributes { local_bound?: Bool = false }
        results { output_real: TENSOR_3D, output_imag: TENSOR_3D }
        traits { SameOperandsAndResultElementType, Pure }
        implements { ResultNames::each(&["output_real", "output_imag"]) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::rfft2d,
    }

    /// Spreads each pixel over a window: the gradient of a convolution.
    op TransposeConv2D = "tosa.transpose_conv2d" {
        operands { input: TENSOR_4D, weight: TENSOR_4D, bias: TENSOR_1D, input_zp: ZERO_POINT, weight_zp: ZERO_POINT }
        attributes {
            out_pad: Count<I64Array, 4>,
            stride: Count<I64Array, 2>,
            acc_type: Accumulator,
            local_bound?: Bool = false,
        }
        results { output: TENSOR_4D }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::transpose_conv2d,
    }
}
