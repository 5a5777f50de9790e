//! The innermost code of a nest: one iteration, or a register tile of them.
//!
//! A value that is the same in all lanes stays a scalar until it meets one that is not. Lists of the outputs' elements go
//! row by row.

use marlstone_arith as arith;
use marlstone_ir::{Create, Mapping, Operation, Type, Value, VectorType};
use marlstone_linalg::IndexOperation;
use marlstone_support::Mixed;
use marlstone_vector as vector;

use super::Generator;
use crate::{
    Emitter,
    loops::nest::{Motion, Operand},
};

/// Consecutive iterations of one loop.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) axis: usize,
    pub(super) count: i64,
}

/// The iterations that are computed at once.
#[derive(Clone)]
pub(super) struct Point {
    /// The first iteration's counter of each loop. It is zero for a loop that is not yet entered.
    pub(super) counters: Vec<Value>,
    /// Those that are the lanes of a vector.
    pub(super) lanes: Option<Run>,
    /// Those that are unrolled.
    pub(super) rows: Option<Run>,
}

impl Point {
    /// The single iteration that lies some steps further along a loop.
    fn ahead(&self, emitter: &mut Emitter, axis: usize, steps: i64) -> Self {
        let mut counters = self.counters.clone();
        let counter = emitter.add(Mixed::Dynamic(counters[axis]), Mixed::Static(steps));
        counters[axis] = emitter.value(counter);
        Self { counters, lanes: None, rows: None }
    }

    fn each_row(&self, emitter: &mut Emitter) -> Vec<Self> {
        let Some(rows) = self.rows else { return vec![self.clone()] };
        (0..rows.count).map(|row| Self { lanes: self.lanes, ..self.ahead(emitter, rows.axis, row) }).collect()
    }

    fn widened<'c>(&self, ty: Type<'c>) -> Type<'c> {
        self.lanes.map_or(ty, |lanes| VectorType::new(&[lanes.count], ty).into())
    }

    /// A value in every lane.
    fn spread(&self, emitter: &mut Emitter, value: Value) -> Value {
        match self.lanes {
            Some(lanes) if !value.ty(emitter).is_vector() => broadcast(emitter, value, lanes.count),
            _ => value,
        }
    }
}

pub(super) fn broadcast(emitter: &mut Emitter, scalar: Value, count: i64) -> Value {
    let ty = VectorType::new(&[count], scalar.ty(emitter));
    emitter.yielding::<vector::BroadcastOperation>(&[scalar], ty)
}

pub(super) fn lanes_of(emitter: &mut Emitter, vector: Value) -> Vec<Value> {
    let ty = vector.ty(emitter);
    let types = vec![ty.element_type_or_self(); ty.shape().unwrap_or_default().iter().product::<i64>() as usize];
    emitter.plain(vector::ToElementsOperation::definition(), &[vector], &types).results(emitter).to_vec()
}

/// One row of a point, with the elements of those inputs that were loaded for all rows together.
struct Row {
    point: Point,
    inputs: Vec<Option<Value>>,
}

impl Generator<'_> {
    /// Reads the outputs, computes, and writes them back.
    pub(super) fn update(&self, emitter: &mut Emitter, point: &Point) {
        for row in self.rows(emitter, point) {
            let old = |output: &Operand| if output.is_read { load(emitter, output, &row.point) } else { output.value };
            let old: Vec<Value> = self.nest.outputs().iter().map(old).collect();
            let new = self.compute_row(emitter, &row, &old);
            self.store_outputs(emitter, &row.point, &new);
        }
    }

    pub(super) fn load_outputs(&self, emitter: &mut Emitter, point: &Point) -> Vec<Value> {
        let mut elements = Vec::new();
        for row in point.each_row(emitter) {
            elements.extend(self.nest.outputs().iter().map(|output| load(emitter, output, &row)));
        }
        elements
    }

    pub(super) fn store_outputs(&self, emitter: &mut Emitter, point: &Point, elements: &[Value]) {
        let mut elements = elements.iter().copied();
        for row in point.each_row(emitter) {
            for (output, element) in self.nest.outputs().iter().zip(&mut elements) {
                let indices = emitter.expand_map(&output.map, &row.counters);
                if row.lanes.is_some() {
                    let operands = [&[element, output.value], &indices[..]].concat();
                    emitter.plain(vector::StoreOperation::definition(), &operands, &[]);
                } else {
                    emitter.store(element, output.value, &indices);
                }
            }
        }
    }

    /// The outputs' next elements, given their present ones.
    pub(super) fn compute(&self, emitter: &mut Emitter, point: &Point, outputs: &[Value]) -> Vec<Value> {
        let mut next = Vec::new();
        for (row, outputs) in self.rows(emitter, point).iter().zip(outputs.chunks(self.nest.outputs().len())) {
            next.extend(self.compute_row(emitter, row, outputs));
        }
        next
    }

    /// Loads what the rows can share.
    fn rows(&self, emitter: &mut Emitter, point: &Point) -> Vec<Row> {
        let unloaded = |point| Row { point, inputs: vec![None; self.nest.input_count] };
        let mut rows: Vec<Row> = point.each_row(emitter).into_iter().map(unloaded).collect();
        let Some(across) = point.rows else { return rows };
        for (position, input) in self.nest.inputs().iter().enumerate().filter(|(_, input)| input.is_read) {
            let elements = match (input.motion(across.axis), point.lanes) {
                (Motion::Still, _) => vec![load(emitter, input, &rows[0].point); rows.len()],
                (Motion::Adjacent, Some(along)) if input.motion(along.axis) == Motion::Scattered => {
                    load_transposed(emitter, input, point, along, across)
                }
                _ => continue,
            };
            for (row, element) in rows.iter_mut().zip(elements) {
                row.inputs[position] = Some(element);
            }
        }
        rows
    }

    fn compute_row(&self, emitter: &mut Emitter, row: &Row, outputs: &[Value]) -> Vec<Value> {
        let body = self.nest.operation.body(emitter);
        let mut elements = Vec::new();
        for (input, &loaded) in self.nest.inputs().iter().zip(&row.inputs) {
            elements.push(match loaded {
                Some(element) => element,
                None if input.is_read => load(emitter, input, &row.point),
                None => input.value,
            });
        }
        elements.extend(outputs);

        let mut mapping = Mapping::new();
        mapping.insert_all(body.arguments(emitter), &elements);
        let mut operations: Vec<Operation> = body.operations(emitter).collect();
        operations.pop();
        for operation in operations {
            let results = match operation.cast::<IndexOperation>(emitter) {
                Some(index) => vec![counter(emitter, &row.point, index.dim(emitter) as usize)],
                None => copy(emitter, operation, &row.point, &mut mapping),
            };
            mapping.insert_all(operation.results(emitter), &results);
        }
        let yielded = self.nest.operation.yielded_values(emitter).to_vec();
        yielded.into_iter().map(|value| row.point.spread(emitter, mapping.value(value))).collect()
    }
}

