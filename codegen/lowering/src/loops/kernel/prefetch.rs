//! Fetches a product's panels ahead of their use. A model's weights are larger than the caches, so they come from memory.

use marlstone_arith as arith;
use marlstone_memref::PrefetchOperation;
use marlstone_support::{Mixed, indexed_shape};

use super::emit::{Cell, Tile};
use crate::Emitter;

const CACHE_LINE_BYTES: i64 = 64;
/// How far ahead a panel is fetched if only one tile reads it.
const DISTANCE_BYTES: i64 = 2048;
/// The hints for the first-level cache, and for the second.
const NEAR: i64 = 3;
const FAR: i64 = 2;

/// Emits the hints for one step of a tile. They may name a place past the end, which does no harm.
pub(super) fn prefetch(tile: &Tile, emitter: &mut Emitter) {
    let kernel = tile.kernel;
    let reduction = &kernel.reduction;
    let is_packed = |&input: &usize| kernel.panels.is_some() && reduction.uses(input, kernel.columns);
    let Some(input) = reduction.step.operands.iter().copied().find(is_packed) else { return };
    let ty = kernel.nest.operands[input].value.ty(emitter);
    let element_bytes = i64::from(ty.element_type_or_self().bit_width().unwrap_or(64).div_ceil(8));
    let line = (CACHE_LINE_BYTES / element_bytes).max(1);
    let lines = (indexed_shape(ty).last().copied().unwrap_or(1) - 1) / line + 1;
    let fetch = |emitter: &mut Emitter, tile: &Tile, last_index: Mixed, locality| {
        let mut place = tile.place(emitter, input, Cell { row: 0, column: 0 });
        place.pop();
        place.push(emitter.value(last_index));
        let builder = PrefetchOperation::builder(emitter.location).memref(place[0]).indices(&place[1..]);
        builder.is_write(false).locality_hint(locality).is_data_cache(true).build(emitter);
    };

    let has_tiles = |&axis: &usize| !reduction.uses(input, axis) && reduction.sizes[axis] != Some(kernel.extent(axis));
    let row_tiles: Vec<Mixed> =
        kernel.order.iter().copied().filter(has_tiles).map(|axis| Mixed::Dynamic(tile.numbers[axis])).collect();
    match row_tiles.into_iter().reduce(|sum, number| emitter.add(sum, number)) {
        None => (0..lines).for_each(|number| {
            fetch(emitter, tile, Mixed::Static(DISTANCE_BYTES / element_bytes + number * line), NEAR)
        }),
        // The tiles of this panel take turns at the lines of the next.
        Some(turn) if kernel.streams_panels => {
            let number = emitter.combine::<arith::RemUIOperation>(turn, Mixed::Static(lines), i64::checked_rem);
            let start = emitter.multiply(number, Mixed::Static(line));
            let panel = emitter.add(Mixed::Dynamic(tile.numbers[kernel.columns]), Mixed::Static(1));
            let mut next = tile.clone();
            next.numbers[kernel.columns] = emitter.value(panel);
            fetch(emitter, &next, start, FAR);
        }
        Some(_) => {}
    }
}
