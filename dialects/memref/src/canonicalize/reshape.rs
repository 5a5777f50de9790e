//! Patterns of `expand_shape` and `collapse_shape`. Reshapes are merged only where all layouts are the identity.

use marlstone_ir::{DYNAMIC, DenseArrayAttribute, MemRefType, rewrite::prelude::*};
use marlstone_support::{Mixed, MixedList, extent, shape_of, split_into_groups};

use super::{replace_with_cast, type_of};
use crate::{layout, more_static_source, operations::*};

type Groups = Vec<Vec<i64>>;

fn groups_of(reshape: Operation, ir: &Arena) -> Option<Groups> {
    let expansion = reshape.cast::<ExpandShapeOperation>(ir).map(|it| it.reassociation(ir));
    expansion.or_else(|| Some(reshape.cast::<CollapseShapeOperation>(ir)?.reassociation(ir)))
}

/// Consecutive groups of these lengths.
fn numbered(lengths: impl IntoIterator<Item = usize>) -> Groups {
    let mut positions = 0..;
    lengths.into_iter().map(|length| positions.by_ref().take(length).collect()).collect()
}

/// The reshape that feeds another, and its source.
fn inner_reshape(outer: Operation, ir: &Arena) -> Option<(Operation, Value)> {
    let inner = outer.operands(ir)[0].defining_operation(ir).filter(|&inner| groups_of(inner, ir).is_some())?;
    let values = [inner.operands(ir)[0], outer.operands(ir)[0], outer.results(ir)[0]];
    values.iter().all(|&it| type_of(it, ir).is_some_and(MemRefType::has_identity_layout)).then_some((inner, values[0]))
}

fn output_shape(expand: ExpandShapeOperation, ir: &Arena) -> Vec<Mixed> {
    MixedList::new(expand.static_output_shape(ir), expand.output_shape(ir)).iter().collect()
}

fn collapse<'c>(
    old: Operation,
    source: Value,
    groups: Groups,
    ty: MemRefType<'c>,
    rewriter: &mut Rewriter<'_, 'c>,
) -> Matched {
    let new = CollapseShapeOperation::builder(old.location(rewriter))
        .src(source)
        .reassociation(groups)
        .result(ty)
        .build(rewriter);
    replace_with_cast(old, new.result(rewriter), rewriter)
}

fn expand<'c>(
    old: Operation,
    source: Value,
    groups: Groups,
    ty: MemRefType<'c>,
    sizes: &[Mixed],
    rewriter: &mut Rewriter<'_, 'c>,
) -> Matched {
    let (mut numbers, mut values) = (Vec::new(), Vec::new());
    for (size, &known) in sizes.iter().zip(ty.shape()) {
        numbers.push(match *size {
            Mixed::Static(number) => number,
            Mixed::Dynamic(value) => {
                values.extend((known == DYNAMIC).then_some(value));
                known
            }
        });
    }
    let builder = ExpandShapeOperation::builder(old.location(rewriter)).src(source).reassociation(groups).result(ty);
    let new = builder
        .output_shape(&values)
        .static_output_shape(DenseArrayAttribute::i64s(ty.context(), &numbers).as_i64s()?)
        .build(rewriter);
    replace_with_cast(old, new.result(rewriter), rewriter)
}

/// Two expansions or two collapses are one.
pub(super) fn compose(outer: Operation, rewriter: &mut Rewriter) -> Matched {
    let (inner, source) =
        inner_reshape(outer, rewriter).filter(|it| it.0.definition(rewriter) == outer.definition(rewriter))?;
    let (first, second, ty) =
        (groups_of(inner, rewriter)?, groups_of(outer, rewriter)?, type_of(outer.results(rewriter)[0], rewriter)?);
    let merged =
        |coarse: &Groups, fine: &Groups| numbered(split_into_groups(coarse, fine).map(|parts| parts.concat().len()));
    match outer.cast(rewriter) {
        Some(expansion) => {
            expand(outer, source, merged(&first, &second), ty, &output_shape(expansion, rewriter), rewriter)
        }
        None => collapse(outer, source, merged(&second, &first), ty, rewriter),
    }
}

/// How many of the `fine` groups make up each `coarse` one, if their boundaries line up.
fn nesting(coarse: &Groups, fine: &Groups) -> Option<Groups> {
    let ends = coarse.iter().map(|group| Some(1 + fine.iter().position(|part| part.last() == group.last())?));
    let ends: Vec<usize> = std::iter::once(Some(0)).chain(ends).collect::<Option<_>>()?;
    Some(numbered(ends.windows(2).map(|pair| pair[1] - pair[0])))
}

