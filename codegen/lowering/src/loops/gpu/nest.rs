//! A structured operation as the mappings see it, and the code for one of its iterations.

use marlstone_arith::IntegerPredicate;
use marlstone_ir::{AffineMap, Arena, InsertionPoint, Mapping, Operation, Type, Value};
use marlstone_linalg::{IndexOperation, IteratorType, Structured};
use marlstone_support::Mixed;

use super::launch::unless_empty;
use crate::{Emitter, build::collect};

pub(super) struct Nest {
    pub(super) operation: Structured,
    pub(super) operands: Vec<Value>,
    pub(super) input_count: usize,
    pub(super) maps: Vec<AffineMap>,
    /// Negative where dynamic.
    static_sizes: Vec<i64>,
    /// The loops whose iterations write elements of their own, in the order of the first output's dimensions.
    pub(super) independent: Vec<usize>,
    pub(super) sequential: Vec<usize>,
}

impl Nest {
    pub(super) fn new(operation: Structured, ir: &Arena) -> Self {
        let maps = operation.indexing_maps(ir);
        let input_count = operation.inputs(ir).len();
        let iterators = operation.iterator_types(ir);
        let output_maps = &maps[input_count..];
        let dimension_of = |map: &AffineMap, axis| map.results().iter().position(|it| it.as_dimension() == Some(axis));
        let is_independent = |&axis: &usize| {
            iterators[axis] == IteratorType::Parallel && output_maps.iter().all(|map| dimension_of(map, axis).is_some())
        };
        let (mut independent, sequential): (Vec<usize>, _) = (0..iterators.len()).partition(is_independent);
        independent.sort_by_key(|&axis| output_maps.first().and_then(|map| dimension_of(map, axis)));
        Self {
            operation,
            operands: operation.operands(ir).to_vec(),
            input_count,
            maps,
            static_sizes: operation.static_loop_ranges(ir),
            independent,
            sequential,
        }
    }

    /// The positions of the outputs among the operands.
    pub(super) fn outputs(&self) -> std::ops::Range<usize> {
        self.input_count..self.operands.len()
    }

