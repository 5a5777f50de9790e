//! `stablehlo.fft` against the sums that define it.

use std::f64::consts::TAU;

use marlstone::codegen::Tensor;

use super::run;

type Complex = [f64; 2];

fn signal(count: usize) -> Vec<Complex> {
    (0..count).map(|at| [(at * at) as f64 * 0.37 + 1.0, at as f64 * 1.9].map(f64::sin)).collect()
}

/// The forward transform along all dimensions but the first.
fn direct(signal: &[Complex], shape: &[usize]) -> Vec<Complex> {
    let mut numbers = signal.to_vec();
    let mut stride = 1;
    for &length in shape[1..].iter().rev() {
        let sum = |at: usize| {
            let frequency = at / stride % length;
            (0..length).fold([0.0; 2], |[re, im], time| {
                let [a, b] = numbers[at - frequency * stride + time * stride];
                let (sin, cos) = (-TAU * (frequency * time % length) as f64 / length as f64).sin_cos();
                [re + a * cos - b * sin, im + a * sin + b * cos]
            })
        };
        numbers = (0..numbers.len()).map(sum).collect();
        stride *= length;
    }
    numbers
}

/// Transforms along all dimensions but the first, which is dynamic, and back again.
fn there_and_back(input: Tensor, part: &str, is_real: bool) -> Vec<Tensor> {
    let lengths = &input.shape()[1..];
    let ty = |sizes: &[usize], element: &str| {
        format!("tensor<?x{}x{element}>", sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("x"))
    };
    let complex = format!("complex<{part}>");
    let mut kept = lengths.to_vec();
    if is_real {
        kept[lengths.len() - 1] = kept[lengths.len() - 1] / 2 + 1;
    }
    let signal = ty(lengths, if is_real { part } else { &complex });
    let spectrum = ty(&kept, &complex);
    let [forward, inverse] = if is_real { ["RFFT", "IRFFT"] } else { ["FFT", "IFFT"] };
    let source = format!(
        "func.func @main(%x: {signal}) -> ({spectrum}, {signal}) {{
           %y = stablehlo.fft %x, type = {forward}, length = {lengths:?} : ({signal}) -> {spectrum}
           %z = stablehlo.fft %y, type = {inverse}, length = {lengths:?} : ({spectrum}) -> {signal}
           return %y, %z : {spectrum}, {signal}
         }}"
    );
    run(&source, &[input])
}

#[track_caller]
fn assert_close<T: Copy + Into<f64>>(found: &[T], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    let scale = expected.iter().fold(0.0, |most: f64, part| most.max(part.abs()));
    for (&found, expected) in found.iter().zip(expected) {
        assert!((found.into() - expected).abs() <= scale * tolerance, "{} is not {expected}", found.into());
    }
}

const SHAPES: [&[usize]; 10] =
    [&[2, 1], &[2, 2], &[3, 15], &[1, 512], &[1, 1001], &[2, 17], &[1, 202], &[2, 6, 8], &[1, 19, 3], &[2, 3, 4, 5]];

#[test]
fn complex_transforms_are_the_direct_sums() {
    for shape in SHAPES {
        let signal = signal(shape.iter().product());
        let results = there_and_back(Tensor::new(shape, &signal).unwrap(), "f64", false);
        let [spectrum, back] = [0, 1].map(|position| results[position].as_slice::<Complex>().unwrap().as_flattened());
        assert_close(spectrum, direct(&signal, shape).as_flattened(), 1e-14);
        assert_close(back, signal.as_flattened(), 1e-14);
    }
}

#[test]
fn real_transforms_keep_half_the_spectrum() {
    for shape in SHAPES {
        let reals: Vec<f32> = signal(shape.iter().product()).iter().map(|number| number[0] as f32).collect();
        let signal: Vec<Complex> = reals.iter().map(|&re| [re.into(), 0.0]).collect();
        let length = shape[shape.len() - 1];
        let halves: Vec<Complex> =
            direct(&signal, shape).chunks(length).flat_map(|row| row[..=length / 2].to_vec()).collect();
        let results = there_and_back(Tensor::new(shape, &reals).unwrap(), "f32", true);
        assert_close(results[0].as_slice::<[f32; 2]>().unwrap().as_flattened(), halves.as_flattened(), 2e-6);
        assert_close(results[1].as_slice::<f32>().unwrap(), &signal.iter().map(|it| it[0]).collect::<Vec<_>>(), 2e-6);
    }
}
