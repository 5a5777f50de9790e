//! Graphs made with burn-ir's constructors, against burn-router's interpreter.

use burn_flex::{Flex, FlexDevice};
use burn_ir::*;
use burn_router::TensorInterpreter;
use burn_tensor::{BoolStore, DType, TensorData};
use marlstone_burn::{Graph, Options, Target};

use crate::harness::{check_graph, flex, targets};

pub fn tensor(id: u64, shape: &[usize], dtype: DType) -> TensorIr {
    TensorIr { id: TensorId::new(id), shape: shape.to_vec().into(), status: TensorStatus::ReadOnly, dtype }
}

pub fn id(id: u64) -> impl Fn() -> TensorId {
    move || TensorId::new(id)
}

/// Mostly what Burn's tensors never record.
pub fn operations() -> Vec<OperationIr> {
    use ActivationOperationIr::*;
    let (x, y, ints) = (tensor(0, &[2, 3], DType::F32), tensor(1, &[1, 3], DType::F32), tensor(2, &[2, 1], DType::I32));
    let pair = |out| BinaryOpIr::create(x.clone(), y.clone(), id(out));
    let (weight, bias) = (tensor(23, &[3, 2], DType::F32), tensor(3, &[2], DType::F32));
    let test = |input, out| {
        UnaryOpIr::create_comparison(tensor(input, &[2, 3], DType::F32), DType::Bool(BoolStore::U8), id(out))
    };
    let numeric = |operation| OperationIr::NumericFloat(DType::F32, operation);
    vec![
        numeric(NumericOperationIr::Add(pair(10))),
        numeric(NumericOperationIr::Lower(BinaryOpIr::create_comparison(
            x.clone(),
            y.clone(),
            DType::Bool(BoolStore::U8),
            id(11),
        ))),
        numeric(NumericOperationIr::Powi(BinaryOpIr { lhs: x.clone(), rhs: ints.clone(), out: pair(12).out })),
        numeric(NumericOperationIr::PowiScalar(ScalarOpIr::create(x.clone(), ScalarIr::Int(3), id(13)))),
        OperationIr::Float(DType::F32, FloatOperationIr::Log(UnaryOpIr::create(x.clone(), id(20)))),
        OperationIr::Float(DType::F32, FloatOperationIr::IsNan(test(20, 21))),
        OperationIr::Float(DType::F32, FloatOperationIr::IsInf(test(20, 22))),
        OperationIr::BaseFloat(BaseOperationIr::SwapDims(SwapDimsOpIr::create(x.clone(), 0, 1, id(23)))),
        OperationIr::Module(ModuleOperationIr::Linear(LinearOpIr::create(x.clone(), weight.clone(), None, id(24)))),
        OperationIr::Module(ModuleOperationIr::Linear(LinearOpIr::create(y.clone(), weight, Some(bias), id(25)))),
        OperationIr::Activation(ReluBackward(pair(14))),
        OperationIr::Activation(GeluBackward(pair(15))),
        OperationIr::Activation(SigmoidBackward(pair(16))),
        OperationIr::Activation(LogSigmoidBackward(pair(17))),
        OperationIr::NumericInt(
            DType::I32,
            NumericOperationIr::MulScalar(ScalarOpIr::create(ints, ScalarIr::Float(2.9), id(18))),
        ),
    ]
}

fn check(graph: &Graph) {
    let inputs = [
        TensorData::from([[0.5_f32, -1.25, 2.0], [0.0, 3.0, 0.7]]),
        TensorData::from([[1.5_f32, -2.0, 0.3]]),
        TensorData::from([[-3_i32], [2]]),
        TensorData::from([0.25_f32, -4.0]),
    ];
    // The first use of the device fixes its settings.
    flex();
    let mut interpreter = TensorInterpreter::<Flex>::new(FlexDevice);
    inputs.iter().zip(0..).for_each(|(data, id)| interpreter.register_tensor_data_id(TensorId::new(id), data.clone()));
    let mut expected = Vec::new();
    for operation in operations() {
        let out = TensorIr { status: TensorStatus::ReadOnly, ..operation.outputs().next().unwrap().clone() };
        interpreter.register_op(operation);
        expected.push((line!(), burn_tensor::read_sync(interpreter.read_tensor_async(out)).unwrap()));
    }
    check_graph(graph, &targets(), &Options::new(), &inputs, &expected);
}

#[test]
fn a_list_of_operations() {
    check(&operations().into());
}

#[test]
fn json() {
    let text = serde_json::to_string(&GraphIr::new(operations())).unwrap();
    check(&serde_json::from_str::<GraphIr>(&text).unwrap().into());
}

fn run(operation: OperationIr, input: TensorData) -> TensorData {
    let program = marlstone_burn::compile(&vec![operation].into(), &Target::cpu(), &Options::new()).unwrap();
    program.run(&[input]).unwrap().remove(0)
}

#[test]
fn what_burn_flex_cannot_do() {
    let options = InterpolateOptionsIr { mode: InterpolateModeIr::NearestExact, align_corners: false };
    let resize = InterpolateOpIr::create(tensor(0, &[1, 1, 1, 5], DType::F32), [1, 2], options, id(1));
    let resized =
        run(OperationIr::Module(ModuleOperationIr::Interpolate(resize)), [[[[0_f32, 1., 2., 3., 4.]]]].into());
    assert_eq!(resized, [[[[1_f32, 3.]]]].into());

    let words = DType::Bool(BoolStore::U32);
    let cast = CastOpIr::create(tensor(0, &[2], DType::Bool(BoolStore::Native)), words, id(1));
    let cast = run(OperationIr::BaseBool(BaseOperationIr::Cast(cast)), [true, false].into());
    assert_eq!(cast, TensorData::from([true, false]).convert_dtype(words));
}

#[test]
fn rank_zero() {
    let x = tensor(0, &[], DType::F32);
    let sum = OperationIr::NumericFloat(DType::F32, NumericOperationIr::Sum(ReduceOpIr::create(x, id(1))));
    assert_eq!(run(sum, TensorData::new(vec![2.5_f32], [0_usize; 0])), [2.5_f32].into());
}
