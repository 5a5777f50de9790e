//! Facts that flow from operands to results, along the paths that can run.
//!
//! A block is dead until a live terminator may enter it, and an operation is visited only once its block is live and
//! all its operands have facts. A fact that is a constant closes the edges that the constant rules out.

use hashbrown::{HashMap, HashSet};

use super::{Worklist, called_body, calls_inside};
use crate::{
    Arena, Attribute, Block, Operation, Region, Traits, Value,
    analysis::CallGraph,
    interfaces::{RegionBranch, TakenSuccessor},
};

/// How often the fact of a value where paths merge may rise before it is widened.
const RISES_AT_A_MERGE: u32 = 4;
/// Other values follow the merges before them. This limit only keeps the work linear.
const RISES_ELSEWHERE: u32 = 32;

/// What [`solve_forward`] needs to know. The analysis holds the arena, so that it may hold it mutably.
pub trait ForwardAnalysis<'c> {
    /// What is known of one value.
    type Fact: Clone + PartialEq;

    /// The arena.
    fn ir(&self) -> &Arena<'c>;

    /// A fact that holds wherever either of these does.
    fn join(&self, old: &Self::Fact, new: &Self::Fact) -> Self::Fact;

    /// The fact of a value that nothing flows into: an argument from an unknown caller, a loop's counter, or a result
    /// of an operation whose regions are opaque. The operands of the operation that owns it have their facts.
    fn initial(&self, value: Value, known: &KnownFacts<Self::Fact>) -> Self::Fact;

    /// A fact for each result of an operation without regions. `None` leaves a result as it is for now.
    fn transfer(&mut self, operation: Operation, known: &KnownFacts<Self::Fact>) -> Vec<Option<Self::Fact>>;

    /// Replaces `joined` for a value whose fact keeps rising. If facts can rise without end, this must jump ahead, so
    /// that a few calls reach one that stays.
    fn widen(&self, _value: Value, _old: &Self::Fact, joined: Self::Fact) -> Self::Fact {
        joined
    }

    /// The constant that a fact proves a value to be. Branches that it rules out are not followed.
    fn constant(&self, _value: Value, _fact: &Self::Fact) -> Option<Attribute<'c>> {
        None
    }
}

/// The facts so far. An operation is visited again when a fact that it has read here rises.
pub struct KnownFacts<'a, Fact> {
    facts: &'a HashMap<Value, Rising<Fact>>,
    read: std::cell::RefCell<Vec<Value>>,
}

impl<'a, Fact> KnownFacts<'a, Fact> {
    /// The fact of any value, unless it has none yet.
    pub fn get(&self, value: Value) -> Option<&'a Fact> {
        self.read.borrow_mut().push(value);
        self.facts.get(&value).map(|rising| &rising.fact)
    }
}

#[derive(Debug)]
struct Rising<Fact> {
    fact: Fact,
    rises: u32,
}

/// The fixed point of a [`ForwardAnalysis`].
#[derive(Debug)]
pub struct ForwardSolution<Fact> {
    facts: HashMap<Value, Rising<Fact>>,
    live: HashSet<Block>,
}

impl<Fact> ForwardSolution<Fact> {
    /// What holds of a value whenever it is computed. `None` if it never is.
    pub fn fact(&self, value: Value) -> Option<&Fact> {
        self.facts.get(&value).map(|rising| &rising.fact)
    }

    /// Whether a block inside the root may run.
    pub fn is_live(&self, block: Block) -> bool {
        self.live.contains(&block)
    }
}

/// Runs an analysis on what `root` contains.
pub fn solve_forward<'c, A: ForwardAnalysis<'c>>(root: Operation, analysis: &mut A) -> ForwardSolution<A::Fact> {
    let ir = analysis.ir();
    let mut solver = Solver {
        root,
        calls: calls_inside(root, ir),
        solution: ForwardSolution { facts: HashMap::new(), live: HashSet::new() },
        watchers: HashMap::new(),
        pending: Worklist::default(),
        stalled: Vec::new(),
    };
    solver.assume_captured_values(analysis);
    for &region in root.regions(ir) {
        solver.enter_region(analysis, region, &[]);
    }
    loop {
        while let Some(operation) = solver.pending.pop() {
            if operation.parent_block(analysis.ir()).is_some_and(|block| solver.solution.is_live(block)) {
                solver.visit(analysis, operation);
            }
        }
        let Some(stalled) = solver.stalled.pop() else { return solver.solution };
        for &operand in stalled.operands(analysis.ir()) {
            if solver.solution.fact(operand).is_none() {
                solver.assume(analysis, operand);
            }
        }
    }
}

