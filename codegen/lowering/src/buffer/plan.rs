//! Gives a function's temporary buffers their places in one allocation, while compiling.
//!
//! A call then allocates once. Buffers of different sizes also share memory, which keeps a model's working set small.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Block, MemRefType, Operation, Type, Value};
use marlstone_memref::{self as memref, AllocOperation, DeallocOperation, MemRefDialectOperation};
use marlstone_support::{Mixed, Structured};

use crate::{Emitter, aliases_of, build::collect};

const ALIGNMENT: i64 = 64;
/// Fewer buffers are allocated as quickly one by one.
const LEAST_BUFFERS: usize = 4;
/// A larger one is better given back as soon as it is done with.
const MOST_BYTES: i64 = 1 << 26;

/// `plan-memory`
pub(crate) fn plan_memory(root: Operation, ir: &mut Arena) {
    for function in collect(root, ir, |operation| operation.cast::<FuncOperation>(ir)) {
        if let Some(block) = function.body(ir).entry_block(ir) {
            plan_block(block, ir);
        }
    }
}

struct Buffer {
    alloc: AllocOperation,
    free: Operation,
    offset: i64,
    bytes: i64,
}

fn plan_block(block: Block, ir: &mut Arena) {
    let mut space = Space::default();
    let mut buffers: Vec<Buffer> = Vec::new();
    let mut freed_by: HashMap<Operation, usize> = HashMap::new();
    let mut last_free = None;
    for operation in block.operations(ir) {
        if let Some(&position) = freed_by.get(&operation) {
            space.release(buffers[position].offset, buffers[position].bytes);
            last_free = Some(operation);
        } else if let Some(alloc) = operation.cast::<AllocOperation>(ir)
            && let Some((bytes, free)) = size_of(alloc, ir).zip(sole_free(alloc, ir))
        {
            freed_by.insert(free, buffers.len());
            buffers.push(Buffer { alloc, free, offset: space.take(bytes), bytes });
        }
    }
    let Some(last_free) = last_free.filter(|_| buffers.len() >= LEAST_BUFFERS) else { return };

    let byte = Type::integer(ir.context(), 8);
    let whole = Emitter::before(ir, buffers[0].alloc).allocate(&[Mixed::Static(space.most)], byte);
    Emitter::before(ir, last_free).plain(DeallocOperation::definition(), &[whole], &[]);
    for Buffer { alloc, free, offset, .. } in buffers {
        let e = &mut Emitter::before(ir, alloc);
        let (offset, ty) = (e.index(offset), alloc.memref(e).ty(e));
        let view = memref::ViewOperation::builder(e.location).source(whole).byte_shift(offset).result(ty).build(e);
        free.erase(ir);
        alloc.replace_with(ir, &[view.result(ir)]);
    }
}

fn size_of(alloc: AllocOperation, ir: &Arena) -> Option<i64> {
    let ty = alloc.memref(ir).ty(ir).cast::<MemRefType>()?;
    let element = ty.element_type();
    let bits = if element.is_index() {
        64
    } else {
        element.bit_width().filter(|_| element.is_integer() || element.is_float())?
    };
    let bytes = ty.element_count()?.checked_mul(bits.max(8).next_power_of_two().div_ceil(8).into())?;
    let is_plain = *ty == *MemRefType::new(ty.shape(), element, None, None)
        && alloc.alignment(ir).is_none_or(|it| it <= ALIGNMENT);
    (is_plain && (1..=MOST_BYTES).contains(&bytes)).then(|| (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT)
}

/// What frees a buffer, if that is in its block, and nothing else could tell that the buffer is a part of a larger one.
fn sole_free(alloc: AllocOperation, ir: &Arena) -> Option<Operation> {
    use MemRefDialectOperation::*;
    let memref: Value = alloc.memref(ir);
    let mut frees = Vec::new();
    for user in aliases_of(memref, ir).into_iter().flat_map(|alias| alias.users(ir)) {
        match MemRefDialectOperation::of(user, ir) {
            Some(Dealloc(_)) => frees.push(user),
            Some(Load(_) | Store(_) | Copy(_) | Dim(_) | SubView(_) | ExpandShape(_) | CollapseShape(_) | Cast(_)) => {}
            _ => _ = Structured::of(user, ir)?,
        }
    }
    let &[free] = &frees[..] else { return None };
    (free.operands(ir) == [memref] && free.parent_block(ir) == alloc.parent_block(ir)).then_some(free)
}

/// Hands out ranges of offsets, each from the smallest gap that has room.
#[derive(Default)]
struct Space {
    /// The lengths of the gaps, by their offsets.
    gaps: BTreeMap<i64, i64>,
    /// The same, as pairs of a length and an offset.
    by_length: BTreeSet<(i64, i64)>,
    /// All from here on is free.
    end: i64,
    most: i64,
}

impl Space {
    fn take(&mut self, bytes: i64) -> i64 {
        let Some(&(length, offset)) = self.by_length.range((bytes, 0)..).next() else {
            self.end += bytes;
            self.most = self.most.max(self.end);
            return self.end - bytes;
        };
        self.close(offset);
        if length > bytes {
            self.open(offset + bytes, length - bytes);
        }
        offset
    }

    fn release(&mut self, mut offset: i64, bytes: i64) {
        let end = offset + bytes + self.close(offset + bytes);
        if let Some((&before, &length)) = self.gaps.range(..offset).next_back()
            && before + length == offset
        {
            offset -= self.close(before);
        }
        if end == self.end { self.end = offset } else { self.open(offset, end - offset) }
    }

    fn open(&mut self, offset: i64, length: i64) {
        self.gaps.insert(offset, length);
        self.by_length.insert((length, offset));
    }

    /// Gives the length of the gap that was there, or 0.
    fn close(&mut self, offset: i64) -> i64 {
        let length = self.gaps.remove(&offset).unwrap_or(0);
        self.by_length.remove(&(length, offset));
        length
    }
}

#[test]
fn gaps_are_used_again_and_joined() {
    let mut space = Space::default();
    assert_eq!([64, 128, 64, 64].map(|bytes| space.take(bytes)), [0, 64, 192, 256]);
    space.release(0, 64);
    space.release(192, 64);
    assert_eq!(space.take(128), 320);
    space.release(64, 128);
    assert_eq!(space.take(256), 0);
    space.release(320, 128);
    assert_eq!((space.take(192), space.most), (320, 512));
}
