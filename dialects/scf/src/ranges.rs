//! The ranges of the loops' counters.

use marlstone_ir::{
    Arena, Attachment, Operation, Value,
    analysis::ranges::{InferRange, IntegerRange, RangeOf},
};
use marlstone_support::{Mixed, MixedList};

use crate::operations::*;

pub(crate) static RANGES: &[Attachment] = &[
    Attachment(ForOperation::definition(), &InferRange(for_counter)),
    Attachment(ParallelOperation::definition(), &InferRange(parallel_counter)),
    Attachment(ForallOperation::definition(), &InferRange(forall_counter)),
];

/// Which counter a value is, of a loop that has this many.
fn counter_position(value: Value, count: usize, ir: &Arena) -> Option<usize> {
    Some(value.index(ir)).filter(|&position| value.defining_operation(ir).is_none() && position < count)
}

fn for_counter(operation: Operation, value: Value, ir: &Arena, range_of: RangeOf) -> Option<IntegerRange> {
    let r#loop = operation.cast::<ForOperation>(ir)?;
    counter_position(value, 1, ir)?;
    let lower = range_of(r#loop.lower_bound(ir))?;
    let upper = range_of(r#loop.upper_bound(ir))?;
    if r#loop.unsigned_cmp(ir) && (lower.min < 0 || upper.min < 0) {
        return None;
    }
    IntegerRange::of_counter(lower, upper, range_of(r#loop.step(ir))?, IntegerRange::width_of(value.ty(ir))?)
}

fn parallel_counter(operation: Operation, value: Value, ir: &Arena, range_of: RangeOf) -> Option<IntegerRange> {
    let r#loop = operation.cast::<ParallelOperation>(ir)?;
    let position = counter_position(value, r#loop.step(ir).len(), ir)?;
    let lists = [r#loop.lower_bound(ir), r#loop.upper_bound(ir), r#loop.step(ir)];
    let [lower, upper, step] = lists.map(|list| range_of(list[position]));
    IntegerRange::of_counter(lower?, upper?, step?, 64)
}

fn forall_counter(operation: Operation, value: Value, ir: &Arena, range_of: RangeOf) -> Option<IntegerRange> {
    let r#loop = operation.cast::<ForallOperation>(ir)?;
    let position = counter_position(value, r#loop.static_step(ir).len(), ir)?;
    let lists = [
        MixedList::new(r#loop.static_lower_bound(ir), r#loop.dynamic_lower_bound(ir)),
        MixedList::new(r#loop.static_upper_bound(ir), r#loop.dynamic_upper_bound(ir)),
        MixedList::new(r#loop.static_step(ir), r#loop.dynamic_step(ir)),
    ];
    let [lower, upper, step] = lists.map(|list| match list.iter().nth(position)? {
        Mixed::Static(number) => Some(IntegerRange::constant(number.into())),
        Mixed::Dynamic(bound) => range_of(bound),
    });
    IntegerRange::of_counter(lower?, upper?, step?, 64)
}
