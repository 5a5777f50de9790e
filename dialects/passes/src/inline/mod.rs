mod graph;
mod splice;

use std::collections::VecDeque;

use graph::CallGraph;
pub(crate) use graph::callee_of;
use marlstone_ir::{
    Arena, Operation, Result, Traits, ensure,
    pass::{Pass, PassOption, PassOptions},
};
use marlstone_parser::parse_pass_pipeline;

/// `--inline`: replaces calls with their callees' bodies, callees first, and simplifies each function on the way.
/// Private functions that are left without a use are erased.
pub static INLINE: Pass = Pass::with_options(
    "inline",
    "Replace calls with the bodies of their callees",
    &[
        PassOption::text("default-pipeline", "canonicalize", "The passes that simplify each function"),
        PassOption::integer("max-iterations", 4, "The most rounds over functions that call each other"),
        PassOption::integer("inlining-threshold", -1, "The largest callee, in percent of its caller; -1 for any"),
    ],
    run,
);

/// Functions that each call the next twice grow exponentially, so a run may copy only so many operations.
const BASE_COPIES: usize = 1 << 20;
const COPIES_PER_OPERATION: usize = 64;

fn run(root: Operation, ir: &mut Arena, options: &PassOptions) -> Result<()> {
    ensure!(root.has(ir, Traits::SymbolTable), "holds no symbols, so inline cannot run on it");
    let text = format!("any({})", options.text("default-pipeline"));
    let mut simplify = parse_pass_pipeline(ir.context(), &text);
    if options.text("default-pipeline") == crate::CANONICALIZE.name() {
        // The default works whether or not the context knows the general passes by name.
        simplify = Ok(marlstone_ir::pass::PassManager::new().add(&crate::CANONICALIZE).clone());
    }
    let (simplify, threshold) = (simplify?, usize::try_from(options.integer("inlining-threshold")).ok());
    let most_copied = BASE_COPIES + COPIES_PER_OPERATION * root.walk(ir).count();
    let mut inliner = Inliner { graph: CallGraph::new(root, ir), threshold, dead: Vec::new(), copied: 0, most_copied };
    for mut component in inliner.graph.components(ir) {
        for _ in 0..options.integer("max-iterations").max(1) {
            for &function in &component {
                if function.has(ir, Traits::IsolatedFromAbove) {
                    simplify.run(function, ir)?;
                    inliner.graph.recount(function, ir);
                }
            }
            let mut has_inlined = false;
            for &function in &component {
                has_inlined |= inliner.process(function, ir)?;
            }
            component.retain(|&function| inliner.graph.is_tracked(function));
            if !has_inlined {
                break;
            }
        }
    }
    inliner.dead.into_iter().for_each(|function| function.erase(ir));
    Ok(())
}

struct Inliner {
    graph: CallGraph,
    threshold: Option<usize>,
    dead: Vec<Operation>,
    copied: usize,
    most_copied: usize,
}

impl Inliner {
    fn drop_if_dead(&mut self, function: Operation, ir: &Arena) {
        if self.graph.is_tracked(function) && self.graph.is_dead(function, ir) {
            self.graph.forget(function);
            self.dead.push(function);
        }
    }

    /// Inlines the calls in a function, and those that this brings in. Says whether there was one.
    fn process(&mut self, caller: Operation, ir: &mut Arena) -> Result<bool> {
        self.drop_if_dead(caller, ir);
        if !self.graph.is_tracked(caller) {
            return Ok(false);
        }
        // Each inlined callee, with the entry that brought in its call. Meeting a callee again on that chain is recursion.
        let mut history: Vec<(Operation, Option<usize>)> = Vec::new();
        let mut calls: VecDeque<_> = self.graph.calls_in(caller, ir).into_iter().map(|call| (call, None)).collect();
        while let Some(((call, callee), origin)) = calls.pop_front() {
            let is_repeat =
                std::iter::successors(origin, |&at: &usize| history[at].1).any(|at| history[at].0 == callee);
            if is_repeat || !self.is_worthwhile(caller, callee, ir) {
                continue;
            }
            let Some(inlined) = splice::inline_call(call, callee, ir) else { continue };
            self.copied += callee.walk(ir).count();
            if self.copied > self.most_copied {
                let most = self.most_copied;
                return Err(caller.error(
                    ir,
                    format_args!("takes inlining past its limit of {most} copied operations; mark callees `no_inline`"),
                ));
            }
            history.push((callee, origin));
            for operation in inlined {
                calls
                    .extend(self.graph.calls_in(operation, ir).into_iter().map(|call| (call, Some(history.len() - 1))));
            }
        }
        self.graph.recount(caller, ir);
        history.iter().for_each(|&(callee, _)| self.drop_if_dead(callee, ir));
        Ok(!history.is_empty())
    }

    fn is_worthwhile(&mut self, caller: Operation, callee: Operation, ir: &Arena) -> bool {
        let size = |function: Operation| function.walk(ir).count() - 1;
        self.graph.calls_in(callee, ir).iter().all(|&(_, target)| target != callee && target != caller)
            && self.threshold.is_none_or(|percent| percent > 0 && size(callee) * 100 / size(caller).max(1) <= percent)
    }
}
