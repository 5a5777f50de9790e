//! Patterns of the operations that take and put slices.

use marlstone_ir::DYNAMIC;
use marlstone_ir::rewrite::prelude::*;
use marlstone_support::editing::{OFFSETS, SIZES, STRIDES, drop_discardable_attributes, operand, set_values, statics};
use marlstone_support::{Mixed, MixedList, Slice, dropped_dimensions, shape_of};

use crate::casts::{cast_to, is_as_static, more_static_source, reshaped, retype};
use crate::operations::*;

/// The offsets, sizes and strides.
type Lists = [Vec<Mixed>; 3];

fn lists(slice: Operation, ir: &Arena) -> Lists {
    [OFFSETS, SIZES, STRIDES].map(|list| list.get(slice, ir))
}

fn resolved_lists(slice: Operation, ir: &Arena) -> Lists {
    let [offsets, sizes] = [OFFSETS, SIZES].map(|list| list.resolved_if(slice, ir, |it| it >= 0));
    [offsets, sizes, STRIDES.resolved(slice, ir)]
}

fn set_lists(slice: Operation, ir: &mut Arena, lists: &Lists) {
    [OFFSETS, SIZES, STRIDES].iter().zip(lists).for_each(|(field, list)| field.set(slice, ir, list));
    drop_discardable_attributes(slice, ir);
}

fn fits(lists: &Lists, whole: Value, ir: &Arena) -> Matched {
    let statics = lists.each_ref().map(|list| statics(list));
    let [offsets, sizes, strides] = statics.each_ref().map(|list| MixedList::new(list, &[]));
    Slice { offsets, sizes, strides }.verify_within(shape_of(whole, ir)).ok()
}

/// The type of the slice's own tensor, once the slice has these sizes. It drops the dimensions that it drops now,
/// whichever others turn out to have size 1.
fn part_type<'c>(slice: Operation, part: Value, sizes: &[Mixed], ir: &Arena<'c>) -> Option<Type<'c>> {
    let sizes = statics(sizes).into_iter().zip(dropped_dimensions(slice, ir)?);
    let shape: Vec<i64> = sizes.filter(|&(_, is_dropped)| !is_dropped).map(|(size, _)| size).collect();
    Some(reshaped(part.ty(ir), &shape))
}

/// The sizes, with those that `shape` knows of the slice's own tensor.
fn refined_sizes(slice: Operation, shape: &[i64], ir: &Arena) -> Option<Vec<Mixed>> {
    let (mut sizes, dropped) = (SIZES.get(slice, ir), dropped_dimensions(slice, ir)?);
    for ((size, _), &known) in sizes.iter_mut().zip(dropped).filter(|it| !it.1).zip(shape) {
        if known != DYNAMIC {
            *size = Mixed::Static(known);
        }
    }
    Some(sizes)
}

pub(super) fn make_extraction_static(slice: ExtractSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let (new, result) = (resolved_lists(*slice, rewriter), slice.result(rewriter));
    require(new != lists(*slice, rewriter))?;
    fits(&new, slice.source(rewriter), rewriter)?;
    let ty = part_type(*slice, result, &new[1], rewriter)?;
    set_lists(*slice, rewriter, &new);
    retype(rewriter, result, ty);
    Some(())
}

pub(super) fn extract_before_cast(slice: ExtractSliceOperation, rewriter: &mut Rewriter) -> Matched {
    let source = more_static_source(slice.source(rewriter), rewriter)?;
    fits(&lists(*slice, rewriter), source, rewriter)?;
    slice.set_source(rewriter, source);
    Some(())
}

/// A cast that learns sizes of a slice tells them to a copy of the slice.
pub(super) fn absorb_result_cast(cast: CastOperation, rewriter: &mut Rewriter) -> Matched {
    let (part, ty) = (cast.source(rewriter), cast.dest(rewriter).ty(rewriter));
    let slice = part.defined_by::<ExtractSliceOperation>(rewriter).filter(|_| is_as_static(ty, part.ty(rewriter)))?;
    let mut new = lists(*slice, rewriter);
    new[1] = refined_sizes(*slice, ty.shape()?, rewriter)?;
    fits(&new, slice.source(rewriter), rewriter)?;
    let operands = slice.operands(rewriter).to_vec();
    let copy = rewriter.recreate(slice, &operands, &[ty]);
    set_lists(copy, rewriter, &new);
    rewriter.replace_with(cast, copy)
}

/// Casts what an insertion puts. The cast of a parallel one goes before the terminator that holds it.
fn cast_source<'c>(insert: Operation, rewriter: &mut Rewriter<'_, 'c>, ty: Type<'c>) {
    let holder = insert.parent_operation(rewriter).filter(|_| insert.is::<ParallelInsertSliceOperation>(rewriter));
    let source = operand(insert, rewriter, "source");
    let source = cast_to(&mut rewriter.at(InsertionPoint::Before(holder.unwrap_or(insert))), source, ty);
    set_values(insert, rewriter, "source", &[source]);
}

pub(super) fn make_insertion_static(insert: Operation, rewriter: &mut Rewriter) -> Matched {
    let new = resolved_lists(insert, rewriter);
    require(new != lists(insert, rewriter))?;
    fits(&new, operand(insert, rewriter, "dest"), rewriter)?;
    let ty = part_type(insert, operand(insert, rewriter, "source"), &new[1], rewriter)?;
    set_lists(insert, rewriter, &new);
    cast_source(insert, rewriter, ty);
    Some(())
}

pub(super) fn insert_before_cast(insert: Operation, rewriter: &mut Rewriter) -> Matched {
    let old = ["source", "dest"].map(|name| operand(insert, rewriter, name));
    let [source, destination] = old.map(|value| more_static_source(value, rewriter).unwrap_or(value));
    require([source, destination] != old)?;
    let mut new = lists(insert, rewriter);
    new[1] = refined_sizes(insert, shape_of(source, rewriter), rewriter)?;
    fits(&new, destination, rewriter)?;
    set_lists(insert, rewriter, &new);
    set_values(insert, rewriter, "source", &[source]);
    set_values(insert, rewriter, "dest", &[destination]);
    if let [result] = *insert.results(rewriter) {
        let ty = destination.ty(rewriter);
        retype(rewriter, result, ty);
    }
    Some(())
}

/// Where the sizes are static and the inserted tensor's are not, a cast tells its producer.
pub(super) fn cast_inserted(insert: Operation, rewriter: &mut Rewriter) -> Matched {
    let old = operand(insert, rewriter, "source").ty(rewriter);
    let shape = crate::shapes::joined(old.shape()?, &statics(&SIZES.get(insert, rewriter)))?;
    (old.shape()? != shape).then(|| cast_source(insert, rewriter, reshaped(old, &shape)))
}
