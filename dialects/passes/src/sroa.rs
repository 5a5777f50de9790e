use std::collections::VecDeque;

use indexmap::IndexSet;
use marlstone_ir::{
    Arena, Builder, InsertionPoint, Operation, Result,
    interfaces::{MemberAccess, MemberSlots, SplittableAllocation},
    pass::Pass,
};

use crate::slot_markers::{is_marker, retire_markers};

/// `--sroa`: gives each member of a structure or a small array an allocation of its own, which `mem2reg` can promote.
pub static SROA: Pass = Pass::new("sroa", "Split allocations into their members", run).local();

fn run(root: Operation, ir: &mut Arena) -> Result<()> {
    let is_allocation = |operation: &Operation| operation.interface::<SplittableAllocation>(ir).is_some();
    let mut pending: VecDeque<Operation> = root.walk_post_order(ir).filter(is_allocation).collect();
    // Splitting one allocation also splits the copies to and from it, which may be what another was waiting for.
    let mut failures_in_a_row = 0;
    while failures_in_a_row < pending.len() {
        let allocation = pending.pop_front().expect("the list is longer than a count");
        if !allocation.interface::<SplittableAllocation>(ir).is_some_and(|it| (it.applies)(allocation, ir)) {
            continue;
        }
        match split(allocation, ir) {
            Some(members) => {
                pending.extend(members.values().filter_map(|member| member.defining_operation(ir)));
                failures_in_a_row = 0;
            }
            None => {
                pending.push_back(allocation);
                failures_in_a_row += 1;
            }
        }
    }
    Ok(())
}

fn split(allocation: Operation, ir: &mut Arena) -> Option<MemberSlots> {
    let allocate_member = allocation.interface::<SplittableAllocation>(ir)?.allocate_member;
    let pointer = *allocation.results(ir).first().filter(|pointer| pointer.is_used(ir))?;
    let mut needed = IndexSet::<usize, hashbrown::DefaultHashBuilder>::default();
    let mut accesses = Vec::new();
    for user in pointer.users(ir) {
        let access = user.interface::<MemberAccess>(ir);
        match access.and_then(|access| Some((access, (access.needed_members)(user, ir, allocation)?))) {
            Some((access, members)) => {
                needed.extend(members);
                accesses.push((user, access));
            }
            None if is_marker(user, ir) => {}
            None => return None,
        }
    }

    let builder = &mut Builder::new(ir, InsertionPoint::Before(allocation));
    let members: MemberSlots =
        needed.into_iter().map(|member| (member, allocate_member(allocation, builder, member))).collect();
    for (user, access) in accesses {
        if user.is_alive(ir) {
            (access.redirect)(user, ir, allocation, &members);
        }
    }
    retire_markers(pointer, ir);
    allocation.erase(ir);
    Some(members)
}
