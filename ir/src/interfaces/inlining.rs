//! What the inliner may do. By default it moves any registered operation into any region of a registered one.

use crate::{Arena, Block, Create, Interface, Location, Operation, Region, Value};

/// A [`Callable`](super::Callable) whose body may replace a call. Its return-like terminators give the call's results.
/// A unit attribute `no_inline`, on it or on the call, forbids that.
pub struct Inlinable {
    /// Creates an unconditional branch, which a body of several blocks needs.
    pub branch: for<'c> fn(&mut dyn Create<'c>, Block, &[Value], Location<'c>),
}

impl Interface for Inlinable {}

/// Whether this operation of a callee's body may end up in the given region, which holds the call.
pub struct InlinableIf(pub fn(Operation, &Arena, Region) -> bool);

impl Interface for InlinableIf {}

/// Whether this operation's regions may take in the given body of a callee.
pub struct AcceptsInlining(pub fn(Operation, &Arena, Region) -> bool);

impl Interface for AcceptsInlining {}

/// For a call that does more than hand over its arguments. Each function takes the call and its callee.
pub struct InliningSteps {
    /// Whether the callee may be inlined here.
    pub allows: fn(Operation, Operation, &Arena) -> bool,
    /// Gives what the callee's arguments stand for. It may create operations before the call.
    pub pass_arguments: fn(Operation, Operation, &mut Arena) -> Vec<Value>,
    /// Adapts the copy of the callee's body, which still has its returns, to the call. It gets those arguments too.
    pub adapt_body: fn(Operation, Operation, Region, &[Value], &mut Arena),
}

impl Interface for InliningSteps {}
