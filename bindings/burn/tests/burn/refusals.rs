//! Inconsistent graphs are errors that name the operation.

use std::collections::BTreeSet;

use burn_ir::*;
use burn_tensor::{DType, Distribution, Slice};
use marlstone_burn::{Error, Graph, Options, marlstone};
use serde_json::{Value, json};

use crate::{
    coverage,
    hand_built::{id, tensor},
};

fn floats(id: u64, shape: &[usize]) -> TensorIr {
    tensor(id, shape, DType::F32)
}

fn add(lhs: TensorIr, rhs: TensorIr, out: TensorIr) -> OperationIr {
    OperationIr::NumericFloat(DType::F32, NumericOperationIr::Add(BinaryOpIr { lhs, rhs, out }))
}

fn refusal(graph: impl Into<Graph>) -> Error {
    marlstone_burn::to_mlir(&graph.into(), &Options::new()).unwrap_err()
}

/// The operation comes second, after one that defines tensor 1 as 2x3 floats.
#[track_caller]
fn refuses(operation: OperationIr, message: &str) {
    let first = OperationIr::Float(DType::F32, FloatOperationIr::Exp(UnaryOpIr::create(floats(0, &[2, 3]), id(1))));
    let error = refusal(vec![first, operation]);
    assert_eq!((error.operation(), error.to_string()), (Some(1), format!("operation 1 {message}")));
}

#[test]
fn inconsistent_operations() {
    let (x, out) = (|| floats(1, &[2, 3]), || floats(9, &[2, 3]));
    refuses(add(x(), floats(2, &[4, 3]), out()), "(NumericFloat::Add): the shapes [2, 3] and [4, 3] do not broadcast");
    refuses(add(x(), floats(2, &[3]), out()), "(NumericFloat::Add): the shapes [2, 3] and [3] do not broadcast");
    refuses(
        add(x(), x(), floats(9, &[3, 2])),
        "(NumericFloat::Add): the result has the shape [2, 3], but the graph states [3, 2]",
    );
    refuses(add(x(), floats(1, &[6]), out()), "(NumericFloat::Add): TensorId(1) is F32 [2, 3], but is read as F32 [6]");
    refuses(
        add(x(), tensor(2, &[2, 3], DType::F64), out()),
        "(NumericFloat::Add): TensorId(2) must be F32, but is F64",
    );
    refuses(
        add(x(), x(), tensor(9, &[2, 3], DType::I32)),
        "(NumericFloat::Add): TensorId(9) must be of the kind Float, but is I32",
    );
    refuses(add(x(), x(), x()), "(NumericFloat::Add): TensorId(1) is defined twice");
    refuses(
        add(x(), out(), out()),
        "(NumericFloat::Add): TensorId(9) is no input or weight, and nothing before it defines it",
    );
    refuses(
        OperationIr::Activation(ActivationOperationIr::Softmax(DimOpIr::create(x(), 2, id(9)))),
        "(Activation::Softmax): the shape [2, 3] has no dimension 2",
    );
    let ranges = vec![Slice { start: 0, end: None, step: 0 }];
    refuses(
        OperationIr::BaseFloat(BaseOperationIr::Slice(SliceOpIr { tensor: x(), ranges, out: out() })),
        "(BaseFloat::Slice): the step of dimension 0 must not be 0",
    );
    refuses(
        OperationIr::BaseFloat(BaseOperationIr::Zeros(CreationOpIr { out: floats(9, &[1 << 30; 3]) })),
        "(BaseFloat::Zeros): the shape [1073741824, 1073741824, 1073741824] is too large: a dimension holds less than \
         2^31 elements, and a tensor at most 2^40",
    );
}

#[test]
fn unsupported_operations() {
    let random = RandomOpIr::create([2].into(), DType::F32, Distribution::Default, id(9));
    refuses(
        OperationIr::Float(DType::F32, FloatOperationIr::Random(random)),
        "(Float::Random): it is not supported: make random numbers outside the graph, and pass them in",
    );
    refuses(
        OperationIr::Module(ModuleOperationIr::LinearBiasBackward(LinearBiasBackwardOpIr::create(
            floats(1, &[2, 3]),
            id(9),
        ))),
        "(Module::LinearBiasBackward): it is not supported: it is for training, and only inference is compiled",
    );
    refuses(
        OperationIr::Custom(CustomOpIr::new("my\nkernel", &[], &[])),
        "(Custom \"my\\nkernel\"): it is not supported: only its author's back end knows what it computes",
    );
}

