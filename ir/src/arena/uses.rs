//! References from operations to values or blocks, threaded into a list for each target.

use super::{
    Operation,
    pool::{Pool, Span},
    table::{Handle, Link, position},
};

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Thread {
    owner: Link<Operation>,
    previous: u32,
    next: u32,
}

/// An operation's targets are a plain slice. The threads run parallel to it, newest use first.
pub(super) struct Uses<H> {
    targets: Pool<H>,
    threads: Vec<Thread>,
    /// By the target's position.
    first: Vec<u32>,
}

impl<H> Default for Uses<H> {
    fn default() -> Self {
        Self { targets: Pool::default(), threads: Vec::new(), first: Vec::new() }
    }
}

impl<H: Handle> Uses<H> {
    #[inline(always)]
    pub(super) fn store(&mut self, owner: Link<Operation>, targets: &[H]) -> Span {
        let span = self.targets.store(targets);
        if span.length > 0 {
            let added = self.threads.len()..self.targets.capacity();
            self.threads.extend(added.map(|_| Thread { owner, previous: END, next: END }));
            for (&target, at) in targets.iter().zip(span.start..) {
                self.threads[at as usize].owner = owner;
                self.thread(at, target);
            }
        }
        span
    }

    /// Appends the uses of an arena whose targets and owners have moved, and says how far the lists have.
    pub(super) fn absorb(&mut self, other: Self, target_distance: u32, owner_distance: u32) {
        let distance = self.targets.absorb(other.targets, |target| target.shifted(target_distance));
        // `END` is the greatest number, so it stays.
        let moved = |at: u32| at.saturating_add(distance);
        self.threads.extend(other.threads.into_iter().map(|Thread { mut owner, previous, next }| {
            owner.shift(owner_distance);
            Thread { owner, previous: moved(previous), next: moved(next) }
        }));
        self.first.resize(target_distance as usize, END);
        self.first.extend(other.first.into_iter().map(moved));
    }

    pub(super) fn capacity(&self) -> usize {
        self.targets.capacity()
    }

    pub(super) fn release(&mut self, span: Span) {
        span.range().for_each(|at| self.unthread(at as u32));
        self.targets.release(span);
    }

    #[inline]
    pub(super) fn targets(&self, span: Span) -> &[H] {
        &self.targets[span]
    }

    pub(super) fn retarget(&mut self, at: u32, target: H) {
        self.unthread(at);
        self.targets[Span { start: at, length: 1 }][0] = target;
        self.thread(at, target);
    }

    /// The owner and pool position of each use.
    #[inline]
    pub(super) fn of(&self, target: H) -> impl Iterator<Item = (Link<Operation>, u32)> {
        let present = |at: u32| (at != END).then_some(at);
        let first = self.first.get(position(target.raw().number)).copied().and_then(present);
        std::iter::successors(first, move |&at| present(self.threads[at as usize].next))
            .map(|at| (self.threads[at as usize].owner, at))
    }

    #[inline(always)]
    fn thread(&mut self, at: u32, target: H) {
        let list = position(target.raw().number);
        if self.first.len() <= list {
            self.first.resize((list + 1).next_multiple_of(64), END);
        }
        let next = std::mem::replace(&mut self.first[list], at);
        let thread = &mut self.threads[at as usize];
        (thread.previous, thread.next) = (END, next);
        if next != END {
            self.threads[next as usize].previous = at;
        }
    }

    fn unthread(&mut self, at: u32) {
        let Thread { previous, next, .. } = self.threads[at as usize];
        if previous == END {
            let target = self.targets[Span { start: at, length: 1 }][0];
            self.first[position(target.raw().number)] = next;
        } else {
            self.threads[previous as usize].next = next;
        }
        if next != END {
            self.threads[next as usize].previous = previous;
        }
    }
}
