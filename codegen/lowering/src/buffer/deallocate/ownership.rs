//! Whether a memref is the one to free its allocation, and how that passes from one memref to another.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Type, Value};
use marlstone_memref as memref;

use crate::Emitter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ownership {
    Never,
    Always,
    If(Value),
}

impl Ownership {
    pub(super) fn value(self, e: &mut Emitter) -> Value {
        match self {
            Self::If(condition) => condition,
            _ => e.truth(self == Self::Always),
        }
    }

    pub(super) fn or(self, e: &mut Emitter, other: Self) -> Self {
        match (self, other) {
            (Self::Never, only) | (only, Self::Never) => only,
            (Self::If(one), Self::If(other)) => Self::If(e.apply::<arith::OrIOperation>(&[one, other])),
            _ => Self::Always,
        }
    }

    pub(super) fn and(self, e: &mut Emitter, other: Self) -> Self {
        match (self, other) {
            (Self::Always, only) | (only, Self::Always) => only,
            (Self::If(one), Self::If(other)) => Self::If(e.apply::<arith::AndIOperation>(&[one, other])),
            _ => Self::Never,
        }
    }

    pub(super) fn unless(self, e: &mut Emitter, exception: Value) -> Self {
        if self == Self::Never {
            return self;
        }
        let always = e.truth(true);
        let opposite = e.apply::<arith::XOrIOperation>(&[exception, always]);
        self.and(e, Self::If(opposite))
    }

    pub(super) fn free(self, e: &mut Emitter, memref: Value) {
        let free = |e: &mut Emitter| {
            e.plain(memref::DeallocOperation::definition(), &[memref], &[]);
        };
        match self {
            Self::Never => {}
            Self::Always => free(e),
            Self::If(condition) => e.when(condition, free),
        }
    }

    /// Passes the ownership of `memref` to `heir` if that is in the same allocation. Gives what `memref` is left with.
    pub(super) fn offer(self, e: &mut Emitter, memref: Value, heir: Value, inherited: &mut Self) -> Self {
        if self == Self::Never {
            return self;
        }
        let is_same = same_allocation(e, memref, heir);
        let taken = self.and(e, Self::If(is_same));
        *inherited = inherited.or(e, taken);
        self.unless(e, is_same)
    }
}

pub(super) fn same_allocation(e: &mut Emitter, one: Value, other: Value) -> Value {
    let index = Type::index(e.context());
    let one = e.yielding::<memref::ExtractAlignedPointerAsIndexOperation>(&[one], index);
    let other = e.yielding::<memref::ExtractAlignedPointerAsIndexOperation>(&[other], index);
    e.compare(IntegerPredicate::Equal, one, other)
}
