//! The ranges of the integer results.

use std::cmp::Ordering;

use marlstone_ir::{
    Arena, Attachment, Operation, Value,
    analysis::ranges::{InferRange, IntegerRange, RangeOf, rules},
};

use crate::operations::*;

pub(crate) static RANGES: &[Attachment] = &[
    Attachment(AddOperation::definition(), &rules::ADD),
    Attachment(SubOperation::definition(), &rules::SUBTRACT),
    Attachment(MulOperation::definition(), &rules::MULTIPLY),
    Attachment(DivSOperation::definition(), &rules::DIVIDE_SIGNED),
    Attachment(DivUOperation::definition(), &rules::DIVIDE_UNSIGNED),
    Attachment(FloorDivSOperation::definition(), &rules::FLOOR_DIVIDE_SIGNED),
    Attachment(CeilDivSOperation::definition(), &rules::CEIL_DIVIDE_SIGNED),
    Attachment(CeilDivUOperation::definition(), &rules::CEIL_DIVIDE_UNSIGNED),
    Attachment(RemSOperation::definition(), &rules::REMAINDER_SIGNED),
    Attachment(RemUOperation::definition(), &rules::REMAINDER_UNSIGNED),
    Attachment(MinSOperation::definition(), &rules::MIN_SIGNED),
    Attachment(MinUOperation::definition(), &rules::MIN_UNSIGNED),
    Attachment(MaxSOperation::definition(), &rules::MAX_SIGNED),
    Attachment(MaxUOperation::definition(), &rules::MAX_UNSIGNED),
    Attachment(AndOperation::definition(), &rules::AND),
    Attachment(OrOperation::definition(), &rules::OR),
    Attachment(XOrOperation::definition(), &rules::XOR),
    Attachment(ShlOperation::definition(), &rules::SHIFT_LEFT),
    Attachment(ShrSOperation::definition(), &rules::SHIFT_RIGHT_SIGNED),
    Attachment(ShrUOperation::definition(), &rules::SHIFT_RIGHT_UNSIGNED),
    Attachment(CastSOperation::definition(), &rules::CAST_SIGNED),
    Attachment(CastUOperation::definition(), &rules::CAST_UNSIGNED),
    Attachment(CmpOperation::definition(), &InferRange(comparison)),
];

fn comparison(operation: Operation, _: Value, ir: &Arena, range_of: RangeOf) -> Option<IntegerRange> {
    use crate::IndexPredicate::*;
    let predicate = operation.cast::<CmpOperation>(ir)?.pred(ir);
    let is_signed = !matches!(predicate, UnsignedLess | UnsignedLessOrEqual | UnsignedGreater | UnsignedGreaterOrEqual);
    let holds = match predicate {
        Equal => Ordering::is_eq,
        NotEqual => Ordering::is_ne,
        SignedLess | UnsignedLess => Ordering::is_lt,
        SignedLessOrEqual | UnsignedLessOrEqual => Ordering::is_le,
        SignedGreater | UnsignedGreater => Ordering::is_gt,
        SignedGreaterOrEqual | UnsignedGreaterOrEqual => Ordering::is_ge,
    };
    rules::comparison(operation, ir, range_of, is_signed, holds)
}
