//! Tiles of `linalg.pack` and `linalg.unpack`. The loops are the outer dimensions of the result.

use marlstone_arith::MulIOperation;
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::I64Array;
use marlstone_ir::{Arena, Operation, Value};
use marlstone_lowering::Emitter;
use marlstone_support::editing::{ListField, inverted, permuted};
use marlstone_support::{Interval, Mixed};

use super::Tiled;
use crate::build;
use crate::indices::{self, apply, d, s};

/// How a packed tensor is laid out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Layout {
    /// The order of the outer dimensions.
    pub outer: Vec<i64>,
    /// The dimension that each inner one is a part of.
    pub inner: Vec<i64>,
    /// The size of each inner dimension.
    pub tiles: Vec<Mixed>,
}

impl Layout {
    /// That of a pack's result or an unpack's source.
    pub fn of(operation: Operation, ir: &Arena) -> Self {
        let list = |name| operation.attribute(ir, name).and_then(I64Array::decode).unwrap_or_default().to_vec();
        let rank = operation.operands(ir)[..2].iter().map(|&it| build::shape(it, ir).len()).min().unwrap_or(0);
        let outer =
            Some(list("outer_dims_perm")).filter(|it| !it.is_empty()).unwrap_or_else(|| (0..rank as i64).collect());
        Self {
            outer,
            inner: list("inner_dims_pos"),
            tiles: ListField("inner_tiles", "static_inner_tiles").get(operation, ir),
        }
    }

    /// The inner size of a dimension, if it is tiled.
    pub fn tile_of(&self, axis: usize) -> Option<Mixed> {
        self.inner.iter().position(|&it| it == axis as i64).map(|position| self.tiles[position])
    }
}

pub(super) fn packed_tile(e: &mut Emitter, pack: Operation, tile: &[Interval]) -> Vec<Interval> {
    let destination = pack.operands(e)[1];
    let sizes = indices::sizes(e, destination);
    [tile, &build::from_zero(&sizes[tile.len()..])].concat()
}

pub(super) fn tile_pack(e: &mut Emitter, pack: Operation, mut operands: Vec<Value>, tile: &[Interval]) -> Tiled {
    let layout = Layout::of(pack, e);
    let is_padded = !pack.values_of(e, "padding_value").is_empty();
    let source_sizes = indices::sizes(e, operands[0]);
    let mut read = permuted(tile, &inverted(&layout.outer));
    for (axis, interval) in read.iter_mut().enumerate() {
        if let Some(inner) = layout.tile_of(axis) {
            interval.offset = apply(e, d(0) * s(0), &[interval.offset], &[inner]);
            interval.size = apply(e, d(0) * s(0), &[interval.size], &[inner]);
        }
        if is_padded {
            let rest = indices::subtract(e, source_sizes[axis], interval.offset);
            interval.size = indices::min(e, interval.size, rest);
        }
    }
    operands[0] = build::slice(e, operands[0], &read);
    let written = packed_tile(e, pack, tile);
    operands[1] = build::slice(e, operands[1], &written);
    Tiled::of(build::copy_onto(e, pack, &operands), operands[..2].to_vec(), e)
}

/// The outer interval of the source that holds an interval of the result.
struct Cover {
    outer: Interval,
    /// Where the interval starts in the unpacked cover, and how long that is. An aligned interval is its own cover.
    unaligned: Option<Interval>,
}

fn cover(e: &mut Emitter, Interval { offset, size }: Interval, inner: Mixed) -> Cover {
    if let (Some(longest), Some(step @ 1..)) = (indices::upper_bound(size, e), inner.constant(e))
        && longest % step == 0
        && indices::is_multiple(offset, step, e)
    {
        let offset = apply(e, d(0).floor_div(s(0)), &[offset], &[inner]);
        let size = if longest == step { Mixed::Static(1) } else { apply(e, d(0).ceil_div(s(0)), &[size], &[inner]) };
        return Cover { outer: Interval { offset, size }, unaligned: None };
    }
    let first = apply(e, d(0).floor_div(s(0)), &[offset], &[inner]);
    let skipped = apply(e, d(0).modulo(s(0)), &[offset], &[inner]);
    let end = indices::add(e, offset, size);
    let last = apply(e, (d(0) - 1).floor_div(s(0)), &[end], &[inner]);
    let count = apply(e, d(0) - d(1) + 1, &[last, first], &[]);
    let length = e.combine::<MulIOperation>(count, inner, i64::checked_mul);
    Cover {
        outer: Interval { offset: first, size: count },
        unaligned: Some(Interval { offset: skipped, size: length }),
    }
}

pub(super) fn tile_unpack(e: &mut Emitter, unpack: Operation, mut operands: Vec<Value>, tile: &[Interval]) -> Tiled {
    let layout = Layout::of(unpack, e);
    let mut covers = Vec::new();
    for (axis, &interval) in tile.iter().enumerate() {
        covers.push(match layout.tile_of(axis) {
            Some(inner) => cover(e, interval, inner),
            None => Cover { outer: interval, unaligned: None },
        });
    }
    let outer: Vec<Interval> = covers.iter().map(|cover| cover.outer).collect();
    let read = [permuted(&outer, &layout.outer), build::from_zero(&layout.tiles)].concat();
    operands[0] = build::slice(e, operands[0], &read);
    if covers.iter().all(|cover| cover.unaligned.is_none()) {
        operands[1] = build::slice(e, operands[1], tile);
        return Tiled::of(build::copy_onto(e, unpack, &operands), operands[..2].to_vec(), e);
    }
    let mut sizes = Vec::new();
    let mut kept = Vec::new();
    for (cover, &Interval { size, .. }) in covers.iter().zip(tile) {
        let unpacked = cover.unaligned.unwrap_or(Interval { offset: Mixed::Static(0), size });
        sizes.push(unpacked.size);
        kept.push(Interval { offset: unpacked.offset, size });
    }
    let element = build::element(operands[1], e);
    operands[1] = e.empty(&sizes, element);
    let operation = build::copy_onto(e, unpack, &operands);
    let whole = build::result(operation, e);
    Tiled { operation, values: vec![build::slice(e, whole, &kept)], slices: vec![operands[0]] }
}
