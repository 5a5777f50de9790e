//! The type of each kind of view, from that of its source. All give `None` for a source that is not strided.

use marlstone_ir::{AffineMap, DYNAMIC, MemRefType, StridedLayoutAttribute};
use marlstone_support::{Slice, dropped_strided_dimensions, extent, split_into_groups};

fn with_default_layout<'c>(source: MemRefType<'c>, shape: &[i64]) -> MemRefType<'c> {
    MemRefType::new(shape, source.element_type(), None, source.memory_space())
}

fn with_strides<'c>(source: MemRefType<'c>, shape: &[i64], strides: &[i64], offset: i64) -> MemRefType<'c> {
    let layout = StridedLayoutAttribute::new(source.context(), offset, strides);
    MemRefType::new(shape, source.element_type(), Some(layout.into()), source.memory_space())
}

/// The result of a `memref.subview` that drops no dimension.
pub fn subview_type<'c>(source: MemRefType<'c>, slice: Slice) -> Option<MemRefType<'c>> {
    let (strides, offset) = source.strides_and_offset()?;
    let scaled = |factors: &[i64]| -> Vec<i64> {
        strides.iter().zip(factors).map(|(&stride, &factor)| extent::multiply(stride, factor)).collect()
    };
    let offset = scaled(slice.offsets.statics).into_iter().fold(offset, extent::add);
    Some(with_strides(source, slice.sizes.statics, &scaled(slice.strides.statics), offset))
}

/// For each dimension of `full`, whether `reduced` leaves it out. `None` if no choice gives the type of `reduced`.
pub(crate) fn dimensions_dropped_by_subview(full: MemRefType, reduced: MemRefType) -> Option<Vec<bool>> {
    let (strides, offset) = full.strides_and_offset()?;
    let (_, reduced_offset) = reduced.strides_and_offset()?;
    dropped_strided_dimensions(full.shape(), &strides, reduced).filter(|_| offset == reduced_offset)
}

/// The result of a `memref.transpose`, if `permutation` is one of the source's dimensions.
pub(crate) fn transposed_type<'c>(source: MemRefType<'c>, permutation: &AffineMap) -> Option<MemRefType<'c>> {
    let fits = permutation.is_permutation() && permutation.dimension_count() == source.rank();
    let order = permutation.dimension_positions().filter(|_| fits)?;
    let (strides, offset) = source.strides_and_offset()?;
    let permuted = |items: &[i64]| order.iter().map(|&position| items[position]).collect::<Vec<_>>();
    Some(with_strides(source, &permuted(source.shape()), &permuted(&strides), offset))
}

/// The result of a `memref.expand_shape` to `shape`.
pub fn expanded_type<'c>(source: MemRefType<'c>, groups: &[Vec<i64>], shape: &[i64]) -> Option<MemRefType<'c>> {
    if source.has_identity_layout() {
        return Some(with_default_layout(source, shape));
    }
    let (source_strides, offset) = source.strides_and_offset()?;
    let mut strides = Vec::with_capacity(shape.len());
    for (sizes, &innermost) in split_into_groups(groups, shape).zip(source_strides.iter()) {
        let start = strides.len();
        sizes.iter().rfold(innermost, |stride, &size| {
            strides.push(stride);
            extent::multiply(stride, size)
        });
        strides[start..].reverse();
    }
    strides.resize(shape.len(), 1);
    Some(with_strides(source, shape, &strides, offset))
}

/// The result of a `memref.collapse_shape`, unless a group is known not to be contiguous.
pub fn collapsed_type<'c>(source: MemRefType<'c>, groups: &[Vec<i64>]) -> Option<MemRefType<'c>> {
    let merged = |sizes: &[i64]| {
        if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, extent::multiply) }
    };
    let shape: Vec<i64> = split_into_groups(groups, source.shape()).map(merged).collect();
    if source.has_identity_layout() {
        return Some(with_default_layout(source, &shape));
    }
    let (strides, offset) = source.strides_and_offset()?;
    let groups = split_into_groups(groups, source.shape()).zip(split_into_groups(groups, &strides));
    let strides = groups.map(|(sizes, strides)| merged_stride(sizes, strides)).collect::<Option<Vec<_>>>()?;
    Some(with_strides(source, &shape, &strides, offset))
}

/// A dimension of size 1 has no meaningful stride, and a dynamic one may turn out to be such.
fn merged_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    let merged = if innermost > 0 && sizes[innermost] == DYNAMIC { DYNAMIC } else { *strides.get(innermost)? };
    let mut contiguous = merged;
    for inner in (1..sizes.len()).rev() {
        contiguous = extent::multiply(contiguous, sizes[inner]);
        if sizes[inner - 1] != 1 && !extent::are_compatible(contiguous, strides[inner - 1]) {
            return None;
        }
    }
    Some(merged)
}
