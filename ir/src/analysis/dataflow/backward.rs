//! Facts that flow from the uses of a value to the value.
//!
//! A use either *forwards* its value, to a block argument or a result elsewhere, or *consumes* it. A value's fact is the
//! join of the facts of all that it is forwarded to, and of what each consumer demands.

use hashbrown::HashMap;

use super::{Worklist, called_body, calls_inside};
use crate::{
    Arena, Operation, Traits, Use, Value,
    analysis::CallGraph,
    interfaces::{Call, RegionBranch},
};

/// What [`solve_backward`] needs to know. A fact may rise only a bounded number of times.
pub trait BackwardAnalysis {
    /// What is asked of one value.
    type Fact: Clone + PartialEq;

    /// A fact that asks all that either of these does.
    fn join(&self, old: &Self::Fact, new: &Self::Fact) -> Self::Fact;

    /// What an operation asks of an operand that it does not merely forward, given what is asked of its results so far.
    fn demand(&self, operand: Use, results: &[Option<&Self::Fact>], ir: &Arena) -> Option<Self::Fact>;
}

/// Runs an analysis on what `root` contains. Gives the values of which anything is asked.
pub fn solve_backward<A: BackwardAnalysis>(
    root: Operation,
    ir: &Arena,
    analysis: &A,
) -> impl Iterator<Item = (Value, A::Fact)> + use<A> {
    let forwarding = Forwarding::inside(root, ir);
    let mut facts = HashMap::<Value, A::Fact>::new();
    let mut pending = Worklist::default();
    pending.extend(root.walk(ir).skip(1));
    while let Some(operation) = pending.pop() {
        let results: Vec<Option<&A::Fact>> = operation.results(ir).iter().map(|result| facts.get(result)).collect();
        let mut demands = Vec::new();
        for (index, &value) in operation.operands(ir).iter().enumerate() {
            let operand = Use { operation, index };
            match forwarding.receivers.get(&operand) {
                Some(receivers) => {
                    demands.extend(receivers.iter().filter_map(|it| facts.get(it)).map(|fact| (value, fact.clone())));
                }
                None => demands.extend(analysis.demand(operand, &results, ir).map(|fact| (value, fact))),
            }
        }
        for (value, demand) in demands {
            let old = facts.get(&value);
            let joined = old.map_or_else(|| demand.clone(), |old| analysis.join(old, &demand));
            if old != Some(&joined) {
                facts.insert(value, joined);
                pending.extend(value.defining_operation(ir).filter(|&it| it != root && root.contains(ir, it)));
                pending.extend(forwarding.senders.get(&value).into_iter().flatten().copied());
            }
        }
    }
    let mut facts: Vec<(Value, A::Fact)> = facts.into_iter().collect();
    facts.sort_unstable_by_key(|&(value, _)| value);
    facts.into_iter()
}

/// Which operands become which block arguments and results.
#[derive(Default)]
struct Forwarding {
    receivers: HashMap<Use, Vec<Value>>,
    senders: HashMap<Value, Vec<Operation>>,
}

impl Forwarding {
    fn inside(root: Operation, ir: &Arena) -> Self {
        let calls = calls_inside(root, ir);
        let mut forwarding = Self::default();
        for operation in root.walk(ir).skip(1) {
            for (operands, successor) in operation.successor_operand_ranges(ir).zip(operation.successors(ir)) {
                forwarding.add(operation, operands, successor.arguments(ir));
            }
            if let Some(RegionBranch(edges_from)) = operation.interface(ir) {
                for source in RegionBranch::sources(operation, ir) {
                    for edge in edges_from(operation, ir, source, &|_| None) {
                        forwarding.add(source, edge.operands.clone(), edge.inputs(operation, ir));
                    }
                }
            }
            forwarding.add_call_or_return(operation, &calls, ir);
        }
        forwarding
    }

    fn add_call_or_return(&mut self, operation: Operation, calls: &CallGraph, ir: &Arena) {
        if let Some((body, _)) = called_body(calls, operation, ir)
            && let Some(call) = operation.interface::<Call>(ir)
            && let Some(field) = operation.definition(ir).operands.iter().position(|it| it.name == call.arguments)
        {
            self.add(operation, operation.operand_field_range(ir, field), body.arguments(ir));
        }
        if operation.has(ir, Traits::ReturnLike)
            && let Some(function) = operation.parent_operation(ir)
            && calls.knows_all_callers(function, ir)
        {
            for &call in calls.calls_of(function) {
                self.add(operation, 0..operation.operands(ir).len(), call.results(ir));
            }
        }
    }

    /// The operands go to the last of `receivers`.
    fn add(&mut self, operation: Operation, operands: std::ops::Range<usize>, receivers: &[Value]) {
        for (index, &receiver) in operands.rev().zip(receivers.iter().rev()) {
            self.receivers.entry(Use { operation, index }).or_default().push(receiver);
            self.senders.entry(receiver).or_default().push(operation);
        }
    }
}
