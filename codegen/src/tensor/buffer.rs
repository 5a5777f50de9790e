//! Aligned memory, and a cache that spares repeated calls the cost of fresh pages.

use std::{
    collections::HashMap,
    sync::{Mutex, PoisonError, Weak},
};

const ALIGNMENT: usize = 64;

/// Initialised bytes that start on a cache line and never move.
pub(crate) struct Buffer {
    words: Vec<u64>,
    /// The cache that gets the memory back.
    home: Weak<BufferCache>,
}

impl Buffer {
    /// At least `length` zero bytes, or `None` if the memory is not to be had.
    pub(crate) fn zeroed(length: usize) -> Option<Self> {
        let words = bytemuck::allocation::try_zeroed_vec(word_count(length)?).ok()?;
        Some(Self { words, home: Weak::new() })
    }

    fn start(&self) -> usize {
        self.words.as_ptr().addr().wrapping_neg() % ALIGNMENT
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[self.start()..]
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        let start = self.start();
        &mut bytemuck::cast_slice_mut(&mut self.words)[start..]
    }

    /// A pointer that stays valid when the buffer is moved.
    pub(crate) fn as_mut_ptr(&mut self) -> *mut u8 {
        self.words.as_mut_ptr().cast::<u8>().wrapping_add(self.start())
    }

    /// Buffers of one class can stand in for each other.
    pub(crate) fn class(&self) -> usize {
        self.words.len()
    }
}

/// Rounds up to one of eight sizes an octave, so that similar requests share buffers.
pub(crate) fn word_count(length: usize) -> Option<usize> {
    let words = length.checked_add(ALIGNMENT)?.div_ceil(8);
    words.checked_next_multiple_of(1 << words.ilog2().saturating_sub(3))
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some(home) = self.home.upgrade() {
            home.keep(std::mem::take(&mut self.words));
        }
    }
}

/// Idle memory. It lives as long as its executable.
#[derive(Default)]
pub(crate) struct BufferCache(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    by_class: HashMap<usize, Vec<Vec<u64>>>,
    words: usize,
}

impl BufferCache {
    /// With ever new sizes the cache would grow for good, so beyond 1 GiB it starts afresh.
    const CAPACITY_IN_WORDS: usize = 1 << 27;

    /// At least `length` bytes of any content, which come back here when dropped.
    pub(crate) fn take(self: &std::sync::Arc<Self>, length: usize) -> Option<Buffer> {
        let class = word_count(length)?;
        let mut shelves = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let idle = shelves.by_class.get_mut(&class).and_then(Vec::pop).inspect(|_| shelves.words -= class);
        drop(shelves);
        let words = idle.or_else(|| bytemuck::allocation::try_zeroed_vec(class).ok())?;
        Some(Buffer { words, home: std::sync::Arc::downgrade(self) })
    }

    fn keep(&self, words: Vec<u64>) {
        let mut shelves = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if shelves.words > Self::CAPACITY_IN_WORDS {
            *shelves = Shelves::default();
        }
        shelves.words += words.len();
        shelves.by_class.entry(words.len()).or_default().push(words);
    }
}
