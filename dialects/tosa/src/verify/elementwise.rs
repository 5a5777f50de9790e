//! Operations that act on each element alone.

use std::cmp::Ordering;

use marlstone_ir::{Arena, FloatAttribute, IntegerAttribute, Result, bail, broadcast_shapes, ensure};

use super::*;
use crate::{ClampOperation, MulOperation, NegateOperation, RescaleOperation, SelectOperation, TableOperation};

pub(crate) fn clamp(clamp: ClampOperation, ir: &Arena) -> Result<()> {
    let (ty, least, most) = (stored(clamp.input(ir), ir), clamp.min_val(ir), clamp.max_val(ir));
    ensure!(least.ty() == Some(ty) && most.ty() == Some(ty), "needs bounds of type {ty}");
    let order = if let (Some(least), Some(most)) = (least.cast::<IntegerAttribute>(), most.cast::<IntegerAttribute>()) {
        let is_signed = !ty.is_unsigned_integer() && !ty.is_bool();
        Some(least.value().compare(most.value(), is_signed))
    } else {
        let bound = |bound: marlstone_ir::Attribute| bound.cast::<FloatAttribute>().map(FloatAttribute::to_f64);
        bound(least).partial_cmp(&bound(most))
    };
    let Some(order) = order else { bail!("cannot have NaN as a bound") };
    ensure!(order != Ordering::Greater, "has its minimum {least} above its maximum {most}");
    Ok(())
}

pub(crate) fn mul(product: MulOperation, ir: &Arena) -> Result<()> {
    let (left, right, output) = (product.input1(ir), product.input2(ir), product.output(ir));
    let (factor, result) = (stored(left, ir), element(output, ir));
    if result.is_integer() {
        ensure!(factor.is_integer() && factor == stored(right, ir), "needs both factors to be integers of one type");
        ensure!(factor.bit_width() <= result.bit_width(), "cannot give a product that is narrower than its factors");
    } else {
        ensure!(element(left, ir) == result && element(right, ir) == result, "needs both factors to hold {result}");
        ensure!(first_constant(product.shift(ir), ir).unwrap_or(0) == 0, "can only shift integers");
    }
    [(left, right), (left, output), (right, output)].into_iter().try_for_each(|(a, b)| same_ranks(a, b, ir))?;
    if let (Some(left), Some(right)) = (shape(left, ir), shape(right, ir)) {
        ensure!(broadcast_shapes(left, right).is_some(), "cannot broadcast its factors to one shape");
    }
    Ok(())
}

pub(crate) fn negate(negation: NegateOperation, ir: &Arena) -> Result<()> {
    let (input, output) = (negation.input1(ir), negation.output(ir));
    same_elements(input, output, ir)?;
    compatible_shapes(input, output, ir)?;
    zero_point(input, negation.input1_zp(ir), ir)?;
    zero_point(output, negation.output_zp(ir), ir)
}

pub(crate) fn select(choice: SelectOperation, ir: &Arena) -> Result<()> {
    same_elements(choice.input2(ir), choice.output(ir), ir)?;
    same_elements(choice.input3(ir), choice.output(ir), ir)
}

pub(crate) fn table(lookup: TableOperation, ir: &Arena) -> Result<()> {
    let (input, output) = (lookup.input1(ir), lookup.output(ir));
    same_ranks(input, output, ir)?;
    let (Some(from), Some(to)) = (shape(input, ir), shape(output, ir)) else { return Ok(()) };
    ensure!(from.iter().zip(to).all(|(from, to)| from == to || *to == DYNAMIC), "cannot change the shape of its input");
    Ok(())
}

pub(crate) fn rescale(rescale: RescaleOperation, ir: &Arena) -> Result<()> {
    let (input, multiplier) = (rescale.input(ir), rescale.multiplier(ir));
    for (tensor, point, is_unsigned) in [
        (input, rescale.input_zp(ir), rescale.input_unsigned(ir)),
        (rescale.output(ir), rescale.output_zp(ir), rescale.output_unsigned(ir)),
    ] {
        let ty = stored(tensor, ir);
        ensure!(ty.is_integer(), "rescales integers, not {ty}");
        // Unsigned 16-bit values may also be centred on the middle of their range.
        let is_centred = is_unsigned && is_integer_of(ty, 16) && first_constant(point, ir) == Some(1 << 15);
        if !is_centred || stored(point, ir) != ty {
            zero_point(tensor, point, ir)?;
        }
    }
    let width = if rescale.scale32(ir) { 32 } else { 16 };
    ensure!(is_integer_of(element(multiplier, ir), width), "needs multipliers of i{width}, as `scale32` says");
    let Some(sizes) = shape(input, ir) else { return Ok(()) };
    let channels = match sizes.last() {
        _ if !rescale.per_channel(ir) => 1,
        Some(&channels) => channels,
        None => bail!("has no channels to rescale one by one"),
    };
    for list in [multiplier, rescale.shift(ir)] {
        ensure!(
            size(list, 0, ir).is_none_or(|count| count == channels),
            "needs one multiplier and shift for each scaled channel"
        );
    }
    Ok(())
}
