//! A memref on the host: where its elements lie in a buffer of the device.

use marlstone_ir::{Diagnostic, Result, ensure};

use crate::gpu::plan::{Change, Layout, Operand};

/// Its offset and strides count elements.
#[derive(Clone, Debug)]
pub(super) struct View {
    pub(super) buffer: u64,
    /// The elements in the buffer.
    pub(super) capacity: i64,
    pub(super) element_bytes: u32,
    pub(super) offset: i64,
    pub(super) sizes: Vec<i64>,
    pub(super) strides: Vec<i64>,
}

/// The bytes that elements of this shape take.
pub(super) fn byte_count(element_bytes: u32, sizes: &[i64]) -> Result<u64> {
    ensure!(sizes.iter().all(|&size| size >= 0), "has a negative size in {sizes:?}");
    Ok(sizes.iter().fold(element_bytes.into(), |count: u64, &size| count.saturating_mul(size as u64)))
}

impl View {
    /// All of a buffer, in row-major order.
    pub(super) fn whole(buffer: u64, element_bytes: u32, sizes: Vec<i64>) -> Self {
        let (mut strides, mut capacity) = (vec![1; sizes.len()], 1_i64);
        for axis in (0..sizes.len()).rev() {
            (strides[axis], capacity) = (capacity, capacity.saturating_mul(sizes[axis]));
        }
        Self { buffer, capacity, element_bytes, offset: 0, sizes, strides }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sizes.contains(&0)
    }

    pub(super) fn is_row_major(&self) -> bool {
        let plain = Self::whole(self.buffer, self.element_bytes, self.sizes.clone());
        self.is_empty()
            || (0..self.sizes.len()).all(|axis| self.sizes[axis] == 1 || self.strides[axis] == plain.strides[axis])
    }

    /// The first element that it reaches in its buffer and the one after its last, both of which must be inside.
    pub(super) fn span(&self) -> Result<[i64; 2]> {
        byte_count(self.element_bytes, &self.sizes)?;
        if self.is_empty() {
            return Ok([0, 0]);
        }
        let mut ends = [self.offset, self.offset.saturating_add(1)];
        for (size, &stride) in self.sizes.iter().zip(&self.strides) {
            let end = &mut ends[usize::from(stride > 0)];
            *end = end.saturating_add((size - 1).saturating_mul(stride));
        }
        ensure!(
            ends[0] >= 0 && ends[1] <= self.capacity,
            "reaches outside an allocation of {} elements",
            self.capacity
        );
        Ok(ends)
    }

    pub(super) fn ensure_layout(&self, layout: &Layout) -> Result<()> {
        let fits = |fixed: &Option<i64>, actual: i64| fixed.is_none_or(|fixed| fixed == actual);
        let has_sizes = self.sizes.len() == layout.sizes.len()
            && layout.sizes.iter().zip(&self.sizes).all(|(fixed, &size)| fits(fixed, size));
        ensure!(has_sizes, "has the sizes {:?}, which its type does not allow", self.sizes);
        let has_strides =
            (0..self.sizes.len()).all(|axis| self.sizes[axis] == 1 || fits(&layout.strides[axis], self.strides[axis]));
        ensure!(has_strides || self.is_empty(), "has the strides {:?}, which its type does not allow", self.strides);
        Ok(())
    }

    pub(super) fn changed(&self, change: &Change, index: impl Fn(&Operand) -> i64) -> Result<Self> {
        let indices = |list: &[Operand]| list.iter().map(&index).collect::<Vec<_>>();
        let mut view = Self { sizes: Vec::new(), strides: Vec::new(), ..*self };
        match change {
            Change::Cast(layout) => return self.ensure_layout(layout).map(|()| self.clone()),
            Change::Permute { order } => {
                (view.sizes, view.strides) = order.iter().map(|&axis| (self.sizes[axis], self.strides[axis])).unzip()
            }
            Change::Reinterpret { offset, sizes, strides } => {
                (view.offset, view.sizes, view.strides) = (index(offset), indices(sizes), indices(strides));
            }
            Change::Slice { offsets, sizes, steps, dropped } => {
                for (axis, is_dropped) in dropped.iter().enumerate() {
                    let ([first, size, step], bound) =
                        ([offsets, sizes, steps].map(|it| index(&it[axis])), self.sizes[axis]);
                    let last = first.saturating_add(size.saturating_sub(1).saturating_mul(step));
                    if let Some(outside) = [first, last].iter().find(|it| size != 0 && !(0..bound).contains(it)) {
                        return Err(Diagnostic::error(format_args!(
                            "reaches index {outside} in dimension {axis}, whose size is {bound}"
                        )));
                    }
                    view.offset = view.offset.wrapping_add(first.wrapping_mul(self.strides[axis]));
                    if !is_dropped {
                        view.sizes.push(size);
                        view.strides.push(self.strides[axis].wrapping_mul(step));
                    }
                }
            }
            Change::Collapse { groups } => {
                for group in groups {
                    // The stride is that of the innermost dimension with more than one element.
                    let (mut size, mut stride) = (1_i64, 1);
                    for &axis in group.iter().rev() {
                        let is_adjacent =
                            size == 1 || self.sizes[axis] == 1 || self.strides[axis] == size.wrapping_mul(stride);
                        ensure!(is_adjacent || self.is_empty(), "merges dimensions that are not contiguous");
                        (size, stride) = (
                            size.saturating_mul(self.sizes[axis]),
                            if size == 1 { self.strides[axis] } else { stride },
                        );
                    }
                    view.sizes.push(size);
                    view.strides.push(stride);
                }
            }
            Change::Expand { groups, sizes } => {
                (view.sizes, view.strides) = (indices(sizes), vec![1; sizes.len()]);
                for (whole, group) in groups.iter().enumerate() {
                    let mut count = 1_i64;
                    for &axis in group.iter().rev() {
                        view.strides[axis] = count.wrapping_mul(self.strides[whole]);
                        count = count.saturating_mul(view.sizes[axis]);
                    }
                    ensure!(
                        count == self.sizes[whole],
                        "makes {count} elements out of a dimension of {}",
                        self.sizes[whole]
                    );
                }
            }
        }
        byte_count(view.element_bytes, &view.sizes).map(|_| view)
    }
}
