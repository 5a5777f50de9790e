//! Traces each dynamic size to its source.
//!
//! A `tensor.dim` of a result makes that result look needed, and hides that two tensors have the same size. After this
//! pass, sizes are read only from the tensors of which nothing more is known, such as arguments, and each just once.

use marlstone_ir::{Arena, Operation, Traits, Type, rewrite::Rewriter};
use marlstone_scf as scf;
use marlstone_tensor as tensor;

use crate::{
    Emitter,
    size_sources::{SizeTracer, asked_dimension},
};

/// `trace-tensor-sizes`: replaces each `tensor.dim` by the size's source, and folds the arithmetic and the conditions
/// that this decides.
pub(crate) fn trace_tensor_sizes(root: Operation, ir: &mut Arena) {
    for function in functions_with_dynamic_sizes(root, ir) {
        let mut tracer = SizeTracer::default();
        for operation in in_dominance_order(function, ir) {
            if operation.is_alive(ir) {
                tracer.simplify(operation, ir);
            }
        }
    }
}

pub(super) fn functions_with_dynamic_sizes(root: Operation, ir: &Arena) -> Vec<Operation> {
    let asks_for_sizes =
        |function: &Operation| function.walk(ir).any(|operation| operation.is::<tensor::DimOperation>(ir));
    root.walk(ir).filter(|operation| operation.has(ir, Traits::IsolatedFromAbove)).filter(asks_for_sizes).collect()
}

/// The operations inside an isolated one, each after those that define its operands. It leaves out other isolated
/// operations, and graph regions, which have no such order.
pub(super) fn in_dominance_order(function: Operation, ir: &Arena) -> Vec<Operation> {
    let mut order = Vec::new();
    let mut pending = nested_operations(function, ir);
    pending.reverse();
    while let Some(operation) = pending.pop() {
        if !operation.has(ir, Traits::IsolatedFromAbove) {
            order.push(operation);
            pending.extend(nested_operations(operation, ir).into_iter().rev());
        }
    }
    order
}

/// The operations directly inside another, each after those that define its operands.
pub(super) fn nested_operations(operation: Operation, ir: &Arena) -> Vec<Operation> {
    let regions = operation.regions(ir).iter().filter(|region| !region.is_graph(ir));
    regions.flat_map(|region| region.reverse_post_order(ir)).flat_map(|block| block.operations(ir)).collect()
}

impl SizeTracer {
    pub(super) fn simplify(&mut self, operation: Operation, ir: &mut Arena) {
        if let Some((tensor, dimension)) = asked_dimension(operation, ir) {
            let size = self.size(tensor, dimension, ir);
            let size = Emitter::before(ir, operation).value(size);
            operation.replace_with(ir, &[size]);
        } else if let Some(conditional) = operation.cast::<scf::IfOperation>(ir) {
            take_known_branch(conditional, ir);
        } else if let Some(assertion) = operation.cast::<marlstone_cf::AssertOperation>(ir) {
            if assertion.arg(ir).is_one(ir) {
                assertion.erase(ir);
            }
        } else if is_size_arithmetic(operation, ir) {
            Rewriter::before(ir, operation).fold_result(operation);
        }
    }
}

pub(super) fn is_size_arithmetic(operation: Operation, ir: &Arena) -> bool {
    let is_size = |ty: Type| ty.is_index() || ty.is_bool() || ty == Type::i64(ty.context());
    operation.has(ir, Traits::Pure)
        && operation.results(ir).len() == 1
        && !operation.operands(ir).is_empty()
        && operation.operand_types(ir).chain(operation.result_types(ir)).all(is_size)
}

/// As when TOSA asks whether one of two sizes must stretch, and they turn out to be the same.
fn take_known_branch(conditional: scf::IfOperation, ir: &mut Arena) {
    let Some(condition) = conditional.condition(ir).constant_integer(ir) else { return };
    if conditional.result_types(ir).any(Type::is_tensor) {
        let region = if condition.is_zero() { conditional.else_region(ir) } else { conditional.then_region(ir) };
        Rewriter::before(ir, conditional).replace_with_region(conditional, region, &[]);
    }
}
