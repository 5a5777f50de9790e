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
pub(in crate::cpu) struct Allocations {
    live: HashMap<usize, Buffer>,
    /// By class, and by the thread in whose cache they are.
    freed: HashMap<(usize, usize), Vec<Buffer>>,
    /// The address of the entry that was called, and the caller's memory for each result that it returns.
    entry: usize,
    outputs: Vec<Option<Loan>>,
}

/// Memory that the caller has lent for the length of a call.
#[derive(Clone, Copy)]
pub(in crate::cpu) struct Loan {
    pub(in crate::cpu) address: usize,
    pub(in crate::cpu) length: usize,
}

impl Loan {
    pub(in crate::cpu) fn of(bytes: &mut [u8]) -> Self {
        Self { address: bytes.as_mut_ptr().expose_provenance(), length: bytes.len() }
    }
}

/// Threads come and go, so beyond this many lists of freed memory the empty ones are not kept.
const MOST_FREE_LISTS: usize = 4096;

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

/// The memory in which an entry computes one of its results: the caller's, if that is the entry that was called.
pub(super) extern "C" fn allocate_result(call: &Call, length: usize, entry: usize, result: usize) -> *mut u8 {
    let mut allocations = lock(&call.allocations);
    let offer = if allocations.entry == entry { allocations.outputs.get_mut(result) } else { None };
    let loan = offer.and_then(Option::take).filter(|loan| loan.length == length && length > 0);
    drop(allocations);
    loan.map_or_else(|| allocate(call, length), |loan| std::ptr::with_exposed_provenance_mut(loan.address))
}

pub(super) extern "C" fn free(call: &Call, address: usize) -> Failed {
    let mut allocations = lock(&call.allocations);
    let buffer = allocations.live.remove(&address);
    buffer.map(|buffer| allocations.freed.entry((buffer.class(), this_thread())).or_default().push(buffer)).is_none()
}

impl Call<'_> {
    pub(in crate::cpu) fn offer_for_next_result(&self, entry: usize, loan: Option<Loan>) {
        let mut allocations = lock(&self.allocations);
        allocations.entry = entry;
        allocations.outputs.push(loan);
    }

    /// Makes a tensor's memory the call's own, so that a result can take it over.
    pub(in crate::cpu) fn adopt(&self, tensor: Tensor) {
        let buffer = tensor.into_buffer();
        lock(&self.allocations).live.insert(buffer.bytes().as_ptr().addr(), buffer);
    }

    /// Gives all memory back to the cache, and the empty lists to the next call.
    pub(in crate::cpu) fn release_memory(&self) -> Allocations {
        let mut allocations = std::mem::take(&mut *lock(&self.allocations));
        allocations.live.clear();
        allocations.outputs.clear();
        allocations.freed.values_mut().for_each(Vec::clear);
        if allocations.freed.len() > MOST_FREE_LISTS {
            allocations.freed.clear();
        }
        allocations
    }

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
        let (base, shape) = (bytes.as_ptr().cast_mut(), value.shape().into());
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

    /// Turns a result into a tensor. One that is a whole allocation takes it over, without a copy.
    ///
    /// # Safety
    /// The array must be one that this call's finished function returned, and the tensors of the earlier ones must be alive.
    pub(in crate::cpu) unsafe fn collect(&self, array: &Strided) -> Result<Tensor> {
        if array.is_plain()
            && let Entry::Occupied(whole) = lock(&self.allocations).live.entry(array.base.addr())
            && whole.get().bytes().as_ptr() == array.base
        {
            return Ok(Tensor::from_buffer(array.element, &array.shape, whole.remove()));
        }
        let length = array.shape.iter().try_fold(array.element.size(), |length, &size| length.checked_mul(size));
        let Some(buffer) = length.and_then(|length| self.runtime.cache.take(length)) else {
            // SAFETY: as below. This reports the lack of memory, unless the array is empty after all.
            return unsafe { array.gather() };
        };
        let mut tensor = Tensor::from_buffer(array.element, &array.shape, buffer);
        // SAFETY: it is in an argument, a global, an earlier result or this call's memory, and no code runs any more.
        unsafe { array.gather_into(tensor.bytes_mut()) };
        Ok(tensor)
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
