//! Expanding packs and unpacks into simpler operations, and changing their layout.

use marlstone_ir::{Arena, DYNAMIC, Operation, Result, Value};
use marlstone_linalg::{PackOperation, Structured, UnpackOperation};
use marlstone_lowering::{Emitter, SliceSpec};
use marlstone_support::Mixed::{self, Static};
use marlstone_support::editing::{ListField, inverted, permuted, statics};
use marlstone_tensor::ExtractSliceOperation;

use super::tile::Layout;
use crate::build::{self, check};
use crate::indices::{self, apply, d, s};

impl Layout {
    /// With each inner dimension just after its outer one: the dimensions that make up each unpacked one, and the place
    /// of each packed dimension.
    fn strip_mined(&self) -> (Vec<Vec<i64>>, Vec<i64>) {
        let mut groups: Vec<Vec<i64>> = Vec::new();
        let mut next = 0;
        for axis in 0..self.outer.len() {
            let count = 1 + i64::from(self.tile_of(axis).is_some());
            groups.push((next..next + count).collect());
            next += count;
        }
        let outer = self.outer.iter().map(|&axis| groups[axis as usize][0]);
        let places = outer.chain(self.inner.iter().map(|&axis| groups[axis as usize][1])).collect();
        (groups, places)
    }

    /// Whether the packed tensor is the unpacked one, padded, behind dimensions of size 1.
    fn only_pads(&self, packed: &[i64]) -> bool {
        let rank = self.outer.len();
        self.inner.iter().copied().eq(0..self.inner.len() as i64)
            && packed[..rank].iter().all(|&size| size == 1)
            && self.inner.len() == rank
    }
}

fn static_layout(operation: Operation, ir: &Arena) -> Result<Layout> {
    let layout = Layout::of(operation, ir);
    check(!statics(&layout.tiles).contains(&DYNAMIC), operation, ir, "has a tile of dynamic size")?;
    Ok(layout)
}

/// Turns a pack into a pad, a reshape and a transposition, which it gives. With `may_insert`, one that only pads
/// becomes a pad and an insertion, and it gives the pad alone.
pub fn lower_pack(pack: PackOperation, may_insert: bool, ir: &mut Arena) -> Result<Vec<Operation>> {
    let (layout, source, destination) = (static_layout(*pack, ir)?, pack.source(ir), pack.dest(ir));
    check(pack.padding_value(ir).is_some() || build::has_zero(source, ir), pack, ir, "has elements without a zero")?;
    let (groups, places) = layout.strip_mined();
    let e = &mut Emitter::before(ir, pack);
    let mut highs = vec![Static(0); groups.len()];
    let mut shape = build::shape(source, e).to_vec();
    for (&axis, &tile) in layout.inner.iter().zip(&layout.tiles) {
        let (axis, outer) = (axis as usize, inverted(&layout.outer)[axis as usize] as usize);
        let (count, size) = (indices::size(e, destination, outer), indices::size(e, source, axis));
        highs[axis] = apply(e, d(0) * s(0) - d(1), &[count, size], &[tile]);
        shape[axis] = count
            .constant(e)
            .zip(tile.constant(e))
            .and_then(|(count, tile)| count.checked_mul(tile))
            .unwrap_or(DYNAMIC);
    }
    let element = build::element(source, e);
    let filler = pack.padding_value(e).unwrap_or_else(|| e.zero(element));
    let ty = build::tensor_like(source, &shape, e);
    let pad = build::pad(e, source, [&vec![Static(0); groups.len()], &highs], filler, ty);
    let (padded, sizes) = (build::result(pad, e), indices::sizes(e, destination));
    if may_insert && layout.only_pads(build::shape(destination, e)) {
        let inserted = e.insert_slice(padded, destination, &SliceSpec::of_intervals(&build::from_zero(&sizes)));
        pack.replace_with(ir, &[inserted]);
        return Ok(vec![pad]);
    }
    let expanded = build::expand(e, padded, groups, &permuted(&sizes, &inverted(&places)));
    let transposition = build::transpose(e, expanded, destination, &places)?;
    let transposed = build::result(transposition, ir);
    pack.replace_with(ir, &[transposed]);
    Ok([Some(pad), expanded.defining_operation(ir), Some(transposition)].into_iter().flatten().collect())
}

/// Turns an unpack into an empty tensor, a transposition, a reshape and a slice, which it gives. With `may_slice`, one
/// that only drops padding becomes the slice alone.
pub fn lower_unpack(unpack: UnpackOperation, may_slice: bool, ir: &mut Arena) -> Result<Vec<Operation>> {
    let (layout, source, destination) = (Layout::of(*unpack, ir), unpack.source(ir), unpack.dest(ir));
    let (groups, places) = layout.strip_mined();
    let e = &mut Emitter::before(ir, unpack);
    let ty = destination.ty(e);
    if may_slice && layout.only_pads(build::shape(source, e)) {
        let sizes = [vec![Static(1); groups.len()], indices::sizes(e, destination)].concat();
        let slice = e.sliced(
            ExtractSliceOperation::definition(),
            &[source],
            &SliceSpec::of_intervals(&build::from_zero(&sizes)),
            ty,
        );
        unpack.replace_with(ir, &[slice]);
        return Ok(Vec::from_iter(slice.defining_operation(ir)));
    }
    let (sizes, element) = (permuted(&indices::sizes(e, source), &inverted(&places)), build::element(source, e));
    let empty = e.empty(&sizes, element);
    let transposed = build::result(build::transpose(e, source, empty, &inverted(&places))?, e);
    let collapsed = build::collapse(e, transposed, groups);
    let sizes = indices::sizes(e, destination);
    let slice = build::slice(e, collapsed, &build::from_zero(&sizes));
    let copied = build::result(build::copy(e, slice, destination)?, e);
    unpack.replace_with(ir, &[copied]);
    Ok([empty, transposed, collapsed, slice].iter().filter_map(|value| value.defining_operation(ir)).collect())
}

