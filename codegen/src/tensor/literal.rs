//! Tensors as short text: `2x2xf32=1,2,3,4`.

use std::{fmt, str::FromStr};

use bytemuck::pod_read_unaligned as read;
use half::{bf16, f16};
use marlstone_ir::{Diagnostic, Result, bail, ensure};

use super::{ElementType, Tensor, TensorView, describe, repeat_start};

/// One real number of an element type, from its bytes.
pub(crate) enum Number {
    Signed(i64),
    Unsigned(u64),
    Single(f32),
    Double(f64),
}

impl ElementType {
    pub(crate) fn read_number(self, bytes: &[u8]) -> Number {
        match self {
            Self::Bool => Number::Unsigned((bytes[0] & 1).into()),
            Self::I8 => Number::Signed(read::<i8>(bytes).into()),
            Self::I16 => Number::Signed(read::<i16>(bytes).into()),
            Self::I32 => Number::Signed(read::<i32>(bytes).into()),
            Self::I64 => Number::Signed(read(bytes)),
            Self::U8 => Number::Unsigned(bytes[0].into()),
            Self::U16 => Number::Unsigned(read::<u16>(bytes).into()),
            Self::U32 => Number::Unsigned(read::<u32>(bytes).into()),
            Self::U64 => Number::Unsigned(read(bytes)),
            Self::F16 => Number::Single(read::<f16>(bytes).into()),
            Self::BF16 => Number::Single(read::<bf16>(bytes).into()),
            Self::F32 | Self::ComplexF32 => Number::Single(read(bytes)),
            Self::F64 | Self::ComplexF64 => Number::Double(read(bytes)),
        }
    }

    fn write_number(self, text: &str, bytes: &mut [u8]) -> Option<()> {
        match self {
            Self::Bool => bytes[0] = ["0", "1", "false", "true"].iter().position(|word| *word == text)? as u8 & 1,
            Self::F16 => bytes.copy_from_slice(&f16::from_f32(text.parse().ok()?).to_ne_bytes()),
            Self::BF16 => bytes.copy_from_slice(&bf16::from_f32(text.parse().ok()?).to_ne_bytes()),
            Self::F32 | Self::ComplexF32 => bytes.copy_from_slice(&text.parse::<f32>().ok()?.to_ne_bytes()),
            Self::F64 | Self::ComplexF64 => bytes.copy_from_slice(&text.parse::<f64>().ok()?.to_ne_bytes()),
            _ => {
                let end = 1_i128 << (8 * bytes.len());
                let least = if self == self.unsigned() { 0 } else { -end / 2 };
                let value = text.parse::<i128>().ok().filter(|value| (least..end).contains(value))?;
                bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);
            }
        }
        Some(())
    }
}

/// From its name in MLIR.
impl FromStr for ElementType {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let name = if text.trim() == "index" { "i64" } else { text.trim() };
        let element = Self::ALL.iter().copied().find(|element| element.name() == name);
        element.ok_or_else(|| Diagnostic::error(format_args!("`{text}` is not an element type")))
    }
}

/// One number fills the whole tensor. A complex element is two numbers.
impl FromStr for Tensor {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let Some((mut ty, numbers)) = text.split_once('=') else { bail!("a literal looks like 2x2xf32=1,2,3,4") };
        let mut shape = Vec::new();
        while let Some((Ok(size), rest)) = ty.split_once('x').map(|(size, rest)| (size.trim().parse(), rest)) {
            shape.push(size);
            ty = rest;
        }
        let element: ElementType = ty.parse()?;
        let mut tensor = Self::zeros(element, &shape)?;
        let numbers: Vec<&str> = numbers.split([',', ' ']).filter(|number| !number.is_empty()).collect();
        let slots = tensor.bytes_mut().chunks_exact_mut(element.part_size());
        let (wanted, given) = (slots.len(), numbers.len());
        ensure!(given == wanted || given == 1, "{} takes {wanted} numbers, not {given}", describe(element, &shape));
        for (slot, number) in slots.zip(&numbers) {
            ensure!(element.write_number(number, slot).is_some(), "`{number}` is not a value of {element}");
        }
        repeat_start(tensor.bytes_mut(), given * element.part_size());
        Ok(tensor)
    }
}

impl fmt::Display for TensorView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}=", describe(self.element, self.shape))?;
        for (index, bytes) in self.bytes.chunks_exact(self.element.part_size()).enumerate() {
            formatter.write_str(if index > 0 { "," } else { "" })?;
            match self.element.read_number(bytes) {
                Number::Signed(number) => write!(formatter, "{number}"),
                Number::Unsigned(number) => write!(formatter, "{number}"),
                Number::Single(number) => write!(formatter, "{number:?}"),
                Number::Double(number) => write!(formatter, "{number:?}"),
            }?;
        }
        Ok(())
    }
}

impl fmt::Display for Tensor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.view().fmt(formatter)
    }
}
