//! Products, convolutions, pooling, resampling, normalisation and attention.

use burn_tensor::{DType, module::*, ops::*};

use crate::harness::{Run, cases};

cases! {
    matrix_products, convolutions, transposed_convolutions, deformable_convolutions, average_pooling, max_pooling,
    interpolation, grid_sampling, normalisation, attention_variants,
}

fn matrix_products(t: &mut Run) {
    for (left, right) in [([2, 1, 3, 5], [1, 3, 5, 4]), ([1, 1, 1, 7], [1, 1, 7, 1]), ([2, 1, 17, 18], [1, 1, 18, 19])]
    {
        let (left, right) = (t.floats(left), t.floats(right));
        t.out(left.matmul(right));
    }
    let (left, right) = (t.floats([20, 16]), t.floats([17, 16]));
    t.out(left.flip([1]).matmul(right.flip([0]).transpose()));
    let (left, right) = (t.ints([2, 3, 4], -9..9), t.ints([1, 4, 2], -9..9));
    t.out(left.matmul(right));
    let (x, vector, weight, bias) = (t.floats([2, 1, 6]), t.floats([6]), t.floats([6, 5]), t.floats([5]));
    t.out(linear(x, weight.clone(), Some(bias.clone())));
    t.out(linear(vector, weight.clone(), None));
    let tokens = t.ints([2, 3], 0..6);
    t.out(embedding(weight, tokens));
    let (left, right) = (t.floats([2, 3, 1]), t.floats([1, 3, 4]));
    t.out(left.cross(right, 1));
}

fn convolutions(t: &mut Run) {
    let (x, weight, bias) = (t.floats([2, 4, 9]), t.floats([6, 2, 3]), t.floats([6]));
    t.out(conv1d(x, weight, Some(bias.clone()), ConvOptions::new_with_padding([2], [(3, 1)], [2], 2)));
    let (x, weight, depthwise, point) =
        (t.floats([1, 6, 7, 8]), t.floats([6, 6, 3, 2]), t.floats([6, 1, 3, 3]), t.floats([1, 6, 1, 1]));
    t.out(conv2d(x.clone(), weight.clone(), Some(bias.clone()), ConvOptions::new([1, 1], [1, 1], [1, 1], 1)));
    t.out(conv2d(x.clone(), weight, None, ConvOptions::new_with_padding([3, 2], [(0, 1), (2, 0)], [1, 3], 1)));
    t.out(conv2d(x.clone(), depthwise, Some(bias), ConvOptions::new([2, 1], [1, 0], [1, 1], 6)));
    t.out(conv2d(x.clone(), point, None, ConvOptions::new([1, 2], [0, 0], [1, 1], 1)));
    t.out(unfold4d(x, [2, 3], UnfoldOptions::new([2, 1], [1, 0], [1, 2])));
    let (x, weight) = (t.floats([3, 8, 19, 13]), t.floats([18, 4, 3, 3]));
    t.out(conv2d(x, weight, None, ConvOptions::new([2, 1], [1, 2], [1, 2], 2)));
    let (x, weight) = (t.floats([1, 2, 4, 1, 5]), t.floats([3, 2, 2, 3, 1]));
    t.out(conv3d(x, weight, None, ConvOptions::new([1, 2, 2], [0, 1, 1], [2, 1, 1], 1)));
    let (x, weight) = (t.floats_of([1, 2, 5], DType::F16), t.floats_of([2, 2, 2], DType::F16));
    t.out(conv1d(x, weight, None, ConvOptions::new([1], [1], [1], 1)));
}

fn transposed_convolutions(t: &mut Run) {
    let (x, weight, bias) = (t.floats([2, 4, 5]), t.floats([4, 3, 3]), t.floats([6]));
    t.out(conv_transpose1d(x, weight, Some(bias.clone()), ConvTransposeOptions::new([3], [4], [2], [2], 2)));
    let (x, weight) = (t.floats([1, 5, 4, 1]), t.floats([5, 6, 4, 3]));
    t.out(conv_transpose2d(x, weight, Some(bias), ConvTransposeOptions::new([2, 2], [1, 0], [0, 1], [1, 2], 1)));
    let (x, weight) = (t.floats([1, 2, 2, 3, 2]), t.floats([2, 1, 2, 1, 2]));
    t.out(conv_transpose3d(x, weight, None, ConvTransposeOptions::new([1, 2, 1], [0, 1, 0], [0; 3], [1; 3], 2)));
}

