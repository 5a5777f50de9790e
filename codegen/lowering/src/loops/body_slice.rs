//! The part of a structured operation's body that computes one value.

use hashbrown::HashSet;
use marlstone_ir::{Arena, Mapping, Operation, Value};
use marlstone_linalg::IndexOperation;
use marlstone_support::Structured;

use super::emit::body::{copy_on_lanes, spread};
use crate::Emitter;

pub(crate) struct BodySlice {
    pub(crate) result: Value,
    /// In their order, and without those that read loop counters.
    pub(crate) operations: Vec<Operation>,
    /// The positions of the operands whose elements it reads.
    pub(crate) operands: Vec<usize>,
    pub(crate) counters: Vec<IndexOperation>,
}

impl BodySlice {
    /// What it takes to get from the `given` values to the result.
    pub(crate) fn new(owner: Structured, result: Value, given: &[Value], ir: &Arena) -> Self {
        let body = owner.body(ir);
        let mut needed = HashSet::from([result]);
        let is_needed = |value: &Value, needed: &HashSet<Value>| needed.contains(value) && !given.contains(value);
        let mut slice = Self { result, operations: Vec::new(), operands: Vec::new(), counters: Vec::new() };
        for operation in body.operations(ir).rev() {
            if !operation.results(ir).iter().any(|value| is_needed(value, &needed)) {
                continue;
            }
            needed.extend(operation.walk(ir).flat_map(|nested| nested.operands(ir)));
            match operation.cast(ir) {
                Some(counter) => slice.counters.push(counter),
                None => slice.operations.push(operation),
            }
        }
        slice.operations.reverse();
        let elements = body.arguments(ir);
        slice.operands = (0..elements.len()).filter(|&position| is_needed(&elements[position], &needed)).collect();
        slice
    }

    /// Emits a copy. `mapping` has the elements, the counters and the given values. With `lanes`, it is on vectors from
    /// where it meets one, and so is its result.
    pub(crate) fn emit(&self, emitter: &mut Emitter, mapping: &mut Mapping, lanes: Option<i64>) -> Value {
        for &operation in &self.operations {
            copy_on_lanes(emitter, operation, lanes, mapping);
        }
        spread(emitter, mapping.value(self.result), lanes)
    }
}
