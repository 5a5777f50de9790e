//! Folding the neighbours of packs and unpacks into them, and expanding those that have a single tile.

use marlstone_ir::rewrite::{Matched, PatternSet, Rewriter, require};
use marlstone_ir::{Arena, DYNAMIC, Operation, Value};
use marlstone_linalg::{PackOperation, Structured, UnpackOperation};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::Mixed::{self, Static};
use marlstone_support::editing::{ListField, inverted, permuted, set_values, statics};
use marlstone_tensor::{ExtractSliceOperation, PadOperation};

use super::packing::with_layout;
use super::reshaping::transposed;
use super::tile::Layout;
use crate::build;
use crate::indices;

/// Expands each pack or unpack that has one tile along every tiled dimension into a transposition and slices.
pub fn add_single_tile_patterns(patterns: &mut PatternSet) {
    patterns.add(expand_pack).add(expand_unpack);
}

/// The unpacked dimension that each packed one runs along, less those that count tiles. All of those must be 1.
fn single_tile_order(layout: &Layout, packed: &[i64]) -> Option<Vec<i64>> {
    let is_tiled = |axis: &i64| layout.inner.contains(axis);
    require(layout.outer.iter().zip(packed).all(|(axis, &size)| size == 1 || !is_tiled(axis)))?;
    Some(layout.outer.iter().filter(|axis| !is_tiled(axis)).chain(&layout.inner).copied().collect())
}

fn expand_pack(pack: PackOperation, rewriter: &mut Rewriter) -> Matched {
    let (layout, mut tile, destination) = (Layout::of(*pack, rewriter), pack.source(rewriter), pack.dest(rewriter));
    let packed = build::shape(destination, rewriter);
    let order = single_tile_order(&layout, packed).filter(|_| tile.ty(rewriter).is_tensor())?;
    let e = &mut Emitter::before(rewriter, pack);
    if let Some(filler) = pack.padding_value(e) {
        let mut shape = build::shape(tile, e).to_vec();
        let mut high = vec![Static(0); shape.len()];
        for (&axis, &length) in layout.inner.iter().zip(&layout.tiles) {
            let size = indices::size(e, tile, axis as usize);
            high[axis as usize] = indices::subtract(e, length, size);
            shape[axis as usize] = statics(&[length])[0];
        }
        let ty = build::tensor_like(tile, &shape, e);
        tile = build::result(build::pad(e, tile, [&vec![Static(0); shape.len()], &high], filler, ty), e);
    }
    let tile = transposed(e, tile, &order).ok()?;
    let mut lengths = indices::sizes(e, tile).into_iter();
    let counts =
        layout.outer.iter().map(|axis| if layout.inner.contains(axis) { Some(Static(1)) } else { lengths.next() });
    let mut sizes: Vec<Mixed> = counts.flatten().collect();
    sizes.extend(lengths);
    let value = e.insert_slice(tile, destination, &SliceSpec::of_intervals(&build::from_zero(&sizes)));
    rewriter.replace(pack, &[value])
}

fn expand_unpack(unpack: UnpackOperation, rewriter: &mut Rewriter) -> Matched {
    let (layout, source, destination) = (Layout::of(*unpack, rewriter), unpack.source(rewriter), unpack.dest(rewriter));
    let packed = build::shape(source, rewriter);
    let order = single_tile_order(&layout, packed).filter(|_| source.ty(rewriter).is_tensor())?;
    let counts_tiles = |place: usize| layout.outer.get(place).is_some_and(|axis| layout.inner.contains(axis));
    let e = &mut Emitter::before(rewriter, unpack);
    let sizes = indices::sizes(e, source);
    let shape: Vec<i64> = (0..packed.len()).filter(|&place| !counts_tiles(place)).map(|place| packed[place]).collect();
    let (whole, ty) = (SliceSpec::of_intervals(&build::from_zero(&sizes)), build::tensor_like(source, &shape, e));
    let tile = e.sliced(ExtractSliceOperation::definition(), &[source], &whole, ty);
    let tile = transposed(e, tile, &inverted(&order)).ok()?;
    let part = build::from_zero(&indices::sizes(e, destination));
    let value = build::slice(e, tile, &part);
    let value = e.insert_slice(value, destination, &SliceSpec::of_intervals(&part));
    rewriter.replace(unpack, &[value])
}

/// Folds pads into packs, slices into unpacks, and transpositions into both.
pub fn add_pack_folding_patterns(patterns: &mut PatternSet) {
    patterns.add(fold_pad).add(fold_slice);
    patterns.add_for(PackOperation::definition(), fold_earlier_transposition);
    patterns.add_for(UnpackOperation::definition(), fold_earlier_transposition);
    patterns.add_for_any(fold_later_transposition);
}

/// Whether two static sizes of a dimension take the same number of tiles.
fn take_equal_tiles(layout: &Layout, axis: usize, sizes: [i64; 2], ir: &Arena) -> bool {
    let Some(tile @ 1..) = layout.tile_of(axis).and_then(|tile| tile.constant(ir)) else { return false };
    let [first, second] = sizes.map(|size| size.unsigned_abs().div_ceil(tile.unsigned_abs()));
    !sizes.contains(&DYNAMIC) && first == second
}

