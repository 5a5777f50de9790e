//! Aligned memory, and a cache that spares repeated calls the cost of fresh pages.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

pub(crate) const ALIGNMENT: usize = 64;
/// From this size on, memory is mapped and asks for huge pages. Strided loops otherwise wait on address translation.
#[cfg(not(target_family = "wasm"))]
pub(crate) const HUGE_PAGE: usize = 2 << 20;

enum Memory {
    Heap(Vec<u8>),
    #[cfg(not(target_family = "wasm"))]
    Mapped(memmap2::MmapMut),
}

impl Memory {
    fn zeroed(class: usize) -> Option<Self> {
        #[cfg(not(target_family = "wasm"))]
        if class >= HUGE_PAGE {
            let mapped = memmap2::MmapMut::map_anon(class).ok()?;
            // It is only a hint.
            #[cfg(target_os = "linux")]
            let _ = mapped.advise(memmap2::Advice::HugePage);
            return Some(Self::Mapped(mapped));
        }
        bytemuck::allocation::try_zeroed_vec(class).ok().map(Self::Heap)
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            #[cfg(not(target_family = "wasm"))]
            Self::Mapped(bytes) => bytes,
        }
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            #[cfg(not(target_family = "wasm"))]
            Self::Mapped(bytes) => bytes,
        }
    }
}

/// Initialised bytes that start on a cache line and never move.
pub(crate) struct Buffer {
    memory: Memory,
    /// The cache that gets the memory back.
    home: Weak<BufferCache>,
}

impl Buffer {
    /// At least `length` zero bytes, or `None` if the memory is not to be had.
    pub(crate) fn zeroed(length: usize) -> Option<Self> {
        Some(Self { memory: Memory::zeroed(class_of(length)?)?, home: Weak::new() })
    }

    fn start(&self) -> usize {
        self.memory.bytes().as_ptr().addr().wrapping_neg() % ALIGNMENT
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.memory.bytes()[self.start()..]
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        let start = self.start();
        &mut self.memory.bytes_mut()[start..]
    }

    /// Buffers of one class can stand in for each other.
    pub(crate) fn class(&self) -> usize {
        self.memory.bytes().len()
    }
}

/// Rounds up to one of eight sizes an octave, so that similar requests share buffers.
pub(crate) fn class_of(length: usize) -> Option<usize> {
    let bytes = length.checked_add(ALIGNMENT)?;
    bytes.checked_next_multiple_of(1 << (bytes.ilog2() - 3)).filter(|&bytes| isize::try_from(bytes).is_ok())
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some(home) = self.home.upgrade() {
            home.keep(std::mem::replace(&mut self.memory, Memory::Heap(Vec::new())));
        }
    }
}

/// Idle memory. It lives as long as its executable.
#[derive(Default)]
pub(crate) struct BufferCache(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    by_class: HashMap<usize, Vec<Memory>>,
    bytes: usize,
}

impl BufferCache {
    /// With ever new sizes the cache would grow for good, so beyond this it starts afresh.
    const CAPACITY: usize = 1 << 30;

    /// At least `length` bytes of any content, which come back here when dropped.
    pub(crate) fn take(self: &Arc<Self>, length: usize) -> Option<Buffer> {
        let class = class_of(length)?;
        let mut shelves = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let idle = shelves.by_class.get_mut(&class).and_then(Vec::pop).inspect(|_| shelves.bytes -= class);
        drop(shelves);
        Some(Buffer { memory: idle.or_else(|| Memory::zeroed(class))?, home: Arc::downgrade(self) })
    }

    fn keep(&self, memory: Memory) {
        let mut shelves = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if shelves.bytes > Self::CAPACITY {
            *shelves = Shelves::default();
        }
        shelves.bytes += memory.bytes().len();
        shelves.by_class.entry(memory.bytes().len()).or_default().push(memory);
    }
}
