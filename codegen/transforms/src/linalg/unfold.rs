//! Takes the transpositions and broadcasts out of the maps of an elementwise nest.

use marlstone_ir::AffineMap;
use marlstone_ir::rewrite::prelude::*;
use marlstone_linalg::{BroadcastOperation, GenericOperation, TransposeOperation, build_body};
use marlstone_lowering::Emitter;
use marlstone_lowering::nest::{Access, accesses, body_operations};
use marlstone_support::editing::{interned, is_identity, permuted};
use marlstone_support::{Mixed, Structured, shape_of};

use super::operands::set_inputs;

/// Gives each input of a parallel nest on static tensors the identity map, behind a `linalg.transpose` and a
/// `linalg.broadcast`.
pub fn unfold_permutations(generic: GenericOperation, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(*generic);
    let mut inputs = accesses(structured, rewriter);
    let is_plain = |access: &Access| {
        let ty = access.operand.ty(rewriter);
        access.map.is_projected_permutation() && ty.is_tensor() && ty.has_static_shape()
    };
    require(structured.is_parallel(rewriter) && inputs.iter().all(is_plain))?;
    let outputs = inputs.split_off(generic.inputs(rewriter).len());
    require((inputs.len(), outputs.len()) != (1, 1) && !body_operations(structured, rewriter).is_empty())?;
    require(inputs.iter().any(|input| !input.map.is_identity()))?;
    let ranges = structured.static_loop_ranges(rewriter);
    let e = &mut Emitter::before(rewriter, generic);
    for input in &mut inputs {
        input.operand = spread(e, input, &ranges)?;
        input.map = AffineMap::identity(ranges.len());
    }
    set_inputs(generic, &inputs, rewriter);
    Some(())
}

/// The tensor with an element for each iteration, in the order of the loops.
fn spread(e: &mut Emitter, input: &Access, ranges: &[i64]) -> Option<Value> {
    let loops = input.map.dimension_positions()?;
    let mut tensor = input.operand;
    let empty = |e: &mut Emitter<'_, '_>, shape: &[i64], tensor: Value| {
        let element = tensor.ty(e).element_type_or_self();
        e.empty(&shape.iter().copied().map(Mixed::Static).collect::<Vec<_>>(), element)
    };
    let mut order: Vec<i64> = (0..loops.len() as i64).collect();
    order.sort_by_key(|&axis| loops[axis as usize]);
    if !is_identity(&order) {
        let shape = permuted(shape_of(tensor, e), &order);
        let init = empty(e, &shape, tensor);
        let builder = TransposeOperation::builder(e.location).input(tensor).init(init).permutation(interned(e, &order));
        let transpose = builder.result(&[init.ty(e)]).build(e);
        build_body(transpose, e).ok()?;
        tensor = transpose.results(e)[0];
    }
    let added: Vec<i64> = (0..ranges.len()).filter(|axis| !loops.contains(axis)).map(|axis| axis as i64).collect();
    if !added.is_empty() {
        let init = empty(e, ranges, tensor);
        let builder = BroadcastOperation::builder(e.location).input(tensor).init(init).dimensions(interned(e, &added));
        let broadcast = builder.result(&[init.ty(e)]).build(e);
        build_body(broadcast, e).ok()?;
        tensor = broadcast.results(e)[0];
    }
    Some(tensor)
}
