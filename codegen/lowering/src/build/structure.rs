//! Operations with regions, whose bodies closures fill in.

use marlstone_ir::{AffineMap, Block, Operation, OperationView, Region, Type, Value};
use marlstone_linalg::{self as linalg, IteratorType};
use marlstone_scf as scf;
use marlstone_support::Mixed;

use super::Emitter;

impl<'c> Emitter<'_, 'c> {
    /// Gives a region a block with these arguments, and ends it in a `Terminator` of what `body` returns.
    pub fn fill_region<Terminator: OperationView>(
        &mut self,
        region: Region,
        arguments: &[Type<'c>],
        body: impl FnOnce(&mut Self, &[Value]) -> Vec<Value>,
    ) {
        let location = self.location;
        let block = region.add_block(self, arguments, location);
        self.fill_block::<Terminator>(block, body);
    }

    fn fill_block<Terminator: OperationView>(
        &mut self,
        block: Block,
        body: impl FnOnce(&mut Self, &[Value]) -> Vec<Value>,
    ) {
        let arguments = block.arguments(self).to_vec();
        self.within(block, |emitter| {
            let yielded = body(emitter, &arguments);
            emitter.plain(Terminator::definition(), &yielded, &[]);
        });
    }

    fn types_of(&self, values: &[Value]) -> Vec<Type<'c>> {
        values.iter().map(|value| value.ty(self)).collect()
    }

    /// An `scf.for` from the lower bound to the upper by the step. `body` gets the counter and the carried values.
    pub fn for_loop(
        &mut self,
        bounds: [Mixed; 3],
        initial: &[Value],
        body: impl FnOnce(&mut Self, Value, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        let (location, bounds) = (self.location, bounds.map(|bound| self.value(bound)));
        let (operation, block) = scf::ForOperation::define(self, location, bounds, initial);
        self.fill_block::<scf::YieldOperation>(block, |emitter, arguments| {
            body(emitter, arguments[0], &arguments[1..])
        });
        operation.results(self).to_vec()
    }

    /// An `scf.parallel` with no reductions, and a lower bound, upper bound and step for each dimension.
    pub fn parallel_loop(&mut self, bounds: &[[Mixed; 3]], body: impl FnOnce(&mut Self, &[Value])) {
        let [lower, upper, step] =
            [0, 1, 2].map(|part| bounds.iter().map(|it| self.value(it[part])).collect::<Vec<_>>());
        let builder =
            scf::ParallelOperation::builder(self.location).lower_bound(&lower).upper_bound(&upper).step(&step);
        let operation = builder.results(&[]).build(self);
        self.fill_region::<scf::ReduceOperation>(
            operation.region(self),
            &self.types_of(&lower),
            |emitter, counters| {
                body(emitter, counters);
                Vec::new()
            },
        );
    }

    /// An `scf.if` with results. `arm` is called for the true case, then for the false one.
    pub fn choose(
        &mut self,
        condition: Value,
        types: &[Type<'c>],
        mut arm: impl FnMut(&mut Self, bool) -> Vec<Value>,
    ) -> Vec<Value> {
        let operation = scf::IfOperation::builder(self.location).condition(condition).results(types).build(self);
        for (region, holds) in [(operation.then_region(self), true), (operation.else_region(self), false)] {
            self.fill_region::<scf::YieldOperation>(region, &[], |emitter, _| arm(emitter, holds));
        }
        operation.results(self).to_vec()
    }

    /// An `scf.if` with no results and no else.
    pub fn when(&mut self, condition: Value, body: impl FnOnce(&mut Self)) {
        let operation = scf::IfOperation::builder(self.location).condition(condition).results(&[]).build(self);
        self.fill_region::<scf::YieldOperation>(operation.then_region(self), &[], |emitter, _| {
            body(emitter);
            Vec::new()
        });
    }

    /// A `linalg.generic` of inputs and outputs. `body` gets an element of each, and returns one for each output.
    pub fn generic(
        &mut self,
        [inputs, outputs]: [&[Value]; 2],
        maps: Vec<AffineMap>,
        iterators: Vec<IteratorType>,
        body: impl FnOnce(&mut Self, &[Value]) -> Vec<Value>,
    ) -> Operation {
        let location = self.location;
        let (generic, block) = linalg::GenericOperation::define(self, location, inputs, outputs, maps, iterators);
        self.fill_block::<linalg::YieldOperation>(block, body);
        *generic
    }

    /// A `linalg.generic` that computes each element of `output` from the same of each input. Scalars are broadcast.
    /// It gives the new tensor, or the memref itself.
    pub fn pointwise(
        &mut self,
        inputs: &[Value],
        output: Value,
        body: impl FnOnce(&mut Self, &[Value]) -> Value,
    ) -> Value {
        let rank_of =
            |value: &Value| value.ty(self).shape().filter(|_| !value.ty(self).is_vector()).map_or(0, <[_]>::len);
        let rank = rank_of(&output);
        let maps = inputs.iter().chain([&output]).map(|value| AffineMap::projection(rank, 0..rank_of(value))).collect();
        let generic =
            self.generic([inputs, &[output]], maps, vec![IteratorType::Parallel; rank], |emitter, elements| {
                vec![body(emitter, &elements[..inputs.len()])]
            });
        generic.results(self).first().copied().unwrap_or(output)
    }

    /// As [`Self::pointwise`], computing each element from its indices.
    pub fn tabulate(&mut self, output: Value, body: impl FnOnce(&mut Self, &[Value]) -> Value) -> Value {
        let rank = output.ty(self).shape().unwrap_or_default().len();
        self.pointwise(&[], output, |emitter, _| {
            let indices: Vec<Value> = (0..rank).map(|axis| emitter.loop_index(axis)).collect();
            body(emitter, &indices)
        })
    }

    /// A `linalg.index`.
    pub fn loop_index(&mut self, axis: usize) -> Value {
        linalg::IndexOperation::builder(self.location).dim(axis as i64).build(self).result(self)
    }
}
