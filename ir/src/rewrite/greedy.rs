//! Applies folds and patterns until none applies. It visits operations in MLIR's order, so both end at one result.

use hashbrown::HashSet;

use super::{
    ConstantPool, Folded, PatternSet, Rewriter, erase_unreachable_blocks, simplify_regions, worklist::Worklist,
};
use crate::{Arena, Change, Operation, Region, Traits};

/// Patterns can undo each other without end, as on a cycle of values in a graph region. So a sweep makes at most this
/// many changes. It goes by the input, since counting what earlier sweeps left behind would make it grow exponentially.
fn budget_for(operations: &[Operation]) -> usize {
    (1 << 16) + 64 * operations.len()
}

/// How the greedy driver works.
#[derive(Clone, Copy, Debug)]
pub struct GreedyOptions {
    top_down: bool,
    fold: bool,
    pool_constants: bool,
    simplify_regions: bool,
    max_iterations: usize,
    max_rewrites: usize,
}

impl GreedyOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Start from the first operation, not the last. Off at first.
    #[must_use]
    pub fn top_down(self, is_on: bool) -> Self {
        Self { top_down: is_on, ..self }
    }

    /// Try folds before patterns. On at first.
    #[must_use]
    pub fn fold(self, is_on: bool) -> Self {
        Self { fold: is_on, ..self }
    }

    /// Merge equal constants and hoist them. On at first.
    #[must_use]
    pub fn pool_constants(self, is_on: bool) -> Self {
        Self { pool_constants: is_on, ..self }
    }

    /// Remove unreachable blocks and unused block arguments. On at first.
    #[must_use]
    pub fn simplify_regions(self, is_on: bool) -> Self {
        Self { simplify_regions: is_on, ..self }
    }

    /// The most sweeps over a region; 10 at first.
    #[must_use]
    pub fn max_iterations(self, limit: usize) -> Self {
        Self { max_iterations: limit, ..self }
    }

    /// The most pattern applications in one sweep; unlimited at first.
    #[must_use]
    pub fn max_rewrites(self, limit: usize) -> Self {
        Self { max_rewrites: limit, ..self }
    }
}

impl Default for GreedyOptions {
    fn default() -> Self {
        Self {
            top_down: false,
            fold: true,
            pool_constants: true,
            simplify_regions: true,
            max_iterations: 10,
            max_rewrites: usize::MAX,
        }
    }
}

/// How a run of the greedy driver ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GreedyOutcome {
    /// Whether anything was rewritten.
    pub changed: bool,
    /// Whether nothing was left to do, as opposed to a limit being reached.
    pub converged: bool,
}

/// Folds, removes dead code and applies the patterns everywhere inside `root`, until nothing changes.
pub fn apply_greedily(root: impl Into<Operation>, ir: &mut Arena, patterns: &PatternSet) -> GreedyOutcome {
    apply_greedily_with(root, ir, patterns, GreedyOptions::default())
}

/// As [`apply_greedily`], with options. To listen to the changes, call it inside [`Arena::observe`].
pub fn apply_greedily_with(
    root: impl Into<Operation>,
    ir: &mut Arena,
    patterns: &PatternSet,
    options: GreedyOptions,
) -> GreedyOutcome {
    let (worklist, constants) = Default::default();
    let mut driver = Driver { patterns, options, worklist, constants, budget: None };
    let mut outcome = GreedyOutcome { changed: false, converged: true };
    for scope in root.into().regions(ir).to_vec() {
        driver.budget = None;
        let productive = (0..options.max_iterations).take_while(|_| driver.sweep(scope, ir)).count();
        outcome.changed |= productive > 0;
        outcome.converged &= productive < options.max_iterations;
    }
    outcome
}

/// Folds and rewrites only these operations and those that their rewrites create. Says whether anything changed.
pub fn apply_greedily_to(operations: &[Operation], ir: &mut Arena, patterns: &PatternSet) -> bool {
    let mut chosen: HashSet<Operation> = operations.iter().copied().collect();
    let mut pending = operations.to_vec();
    let (mut changes, budget) = (0, budget_for(operations));
    while let Some(operation) = pending.pop().filter(|_| changes < budget) {
        if operation.is_alive(ir) && operation.parent_block(ir).is_some() {
            let listener = |change, _: &Arena| match change {
                Change::Inserted(new) if chosen.insert(new) => pending.push(new),
                Change::Modified(old) if chosen.contains(&old) => pending.push(old),
                _ => {}
            };
            changes +=
                usize::from(ir.observe(|ir| visit(operation, ir, patterns, true), listener) != Progress::Nothing);
        }
    }
    changes > 0
}

