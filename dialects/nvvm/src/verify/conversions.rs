//! The formats and roundings that each conversion has an instruction for.

use marlstone_ir::{Arena, FloatFormat, Operation, Result, bail, definition::AttributeKind, ensure, kinds::AnyType};

use crate::*;

const F4: &[FloatFormat] = &[FloatFormat::F4E2M1FN];
const F6: &[FloatFormat] = &[FloatFormat::F6E2M3FN, FloatFormat::F6E3M2FN];
const F8: &[FloatFormat] = &[FloatFormat::F8E4M3FN, FloatFormat::F8E5M2];
const POWER_OF_TWO: &[FloatFormat] = &[FloatFormat::F8E8M0FNU];

/// The type that a conversion names for its packed side has one of these formats.
fn packs(formats: &[FloatFormat], conversion: Operation, ir: &Arena) -> Result<()> {
    let named = conversion.attribute(ir, "dstTy").or_else(|| conversion.attribute(ir, "srcType"));
    match named.and_then(AnyType::decode) {
        Some(ty) if !ty.float_format().is_some_and(|format| formats.contains(&format)) => {
            bail!("has no instruction for {ty}")
        }
        _ => Ok(()),
    }
}

macro_rules! format_checks {
    ($($name:ident: $formats:ident,)*) => {$(
        pub(crate) fn $name(conversion: Operation, ir: &Arena) -> Result<()> {
            packs($formats, conversion, ir)
        }
    )*};
}

format_checks! {
    packs_f4: F4,
    packs_f6: F6,
    packs_f8: F8,
    packs_powers_of_two: POWER_OF_TWO,
}

fn rounds(allowed: &[Rounding], rounding: Rounding) -> Result<()> {
    ensure!(allowed.contains(&rounding), "cannot use the rounding {rounding}");
    Ok(())
}

pub(crate) fn to_tf32(conversion: ConvertFloatToTF32Operation, ir: &Arena) -> Result<()> {
    let rounding = conversion.rnd(ir);
    ensure!(rounding != Rounding::Rna || !conversion.relu(ir), "cannot have `relu` with the rounding rna");
    rounds(&[Rounding::Rn, Rounding::Rz, Rounding::Rna], rounding)
}

pub(crate) fn f32_pair_to_f8(conversion: ConvertF32x2ToF8x2Operation, ir: &Arena) -> Result<()> {
    if conversion.dst_ty(ir).float_format() == Some(FloatFormat::F8E8M0FNU) {
        ensure!(!conversion.relu(ir), "cannot have `relu` for a format without a sign");
        return rounds(&[Rounding::Rz, Rounding::Rp], conversion.rnd(ir));
    }
    packs_f8(*conversion, ir)?;
    rounds(&[Rounding::Rn], conversion.rnd(ir))?;
    ensure!(conversion.sat(ir) == Saturation::Satfinite, "needs the saturation satfinite");
    Ok(())
}

pub(crate) fn bf16_pair_to_f8(conversion: ConvertBF16x2ToF8x2Operation, ir: &Arena) -> Result<()> {
    packs_powers_of_two(*conversion, ir)?;
    rounds(&[Rounding::Rz, Rounding::Rp], conversion.rnd(ir))
}

pub(crate) fn to_half_pair(conversion: Operation, ir: &Arena) -> Result<()> {
    let rounding = conversion.attribute(ir, "rnd").and_then(Rounding::decode).unwrap_or(Rounding::None);
    rounds(&[Rounding::Rn, Rounding::Rz, Rounding::Rs], rounding)?;
    let has_random_bits = conversion.operands(ir).len() == 3;
    ensure!(has_random_bits == (rounding == Rounding::Rs), "takes random bits exactly if its rounding is rs");
    Ok(())
}
