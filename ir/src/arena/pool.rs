//! Many short lists in one vector.

use std::ops::{Index, IndexMut, Range};

#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub(super) start: u32,
    pub(super) length: u32,
}

impl Span {
    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.length as usize
    }
}

/// Lists take a power of two of room, beyond the shortest, and a released list's room is reused.
pub(super) struct Pool<T> {
    items: Vec<T>,
    free: Vec<Vec<u32>>,
    writes: u64,
}

const EXACT_LENGTHS: u32 = 8;

/// The free list and the room for a length.
#[inline]
fn size_class(length: u32) -> (usize, usize) {
    if length <= EXACT_LENGTHS {
        return (length as usize, length as usize);
    }
    let room = length.next_power_of_two();
    ((EXACT_LENGTHS + room.ilog2()) as usize, room as usize)
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), free: Vec::new(), writes: 0 }
    }
}

impl<T: Copy> Pool<T> {
    #[inline(always)]
    pub(super) fn store(&mut self, items: &[T]) -> Span {
        match *items {
            [] => Span::default(),
            [only] => self.store_array([only]),
            [first, second] => self.store_array([first, second]),
            _ => self.store_many(items),
        }
    }

    /// A length that is known when compiling needs no loop.
    #[inline(always)]
    fn store_array<const N: usize>(&mut self, items: [T; N]) -> Span {
        let start = match self.free.get_mut(N).and_then(Vec::pop) {
            Some(start) => {
                self.items[start as usize..start as usize + N].copy_from_slice(&items);
                start
            }
            None => {
                let start = self.items.len();
                assert!(start < u32::MAX as usize - N, "fewer than 2^32 pooled items");
                self.items.extend_from_slice(&items);
                start as u32
            }
        };
        Span { start, length: N as u32 }
    }

    #[inline(never)]
    fn store_many(&mut self, items: &[T]) -> Span {
        let span = self.reserve(items[0], items.len() as u32);
        self[span].copy_from_slice(items);
        span
    }

    #[inline]
    pub(super) fn at(&self, position: usize) -> T {
        self.items[position]
    }

    #[inline]
    pub(super) fn store_copies(&mut self, item: T, count: usize) -> Span {
        match count {
            0 => Span::default(),
            1 => self.store(&[item]),
            _ => {
                let span = self.reserve(item, count as u32);
                self[span].fill(item);
                span
            }
        }
    }

    /// Room that was released, or else new room that holds `filler`.
    #[inline(always)]
    fn reserve(&mut self, filler: T, length: u32) -> Span {
        let (class, room) = size_class(length);
        if let Some(start) = self.free.get_mut(class).and_then(Vec::pop) {
            return Span { start, length };
        }
        let start = self.items.len();
        self.items.extend((0..room).map(|_| filler));
        assert!(self.items.len() < u32::MAX as usize, "fewer than 2^32 pooled items");
        Span { start: start as u32, length }
    }

    #[inline(always)]
    pub(super) fn release(&mut self, span: Span) {
        if span.length > 0 {
            let (class, _) = size_class(span.length);
            match self.free.get_mut(class) {
                Some(starts) => starts.push(span.start),
                None => self.start_free_list(class, span.start),
            }
        }
    }

    #[cold]
    fn start_free_list(&mut self, class: usize, start: u32) {
        self.free.resize_with(class, Vec::new);
        self.free.push(vec![start]);
    }

    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.free.iter_mut().for_each(Vec::clear);
    }

    /// Appends another pool's lists, and says how far they have moved.
    pub(super) fn absorb(&mut self, other: &mut Self, relocate: impl Fn(T) -> T) -> u32 {
        let distance = self.items.len() as u32;
        self.items.extend(other.items.drain(..).map(relocate));
        assert!(self.items.len() < u32::MAX as usize, "fewer than 2^32 pooled items");
        self.free.resize_with(self.free.len().max(other.free.len()), Vec::new);
        self.free
            .iter_mut()
            .zip(&other.free)
            .for_each(|(own, theirs)| own.extend(theirs.iter().map(|start| start + distance)));
        distance
    }

    /// How often a list was open to change in place. A new list counts as a write to the table that refers to it.
    pub(super) fn writes(&self) -> u64 {
        self.writes
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.items.len()
    }
}

impl<T> Index<Span> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, span: Span) -> &[T] {
        &self.items[span.range()]
    }
}

impl<T> IndexMut<Span> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, span: Span) -> &mut [T] {
        self.writes += 1;
        &mut self.items[span.range()]
    }
}
