//! Asynchronous copies, prefetches and addresses.

use marlstone_ir::{Arena, Result, Value, bail, ensure};
use marlstone_llvm::constraints::{DEFAULT_POINTER, GLOBAL_POINTER, SHARED_POINTER};

use crate::{constraints::*, *};

pub(crate) fn async_copy(copy: CpAsyncOperation, ir: &Arena) -> Result<()> {
    match (copy.modifier(ir), copy.size(ir)) {
        (CacheModifier::Ca, 4 | 8 | 16) | (CacheModifier::Cg, 16) => Ok(()),
        (modifier, size) => bail!("copies 4, 8 or 16 bytes with ca and 16 with cg, not {size} with {modifier}"),
    }
}

pub(crate) fn bulk_load(copy: CpAsyncBulkGlobalToSharedClusterOperation, ir: &Arena) -> Result<()> {
    let is_for_one_block = SHARED_POINTER.accepts(copy.dst_mem(ir).ty(ir));
    ensure!(!is_for_one_block || copy.multicast_mask(ir).is_none(), "cannot multicast to one block's memory");
    Ok(())
}

fn load_coordinates(mode: TmaLoadMode, coordinates: &[Value], offsets: &[Value]) -> Result<()> {
    let rank = coordinates.len();
    let least = match mode {
        TmaLoadMode::Tile => 1,
        TmaLoadMode::Im2col | TmaLoadMode::Im2colW | TmaLoadMode::Im2colW128 => 3,
        TmaLoadMode::TileGather4 => 5,
    };
    coordinate_count(least, coordinates)?;
    let expected = match mode {
        TmaLoadMode::Tile | TmaLoadMode::TileGather4 => 0,
        TmaLoadMode::Im2col => rank - 2,
        TmaLoadMode::Im2colW | TmaLoadMode::Im2colW128 => 2,
    };
    ensure!(offsets.len() == expected, "needs {expected} offsets in the mode {mode}, but has {}", offsets.len());
    Ok(())
}

fn store_coordinates(mode: TmaStoreMode, coordinates: &[Value]) -> Result<()> {
    let least = match mode {
        TmaStoreMode::Tile => 1,
        TmaStoreMode::Im2col => 3,
        TmaStoreMode::TileScatter4 => 5,
    };
    coordinate_count(least, coordinates)
}

fn coordinate_count(least: usize, coordinates: &[Value]) -> Result<()> {
    let count = coordinates.len();
    ensure!((least..=5).contains(&count), "needs at least {least} and at most 5 coordinates, but has {count}");
    Ok(())
}

pub(crate) fn tensor_load(copy: CpAsyncBulkTensorGlobalToSharedClusterOperation, ir: &Arena) -> Result<()> {
    let (mode, is_for_one_block) = (copy.mode(ir), copy.is_cta_only(ir));
    if copy.predicate(ir).is_some() {
        ensure!(!is_for_one_block, "cannot have both `isCTAOnly` and a predicate");
        ensure!(matches!(mode, TmaLoadMode::Tile | TmaLoadMode::Im2col), "cannot have a predicate in the mode {mode}");
    } else {
        let expected = if is_for_one_block { SHARED_POINTER } else { CLUSTER_POINTER };
        ensure!(expected.accepts(copy.dst_mem(ir).ty(ir)), "needs its destination to be {expected}");
        let involves_others = copy.multicast_mask(ir).is_some() || copy.group(ir).is_some();
        ensure!(!(is_for_one_block && involves_others), "cannot have a multicast mask or a group with `isCTAOnly`");
    }
    load_coordinates(mode, copy.coordinates(ir), copy.im2col_offsets(ir))
}

pub(crate) fn tensor_prefetch(prefetch: CpAsyncBulkTensorPrefetchOperation, ir: &Arena) -> Result<()> {
    load_coordinates(prefetch.mode(ir), prefetch.coordinates(ir), prefetch.im2col_offsets(ir))
}

pub(crate) fn tensor_store(copy: CpAsyncBulkTensorSharedCTAToGlobalOperation, ir: &Arena) -> Result<()> {
    let is_plain = copy.mode(ir) == TmaStoreMode::Tile && copy.l2_cache_hint(ir).is_none();
    ensure!(is_plain || copy.predicate(ir).is_none(), "needs the mode tile and no cache hint to have a predicate");
    store_coordinates(copy.mode(ir), copy.coordinates(ir))
}

pub(crate) fn tensor_reduce(copy: CpAsyncBulkTensorReduceOperation, ir: &Arena) -> Result<()> {
    ensure!(copy.mode(ir) != TmaStoreMode::TileScatter4, "cannot scatter");
    store_coordinates(copy.mode(ir), copy.coordinates(ir))
}

pub(crate) fn prefetch(prefetch: PrefetchOperation, ir: &Arena) -> Result<()> {
    match (prefetch.cache_level(ir), prefetch.tensormap(ir)) {
        (Some(level), false) => cache_line_prefetch(prefetch, level, ir),
        (None, true) => tensor_map_prefetch(prefetch, ir),
        _ => bail!("needs exactly one of a cache level and `tensormap`"),
    }
}

fn tensor_map_prefetch(prefetch: PrefetchOperation, ir: &Arena) -> Result<()> {
    let address = prefetch.addr(ir).ty(ir);
    let is_generic = DEFAULT_POINTER.accepts(address);
    ensure!(is_generic || CONSTANT_POINTER.accepts(address), "needs a generic or constant pointer to a tensor map");
    ensure!(prefetch.evict_priority(ir).is_none(), "cannot give a tensor map an eviction priority");
    ensure!(is_generic || !prefetch.in_param_space(ir), "needs a generic pointer for `in_param_space`");
    Ok(())
}

fn cache_line_prefetch(prefetch: PrefetchOperation, level: CacheLevel, ir: &Arena) -> Result<()> {
    let address = prefetch.addr(ir).ty(ir);
    ensure!(!CONSTANT_POINTER.accepts(address), "cannot bring constant memory into {level}");
    if prefetch.uniform(ir) {
        let is_valid = level == CacheLevel::L1 && DEFAULT_POINTER.accepts(address);
        ensure!(is_valid, "needs the level L1 and a generic pointer to be uniform");
    }
    if let Some(priority) = prefetch.evict_priority(ir) {
        let is_valid = level == CacheLevel::L2 && GLOBAL_POINTER.accepts(address);
        ensure!(is_valid, "needs the level L2 and a global pointer to have an eviction priority");
        let is_known = matches!(priority, EvictionPriority::EvictNormal | EvictionPriority::EvictLast);
        ensure!(is_known, "needs evict_normal or evict_last, not {priority}");
    }
    ensure!(prefetch.predicate(ir).is_none(), "can have a predicate only for a tensor map");
    Ok(())
}

pub(crate) fn bulk_store(store: BulkStoreOperation, ir: &Arena) -> Result<()> {
    ensure!(store.init_val(ir) == 0, "can only store zeros");
    Ok(())
}

pub(crate) fn mapped_address(mapping: MapaOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (mapping.a(ir).ty(ir), mapping.res(ir).ty(ir));
    ensure!(DEFAULT_POINTER.accepts(source) == DEFAULT_POINTER.accepts(result), "cannot map {source} to {result}");
    Ok(())
}
