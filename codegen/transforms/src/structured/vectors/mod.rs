//! From structured operations to vectors, and the rewrites that tidy and expand those.

mod contractions;
mod fast_path;
mod hoisting;
mod pads;
mod transfers;
mod unit_dimensions;
mod unrolling;
mod vectorize;

pub use contractions::{
    add_contraction_lowering_patterns, add_extension_folding_patterns, add_reduction_to_contraction_patterns,
};
pub use fast_path::add_transfer_splitting_patterns;
pub(super) use hoisting::carry;
pub use hoisting::hoist_transfers;
use marlstone_ir::{Arena, InsertionPoint, Operation, Type, Value, VectorType};
use marlstone_lowering::Emitter;
use marlstone_support::editing::{is_identity, permuted};
use marlstone_vector as vector;
pub use pads::vectorize_pad;
pub use transfers::{
    add_masked_transfer_patterns, add_padded_read_patterns, add_permutation_patterns, add_transfer_lowering_patterns,
};
pub use unit_dimensions::{add_leading_unit_patterns, add_unit_reshaping_patterns};
pub use unrolling::{
    add_broadcast_lowering_patterns, add_mask_lowering_patterns, add_outer_product_lowering_patterns,
    add_shape_cast_lowering_patterns, add_transposition_lowering_patterns,
};
pub use vectorize::{vectorize, vectorize_nested};

use super::build;

/// No pattern unrolls a vector into more pieces than this.
const MAX_PIECES: i64 = 1 << 14;

fn vector_type<'c>(shape: &[i64], element: Type<'c>) -> Type<'c> {
    VectorType::new(shape, element).into()
}

/// The type of a vector that is not scalable, and small enough to unroll.
fn fixed<'c>(value: Value, ir: &Arena<'c>) -> Option<VectorType<'c>> {
    value
        .ty(ir)
        .cast::<VectorType>()
        .filter(|ty| !ty.is_scalable() && ty.element_count().is_some_and(|count| count <= MAX_PIECES))
}

fn is_masked(operation: Operation, ir: &Arena) -> bool {
    operation.parent_operation(ir).is_some_and(|parent| parent.is::<vector::MaskOperation>(ir))
}

fn broadcast<'c>(e: &mut Emitter<'_, 'c>, value: Value, ty: Type<'c>) -> Value {
    if value.ty(e) == ty { value } else { e.yielding::<vector::BroadcastOperation>(&[value], ty) }
}

fn transpose(e: &mut Emitter, value: Value, order: &[i64]) -> Value {
    if is_identity(order) {
        return value;
    }
    let ty = vector_type(&permuted(build::shape(value, e), order), build::element(value, e));
    let order = build::numbers(e, order);
    build::result(
        build::create(e, vector::TransposeOperation::definition(), &[&[value]], &[ty], &[("permutation", order)]),
        e,
    )
}

fn extract(e: &mut Emitter, value: Value, position: &[i64]) -> Value {
    let (rest, element) = (&build::shape(value, e)[position.len()..], build::element(value, e));
    let ty = if rest.is_empty() { element } else { vector_type(rest, element) };
    let position = build::numbers(e, position);
    build::result(
        build::create(e, vector::ExtractOperation::definition(), &[&[value]], &[ty], &[("static_position", position)]),
        e,
    )
}

fn insert(e: &mut Emitter, part: Value, whole: Value, position: &[i64]) -> Value {
    let (ty, position) = (whole.ty(e), build::numbers(e, position));
    build::result(
        build::create(
            e,
            vector::InsertOperation::definition(),
            &[&[part], &[whole]],
            &[ty],
            &[("static_position", position)],
        ),
        e,
    )
}

fn zeros<'c>(e: &mut Emitter<'_, 'c>, ty: Type<'c>) -> Value {
    let zero = build::zero(e, ty.element_type_or_self());
    broadcast(e, zero, ty)
}

fn poison<'c>(e: &mut Emitter<'_, 'c>, ty: Type<'c>) -> Value {
    e.yielding::<marlstone_ub::PoisonOperation>(&[], ty)
}

/// Puts an operation, which has just been emitted, under a mask if there is one. Gives what then has its results.
fn under_mask(e: &mut Emitter, operation: Operation, lanes: Option<Value>) -> Operation {
    let Some(lanes) = lanes else { return operation };
    let types: Vec<Type> = operation.result_types(e).collect();
    let mask = build::create(e, vector::MaskOperation::definition(), &[&[lanes]], &types, &[]);
    let region = mask.regions(e)[0];
    e.fill_region::<vector::YieldOperation>(region, &[], |e, _| operation.results(e).to_vec());
    let block = build::body(mask, e);
    operation.move_to(e, InsertionPoint::Start(block));
    mask
}

/// The `vector.mask` around an operation and its lanes, or else the operation itself.
fn with_mask(operation: Operation, ir: &Arena) -> (Operation, Option<Value>) {
    match operation.parent_operation(ir).and_then(|parent| parent.cast::<vector::MaskOperation>(ir)) {
        Some(mask) => (*mask, Some(mask.mask(ir))),
        None => (operation, None),
    }
}
