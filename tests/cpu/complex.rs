//! The complex functions at the ends of their range, against the textbook formulas in a type that has range to spare.

use marlstone::codegen::{Tensor, cpu};

use super::compile_with;

type Complex = [f64; 2];

fn mul([a, b]: Complex, [c, d]: Complex) -> Complex {
    [a * c - b * d, a * d + b * c]
}

fn div(z: Complex, [c, d]: Complex) -> Complex {
    mul(z, [c, -d]).map(|part| part / (c * c + d * d))
}

fn log([x, y]: Complex) -> Complex {
    [x.hypot(y).ln(), y.atan2(x)]
}

fn sqrt([x, y]: Complex) -> Complex {
    let large = ((x.hypot(y) + x.abs()) / 2.0).sqrt();
    let small = y.abs() / 2.0 / large;
    if x < 0.0 { [small, large.copysign(y)] } else { [large, small.copysign(y)] }
}

/// A growing function times a small factor. The function is capped where any such product overflows an f32.
fn grown(function: fn(f64) -> f64, x: f64, factor: f64) -> f64 {
    function(x.clamp(-700.0, 700.0)) * factor
}

fn sinh([x, y]: Complex) -> Complex {
    [grown(f64::sinh, x, y.cos()), grown(f64::cosh, x, y.sin())]
}

fn cosh([x, y]: Complex) -> Complex {
    [grown(f64::cosh, x, y.cos()), grown(f64::sinh, x, y.sin())]
}

fn tanh([x, y]: Complex) -> Complex {
    let z = [x.clamp(-300.0, 300.0), y];
    div(sinh(z), cosh(z))
}

fn turned(function: fn(Complex) -> Complex, [x, y]: Complex) -> Complex {
    let [u, v] = function([-y, x]);
    [v, -u]
}

fn samples() -> Vec<[f32; 2]> {
    let sizes = [1e-44, 1e-38, 1e-20, 1e-4, 0.3, 1.5, 20.0, 89.0, 110.0, 1e20, 3e38];
    let parts: Vec<f32> = sizes.into_iter().flat_map(|size| [size, -size]).chain([0.0]).collect();
    let pairs = parts.iter().flat_map(|&x| parts.iter().map(move |&y| [x, y]));
    pairs.filter(|&pair| pair != [0.0; 2]).collect()
}

/// Applies an operation to pairs of operands. `%b` is the second, if it takes one.
fn evaluate(operation: &str, part: &str, operands: [Tensor; 2]) -> Tensor {
    let source = format!(
        "func.func @main(%x: tensor<?xT>, %y: tensor<?xT>) -> tensor<?xT> {{
            %z = linalg.map ins(%x, %y : tensor<?xT>, tensor<?xT>) outs(%x : tensor<?xT>) (%a: T, %b: T, %old: T) {{
                %r = complex.{operation} : T
                linalg.yield %r : T
            }}
            return %z : tensor<?xT>
        }}"
    );
    let executable = compile_with(&source.replace('T', &format!("complex<{part}>")), &cpu::Options::new()).unwrap();
    executable.function("main").unwrap().call(&operands).unwrap().remove(0)
}

/// Each part must be right relative to itself, or where `by_part` is false, to the larger part.
fn check(operation: &str, by_part: bool, pairs: &[[[f32; 2]; 2]], exact: impl Fn(Complex, Complex) -> Complex) {
    let side = |side: usize| Tensor::new(&[pairs.len()], &pairs.iter().map(|it| it[side]).collect::<Vec<_>>()).unwrap();
    let results = evaluate(operation, "f32", [side(0), side(1)]);
    assert_eq!(results.shape(), [pairs.len()]);
    for (&[z, w], result) in pairs.iter().zip(results.as_slice::<[f32; 2]>().unwrap()) {
        let expected = exact(z.map(f64::from), w.map(f64::from));
        let larger = expected[0].abs().max(expected[1].abs());
        for (&actual, wanted) in result.iter().zip(expected) {
            let tolerance = 2e-6 * if by_part { wanted.abs() } else { larger } + 4e-44;
            let is_right = actual == wanted as f32 || (f64::from(actual) - wanted).abs() <= tolerance;
            assert!(is_right, "{operation} of {z:?}, {w:?} is {result:?}, not {expected:?}");
        }
    }
}

#[test]
fn functions_of_one_number() {
    let pairs: Vec<_> = samples().into_iter().map(|z| [z, z]).collect();
    let check = |name: &str, by_part, exact: fn(Complex) -> Complex| {
        check(&format!("{name} %a"), by_part, &pairs, |z, _| exact(z));
    };
    check("sqrt", true, sqrt);
    check("rsqrt", false, |z| div([1.0, 0.0], sqrt(z)));
    check("sign", true, |[x, y]| [x / x.hypot(y), y / x.hypot(y)]);
    check("log", false, log);
    check("log1p", false, |[x, y]| [(x * (x + 2.0) + y * y).ln_1p() / 2.0, y.atan2(x + 1.0)]);
    check("exp", true, |[x, y]| [grown(f64::exp, x, y.cos()), grown(f64::exp, x, y.sin())]);
    let expm1 =
        |[x, y]: Complex| [grown(f64::exp_m1, x, y.cos()) - 2.0 * (y / 2.0).sin().powi(2), grown(f64::exp, x, y.sin())];
    check("expm1", false, expm1);
    check("sin", true, |z| turned(sinh, z));
    check("cos", true, |[x, y]| cosh([-y, x]));
    check("tanh", false, tanh);
    check("tan", false, |z| turned(tanh, z));
}

#[test]
fn expm1_keeps_a_small_imaginary_part() {
    let input = || Tensor::new(&[2], &[[-40.0, 1.0], [711.0, 1e-5]]).unwrap();
    let results = evaluate("expm1 %a", "f64", [input(), input()]);
    let &[[minus_one, tiny], [infinity, huge]] = results.as_slice::<[f64; 2]>().unwrap() else { panic!("{results}") };
    assert_eq!([minus_one, infinity], [-1.0, f64::INFINITY]);
    assert!((tiny / 3.574_866_839_013_031e-18 - 1.0).abs() < 1e-12, "{tiny}");
    assert!((huge / 6.072_627_377_6e303 - 1.0).abs() < 1e-9, "{huge}");
}

#[test]
fn quotients() {
    let numbers = samples();
    let pairs: Vec<_> = numbers.iter().flat_map(|&z| numbers.iter().step_by(7).map(move |&w| [z, w])).collect();
    let is_finite = |&[z, w]: &[[f32; 2]; 2]| div(z.map(f64::from), w.map(f64::from)).iter().all(|it| it.abs() < 3e38);
    check("div %a, %b", false, &pairs.into_iter().filter(is_finite).collect::<Vec<_>>(), div);
}

#[test]
fn atan2_does_not_depend_on_scale() {
    let pairs = [1e-30, 1.0, 1e30].map(|scale| [[0.5 * scale, 0.25 * scale], [2.0 * scale, -scale]]);
    check("atan2 %a, %b", false, &pairs, |y, x| {
        let squares = [0, 1].map(|part| mul(x, x)[part] + mul(y, y)[part]);
        let [re, im] = log(div([x[0] - y[1], x[1] + y[0]], sqrt(squares)));
        [im, -re]
    });
}
