//! The memory of one call. None of it goes back to the system before the call ends, so a stale memref reads stale
//! numbers and nothing worse; and all of it does then, so a program that never frees leaks nothing.

use hashbrown::{HashMap, hash_map::Entry};
use marlstone_ir::{Diagnostic, Result};

use super::{Call, Failed, lock};
use crate::{
    Tensor, TensorView,
    cpu::boundary::{Form, Parameter, Strided},
    tensor::buffer::{Buffer, class_of},
};

#[derive(Default)]
pub(super) struct Allocations {
    live: HashMap<usize, Buffer>,
    /// By class, and by the thread in whose cache they are.
    freed: HashMap<(usize, usize), Vec<Buffer>>,
}

/// A number that no other live thread has.
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

/// Null if the memory is not to be had.
pub(super) extern "C" fn allocate(call: &Call, length: usize) -> *mut u8 {
    let mut allocations = lock(&call.allocations);
    if allocations.live.try_reserve(1).is_err() {
        return std::ptr::null_mut();
    }
    let reused = class_of(length).and_then(|class| allocations.freed.get_mut(&(class, this_thread()))?.pop());
    let Some(mut buffer) = reused.or_else(|| call.runtime.cache.take(length)) else { return std::ptr::null_mut() };
    let address = buffer.bytes_mut().as_mut_ptr();
    allocations.live.insert(address.addr(), buffer);
    address
}

/// Likewise for more than the usual alignment. The memory is then known by an address inside it.
pub(super) extern "C" fn allocate_aligned(call: &Call, length: usize, alignment: usize) -> *mut u8 {
    let start = allocate(call, length.saturating_add(alignment));
    let aligned = start.map_addr(|address| address.next_multiple_of(alignment));
    let mut allocations = lock(&call.allocations);
    if let Some(buffer) = allocations.live.remove(&start.addr()) {
        allocations.live.insert(aligned.addr(), buffer);
    }
    aligned
}

pub(super) extern "C" fn free(call: &Call, address: usize) -> Failed {
    let mut allocations = lock(&call.allocations);
    let buffer = allocations.live.remove(&address);
    buffer.map(|buffer| allocations.freed.entry((buffer.class(), this_thread())).or_default().push(buffer)).is_none()
}

impl Call<'_> {
    /// Appends the words of a value that `parameter` accepts. An array is used where it lies if `may_borrow` and its
    /// layout allow, and else copied.
    pub(in crate::cpu) fn pass(
        &self,
        parameter: &Parameter,
        value: TensorView,
        may_borrow: bool,
        words: &mut Vec<u64>,
    ) -> Result<()> {
        let bytes = value.bytes();
        if parameter.form == Form::Numbers {
            let start = words.len();
            words.resize(start + parameter.word_count(), 0);
            bytemuck::cast_slice_mut(&mut words[start..])[..bytes.len()].copy_from_slice(bytes);
            return Ok(());
        }
        let (offset, strides) = parameter.layout_for(value.shape());
        let (base, shape) = (bytes.as_ptr().cast_mut(), value.shape().to_vec());
        let mut array = Strided { element: parameter.element, base, length: bytes.len(), offset, shape, strides };
        if !(may_borrow && array.is_plain()) {
            let length = extent(&array).and_then(|count| count.checked_mul(array.element.size()));
            array.length =
                length.ok_or_else(|| Diagnostic::error(format_args!("nothing fits the layout of {parameter}")))?;
            array.base = allocate(self, array.length);
            if array.base.is_null() {
                return Err(Diagnostic::error(format_args!("no memory for a copy of {} bytes", array.length)));
            }
            // SAFETY: the allocation is this long and nothing else knows of it yet.
            unsafe { array.scatter(bytes) };
        }
        parameter.describe(&array, words);
        Ok(())
    }

    /// Turns results into tensors. One that is a whole allocation takes it over, without a copy.
    ///
    /// # Safety
    /// The arrays must be those that this call's finished function returned.
    pub(in crate::cpu) unsafe fn collect(&self, results: &[Strided]) -> Result<Vec<Tensor>> {
        let mut tensors = Vec::with_capacity(results.len());
        for array in results {
            let is_sole = array.is_plain() && results.iter().filter(|other| other.base == array.base).count() == 1;
            let take = || match lock(&self.allocations).live.entry(array.base.addr()) {
                Entry::Occupied(whole) if whole.get().bytes().as_ptr() == array.base => Some(whole.remove()),
                _ => None,
            };
            tensors.push(match is_sole.then(take).flatten() {
                Some(buffer) => Tensor::from_buffer(array.element, &array.shape, buffer),
                // SAFETY: it is in an argument, a global or this call's memory, and no code runs any more.
                None => unsafe { array.gather() }?,
            });
        }
        Ok(tensors)
    }
}

/// How many elements an allocation needs for the array; `None` if it would start before the allocation.
fn extent(array: &Strided) -> Option<usize> {
    if array.shape.contains(&0) {
        return Some(0);
    }
    let (mut first, mut last) = (array.offset, array.offset);
    for (&size, &stride) in array.shape.iter().zip(&array.strides) {
        let end = if stride < 0 { &mut first } else { &mut last };
        *end = end.checked_add(stride.checked_mul(size as isize - 1)?)?;
    }
    usize::try_from(last).ok().filter(|_| first >= 0)?.checked_add(1)
}
