mod splice;
mod uses;

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{
    Arena, Context, Operation, Result, Traits,
    analysis::CallGraph,
    bail, ensure,
    pass::{Pass, PassManager, PassOption, PassOptions, Step},
};
use marlstone_parser::parse_pass_pipeline;
pub use splice::inline_call;
use uses::{FunctionUses, Summary};

/// `--inline`: replaces calls with their callees' bodies, callees first, and simplifies each function on the way.
/// Private functions that are left without a use are erased.
pub static INLINE: Pass = Pass::with_options(
    "inline",
    "Replace calls with the bodies of their callees",
    &[
        PassOption::text("default-pipeline", "canonicalize", "The passes that simplify each function"),
        PassOption::text("op-pipelines", "", "Other passes for some kinds of function, as in func.func(cse)"),
        PassOption::integer("max-iterations", 4, "The most rounds over functions that call each other"),
        PassOption::integer("inlining-threshold", -1, "The largest callee, in percent of its caller; -1 for any"),
    ],
    run,
);

/// Functions that each call the next twice grow exponentially, so a run may copy only so many operations.
const BASE_COPIES: usize = 1 << 20;
const COPIES_PER_OPERATION: usize = 64;

/// How often an operation is copied along a chain of calls before the rest is left to the chain's head.
const MOST_LEVELS: usize = 8;

fn run(root: Operation, ir: &mut Arena, options: &PassOptions) -> Result<()> {
    ensure!(root.has(ir, Traits::SymbolTable), "holds no symbols, so inline cannot run on it");
    let text = format!("any({})", options.text("default-pipeline"));
    let mut simplify = parse_pass_pipeline(ir.context(), &text);
    if options.text("default-pipeline") == crate::CANONICALIZE.name() {
        // The default works whether or not the context knows the general passes by name.
        simplify = Ok(PassManager::new().add(&crate::CANONICALIZE).clone());
    }
    let (simplify, threshold) = (simplify?, usize::try_from(options.integer("inlining-threshold")).ok());
    let most_copied = BASE_COPIES + COPIES_PER_OPERATION * root.walk(ir).count();
    let mut inliner = Inliner {
        uses: FunctionUses::new(root, ir),
        simplify,
        by_kind: pipelines_by_kind(ir.context(), options.text("op-pipelines"))?,
        rounds: options.integer("max-iterations").max(1),
        threshold,
        dead: Vec::new(),
        copied: 0,
        most_copied,
        levels: HashMap::new(),
        postponed: Some(Vec::new()),
    };
    for component in root.analysis::<CallGraph>(ir).components() {
        inliner.finish(component.clone(), ir)?;
    }
    // Most went whole into a caller, which then inlined their calls.
    for function in inliner.postponed.take().unwrap_or_default().into_iter().rev() {
        inliner.finish(vec![function], ir)?;
    }
    inliner.dead.into_iter().for_each(|function| function.erase(ir));
    Ok(())
}

fn pipelines_by_kind(context: &Context, text: &str) -> Result<Vec<PassManager>> {
    let anchored = |step: &Step| match step {
        Step::Nested(pipeline) => Ok(pipeline.clone()),
        _ => bail!("needs each of op-pipelines to name a kind of function, as func.func(cse) does"),
    };
    parse_pass_pipeline(context, &format!("any({text})"))?.steps().iter().map(anchored).collect()
}

struct Inliner {
    uses: FunctionUses,
    simplify: PassManager,
    /// What runs in place of `simplify` on the functions that each is anchored to.
    by_kind: Vec<PassManager>,
    rounds: i64,
    threshold: Option<usize>,
    dead: Vec<Operation>,
    copied: usize,
    most_copied: usize,
    /// How many times each function's oldest operations have been copied.
    levels: HashMap<Operation, usize>,
    /// The functions that left a call to their caller; none once that is no longer allowed.
    postponed: Option<Vec<Operation>>,
}

