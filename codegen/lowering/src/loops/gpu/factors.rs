//! Which reductions are sums of products, where each factor may be any computation on the inputs.

use marlstone_arith::ArithDialectOperation as Arith;
use marlstone_ir::{Arena, Mapping, Operation, Value};
use marlstone_math::FmaOperation;
use marlstone_memref::LoadOperation;

use super::nest::ThreadedNest;
use crate::{
    Emitter,
    loops::{BodySlice, Combiner},
};

/// Its pairs are for the rows, then for the columns, along which the results lie in memory.
pub(super) struct Factors {
    /// The values of the body that are multiplied.
    pub(super) values: [Value; 2],
    /// The parallel loops that only that factor has.
    pub(super) sides: [Vec<usize>; 2],
    pub(super) batch: Vec<usize>,
    /// Whether the factor's neighbours in memory are the next terms, and not the next lines.
    pub(super) is_along_depth: [bool; 2],
    partial: Value,
    /// From the factors and the partial sum to the next. A zero for both factors leaves the sum as it is.
    step: BodySlice,
}

impl Factors {
    pub(super) fn of(nest: &ThreadedNest, ir: &Arena) -> Option<Self> {
        let reduction = nest.reduction.as_ref()?;
        let operation = nest.operation;
        let partial = reduction.partial;
        if !matches!(Combiner::between(partial, reduction.step.result, ir)?, Combiner::AddF | Combiner::AddI) {
            return None;
        }
        let product = *reduction.step.operations.iter().rfind(|&&it| is_product(it, ir))?;
        let mut values = [product.operands(ir)[0], product.operands(ir)[1]];
        let step = BodySlice::new(operation, reduction.step.result, &[values[0], values[1], partial], ir);
        let is_inside = |value: &Value| {
            values.contains(value)
                || *value == partial
                || value.defining_operation(ir).is_some_and(|maker| step.operations.contains(&maker))
        };
        let is_linear = |&it: &Operation| (it == product || is_sum(it, ir)) && it.operands(ir).iter().all(is_inside);
        if !step.operations.iter().all(is_linear) || partial.ty(ir).is_bool() {
            return None;
        }

        let mut used = values.map(|value| loops_of(nest, value, ir));
        if nest.independent.last().is_some_and(|&innermost| used[0][innermost]) {
            values.reverse();
            used.reverse();
        }
        let independent_where = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<usize> {
            nest.independent.iter().copied().filter(|&axis| is_wanted(axis)).collect()
        };
        let sides = [0, 1].map(|side| independent_where(&|axis| used[side][axis] && !used[1 - side][axis]));
        let batch = independent_where(&|axis| used[0][axis] == used[1][axis]);
        let is_along_depth = [0, 1].map(|side| {
            let innermost = innermost_loops(nest, values[side], ir);
            !sides[side].iter().any(|&axis| innermost[axis])
        });
        Some(Self { values, sides, batch, is_along_depth, partial, step })
    }

    /// Whether the sum gains exactly the product, and not its negation.
    pub(super) fn is_plain_sum(&self, ir: &Arena) -> bool {
        match self.step.operations[..] {
            [only] => only.is::<FmaOperation>(ir),
            [product, sum] => {
                matches!((Arith::of(product, ir), Arith::of(sum, ir)), (Some(Arith::MulF(_)), Some(Arith::AddF(_))))
            }
            _ => false,
        }
    }

    pub(super) fn add_product(&self, e: &mut Emitter, factors: [Value; 2], sum: Value) -> Value {
        let mut mapping = Mapping::new();
        mapping.insert_all(&self.values, &factors);
        mapping.insert(self.partial, sum);
        self.step.emit(e, &mut mapping, None)
    }
}

fn is_product(operation: Operation, ir: &Arena) -> bool {
    operation.is::<FmaOperation>(ir) || matches!(Arith::of(operation, ir), Some(Arith::MulF(_) | Arith::MulI(_)))
}

fn is_sum(operation: Operation, ir: &Arena) -> bool {
    use Arith::{AddF, AddI, NegF, SubF, SubI};
    matches!(Arith::of(operation, ir), Some(AddF(_) | AddI(_) | SubF(_) | SubI(_) | NegF(_)))
}

/// For each loop, whether a value of the body depends on it.
fn loops_of(nest: &ThreadedNest, value: Value, ir: &Arena) -> Vec<bool> {
    let slice = BodySlice::new(nest.operation, value, &[], ir);
    let is_used = |axis: usize| {
        slice.operands.iter().any(|&operand| nest.operands[operand].map.used_dimensions()[axis])
            || slice.counters.iter().any(|counter| counter.dim(ir) as usize == axis)
    };
    nest.axes().map(is_used).collect()
}

/// For each loop, whether it moves along the last dimension of the largest memref that a value is computed from.
fn innermost_loops(nest: &ThreadedNest, value: Value, ir: &Arena) -> Vec<bool> {
    let slice = BodySlice::new(nest.operation, value, &[], ir);
    let loaded = slice.operations.iter().rev().find_map(|it| it.cast::<LoadOperation>(ir)?.indices(ir).last().copied());
    if let Some(index) = loaded {
        return loops_of(nest, index, ir);
    }
    let maps = slice.operands.iter().map(|&operand| &nest.operands[operand].map);
    let index = maps.max_by_key(|map| map.result_count()).and_then(|map| map.results().last());
    nest.axes().map(|axis| index.is_some_and(|index| index.uses_dimension(axis))).collect()
}
