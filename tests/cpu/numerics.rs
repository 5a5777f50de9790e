use marlstone::codegen::{Tensor, bf16, f16};

use super::run;

fn unary(operation: &str, from: &str, to: &str, input: Tensor) -> Tensor {
    let types = if from == to { String::new() } else { format!("tensor<?x{from}> to ") };
    let source = format!(
        "func.func @main(%x: tensor<?x{from}>) -> tensor<?x{to}> {{
            %y = {operation} %x : {types}tensor<?x{to}>
            return %y : tensor<?x{to}>
        }}"
    );
    let shape = input.shape().to_vec();
    let output = run(&source, &[input]).remove(0);
    assert_eq!(output.shape(), shape);
    output
}

/// About a million floats, evenly spread over all bit patterns, and the special ones.
fn floats() -> Vec<f32> {
    let special =
        [-0.0, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1.0, 88.72, 88.73, -103.9, -104.0, 65519.9, 65520.0];
    (0..=u32::MAX).step_by(4099).map(f32::from_bits).chain(special).collect()
}

fn worst_error_in_ulps(operation: &str, exact: fn(f64) -> f64) -> f64 {
    let inputs = floats();
    let outputs = unary(operation, "f32", "f32", Tensor::new(&[inputs.len()], &inputs).unwrap());
    let error = |(&x, &y): (&f32, &f32)| {
        let (exact, nearest) = (exact(x.into()), exact(x.into()) as f32);
        if !nearest.is_finite() {
            assert!(y == nearest || y.is_nan() && nearest.is_nan(), "{operation}({x}) is {y}");
            return 0.0;
        }
        assert!(y.is_finite(), "{operation}({x}) is {y}");
        (f64::from(y) - exact).abs() / f64::from(nearest.abs().next_up() - nearest.abs())
    };
    inputs.iter().zip(outputs.as_slice::<f32>().unwrap()).map(error).fold(0.0, f64::max)
}

#[test]
fn inline_functions_keep_their_documented_errors() {
    for (operation, exact, bound) in [
        ("math.exp", f64::exp as fn(f64) -> f64, 1.5),
        ("math.log", f64::ln, 1.5),
        ("math.tanh", f64::tanh, 6.0),
        ("math.erf", libm::erf, 6.0),
        ("math.erfc", libm::erfc, 6.0),
    ] {
        let error = worst_error_in_ulps(operation, exact);
        assert!(error <= bound, "{operation} is off by {error} ULP");
    }
}

#[test]
fn narrowing_rounds_to_nearest_even() {
    let ties = (0..=u16::MAX)
        .flat_map(|bits| [f16::from_bits(bits).to_f32().to_bits() | 0x1000, u32::from(bits) << 16 | 0x8000]);
    let inputs: Vec<f32> = floats().into_iter().chain(ties.map(f32::from_bits)).collect();
    let narrow = |to| unary("arith.truncf", "f32", to, Tensor::new(&[inputs.len()], &inputs).unwrap());
    let (halves, brains) = (narrow("f16"), narrow("bf16"));
    for ((&x, half), brain) in
        inputs.iter().zip(halves.as_slice::<f16>().unwrap()).zip(brains.as_slice::<bf16>().unwrap())
    {
        assert!(
            half.to_bits() == f16::from_f32(x).to_bits() || x.is_nan() && half.is_nan(),
            "{x} became the f16 {half}"
        );
        assert!(
            brain.to_bits() == bf16::from_f32(x).to_bits() || x.is_nan() && brain.is_nan(),
            "{x} became the bf16 {brain}"
        );
    }
}

#[test]
fn every_half_widens_exactly() {
    let inputs: Vec<f16> = (0..=u16::MAX).map(f16::from_bits).collect();
    let outputs = unary("arith.extf", "f16", "f32", Tensor::new(&[inputs.len()], &inputs).unwrap());
    for (x, y) in inputs.iter().zip(outputs.as_slice::<f32>().unwrap()) {
        assert!(y.to_bits() == x.to_f32().to_bits() || x.is_nan() && y.is_nan(), "{x} became {y}");
    }
}

#[test]
fn a_double_is_rounded_to_a_half_once() {
    let just_past_a_tie = 1.0 + 2_f64.powi(-11) + 2_f64.powi(-40);
    let output = unary("arith.truncf", "f64", "f16", Tensor::new(&[1], &[just_past_a_tie]).unwrap());
    assert_eq!(output.as_slice::<f16>().unwrap(), [f16::from_bits(0x3C01)]);
}
