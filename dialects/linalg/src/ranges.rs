//! The ranges of a body's elements and counters.

use marlstone_ir::{
    Arena, Attachment, DYNAMIC, Operation, Value,
    analysis::ranges::{InferRange, IntegerRange, RangeOf},
};

use crate::operations::*;

pub(crate) static RANGES: &[Attachment] = &[
    Attachment(GenericOperation::definition(), &InferRange(input_element)),
    Attachment(IndexOperation::definition(), &InferRange(counter)),
];

/// An output's argument is left out, since it may hold what an earlier iteration gave.
fn input_element(operation: Operation, value: Value, ir: &Arena, range_of: RangeOf) -> Option<IntegerRange> {
    if value.defining_operation(ir).is_some() {
        return None;
    }
    range_of(*operation.cast::<GenericOperation>(ir)?.inputs(ir).get(value.index(ir))?)
}

fn counter(operation: Operation, _: Value, ir: &Arena, _: RangeOf) -> Option<IntegerRange> {
    let dimension = operation.cast::<IndexOperation>(ir)?.dim(ir) as usize;
    let extents = crate::Structured::of(operation.parent_operation(ir)?, ir)?.static_loop_ranges(ir);
    let extent = match *extents.get(dimension)? {
        DYNAMIC => IntegerRange::SIZE.max,
        extent => extent.max(1).into(),
    };
    Some(IntegerRange { min: 0, max: extent - 1 })
}
