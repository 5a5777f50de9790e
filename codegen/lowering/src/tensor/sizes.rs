//! Traces each dynamic size to its source.
//!
//! A `tensor.dim` of a result makes that result look needed, and hides that two tensors have the same size. After this
//! pass, sizes are read only from the tensors of which nothing more is known, such as arguments, and each just once.

use hashbrown::HashMap;
use marlstone_ir::{Arena, InsertionPoint, Operation, Traits, Type, Value, ValueOwner, rewrite::Rewriter};
use marlstone_scf as scf;
use marlstone_support::{Mixed, Size};
use marlstone_tensor as tensor;

use crate::Emitter;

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

/// One dimension of a tensor.
type Dimension = (Value, usize);

/// Computes sizes from their sources, each once, where the tensor is defined.
#[derive(Default)]
pub(crate) struct SizeTracer {
    known: HashMap<Dimension, Mixed>,
}

impl SizeTracer {
    pub(crate) fn size(&mut self, tensor: Value, dimension: usize, ir: &mut Arena) -> Mixed {
        // A chain of operations may be of any length, so this keeps its own stack.
        let mut pending = vec![(tensor, dimension)];
        while let Some(&wanted) = pending.last() {
            let (tensor, dimension) = wanted;
            let source = Size::source(tensor, dimension, ir);
            let depth = pending.len();
            if let Some(source) = &source {
                self.push_unknown(source, &mut pending);
            }
            if pending.len() > depth {
                continue;
            }
            pending.pop();
            if !self.known.contains_key(&wanted) {
                let size = self.compute(wanted, source, ir);
                self.known.insert(wanted, size);
            }
        }
        self.known[&(tensor, dimension)]
    }

    /// Takes note of a size that is computed just before its tensor.
    pub(super) fn define(&mut self, tensor: Value, dimension: usize, size: Mixed) {
        self.known.insert((tensor, dimension), size);
    }

    fn push_unknown(&self, size: &Size, pending: &mut Vec<Dimension>) {
        match size {
            &Size::Of(tensor, dimension) if !self.known.contains_key(&(tensor, dimension)) => {
                pending.push((tensor, dimension))
            }
            Size::Sum(parts) | Size::Product(parts) => parts.iter().for_each(|part| self.push_unknown(part, pending)),
            _ => {}
        }
    }

    fn compute(&self, (tensor, dimension): Dimension, source: Option<Size>, ir: &mut Arena) -> Mixed {
        let location = tensor.location(ir);
        let point = match tensor.owner(ir) {
            ValueOwner::Operation(operation) => {
                operation.next(ir).map_or(InsertionPoint::After(operation), InsertionPoint::Before)
            }
            ValueOwner::Block(block) => {
                block.first_operation(ir).map_or(InsertionPoint::End(block), InsertionPoint::Before)
            }
        };
        let e = &mut Emitter::new(ir, point, location);
        source.and_then(|source| self.evaluate(e, &source)).unwrap_or_else(|| e.size(tensor, dimension))
    }

    fn evaluate(&self, e: &mut Emitter, size: &Size) -> Option<Mixed> {
        match size {
            Size::Given(size) => Some(*size),
            &Size::Of(tensor, dimension) => Some(self.known[&(tensor, dimension)]),
            Size::Sum(terms) => terms.iter().try_fold(Mixed::Static(0), |sum, term| {
                let term = self.evaluate(e, term)?;
                Some(e.add(sum, term))
            }),
            Size::Product(factors) => factors.iter().try_fold(Mixed::Static(1), |product, factor| {
                let factor = self.evaluate(e, factor)?;
                Some(e.multiply(product, factor))
            }),
            _ => None,
        }
    }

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

/// For a `tensor.dim` of a dimension that is known to exist.
fn asked_dimension(operation: Operation, ir: &Arena) -> Option<Dimension> {
    let dim = operation.cast::<tensor::DimOperation>(ir)?;
    let dimension = usize::try_from(dim.index(ir).constant_i64(ir)?).ok()?;
    dim.source(ir).ty(ir).shape()?.get(dimension).map(|_| (dim.source(ir), dimension))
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

/// Where a size comes from in the end. Two sizes with one origin are equal.
#[derive(PartialEq, Eq)]
pub(crate) enum SizeOrigin {
    Given(Mixed),
    Of(Value, usize),
}

impl SizeOrigin {
    /// So that asking stays cheap, it follows only this many operations.
    const MOST_STEPS: usize = 64;

    pub(crate) fn of_dimension(mut tensor: Value, mut dimension: usize, ir: &Arena) -> Self {
        for _ in 0..Self::MOST_STEPS {
            (tensor, dimension) = match Size::source(tensor, dimension, ir) {
                Some(Size::Of(source, dimension)) => (source, dimension),
                Some(Size::Given(size)) => match asked_by(size, ir) {
                    Some(asked) => asked,
                    None => return Self::Given(size.constant(ir).map_or(size, Mixed::Static)),
                },
                _ => break,
            };
        }
        Self::Of(tensor, dimension)
    }

    /// Whether two ranked tensors of one type are known to have the same sizes.
    pub(crate) fn are_same(one: Value, other: Value, ir: &Arena) -> bool {
        let rank = one.ty(ir).shape().unwrap_or_default().len();
        (0..rank).all(|dimension| Self::of_dimension(one, dimension, ir) == Self::of_dimension(other, dimension, ir))
    }
}

fn asked_by(size: Mixed, ir: &Arena) -> Option<Dimension> {
    let Mixed::Dynamic(size) = size else { return None };
    asked_dimension(size.defining_operation(ir)?, ir)
}
