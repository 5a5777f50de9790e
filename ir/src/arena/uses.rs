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
        if self.threads.len() < self.targets.capacity() {
            lengthen(&mut self.threads, self.targets.capacity(), Thread { owner, previous: END, next: END });
        }
        for (index, &target) in targets.iter().enumerate() {
            self.thread(span.start + index as u32, owner, target);
        }
        span
    }

    /// Appends the uses of an arena whose targets and owners have moved, and says how far the lists have.
    pub(super) fn absorb(&mut self, other: &mut Self, target_distance: u32, owner_distance: u32) {
        let distance = self.targets.absorb(&mut other.targets, |target| target.shifted(target_distance));
        // `END` is the greatest number, so it stays.
        let moved = |at: u32| at.saturating_add(distance);
        self.threads.truncate(distance as usize);
        self.threads.extend(other.threads.drain(..).map(|Thread { mut owner, previous, next }| {
            owner.shift(owner_distance);
            Thread { owner, previous: moved(previous), next: moved(next) }
        }));
        self.first.resize(target_distance as usize, END);
        self.first.extend(other.first.drain(..).map(moved));
    }

    pub(super) fn clear(&mut self) {
        self.targets.clear();
        self.threads.clear();
        self.first.clear();
    }

    pub(super) fn writes(&self) -> u64 {
        self.targets.writes()
    }

    pub(super) fn capacity(&self) -> usize {
        self.targets.capacity()
    }

    #[inline]
    pub(super) fn release(&mut self, span: Span) {
        span.range().for_each(|at| self.unthread(at as u32));
        self.targets.release(span);
    }

    /// Frees a list without mending its targets' threads. Each target must be [forgotten](Self::forget).
    #[inline]
    pub(super) fn abandon(&mut self, span: Span) {
        self.targets.release(span);
    }

    /// Leaves a target with no uses.
    #[inline]
    pub(super) fn forget(&mut self, target: H) {
        if let Some(first) = self.first.get_mut(position(target.raw().number)) {
            *first = END;
        }
    }

    #[inline]
    pub(super) fn targets(&self, span: Span) -> &[H] {
        &self.targets[span]
    }

    pub(super) fn retarget(&mut self, at: u32, target: H) {
        self.unthread(at);
        self.targets[Span { start: at, length: 1 }][0] = target;
        self.thread(at, self.threads[at as usize].owner, target);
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
    fn thread(&mut self, at: u32, owner: Link<Operation>, target: H) {
        let list = position(target.raw().number);
        if self.first.len() <= list {
            lengthen(&mut self.first, list + 1, END);
        }
        let next = std::mem::replace(&mut self.first[list], at);
        self.threads[at as usize] = Thread { owner, previous: END, next };
        if next != END {
            self.threads[next as usize].previous = at;
        }
    }

    #[inline]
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

/// Adds some to spare, so that it is seldom called.
#[cold]
fn lengthen<T: Copy>(items: &mut Vec<T>, least: usize, filler: T) {
    items.resize(least.next_multiple_of(64), filler);
}
