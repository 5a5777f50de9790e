//! StableHLO and CHLO, where a file of expected output would not do.

use std::f64::consts::{LN_2, PI};

use marlstone::codegen::{Tensor, cpu};

use super::{compile_with, run, tensor};

const EULER_GAMMA: f64 = 0.577_215_664_901_532_9;

/// Checks a CHLO function in `f64` and in `f32`. Each case is its arguments and then its value.
fn check(name: &str, cases: &[&[f64]]) {
    let arity = cases[0].len() - 1;
    for (element, tolerance) in [("f64", 1e-12), ("f32", 2e-5)] {
        let wide = format!("tensor<{}xf64>", cases.len());
        let own = format!("tensor<{}x{element}>", cases.len());
        let list = |item: &dyn Fn(usize) -> String, separator| (0..arity).map(item).collect::<Vec<_>>().join(separator);
        let source = format!(
            "func.func @main({}) -> {wide} {{
                {}
                %value = chlo.{name} {} : {} -> {own}
                %wide = stablehlo.convert %value : ({own}) -> {wide}
                return %wide : {wide}
            }}",
            list(&|index| format!("%given{index}: {wide}"), ", "),
            list(&|index| format!("%x{index} = stablehlo.convert %given{index} : ({wide}) -> {own}"), "\n"),
            list(&|index| format!("%x{index}"), ", "),
            list(&|_| own.clone(), ", "),
        );
        let column = |index: usize| cases.iter().map(|case| case[index]).collect::<Vec<f64>>();
        let inputs: Vec<Tensor> =
            (0..arity).map(|index| Tensor::new(&[cases.len()], &column(index)).unwrap()).collect();
        for (case, &actual) in cases.iter().zip(run(&source, &inputs)[0].as_slice::<f64>().unwrap()) {
            let expected = case[arity];
            let is_same = actual.to_bits() == expected.to_bits() || actual.is_nan() && expected.is_nan();
            let is_close = expected.is_finite() && (actual - expected).abs() <= tolerance * expected.abs();
            assert!(is_same || is_close, "{name} in {element} gives {actual} for {case:?}");
        }
    }
}

#[test]
fn gamma_functions_have_their_known_values() {
    let root_of_pi = PI.sqrt();
    check(
        "lgamma",
        &[
            &[1.0, 0.0],
            &[0.5, root_of_pi.ln()],
            &[6.0, 120_f64.ln()],
            &[-0.5, (2.0 * root_of_pi).ln()],
            &[-3.0, f64::INFINITY],
        ],
    );
    let at_half = -EULER_GAMMA - 2.0 * LN_2;
    check("digamma", &[&[1.0, -EULER_GAMMA], &[0.5, at_half], &[0.25, at_half - PI / 2.0 - LN_2], &[-2.0, f64::NAN]]);
    check("polygamma", &[&[0.0, 1.0, -EULER_GAMMA], &[1.0, 0.5, PI * PI / 2.0], &[3.0, 1.0, PI.powi(4) / 15.0]]);
    check(
        "zeta",
        &[
            &[2.0, 1.0, PI * PI / 6.0],
            &[4.0, 2.0, PI.powi(4) / 90.0 - 1.0],
            &[1.0, 1.0, f64::INFINITY],
            &[0.5, 1.0, f64::NAN],
        ],
    );
}

#[test]
fn the_inverse_error_function_has_its_known_values() {
    let quartile = 0.674_489_750_196_081_7 / 2_f64.sqrt();
    check(
        "erf_inv",
        &[&[0.0, 0.0], &[0.5, quartile], &[-1e-20, -1e-20 * PI.sqrt() / 2.0], &[1.0, f64::INFINITY], &[1.5, f64::NAN]],
    );
}

#[test]
fn the_scaled_bessel_function_equals_its_integral() {
    // The trapezoid rule converges very fast on a periodic function.
    let integral = |x: f64| {
        let angles = (0..1000).map(|step| f64::from(step) * PI / 500.0);
        angles.map(|angle| (x * angle.cos() - x.abs()).exp() * angle.cos()).sum::<f64>() / 1000.0
    };
    let cases = [0.25, -3.0, 8.5, 9.5, 19.5, 20.5, -200.0].map(|x| [x, integral(x)]);
    check("bessel_i1e", &cases.each_ref().map(|case| &case[..]));
}

#[test]
fn a_sort_of_any_length_is_stable() {
    let source = r#"func.func @main(%keys: tensor<?xi32>, %places: tensor<?xi32>) -> tensor<?xi32> {
        %sorted:2 = "stablehlo.sort"(%keys, %places) ({
        ^bb0(%a: tensor<i32>, %b: tensor<i32>, %i: tensor<i32>, %j: tensor<i32>):
            %less = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
            stablehlo.return %less : tensor<i1>
        }) : (tensor<?xi32>, tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>)
        return %sorted#1 : tensor<?xi32>
    }"#;
    let executable = compile_with(source, &cpu::Options::new()).unwrap();
    for length in [0, 1, 2, 3, 8, 9, 200_001] {
        let mut places: Vec<i32> = (0..length).collect();
        let keys: Vec<i32> = places.iter().map(|place| place.wrapping_mul(-1_640_531_527) >> 26).collect();
        let inputs = [&keys, &places].map(|list| Tensor::new(&[list.len()], list).unwrap());
        let results = executable.function("main").unwrap().call(&inputs).unwrap();
        places.sort_by_key(|&place| keys[place as usize]);
        assert_eq!(results[0].as_slice::<i32>().unwrap(), places);
    }
}

#[test]
fn a_host_function_serves_a_custom_call() {
    let source = "func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
        %0 = stablehlo.custom_call @swap(%x) : (tensor<2xi32>) -> tensor<2xi32>
        %1 = stablehlo.subtract %0, %x : tensor<2xi32>
        return %1 : tensor<2xi32>
    }";
    let options = cpu::Options::new().host_function("swap", |arguments| {
        let pair = arguments[0].as_slice::<i32>()?;
        Ok(vec![Tensor::new(&[2], &[pair[1], pair[0]])?])
    });
    let executable = compile_with(source, &options).unwrap();
    assert_eq!(executable.function("main").unwrap().call([&tensor("2xi32=1,4")]).unwrap(), [tensor("2xi32=3,-3")]);
}