/// A copy of a pack or unpack with other tensors and another layout.
pub(super) fn with_layout(
    e: &mut Emitter,
    operation: Operation,
    tensors: [Value; 2],
    layout: &Layout,
    has_outer_order: bool,
) -> Operation {
    let copy = e.insert_clone(operation, &mut marlstone_ir::Mapping::new());
    tensors.into_iter().enumerate().for_each(|(position, tensor)| copy.set_operand(e, position, tensor));
    let (ty, outer, inner) = (tensors[1].ty(e), build::numbers(e, &layout.outer), build::numbers(e, &layout.inner));
    build::result(copy, e).set_type(e, ty);
    if has_outer_order {
        copy.set_attribute(e, "outer_dims_perm", outer);
    }
    copy.set_attribute(e, "inner_dims_pos", inner);
    ListField("inner_tiles", "static_inner_tiles").set(copy, e, &layout.tiles);
    copy
}

/// Reorders the outer and the inner dimensions of a packed operand. An empty order changes nothing. Gives the new
/// operation, the new pack and, for an output, the new unpack.
pub fn transpose_packed(pack: PackOperation, [outer, inner]: [&[i64]; 2], ir: &mut Arena) -> Result<Vec<Operation>> {
    let (old, packed) = (Layout::of(*pack, ir), build::result(*pack, ir));
    let user = packed.single_use(ir).and_then(|used| Some((Structured::of(used.operation, ir)?, used.index)));
    let Some((user, position)) = user else {
        return build::refuse(pack, ir, "needs a structured operation as its only user");
    };
    let fits = |order: &[i64], count: usize| order.is_empty() || order.len() == count;
    check(
        fits(outer, old.outer.len()) && fits(inner, old.inner.len()),
        pack,
        ir,
        "has another number of dimensions than the permutation",
    )?;
    let updated = position.checked_sub(user.inputs(ir).len()).and_then(|output| user.results(ir).get(output).copied());
    let unpack =
        updated.and_then(|value| value.single_use(ir)).filter(|used| used.index == 0).map(|used| used.operation);
    let is_undone = unpack.is_some_and(|it| it.is::<UnpackOperation>(ir) && Layout::of(it, ir) == old);
    check(
        updated.is_none() || is_undone,
        user,
        ir,
        "needs an unpack of the same layout as the only user of its result",
    )?;

    let or_identity =
        |order: &[i64], count: usize| if order.is_empty() { (0..count as i64).collect() } else { order.to_vec() };
    let has_outer_order = !outer.is_empty();
    let (outer, inner) = (or_identity(outer, old.outer.len()), or_identity(inner, old.inner.len()));
    let layout = Layout {
        outer: permuted(&old.outer, &outer),
        inner: permuted(&old.inner, &inner),
        tiles: permuted(&old.tiles, &inner),
    };
    let order: Vec<i64> = outer.iter().copied().chain(inner.iter().map(|it| it + outer.len() as i64)).collect();
    let e = &mut Emitter::before(ir, pack);
    let (source, destination, element) = (pack.source(e), pack.dest(e), build::element(packed, e));
    let sizes: Vec<Mixed> = permuted(&indices::sizes(e, destination), &order);
    let empty = e.empty(&sizes, element);
    let new_pack = with_layout(e, *pack, [source, empty], &layout, has_outer_order);

    let e = &mut Emitter::before(ir, user);
    let (mut operands, mut maps, iterators) =
        (user.operands(e).to_vec(), user.indexing_maps(e), user.iterator_types(e));
    operands[position] = build::result(new_pack, e);
    maps[position] =
        maps[position].with_results(order.iter().map(|&axis| maps[position].results()[axis as usize].clone()));
    let (inputs, outputs) = operands.split_at(user.inputs(e).len());
    let generic = build::generic_like(e, user, [inputs, outputs], maps, iterators);
    let results = generic.results(ir).to_vec();
    user.replace_with(ir, &results);
    pack.erase(ir);
    let mut made = vec![generic, new_pack];
    if let Some(unpack) = unpack {
        let e = &mut Emitter::before(ir, unpack);
        let tensors = [unpack.operands(e)[0], unpack.operands(e)[1]];
        made.push(with_layout(e, unpack, tensors, &layout, has_outer_order));
        let value = build::result(made[2], ir);
        unpack.replace_with(ir, &[value]);
    }
    Ok(made)
}
