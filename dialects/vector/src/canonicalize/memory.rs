//! Patterns of loads, stores and transfers.

use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::{OFFSETS, SIZES, STRIDES, interned, inverted, operand, permuted, set_values};
use marlstone_support::{Mixed, shape_of};
use marlstone_tensor as tensor;

use crate::Transfer;
use crate::fold::transfer::{MAX_WRITES, is_masked};
use crate::matchers::*;
use crate::operations::*;
use crate::shapes::{self, dimensions_of};

fn is_indexed(access: Operation, ir: &Arena) -> bool {
    access.is::<GatherOperation>(ir) || access.is::<ScatterOperation>(ir)
}

pub(super) fn load_uniformly(load: Operation, rewriter: &mut Rewriter) -> Matched {
    require(!is_masked(load, rewriter))?;
    if !uniform_mask(operand(load, rewriter, "mask"), rewriter)? {
        return rewriter.replace(load, &[operand(load, rewriter, "pass_thru")]);
    }
    require(!is_indexed(load, rewriter))?;
    let plain = LoadOperation::builder(load.location(rewriter)).base(operand(load, rewriter, "base"));
    let plain = plain.indices(load.values_of(rewriter, "indices")).result(result_type(load, rewriter)).build(rewriter);
    rewriter.replace_with(load, plain)
}

pub(super) fn store_uniformly(store: Operation, rewriter: &mut Rewriter) -> Matched {
    let base = operand(store, rewriter, "base");
    if uniform_mask(operand(store, rewriter, "mask"), rewriter)? {
        require(!is_indexed(store, rewriter))?;
        let plain = StoreOperation::builder(store.location(rewriter)).value_to_store(operand(
            store,
            rewriter,
            "value_to_store",
        ));
        plain.base(base).indices(store.values_of(rewriter, "indices")).build(rewriter);
    }
    let results = vec![base; store.results(rewriter).len()];
    rewriter.replace(store, &results)
}

/// A gather or scatter at `0, 1, ..` is a masked load or store.
pub(super) fn make_contiguous(access: Operation, rewriter: &mut Rewriter) -> Matched {
    require(is_indexed(access, rewriter) && !is_masked(access, rewriter))?;
    let [base, indices, mask] = ["base", "indices", "mask"].map(|name| operand(access, rewriter, name));
    let counts = dense(indices, rewriter).and_then(|it| it.i64s()).is_some_and(|it| it.zip(0..).all(|(a, b)| a == b));
    require(counts && !is_scalable(indices.ty(rewriter)) || indices.defined_by::<StepOperation>(rewriter).is_some())?;
    require(base.ty(rewriter).is_memref() && shape_of(indices, rewriter).len() == 1)?;
    let (at, offsets) = (access.location(rewriter), access.values_of(rewriter, "offsets"));
    let new = match access.cast::<GatherOperation>(rewriter) {
        Some(gather) => {
            let load = MaskedLoadOperation::builder(at).base(base).indices(offsets).mask(mask);
            *load.pass_thru(gather.pass_thru(rewriter)).result(result_type(gather, rewriter)).build(rewriter)
        }
        None => {
            let store = MaskedStoreOperation::builder(at).base(base).indices(offsets).mask(mask);
            *store.value_to_store(operand(access, rewriter, "value_to_store")).build(rewriter)
        }
    };
    rewriter.replace_with(access, new)
}

