//! Finds where the dynamic sizes of tensors come from.

use hashbrown::HashMap;
use marlstone_ir::{Arena, DYNAMIC, InsertionPoint, Operation, Value, ValueOwner};
use marlstone_support::{Mixed, Size, indexed_shape};
use marlstone_tensor as tensor;

use crate::Emitter;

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
    pub(crate) fn define(&mut self, tensor: Value, dimension: usize, size: Mixed) {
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
}

/// A dimension's size, which is static exactly if it is so in the tensor's type.
pub(crate) fn whole_size(e: &mut Emitter, tracer: &mut SizeTracer, tensor: Value, dimension: usize) -> Mixed {
    let size = tracer.size(tensor, dimension, e);
    if indexed_shape(tensor.ty(e))[dimension] == DYNAMIC { Mixed::Dynamic(e.value(size)) } else { size }
}

/// For a `tensor.dim` of a dimension that is known to exist.
pub(crate) fn asked_dimension(operation: Operation, ir: &Arena) -> Option<Dimension> {
    let dim = operation.cast::<tensor::DimOperation>(ir)?;
    let dimension = usize::try_from(dim.index(ir).constant_i64(ir)?).ok()?;
    dim.source(ir).ty(ir).shape()?.get(dimension).map(|_| (dim.source(ir), dimension))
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
