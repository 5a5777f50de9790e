//! Folds of conversions.

use marlstone_ir::{ApFloat, FloatFormat, number::Rounding, rewrite::prelude::*};

use crate::{matchers::*, *};

fn result_type<'c>(cast: Operation, ir: &Arena<'c>) -> Type<'c> {
    cast.results(ir)[0].ty(ir)
}

fn result_format(cast: Operation, ir: &Arena) -> Option<FloatFormat> {
    result_type(cast, ir).element_type_or_self().float_format()
}

fn read_from<'c>(source: Value, cast: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    cast.set_operand(ir, 0, source);
    Some(Folded::InPlace)
}

pub(super) fn resize<'c>(cast: Operation, ir: &Arena<'c>, is_signed: bool) -> Option<Folded<'c>> {
    let width = width(result_type(cast, ir));
    fold_bits(cast, ir, |[bits]| Some(bits.resize(width, is_signed)))
}

pub(super) fn extend<'c>(cast: Operation, ir: &mut Arena<'c>, is_signed: bool) -> Option<Folded<'c>> {
    match extension(cast.operands(ir)[0], ir) {
        Some((inner, source)) if inner.definition(ir) == cast.definition(ir) => read_from(source, cast, ir),
        _ => resize(cast, ir, is_signed),
    }
}

pub(super) fn truncate<'c>(cast: TruncIOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (input, ty) = (cast.r#in(ir), result_type(*cast, ir));
    let (source, implied) = match (extension(input, ir), input.defined_by::<TruncIOperation>(ir)) {
        (Some((_, source)), _) if source.ty(ir) == ty => return Some(source.into()),
        (Some((_, source)), _) if width(source.ty(ir)) > width(ty) => (source, cast.overflow_flags(ir)),
        (_, Some(inner)) => (inner.r#in(ir), inner.overflow_flags(ir)),
        _ => return resize(*cast, ir, false),
    };
    let own = cast.overflow_flags(ir);
    cast.set_overflow_flags(ir, flags_where(|flag, _| own.contains(flag) && implied.contains(flag)));
    read_from(source, *cast, ir)
}

fn convert_exactly<'c>(cast: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let format = result_format(cast, ir)?;
    fold_floats(cast, ir, |[value]| {
        let converted = value.convert(format, Rounding::NearestEven);
        converted.is_exact.then(|| converted.value.to_ap_int())
    })
}

pub(super) fn extend_float<'c>(cast: ExtFOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let may_contract = |flags: Option<FastMath>| flags.is_some_and(|flags| flags.contains(FastMath::CONTRACT));
    if let Some(inner) = cast.r#in(ir).defined_by::<TruncFOperation>(ir)
        && inner.r#in(ir).ty(ir) == result_type(*cast, ir)
        && may_contract(cast.fastmath(ir))
        && may_contract(inner.fastmath(ir))
    {
        return Some(inner.r#in(ir).into());
    }
    convert_exactly(*cast, ir)
}

pub(super) fn truncate_float<'c>(cast: TruncFOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (input, ty) = (cast.r#in(ir), result_type(*cast, ir));
    let format = |value: Value| value.ty(ir).element_type_or_self().float_format();
    // A wider format need not have the wider range: f16 does not hold every f8E8M0FNU.
    let is_lossless = |source: &Value| {
        format(*source).zip(format(input)).is_some_and(|(narrow, wide)| {
            narrow.precision() <= wide.precision()
                && ApFloat::largest(narrow, false).convert(wide, Rounding::NearestEven).is_exact
        })
    };
    match input_of::<ExtFOperation>(input, ir).filter(is_lossless) {
        Some(source) if source.ty(ir) == ty => Some(source.into()),
        Some(source) if width(source.ty(ir)) > width(ty) => read_from(source, *cast, ir),
        _ => convert_exactly(*cast, ir),
    }
}

pub(super) fn to_float<'c>(cast: Operation, ir: &Arena<'c>, is_signed: bool) -> Option<Folded<'c>> {
    let format = result_format(cast, ir)?;
    fold_bits(cast, ir, |[bits]| {
        Some(ApFloat::from_integer(format, bits, is_signed, Rounding::NearestEven).value.to_ap_int())
    })
}

pub(super) fn to_integer<'c>(cast: Operation, ir: &Arena<'c>, is_signed: bool) -> Option<Folded<'c>> {
    let width = width(result_type(cast, ir));
    fold_floats(cast, ir, |[value]| Some(value.to_integer(width, is_signed, Rounding::TowardZero)?.value))
}

pub(super) fn bitcast<'c>(cast: BitcastOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    match cast.r#in(ir) {
        input if input.ty(ir) == result_type(*cast, ir) => Some(input.into()),
        _ => fold_bits(*cast, ir, |[bits]| Some(bits.clone())),
    }
}
