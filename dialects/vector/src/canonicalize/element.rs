//! Patterns of the operations that take and put elements or rows.

use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::{indices_at, linear_position};
use marlstone_support::shape_of;

use crate::matchers::*;
use crate::operations::*;

pub(super) fn extract_broadcast(extract: ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let source = broadcast_source(extract.source(rewriter), rewriter)?;
    replace_with_broadcast(extract, rewriter, source)
}

pub(super) fn extract_everything(extract: ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let source = extract.source(rewriter).defined_by::<ShapeCastOperation>(rewriter)?.source(rewriter);
    replace_with_shape_cast(extract, rewriter, source)
}

pub(super) fn extract_listed(extract: ExtractOperation, rewriter: &mut Rewriter) -> Matched {
    let source = extract.source(rewriter);
    let elements = source.defined_by::<FromElementsOperation>(rewriter)?.elements(rewriter);
    let start = start_of(&static_position(extract, rewriter)?, shape_of(source, rewriter))?;
    let elements = elements.get(start..start + count(result_type(extract, rewriter)))?.to_vec();
    replace_with_elements(extract, rewriter, &elements)
}

pub(super) fn insert_everything(insert: InsertOperation, rewriter: &mut Rewriter) -> Matched {
    let (part, ty) = (insert.value_to_store(rewriter), result_type(insert, rewriter));
    let leading = crate::shapes::dimensions(ty).into_iter().take(insert.static_position(rewriter).len());
    require(part.ty(rewriter).is_vector() && leading.into_iter().all(|size| size == (1, false)))?;
    replace_with_broadcast(insert, rewriter, part)
}

pub(super) fn insert_into_splat(insert: InsertOperation, rewriter: &mut Rewriter) -> Matched {
    let scalar = splat_source(insert.value_to_store(rewriter), rewriter)?;
    require(splat_source(insert.dest(rewriter), rewriter) == Some(scalar))?;
    replace_with_broadcast(insert, rewriter, scalar)
}

/// A chain of insertions that sets every element is a list of them.
pub(super) fn list_insertions(last: InsertOperation, rewriter: &mut Rewriter) -> Matched {
    let (result, ty) = (last.result(rewriter), result_type(last, rewriter));
    let continues =
        |user: Operation| user.cast::<InsertOperation>(rewriter).is_some_and(|it| it.dest(rewriter) == result);
    require(!is_scalable(ty) && !result.users(rewriter).any(continues))?;
    let (mut chain, mut total, mut next) = (Vec::new(), 0_usize, Some(last));
    while let Some(insert) = next {
        let part = insert.value_to_store(rewriter);
        chain.push((part, start_of(&static_position(insert, rewriter)?, ty.shape()?)?));
        total = total.saturating_add(count(part.ty(rewriter)));
        next = insert.dest(rewriter).defined_by::<InsertOperation>(rewriter);
        require(next.is_none_or(|it| it.result(rewriter).single_use(rewriter).is_some()))?;
    }
    require(total >= count(ty) && count(ty) <= 1 << 16)?;
    let mut is_set = vec![false; count(ty)];
    chain.retain(|&(part, start)| {
        let range = &mut is_set[start..start + count(part.ty(rewriter))];
        let adds = range.contains(&false);
        range.fill(true);
        adds
    });
    require(!is_set.contains(&false))?;
    let mut elements = vec![result; count(ty)];
    for (part, start) in chain.into_iter().rev() {
        let parts = if part.ty(rewriter).is_vector() { split(rewriter, part) } else { vec![part] };
        elements[start..start + parts.len()].copy_from_slice(&parts);
    }
    replace_with_elements(last, rewriter, &elements)
}

fn split(rewriter: &mut Rewriter, vector: Value) -> Vec<Value> {
    ToElementsOperation::builder(vector.location(rewriter)).source(vector).build(rewriter).elements(rewriter).to_vec()
}

pub(super) fn list_as_splat(list: FromElementsOperation, rewriter: &mut Rewriter) -> Matched {
    let (&first, rest) = list.elements(rewriter).split_first()?;
    require(rest.iter().all(|&element| element == first))?;
    replace_with_broadcast(list, rewriter, first)
}

/// A list of all the elements of a vector, or of a row of it, in their order.
pub(super) fn list_as_shape_cast(list: FromElementsOperation, rewriter: &mut Rewriter) -> Matched {
    let elements = list.elements(rewriter);
    let first = elements.first()?.defined_by::<ExtractOperation>(rewriter)?;
    let (source, position) = (first.source(rewriter), static_position(first, rewriter)?);
    let shape = Some(shape_of(source, rewriter)).filter(|_| !is_scalable(source.ty(rewriter)))?;
    let start = linear_position(&position, shape)?;
    for (offset, element) in elements.iter().enumerate() {
        let extract = element.defined_by::<ExtractOperation>(rewriter).filter(|it| it.source(rewriter) == source)?;
        require(linear_position(&static_position(extract, rewriter)?, shape)? == start + offset)?;
    }
    let depth =
        (0..shape.len()).rev().find(|&depth| shape[depth..].iter().product::<i64>() == elements.len() as i64)?;
    require(start % elements.len() == 0)?;
    let row = extract(rewriter, source, &position[..depth]);
    replace_with_shape_cast(list, rewriter, row)
}

pub(super) fn split_broadcast(operation: ToElementsOperation, rewriter: &mut Rewriter) -> Matched {
    let wide = operation.source(rewriter);
    let source = Some(wide.defined_by::<BroadcastOperation>(rewriter)?.source(rewriter))
        .filter(|it| it.ty(rewriter).is_vector())?;
    let (from, to, elements) = (shape_of(source, rewriter), shape_of(wide, rewriter), split(rewriter, source));
    let element = |at| {
        let indices = indices_at(at, to).split_off(to.len() - from.len());
        let indices: Vec<_> = indices.iter().zip(from).map(|(index, size)| index % size).collect();
        elements.get(linear_position(&indices, from)?).copied()
    };
    let values: Vec<_> = (0..operation.elements(rewriter).len()).map(element).collect::<Option<_>>()?;
    rewriter.replace(operation, &values)
}
