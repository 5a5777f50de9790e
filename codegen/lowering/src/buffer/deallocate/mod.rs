//! Frees each allocation once nothing can reach it.
//!
//! # The model
//!
//! At any time an allocation has one *owner*: the memref through which it will be freed. Whether a memref owns is an
//! [`Ownership`](ownership::Ownership), which may be known only at run time, as an `i1`. Any other memref that points
//! into the allocation *borrows* it, and its owner is kept alive for as long as it is used.
//!
//! - A block frees what it owns after the last use, of the owner and of all that borrow from it.
//! - If that last use is a conditional or a loop that may give the memref back, ownership *moves* into it.
//! - What is still needed at a terminator passes to the values that leave with it, and they take an `i1` along. Where it
//!   is not known which of them is in the allocation, their addresses are compared.
//! - A function borrows its arguments, and its caller owns each allocation that it returns. No `i1` crosses a call: a
//!   result is new unless it has the address of an argument, a global or an earlier result that it may be. Only
//!   [`signatures`] changes that, on request.
//!
//! [`provenance`] finds which memrefs may point into one allocation. If the program may free one of them itself, or keep
//! it where no analysis can follow, they are all left alone. That is also why a second run changes nothing.

mod branches;
mod explicit;
mod insert;
mod lifetimes;
mod ownership;
mod provenance;
mod reductions;
mod signatures;
mod summary;

pub(crate) use explicit::{lower_buffer_management, lower_deallocations};
use hashbrown::HashSet;
use marlstone_ir::{Arena, Operation};
pub use summary::RETURNS_ALLOCATIONS;

use self::{insert::Inserter, summary::Summaries};
use crate::{FuncGraph, tidy::erase_unreachable_blocks};

/// `buffer-deallocation-pipeline`: frees what `memref.alloc` makes and what calls return as new.
pub(crate) fn deallocate_buffers(root: Operation, ir: &mut Arena, returns_ownership: bool) {
    erase_unreachable_blocks(root, ir);
    reductions::make_room_for_frees(root, ir);
    let with_flags = if returns_ownership { signatures::add_ownership_results(root, ir) } else { HashSet::new() };
    let graph = FuncGraph::new(root, ir);
    let (summaries, provenances) = Summaries::compute(&graph, ir);
    for (function, provenance) in provenances {
        if provenance.has_managed_memory() {
            Inserter::new(provenance, &summaries, &with_flags).function(function, ir);
        }
    }
}