#[test]
fn inconsistent_boundaries() {
    let graph = |inputs: &[u64], outputs: &[u64]| {
        let [inputs, outputs] = [inputs, outputs].map(|ids| ids.iter().copied().map(TensorId::new).collect());
        GraphIr { operations: vec![add(floats(0, &[2]), floats(1, &[2]), floats(2, &[2]))], inputs, outputs }
    };
    let unknown =
        "operation 0 (NumericFloat::Add): TensorId(1) is no input or weight, and nothing before it defines it";
    assert_eq!(refusal(graph(&[0], &[2])).to_string(), unknown);
    assert_eq!(refusal(graph(&[0, 1], &[7])).to_string(), "nothing defines the output TensorId(7)");
    assert_eq!(refusal(graph(&[0, 1, 1], &[2])).to_string(), "the input TensorId(1) is listed twice");
    assert_eq!(
        refusal(graph(&[0, 1, 7], &[2])).to_string(),
        "the input TensorId(7) is in no operation, so its shape is unknown"
    );
    let misfit = Graph::from(graph(&[0, 1], &[2])).with_weights([(TensorId::new(1), [1_f32, 2., 3.].into())]);
    let message = "operation 0 (NumericFloat::Add): the weight TensorId(1) must be F32 [2], but is F32 [3]";
    assert_eq!(refusal(misfit).to_string(), message);
}

/// Every value that differs from this one in a single place.
fn mutations(value: &Value) -> Vec<Value> {
    let with = |key: &dyn Fn(&mut Value) -> &mut Value, changed| {
        let mut copy = value.clone();
        *key(&mut copy) = changed;
        copy
    };
    match value {
        Value::Number(_) => vec![json!(0), json!(1), json!(7), json!(i32::MAX), json!(u64::MAX), json!(i64::MIN)],
        Value::Bool(flag) => vec![json!(!flag)],
        Value::String(_) | Value::Null => vec![json!("F16"), json!("U8"), json!({ "Bool": "U32" })],
        Value::Array(items) => {
            let changed = items
                .iter()
                .enumerate()
                .flat_map(|(index, item)| mutations(item).into_iter().map(move |it| (index, it)));
            let resized =
                [json!([]), json!(items.get(1..)), json!([&items[..], &items[..items.len().min(1)]].concat())];
            changed.map(|(index, it)| with(&|copy| &mut copy[index], it)).chain(resized).collect()
        }
        Value::Object(fields) => {
            let fields = fields.iter().filter(|field| !["id", "status"].contains(&field.0.as_str()));
            let changed = fields.flat_map(|(key, field)| mutations(field).into_iter().map(move |it| (key, it)));
            changed.map(|(key, it)| with(&|copy| &mut copy[key], it)).collect()
        }
    }
}

/// A mutant is translated, or refused in its own name: not by a panic, and not by MLIR's verifier.
#[test]
fn mutants_of_every_operation() {
    let (context, mut seen, mut counts) = (marlstone::context(), BTreeSet::new(), [0, 0]);
    let operations = coverage::every_graph().flat_map(|graph| graph.ir().operations.clone());
    for operation in operations.filter(|operation| seen.insert(coverage::name(operation))) {
        for mutant in mutations(&serde_json::to_value(&operation).unwrap()) {
            let Ok(operation) = serde_json::from_value::<OperationIr>(mutant.clone()) else { continue };
            let result = marlstone_burn::translate(
                &vec![operation].into(),
                &mut marlstone::ir::Arena::new(&context),
                &Options::new(),
            );
            counts[usize::from(result.is_ok())] += 1;
            assert!(result.as_ref().err().is_none_or(|error| error.operation() == Some(0)), "{result:?} for {mutant}");
        }
    }
    assert!(counts[0] > 5000 && counts[1] > 500, "{counts:?}");
}
