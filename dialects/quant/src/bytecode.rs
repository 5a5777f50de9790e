//! Reading the binary form of the quantized types. They are written as text, which MLIR reads too.

use marlstone_ir::{
    DenseArrayAttribute, DenseElementsAttribute, Result, Type, bail, bail_unsupported, ensure, ensure_supported,
};
use marlstone_parser::bytecode::{Encoding, Reader};

use crate::{AnyQuantizedType, CalibratedQuantizedType, UniformQuantizedType};

pub(crate) const ENCODING: Encoding = Encoding { read_type, ..Encoding::NONE };

fn read_type<'c>(code: u64, reader: &mut Reader<'_, 'c>) -> Result<Type<'c>> {
    match code {
        1 => read_any(reader, false),
        2 => read_any(reader, true),
        3 => Ok(*CalibratedQuantizedType::new(reader.context(), reader.ty()?, reader.f64()?, reader.f64()?)),
        4 => read_per_tensor(reader),
        5 => read_per_axis(reader),
        6 => read_per_block(reader),
        _ => bail_unsupported!("no quantized type has the code {code}"),
    }
}

fn read_is_signed(reader: &mut Reader) -> Result<bool> {
    let flags = reader.unsigned()?;
    ensure_supported!(flags <= 1, "a quantized type has the unknown flags {flags}");
    Ok(flags == 1)
}

fn read_any<'c>(reader: &mut Reader<'_, 'c>, has_expressed_type: bool) -> Result<Type<'c>> {
    let is_signed = read_is_signed(reader)?;
    let storage = reader.ty()?;
    let expressed = if has_expressed_type { Some(reader.ty()?) } else { None };
    Ok(*AnyQuantizedType::new(reader.context(), storage, is_signed, reader.signed()?, reader.signed()?, expressed))
}

/// Reads a `!quant.uniform` with one scale.
pub fn read_per_tensor<'c>(reader: &mut Reader<'_, 'c>) -> Result<Type<'c>> {
    let mut uniform = Uniform::read_types(reader)?;
    uniform.scales = vec![reader.f64()?];
    uniform.zero_points = vec![reader.signed()?];
    uniform.read_range(reader)?;
    Ok(uniform.build())
}

/// Reads a `!quant.uniform` with a scale for each index along an axis.
pub fn read_per_axis<'c>(reader: &mut Reader<'_, 'c>) -> Result<Type<'c>> {
    let mut uniform = Uniform::read_types(reader)?;
    uniform.axis = Some(checked_axis(reader.unsigned()? as i64)?.into());
    uniform.read_range(reader)?;
    uniform.scales = reader.list(Reader::f64)?;
    uniform.zero_points = reader.list(Reader::signed)?;
    Ok(uniform.build())
}

fn read_per_block<'c>(reader: &mut Reader<'_, 'c>) -> Result<Type<'c>> {
    let mut uniform = Uniform::read_types(reader)?;
    uniform.read_range(reader)?;
    let axes = reader.list(|reader| checked_axis(reader.signed()?))?;
    let sizes = reader.list(Reader::signed)?;
    let scales: DenseElementsAttribute = reader.attribute_as()?;
    let zero_points: DenseElementsAttribute = reader.attribute_as()?;
    let counts = scales.ty().shape().unwrap_or_default();
    ensure!(zero_points.ty().shape() == Some(counts), "the scales and zero points of blocks differ in shape");
    reader.reserve(scales.len().saturating_mul(size_of::<(f64, i64)>()))?;
    let (Some(scales), Some(zero_points)) = (scales.floats(), zero_points.i64s()) else {
        bail!("the scales of blocks are floats, and their zero points integers")
    };
    uniform.scales = scales.map(|scale| scale.to_f64()).collect();
    uniform.zero_points = zero_points.collect();
    uniform.blocks = Some(Blocks { axes, sizes, counts });
    Ok(uniform.build())
}

fn checked_axis(axis: i64) -> Result<i32> {
    let Ok(axis) = i32::try_from(axis) else { bail!("{axis} is too large for an axis") };
    Ok(axis)
}

/// The parts of a `!quant.uniform`, which each of its codes stores in another order.
struct Uniform<'c> {
    is_signed: bool,
    storage: Type<'c>,
    expressed: Type<'c>,
    minimum: i64,
    maximum: i64,
    scales: Vec<f64>,
    zero_points: Vec<i64>,
    axis: Option<i64>,
    blocks: Option<Blocks<'c>>,
}

struct Blocks<'c> {
    axes: Vec<i32>,
    sizes: Vec<i64>,
    counts: &'c [i64],
}

impl<'c> Uniform<'c> {
    fn read_types(reader: &mut Reader<'_, 'c>) -> Result<Self> {
        Ok(Self {
            is_signed: read_is_signed(reader)?,
            storage: reader.ty()?,
            expressed: reader.ty()?,
            minimum: 0,
            maximum: 0,
            scales: Vec::new(),
            zero_points: Vec::new(),
            axis: None,
            blocks: None,
        })
    }

    fn read_range(&mut self, reader: &mut Reader) -> Result<()> {
        self.minimum = reader.signed()?;
        self.maximum = reader.signed()?;
        Ok(())
    }

    fn build(self) -> Type<'c> {
        let context = self.storage.context();
        let interned = |values: &[i64]| DenseArrayAttribute::i64s(context, values).as_i64s();
        let blocks = self.blocks.as_ref();
        *UniformQuantizedType::new(
            context,
            self.storage,
            self.is_signed,
            self.minimum,
            self.maximum,
            self.expressed,
            self.scales,
            interned(&self.zero_points).unwrap_or_default(),
            self.axis,
            blocks.and_then(|blocks| DenseArrayAttribute::i32s(context, &blocks.axes).as_i32s()),
            blocks.and_then(|blocks| interned(&blocks.sizes)),
            blocks.map(|blocks| blocks.counts),
        )
    }
}
