use marlstone::ir::Operation;

use crate::{raw::MlirOperation, store::Handle};

/// When a walk visits an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum WalkOrder {
    /// Before those inside it.
    PreOrder,
    /// After those inside it.
    PostOrder,
}

/// How a walk goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum WalkResult {
    /// To the next operation.
    Advance,
    /// Not at all.
    Interrupt,
    /// Past what is inside this one.
    Skip,
}

/// The callback may change anything. An operation's children are listed when the walk enters it, and those erased
/// since are passed over.
pub(crate) fn walk(root: MlirOperation, order: WalkOrder, visit: &mut dyn FnMut(MlirOperation) -> WalkResult) {
    enum Task {
        Enter(Operation),
        Visit(Operation),
    }
    let store = root.store;
    root.read(|_, root, ir| _ = root.definition(ir));
    let mut tasks = vec![Task::Enter(root.id)];
    while let Some(task) = tasks.pop() {
        let (Task::Enter(id) | Task::Visit(id)) = task;
        if !store.read(|_, ir| id.is_alive(ir)) {
            continue;
        }
        let outcome = match (&task, order) {
            (Task::Enter(_), WalkOrder::PostOrder) => {
                tasks.push(Task::Visit(id));
                WalkResult::Advance
            }
            _ => visit(Handle { store, id }),
        };
        match (outcome, task) {
            (WalkResult::Interrupt, _) => return,
            (WalkResult::Advance, Task::Enter(_)) => store.read(|_, ir| {
                let regions = if id.is_alive(ir) { id.regions(ir) } else { &[] };
                tasks.extend(regions.iter().flat_map(|region| region.operations(ir)).rev().map(Task::Enter));
            }),
            _ => {}
        }
    }
}
