//! The optimistic analysis: a block is dead and a value has no fact until something shows otherwise.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{
    Arena, Attribute, AttributeId, Block, Builder, Create, InsertionPoint, Operation, OperationDefinition, Region,
    Traits, Value,
    interfaces::{RegionBranch, TakenSuccessor},
    rewrite::Folded,
};

use super::calls::{Calls, arguments_of};

mod probe {
    use marlstone_ir::definition::prelude::*;

    operations! {
        group sccp_probe;

        /// Stands for a constant of any dialect while a fold is tried.
        op Assumed = "sccp.assumed" {
            attributes { value: AnyAttribute }
            results { result: ANY_TYPE }
            traits { ConstantLike, Pure }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Fact {
    /// With the kind of operation that produced it, whose dialect can create it again.
    Constant(AttributeId, &'static OperationDefinition),
    Varying,
}

pub(super) struct Solver {
    root: Operation,
    calls: Calls,
    facts: HashMap<Value, Fact>,
    live: HashSet<Block>,
    /// Operations that folded to a value which is not their operand.
    watchers: HashMap<Value, HashSet<Operation>>,
    /// A stack without repeats, since an operation with many operands hears from each.
    pending: Vec<Operation>,
    is_pending: HashSet<Operation>,
    /// Operations in graph regions that waited for an operand, which may be part of a cycle.
    stalled: Vec<Operation>,
}

impl Solver {
    pub(super) fn solve(root: Operation, ir: &mut Arena) -> HashMap<Value, Fact> {
        let (facts, live, watchers) = (HashMap::new(), HashSet::new(), HashMap::new());
        let mut solver = Self {
            root,
            calls: Calls::inside(root, ir),
            facts,
            live,
            watchers,
            pending: Vec::new(),
            is_pending: HashSet::new(),
            stalled: Vec::new(),
        };
        root.regions(ir).iter().for_each(|&region| solver.enter_region(region, &[], ir));
        loop {
            while let Some(operation) = solver.pending.pop() {
                solver.is_pending.remove(&operation);
                if operation.parent_block(ir).is_some_and(|block| solver.live.contains(&block)) {
                    solver.visit(operation, ir);
                }
            }
            let Some(stalled) = solver.stalled.pop() else { return solver.facts };
            let unknown: Vec<Value> =
                stalled.operands(ir).iter().copied().filter(|it| !solver.facts.contains_key(it)).collect();
            solver.give_up(&unknown, ir);
        }
    }

    fn constant<'c>(&self, value: Value, ir: &Arena<'c>) -> Option<Attribute<'c>> {
        let &Fact::Constant(constant, _) = self.facts.get(&value)? else { return None };
        Some(Attribute::from_id(ir.context(), constant))
    }

    fn join(&mut self, value: Value, fact: Fact, ir: &Arena) {
        let joined = match (self.facts.get(&value), fact) {
            (None, _) => fact,
            (Some(Fact::Varying), _) => return,
            (Some(&Fact::Constant(old, _)), Fact::Constant(new, _)) if old == new => return,
            _ => Fact::Varying,
        };
        self.facts.insert(value, joined);
        let affected = value.users(ir).chain(self.watchers.get(&value).into_iter().flatten().copied());
        self.pending.extend(affected.filter(|&it| self.is_pending.insert(it)));
    }

    fn give_up(&mut self, values: &[Value], ir: &Arena) {
        values.iter().for_each(|&value| self.join(value, Fact::Varying, ir));
    }

    /// The last of `targets` receive `sources`, and the others vary.
    fn flow(&mut self, sources: &[Value], targets: &[Value], ir: &Arena) {
        let (others, receivers) = targets.split_at(targets.len().saturating_sub(sources.len()));
        self.give_up(others, ir);
        for (source, &target) in sources.iter().zip(receivers) {
            match self.facts.get(source) {
                Some(_) if source.ty(ir) != target.ty(ir) => self.join(target, Fact::Varying, ir),
                Some(&fact) => self.join(target, fact, ir),
                None => {}
            }
        }
    }

    fn enter(&mut self, block: Block, arguments: &[Value], ir: &Arena) {
        if self.live.insert(block) {
            self.pending.extend(block.operations(ir).rev().filter(|&it| self.is_pending.insert(it)));
        }
        self.flow(arguments, block.arguments(ir), ir);
    }

    fn enter_region(&mut self, region: Region, arguments: &[Value], ir: &Arena) {
        region.entry_block(ir).into_iter().for_each(|entry| self.enter(entry, arguments, ir));
    }

    fn visit(&mut self, operation: Operation, ir: &mut Arena) {
        if !operation.operands(ir).iter().all(|operand| self.facts.contains_key(operand)) {
            self.stalled.extend(operation.parent_region(ir).filter(|region| region.is_graph(ir)).map(|_| operation));
            return;
        }
        if let Some(&callee) = self.calls.callees.get(&operation) {
            self.enter_region(callee.regions(ir)[0], arguments_of(operation, ir), ir);
        } else if let Some(branch) = operation.interface::<RegionBranch>(ir) {
            self.follow_edges(operation, branch, operation, ir);
        } else if operation.regions(ir).is_empty() {
            self.evaluate(operation, ir);
        } else if !self.calls.knows_all_callers(operation, ir) {
            operation.regions(ir).iter().for_each(|&region| self.enter_region(region, &[], ir));
            self.give_up(operation.results(ir), ir);
        }
        if !operation.successors(ir).is_empty() {
            self.branch(operation, ir);
        } else if operation.next(ir).is_none() {
            self.leave_region(operation, ir);
        }
    }

    fn branch(&mut self, branch: Operation, ir: &Arena) {
        let selector = branch.operands(ir).first().and_then(|&first| self.constant(first, ir));
        let taken =
            selector.zip(branch.interface::<TakenSuccessor>(ir)).and_then(|(it, choose)| choose.0(branch, ir, it));
        let mut lists = branch.operands_by_successor(ir);
        for (index, &successor) in branch.successors(ir).iter().enumerate() {
            let passed = lists.next().unwrap_or_default();
            if taken.is_none_or(|taken| taken == index) {
                self.enter(successor, passed, ir);
            }
        }
    }

    fn leave_region(&mut self, last: Operation, ir: &Arena) {
        let Some(parent) = last.parent_operation(ir).filter(|&parent| parent != self.root) else { return };
        if let Some(branch) = parent.interface::<RegionBranch>(ir) {
            return self.follow_edges(parent, branch, last, ir);
        }
        let returned = if last.has(ir, Traits::ReturnLike) { last.operands(ir) } else { &[] };
        for call in self.calls.callers.get(&parent).cloned().unwrap_or_default() {
            self.flow(returned, call.results(ir), ir);
        }
    }

    fn follow_edges(&mut self, operation: Operation, branch: &RegionBranch, source: Operation, ir: &Arena) {
        for edge in branch.0(operation, ir, source, &|value| self.constant(value, ir)) {
            let passed = source.operands(ir).get(edge.operands).unwrap_or_default();
            match edge.target {
                Some(region) => self.enter_region(region, passed, ir),
                None => self.flow(passed, operation.results(ir), ir),
            }
        }
    }

    /// Folds a copy whose operands are the constants assumed so far.
    fn evaluate(&mut self, operation: Operation, ir: &mut Arena) {
        let results = operation.results(ir).to_vec();
        let origin = operation.definition(ir);
        if results.iter().all(|result| matches!(self.facts.get(result), Some(Fact::Varying))) {
            return;
        }
        if let Some(constant) = operation.constant_value(ir) {
            return self.join(results[0], Fact::Constant(constant.id(), origin), ir);
        }
        let mut state = operation.to_state(ir);
        let mut scratch = Vec::new();
        let builder = &mut Builder::new(ir, InsertionPoint::Before(operation));
        for operand in state.operands_mut() {
            if let Some(constant) = self.constant(*operand, builder).filter(|_| operand.constant(builder).is_none()) {
                let assumed = probe::AssumedOperation::builder(operation.location(builder)).value(constant);
                let assumed = assumed.result(operand.ty(builder)).build(builder);
                *operand = assumed.result(builder);
                scratch.push(assumed.into());
            }
        }
        let copy = builder.create(&state);
        scratch.push(copy);
        let folded = copy.fold(ir);
        let folded = folded.as_ref().map_or(&[][..], Folded::results);
        let facts: Vec<Option<Fact>> = (results.iter().enumerate())
            .map(|(index, result)| match folded.get(index) {
                Some(&Folded::Constant(constant)) => Some(Fact::Constant(constant.id(), origin)),
                Some(&Folded::Value(value)) if value.ty(ir) == result.ty(ir) => {
                    let position = state.operands().iter().position(|&operand| operand == value);
                    let value = position.map_or(value, |position| operation.operands(ir)[position]);
                    self.watchers.entry(value).or_default().insert(operation);
                    self.facts.get(&value).copied()
                }
                _ => Some(Fact::Varying),
            })
            .collect();
        Operation::erase_all(ir, &scratch);
        results
            .into_iter()
            .zip(facts)
            .for_each(|(result, fact)| fact.into_iter().for_each(|it| self.join(result, it, ir)));
    }
}
