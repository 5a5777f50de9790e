//! The ranges of the integer results.

use std::cmp::Ordering;

use marlstone_ir::{
    Arena, Attachment, Operation, Value,
    analysis::ranges::{InferRange, IntegerRange, RangeOf, rules},
};

use crate::operations::*;

pub(crate) static RANGES: &[Attachment] = &[
    Attachment(AddIOperation::definition(), &rules::ADD),
    Attachment(SubIOperation::definition(), &rules::SUBTRACT),
    Attachment(MulIOperation::definition(), &rules::MULTIPLY),
    Attachment(DivSIOperation::definition(), &rules::DIVIDE_SIGNED),
    Attachment(DivUIOperation::definition(), &rules::DIVIDE_UNSIGNED),
    Attachment(FloorDivSIOperation::definition(), &rules::FLOOR_DIVIDE_SIGNED),
    Attachment(CeilDivSIOperation::definition(), &rules::CEIL_DIVIDE_SIGNED),
    Attachment(CeilDivUIOperation::definition(), &rules::CEIL_DIVIDE_UNSIGNED),
    Attachment(RemSIOperation::definition(), &rules::REMAINDER_SIGNED),
    Attachment(RemUIOperation::definition(), &rules::REMAINDER_UNSIGNED),
    Attachment(MinSIOperation::definition(), &rules::MIN_SIGNED),
    Attachment(MinUIOperation::definition(), &rules::MIN_UNSIGNED),
    Attachment(MaxSIOperation::definition(), &rules::MAX_SIGNED),
    Attachment(MaxUIOperation::definition(), &rules::MAX_UNSIGNED),
    Attachment(AndIOperation::definition(), &rules::AND),
    Attachment(OrIOperation::definition(), &rules::OR),
    Attachment(XOrIOperation::definition(), &rules::XOR),
    Attachment(ShLIOperation::definition(), &rules::SHIFT_LEFT),
    Attachment(ShRSIOperation::definition(), &rules::SHIFT_RIGHT_SIGNED),
    Attachment(ShRUIOperation::definition(), &rules::SHIFT_RIGHT_UNSIGNED),
    Attachment(ExtSIOperation::definition(), &rules::CAST_SIGNED),
    Attachment(TruncIOperation::definition(), &rules::CAST_SIGNED),
    Attachment(IndexCastOperation::definition(), &rules::CAST_SIGNED),
    Attachment(ExtUIOperation::definition(), &rules::CAST_UNSIGNED),
    Attachment(IndexCastUIOperation::definition(), &rules::CAST_UNSIGNED),
    Attachment(SelectOperation::definition(), &rules::SELECT),
    Attachment(CmpIOperation::definition(), &InferRange(comparison)),
];

fn comparison(operation: Operation, _: Value, ir: &Arena, range_of: RangeOf) -> Option<IntegerRange> {
    use crate::IntegerPredicate::*;
    let predicate = operation.cast::<CmpIOperation>(ir)?.predicate(ir);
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
