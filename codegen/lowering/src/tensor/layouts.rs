//! Orders the dimensions of intermediate tensors for the kernels, whatever order the exporter chose.
//!
//! A convolution writes fastest with its output channels last, and then a depthwise convolution or a pool can follow on
//! vectors. So such a product decides the layout of its result, and each operation after it takes the layout of its input.
//! A tensor with a new layout is transposed back for whoever cannot follow, such as a reshape. Fusion then moves that
//! transposition into the producer, and those that nobody needs are dropped.

use hashbrown::HashMap;
use marlstone_ir::{AffineMap, Arena, Operation, Value};
use marlstone_linalg::IteratorType;
use marlstone_support::{Mixed, Structured};
use marlstone_tensor::{ExtractSliceOperation, InsertSliceOperation};

use super::{
    constants::Constants,
    nest::{
        Access, accesses, body_operations, emit_generic, emit_like, filler_of, is_empty, is_plain_tensor,
        isolated_operations, overwrites, rewritable, traced_sizes,
    },
    sizes::in_dominance_order,
};
use crate::{
    Emitter, SliceSpec, Target,
    loops::{Packing, Reduction},
};

/// `linalg-choose-layouts`
pub(crate) fn choose_layouts(root: Operation, ir: &mut Arena, target: &Target) {
    for function in isolated_operations(root, ir) {
        let constants = Constants::of(function, target, ir);
        let mut layouts = Layouts { placed: HashMap::new(), replaced: Vec::new() };
        let is_outermost =
            |operation: &Operation| !operation.ancestors(ir).skip(1).any(|it| Structured::of(it, ir).is_some());
        for operation in in_dominance_order(function, ir).into_iter().filter(is_outermost).collect::<Vec<_>>() {
            if let Some(nest) = rewritable(operation, ir) {
                layouts.place_nest(nest, &constants, target, ir);
            } else if let Some(insertion) = operation.cast(ir) {
                layouts.place_insertion(insertion, ir);
            } else if let Some(extraction) = operation.cast(ir) {
                layouts.place_extraction(extraction, ir);
            }
        }
        for (operation, results) in layouts.replaced {
            operation.replace_with(ir, &results);
        }
    }
}

/// A tensor in its chosen layout.
#[derive(Clone)]
struct Placed {
    tensor: Value,
    /// For each of its dimensions, the original's.
    order: Vec<usize>,
}

struct Layouts {
    /// By the original.
    placed: HashMap<Value, Placed>,
    /// The originals, with what stands for their results.
    replaced: Vec<(Operation, Vec<Value>)>,
}

fn reordered<T: Clone>(items: &[T], order: &[usize]) -> Vec<T> {
    order.iter().map(|&dimension| items[dimension].clone()).collect()
}

impl Layouts {
    /// The same elements, from the tensor in its chosen layout.
    fn access(&self, access: &Access) -> Access {
        let Some(placed) = self.placed.get(&access.operand) else { return access.clone() };
        Access { operand: placed.tensor, map: access.map.with_results(reordered(access.map.results(), &placed.order)) }
    }

    fn place_nest(&mut self, nest: Structured, constants: &Constants, target: &Target, ir: &mut Arena) -> Option<()> {
        let mut old_inputs = accesses(nest, ir);
        let old_outputs = old_inputs.split_off(nest.inputs(ir).len());
        let inputs: Vec<Access> = old_inputs.iter().map(|input| self.access(input)).collect();
        let written = old_outputs[0].map.dimension_positions()?;
        if old_outputs.iter().any(|output| output.map != old_outputs[0].map || !is_plain_tensor(output.operand, ir)) {
            return None;
        }

        let reduction = Reduction::of(nest, ir);
        let packing = reduction
            .as_ref()
            .and_then(|it| Packing::choose_freely(it, &|value| constants.contains(value), target, ir));
        let columns = packing.as_ref().map(|packing| packing.panels.columns);
        let place_in =
            |input: &Access, axis: usize| input.map.results().iter().position(|index| index.uses_dimension(axis));
        let leads =
            |input: &&Access| written.iter().all(|&axis| Some(axis) == columns || place_in(input, axis).is_some());
        let placed_inputs = inputs.iter().zip(&old_inputs).filter(|(_, old)| self.placed.contains_key(&old.operand));
        let leader =
            placed_inputs.map(|(input, _)| input).find(leads).filter(|_| !body_operations(nest, ir).is_empty());
        let decides = reduction.zip(packing).is_some_and(|(reduction, packing)| {
            let has_weights = packing.inputs.iter().all(|&input| constants.contains(old_inputs[input].operand));
            reduction.slides() || has_weights && written.len() > 2 && written.last() != columns.as_ref()
        });
        let mut order: Vec<usize> = (0..written.len()).collect();
        let is_placed = leader.is_some() || decides;
        if is_placed {
            let axis = |&dimension: &usize| written[dimension];
            order.sort_by_key(|it| (Some(axis(it)) == columns, leader.and_then(|leader| place_in(leader, axis(it)))));
        } else if inputs == old_inputs {
            return None;
        }

        let e = &mut Emitter::before(ir, nest);
        let mut outputs = Vec::new();
        for (position, Access { operand, map }) in (inputs.len()..).zip(&old_outputs) {
            let is_new = overwrites(nest, position, e) && !order.is_sorted();
            let operand = if is_new { empty_like(e, *operand, &order) } else { self.arranged(e, *operand, &order) };
            outputs.push(Access { operand, map: map.with_results(reordered(map.results(), &order)) });
        }
        let results = emit_like(e, nest, &inputs, &outputs);
        self.replace(e, *nest, &results, is_placed.then_some(&order));
        Some(())
    }

