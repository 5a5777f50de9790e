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
    /// Inputs that are already loaded, by their position among the operands.
    pub(super) loaded: Vec<(usize, Value)>,
}

impl Point {
    pub(super) fn at(&self, axis: usize, counter: Value) -> Self {
        let mut point = self.clone();
        point.counters[axis] = counter;
        point
    }

    fn ahead(&self, e: &mut Emitter, axis: usize, steps: i64) -> Self {
        let counter = e.add(Mixed::Dynamic(self.counters[axis]), Mixed::Static(steps));
        self.at(axis, e.value(counter))
    }

    pub(super) fn with_lanes(&self, axis: usize, count: i64) -> Self {
        Self { lanes: (count > 1).then_some((axis, count)), ..self.clone() }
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

    pub(super) fn load(&mut self, e: &mut Emitter, operand: &Operand, point: &Point) -> Value {
        if !operand.is_memref {
            return operand.value;
        }
        let (indices, ty) =
            (e.expand_map(&operand.map, &point.counters), point.widened(operand.value.ty(e).element_type_or_self()));
        match point.lanes.map(|(axis, count)| (operand.motion(axis), axis, count)) {
            None | Some((Motion::Still, ..)) => {
                let element = e.load(operand.value, &indices);
                self.accessed(operand, element.defining_operation(e));
                element
            }
            Some((Motion::Adjacent, ..)) => {
                let loaded = e.yielding::<vector::LoadOperation>(&[&[operand.value], &indices[..]].concat(), ty);
                self.accessed(operand, loaded.defining_operation(e));
                loaded
            }
            Some((Motion::Scattered, axis, count)) => {
                let lane = |step| {
                    let lane = point.ahead(e, axis, step).with_lanes(axis, 1);
                    self.load(e, operand, &lane)
                };
                let lanes: Vec<Value> = (0..count).map(lane).collect();
                e.yielding::<vector::FromElementsOperation>(&lanes, ty)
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

    /// Updates `count` consecutive iterations of the `across` loop. An input that lies along that loop is loaded as short
    /// vectors, one for each lane of the point, and turned over in registers.
    pub(super) fn update_block(&mut self, e: &mut Emitter, point: &Point, across: usize, count: i64) {
        let Some((along, lanes)) = point.lanes.filter(|_| count > 1) else {
            return (0..count).for_each(|step| {
                let row = point.ahead(e, across, step);
                self.update(e, &row);
            });
        };
        let mut rows: Vec<Point> = (0..count).map(|step| point.ahead(e, across, step)).collect();
        for (position, input) in self.nest.operands[..self.nest.input_count].iter().enumerate() {
            if !input.is_read || input.motion(along) != Motion::Scattered || input.motion(across) != Motion::Adjacent {
                continue;
            }
            let element = input.value.ty(e).element_type_or_self();
            let column = |lane| {
                let start = point.ahead(e, along, lane).with_lanes(across, count);
                let column = self.load(e, input, &start);
                e.plain(vector::ToElementsOperation::definition(), &[column], &vec![element; rows.len()])
                    .results(e)
                    .to_vec()
            };
            let columns: Vec<Vec<Value>> = (0..lanes).map(column).collect();
            for (index, row) in rows.iter_mut().enumerate() {
                let elements: Vec<Value> = columns.iter().map(|column| column[index]).collect();
                row.loaded
                    .push((position, e.yielding::<vector::FromElementsOperation>(&elements, point.widened(element))));
            }
        }
        rows.iter().for_each(|row| self.update(e, row));
    }

    /// The outputs' next elements, given their present ones.
    pub(super) fn compute(&mut self, e: &mut Emitter, point: &Point, outputs: &[Value]) -> Vec<Value> {
        let nest = self.nest;
        let element = |(position, input): (usize, &Operand)| match point.loaded.iter().find(|it| it.0 == position) {
            Some(&(_, loaded)) => loaded,
            None if input.is_read => self.load(e, input, point),
            None => input.value,
        };
        let elements: Vec<Value> =
            nest.operands[..nest.input_count].iter().enumerate().map(element).chain(outputs.iter().copied()).collect();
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