struct Driver<'a> {
    patterns: &'a PatternSet<'a>,
    options: GreedyOptions,
    worklist: Worklist,
    constants: ConstantPool,
    /// The changes that each sweep of the current region may make.
    budget: Option<usize>,
}

impl Driver<'_> {
    /// Looks at every operation once, and again wherever something changes. Says whether anything did.
    fn sweep(&mut self, scope: Region, ir: &mut Arena) -> bool {
        let mut operations = self.list(scope, ir);
        let branches = |region: &Region| region.entry_block(ir) != region.last_block(ir);
        let has_branches = self.options.simplify_regions
            && (branches(&scope) || operations.iter().any(|it| it.regions(ir).iter().any(branches)));
        let mut has_changed = has_branches && erase_unreachable_blocks(scope, ir);
        if has_changed {
            operations = self.list(scope, ir);
        }
        has_changed |= erase_dead_arithmetic(&operations, ir);
        let mut changes_left = *self.budget.get_or_insert(budget_for(&operations));
        let mut rewrites = 0;
        self.fill(operations, ir);
        while let Some(operation) = self.worklist.pop(ir) {
            if rewrites >= self.options.max_rewrites || changes_left == 0 || operation.parent_block(ir).is_none() {
                continue;
            }
            let progress = ir.observe(
                |ir| visit(operation, ir, self.patterns, self.options.fold),
                |change, ir| self.worklist.notice(change, ir, scope),
            );
            has_changed |= progress != Progress::Nothing;
            changes_left -= usize::from(progress != Progress::Nothing);
            rewrites += usize::from(progress == Progress::Rewritten);
        }
        has_changed | (has_branches && simplify_regions(scope, ir))
    }

    fn list(&self, scope: Region, ir: &Arena) -> Vec<Operation> {
        let mut operations = Vec::with_capacity(256);
        scope.blocks(ir).for_each(|block| block.gather(ir, self.options.top_down, &mut operations));
        operations
    }

    fn fill(&mut self, mut operations: Vec<Operation>, ir: &mut Arena) {
        operations.retain(|operation| operation.is_alive(ir));
        if self.options.pool_constants {
            self.constants.clear();
            operations.retain(|&operation| {
                !operation.has(ir, Traits::ConstantLike)
                    || self.constants.adopt(ir, operation).is_none_or(|kept| kept == operation)
            });
        }
        if self.options.top_down {
            operations.reverse();
        }
        operations.into_iter().for_each(|operation| self.worklist.push(operation));
    }
}

/// Going backwards, a whole unused computation goes at once, and no time is spent on simplifying it.
fn erase_dead_arithmetic(operations: &[Operation], ir: &mut Arena) -> bool {
    let mut has_changed = false;
    for &operation in operations.iter().rev() {
        if operation.has(ir, Traits::NoMemoryEffect) && operation.regions(ir).is_empty() && operation.is_dead(ir) {
            operation.erase(ir);
            has_changed = true;
        }
    }
    has_changed
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Nothing,
    Simplified,
    Rewritten,
}

fn visit(operation: Operation, ir: &mut Arena, patterns: &PatternSet, folds: bool) -> Progress {
    if operation.is_dead(ir) {
        operation.erase(ir);
        return Progress::Simplified;
    }
    let mut progress = Progress::Nothing;
    let rewriter = &mut Rewriter::before(ir, operation);
    if folds && !operation.has(rewriter, Traits::ConstantLike) {
        let fold = rewriter.context().rewrites().folds.get(operation.definition(rewriter)).copied();
        match operation.fold_with(rewriter, fold) {
            Some(Folded::InPlace) => progress = Progress::Simplified,
            Some(folded) if let Some(values) = rewriter.materialize(operation, &folded) => {
                rewriter.replace(operation, &values);
                return Progress::Simplified;
            }
            _ => {}
        }
    }
    patterns.apply(operation, rewriter).map_or(progress, |()| Progress::Rewritten)
}
