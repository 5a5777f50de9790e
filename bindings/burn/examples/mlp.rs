//! Captures a small network, prints its MLIR, runs it, and compares the result with Burn's own.
//!
//! `cargo run -p marlstone-burn --example mlp`, with `-- gpu` to run it on a GPU.

use burn_core::module::Module;
use burn_nn::{Linear, LinearConfig};
use burn_tensor::{
    Device, Distribution, Tensor, Tolerance,
    activation::{relu, softmax},
};
use marlstone_burn::{Options, Target, Weights};

fn forward([hidden, head]: &[Linear; 2], x: Tensor<2>) -> Tensor<2> {
    softmax(head.forward(relu(hidden.forward(x))), 1)
}

fn main() -> marlstone_burn::Result<()> {
    run(&if std::env::args().any(|word| word == "gpu") { Target::gpu() } else { Target::cpu() })
}

fn run(target: &Target) -> marlstone_burn::Result<()> {
    let device = Device::flex();
    device.seed(1);
    let model = [LinearConfig::new(16, 32).init(&device), LinearConfig::new(32, 4).init(&device)];
    let x = Tensor::<2>::random([8, 16], Distribution::Normal(0.0, 1.0), &device);
    let expected = forward(&model, x.clone()).into_data();

    let graph = marlstone_burn::capture(|recorder| {
        let x = recorder.input(x.to_data());
        recorder.output(forward(&model.to_device(recorder.device()), x));
    })?;
    println!("{}", marlstone_burn::to_mlir(&graph, &Options::new().weights(Weights::Arguments))?);

    let program = marlstone_burn::compile(&graph, target, &Options::new())?;
    let actual = program.run(&[x.into_data()])?.remove(0);

    actual.assert_approx_eq(&expected, Tolerance::<f32>::absolute(1e-5));
    let differences = actual.iter::<f32>().zip(expected.iter::<f32>()).map(|(x, y)| (x - y).abs());
    println!("The greatest difference from burn-flex is {:e}.", differences.fold(0.0, f32::max));
    Ok(())
}

#[test]
fn agrees_with_burn() -> marlstone_burn::Result<()> {
    run(&Target::cpu())
}
