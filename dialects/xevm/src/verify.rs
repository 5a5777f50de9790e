//! The shapes that the hardware's block accesses support, and the other rules that the declarations cannot state.

use std::ops::RangeInclusive;

use marlstone_ir::{
    Arena, Operation, Result, Value, bail,
    definition::AttributeKind,
    ensure,
    kinds::{I32, Str},
};

use crate::*;

const SUBGROUP_SIZE: i64 = 16;

pub(crate) fn target(target: TargetAttribute) -> Result<()> {
    ensure!((0..=3).contains(&target.level()), "the optimization level is from 0 to 3");
    ensure!(!target.triple().is_empty() && !target.chip().is_empty(), "a target needs a triple and a chip");
    let mut files = target.link_files().into_iter().flatten();
    ensure!(files.all(|file| Str::decode(file) != Some("")), "a file to link needs a name");
    Ok(())
}

pub(crate) fn mma(product: MmaOperation, ir: &Arena) -> Result<()> {
    let ty = product.d(ir).ty(ir);
    ensure!(product.c(ir).is_none_or(|sum| sum.ty(ir) == ty), "needs an accumulator of its result's type, {ty}");
    Ok(())
}

fn element_bits(value: Value, ir: &Arena) -> i64 {
    value.ty(ir).element_type_or_self().bit_width().unwrap_or_default().into()
}

fn block(value: Value, ir: &Arena) -> Result<()> {
    let Some(&[length]) = value.ty(ir).shape() else { return Ok(()) };
    let fits = matches!((length, element_bits(value, ir)), (2 | 4 | 8, _) | (16, 8));
    ensure!(fits, "moves 2, 4 or 8 elements for each lane, or 16 bytes, not {length} elements");
    Ok(())
}

pub(crate) fn block_load(load: BlockLoadOperation, ir: &Arena) -> Result<()> {
    block(load.res(ir), ir)
}

pub(crate) fn block_store(store: BlockStoreOperation, ir: &Arena) -> Result<()> {
    block(store.val(ir), ir)
}

/// What a two-dimensional access moves: `count` tiles side by side.
struct Tiles {
    element_bits: i64,
    width: i64,
    height: i64,
    count: i64,
}

impl Tiles {
    fn of(access: Operation, ir: &Arena) -> Self {
        let number = |name| access.attribute(ir, name).and_then(I32::decode).unwrap_or(1);
        Self {
            element_bits: number("elem_size_in_bits"),
            width: number("tile_width"),
            height: number("tile_height"),
            count: number("v_blocks"),
        }
    }

    fn verify_powers_of_two(&self) -> Result<()> {
        ensure!(matches!(self.element_bits, 8 | 16 | 32), "needs elements of 8, 16 or 32 bits");
        ensure!(matches!(self.height, 1 | 2 | 4 | 8 | 16 | 32), "needs a height that is a power of two up to 32");
        ensure!(matches!(self.count, 1 | 2 | 4 | 8), "needs 1, 2, 4 or 8 blocks");
        Ok(())
    }

    /// The tiles together are at most 64 bytes wide.
    fn verify_within(&self, heights: RangeInclusive<i64>, widths: RangeInclusive<i64>, most: i64) -> Result<()> {
        ensure!(heights.contains(&self.height), "needs a height from {} to {}", heights.start(), heights.end());
        ensure!(widths.contains(&self.width), "needs a width from {} to {}", widths.start(), widths.end());
        ensure!(self.count <= most, "moves at most {most} blocks of such elements");
        ensure!(self.width * self.count * self.element_bits <= 512, "moves rows of at most 64 bytes");
        Ok(())
    }

    /// The widths of a tile from 4 to 64 bytes.
    fn plain_widths(&self) -> RangeInclusive<i64> {
        32 / self.element_bits..=512 / self.element_bits
    }
}

/// Checks the matrix's description as far as it is constant.
fn matrix(access: Operation, ir: &Arena) -> Result<Tiles> {
    let constant = |field| access.values_of(ir, field)[0].constant_i64(ir);
    if let (Some(width), Some(pitch)) = (constant("base_width"), constant("base_pitch")) {
        ensure!(pitch >= width, "has a pitch of {pitch}, which is less than the width of {width}");
    }
    let tiles = Tiles::of(access, ir);
    tiles.verify_powers_of_two()?;
    Ok(tiles)
}

pub(crate) fn load_2d(load: BlockLoad2dOperation, ir: &Arena) -> Result<()> {
    let tiles = matrix(load.into(), ir)?;
    let is_packed = load.pack_register(ir);
    match (load.transpose(ir), is_packed, tiles.element_bits) {
        (true, true, _) => bail!("cannot both transpose and pack"),
        (false, false, 32) => tiles.verify_within(1..=32, tiles.plain_widths(), 2)?,
        (false, false, _) => tiles.verify_within(1..=32, tiles.plain_widths(), 4)?,
        (true, false, 32) => tiles.verify_within(1..=32, 1..=8, 1)?,
        (true, false, _) => bail!("can transpose only 32-bit elements"),
        (false, true, 32) => bail!("can pack only 8-bit and 16-bit elements"),
        (false, true, bits) => tiles.verify_within(32 / bits..=32, 32 / bits..=16, 4)?,
    }
    let result = load.res(ir);
    let expected = tiles.element_bits * tiles.width * tiles.height * tiles.count / SUBGROUP_SIZE;
    let length = marlstone_support::shape_of(result, ir)[0];
    ensure!(length.checked_mul(element_bits(result, ir)) == Some(expected), "gives each lane {expected} bits");
    if is_packed || tiles.element_bits == 32 {
        ensure!(element_bits(result, ir) == 32, "gives elements of 32 bits");
    }
    ensure!(!is_packed || tiles.width == SUBGROUP_SIZE, "can pack only tiles that are {SUBGROUP_SIZE} elements wide");
    Ok(())
}

pub(crate) fn store_2d(store: BlockStore2dOperation, ir: &Arena) -> Result<()> {
    let tiles = matrix(store.into(), ir)?;
    ensure!(tiles.height <= 8, "writes at most 8 rows");
    let fits = matches!((tiles.element_bits, tiles.width), (8, 16 | 32) | (16 | 32, 16));
    ensure!(fits, "needs rows of 16 elements of 8, 16 or 32 bits, or of 32 bytes");
    Ok(())
}

pub(crate) fn prefetch_2d(prefetch: Operation, ir: &Arena) -> Result<()> {
    let tiles = matrix(prefetch, ir)?;
    let fits = matches!((tiles.element_bits, tiles.width), (_, 16) | (8, 32) | (32, 8));
    ensure!(fits, "needs rows of 16 elements or of 32 bytes");
    Ok(())
}
