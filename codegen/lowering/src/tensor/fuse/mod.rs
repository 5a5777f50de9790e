//! Computes elementwise results inside the structured operation that reads them, so that they are never stored.
//!
//! Arithmetic is not repeated. A producer is fused only if nothing else needs its result, and the consumer reads each
//! element once. One that only moves elements, as a broadcast, a transposition or a fill does, goes into every consumer.
//!
//! Fusion moves a computation to a later point. That is sound because tensors are values, and because a producer's body
//! may not touch memory. A tensor that shows a memref is bufferization's concern.

mod group;
mod regroup;
pub(super) mod reshapes;

use std::fmt;

use marlstone_ir::{AffineMap, Arena, Operation, Value};
use marlstone_linalg::IndexOperation;
use marlstone_support::Structured;

use self::group::Group;
use super::nest::{body_operations, rewritable};
use crate::build::collect;

/// `linalg-fuse-producers`.
pub(crate) fn fuse_elementwise(root: Operation, ir: &mut Arena) {
    fuse_all(root, ir);
    // Moving a reshape past a whole fused group, and not past its members, never leaves more tensors to store.
    if reshapes::move_out_of_the_way(root, ir) {
        fuse_all(root, ir);
    }
    if ir.wants_remarks() {
        for consumer in root.walk(ir).filter_map(|operation| rewritable(operation, ir)) {
            Group::new(consumer, ir).explain(ir);
        }
    }
}

fn fuse_all(root: Operation, ir: &mut Arena) {
    for consumer in collect(root, ir, |operation| rewritable(operation, ir)).into_iter().rev() {
        if consumer.is_alive(ir) {
            fuse_producers(consumer, ir);
        }
    }
}

/// Replaces a structured operation on tensors by a `linalg.generic` that also computes those of its inputs that can be
/// fused. Gives that, or `None` if no input can.
pub fn fuse_producers(consumer: Structured, ir: &mut Arena) -> Option<Structured> {
    let mut group = Group::new(consumer, ir);
    group.grow(ir);
    group.fuse(ir)
}

/// Fuses the producers that only widen an input of a product, such as quantized weights, although that repeats their work.
/// The product then reads the narrow elements.
pub(super) fn fuse_widenings(product: Structured, ir: &mut Arena) {
    let mut group = Group::new(product, ir);
    group.repeats_widenings = true;
    group.grow(ir);
    group.fuse(ir);
}

/// Whether a short computation makes its elements from narrower ones, and from nothing else that is as large.
fn only_widens(producer: Structured, ir: &Arena) -> bool {
    const MOST_OPERATIONS: usize = 8;
    let width = |value: Value| value.ty(ir).element_type_or_self().bit_width();
    let inputs = producer.inputs(ir).iter().zip(producer.indexing_maps(ir));
    let mut large = inputs.filter(|(_, map)| map.is_permutation()).peekable();
    large.peek().is_some()
        && large.all(|(&input, _)| width(input).is_some() && width(input) < width(producer.results(ir)[0]))
        && body_operations(producer, ir).len() <= MOST_OPERATIONS
}

/// Why a producer is not fused.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    NotElementwise,
    Effects,
    OtherUsers,
    OtherBlock,
    ReadRepeatedly,
    Sizes,
    TooLarge,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NotElementwise => "it is not elementwise with one result",
            Self::Effects => "its body has effects",
            Self::OtherUsers => "its result has other uses",
            Self::OtherBlock => "the two are in different blocks",
            Self::ReadRepeatedly => "each element would be computed more than once",
            Self::Sizes => "the loops take their sizes from its result",
            Self::TooLarge => "the fused body would be too large",
        })
    }
}

/// The operation that computes a tensor, if that is a structured one.
fn producer_of(tensor: Value, ir: &Arena) -> Option<Structured> {
    rewritable(tensor.defining_operation(ir)?, ir)
}

/// Checks that each element is computed apart, and without effects.
pub(super) fn require_elementwise(producer: Structured, ir: &Arena) -> Result<(), Obstacle> {
    let writes_each_once = producer.indexing_maps(ir).last().is_some_and(AffineMap::is_permutation);
    if producer.results(ir).len() != 1 || !producer.is_parallel(ir) || !writes_each_once {
        return Err(Obstacle::NotElementwise);
    }
    if !can_move_body(producer, ir) {
        return Err(Obstacle::Effects);
    }
    Ok(())
}

/// Whether the body can be run at another time, and by other loops.
pub fn can_move_body(structured: Structured, ir: &Arena) -> bool {
    body_operations(structured, ir).into_iter().all(|operation| {
        operation.is_effect_free(ir) && !operation.walk(ir).skip(1).any(|nested| nested.is::<IndexOperation>(ir))
    })
}

fn only_moves(producer: Structured, ir: &Arena) -> bool {
    body_operations(producer, ir).is_empty()
}

/// Whether a consumer's loops come to each element once, when they read by `map`.
fn reads_each_once(consumer: Structured, map: &AffineMap, ir: &Arena) -> bool {
    let mut loops = map.used_dimensions().into_iter().zip(consumer.static_loop_ranges(ir));
    map.is_projected_permutation_with_zeros() && loops.all(|(is_used, size)| is_used || size == 1)
}
