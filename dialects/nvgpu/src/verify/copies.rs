//! Copies and tensor maps.

use marlstone_gpu::{has_contiguous_rows, verify_in_workgroup_memory};
use marlstone_ir::{Arena, Result, Type, Value, bail, ensure};
use marlstone_support::{verify_index_count, verify_same_element_type};

use crate::*;

const MOST_DIMENSIONS: usize = 5;
const LONGEST_SIDE: i64 = 256;

pub(super) fn element_bits(ty: Type) -> Result<i64> {
    let element = ty.element_type_or_self();
    let Some(bits) = element.bit_width() else { bail!("needs integers or floats, not {element}") };
    Ok(bits.into())
}

pub(crate) fn async_copy(copy: DeviceAsyncCopyOperation, ir: &Arena) -> Result<()> {
    let (source, target) = (copy.src(ir).ty(ir), copy.dst(ir).ty(ir));
    for ty in [source, target] {
        ensure!(has_contiguous_rows(ty), "needs the last stride of {ty} to be 1");
    }
    verify_in_workgroup_memory(target)?;
    verify_same_element_type(source, target)?;
    verify_index_count(source, copy.src_indices(ir))?;
    verify_index_count(target, copy.dst_indices(ir))?;
    let bytes = copy.dst_elements(ir).saturating_mul(element_bits(target)?) / 8;
    ensure!(matches!(bytes, 4 | 8 | 16), "copies 4, 8 or 16 bytes, not {bytes}");
    ensure!(bytes == 16 || !copy.bypass_l1(ir), "must copy 16 bytes to bypass the L1 cache");
    Ok(())
}

fn row_bytes(tile: Type) -> Result<i64> {
    let length = tile.shape().and_then(<[i64]>::last).copied().unwrap_or(1);
    Ok(length * element_bits(tile)? / 8)
}

/// The type of a value that is constrained to be a tensor map, if the copy engine can move its boxes.
pub(super) fn tensor_map<'c>(value: Value, ir: &Arena<'c>) -> Result<TensorMapType<'c>> {
    let Some(map) = value.ty(ir).cast::<TensorMapType>() else { bail!("needs a tensor map") };
    let tile = map.tensor();
    let shape = tile.shape().unwrap_or_default();
    ensure!(map.interleave() == TensorMapInterleave::None, "cannot use an interleaved tensor map");
    verify_in_workgroup_memory(tile)?;
    let has_valid_sizes = shape.iter().all(|size| (1..=LONGEST_SIDE).contains(size));
    ensure!(has_valid_sizes, "needs each size of {tile} to be static and from 1 to {LONGEST_SIDE}");
    let swizzled_bytes = match map.swizzle() {
        TensorMapSwizzle::None => None,
        TensorMapSwizzle::Swizzle32b => Some(32),
        TensorMapSwizzle::Swizzle64b => Some(64),
        TensorMapSwizzle::Swizzle128b => Some(128),
    };
    if let Some(bytes) = swizzled_bytes.filter(|_| shape.len() > 1) {
        ensure!(row_bytes(tile)? == bytes, "needs the rows of {tile} to have the {bytes} bytes that it swizzles");
    }
    Ok(map)
}

fn tensor_copy(map: Value, shared: Value, coordinates: &[Value], ir: &Arena) -> Result<()> {
    let (tile, shared) = (tensor_map(map, ir)?.tensor(), shared.ty(ir));
    verify_same_element_type(tile, shared)?;
    verify_in_workgroup_memory(shared)?;
    ensure!(tile.shape() == shared.shape(), "needs {shared} to have the shape of {tile}");
    ensure!(row_bytes(tile)? % 16 == 0, "needs the rows of {tile} to have a multiple of 16 bytes");
    ensure!(coordinates.len() <= MOST_DIMENSIONS, "takes at most {MOST_DIMENSIONS} coordinates");
    verify_index_count(tile, coordinates)
}

pub(crate) fn tensor_load(load: TmaAsyncLoadOperation, ir: &Arena) -> Result<()> {
    tensor_copy(load.tensor_map_descriptor(ir), load.dst(ir), load.coordinates(ir), ir)
}

pub(crate) fn tensor_store(store: TmaAsyncStoreOperation, ir: &Arena) -> Result<()> {
    tensor_copy(store.tensor_map_descriptor(ir), store.src(ir), store.coordinates(ir), ir)
}

pub(crate) fn create_tensor_map(creation: TmaCreateDescriptorOperation, ir: &Arena) -> Result<()> {
    ensure!(creation.box_dimensions(ir).len() <= MOST_DIMENSIONS, "takes at most {MOST_DIMENSIONS} sizes");
    tensor_map(creation.tensor_map(ir), ir).map(drop)
}