struct Solver<Fact> {
    root: Operation,
    calls: CallGraph,
    solution: ForwardSolution<Fact>,
    /// For a value, the operations that depend on its fact without using it.
    watchers: HashMap<Value, Vec<Operation>>,
    pending: Worklist,
    /// Operations in graph regions that waited for an operand, which may be part of a cycle.
    stalled: Vec<Operation>,
}

impl<'c, Fact: Clone + PartialEq> Solver<Fact> {
    fn known(&self) -> KnownFacts<'_, Fact> {
        KnownFacts { facts: &self.solution.facts, read: Default::default() }
    }

    fn watch(&mut self, watcher: Operation, read: Vec<Value>, ir: &Arena) {
        for value in read.into_iter().filter(|value| !watcher.operands(ir).contains(value)) {
            let watchers = self.watchers.entry(value).or_default();
            if watchers.last() != Some(&watcher) {
                watchers.push(watcher);
            }
        }
    }

    fn raise(&mut self, analysis: &impl ForwardAnalysis<'c, Fact = Fact>, value: Value, fact: Fact, most_rises: u32) {
        if let Some(rising) = self.solution.facts.get_mut(&value) {
            let joined = analysis.join(&rising.fact, &fact);
            if joined == rising.fact {
                return;
            }
            rising.rises += 1;
            rising.fact = if rising.rises > most_rises { analysis.widen(value, &rising.fact, joined) } else { joined };
        } else {
            self.solution.facts.insert(value, Rising { fact, rises: 0 });
        }
        self.pending.extend(value.users(analysis.ir()));
        // Each registers again when it reads the new fact.
        self.pending.extend(self.watchers.remove(&value).unwrap_or_default());
    }

    fn assume(&mut self, analysis: &impl ForwardAnalysis<'c, Fact = Fact>, value: Value) {
        let ir = analysis.ir();
        let known = self.known();
        let fact = analysis.initial(value, &known);
        let read = known.read.into_inner();
        if let Some(owner) = value.defining_operation(ir).or_else(|| value.parent_block(ir)?.parent_operation(ir)) {
            self.watch(owner, read, ir);
        }
        self.raise(analysis, value, fact, RISES_ELSEWHERE);
    }

    /// A root that is not isolated may use values that the solver never sees computed.
    fn assume_captured_values(&mut self, analysis: &impl ForwardAnalysis<'c, Fact = Fact>) {
        let ir = analysis.ir();
        let root = self.root;
        if root.has(ir, Traits::IsolatedFromAbove) {
            return;
        }
        for &operand in root.walk(ir).flat_map(|operation| operation.operands(ir)) {
            let holder = operand.parent_block(ir).and_then(|block| block.parent_operation(ir));
            if !holder.is_some_and(|holder| root.contains(ir, holder)) {
                self.assume(analysis, operand);
            }
        }
    }

    /// The last of `targets` receive `sources`, and nothing flows into the others.
    fn flow(&mut self, analysis: &impl ForwardAnalysis<'c, Fact = Fact>, sources: &[Value], targets: &[Value]) {
        let ir = analysis.ir();
        let (others, receivers) = targets.split_at(targets.len().saturating_sub(sources.len()));
        for &other in others {
            self.assume(analysis, other);
        }
        for (&source, &target) in sources.iter().zip(receivers) {
            match self.solution.fact(source) {
                Some(_) if source.ty(ir) != target.ty(ir) => self.assume(analysis, target),
                Some(fact) => self.raise(analysis, target, fact.clone(), RISES_AT_A_MERGE),
                None => {}
            }
        }
    }

    fn enter(&mut self, analysis: &impl ForwardAnalysis<'c, Fact = Fact>, block: Block, arguments: &[Value]) {
        let ir = analysis.ir();
        if self.solution.live.insert(block) {
            self.pending.extend(block.operations(ir).rev());
        }
        self.flow(analysis, arguments, block.arguments(ir));
    }

    fn enter_region(&mut self, analysis: &impl ForwardAnalysis<'c, Fact = Fact>, region: Region, arguments: &[Value]) {
        if let Some(entry) = region.entry_block(analysis.ir()) {
            self.enter(analysis, entry, arguments);
        }
    }

    fn visit(&mut self, analysis: &mut impl ForwardAnalysis<'c, Fact = Fact>, operation: Operation) {
        let ir = analysis.ir();
        if operation.operands(ir).iter().any(|&operand| self.solution.fact(operand).is_none()) {
            if operation.parent_region(ir).is_some_and(|region| region.is_graph(ir)) {
                self.stalled.push(operation);
            }
            return;
        }
        if let Some((body, arguments)) = called_body(&self.calls, operation, ir) {
            self.enter_region(analysis, body, arguments);
        } else if let Some(branch) = operation.interface::<RegionBranch>(ir) {
            self.follow_edges(analysis, operation, branch, operation);
        } else if operation.regions(ir).is_empty() {
            self.transfer(analysis, operation);
        } else if !self.calls.knows_all_callers(operation, ir) {
            for &region in operation.regions(ir) {
                self.enter_region(analysis, region, &[]);
            }
            self.flow(analysis, &[], operation.results(ir));
        }
        if !operation.successors(analysis.ir()).is_empty() {
            self.branch(analysis, operation);
        } else if operation.next(analysis.ir()).is_none() {
            self.leave_region(analysis, operation);
        }
    }

    fn transfer(&mut self, analysis: &mut impl ForwardAnalysis<'c, Fact = Fact>, operation: Operation) {
        if operation.results(analysis.ir()).is_empty() {
            return;
        }
        let known = self.known();
        let facts = analysis.transfer(operation, &known);
        let read = known.read.into_inner();
        let ir = analysis.ir();
        self.watch(operation, read, ir);
        for (&result, fact) in operation.results(ir).iter().zip(facts) {
            if let Some(fact) = fact {
                self.raise(analysis, result, fact, RISES_ELSEWHERE);
            }
        }
    }

    fn constant(&self, analysis: &impl ForwardAnalysis<'c, Fact = Fact>, value: Value) -> Option<Attribute<'c>> {
        analysis.constant(value, self.solution.fact(value)?)
    }

    fn branch(&mut self, analysis: &impl ForwardAnalysis<'c, Fact = Fact>, branch: Operation) {
        let ir = analysis.ir();
        let selector = branch.operands(ir).first().and_then(|&first| self.constant(analysis, first));
        let taken = match (selector, branch.interface(ir)) {
            (Some(selector), Some(TakenSuccessor(choose))) => choose(branch, ir, selector),
            _ => None,
        };
        let mut lists = branch.operands_by_successor(ir);
        for (index, &successor) in branch.successors(ir).iter().enumerate() {
            let passed = lists.next().unwrap_or_default();
            if taken.is_none_or(|taken| taken == index) {
                self.enter(analysis, successor, passed);
            }
        }
    }

    fn leave_region(&mut self, analysis: &impl ForwardAnalysis<'c, Fact = Fact>, last: Operation) {
        let ir = analysis.ir();
        let Some(parent) = last.parent_operation(ir) else { return };
        if let Some(branch) = parent.interface::<RegionBranch>(ir) {
            // The root's regions were entered with nothing known, which covers every way back into them.
            if parent != self.root {
                self.follow_edges(analysis, parent, branch, last);
            }
            return;
        }
        let returned = if last.has(ir, Traits::ReturnLike) { last.operands(ir) } else { &[] };
        for call in self.calls.calls_of(parent).to_vec() {
            self.flow(analysis, returned, call.results(ir));
        }
    }

    fn follow_edges(
        &mut self,
        analysis: &impl ForwardAnalysis<'c, Fact = Fact>,
        operation: Operation,
        RegionBranch(edges_from): &RegionBranch,
        source: Operation,
    ) {
        let ir = analysis.ir();
        let consulted = std::cell::RefCell::new(Vec::new());
        let constant = |value: Value| {
            consulted.borrow_mut().push(value);
            self.constant(analysis, value)
        };
        let edges = edges_from(operation, ir, source, &constant);
        self.watch(source, consulted.into_inner(), ir);
        for edge in edges {
            let passed = source.operands(ir).get(edge.operands).unwrap_or_default();
            match edge.target {
                Some(region) => self.enter_region(analysis, region, passed),
                None => self.flow(analysis, passed, operation.results(ir)),
            }
        }
    }
}
