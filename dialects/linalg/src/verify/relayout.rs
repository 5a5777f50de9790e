//! Packing, and the Winograd transforms.

use marlstone_ir::{Arena, DYNAMIC, Result, Value, ensure};
use marlstone_support::{MixedList, extent, shape_of};

use super::are_distinct_dimensions;
use crate::{
    PackOperation, UnpackOperation, WinogradFilterTransformOperation, WinogradInputTransformOperation,
    WinogradOutputTransformOperation,
};

pub(crate) fn pack(pack: PackOperation, ir: &Arena) -> Result<()> {
    let (plain, packed) = (shape_of(pack.source(ir), ir), shape_of(pack.dest(ir), ir));
    let (tiles, tiled, order) = (pack.tile_sizes(ir), pack.inner_dims_pos(ir), pack.outer_dims_perm(ir));
    tiling(ir, plain, packed, tiles, tiled, order)?;
    if let Some(padding) = pack.padding_value(ir) {
        let element = pack.source(ir).ty(ir).element_type_or_self();
        ensure!(padding.ty(ir) == element, "needs to pad with {element}, not {}", padding.ty(ir));
        return Ok(());
    }
    for (&dimension, tile) in tiled.iter().zip(tiles.iter()) {
        let tile_count = packed[order.iter().position(|&it| it == dimension).unwrap_or(dimension as usize)];
        let (size, divisor) = (plain[dimension as usize], tile.constant(ir).unwrap_or(tile_count));
        ensure!(
            size == DYNAMIC || divisor == DYNAMIC || size.checked_rem(divisor).is_none_or(|rest| rest == 0),
            "needs a `padding_value`, as its tiles do not divide dimension {dimension}"
        );
    }
    Ok(())
}

pub(crate) fn unpack(unpack: UnpackOperation, ir: &Arena) -> Result<()> {
    let (plain, packed) = (shape_of(unpack.dest(ir), ir), shape_of(unpack.source(ir), ir));
    tiling(ir, plain, packed, unpack.tile_sizes(ir), unpack.inner_dims_pos(ir), unpack.outer_dims_perm(ir))
}

/// `packed` counts the tiles in each dimension of `plain`, in `order`, and then has the dimensions of one tile.
fn tiling(ir: &Arena, plain: &[i64], packed: &[i64], tiles: MixedList, tiled: &[i64], order: &[i64]) -> Result<()> {
    let rank = plain.len();
    tiles.verify("tile sizes", tiled.len())?;
    ensure!(tiles.iter().all(|tile| tile.constant(ir) != Some(0)), "cannot have tiles of size 0");
    ensure!(are_distinct_dimensions(tiled, rank), "needs distinct dimensions below {rank} in `inner_dims_pos`");
    ensure!(
        order.is_empty() || order.len() == rank && are_distinct_dimensions(order, rank),
        "needs a permutation of {rank} dimensions in `outer_dims_perm`"
    );
    ensure!(packed.len() == rank + tiled.len(), "needs the packed tensor to have rank {}", rank + tiled.len());
    ensure!(packed[rank..] == *tiles.statics, "needs the packed tensor to end in the dimensions of a tile");
    let mut counts = plain.to_vec();
    for (&dimension, &tile) in tiled.iter().zip(tiles.statics) {
        let size = &mut counts[dimension as usize];
        let is_known = *size != DYNAMIC && tile != DYNAMIC;
        *size = if is_known { size.unsigned_abs().div_ceil(tile.unsigned_abs()) as i64 } else { DYNAMIC };
    }
    for (index, &declared) in packed[..rank].iter().enumerate() {
        let count = counts[order.get(index).map_or(index, |&source| source as usize)];
        ensure!(extent::are_compatible(count, declared), "needs size {count} in packed dimension {index}");
    }
    Ok(())
}

pub(crate) fn winograd_filter_transform(transform: WinogradFilterTransformOperation, ir: &Arena) -> Result<()> {
    let (filter, (outputs, taps)) = (shape_of(transform.filter(ir), ir), transform.fmr(ir).outputs_and_taps());
    let window = [filter[1], filter[2]];
    ensure!(
        [[taps, taps], [taps, 1], [1, taps]].contains(&window),
        "needs a filter of {taps}x{taps}, {taps}x1 or 1x{taps}"
    );
    let [height, width] = window.map(|size| if size == taps { outputs + taps - 1 } else { 1 });
    output_fits(transform.output(ir), ir, &[height, width, filter[3], filter[0]])
}

pub(crate) fn winograd_input_transform(transform: WinogradInputTransformOperation, ir: &Arena) -> Result<()> {
    let (input, output) = (shape_of(transform.input(ir), ir), shape_of(transform.output(ir), ir));
    let (outputs, taps) = transform.fmr(ir).outputs_and_taps();
    let [(height, rows), (width, columns)] = [0, 1].map(|axis| match (input[axis + 1], output[axis]) {
        (DYNAMIC, _) => (outputs + taps - 1, DYNAMIC),
        (size, 1) => (1, size),
        (size, _) => (outputs + taps - 1, (size - (taps - 1)) / outputs),
    });
    output_fits(transform.output(ir), ir, &[height, width, rows, columns, input[0], input[3]])
}

pub(crate) fn winograd_output_transform(transform: WinogradOutputTransformOperation, ir: &Arena) -> Result<()> {
    let (tiles, (outputs, taps)) = (shape_of(transform.value(ir), ir), transform.fmr(ir).outputs_and_taps());
    let [height, width] = [0, 1].map(|axis| match (tiles[axis], tiles[axis + 2]) {
        (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
        (1, count) => Ok(count),
        (size, count) => {
            ensure!(size == outputs + taps - 1, "needs tiles of size 1 or {}, not {size}", outputs + taps - 1);
            Ok(extent::multiply(count, outputs))
        }
    });
    output_fits(transform.output(ir), ir, &[tiles[4], height?, width?, tiles[5]])
}

fn output_fits(output: Value, ir: &Arena, expected: &[i64]) -> Result<()> {
    for (index, (&size, &expected)) in shape_of(output, ir).iter().zip(expected).enumerate() {
        ensure!(extent::are_compatible(size, expected), "needs size {expected} in dimension {index} of its output");
    }
    Ok(())
}
