//! What the declarations cannot say.

use marlstone_ir::{ApFloat, Arena, DYNAMIC, Operation, Result, Type, bail, ensure};

use crate::{AnyQuantizedType, CalibratedQuantizedType, Quantization, Storage, UniformQuantizedType};

pub(crate) fn storage_width(width: u32) -> Result<()> {
    ensure!((1..=Storage::MAX_WIDTH).contains(&width), "storage has 1 to {} bits, not {width}", Storage::MAX_WIDTH);
    Ok(())
}

pub(crate) fn scale_fits(scale: f64, expressed: Type) -> Result<()> {
    let Some(format) = expressed.float_format() else { return Ok(()) };
    let (least, most) = (ApFloat::from_bits(format, 1).to_f64(), ApFloat::largest(format, false).to_f64());
    ensure!(!(scale < least || scale > most), "the scale {scale} is not a positive {expressed}");
    Ok(())
}

fn quantization(ty: Type) -> Result<()> {
    let Some(Quantization { storage, expressed }) = Quantization::of(ty) else { return Ok(()) };
    if let Some(storage) = storage {
        ensure!(storage.ty.is_integer(), "quantized values are stored as integers, not as {}", storage.ty);
        storage_width(storage.ty.bit_width().unwrap_or(0))?;
        let (full, &minimum, &maximum) = (storage.full_range(), storage.range.start(), storage.range.end());
        ensure!(
            minimum < maximum && full.contains(&minimum) && full.contains(&maximum),
            "{minimum}:{maximum} is not a range that the storage can hold"
        );
    }
    ensure!(expressed.is_none_or(Type::is_float), "quantized values stand for floats");
    Ok(())
}

pub(crate) fn any_type(ty: AnyQuantizedType) -> Result<()> {
    quantization(*ty)
}

pub(crate) fn calibrated_type(ty: CalibratedQuantizedType) -> Result<()> {
    let is_empty = ty.maximum() <= ty.minimum();
    ensure!(!is_empty, "the calibrated minimum must be below the maximum");
    quantization(*ty)
}

pub(crate) fn uniform_type(ty: UniformQuantizedType) -> Result<()> {
    quantization(*ty)?;
    let scales = ty.scales();
    let (axes, sizes) = (ty.block_axes().unwrap_or_default(), ty.block_sizes().unwrap_or_default());
    let count = ty.block_counts().unwrap_or_default().iter().fold(1_i64, |count, &size| count.saturating_mul(size));
    ensure!(
        scales.len() == ty.zero_points().len()
            && axes.len() == sizes.len()
            && (ty.axis().is_some() || scales.len() as i64 == count),
        "the numbers of scales, zero points and blocks disagree"
    );
    scales.into_iter().try_for_each(|scale| scale_fits(scale, ty.expressed()))?;
    ensure!(
        ty.axis() >= Some(0) || ty.axis().is_none() && axes.iter().all(|&axis| axis >= 0),
        "an axis cannot be negative"
    );
    ensure!(sizes.iter().all(|&size| size > 0), "a block's size must be positive");
    Ok(())
}

/// The quantized side of a cast, then the other.
fn sides<'c>(cast: Operation, ir: &Arena<'c>) -> (Type<'c>, Type<'c>) {
    let (input, result) = (cast.operands(ir)[0].ty(ir), cast.results(ir)[0].ty(ir));
    if Quantization::of(input.element_type_or_self()).is_some() { (input, result) } else { (result, input) }
}

pub(crate) fn same_container(cast: Operation, ir: &Arena) -> Result<()> {
    let (quantized, plain) = sides(cast, ir);
    ensure!(quantized.is_tensor() == plain.is_tensor(), "cannot cast between a scalar and a tensor");
    Ok(())
}

pub(crate) fn expressed_cast(cast: Operation, ir: &Arena) -> Result<()> {
    let (quantized, plain) = sides(cast, ir);
    let expressed = Quantization::of(quantized.element_type_or_self()).and_then(|it| it.expressed);
    ensure!(expressed == Some(plain.element_type_or_self()), "needs {quantized} to stand for the floats of {plain}");
    scales_fit_container(quantized)
}

pub(crate) fn storage_cast(cast: Operation, ir: &Arena) -> Result<()> {
    let (quantized, plain) = sides(cast, ir);
    let stored = Storage::of(quantized.element_type_or_self()).map(|storage| storage.ty);
    ensure!(stored == Some(plain.element_type_or_self()), "needs {quantized} to be quantized and stored as {plain}");
    scales_fit_container(quantized)
}

fn scales_fit_container(container: Type) -> Result<()> {
    let uniform = container.element_type_or_self().cast::<UniformQuantizedType>();
    let Some(uniform) = uniform.filter(|uniform| !uniform.is_per_tensor()) else { return Ok(()) };
    ensure!(container.is_tensor(), "cannot give a scalar more than one scale");
    let Some(shape) = container.shape() else {
        ensure!(uniform.axis().is_some(), "needs a ranked tensor to cut into blocks");
        return Ok(());
    };
    let size_along = |axis: i64| match shape.get(axis as usize) {
        Some(&size) => Ok(size),
        None => bail!("has scales along axis {axis}, which {container} lacks"),
    };
    if let Some(axis) = uniform.axis() {
        let size = size_along(axis)?;
        ensure!(size == DYNAMIC || size == uniform.zero_points().len() as i64, "needs {size} scales along axis {axis}");
        return Ok(());
    }
    let mut expected = vec![1; shape.len()];
    for (&axis, &block) in
        uniform.block_axes().unwrap_or_default().iter().zip(uniform.block_sizes().unwrap_or_default())
    {
        let size = size_along(axis.into())?;
        ensure!(
            size == DYNAMIC || size.checked_rem(block) == Some(0),
            "cannot cut {size} elements into blocks of {block}"
        );
        expected[axis as usize] = if size == DYNAMIC { DYNAMIC } else { size / block };
    }
    ensure!(!shape.contains(&0), "cannot cut an empty tensor into blocks");
    let counts = uniform.block_counts().unwrap_or_default();
    ensure!(marlstone_ir::shapes_are_compatible(counts, &expected), "needs one scale for each block of {container}");
    Ok(())
}
