//! Patterns of `tensor.collapse_shape` and `tensor.expand_shape`.

use marlstone_ir::DYNAMIC;
use marlstone_ir::definition::AttributeKind;
use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::{dynamics, interned, statics};
use marlstone_support::{Mixed, Reassociation, extent, shape_of, split_into_groups, verify_reassociation};

use crate::casts::{cast_to, more_static_source, reshaped, retype};
use crate::operations::*;
use crate::shapes::OUTPUT_SHAPE;

type Groups = Vec<Vec<i64>>;

fn groups(reshape: Operation, ir: &Arena) -> Groups {
    reshape.attribute(ir, "reassociation").and_then(Reassociation::decode).unwrap_or_default()
}

fn groups_of_lengths(lengths: impl IntoIterator<Item = usize>) -> Groups {
    let mut dimensions = 0..;
    lengths.into_iter().map(|length| dimensions.by_ref().take(length).collect()).collect()
}

fn collapsed(groups: &Groups, shape: &[i64]) -> Vec<i64> {
    let product = |sizes: &[i64]| {
        if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().copied().fold(1, extent::multiply) }
    };
    split_into_groups(groups, shape).map(product).collect()
}

/// Replaces a reshape with an expansion of `source` to `sizes` or, without them, a collapse.
fn replace(old: Operation, rewriter: &mut Rewriter, source: Value, groups: Groups, sizes: Option<&[Mixed]>) -> Matched {
    let (at, ty) = (old.location(rewriter), old.results(rewriter)[0].ty(rewriter));
    let (from, to) = (source.ty(rewriter).shape()?, ty.shape()?);
    let new = if let Some(sizes) = sizes {
        verify_reassociation(&groups, from, to).ok()?;
        let expand = ExpandShapeOperation::builder(at).src(source).reassociation(groups).output_shape(&dynamics(sizes));
        *expand.static_output_shape(interned(rewriter, &statics(sizes))).result(ty).build(rewriter)
    } else {
        verify_reassociation(&groups, to, from).ok()?;
        *CollapseShapeOperation::builder(at).src(source).reassociation(groups).result(ty).build(rewriter)
    };
    rewriter.replace_with(old, new)
}

pub(super) fn merge_alike(reshape: Operation, rewriter: &mut Rewriter) -> Matched {
    let inner = reshape.operands(rewriter)[0].defining_operation(rewriter).filter(|&inner| inner != reshape)?;
    require(inner.definition(rewriter) == reshape.definition(rewriter))?;
    let sizes = reshape.is::<ExpandShapeOperation>(rewriter).then(|| OUTPUT_SHAPE.get(reshape, rewriter));
    let [fine, coarse] =
        if sizes.is_some() { [reshape, inner] } else { [inner, reshape] }.map(|it| groups(it, rewriter));
    let merged = split_into_groups(&coarse, &fine).map(<[_]>::concat).collect();
    let source = inner.operands(rewriter)[0];
    replace(reshape, rewriter, source, merged, sizes.as_deref())
}

/// How many of the `fine` sizes make up each `coarse` one. A dynamic size leaves no choice only if it is alone.
fn lengths_that_collapse(fine: &[i64], coarse: &[i64]) -> Option<Vec<usize>> {
    if fine.len() == coarse.len() {
        return (fine == coarse && extent::dynamic_count(fine) <= 1).then(|| vec![1; fine.len()]);
    }
    require(extent::dynamic_count(coarse) <= 1)?;
    let (mut lengths, mut start) = (Vec::new(), 0);
    for (index, &size) in coarse.iter().enumerate() {
        let product = |end: usize| fine[start..end].iter().copied().fold(1, extent::multiply);
        let rest = coarse[index + 1..].iter().copied().fold(1, extent::multiply);
        let fits = |&end: &usize| product(end) == size && fine[end..].iter().copied().fold(1, extent::multiply) == rest;
        let end = if index + 1 == coarse.len() {
            Some(fine.len()).filter(|&end| end > start).filter(fits)
        } else {
            (start + 1..fine.len()).find(fits)
        }?;
        lengths.push(end - start);
        start = end;
    }
    Some(lengths)
}

