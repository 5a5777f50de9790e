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
    loops::{
        lanes::{Variation, Variations},
        nest::{Motion, Operand},
    },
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
    /// The lanes that exist, if some may not.
    pub(super) mask: Option<Value>,
    /// Those that are unrolled.
    pub(super) rows: Option<Run>,
}

impl Point {
    /// The single iteration that lies some steps further along a loop.
    fn ahead(&self, emitter: &mut Emitter, axis: usize, steps: i64) -> Self {
        let mut counters = self.counters.clone();
        let counter = emitter.add(Mixed::Dynamic(counters[axis]), Mixed::Static(steps));
        counters[axis] = emitter.value(counter);
        Self { counters, lanes: None, mask: None, rows: None }
    }

    fn each_row(&self, emitter: &mut Emitter) -> Vec<Self> {
        let Some(rows) = self.rows else { return vec![self.clone()] };
        (0..rows.count)
            .map(|row| Self { lanes: self.lanes, mask: self.mask, ..self.ahead(emitter, rows.axis, row) })
            .collect()
    }

    fn widened<'c>(&self, ty: Type<'c>) -> Type<'c> {
        self.lanes.map_or(ty, |lanes| VectorType::new(&[lanes.count], ty).into())
    }
}

/// A value in each of so many lanes, unless it is a vector already.
pub(crate) fn spread(emitter: &mut Emitter, value: Value, lanes: Option<i64>) -> Value {
    match lanes {
        Some(lanes) if !value.ty(emitter).is_vector() => {
            let ty = VectorType::new(&[lanes], value.ty(emitter));
            emitter.yielding::<vector::BroadcastOperation>(&[value], ty)
        }
        _ => value,
    }
}

/// The indices from one on.
pub(in crate::loops) fn consecutive(emitter: &mut Emitter, first: Value, lanes: i64) -> Value {
    let first = spread(emitter, first, Some(lanes));
    let ty = first.ty(emitter);
    let steps = emitter.yielding::<vector::StepOperation>(&[], ty);
    emitter.apply::<arith::AddIOperation>(&[first, steps])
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
                if let Some(mask) = row.mask {
                    let operands = [&[output.value], &indices[..], &[mask, element]].concat();
                    emitter.plain(vector::MaskedStoreOperation::definition(), &operands, &[]);
                } else if row.lanes.is_some() {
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
            let new = self.compute_row(emitter, row, outputs);
            // Lanes past the end of a reduction keep their partial results.
            let mask = point.mask.filter(|_| point.lanes.is_some_and(|lanes| self.nest.loops[lanes.axis].is_reduced));
            next.extend(
                new.into_iter().zip(outputs).map(|(new, &old)| mask.map_or(new, |it| emitter.select(it, new, old))),
            );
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

        let lanes = row.point.lanes.map(|lanes| lanes.count);
        let mut mapping = Mapping::new();
        mapping.insert_all(body.arguments(emitter), &elements);
        let mut operations: Vec<Operation> = body.operations(emitter).collect();
        operations.pop();
        for operation in operations {
            let variations = self.variations.as_ref().filter(|it| lanes.is_some() && it.loads_row(operation, emitter));
            if let Some(index) = operation.cast::<IndexOperation>(emitter) {
                let counter = counter(emitter, &row.point, index.dim(emitter) as usize);
                mapping.insert(index.result(emitter), counter);
            } else if let Some(variations) = variations {
                let loaded = look_up_row(emitter, operation, &row.point, variations, &mapping);
                mapping.insert(operation.results(emitter)[0], loaded);
            } else {
                copy_on_lanes(emitter, operation, lanes, &mut mapping);
            }
        }
        let yielded = self.nest.operation.yielded_values(emitter).to_vec();
        yielded.into_iter().map(|value| spread(emitter, mapping.value(value), lanes)).collect()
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
            let place = [&[operand.value], &indices[..]].concat();
            let Some(mask) = row.mask else { return emitter.yielding::<vector::LoadOperation>(&place, ty) };
            let element = ty.element_type_or_self();
            let zero = if element.is_float() { emitter.float(element, 0.0) } else { emitter.integer(element, 0) };
            let zeros = spread(emitter, zero, row.lanes.map(|lanes| lanes.count));
            emitter.yielding::<vector::MaskedLoadOperation>(&[&place[..], &[mask, zeros]].concat(), ty)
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
        // Processors transpose within runs of four lanes, and can put such runs anywhere as they load them.
        let run = Run { count: if across.count % 4 == 0 { 4 } else { across.count }, ..across };
        let top = point.ahead(emitter, along.axis, lane);
        let mut column = Vec::new();
        for row in (0..across.count).step_by(run.count as usize) {
            let start = Point { lanes: Some(run), ..top.ahead(emitter, across.axis, row) };
            let piece = load(emitter, input, &start);
            column.extend(lanes_of(emitter, piece));
        }
        columns.push(column);
    }
    let ty = point.widened(input.value.ty(emitter).element_type_or_self());
    let gather = |row: usize| {
        let elements: Vec<Value> = columns.iter().map(|column| column[row]).collect();
        emitter.yielding::<vector::FromElementsOperation>(&elements, ty)
    };
    (0..across.count as usize).map(gather).collect()
}

