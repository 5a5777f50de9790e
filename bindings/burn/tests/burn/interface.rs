//! Weights, locations, and the errors of a call.

use burn_capture::CapturedGraph;
use burn_ir::GraphIr;
use burn_tensor::{DType, IndexingUpdateOp, Int, Tensor, TensorData};
use marlstone_burn::{
    Graph, Options, Target, Weights, capture, compile,
    marlstone::{self, ir::Arena},
    to_mlir, translate,
};

use crate::harness::{check_on, flex, targets};

fn scaling() -> Graph {
    capture(|recorder| {
        let x: Tensor<1> = recorder.input([0_f32; 2]);
        let scaled = x * Tensor::from_data([2_f32, 3.], recorder.device());
        recorder.output(scaled.clone());
        recorder.output(scaled.sum());
    })
    .unwrap()
}

#[test]
fn weights_are_resources_or_arguments() {
    let text = to_mlir(&scaling(), &Options::new()).unwrap();
    assert!(text.contains("dense_resource<weight_1> : tensor<2xf32>") && !text.contains("%arg1"), "{text}");
    assert!(text.contains("weight_1: \"0x040000000000004000004040\""), "{text}");

    let (graph, context, options) = (scaling(), marlstone::context(), Options::new().weights(Weights::Arguments));
    let text = to_mlir(&graph, &options).unwrap();
    assert!(text.contains("%arg1: tensor<2xf32>") && !text.contains("dense_resource"), "{text}");
    let translation = translate(&graph, &mut Arena::new(&context), &options).unwrap();
    assert_eq!(graph.weights()[&translation.weights[0].id], [2_f32, 3.].into());
}

#[test]
fn a_capture_survives_json() {
    let graph = scaling();
    let ir: GraphIr = serde_json::from_str(&serde_json::to_string(graph.ir()).unwrap()).unwrap();
    let run = |graph: Graph, inputs: &[TensorData]| {
        compile(&graph, &Target::cpu(), &Options::new()).unwrap().run(inputs).unwrap()
    };
    let (x, expected) = (TensorData::from([1_f32, 10.]), [TensorData::from([2_f32, 30.]), [32_f32].into()]);

    let values: Vec<_> =
        serde_json::from_str(&serde_json::to_string(&Vec::from_iter(graph.weights())).unwrap()).unwrap();
    let captured = CapturedGraph { graph: ir.clone(), values: values.into_iter().collect() };
    assert_eq!(run(captured.into(), std::slice::from_ref(&x)), expected);
    // Without its values, the weight is one more input.
    assert_eq!(run(ir.into(), &[x, [2_f32, 3.].into()]), expected);
}

#[test]
fn locations_name_the_operations() {
    let (graph, context) = (scaling(), marlstone::context());
    let mut ir = Arena::new(&context);
    let module = translate(&graph, &mut ir, &Options::new()).unwrap().module;
    let location = |name| module.walk(&ir).find(|it| it.name(&ir) == name).unwrap().location(&ir).to_string();
    assert_eq!(location("arith.mulf"), r#"loc("NumericFloat::Mul"("operation":2:0))"#);
    assert_eq!(location("arith.addf"), r#"loc("NumericFloat::Sum"("operation":3:0))"#);
    let mut inner =
        module.walk(&ir).filter(|it| !["builtin.module", "func.func", "func.return"].contains(&it.name(&ir)));
    assert!(inner.all(|it| it.location(&ir).position().is_some()));
}

#[test]
fn wrong_inputs() {
    let program = compile(&scaling(), &Target::cpu(), &Options::new()).unwrap();
    let error = |inputs: &[TensorData]| program.run(inputs).unwrap_err().to_string();
    assert_eq!(error(&[]), "the graph takes 1 inputs, not 0");
    assert_eq!(error(&[[1_f32].into()]), "input 0 must be F32 [2], but is F32 [1]");
    assert_eq!(error(&[[1_i32, 2].into()]), "input 0 must be F32 [2], but is I32 [2]");
}

#[test]
fn failed_calls_name_the_operation() {
    let graph = capture(|recorder| {
        let [read, written, divisor] = [(); 3].map(|()| recorder.input::<1, Int>([0_i64]));
        let x = Tensor::<1, Int>::ones([3], recorder.device());
        recorder.output(x.clone().select(0, read));
        recorder.output(x.clone().scatter(0, written, divisor.clone(), IndexingUpdateOp::Add));
        recorder.output(x / divisor);
    })
    .unwrap();
    for target in targets() {
        let program = compile(&graph, &target, &Options::new()).unwrap();
        let run = |numbers: [i64; 3]| program.run(&numbers.map(|it| [it].into())).map_err(|error| error.operation());
        for index in [3, -1, 1 << 32] {
            assert_eq!(run([index, 0, 1]), Err(Some(4)));
            assert_eq!(run([0, index, 1]), Err(Some(5)));
        }
        assert_eq!(run([0, 0, 0]), Err(Some(6)));
        assert_eq!(run([2, 2, 4]).unwrap()[1], [1_i64, 1, 5].into());
    }
}

#[test]
fn narrowed_integers_must_fit() {
    let adding = |scalar: i64| {
        let graph = capture(|recorder| {
            let x = recorder.input::<1, Int>([0_i64]);
            recorder.output(x + scalar);
        });
        compile(&graph.unwrap(), &Target::cpu(), &Options::new().narrow_integers())
    };
    assert_eq!(adding(1 << 31).unwrap_err().operation(), Some(1));
    let program = adding(-5).unwrap();
    assert_eq!(program.run(&[[2_u8].into()]).unwrap(), [[-3_i64].into()]);
    let error = program.run(&[[1_i64 << 31].into()]).unwrap_err();
    assert_eq!(error.to_string(), "input 0 holds 2147483648, which is not between -2147483648 and 2147483647");
}

#[test]
fn narrowed_integers_shift_as_wide_ones() {
    check_on(&targets(), &Options::new().narrow_integers(), |t| {
        let (x, amounts) = (t.ints([40], -999..999), t.ints([40], 0..128));
        t.out(x.clone().bitwise_right_shift(amounts.clone()));
        t.out(x.bitwise_left_shift(amounts).cast(DType::I32));
    });
}

#[test]
fn threads_share_a_program() {
    for target in targets() {
        let program = &compile(&scaling(), &target, &Options::new()).unwrap();
        std::thread::scope(|scope| {
            for x in [1_f32, 2., 3.] {
                scope.spawn(move || assert_eq!(program.run(&[[x, x].into()]).unwrap()[1], [5. * x].into()));
            }
        });
    }
}

#[test]
fn inputs_and_weights_may_be_outputs() {
    let graph = capture(|recorder| {
        let (x, _unused): (Tensor<1>, Tensor<1>) = (recorder.input([0_f32]), recorder.input([0_f32]));
        recorder.output(x);
        recorder.output(Tensor::<1>::from_data([4_f32], recorder.device()));
    });
    for target in targets() {
        let program = compile(graph.as_ref().unwrap(), &target, &Options::new()).unwrap();
        assert_eq!(program.run(&[[1_f32].into(), [2_f32].into()]).unwrap(), [[1_f32].into(), [4_f32].into()]);
    }
}

#[test]
fn an_output_from_another_device() {
    let error = capture(|recorder| recorder.output(Tensor::<1>::ones([1], &flex()))).unwrap_err();
    assert_eq!(error.to_string(), "output 0 is not on the recorder's device");
}
