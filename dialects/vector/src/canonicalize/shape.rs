//! Patterns of the operations that rearrange whole vectors.

use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::{indices_at, interned, inverted, linear_position, permuted};
use marlstone_support::shape_of;

use crate::matchers::*;
use crate::operations::*;
use crate::shapes::{self, dimensions, dimensions_of};

fn broadcast_input(operation: impl Into<Operation>, ir: &Arena) -> Option<Value> {
    let operation = operation.into();
    Some(input(operation, ir).defined_by::<BroadcastOperation>(ir).filter(|it| **it != operation)?.source(ir))
}

pub(super) fn merge_broadcasts(broadcast: BroadcastOperation, rewriter: &mut Rewriter) -> Matched {
    let source = broadcast_input(broadcast, rewriter)?;
    replace_with_broadcast(broadcast, rewriter, source)
}

pub(super) fn cast_broadcast(cast: ShapeCastOperation, rewriter: &mut Rewriter) -> Matched {
    let source = broadcast_input(cast, rewriter)?;
    // Both must repeat the source as a whole, or stretch the same dimensions.
    let from: Vec<_> = dimensions_of(source, rewriter).into_iter().skip_while(|&size| size == (1, false)).collect();
    let [middle, to] = [cast.source(rewriter), cast.result(rewriter)].map(|it| dimensions_of(it, rewriter));
    let agree = middle.iter().rev().take(from.len()).eq(to.iter().rev().take(from.len()));
    replace_with_shape_cast(cast, rewriter, source)
        .or_else(|| require(agree).and_then(|()| replace_with_broadcast(cast, rewriter, source)))
}

pub(super) fn cast_listed(cast: ShapeCastOperation, rewriter: &mut Rewriter) -> Matched {
    let elements = cast.source(rewriter).defined_by::<FromElementsOperation>(rewriter)?.elements(rewriter).to_vec();
    replace_with_elements(cast, rewriter, &elements)
}

pub(super) fn shuffle_splats(shuffle: ShuffleOperation, rewriter: &mut Rewriter) -> Matched {
    let scalar = splat_source(shuffle.v1(rewriter), rewriter)?;
    require(splat_source(shuffle.v2(rewriter), rewriter) == Some(scalar))?;
    replace_with_broadcast(shuffle, rewriter, scalar)
}

pub(super) fn shuffle_as_interleave(shuffle: ShuffleOperation, rewriter: &mut Rewriter) -> Matched {
    let (lhs, rhs) = (shuffle.v1(rewriter), shuffle.v2(rewriter));
    let &[length] = shape_of(lhs, rewriter) else { return None };
    let alternates = shuffle.mask(rewriter).iter().copied().eq((0..length).flat_map(|at| [at, length + at]));
    require(alternates && lhs.ty(rewriter) == rhs.ty(rewriter))?;
    let new = InterleaveOperation::builder(shuffle.location(rewriter)).lhs(lhs).rhs(rhs).build(rewriter);
    rewriter.replace_with(shuffle, new)
}

pub(super) fn shuffle_scalars(shuffle: ShuffleOperation, rewriter: &mut Rewriter) -> Matched {
    let (&[side], []) = (shuffle.mask(rewriter), shape_of(shuffle.v1(rewriter), rewriter)) else { return None };
    let source = if side == 0 { shuffle.v1(rewriter) } else { shuffle.v2(rewriter) };
    replace_with_broadcast(shuffle, rewriter, source)
}

pub(super) fn transpose_shape_cast(transpose: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let cast = transpose.vector(rewriter).defined_by::<ShapeCastOperation>(rewriter)?;
    let source = keeps_order(transpose, rewriter).then(|| cast.source(rewriter))?;
    replace_with_shape_cast(transpose, rewriter, source)
}

pub(super) fn merge_transposes(outer: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let inner = outer.vector(rewriter).defined_by::<TransposeOperation>(rewriter).filter(|&inner| inner != outer)?;
    let permutation = interned(rewriter, &permuted(inner.permutation(rewriter), outer.permutation(rewriter)));
    let source = inner.vector(rewriter);
    outer.set_vector(rewriter, source);
    outer.set_permutation(rewriter, permutation);
    Some(())
}

