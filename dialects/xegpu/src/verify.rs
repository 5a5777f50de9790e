//! The rules that the declarations cannot state.
//!
//! An access is written either for a whole subgroup, and its vector has the descriptor's shape, or for one lane, and
//! its vector is a flat share of the descriptor's elements.

use marlstone_ir::{
    Arena, Attribute, Operation, Result, Type, Value, bail, definition::AttributeKind, ensure, kinds::*,
};
use marlstone_support::{MixedList, shape_of};

use crate::{attributes::Dealing, constraints::memory_space, *};

/// The constraints have made sure of the type.
fn tile_of<'c>(descriptor: Value, ir: &Arena<'c>) -> TensorDescriptorType<'c> {
    descriptor.ty(ir).cast().expect("a tensor descriptor")
}

fn count(shape: &[i64]) -> i64 {
    shape.iter().fold(1, |count, &size| count.saturating_mul(size))
}

fn element_of<'c>(value: Value, ir: &Arena<'c>) -> Type<'c> {
    value.ty(ir).element_type_or_self()
}

fn holds(value: Value, element: Type, ir: &Arena) -> Result<()> {
    ensure!(element_of(value, ir) == element, "needs elements of {element}, but has {}", value.ty(ir));
    Ok(())
}

fn hints(access: Operation, ir: &Arena, forbidden: &[CacheHint]) -> Result<()> {
    for level in ["l1_hint", "l2_hint", "l3_hint"] {
        if let Some(hint) = access.attribute(ir, level).and_then(CacheHint::decode) {
            ensure!(!forbidden.contains(&hint), "cannot have `{hint}` as its `{level}`");
        }
    }
    Ok(())
}

fn read_hints(access: impl Into<Operation>, ir: &Arena) -> Result<()> {
    hints(access.into(), ir, &[CacheHint::WriteBack, CacheHint::WriteThrough])
}

fn write_hints(access: impl Into<Operation>, ir: &Arena) -> Result<()> {
    hints(access.into(), ir, &[CacheHint::Streaming, CacheHint::ReadInvalidate])
}

fn same_memory(base: Value, tile: TensorDescriptorType, ir: &Arena) -> Result<()> {
    ensure!(memory_space(base.ty(ir)) == tile.memory_space() as i64, "has a source in another memory space");
    Ok(())
}

/// The length of a list whose dynamic entries are operands.
fn list_length(statics: Option<&[i64]>, dynamics: &[Value]) -> Result<usize> {
    let statics = statics.unwrap_or_default();
    MixedList::new(statics, dynamics).verify("offsets, sizes or strides", statics.len())?;
    Ok(statics.len())
}

/// Checks that an access is to a block, with no offsets or one for each dimension.
fn block_access<'c>(access: impl Into<Operation>, ir: &Arena<'c>) -> Result<TensorDescriptorType<'c>> {
    let access = access.into();
    let tile = tile_of(access.values_of(ir, "descriptor")[0], ir);
    ensure!(tile.chunk_size().is_none(), "needs the descriptor of a block, not a scattered one");
    let statics = access.attribute(ir, "const_offsets").and_then(I64Array::decode);
    let offsets = list_length(statics, access.values_of(ir, "offsets"))?;
    ensure!(offsets == 0 || offsets == tile.shape().len(), "needs one offset for each dimension of {tile}");
    Ok(tile)
}

pub(crate) fn create_nd_tdesc(create: CreateNdDescriptorOperation, ir: &Arena) -> Result<()> {
    let (source, tile) = (create.source(ir), tile_of(create.descriptor(ir), ir));
    same_memory(source, tile, ir)?;
    let own_rank = source.ty(ir).shape().map(<[i64]>::len);
    let given = |statics, dynamics| list_length(statics, dynamics).map(|length| Some(length).filter(|&it| it > 0));
    let sizes = given(create.const_shape(ir), create.shape(ir))?.or(own_rank);
    let strides = given(create.const_strides(ir), create.strides(ir))?.or(own_rank);
    let Some(rank) = sizes.filter(|_| strides.is_some()) else { bail!("needs a shape and strides for an address") };
    let offsets = given(create.const_offsets(ir), create.offsets(ir))?.unwrap_or(rank);
    ensure!(strides == Some(rank) && offsets == rank, "needs as many offsets and strides as sizes");
    ensure!(tile.shape().len() <= rank, "describes more dimensions than its source has");
    if own_rank.is_some() {
        holds(source, tile.element_type(), ir)?;
    }
    ensure!(tile.chunk_size().is_none(), "describes a block, so its result cannot be scattered");
    Ok(())
}