    fn place_insertion(&mut self, insertion: InsertSliceOperation, ir: &mut Arena) -> Option<()> {
        let (part, whole) = (insertion.source(ir), insertion.dest(ir));
        let is_free = is_empty(whole, ir) || filler_of(whole, ir).is_some();
        let order = self.placed.get(&whole).or(self.placed.get(&part).filter(|_| is_free))?.order.clone();
        let e = &mut Emitter::before(ir, insertion);
        if e.rank_of(part) != e.rank_of(whole) {
            return None;
        }
        let [part, whole] = [part, whole].map(|tensor| self.arranged(e, tensor, &order));
        let slice = SliceSpec(SliceSpec::of(*insertion, e).0.map(|list| reordered(&list, &order)));
        let updated = e.insert_slice(part, whole, &slice);
        self.replace(e, *insertion, &[updated], Some(&order));
        Some(())
    }

    fn place_extraction(&mut self, extraction: ExtractSliceOperation, ir: &mut Arena) -> Option<()> {
        let Placed { tensor, order } = self.placed.get(&extraction.source(ir))?.clone();
        let e = &mut Emitter::before(ir, extraction);
        if e.rank_of(extraction.result(e)) != order.len() {
            return None;
        }
        let slice = SliceSpec(SliceSpec::of(*extraction, e).0.map(|list| reordered(&list, &order)));
        let part = e.extract_slice(tensor, &slice);
        self.replace(e, *extraction, &[part], Some(&order));
        Some(())
    }

    /// Takes note of an operation's new results. Without an order they have the old layout, and lead nothing.
    fn replace(&mut self, e: &mut Emitter, operation: Operation, results: &[Value], order: Option<&Vec<usize>>) {
        let mut restored = results.to_vec();
        if let Some(order) = order {
            let mut back: Vec<usize> = (0..order.len()).collect();
            back.sort_by_key(|&dimension| order[dimension]);
            for (position, result) in restored.iter_mut().enumerate() {
                self.placed.insert(operation.results(e)[position], Placed { tensor: *result, order: order.clone() });
                *result = transposed(e, *result, &back);
            }
        }
        self.replaced.push((operation, restored));
    }

    /// An original tensor with its dimensions in an order.
    fn arranged(&self, e: &mut Emitter, tensor: Value, order: &[usize]) -> Value {
        match self.placed.get(&tensor) {
            Some(placed) if placed.order == order => placed.tensor,
            _ if is_empty(tensor, e) && !order.is_sorted() => empty_like(e, tensor, order),
            _ => transposed(e, tensor, order),
        }
    }
}

fn empty_like(e: &mut Emitter, model: Value, order: &[usize]) -> Value {
    let sizes: Vec<Mixed> = reordered(&traced_sizes(e, model), order);
    let element = e.element_of(model);
    e.empty(&sizes, element)
}

/// Emits a tensor whose dimension `i` is the old dimension `order[i]`.
pub(super) fn transposed(e: &mut Emitter, tensor: Value, order: &[usize]) -> Value {
    if order.is_sorted() {
        return tensor;
    }
    let rank = order.len();
    let input = Access { operand: tensor, map: AffineMap::identity(rank) };
    let output = Access { operand: empty_like(e, tensor, order), map: AffineMap::permutation(order) };
    emit_generic(e, &[input], &[output], vec![IteratorType::Parallel; rank], |_, elements| vec![elements[0]])[0]
}
