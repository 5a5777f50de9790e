//! The limits of the tile registers.

use marlstone_ir::{Arena, MemRefType, Operation, Result, Value, bail, ensure};
use marlstone_support::verify_index_count;

use crate::{TileLoadOperation, TileStoreOperation, TileType, TileZeroOperation};

/// A tile that fits a register. Products see its rows as 32-bit words.
struct Register {
    rows: i64,
    words: i64,
}

fn register(value: Value, ir: &Arena) -> Result<Register> {
    let ty = value.ty(ir);
    let Some(tile) = ty.cast::<TileType>() else { bail!("needs a tile, not {ty}") };
    let &[rows, columns] = tile.shape() else { bail!("needs a tile of two dimensions, not {ty}") };
    let bits = columns.saturating_mul(tile.element_type().bit_width().unwrap_or_default().into());
    ensure!(rows <= 16, "has {ty}, but a register has at most 16 rows");
    ensure!(bits <= 512 && bits % 32 == 0, "has {ty}, but a row is a multiple of 4 bytes, up to 64");
    Ok(Register { rows, words: bits / 32 })
}

pub(crate) fn zero(zero: TileZeroOperation, ir: &Arena) -> Result<()> {
    register(zero.res(ir), ir).map(drop)
}

fn access(base: Value, indices: &[Value], stride: Option<Value>, ir: &Arena) -> Result<()> {
    let ty = base.ty(ir);
    verify_index_count(ty, indices)?;
    if stride.is_none() {
        ensure!(indices.len() >= 2, "needs a stride, since {ty} has no rows");
        let layout = ty.cast().and_then(MemRefType::strides_and_offset);
        ensure!(layout.is_some_and(|(strides, _)| strides.last() == Some(&1)), "needs contiguous rows in {ty}");
    }
    Ok(())
}

pub(crate) fn load(load: TileLoadOperation, ir: &Arena) -> Result<()> {
    access(load.base(ir), load.indices(ir), load.stride(ir), ir)?;
    register(load.res(ir), ir).map(drop)
}

pub(crate) fn store(store: TileStoreOperation, ir: &Arena) -> Result<()> {
    access(store.base(ir), store.indices(ir), store.stride(ir), ir)?;
    register(store.val(ir), ir).map(drop)
}

pub(crate) fn product(product: Operation, ir: &Arena) -> Result<()> {
    let operands = product.operands(ir);
    let lhs = register(operands[0], ir)?;
    let rhs = register(operands[1], ir)?;
    let sum = register(operands[2], ir)?;
    ensure!(
        lhs.rows == sum.rows && rhs.words == sum.words && lhs.words == rhs.rows,
        "has tiles whose shapes do not make a matrix product"
    );
    let element = |tile: Value| tile.ty(ir).cast().map(TileType::element_type);
    ensure!(element(operands[0]) == element(operands[1]), "needs factors of one element type");
    Ok(())
}
