//! Folds of the operations that take and put elements or rows.

use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::{indices_at, inverted, permuted};
use marlstone_support::{Mixed, shape_of};

use crate::matchers::*;
use crate::operations::*;
use crate::shapes::dimensions;

/// Above this many elements, a constant that has other users is not copied to change a part of it.
pub(crate) const MAX_COPIED: usize = 256;

/// How far a fold looks along a chain of insertions. In a graph region a chain can be a cycle.
pub(crate) const MAX_CHAIN: usize = 1 << 16;

/// Makes constant indices static, and gives poison for a poison index.
fn resolve_position<'c>(operation: Operation, vector: Value, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let resolve = |(index, &size): (Mixed, &i64)| {
        index.constant(ir).filter(|index| (POISON_INDEX..size).contains(index)).map_or(index, Mixed::Static)
    };
    let position: Vec<_> = POSITION.get(operation, ir).into_iter().zip(shape_of(vector, ir)).map(resolve).collect();
    if position.contains(&Mixed::Static(POISON_INDEX)) {
        return Some(poison(ir));
    }
    POSITION.update(operation, ir, &position).map(|()| Folded::InPlace)
}

/// What an extraction could as well read, and where.
type Origin = (Value, Vec<Mixed>);

pub(super) fn extract<'c>(extract: ExtractOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (source, ty) = (extract.source(ir), result_type(extract, ir));
    if source.ty(ir) == ty {
        return Some(source.into());
    }
    if let Some(folded) = resolve_position(*extract, source, ir).or_else(|| uniform(source, ty, ir)) {
        return Some(folded);
    }
    let position = static_position(extract, ir);
    if let Some(start) = position.as_ref().and_then(|position| start_of(position, shape_of(source, ir))) {
        if let Some(elements) = dense(source, ir) {
            return if ty.is_vector() {
                constant_of(ty, |at| elements.get(start + at))
            } else {
                elements.get(start).map(Folded::from)
            };
        }
        if let Some(list) = source.defined_by::<FromElementsOperation>(ir).filter(|_| !ty.is_vector()) {
            return Some((*list.elements(ir).get(start)?).into());
        }
    }
    let (origin, position) = before_broadcast(extract, ir).or_else(|| {
        let (origin, position) = static_origin(source, position?, ty, ir)?;
        Some((origin, as_static(&position)))
    })?;
    if origin.ty(ir) == ty {
        return Some(origin.into());
    }
    require(origin != source && origin.ty(ir).is_vector())?;
    extract.set_source(ir, origin);
    POSITION.set(*extract, ir, &position);
    Some(Folded::InPlace)
}

fn before_broadcast(extract: ExtractOperation, ir: &Arena) -> Option<Origin> {
    let (origin, position) = (broadcast_source(extract.source(ir), ir)?, POSITION.get(*extract, ir));
    let (from, to) = (dimensions(origin.ty(ir)), dimensions(result_type(extract, ir)));
    let leading = from.strip_suffix(&to[..])?;
    let kept = position[position.len().checked_sub(leading.len())?..].iter().zip(leading);
    Some((origin, kept.map(|(&index, &size)| if size == (1, false) { Mixed::Static(0) } else { index }).collect()))
}

fn static_origin(source: Value, mut position: Vec<i64>, ty: Type, ir: &Arena) -> Option<(Value, Vec<i64>)> {
    let (producer, part) = (source.defining_operation(ir)?, dimensions(ty));
    let origin = *producer.operands(ir).first()?;
    let ends_with_part = dimensions(origin.ty(ir)).ends_with(&part);
    if producer.is::<ExtractOperation>(ir) {
        Some((origin, [static_position(producer, ir)?, position].concat()))
    } else if let Some(shuffle) = producer.cast::<ShuffleOperation>(ir) {
        let ([index], [length]) = (&position[..], shape_of(origin, ir)) else { return None };
        let index = *shuffle.mask(ir).get(*index as usize).filter(|&&index| index >= 0)?;
        Some(if index < *length { (origin, vec![index]) } else { (shuffle.v2(ir), vec![index - length]) })
    } else if producer.is::<ShapeCastOperation>(ir) {
        require(ends_with_part && !(is_scalable(origin.ty(ir)) && part.is_empty() && position.len() > 1))?;
        let mut indices = indices_at(start_of(&position, shape_of(source, ir))?, shape_of(origin, ir));
        indices.truncate(indices.len() - part.len());
        Some((origin, indices))
    } else if let Some(slice) = producer.cast::<ExtractStridedSliceOperation>(ir) {
        position.iter_mut().zip(slice.offsets(ir)).for_each(|(index, offset)| *index += offset);
        ends_with_part.then_some((origin, position))
    } else if producer.is::<InsertStridedSliceOperation>(ir) {
        within_inserted_slice(source, &position, ty, ir)
    } else {
        before_insertions(source, position, ir)
    }
}

