//! Operations on memory.

use marlstone_ir::{AffineExpr, Arena, MemRefType, Operation, Result, Type, Value, VectorType, bail, ensure};
use marlstone_support::{shape_of, verify_index_count, verify_same_element_type};

use super::has_type;
use crate::operations::*;
use crate::shapes::bits;
use crate::{PrintPunctuation, Transfer};

fn base_is_indexed_by(operation: Operation, ir: &Arena, field: &str) -> Result<()> {
    verify_index_count(operation.values_of(ir, "base")[0].ty(ir), operation.values_of(ir, field))
}

pub(crate) fn indices(operation: Operation, ir: &Arena) -> Result<()> {
    base_is_indexed_by(operation, ir, "indices")
}

pub(crate) fn offsets(operation: Operation, ir: &Arena) -> Result<()> {
    base_is_indexed_by(operation, ir, "offsets")
}

pub(crate) fn compress_store(store: CompressStoreOperation, ir: &Arena) -> Result<()> {
    packed_lanes(*store, ir, store.mask(ir), store.value_to_store(ir))
}

pub(crate) fn expand_load(load: ExpandLoadOperation, ir: &Arena) -> Result<()> {
    packed_lanes(*load, ir, load.mask(ir), load.result(ir))
}

fn packed_lanes(operation: Operation, ir: &Arena, mask: Value, vector: Value) -> Result<()> {
    ensure!(shape_of(mask, ir).first() == shape_of(vector, ir).first(), "needs a mask as long as its vector");
    indices(operation, ir)
}

pub(crate) fn load(load: LoadOperation, ir: &Arena) -> Result<()> {
    neighbours(load.base(ir).ty(ir), load.result(ir).ty(ir))?;
    indices(*load, ir)
}

pub(crate) fn store(store: StoreOperation, ir: &Arena) -> Result<()> {
    neighbours(store.base(ir).ty(ir), store.value_to_store(ir).ty(ir))?;
    indices(*store, ir)
}

/// The vector is one element of the memref, or a block of its elements.
fn neighbours(base: Type, vector: Type) -> Result<()> {
    let Some((base, vector)) = base.cast::<MemRefType>().zip(vector.cast::<VectorType>()) else { return Ok(()) };
    let is_contiguous = || base.strides_and_offset().is_some_and(|(strides, _)| matches!(strides[..], [] | [.., 1]));
    let has_one_lane = !vector.is_scalable() && vector.element_count() == Some(1);
    ensure!(has_one_lane || is_contiguous(), "needs the last dimension of {base} to have stride 1");
    ensure!(vector.rank() <= base.rank(), "needs a memref of at least the rank of {vector}");
    if base.element_type().is_vector() {
        has_type("vector", vector.into(), base.element_type())
    } else {
        verify_same_element_type(base.into(), vector.into())
    }
}

pub(crate) fn print(print: PrintOperation, ir: &Arena) -> Result<()> {
    let has_more = print.source(ir).is_some() || print.punctuation(ir) != PrintPunctuation::NewLine;
    ensure!(print.string_literal(ir).is_none() || !has_more, "can print a string only on its own");
    Ok(())
}

pub(crate) fn transfer_read(read: TransferReadOperation, ir: &Arena) -> Result<()> {
    transfer(*read, ir)?;
    let padding = read.padding(ir).ty(ir);
    ensure!(padding.is_vector() || padding.is_valid_vector_element(), "cannot pad a vector with {padding}");
    has_type("padding", padding, read.base(ir).ty(ir).element_type_or_self())
}

pub(crate) fn transfer_write(write: TransferWriteOperation, ir: &Arena) -> Result<()> {
    let map = write.permutation_map(ir).map();
    ensure!(!map.results().contains(&AffineExpr::constant(0)), "cannot repeat elements, as {map} does");
    transfer(*write, ir)
}

fn transfer(operation: Operation, ir: &Arena) -> Result<()> {
    let Some(transfer) = Transfer::of(operation, ir) else { return Ok(()) };
    let (base, vector, map) = (transfer.base.ty(ir), transfer.vector.ty(ir), transfer.permutation_map);
    ensure!(operation.attribute(ir, "masked").is_none(), "cannot have `masked`: say `in_bounds` instead");
    ensure!(base.shape().is_some() && !base.is_vector(), "needs a ranked tensor or memref, not {base}");
    verify_index_count(base, transfer.indices)?;

    let element = base.element_type_or_self();
    let row_bits =
        |ty: Type| i128::from(*ty.shape().and_then(<[i64]>::last).unwrap_or(&1)) * bits(ty.element_type_or_self());
    ensure!(
        row_bits(vector).checked_rem(row_bits(element)).is_none_or(|rest| rest == 0),
        "needs a row of {vector} to be a whole number of {element}"
    );
    let rank = |ty: Type| ty.shape().map_or(0, <[i64]>::len);
    ensure!(
        map.symbol_count() == 0
            && map.dimension_count() == rank(base)
            && map.result_count() + rank(element) == rank(vector),
        "cannot map {base} to {vector} with {map}"
    );
    ensure!(map.result_count() == transfer.in_bounds.len(), "needs {} entries in `in_bounds`", map.result_count());
    let mut is_used = vec![false; map.dimension_count()];
    for result in map.results().iter().filter(|result| result.as_constant() != Some(0)) {
        let is_new = result.as_dimension().is_some_and(|position| !std::mem::replace(&mut is_used[position], true));
        ensure!(is_new, "needs each result of {map} to be 0 or a dimension of its own");
    }
    match (transfer.mask, transfer.mask.and_then(|_| transfer.mask_type(ir))) {
        (None, _) => Ok(()),
        (Some(mask), Some(expected)) if !element.is_vector() => has_type("mask", mask.ty(ir), expected),
        _ => bail!("cannot have a mask where the elements are vectors"),
    }
}

pub(crate) fn type_cast(cast: TypeCastOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (cast.memref(ir).ty(ir), cast.result(ir).ty(ir));
    ensure!(source.cast().is_some_and(is_row_major), "needs a source with the default layout");
    ensure!(result.cast().is_some_and(MemRefType::has_identity_layout), "needs a result with the default layout");
    ensure!(source.memory_space() == result.memory_space(), "cannot change the memory space");
    verify_same_element_type(source.element_type_or_self(), result.element_type_or_self())?;
    let sizes = |ty: Type| [ty, ty.element_type_or_self()].map(|ty| ty.shape().unwrap_or_default()).concat();
    ensure!(sizes(source) == sizes(result), "needs {source} and {result} to have the same dimensions in all");
    Ok(())
}

/// Whether its layout, however it is written, is the default one.
fn is_row_major(memref: MemRefType) -> bool {
    memref.strides_and_offset() == memref.with_layout(None).strides_and_offset()
}
