//! A nest with its loops shared out between threads, and the code for one of its iterations.

use std::ops::{Deref, Range};

use marlstone_ir::{Arena, InsertionPoint, Mapping, Operation, Type, Value};
use marlstone_linalg::{IndexOperation, Structured};
use marlstone_support::Mixed;

use crate::{
    Emitter,
    build::collect,
    loops::{
        BodySlice, Combiner, Reduction,
        nest::{Motion, Nest},
    },
};

pub(super) struct ThreadedNest {
    nest: Nest,
    /// The loops that threads can share, in the order of the first output's dimensions.
    pub(super) independent: Vec<usize>,
    pub(super) sequential: Vec<usize>,
    /// Present if the body has a start, a step and a finish that can be emitted apart.
    pub(super) reduction: Option<Reduction>,
    /// The allocation of its sums, if only the finish reads those.
    scratch: Option<Operation>,
}

impl Deref for ThreadedNest {
    type Target = Nest;

    fn deref(&self) -> &Nest {
        &self.nest
    }
}

impl ThreadedNest {
    /// `None` for an operation on tensors.
    pub(super) fn new(operation: Structured, ir: &Arena) -> Option<Self> {
        let nest = Nest::new(operation, ir).ok()?;
        let (mut independent, sequential): (Vec<usize>, _) = nest.axes().partition(|&axis| nest.is_independent(axis));
        if let Some(output) = nest.outputs().first() {
            independent.sort_by_key(|&axis| output.map.results().iter().position(|it| it.as_dimension() == Some(axis)));
        }
        let reduction = Reduction::with_loads(operation, ir).filter(|reduction| reduction.depth == sequential);
        let scratch = reduction.as_ref().and_then(|reduction| reduction.scratch(ir));
        Some(Self { nest, independent, sequential, reduction, scratch })
    }

    /// Among the operands.
    pub(super) fn output_positions(&self) -> Range<usize> {
        self.input_count..self.operands.len()
    }

    /// What the body calls an operand's element.
    pub(super) fn argument(&self, operand: usize, ir: &Arena) -> Value {
        self.operation.body(ir).arguments(ir)[operand]
    }

