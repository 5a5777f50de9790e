//! How much memory a nest touches.

use indexmap::IndexMap;
use marlstone_affine::Access;
use marlstone_ir::{Arena, DYNAMIC, Operation, Type, Value, VectorType};
use marlstone_support::shape_of;

use crate::analysis::dependence::accesses_in;
use crate::analysis::facts::Facts;

/// The size of an integer, a float, an index or a vector of them.
pub(super) fn element_bytes(ty: Type) -> Option<u64> {
    let lanes = ty.cast::<VectorType>().map_or(Some(1), |vector| vector.element_count())?;
    let bits = ty.element_type_or_self().storage_bit_width()?;
    Some(u64::from(bits).checked_mul(lanes.unsigned_abs())?.div_ceil(8))
}

/// The bytes in the smallest boxes around all that the affine accesses within an operation touch, if that is a constant.
pub(super) fn footprint_in_bytes(root: Operation, ir: &Arena) -> Option<u64> {
    let mut boxes: IndexMap<Value, Vec<[i64; 2]>> = IndexMap::new();
    for access in accesses_in(root, ir) {
        let Some(Access { memref, .. }) = Access::of(access.operation, ir) else { continue };
        let mut facts = Facts::new(ir);
        let Some(indices) = access.element(&mut facts, ir) else { continue };
        let ranges = boxes.entry(memref).or_insert_with(|| vec![[i64::MAX, 0]; indices.len()]);
        for ((index, range), &size) in indices.into_iter().zip(ranges).zip(shape_of(memref, ir)) {
            let last_of_type = (size != DYNAMIC).then(|| size - 1);
            let last = facts.system.upper_bound(&index).into_iter().chain(last_of_type).min()?;
            let first = facts.system.upper_bound(&-index).map_or(0, |bound| (-bound).max(0));
            *range = [range[0].min(first), range[1].max(last)];
        }
    }
    boxes.into_iter().try_fold(0_u64, |total, (memref, ranges)| {
        let lengths = ranges.into_iter().map(|[first, last]| (last - first + 1).max(0).unsigned_abs());
        let bytes = lengths.fold(element_bytes(memref.ty(ir).element_type_or_self())?, u64::saturating_mul);
        Some(total.saturating_add(bytes))
    })
}
