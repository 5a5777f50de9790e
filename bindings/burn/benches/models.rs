//! Times models beside burn-flex, from `TensorData` to `TensorData`, on all cores.
//!
//! `cargo bench -p marlstone-burn --no-default-features --features cpu`

use std::time::{Duration, Instant};

use burn_core::module::Module;
use burn_nn::{
    LinearConfig, PaddingConfig2d,
    conv::Conv2dConfig,
    pool::MaxPool2dConfig,
    transformer::{TransformerEncoderConfig, TransformerEncoderInput},
};
use burn_tensor::{Device, Distribution, Tensor, Tolerance, activation::relu};
use marlstone_burn::{Options, Result, Target};

const ROUNDS: usize = 15;
const CALLS: usize = 7;

fn main() -> Result<()> {
    let device = Device::flex();
    device.seed(1);
    println!("| Model | Compile ms | burn-flex ms | Marlstone ms | Speed-up |\n| --- | ---: | ---: | ---: | ---: |");
    for (batch, tokens, width, heads) in [(1, 128, 768, 12), (8, 128, 256, 8), (1, 512, 384, 6)] {
        let block = TransformerEncoderConfig::new(width, 4 * width, heads, 1).with_norm_first(true).init(&device);
        let name = format!("transformer block: {batch}×{tokens} tokens, width {width}, {heads} heads");
        compare(&name, &block, [batch, tokens, width], |block, x| block.forward(TransformerEncoderInput::new(x)))?;
    }
    let layers = [(784, 512), (512, 512), (512, 10)].map(|(from, to)| LinearConfig::new(from, to).init(&device));
    compare("MLP: 64 rows of 784, 512, 512, 10", &layers, [64, 784], |layers, x| {
        layers.iter().fold(x, |x, layer| relu(layer.forward(x)))
    })?;
    let convolution = |channels| Conv2dConfig::new(channels, [3, 3]).with_padding(PaddingConfig2d::Same).init(&device);
    compare(
        "CNN: 8 images of 64×64; 32, 64, 128 filters",
        &[[3, 32], [32, 64], [64, 128]].map(convolution),
        [8, 3, 64, 64],
        |layers, x| {
            layers.iter().fold(x, |x, layer| MaxPool2dConfig::new([2, 2]).init().forward(relu(layer.forward(x))))
        },
    )
}

fn compare<M: Module, const D: usize>(
    name: &str,
    model: &M,
    shape: [usize; D],
    forward: fn(&M, Tensor<D>) -> Tensor<D>,
) -> Result<()> {
    let device = Device::flex();
    let input = [Tensor::<D>::random(shape, Distribution::Normal(0.0, 1.0), &device).into_data()];
    let theirs = || forward(model, Tensor::from_data(input[0].clone(), &device)).into_data();
    let expected = theirs();
    let graph = marlstone_burn::capture(|recorder| {
        let x = recorder.input(input[0].clone());
        recorder.output(forward(&model.clone().to_device(recorder.device()), x));
    })?;
    let start = Instant::now();
    let program = marlstone_burn::compile(&graph, &Target::cpu(), &Options::new())?;
    let compiling = start.elapsed();
    program.run(&input)?[0].assert_approx_eq(&expected, Tolerance::<f32>::absolute(1e-4));

    // They take turns, and each keeps its best round, so that a busy moment of the machine decides nothing.
    let mut best = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        best = [best[0].min(median_time(theirs)), best[1].min(median_time(|| program.run(&input)))];
    }
    let [compiling, theirs, ours] = [compiling, best[0], best[1]].map(|time| time.as_secs_f64() * 1e3);
    println!("| {name} | {compiling:.0} | {theirs:.2} | {ours:.2} | {:.2}x |", theirs / ours);
    Ok(())
}

fn median_time<T>(call: impl Fn() -> T) -> Duration {
    let mut times = [(); CALLS].map(|()| {
        let start = Instant::now();
        std::hint::black_box(call());
        start.elapsed()
    });
    times.sort();
    times[CALLS / 2]
}
