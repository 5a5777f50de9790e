//! Transfers of many dimensions as transfers of rows.

use marlstone_arith::IntegerPredicate;
use marlstone_ir::{
    AffineMapAttribute, Arena, Create, Operation, Value, VectorType,
    definition::AttributeKind,
    kinds::{ArrayOf, Bool},
};
use marlstone_support::Mixed;
use marlstone_vector as vector;

use crate::{Emitter, build::collect};

/// `convert-vector-to-scf`: unrolls each `vector.transfer_read` and `vector.transfer_write` into transfers of one
/// dimension, with an `scf.if` around each that may be out of bounds. This is mlir-opt's `full-unroll` form.
pub(crate) fn convert_vector_to_scf(root: Operation, ir: &mut Arena) {
    let is_transfer =
        |it: &Operation| it.is::<vector::TransferReadOperation>(ir) || it.is::<vector::TransferWriteOperation>(ir);
    for transfer in collect(root, ir, |it| Some(it).filter(is_transfer)) {
        if !transfer.parent_operation(ir).is_some_and(|parent| parent.is::<vector::MaskOperation>(ir)) {
            unroll(transfer, ir);
        }
    }
}

/// A vector with more rows or dimensions is left as it is.
const MAX_ROWS: i64 = 1 << 16;
const MAX_RANK: usize = 32;

/// How many rows a vector has, if they are few enough to spell out.
pub(crate) fn rows_to_unroll(shape: &[i64]) -> Option<i64> {
    let (_, outer) = shape.split_last().filter(|_| shape.len() <= MAX_RANK)?;
    outer.iter().try_fold(1_i64, |rows, &size| rows.checked_mul(size)).filter(|&rows| rows <= MAX_ROWS)
}

/// Peels the first dimension, and then those of the transfers that it makes.
fn unroll(transfer: Operation, ir: &mut Arena) -> Option<()> {
    let is_read = transfer.is::<vector::TransferReadOperation>(ir);
    let whole = if is_read { transfer.results(ir)[0] } else { transfer.operands(ir)[0] };
    let (ty, map) = (
        whole.ty(ir).cast::<VectorType>()?,
        transfer.attribute(ir, "permutation_map")?.cast::<AffineMapAttribute>()?.map(),
    );
    let (axis, mask) = (map.results().first()?.as_dimension(), transfer.values_of(ir, "mask").first().copied());
    // A mask has the memory's order of dimensions, so it splits only along the first of those.
    let leads_mask =
        axis.is_none_or(|axis| map.results().iter().filter_map(|it| it.as_dimension()).all(|other| other >= axis));
    let mask_splits =
        mask.is_none_or(|mask| leads_mask && (axis.is_none() || mask.ty(ir).shape().is_some_and(|it| it.len() > 1)));
    if ty.rank() < 2 || ty.rank() != map.result_count() || ty.is_scalable() || !mask_splits {
        return None;
    }
    rows_to_unroll(ty.shape())?;
    let in_bounds = ArrayOf::<Bool>::decode(transfer.attribute(ir, "in_bounds")?)?;
    let (base_position, row_type) = (usize::from(!is_read), VectorType::new(&ty.shape()[1..], ty.element_type()));
    let e = &mut Emitter::before(ir, transfer);
    let (base, mut parts) = (transfer.operands(e)[base_position], Vec::new());
    // What each row adds to: the vector being read, or the tensor being written.
    let mut carried = match is_read {
        true => Some(e.yielding::<vector::BroadcastOperation>(&[transfer.values_of(e, "padding")[0]], ty)),
        false => Some(base).filter(|base| base.ty(e).is_tensor()),
    };
    for row in 0..ty.shape()[0] {
        let (mut state, mut is_inside) = (transfer.to_state(e), None);
        state.set_attribute(
            "permutation_map",
            AffineMapAttribute::new(e.context(), map.with_results(map.results()[1..].to_vec())),
        );
        state.set_attribute("in_bounds", ArrayOf::<Bool>::encode(e.context(), in_bounds[1..].to_vec()));
        if let Some(axis) = axis {
            let index = &mut state.operands_mut()[base_position + 1 + axis];
            let moved = e.add(Mixed::Dynamic(*index), Mixed::Static(row));
            *index = e.value(moved);
            if !in_bounds[0] {
                let size = e.size(base, axis);
                let size = e.value(size);
                is_inside = Some(e.compare(IntegerPredicate::SignedLess, *index, size));
            }
            if let Some((mask, place)) = mask.zip(state.operands_mut().last_mut()) {
                *place = row_of(e, mask, row);
            }
        }
        if is_read {
            state.set_result_types(&[*row_type]);
        } else {
            state.operands_mut()[..2].copy_from_slice(&[row_of(e, whole, row), carried.unwrap_or(base)]);
        }
        let position = marlstone_ir::DenseArrayAttribute::i64s(e.context(), &[row]).as_i64s()?;
        let types: Vec<_> = carried.iter().map(|value| value.ty(e)).collect();
        let is_inside = is_inside.map(|condition| (condition, types));
        let mut emit = as_arm(|e, holds| {
            let Some(part) = holds.then(|| e.create(&state)).inspect(|&part| parts.push(part)) else {
                return Vec::from_iter(carried);
            };
            let Some(into) = carried.filter(|_| is_read) else { return part.results(e).to_vec() };
            let builder = vector::InsertOperation::builder(e.location).value_to_store(part.results(e)[0]).dest(into);
            vec![builder.static_position(position).build(e).result(e)]
        });
        let next = match is_inside {
            Some((condition, types)) => e.choose(condition, &types, emit),
            None => emit(e, true),
        };
        carried = next.first().copied();
    }
    transfer.replace_with(ir, carried.as_slice());
    parts.into_iter().for_each(|part| _ = unroll(part, ir));
    Some(())
}

/// Only fixes a closure's signature.
fn as_arm<'a, 'c: 'a, F: FnMut(&mut Emitter<'a, 'c>, bool) -> Vec<Value>>(arm: F) -> F {
    arm
}

fn row_of(e: &mut Emitter, vector: Value, row: i64) -> Value {
    let position = marlstone_ir::DenseArrayAttribute::i64s(e.context(), &[row]).as_i64s().unwrap_or_default();
    vector::ExtractOperation::builder(e.location).source(vector).static_position(position).build(e).result(e)
}
