//! Patterns of the views that name offsets, sizes and strides.

use marlstone_arith::ConstantOperation;
use marlstone_ir::{
    DYNAMIC, DenseArrayAttribute, MemRefType, OperationState, StridedLayoutAttribute, rewrite::prelude::*,
};
use marlstone_support::{Mixed, MixedList, Slice, dropped_dimensions};

use super::{replace_with_cast, type_of};
use crate::{fold::all_equal, layout, more_static_source, operations::*};

/// Offsets, sizes and strides.
type Lists = [Vec<Mixed>; 3];

fn lists_of(view: Operation, ir: &Arena) -> Lists {
    let Slice { offsets, sizes, strides } = Slice::of(view, ir);
    [offsets, sizes, strides].map(|list| list.iter().collect())
}

fn numbers(list: &[Mixed]) -> Vec<i64> {
    list.iter().map(|entry| if let Mixed::Static(number) = entry { *number } else { DYNAMIC }).collect()
}

/// Makes the constant entries static, but for negative offsets and sizes, which the verifier would refuse.
fn with_constants(mut lists: Lists, ir: &Arena) -> Lists {
    for (list, least) in lists.iter_mut().zip([0, 0, DYNAMIC + 1]) {
        list.iter_mut()
            .for_each(|it| *it = it.constant(ir).filter(|&number| number >= least).map_or(*it, Mixed::Static));
    }
    lists
}

/// Also makes static what a type knows.
fn with_known_layout(lists: Lists, ty: MemRefType, ir: &Arena) -> Option<Lists> {
    let ((strides, offset), mut lists) = (ty.strides_and_offset()?, with_constants(lists, ir));
    for (list, known) in lists.iter_mut().zip([&[offset], ty.shape(), &strides]) {
        list.iter_mut()
            .zip(known)
            .filter(|it| *it.1 != DYNAMIC)
            .for_each(|(entry, &number)| *entry = Mixed::Static(number));
    }
    Some(lists)
}

/// Replaces a view with one of the same kind, and a cast to its old type.
fn rebuild<'c>(
    view: Operation,
    source: Value,
    lists: &Lists,
    ty: MemRefType<'c>,
    rewriter: &mut Rewriter<'_, 'c>,
) -> Matched {
    let mut state = OperationState::new(view.definition(rewriter), view.location(rewriter));
    state.set_operand_field(0, &[source]);
    for (index, (list, name)) in lists.iter().zip(["static_offsets", "static_sizes", "static_strides"]).enumerate() {
        let values =
            list.iter().filter_map(|entry| if let Mixed::Dynamic(value) = entry { Some(*value) } else { None });
        state.set_operand_field(1 + index, &values.collect::<Vec<_>>());
        state.set_attribute(name, DenseArrayAttribute::i64s(ty.context(), &numbers(list)));
    }
    state.add_results(&[ty.into()]);
    replace_with_cast(view, rewriter.create(&state).results(rewriter)[0], rewriter)
}

fn strided_type<'c>(like: MemRefType<'c>, shape: &[i64], strides: &[i64], offset: i64) -> MemRefType<'c> {
    let layout = StridedLayoutAttribute::new(like.context(), offset, strides);
    MemRefType::new(shape, like.element_type(), Some(layout.into()), like.memory_space())
}

/// Takes the same part of another source, or with other lists. The same dimensions are dropped.
fn rebuild_subview(subview: SubViewOperation, source: Value, lists: &Lists, rewriter: &mut Rewriter) -> Matched {
    let dropped = dropped_dimensions(*subview, rewriter)?;

    let statics = lists.each_ref().map(|list| numbers(list));
    let [offsets, sizes, strides] = statics.each_ref().map(|list| MixedList::new(list, &[]));
    let (slice, source_type) = (Slice { offsets, sizes, strides }, type_of(source, rewriter)?);
    slice.verify_within(source_type.shape()).ok()?;
    let full = layout::subview_type(source_type, slice)?;
    let (strides, offset) = full.strides_and_offset()?;
    let kept = |items: &[i64]| items.iter().zip(&dropped).filter(|it| !it.1).map(|it| *it.0).collect::<Vec<_>>();
    rebuild(*subview, source, lists, strided_type(full, &kept(full.shape()), &kept(&strides), offset), rewriter)
}