/// An operand's elements in one row.
fn load(emitter: &mut Emitter, operand: &Operand, row: &Point) -> Value {
    if !operand.is_memref {
        return operand.value;
    }
    let ty = row.widened(operand.value.ty(emitter).element_type_or_self());
    match row.lanes.map(|lanes| (operand.motion(lanes.axis), lanes)) {
        None | Some((Motion::Still, _)) => {
            let indices = emitter.expand_map(&operand.map, &row.counters);
            emitter.load(operand.value, &indices)
        }
        Some((Motion::Adjacent, _)) => {
            let indices = emitter.expand_map(&operand.map, &row.counters);
            emitter.yielding::<vector::LoadOperation>(&[&[operand.value], &indices[..]].concat(), ty)
        }
        Some((Motion::Scattered, lanes)) => {
            let mut elements = Vec::new();
            for lane in 0..lanes.count {
                let iteration = row.ahead(emitter, lanes.axis, lane);
                elements.push(load(emitter, operand, &iteration));
            }
            emitter.yielding::<vector::FromElementsOperation>(&elements, ty)
        }
    }
}

/// An input's elements for each row, loaded as a vector across the rows for each lane.
fn load_transposed(emitter: &mut Emitter, input: &Operand, point: &Point, along: Run, across: Run) -> Vec<Value> {
    let mut columns = Vec::new();
    for lane in 0..along.count {
        let start = Point { lanes: Some(across), ..point.ahead(emitter, along.axis, lane) };
        let column = load(emitter, input, &start);
        columns.push(lanes_of(emitter, column));
    }
    let ty = point.widened(input.value.ty(emitter).element_type_or_self());
    let gather = |row: usize| {
        let elements: Vec<Value> = columns.iter().map(|column| column[row]).collect();
        emitter.yielding::<vector::FromElementsOperation>(&elements, ty)
    };
    (0..across.count as usize).map(gather).collect()
}

fn counter(emitter: &mut Emitter, row: &Point, axis: usize) -> Value {
    if row.lanes.is_none_or(|lanes| lanes.axis != axis) {
        return row.counters[axis];
    }
    let first = row.spread(emitter, row.counters[axis]);
    let ty = first.ty(emitter);
    let steps = emitter.yielding::<vector::StepOperation>(&[], ty);
    emitter.apply::<arith::AddIOperation>(&[first, steps])
}

/// Copies an operation of the body, on vectors if any operand has become one.
fn copy(emitter: &mut Emitter, operation: Operation, row: &Point, mapping: &mut Mapping) -> Vec<Value> {
    let is_vector = |&operand: &Value| mapping.value(operand).ty(emitter).is_vector();
    if row.lanes.is_none() || !operation.operands(emitter).iter().any(is_vector) {
        return emitter.insert_clone(operation, mapping).results(emitter).to_vec();
    }
    let mut state = operation.to_state(emitter);
    for operand in state.operands_mut() {
        *operand = row.spread(emitter, mapping.value(*operand));
    }
    state.set_result_types(&operation.result_types(emitter).map(|ty| row.widened(ty)).collect::<Vec<_>>());
    emitter.create(&state).results(emitter).to_vec()
}
