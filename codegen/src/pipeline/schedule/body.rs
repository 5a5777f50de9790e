//! One iteration of a nest, on scalars or on a vector of consecutive iterations.

use marlstone_arith as arith;
use marlstone_ir::{Create, Mapping, Operation, Type, Value, VectorType};
use marlstone_linalg::IndexOperation;
use marlstone_lowering::Emitter;
use marlstone_support::Mixed;
use marlstone_vector as vector;

use super::{
    loops::Generator,
    nest::{Motion, Operand},
};

/// The iterations that are computed at once.
#[derive(Clone)]
pub(super) struct Point {
    /// The counter of each loop. Those of loops not yet entered hold anything.
    pub(super) counters: Vec<Value>,
    /// The loop that the lanes run along, and their number.
    pub(super) lanes: Option<(usize, i64)>,
}

impl Point {
    pub(super) fn at(&self, axis: usize, counter: Value) -> Self {
        let mut point = self.clone();
        point.counters[axis] = counter;
        point
    }

    pub(super) fn with_lanes(&self, axis: usize, count: i64) -> Self {
        Self { counters: self.counters.clone(), lanes: (count > 1).then_some((axis, count)) }
    }

    fn widened<'c>(&self, ty: Type<'c>) -> Type<'c> {
        self.lanes.map_or(ty, |(_, count)| VectorType::new(&[count], ty).into())
    }

    /// A value that is the same in all lanes stays a scalar until it meets one that is not.
    pub(super) fn spread(&self, emitter: &mut Emitter, value: Value) -> Value {
        match value.ty(emitter) {
            ty if self.lanes.is_none() || ty.is_vector() => value,
            ty => emitter.yielding::<vector::BroadcastOperation>(&[value], self.widened(ty)),
        }
    }
}

