//! Operations that pick and rearrange elements.

use marlstone_ir::{Arena, DYNAMIC, Result, Value, VectorType, ensure};
use marlstone_support::{MixedList, shape_of};

use super::has_type;
use crate::operations::*;
use crate::shapes::{self, Dimension, bits, dimensions_of};

/// The index that gives poison.
const POISON: i64 = -1;

pub(crate) fn bit_cast(cast: BitCastOperation, ir: &Arena) -> Result<()> {
    let [source, result] = [cast.source(ir), cast.result(ir)].map(|vector| {
        let (&last, outer) = shape_of(vector, ir).split_last().unwrap_or((&1, &[]));
        (outer, i128::from(last) * bits(vector.ty(ir).element_type_or_self()))
    });
    ensure!(source.0 == result.0, "can change only the last dimension");
    ensure!(
        source.1 == result.1,
        "has {} bits in its source's last dimension, but {} in its result's",
        source.1,
        result.1
    );
    Ok(())
}

pub(crate) fn broadcast(broadcast: BroadcastOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (broadcast.source(ir), broadcast.vector(ir));
    let (from, to) = (dimensions_of(source, ir), dimensions_of(result, ir));
    let stretches = from.iter().rev().zip(to.iter().rev()).all(|(&from, &to)| from == to || from == (1, false));
    let is_element_or_vector = source.ty(ir).is_vector() || !source.ty(ir).is_shaped();
    ensure!(
        is_element_or_vector && from.len() <= to.len() && stretches,
        "cannot stretch {} to {}",
        source.ty(ir),
        result.ty(ir)
    );
    Ok(())
}

fn position(position: MixedList, whole: Value, part: Value, ir: &Arena) -> Result<()> {
    let shape = shape_of(whole, ir);
    ensure!(part.ty(ir).shape() != Some(&[]), "needs a scalar rather than {}", part.ty(ir));
    position.verify("indices", position.statics.len())?;
    ensure!(position.statics.len() <= shape.len(), "has more indices than {} has dimensions", whole.ty(ir));
    for (&index, &size) in position.statics.iter().zip(shape) {
        ensure!(
            index == DYNAMIC || (POISON..size).contains(&index),
            "has the index {index} in a dimension of size {size}"
        );
    }
    Ok(())
}

pub(crate) fn extract(extract: ExtractOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (extract.source(ir), extract.result(ir));
    position(extract.position(ir), source, result, ir)?;
    let (found, expected) = (result.ty(ir), shapes::extracted(source.ty(ir), extract.static_position(ir).len()));
    // A scalar and a vector of just that scalar stand for each other.
    if found.is_vector() != expected.is_vector()
        && [found, expected].iter().any(|ty| ty.is_vector() && ty.shape() == Some(&[1]))
    {
        return Ok(());
    }
    has_type("result", found, expected)
}

pub(crate) fn insert(insert: InsertOperation, ir: &Arena) -> Result<()> {
    let (value, dest) = (insert.value_to_store(ir), insert.dest(ir));
    position(insert.position(ir), dest, value, ir)?;
    let rank = shape_of(dest, ir).len() - insert.static_position(ir).len();
    ensure!(dimensions_of(value, ir).len() == rank, "needs a value of rank {rank}, not {}", value.ty(ir));
    Ok(())
}

/// A part lies within one dimension, and takes all of it if it is scalable.
fn lies_within((extent, is_scalable): Dimension, offset: i64, size: i64) -> Result<()> {
    ensure!(
        (0..extent).contains(&offset) && (1..=extent - offset).contains(&size),
        "cannot fit {size} elements at offset {offset} in a dimension of size {extent}"
    );
    ensure!(!is_scalable || size == extent, "needs the whole of a scalable dimension");
    Ok(())
}

fn unit_strides(strides: &[i64], count: usize) -> Result<()> {
    ensure!(strides.len() == count && strides.iter().all(|&stride| stride == 1), "needs {count} strides, all 1");
    Ok(())
}

pub(crate) fn extract_strided_slice(slice: ExtractStridedSliceOperation, ir: &Arena) -> Result<()> {
    let (source, offsets, sizes) = (slice.source(ir), slice.offsets(ir), slice.sizes(ir));
    let mut dimensions = dimensions_of(source, ir);
    ensure!(
        offsets.len() == sizes.len() && sizes.len() <= dimensions.len(),
        "needs equally many offsets and sizes, and at most {}",
        dimensions.len()
    );
    unit_strides(&slice.strides(ir), sizes.len())?;
    for ((dimension, offset), size) in dimensions.iter_mut().zip(offsets).zip(sizes) {
        lies_within(*dimension, offset, size)?;
        dimension.0 = size;
    }
    has_type("result", slice.result(ir).ty(ir), shapes::vector(&dimensions, source.ty(ir).element_type_or_self()))
}