pub(super) fn collapse_of_expand(outer: CollapseShapeOperation, rewriter: &mut Rewriter) -> Matched {
    let (inner, source) = inner_reshape(*outer, rewriter)?;
    let inner = inner.cast::<ExpandShapeOperation>(rewriter)?;
    let (split, joined, ty) =
        (inner.reassociation(rewriter), outer.reassociation(rewriter), type_of(outer.result(rewriter), rewriter)?);
    require(source.ty(rewriter) != ty.into())?;
    if split == joined {
        return replace_with_cast(outer, source, rewriter);
    }
    if split.len() >= joined.len() {
        let groups = nesting(&joined, &split)?;
        let ty = layout::collapsed_type(type_of(source, rewriter)?, &groups)?;
        return collapse(*outer, source, groups, ty, rewriter);
    }
    let (groups, sizes, location) =
        (nesting(&split, &joined)?, output_shape(inner, rewriter), outer.location(rewriter));
    let sizes: Vec<Mixed> =
        split_into_groups(&joined, &sizes).map(|factors| product(factors, location, rewriter)).collect();
    expand(*outer, source, groups, ty, &sizes, rewriter)
}

fn product<'c>(factors: &[Mixed], location: Location<'c>, rewriter: &mut Rewriter<'_, 'c>) -> Mixed {
    let (mut known, mut values) = (1_i64, Vec::new());
    factors.iter().for_each(|factor| match *factor {
        Mixed::Static(number) => known = known.wrapping_mul(number),
        Mixed::Dynamic(value) => values.push(value),
    });
    if !values.is_empty() && known != 1 {
        values.push(marlstone_arith::ConstantOperation::index(rewriter, known, location));
    }
    let multiply =
        |lhs, rhs| marlstone_arith::MulIOperation::builder(location).lhs(lhs).rhs(rhs).build(rewriter).result(rewriter);
    values.into_iter().reduce(multiply).map_or(Mixed::Static(known), Mixed::Dynamic)
}

/// How many of the `fine` sizes make up each `coarse` one. At most one of each may be dynamic.
fn factor(coarse: &[i64], mut fine: &[i64]) -> Option<Vec<usize>> {
    require(extent::dynamic_count(fine) < 2 || coarse.len() == 1)?;
    let mut lengths = Vec::new();
    for (index, &size) in coarse.iter().enumerate() {
        let fits = |&length: &usize| fine[..length].iter().copied().fold(1, extent::multiply) == size;
        let is_rest_possible =
            |&length: &usize| size != DYNAMIC || factor(&coarse[index + 1..], &fine[length..]).is_some();
        let shortest = if index + 1 == coarse.len() { fine.len().max(1) } else { 1 };
        let length = (shortest..=fine.len()).filter(fits).find(is_rest_possible)?;
        lengths.push(length);
        fine = &fine[length..];
    }
    fine.is_empty().then_some(lengths)
}

pub(super) fn expand_of_collapse(outer: ExpandShapeOperation, rewriter: &mut Rewriter) -> Matched {
    let (inner, source) = inner_reshape(*outer, rewriter)?;
    let (joined, split) =
        (inner.cast::<CollapseShapeOperation>(rewriter)?.reassociation(rewriter), outer.reassociation(rewriter));
    let (from, ty) = (shape_of(source, rewriter), type_of(outer.result(rewriter), rewriter)?);
    require(from.len() != ty.rank() && !joined.is_empty())?;
    let shrinks = from.len() > ty.rank();
    let pairs = split_into_groups(&joined, from).zip(split_into_groups(&split, ty.shape()));
    let lengths = pairs.map(|(old, new)| if shrinks { factor(new, old) } else { factor(old, new) });
    let groups = numbered(lengths.collect::<Option<Vec<_>>>()?.concat());
    match shrinks {
        true => collapse(*outer, source, groups, ty, rewriter),
        false => expand(*outer, source, groups, ty, &output_shape(outer, rewriter), rewriter),
    }
}

pub(super) fn collapse_of_cast(old: CollapseShapeOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, groups) = (more_static_source(old.src(rewriter), rewriter)?, old.reassociation(rewriter));
    let ty = layout::collapsed_type(type_of(source, rewriter)?, &groups)?;
    collapse(*old, source, groups, ty, rewriter)
}

pub(super) fn expand_of_cast(old: ExpandShapeOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, groups) = (more_static_source(old.src(rewriter), rewriter)?, old.reassociation(rewriter));
    let sizes = output_shape(old, rewriter);
    let shape: Vec<i64> =
        sizes.iter().map(|size| size.constant(rewriter).filter(|&it| it >= 0).unwrap_or(DYNAMIC)).collect();
    marlstone_support::verify_reassociation(&groups, shape_of(source, rewriter), &shape).ok()?;
    let ty = layout::expanded_type(type_of(source, rewriter)?, &groups, &shape)?;
    expand(*old, source, groups, ty, &sizes, rewriter)
}