/// A collapse after an expansion, or the reverse, is one reshape if it only splits or only merges.
pub(super) fn merge_opposite(reshape: Operation, rewriter: &mut Rewriter) -> Matched {
    let inner = reshape.operands(rewriter)[0].defining_operation(rewriter)?;
    let expands_last = reshape.is::<ExpandShapeOperation>(rewriter);
    require(if expands_last {
        inner.is::<CollapseShapeOperation>(rewriter)
    } else {
        inner.is::<ExpandShapeOperation>(rewriter)
    })?;
    let (source, result) = (inner.operands(rewriter)[0], reshape.results(rewriter)[0]);
    let (from, to) = (source.ty(rewriter).shape()?, result.ty(rewriter).shape()?);
    let (first, second, grows) = (groups(inner, rewriter), groups(reshape, rewriter), from.len() < to.len());
    if from.len() == to.len() {
        require(!expands_last && first == second && from != to)?;
        let ty = result.ty(rewriter);
        let cast = cast_to(rewriter, source, ty);
        return rewriter.replace(reshape, &[cast]);
    }
    let mut lengths = Vec::new();
    if expands_last && first.is_empty() {
        lengths = if grows { lengths_that_collapse(to, from) } else { lengths_that_collapse(from, to) }?;
    } else if expands_last {
        for (from, to) in split_into_groups(&first, from).zip(split_into_groups(&second, to)) {
            lengths.extend(if grows { lengths_that_collapse(to, from) } else { lengths_that_collapse(from, to) }?);
        }
    } else {
        let (fine, coarse) = if grows { (&second, &first) } else { (&first, &second) };
        let mut ends = fine.iter().map(|group| group.last());
        for group in coarse {
            lengths.push(1 + ends.position(|end| end == group.last())?);
        }
    }
    let merged = groups_of_lengths(lengths);
    if !grows {
        return replace(reshape, rewriter, source, merged, None);
    }
    verify_reassociation(&merged, from, to).ok()?;
    let mut sizes = OUTPUT_SHAPE.get(reshape, rewriter);
    if !expands_last {
        let parts = OUTPUT_SHAPE.get(inner, rewriter);
        for (parts, &size) in split_into_groups(&second, &parts).zip(to).collect::<Vec<_>>() {
            let at = reshape.location(rewriter);
            sizes.push(if size == DYNAMIC { product(rewriter, parts, at)? } else { Mixed::Static(size) });
        }
    }
    replace(reshape, rewriter, source, merged, Some(&sizes))
}

fn product<'c>(rewriter: &mut Rewriter<'_, 'c>, sizes: &[Mixed], at: Location<'c>) -> Option<Mixed> {
    let known = statics(sizes).into_iter().filter(|&size| size != DYNAMIC).fold(1, extent::multiply);
    let mut factors = dynamics(sizes);
    factors.push(marlstone_arith::ConstantOperation::index(rewriter, known, at));
    let multiply =
        |lhs, rhs| marlstone_arith::MulIOperation::builder(at).lhs(lhs).rhs(rhs).build(rewriter).result(rewriter);
    factors.into_iter().reduce(multiply).map(Mixed::Dynamic)
}

/// A splat or a list of elements can have the new shape from the start.
pub(super) fn of_elements(reshape: Operation, rewriter: &mut Rewriter) -> Matched {
    let (source, ty) = (reshape.operands(rewriter)[0], reshape.results(rewriter)[0].ty(rewriter));
    let origin = source
        .defining_operation(rewriter)
        .filter(|_| ty.has_static_shape() && source.ty(rewriter).has_static_shape())?;
    require(origin.is::<SplatOperation>(rewriter) || origin.is::<FromElementsOperation>(rewriter))?;
    let operands = origin.operands(rewriter).to_vec();
    let new = rewriter.recreate(origin, &operands, &[ty]);
    rewriter.replace_with(reshape, new)
}

pub(super) fn collapse_before_cast(collapse: CollapseShapeOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, result) = (more_static_source(collapse.src(rewriter), rewriter)?, collapse.result(rewriter));
    let ty = reshaped(result.ty(rewriter), &collapsed(&collapse.reassociation(rewriter), shape_of(source, rewriter)));
    collapse.set_src(rewriter, source);
    retype(rewriter, result, ty);
    Some(())
}

/// After a cast that forgot a size, the constant sizes that it is split into go into the result's type.
pub(super) fn expand_statically(expand: ExpandShapeOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, result) = (expand.src(rewriter), expand.result(rewriter));
    let known = shape_of(more_static_source(source, rewriter)?, rewriter);
    let (groups, mut sizes) = (expand.reassociation(rewriter), OUTPUT_SHAPE.get(*expand, rewriter));
    let resolved = OUTPUT_SHAPE.resolved_if(*expand, rewriter, |size| size >= 0);
    for (group, _) in groups.iter().zip(known).filter(|it| *it.1 != DYNAMIC) {
        group.iter().for_each(|&at| sizes[at as usize] = resolved[at as usize]);
    }
    let shape = statics(&sizes);
    require(
        sizes != OUTPUT_SHAPE.get(*expand, rewriter)
            && marlstone_ir::shapes_are_compatible(known, &collapsed(&groups, &shape)),
    )?;
    let (from, to) =
        (reshaped(source.ty(rewriter), &collapsed(&groups, &shape)), reshaped(result.ty(rewriter), &shape));
    let source = cast_to(rewriter, source, from);
    expand.set_src(rewriter, source);
    OUTPUT_SHAPE.set(*expand, rewriter, &sizes);
    retype(rewriter, result, to);
    Some(())
}