impl Generator<'_> {
    fn accessed(&mut self, operand: &Operand, access: Option<Operation>) {
        self.in_range.extend(access.filter(|_| operand.indices.is_some()));
    }

    fn load_one(&mut self, e: &mut Emitter, operand: &Operand, indices: &[Value]) -> Value {
        let element = e.load(operand.value, indices);
        self.accessed(operand, element.defining_operation(e));
        element
    }

    pub(super) fn load(&mut self, e: &mut Emitter, operand: &Operand, point: &Point) -> Value {
        if !operand.is_memref {
            return operand.value;
        }
        let (indices, ty) =
            (e.expand_map(&operand.map, &point.counters), point.widened(operand.value.ty(e).element_type_or_self()));
        match point.lanes.map(|(axis, count)| (operand.motion(axis), axis, count)) {
            None | Some((Motion::Still, ..)) => self.load_one(e, operand, &indices),
            Some((Motion::Adjacent, ..)) => {
                let loaded = e.yielding::<vector::LoadOperation>(&[&[operand.value], &indices[..]].concat(), ty);
                self.accessed(operand, loaded.defining_operation(e));
                loaded
            }
            Some((Motion::Scattered, axis, count)) => {
                let lane = |step| {
                    let indices = self.indices_ahead(e, operand, point, &indices, axis, step);
                    self.load_one(e, operand, &indices)
                };
                let lanes: Vec<Value> = (0..count).map(lane).collect();
                e.yielding::<vector::FromElementsOperation>(&lanes, ty)
            }
        }
    }

    /// The indices `step` iterations on. Linear ones are those of the first lane plus constants, which addresses absorb.
    fn indices_ahead(
        &self,
        e: &mut Emitter,
        operand: &Operand,
        point: &Point,
        first: &[Value],
        axis: usize,
        step: i64,
    ) -> Vec<Value> {
        let mut plus = |value, constant| {
            let sum = e.add(Mixed::Dynamic(value), Mixed::Static(constant));
            e.value(sum)
        };
        match &operand.indices {
            Some(linear) => {
                first.iter().zip(linear).map(|(&index, linear)| plus(index, linear.coefficients[axis] * step)).collect()
            }
            None => {
                let ahead = point.at(axis, plus(point.counters[axis], step));
                e.expand_map(&operand.map, &ahead.counters)
            }
        }
    }

    /// The outputs' present elements, in the form that an iteration gives the next.
    pub(super) fn load_outputs(&mut self, e: &mut Emitter, point: &Point) -> Vec<Value> {
        self.nest.outputs().iter().map(|output| self.load(e, output, point)).collect()
    }

    pub(super) fn store_outputs(&mut self, e: &mut Emitter, point: &Point, values: &[Value]) {
        for (output, &value) in self.nest.outputs().iter().zip(values) {
            let indices = e.expand_map(&output.map, &point.counters);
            let store = match point.lanes {
                Some(_) => {
                    e.plain(vector::StoreOperation::definition(), &[&[value, output.value], &indices[..]].concat(), &[])
                }
                None => e.store(value, output.value, &indices),
            };
            self.accessed(output, Some(store));
        }
    }

    /// Reads the outputs, computes, and writes them back.
    pub(super) fn update(&mut self, e: &mut Emitter, point: &Point) {
        let outputs = self.nest.outputs();
        let old = |output: &Operand| if output.is_read { self.load(e, output, point) } else { output.value };
        let old: Vec<Value> = outputs.iter().map(old).collect();
        let new = self.compute(e, point, &old);
        self.store_outputs(e, point, &new);
    }

    /// The outputs' next elements, given their present ones.
    pub(super) fn compute(&mut self, e: &mut Emitter, point: &Point, outputs: &[Value]) -> Vec<Value> {
        let nest = self.nest;
        let element = |input: &Operand| if input.is_read { self.load(e, input, point) } else { input.value };
        let elements: Vec<Value> =
            nest.operands[..nest.input_count].iter().map(element).chain(outputs.iter().copied()).collect();
        let mut mapping = Mapping::new();
        mapping.insert_all(nest.body.arguments(e), &elements);
        for operation in nest.body.operations(e).filter(|it| it.next(e).is_some()).collect::<Vec<_>>() {
            let results = match operation.cast::<IndexOperation>(e).map(|index| index.dim(e) as usize) {
                Some(axis) => vec![counter(e, point, axis)],
                None => copy(e, operation, point, &mut mapping),
            };
            mapping.insert_all(operation.results(e), &results);
        }
        nest.operation
            .yielded_values(e)
            .to_vec()
            .into_iter()
            .map(|value| point.spread(e, mapping.value(value)))
            .collect()
    }
}

fn counter(e: &mut Emitter, point: &Point, axis: usize) -> Value {
    if point.lanes.is_none_or(|(along, _)| along != axis) {
        return point.counters[axis];
    }
    let first = point.spread(e, point.counters[axis]);
    let ty = first.ty(e);
    let steps = e.yielding::<vector::StepOperation>(&[], ty);
    e.apply::<arith::AddIOperation>(&[first, steps])
}

/// Copies an operation of the body, on vectors if any operand has become one.
fn copy(e: &mut Emitter, operation: Operation, point: &Point, mapping: &mut Mapping) -> Vec<Value> {
    if point.lanes.is_none() || !operation.operands(e).iter().any(|&operand| mapping.value(operand).ty(e).is_vector()) {
        let copy = e.insert_clone(operation, mapping);
        for index in copy.walk(e).filter_map(|it| it.cast::<IndexOperation>(e)).collect::<Vec<_>>() {
            let counter = point.counters[index.dim(e) as usize];
            index.replace_with(e, &[counter]);
        }
        return copy.results(e).to_vec();
    }
    let mut state = operation.to_state(e);
    state.operands_mut().iter_mut().for_each(|operand| *operand = point.spread(e, mapping.value(*operand)));
    state.set_result_types(&operation.result_types(e).map(|ty| point.widened(ty)).collect::<Vec<_>>());
    e.create(&state).results(e).to_vec()
}
