//! From structured operations to vectors, and the rewrites that tidy and expand those.

mod blocks;
mod contractions;
mod fast_path;
mod hoisting;
mod masks;
mod narrow_types;
mod pads;
mod rows;
mod shapes;
mod sinking;
mod transfers;
mod unit_dimensions;
mod unit_views;
mod unrolling;
mod vectorize;

pub use blocks::add_matrix_unit_patterns;
pub use contractions::{
    add_contraction_lowering_patterns, add_extension_folding_patterns, add_reduction_to_contraction_patterns,
};
pub use fast_path::add_transfer_splitting_patterns;
pub(super) use hoisting::{accesses, carry};
pub use hoisting::{hoist_broadcasts, hoist_transfers};
use marlstone_ir::{Arena, DenseElementsAttribute, InsertionPoint, Mapping, Operation, Type, Value, VectorType};
use marlstone_lowering::Emitter;
use marlstone_support::editing::{interned, is_identity, permuted};
use marlstone_vector as vector;

use crate::build;
pub use masks::{add_mask_lowering_patterns, add_mask_materialization_patterns};
pub use narrow_types::add_narrow_type_patterns;
pub use pads::{add_pad_folding_patterns, vectorize_pad};
pub use rows::{
    add_bit_cast_lowering_patterns, add_from_elements_unrolling_patterns, add_gather_lowering_patterns,
    add_interleave_lowering_patterns, add_interleave_to_shuffle_patterns, add_scan_lowering_patterns,
    add_to_elements_unrolling_patterns,
};
pub(crate) use shapes::reshape;
pub use sinking::{add_memory_sinking_patterns, add_outer_product_finding_patterns, add_sinking_patterns};
pub use transfers::{add_masked_transfer_patterns, add_permutation_patterns, add_transfer_lowering_patterns};
pub use unit_dimensions::{add_leading_unit_patterns, add_unit_reshaping_patterns};
pub(super) use unit_views::view_type;
pub use unit_views::{add_rank_reducing_patterns, add_trailing_unit_patterns};
pub use unrolling::{
    add_broadcast_lowering_patterns, add_outer_product_lowering_patterns, add_shape_cast_lowering_patterns,
    add_transposition_lowering_patterns,
};
pub use vectorize::{Vectorization, vectorize, vectorize_nested, vectorize_with};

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

pub(crate) fn transpose(e: &mut Emitter, value: Value, order: &[i64]) -> Value {
    if is_identity(order) {
        return value;
    }
    let ty = shapes::with_dimensions(value.ty(e), &permuted(&shapes::dimensions(value.ty(e)), order));
    let order = build::numbers(e, order);
    build::result(
        build::create(e, vector::TransposeOperation::definition(), &[&[value]], &[ty], &[("permutation", order)]),
        e,
    )
}

pub(crate) fn extract(e: &mut Emitter, value: Value, position: &[i64]) -> Value {
    let ty = shapes::part_type(value.ty(e), position.len());
    let position = build::numbers(e, position);
    build::result(
        build::create(e, vector::ExtractOperation::definition(), &[&[value]], &[ty], &[("static_position", position)]),
        e,
    )
}

pub(crate) fn insert(e: &mut Emitter, part: Value, whole: Value, position: &[i64]) -> Value {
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

/// A part of a vector that keeps its rank.
fn extract_block(e: &mut Emitter, value: Value, offsets: &[i64], sizes: &[i64]) -> Value {
    let ty = vector_type(sizes, build::element(value, e));
    let slice = vector::ExtractStridedSliceOperation::builder(e.location).source(value).offsets(offsets.to_vec());
    slice.sizes(sizes.to_vec()).strides(vec![1; sizes.len()]).result(ty).build(e).result(e)
}

fn insert_block(e: &mut Emitter, part: Value, whole: Value, offsets: &[i64]) -> Value {
    let insertion = vector::InsertStridedSliceOperation::builder(e.location).value_to_store(part).dest(whole);
    insertion.offsets(offsets.to_vec()).strides(vec![1; offsets.len()]).build(e).result(e)
}

fn shuffle(e: &mut Emitter, [first, second]: [Value; 2], lanes: &[i64]) -> Value {
    let lanes = interned(e, lanes);
    vector::ShuffleOperation::builder(e.location).v1(first).v2(second).mask(lanes).build(e).vector(e)
}

/// A copy of an operation with other operands and result types.
fn retyped<'c>(e: &mut Emitter<'_, 'c>, operation: Operation, operands: &[Value], types: &[Type<'c>]) -> Operation {
    let copy = e.insert_clone(operation, &mut Mapping::new());
    operands.iter().enumerate().for_each(|(position, &operand)| copy.set_operand(e, position, operand));
    copy.results(e).to_vec().into_iter().zip(types).for_each(|(result, &ty)| result.set_type(e, ty));
    copy
}

/// A vector of integers, from one number for all lanes or one for each.
fn constant<'c>(e: &mut Emitter<'_, 'c>, ty: Type<'c>, numbers: &[i64]) -> Value {
    e.constant(DenseElementsAttribute::from_i64s(ty.cast::<VectorType>().expect("it is a vector"), numbers))
}

fn zeros<'c>(e: &mut Emitter<'_, 'c>, ty: Type<'c>) -> Value {
    let zero = e.zero(ty.element_type_or_self());
    broadcast(e, zero, ty)
}

fn poison<'c>(e: &mut Emitter<'_, 'c>, ty: Type<'c>) -> Value {
    e.yielding::<marlstone_ub::PoisonOperation>(&[], ty)
}

/// Puts an operation, which has just been emitted, under a mask if there is one. Gives what then has its results.
pub(super) fn under_mask(e: &mut Emitter, operation: Operation, lanes: Option<Value>) -> Operation {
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
