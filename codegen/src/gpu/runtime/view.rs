//! A memref on the host: where its elements lie in a buffer of the device.

use marlstone_ir::{Result, bail, ensure};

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
        let mut strides = vec![1; sizes.len()];
        let mut capacity = 1_i64;
        for axis in (0..sizes.len()).rev() {
            strides[axis] = capacity;
            capacity = capacity.saturating_mul(sizes[axis]);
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

    /// The view that a change makes of it. `index` gives the number that an operand stands for.
    pub(super) fn changed(&self, change: &Change, index: impl Fn(&Operand) -> i64) -> Result<Self> {
        let indices = |list: &[Operand]| list.iter().map(&index).collect::<Vec<_>>();
        let view = match change {
            Change::Cast(layout) => {
                self.ensure_layout(layout)?;
                self.clone()
            }
            Change::Permute { order } => {
                let sizes = order.iter().map(|&axis| self.sizes[axis]).collect();
                let strides = order.iter().map(|&axis| self.strides[axis]).collect();
                Self { sizes, strides, ..*self }
            }
            Change::Reinterpret { offset, sizes, strides } => {
                Self { offset: index(offset), sizes: indices(sizes), strides: indices(strides), ..*self }
            }
            Change::Slice { offsets, sizes, steps, dropped } => {
                self.slice(&indices(offsets), &indices(sizes), &indices(steps), dropped)?
            }
            Change::Collapse { groups } => self.collapse(groups)?,
            Change::Expand { groups, sizes } => self.expand(groups, indices(sizes))?,
        };
        byte_count(view.element_bytes, &view.sizes)?;
        Ok(view)
    }

    fn slice(&self, offsets: &[i64], sizes: &[i64], steps: &[i64], dropped: &[bool]) -> Result<Self> {
        let mut view = Self { sizes: Vec::new(), strides: Vec::new(), ..*self };
        let mut offset = Some(self.offset);
        for (axis, &is_dropped) in dropped.iter().enumerate() {
            let first = offsets[axis];
            let last = i128::from(first) + (i128::from(sizes[axis]) - 1) * i128::from(steps[axis]);
            let bound = self.sizes[axis];
            for end in [first.into(), last] {
                let is_inside = sizes[axis] == 0 || (0..bound.into()).contains(&end);
                ensure!(is_inside, "reaches index {end} in dimension {axis}, whose size is {bound}");
            }
            offset = offset.and_then(|offset| offset.checked_add(first.checked_mul(self.strides[axis])?));
            if !is_dropped {
                view.sizes.push(sizes[axis]);
                view.strides.push(self.strides[axis].saturating_mul(steps[axis]));
            }
        }
        // Numbers that overflow must not come round to the inside of the buffer, so strides saturate too.
        ensure!(offset.is_some() || view.is_empty(), "reaches outside an allocation of {} elements", self.capacity);
        view.offset = offset.unwrap_or_default();
        Ok(view)
    }

    fn collapse(&self, groups: &[Vec<usize>]) -> Result<Self> {
        let mut view = Self { sizes: Vec::new(), strides: Vec::new(), ..*self };
        for group in groups {
            let Some(size) = element_count(group.iter().map(|&axis| self.sizes[axis])) else {
                bail!("merges dimensions into one of more than 2^63 elements");
            };
            // Dimensions of one element may have any stride.
            let long: Vec<usize> = group.iter().copied().filter(|&axis| self.sizes[axis] != 1).collect();
            for pair in long.windows(2) {
                let adjacent_stride = self.sizes[pair[1]].checked_mul(self.strides[pair[1]]);
                let is_adjacent = adjacent_stride == Some(self.strides[pair[0]]);
                ensure!(is_adjacent || self.is_empty(), "merges dimensions that are not contiguous");
            }
            view.sizes.push(size);
            view.strides.push(long.last().or(group.first()).map_or(1, |&axis| self.strides[axis]));
        }
        Ok(view)
    }

    fn expand(&self, groups: &[Vec<usize>], sizes: Vec<i64>) -> Result<Self> {
        let mut strides = vec![1; sizes.len()];
        for (whole, group) in groups.iter().enumerate() {
            let parts: Vec<i64> = group.iter().map(|&axis| sizes[axis]).collect();
            let size = self.sizes[whole];
            let is_exact = element_count(parts.iter().copied()) == Some(size);
            ensure!(is_exact, "makes the sizes {parts:?} out of a dimension of {size}");
            let mut stride = self.strides[whole];
            for &axis in group.iter().rev() {
                strides[axis] = stride;
                stride = stride.saturating_mul(sizes[axis]);
            }
        }
        Ok(Self { sizes, strides, ..*self })
    }
}

/// The product of sizes, unless it overflows.
fn element_count(mut sizes: impl Iterator<Item = i64> + Clone) -> Option<i64> {
    if sizes.clone().any(|size| size == 0) { Some(0) } else { sizes.try_fold(1, i64::checked_mul) }
}
