//! Products, factorisations, transforms and normalisation.

use super::prelude::*;

operations! {
    group stablehlo_algebra;

    /// The product of vectors and matrices.
    op Dot = "stablehlo.dot" {
        operands { lhs: TENSOR, rhs: TENSOR_OR_PER_AXIS }
        attributes { precision_config?: ArrayOf<Precision> }
        results { result: TENSOR_OR_PER_AXIS }
        traits { NoMemoryEffect }
        implements { IF_STATIC }
        syntax: format(
            "$lhs `,` $rhs `` custom<Precisions>($precision_config) attr-dict `:` functional-type(operands, \
             results)"
        ).with(&[syntax::PRECISIONS]),
        verify: verify::products::dot,
    }

    /// Sums products over the contracting dimensions. The result has the batching ones, then the left's others, then the right's.
    op DotGeneral = "stablehlo.dot_general" {
        operands { lhs: TENSOR, rhs: TENSOR_OR_PER_AXIS }
        attributes {
            dot_dimension_numbers: DotDimensionNumbers,
            precision_config?: ArrayOf<Precision>,
            algorithm?: DotAlgorithm,
        }
        results { result: TENSOR_OR_PER_AXIS }
        traits { NoMemoryEffect }
        implements { IF_STATIC }
        syntax: custom(syntax::parse_dot_general, syntax::print_dot_general),
        verify: verify::products::dot_general,
    }

    /// The sum of products of a kernel with each window of the input.
    op Convolution = "stablehlo.convolution" {
        operands { lhs: TENSOR, rhs: TENSOR_OR_PER_AXIS }
        attributes {
            window_strides?: I64Array,
            padding?: I64Elements,
            lhs_dilation?: I64Array,
            rhs_dilation?: I64Array,
            window_reversal?: BoolArray,
            dimension_numbers: ConvDimensionNumbers,
            feature_group_count: Positive<I64>,
            batch_group_count: Positive<I64>,
            precision_config?: ArrayOf<Precision>,
        }
        results { result: TENSOR_OR_PER_AXIS }
        traits { NoMemoryEffect }
        implements { IF_STATIC }
        syntax: custom(syntax::convolution::parse, syntax::convolution::print),
        verify: verify::products::convolution,
    }

    /// `convolution` with padding that a tensor gives.
    op DynamicConv = "stablehlo.dynamic_conv" {
        operands { lhs: TENSOR, rhs: TENSOR_OR_PER_AXIS, padding: all_of(&[INTEGERS, rank(2, 2), STATIC_SHAPE]) }
        attributes {
            window_strides?: I64Array,
            lhs_dilation?: I64Array,
            rhs_dilation?: I64Array,
            window_reversal?: BoolArray,
            dimension_numbers: ConvDimensionNumbers,
            feature_group_count: Positive<I64>,
            batch_group_count: Positive<I64>,
            precision_config?: ArrayOf<Precision>,
        }
        results { result: TENSOR_OR_PER_AXIS }
        traits { NoMemoryEffect }
        verify: verify::products::dynamic_conv,
    }

    /// A sum of products in Einstein's notation.
    op Einsum = "stablehlo.einsum" {
        operands { lhs: TENSOR, rhs: TENSOR }
        attributes { einsum_config: Str }
        results { result: TENSOR }
        traits { NoMemoryEffect }
        implements { IF_STATIC }
        syntax: format(
            "$lhs `,` $rhs `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)"
        ),
    }

    /// `einsum` of one operand.
    op UnaryEinsum = "stablehlo.unary_einsum" {
        operands { operand: TENSOR }
        attributes { einsum_config: Str }
        results { result: TENSOR }
        traits { NoMemoryEffect }
        implements { IF_STATIC }
        syntax: format(
            "$operand `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)"
        ),
    }

    /// The triangular factor of each positive definite matrix.
    op Cholesky = "stablehlo.cholesky" {
        operands { a: INEXACT }
        attributes { lower?: Bool = false }
        inferred results { result: INEXACT }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<SameType>(type($a), type($result))"
        ).with(&[syntax::SAME_TYPE]),
        infer: infer::algebra::cholesky,
    }

    /// Solves `a x = b`, or `x a = b`, for a triangular `a`.
    op TriangularSolve = "stablehlo.triangular_solve" {
        operands { a: INEXACT, b: INEXACT }
        attributes { left_side: Bool, lower: Bool, unit_diagonal: Bool, transpose_a: Transposition }
        inferred results { result: INEXACT }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        infer: infer::algebra::triangular_solve,
    }

    /// The Fourier transform along the last one to three dimensions.
    op Fft = "stablehlo.fft" {
        operands { operand: FLOATS_OR_COMPLEX }
        attributes { fft_type: FftType, fft_length: I64Array }
        inferred results { result: FLOATS_OR_COMPLEX }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "$operand `,` `type` `=` `` $fft_type `,` `length` `=` $fft_length attr-dict `:` \
             functional-type(operands, results)"
        ),
        infer: infer::algebra::fft,
    }

    /// Normalises each feature by a given mean and variance.
    op BatchNormInference = "stablehlo.batch_norm_inference" {
        operands { operand: REALS, scale: FEATURES, offset: FEATURES, mean: FEATURES, variance: FEATURES }
        attributes { epsilon: F32, feature_index: NonNegative<I64> }
        inferred results { result: REALS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        infer: infer::algebra::batch_norm_inference,
    }

    /// Normalises each feature by its own mean and variance, and gives those too.
    op BatchNormTraining = "stablehlo.batch_norm_training" {
        operands { operand: REALS, scale: FEATURES, offset: FEATURES }
        attributes { epsilon: F32, feature_index: NonNegative<I64> }
        inferred results { output: REALS, batch_mean: FEATURES, batch_var: FEATURES }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC, ResultNames::each(&["output", "batch_mean", "batch_var"]) }
        infer: infer::algebra::batch_norm_with_features,
    }

    /// The gradients of `batch_norm_training` by its three operands.
    op BatchNormGrad = "stablehlo.batch_norm_grad" {
        operands { operand: REALS, scale: FEATURES, mean: FEATURES, variance: FEATURES, grad_output: REALS }
        attributes { epsilon: F32, feature_index: NonNegative<I64> }
        inferred results { grad_operand: REALS, grad_scale: FEATURES, grad_offset: FEATURES }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements {
            RefinesInferredResults,
            IF_STATIC,
            ResultNames::each(&["grad_operand", "grad_scale", "grad_offset"]),
        }
        infer: infer::algebra::batch_norm_with_features,
    }
}

/// A number for each feature.
const FEATURES: TypeConstraint = all_of(&[REALS, rank(1, 1)]);
