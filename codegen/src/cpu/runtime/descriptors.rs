//! MLIR's own descriptors of memrefs, and `memrefCopy`, which `finalize-memref-to-llvm` calls for a memref whose elements do not follow each other.

use crate::{ElementType, cpu::boundary::Strided, tensor::offsets};

#[repr(C)]
pub(super) struct Unranked {
    pub(super) rank: usize,
    pub(super) descriptor: *const Ranked,
}

/// The sizes and the strides follow.
#[repr(C)]
pub(super) struct Ranked {
    allocated: *mut u8,
    aligned: *mut u8,
    offset: isize,
}

impl Unranked {
    /// # Safety
    /// It must point to a descriptor of its rank.
    pub(super) unsafe fn array(&self, element: ElementType) -> Strided {
        // SAFETY: the caller has promised the same.
        let (head, sizes, strides) = unsafe { self.parts() };
        let (shape, strides) = (sizes.into(), strides.into());
        Strided { element, base: head.aligned, length: isize::MAX as usize, offset: head.offset, shape, strides }
    }

    /// # Safety
    /// It must point to a descriptor of its rank.
    unsafe fn parts(&self) -> (&Ranked, &[usize], &[isize]) {
        // SAFETY: such a descriptor is the three words, and two for each dimension.
        unsafe {
            let sizes = self.descriptor.add(1).cast::<usize>();
            let strides = std::slice::from_raw_parts(sizes.add(self.rank).cast(), self.rank);
            (&*self.descriptor, std::slice::from_raw_parts(sizes, self.rank), strides)
        }
    }
}

pub(super) unsafe extern "C" fn copy(element_bytes: isize, source: &Unranked, target: &Unranked) {
    // SAFETY: only unchecked code calls this, which promises two live memrefs of one shape.
    unsafe {
        let ((from, sizes, from_strides), (to, _, to_strides)) = (source.parts(), target.parts());
        for (read, written) in offsets(sizes, from_strides).zip(offsets(sizes, to_strides)) {
            let [read, written] =
                [(from, read), (to, written)].map(|(it, at)| it.aligned.offset((it.offset + at) * element_bytes));
            std::ptr::copy(read, written, element_bytes as usize);
        }
    }
}
