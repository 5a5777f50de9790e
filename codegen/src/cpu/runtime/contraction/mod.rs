//! Contractions and convolutions as matrix products on the `gemm` crate's full-width kernels.
//!
//! A contraction is a set of loops, each with a stride in the two inputs and the output. Three of the loops make a
//! matrix product, and the others run around it.

mod patches;

use gemm::Parallelism;
use patches::Patches;

use super::Call;

/// Compiled code lays these out on its stack.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Loop {
    size: usize,
    /// In elements: of the left input, the right input and the output.
    strides: [isize; 3],
}

const ONCE: Loop = Loop { size: 1, strides: [0; 3] };

/// What becomes of the output.
#[derive(Clone, Copy)]
struct Update<T> {
    one: T,
    /// The factor of the sum of products: 1 or -1.
    sign: T,
    /// The old elements count as zero.
    overwrites: bool,
}

impl<T: From<i8>> Update<T> {
    fn new(is_negated: bool, overwrites: bool) -> Self {
        Self { one: 1.into(), sign: if is_negated { -1 } else { 1 }.into(), overwrites }
    }
}

/// Adds the products to the output, as an [`Update`] with the two flags says. Elements are f32 or f64, by `element_size`.
pub(super) unsafe extern "C" fn contract(
    call: &Call,
    addresses: &[usize; 3],
    loops: *const Loop,
    loop_count: usize,
    element_size: usize,
    overwrites: usize,
    is_negated: usize,
) {
    // SAFETY: compiled code passes this many loops, and has checked that they stay inside the three memrefs.
    unsafe {
        let loops = std::slice::from_raw_parts(loops, loop_count);
        if iteration_count(loops) == 0 {
            return;
        }
        let loops = simplified(loops);
        match element_size {
            4 => run(call, loops, *addresses, Update::<f32>::new(is_negated != 0, overwrites != 0)),
            _ => run(call, loops, *addresses, Update::<f64>::new(is_negated != 0, overwrites != 0)),
        }
    }
}

/// # Safety
/// Every iteration must address elements of type `T` in live memory.
unsafe fn run<T: Copy + Sync + 'static>(call: &Call, loops: Vec<Loop>, addresses: [usize; 3], update: Update<T>) {
    // SAFETY: both run the iterations of these loops, and no others.
    unsafe {
        match Patches::find(&loops) {
            Some(patches) => patches.run(call, addresses, update),
            None => Plan::new(loops).run(call, addresses, update),
        }
    }
}

/// The same iterations in as few loops as can be.
fn simplified(loops: &[Loop]) -> Vec<Loop> {
    let mut loops: Vec<Loop> = loops.iter().copied().filter(|it| it.size != 1).collect();
    while let Some((outer, inner)) = mergeable(&loops) {
        loops[inner].size *= loops[outer].size;
        loops.swap_remove(outer);
    }
    loops
}

/// For a contraction of loops with these sizes.
fn thread_count(call: &Call, sizes: impl IntoIterator<Item = usize>) -> usize {
    // Wide fused instructions make a product an eighth of a simple operation, or less.
    call.runtime.workers.count_for(sizes.into_iter().fold(1, usize::saturating_mul) / 8)
}

/// One matrix product, on this thread.
///
/// # Safety
/// Every iteration must address live elements, and no other thread may use those of the output.
unsafe fn multiply<T: Copy + 'static>(
    [rows, columns, depth]: [Loop; 3],
    [left, right, output]: [*mut T; 3],
    update: Update<T>,
) {
    let (row, column, step) = (rows.strides, columns.strides, depth.strides);
    // SAFETY: the caller's promise.
    #[rustfmt::skip]
    unsafe {
        gemm::gemm(
            rows.size, columns.size, depth.size,
            output, column[2], row[2], !update.overwrites,
            left, step[0], row[0],
            right, column[1], step[1],
            update.one, update.sign, false, false, false, Parallelism::None,
        );
    };
}

struct Plan {
    rows: Loop,
    columns: Loop,
    depth: Loop,
    /// The loops whose iterations write to different parts of the output.
    batches: Vec<Loop>,
    /// The loops whose iterations add to the same part.
    sums: Vec<Loop>,
}

impl Plan {
    fn new(mut loops: Vec<Loop>) -> Self {
        let mut take_longest = |absent: usize| {
            let is_candidate = |it: &Loop| it.strides[absent] == 0 && (absent == 2 || it.strides[2] != 0);
            let candidates = (0..loops.len()).filter(|&index| is_candidate(&loops[index]));
            candidates.max_by_key(|&index| loops[index].size).map_or(ONCE, |index| loops.remove(index))
        };
        let (rows, columns, depth) = (take_longest(1), take_longest(0), take_longest(2));
        let (sums, batches) = loops.into_iter().partition(|it| it.strides[2] == 0);
        Self { rows, columns, depth, batches, sums }
    }

    /// # Safety
    /// Every iteration must address elements of type `T` in live memory.
    unsafe fn run<T: Copy + Sync + 'static>(&self, call: &Call, addresses: [usize; 3], update: Update<T>) {
        let batch_count = iteration_count(&self.batches);
        let sum_count = iteration_count(&self.sums);
        let threads = thread_count(call, [self.rows.size, self.columns.size, self.depth.size, batch_count, sum_count]);
        let splits_rows = self.rows.size >= self.columns.size;
        let longer = if splits_rows { self.rows } else { self.columns };
        let share =
            longer.size.div_ceil(if batch_count >= 4 * threads { 1 } else { threads }).next_multiple_of(16).max(1);
        let shares = longer.size.div_ceil(share);

        call.runtime.workers.share(threads, batch_count.saturating_mul(shares), |task| {
            let batch = offsets_at(&self.batches, task / shares);
            let first = task % shares * share;
            let mut product = [self.rows, self.columns, self.depth];
            product[usize::from(!splits_rows)].size = share.min(longer.size - first);
            for step in 0..sum_count {
                let sum = offsets_at(&self.sums, step);
                let pointers = [0, 1, 2].map(|operand| {
                    let offset = batch[operand] + sum[operand] + first as isize * longer.strides[operand];
                    std::ptr::with_exposed_provenance_mut::<T>(addresses[operand]).wrapping_offset(offset)
                });
                // SAFETY: these are iterations of the contraction, and no other task writes this part of the output.
                unsafe { multiply(product, pointers, Update { overwrites: update.overwrites && step == 0, ..update }) };
            }
            false
        });
    }
}

/// Two loops that together step through all operands as one longer loop would.
fn mergeable(loops: &[Loop]) -> Option<(usize, usize)> {
    let pairs = (0..loops.len()).flat_map(|outer| (0..loops.len()).map(move |inner| (outer, inner)));
    pairs.filter(|(outer, inner)| outer != inner).find(|&(outer, inner)| {
        let size = loops[inner].size as isize;
        size.checked_mul(loops[outer].size as isize).is_some()
            && loops[outer].strides.map(Some) == loops[inner].strides.map(|stride| stride.checked_mul(size))
    })
}

fn iteration_count(loops: &[Loop]) -> usize {
    loops.iter().fold(1, |count, it| count.saturating_mul(it.size))
}

/// The three operands' offsets at one iteration of some loops, counted with the last loop fastest.
fn offsets_at(loops: &[Loop], mut iteration: usize) -> [isize; 3] {
    let mut offsets = [0; 3];
    for Loop { size, strides } in loops.iter().rev() {
        for (offset, stride) in offsets.iter_mut().zip(strides) {
            *offset += (iteration % size) as isize * stride;
        }
        iteration /= size;
    }
    offsets
}