pub(crate) fn update_nd_offset(update: UpdateNdOffsetOperation, ir: &Arena) -> Result<()> {
    block_access(update, ir)?;
    ensure!(!update.const_offsets(ir).is_empty(), "needs one offset for each dimension");
    Ok(())
}

pub(crate) fn prefetch_nd(prefetch: Operation, ir: &Arena) -> Result<()> {
    block_access(prefetch, ir)?;
    read_hints(prefetch, ir)
}

/// Whether the value is one lane's share of the blocks, in which case it must be an even one.
fn is_lane_share(value: Value, tile: TensorDescriptorType, ir: &Arena) -> Result<bool> {
    holds(value, tile.element_type(), ir)?;
    let total = count(tile.shape()).saturating_mul(tile.array_length());
    let &[length] = shape_of(value, ir) else { return Ok(false) };
    if length >= total {
        return Ok(false);
    }
    ensure!(tile.layout().is_none(), "works for one lane, so its descriptor takes no layout");
    ensure!(total % length == 0, "cannot share out {tile} in parts of {length}");
    Ok(true)
}

pub(crate) fn load_nd(load: LoadNdOperation, ir: &Arena) -> Result<()> {
    let (tile, value) = (block_access(load, ir)?, load.value(ir));
    ensure!(tile.shape().len() <= 2, "reads blocks of one or two dimensions");
    read_hints(load, ir)?;
    if is_lane_share(value, tile, ir)? {
        return Ok(());
    }
    let (mut expected, found) = (tile.shape().to_vec(), shape_of(value, ir));
    if let Some(order) = load.transpose(ir) {
        // A transposition or packing that does not fit the block has no effect.
        let size = |&dimension: &i64| tile.shape().get(usize::try_from(dimension).ok()?).copied();
        expected = order.iter().map(size).collect::<Option<_>>().unwrap_or(expected);
    }
    if let (true, &[rows, columns], Some(&factor)) = (load.packed(ir), &expected[..], found.last()) {
        expected = vec![rows / factor, columns, factor];
    }
    if tile.array_length() > 1 {
        expected.insert(0, tile.array_length());
    }
    ensure!(found == expected, "gives the shape {expected:?} for {tile}, not {found:?}");
    Ok(())
}

pub(crate) fn store_nd(store: StoreNdOperation, ir: &Arena) -> Result<()> {
    let (tile, value) = (block_access(store, ir)?, store.value(ir));
    ensure!(tile.shape().len() <= 2, "writes blocks of one or two dimensions");
    write_hints(store, ir)?;
    ensure!(tile.array_length() <= 1, "writes one block, not an array of them");
    let fits = is_lane_share(value, tile, ir)? || shape_of(value, ir) == tile.shape();
    ensure!(fits, "cannot write {} to {tile}", value.ty(ir));
    Ok(())
}

/// The shape of a scattered descriptor's offsets and masks.
fn chunk_grid<'c>(tile: TensorDescriptorType<'c>) -> Result<&'c [i64]> {
    let Some(size) = tile.chunk_size() else { bail!("needs a scattered descriptor, not {tile}") };
    Ok(&tile.shape()[..tile.shape().len() - usize::from(size > 1)])
}

fn one_for_each_chunk(vector: Value, tile: TensorDescriptorType, ir: &Arena) -> Result<()> {
    let grid = chunk_grid(tile)?;
    ensure!(shape_of(vector, ir) == grid, "needs the shape {grid:?} in place of {}", vector.ty(ir));
    Ok(())
}

pub(crate) fn create_tdesc(create: CreateDescriptorOperation, ir: &Arena) -> Result<()> {
    let tile = tile_of(create.descriptor(ir), ir);
    same_memory(create.source(ir), tile, ir)?;
    one_for_each_chunk(create.offsets(ir), tile, ir)
}

pub(crate) fn update_offset(update: UpdateOffsetOperation, ir: &Arena) -> Result<()> {
    one_for_each_chunk(update.offsets(ir), tile_of(update.descriptor(ir), ir), ir)
}