fn deformable_convolutions(t: &mut Run) {
    let (x, weight, bias) = (t.floats([2, 4, 5, 4]), t.floats([6, 2, 3, 2]), t.floats([6]));
    let (offsets, mask) = (t.floats([2, 24, 3, 2]), t.floats([2, 12, 3, 2]));
    let options = DeformConvOptions::new([2, 1], [1, 0], [1, 2], 2, 2);
    t.out(deform_conv2d(x.clone(), offsets.clone(), weight.clone(), Some(mask), Some(bias), options.clone()));
    t.out(deform_conv2d(x, offsets, weight, None, None, options));
}

fn average_pooling(t: &mut Run) {
    let (line, image, volume) = (t.floats([2, 1, 8]), t.floats([1, 2, 6, 7]), t.floats([1, 2, 3, 4, 5]));
    for (counts_padding, rounds_up) in [(true, true), (false, true), (true, false)] {
        let options = AvgPoolOptions::new([3, 2]).with_stride([2, 2]).with_padding([1, 1]);
        t.out(avg_pool2d(image.clone(), options.with_count_include_pad(counts_padding).with_ceil_mode(rounds_up)));
    }
    t.out(avg_pool1d(line.clone(), AvgPoolOptions::new([3]).with_ceil_mode(true)));
    t.out(adaptive_avg_pool1d(line.clone(), 4));
    t.out(adaptive_avg_pool1d(line, 11));
    t.out(adaptive_avg_pool2d(image.clone(), [1, 1]));
    t.out(adaptive_avg_pool2d(image, [4, 3]));
    t.out(adaptive_avg_pool3d(volume, [2, 4, 3]));
}

fn max_pooling(t: &mut Run) {
    let options = MaxPoolOptions::new([3]).with_stride([2]).with_padding([1]).with_ceil_mode(true);
    let line = t.floats([2, 1, 8]);
    t.out(max_pool1d(line.clone(), options.clone()));
    t.both(max_pool1d_with_indices(line, options));
    let options = MaxPoolOptions::new([2, 3]).with_stride([2, 1]).with_padding([1, 1]).with_dilation([1, 2]);
    let image = t.awkward([1, 3, 6, 7]);
    t.out(max_pool2d(image.clone(), options.clone()));
    t.both(max_pool2d_with_indices(image, options));
}

fn interpolation(t: &mut Run) {
    use InterpolateMode::*;
    let image = t.floats([1, 2, 5, 4]);
    for mode in [Nearest, Bilinear, Bicubic, Lanczos3] {
        for (size, aligns) in [([3, 9], false), ([8, 1], true)] {
            let options = InterpolateOptions::new(mode.clone()).with_output_size(size).with_align_corners(aligns);
            t.out(interpolate(image.clone(), options));
        }
    }
}

fn grid_sampling(t: &mut Run) {
    use GridSamplePaddingMode::*;
    let (image, grid) = (t.floats([2, 2, 4, 5]), t.floats([2, 9, 1, 2]));
    for padding in [Zeros, Border, Reflection] {
        for (mode, aligns) in
            [(InterpolateMode::Bilinear, false), (InterpolateMode::Bilinear, true), (InterpolateMode::Nearest, false)]
        {
            let options = GridSampleOptions::new(mode).with_padding_mode(padding).with_align_corners(aligns);
            t.out(image.clone().grid_sample_2d(grid.clone(), options));
        }
    }
}

fn normalisation(t: &mut Run) {
    let (x, [gamma, beta, mean, variance]) = (t.floats([2, 5, 1, 5]), [(); 4].map(|()| t.floats([5])));
    t.out(layer_norm(x.clone(), gamma.clone(), Some(beta.clone()), 1e-5));
    t.out(layer_norm(x.clone(), gamma.clone(), None, 0.5));
    t.out(batch_norm(x, gamma, beta, mean, variance.abs(), 1e-3));
}

fn attention_variants(t: &mut Run) {
    let (query, key, value) = (t.floats([2, 4, 3, 5]), t.floats([2, 4, 2, 5]), t.floats([2, 4, 2, 6]));
    let (mask, bias) = (t.bools([2, 1, 3, 2]), t.floats([1, 4, 1, 2]));
    t.out(attention(query.clone(), key.clone(), value.clone(), None, None, AttentionModuleOptions::default()));
    // The mask, and in the next the causal rule, hide every key from some queries.
    let options = AttentionModuleOptions { scale: Some(0.7), softcap: Some(1.5), is_causal: false };
    t.out(attention(query.clone(), key.clone(), value.clone(), Some(mask), Some(bias), options));
    let options = AttentionModuleOptions { is_causal: true, ..Default::default() };
    t.out(attention(query, key.narrow(1, 0, 2), value.narrow(1, 2, 2), None, None, options));
}
