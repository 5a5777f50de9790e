//! Convolutions whose output runs along the image, as in NCHW.
//!
//! As strided matrix products they would be tiny: one for each row of the image and each place in the kernel. So the
//! patches of many places are copied into a matrix first.

use super::{Call, Loop, ONCE, Update, iteration_count, multiply, offsets_at};

/// The copied matrix has about this many elements, which stay in a second-level cache.
const BLOCK: usize = 1 << 16;
/// A block has a multiple of this many places, which the matrix kernels' tiles divide.
const GRAIN: usize = 48;
const MOST_PATCH: usize = 1 << 14;
/// With fewer, the copy costs more than it saves.
const LEAST_FILTERS: usize = 8;

pub(super) struct Patches {
    /// Which input it is. The other holds the filters.
    image: usize,
    filters: Loop,
    /// Together they step through neighbours in the output, and only the image moves with them.
    places: Vec<Loop>,
    /// Together they step evenly through a filter.
    patch: Vec<Loop>,
    batches: Vec<Loop>,
}

impl Patches {
    pub(super) fn find(loops: &[Loop]) -> Option<Self> {
        let image = usize::from(loops.iter().find(|it| it.strides[2] == 1)?.strides[0] == 0);
        let filter = 1 - image;
        let (mut sums, mut rest): (Vec<Loop>, Vec<Loop>) = loops.iter().partition(|it| it.strides[2] == 0);
        let closest = sums.iter().map(|it| it.strides[filter]).min()?;
        let patch = take_chain(&mut sums, filter, closest, |_| true);
        let places = take_chain(&mut rest, 2, 1, |it| it.strides[filter] == 0);
        let filters =
            (0..rest.len()).filter(|&index| rest[index].strides[image] == 0).max_by_key(|&it| rest[it].size)?;
        let filters = rest.remove(filters);
        let is_convolution = sums.is_empty() && patch.len() > 1 && !places.is_empty();
        let is_worthwhile = filters.size >= LEAST_FILTERS && (1..=MOST_PATCH).contains(&iteration_count(&patch));
        (is_convolution && is_worthwhile).then_some(Self { image, filters, places, patch, batches: rest })
    }

    /// # Safety
    /// Every iteration must address elements of type `T` in live memory.
    pub(super) unsafe fn run<T: Copy + Sync + 'static>(&self, call: &Call, addresses: [usize; 3], update: Update<T>) {
        let image = self.image;
        let filter = 1 - image;
        let batch_count = iteration_count(&self.batches);
        let patch: Vec<_> = (0..iteration_count(&self.patch)).map(|index| offsets_at(&self.patch, index)).collect();
        let (line, lines) = self.places.split_last().unwrap_or((&ONCE, &[]));
        let count = iteration_count(&self.places);
        let step = self.patch.last().map_or(0, |it| it.strides[filter]);
        let threads = super::thread_count(call, [self.filters.size, count, patch.len(), batch_count]);
        let share = (BLOCK / patch.len()).min(count.div_ceil(threads.div_ceil(batch_count)));
        let share = share.max(1).next_multiple_of(GRAIN);
        let shares = count.div_ceil(share);

        call.runtime.workers.share(threads, batch_count.saturating_mul(shares), |task| {
            let batch = offsets_at(&self.batches, task / shares);
            let first = task % shares * share;
            let length = share.min(count - first);
            let at = |operand: usize| {
                std::ptr::with_exposed_provenance_mut::<T>(addresses[operand]).wrapping_offset(batch[operand])
            };
            // The share as stretches of lines: where each starts in the image, and its length.
            let stretch = |index: usize| {
                let (start, end) = (first.max(index * line.size), (first + length).min((index + 1) * line.size));
                (offsets_at(lines, index)[image] + (start % line.size) as isize * line.strides[image], end - start)
            };
            let stretches: Vec<_> = (first / line.size..(first + length).div_ceil(line.size)).map(stretch).collect();
            let mut matrix: Vec<T> = Vec::with_capacity(patch.len() * length);
            // SAFETY: these are iterations of the contraction, and no other task writes this part of the output.
            unsafe {
                for element in &patch {
                    for &(start, length) in &stretches {
                        let source = at(image).wrapping_offset(element[image] + start);
                        match line.strides[image] {
                            1 => matrix.extend_from_slice(std::slice::from_raw_parts(source, length)),
                            stride => {
                                matrix.extend((0..length as isize).map(|index| *source.wrapping_offset(index * stride)))
                            }
                        }
                    }
                }
                let rows = Loop {
                    size: self.filters.size,
                    strides: [self.filters.strides[filter], 0, self.filters.strides[2]],
                };
                let columns = Loop { size: length, strides: [0, 1, 1] };
                let depth = Loop { size: patch.len(), strides: [step, length as isize, 0] };
                multiply([rows, columns, depth], [at(filter), matrix.as_mut_ptr(), at(2).wrapping_add(first)], update);
            }
            false
        });
    }
}

/// Takes out the loops that together step through an operand by `stride`, and gives them with the outermost first.
fn take_chain(loops: &mut Vec<Loop>, operand: usize, mut stride: isize, may_join: impl Fn(&Loop) -> bool) -> Vec<Loop> {
    let mut chain = Vec::new();
    while let Some(next) = loops.iter().position(|it| it.strides[operand] == stride && may_join(it)) {
        stride = stride.saturating_mul(loops[next].size as isize);
        chain.insert(0, loops.remove(next));
    }
    chain
}
