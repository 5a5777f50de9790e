//! The operations that a driver has yet to look at.

use crate::{Arena, Change, Operation, Region, Value};

/// A stack that holds each operation at most once.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Operation>,
    /// A bit for each slot of the arena.
    present: Vec<u64>,
}

impl Worklist {
    /// Sets an operation's bit, and gives what it was.
    #[inline]
    fn mark(&mut self, operation: Operation, is_present: bool) -> bool {
        let (word, bit) = (operation.slot() / 64, 1 << (operation.slot() % 64));
        if self.present.len() <= word {
            self.present.resize(word + 8, 0);
        }
        let old = self.present[word];
        self.present[word] = if is_present { old | bit } else { old & !bit };
        old & bit != 0
    }

    #[inline]
    pub(super) fn push(&mut self, operation: Operation) {
        if !self.mark(operation, true) {
            self.stack.push(operation);
        }
    }

    #[inline]
    pub(super) fn pop(&mut self, ir: &Arena) -> Option<Operation> {
        // An erased operation stays on the stack, and its bit may belong to the slot's next tenant.
        let operation = std::iter::from_fn(|| self.stack.pop()).find(|operation| operation.is_alive(ir))?;
        self.mark(operation, false);
        Some(operation)
    }

    /// Adds an operation and those around it, if it is inside `scope`.
    fn push_within(&mut self, ir: &Arena, operation: Operation, scope: Region) {
        if operation.parent_region(ir) == Some(scope) {
            self.push(operation);
        } else if let Some(depth) = operation.ancestors(ir).position(|it| it.parent_region(ir) == Some(scope)) {
            operation.ancestors(ir).take(depth + 1).for_each(|it| self.push(it));
        }
    }

    /// Adds what a change may have opened a rewrite for.
    #[inline]
    pub(super) fn notice(&mut self, change: Change, ir: &Arena, scope: Region) {
        let affected = match change {
            Change::Inserted(operation) | Change::Modified(operation) => Some(operation).filter(|it| it.is_alive(ir)),
            Change::Released(value) => producer_with_few_users(value, ir),
            Change::Erased(operation) => {
                self.mark(operation, false);
                None
            }
        };
        affected.into_iter().for_each(|operation| self.push_within(ir, operation, scope));
    }
}

/// With no user left a producer may be dead, and with one it may merge into that user.
fn producer_with_few_users(value: Value, ir: &Arena) -> Option<Operation> {
    let mut users = value.is_alive(ir).then(|| value.users(ir))?;
    let first = users.next();
    value.defining_operation(ir).filter(|_| users.all(|user| Some(user) == first))
}