fn fold_pad(pack: PackOperation, rewriter: &mut Rewriter) -> Matched {
    let (layout, padded) = (Layout::of(*pack, rewriter), pack.source(rewriter));
    let pad = padded.defined_by::<PadOperation>(rewriter).filter(|pad| !pad.nofold(rewriter))?;
    let (source, filler) = (pad.source(rewriter), build::filler_at_ends(pad, rewriter)?);
    let is_same =
        |own: Value| own == filler || own.constant(rewriter).is_some_and(|it| Some(it) == filler.constant(rewriter));
    require(pack.padding_value(rewriter).is_none_or(is_same))?;
    for (axis, high) in ListField("high", "static_high").resolved(*pad, rewriter).into_iter().enumerate() {
        let sizes = [source, padded].map(|it| build::shape(it, rewriter)[axis]);
        require(high == Static(0) || take_equal_tiles(&layout, axis, sizes, rewriter))?;
    }
    pack.set_operand(rewriter, 0, source);
    set_values(*pack, rewriter, "padding_value", &[filler]);
    Some(())
}

fn fold_slice(slice: ExtractSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let whole = slice.source(rewriter);
    let unpack = whole.defined_by::<UnpackOperation>(rewriter)?;
    let (layout, sizes) = (Layout::of(*unpack, rewriter), build::leading_sizes(*slice, rewriter)?);
    let shape = build::shape(slice.result(rewriter), rewriter);
    require(shape.len() == sizes.len())?;
    for (axis, &size) in sizes.iter().enumerate() {
        let lengths = [shape[axis], build::shape(whole, rewriter)[axis]];
        let is_whole = indices::has_size(unpack.dest(rewriter), axis, size, rewriter);
        require(is_whole || take_equal_tiles(&layout, axis, lengths, rewriter))?;
    }
    let e = &mut Emitter::before(rewriter, slice);
    let (source, element) = (unpack.source(e), build::element(whole, e));
    let empty = e.empty(&sizes, element);
    let smaller = build::copy_onto(e, *unpack, &[source, empty]);
    rewriter.replace_with(slice, smaller)
}

/// The permutation of an operation that only transposes a tensor.
fn permutation_of(operation: Operation, ir: &Arena) -> Option<Vec<i64>> {
    let structured = Structured::of(operation, ir).filter(|it| it.is_on_tensors(ir) && it.is_parallel(ir))?;
    let (maps, body) = (structured.indexing_maps(ir), structured.body(ir));
    require(maps.len() == 2 && structured.inputs(ir).len() == 1 && maps.iter().all(|map| map.is_permutation()))?;
    let end = body.first_operation(ir).filter(|&it| Some(it) == body.terminator(ir))?;
    require(end.operands(ir) == &body.arguments(ir)[..1] && operation.operands(ir)[0].ty(ir).is_tensor())?;
    let (read, written) = (maps[0].dimension_positions()?, maps[1].dimension_positions()?);
    written.iter().map(|axis| read.iter().position(|it| it == axis).map(|position| position as i64)).collect()
}

impl Layout {
    /// The layout of the packed tensor after a transposition, which must keep outer and inner dimensions apart.
    fn transposed(&self, order: &[i64]) -> Option<Self> {
        let rank = self.outer.len() as i64;
        let (outer, inner) = order.split_at(self.outer.len());
        require(outer.iter().all(|&place| place < rank))?;
        let inner: Vec<i64> = inner.iter().map(|place| place - rank).collect();
        Some(Self {
            outer: permuted(&self.outer, outer),
            inner: permuted(&self.inner, &inner),
            tiles: permuted(&self.tiles, &inner),
        })
    }

    /// The same layout, where each unpacked dimension has a new number.
    fn renumbered(&self, numbers: &[i64]) -> Self {
        Self { outer: permuted(numbers, &self.outer), inner: permuted(numbers, &self.inner), tiles: self.tiles.clone() }
    }
}

/// Replaces an operation in destination style by a copy of a pack or unpack.
fn replace_by_relayout(
    old: Operation,
    model: Operation,
    source: Value,
    layout: &Layout,
    rewriter: &mut Rewriter,
) -> Matched {
    let e = &mut Emitter::before(rewriter, old);
    let mut destination = old.operands(e)[1];
    if old == model || model.is::<PackOperation>(e) {
        let (sizes, element) = (indices::sizes(e, destination), build::element(destination, e));
        destination = e.empty(&sizes, element);
    }
    let new = with_layout(e, model, [source, destination], layout, true);
    rewriter.replace_with(old, new)
}

fn fold_earlier_transposition(relayout: Operation, rewriter: &mut Rewriter) -> Matched {
    let transposition = relayout.operands(rewriter)[0].defining_operation(rewriter)?;
    let (order, layout) = (permutation_of(transposition, rewriter)?, Layout::of(relayout, rewriter));
    let layout = match relayout.is::<PackOperation>(rewriter) {
        true => layout.renumbered(&order),
        false => layout.transposed(&inverted(&order))?,
    };
    replace_by_relayout(relayout, relayout, transposition.operands(rewriter)[0], &layout, rewriter)
}

fn fold_later_transposition(transposition: Operation, rewriter: &mut Rewriter) -> Matched {
    let order = permutation_of(transposition, rewriter)?;
    let relayout = transposition.operands(rewriter)[0].defining_operation(rewriter)?;
    let layout = if relayout.is::<PackOperation>(rewriter) {
        Layout::of(relayout, rewriter).transposed(&order)?
    } else {
        require(relayout.is::<UnpackOperation>(rewriter))?;
        Layout::of(relayout, rewriter).renumbered(&inverted(&order))
    };
    replace_by_relayout(transposition, relayout, relayout.operands(rewriter)[0], &layout, rewriter)
}