pub(super) fn transpose_listed(transpose: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let source = transpose.vector(rewriter);
    let elements = source.defined_by::<FromElementsOperation>(rewriter)?.elements(rewriter);
    let (back, shape) = (inverted(transpose.permutation(rewriter)), result_type(transpose, rewriter).shape()?);
    let element =
        |at| Some(elements[linear_position(&permuted(&indices_at(at, shape), &back), shape_of(source, rewriter))?]);
    let elements: Vec<_> = (0..elements.len()).map(element).collect::<Option<_>>()?;
    replace_with_elements(transpose, rewriter, &elements)
}

/// A transposition that moves only repeated dimensions, and none past one that is not, is a broadcast itself.
pub(super) fn transpose_broadcast(transpose: TransposeOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, permutation) = (broadcast_input(transpose, rewriter)?, transpose.permutation(rewriter));
    let sizes = dimensions_of(source, rewriter).into_iter().zip(permutation.len() - shape_of(source, rewriter).len()..);
    for (_, at) in sizes.filter(|it| it.0 != (1, false)) {
        require(permutation[at] == at as i64 && permutation[..at].iter().all(|&from| from < at as i64))?;
    }
    replace_with_broadcast(transpose, rewriter, source)
}

fn slice<'c>(rewriter: &mut Rewriter<'_, 'c>, source: Value, offsets: Vec<i64>, ty: Type<'c>) -> Value {
    let (sizes, strides) = (ty.shape().unwrap_or_default()[..offsets.len()].to_vec(), vec![1; offsets.len()]);
    let slice = ExtractStridedSliceOperation::builder(source.location(rewriter)).source(source).offsets(offsets);
    slice.sizes(sizes).strides(strides).result(ty).build(rewriter).result(rewriter)
}

pub(super) fn merge_slices(outer: ExtractStridedSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let inner =
        outer.source(rewriter).defined_by::<ExtractStridedSliceOperation>(rewriter).filter(|&it| it != outer)?;
    let (a, b) = (outer.offsets(rewriter), inner.offsets(rewriter));
    let offsets = (0..a.len().max(b.len())).map(|at| a.get(at).unwrap_or(&0) + b.get(at).unwrap_or(&0)).collect();
    let (source, ty) = (inner.source(rewriter), result_type(outer, rewriter));
    let merged = slice(rewriter, source, offsets, ty);
    rewriter.replace(outer, &[merged])
}

pub(super) fn slice_broadcast(operation: ExtractStridedSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let (mut source, ty) = (broadcast_input(operation, rewriter)?, result_type(operation, rewriter));
    if !is_broadcastable(source.ty(rewriter), ty) {
        let (from, mut to, mut offsets) =
            (dimensions_of(source, rewriter), dimensions(ty), operation.offsets(rewriter));
        offsets.resize(to.len(), 0);
        let (mut offsets, mut to) = (offsets.split_off(to.len() - from.len()), to.split_off(to.len() - from.len()));
        for at in (0..from.len()).filter(|&at| from[at] == (1, false)) {
            (offsets[at], to[at]) = (0, from[at]);
        }
        source = slice(rewriter, source, offsets, shapes::vector(&to, ty.element_type_or_self()));
    }
    replace_with_broadcast(operation, rewriter, source)
}

/// A slice of size 1 in its leading dimensions and whole in the others is a row.
pub(super) fn slice_as_row(slice: ExtractStridedSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, sizes, offsets) = (slice.source(rewriter), slice.sizes(rewriter), slice.offsets(rewriter));
    let shape = Some(shape_of(source, rewriter)).filter(|_| !is_scalable(source.ty(rewriter)))?;
    let mut depth = 1 + sizes.iter().zip(shape).rposition(|(size, whole)| size != whole)?;
    require(depth < shape.len() && sizes[..depth].iter().all(|&size| size == 1))?;
    while depth + 1 < sizes.len() && sizes[depth] == 1 {
        depth += 1;
    }
    let row = extract(rewriter, source, &offsets[..depth]);
    replace_with_shape_cast(slice, rewriter, row)
}
