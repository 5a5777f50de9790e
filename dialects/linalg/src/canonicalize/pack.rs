//! Patterns of `linalg.pack` and `linalg.unpack`.

use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{DYNAMIC, DenseArrayAttribute, DenseElementsAttribute, ShapedType};
use marlstone_support::editing::{ListField, OFFSETS, SIZES, STRIDES, accepts_operand_types, operand};
use marlstone_support::{DestinationStyle, Mixed, shape_of};
use marlstone_tensor::ExtractSliceOperation;
use marlstone_tensor::casts::{more_static_source, reshaped, retype};

use super::structured::cast_operands;
use crate::operations::*;

const TILES: ListField = ListField("inner_tiles", "static_inner_tiles");

/// How a pack or unpack relates its two tensors.
#[derive(PartialEq)]
struct Tiling {
    /// For each outer dimension of the packed tensor, the plain dimension.
    outer: Vec<usize>,
    /// For each inner dimension, the plain one and the size of a tile.
    inner: Vec<(usize, Mixed)>,
}

impl Tiling {
    fn of(operation: Operation, ir: &Arena) -> Self {
        let list = |name| {
            let array = operation.attribute(ir, name).and_then(|it| it.cast::<DenseArrayAttribute>()?.as_i64s());
            array.unwrap_or_default().iter().map(|&at| at as usize)
        };
        let mut outer: Vec<_> = list("outer_dims_perm").collect();
        if outer.is_empty() {
            outer.extend(0..shapes(operation, ir)[0].len());
        }
        Self { outer, inner: list("inner_dims_pos").zip(TILES.resolved(operation, ir)).collect() }
    }

    fn tile(&self, dimension: usize) -> Option<Mixed> {
        self.inner.iter().find(|it| it.0 == dimension).map(|it| it.1)
    }
}

/// The places of the plain and of the packed tensor among the operands.
fn sides(operation: Operation, ir: &Arena) -> [usize; 2] {
    if operation.is::<PackOperation>(ir) { [0, 1] } else { [1, 0] }
}

fn shapes<'c>(operation: Operation, ir: &Arena<'c>) -> [&'c [i64]; 2] {
    sides(operation, ir).map(|index| shape_of(operation.operands(ir)[index], ir))
}

pub(super) fn of_splat<'c>(operation: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let elements = operand(operation, ir, "source").constant(ir)?.cast::<DenseElementsAttribute>()?;
    let (element, ty) = (elements.splat_value()?, operation.results(ir)[0].ty(ir));
    require(
        ty.has_static_shape()
            && operation.values_of(ir, "padding_value").iter().all(|it| it.constant(ir) == Some(element)),
    )?;
    Some(elements.with_type(ty.cast::<ShapedType>()?).into())
}

pub(super) fn absorb_casts(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let old = [0, 1].map(|index| operation.operands(rewriter)[index]);
    let new = old.map(|value| more_static_source(value, rewriter).unwrap_or(value));
    require(new != old)?;
    let (packed, mut tiles) = (shape_of(new[sides(operation, rewriter)[1]], rewriter), TILES.get(operation, rewriter));
    for (tile, &size) in tiles.iter_mut().rev().zip(packed.iter().rev()).filter(|it| *it.1 != DYNAMIC) {
        *tile = Mixed::Static(size);
    }
    let types = new.map(|value| value.ty(rewriter));
    require(accepts_operand_types(operation, rewriter, &types, |copy, ir| TILES.set(copy, ir, &tiles)))?;
    TILES.set(operation, rewriter, &tiles);
    new.into_iter().enumerate().for_each(|(index, value)| operation.set_operand(rewriter, index, value));
    let (result, ty) = (operation.results(rewriter)[0], new[1].ty(rewriter));
    retype(rewriter, result, ty);
    Some(())
}

/// A pack and an unpack with the same tiling undo each other, unless one pads.
pub(super) fn cancel(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let inner = operand(operation, rewriter, "source").defining_operation(rewriter)?;
    let is_pack = operation.is::<PackOperation>(rewriter);
    require(if is_pack { inner.is::<UnpackOperation>(rewriter) } else { inner.is::<PackOperation>(rewriter) })?;
    require([operation, inner].iter().all(|it| it.values_of(rewriter, "padding_value").is_empty()))?;
    let origin = operand(inner, rewriter, "source");
    require(origin.ty(rewriter) == operation.results(rewriter)[0].ty(rewriter))?;
    let tiling = Tiling::of(operation, rewriter);
    require(tiling == Tiling::of(inner, rewriter))?;
    // An unpack into a shorter destination drops the end of the last tile, which a dynamic size may hide.
    let keeps_size = |&(dimension, tile): &(usize, Mixed)| {
        shape_of(origin, rewriter)[dimension] != DYNAMIC || tile == Mixed::Static(1)
    };
    require(is_pack || operand(operation, rewriter, "dest") == origin || tiling.inner.iter().all(keeps_size))?;
    rewriter.replace(operation, &[origin])
}

