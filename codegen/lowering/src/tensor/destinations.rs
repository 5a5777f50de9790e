//! Pads and concatenates without copying: a producer writes straight into its part of the larger tensor.

use marlstone_ir::{Arena, InsertionPoint, Operation, Value};
use marlstone_support::{Interval, Mixed, Structured, TileBuilder, shape_of};
use marlstone_tensor::{ExtractSliceOperation, InsertSliceOperation};

use super::nest::{filler_of, is_empty, rewritable};
use crate::{Emitter, SliceSpec, build::collect, tidy::erase_if_unused};

/// A smaller tensor is filled whole, which takes fewer loops than its borders do.
const LEAST_ELEMENTS: i64 = 4096;
/// How many insertions are followed back in search of a new tensor.
const MOST_PARTS: usize = 256;

/// `forward-insertion-destinations`
pub(crate) fn forward_insertion_destinations(root: Operation, ir: &mut Arena) {
    for insertion in collect(root, ir, |operation| operation.cast::<InsertSliceOperation>(ir)) {
        let slice = SliceSpec::of(*insertion, ir);
        if slice.0[2].iter().all(|&stride| stride == Mixed::Static(1)) && is_new(insertion.dest(ir), ir) {
            fill_only_borders(insertion, &slice, ir);
            write_in_place(insertion, &slice, ir);
        }
    }
}

/// Whether a tensor is being put together, so that nothing else can need its old elements.
fn is_new(mut whole: Value, ir: &Arena) -> bool {
    for _ in 0..MOST_PARTS {
        let Some(earlier) = whole.defined_by::<InsertSliceOperation>(ir) else { break };
        if whole.single_use(ir).is_none() && whole.users(ir).count() > 2 {
            return false;
        }
        whole = earlier.dest(ir);
    }
    is_empty(whole, ir) || filler_of(whole, ir).is_some()
}

fn fill_only_borders(insertion: InsertSliceOperation, slice: &SliceSpec, ir: &mut Arena) -> Option<()> {
    let filled = insertion.dest(ir);
    let filler = filler_of(filled, ir)?;
    let shape = shape_of(filled, ir);
    let statics =
        |list: &[Mixed]| list.iter().map(|it| if let Mixed::Static(it) = *it { Some(it) } else { None }).collect();
    let [offsets, sizes]: [Option<Vec<i64>>; 2] = [statics(&slice.0[0]), statics(&slice.0[1])];
    let (offsets, sizes) = (offsets?, sizes?);
    let is_large = filled.ty(ir).has_static_shape()
        && shape.iter().fold(1_i64, |all, &it| all.saturating_mul(it)) >= LEAST_ELEMENTS;
    if !is_large || sizes.contains(&0) {
        return None;
    }

    let interval = |offset: i64, size: i64| Interval { offset: Mixed::Static(offset), size: Mixed::Static(size) };
    let e = &mut Emitter::before(ir, insertion);
    let ty = filled.ty(e);
    let mut whole = e.empty_of(ty, &[]);
    // A dimension's borders leave out what those of earlier dimensions have.
    let mut strip: Vec<Interval> = shape.iter().map(|&size| interval(0, size)).collect();
    for dimension in 0..shape.len() {
        let end = offsets[dimension] + sizes[dimension];
        for (offset, size) in
            [(0, offsets[dimension]), (end, shape[dimension] - end)].into_iter().filter(|&(_, size)| size > 0)
        {
            strip[dimension] = interval(offset, size);
            let part = e.slice_of(whole, &strip);
            let part = e.pointwise(&[filler], part, |_, elements| elements[0]);
            whole = e.insert_slice(part, whole, &SliceSpec::of_intervals(&strip));
        }
        strip[dimension] = interval(offsets[dimension], sizes[dimension]);
    }
    insertion.set_operand(ir, 1, whole);
    filled.defining_operation(ir).into_iter().for_each(|fill| erase_if_unused(fill, ir));
    Some(())
}

fn write_in_place(insertion: InsertSliceOperation, slice: &SliceSpec, ir: &mut Arena) -> Option<()> {
    let (part, whole) = (insertion.source(ir), insertion.dest(ir));
    let block = insertion.parent_block(ir);
    let producer =
        rewritable(part.defining_operation(ir)?, ir).filter(|producer| producer.parent_block(ir) == block)?;
    let destination = producer.inputs(ir).len() + part.index(ir);
    let is_later_nest = |user: Operation| {
        user == *insertion
            || Structured::of(user, ir).is_some() && user.parent_block(ir) == block && insertion.is_before(ir, user)
    };
    // A later insertion would have to leave the part alone for those that still read it.
    let is_last = !insertion.result(ir).users(ir).any(|user| user.is::<InsertSliceOperation>(ir));
    let can_move = producer.is_effect_free(ir)
        && producer.results(ir).iter().all(|&result| result == part || !result.is_used(ir))
        && (part.single_use(ir).is_some() || is_last && part.users(ir).all(is_later_nest));
    let is_own = whole.single_use(ir).is_some() || is_empty(whole, ir);
    if !can_move || !is_own || !is_empty(producer.operands(ir)[destination], ir) {
        return None;
    }

    let e = &mut Emitter::before(ir, insertion);
    // All other uses of an empty tensor are to get memory of their own.
    let whole = match whole.defining_operation(e).filter(|_| is_empty(whole, e)) {
        Some(empty) => e.insert_clone(empty, &mut marlstone_ir::Mapping::new()).results(e)[0],
        None => whole,
    };
    let ty = part.ty(e);
    let place = e.sliced(ExtractSliceOperation::definition(), &[whole], slice, ty);
    insertion.set_operand(ir, 1, whole);
    producer.set_operand(ir, destination, place);
    producer.move_to(ir, InsertionPoint::Before(*insertion));
    if part.single_use(ir).is_none() {
        let location = insertion.location(ir);
        let e = &mut Emitter::new(ir, InsertionPoint::After(*insertion), location);
        let updated = insertion.result(e);
        let inner = e.sliced(ExtractSliceOperation::definition(), &[updated], slice, ty);
        part.replace_uses_if(ir, inner, |user, _| user.operation != *insertion);
    }
    Some(())
}
