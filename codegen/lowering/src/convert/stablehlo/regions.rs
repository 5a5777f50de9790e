//! The regions of reductions, sorts and scatters, which compute on tensors of rank 0, as scalar code.

use hashbrown::HashMap;
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, DenseElementsAttribute, Mapping, Operation, RankedTensorType, Region, Result, SymbolTables, Value,
    ensure_supported,
};
use marlstone_stablehlo::StablehloDialectOperation as Stablehlo;
use marlstone_tensor::FromElementsOperation;

use super::scalars;
use crate::{Emitter, build::collect};

/// Calls that are nested deeper stay calls.
const MOST_INLINED_DEPTH: usize = 4;

fn has_scalar_regions(operation: Operation, ir: &Arena) -> bool {
    use Stablehlo::*;
    matches!(
        Stablehlo::of(operation, ir),
        Some(Reduce(_) | ReduceWindow(_) | SelectAndScatter(_) | Scatter(_) | Sort(_) | Map(_))
    )
}

/// The verifier lets a reduction combine whole slices, which has no meaning in the specification.
pub(super) fn ensure_scalar(operation: Operation, ir: &Arena) -> Result<()> {
    let mut parameters = operation.regions(ir).iter().flat_map(|region| region.arguments(ir));
    let is_scalar = !has_scalar_regions(operation, ir) || parameters.all(|it| it.ty(ir).shape() == Some(&[]));
    ensure_supported!(is_scalar, "needs regions on tensors of rank 0 to be lowered");
    Ok(())
}

/// Inlines the calls in these regions, while their callees are still StableHLO.
pub(super) fn inline_calls(root: Operation, ir: &mut Arena) {
    let mut symbols = SymbolTables::new();
    for _ in 0..MOST_INLINED_DEPTH {
        let is_in_scalar_region =
            |call: &CallOperation| call.parent_operation(ir).is_some_and(|parent| has_scalar_regions(parent, ir));
        let calls = collect(root, ir, |it| it.cast::<CallOperation>(ir).filter(is_in_scalar_region));
        if calls.is_empty() {
            return;
        }
        for call in calls {
            let callee = symbols.referenced_by(ir, *call).first().and_then(|callee| callee.cast::<FuncOperation>(ir));
            // A function cannot be copied into itself.
            let callee = callee.filter(|callee| call.ancestors(ir).all(|ancestor| ancestor != **callee));
            let blocks: Vec<_> = callee.iter().flat_map(|callee| callee.body(ir).blocks(ir)).collect();
            if let [body] = blocks[..] {
                let arguments = Operation::operands(*call, ir).to_vec();
                let results = Emitter::before(ir, call).inline_copy(body, &arguments);
                call.replace_with(ir, &results);
            }
        }
    }
}

/// The element of a tensor that has just one, as a constant if it is one.
pub(super) fn only_element(e: &mut Emitter, tensor: Value) -> Value {
    let known = tensor.constant(e).and_then(|value| value.cast::<DenseElementsAttribute>()?.get(0));
    if let Some(constant) = known.and_then(|element| scalars::constant(e, element, e.element_of(tensor))) {
        return constant;
    }
    let origin = vec![e.index(0); e.rank_of(tensor)];
    e.load(tensor, &origin)
}

/// Emits what a region computes from these scalars, which are first converted to the types that it takes.
pub(super) fn apply(e: &mut Emitter, region: Region, arguments: &[Value]) -> Vec<Value> {
    let block = region.entry_block(e).expect("a verified region has a block");
    let mut copy = ScalarCopy::default();
    for (parameter, &argument) in block.arguments(e).to_vec().into_iter().zip(arguments) {
        let converted = scalars::convert(e, argument, e.element_of(parameter));
        copy.scalars.insert(parameter, converted);
    }
    let mut operations: Vec<Operation> = block.operations(e).collect();
    let terminator = operations.pop().expect("a verified region has a terminator");
    for operation in operations {
        copy.emit(e, operation);
    }
    copy.operands(e, terminator)
}

/// What stands for each value of the region so far: a scalar, a tensor, or both.
#[derive(Default)]
struct ScalarCopy {
    scalars: HashMap<Value, Value>,
    tensors: Mapping,
}

impl ScalarCopy {
    fn operands(&mut self, e: &mut Emitter, operation: Operation) -> Vec<Value> {
        let operands = operation.operands(e).to_vec();
        let scalar =
            |operand| *self.scalars.entry(operand).or_insert_with(|| only_element(e, self.tensors.value(operand)));
        operands.into_iter().map(scalar).collect()
    }

    fn emit(&mut self, e: &mut Emitter, operation: Operation) {
        let is_scalar = operation.operand_types(e).chain(operation.result_types(e)).all(|ty| ty.shape() == Some(&[]));
        if is_scalar && scalars::is_elementwise(operation, e) {
            let operands = self.operands(e, operation);
            let result = scalars::apply(e, operation, &operands);
            self.scalars.insert(operation.results(e)[0], result);
            return;
        }
        // Anything else stays on tensors, for the next round to lower.
        let used: Vec<Value> = operation.walk(e).flat_map(|nested| nested.operands(e)).copied().collect();
        for value in used {
            if let Some(&scalar) = self.scalars.get(&value).filter(|_| self.tensors.value(value) == value) {
                let ty = RankedTensorType::new(&[], scalar.ty(e), None);
                let tensor = e.yielding::<FromElementsOperation>(&[scalar], ty);
                self.tensors.insert_all(&[value], &[tensor]);
            }
        }
        e.insert_clone(operation, &mut self.tensors);
    }
}
