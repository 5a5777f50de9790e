//! Sparse dataflow: a fact for each value, computed to a fixed point.
//!
//! An analysis says what its facts are, how two of them join, and what one plain operation does to them. The solvers
//! do the rest. They carry facts along [`Branch`](crate::interfaces::Branch) operands,
//! [`RegionBranch`](crate::interfaces::RegionBranch) edges, and the calls of functions inside the root.
//!
//! Both solvers are optimistic. A value starts without a fact, and its fact only ever rises by joining. So a value
//! that has none in the end is never computed ([`solve_forward`]) or never needed ([`solve_backward`]).

mod backward;
mod forward;

pub use backward::{BackwardAnalysis, solve_backward};
pub use forward::{ForwardAnalysis, ForwardSolution, KnownFacts, solve_forward};
use hashbrown::HashSet;

use super::CallGraph;
use crate::{Arena, Operation, Region, Traits, Value, interfaces::Call};

/// A stack of operations without repeats, since an operation with many operands hears from each.
#[derive(Default)]
struct Worklist {
    stack: Vec<Operation>,
    members: HashSet<Operation>,
}

impl Worklist {
    fn extend(&mut self, operations: impl IntoIterator<Item = Operation>) {
        self.stack.extend(operations.into_iter().filter(|&operation| self.members.insert(operation)));
    }

    fn pop(&mut self) -> Option<Operation> {
        let operation = self.stack.pop()?;
        self.members.remove(&operation);
        Some(operation)
    }
}

/// Calls are followed only when the root holds the functions that they name.
fn calls_inside(root: Operation, ir: &Arena) -> CallGraph {
    if root.has(ir, Traits::SymbolTable) { CallGraph::new(root, ir) } else { CallGraph::default() }
}

/// The body that a direct call runs, and the arguments that it passes.
fn called_body<'a>(calls: &CallGraph, call: Operation, ir: &'a Arena) -> Option<(Region, &'a [Value])> {
    let body = calls.callee(call)?.regions(ir)[0];
    let arguments = call.values_of(ir, call.interface::<Call>(ir)?.arguments);
    (!body.is_empty(ir)).then_some((body, arguments))
}
