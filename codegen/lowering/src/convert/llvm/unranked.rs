//! An unranked memref: its rank, and the address of a ranked descriptor, which is two pointers and then words.

use marlstone_ir::{Type, Value};
use marlstone_llvm::{AddOperation as Add, MulOperation as Multiply};

use super::{Llvm, descriptor::OFFSET, types};

pub(super) const RANK: i64 = 0;
const RANKED: i64 = 1;

impl<'c> Llvm<'_, 'c> {
    /// Puts a ranked descriptor in the frame.
    pub(super) fn erase_rank(&mut self, descriptor: Value, rank: usize) -> Value {
        let (room, rank) = (self.spill(descriptor), self.word(rank as i64));
        self.unranked(rank, room)
    }

    fn unranked(&mut self, rank: Value, ranked: Value) -> Value {
        let blank = self.poison(types::structure(self.context(), &[rank.ty(self), ranked.ty(self)]));
        let whole = self.insert(blank, &[RANK], rank);
        self.insert(whole, &[RANKED], ranked)
    }

    /// Loads a field of the ranked descriptor, or from field 0, all of it.
    pub(super) fn ranked_field(&mut self, unranked: Value, field: i64, ty: Type<'c>) -> Value {
        let mut address = self.extract(unranked, &[RANKED]);
        if field != 0 {
            address = self.address(address, types::pointer(self.context()), &[Some(field as i32)], &[]);
        }
        self.load(ty, address)
    }

    pub(super) fn unranked_size(&mut self, unranked: Value, axis: Value) -> Value {
        let (word, ranked) = (self.word_type(), self.extract(unranked, &[RANKED]));
        let offset = self.address(ranked, types::pointer(self.context()), &[Some(OFFSET as i32)], &[]);
        let sizes = self.address(offset, word, &[Some(1)], &[]);
        let address = self.advance(sizes, word, axis);
        self.load(word, address)
    }

    /// A function's frame ends with it, so a descriptor that it returns moves to the heap.
    pub(super) fn descriptor_to_heap(&mut self, unranked: Value) -> Value {
        let pointer = types::pointer(self.context());
        self.move_descriptor(unranked, |e, bytes| e.call_library("malloc", &[bytes], Some(pointer)).results(e)[0]).0
    }

    /// The caller takes it from there.
    pub(super) fn descriptor_to_frame(&mut self, unranked: Value) -> Value {
        let (moved, old) = self.move_descriptor(unranked, |e, bytes| e.alloca(Type::i8(e.context()), bytes));
        self.call_library("free", &[old], None);
        moved
    }

    /// Also gives the old address.
    fn move_descriptor(&mut self, unranked: Value, allocate: impl FnOnce(&mut Self, Value) -> Value) -> (Value, Value) {
        let (rank, old) = (self.extract(unranked, &[RANK]), self.extract(unranked, &[RANKED]));
        let word_bytes = i64::from(self.options.types.index_width / 8);
        let [per_axis, offset, two] = [2 * word_bytes, word_bytes, 2].map(|number| self.word(number));
        let pointers = self.size_of(types::pointer(self.context()), Some(two));
        let head = self.apply::<Add>(&[pointers, offset]);
        let lists = self.apply::<Multiply>(&[rank, per_axis]);
        let bytes = self.apply::<Add>(&[lists, head]);
        let new = allocate(self, bytes);
        self.copy_bytes(new, old, bytes);
        (self.unranked(rank, new), old)
    }
}
