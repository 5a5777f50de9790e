//! Elementwise nests on plain arrays, with a vector to each load and store.

use hashbrown::HashMap;
use marlstone_ir::{Arena, MemRefType, Operation, Traits, Value, VectorType};
use marlstone_linalg::{IndexOperation, Structured};
use marlstone_memref::{self as memref, CollapseShapeOperation};
use marlstone_support::Mixed;
use marlstone_vector as vector;

use super::{
    launch::{FusedLoops, Workgroup, launch_thread_for_each},
    nest::ThreadedNest,
};
use crate::{Emitter, Target};

const ELEMENT_BITS: u32 = 32;
/// The body is repeated for each lane.
const MOST_OPERATIONS: usize = 64;

/// Launches a thread for each vector of an elementwise operation, if its memrefs are static, row-major, of one shape,
/// and hold whole vectors of 32-bit numbers. The arithmetic stays scalar, as it is in a GPU's threads.
pub fn vectorize_nest(operation: Structured, ir: &mut Arena, target: &Target) -> bool {
    let Some(nest) = ThreadedNest::new(operation, ir) else { return false };
    let workgroup = Workgroup::of(target);
    let lanes = i64::from(target.vector_bits / ELEMENT_BITS);
    if lanes < 2 || !nest.sequential.is_empty() || !nest.has_at_least(&nest.independent, workgroup.threads.max(2)) {
        return false;
    }
    if let Some(reason) = obstacle(&nest, lanes, ir) {
        operation.remark(ir, format_args!("is not vectorized, because {reason}"));
        return false;
    }
    operation.remark(ir, format_args!("runs with a thread for each vector of {lanes} results"));
    nest.replace(ir, |e, sizes| {
        let count = FusedLoops::new(e, &nest.independent, sizes).count.constant(e).expect("the sizes are static");
        let mut arrays = HashMap::new();
        for (position, operand) in nest.operands.iter().enumerate() {
            if operand.is_memref && (position >= nest.input_count || operation.reads_operand(e, position)) {
                arrays.entry(operand.value).or_insert_with(|| flatten(e, operand.value));
            }
        }
        launch_thread_for_each(e, "map", workgroup, Mixed::Static(count / lanes), |e, item| {
            let start = e.multiply(Mixed::Dynamic(item), Mixed::Static(lanes));
            let start = e.value(start);
            emit_lanes(e, &nest, &arrays, start, lanes);
        });
    });
    true
}

fn obstacle(nest: &ThreadedNest, lanes: i64, ir: &Arena) -> Option<&'static str> {
    let memrefs = || nest.operands.iter().filter_map(|it| Some((it.value.ty(ir).cast::<MemRefType>()?, &it.map)));
    let is_word = |ty: MemRefType| ty.element_type().bit_width() == Some(ELEMENT_BITS);
    let is_arithmetic =
        |it: Operation| it.has(ir, Traits::NoMemoryEffect) && it.regions(ir).is_empty() && !it.is::<IndexOperation>(ir);
    let mut body = nest.operation.body(ir).operations(ir);
    if nest.static_count(&nest.independent).is_none() || !memrefs().all(|(ty, _)| ty.element_count().is_some()) {
        Some("its sizes are dynamic")
    } else if !memrefs().all(|(ty, map)| ty.has_identity_layout() && map.is_identity()) {
        Some("an operand is strided, broadcast or permuted")
    } else if !memrefs().all(|(ty, _)| is_word(ty)) {
        Some("an operand's elements are not 32 bits wide")
    } else if nest.static_count(&nest.independent).is_some_and(|count| count % lanes != 0) {
        Some("its results are not whole vectors")
    } else if body.clone().count() > MOST_OPERATIONS || !body.all(is_arithmetic) {
        Some("its body is long, or more than arithmetic on elements")
    } else {
        None
    }
}

fn flatten(e: &mut Emitter, array: Value) -> Value {
    let ty: MemRefType = array.ty(e).cast().expect("it is a ranked memref");
    if ty.shape().len() == 1 {
        return array;
    }
    let groups = vec![(0..ty.shape().len() as i64).collect()];
    let flat = memref::layout::collapsed_type(ty, &groups).expect("a row-major memref is contiguous");
    CollapseShapeOperation::builder(e.location).src(array).reassociation(groups).result(flat).build(e).result(e)
}

/// `arrays` has a flat view of each memref that is read or written.
fn emit_lanes(e: &mut Emitter, nest: &ThreadedNest, arrays: &HashMap<Value, Value>, start: Value, lanes: i64) {
    let mut given = vec![Vec::new(); lanes as usize];
    for (position, operand) in nest.operands.iter().enumerate() {
        let Some(&array) = arrays.get(&operand.value).filter(|_| nest.operation.reads_operand(e, position)) else {
            continue;
        };
        let element = nest.element_type(position, e);
        let loaded = e.yielding::<vector::LoadOperation>(&[array, start], VectorType::new(&[lanes], element));
        let elements = e.plain(vector::ToElementsOperation::definition(), &[loaded], &vec![element; given.len()]);
        for (lane, &element) in given.iter_mut().zip(elements.results(e)) {
            lane.push((position, element));
        }
    }
    let yielded: Vec<Vec<Value>> = given.iter().map(|lane| nest.iteration(e, &nest.zero_counters(), lane)).collect();
    for (position, output) in nest.output_positions().enumerate() {
        let elements: Vec<Value> = yielded.iter().map(|lane| lane[position]).collect();
        let ty = VectorType::new(&[lanes], nest.element_type(output, e));
        let stored = e.yielding::<vector::FromElementsOperation>(&elements, ty);
        e.plain(vector::StoreOperation::definition(), &[stored, arrays[&nest.operands[output].value], start], &[]);
    }
}
