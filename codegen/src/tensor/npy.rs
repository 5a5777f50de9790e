//! NumPy's `.npy` files.

use marlstone_ir::{Result, bail, ensure};

use super::{ElementType, Tensor, TensorView, byte_count, describe, offsets, row_major_strides};

const NATIVE_ORDER: char = if cfg!(target_endian = "big") { '>' } else { '<' };
const QUOTES: [char; 2] = ['\'', '"'];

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

/// A Python dictionary with three entries. The crates that read one need a C compiler.
struct Header<'f> {
    descriptor: &'f str,
    is_fortran: bool,
    shape: Vec<usize>,
}

impl<'f> Header<'f> {
    /// Also gives the rest of the file.
    fn read(file: &'f [u8]) -> Result<(Self, &'f [u8])> {
        let (length, rest) = match file.strip_prefix(b"\x93NUMPY") {
            Some(&[1, _, a, b, ref rest @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), rest),
            Some(&[2 | 3, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]), rest),
            _ => bail!("not a .npy file of version 1, 2 or 3"),
        };
        let Some((text, rest)) = rest.split_at_checked(length as usize) else {
            bail!("the file ends before its header does")
        };
        let text = str::from_utf8(text).unwrap_or_default();
        ensure!(
            !Self::entry(text, "descr").is_some_and(|it| it.starts_with('[')),
            "structured arrays are not supported"
        );
        let Some(header) = Self::parse(text) else { bail!("not a .npy file: its header is damaged") };
        Ok((header, rest))
    }

    /// The text from a key's value on.
    fn entry(text: &'f str, key: &str) -> Option<&'f str> {
        Some(text.split_once(key)?.1.strip_prefix(QUOTES)?.trim_start().strip_prefix(':')?.trim_start())
    }

    fn parse(text: &'f str) -> Option<Self> {
        let (descriptor, _) = Self::entry(text, "descr")?.strip_prefix(QUOTES)?.split_once(QUOTES)?;
        let order =
            Self::entry(text, "fortran_order").filter(|it| it.starts_with("True") || it.starts_with("False"))?;
        let (sizes, _) = Self::entry(text, "shape")?.strip_prefix('(')?.split_once(')')?;
        let shape = sizes.trim().split_terminator(',').map(|size| size.trim().parse().ok()).collect::<Option<_>>()?;
        descriptor.starts_with(['<', '>', '|']).then(|| Self {
            descriptor,
            is_fortran: order.starts_with("True"),
            shape,
        })
    }
}

impl Tensor {
    /// Reads the contents of a `.npy` file, in C or Fortran order and either byte order.
    pub fn from_npy(file: &[u8]) -> Result<Self> {
        let (Header { descriptor, is_fortran, shape }, file) = Header::read(file)?;
        let is_named = |element: &&ElementType| descriptor.get(1..) == Some(&element.npy_code());
        let Some(&element) = ElementType::ALL.iter().find(is_named) else {
            bail!("the element type `{descriptor}` is not supported");
        };
        let is_whole = byte_count(element, &shape).is_some_and(|count| count <= file.len());
        ensure!(is_whole, "the file ends before its {} does", describe(element, &shape));

        let mut tensor = Self::zeros(element, &shape)?;
        let (bytes, size) = (tensor.bytes_mut(), element.size());
        if !is_fortran {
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
        tensor.view_mut().normalize_truths();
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