    pub(super) fn element_type<'c>(&self, operand: usize, ir: &Arena<'c>) -> Type<'c> {
        self.argument(operand, ir).ty(ir)
    }

    /// Whether the sequential loops all meet the same element of an operand.
    pub(super) fn is_invariant(&self, operand: usize) -> bool {
        self.sequential.iter().all(|&axis| self.operands[operand].motion(axis) == Motion::Still)
    }

    /// Whether a sequential loop walks along an operand's innermost dimension.
    pub(super) fn reduces_innermost(&self, operand: usize) -> bool {
        let innermost = self.operands[operand].map.results().last();
        innermost.is_some_and(|index| self.sequential.iter().any(|&axis| index.uses_dimension(axis)))
    }

    /// The iterations of some loops together, if that is fixed.
    pub(super) fn static_count(&self, axes: &[usize]) -> Option<i64> {
        let is_static = axes.iter().all(|&axis| self.loops[axis].size.is_some());
        is_static.then(|| self.iterations(axes.iter().copied()))
    }

    /// Dynamic sizes are taken to be large.
    pub(super) fn has_at_least(&self, axes: &[usize], least: i64) -> bool {
        self.iterations(axes.iter().copied()) >= least
    }

    /// Counters for all loops, for the caller to set.
    pub(super) fn zero_counters(&self) -> Vec<Mixed> {
        vec![Mixed::Static(0); self.loops.len()]
    }

    /// Replaces the operation by what `emit` makes, which gets the size of each loop.
    pub(super) fn replace<'c>(&self, ir: &mut Arena<'c>, emit: impl FnOnce(&mut Emitter<'_, 'c>, &[Mixed])) {
        self.tidy_body(ir);
        let e = &mut Emitter::before(ir, self.operation);
        let sizes = self.sizes(e);
        emit(e, &sizes);
        self.operation.erase(ir);
        if let Some(scratch) = self.scratch {
            scratch.results(ir)[0].users(ir).collect::<Vec<_>>().into_iter().for_each(|free| free.erase(ir));
            scratch.erase(ir);
        }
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

    pub(super) fn indices(&self, e: &mut Emitter, operand: usize, counters: &[Mixed]) -> Vec<Value> {
        let map = &self.operands[operand].map;
        // An expression reads only the counters that it uses, so any value stands in for the others.
        let used = counters.iter().zip(map.used_dimensions());
        let values: Vec<Value> = used
            .map(|(&counter, is_used)| if is_used { e.value(counter) } else { self.operands[operand].value })
            .collect();
        e.expand_map(map, &values)
    }

    pub(super) fn load(&self, e: &mut Emitter, operand: usize, counters: &[Mixed]) -> Value {
        let source = self.operands[operand].value;
        if !source.ty(e).is_memref() {
            return source;
        }
        let indices = self.indices(e, operand, counters);
        e.load(source, &indices)
    }

    pub(super) fn store(&self, e: &mut Emitter, value: Value, operand: usize, counters: &[Mixed]) {
        let indices = self.indices(e, operand, counters);
        e.store(value, self.operands[operand].value, &indices);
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

    /// Copies a part of the body. `given` has stand-ins for some of the body's values.
    pub(super) fn evaluate(
        &self,
        e: &mut Emitter,
        part: &BodySlice,
        counters: &[Mixed],
        given: &[(Value, Value)],
    ) -> Value {
        let mut mapping = Mapping::new();
        given.iter().for_each(|&(value, stand_in)| mapping.insert(value, stand_in));
        for &operand in &part.operands {
            let argument = self.argument(operand, e);
            if mapping.get(argument).is_none() {
                mapping.insert(argument, self.load(e, operand, counters));
            }
        }
        for index in &part.counters {
            let counter = counters[index.dim(e) as usize];
            mapping.insert(index.result(e), e.value(counter));
        }
        part.emit(e, &mut mapping, None)
    }
}

/// A nest whose sequential loops meet the same elements of each output is a fold: its totals start, take a step for each
/// term, and are finished.
impl ThreadedNest {
    pub(super) fn is_fold(&self) -> bool {
        !self.sequential.is_empty() && self.output_positions().all(|output| self.is_invariant(output))
    }

    /// What combines each total, if the terms may be taken in any order.
    pub(super) fn combiners(&self, ir: &Arena) -> Option<Vec<Combiner>> {
        match &self.reduction {
            Some(reduction) => Some(vec![Combiner::between(reduction.partial, reduction.step.result, ir)?]),
            None => Combiner::of_all(self.operation, ir).filter(|_| self.is_fold()),
        }
    }

    pub(super) fn start(&self, e: &mut Emitter, counters: &[Mixed]) -> Vec<Value> {
        match &self.reduction {
            Some(Reduction { start: Some(start), .. }) => vec![self.evaluate(e, start, counters, &[])],
            Some(_) => vec![self.load(e, self.input_count, counters)],
            None => self.output_positions().map(|output| self.load(e, output, counters)).collect(),
        }
    }

    /// `loaded` has the elements that the caller has loaded already, by the body's arguments.
    pub(super) fn step(
        &self,
        e: &mut Emitter,
        counters: &[Mixed],
        totals: &[Value],
        loaded: &[(Value, Value)],
    ) -> Vec<Value> {
        let Some(reduction) = &self.reduction else {
            let loaded = loaded.iter().map(|&(argument, element)| (argument.index(e), element));
            let given: Vec<_> = self.output_positions().zip(totals.iter().copied()).chain(loaded).collect();
            return self.iteration(e, counters, &given);
        };
        vec![self.evaluate(e, &reduction.step, counters, &[loaded, &[(reduction.partial, totals[0])]].concat())]
    }

    pub(super) fn finish(&self, e: &mut Emitter, counters: &[Mixed], totals: &[Value]) {
        let mut results = totals.to_vec();
        if let Some(Reduction { step, finish: Some(finish), .. }) = &self.reduction {
            results.push(self.evaluate(e, finish, counters, &[(step.result, totals[0])]));
        }
        for (output, result) in self.output_positions().zip(results).skip(self.scratch.iter().len()) {
            self.store(e, result, output, counters);
        }
    }
}