impl Inliner {
    /// Simplifies and inlines in turn, in functions that call each other.
    fn finish(&mut self, mut component: Vec<Operation>, ir: &mut Arena) -> Result<()> {
        for _ in 0..self.rounds {
            component.retain(|&function| self.uses.is_tracked(function));
            for &function in &component {
                if function.has(ir, Traits::IsolatedFromAbove) {
                    let own = self.by_kind.iter().find(|pipeline| pipeline.anchor() == function.name(ir));
                    own.unwrap_or(&self.simplify).run(function, ir)?;
                    self.uses.recount(function, ir);
                }
            }
            let mut has_inlined = false;
            for &function in &component {
                has_inlined |= self.process(function, ir)?;
            }
            if !has_inlined {
                break;
            }
        }
        Ok(())
    }

    fn drop_if_dead(&mut self, function: Operation, ir: &Arena) {
        if self.uses.is_tracked(function) && self.uses.use_count(function, ir) == Some(0) {
            self.uses.forget(function);
            self.dead.push(function);
        }
    }

    /// Inlines the calls in a function, and those that this brings in. Says whether there was one.
    fn process(&mut self, caller: Operation, ir: &mut Arena) -> Result<bool> {
        self.drop_if_dead(caller, ir);
        if !self.uses.is_tracked(caller) {
            return Ok(false);
        }
        let (mut history, mut size) = (History::default(), self.uses.summary(caller, ir).size);
        let mut calls: VecDeque<_> = self.uses.calls_in(caller, ir).into_iter().map(|call| (call, None)).collect();
        while let Some(((call, callee), origin)) = calls.pop_front() {
            let Summary { size: added, ref callees } = *self.uses.summary(callee, ir);
            let is_recursive =
                callees.contains(&callee) || callees.contains(&caller) || history.repeats(callee, origin);
            let is_small = self.threshold.is_none_or(|percent| percent > 0 && added * 100 / size.max(1) <= percent);
            if is_recursive || !is_small || self.postpones(caller, callee, ir) {
                continue;
            }
            let Some(inlined) = splice::inline_call(call, callee, ir) else { continue };
            self.copied += added + 1;
            if self.copied > self.most_copied {
                let most = self.most_copied;
                return Err(caller.unsupported(
                    ir,
                    format_args!("takes inlining past its limit of {most} copied operations; mark callees `no_inline`"),
                ));
            }
            // The call is gone, and so is the return.
            size = size + added - 2;
            let level = (self.level(callee) + 1).max(self.level(caller));
            self.levels.insert(caller, level);
            let entry = history.add(callee, origin);
            for operation in inlined {
                calls.extend(self.uses.calls_in(operation, ir).into_iter().map(|call| (call, Some(entry))));
            }
        }
        self.uses.recount(caller, ir);
        history.entries.iter().for_each(|&(callee, _)| self.drop_if_dead(callee, ir));
        Ok(!history.entries.is_empty())
    }

    fn level(&self, function: Operation) -> usize {
        self.levels.get(&function).copied().unwrap_or(0)
    }

    /// Along a chain of functions with one caller each, every link would copy all the links below it. So a link far
    /// from the end keeps its call, which goes with it into its caller.
    fn postpones(&mut self, caller: Operation, callee: Operation, ir: &Arena) -> bool {
        let is_link = self.level(callee) >= MOST_LEVELS && self.uses.use_count(caller, ir) == Some(1);
        self.postponed.as_mut().filter(|_| is_link).map(|postponed| postponed.push(caller)).is_some()
    }
}

/// What has been inlined into one function.
#[derive(Default)]
struct History {
    /// Each callee, with the entry that brought in its call.
    entries: Vec<(Operation, Option<usize>)>,
    callees: HashSet<Operation>,
}

impl History {
    fn add(&mut self, callee: Operation, origin: Option<usize>) -> usize {
        self.callees.insert(callee);
        self.entries.push((callee, origin));
        self.entries.len() - 1
    }

    /// Meeting a callee again among the entries that brought in its call is recursion.
    fn repeats(&self, callee: Operation, origin: Option<usize>) -> bool {
        let mut chain = std::iter::successors(origin, |&at| self.entries[at].1);
        self.callees.contains(&callee) && chain.any(|at| self.entries[at].0 == callee)
    }
}
