//! How values lie in memory between Rust and compiled code.
//!
//! Values follow each other, each starting on a word. A number is stored as in a memref. A memref is its allocation's
//! address and length in bytes, then its offset, sizes and strides in elements. An unranked one starts with its rank
//! and has room for [`MAX_UNRANKED_RANK`] sizes and strides.

use super::runtime::Loan;
pub(super) use crate::signature::{Form, MAX_UNRANKED_RANK, Parameter};
use crate::{
    ElementType, Tensor,
    tensor::{PerAxis, offsets, row_major_strides},
};

impl Parameter {
    pub(super) fn word_count(&self) -> usize {
        match self.form {
            Form::Numbers => (self.shape.iter().product::<i64>() as usize * self.element.size()).div_ceil(8),
            Form::Ranked { .. } => 3 + 2 * self.shape.len(),
            Form::Unranked => 4 + 2 * MAX_UNRANKED_RANK,
        }
    }

    /// Where the value at the start of `words` has its elements.
    pub(super) fn locate(&self, words: &[u64]) -> Strided {
        let (rank, room, words) = match self.form {
            Form::Numbers => {
                let shape: PerAxis<usize> = self.shape.iter().map(|&size| size as usize).collect();
                let (base, strides) = (words.as_ptr().cast_mut().cast(), row_major_strides(&shape));
                return Strided {
                    element: self.element,
                    base,
                    length: 8 * self.word_count(),
                    offset: 0,
                    shape,
                    strides,
                };
            }
            Form::Ranked { .. } => (self.shape.len(), self.shape.len(), words),
            Form::Unranked => (words[0] as usize, MAX_UNRANKED_RANK, &words[1..]),
        };
        Strided {
            element: self.element,
            base: std::ptr::with_exposed_provenance_mut(words[0] as usize),
            length: words[1] as usize,
            offset: words[2] as isize,
            shape: words[3..][..rank].iter().map(|&size| size as usize).collect(),
            strides: words[3 + room..][..rank].iter().map(|&stride| stride as isize).collect(),
        }
    }

    /// Appends the words of a memref.
    pub(super) fn describe(&self, array: &Strided, words: &mut Vec<u64>) {
        let is_unranked = self.form == Form::Unranked;
        let padding = || std::iter::repeat_n(0, if is_unranked { MAX_UNRANKED_RANK - array.shape.len() } else { 0 });
        words.extend(is_unranked.then_some(array.shape.len() as u64));
        words.extend([array.base.expose_provenance() as u64, array.length as u64, array.offset as u64]);
        words.extend(array.shape.iter().map(|&size| size as u64).chain(padding()));
        words.extend(array.strides.iter().map(|&stride| stride as u64).chain(padding()));
    }
}

/// Each value of a list, with its words and those after them.
pub(super) fn locate_all<'a>(parameters: &'a [Parameter], mut words: &'a [u64]) -> impl Iterator<Item = Strided> + 'a {
    parameters.iter().map(move |parameter| {
        let array = parameter.locate(words);
        words = &words[parameter.word_count()..];
        array
    })
}

/// An array somewhere in an allocation of `length` bytes.
pub(super) struct Strided {
    pub(super) element: ElementType,
    pub(super) base: *mut u8,
    pub(super) length: usize,
    pub(super) offset: isize,
    pub(super) shape: PerAxis<usize>,
    pub(super) strides: PerAxis<isize>,
}

impl Strided {
    /// Whether it is row-major and starts where its allocation does, as an empty one can be taken to.
    pub(super) fn is_plain(&self) -> bool {
        if self.shape.contains(&0) {
            return true;
        }
        let strides = row_major_strides(&self.shape);
        self.offset == 0 && (0..strides.len()).all(|axis| self.shape[axis] <= 1 || self.strides[axis] == strides[axis])
    }

    /// The byte ranges of the allocation that hold its elements, in order.
    fn runs(&self, total: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
        let (size, rank) = if self.is_plain() { (total, 0) } else { (self.element.size(), self.shape.len()) };
        let offset = if self.is_plain() { 0 } else { self.offset };
        let starts = offsets(&self.shape[..rank], &self.strides[..rank]).map(move |it| (offset + it) as usize * size);
        starts.map(move |start| start..start + size)
    }

    /// A row-major copy.
    ///
    /// # Safety
    /// The allocation must be live, and nothing may write to it meanwhile.
    pub(super) unsafe fn gather(&self) -> marlstone_ir::Result<Tensor> {
        let mut tensor = Tensor::zeros(self.element, &self.shape)?;
        // SAFETY: the caller has promised the same.
        unsafe { self.gather_into(tensor.bytes_mut()) };
        Ok(tensor)
    }

    /// # Safety
    /// The allocation must be live and apart from `bytes`, and nothing may write to it meanwhile.
    pub(super) unsafe fn gather_into(&self, mut bytes: &mut [u8]) {
        // SAFETY: the caller vouches for the allocation. The indexing below is checked.
        let allocation = unsafe { std::slice::from_raw_parts(self.base, self.length) };
        for run in self.runs(bytes.len()) {
            let (head, tail) = bytes.split_at_mut(run.len());
            head.copy_from_slice(&allocation[run]);
            bytes = tail;
        }
    }

    /// Leaves its elements in the caller's memory, which may be the very allocation that it lies in.
    ///
    /// # Safety
    /// Both must be live, the loan as long as the elements, and nothing else may touch either meanwhile.
    pub(super) unsafe fn copy_to(&self, parameter: &Parameter, loan: Loan) -> marlstone_ir::Result<()> {
        let is_there = self.base.addr() == loan.address;
        if is_there && self.is_plain() {
            return Ok(());
        }
        // SAFETY: the caller vouches for both. Where they are one, the elements go by way of a copy.
        unsafe {
            let copy = if is_there { Some(self.gather()?) } else { None };
            let bytes =
                std::slice::from_raw_parts_mut(std::ptr::with_exposed_provenance_mut(loan.address), loan.length);
            match copy {
                Some(copy) => bytes.copy_from_slice(copy.view().bytes()),
                None => self.gather_into(bytes),
            }
            parameter.normalize(bytes);
        }
        Ok(())
    }

    /// Overwrites its elements with row-major ones.
    ///
    /// # Safety
    /// The allocation must be live and writable, and nothing else may touch it meanwhile.
    pub(super) unsafe fn scatter(&self, mut bytes: &[u8]) {
        // SAFETY: the caller vouches for the allocation. The indexing below is checked.
        let allocation = unsafe { std::slice::from_raw_parts_mut(self.base, self.length) };
        for run in self.runs(bytes.len()) {
            let (head, tail) = bytes.split_at(run.len());
            allocation[run].copy_from_slice(head);
            bytes = tail;
        }
    }
}