/// Reading what was just written, through another map, is a broadcast and a transposition.
pub(super) fn rearrange_written(operation: TransferReadOperation, rewriter: &mut Rewriter) -> Matched {
    let read = Transfer::of(operation, rewriter).filter(|_| !is_masked(operation, rewriter))?;
    let written = Transfer::of(read.base.defined_by::<TransferWriteOperation>(rewriter)?, rewriter)?;
    require(
        read.indices == written.indices && [&read, &written].iter().all(|it| it.mask.is_none() && it.is_in_bounds()),
    )?;
    let (from, to) = (dimensions_of(written.vector, rewriter), dimensions_of(read.vector, rewriter));
    let (added, mut next_added) = (to.len().checked_sub(from.len())?, 0..);
    let source_of = |result: &marlstone_ir::AffineExpr| match result.as_dimension() {
        Some(_) => Some((added + written.permutation_map.results().iter().position(|it| it == result)?) as i64),
        None => next_added.next().filter(|&at| at < added as i64),
    };
    let permutation: Vec<_> = read.permutation_map.results().iter().map(source_of).collect::<Option<_>>()?;
    let wide = Some(permuted(&to, &inverted(&permutation))).filter(|wide| wide.ends_with(&from))?;
    let (vector, ty) = (written.vector, read.vector.ty(rewriter));
    require(!shape_of(vector, rewriter).is_empty() || !to.is_empty())?;
    let wide = broadcast(rewriter, vector, shapes::vector(&wide, ty.element_type_or_self()));
    let transpose = TransposeOperation::builder(operation.location(rewriter)).vector(wide);
    let transpose = transpose.permutation(interned(rewriter, &permutation)).result(ty).build(rewriter);
    rewriter.replace_with(operation, transpose)
}

/// Leaves out an earlier write to a tensor that this one covers.
pub(super) fn skip_overwritten(write: TransferWriteOperation, rewriter: &mut Rewriter) -> Matched {
    let (last, mut user) = (Transfer::of(write, rewriter).filter(|_| !is_masked(write, rewriter))?, write);
    for _ in 0..MAX_WRITES {
        let earlier = user.base(rewriter).defined_by::<TransferWriteOperation>(rewriter).filter(|&it| it != write)?;
        let written = Transfer::of(earlier, rewriter)?;
        if written.has_same_footprint(&last, rewriter) {
            let base = written.base;
            user.set_base(rewriter, base);
            return Some(());
        }
        require(written.is_disjoint_from(&last, rewriter) && user.base(rewriter).single_use(rewriter).is_some())?;
        user = earlier;
    }
    None
}

/// A slice of a fully written tensor that is inserted elsewhere can be written there, which bufferizes in place.
pub(super) fn write_into_slice(write: TransferWriteOperation, rewriter: &mut Rewriter) -> Matched {
    let written = write.result(rewriter)?;
    let slice = written.single_use(rewriter)?.operation.cast::<tensor::ExtractSliceOperation>(rewriter)?;
    let (part, only_use) =
        (slice.result(rewriter), slice.result(rewriter).single_use(rewriter).filter(|it| it.index == 0)?);
    let insert = only_use.operation.cast::<tensor::InsertSliceOperation>(rewriter)?;
    let transfer = Transfer::of(write, rewriter)
        .filter(|it| it.mask.is_none() && it.indices.iter().all(|it| it.is_zero(rewriter)))?;
    let order: Vec<_> = transfer.permutation_map.dimension_positions()?.into_iter().map(|at| at as i64).collect();
    let rank = shape_of(written, rewriter).len();
    require(order.len() == rank && shape_of(part, rewriter).len() == rank && !is_masked(write, rewriter))?;
    require(permuted(shape_of(written, rewriter), &order) == shape_of(transfer.vector, rewriter))?;
    require(OFFSETS.resolved(*slice, rewriter).iter().all(|&it| it == Mixed::Static(0)))?;
    require([*slice, *insert].iter().flat_map(|&it| STRIDES.resolved(it, rewriter)).all(|it| it == Mixed::Static(1)))?;
    require(SIZES.resolved(*slice, rewriter) == SIZES.resolved(*insert, rewriter))?;
    rewriter.set_insertion_point(InsertionPoint::Before(*insert));
    let (target, destination) = (rewriter.insert_clone(slice, &mut Mapping::new()), insert.dest(rewriter));
    set_values(target, rewriter, "source", &[destination]);
    for list in [OFFSETS, SIZES, STRIDES] {
        let entries = list.get(*insert, rewriter);
        list.set(target, rewriter, &entries);
    }
    let (target, ty) = (target.results(rewriter)[0], part.ty(rewriter));
    rewriter.insert(write);
    write.set_base(rewriter, target);
    write.set_in_bounds(rewriter, vec![false; rank]);
    written.set_type(rewriter, ty);
    rewriter.replace(slice, &[written])
}
