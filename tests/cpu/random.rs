//! StableHLO's random bits against the generators' published answers, and its random numbers against their moments.

use marlstone::codegen::{Tensor, cpu};

use super::{compile_with, run};

fn bits(algorithm: &str, state: &[u64], output: &str) -> Vec<Tensor> {
    let state_type = format!("tensor<{}xui64>", state.len());
    let results = format!("{state_type}, tensor<{output}>");
    let source = format!(
        "func.func @main(%state: {state_type}) -> ({results}) {{
           %r:2 = stablehlo.rng_bit_generator %state, algorithm = {algorithm} : ({state_type}) -> ({results})
           return %r#0, %r#1 : {results}
         }}"
    );
    run(&source, &[Tensor::new(&[state.len()], state).unwrap()])
}

/// The answers are those that Random123 lists, for zeros and for the digits of π.
#[test]
fn blocks_are_the_known_answers() {
    let cases: [(&str, &[u64], &[u32]); 4] = [
        ("THREE_FRY", &[0, 0], &[0x6b20_0159, 0x99ba_4efe]),
        ("THREE_FRY", &[0x0370_7344_1319_8a2e, 0x85a3_08d3_243f_6a88], &[0xc492_3a9c, 0x483d_f7a0]),
        ("DEFAULT", &[0, 0], &[0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]),
        (
            "PHILOX",
            &[0x299f_31d0_a409_3822, 0x85a3_08d3_243f_6a88, 0x0370_7344_1319_8a2e],
            &[0xd16c_fe09, 0x94fd_cceb, 0x5001_e420, 0x2412_6ea1],
        ),
    ];
    for (algorithm, state, words) in cases {
        let results = bits(algorithm, state, &format!("{}xui32", words.len()));
        assert_eq!(results[1].as_slice::<u32>().unwrap(), words);
        let wide = bits(algorithm, state, "ui64");
        assert_eq!(wide[1].as_slice::<u64>().unwrap(), [u64::from(words[0]) | u64::from(words[1]) << 32]);
        assert_eq!(bits(algorithm, state, "ui8")[1].as_slice::<u8>().unwrap(), [words[0] as u8]);
    }
}

#[test]
fn the_next_state_continues_the_stream() {
    let start = [7, u64::MAX, 1];
    let first = bits("PHILOX", &start, "5xui32");
    assert_eq!(first[0].as_slice::<u64>().unwrap(), [7, 1, 2]);
    let second = bits("PHILOX", first[0].as_slice().unwrap(), "4xui32");
    let whole = bits("PHILOX", &start, "3x4xui32");
    assert_eq!(second[1].as_slice::<u32>().unwrap(), &whole[1].as_slice::<u32>().unwrap()[8..]);
}

#[test]
fn threefry_pairs_lie_along_the_first_even_dimension() {
    let list = bits("THREE_FRY", &[5, 9], "6xui32");
    let list = list[1].as_slice::<u32>().unwrap();
    let expected = [0, 2, 4, 1, 3, 5].map(|position| list[position]);
    assert_eq!(bits("THREE_FRY", &[5, 9], "2x3xui32")[1].as_slice::<u32>().unwrap(), expected);

    let source = "
        func.func @main(%state: tensor<2xui64>, %shape: tensor<2xi32>) -> tensor<?x?xui32> {
          %r:2 = stablehlo.custom_call @stablehlo.dynamic_rng_bit_generator(%state, %shape)
            {rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>}
            : (tensor<2xui64>, tensor<2xi32>) -> (tensor<2xui64>, tensor<?x?xui32>)
          return %r#1 : tensor<?x?xui32>
        }";
    let results = run(source, &["2xui64=5,9", "2xi32=2,3"].map(super::tensor));
    assert_eq!(results[0], Tensor::new(&[2, 3], &expected).unwrap());
}

#[test]
fn numbers_have_their_distributions_and_differ_between_calls() {
    let source = r#"
        func.func @main() -> (tensor<100x200xf32>, tensor<100x200xf32>, tensor<100x200xi32>) {
          %shape = stablehlo.constant dense<[100, 200]> : tensor<2xi64>
          %two = stablehlo.constant dense<2.0> : tensor<f32>
          %five = stablehlo.constant dense<5.0> : tensor<f32>
          %low = stablehlo.constant dense<-2> : tensor<i32>
          %high = stablehlo.constant dense<3> : tensor<i32>
          %uniform = stablehlo.rng %two, %five, %shape, distribution = UNIFORM
            : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<100x200xf32>
          %normal = stablehlo.rng %five, %two, %shape, distribution = NORMAL
            : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<100x200xf32>
          %whole = stablehlo.rng %low, %high, %shape, distribution = UNIFORM
            : (tensor<i32>, tensor<i32>, tensor<2xi64>) -> tensor<100x200xi32>
          return %uniform, %normal, %whole : tensor<100x200xf32>, tensor<100x200xf32>, tensor<100x200xi32>
        }"#;
    let executable = compile_with(source, &cpu::Options::new()).unwrap();
    let draw = || executable.function("main").unwrap().call(&[] as &[Tensor]).unwrap();
    let results = draw();
    assert_ne!(results[0], draw()[0]);

    let floats = |position: usize| results[position].as_slice::<f32>().unwrap().iter().map(|&it| it.into()).collect();
    let integers = results[2].as_slice::<i32>().unwrap().iter().map(|&it| it.into()).collect();
    let samples: [Vec<f64>; 3] = [floats(0), floats(1), integers];
    assert!(samples[0].iter().all(|number| (2.0..5.0).contains(number)));
    assert!(samples[2].iter().all(|number| (-2.0..3.0).contains(number)));
    for (numbers, [mean, variance]) in samples.iter().zip([[3.5, 0.75], [5.0, 4.0], [0.0, 2.0]]) {
        let moment = |power| numbers.iter().map(|number| (number - mean).powi(power)).sum::<f64>() / 20_000.0;
        assert!(moment(1).abs() < 0.05 && (moment(2) / variance - 1.0).abs() < 0.05, "{} {}", moment(1), moment(2));
    }
}
