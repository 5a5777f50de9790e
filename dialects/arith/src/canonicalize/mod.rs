//! The canonicalization patterns.

mod cast;
mod compare;
mod integer;

use marlstone_ir::rewrite::prelude::*;

use crate::{matchers::*, operations::*};

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    AddIOperation => [integer::merge_offsets, integer::add_negated],
    SubIOperation => [integer::merge_offsets, integer::subtract_minuend],
    MulIOperation => [integer::merge_factors],
    AddUIExtendedOperation => [integer::drop_carry],
    MulSIExtendedOperation => [integer::multiply_extended_by_one, integer::drop_high_half],
    MulUIExtendedOperation => [integer::drop_high_half],
    AndIOperation | OrIOperation => [cast::operate_before_extending],
    XOrIOperation => [compare::invert, cast::operate_before_extending],
    MulFOperation | DivFOperation => [cancel_negations],
    ExtSIOperation => [cast::extend_unsigned_once],
    TruncIOperation => [cast::truncate_shifted_sign, cast::extend_less],
    TruncFOperation => [cast::convert_to_narrow_float],
    IndexCastOperation | IndexCastUIOperation => [cast::cancel_index_casts, cast::skip_extension],
    BitcastOperation => [cast::merge_bitcasts],
    CmpIOperation => [compare::equality_before_extending],
    CmpFOperation => [compare::as_integers],
    SelectOperation => [compare::skip_inner_select, compare::select_on_complement, compare::select_as_extension],
};

/// `-x * -y` is `x * y`, and likewise for division.
fn cancel_negations(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let (lhs, rhs) = sides(operation, rewriter);
    let operands = [input_of::<NegFOperation>(lhs, rewriter)?, input_of::<NegFOperation>(rhs, rewriter)?];
    operation.set_operands(rewriter, &operands);
    Some(())
}
