//! Orders other than the program's in which writes may claim their buffers.
//!
//! The analysis can only go forwards, so another order is found by trials. A trial runs the analysis with just some writes
//! allowed to be in place. A write is *accepted* if it and all that were accepted before it then are. Writes are tried
//! many at a time, so the number of trials grows with the number that compete, and not with the number of writes.

use hashbrown::{HashMap, HashSet};
use marlstone_func::FuncOperation;
use marlstone_ir::{Arena, Operation, Traits, Use, pass::Choice};
use marlstone_support::Placement;

use super::Analysis;
use crate::buffer::bufferize::access::{placement_of, tensors};

/// Of two writes that cannot both be in place, which one is. The results of the program are the same with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnalysisHeuristic {
    /// The earlier one. This is the fastest to decide.
    #[default]
    TopDown,
    /// The later one.
    BottomUp,
    /// One whose buffer goes on to a terminator, or else the later one.
    BottomUpFromTerminators,
}

impl Choice for AnalysisHeuristic {
    const CHOICES: &[(&str, Self)] = &[
        ("top-down", Self::TopDown),
        ("bottom-up", Self::BottomUp),
        ("bottom-up-from-terminators", Self::BottomUpFromTerminators),
    ];
}

pub(super) struct Trial {
    allowed: HashSet<Use>,
    /// The writes that met no conflict, whether allowed or not, in program order.
    unopposed: Vec<Use>,
}

impl Analysis<'_> {
    /// Gives the writes that meet no conflict if only those that are `allowed` may be in place. It decides nothing.
    pub(super) fn try_out(mut self, allowed: &[Use]) -> Vec<Use> {
        let out_of_place = std::mem::take(&mut self.decisions.out_of_place);
        let steady = std::mem::take(&mut self.decisions.steady);
        self.trial = Some(Trial { allowed: allowed.iter().copied().collect(), unopposed: Vec::new() });
        self.function();
        self.decisions.out_of_place = out_of_place;
        self.decisions.steady = steady;
        self.decisions.summaries.remove(&self.function);
        self.trial.map(|trial| trial.unopposed).unwrap_or_default()
    }

    /// Whether a write that met no conflict is out of place all the same.
    pub(super) fn yields(&mut self, write: Use) -> bool {
        let Some(trial) = &mut self.trial else { return self.yielding.contains(&write) };
        trial.unopposed.push(write);
        !trial.allowed.contains(&write)
    }
}

/// A function that needs more is decided top-down, so that the time stays linear in its size.
const MOST_TRIALS: usize = 256;

/// The writes that could be in place, but for others that come before them in the heuristic's order.
pub(super) fn yielding_writes(
    function: FuncOperation,
    heuristic: AnalysisHeuristic,
    ir: &Arena,
    try_out: &mut dyn FnMut(&[Use]) -> Vec<Use>,
) -> HashSet<Use> {
    // What has a conflict even when it is the only write in place needs no further trial.
    let mut by_operation = HashMap::<Operation, Vec<Use>>::new();
    for write in try_out(&[]) {
        by_operation.entry(write.operation).or_default().push(write);
    }
    if by_operation.is_empty() {
        return HashSet::new();
    }
    let order = operations_in_order(function, heuristic, ir);
    let candidates: Vec<Use> = order.iter().filter_map(|operation| by_operation.remove(operation)).flatten().collect();
    let mut accepted = Vec::new();
    let mut yielding = HashSet::new();
    let mut batches = vec![&candidates[..]];
    for _ in 0..MOST_TRIALS {
        let Some(batch) = batches.pop() else { return yielding };
        let count = accepted.len();
        accepted.extend_from_slice(batch);
        let unopposed: HashSet<Use> = try_out(&accepted).into_iter().collect();
        if accepted.iter().all(|write| unopposed.contains(write)) {
            continue;
        }
        accepted.truncate(count);
        if let &[write] = batch {
            yielding.insert(write);
        } else {
            let (first, second) = batch.split_at(batch.len() / 2);
            batches.extend([second, first]);
        }
    }
    HashSet::new()
}

/// An operation may be listed again later, which means nothing.
fn operations_in_order(function: FuncOperation, heuristic: AnalysisHeuristic, ir: &Arena) -> Vec<Operation> {
    let top_down: Vec<Operation> = function.walk_post_order(ir).collect();
    let mut order = Vec::new();
    if heuristic == AnalysisHeuristic::BottomUpFromTerminators {
        let mut seen = HashSet::new();
        for terminator in top_down.iter().filter(|it| it.has(ir, Traits::Terminator)) {
            for mut tensor in tensors(terminator.operands(ir), ir) {
                while let Some(maker) = tensor.defining_operation(ir).filter(|_| seen.insert(tensor)) {
                    order.push(maker);
                    match placement_of(tensor, ir) {
                        Some(Placement::Same(index) | Placement::Slice(index) | Placement::View(index)) => {
                            tensor = maker.operands(ir)[index];
                        }
                        _ => break,
                    }
                }
            }
        }
    }
    order.extend(top_down.into_iter().rev());
    order
}
