//! NumPy's `.npy` files.

use marlstone_ir::{Diagnostic, Result, bail, ensure};
use npyz::{DType, NpyHeader, Order};

use super::{ElementType, Tensor, TensorView, byte_count, describe, offsets, row_major_strides};

const NATIVE_ORDER: char = if cfg!(target_endian = "big") { '>' } else { '<' };

impl ElementType {
    /// NumPy has no bfloat16. The ml_dtypes package saves its own as two raw bytes, and so does this.
    fn npy_code(self) -> String {
        let letter = match self {
            Self::Bool => 'b',
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => 'i',
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => 'u',
            Self::F16 | Self::F32 | Self::F64 => 'f',
            Self::BF16 => 'V',
            Self::ComplexF32 | Self::ComplexF64 => 'c',
        };
        format!("{letter}{}", self.size())
    }
}

impl Tensor {
    /// Reads the contents of a `.npy` file, in C or Fortran order and either byte order.
    pub fn from_npy(mut file: &[u8]) -> Result<Self> {
        // The reader allocates whatever length the header claims, which from version 2 on may be 4 GiB.
        if let [0x93, b'N', b'U', b'M', b'P', b'Y', 2 | 3, _, rest @ ..] = file
            && let Some((length, rest)) = rest.split_first_chunk()
        {
            ensure!(u32::from_le_bytes(*length) as usize <= rest.len(), "the file ends before its header does");
        }
        let header = NpyHeader::from_reader(&mut file)
            .map_err(|fault| Diagnostic::error(format_args!("not a .npy file: {fault}")))?;
        let DType::Plain(descriptor) = header.dtype() else { bail!("structured arrays are not supported") };
        let descriptor = descriptor.to_string();
        let Some(&element) = ElementType::ALL.iter().find(|element| element.npy_code() == descriptor[1..]) else {
            bail!("the element type `{descriptor}` is not supported");
        };
        let shape: Vec<usize> =
            header.shape().iter().map(|&size| usize::try_from(size).unwrap_or(usize::MAX)).collect();
        let is_whole = byte_count(element, &shape).is_some_and(|count| count <= file.len());
        ensure!(is_whole, "the file ends before its {} does", describe(element, &shape));

        let mut tensor = Self::zeros(element, &shape)?;
        let (bytes, size) = (tensor.bytes_mut(), element.size());
        if header.order() == Order::C {
            bytes.copy_from_slice(&file[..bytes.len()]);
        } else {
            let mut strides = row_major_strides(&shape.iter().rev().copied().collect::<Vec<_>>());
            strides.reverse();
            for (slot, offset) in bytes.chunks_exact_mut(size).zip(offsets(&shape, &strides)) {
                slot.copy_from_slice(&file[offset as usize * size..][..size]);
            }
        }
        if !descriptor.starts_with([NATIVE_ORDER, '|']) {
            bytes.chunks_exact_mut(element.part_size()).for_each(<[u8]>::reverse);
        }
        tensor.normalize_truths();
        Ok(tensor)
    }
}

impl TensorView<'_> {
    /// The start of a `.npy` file, which [`Self::bytes`] completes.
    pub fn npy_header(self) -> Vec<u8> {
        const PREAMBLE: &[u8] = b"\x93NUMPY\x01\x00";
        let order = if self.element.size() == 1 { '|' } else { NATIVE_ORDER };
        let shape: String = self.shape.iter().map(|size| format!("{size}, ")).collect();
        let text =
            format!("{{'descr': '{order}{}', 'fortran_order': False, 'shape': ({shape})}}", self.element.npy_code());
        let length = (PREAMBLE.len() + 2 + text.len() + 1).next_multiple_of(64) - PREAMBLE.len() - 2;
        [PREAMBLE, &(length as u16).to_le_bytes(), format!("{text:width$}\n", width = length - 1).as_bytes()].concat()
    }
}