fn counter(emitter: &mut Emitter, row: &Point, axis: usize) -> Value {
    match row.lanes.filter(|lanes| lanes.axis == axis) {
        Some(lanes) => consecutive(emitter, row.counters[axis], lanes.count),
        None => row.counters[axis],
    }
}

/// The vector for a load in the body whose lanes [lie in one row](Variations::loads_row).
fn look_up_row(
    emitter: &mut Emitter,
    load: Operation,
    row: &Point,
    variations: &Variations,
    mapping: &Mapping,
) -> Value {
    let lanes = row.lanes.map(|lanes| lanes.count);
    let mut operands = load.operands(emitter).to_vec();
    let last = operands.pop().expect("a row has a dimension");
    let place: Vec<Value> = operands.into_iter().map(|operand| mapping.value(operand)).collect();
    let ty = row.widened(emitter.element_of(place[0]));
    let emit = |emitter: &mut Emitter, is_one_element: bool| {
        let ty = row.widened(emitter.element_of(place[0]));
        let positions = lanes_of(emitter, mapping.value(last));
        // The two ends are loaded alone too, so that an index out of range fails as it does without vectors.
        let ends = [positions[0], positions[positions.len() - 1]];
        let [first, _] = ends.map(|end| emitter.load(place[0], &[&place[1..], &[end]].concat()));
        if is_one_element {
            return vec![spread(emitter, first, lanes)];
        }
        vec![emitter.yielding::<vector::LoadOperation>(&[&place[..], &[ends[0]]].concat(), ty)]
    };
    match variations.of(last) {
        Variation::NoneIf(condition) => emitter.choose(mapping.value(condition), &[ty], emit)[0],
        _ => emit(emitter, false)[0],
    }
}

/// Copies an operation of a body, on vectors if any operand has become one.
pub(crate) fn copy_on_lanes(emitter: &mut Emitter, operation: Operation, lanes: Option<i64>, mapping: &mut Mapping) {
    let is_vector = |&operand: &Value| mapping.value(operand).ty(emitter).is_vector();
    let Some(count) = lanes.filter(|_| operation.operands(emitter).iter().any(is_vector)) else {
        emitter.insert_clone(operation, mapping);
        return;
    };
    let mut state = operation.to_state(emitter);
    for operand in state.operands_mut() {
        *operand = spread(emitter, mapping.value(*operand), lanes);
    }
    let types: Vec<Type> = operation.result_types(emitter).map(|ty| VectorType::new(&[count], ty).into()).collect();
    state.set_result_types(&types);
    let copy = emitter.create(&state);
    mapping.insert_all(operation.results(emitter), copy.results(emitter));
}
