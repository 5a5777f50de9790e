//! Whole networks of burn-nn's layers.

use burn_core::module::Module;
use burn_nn::{
    BatchNormConfig, EmbeddingConfig, LinearConfig, PaddingConfig2d, RmsNormConfig, RotaryEncodingConfig,
    attention::generate_autoregressive_mask,
    conv::Conv2dConfig,
    pool::{AdaptiveAvgPool2dConfig, MaxPool2dConfig},
    transformer::{TransformerEncoderConfig, TransformerEncoderInput},
};
use burn_tensor::activation::{gelu, relu, softmax};
use marlstone_burn::{Options, Target, Weights, marlstone::codegen::gpu};

use crate::harness::{Run, check, check_on, flex, has_adapter, targets};

/// A layer on the run's device. Its weights are drawn on first use, and its clones share them.
fn on<M: Module>(t: &Run, layer: &M) -> M {
    layer.clone().to_device(&t.device)
}

#[test]
fn mlp() {
    let layers = [(12, 32), (32, 32), (32, 5)].map(|(from, to)| LinearConfig::new(from, to).init(&flex()));
    for weights in [Weights::Resources, Weights::Arguments] {
        check_on(&targets(), &Options::new().weights(weights), |t| {
            let x = t.floats([17, 12]);
            let hidden = gelu(on(t, &layers[1]).forward(relu(on(t, &layers[0]).forward(x))));
            t.out(softmax(on(t, &layers[2]).forward(hidden), 1));
        });
    }
}

#[test]
fn cnn() {
    let device = flex();
    let first = Conv2dConfig::new([3, 16], [3, 3]).with_padding(PaddingConfig2d::Same).init(&device);
    let second = Conv2dConfig::new([16, 16], [3, 3]).with_stride([2, 2]).init(&device);
    let (norm, head) = (BatchNormConfig::new(16).init(&device), LinearConfig::new(64, 10).init(&device));
    check(|t| {
        let x = t.floats([2, 3, 16, 18]);
        let x = MaxPool2dConfig::new([2, 2]).init().forward(relu(on(t, &norm).forward(on(t, &first).forward(x))));
        let x = AdaptiveAvgPool2dConfig::new([2, 2]).init().forward(relu(on(t, &second).forward(x)));
        t.out(on(t, &head).forward(x.flatten::<2>(1, 3)));
    });
}

#[test]
fn transformer_block() {
    for is_norm_first in [true, false] {
        let block = TransformerEncoderConfig::new(32, 64, 2, 1).with_norm_first(is_norm_first).init(&flex());
        check(|t| {
            let (x, padding) = (t.floats([2, 17, 32]), t.bools([2, 17]));
            let input = TransformerEncoderInput::new(x).mask_attn(generate_autoregressive_mask(2, 17, &t.device));
            t.out(on(t, &block).forward(if is_norm_first { input } else { input.mask_pad(padding) }));
        });
    }
}

/// WebGPU has no 64-bit integers, which are Burn's default.
#[test]
fn tokens_to_tokens_on_a_minimal_adapter() {
    let device = flex();
    let (embedding, norm) = (EmbeddingConfig::new(50, 8).init(&device), RmsNormConfig::new(8).init(&device));
    let head = LinearConfig::new(8, 50).init(&device);
    let minimal = has_adapter().then(|| Target::Gpu(gpu::Options::new().portable()));
    check_on(&[Target::cpu()].into_iter().chain(minimal).collect::<Vec<_>>(), &Options::new(), |t| {
        let (tokens, rotation) = (t.ints([2, 6], 1..51), RotaryEncodingConfig::new(6, 8).init(&t.device));
        let x = rotation.forward(on(t, &embedding).forward(tokens - 1));
        let logits = on(t, &head).forward(on(t, &norm).forward(x));
        t.out(logits.clone().argmax(2));
        t.both(logits.topk_with_indices(3, 2));
    });
}
