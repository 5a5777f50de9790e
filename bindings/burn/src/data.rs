//! Between Burn's `TensorData` and the bytes that compiled code works on.

use std::borrow::Cow;

use burn_ir::{TensorId, TensorIr};
use burn_tensor::{DType, Shape, TensorData};
use marlstone::{
    ir::{FloatFormat, Result, bail, ensure},
    lowering::build::Element,
};

use crate::Options;

/// An argument or result of a translated graph.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Port {
    /// Its tensor in the graph.
    pub id: TensorId,
    /// The sizes of its dimensions.
    pub shape: Shape,
    /// Its type in Burn.
    pub dtype: DType,
}

impl From<&TensorIr> for Port {
    fn from(tensor: &TensorIr) -> Self {
        Self { id: tensor.id, shape: tensor.shape.clone(), dtype: tensor.dtype }
    }
}

/// How Burn stores a dtype.
fn stored(dtype: DType) -> Result<Element> {
    Ok(match dtype {
        DType::F64 => Element::Float(FloatFormat::F64),
        DType::F32 | DType::Flex32 => Element::F32,
        DType::F16 => Element::Float(FloatFormat::F16),
        DType::BF16 => Element::Float(FloatFormat::BF16),
        DType::QFloat(_) => bail!("quantized tensors are not supported"),
        _ => Element::Integer { bits: 8 * dtype.size() as u32, is_signed: dtype.is_int() },
    })
}

/// What holds a dtype in MLIR.
pub(crate) fn element_of(dtype: DType, options: &Options) -> Result<Element> {
    Ok(match stored(dtype)? {
        _ if dtype.is_bool() => Element::BOOL,
        Element::Integer { bits: 64, is_signed } if options.has_narrow_integers => {
            Element::Integer { bits: 32, is_signed }
        }
        element => element,
    })
}

/// How a truth is stored makes no other type.
pub(crate) fn is_same_type(left: DType, right: DType) -> bool {
    left == right || left.is_bool() && right.is_bool()
}

pub(crate) fn is_integer(dtype: DType) -> bool {
    dtype.is_int() || dtype.is_uint()
}

impl Port {
    /// The bytes of `data` as `element`s. Any integers will do for others that hold their values.
    pub(crate) fn encode<'d>(&self, data: &'d TensorData, element: Element) -> Result<Cow<'d, [u8]>> {
        let (shape, dtype, bytes) = (data.shape(), data.dtype(), data.as_bytes());
        let fits = is_same_type(dtype, self.dtype) || is_integer(dtype) && is_integer(self.dtype);
        ensure!(
            fits && *shape == self.shape,
            "must be {:?} {:?}, but is {dtype:?} {:?}",
            self.dtype,
            &self.shape[..],
            &shape[..]
        );
        ensure!(
            bytes.len() == shape.num_elements() * dtype.size(),
            "has {} bytes, which do not fill its shape",
            bytes.len()
        );
        recode(bytes, stored(dtype)?, element)
    }

    /// The inverse of [`Self::encode`].
    #[cfg(any(feature = "cpu", feature = "wgpu"))]
    pub(crate) fn decode(&self, bytes: &[u8], element: Element) -> Result<TensorData> {
        let bytes = recode(bytes, element, stored(self.dtype)?)?;
        // Burn wants its bytes aligned, and a `Vec<u8>` need not be.
        let bytes = match self.dtype.size() {
            1 => burn_tensor::Bytes::from_elems(bytes.into_owned()),
            2 => burn_tensor::Bytes::from_elems(bytemuck::pod_collect_to_vec::<u8, u16>(&bytes)),
            4 => burn_tensor::Bytes::from_elems(bytemuck::pod_collect_to_vec::<u8, u32>(&bytes)),
            _ => burn_tensor::Bytes::from_elems(bytemuck::pod_collect_to_vec::<u8, u64>(&bytes)),
        };
        TensorData::try_from_bytes(bytes, self.shape.clone(), self.dtype).map_err(marlstone::ir::Diagnostic::error)
    }
}

/// The same integers in another type. A truth is whatever is not 0.
fn recode(bytes: &[u8], from: Element, to: Element) -> Result<Cow<'_, [u8]>> {
    if from == to {
        return Ok(Cow::Borrowed(bytes));
    }
    let [from_size, to_size] = [from, to].map(|element| element.bits().div_ceil(8) as usize);
    let ((least, greatest), mut recoded) = (to.range(), Vec::with_capacity(bytes.len() / from_size * to_size));
    for chunk in bytes.chunks_exact(from_size) {
        let mut word = [if from.is_unsigned() || chunk[from_size - 1] < 0x80 { 0 } else { 0xFF }; 16];
        word[..from_size].copy_from_slice(chunk);
        let number = i128::from_le_bytes(word);
        let number = if to == Element::BOOL { (number != 0).into() } else { number };
        ensure!((least..=greatest).contains(&number), "holds {number}, which is not between {least} and {greatest}");
        recoded.extend(&number.to_le_bytes()[..to_size]);
    }
    Ok(Cow::Owned(recoded))
}