pub(super) fn drop_padding(pack: PackOperation, rewriter: &mut Rewriter) -> Matched {
    pack.padding_value(rewriter)?;
    let (tiling, [plain, packed]) = (Tiling::of(*pack, rewriter), shapes(*pack, rewriter));
    let is_exact = |(&dimension, &count): (&usize, &i64)| match tiling.tile(dimension) {
        Some(Mixed::Static(tile)) => {
            plain[dimension] != DYNAMIC
                && plain[dimension].checked_rem(tile) == Some(0)
                && [DYNAMIC, plain[dimension] / tile].contains(&count)
        }
        tile => tile.is_none(),
    };
    require(tiling.outer.iter().zip(packed).all(is_exact))?;
    pack.set_padding_value(rewriter, None);
    Some(())
}

/// A dimension that is not tiled has the same size on both sides.
pub(super) fn share_sizes(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let (tiling, old) = (Tiling::of(operation, rewriter), shapes(operation, rewriter));
    let mut new = old.map(<[i64]>::to_vec);
    for (outer, &plain) in tiling.outer.iter().enumerate().filter(|it| tiling.tile(*it.1).is_none()) {
        if old[0][plain] == DYNAMIC || old[1][outer] == DYNAMIC {
            let size = old[0][plain].max(old[1][outer]);
            (new[0][plain], new[1][outer]) = (size, size);
        }
    }
    require(new[0] != old[0] || new[1] != old[1])?;
    let mut types: Vec<Type> = operation.operand_types(rewriter).collect();
    for (index, shape) in sides(operation, rewriter).into_iter().zip(&new) {
        types[index] = reshaped(types[index], shape);
    }
    cast_operands(operation, rewriter, &types)
}

/// An unpack writes all of its destination, so what was computed into that is not needed.
pub(super) fn skip_overwritten(unpack: UnpackOperation, rewriter: &mut Rewriter) -> Matched {
    let tied = DestinationStyle::tied_operand(unpack.dest(rewriter), rewriter).filter(|it| it.operation != *unpack)?;
    let destination = tied.operation.operands(rewriter)[tied.index];
    unpack.set_dest(rewriter, destination);
    Some(())
}

/// A slice that cuts off less than a tile is what an unpack does itself.
pub(super) fn absorb_slice(unpack: UnpackOperation, rewriter: &mut Rewriter) -> Matched {
    let result = unpack.result(rewriter);
    let slice = result.single_use(rewriter)?.operation.cast::<ExtractSliceOperation>(rewriter)?;
    let (tiling, [plain, packed]) = (Tiling::of(*unpack, rewriter), shapes(*unpack, rewriter));
    let (ty, sizes) = (slice.result(rewriter).ty(rewriter), SIZES.get(*slice, rewriter));
    require(ty.shape()?.len() == plain.len() && slice.operands(rewriter).len() == 1)?;
    require(OFFSETS.get(*slice, rewriter).iter().all(|&it| it == Mixed::Static(0)))?;
    require(STRIDES.get(*slice, rewriter).iter().all(|&it| it == Mixed::Static(1)))?;
    for (&dimension, &count) in tiling.outer.iter().zip(packed) {
        let (size, tile) = (sizes[dimension].constant(rewriter)?, tiling.tile(dimension).unwrap_or(Mixed::Static(1)));
        let tile = tile.constant(rewriter).filter(|_| count != DYNAMIC)?;
        require(count.checked_mul(tile)?.checked_sub(size)? < tile)?;
    }
    let (destination, target) = (unpack.dest(rewriter), rewriter.insert_clone(slice, &mut Mapping::new()));
    target.set_operand(rewriter, 0, destination);
    let target = target.results(rewriter)[0];
    unpack.set_dest(rewriter, target);
    result.set_type(rewriter, ty);
    rewriter.replace(slice, &[result])
}
