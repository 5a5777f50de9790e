//! Replacing affine loads by values that are already at hand, and dropping stores that nothing reads.

use marlstone_affine::Access;
use marlstone_ir::{Arena, Operation, Result, Value};
use marlstone_memref as memref;

use crate::analysis::dependence::{
    Arguments, Dependence, MemoryAccess, accesses_in, is_affine_transfer, is_allocation,
};
use crate::analysis::facts::Facts;
use crate::loop_like::counters_of;

/// A search gives up after this many operations, which keeps the pass linear.
const MAX_DISTANCE: usize = 1024;

/// What an affine load gives, or a store takes.
fn moved_value(transfer: Operation, ir: &Arena) -> Value {
    transfer.results(ir).first().copied().unwrap_or_else(|| transfer.operands(ir)[0])
}

fn is_store(operation: Operation, ir: &Arena) -> bool {
    is_affine_transfer(operation, ir) && operation.results(ir).is_empty()
}

/// Whether `other` is an affine load or store of exactly the elements of `transfer`.
fn has_same_elements(transfer: Operation, other: Operation, ir: &Arena) -> bool {
    let Some((a, b)) = Access::of(transfer, ir).zip(Access::of(other, ir)) else { return false };
    let mut facts = Facts::new(ir);
    a.memref == b.memref
        && is_affine_transfer(other, ir)
        && moved_value(transfer, ir).ty(ir) == moved_value(other, ir).ty(ir)
        && facts.results(a.indices) == facts.results(b.indices)
}

/// Whether anything within `other` may write what a load reads, or may read what a store writes.
fn interferes(other: Operation, access: &MemoryAccess, ir: &Arena) -> bool {
    // An unregistered operation may reach any memory.
    other.walk(ir).any(|inner| !inner.is_registered(ir))
        || accesses_in(other, ir).iter().filter(|it| !(access.writes && is_store(it.operation, ir))).any(|it| {
            let dependence = Dependence::between([it, access], &[other], Arguments::Disjoint, ir);
            dependence.is_some_and(|dependence| dependence.facts.system.allows([]))
        })
}

/// The value that an earlier load or store shows to be in the elements that a load reads.
fn known_value(load: Operation, ir: &Arena) -> Option<Value> {
    let access = accesses_in(load, ir).pop()?;
    let mut place = load;
    for _ in 0..MAX_DISTANCE {
        if let Some(earlier) = place.previous(ir) {
            if has_same_elements(load, earlier, ir) {
                return Some(moved_value(earlier, ir));
            }
            place = Some(earlier).filter(|&earlier| !interferes(earlier, &access, ir))?;
        } else {
            // In a loop, all of the previous iteration comes first.
            let outer = place.parent_operation(ir)?;
            let is_choice = matches!(outer.name(ir), "affine.if" | "scf.if");
            let is_loop = !counters_of(outer, ir).is_empty();
            place = Some(outer).filter(|&outer| is_choice || is_loop && !interferes(outer, &access, ir))?;
        }
    }
    None
}

fn is_overwritten(store: Operation, ir: &Arena) -> bool {
    let Some(access) = accesses_in(store, ir).pop() else { return false };
    std::iter::successors(store.next(ir), |later| later.next(ir))
        .take(MAX_DISTANCE)
        .take_while(|&later| !interferes(later, &access, ir))
        .any(|later| is_store(later, ir) && has_same_elements(store, later, ir))
}

/// `affine-scalrep`.
pub(super) fn replace_with_scalars(root: Operation, ir: &mut Arena) -> Result<()> {
    let transfers = root.walk(ir).filter(|&operation| is_affine_transfer(operation, ir));
    let (stores, loads): (Vec<_>, Vec<_>) = transfers.partition(|&transfer| is_store(transfer, ir));
    let mut relieved = indexmap::IndexSet::new();
    for load in loads {
        if let Some(value) = known_value(load, ir) {
            relieved.insert(load.operands(ir)[0]);
            load.replace_with(ir, &[value]);
        }
    }
    for store in stores {
        if is_overwritten(store, ir) {
            store.erase(ir);
        }
    }
    for buffer in relieved {
        let only_writes = |user: &Operation| {
            user.is::<memref::DeallocOperation>(ir) || is_store(*user, ir) && moved_value(*user, ir) != buffer
        };
        let users: Vec<Operation> = buffer.users(ir).collect();
        if let Some(allocation) = buffer.defining_operation(ir).filter(|it| it.results(ir).len() == 1)
            && is_allocation(buffer, ir)
            && users.iter().all(only_writes)
        {
            Operation::erase_all(ir, &[users, vec![allocation]].concat());
        }
    }
    Ok(())
}
