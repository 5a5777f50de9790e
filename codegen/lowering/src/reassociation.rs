//! Emits reshapes that split or merge groups of consecutive dimensions.

use marlstone_ir::{DYNAMIC, RankedTensorType, Value};
use marlstone_support::{Mixed, extent, indexed_shape};
use marlstone_tensor as tensor;

use crate::{Emitter, build::split};

/// For each dimension of the smaller rank, the dimensions of the larger that make it up.
pub(crate) type Groups = Vec<Vec<i64>>;

/// The groups of consecutive dimensions with these lengths.
pub(crate) fn groups_of(lengths: impl IntoIterator<Item = usize>) -> Groups {
    let mut next = 0..;
    lengths.into_iter().map(|length| next.by_ref().take(length).collect()).collect()
}

pub(crate) fn expand(e: &mut Emitter, source: Value, groups: Groups, sizes: &[Mixed]) -> Value {
    let element = source.ty(e).element_type_or_self();
    if source.defined_by::<tensor::EmptyOperation>(e).is_some() {
        return e.empty(sizes, element);
    }
    let (shape, dynamic) = split(sizes);
    let builder = tensor::ExpandShapeOperation::builder(e.location).src(source).output_shape(&dynamic);
    let builder = builder.reassociation(groups).static_output_shape(&shape);
    builder.result(RankedTensorType::new(&shape, element, None)).build(e).result(e)
}

pub(crate) fn collapse(e: &mut Emitter, source: Value, groups: Groups) -> Value {
    let ty = source.ty(e);
    let merged = |group: &Vec<i64>| merged_size(group.iter().map(|&dimension| indexed_shape(ty)[dimension as usize]));
    let shape: Vec<i64> = groups.iter().map(merged).collect();
    let builder = tensor::CollapseShapeOperation::builder(e.location).src(source).reassociation(groups);
    builder.result(RankedTensorType::new(&shape, ty.element_type_or_self(), None)).build(e).result(e)
}

pub(crate) fn merged_size(sizes: impl Iterator<Item = i64> + Clone) -> i64 {
    if sizes.clone().any(|size| size == DYNAMIC) { DYNAMIC } else { sizes.fold(1, extent::multiply) }
}
