//! Patterns that merge conversions, or move work to the narrow side of one.

use marlstone_ir::{ApFloat, ApInt, number::Rounding, rewrite::prelude::*};

use crate::{matchers::*, *};

/// Replaces `old` with a cast like `model` from `source`.
fn replace_with_cast(old: Operation, model: Operation, source: Value, rewriter: &mut Rewriter) -> Matched {
    let mut state = marlstone_ir::OperationState::new(model.definition(rewriter), old.location(rewriter));
    state.add_operands(&[source]);
    state.add_results(&[old.results(rewriter)[0].ty(rewriter)]);
    let cast = rewriter.create(&state);
    rewriter.replace_with(old, cast)
}

/// If both operands are extended alike from one type: one of the extensions, and the narrow values.
pub(super) fn common_extension(operation: Operation, ir: &Arena) -> Option<(Operation, [Value; 2])> {
    let (lhs, rhs) = sides(operation, ir);
    let ((first, x), (second, y)) = (extension(lhs, ir)?, extension(rhs, ir)?);
    (first.definition(ir) == second.definition(ir) && x.ty(ir) == y.ty(ir)).then_some((first, [x, y]))
}

/// `ext(x) & ext(y)` is `ext(x & y)`, and likewise for the other bitwise operations.
pub(super) fn operate_before_extending(operation: Operation, rewriter: &mut Rewriter) -> Matched {
    let (extension, operands) = common_extension(operation, rewriter)?;
    let ty = operands[0].ty(rewriter);
    let narrow = rewriter.recreate(operation, &operands, &[ty]).results(rewriter)[0];
    replace_with_cast(operation, extension, narrow, rewriter)
}

/// What `extui` gives is never negative.
pub(super) fn extend_unsigned_once(outer: ExtSIOperation, rewriter: &mut Rewriter) -> Matched {
    let inner = outer.r#in(rewriter).defined_by::<ExtUIOperation>(rewriter)?;
    replace_with_cast(*outer, *inner, inner.r#in(rewriter), rewriter)
}

/// `trunci(ext(x))` that is still wider than `x` is one extension.
pub(super) fn extend_less(cast: TruncIOperation, rewriter: &mut Rewriter) -> Matched {
    let (inner, source) = extension(cast.r#in(rewriter), rewriter)?;
    require(width(source.ty(rewriter)) < width(cast.out(rewriter).ty(rewriter)))?;
    replace_with_cast(*cast, inner, source, rewriter)
}

/// Where a truncation drops all the bits that a shift filled in, it does not matter what they were.
pub(super) fn truncate_shifted_sign(cast: TruncIOperation, rewriter: &mut Rewriter) -> Matched {
    let shift = cast.r#in(rewriter).defined_by::<ShRSIOperation>(rewriter)?;
    let ((x, amount), ty, location) =
        (sides(shift, rewriter), cast.out(rewriter).ty(rewriter), cast.location(rewriter));
    require(amount.constant_i64(rewriter)? == i64::from(width(x.ty(rewriter)) - width(ty)))?;
    let logical =
        ShRUIOperation::builder(location).lhs(x).rhs(amount).is_exact(shift.is_exact(rewriter)).build(rewriter);
    replace_with_cast(*cast, *cast, logical.result(rewriter), rewriter)
}

/// `truncf(sitofp(x))` is one conversion, if the first is exact. Rounding twice can give another result.
pub(super) fn convert_to_narrow_float(cast: TruncFOperation, rewriter: &mut Rewriter) -> Matched {
    let inner = cast.r#in(rewriter).defining_operation(rewriter)?;
    let is_signed = inner.is::<SIToFPOperation>(rewriter);
    require((is_signed || inner.is::<UIToFPOperation>(rewriter)) && cast.roundingmode(rewriter).is_none())?;
    let (source, format) =
        (inner.operands(rewriter)[0], cast.r#in(rewriter).ty(rewriter).element_type_or_self().float_format()?);
    let bits = width(source.ty(rewriter));
    let largest = if is_signed { ApInt::signed_max(bits) } else { ApInt::all_ones(bits) };
    let is_exact = |number: &ApInt| ApFloat::from_integer(format, number, is_signed, Rounding::NearestEven).is_exact;
    // Where every integer that the first rounds is infinite in the end, the rounding does not show.
    let narrow = cast.results(rewriter)[0].ty(rewriter).element_type_or_self().float_format()?;
    let limit = ApInt::from_u64(64, (1 << 17) - 1);
    require(is_exact(&largest) || narrow == marlstone_ir::FloatFormat::F16 && is_exact(&limit))?;
    replace_with_cast(*cast, inner, source, rewriter)
}

/// A cast there and back is none, unless the type between is narrower and so loses bits.
pub(super) fn cancel_index_casts(outer: Operation, rewriter: &mut Rewriter) -> Matched {
    let between = outer.operands(rewriter)[0];
    let inner =
        between.defining_operation(rewriter).filter(|it| it.definition(rewriter) == outer.definition(rewriter))?;
    let source = inner.operands(rewriter)[0];
    require(source.ty(rewriter) == outer.results(rewriter)[0].ty(rewriter))?;
    require(width(between.ty(rewriter)) >= width(source.ty(rewriter)))?;
    rewriter.replace(outer, &[source])
}

/// An index cast extends by itself.
pub(super) fn skip_extension(cast: Operation, rewriter: &mut Rewriter) -> Matched {
    let (inner, source) = extension(cast.operands(rewriter)[0], rewriter)?;
    require(inner.is::<ExtSIOperation>(rewriter) == cast.is::<IndexCastOperation>(rewriter))?;
    replace_with_cast(cast, cast, source, rewriter)
}

pub(super) fn merge_bitcasts(outer: BitcastOperation, rewriter: &mut Rewriter) -> Matched {
    replace_with_cast(*outer, *outer, input_of::<BitcastOperation>(outer.r#in(rewriter), rewriter)?, rewriter)
}