    pub(super) fn element_type<'c>(&self, operand: usize, ir: &Arena<'c>) -> Type<'c> {
        self.operation.body(ir).arguments(ir)[operand].ty(ir)
    }

    pub(super) fn uses(&self, operand: usize, axis: usize) -> bool {
        self.maps[operand].results().iter().any(|index| index.uses_dimension(axis))
    }

    /// Whether the sequential loops all meet the same element of an operand.
    pub(super) fn is_invariant(&self, operand: usize) -> bool {
        !self.sequential.iter().any(|&axis| self.uses(operand, axis))
    }

    /// Whether a sequential loop walks along an operand's innermost dimension.
    pub(super) fn reduces_innermost(&self, operand: usize) -> bool {
        let innermost = self.maps[operand].results().last();
        innermost.is_some_and(|index| self.sequential.iter().any(|&axis| index.uses_dimension(axis)))
    }

    /// The iterations of some loops together, if that is fixed.
    pub(super) fn static_count(&self, axes: &[usize]) -> Option<i64> {
        let mut count = 1_i64;
        for &axis in axes {
            if self.static_sizes[axis] < 0 {
                return None;
            }
            count = count.saturating_mul(self.static_sizes[axis]);
        }
        Some(count)
    }

    /// Dynamic sizes are taken to be large.
    pub(super) fn has_at_least(&self, axes: &[usize], least: i64) -> bool {
        self.static_count(axes).is_none_or(|count| count >= least)
    }

    /// Counters for all loops, for the caller to set.
    pub(super) fn zero_counters(&self) -> Vec<Mixed> {
        vec![Mixed::Static(0); self.static_sizes.len()]
    }

    /// Replaces the operation by what `emit` makes. That gets the size of each loop, and runs only if none is zero and
    /// the operands agree on them.
    pub(super) fn replace<'c>(&self, ir: &mut Arena<'c>, emit: impl FnOnce(&mut Emitter<'_, 'c>, &[Mixed])) {
        self.tidy_body(ir);
        let e = &mut Emitter::before(ir, self.operation);
        let sizes = self.agreed_sizes(e);
        unless_empty(e, &sizes, |e| emit(e, &sizes));
        self.operation.erase(ir);
    }

    /// Removes what nothing reads, and lifts each `linalg.index` out of the regions in the body.
    fn tidy_body(&self, ir: &mut Arena) {
        let body = self.operation.body(ir);
        for operation in body.operations(ir).rev().collect::<Vec<_>>() {
            if operation.is_dead(ir) && operation.is_effect_free(ir) {
                operation.erase(ir);
            }
        }
        for index in collect(*self.operation, ir, |it| it.cast::<IndexOperation>(ir)) {
            if index.ancestors(ir).find(|&outer| Structured::of(outer, ir).is_some()) == Some(*self.operation) {
                index.move_to(ir, InsertionPoint::Start(body));
            }
        }
    }

    fn agreed_sizes(&self, e: &mut Emitter) -> Vec<Mixed> {
        let mut sizes: Vec<Option<Mixed>> = vec![None; self.static_sizes.len()];
        let mut seen = Vec::new();
        for (&operand, map) in self.operands.iter().zip(&self.maps) {
            for (dimension, index) in map.results().iter().enumerate() {
                let Some(axis) = index.as_dimension().filter(|&axis| !seen.contains(&(operand, dimension, axis)))
                else {
                    continue;
                };
                seen.push((operand, dimension, axis));
                let size = e.size(operand, dimension);
                let known = *sizes[axis].get_or_insert(size);
                if size != known {
                    let [size, known] = [size, known].map(|it| e.value(it));
                    let agree = e.compare(IntegerPredicate::Equal, size, known);
                    e.assert(agree, "the operands' sizes do not agree");
                }
                if let Mixed::Static(_) = size {
                    sizes[axis] = Some(size);
                }
            }
        }
        sizes.into_iter().map(|size| size.expect("a verified operation has a dimension for each loop")).collect()
    }

    fn indices(&self, e: &mut Emitter, operand: usize, counters: &[Mixed]) -> Vec<Value> {
        let map = &self.maps[operand];
        // An expression reads only the counters that it uses, so any value stands in for the others.
        let used = counters.iter().zip(map.used_dimensions());
        let values: Vec<Value> =
            used.map(|(&counter, is_used)| if is_used { e.value(counter) } else { self.operands[operand] }).collect();
        e.expand_map(map, &values)
    }

    pub(super) fn load(&self, e: &mut Emitter, operand: usize, counters: &[Mixed]) -> Value {
        let source = self.operands[operand];
        if !source.ty(e).is_memref() {
            return source;
        }
        let indices = self.indices(e, operand, counters);
        e.load(source, &indices)
    }

    pub(super) fn store(&self, e: &mut Emitter, value: Value, operand: usize, counters: &[Mixed]) {
        let indices = self.indices(e, operand, counters);
        e.store(value, self.operands[operand], &indices);
    }

    /// Copies the body once, and gives what it yields. `given` has elements by the operand's position; any other that
    /// the body reads is loaded.
    pub(super) fn iteration(&self, e: &mut Emitter, counters: &[Mixed], given: &[(usize, Value)]) -> Vec<Value> {
        let body = self.operation.body(e);
        let mut mapping = Mapping::new();
        for (operand, argument) in body.arguments(e).to_vec().into_iter().enumerate() {
            if let Some(&(_, element)) = given.iter().find(|&&(position, _)| position == operand) {
                mapping.insert(argument, element);
            } else if argument.is_used(e) {
                mapping.insert(argument, self.load(e, operand, counters));
            }
        }
        let operations: Vec<Operation> = body.operations(e).collect();
        for &operation in &operations[..operations.len() - 1] {
            if let Some(index) = operation.cast::<IndexOperation>(e) {
                let counter = counters[index.dim(e) as usize];
                mapping.insert(index.result(e), e.value(counter));
            } else {
                e.insert_clone(operation, &mut mapping);
            }
        }
        self.operation.yielded_values(e).iter().map(|&value| mapping.value(value)).collect()
    }
}
