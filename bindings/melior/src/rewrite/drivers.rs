//! The native drivers hold the arena while a pattern runs. melior's patterns reach it through handles of their own, so
//! these drivers borrow it one step at a time.

use hashbrown::HashSet;
use marlstone::ir::{
    Arena, Change, Operation, Region,
    rewrite::{ConstantPool, PatternSet, apply_greedily_to, erase_unreachable_blocks, simplify_regions},
};

use super::{
    FrozenRewritePatternSet, GreedyRewriteDriverConfig, GreedyRewriteStrictness, GreedySimplifyRegionLevel, IrRewriter,
};
use crate::{
    Error,
    ir::{
        Module, OperationRef,
        operation::{WalkOrder, WalkResult, walk},
    },
    store::{Handle, Store},
};

/// Tries the patterns once on each operation inside `op`, innermost first. Nothing is folded or erased otherwise.
pub fn walk_and_apply_patterns(op: OperationRef, mut patterns: FrozenRewritePatternSet) {
    let rewriter = IrRewriter::new(op.to_raw().store.owner());
    walk(op.to_raw(), WalkOrder::PostOrder, &mut |operation| {
        if operation != op.to_raw() {
            patterns.apply(operation, rewriter.as_rewriter_base());
        }
        WalkResult::Advance
    });
}

/// [`apply_patterns_and_fold_greedily_with_op`] on a module.
pub fn apply_patterns_and_fold_greedily(
    module: &Module,
    patterns: FrozenRewritePatternSet,
    config: &GreedyRewriteDriverConfig,
) -> Result<(), Error> {
    apply_patterns_and_fold_greedily_with_op(module.as_operation(), patterns, config)
}

/// Folds, erases dead code and applies the patterns inside `op` until nothing changes. It fails if the IR is invalid
/// to begin with, or if the sweeps run out first.
pub fn apply_patterns_and_fold_greedily_with_op(
    op: OperationRef,
    patterns: FrozenRewritePatternSet,
    config: &GreedyRewriteDriverConfig,
) -> Result<(), Error> {
    let store = op.to_raw().store;
    // Folds read their operations without checking them.
    let regions = store.report(op.to_raw().read(|_, root, ir| root.verify(ir).map(|()| root.regions(ir).to_vec())));
    let rewriter = IrRewriter::new(store.owner());
    let mut driver = Greedy { store, config, patterns, rewriter, worklist: Worklist::default() };
    let mut has_converged = true;
    for region in regions.ok_or(Error::ApplyPatterns)? {
        let is_strict = config.strictness() != GreedyRewriteStrictness::AnyOp;
        driver.worklist.allowed = is_strict.then(|| store.read(|_, ir| region.walk(ir).collect()));
        has_converged &= (0..limit(config.max_iterations())).any(|_| !driver.sweep(region));
    }
    has_converged.then_some(()).ok_or(Error::ApplyPatterns)
}

fn limit(setting: i64) -> usize {
    setting.try_into().unwrap_or(usize::MAX)
}

#[derive(Default)]
struct Worklist {
    stack: Vec<Operation>,
    listed: HashSet<Operation>,
    allowed: Option<HashSet<Operation>>,
}

impl Worklist {
    fn push(&mut self, operation: Operation) {
        if self.allowed.as_ref().is_none_or(|allowed| allowed.contains(&operation)) && self.listed.insert(operation) {
            self.stack.push(operation);
        }
    }

    fn pop(&mut self) -> Option<Operation> {
        self.stack.pop().inspect(|operation| _ = self.listed.remove(operation))
    }
}

struct Greedy<'a> {
    store: &'static Store,
    config: &'a GreedyRewriteDriverConfig,
    patterns: FrozenRewritePatternSet,
    rewriter: IrRewriter<'a>,
    worklist: Worklist,
}

impl Greedy<'_> {
    /// Looks at every operation once, and again wherever something changes. Says whether anything did.
    fn sweep(&mut self, scope: Region) -> bool {
        let simplifies = self.config.region_simplification_level() != GreedySimplifyRegionLevel::Disabled;
        let mut has_changed = self.store.edit(|_, ir| simplifies && erase_unreachable_blocks(scope, ir));
        self.store.edit(|_, ir| self.fill(scope, ir));
        let mut budget = limit(self.config.max_num_rewrites());
        while let Some(operation) = self.worklist.pop() {
            let is_inside = |ir: &Arena| operation.parent_region(ir).is_some_and(|region| scope.contains(ir, region));
            if budget == 0 || !self.store.read(|_, ir| operation.is_alive(ir) && is_inside(ir)) {
                continue;
            }
            let rewriter = self.rewriter.as_rewriter_base();
            let changes = rewriter.watch(|| {
                has_changed |= rewriter.edit(|_, ir| simplify(operation, ir, self.config.is_folding_enabled()));
                let is_alive = self.store.read(|_, ir| operation.is_alive(ir));
                if is_alive && self.patterns.apply(Handle { store: self.store, id: operation }, rewriter) {
                    (has_changed, budget) = (true, budget - 1);
                }
            });
            self.store.read(|_, ir| changes.into_iter().for_each(|change| self.notice(change, ir)));
        }
        has_changed | self.store.edit(|_, ir| simplifies && simplify_regions(scope, ir))
    }

    fn fill(&mut self, scope: Region, ir: &mut Arena) {
        let is_top_down = self.config.use_top_down_traversal();
        let mut operations: Vec<Operation> = match is_top_down {
            true => scope.walk(ir).collect(),
            false => scope.operations(ir).flat_map(|operation| operation.walk_post_order(ir)).collect(),
        };
        if self.config.is_constant_cse_enabled() {
            let mut constants = ConstantPool::default();
            operations.retain(|&operation| constants.adopt(ir, operation).is_none_or(|kept| kept == operation));
        }
        if is_top_down {
            operations.reverse();
        }
        operations.into_iter().for_each(|operation| self.worklist.push(operation));
    }

    fn notice(&mut self, change: Change, ir: &Arena) {
        if let (Change::Inserted(new), Some(allowed)) = (change, &mut self.worklist.allowed)
            && self.config.strictness() == GreedyRewriteStrictness::ExistingAndNewOps
        {
            allowed.insert(new);
        }
        let touched = match change {
            Change::Inserted(operation) | Change::Modified(operation) => Some(operation),
            Change::Released(value) if value.is_alive(ir) => value.defining_operation(ir),
            _ => None,
        };
        touched.into_iter().for_each(|operation| self.worklist.push(operation));
    }
}

fn simplify(operation: Operation, ir: &mut Arena, folds: bool) -> bool {
    // A pattern may have made something invalid, which a fold must not see.
    if folds && (!operation.regions(ir).is_empty() || operation.verify(ir).is_ok()) {
        return apply_greedily_to(&[operation], ir, &PatternSet::new());
    }
    let is_dead = operation.is_dead(ir);
    if is_dead {
        operation.erase(ir);
    }
    is_dead
}
