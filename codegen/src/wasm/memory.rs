//! Where things lie in linear memory: fixed words, each thread's stack, globals, vector constants, and then the heap.

use std::borrow::Cow;

use cranelift_module::{DataDescription, DataId, Init};
use hashbrown::HashMap;
use indexmap::IndexSet;
use marlstone_ir::{Result, ensure_supported};
use wasm_encoder::{MemArg, MemArgTarget, MemoryType};

pub(super) const PAGE: u64 = 1 << 16;
/// One short of all, so that even the end of the heap is a 32-bit address.
const MAX_PAGES: u64 = 65_535;
/// Of globals and allocations.
pub(super) const ALIGNMENT: u64 = 64;

/// The call state of translated code, which is just the stack's limit.
pub(super) const CALL: u64 = 8;
/// The number of the check that failed, and the two numbers that it reports.
pub(super) const FAILURE: u64 = 16;
/// The end of what has been allocated, as an `i64`.
pub(super) const HEAP_END: u64 = 40;
/// The first free block of each size.
pub(super) const FREE_LISTS: std::ops::Range<u64> = 64..64 + 4 * 256;
/// What recursion may use. The engine's own stack usually ends first.
const RECURSION_STACK: u64 = 16 << 20;

/// The module's one global, an `i64`.
pub(super) const STACK_POINTER: u32 = 0;

/// An access at any alignment.
pub(super) const fn at(offset: u64) -> MemArg {
    MemArg { offset, align: 0, target: MemArgTarget::Memory(0), ordering: None }
}

pub(super) struct MemoryMap {
    stack_limit: u64,
    pub(super) stack_top: u64,
    /// The size of the stack of each helper thread. Those follow the first.
    pub(super) helper_stack: u64,
    is_shared: bool,
    addresses: HashMap<DataId, u64>,
    vectors_start: u64,
    vectors: IndexSet<[u8; 16]>,
}

impl MemoryMap {
    /// `frame_bytes` is the size of all frames together.
    pub(super) fn new(data: &[(DataId, DataDescription)], frame_bytes: u64, is_recursive: bool, threads: u32) -> Self {
        // A function tests the limit only once its frame is made, hence the frames count twice.
        let stack_limit = PAGE + frame_bytes.next_multiple_of(ALIGNMENT);
        let stack_top = 2 * stack_limit - PAGE + if is_recursive { RECURSION_STACK } else { 0 };
        let helper_stack = stack_limit - PAGE;
        let mut end = stack_top + helper_stack * u64::from(threads - 1);
        let place = |(id, data): &(DataId, DataDescription)| {
            let start = end;
            end += (data.init.size() as u64).next_multiple_of(ALIGNMENT);
            (*id, start)
        };
        let addresses = data.iter().map(place).collect();
        Self {
            stack_limit,
            stack_top,
            helper_stack,
            is_shared: threads > 1,
            addresses,
            vectors_start: end,
            vectors: IndexSet::new(),
        }
    }

    pub(super) fn address_of(&self, id: DataId) -> u64 {
        self.addresses[&id]
    }

    /// Engines build a `v128.const` from scalars each time that they meet it, which a load beats.
    pub(super) fn address_of_vector(&mut self, bytes: [u8; 16]) -> u64 {
        self.vectors_start + 16 * self.vectors.insert_full(bytes).0 as u64
    }

    /// It is final once all functions are encoded.
    pub(super) fn heap_start(&self) -> u64 {
        (self.vectors_start + 16 * self.vectors.len() as u64).next_multiple_of(ALIGNMENT)
    }

    pub(super) fn memory_type(&self) -> Result<MemoryType> {
        let minimum = self.heap_start().div_ceil(PAGE);
        ensure_supported!(minimum <= MAX_PAGES, "the globals and the stack take more than WebAssembly's 4 GiB");
        Ok(MemoryType {
            minimum,
            maximum: Some(MAX_PAGES),
            memory64: false,
            shared: self.is_shared,
            page_size_log2: None,
        })
    }

    /// The bytes that the memory starts with, by address. The rest is zero.
    pub(super) fn contents<'d>(&self, data: &'d [(DataId, DataDescription)]) -> Vec<(u64, Cow<'d, [u8]>)> {
        let mut contents = vec![
            (CALL, self.stack_limit.to_le_bytes().to_vec().into()),
            (HEAP_END, self.heap_start().to_le_bytes().to_vec().into()),
            (self.vectors_start, self.vectors.iter().flatten().copied().collect()),
        ];
        for (id, data) in data {
            if let Init::Bytes { contents: bytes } = &data.init
                && let Some(last) = bytes.iter().rposition(|&byte| byte != 0)
            {
                contents.push((self.address_of(*id), bytes[..=last].into()));
            }
        }
        contents
    }
}