pub(crate) fn insert_strided_slice(slice: InsertStridedSliceOperation, ir: &Arena) -> Result<()> {
    let (part, whole) = (dimensions_of(slice.value_to_store(ir), ir), dimensions_of(slice.dest(ir), ir));
    let offsets = slice.offsets(ir);
    ensure!(offsets.len() == whole.len(), "needs {} offsets, but has {}", whole.len(), offsets.len());
    ensure!(part.len() <= whole.len(), "cannot insert a vector of higher rank");
    unit_strides(&slice.strides(ir), part.len())?;
    let mut part = part.into_iter().rev();
    for (&(extent, is_scalable), offset) in whole.iter().zip(offsets).rev() {
        match part.next() {
            Some((size, part_is_scalable)) => {
                ensure!(part_is_scalable == is_scalable, "needs both vectors to be scalable in the same dimensions");
                lies_within((extent, is_scalable), offset, size)?;
            }
            None => lies_within((extent, false), offset, 1)?,
        }
    }
    Ok(())
}

fn element_count(vector: Value, ir: &Arena) -> Option<i64> {
    vector.ty(ir).cast::<VectorType>()?.element_count()
}

fn one_value_each(vector: Value, elements: &[Value], ir: &Arena) -> Result<()> {
    let count = elements.len();
    ensure!(element_count(vector, ir) == Some(count as i64), "has {count} elements, unlike {}", vector.ty(ir));
    Ok(())
}

pub(crate) fn from_elements(vector: FromElementsOperation, ir: &Arena) -> Result<()> {
    one_value_each(vector.dest(ir), vector.elements(ir), ir)
}

pub(crate) fn to_elements(vector: ToElementsOperation, ir: &Arena) -> Result<()> {
    let element = vector.source(ir).ty(ir).element_type_or_self();
    vector.result_types(ir).try_for_each(|ty| has_type("results", ty, element))?;
    one_value_each(vector.source(ir), vector.elements(ir), ir)
}

fn is_aligned(position: i64, part: Value, ir: &Arena) -> Result<()> {
    let length = element_count(part, ir).unwrap_or(1);
    ensure!((position as u64).is_multiple_of(length as u64), "needs a position that is a multiple of {length}");
    Ok(())
}

pub(crate) fn scalable_extract(extract: ScalableExtractOperation, ir: &Arena) -> Result<()> {
    is_aligned(extract.pos(ir), extract.result(ir), ir)
}

pub(crate) fn scalable_insert(insert: ScalableInsertOperation, ir: &Arena) -> Result<()> {
    is_aligned(insert.pos(ir), insert.value_to_store(ir), ir)
}

pub(crate) fn shape_cast(cast: ShapeCastOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (cast.source(ir), cast.result(ir));
    ensure!(element_count(source, ir) == element_count(result, ir), "cannot change the number of elements");
    let scalable = |vector| dimensions_of(vector, ir).iter().filter(|(_, is_scalable)| *is_scalable).count();
    ensure!(scalable(source) == scalable(result), "cannot change the number of scalable dimensions");
    Ok(())
}

pub(crate) fn shuffle(shuffle: ShuffleOperation, ir: &Arena) -> Result<()> {
    let (first, second, mask) = (shape_of(shuffle.v1(ir), ir), shape_of(shuffle.v2(ir), ir), shuffle.mask(ir));
    ensure!(first.get(1..) == second.get(1..), "needs operands that differ only in their first dimension");
    let count = first.first().unwrap_or(&1).saturating_add(*second.first().unwrap_or(&1));
    ensure!(mask.iter().all(|index| (POISON..count).contains(index)), "needs indices from -1 to below {count}");
    has_type("result", shuffle.vector(ir).ty(ir), shapes::shuffled(shuffle.v1(ir).ty(ir), mask.len()))
}

pub(crate) fn transpose(transpose: TransposeOperation, ir: &Arena) -> Result<()> {
    let (shape, permutation) = (shape_of(transpose.vector(ir), ir), transpose.permutation(ir));
    let mut sorted = permutation.to_vec();
    sorted.sort_unstable();
    ensure!(sorted.into_iter().eq(0..shape.len() as i64), "needs a permutation of {} dimensions", shape.len());
    let permuted: Vec<_> = permutation.iter().map(|&source| shape[source as usize]).collect();
    ensure!(shape_of(transpose.result(ir), ir) == permuted, "needs a result of shape {permuted:?}");
    Ok(())
}