/// The descriptor that a scattered access goes through, unless it has a base and offsets.
fn scattered_tile<'c>(base: Value, offsets: Option<Value>, ir: &Arena<'c>) -> Result<Option<TensorDescriptorType<'c>>> {
    let tile = base.ty(ir).cast::<TensorDescriptorType>();
    ensure!(tile.is_some() != offsets.is_some(), "takes either a descriptor, or a base and offsets");
    tile.map(chunk_grid).transpose()?;
    Ok(tile)
}

pub(crate) fn prefetch(prefetch: PrefetchOperation, ir: &Arena) -> Result<()> {
    scattered_tile(prefetch.source(ir), prefetch.offsets(ir), ir)?;
    read_hints(prefetch, ir)?;
    let is_address = prefetch.source(ir).ty(ir).is_integer();
    ensure!(
        is_address == prefetch.offset_align_byte(ir).is_some(),
        "takes `offset_align_byte` exactly when its source is an address"
    );
    Ok(())
}

fn scattered_access(access: Operation, base: Value, value: Value, ir: &Arena) -> Result<()> {
    let offsets = access.values_of(ir, "offsets").first().copied();
    let mask = access.values_of(ir, "mask")[0];
    let shape = shape_of(value, ir);
    if let Some(tile) = scattered_tile(base, offsets, ir)? {
        let chunk = tile.chunk_size().unwrap_or(1);
        if shape.is_empty() {
            ensure!(chunk == 1 && shape_of(mask, ir).is_empty(), "moves one element, so it takes no chunk or vector");
            return Ok(());
        }
        holds(value, tile.element_type(), ir)?;
        one_for_each_chunk(mask, tile, ir)?;
        if shape == [chunk] {
            ensure!(tile.layout().is_none(), "works for one lane, so its descriptor takes no layout");
        } else {
            ensure!(shape == tile.shape(), "moves one chunk or the whole of {tile}, not {}", value.ty(ir));
        }
        return Ok(());
    }
    if base.ty(ir).is_shaped() {
        holds(value, element_of(base, ir), ir)?;
    }
    let chunk = access.attribute(ir, "chunk_size").and_then(I64::decode).unwrap_or(1);
    let grid = shape_of(mask, ir);
    let has_scalars = grid.is_empty() && offsets.is_some_and(|offset| offset.ty(ir).is_index());
    if shape.is_empty() {
        ensure!(chunk <= 1 && has_scalars, "moves one element, so it takes no chunk or vector");
        return Ok(());
    }
    if has_scalars || chunk > 1 && shape.len() == 1 {
        ensure!(count(shape) == chunk, "works for one lane, so it moves one chunk of {chunk}");
    }
    let expected = &shape[..shape.len() - usize::from(chunk > 1)];
    let is_one_lane = count(grid) == 1 && (chunk > 1 || count(shape) == 1);
    let fits = !grid.is_empty() && (grid == expected || is_one_lane);
    ensure!(has_scalars || fits, "needs a mask with one bit for each chunk of {}", value.ty(ir));
    Ok(())
}

pub(crate) fn load(load: LoadOperation, ir: &Arena) -> Result<()> {
    read_hints(load, ir)?;
    scattered_access(load.into(), load.source(ir), load.value(ir), ir)
}

pub(crate) fn store(store: StoreOperation, ir: &Arena) -> Result<()> {
    write_hints(store, ir)?;
    scattered_access(store.into(), store.dest(ir), store.value(ir), ir)
}

pub(crate) fn atomic_rmw(update: AtomicRmwOperation, ir: &Arena) -> Result<()> {
    let tile = tile_of(update.descriptor(ir), ir);
    for value in [update.value(ir), update.result(ir)] {
        holds(value, tile.element_type(), ir)?;
        ensure!(shape_of(value, ir) == tile.shape(), "needs {} to have the shape of {tile}", value.ty(ir));
    }
    Ok(())
}

pub(crate) fn dpas(product: DpasOperation, ir: &Arena) -> Result<()> {
    let result = product.result(ir);
    ensure!(product.acc(ir).is_none_or(|sum| sum.ty(ir) == result.ty(ir)), "needs an accumulator of its result's type");
    let (rhs, sum) = (shape_of(product.rhs(ir), ir), shape_of(result, ir));
    match (shape_of(product.lhs(ir), ir), rhs, sum) {
        ([_], [length], [_]) => {
            let width = element_of(product.rhs(ir), ir).bit_width().unwrap_or(32);
            ensure!(length % i64::from((32 / width).max(1)) == 0, "needs a second factor made of 32-bit words");
        }
        (&[rows, depth], &[groups, columns, ref packing @ ..], [_, _]) => {
            ensure!(groups.saturating_mul(count(packing)) == depth, "has factors whose inner sizes differ");
            ensure!(sum == [rows, columns], "gives a matrix of {rows} by {columns}");
        }
        _ => bail!("needs three flat vectors or three matrices, of which the second may be packed"),
    }
    Ok(())
}