fn within_inserted_slice(mut source: Value, position: &[i64], ty: Type, ir: &Arena) -> Option<(Value, Vec<i64>)> {
    for _ in 0..MAX_CHAIN {
        let insert = source.defined_by::<InsertStridedSliceOperation>(ir)?;
        let (slice, offsets) = (insert.value_to_store(ir), insert.offsets(ir));
        let leading = offsets.len().checked_sub(shape_of(slice, ir).len())?;
        let sizes = std::iter::repeat_n(1, leading).chain(shape_of(slice, ir).iter().copied());
        let relative: Vec<_> = position.iter().zip(&offsets).map(|(index, offset)| index - offset).collect();
        if relative.iter().zip(sizes).all(|(index, size)| (0..size).contains(index)) {
            require(dimensions(slice.ty(ir)).ends_with(&dimensions(ty)))?;
            return Some((slice, relative.get(leading..)?.to_vec()));
        }
        source = insert.dest(ir);
    }
    None
}

/// Follows transpositions and insertions elsewhere back, to the last vector of which the part is a row.
fn before_insertions(mut source: Value, position: Vec<i64>, ir: &Arena) -> Option<(Value, Vec<i64>)> {
    // For each dimension of `source`: the index in it, or which dimension of the part it is.
    let free = (0..shape_of(source, ir).len().checked_sub(position.len())?).map(Err);
    let (mut axes, mut found): (Vec<Result<i64, usize>>, _) =
        (position.into_iter().map(Ok).chain(free).collect(), None);
    for _ in 0..MAX_CHAIN {
        let position: Vec<_> = axes.iter().map_while(|axis| axis.ok()).collect();
        if axes[position.len()..].iter().copied().eq((0..axes.len() - position.len()).map(Err)) {
            found = Some((source, position));
        }
        if let Some(transpose) = source.defined_by::<TransposeOperation>(ir) {
            (source, axes) = (transpose.vector(ir), permuted(&axes, &inverted(transpose.permutation(ir))));
            continue;
        }
        let Some(insert) = source.defined_by::<InsertOperation>(ir) else { break };
        let Some(inserted) = static_position(insert, ir) else { break };
        if axes.iter().zip(&inserted).any(|(axis, &index)| axis.is_ok_and(|it| it != index)) {
            source = insert.dest(ir);
        } else if axes.drain(..inserted.len()).all(|axis| axis.is_ok()) {
            source = insert.value_to_store(ir);
        } else {
            break;
        }
    }
    found
}

pub(super) fn insert<'c>(insert: InsertOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (part, destination) = (insert.value_to_store(ir), insert.dest(ir));
    let ty = destination.ty(ir);
    if part.ty(ir) == ty {
        return Some(part.into());
    }
    if let Some(folded) = resolve_position(*insert, destination, ir) {
        return Some(folded);
    }
    if let Some(earlier) = destination.defined_by::<InsertOperation>(ir)
        && earlier != insert
        && POSITION.get(*earlier, ir) == POSITION.get(*insert, ir)
    {
        let destination = earlier.dest(ir);
        insert.set_dest(ir, destination);
        return Some(Folded::InPlace);
    }
    let (old, new) = (dense(destination, ir)?, part.constant(ir)?);
    require(count(ty) <= MAX_COPIED || destination.single_use(ir).is_some())?;
    let start = start_of(&static_position(insert, ir)?, ty.shape()?)?;
    let range = start..start + count(part.ty(ir));
    constant_of(ty, |at| match dense(part, ir) {
        _ if !range.contains(&at) => old.get(at),
        Some(elements) => elements.get(at - start),
        None => Some(new),
    })
}

pub(super) fn from_elements<'c>(list: FromElementsOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (elements, ty) = (list.elements(ir), result_type(list, ir));
    if let Some(split) = elements.first()?.defined_by::<ToElementsOperation>(ir) {
        return (split.elements(ir) == elements && split.source(ir).ty(ir) == ty).then(|| split.source(ir).into());
    }
    constant_of(ty, |at| elements.get(at)?.constant(ir))
}

pub(super) fn to_elements<'c>(split: ToElementsOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    match split.source(ir).defined_by::<FromElementsOperation>(ir) {
        Some(list) => Some(Folded::values(list.elements(ir))),
        None => Some(Folded::values(&vec![splat_source(split.source(ir), ir)?; split.elements(ir).len()])),
    }
}
