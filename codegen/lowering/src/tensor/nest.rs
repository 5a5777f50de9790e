//! What the transforms of structured operations on tensors have in common.

use marlstone_ir::{AffineMap, Arena, DYNAMIC, Mapping, Operation, RankedTensorType, Traits, Value};
use marlstone_linalg::{self as linalg, GenericOperation, IndexOperation};
use marlstone_support::{Mixed, Structured, indexed_shape};
use marlstone_tensor::{CollapseShapeOperation, EmptyOperation, ExpandShapeOperation};

use crate::{
    Emitter,
    size_sources::{SizeTracer, whole_size},
};

/// An operand, and the map from some nest's loops to the element that it takes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Access {
    /// The tensor, memref or scalar.
    pub operand: Value,
    /// Its indices, from the counters of the loops.
    pub map: AffineMap,
}

/// A structured operation on tensors that may be turned into another `linalg.generic`. Linalg's named operations keep
/// their names until they are generalized.
pub(super) fn rewritable(operation: Operation, ir: &Arena) -> Option<Structured> {
    let is_named =
        operation.definition(ir).dialect_name() == linalg::DIALECT.name && !operation.is::<GenericOperation>(ir);
    Structured::of(operation, ir).filter(|structured| !is_named && structured.is_on_tensors(ir))
}

/// For each operand, inputs first.
pub fn accesses(structured: Structured, ir: &Arena) -> Vec<Access> {
    let operands = structured.operands(ir).iter();
    operands.zip(structured.indexing_maps(ir)).map(|(&operand, map)| Access { operand, map }).collect()
}

/// Whether a `linalg.generic` with these operands would be valid: some operand gives each loop its size, and the static
/// sizes do not contradict each other. Sizes that were dynamic may, and must then still fail when the program runs.
pub fn is_well_formed<'a>(accesses: impl Iterator<Item = &'a Access> + Clone, ir: &Arena) -> bool {
    let Some(loop_count) = accesses.clone().next().map(|access| access.map.dimension_count()) else { return false };
    let indices = || accesses.clone().flat_map(|it| it.map.results().iter().zip(indexed_shape(it.operand.ty(ir))));
    let mut sizes: Vec<Option<i64>> = vec![None; loop_count];
    for (index, &size) in indices() {
        let Some(axis) = index.as_dimension() else { continue };
        match sizes[axis] {
            None | Some(DYNAMIC) => sizes[axis] = Some(size),
            Some(known) if size != DYNAMIC && size != known => return false,
            Some(_) => {}
        }
    }
    let Some(sizes) = sizes.into_iter().collect::<Option<Vec<i64>>>() else { return false };
    if sizes.contains(&DYNAMIC) {
        return true;
    }
    let corners = [vec![0; loop_count], sizes.iter().map(|size| size - 1).collect()];
    indices().filter(|&(_, &size)| size > 0).all(|(index, &size)| {
        corners.iter().all(|corner| index.evaluate(corner, &[]).is_some_and(|position| (0..size).contains(&position)))
    })
}

/// Emits a `linalg.generic`. `body` gets an element of each operand, and gives one for each output.
pub fn emit_generic<'a, 'c>(
    e: &mut Emitter<'a, 'c>,
    inputs: &[Access],
    outputs: &[Access],
    iterators: Vec<linalg::IteratorType>,
    body: impl FnOnce(&mut Emitter<'a, 'c>, &[Value]) -> Vec<Value>,
) -> Vec<Value> {
    let operands = |accesses: &[Access]| -> Vec<Value> { accesses.iter().map(|access| access.operand).collect() };
    let maps = inputs.iter().chain(outputs).map(|access| access.map.clone()).collect();
    e.generic([&operands(inputs), &operands(outputs)], maps, iterators, body).results(e).to_vec()
}

/// The operations of a body, but for its terminator.
pub fn body_operations(structured: Structured, ir: &Arena) -> Vec<Operation> {
    let mut operations: Vec<Operation> = structured.body(ir).operations(ir).collect();
    operations.pop();
    operations
}

/// Copies a body into another nest, and gives what it yields. `mapping` has the elements that it reads, and `counter`
/// computes the counter of one of its loops.
pub fn inline_body(
    e: &mut Emitter,
    structured: Structured,
    mut mapping: Mapping,
    mut counter: impl FnMut(&mut Emitter, usize) -> Value,
) -> Vec<Value> {
    for operation in body_operations(structured, e) {
        if let Some(index) = operation.cast::<IndexOperation>(e) {
            let counter = counter(e, index.dim(e) as usize);
            mapping.insert(index.result(e), counter);
        } else {
            e.insert_clone(operation, &mut mapping);
        }
    }
    structured.yielded_values(e).iter().map(|&value| mapping.value(value)).collect()
}

/// Emits a `linalg.generic` with the body of a structured operation, on other operands.
pub(super) fn emit_like(e: &mut Emitter, structured: Structured, inputs: &[Access], outputs: &[Access]) -> Vec<Value> {
    let iterators = structured.iterator_types(e);
    emit_generic(e, inputs, outputs, iterators, |e, elements| e.inline_copy(structured.body(e), elements))
}

/// The number that a tensor is filled with, if it is made by a fill, and perhaps reshaped since.
pub(super) fn filler_of(mut tensor: Value, ir: &Arena) -> Option<Value> {
    let mut maker = tensor.defining_operation(ir)?;
    while maker.is::<ExpandShapeOperation>(ir) || maker.is::<CollapseShapeOperation>(ir) {
        tensor = maker.operands(ir)[0];
        maker = tensor.defining_operation(ir)?;
    }
    let fill =
        rewritable(maker, ir).filter(|fill| fill.outputs(ir).len() == 1 && body_operations(*fill, ir).is_empty())?;
    let element = fill.yielded_values(ir)[0];
    let position = fill.body(ir).arguments(ir).iter().position(|&argument| argument == element);
    let number = position.map_or(element, |position| fill.operands(ir)[position]);
    (fill.indexing_maps(ir).last()?.is_permutation() && !number.ty(ir).is_shaped()).then_some(number)
}

pub(super) fn is_empty(tensor: Value, ir: &Arena) -> bool {
    tensor.defined_by::<EmptyOperation>(ir).is_some()
}

/// A tensor's sizes, each static exactly if it is so in its type.
pub(super) fn traced_sizes(e: &mut Emitter, tensor: Value) -> Vec<Mixed> {
    let mut tracer = SizeTracer::default();
    (0..e.rank_of(tensor)).map(|dimension| whole_size(e, &mut tracer, tensor, dimension)).collect()
}

/// Whether a tensor is ranked and has no encoding, and its sizes are not known to make it empty.
pub(super) fn is_plain_tensor(value: Value, ir: &Arena) -> bool {
    value.ty(ir).cast::<RankedTensorType>().is_some_and(|ty| ty.encoding().is_none() && !ty.shape().contains(&0))
}

/// The operations in a tree that are isolated from above, such as functions.
pub(super) fn isolated_operations(root: Operation, ir: &Arena) -> Vec<Operation> {
    root.walk(ir).filter(|operation| operation.has(ir, Traits::IsolatedFromAbove)).collect()
}

/// Whether an operation replaces every element of the output at a position among its operands, without reading it.
pub(super) fn overwrites(nest: Structured, position: usize, ir: &Arena) -> bool {
    nest.is_parallel(ir) && !nest.reads_operand(ir, position) && nest.indexing_maps(ir)[position].is_permutation()
}
