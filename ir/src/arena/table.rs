//! Slots that are reused, behind handles that notice.

use std::{
    hash::{Hash, Hasher},
    marker::PhantomData,
    num::NonZeroU32,
    ops::{Index, IndexMut},
};

/// A slot and the stamp that it had when the handle was made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RawHandle {
    /// One more than the slot's position, so that an optional handle or link is no larger.
    pub(super) number: NonZeroU32,
    stamp: u32,
}

/// Handles of one slot are seldom in one table, so the stamp is left out.
impl Hash for RawHandle {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.number.get());
    }
}

pub(super) trait Handle: Copy {
    const NOUN: &'static str;

    fn from_raw(raw: RawHandle) -> Self;
    fn raw(self) -> RawHandle;

    #[inline]
    fn shifted(self, distance: u32) -> Self {
        Self::from_raw(RawHandle { number: self.raw().number.saturating_add(distance), ..self.raw() })
    }

    #[inline]
    fn link(self) -> Link<Self> {
        Link(self.raw().number, PhantomData)
    }
}

/// A handle without its stamp, for references that the arena itself keeps valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link<H>(NonZeroU32, PhantomData<H>);

impl<H> Link<H> {
    #[inline]
    pub(super) fn shift(&mut self, distance: u32) {
        self.0 = self.0.saturating_add(distance);
    }
}

/// A stamp is odd while its slot is live and rises with each change. Each arena starts from another stamp, so that a
/// handle from the wrong arena is caught too.
pub(super) struct Table<H, T> {
    slots: Vec<(u32, T)>,
    free: Vec<NonZeroU32>,
    first_stamp: u32,
    writes: u64,
    handle: PhantomData<H>,
}

impl<H: Handle, T> Table<H, T> {
    pub(super) fn new(first_stamp: u32) -> Self {
        Self { slots: Vec::new(), free: Vec::new(), first_stamp: first_stamp | 1, writes: 0, handle: PhantomData }
    }

    pub(super) fn clear(&mut self, first_stamp: u32) {
        self.writes += 1;
        self.slots.clear();
        self.free.clear();
        self.first_stamp = first_stamp | 1;
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, data: T) -> H {
        self.writes += 1;
        if let Some(number) = self.free.pop() {
            let slot = &mut self.slots[position(number)];
            *slot = (slot.0.wrapping_add(1), data);
            return H::from_raw(RawHandle { number, stamp: slot.0 });
        }
        self.slots.push((self.first_stamp, data));
        let number = u32::try_from(self.slots.len()).ok().and_then(NonZeroU32::new);
        H::from_raw(RawHandle { number: number.expect("fewer than 2^32 slots"), stamp: self.first_stamp })
    }

    #[inline]
    pub(super) fn remove(&mut self, handle: H) {
        self.writes += 1;
        let RawHandle { number, stamp } = handle.raw();
        if !self.contains(handle) {
            stale(H::NOUN);
        }
        self.slots[position(number)].0 = stamp.wrapping_add(1);
        // A slot whose stamps have come full circle retires.
        if stamp.wrapping_add(2) != self.first_stamp {
            self.free.push(number);
        }
    }

    #[inline]
    pub(super) fn contains(&self, handle: H) -> bool {
        self.slots.get(position(handle.raw().number)).is_some_and(|slot| slot.0 == handle.raw().stamp)
    }

    #[inline]
    pub(super) fn handle(&self, link: Link<H>) -> H {
        H::from_raw(RawHandle { number: link.0, stamp: self.slots[position(link.0)].0 })
    }

    /// What lives in the slot at `position`.
    pub(super) fn tenant(&self, position: usize) -> Option<H> {
        let stamp = self.slots.get(position).map(|slot| slot.0).filter(|stamp| stamp % 2 == 1)?;
        Some(H::from_raw(RawHandle { number: NonZeroU32::new(position as u32 + 1)?, stamp }))
    }

    /// Appends another table's slots, which keep their stamps.
    pub(super) fn absorb(&mut self, other: &mut Self, relocate: impl Fn(&mut T)) {
        self.writes += 1;
        let distance = self.slots.len() as u32;
        assert!(distance.checked_add(other.slots.len() as u32).is_some(), "fewer than 2^32 slots");
        self.free.extend(other.free.iter().map(|number| number.saturating_add(distance)));
        self.slots.extend(other.slots.drain(..).map(|mut slot| {
            relocate(&mut slot.1);
            slot
        }));
    }

    /// How often it was open to change.
    pub(super) fn writes(&self) -> u64 {
        self.writes
    }

    pub(super) fn capacity(&self) -> usize {
        self.slots.len()
    }
}

#[inline]
pub(super) fn position(number: NonZeroU32) -> usize {
    number.get() as usize - 1
}

#[cold]
fn stale(noun: &str) -> ! {
    panic!("this {noun} was erased, or belongs to another arena")
}

impl<H: Handle, T> Index<H> for Table<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        match self.slots.get(position(handle.raw().number)) {
            Some((stamp, data)) if *stamp == handle.raw().stamp => data,
            _ => stale(H::NOUN),
        }
    }
}

impl<H: Handle, T> IndexMut<H> for Table<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        self.writes += 1;
        match self.slots.get_mut(position(handle.raw().number)) {
            Some((stamp, data)) if *stamp == handle.raw().stamp => data,
            _ => stale(H::NOUN),
        }
    }
}

impl<H, T> Index<Link<H>> for Table<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, link: Link<H>) -> &T {
        &self.slots[position(link.0)].1
    }
}

impl<H, T> IndexMut<Link<H>> for Table<H, T> {
    #[inline]
    fn index_mut(&mut self, link: Link<H>) -> &mut T {
        self.writes += 1;
        &mut self.slots[position(link.0)].1
    }
}
