//! A record of mutations, so that a driver sees each one however it was made.

use super::{Arena, Operation, Value};

/// One mutation of an arena. By the time that it is read, its handle may be stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The operation was put in a block, or its block in a region.
    Inserted(Operation),
    /// Its operands, successors, attributes or result types changed.
    Modified(Operation),
    /// It was destroyed.
    Erased(Operation),
    /// The value lost a use, because the user was destroyed.
    Released(Value),
}

#[derive(Default)]
pub(super) struct Journal {
    changes: Vec<Change>,
    /// Recordings nest, and the outer one sees all that the inner ones do.
    readers: u32,
}

impl Journal {
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.readers > 0
    }

    #[inline]
    pub(super) fn record(&mut self, change: Change) {
        if self.is_open() {
            self.changes.push(change);
        }
    }
}

impl Arena<'_> {
    /// Runs `edit`, and then tells `listener` of each change that it made, in order.
    #[inline]
    pub fn observe<T>(&mut self, edit: impl FnOnce(&mut Self) -> T, mut listener: impl FnMut(Change, &Self)) -> T {
        let start = self.journal.changes.len();
        self.journal.readers += 1;
        let result = edit(self);
        self.journal.readers -= 1;
        self.journal.changes[start..].iter().for_each(|&change| listener(change, self));
        if !self.journal.is_open() {
            self.journal.changes.clear();
        }
        result
    }

    /// Runs a trial that leaves the IR as it found it, and tells no listener. A driver would otherwise take the trial
    /// for a change, and start it again.
    #[doc(hidden)]
    pub fn unobserved<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.journal.changes.len();
        let result = trial(self);
        self.journal.changes.truncate(start);
        result
    }
}