pub(super) fn make_subview_static(subview: SubViewOperation, rewriter: &mut Rewriter) -> Matched {
    let old = lists_of(*subview, rewriter);
    let new = Some(with_constants(old.clone(), rewriter)).filter(|new| *new != old)?;
    rebuild_subview(subview, subview.source(rewriter), &new, rewriter)
}

pub(super) fn subview_of_cast(subview: SubViewOperation, rewriter: &mut Rewriter) -> Matched {
    let source = more_static_source(subview.source(rewriter), rewriter)?;
    rebuild_subview(subview, source, &lists_of(*subview, rewriter), rewriter)
}

pub(super) fn remove_whole_subview(subview: SubViewOperation, rewriter: &mut Rewriter) -> Matched {
    let (source, slice) = (subview.source(rewriter), Slice::of(*subview, rewriter));
    let shape = type_of(source, rewriter)?.shape();
    require(type_of(subview.result(rewriter), rewriter)?.rank() == shape.len() && !shape.contains(&DYNAMIC))?;
    require(
        all_equal(slice.offsets, 0, rewriter) && all_equal(slice.strides, 1, rewriter) && slice.sizes.statics == shape,
    )?;
    replace_with_cast(subview, source, rewriter)
}

fn metadata(extract: ExtractStridedMetadataOperation, ir: &Arena) -> Lists {
    [1, 2, 3].map(|field| extract.result_field(ir, field).iter().copied().map(Mixed::Dynamic).collect())
}

/// A memref that is put together from another's parts can start from that other, and may be it.
pub(super) fn reinterpret_metadata(cast: ReinterpretCastOperation, rewriter: &mut Rewriter) -> Matched {
    let extract = cast.source(rewriter).defined_by::<ExtractStridedMetadataOperation>(rewriter)?;
    let source = extract.source(rewriter);
    let parts = with_known_layout(metadata(extract, rewriter), type_of(source, rewriter)?, rewriter)?;
    if with_known_layout(lists_of(*cast, rewriter), type_of(cast.result(rewriter), rewriter)?, rewriter)? == parts {
        return replace_with_cast(cast, source, rewriter);
    }
    cast.set_source(rewriter, source);
    Some(())
}

pub(super) fn make_reinterpretation_static(cast: ReinterpretCastOperation, rewriter: &mut Rewriter) -> Matched {
    let (old, ty) = (lists_of(*cast, rewriter), type_of(cast.result(rewriter), rewriter)?);
    let new = with_known_layout(old.clone(), ty, rewriter).filter(|new| *new != old)?;
    let ty = strided_type(ty, &numbers(&new[1]), &numbers(&new[2]), numbers(&new[0])[0]);
    rebuild(*cast, cast.source(rewriter), &new, ty, rewriter)
}

pub(super) fn propagate_static_metadata(extract: ExtractStridedMetadataOperation, rewriter: &mut Rewriter) -> Matched {
    let known = with_known_layout(metadata(extract, rewriter), type_of(extract.source(rewriter), rewriter)?, rewriter)?;
    let (location, mut matched) = (extract.location(rewriter), None);
    let layout = extract.results(rewriter)[1..].to_vec();
    for (result, entry) in std::iter::zip(layout, known.concat()) {
        if let (Mixed::Static(number), true) = (entry, result.is_used(rewriter)) {
            let constant = ConstantOperation::index(rewriter, number, location);
            result.replace_all_uses_with(rewriter, constant);
            matched = Some(());
        }
    }
    matched
}

/// Once the constants that a cast adds are taken, the rest is as well read from its source.
pub(super) fn metadata_of_cast(extract: ExtractStridedMetadataOperation, rewriter: &mut Rewriter) -> Matched {
    let source = extract.source(rewriter).defined_by::<CastOperation>(rewriter)?.source(rewriter);
    require(type_of(source, rewriter)?.is_strided())?;
    extract.set_source(rewriter, source);
    Some(())
}