pub(crate) fn convert_layout(convert: ConvertLayoutOperation, ir: &Arena) -> Result<()> {
    let shape = shape_of(convert.source(ir), ir);
    let layouts = [convert.input_layout(ir), convert.target_layout(ir)].map(Dealing::of);
    let [Some(from), Some(to)] = layouts else { bail!("needs two layouts") };
    ensure!(
        from.layout.sg_layout().is_some() == to.layout.sg_layout().is_some(),
        "needs both layouts to be for a workgroup, or both for a subgroup"
    );
    ensure!(from.divides(shape) && to.divides(shape), "has a layout that does not divide its vector");
    Ok(())
}

fn matrix_of<'c>(descriptor: Value, ir: &Arena<'c>) -> MemoryDescriptorType<'c> {
    descriptor.ty(ir).cast().expect("a memory descriptor")
}

pub(crate) fn create_mem_desc(create: CreateMemoryDescriptorOperation, ir: &Arena) -> Result<()> {
    let bits = |shape, element: Type| count(shape).saturating_mul(element.bit_width().unwrap_or_default().into());
    let (source, matrix) = (create.source(ir), matrix_of(create.mem_desc(ir), ir));
    ensure!(
        bits(shape_of(source, ir), element_of(source, ir)) == bits(matrix.shape(), matrix.element_type()),
        "needs a buffer of exactly the size of {matrix}"
    );
    Ok(())
}

fn matrix_access(access: Operation, value: Value, ir: &Arena) -> Result<()> {
    let matrix = matrix_of(access.values_of(ir, "mem_desc")[0], ir);
    list_length(access.attribute(ir, "const_offsets").and_then(I64Array::decode), access.values_of(ir, "offsets"))?;
    holds(value, matrix.element_type(), ir)?;
    let is_block_io = access.attribute(ir, "subgroup_block_io").is_some();
    let shape = shape_of(value, ir);
    if shape.is_empty() {
        ensure!(!is_block_io, "needs a vector for `subgroup_block_io`");
        return Ok(());
    }
    ensure!(matrix.shape().len() == 2, "needs a matrix of two dimensions, not {matrix}");
    if shape.len() == 2 {
        ensure!(shape.iter().zip(matrix.shape()).all(|(part, whole)| part <= whole), "moves more than {matrix} holds");
    }
    if is_block_io { block_io(matrix, shape, access.attribute(ir, "layout")) } else { Ok(()) }
}

/// The lanes of a subgroup together move one contiguous block.
fn block_io(matrix: MemoryDescriptorType, shape: &[i64], layout: Option<Attribute>) -> Result<()> {
    let entry = |name| matrix.layout()?.entries().get(name).and_then(ArrayOf::<I64>::decode);
    let strides = entry("stride").unwrap_or_else(|| vec![matrix.shape()[1], 1]);
    ensure!(shape.len() == 2 || strides.first() != Some(&1), "needs a row-major matrix for `subgroup_block_io`");
    let Some(dealing) = layout.and_then(Dealing::of) else { return Ok(()) };
    let per_lane = dealing.sizes(dealing.layout.lane_data());
    let Some((_, outer)) = per_lane.split_last() else { return Ok(()) };
    ensure!(outer.iter().all(|&size| size == 1), "gives each lane part of one row with `subgroup_block_io`");
    let lanes = dealing.sizes(dealing.layout.lane_layout());
    let block = entry("block").unwrap_or_else(|| matrix.shape().to_vec());
    ensure!(block.starts_with(&lanes), "needs its lanes to be laid out as the matrix's blocks");
    let are_adjacent = lanes.iter().zip(strides).all(|(&count, stride)| count == 1 || stride == 1);
    ensure!(are_adjacent, "needs its lanes to lie side by side in memory");
    Ok(())
}

pub(crate) fn load_matrix(load: LoadMatrixOperation, ir: &Arena) -> Result<()> {
    matrix_access(load.into(), load.res(ir), ir)
}

pub(crate) fn store_matrix(store: StoreMatrixOperation, ir: &Arena) -> Result<()> {
    matrix_access(store.into(), store.data(ir), ir)
}
